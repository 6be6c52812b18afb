//! Generated from `crates/bytecode/ops.yaml` by `cargo xtask gen`. Do not edit.

use super::cursor::{Cursor, narrow};
use super::{Interpreter, Stop};
use crate::ic::IcEntry;
use crate::ops::{self, Outcome};
use crate::{JsResult, Value};

pub(super) trait Moves {
    fn move_op(&mut self, value: Value) -> Value;
    fn load_special(&mut self, value: Value) -> Value;
    fn load_const(&mut self, value: Value) -> Value;
    fn get_field(&mut self, object: Value, field: u32) -> Value;
}

pub(super) trait Control {
    fn jump(&mut self, target: i32) -> Result<(), Stop>;
    fn jump_if_truthy(&mut self, value: Value) -> bool;
    fn jump_if_special(&mut self, value: Value, special: Value) -> bool;
    fn jump_if_nullish(&mut self, value: Value) -> bool;
    fn jump_if_object(&mut self, value: Value) -> bool;
    fn switch(&mut self, value: Value, low: u32, targets: &[u16]);
    fn loop_head(&mut self, ic: &IcEntry) -> Result<(), Stop>;
    fn return_op(&mut self, value: Value) -> Result<(), Stop>;
    fn catch(&mut self, ic: &IcEntry) -> Value;
}

pub(super) trait Predicates {
    fn not(&mut self, value: Value) -> Value;
    fn is_special(&mut self, value: Value, special: Value) -> Value;
    fn is_nullish(&mut self, value: Value) -> Value;
    fn type_of_is(&mut self, value: Value, expected: u32) -> Value;
}

pub(super) trait Scopes {
    fn load_callee_scope(&mut self) -> Value;
    fn new_scope(&mut self, parent: Value, slots: u32, holes: u32) -> Option<Value>;
    fn copy_scope(&mut self, scope: Value, slots: u32) -> Option<Value>;
    fn get_slot(&mut self, scope: Value, hops: u32, slot: u32, once: bool) -> Value;
    fn set_slot(&mut self, scope: Value, hops: u32, slot: u32, value: Value);
    fn check_initialized(&mut self, value: Value, name: Value) -> Option<()>;
    fn new_closure(&mut self, function: Value, scope: Value) -> Option<Value>;
}

pub(super) trait Calls {
    fn call(&mut self, callee: Value, args: &[u16], ic: &IcEntry) -> Result<(), Stop>;
    fn call_method(&mut self, callee: Value, this: Value, args: &[u16], ic: &IcEntry) -> Result<(), Stop>;
    fn new_op(&mut self, callee: Value, new_target: Value, args: &[u16], ic: &IcEntry) -> Result<(), Stop>;
}

pub(super) trait Coroutines {
    fn resume(&mut self) -> Result<(), Stop>;
    fn suspend(&mut self, coroutine: Value, value: Value, point: u32) -> Result<(), Stop>;
}

pub(super) trait Arithmetic {
    fn add(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn sub(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn mul(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn div(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn rem(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn pow(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn bit_and(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn bit_or(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn bit_xor(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn shl(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn shr(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn ushr(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn neg(&mut self, value: Value, ic: &IcEntry) -> Option<Value>;
    fn bit_not(&mut self, value: Value, ic: &IcEntry) -> Option<Value>;
    fn inc(&mut self, value: Value, ic: &IcEntry) -> Option<Value>;
    fn dec(&mut self, value: Value, ic: &IcEntry) -> Option<Value>;
    fn to_number(&mut self, value: Value, ic: &IcEntry) -> Option<Value>;
    fn to_numeric(&mut self, value: Value, ic: &IcEntry) -> Option<Value>;
}

pub(super) trait Comparisons {
    fn equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn strict_equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn less(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn less_equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn greater(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn greater_equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<Value>;
    fn jump_if_equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<bool>;
    fn jump_if_strict_equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<bool>;
    fn jump_if_less(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<bool>;
    fn jump_if_less_equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<bool>;
    fn jump_if_greater(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<bool>;
    fn jump_if_greater_equal(&mut self, lhs: Value, rhs: Value, ic: &IcEntry) -> Option<bool>;
}

pub(super) trait Properties {
    fn get_prop(&mut self, object: Value, name: Value, ic: &IcEntry) -> Option<Value>;
    fn set_prop(
        &mut self,
        object: Value,
        name: Value,
        value: Value,
        strict: bool,
        ic: &IcEntry,
    ) -> Option<()>;
    fn define_prop(&mut self, object: Value, name: Value, value: Value, ic: &IcEntry) -> Option<()>;
    fn get_elem(&mut self, object: Value, key: Value, ic: &IcEntry) -> Option<Value>;
    fn set_elem(&mut self, object: Value, key: Value, value: Value, strict: bool, ic: &IcEntry)
    -> Option<()>;
    fn get_global(&mut self, name: Value, lenient: bool, ic: &IcEntry) -> Option<Value>;
    fn set_global(&mut self, name: Value, value: Value, strict: bool, ic: &IcEntry) -> Option<()>;
}

impl Interpreter<'_> {
    /// Runs the instruction at the cursor, and sets `next`.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<(), Stop> {
        let cursor = self.cursor;
        // SAFETY: the cursor is at an instruction, and each arm reads the operands that its op has.
        unsafe {
            match cursor.unit(0) {
                // Move
                0 => {
                    self.next = cursor.at.add(3);
                    let result = self.move_op(cursor.value(1));
                    cursor.frame.set(cursor.reg(2), result);
                }
                // Move
                1 => {
                    self.next = cursor.at.add(4);
                    let result = self.move_op(cursor.int(1));
                    cursor.frame.set(cursor.reg(3), result);
                }
                // LoadSpecial
                2 => {
                    self.next = cursor.at.add(3);
                    let result = self.load_special(cursor.special(1));
                    cursor.frame.set(cursor.reg(2), result);
                }
                // LoadConst
                4 => {
                    self.next = cursor.at.add(4);
                    let result = self.load_const(cursor.constant(1));
                    cursor.frame.set(cursor.reg(3), result);
                }
                // GetField
                6 => {
                    self.next = cursor.at.add(5);
                    let result = self.get_field(cursor.value(1), cursor.u32(2));
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Jump
                8 => {
                    self.next = cursor.at.add(3);
                    self.jump(cursor.distance(1))?;
                }
                // JumpIfTruthy
                10 => {
                    self.next = cursor.at.add(5);
                    let result = self.jump_if_truthy(cursor.value(1));
                    if result == cursor.bool(2) {
                        self.go(cursor.distance(3));
                    }
                }
                // JumpIfSpecial
                12 => {
                    self.next = cursor.at.add(6);
                    let result = self.jump_if_special(cursor.value(1), cursor.special(2));
                    if result == cursor.bool(3) {
                        self.go(cursor.distance(4));
                    }
                }
                // JumpIfNullish
                14 => {
                    self.next = cursor.at.add(5);
                    let result = self.jump_if_nullish(cursor.value(1));
                    if result == cursor.bool(2) {
                        self.go(cursor.distance(3));
                    }
                }
                // JumpIfObject
                16 => {
                    self.next = cursor.at.add(5);
                    let result = self.jump_if_object(cursor.value(1));
                    if result == cursor.bool(2) {
                        self.go(cursor.distance(3));
                    }
                }
                // Switch
                18 => {
                    let list = cursor.list(4, 2);
                    self.next = cursor.at.add(5 + list.len());
                    self.switch(cursor.value(1), cursor.u32(2), list);
                }
                // LoopHead
                20 => {
                    self.next = cursor.at.add(3);
                    self.loop_head(cursor.entry(1))?;
                }
                // Return
                22 => {
                    self.next = cursor.at.add(2);
                    self.return_op(cursor.value(1))?;
                }
                // Catch
                24 => {
                    self.next = cursor.at.add(4);
                    let result = self.catch(cursor.entry(1));
                    cursor.frame.set(cursor.reg(3), result);
                }
                // Throw
                26 => {
                    self.next = cursor.at.add(2);
                    cursor.call_runtime()?;
                }
                // Debugger
                28 => {
                    self.next = cursor.at.add(1);
                    cursor.call_runtime()?;
                }
                // ThrowError
                30 => {
                    self.next = cursor.at.add(5);
                    cursor.call_runtime()?;
                }
                // Not
                32 => {
                    self.next = cursor.at.add(3);
                    let result = self.not(cursor.value(1));
                    cursor.frame.set(cursor.reg(2), result);
                }
                // IsSpecial
                34 => {
                    self.next = cursor.at.add(4);
                    let result = self.is_special(cursor.value(1), cursor.special(2));
                    cursor.frame.set(cursor.reg(3), result);
                }
                // IsNullish
                36 => {
                    self.next = cursor.at.add(3);
                    let result = self.is_nullish(cursor.value(1));
                    cursor.frame.set(cursor.reg(2), result);
                }
                // TypeOfIs
                38 => {
                    self.next = cursor.at.add(5);
                    let result = self.type_of_is(cursor.value(1), cursor.u32(2));
                    cursor.frame.set(cursor.reg(4), result);
                }
                // TypeOf
                40 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Add
                42 => {
                    self.next = cursor.at.add(6);
                    let result = match self.add(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Add
                43 => {
                    self.next = cursor.at.add(7);
                    let result = match self.add(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Sub
                44 => {
                    self.next = cursor.at.add(6);
                    let result = match self.sub(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Sub
                45 => {
                    self.next = cursor.at.add(7);
                    let result = match self.sub(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Mul
                46 => {
                    self.next = cursor.at.add(6);
                    let result = match self.mul(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Mul
                47 => {
                    self.next = cursor.at.add(7);
                    let result = match self.mul(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Div
                48 => {
                    self.next = cursor.at.add(6);
                    let result = match self.div(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Div
                49 => {
                    self.next = cursor.at.add(7);
                    let result = match self.div(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Rem
                50 => {
                    self.next = cursor.at.add(6);
                    let result = match self.rem(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Rem
                51 => {
                    self.next = cursor.at.add(7);
                    let result = match self.rem(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Pow
                52 => {
                    self.next = cursor.at.add(6);
                    let result = match self.pow(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Pow
                53 => {
                    self.next = cursor.at.add(7);
                    let result = match self.pow(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // BitAnd
                54 => {
                    self.next = cursor.at.add(6);
                    let result = match self.bit_and(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // BitAnd
                55 => {
                    self.next = cursor.at.add(7);
                    let result = match self.bit_and(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // BitOr
                56 => {
                    self.next = cursor.at.add(6);
                    let result = match self.bit_or(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // BitOr
                57 => {
                    self.next = cursor.at.add(7);
                    let result = match self.bit_or(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // BitXor
                58 => {
                    self.next = cursor.at.add(6);
                    let result = match self.bit_xor(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // BitXor
                59 => {
                    self.next = cursor.at.add(7);
                    let result = match self.bit_xor(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Shl
                60 => {
                    self.next = cursor.at.add(6);
                    let result = match self.shl(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Shl
                61 => {
                    self.next = cursor.at.add(7);
                    let result = match self.shl(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Shr
                62 => {
                    self.next = cursor.at.add(6);
                    let result = match self.shr(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Shr
                63 => {
                    self.next = cursor.at.add(7);
                    let result = match self.shr(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Ushr
                64 => {
                    self.next = cursor.at.add(6);
                    let result = match self.ushr(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Ushr
                65 => {
                    self.next = cursor.at.add(7);
                    let result = match self.ushr(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Neg
                66 => {
                    self.next = cursor.at.add(5);
                    let result = match self.neg(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // BitNot
                68 => {
                    self.next = cursor.at.add(5);
                    let result = match self.bit_not(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Inc
                70 => {
                    self.next = cursor.at.add(5);
                    let result = match self.inc(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Dec
                72 => {
                    self.next = cursor.at.add(5);
                    let result = match self.dec(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToNumber
                74 => {
                    self.next = cursor.at.add(5);
                    let result = match self.to_number(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToNumeric
                76 => {
                    self.next = cursor.at.add(5);
                    let result = match self.to_numeric(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Equal
                78 => {
                    self.next = cursor.at.add(6);
                    let result = match self.equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Equal
                79 => {
                    self.next = cursor.at.add(7);
                    let result = match self.equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // StrictEqual
                80 => {
                    self.next = cursor.at.add(6);
                    let result = match self.strict_equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // StrictEqual
                81 => {
                    self.next = cursor.at.add(7);
                    let result = match self.strict_equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Less
                82 => {
                    self.next = cursor.at.add(6);
                    let result = match self.less(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Less
                83 => {
                    self.next = cursor.at.add(7);
                    let result = match self.less(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // LessEqual
                84 => {
                    self.next = cursor.at.add(6);
                    let result = match self.less_equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // LessEqual
                85 => {
                    self.next = cursor.at.add(7);
                    let result = match self.less_equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Greater
                86 => {
                    self.next = cursor.at.add(6);
                    let result = match self.greater(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Greater
                87 => {
                    self.next = cursor.at.add(7);
                    let result = match self.greater(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // GreaterEqual
                88 => {
                    self.next = cursor.at.add(6);
                    let result = match self.greater_equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // GreaterEqual
                89 => {
                    self.next = cursor.at.add(7);
                    let result = match self.greater_equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // JumpIfEqual
                90 => {
                    self.next = cursor.at.add(8);
                    let result = match self.jump_if_equal(cursor.value(1), cursor.value(2), cursor.entry(6)) {
                        Some(result) => result,
                        None => cursor.call_runtime()? == Value::TRUE,
                    };
                    if result == cursor.bool(3) {
                        self.go(cursor.distance(4));
                    }
                }
                // JumpIfEqual
                91 => {
                    self.next = cursor.at.add(9);
                    let result = match self.jump_if_equal(cursor.value(1), cursor.int(2), cursor.entry(7)) {
                        Some(result) => result,
                        None => cursor.call_runtime()? == Value::TRUE,
                    };
                    if result == cursor.bool(4) {
                        self.go(cursor.distance(5));
                    }
                }
                // JumpIfStrictEqual
                92 => {
                    self.next = cursor.at.add(8);
                    let result =
                        match self.jump_if_strict_equal(cursor.value(1), cursor.value(2), cursor.entry(6)) {
                            Some(result) => result,
                            None => cursor.call_runtime()? == Value::TRUE,
                        };
                    if result == cursor.bool(3) {
                        self.go(cursor.distance(4));
                    }
                }
                // JumpIfStrictEqual
                93 => {
                    self.next = cursor.at.add(9);
                    let result =
                        match self.jump_if_strict_equal(cursor.value(1), cursor.int(2), cursor.entry(7)) {
                            Some(result) => result,
                            None => cursor.call_runtime()? == Value::TRUE,
                        };
                    if result == cursor.bool(4) {
                        self.go(cursor.distance(5));
                    }
                }
                // JumpIfLess
                94 => {
                    self.next = cursor.at.add(8);
                    let result = match self.jump_if_less(cursor.value(1), cursor.value(2), cursor.entry(6)) {
                        Some(result) => result,
                        None => cursor.call_runtime()? == Value::TRUE,
                    };
                    if result == cursor.bool(3) {
                        self.go(cursor.distance(4));
                    }
                }
                // JumpIfLess
                95 => {
                    self.next = cursor.at.add(9);
                    let result = match self.jump_if_less(cursor.value(1), cursor.int(2), cursor.entry(7)) {
                        Some(result) => result,
                        None => cursor.call_runtime()? == Value::TRUE,
                    };
                    if result == cursor.bool(4) {
                        self.go(cursor.distance(5));
                    }
                }
                // JumpIfLessEqual
                96 => {
                    self.next = cursor.at.add(8);
                    let result =
                        match self.jump_if_less_equal(cursor.value(1), cursor.value(2), cursor.entry(6)) {
                            Some(result) => result,
                            None => cursor.call_runtime()? == Value::TRUE,
                        };
                    if result == cursor.bool(3) {
                        self.go(cursor.distance(4));
                    }
                }
                // JumpIfLessEqual
                97 => {
                    self.next = cursor.at.add(9);
                    let result =
                        match self.jump_if_less_equal(cursor.value(1), cursor.int(2), cursor.entry(7)) {
                            Some(result) => result,
                            None => cursor.call_runtime()? == Value::TRUE,
                        };
                    if result == cursor.bool(4) {
                        self.go(cursor.distance(5));
                    }
                }
                // JumpIfGreater
                98 => {
                    self.next = cursor.at.add(8);
                    let result = match self.jump_if_greater(cursor.value(1), cursor.value(2), cursor.entry(6))
                    {
                        Some(result) => result,
                        None => cursor.call_runtime()? == Value::TRUE,
                    };
                    if result == cursor.bool(3) {
                        self.go(cursor.distance(4));
                    }
                }
                // JumpIfGreater
                99 => {
                    self.next = cursor.at.add(9);
                    let result = match self.jump_if_greater(cursor.value(1), cursor.int(2), cursor.entry(7)) {
                        Some(result) => result,
                        None => cursor.call_runtime()? == Value::TRUE,
                    };
                    if result == cursor.bool(4) {
                        self.go(cursor.distance(5));
                    }
                }
                // JumpIfGreaterEqual
                100 => {
                    self.next = cursor.at.add(8);
                    let result =
                        match self.jump_if_greater_equal(cursor.value(1), cursor.value(2), cursor.entry(6)) {
                            Some(result) => result,
                            None => cursor.call_runtime()? == Value::TRUE,
                        };
                    if result == cursor.bool(3) {
                        self.go(cursor.distance(4));
                    }
                }
                // JumpIfGreaterEqual
                101 => {
                    self.next = cursor.at.add(9);
                    let result =
                        match self.jump_if_greater_equal(cursor.value(1), cursor.int(2), cursor.entry(7)) {
                            Some(result) => result,
                            None => cursor.call_runtime()? == Value::TRUE,
                        };
                    if result == cursor.bool(4) {
                        self.go(cursor.distance(5));
                    }
                }
                // InstanceOf
                102 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // In
                104 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // ToString
                106 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToPropertyKey
                108 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToObject
                110 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // CoerceThis
                112 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetProp
                114 => {
                    self.next = cursor.at.add(7);
                    let result = match self.get_prop(cursor.value(1), cursor.constant(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetProp
                116 => {
                    self.next = cursor.at.add(8);
                    if self
                        .set_prop(
                            cursor.value(1),
                            cursor.constant(2),
                            cursor.value(4),
                            cursor.bool(5),
                            cursor.entry(6),
                        )
                        .is_none()
                    {
                        cursor.call_runtime()?;
                    };
                }
                // DefineProp
                118 => {
                    self.next = cursor.at.add(7);
                    if self
                        .define_prop(cursor.value(1), cursor.constant(2), cursor.value(4), cursor.entry(5))
                        .is_none()
                    {
                        cursor.call_runtime()?;
                    };
                }
                // GetElem
                120 => {
                    self.next = cursor.at.add(6);
                    let result = match self.get_elem(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // GetElem
                121 => {
                    self.next = cursor.at.add(7);
                    let result = match self.get_elem(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetElem
                122 => {
                    self.next = cursor.at.add(7);
                    if self
                        .set_elem(
                            cursor.value(1),
                            cursor.value(2),
                            cursor.value(3),
                            cursor.bool(4),
                            cursor.entry(5),
                        )
                        .is_none()
                    {
                        cursor.call_runtime()?;
                    };
                }
                // SetElem
                123 => {
                    self.next = cursor.at.add(8);
                    if self
                        .set_elem(
                            cursor.value(1),
                            cursor.int(2),
                            cursor.value(4),
                            cursor.bool(5),
                            cursor.entry(6),
                        )
                        .is_none()
                    {
                        cursor.call_runtime()?;
                    };
                }
                // DefineElem
                124 => {
                    self.next = cursor.at.add(6);
                    cursor.call_runtime()?;
                }
                // Delete
                126 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetGlobal
                128 => {
                    self.next = cursor.at.add(7);
                    let result = match self.get_global(cursor.constant(1), cursor.bool(3), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetGlobal
                130 => {
                    self.next = cursor.at.add(7);
                    if self
                        .set_global(cursor.constant(1), cursor.value(3), cursor.bool(4), cursor.entry(5))
                        .is_none()
                    {
                        cursor.call_runtime()?;
                    };
                }
                // HasGlobal
                132 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // InitGlobal
                134 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // DeleteGlobal
                136 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // DeclareGlobals
                138 => {
                    self.next = cursor.at.add(10);
                    cursor.call_runtime()?;
                }
                // DefineGlobalFunction
                140 => {
                    self.next = cursor.at.add(5);
                    cursor.call_runtime()?;
                }
                // DeclareHoistedGlobal
                142 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // SetHoistedGlobal
                144 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // FindBinding
                146 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // GetBinding
                148 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // SetBinding
                150 => {
                    self.next = cursor.at.add(6);
                    cursor.call_runtime()?;
                }
                // DeclareEvalVar
                152 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // DirectEval
                154 => {
                    self.next = cursor.at.add(10);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(9), result);
                }
                // LoadCalleeScope
                156 => {
                    self.next = cursor.at.add(2);
                    let result = self.load_callee_scope();
                    cursor.frame.set(cursor.reg(1), result);
                }
                // NewScope
                158 => {
                    self.next = cursor.at.add(7);
                    let result = match self.new_scope(cursor.value(1), cursor.u32(2), cursor.u32(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // CopyScope
                160 => {
                    self.next = cursor.at.add(5);
                    let result = match self.copy_scope(cursor.value(1), cursor.u32(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetSlot
                162 => {
                    self.next = cursor.at.add(8);
                    let result = self.get_slot(cursor.value(1), cursor.u32(2), cursor.u32(4), cursor.bool(6));
                    cursor.frame.set(cursor.reg(7), result);
                }
                // SetSlot
                164 => {
                    self.next = cursor.at.add(7);
                    self.set_slot(cursor.value(1), cursor.u32(2), cursor.u32(4), cursor.value(6));
                }
                // CheckInitialized
                166 => {
                    self.next = cursor.at.add(4);
                    if self.check_initialized(cursor.value(1), cursor.constant(2)).is_none() {
                        cursor.call_runtime()?;
                    };
                }
                // NewClosure
                168 => {
                    self.next = cursor.at.add(5);
                    let result = match self.new_closure(cursor.constant(1), cursor.value(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // NewObject
                170 => {
                    let list = cursor.list(7, 1);
                    self.next = cursor.at.add(9 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(8 + list.len()), result);
                }
                // NewArray
                172 => {
                    let list = cursor.list(3, 1);
                    self.next = cursor.at.add(5 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4 + list.len()), result);
                }
                // NewArguments
                174 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // NewRest
                176 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // NewMappedArguments
                178 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // NewConstArray
                180 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // AppendElements
                182 => {
                    let list = cursor.list(2, 1);
                    self.next = cursor.at.add(3 + list.len());
                    cursor.call_runtime()?;
                }
                // NewRegExp
                184 => {
                    self.next = cursor.at.add(8);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(7), result);
                }
                // AppendSpread
                186 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // CopyProperties
                188 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // CloneObject
                190 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // SetLiteralPrototype
                192 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // GetTemplate
                194 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // CheckItem
                196 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // NewTuple
                198 => {
                    let list = cursor.list(1, 1);
                    self.next = cursor.at.add(3 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2 + list.len()), result);
                }
                // NewRecord
                200 => {
                    let list = cursor.list(3, 1);
                    self.next = cursor.at.add(5 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4 + list.len()), result);
                }
                // AppendItems
                202 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // ToTuple
                204 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // DefineField
                206 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // ToRecord
                208 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // WithField
                210 => {
                    self.next = cursor.at.add(8);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(7), result);
                }
                // LinkClass
                212 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // DefineMethod
                214 => {
                    self.next = cursor.at.add(7);
                    cursor.call_runtime()?;
                }
                // SetFunctionName
                216 => {
                    self.next = cursor.at.add(5);
                    cursor.call_runtime()?;
                }
                // NewPrivateName
                218 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // GetPrototype
                220 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetSuper
                222 => {
                    self.next = cursor.at.add(7);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetSuper
                224 => {
                    self.next = cursor.at.add(6);
                    cursor.call_runtime()?;
                }
                // Call
                226 => {
                    let list = cursor.list(4, 1);
                    self.next = cursor.at.add(6 + list.len());
                    self.call(cursor.value(1), list, cursor.entry(2))?;
                }
                // CallMethod
                228 => {
                    let list = cursor.list(5, 1);
                    self.next = cursor.at.add(7 + list.len());
                    self.call_method(cursor.value(1), cursor.value(2), list, cursor.entry(3))?;
                }
                // New
                230 => {
                    let list = cursor.list(5, 1);
                    self.next = cursor.at.add(7 + list.len());
                    self.new_op(cursor.value(1), cursor.value(2), list, cursor.entry(3))?;
                }
                // NewSpread
                232 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ThrowBadResult
                234 => {
                    self.next = cursor.at.add(2);
                    cursor.call_runtime()?;
                }
                // ForInKeys
                236 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // ForInKey
                238 => {
                    self.next = cursor.at.add(7);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(6), result);
                }
                // ArrayCursor
                240 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // IsIterationPlain
                242 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // ArrayStep
                244 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // IteratorAt
                246 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // ThrowNotIterable
                248 => {
                    self.next = cursor.at.add(2);
                    cursor.call_runtime()?;
                }
                // CloseIterator
                250 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // NewAsyncFromSync
                252 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // AddResource
                254 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // DisposeNext
                256 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // SuppressError
                258 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // ImportMeta
                260 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // ImportCall
                262 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Resume
                264 => {
                    self.next = cursor.at.add(1);
                    self.resume()?;
                }
                // NewCoroutine
                266 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // Suspend
                268 => {
                    self.next = cursor.at.add(6);
                    self.suspend(cursor.value(1), cursor.value(2), cursor.u32(3))?;
                }
                // FinishGenerator
                270 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // Await
                272 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // SettleAsync
                274 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                _ => std::hint::unreachable_unchecked(),
            }
        }
        Ok(())
    }
}

/// Calls the runtime function of the instruction at the cursor.
#[inline(always)]
pub(super) fn call_runtime(cursor: Cursor<'_>) -> JsResult<Value> {
    // SAFETY: as in `step`, and the emitter gives each op operands of the types that its function takes.
    unsafe {
        match cursor.unit(0) {
            // Throw
            26 => ops::throw(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Debugger
            28 => ops::debugger(cursor.cx).into_result(),
            // ThrowError
            30 => ops::throw_error(cursor.cx, cursor.u32(1), narrow(cursor.constant(3))).into_result(),
            // TypeOf
            40 => ops::type_of(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Add
            42 => ops::add(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Add
            43 => ops::add(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Sub
            44 => ops::sub(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Sub
            45 => ops::sub(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Mul
            46 => ops::mul(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Mul
            47 => ops::mul(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Div
            48 => ops::div(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Div
            49 => ops::div(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Rem
            50 => ops::rem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Rem
            51 => ops::rem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Pow
            52 => ops::pow(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Pow
            53 => ops::pow(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // BitAnd
            54 => ops::bit_and(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // BitAnd
            55 => ops::bit_and(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // BitOr
            56 => ops::bit_or(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // BitOr
            57 => ops::bit_or(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // BitXor
            58 => ops::bit_xor(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // BitXor
            59 => ops::bit_xor(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Shl
            60 => ops::shl(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Shl
            61 => ops::shl(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Shr
            62 => ops::shr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Shr
            63 => ops::shr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Ushr
            64 => ops::ushr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Ushr
            65 => ops::ushr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Neg
            66 => ops::neg(cursor.cx, narrow(cursor.value(1))).into_result(),
            // BitNot
            68 => ops::bit_not(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Inc
            70 => ops::inc(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Dec
            72 => ops::dec(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToNumber
            74 => ops::to_number(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToNumeric
            76 => ops::to_numeric(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Equal
            78 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Equal
            79 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // StrictEqual
            80 => {
                ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // StrictEqual
            81 => ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Less
            82 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Less
            83 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // LessEqual
            84 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // LessEqual
            85 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Greater
            86 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Greater
            87 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // GreaterEqual
            88 => {
                ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // GreaterEqual
            89 => ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfEqual
            90 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfEqual
            91 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfStrictEqual
            92 => {
                ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // JumpIfStrictEqual
            93 => ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfLess
            94 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfLess
            95 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfLessEqual
            96 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfLessEqual
            97 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfGreater
            98 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfGreater
            99 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfGreaterEqual
            100 => {
                ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // JumpIfGreaterEqual
            101 => {
                ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result()
            }
            // InstanceOf
            102 => {
                ops::instance_of(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // In
            104 => {
                ops::has_property(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ToString
            106 => ops::to_string(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToPropertyKey
            108 => ops::to_property_key(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToObject
            110 => ops::to_object(cursor.cx, narrow(cursor.value(1))).into_result(),
            // CoerceThis
            112 => ops::coerce_this(cursor.cx, narrow(cursor.value(1))).into_result(),
            // GetProp
            114 => {
                ops::get_prop(cursor.cx, narrow(cursor.value(1)), narrow(cursor.constant(2))).into_result()
            }
            // SetProp
            116 => ops::set_prop(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // DefineProp
            118 => ops::define_prop(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
            )
            .into_result(),
            // GetElem
            120 => ops::get_elem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // GetElem
            121 => ops::get_elem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // SetElem
            122 => ops::set_elem(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
                cursor.bool(4),
            )
            .into_result(),
            // SetElem
            123 => ops::set_elem(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.int(2)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // DefineElem
            124 => ops::define_elem(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // Delete
            126 => ops::delete(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)), cursor.bool(3))
                .into_result(),
            // GetGlobal
            128 => ops::get_global(cursor.cx, narrow(cursor.constant(1)), cursor.bool(3), cursor.entry(4))
                .into_result(),
            // SetGlobal
            130 => ops::set_global(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.value(3)),
                cursor.bool(4),
                cursor.entry(5),
            )
            .into_result(),
            // HasGlobal
            132 => ops::has_global(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // InitGlobal
            134 => {
                ops::init_global(cursor.cx, narrow(cursor.constant(1)), narrow(cursor.value(3))).into_result()
            }
            // DeleteGlobal
            136 => ops::delete_global(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // DeclareGlobals
            138 => ops::declare_globals(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.constant(3)),
                narrow(cursor.constant(5)),
                narrow(cursor.constant(7)),
                cursor.bool(9),
            )
            .into_result(),
            // DefineGlobalFunction
            140 => ops::define_global_function(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.value(3)),
                cursor.bool(4),
            )
            .into_result(),
            // DeclareHoistedGlobal
            142 => ops::declare_hoisted_global(cursor.cx, narrow(cursor.constant(1)), cursor.bool(3))
                .into_result(),
            // SetHoistedGlobal
            144 => ops::set_hoisted_global(cursor.cx, narrow(cursor.constant(1)), narrow(cursor.value(3)))
                .into_result(),
            // FindBinding
            146 => ops::find_binding(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                cursor.bool(4),
            )
            .into_result(),
            // GetBinding
            148 => ops::get_binding(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                cursor.bool(4),
            )
            .into_result(),
            // SetBinding
            150 => ops::set_binding(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // DeclareEvalVar
            152 => ops::declare_eval_var(cursor.cx, narrow(cursor.value(1)), narrow(cursor.constant(2)))
                .into_result(),
            // DirectEval
            154 => ops::direct_eval(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
                narrow(cursor.value(4)),
                cursor.u32(5),
                cursor.entry(7),
            )
            .into_result(),
            // NewScope
            158 => {
                ops::new_scope(cursor.cx, narrow(cursor.value(1)), cursor.u32(2), cursor.u32(4)).into_result()
            }
            // CopyScope
            160 => ops::copy_scope(cursor.cx, narrow(cursor.value(1)), cursor.u32(2)).into_result(),
            // CheckInitialized
            166 => ops::check_initialized(cursor.cx, narrow(cursor.value(1)), narrow(cursor.constant(2)))
                .into_result(),
            // NewClosure
            168 => {
                ops::new_closure(cursor.cx, narrow(cursor.constant(1)), narrow(cursor.value(3))).into_result()
            }
            // NewObject
            170 => {
                let list = cursor.list(7, 1);
                ops::new_object(
                    cursor.cx,
                    narrow(cursor.constant(1)),
                    cursor.u32(3),
                    &cursor.gather(list),
                    cursor.entry(5),
                )
                .into_result()
            }
            // NewArray
            172 => {
                let list = cursor.list(3, 1);
                ops::new_array(cursor.cx, &cursor.gather(list), cursor.entry(1)).into_result()
            }
            // NewArguments
            174 => ops::new_arguments(
                cursor.cx,
                narrow(cursor.value(1)),
                cursor.bool(2),
                cursor.frame.arguments(),
            )
            .into_result(),
            // NewRest
            176 => ops::new_rest(cursor.cx, cursor.u32(1), cursor.frame.arguments()).into_result(),
            // NewMappedArguments
            178 => ops::new_mapped_arguments(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.constant(3)),
                cursor.frame.arguments(),
            )
            .into_result(),
            // NewConstArray
            180 => ops::new_const_array(cursor.cx, narrow(cursor.constant(1)), cursor.entry(3)).into_result(),
            // AppendElements
            182 => {
                let list = cursor.list(2, 1);
                ops::append_elements(cursor.cx, narrow(cursor.value(1)), &cursor.gather(list)).into_result()
            }
            // NewRegExp
            184 => ops::new_reg_exp(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.constant(3)),
                cursor.entry(5),
            )
            .into_result(),
            // AppendSpread
            186 => {
                ops::append_spread(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // CopyProperties
            188 => ops::copy_properties(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // CloneObject
            190 => ops::clone_object(cursor.cx, narrow(cursor.value(1)), cursor.entry(2)).into_result(),
            // SetLiteralPrototype
            192 => ops::set_literal_prototype(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)))
                .into_result(),
            // GetTemplate
            194 => ops::get_template(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // CheckItem
            196 => ops::check_item(cursor.cx, narrow(cursor.value(1))).into_result(),
            // NewTuple
            198 => {
                let list = cursor.list(1, 1);
                ops::new_tuple(cursor.cx, &cursor.gather(list)).into_result()
            }
            // NewRecord
            200 => {
                let list = cursor.list(3, 1);
                ops::new_record(cursor.cx, narrow(cursor.constant(1)), &cursor.gather(list)).into_result()
            }
            // AppendItems
            202 => {
                ops::append_items(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ToTuple
            204 => ops::to_tuple(cursor.cx, narrow(cursor.value(1))).into_result(),
            // DefineField
            206 => ops::define_field(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // ToRecord
            208 => ops::to_record(cursor.cx, narrow(cursor.value(1))).into_result(),
            // WithField
            210 => ops::with_field(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
            )
            .into_result(),
            // LinkClass
            212 => ops::link_class(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // DefineMethod
            214 => ops::define_method(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
                cursor.u32(4),
                cursor.bool(6),
            )
            .into_result(),
            // SetFunctionName
            216 => ops::set_function_name(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                cursor.u32(3),
            )
            .into_result(),
            // NewPrivateName
            218 => ops::new_private_name(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // GetPrototype
            220 => ops::get_prototype(cursor.cx, narrow(cursor.value(1))).into_result(),
            // GetSuper
            222 => ops::get_super(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // SetSuper
            224 => ops::set_super(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // NewSpread
            232 => ops::new_spread(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // ThrowBadResult
            234 => ops::throw_bad_result(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ForInKeys
            236 => ops::for_in_keys(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ForInKey
            238 => ops::for_in_key(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // ArrayCursor
            240 => ops::array_cursor(cursor.cx, narrow(cursor.value(1))).into_result(),
            // IsIterationPlain
            242 => ops::is_iteration_plain(cursor.cx).into_result(),
            // ArrayStep
            244 => ops::array_step(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // IteratorAt
            246 => {
                ops::iterator_at(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ThrowNotIterable
            248 => ops::throw_not_iterable(cursor.cx, narrow(cursor.value(1))).into_result(),
            // CloseIterator
            250 => ops::close_iterator(cursor.cx, narrow(cursor.value(1)), cursor.bool(2)).into_result(),
            // NewAsyncFromSync
            252 => ops::new_async_from_sync(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)))
                .into_result(),
            // AddResource
            254 => {
                ops::add_resource(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)), cursor.bool(3))
                    .into_result()
            }
            // DisposeNext
            256 => ops::dispose_next(cursor.cx, narrow(cursor.value(1))).into_result(),
            // SuppressError
            258 => {
                ops::suppress_error(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ImportMeta
            260 => ops::import_meta(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ImportCall
            262 => ops::import_call(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.value(3)),
                narrow(cursor.value(4)),
            )
            .into_result(),
            // NewCoroutine
            266 => {
                ops::new_coroutine(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // FinishGenerator
            270 => ops::finish_generator(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)))
                .into_result(),
            // Await
            272 => {
                ops::await_value(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // SettleAsync
            274 => {
                ops::settle_async(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)), cursor.bool(3))
                    .into_result()
            }
            _ => unreachable!("the op has no runtime function"),
        }
    }
}
