//! Boxing, unboxing and converting numbers.

use colobus_masm::*;
use colobus_mir::{Repr, Type};

use super::generated::Conversions;
use super::{Generator, Operand};

impl Conversions for Generator<'_> {
    fn box_op(&mut self, dst: Gpr, value: Operand) {
        match value.ty {
            Type::NUMBER => {
                let double = value.into();
                let done = self.masm.label();
                let inexact = self.masm.label();
                self.masm.double_to_int32(dst, double, false, inexact);
                self.masm.box_int32(dst, dst);
                self.masm.jump(done);
                self.masm.bind(inexact);
                self.masm.box_double(dst, double);
                self.masm.bind(done);
            }
            Type { repr: Repr::Double, .. } => self.masm.box_double(dst, value.into()),
            Type { repr: Repr::Boolean, .. } => self.masm.box_boolean(dst, value.into()),
            _ => self.masm.box_int32(dst, value.into()),
        }
    }

    fn unbox_int32(&mut self, dst: Gpr, value: Arg) {
        self.masm.mov(W32, dst, value);
    }

    fn unbox_boolean(&mut self, dst: Gpr, value: Gpr) {
        self.masm.and(W32, dst, value, 1);
    }

    fn unbox_number(&mut self, dst: Fpr, number: Operand) {
        self.masm.unbox_number(dst, number.into(), number.ty.types);
    }

    fn int32_to_double(&mut self, dst: Fpr, int: Gpr, is_unsigned: bool) {
        self.masm.int_to_double(if is_unsigned { W64 } else { W32 }, dst, int);
    }

    fn boolean_to_int32(&mut self, _: Gpr) {}

    fn to_number(&mut self, dst: Gpr, value: Gpr) {
        self.masm.to_number(dst, value);
    }

    fn double_to_int32(&mut self, dst: Gpr, double: Fpr, allows_negative_zero: bool) {
        let exit = self.exit();
        self.masm.double_to_int32(dst, double, allows_negative_zero, exit);
    }

    fn number_to_int32(&mut self, dst: Gpr, number: Gpr, temp: Fpr, allows_negative_zero: bool) {
        let exit = self.exit();
        self.masm.number_to_int32(dst, number, temp, allows_negative_zero, exit);
    }

    fn truncate_double(&mut self, dst: Gpr, double: Fpr) {
        self.masm.truncate_double(dst, double);
    }

    fn truncate_number(&mut self, dst: Gpr, number: Gpr) {
        self.masm.truncate_number(dst, number);
    }

    fn clamp_to_byte(&mut self, dst: Gpr, double: Fpr) {
        self.masm.clamp_double(dst, double);
    }
}
