//! Reading and writing objects, their elements, and strings.

use colobus_abi::cell::{FLAGS_OFFSET, kind, string_flags};
use colobus_abi::value::DOUBLE_HOLE;
use colobus_abi::{Class, Elements, FieldType, Helper, Location, Special, Types};
use colobus_vm::compiled::{Service, layout};
use colobus_vm::tuning::MEGAMORPHIC_BITS;

use super::*;

impl Masm {
    /// Turns an object and a run-time `Location` into the cell that holds the value, and its offset there.
    pub fn resolve_location(&mut self, object: Gpr, location: Gpr) -> Address {
        self.test_imm(W8, location, Location::OUT_OF_LINE_BIT as i32);
        self.move_if(Cond::NOT_ZERO, W64, object, object.at(layout::OBJECT_SLOTS));
        self.alu_imm(Alu::And, W32, location, !7);
        object.at(0).indexed(location, 1)
    }

    /// Gives a string's atom, or an int32 if it is an index. A symbol stays as it is. `dst` may be `key`.
    pub fn intern(&mut self, dst: Gpr, key: Gpr) {
        self.mov(W64, dst, key);
        self.test_imm(W8, dst.at(FLAGS_OFFSET), string_flags::ATOM.into());
        self.detour_if(Cond::ZERO, move |masm| {
            masm.alu_imm(Alu::Cmp, W32, dst.at(0), kind::STRING as i32);
            masm.skip_if(Cond::NotEqual, |masm| {
                masm.call_service(Service::Intern, &[dst.into()]);
                masm.mov(W64, dst, SCRATCH);
            });
        });
    }

    /// Leaves the line of a megamorphic cache in the scratch register.
    fn probe(&mut self, lines: i32, object: Gpr, key: Gpr, temp: Gpr, fail: Label) {
        self.mov(W32, temp, object.at(0));
        self.lea(W32, SCRATCH, temp.at(0).indexed(key, 1));
        self.multiply_imm(W32, SCRATCH, SCRATCH, layout::HASH_MULTIPLIER as i32);
        self.shift_imm(Shift::Right, W32, SCRATCH, (32 - MEGAMORPHIC_BITS) as u8);
        const { assert!((layout::LINE_SIZE as u32).is_power_of_two()) };
        self.shift_imm(Shift::Left, W32, SCRATCH, layout::LINE_SIZE.ilog2() as u8);
        self.alu(Alu::Add, W64, SCRATCH, CX.at(lines));
        self.alu(Alu::Or, W64, temp, CX.at(layout::CX_EPOCH));
        for (expected, offset) in [(temp, layout::LINE_TAG), (key, layout::LINE_KEY)] {
            self.alu(Alu::Cmp, W64, expected, SCRATCH.at(offset));
            self.branch(Cond::NotEqual, fail);
        }
        self.mov(W32, temp, SCRATCH.at(layout::LINE_LOCATION));
    }

    /// Reads a property, whose key is interned, if the runtime's cache has it. `dst` may be `key`.
    pub fn megamorphic_load(&mut self, dst: Gpr, object: Gpr, key: Gpr, temp: Gpr, fail: Label) {
        self.probe(layout::CX_LOAD_LINES, object, key, temp, fail);
        self.mov(W64, SCRATCH, SCRATCH.at(layout::LINE_HOLDER));
        self.test(W64, SCRATCH, SCRATCH);
        self.move_if(Cond::ZERO, W64, SCRATCH, object);
        self.mov_imm(dst, Special::Undefined.bits());
        self.test(W32, temp, temp);
        self.skip_if(Cond::ZERO, |masm| {
            let address = masm.resolve_location(SCRATCH, temp);
            masm.mov(W64, dst, address);
        });
    }

    /// Assigns to a property, whose key is interned, if the runtime's cache has it. The second temp may be `key`.
    pub fn megamorphic_store(
        &mut self,
        object: Gpr,
        key: Gpr,
        value: Gpr,
        [location, holder]: [Gpr; 2],
        fail: Label,
    ) {
        self.probe(layout::CX_STORE_LINES, object, key, location, fail);
        let fits = self.label();
        self.mov(W32, holder, location);
        self.alu_imm(Alu::And, W32, holder, 6);
        self.branch(Cond::ZERO, fits);
        for (ty, types) in [FieldType::Cell, FieldType::Int32, FieldType::Number].map(|ty| (ty, ty.into())) {
            self.alu_imm(Alu::Cmp, W32, holder, (ty as i32) << 1);
            self.skip_if(Cond::NotEqual, |masm| masm.guard_types(value, Types::ANY, types, fail));
        }
        self.bind(fits);
        self.mov(W32, holder, SCRATCH.at(layout::LINE_NEXT_SHAPE));
        self.store(W32, object.at(0), holder);
        self.mov(W64, holder, object);
        let address = self.resolve_location(holder, location);
        self.store_value(address, value, Types::ANY);
    }

    /// Leaves in the scratch register the prototype that an object's shape has, or zero. A proxy's has none.
    fn load_prototype(&mut self, object: Gpr) {
        self.mov(W32, SCRATCH, object.at(0));
        self.shift_imm(Shift::Left, W64, SCRATCH, 3);
        self.alu(Alu::Add, W64, SCRATCH, CX.at(layout::CX_HEAP_BASE));
        self.mov(W64, SCRATCH, SCRATCH.at(layout::SHAPE_PROTOTYPE));
    }

    /// Jumps unless a value is an object that inherits from `prototype`, without looking past a proxy.
    pub fn guard_inherits(&mut self, value: Gpr, known: Types, prototype: Gpr, no: Label) {
        self.guard_types(value, known, Types::OBJECT, no);
        self.load_prototype(value);
        self.alu(Alu::Cmp, W64, SCRATCH, prototype);
        self.detour_if(Cond::NotEqual, move |masm| {
            let again = masm.here();
            masm.test(W64, SCRATCH, SCRATCH);
            masm.branch(Cond::ZERO, no);
            masm.load_prototype(SCRATCH);
            masm.alu(Alu::Cmp, W64, SCRATCH, prototype);
            masm.branch(Cond::NotEqual, again);
        });
    }

    /// Jumps if a value is a proxy, or inherits from one.
    pub fn guard_no_proxy(&mut self, value: Gpr, known: Types, found: Label) {
        let done = self.label();
        self.guard_types(value, known, Types::OBJECT, done);
        self.mov(W64, SCRATCH, value);
        let again = self.here();
        for class in [Class::Proxy, Class::CallableProxy] {
            let is_proxy = self.test_class(SCRATCH, class);
            self.branch(is_proxy, found);
        }
        self.load_prototype(SCRATCH);
        self.test(W64, SCRATCH, SCRATCH);
        self.branch(Cond::NOT_ZERO, again);
        self.bind(done);
    }

    /// The next key of a `for…in`, or the hole. The list starts with the shape that has all of its keys.
    pub fn next_key(&mut self, dst: Gpr, object: Gpr, keys: Gpr, index: Gpr, fail: Label) {
        self.mov(W32, SCRATCH, object.at(0));
        self.box_int32(SCRATCH, SCRATCH);
        self.mov_imm(dst, Special::Hole.bits());
        self.alu(Alu::Cmp, W64, SCRATCH, keys.at(layout::LIST_ITEMS));
        self.branch(Cond::NotEqual, fail);
        self.lea(W32, SCRATCH, index.at(1));
        self.alu(Alu::Cmp, W32, SCRATCH, keys.at(layout::LIST_LEN));
        self.skip_if(Cond::AboveOrEqual, |masm| masm.mov(W64, dst, item(keys, SCRATCH)));
    }

    /// Loads the list of an object with dense elements. `dst` may be `object`.
    pub fn load_elements(&mut self, dst: Gpr, object: Gpr, kinds: Elements) {
        if kinds == Elements::OBJECT {
            self.mov(W64, dst, object.at(layout::OBJECT_SLOTS));
            self.mov(W64, dst, dst.at(layout::SLOTS_ELEMENTS));
        } else {
            self.mov(W64, dst, object.at(layout::ARRAY_ELEMENTS));
        }
    }

    pub fn test_hole(&mut self, element: Address, is_double: bool) -> Cond {
        if !is_double {
            return self.test_special(element, Special::Hole);
        }
        self.alu_imm(Alu::Cmp, W32, element.plus(4), (DOUBLE_HOLE >> 32) as i32);
        Cond::Equal
    }

    /// Loads an object's list into `list`, ready for a store at an index that is within its length or at it.
    pub fn prepare_append(&mut self, list: Gpr, object: Gpr, index: Gpr, kinds: Elements, fail: Label) {
        let (retry, ready) = (self.here(), self.label());
        let grow = self.defer(move |masm| {
            masm.call_service(Service::GrowElements, &[object.into()]);
            let has_grown = masm.test_special(SCRATCH, Special::True);
            masm.branch(has_grown, retry);
            masm.jump(fail);
        });
        self.load_elements(list, object, kinds);
        self.alu(Alu::Cmp, W32, index, list.at(layout::LIST_LEN));
        self.branch(Cond::Below, ready);
        self.branch(Cond::Above, fail);
        self.alu(Alu::Cmp, W32, index, list.at(layout::LIST_CAPACITY));
        self.branch(Cond::AboveOrEqual, grow);
        self.alu_imm(Alu::Add, W32, list.at(layout::LIST_LEN), 1);
        self.bind(ready);
    }

    pub fn flatten(&mut self, string: Gpr) {
        self.test_imm(W8, string.at(FLAGS_OFFSET), string_flags::ROPE.into());
        self.detour_if(Cond::NOT_ZERO, move |masm| masm.call_service(Service::Flatten, &[string.into()]));
    }

    /// Reads the code unit at an index that is in bounds, and has a clear high half. `dst` may be an input.
    pub fn load_char(&mut self, dst: Gpr, string: Gpr, index: Gpr) {
        self.flatten(string);
        self.mov(W64, SCRATCH, string.at(layout::STRING_CHARS));
        let done = self.label();
        let wide = self.defer(move |masm| {
            masm.mov(W16, dst, SCRATCH.at(0).indexed(index, 2));
            masm.jump(done);
        });
        self.test_imm(W8, string.at(FLAGS_OFFSET), string_flags::WIDE.into());
        self.branch(Cond::NOT_ZERO, wide);
        self.mov(W8, dst, SCRATCH.at(0).indexed(index, 1));
        self.bind(done);
    }

    /// Makes a string of an int32's low 16 bits. `dst` may be `code`.
    pub fn char_to_string(&mut self, dst: Gpr, code: Gpr) {
        let done = self.label();
        let wide = self.defer(move |masm| {
            masm.call_helper(Helper::CharToString, dst.into(), dst.into());
            masm.mov(W64, dst, SCRATCH);
            masm.jump(done);
        });
        self.mov(W16, dst, code);
        self.alu_imm(Alu::Cmp, W32, dst, 0xff);
        self.branch(Cond::Above, wide);
        self.mov(W64, dst, CX.at(layout::CX_UNIT_STRINGS).indexed(dst, 8));
        self.bind(done);
    }

    /// Jumps unless two strings have the same text.
    pub fn guard_equal_strings(&mut self, lhs: Gpr, rhs: Gpr, differ: Label) {
        let same = self.label();
        let slow = self.defer(move |masm| {
            masm.call_helper(Helper::CompareStrings(colobus_abi::Compare::Equal), lhs.into(), rhs.into());
            let is_true = masm.test_special(SCRATCH, Special::True);
            masm.branch(is_true, same);
            masm.jump(differ);
        });
        self.alu(Alu::Cmp, W64, lhs, rhs);
        self.branch(Cond::Equal, same);
        self.mov(W32, SCRATCH, lhs.at(layout::STRING_LEN));
        self.alu(Alu::Cmp, W32, SCRATCH, rhs.at(layout::STRING_LEN));
        self.branch(Cond::NotEqual, differ);
        self.mov(W8, SCRATCH, lhs.at(FLAGS_OFFSET));
        self.alu(Alu::And, W8, SCRATCH, rhs.at(FLAGS_OFFSET));
        self.test_imm(W8, SCRATCH, string_flags::ATOM.into());
        self.branch(Cond::ZERO, slow);
        self.jump(differ);
        self.bind(same);
    }

    /// Jumps unless two values are the same word, or both nullish.
    pub fn guard_loosely_identical(&mut self, lhs: Gpr, rhs: Gpr, differ: Label) {
        self.alu(Alu::Cmp, W64, lhs, rhs);
        self.skip_if(Cond::Equal, |masm| {
            [lhs, rhs]
                .into_iter()
                .for_each(|value| masm.guard_types(value, Types::ANY, Types::NULLISH, differ));
        });
    }
}

/// An item of a list of values or doubles.
pub const fn item(list: Gpr, index: Gpr) -> Address {
    list.at(layout::LIST_ITEMS).indexed(index, 8)
}
