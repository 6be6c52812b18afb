//! Walks the loop's blocks. Tests become masks, and what would leave the loop leaves the vector code.

use colobus_abi::{Compare, Types, VectorOp};

use super::program::Mask;
use super::{Lanes, Vectorizer};
use crate::kernel::Vector;
use crate::{Area, Block, Op, Repr, Test, Value};

/// The outcome of a test.
#[derive(Clone, Copy)]
enum Outcome {
    /// In every lane, or else the vector code is skipped or left.
    Known(bool),
    Varies(Mask),
}

impl Vectorizer<'_, '_> {
    pub(super) fn translate_block(&mut self, block: Block) -> Option<()> {
        if !self.masks.contains_key(&block) {
            self.join(block)?;
        }
        let Some(&mask) = self.masks.get(&block) else { return Some(()) };
        self.mask = mask;
        for value in self.graph[block].nodes.clone() {
            self.translate(block, value)?;
        }
        Some(())
    }

    fn translate(&mut self, block: Block, value: Value) -> Option<()> {
        let op = self.graph[value].op;
        let inputs = self.graph[value].inputs.clone();
        let has_total = inputs.iter().any(|&input| self.total(input).is_some());
        let lanes = match op {
            Op::Poll
            | Op::HeedDebugger
            | Op::Refine { .. }
            | Op::KeepInt32
            | Op::Assert { .. }
            | Op::Jump => return Some(()),
            Op::Branch { test } if has_total => return self.pick_extreme(block, test, &inputs),
            _ if has_total => return self.gather(value, op, &inputs),
            Op::Branch { test } => return self.branch(block, value, test, &inputs),
            Op::Guard { test, sense } => return self.insist(test, &inputs, sense),
            Op::Test { test, sense } => match self.test(test, &inputs)? {
                Outcome::Varies(mask) => Lanes::Booleans(mask.is(sense)),
                Outcome::Known(_) => return None,
            },
            Op::LoadScalar { .. } | Op::LoadElement { .. } => self.load(value, op, &inputs)?,
            Op::StoreScalar { .. } | Op::StoreElement { .. } => return self.store(op, &inputs),
            Op::UnboxNumber | Op::TruncateNumber | Op::Load { area: Area::NONE, .. }
                if self.is_invariant(inputs[0]) =>
            {
                let hoisted = self.compute(op, &inputs);
                self.splat(hoisted)?
            }
            _ => self.arithmetic(value, op, &inputs)?,
        };
        self.lanes.insert(value, lanes);
        Some(())
    }

    /// Finds the lanes that jump to a block, if any do, and what they pass.
    fn join(&mut self, block: Block) -> Option<()> {
        let is_jumping = |from: &Block| self.graph[self.graph.end(*from)].op == Op::Jump;
        let sources = self.graph[block].predecessors.iter().copied().filter(is_jumping);
        let ways: Vec<_> = sources.filter_map(|from| Some((from, *self.masks.get(&from)?))).collect();
        let Some((&(last, mut mask), others)) = ways.split_last() else { return Some(()) };
        for (index, param) in self.graph[block].params.clone().into_iter().enumerate() {
            let argument = |it: &Self, from| it.graph[it.graph.end(from)].inputs[index];
            if let Some((total, mut shares)) = self.total(argument(self, last)) {
                for &(from, mask) in others {
                    let (_, other) = self.total(argument(self, from)).filter(|stage| stage.0 == total)?;
                    shares = self.program.select(mask?, other, shares);
                }
                self.totals.add_stage(param, total, shares);
            } else {
                let mut lanes = self.operand(argument(self, last))?;
                for &(from, mask) in others {
                    let other = self.operand(argument(self, from))?;
                    lanes = self.select(mask?, other, lanes)?;
                }
                self.lanes.insert(param, lanes);
            }
        }
        for &(_, other) in others {
            mask = Some(self.program.either(mask?, other?));
        }
        self.masks.insert(block, mask.filter(|_| !self.constant_blocks.contains(&block)));
        Some(())
    }

    pub(super) fn select(&mut self, mask: Mask, within: Lanes, without: Lanes) -> Option<Lanes> {
        Some(match (within, without) {
            (Lanes::Ints(within), Lanes::Ints(without)) => {
                Lanes::Ints(self.program.select(mask, within, without))
            }
            (Lanes::Doubles(within), Lanes::Doubles(without)) => {
                Lanes::Doubles(self.program.select_wide(mask, within, without))
            }
            (Lanes::Booleans(within), Lanes::Booleans(without)) => {
                let within = self.program.both(mask, within);
                let without = self.program.both(mask.is(false), without);
                Lanes::Booleans(self.program.either(within, without))
            }
            _ => return None,
        })
    }

    fn branch(&mut self, block: Block, value: Value, test: Test, inputs: &[Value]) -> Option<()> {
        let sides = [0, 1].map(|side| self.graph[block].successors[side]);
        let is_taken = sides.map(|side| self.blocks.contains(&side) && !self.graph[side].is_cold);
        let sense = match is_taken {
            _ if value == self.limit => self.blocks.contains(&sides[0]),
            // An index that is out of bounds is taken to be rare, even at a site that has met one.
            [true, _] if test == Test::Below && self.linear(inputs[0]).is_some() => true,
            [true, true] => match self.test(test, inputs)? {
                Outcome::Known(outcome) => outcome,
                Outcome::Varies(mask) => {
                    for (side, mask) in sides.into_iter().zip([mask, mask.is(false)]) {
                        let mask = self.within_block(mask);
                        self.masks.insert(side, Some(mask));
                    }
                    return Some(());
                }
            },
            [false, false] => return None,
            [sense, _] => sense,
        };
        if value != self.limit {
            self.insist(test, inputs, sense)?;
        }
        self.masks.insert(sides[usize::from(!sense)], self.mask);
        Some(())
    }

    fn within_block(&mut self, mask: Mask) -> Mask {
        self.mask.map_or(mask, |running| self.program.both(running, mask))
    }

    /// Goes on only if a test has this outcome in every lane that runs the block.
    fn insist(&mut self, test: Test, inputs: &[Value], sense: bool) -> Option<()> {
        if let (Test::Below, true, &[index, length]) = (test, sense, inputs)
            && let Some(index) = self.linear(index)
            && self.is_invariant(self.graph.origin(length))
        {
            self.note_range(&index, Some(length));
            return Some(());
        }
        match self.test(test, inputs)? {
            Outcome::Known(outcome) if outcome != sense => return None,
            Outcome::Known(_) => {}
            Outcome::Varies(mask) => self.leave_if(mask.is(!sense)),
        }
        Some(())
    }

    pub(super) fn leave_if(&mut self, mask: Mask) {
        let mask = self.within_block(mask);
        let ones = self.int_constant(-1);
        let set =
            if mask.sense { mask.vector } else { self.program.apply(VectorOp::Xor, &[mask.vector, ones]) };
        self.program.leave_if(set);
    }

    pub(super) fn leave_if_negative(&mut self, ints: Vector) {
        let ints = self.mask.map_or(ints, |running| self.program.masked(running, ints));
        self.program.leave_if(ints);
    }

    /// Whatever the lanes that run the block.
    pub(super) fn leave_if_nan(&mut self, doubles: [Vector; 2]) {
        let either = self.program.apply(VectorOp::Unordered, &doubles);
        self.program.leave_if(either);
    }

    pub(super) fn is_not_zero(&mut self, ints: Vector) -> Mask {
        let zero = self.int_constant(0);
        Mask::of(self.program.apply(VectorOp::Equal, &[ints, zero])).is(false)
    }

    fn compare_ints(&mut self, compare: Compare, lhs: Vector, rhs: Vector) -> Mask {
        let (op, operands, sense) = match compare {
            Compare::Equal => (VectorOp::Equal, [lhs, rhs], true),
            Compare::Greater => (VectorOp::Greater, [lhs, rhs], true),
            Compare::LessEqual => (VectorOp::Greater, [lhs, rhs], false),
            Compare::Less => (VectorOp::Greater, [rhs, lhs], true),
            Compare::GreaterEqual => (VectorOp::Greater, [rhs, lhs], false),
        };
        Mask::of(self.program.apply(op, &operands)).is(sense)
    }

    pub(super) fn compare_doubles(&mut self, compare: Compare, lhs: [Vector; 2], rhs: [Vector; 2]) -> Mask {
        let (op, operands) = match compare {
            Compare::Equal => (VectorOp::DoubleEqual, [lhs, rhs]),
            Compare::Less => (VectorOp::DoubleLess, [lhs, rhs]),
            Compare::LessEqual => (VectorOp::DoubleLessEqual, [lhs, rhs]),
            Compare::Greater => (VectorOp::DoubleLess, [rhs, lhs]),
            Compare::GreaterEqual => (VectorOp::DoubleLessEqual, [rhs, lhs]),
        };
        let halves = self.program.apply_wide(op, &operands);
        Mask::of(self.program.apply(VectorOp::LowWords, &halves))
    }

    fn test(&mut self, test: Test, inputs: &[Value]) -> Option<Outcome> {
        Some(Outcome::Varies(match (test, self.operand(inputs[0])?) {
            (Test::Is(types), Lanes::Ints(_)) if self.graph.repr(inputs[0]) == Repr::Value => {
                return Some(Outcome::Known(types.intersects(Types::INT32)));
            }
            (Test::DoubleHole, Lanes::Doubles(doubles)) => {
                self.leave_if_nan(doubles);
                return Some(Outcome::Known(false));
            }
            (Test::Truthy, Lanes::Booleans(mask)) => mask,
            (Test::Truthy, Lanes::Ints(ints)) => self.is_not_zero(ints),
            (Test::Int32(compare), Lanes::Ints(lhs)) => {
                let rhs = self.ints(inputs[1])?;
                self.compare_ints(compare, lhs, rhs)
            }
            (Test::Double(compare), Lanes::Doubles(lhs)) => {
                let rhs = self.doubles(inputs[1])?;
                self.compare_doubles(compare, lhs, rhs)
            }
            _ => return None,
        }))
    }
}
