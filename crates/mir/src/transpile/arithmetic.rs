//! Operators and mathematical functions.

use colobus_abi::{Arith, Bitwise, Compare, MathFn, MathFn2};
use colobus_cacheir::{Arithmetic, Field, Id};

use super::Transpiler;
use crate::{Op, Test, Value};

impl Transpiler<'_, '_> {
    pub(super) fn truncated(&mut self, number: Id) -> Value {
        self.builder.emit(Op::TruncateNumber, &[self.get(number)])
    }

    pub(super) fn define_unsigned(&mut self, result: Id, bits: Value, is_wide: bool) {
        self.define(
            result,
            if is_wide { Op::Int32ToDouble { is_unsigned: true } } else { Op::Uint32ToInt32 },
            &[bits],
        );
    }

    fn on_doubles(&mut self, result: Id, op: Op, operands: &[Id]) {
        let inputs: Vec<_> = operands.iter().map(|&id| self.double(id)).collect();
        self.define(result, op, &inputs);
    }
}

impl Arithmetic for Transpiler<'_, '_> {
    fn to_number(&mut self, result: Id, value: Id) {
        self.define(result, Op::ToNumber, &[self.get(value)]);
    }

    fn to_int32(&mut self, result: Id, number: Id, is_index: bool) {
        self.define(result, Op::NumberToInt32 { allows_negative_zero: is_index }, &[self.get(number)]);
    }

    fn int32_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: Arith) {
        // A boolean or null that was converted is known to be an int32 only here.
        let inputs = [lhs, rhs].map(|id| self.truncated(id));
        self.define(result, Op::Int32Arith { op, ignores_sign: false }, &inputs);
    }

    fn number_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: Arith) {
        self.on_doubles(result, Op::DoubleArith { op }, &[lhs, rhs]);
    }

    fn number_bitwise(&mut self, result: Id, lhs: Id, rhs: Id, op: Bitwise, is_wide: bool) {
        let inputs = [lhs, rhs].map(|id| self.truncated(id));
        let bits = self.builder.emit(Op::Bitwise { op }, &inputs);
        if op == Bitwise::Ushr { self.define_unsigned(result, bits, is_wide) } else { self.set(result, bits) }
    }

    fn count_leading_zeros(&mut self, result: Id, number: Id) {
        let int = self.truncated(number);
        self.define(result, Op::CountLeadingZeros, &[int]);
    }

    fn math(&mut self, result: Id, number: Id, function: MathFn) {
        self.on_doubles(result, Op::Math { function }, &[number]);
    }

    fn math2(&mut self, result: Id, lhs: Id, rhs: Id, function: MathFn2) {
        self.on_doubles(result, Op::Math2 { function }, &[lhs, rhs]);
    }

    fn call_numeric(&mut self, result: Id, a: Id, b: Id, c: Id, d: Id, function: Field) {
        let function = self.builder.graph.constant(self.word(function));
        let [a, b, c, d] = [a, b, c, d].map(|id| self.double(id));
        self.define(result, Op::CallNumeric, &[function, a, b, c, d]);
    }

    fn compare_numbers(&mut self, result: Id, lhs: Id, rhs: Id, op: Compare) {
        self.on_doubles(result, Op::Test { test: Test::Double(op), sense: true }, &[lhs, rhs]);
    }

    fn compare_bits(&mut self, result: Id, lhs: Id, rhs: Id) {
        self.define(result, Op::Test { test: Test::Same, sense: true }, &[self.get(lhs), self.get(rhs)]);
    }

    fn is_truthy(&mut self, result: Id, value: Id) {
        self.define(result, Op::Test { test: Test::Truthy, sense: true }, &[self.get(value)]);
    }

    fn loosely_identical(&mut self, result: Id, lhs: Id, rhs: Id) {
        self.define(
            result,
            Op::Test { test: Test::LooselyIdentical, sense: true },
            &[self.get(lhs), self.get(rhs)],
        );
    }
}
