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
                // Waypoint
                30 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // ThrowError
                32 => {
                    self.next = cursor.at.add(5);
                    cursor.call_runtime()?;
                }
                // Not
                34 => {
                    self.next = cursor.at.add(3);
                    let result = self.not(cursor.value(1));
                    cursor.frame.set(cursor.reg(2), result);
                }
                // IsSpecial
                36 => {
                    self.next = cursor.at.add(4);
                    let result = self.is_special(cursor.value(1), cursor.special(2));
                    cursor.frame.set(cursor.reg(3), result);
                }
                // IsNullish
                38 => {
                    self.next = cursor.at.add(3);
                    let result = self.is_nullish(cursor.value(1));
                    cursor.frame.set(cursor.reg(2), result);
                }
                // TypeOfIs
                40 => {
                    self.next = cursor.at.add(5);
                    let result = self.type_of_is(cursor.value(1), cursor.u32(2));
                    cursor.frame.set(cursor.reg(4), result);
                }
                // TypeOf
                42 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Add
                44 => {
                    self.next = cursor.at.add(6);
                    let result = match self.add(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Add
                45 => {
                    self.next = cursor.at.add(7);
                    let result = match self.add(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Sub
                46 => {
                    self.next = cursor.at.add(6);
                    let result = match self.sub(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Sub
                47 => {
                    self.next = cursor.at.add(7);
                    let result = match self.sub(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Mul
                48 => {
                    self.next = cursor.at.add(6);
                    let result = match self.mul(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Mul
                49 => {
                    self.next = cursor.at.add(7);
                    let result = match self.mul(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Div
                50 => {
                    self.next = cursor.at.add(6);
                    let result = match self.div(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Div
                51 => {
                    self.next = cursor.at.add(7);
                    let result = match self.div(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Rem
                52 => {
                    self.next = cursor.at.add(6);
                    let result = match self.rem(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Rem
                53 => {
                    self.next = cursor.at.add(7);
                    let result = match self.rem(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Pow
                54 => {
                    self.next = cursor.at.add(6);
                    let result = match self.pow(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Pow
                55 => {
                    self.next = cursor.at.add(7);
                    let result = match self.pow(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // BitAnd
                56 => {
                    self.next = cursor.at.add(6);
                    let result = match self.bit_and(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // BitAnd
                57 => {
                    self.next = cursor.at.add(7);
                    let result = match self.bit_and(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // BitOr
                58 => {
                    self.next = cursor.at.add(6);
                    let result = match self.bit_or(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // BitOr
                59 => {
                    self.next = cursor.at.add(7);
                    let result = match self.bit_or(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // BitXor
                60 => {
                    self.next = cursor.at.add(6);
                    let result = match self.bit_xor(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // BitXor
                61 => {
                    self.next = cursor.at.add(7);
                    let result = match self.bit_xor(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Shl
                62 => {
                    self.next = cursor.at.add(6);
                    let result = match self.shl(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Shl
                63 => {
                    self.next = cursor.at.add(7);
                    let result = match self.shl(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Shr
                64 => {
                    self.next = cursor.at.add(6);
                    let result = match self.shr(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Shr
                65 => {
                    self.next = cursor.at.add(7);
                    let result = match self.shr(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Ushr
                66 => {
                    self.next = cursor.at.add(6);
                    let result = match self.ushr(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Ushr
                67 => {
                    self.next = cursor.at.add(7);
                    let result = match self.ushr(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Neg
                68 => {
                    self.next = cursor.at.add(5);
                    let result = match self.neg(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // BitNot
                70 => {
                    self.next = cursor.at.add(5);
                    let result = match self.bit_not(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Inc
                72 => {
                    self.next = cursor.at.add(5);
                    let result = match self.inc(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Dec
                74 => {
                    self.next = cursor.at.add(5);
                    let result = match self.dec(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToNumber
                76 => {
                    self.next = cursor.at.add(5);
                    let result = match self.to_number(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToNumeric
                78 => {
                    self.next = cursor.at.add(5);
                    let result = match self.to_numeric(cursor.value(1), cursor.entry(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // Equal
                80 => {
                    self.next = cursor.at.add(6);
                    let result = match self.equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Equal
                81 => {
                    self.next = cursor.at.add(7);
                    let result = match self.equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // StrictEqual
                82 => {
                    self.next = cursor.at.add(6);
                    let result = match self.strict_equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // StrictEqual
                83 => {
                    self.next = cursor.at.add(7);
                    let result = match self.strict_equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Less
                84 => {
                    self.next = cursor.at.add(6);
                    let result = match self.less(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Less
                85 => {
                    self.next = cursor.at.add(7);
                    let result = match self.less(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // LessEqual
                86 => {
                    self.next = cursor.at.add(6);
                    let result = match self.less_equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // LessEqual
                87 => {
                    self.next = cursor.at.add(7);
                    let result = match self.less_equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // Greater
                88 => {
                    self.next = cursor.at.add(6);
                    let result = match self.greater(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Greater
                89 => {
                    self.next = cursor.at.add(7);
                    let result = match self.greater(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // GreaterEqual
                90 => {
                    self.next = cursor.at.add(6);
                    let result = match self.greater_equal(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // GreaterEqual
                91 => {
                    self.next = cursor.at.add(7);
                    let result = match self.greater_equal(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // JumpIfEqual
                92 => {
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
                93 => {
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
                94 => {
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
                95 => {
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
                96 => {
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
                97 => {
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
                98 => {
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
                99 => {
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
                100 => {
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
                101 => {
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
                102 => {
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
                103 => {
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
                104 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // In
                106 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // ToString
                108 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToPropertyKey
                110 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ToObject
                112 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // CoerceThis
                114 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetProp
                116 => {
                    self.next = cursor.at.add(7);
                    let result = match self.get_prop(cursor.value(1), cursor.constant(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetProp
                118 => {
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
                120 => {
                    self.next = cursor.at.add(7);
                    if self
                        .define_prop(cursor.value(1), cursor.constant(2), cursor.value(4), cursor.entry(5))
                        .is_none()
                    {
                        cursor.call_runtime()?;
                    };
                }
                // GetElem
                122 => {
                    self.next = cursor.at.add(6);
                    let result = match self.get_elem(cursor.value(1), cursor.value(2), cursor.entry(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(5), result);
                }
                // GetElem
                123 => {
                    self.next = cursor.at.add(7);
                    let result = match self.get_elem(cursor.value(1), cursor.int(2), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetElem
                124 => {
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
                125 => {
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
                126 => {
                    self.next = cursor.at.add(6);
                    cursor.call_runtime()?;
                }
                // Delete
                128 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetGlobal
                130 => {
                    self.next = cursor.at.add(7);
                    let result = match self.get_global(cursor.constant(1), cursor.bool(3), cursor.entry(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetGlobal
                132 => {
                    self.next = cursor.at.add(7);
                    if self
                        .set_global(cursor.constant(1), cursor.value(3), cursor.bool(4), cursor.entry(5))
                        .is_none()
                    {
                        cursor.call_runtime()?;
                    };
                }
                // HasGlobal
                134 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // InitGlobal
                136 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // DeleteGlobal
                138 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // DeclareGlobals
                140 => {
                    self.next = cursor.at.add(10);
                    cursor.call_runtime()?;
                }
                // DefineGlobalFunction
                142 => {
                    self.next = cursor.at.add(5);
                    cursor.call_runtime()?;
                }
                // DeclareHoistedGlobal
                144 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // SetHoistedGlobal
                146 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // FindBinding
                148 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // GetBinding
                150 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // SetBinding
                152 => {
                    self.next = cursor.at.add(6);
                    cursor.call_runtime()?;
                }
                // DeclareEvalVar
                154 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // DirectEval
                156 => {
                    self.next = cursor.at.add(10);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(9), result);
                }
                // LoadCalleeScope
                158 => {
                    self.next = cursor.at.add(2);
                    let result = self.load_callee_scope();
                    cursor.frame.set(cursor.reg(1), result);
                }
                // NewScope
                160 => {
                    self.next = cursor.at.add(7);
                    let result = match self.new_scope(cursor.value(1), cursor.u32(2), cursor.u32(4)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(6), result);
                }
                // CopyScope
                162 => {
                    self.next = cursor.at.add(5);
                    let result = match self.copy_scope(cursor.value(1), cursor.u32(2)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetSlot
                164 => {
                    self.next = cursor.at.add(8);
                    let result = self.get_slot(cursor.value(1), cursor.u32(2), cursor.u32(4), cursor.bool(6));
                    cursor.frame.set(cursor.reg(7), result);
                }
                // SetSlot
                166 => {
                    self.next = cursor.at.add(7);
                    self.set_slot(cursor.value(1), cursor.u32(2), cursor.u32(4), cursor.value(6));
                }
                // CheckInitialized
                168 => {
                    self.next = cursor.at.add(4);
                    if self.check_initialized(cursor.value(1), cursor.constant(2)).is_none() {
                        cursor.call_runtime()?;
                    };
                }
                // NewClosure
                170 => {
                    self.next = cursor.at.add(5);
                    let result = match self.new_closure(cursor.constant(1), cursor.value(3)) {
                        Some(result) => result,
                        None => cursor.call_runtime()?,
                    };
                    cursor.frame.set(cursor.reg(4), result);
                }
                // NewObject
                172 => {
                    let list = cursor.list(7, 1);
                    self.next = cursor.at.add(9 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(8 + list.len()), result);
                }
                // NewArray
                174 => {
                    let list = cursor.list(3, 1);
                    self.next = cursor.at.add(5 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4 + list.len()), result);
                }
                // NewArguments
                176 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // NewRest
                178 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // NewMappedArguments
                180 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // NewConstArray
                182 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // AppendElements
                184 => {
                    let list = cursor.list(2, 1);
                    self.next = cursor.at.add(3 + list.len());
                    cursor.call_runtime()?;
                }
                // NewRegExp
                186 => {
                    self.next = cursor.at.add(8);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(7), result);
                }
                // AppendSpread
                188 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // CopyProperties
                190 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // CloneObject
                192 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // SetLiteralPrototype
                194 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // GetTemplate
                196 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // CheckItem
                198 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // NewTuple
                200 => {
                    let list = cursor.list(1, 1);
                    self.next = cursor.at.add(3 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2 + list.len()), result);
                }
                // NewRecord
                202 => {
                    let list = cursor.list(3, 1);
                    self.next = cursor.at.add(5 + list.len());
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4 + list.len()), result);
                }
                // AppendItems
                204 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // ToTuple
                206 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // DefineField
                208 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // ToRecord
                210 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // WithField
                212 => {
                    self.next = cursor.at.add(8);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(7), result);
                }
                // LinkClass
                214 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // DefineMethod
                216 => {
                    self.next = cursor.at.add(7);
                    cursor.call_runtime()?;
                }
                // SetFunctionName
                218 => {
                    self.next = cursor.at.add(5);
                    cursor.call_runtime()?;
                }
                // NewPrivateName
                220 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // GetPrototype
                222 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // GetSuper
                224 => {
                    self.next = cursor.at.add(7);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(6), result);
                }
                // SetSuper
                226 => {
                    self.next = cursor.at.add(6);
                    cursor.call_runtime()?;
                }
                // Call
                228 => {
                    let list = cursor.list(4, 1);
                    self.next = cursor.at.add(6 + list.len());
                    self.call(cursor.value(1), list, cursor.entry(2))?;
                }
                // CallMethod
                230 => {
                    let list = cursor.list(5, 1);
                    self.next = cursor.at.add(7 + list.len());
                    self.call_method(cursor.value(1), cursor.value(2), list, cursor.entry(3))?;
                }
                // New
                232 => {
                    let list = cursor.list(5, 1);
                    self.next = cursor.at.add(7 + list.len());
                    self.new_op(cursor.value(1), cursor.value(2), list, cursor.entry(3))?;
                }
                // NewSpread
                234 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // ThrowBadResult
                236 => {
                    self.next = cursor.at.add(2);
                    cursor.call_runtime()?;
                }
                // ForInKeys
                238 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // ForInKey
                240 => {
                    self.next = cursor.at.add(7);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(6), result);
                }
                // ArrayCursor
                242 => {
                    self.next = cursor.at.add(5);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(4), result);
                }
                // IsIterationPlain
                244 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // ArrayStep
                246 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // IteratorAt
                248 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // ThrowNotIterable
                250 => {
                    self.next = cursor.at.add(2);
                    cursor.call_runtime()?;
                }
                // CloseIterator
                252 => {
                    self.next = cursor.at.add(3);
                    cursor.call_runtime()?;
                }
                // NewAsyncFromSync
                254 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // AddResource
                256 => {
                    self.next = cursor.at.add(4);
                    cursor.call_runtime()?;
                }
                // DisposeNext
                258 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // SuppressError
                260 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // ImportMeta
                262 => {
                    self.next = cursor.at.add(3);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(2), result);
                }
                // ImportCall
                264 => {
                    self.next = cursor.at.add(6);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(5), result);
                }
                // Resume
                266 => {
                    self.next = cursor.at.add(1);
                    self.resume()?;
                }
                // NewCoroutine
                268 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // Suspend
                270 => {
                    self.next = cursor.at.add(6);
                    self.suspend(cursor.value(1), cursor.value(2), cursor.u32(3))?;
                }
                // FinishGenerator
                272 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // Await
                274 => {
                    self.next = cursor.at.add(4);
                    let result = cursor.call_runtime()?;
                    cursor.frame.set(cursor.reg(3), result);
                }
                // SettleAsync
                276 => {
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
            // Waypoint
            30 => ops::waypoint(cursor.cx, cursor.u32(1)).into_result(),
            // ThrowError
            32 => ops::throw_error(cursor.cx, cursor.u32(1), narrow(cursor.constant(3))).into_result(),
            // TypeOf
            42 => ops::type_of(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Add
            44 => ops::add(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Add
            45 => ops::add(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Sub
            46 => ops::sub(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Sub
            47 => ops::sub(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Mul
            48 => ops::mul(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Mul
            49 => ops::mul(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Div
            50 => ops::div(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Div
            51 => ops::div(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Rem
            52 => ops::rem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Rem
            53 => ops::rem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Pow
            54 => ops::pow(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Pow
            55 => ops::pow(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // BitAnd
            56 => ops::bit_and(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // BitAnd
            57 => ops::bit_and(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // BitOr
            58 => ops::bit_or(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // BitOr
            59 => ops::bit_or(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // BitXor
            60 => ops::bit_xor(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // BitXor
            61 => ops::bit_xor(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Shl
            62 => ops::shl(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Shl
            63 => ops::shl(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Shr
            64 => ops::shr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Shr
            65 => ops::shr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Ushr
            66 => ops::ushr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Ushr
            67 => ops::ushr(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Neg
            68 => ops::neg(cursor.cx, narrow(cursor.value(1))).into_result(),
            // BitNot
            70 => ops::bit_not(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Inc
            72 => ops::inc(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Dec
            74 => ops::dec(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToNumber
            76 => ops::to_number(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToNumeric
            78 => ops::to_numeric(cursor.cx, narrow(cursor.value(1))).into_result(),
            // Equal
            80 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Equal
            81 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // StrictEqual
            82 => {
                ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // StrictEqual
            83 => ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Less
            84 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Less
            85 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // LessEqual
            86 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // LessEqual
            87 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // Greater
            88 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // Greater
            89 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // GreaterEqual
            90 => {
                ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // GreaterEqual
            91 => ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfEqual
            92 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfEqual
            93 => ops::equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfStrictEqual
            94 => {
                ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // JumpIfStrictEqual
            95 => ops::strict_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfLess
            96 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfLess
            97 => ops::less(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfLessEqual
            98 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfLessEqual
            99 => ops::less_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfGreater
            100 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // JumpIfGreater
            101 => ops::greater(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // JumpIfGreaterEqual
            102 => {
                ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // JumpIfGreaterEqual
            103 => {
                ops::greater_equal(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result()
            }
            // InstanceOf
            104 => {
                ops::instance_of(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // In
            106 => {
                ops::has_property(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ToString
            108 => ops::to_string(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToPropertyKey
            110 => ops::to_property_key(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ToObject
            112 => ops::to_object(cursor.cx, narrow(cursor.value(1))).into_result(),
            // CoerceThis
            114 => ops::coerce_this(cursor.cx, narrow(cursor.value(1))).into_result(),
            // GetProp
            116 => {
                ops::get_prop(cursor.cx, narrow(cursor.value(1)), narrow(cursor.constant(2))).into_result()
            }
            // SetProp
            118 => ops::set_prop(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // DefineProp
            120 => ops::define_prop(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
            )
            .into_result(),
            // GetElem
            122 => ops::get_elem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // GetElem
            123 => ops::get_elem(cursor.cx, narrow(cursor.value(1)), narrow(cursor.int(2))).into_result(),
            // SetElem
            124 => ops::set_elem(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
                cursor.bool(4),
            )
            .into_result(),
            // SetElem
            125 => ops::set_elem(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.int(2)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // DefineElem
            126 => ops::define_elem(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // Delete
            128 => ops::delete(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)), cursor.bool(3))
                .into_result(),
            // GetGlobal
            130 => ops::get_global(cursor.cx, narrow(cursor.constant(1)), cursor.bool(3), cursor.entry(4))
                .into_result(),
            // SetGlobal
            132 => ops::set_global(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.value(3)),
                cursor.bool(4),
                cursor.entry(5),
            )
            .into_result(),
            // HasGlobal
            134 => ops::has_global(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // InitGlobal
            136 => {
                ops::init_global(cursor.cx, narrow(cursor.constant(1)), narrow(cursor.value(3))).into_result()
            }
            // DeleteGlobal
            138 => ops::delete_global(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // DeclareGlobals
            140 => ops::declare_globals(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.constant(3)),
                narrow(cursor.constant(5)),
                narrow(cursor.constant(7)),
                cursor.bool(9),
            )
            .into_result(),
            // DefineGlobalFunction
            142 => ops::define_global_function(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.value(3)),
                cursor.bool(4),
            )
            .into_result(),
            // DeclareHoistedGlobal
            144 => ops::declare_hoisted_global(cursor.cx, narrow(cursor.constant(1)), cursor.bool(3))
                .into_result(),
            // SetHoistedGlobal
            146 => ops::set_hoisted_global(cursor.cx, narrow(cursor.constant(1)), narrow(cursor.value(3)))
                .into_result(),
            // FindBinding
            148 => ops::find_binding(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                cursor.bool(4),
            )
            .into_result(),
            // GetBinding
            150 => ops::get_binding(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                cursor.bool(4),
            )
            .into_result(),
            // SetBinding
            152 => ops::set_binding(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // DeclareEvalVar
            154 => ops::declare_eval_var(cursor.cx, narrow(cursor.value(1)), narrow(cursor.constant(2)))
                .into_result(),
            // DirectEval
            156 => ops::direct_eval(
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
            160 => {
                ops::new_scope(cursor.cx, narrow(cursor.value(1)), cursor.u32(2), cursor.u32(4)).into_result()
            }
            // CopyScope
            162 => ops::copy_scope(cursor.cx, narrow(cursor.value(1)), cursor.u32(2)).into_result(),
            // CheckInitialized
            168 => ops::check_initialized(cursor.cx, narrow(cursor.value(1)), narrow(cursor.constant(2)))
                .into_result(),
            // NewClosure
            170 => {
                ops::new_closure(cursor.cx, narrow(cursor.constant(1)), narrow(cursor.value(3))).into_result()
            }
            // NewObject
            172 => {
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
            174 => {
                let list = cursor.list(3, 1);
                ops::new_array(cursor.cx, &cursor.gather(list), cursor.entry(1)).into_result()
            }
            // NewArguments
            176 => ops::new_arguments(
                cursor.cx,
                narrow(cursor.value(1)),
                cursor.bool(2),
                cursor.frame.arguments(),
            )
            .into_result(),
            // NewRest
            178 => ops::new_rest(cursor.cx, cursor.u32(1), cursor.frame.arguments()).into_result(),
            // NewMappedArguments
            180 => ops::new_mapped_arguments(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.constant(3)),
                cursor.frame.arguments(),
            )
            .into_result(),
            // NewConstArray
            182 => ops::new_const_array(cursor.cx, narrow(cursor.constant(1)), cursor.entry(3)).into_result(),
            // AppendElements
            184 => {
                let list = cursor.list(2, 1);
                ops::append_elements(cursor.cx, narrow(cursor.value(1)), &cursor.gather(list)).into_result()
            }
            // NewRegExp
            186 => ops::new_reg_exp(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.constant(3)),
                cursor.entry(5),
            )
            .into_result(),
            // AppendSpread
            188 => {
                ops::append_spread(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // CopyProperties
            190 => ops::copy_properties(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // CloneObject
            192 => ops::clone_object(cursor.cx, narrow(cursor.value(1)), cursor.entry(2)).into_result(),
            // SetLiteralPrototype
            194 => ops::set_literal_prototype(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)))
                .into_result(),
            // GetTemplate
            196 => ops::get_template(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // CheckItem
            198 => ops::check_item(cursor.cx, narrow(cursor.value(1))).into_result(),
            // NewTuple
            200 => {
                let list = cursor.list(1, 1);
                ops::new_tuple(cursor.cx, &cursor.gather(list)).into_result()
            }
            // NewRecord
            202 => {
                let list = cursor.list(3, 1);
                ops::new_record(cursor.cx, narrow(cursor.constant(1)), &cursor.gather(list)).into_result()
            }
            // AppendItems
            204 => {
                ops::append_items(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ToTuple
            206 => ops::to_tuple(cursor.cx, narrow(cursor.value(1))).into_result(),
            // DefineField
            208 => ops::define_field(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // ToRecord
            210 => ops::to_record(cursor.cx, narrow(cursor.value(1))).into_result(),
            // WithField
            212 => ops::with_field(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.constant(2)),
                narrow(cursor.value(4)),
            )
            .into_result(),
            // LinkClass
            214 => ops::link_class(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // DefineMethod
            216 => ops::define_method(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
                cursor.u32(4),
                cursor.bool(6),
            )
            .into_result(),
            // SetFunctionName
            218 => ops::set_function_name(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                cursor.u32(3),
            )
            .into_result(),
            // NewPrivateName
            220 => ops::new_private_name(cursor.cx, narrow(cursor.constant(1))).into_result(),
            // GetPrototype
            222 => ops::get_prototype(cursor.cx, narrow(cursor.value(1))).into_result(),
            // GetSuper
            224 => ops::get_super(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // SetSuper
            226 => ops::set_super(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
                narrow(cursor.value(4)),
                cursor.bool(5),
            )
            .into_result(),
            // NewSpread
            234 => ops::new_spread(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // ThrowBadResult
            236 => ops::throw_bad_result(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ForInKeys
            238 => ops::for_in_keys(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ForInKey
            240 => ops::for_in_key(
                cursor.cx,
                narrow(cursor.value(1)),
                narrow(cursor.value(2)),
                narrow(cursor.value(3)),
            )
            .into_result(),
            // ArrayCursor
            242 => ops::array_cursor(cursor.cx, narrow(cursor.value(1))).into_result(),
            // IsIterationPlain
            244 => ops::is_iteration_plain(cursor.cx).into_result(),
            // ArrayStep
            246 => ops::array_step(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result(),
            // IteratorAt
            248 => {
                ops::iterator_at(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ThrowNotIterable
            250 => ops::throw_not_iterable(cursor.cx, narrow(cursor.value(1))).into_result(),
            // CloseIterator
            252 => ops::close_iterator(cursor.cx, narrow(cursor.value(1)), cursor.bool(2)).into_result(),
            // NewAsyncFromSync
            254 => ops::new_async_from_sync(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)))
                .into_result(),
            // AddResource
            256 => {
                ops::add_resource(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)), cursor.bool(3))
                    .into_result()
            }
            // DisposeNext
            258 => ops::dispose_next(cursor.cx, narrow(cursor.value(1))).into_result(),
            // SuppressError
            260 => {
                ops::suppress_error(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // ImportMeta
            262 => ops::import_meta(cursor.cx, narrow(cursor.value(1))).into_result(),
            // ImportCall
            264 => ops::import_call(
                cursor.cx,
                narrow(cursor.constant(1)),
                narrow(cursor.value(3)),
                narrow(cursor.value(4)),
            )
            .into_result(),
            // NewCoroutine
            268 => {
                ops::new_coroutine(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // FinishGenerator
            272 => ops::finish_generator(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)))
                .into_result(),
            // Await
            274 => {
                ops::await_value(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2))).into_result()
            }
            // SettleAsync
            276 => {
                ops::settle_async(cursor.cx, narrow(cursor.value(1)), narrow(cursor.value(2)), cursor.bool(3))
                    .into_result()
            }
            _ => unreachable!("the op has no runtime function"),
        }
    }
}
