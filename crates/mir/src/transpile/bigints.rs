//! BigInts. `crate::bigints` says how they are held.

use colobus_abi::{BigIntOp, BigIntSize, Compare, Helper};
use colobus_cacheir::{Bigints, Id};

use super::Transpiler;
use crate::{Op, Test, Value};

/// How many operations may be chained before a result's size is checked. Each at most doubles it.
const MAX_DEPTH: u8 = 6;

impl Transpiler<'_, '_> {
    pub(super) fn low_word(&mut self, bigint: Id) -> Value {
        self.builder.emit(Op::BigIntToWord, &[self.get(bigint)])
    }

    fn depth(&self, bigint: Id) -> u8 {
        if let Op::ShortBigIntArith { depth, .. } = self.builder.graph[self.get(bigint)].op {
            depth
        } else {
            0
        }
    }
}

impl Bigints for Transpiler<'_, '_> {
    fn guard_big_int_size(&mut self, bigint: Id, size: BigIntSize) {
        if size != BigIntSize::Short || !(1..MAX_DEPTH).contains(&self.depth(bigint)) {
            self.guard(bigint, Test::BigIntSize(size), None);
        }
    }

    fn big_int_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: BigIntOp, size: BigIntSize) {
        let inputs = [self.get(lhs), self.get(rhs)];
        let is_count = self.builder.graph.as_bigint(inputs[1]).is_some_and(|count| (0..64).contains(&count));
        let cannot_fail =
            matches!(op, BigIntOp::And | BigIntOp::Or | BigIntOp::Xor) || op == BigIntOp::Shr && is_count;
        match size.is_signed() {
            Some(is_signed) if cannot_fail || !self.site.is_generic => {
                let op = if cannot_fail {
                    Op::WordArith { op, is_signed }
                } else {
                    Op::CheckedWordArith { op, is_signed }
                };
                let words = [lhs, rhs].map(|id| self.low_word(id));
                let word = self.builder.emit(op, &words);
                self.define(result, Op::NewBigInt { is_signed }, &[word]);
            }
            _ if op.wraps() && (op != BigIntOp::Shl || is_count) => {
                let depth = self.depth(lhs).max(self.depth(rhs)) + 1;
                self.define(result, Op::ShortBigIntArith { op, depth }, &inputs);
            }
            _ => {
                let value =
                    self.builder.emit_call(Op::ThrowingHelper { helper: Helper::BigInt(op) }, &inputs);
                self.set(result, value);
            }
        }
    }

    fn compare_big_ints(&mut self, result: Id, lhs: Id, rhs: Id, op: Compare, is_signed: bool) {
        let words = [lhs, rhs].map(|id| self.low_word(id));
        self.define(result, Op::Test { test: Test::Word { op, is_signed }, sense: true }, &words);
    }

    fn wrap_big_int(&mut self, result: Id, bigint: Id, bits: u8, is_signed: bool) {
        let mut word = self.low_word(bigint);
        let spare = self.builder.graph.raw((64 - bits).into());
        for op in [BigIntOp::Shl, BigIntOp::Shr].into_iter().filter(|_| bits < 64) {
            word = self.builder.emit(Op::WordArith { op, is_signed }, &[word, spare]);
        }
        self.define(result, Op::NewBigInt { is_signed }, &[word]);
    }

    fn int32_to_big_int(&mut self, result: Id, int: Id) {
        let int = self.int32(int);
        let word = self.builder.emit(Op::Int32ToWord, &[int]);
        self.define(result, Op::NewBigInt { is_signed: true }, &[word]);
    }

    fn big_int_to_number(&mut self, result: Id, bigint: Id, is_wide: bool) {
        let word = self.low_word(bigint);
        self.define(result, if is_wide { Op::WordToDouble } else { Op::WordToInt32 }, &[word]);
    }
}
