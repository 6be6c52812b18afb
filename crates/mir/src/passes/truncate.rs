//! Does arithmetic in 32 bits when only its low 32 bits are used, as in `(a + b) | 0`.
//!
//! The wrapping node is added beside the original, which is then left to bailouts to recover.

use colobus_abi::Arith;
use rustc_hash::FxHashMap;

use super::dce::{Need, needs};
use super::ranges::{Interval, Ranges};
use crate::graph::At;
use crate::{Block, Graph, Op, Repr, Value};

struct Truncation<'g, 'a> {
    graph: &'g mut Graph<'a>,
    ranges: Ranges,
    /// Whether anything needs more of a node than its low 32 bits.
    is_exact: Vec<bool>,
    /// For each node that has them, its low 32 bits, and the integers that it may be.
    low_bits: FxHashMap<Value, (Value, Interval)>,
}

/// Whether an op looks only at the low 32 bits of one of its operands.
fn truncates(op: Op, operand: usize) -> bool {
    match op {
        Op::Bitwise { .. }
        | Op::TruncateDouble
        | Op::CountLeadingZeros
        | Op::RotateLeft { .. }
        | Op::Int32ToDouble { is_unsigned: true }
        | Op::Uint32ToInt32 => true,
        Op::WrappingArith { op, is_unsigned } => is_unsigned || matches!(op, Arith::Add | Arith::Sub),
        Op::StoreScalar { scalar, .. } => operand == 3 && !scalar.is_float() && !scalar.is_bigint(),
        _ => false,
    }
}

pub fn run(graph: &mut Graph<'_>) -> bool {
    let ranges = Ranges::new(graph);
    let is_exact = exact_uses(graph);
    let mut truncation = Truncation { graph, ranges, is_exact, low_bits: FxHashMap::default() };
    let mut has_changed = false;
    for block in truncation.graph.order.clone() {
        for value in std::mem::take(&mut truncation.graph[block].nodes) {
            has_changed |= truncation.visit(block, value);
        }
    }
    graph.resolve_all();
    has_changed
}

fn exact_uses(graph: &Graph<'_>) -> Vec<bool> {
    let needs = needs(graph);
    let mut is_exact = vec![false; graph.node_count()];
    for value in graph.placed().rev().filter(|value| needs[value.index()] == Need::Value) {
        let op = graph[value].op;
        let passes_on = !is_exact[value.index()]
            && matches!(
                op,
                Op::Int32Arith { op: Arith::Add | Arith::Sub, .. }
                    | Op::DoubleArith { op: Arith::Add | Arith::Sub }
                    | Op::Int32ToDouble { .. }
            );
        for (operand, &input) in graph[value].inputs.iter().enumerate() {
            is_exact[graph.unboxed(input).unwrap_or(input).index()] |= !passes_on && !truncates(op, operand);
        }
    }
    is_exact
}

impl Truncation<'_, '_> {
    fn visit(&mut self, block: Block, value: Value) -> bool {
        let op = self.graph[value].op;
        let at = At { block, resume: None };
        let mut has_changed = false;
        for (operand, input) in self.graph[value].inputs.clone().into_iter().enumerate() {
            if let Some(&(bits, _)) = self.low_bits.get(&input).filter(|_| truncates(op, operand)) {
                if op == Op::TruncateDouble {
                    self.graph.replace(value, bits);
                    return true;
                }
                self.graph[value].inputs[operand] = bits;
                has_changed = true;
            }
        }
        self.graph.place(value, block);
        if let Some(wrapped) = self.wrap(at, value) {
            self.low_bits.insert(value, wrapped);
        }
        has_changed
    }

    /// The low bits of a value that is an integer, and what it may be.
    fn integer(&mut self, value: Value) -> Option<(Value, Interval)> {
        self.low_bits.get(&value).copied().or_else(|| match self.graph.repr(value) {
            Repr::Int32 => Some((value, self.ranges.of(self.graph, value))),
            _ => {
                let whole = self
                    .graph
                    .as_double(value)
                    .filter(|double| double.fract() == 0.0 && double.abs() <= u32::MAX.into())?;
                Some((self.graph.int32(whole as i64 as i32), Interval::exactly(whole as i64)))
            }
        })
    }

    /// An operand of a division, which must be whole in 32 bits, and whether it is unsigned if that matters.
    fn whole(&mut self, value: Value) -> Option<(Value, Option<bool>)> {
        let (bits, interval) = self.integer(value)?;
        match (interval.is_within(Interval::INT32), interval.is_within(Interval::UINT32)) {
            (true, true) => Some((bits, None)),
            (false, false) => None,
            (_, is_unsigned) => Some((bits, Some(is_unsigned))),
        }
    }

    fn wrap(&mut self, at: At, value: Value) -> Option<(Value, Interval)> {
        let inputs = self.graph[value].inputs.clone();
        let is_exact = self.is_exact[value.index()];
        let op = match self.graph[value].op {
            Op::Int32ToDouble { is_unsigned: false } => return self.integer(inputs[0]),
            Op::Int32ToDouble { .. } => return Some((inputs[0], Interval::UINT32)),
            Op::Uint32ToInt32 if !is_exact => return Some((inputs[0], Interval::UINT32)),
            Op::Int32Arith { op, .. } if !is_exact => op,
            Op::DoubleArith { op } => op,
            _ => return None,
        };
        if let Arith::Div | Arith::Rem = op {
            // The quotient need not be whole, so only its direct uses may take its low bits.
            let [(lhs, left), (rhs, right)] = [self.whole(inputs[0])?, self.whole(inputs[1])?];
            if left.zip(right).is_some_and(|(left, right)| left != right) {
                return None;
            }
            let is_unsigned = left.or(right) == Some(true);
            return Some((
                self.graph.emit(at, Op::WrappingArith { op, is_unsigned }, &[lhs, rhs]),
                Interval::UNKNOWN,
            ));
        }
        let [(lhs, left), (rhs, right)] = [self.integer(inputs[0])?, self.integer(inputs[1])?];
        let interval = left.apply(op, right);
        if !interval.is_within(Interval::SAFE) {
            // An overflow still matters, but the sign of a zero does not.
            let is_checked = op == Arith::Mul && self.graph.repr(value) == Repr::Int32;
            let at = At { resume: self.graph[value].resume, ..at };
            return is_checked.then(|| {
                (self.graph.emit(at, Op::Int32Arith { op, ignores_sign: true }, &inputs), Interval::INT32)
            });
        }
        Some((self.graph.emit(at, Op::WrappingArith { op, is_unsigned: false }, &[lhs, rhs]), interval))
    }
}
