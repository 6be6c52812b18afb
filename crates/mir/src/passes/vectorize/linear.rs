//! The int32s that change by a constant from turn to turn, and the number of turns that follows from one of them.

use colobus_abi::{Arith, BigIntOp, Bitwise, Compare};
use smallvec::SmallVec;

use super::Vectorizer;
use crate::cfg::Loop;
use crate::{Op, Repr, Test, Value};

/// With fewer turns left, the tests before the vector code cost more than it saves.
const MIN_TURNS: i64 = 16;
/// These keep all that is computed from a linear value well within 64 bits.
const MAX_FACTOR: i64 = 1 << 20;
const MAX_TERMS: usize = 4;

/// Invariants, each with its factor, in order.
pub type Terms = SmallVec<[(Value, i64); 2]>;

/// The sum of the terms, the offset, and the step for each turn that has been done.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Linear {
    pub terms: Terms,
    pub offset: i64,
    pub step: i64,
}

impl Linear {
    fn plus(mut self, other: &Linear, factor: i64) -> Option<Linear> {
        for &(value, times) in &other.terms {
            match self.terms.iter_mut().find(|term| term.0 == value) {
                Some(term) => term.1 += times * factor,
                None => self.terms.push((value, times * factor)),
            }
        }
        self.terms.sort_unstable();
        self.offset += other.offset * factor;
        self.step += other.step * factor;
        let numbers = self.terms.iter().map(|term| term.1).chain([self.offset, self.step]);
        let is_small = numbers.map(i64::abs).max() <= Some(MAX_FACTOR);
        (is_small && self.step >= 0 && self.terms.len() <= MAX_TERMS).then_some(self)
    }
}

impl Vectorizer<'_, '_> {
    pub(super) fn linear(&self, value: Value) -> Option<Linear> {
        let value = self.graph.origin(value);
        match self.graph.as_int32(value).map(i64::from) {
            Some(offset) if offset.abs() <= MAX_FACTOR => Some(Linear { offset, ..Linear::default() }),
            _ if self.graph.repr(value) == Repr::Int32 && self.is_invariant(value) => {
                Some(Linear { terms: [(value, 1)].into_iter().collect(), ..Linear::default() })
            }
            _ => self.linear.get(&value).cloned(),
        }
    }

    /// Gives the counters: the index of each among the header's parameters, and its step.
    pub(super) fn find_linear_values(&mut self, it: &Loop) -> Vec<(usize, i32)> {
        let mut counters = Vec::new();
        for (index, &param) in self.graph[it.header].params.iter().enumerate() {
            let [first, next] =
                [it.preheader, it.latch].map(|from| self.graph[self.graph.end(from)].inputs[index]);
            if let (
                Op::Int32Arith { op: Arith::Add, .. } | Op::WrappingArith { op: Arith::Add, .. },
                &[lhs, rhs],
            ) = self.graph.definition(next)
                && self.graph.origin(lhs) == param
                && let Some(step) = self.graph.as_int32(rhs)
                && let Some(first) = self.linear(first)
                && let Some(counter) = first.plus(&Linear { step: step.into(), ..Linear::default() }, 1)
            {
                self.linear.insert(param, counter);
                counters.push((index, step));
            }
        }
        for &value in self.blocks.iter().flat_map(|&block| &self.graph[block].nodes) {
            if let Some(linear) = self.combine(value) {
                self.linear.insert(value, linear);
            }
        }
        counters
    }

    fn combine(&self, value: Value) -> Option<Linear> {
        let &[lhs, rhs] = &self.graph[value].inputs[..] else { return None };
        let op = match self.graph[value].op {
            Op::Int32Arith { op, .. } | Op::WrappingArith { op, .. } => op,
            Op::Bitwise { op: Bitwise::Shl } => {
                return Linear::default().plus(&self.linear(lhs)?, 1 << (self.graph.as_int32(rhs)? & 31));
            }
            _ => return None,
        };
        match op {
            Arith::Add => self.linear(lhs)?.plus(&self.linear(rhs)?, 1),
            Arith::Sub => self.linear(lhs)?.plus(&self.linear(rhs)?, -1),
            // No such product is negative zero.
            Arith::Mul => {
                let factor = self.graph.as_int32(rhs).filter(|&factor| factor > 0)?;
                Linear::default().plus(&self.linear(lhs)?, factor.into())
            }
            Arith::Div | Arith::Rem => None,
        }
    }

    /// If a branch stays in the loop while a rising value is less than a fixed one, those two.
    fn staying_below(&self, block: crate::Block) -> Option<(Linear, Linear)> {
        let branch = &self.graph[self.graph.end(block)];
        let (Op::Branch { test }, &[lhs, rhs]) = (branch.op, &branch.inputs[..]) else { return None };
        let [stays_if_true, stays_if_false] =
            [0, 1].map(|side| self.blocks.contains(&self.graph[block].successors[side]));
        let compare = match (test, stays_if_true, stays_if_false) {
            (Test::Int32(Compare::Equal), false, true) | (Test::Below, true, false) => Compare::Less,
            (Test::Int32(compare), true, false) => compare,
            (Test::Int32(compare), false, true) => compare.negated()?,
            _ => return None,
        };
        let (lhs, rhs) = (self.linear(lhs)?, self.linear(rhs)?);
        let (rising, mut bound) = match compare {
            Compare::Less | Compare::LessEqual => (lhs, rhs),
            Compare::Greater | Compare::GreaterEqual => (rhs, lhs),
            Compare::Equal => return None,
        };
        bound.offset += i64::from(matches!(compare, Compare::LessEqual | Compare::GreaterEqual));
        (bound.step == 0 && (rising.step as u64).is_power_of_two()).then_some((rising, bound))
    }

    /// Finds how many turns are sure to be followed by another, as far as the counter says, in whole passes.
    pub(super) fn count_turns(&mut self) -> Option<()> {
        let (block, (rising, bound)) =
            self.constant_blocks.iter().rev().find_map(|&block| Some((block, self.staying_below(block)?)))?;
        self.limit = self.graph.end(block);
        let start = self.first_value(&rising.terms, rising.offset);
        let end = self.first_value(&bound.terms, bound.offset);
        let distance = self.word_op(BigIntOp::Sub, end, start);
        let least = self.word(MIN_TURNS * rising.step);
        self.require(Test::Word { op: Compare::GreaterEqual, is_signed: true }, &[distance, least]);
        if self.graph[self.limit].op == (Op::Branch { test: Test::Below }) {
            let zero = self.word(0);
            self.require(Test::Word { op: Compare::GreaterEqual, is_signed: true }, &[start, zero]);
        }
        let shift = self.word(rising.step.ilog2().into());
        let turns = if rising.step == 1 { distance } else { self.word_op(BigIntOp::Shr, distance, shift) };
        let whole = self.word(-i64::from(self.graph.capture.vector_lanes));
        self.setup.turns = self.word_op(BigIntOp::And, turns, whole);
        Some(())
    }
}
