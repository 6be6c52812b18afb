//! Reading and writing the properties and the elements of objects.

use colobus_abi::cell::kind;
use colobus_abi::value::DOUBLE_HOLE;
use colobus_abi::{Class, Elements, FieldType, Location, Query, Service, Special, Types, layout};

use crate::*;

/// An item of a list of values or doubles.
pub const fn item(list: Gpr, index: Gpr) -> Address {
    list.at(layout::LIST_ITEMS).indexed(index, 8)
}

impl Cond {
    pub fn is_hole(element: Address, is_double: bool) -> Cond {
        if is_double {
            W32.equal(element.plus(4), DOUBLE_HOLE >> 32)
        } else {
            W64.equal(element, Special::Hole)
        }
    }
}

impl Masm {
    /// Turns an object and a run-time `Location` into the cell that holds the value, and its offset there.
    pub fn resolve_location(&mut self, object: Gpr, location: Gpr) -> Address {
        let is_outside = W8.any_bits(location, Location::OUT_OF_LINE_BIT);
        self.select(is_outside, W64, object, object.at(layout::OBJECT_SLOTS), object);
        self.and(W32, location, location, !7);
        object.at(0).indexed(location, 1)
    }

    /// Jumps if whether a cell has one of a few shapes is `sense`.
    pub fn branch_shapes(&mut self, cell: Gpr, ids: impl Iterator<Item = u32>, sense: bool, target: Label) {
        let after = self.label();
        let mut ids = ids.peekable();
        self.mov(W32, SCRATCH, cell.at(0));
        while let Some(id) = ids.next() {
            let is_it = W32.equal(SCRATCH, id);
            if sense || ids.peek().is_none() {
                self.branch(is_it.is(sense), target);
            } else {
                self.branch_near(is_it, after);
            }
        }
        self.bind(after);
    }

    /// Leaves the line of a megamorphic cache in the scratch register.
    fn probe(&mut self, query: Query, object: Gpr, key: Gpr, temp: Gpr, fail: Label) {
        const { assert!((layout::LINE_SIZE as u32).is_power_of_two()) };
        self.mul(W32, SCRATCH, key, layout::LINE_MULTIPLIER);
        self.shift(Shift::Right, W32, temp, SCRATCH, layout::LINE_FOLD);
        self.xor(W32, SCRATCH, SCRATCH, temp);
        self.mov(W32, temp, object.at(0));
        self.add(W32, SCRATCH, SCRATCH, temp);
        self.mul(W32, SCRATCH, SCRATCH, layout::LINE_MULTIPLIER);
        self.shift(Shift::Right, W32, SCRATCH, SCRATCH, 32 - layout::LINE_BITS);
        self.shift(Shift::Left, W32, SCRATCH, SCRATCH, layout::LINE_SIZE.ilog2());
        self.add(W64, SCRATCH, SCRATCH, CX.at(layout::CX_LINES + query as i32 * 8));
        self.or(W64, temp, temp, CX.at(layout::CX_EPOCH));
        let check = move |masm: &mut Masm, other| {
            masm.branch(!W64.equal(temp, SCRATCH.at(layout::LINE_TAG)), other);
            masm.branch(!W64.equal(key, SCRATCH.at(layout::LINE_KEY)), other);
        };
        self.with_slow_path(check, move |masm| {
            masm.xor(W64, SCRATCH, SCRATCH, layout::LINE_SIZE);
            check(masm, fail);
        });
    }

    /// Gives the value that the runtime's cache has for an interned key. `dst` may be `key`.
    pub fn megamorphic_lookup(
        &mut self,
        query: Query,
        dst: Gpr,
        object: Gpr,
        key: Gpr,
        temp: Gpr,
        fail: Label,
    ) {
        self.probe(query, object, key, temp, fail);
        self.mov(W64, dst, SCRATCH.at(layout::LINE_VALUE));
    }

    /// Reads a property, whose key is interned, if the runtime's cache has it. `dst` may be `key`.
    pub fn megamorphic_load(&mut self, dst: Gpr, object: Gpr, key: Gpr, temp: Gpr, fail: Label) {
        self.probe(Query::Load, object, key, temp, fail);
        self.mov(W32, temp, SCRATCH.at(layout::LINE_LOCATION));
        self.mov(W64, SCRATCH, SCRATCH.at(layout::LINE_VALUE));
        self.select(W64.zero(SCRATCH), W64, SCRATCH, object, SCRATCH);
        self.mov(W64, dst, Special::Undefined);
        self.skip_if(W32.zero(temp), |masm| {
            let address = masm.resolve_location(SCRATCH, temp);
            masm.mov(W64, dst, address);
        });
    }

    /// Assigns to a property, whose key is interned, if the runtime's cache has it. The second temp may be `key`.
    pub fn megamorphic_store(
        &mut self,
        query: Query,
        object: Gpr,
        key: Gpr,
        value: Gpr,
        temps: [Gpr; 2],
        fail: Label,
    ) {
        let [location, holder] = temps;
        self.probe(query, object, key, location, fail);
        self.mov(W32, location, SCRATCH.at(layout::LINE_LOCATION));
        let fits = self.label();
        self.and(W32, holder, location, 6);
        self.branch(W32.zero(holder), fits);
        for ty in [FieldType::Cell, FieldType::Int32, FieldType::Number] {
            self.skip_if(!W32.equal(holder, (ty as i32) << 1), |masm| {
                masm.guard_types(value, Types::ANY, ty.into(), fail);
            });
        }
        self.bind(fits);
        self.mov(W32, holder, SCRATCH.at(layout::LINE_NEXT_SHAPE));
        self.skip_if(W32.equal(holder, object.at(0)), |masm| masm.set_shape(object, holder, true));
        self.mov(W64, holder, object);
        let address = self.resolve_location(holder, location);
        self.store_value(address, value, Types::ANY);
    }

    /// Makes an ordinary object of a shape that has no properties, whose id is the low half of `shape`.
    pub fn new_instance(&mut self, dst: Gpr, shape: Gpr, [size, temp]: [Gpr; 2]) {
        // The size is the shape's to say, so the size class is found at run time.
        self.mov(W32, size, shape);
        self.mov(W64, SCRATCH, CX.at(layout::CX_HEAP_BASE));
        self.mov(W32, size, SCRATCH.at(layout::SHAPE_INLINE_CAPACITY).indexed(size, 8));
        self.allocate_object(dst, size, temp);
        self.mov(W32, temp, shape);
        self.mov(W64, SCRATCH, (Class::Ordinary as u64) << 32);
        self.or(W64, SCRATCH, SCRATCH, temp);
        self.store_words(dst.at(0), &[SCRATCH.into(), Arg::Constant(0)]);
    }

    /// Gives the condition that the buffer of a typed array or a DataView is not detached.
    pub fn test_attached(&mut self, view: Gpr) -> Cond {
        self.mov(W64, SCRATCH, view.at(layout::SCALAR_BUFFER));
        self.mov(W64, SCRATCH, SCRATCH.at(layout::BUFFER_STORAGE));
        !W64.equal(SCRATCH, Special::Undefined)
    }

    /// Leaves in the scratch register the prototype that an object's shape has, or zero. A proxy's has none.
    fn load_prototype(&mut self, object: Gpr) {
        self.mov(W32, SCRATCH, object.at(0));
        self.shift(Shift::Left, W64, SCRATCH, SCRATCH, 3);
        self.add(W64, SCRATCH, SCRATCH, CX.at(layout::CX_HEAP_BASE));
        self.mov(W64, SCRATCH, SCRATCH.at(layout::SHAPE_PROTOTYPE));
    }

    /// Jumps unless a value is an object that inherits from `prototype`, without looking past a proxy.
    pub fn guard_inherits(&mut self, value: Gpr, known: Types, prototype: Gpr, no: Label) {
        self.guard_types(value, known, Types::OBJECT, no);
        self.load_prototype(value);
        self.detour_if(!W64.equal(SCRATCH, prototype), move |masm| {
            let again = masm.here();
            masm.branch(W64.zero(SCRATCH), no);
            masm.load_prototype(SCRATCH);
            masm.branch(!W64.equal(SCRATCH, prototype), again);
        });
    }

    /// Jumps if a value is a proxy, or inherits from one.
    pub fn guard_no_proxy(&mut self, value: Gpr, known: Types, found: Label) {
        let done = self.label();
        self.guard_types(value, known, Types::OBJECT, done);
        self.mov(W64, SCRATCH, value);
        let again = self.here();
        self.branch(Cond::has_class(SCRATCH, Class::Proxy), found);
        self.branch(Cond::has_class(SCRATCH, Class::CallableProxy), found);
        self.load_prototype(SCRATCH);
        self.branch(!W64.zero(SCRATCH), again);
        self.bind(done);
    }

    /// The next key of a `for…in`, or the hole. The list starts with the shape that has all of its keys.
    pub fn next_key(&mut self, dst: Gpr, object: Gpr, keys: Gpr, index: Gpr, fail: Label) {
        self.mov(W32, SCRATCH, object.at(0));
        self.box_int32(SCRATCH, SCRATCH);
        self.mov(W64, dst, Special::Hole);
        self.branch(!W64.equal(SCRATCH, keys.at(layout::LIST_ITEMS)), fail);
        self.add(W32, SCRATCH, index, 1);
        self.skip_if(!W32.below(SCRATCH, keys.at(layout::LIST_LEN)), |masm| {
            masm.mov(W64, dst, item(keys, SCRATCH));
        });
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

    /// Loads an object's list into `list`, ready for a store at an index that is within its length or at it.
    pub fn prepare_append(&mut self, list: Gpr, object: Gpr, index: Gpr, kinds: Elements, fail: Label) {
        let retry = self.here();
        let grow = self.defer(move |masm| {
            if kinds != Elements::OBJECT {
                let has_items = masm.label();
                masm.branch(!W32.zero(index), has_items);
                masm.try_give_first_list(list, object, kinds, has_items);
                masm.jump(retry);
                masm.bind(has_items);
            }
            masm.call_service(Service::GrowElements, &[object.into()]);
            masm.branch(W64.equal(SCRATCH, Special::True), retry);
            masm.jump(fail);
        });
        self.load_elements(list, object, kinds);
        self.mov(W32, SCRATCH, list.at(layout::LIST_LEN));
        self.skip_if(W32.below(index, SCRATCH), |masm| {
            masm.branch(!W32.equal(index, SCRATCH), fail);
            masm.branch(!W32.below(index, list.at(layout::LIST_CAPACITY)), grow);
            masm.add(W32, SCRATCH, SCRATCH, 1);
            masm.store(W32, list.at(layout::LIST_LEN), SCRATCH);
        });
    }

    /// Gives an empty array a small list of its own.
    fn try_give_first_list(&mut self, list: Gpr, array: Gpr, kinds: Elements, fail: Label) {
        let header = if kinds.is_within(Elements::DOUBLE) { kind::RAW } else { kind::VALUES };
        let capacity = layout::FIRST_LIST_CAPACITY;
        self.try_allocate(list, layout::LIST_ITEMS as usize + capacity * 8, fail);
        self.store_words(list.at(0), &[header.into(), (capacity as u64) << 32].map(Arg::Constant));
        self.store_value(array.at(layout::ARRAY_ELEMENTS), list, Types::CELL);
    }

    /// Jumps unless two values are the same word, or both nullish.
    pub fn guard_loosely_identical(&mut self, lhs: Gpr, rhs: Gpr, differ: Label) {
        self.skip_if(W64.equal(lhs, rhs), |masm| {
            masm.guard_types(lhs, Types::ANY, Types::NULLISH, differ);
            masm.guard_types(rhs, Types::ANY, Types::NULLISH, differ);
        });
    }
}
