//! Arrays, typed arrays and strings.

use colobus_abi::value::box_double;
use colobus_abi::{Elements as Kinds, Extent, Missing, Scalar, Special, Types, layout};
use colobus_cacheir::{Elements, Id};
use colobus_masm::*;

use super::{Compiler, TEMP, reg};

/// Stubs that use this as a temp have fewer values than reach it, or have it as their last result.
const LIST: Gpr = T6;

impl Compiler {
    /// Leaves the index in `TEMP`, and jumps unless it is less than the length.
    pub(super) fn check_bounds(&mut self, index: Id, length: Address, outside: Label) {
        self.masm.mov(W32, TEMP, reg(index));
        self.masm.branch(!W32.below(TEMP, length), outside);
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
            masm.mov(W64, result, value);
            masm.jump(done);
        });
        access(self, missing);
        self.masm.bind(done);
    }

    fn read_element(&mut self, result: Id, kinds: Kinds, hole: Label) {
        let element = item(LIST, TEMP);
        let is_double = kinds.is_within(Kinds::DOUBLE);
        if !kinds.is_within(Kinds::PACKED) {
            let is_hole = Cond::is_hole(element, is_double);
            self.masm.branch(is_hole, hole);
        }
        self.masm.mov(W64, reg(result), element);
        if is_double {
            self.masm.sub(W64, reg(result), reg(result), TAG);
        }
    }

    fn read_scalar(&mut self, result: Id, element: Address, scalar: Scalar, is_wide: bool) {
        if scalar.is_float() {
            self.masm.load_float(scalar, F0, element);
            return self.masm.box_double(reg(result), F0);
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
            self.unbox_number(F0, number);
        }
        match scalar {
            Scalar::Uint8Clamped => self.masm.clamp_double(LIST, F0),
            _ if scalar.is_float() => {}
            _ if scalar.is_bigint() => self.masm.bigint_to_word(LIST, reg(number)),
            _ => self.masm.truncate_number(LIST, reg(number)),
        }
    }

    fn write_scalar(&mut self, element: Address, scalar: Scalar) {
        match scalar.is_float() {
            true => self.masm.store_float(scalar, element, F0),
            false => self.masm.store(Width::of(scalar), element, LIST),
        }
    }

    fn place_in_view(&mut self, view: Id, offset: Id, scalar: Scalar, extent: Extent) -> Address {
        let (length, _) = extent.fixed().expect("no stub takes a DataView of a resizable buffer");
        self.masm.mov(W32, TEMP, reg(offset));
        self.masm.add(W64, TEMP, TEMP, scalar.size() as i32);
        self.masm.mov(W32, SCRATCH, reg(view).at(length));
        self.fail_unless(!W64.above(TEMP, SCRATCH));
        self.masm.add(W64, TEMP, TEMP, reg(view).at(layout::SCALAR_DATA));
        TEMP.at(-(scalar.size() as i32))
    }

    /// Leaves in `TEMP` the length of a typed array over a resizable buffer. Fails if that is too short for it.
    fn measure_resizable(&mut self, array: Id, scalar: Scalar, extent: Extent) {
        self.masm.mov(W64, TEMP, reg(array).at(layout::SCALAR_BUFFER));
        self.masm.mov(W32, TEMP, TEMP.at(layout::BUFFER_LENGTH));
        self.masm.sub(W32, TEMP, TEMP, reg(array).at(layout::SCALAR_BYTE_OFFSET));
        self.masm.guard_not_negative(TEMP, self.fail);
        if scalar.size() > 1 {
            self.masm.shift(Shift::Right, W32, TEMP, TEMP, scalar.size().ilog2());
        }
        if extent == Extent::Declared {
            let declared = reg(array).at(layout::SCALAR_DECLARED_LENGTH);
            self.fail_unless(!W32.below(TEMP, declared));
            self.masm.mov(W32, TEMP, declared);
        }
    }

    /// The address of an element of a typed array over a resizable buffer. Fails out of bounds.
    fn place_in_resizable(&mut self, array: Id, index: Id, scalar: Scalar, extent: Extent) -> Address {
        self.measure_resizable(array, scalar, extent);
        self.fail_unless(W32.above(TEMP, reg(index)));
        self.masm.mov(W64, SCRATCH, reg(array).at(layout::SCALAR_BUFFER));
        self.masm.mov(W64, SCRATCH, SCRATCH.at(layout::BUFFER_STORAGE));
        self.masm.mov(W32, TEMP, reg(array).at(layout::SCALAR_BYTE_OFFSET));
        self.masm.add(W32, TEMP, TEMP, layout::LIST_ITEMS);
        self.masm.add(W64, SCRATCH, SCRATCH, TEMP);
        self.masm.mov(W32, TEMP, reg(index));
        SCRATCH.at(0).indexed(TEMP, scalar.size() as u8)
    }

    /// Emits an access to a typed array, given the element's address.
    fn scalar_access(
        &mut self,
        result: Gpr,
        [array, index]: [Id; 2],
        scalar: Scalar,
        extent: Extent,
        access: impl FnOnce(&mut Self, Address),
    ) {
        let Some((length, missing)) = extent.fixed() else {
            let element = self.place_in_resizable(array, index, scalar, extent);
            return access(self, element);
        };
        let fail = self.fail;
        let length = reg(array).at(length);
        let check = move |masm: &mut Masm| {
            masm.branch(W32.equal(length, 0), fail);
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
        let fail = self.fail;
        let value = if missing == Missing::End { Special::Hole } else { Special::Undefined };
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
                let is_hole = Cond::is_hole(item(LIST, TEMP), kinds.is_within(Kinds::DOUBLE));
                compiler.masm.box_condition(!is_hole, reg(result));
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
            self.unbox_number(F0, value);
            self.masm.store(W64, item(LIST, TEMP), F0);
        } else {
            self.masm.store_value(item(LIST, TEMP), reg(value), self.known(value));
        }
    }

    fn pop_element(&mut self, result: Id, array: Id, kinds: Kinds) {
        self.masm.load_elements(LIST, reg(array), kinds);
        self.masm.mov(W32, TEMP, LIST.at(layout::LIST_LEN));
        self.fail_unless(!W32.zero(TEMP));
        self.masm.sub(W32, TEMP, TEMP, 1);
        self.read_element(result, kinds, self.fail);
        self.masm.store(W32, LIST.at(layout::LIST_LEN), TEMP);
    }

    fn load_scalar_length(&mut self, result: Id, array: Id, scalar: Scalar, extent: Extent) {
        let Some((length, _)) = extent.fixed() else {
            self.measure_resizable(array, scalar, extent);
            return self.box_int32(result, TEMP);
        };
        self.masm.mov(W64, reg(result), reg(array).at(length));
        self.fail_unless(!W32.zero(reg(result)));
    }

    fn load_scalar(
        &mut self,
        result: Id,
        array: Id,
        index: Id,
        scalar: Scalar,
        extent: Extent,
        is_wide: bool,
    ) {
        self.scalar_access(reg(result), [array, index], scalar, extent, |compiler, element| {
            compiler.read_scalar(result, element, scalar, is_wide)
        });
    }

    fn store_scalar(&mut self, array: Id, index: Id, number: Id, scalar: Scalar, extent: Extent) {
        self.prepare_scalar(number, scalar);
        self.scalar_access(TEMP, [array, index], scalar, extent, |compiler, element| {
            compiler.write_scalar(element, scalar)
        });
    }

    fn load_view(
        &mut self,
        result: Id,
        view: Id,
        offset: Id,
        scalar: Scalar,
        extent: Extent,
        swaps: bool,
        is_wide: bool,
    ) {
        let place = self.place_in_view(view, offset, scalar, extent);
        let src = if swaps { Word::Swapped.address() } else { place };
        if swaps {
            self.masm.copy_swapped(scalar, src, place, LIST);
        }
        self.read_scalar(result, src, scalar, is_wide);
    }

    fn store_view(&mut self, view: Id, offset: Id, number: Id, scalar: Scalar, extent: Extent, swaps: bool) {
        self.prepare_scalar(number, scalar);
        let place = self.place_in_view(view, offset, scalar, extent);
        let dst = if swaps { Word::Swapped.address() } else { place };
        self.write_scalar(dst, scalar);
        if swaps {
            self.masm.copy_swapped(scalar, place, dst, LIST);
        }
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

    fn load_letter(&mut self, result: Id, string: Id, index: Id) {
        let fail = self.fail;
        self.or_else(
            reg(result),
            Special::Undefined.bits(),
            move |masm| masm.guard_not_negative(TEMP, fail),
            |compiler, outside| {
                compiler.check_bounds(index, reg(string).at(layout::STRING_LEN), outside);
                compiler.masm.load_char(TEMP, reg(string), TEMP);
                compiler.masm.char_to_string(reg(result), TEMP);
            },
        );
    }

    fn char_to_string(&mut self, result: Id, code: Id) {
        self.masm.char_to_string(reg(result), reg(code));
        self.learn(result, Types::STRING);
    }
}
