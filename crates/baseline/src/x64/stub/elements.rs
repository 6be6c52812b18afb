//! Arrays, typed arrays and strings.

use colobus_abi::value::box_double;
use colobus_abi::{Elements as Kinds, Missing, Scalar, Special, Types};
use colobus_cacheir::{Elements, Id};
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::{Compiler, TEMP, reg};

/// Stubs that use this as a temp have fewer values than reach it, or have it as their last result.
const LIST: Gpr = R9;

impl Compiler {
    /// Leaves the index in `TEMP`, and jumps unless it is less than the length.
    pub(super) fn check_bounds(&mut self, index: Id, length: Address, outside: Label) {
        self.masm.mov(W32, TEMP, reg(index));
        self.masm.alu(Alu::Cmp, W32, TEMP, length);
        self.masm.branch(Cond::AboveOrEqual, outside);
    }

    /// Emits an access, which takes its label to give `value` instead, provided that `check` lets it.
    fn or_else(
        &mut self,
        result: Gpr,
        value: u64,
        check: impl FnOnce(&mut Masm) + 'static,
        access: impl FnOnce(&mut Self, Label),
    ) {
        let done = self.masm.label();
        let missing = self.masm.defer(move |masm| {
            check(masm);
            masm.mov_imm(result, value);
            masm.jump(done);
        });
        access(self, missing);
        self.masm.bind(done);
    }

    fn read_element(&mut self, result: Id, kinds: Kinds, hole: Label) {
        let (element, is_double) = (item(LIST, TEMP), kinds.is_within(Kinds::DOUBLE));
        if !kinds.is_within(Kinds::PACKED) {
            let is_hole = self.masm.test_hole(element, is_double);
            self.masm.branch(is_hole, hole);
        }
        self.masm.mov(W64, reg(result), element);
        if is_double {
            self.masm.alu(Alu::Sub, W64, reg(result), TAG);
        }
    }

    fn read_scalar(&mut self, result: Id, element: Address, scalar: Scalar, is_wide: bool) {
        if scalar.is_float() {
            self.masm.load_float(scalar, XMM0, element);
            return self.masm.box_double(reg(result), XMM0);
        }
        self.masm.load_integer(scalar, TEMP, element);
        match scalar {
            _ if scalar.is_bigint() => self.masm.new_bigint(reg(result), TEMP, scalar == Scalar::BigInt64),
            Scalar::Uint32 => self.box_uint32(result, TEMP, is_wide),
            _ => self.masm.box_int32(reg(result), TEMP),
        }
    }

    /// Converts a number for [`Compiler::write_scalar`].
    fn prepare_scalar(&mut self, number: Id, scalar: Scalar) {
        if scalar.is_float() || scalar == Scalar::Uint8Clamped {
            self.unbox_number(XMM0, number);
        }
        match scalar {
            Scalar::Uint8Clamped => self.masm.clamp_double(LIST, XMM0),
            _ if scalar.is_float() => {}
            _ if scalar.is_bigint() => self.masm.bigint_to_word(LIST, reg(number)),
            _ => self.masm.truncate_number(LIST, reg(number)),
        }
    }

    fn write_scalar(&mut self, element: Address, scalar: Scalar) {
        match scalar.is_float() {
            true => self.masm.store_float(scalar, element, XMM0),
            false => self.masm.store(Width::of(scalar), element, LIST),
        }
    }

    fn place_in_view(&mut self, view: Id, offset: Id, scalar: Scalar) -> Address {
        self.masm.mov(W32, TEMP, reg(offset));
        self.masm.alu_imm(Alu::Add, W64, TEMP, scalar.size() as i32);
        self.masm.mov(W32, SCRATCH, reg(view).at(layout::SCALAR_LENGTH));
        self.masm.alu(Alu::Cmp, W64, TEMP, SCRATCH);
        self.fail_unless(Cond::BelowOrEqual);
        self.masm.alu(Alu::Add, W64, TEMP, reg(view).at(layout::SCALAR_DATA));
        TEMP.at(-(scalar.size() as i32))
    }

    /// Emits an access to a typed array, given the element's address.
    fn scalar_access(
        &mut self,
        result: Gpr,
        [array, index]: [Id; 2],
        scalar: Scalar,
        missing: Missing,
        access: impl FnOnce(&mut Self, Address),
    ) {
        let (fail, length) = (self.fail, reg(array).at(layout::SCALAR_LENGTH));
        let check = move |masm: &mut Masm| {
            masm.alu_imm(Alu::Cmp, W32, length, 0);
            masm.branch(Cond::Equal, fail);
        };
        self.or_else(result, Special::Undefined.bits(), check, |compiler, outside| {
            compiler.check_bounds(index, length, if missing == Missing::Fail { fail } else { outside });
            compiler.masm.mov(W64, SCRATCH, reg(array).at(layout::SCALAR_DATA));
            access(compiler, SCRATCH.at(0).indexed(TEMP, scalar.size() as u8));
        });
    }
}

impl Elements for Compiler {
    fn load_length(&mut self, result: Id, array: Id) {
        self.masm.load_elements(TEMP, reg(array), Kinds::ARRAY);
        self.masm.mov(W32, TEMP, TEMP.at(layout::LIST_LEN));
        self.box_int32(result, TEMP);
    }

    fn load_element(&mut self, result: Id, object: Id, index: Id, kinds: Kinds, missing: Missing) {
        let (fail, value) =
            (self.fail, if missing == Missing::End { Special::Hole } else { Special::Undefined });
        self.or_else(
            reg(result),
            value.bits(),
            move |masm| masm.guard_not_negative(TEMP, fail),
            |compiler, absent| {
                compiler.masm.load_elements(LIST, reg(object), kinds);
                compiler.check_bounds(
                    index,
                    LIST.at(layout::LIST_LEN),
                    if missing == Missing::Fail { fail } else { absent },
                );
                compiler.read_element(
                    result,
                    kinds,
                    if missing == Missing::Undefined { absent } else { fail },
                );
            },
        );
    }

    fn has_element(&mut self, result: Id, object: Id, index: Id, kinds: Kinds) {
        self.masm.guard_not_negative(reg(index), self.fail);
        self.or_else(
            reg(result),
            Special::False.bits(),
            |_| {},
            |compiler, absent| {
                compiler.masm.load_elements(LIST, reg(object), kinds);
                compiler.check_bounds(index, LIST.at(layout::LIST_LEN), absent);
                let is_hole = compiler.masm.test_hole(item(LIST, TEMP), kinds.is_within(Kinds::DOUBLE));
                compiler.masm.box_condition(is_hole.is(false), reg(result));
            },
        );
    }

    fn store_element(&mut self, object: Id, index: Id, value: Id, kinds: Kinds, appends: bool) {
        if appends {
            self.masm.mov(W32, TEMP, reg(index));
            self.masm.prepare_append(LIST, reg(object), TEMP, kinds, self.fail);
        } else {
            self.masm.load_elements(LIST, reg(object), kinds);
            self.check_bounds(index, LIST.at(layout::LIST_LEN), self.fail);
        }
        if kinds.is_within(Kinds::DOUBLE) {
            self.unbox_number(XMM0, value);
            self.masm.store_double(item(LIST, TEMP), XMM0);
        } else {
            self.masm.store_value(item(LIST, TEMP), reg(value), self.known(value));
        }
    }

    fn pop_element(&mut self, result: Id, array: Id, kinds: Kinds) {
        self.masm.load_elements(LIST, reg(array), kinds);
        self.masm.mov(W32, TEMP, LIST.at(layout::LIST_LEN));
        self.masm.alu_imm(Alu::Sub, W32, TEMP, 1);
        self.fail_unless(Cond::AboveOrEqual);
        self.read_element(result, kinds, self.fail);
        self.masm.store(W32, LIST.at(layout::LIST_LEN), TEMP);
    }

    fn load_scalar_length(&mut self, result: Id, array: Id) {
        self.masm.mov(W64, reg(result), reg(array).at(layout::SCALAR_LENGTH));
        self.masm.test(W32, reg(result), reg(result));
        self.fail_unless(Cond::NOT_ZERO);
    }

    fn load_scalar(
        &mut self,
        result: Id,
        array: Id,
        index: Id,
        scalar: Scalar,
        missing: Missing,
        is_wide: bool,
    ) {
        self.scalar_access(reg(result), [array, index], scalar, missing, |compiler, element| {
            compiler.read_scalar(result, element, scalar, is_wide)
        });
    }

    fn store_scalar(&mut self, array: Id, index: Id, number: Id, scalar: Scalar, missing: Missing) {
        self.prepare_scalar(number, scalar);
        self.scalar_access(TEMP, [array, index], scalar, missing, |compiler, element| {
            compiler.write_scalar(element, scalar)
        });
    }

    fn load_view(&mut self, result: Id, view: Id, offset: Id, scalar: Scalar, swaps: bool, is_wide: bool) {
        let place = self.place_in_view(view, offset, scalar);
        let src = if swaps { Word::Swapped.address() } else { place };
        swaps.then(|| self.masm.copy_swapped(scalar, src, place, LIST));
        self.read_scalar(result, src, scalar, is_wide);
    }

    fn store_view(&mut self, view: Id, offset: Id, number: Id, scalar: Scalar, swaps: bool) {
        self.prepare_scalar(number, scalar);
        let place = self.place_in_view(view, offset, scalar);
        let dst = if swaps { Word::Swapped.address() } else { place };
        self.write_scalar(dst, scalar);
        swaps.then(|| self.masm.copy_swapped(scalar, place, dst, LIST));
    }

    fn load_string_length(&mut self, result: Id, string: Id) {
        self.masm.mov(W32, TEMP, reg(string).at(layout::STRING_LEN));
        self.box_int32(result, TEMP);
    }

    fn load_char(&mut self, result: Id, string: Id, index: Id, is_lenient: bool) {
        let fail = self.fail;
        self.or_else(
            reg(result),
            box_double(f64::NAN),
            |_| {},
            |compiler, outside| {
                compiler.check_bounds(
                    index,
                    reg(string).at(layout::STRING_LEN),
                    if is_lenient { outside } else { fail },
                );
                compiler.masm.load_char(TEMP, reg(string), TEMP);
                compiler.masm.box_int32(reg(result), TEMP);
            },
        );
    }

    fn char_to_string(&mut self, result: Id, code: Id) {
        self.masm.char_to_string(reg(result), reg(code));
        self.learn(result, Types::STRING);
    }
}
