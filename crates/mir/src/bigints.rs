//! How BigInts are held, and the rewrites that follow from it.
//!
//! One that fits 64 bits is a raw word inside a `NewBigInt`. A sum or a product that may not is a
//! `ShortBigIntArith`, whose low word, which is all that a mask keeps, comes from those of its operands.
//! Both are recoverable, so a cell is made only where one is used as such.

use colobus_abi::{BigIntOp, BigIntSize, Compare};

use crate::graph::At;
use crate::{Graph, Op, Test, Value};

impl Graph<'_> {
    /// The value of a constant BigInt of one digit.
    pub(crate) fn as_bigint(&self, value: Value) -> Option<i128> {
        self.facts()
            .bigints
            .get(&self.bits(value).filter(|_| self.repr(value) == crate::Repr::Value)?)
            .copied()
    }

    /// Whether a BigInt has a size, if its definition says.
    pub(crate) fn has_size(&self, bigint: Value, size: BigIntSize) -> Option<bool> {
        match self.definition(bigint).0 {
            Op::NewBigInt { is_signed } => {
                size.is_signed().is_none_or(|wanted| wanted == is_signed).then_some(true)
            }
            _ => self.as_bigint(bigint).map(|constant| size.contains(constant)),
        }
    }

    pub(crate) fn simplify_bigint(&mut self, at: At, op: Op, inputs: &[Value]) -> Option<Value> {
        match (op, inputs) {
            (Op::BigIntToWord, &[bigint]) => match (self[bigint].op, self.definition(bigint)) {
                (_, (Op::NewBigInt { .. }, &[word])) => Some(word),
                // Not past a guard, which is what bounds the recursion.
                (Op::ShortBigIntArith { op, .. }, (_, &[lhs, rhs])) => {
                    Some(self.on_words(at, op, [lhs, rhs]))
                }
                _ => self.as_bigint(bigint).map(|constant| self.raw(constant as u64)),
            },
            (Op::ShortBigIntArith { op: BigIntOp::And, .. }, &[lhs, rhs]) => {
                inputs.iter().find(|&&mask| self.has_size(mask, BigIntSize::Uint64) == Some(true))?;
                let word = self.on_words(at, BigIntOp::And, [lhs, rhs]);
                Some(self.emit(at, Op::NewBigInt { is_signed: false }, &[word]))
            }
            (Op::WordArith { op: BigIntOp::And, .. }, &[word, mask]) => {
                (self.bits(mask) == Some(u64::MAX)).then_some(word)
            }
            // A word is the same number signed and unsigned if its top bit is clear.
            (Op::Guard { test: Test::BigIntSize(size), sense: true }, &[bigint]) => {
                let (Op::NewBigInt { is_signed }, &[word]) = self.definition(bigint) else { return None };
                size.is_signed().filter(|&wanted| wanted != is_signed)?;
                let test = Test::Word { op: Compare::GreaterEqual, is_signed: true };
                let zero = self.raw(0);
                self.emit(at, Op::Guard { test, sense: true }, &[word, zero]);
                Some(bigint)
            }
            _ => None,
        }
    }

    fn on_words(&mut self, at: At, op: BigIntOp, bigints: [Value; 2]) -> Value {
        let words = bigints.map(|bigint| self.emit(at, Op::BigIntToWord, &[bigint]));
        self.emit(at, Op::WordArith { op, is_signed: false }, &words)
    }
}
