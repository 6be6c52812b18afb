//! Stubs for BigInts. A site has one, for the smallest size that holds all that it has met.

use colobus_abi::{BigIntOp, BigIntSize, Compare, Helper, Types};
use colobus_bytecode::Op;
use colobus_cacheir::Id;

use super::{Case, Generator, Input};
use crate::{BigInt, Value};

/// A hint has a bit for each of these that did not hold some value.
const SIZES: [BigIntSize; 3] = [BigIntSize::Int64, BigIntSize::Uint64, BigIntSize::Short];

/// `None` stands for a short BigInt of more than one digit.
fn misfits(small: Option<i128>) -> u32 {
    let fits = |size: BigIntSize| small.map_or(size == BigIntSize::Short, |value| size.contains(value));
    (0..).zip(SIZES).map(|(index, size)| u32::from(!fits(size)) << index).sum()
}

fn small(input: Input) -> Option<i128> {
    input.value.as_bigint()?.as_small()
}

impl Generator<'_> {
    /// Guards two BigInts, and gives their size if they have one. `seen` is the hint for the result.
    fn guard_bigints(&mut self, operands: [Input; 2], mut seen: u32) -> Option<Option<BigIntSize>> {
        for operand in operands {
            let is_long = operand.value.as_bigint()?.digits().len() > BigIntSize::SHORT_DIGITS;
            seen |= if is_long { u32::MAX } else { misfits(small(operand)) };
        }
        let hint = self.widen(Case::BigInts, seen);
        let size = SIZES.get(hint.trailing_ones() as usize).copied();
        let inputs = self.ir.program.inputs;
        for operand in operands.iter().filter(|operand| operand.id.0 < inputs) {
            self.ir.guard_type(operand.id, Types::BIGINT);
            if let Some(size) = size {
                self.ir.guard_big_int_size(operand.id, size);
            }
        }
        Some(size)
    }

    pub(super) fn bigint_binary(&mut self, op: Op, lhs: Input, rhs: Input) -> Option<()> {
        let op = op.arith().map(BigIntOp::from).or_else(|| BigIntOp::of_bitwise(op.bitwise()?))?;
        let expected = small(lhs).zip(small(rhs)).and_then(|(lhs, rhs)| op.apply(lhs, rhs));
        let result = match self.guard_bigints([lhs, rhs], misfits(expected))? {
            Some(size) => self.ir.big_int_arith(lhs.id, rhs.id, op, size),
            None => self.ir.call_helper(lhs.id, rhs.id, Helper::BigInt(op)),
        };
        self.finish(result)
    }

    pub(super) fn bigint_unary(&mut self, op: Op, input: Input) -> Option<()> {
        let operand = match op {
            Op::Inc | Op::Dec => 1,
            Op::Neg | Op::BitNot => -1,
            Op::ToNumeric => return self.guard_type(input, Types::BIGINT).and_then(|id| self.finish(id)),
            _ => return None,
        };
        let value = BigInt::from_i128(self.cx, operand).into();
        let id = self.constant(value);
        self.bigint_binary(op, input, Input { id, value })
    }

    pub(super) fn compare_bigints(&mut self, compare: Compare, lhs: Input, rhs: Input) -> Option<Id> {
        Some(match self.guard_bigints([lhs, rhs], 0)?.and_then(BigIntSize::is_signed) {
            Some(is_signed) => self.ir.compare_big_ints(lhs.id, rhs.id, compare, is_signed),
            None => self.ir.call_helper(lhs.id, rhs.id, Helper::CompareBigInts(compare)),
        })
    }

    /// `BigInt(value)`
    pub(super) fn call_bigint(&mut self, args: &[Value]) -> Option<Id> {
        let value = self.argument(args, 0);
        if value.value.is_int32() {
            return self.guard_type(value, Types::INT32).map(|int| self.ir.int32_to_big_int(int));
        }
        self.guard_type(value, Types::BIGINT)
    }

    /// `Number(value)`
    pub(super) fn call_number(&mut self, args: &[Value]) -> Option<Id> {
        let value = self.argument(args, 0);
        if value.value.is_number() {
            return self.guard_type(value, Types::NUMBER);
        }
        let number = small(value).filter(|&number| BigIntSize::Int64.contains(number))?;
        let is_wide = self.widen(Case::BigInts, i32::try_from(number).is_err().into()) != 0;
        self.ir.guard_type(value.id, Types::BIGINT);
        self.ir.guard_big_int_size(value.id, BigIntSize::Int64);
        Some(self.ir.big_int_to_number(value.id, is_wide))
    }

    /// `BigInt.asIntN` and `BigInt.asUintN`.
    pub(super) fn wrap_bigint(&mut self, args: &[Value], is_signed: bool) -> Option<Id> {
        let [count, value] = [0, 1].map(|index| self.argument(args, index));
        let bits =
            count.value.as_int32().filter(|bits| (1..=64).contains(bits) && !self.is_full(Case::Other))?;
        self.ir.guard_value(count.id, count.value.bits());
        let bigint = self.guard_type(value, Types::BIGINT)?;
        Some(self.ir.wrap_big_int(bigint, bits as u8, is_signed))
    }
}
