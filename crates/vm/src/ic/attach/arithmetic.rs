//! Stubs for operators.
//!
//! A site has one stub for all of its numeric cases, which widens as it sees more. That stub always
//! covers int32s, which baseline code may be handling inline.

use colobus_abi::value::truncate_to_int32;
use colobus_abi::{Arith, Bitwise, Compare, Helper, MathFn2, Types};
use colobus_bytecode::Op;
use colobus_cacheir::Id;

use super::{Case, Generator, Input};
use crate::Value;

/// In a hint, beside the operands' types: some result was not an int32.
const WIDE: u32 = 1 << 15;

/// The value of something that is `NUMBER_LIKE`, as arithmetic sees it.
fn numeric(value: Value) -> Value {
    match value.as_bool() {
        Some(flag) => Value::int32(flag.into()),
        None if value.is_null() => Value::int32(0),
        None if value.is_number() => value,
        None => Value::double(f64::NAN),
    }
}

fn number(value: Value) -> f64 {
    numeric(value).as_number().unwrap_or(f64::NAN)
}

/// Numeric operands, once they are guarded and converted.
struct Numbers {
    lhs: Id,
    rhs: Id,
    are_int32: bool,
    is_wide: bool,
}

impl Generator<'_> {
    /// `rhs` may be a constant that the stub has loaded.
    fn numbers(&mut self, lhs: Input, rhs: Input, is_wide: bool) -> Option<Numbers> {
        let [left, right] = [lhs, rhs].map(|input| input.value.types() | Types::INT32);
        if !(left | right).is_within(Types::NUMBER_LIKE) {
            return None;
        }
        let hint = self
            .widen(Case::Numbers, u32::from(left.0) | u32::from(right.0) << 16 | (WIDE * u32::from(is_wide)));
        let types = [hint & !WIDE, hint >> 16].map(|bits| Types(bits as u16));
        let inputs = self.ir.program.inputs;
        let operands = [(lhs.id, types[0]), (rhs.id, types[1])];
        for &(id, types) in operands.iter().filter(|(id, _)| id.0 < inputs) {
            self.ir.guard_type(id, types);
        }
        let [lhs, rhs] = operands
            .map(|(id, types)| if types.is_within(Types::NUMBER) { id } else { self.ir.to_number(id) });
        let are_int32 = !(types[0] | types[1]).intersects(Types::DOUBLE | Types::UNDEFINED);
        Some(Numbers { lhs, rhs, are_int32, is_wide: hint & WIDE != 0 })
    }

    fn arith(&mut self, op: Arith, lhs: Input, rhs: Input) -> Option<()> {
        let ints = numeric(lhs.value).as_int32().zip(numeric(rhs.value).as_int32());
        let numbers =
            self.numbers(lhs, rhs, ints.is_none_or(|(lhs, rhs)| op.apply_int32(lhs, rhs).is_none()))?;
        let result = if numbers.are_int32 && !numbers.is_wide {
            self.ir.int32_arith(numbers.lhs, numbers.rhs, op)
        } else {
            self.ir.number_arith(numbers.lhs, numbers.rhs, op)
        };
        self.finish(result)
    }

    fn bitwise(&mut self, op: Bitwise, lhs: Input, rhs: Input) -> Option<()> {
        let bits = op.apply(truncate_to_int32(number(lhs.value)), truncate_to_int32(number(rhs.value)));
        let numbers = self.numbers(lhs, rhs, op == Bitwise::Ushr && bits < 0)?;
        let result = self.ir.number_bitwise(numbers.lhs, numbers.rhs, op, numbers.is_wide);
        self.finish(result)
    }

    fn power(&mut self, lhs: Input, rhs: Input) -> Option<()> {
        let is_whole = Value::number(MathFn2::Pow.apply(number(lhs.value), number(rhs.value))).is_int32();
        let numbers = self.numbers(lhs, rhs, !is_whole)?;
        let power = self.ir.math2(numbers.lhs, numbers.rhs, MathFn2::Pow);
        let result =
            if numbers.are_int32 && !numbers.is_wide { self.ir.to_int32(power, false) } else { power };
        self.finish(result)
    }

    /// Guards a string or a number, and gives it as a string.
    pub(super) fn stringify(&mut self, input: Input) -> Option<Id> {
        if input.value.is_string() {
            return self.guard_type(input, Types::STRING);
        }
        let number = self.guard_type(input, Types::NUMBER)?;
        Some(self.ir.call_helper(number, number, Helper::NumberToString))
    }

    fn concat(&mut self, lhs: Input, rhs: Input) -> Option<()> {
        // The string's guard goes first, so that both guards come before the conversion.
        let (lhs, rhs) = if lhs.value.is_string() {
            (self.stringify(lhs)?, self.stringify(rhs)?)
        } else {
            let rhs = self.stringify(rhs)?;
            (self.stringify(lhs)?, rhs)
        };
        let result = self.ir.call_helper(lhs, rhs, Helper::Concat);
        self.finish(result)
    }

    pub(super) fn on_binary(&mut self, op: Op, lhs: Input, rhs: Input) -> Option<()> {
        match (op.arith(), op.bitwise()) {
            _ if lhs.value.types() | rhs.value.types() == Types::BIGINT => self.bigint_binary(op, lhs, rhs),
            (Some(Arith::Add), _) if lhs.value.is_string() || rhs.value.is_string() => self.concat(lhs, rhs),
            (Some(op), _) => self.arith(op, lhs, rhs),
            (_, Some(op)) => self.bitwise(op, lhs, rhs),
            _ => self.power(lhs, rhs),
        }
    }

    pub(super) fn on_unary(&mut self, op: Op, input: Input) -> Option<()> {
        if input.value.types() == Types::BIGINT {
            return self.bigint_unary(op, input);
        }
        let mut constant = |int: i32| Input { id: self.constant(int), value: int.into() };
        let (one, minus_one) = (matches!(op, Op::Inc | Op::Dec), matches!(op, Op::Neg | Op::BitNot));
        let rhs = if one || minus_one {
            constant(if one { 1 } else { -1 })
        } else {
            Input { id: Id(u8::MAX), value: 0.into() }
        };
        match (op.arith(), op.bitwise()) {
            (Some(op), _) => self.arith(op, input, rhs),
            (_, Some(op)) => self.bitwise(op, input, rhs),
            _ => self.numbers(input, rhs, false).and_then(|numbers| self.finish(numbers.lhs)),
        }
    }

    pub(super) fn on_compare(&mut self, op: Op, lhs: Input, rhs: Input) -> Option<()> {
        let (left, right, compare) = (lhs.value.types(), rhs.value.types(), op.compare()?);
        let is_strict = matches!(op, Op::StrictEqual | Op::JumpIfStrictEqual);
        let converted = match compare {
            Compare::Equal if is_strict => Types::NUMBER,
            Compare::Equal => Types::NUMBER | Types::BOOLEAN,
            _ => Types::NUMBER_LIKE,
        };
        let result = if (left | right).is_within(converted) {
            let numbers = self.numbers(lhs, rhs, false)?;
            self.ir.compare_numbers(numbers.lhs, numbers.rhs, compare)
        } else if left | right == Types::STRING {
            let (lhs, rhs) = (self.guard_type(lhs, left)?, self.guard_type(rhs, right)?);
            self.ir.call_helper(lhs, rhs, Helper::CompareStrings(compare))
        } else if left | right == Types::BIGINT {
            self.compare_bigints(compare, lhs, rhs)?
        } else if compare != Compare::Equal {
            return None;
        } else if (left | right).intersects(Types::COMPOUND) && !(left | right).intersects(Types::UNIQUE) {
            self.compare_compounds(lhs, rhs)?
        } else if is_strict {
            self.strict_equal(lhs, rhs)?
        } else {
            self.loose_equal(lhs, rhs)?
        };
        self.finish(result)
    }

    /// Guards an operand to the types that it has had in this case.
    fn guard_seen(&mut self, case: u8, operands: &[Input]) {
        let seen = operands.iter().rev().fold(0, |seen, input| seen << 16 | u32::from(input.value.types().0));
        let hint = self.widen(Case::Types(case), seen);
        for (input, shift) in operands.iter().zip([0, 16]) {
            self.ir.guard_type(input.id, Types((hint >> shift) as u16));
        }
    }

    fn strict_equal(&mut self, lhs: Input, rhs: Input) -> Option<Id> {
        let is_unique = |input: Input| input.value.types().is_within(Types::UNIQUE);
        if is_unique(rhs) {
            self.guard_seen(0, &[rhs]);
        } else if is_unique(lhs) {
            self.guard_seen(1, &[lhs]);
        } else {
            // One is a string and the other a number, so their bits differ too.
            let (string, other) = if lhs.value.is_string() { (lhs, rhs) } else { (rhs, lhs) };
            self.guard_type(string, Types::STRING)?;
            self.guard_type(other, Types::NUMBER)?;
        }
        Some(self.ir.compare_bits(lhs.id, rhs.id))
    }

    fn loose_equal(&mut self, lhs: Input, rhs: Input) -> Option<Id> {
        let (left, right) = (lhs.value.types(), rhs.value.types());
        if (left | right).is_within(Types::OBJECT | Types::NULLISH) {
            self.guard_seen(0, &[lhs, rhs]);
        } else if left.is_within(Types::NULLISH) {
            self.guard_seen(1, &[lhs]);
        } else if left | right == Types::SYMBOL {
            self.guard_seen(3, &[lhs, rhs]);
            return Some(self.ir.compare_bits(lhs.id, rhs.id));
        } else {
            if !right.is_within(Types::NULLISH) {
                return None;
            }
            self.guard_seen(2, &[rhs]);
        }
        Some(self.ir.loosely_identical(lhs.id, rhs.id))
    }
}
