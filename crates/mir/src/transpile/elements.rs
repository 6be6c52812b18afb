//! Arrays, typed arrays and strings.

use colobus_abi::value::box_double;
use colobus_abi::{
    Arith, BigIntOp, Bitwise, Class, Compare, Elements as Kinds, Extent, Missing, Scalar, Special, Types,
    layout,
};
use colobus_cacheir::{Elements, Id};

use super::Transpiler;
use crate::{Area, Block, Op, Repr, Test, Type, Value};

fn area_of(kinds: Kinds) -> Area {
    if kinds.is_within(Kinds::DOUBLE) { Area::DOUBLE_ELEMENT } else { Area::ELEMENT }
}

impl Transpiler<'_, '_> {
    /// An object's list of elements, and its length.
    pub(super) fn list(&mut self, object: Id, kinds: Kinds) -> (Value, Value) {
        let object = self.get(object);
        let (holder, offset) = match kinds {
            Kinds::OBJECT => (
                self.builder.load(object, layout::OBJECT_SLOTS, Area::SLOTS, Type::INTERNAL),
                layout::SLOTS_ELEMENTS,
            ),
            _ => (object, layout::ARRAY_ELEMENTS),
        };
        let list = self.builder.load(holder, offset, Area::LIST, Type::INTERNAL);
        (list, self.builder.load(list, layout::LIST_LEN, Area::LENGTH, Type::INT32))
    }

    fn check_not_negative(&mut self, index: Value) {
        let zero = self.builder.graph.int32(0);
        self.check(Test::Int32(Compare::GreaterEqual), &[index, zero], true);
    }

    fn read_element(
        &mut self,
        list: Value,
        index: Value,
        kinds: Kinds,
        holes: Option<&mut Vec<Block>>,
    ) -> Value {
        let is_packed = kinds.is_within(Kinds::PACKED);
        let types = if kinds.is_within(Kinds::INT32) { Types::INT32 } else { Type::VALUE.types };
        let (ty, test) = match kinds {
            _ if kinds.is_within(Kinds::DOUBLE) => (Type::DOUBLE, Test::DoubleHole),
            Kinds::PACKED_INT32 => (Type::INT32, Test::Is(Types::HOLE)),
            _ => (Type::boxed(if is_packed { types } else { types | Types::HOLE }), Test::Is(Types::HOLE)),
        };
        let element = self.builder.emit(Op::LoadElement { area: area_of(kinds), ty }, &[list, index]);
        if is_packed { element } else { self.divert(test, &[element], false, holes) }
    }

    /// An element of `arguments` that was never made.
    fn read_argument(&mut self, index: Value) -> Value {
        let Some(args) = self.builder.inlined_arguments().map(<[Value]>::to_vec) else {
            return self.builder.emit(Op::LoadActual, &[index]);
        };
        self.builder
            .graph
            .as_int32(index)
            .and_then(|index| args.get(index as usize).copied())
            .unwrap_or_else(|| self.builder.emit(Op::Select, &[&[index], &*args].concat()))
    }

    fn read_scalar(&mut self, result: Id, inputs: [Value; 3], scalar: Scalar, swaps: bool, is_wide: bool) {
        if scalar.is_bigint() {
            let word = self.builder.emit(Op::LoadScalar { scalar, swaps, ty: Type::RAW }, &inputs);
            return self.define(result, Op::NewBigInt { is_signed: scalar == Scalar::BigInt64 }, &[word]);
        }
        let ty = if scalar.is_float() { Type::DOUBLE } else { Type::INT32 };
        let element = self.builder.emit(Op::LoadScalar { scalar, swaps, ty }, &inputs);
        if scalar == Scalar::Uint32 {
            self.define_unsigned(result, element, is_wide)
        } else {
            self.set(result, element)
        }
    }

    /// A number or a BigInt as `StoreScalar` takes it.
    fn scalar_value(&mut self, number: Id, scalar: Scalar) -> Value {
        let is_clamped = scalar == Scalar::Uint8Clamped;
        let value = match scalar {
            _ if scalar.is_bigint() => self.low_word(number),
            _ if scalar.is_float() || is_clamped => self.double(number),
            _ => self.truncated(number),
        };
        if is_clamped { self.builder.emit(Op::ClampToByte, &[value]) } else { value }
    }

    /// Like `scalar_element`, for a DataView. The address depends on the checks of both ends, so it stays below them.
    fn place_in_view(&mut self, view: Id, offset: Id, scalar: Scalar, extent: Extent) -> [Value; 3] {
        let (length, _) = extent.fixed().expect("no stub takes a DataView of a resizable buffer");
        let [data, first, view] = self.scalar_element(view, offset, length, Missing::Fail);
        let length = self.builder.load(view, length, Area::NONE, Type::INT32);
        let extent = scalar.size() as i32 - 1;
        let ahead = self.builder.graph.int32(extent);
        let back = self.builder.graph.raw(-i64::from(extent) as u64);
        let last =
            self.builder.emit(Op::WrappingArith { op: Arith::Add, is_unsigned: false }, &[first, ahead]);
        let last = self.check(Test::Below, &[last, length], true);
        let last = self.builder.emit(Op::Int32ToWord, &[last]);
        let add = Op::WordArith { op: BigIntOp::Add, is_signed: false };
        let start = self.builder.emit(add, &[data, back]);
        let address = self.builder.emit(add, &[start, last]);
        [address, self.builder.graph.int32(0), view]
    }

    /// The length of a typed array over a resizable buffer, which must not be too short for it.
    fn measure_resizable(&mut self, array: Value, scalar: Scalar, extent: Extent) -> Value {
        let buffer = self.builder.load(array, layout::SCALAR_BUFFER, Area::NONE, Type::OBJECT);
        // The stub has guarded all this. Here it makes the length, and so the access, depend on those guards.
        let buffer = self.check(Test::Class(Class::ArrayBuffer), &[buffer], true);
        let most = self.builder.load(buffer, layout::BUFFER_MAX_LENGTH, Area::FIELD, Type::VALUE);
        let most = self.check(Test::Is(Types::INT32), &[most], true);
        let most = self.builder.unbox(most, Repr::Int32);
        let bytes = self.builder.load(buffer, layout::BUFFER_LENGTH, Area::FIELD, Type::INT32);
        let bytes = self.check(Test::Int32(Compare::LessEqual), &[bytes, most], true);
        let offset = self.builder.load(array, layout::SCALAR_BYTE_OFFSET, Area::NONE, Type::INT32);
        let bytes = self.check(Test::Int32(Compare::GreaterEqual), &[bytes, offset], true);
        let room =
            self.builder.emit(Op::WrappingArith { op: Arith::Sub, is_unsigned: false }, &[bytes, offset]);
        let shift = self.builder.graph.int32(scalar.size().ilog2() as i32);
        let room = self.builder.emit(Op::Bitwise { op: Bitwise::Shr }, &[room, shift]);
        if extent == Extent::Tracking {
            return room;
        }
        let declared = self.builder.load(array, layout::SCALAR_DECLARED_LENGTH, Area::NONE, Type::INT32);
        self.check(Test::Int32(Compare::LessEqual), &[declared, room], true)
    }

    /// Like `scalar_element`, for any extent. The storage of a resizable buffer is a list.
    fn element_within(&mut self, array: Id, index: Id, scalar: Scalar, extent: Extent) -> [Value; 3] {
        if let Some((length, missing)) = extent.fixed() {
            return self.scalar_element(array, index, length, missing);
        }
        let array = self.get(array);
        let inputs = [self.int32(index), self.measure_resizable(array, scalar, extent)];
        let index = self.check(Test::Below, &inputs, true);
        let buffer = self.builder.load(array, layout::SCALAR_BUFFER, Area::NONE, Type::OBJECT);
        let storage = self.builder.load(buffer, layout::BUFFER_STORAGE, Area::FIELD, Type::RAW);
        let offset = self.builder.load(array, layout::SCALAR_BYTE_OFFSET, Area::NONE, Type::INT32);
        let offset = self.builder.emit(Op::Int32ToWord, &[offset]);
        let header = self.builder.graph.raw(layout::LIST_ITEMS as u64);
        let add = Op::WordArith { op: BigIntOp::Add, is_signed: false };
        let start = self.builder.emit(add, &[offset, header]);
        [self.builder.emit(add, &[storage, start]), index, array]
    }

    /// The operands that name an element of a typed array, which has its length at the offset `length`.
    fn scalar_element(&mut self, array: Id, index: Id, length: i32, missing: Missing) -> [Value; 3] {
        let array = self.get(array);
        let index = self.int32(index);
        let mut outside = Vec::new();
        let length = self.builder.load(array, length, Area::NONE, Type::INT32);
        let index = self.divert(
            Test::Below,
            &[index, length],
            true,
            (missing != Missing::Fail).then_some(&mut outside),
        );
        self.conclude_missing(&outside, Special::Undefined.bits(), |transpiler| {
            _ = transpiler.check(Test::Truthy, &[length], true)
        });
        [self.builder.load(array, layout::SCALAR_DATA, Area::NONE, Type::RAW), index, array]
    }
}

impl Elements for Transpiler<'_, '_> {
    fn load_length(&mut self, result: Id, array: Id) {
        let (_, length) = self.list(array, Kinds::ARRAY);
        self.set(result, length);
    }

    fn load_element(&mut self, result: Id, object: Id, index: Id, kinds: Kinds, missing: Missing) {
        let index = self.int32(index);
        let mut absent = Vec::new();
        let list = (!self.is_local_arguments(object)).then(|| self.list(object, kinds));
        let length = list.map_or_else(|| self.builder.argument_count(), |(_, length)| length);
        let inside = self.divert(
            Test::Below,
            &[index, length],
            true,
            (missing != Missing::Fail).then_some(&mut absent),
        );
        let element = match list {
            Some((list, _)) => {
                self.read_element(list, inside, kinds, (missing == Missing::Undefined).then_some(&mut absent))
            }
            None => self.read_argument(inside),
        };
        let value = if missing == Missing::End { Special::Hole } else { Special::Undefined };
        self.conclude_missing(&absent, value.bits(), |transpiler| transpiler.check_not_negative(index));
        self.set(result, element);
    }

    fn has_element(&mut self, result: Id, object: Id, index: Id, kinds: Kinds) {
        let index = self.int32(index);
        let (list, length) = self.list(object, kinds);
        let mut absent = Vec::new();
        let inside = self.divert(Test::Below, &[index, length], true, Some(&mut absent));
        self.read_element(list, inside, kinds, Some(&mut absent));
        self.conclude_missing(&absent, Special::False.bits(), |transpiler| {
            transpiler.check_not_negative(index)
        });
        let found = self.builder.graph.boolean(true);
        self.set(result, found);
    }

    fn store_element(&mut self, object: Id, index: Id, value: Id, kinds: Kinds, appends: bool) {
        let index = self.int32(index);
        let value = if kinds.is_within(Kinds::DOUBLE) { self.double(value) } else { self.get(value) };
        if appends {
            self.attempt(Op::Append { kinds }, &[self.get(object), index, value]);
            return;
        }
        let (list, length) = self.list(object, kinds);
        let index = self.check(Test::Below, &[index, length], true);
        self.builder
            .emit(Op::StoreElement { area: area_of(kinds), needs_barrier: true }, &[list, index, value]);
    }

    fn pop_element(&mut self, result: Id, array: Id, kinds: Kinds) {
        let (list, length) = self.list(array, kinds);
        let one = self.builder.graph.int32(1);
        let last =
            self.builder.emit(Op::WrappingArith { op: Arith::Sub, is_unsigned: false }, &[length, one]);
        let last = self.check(Test::Below, &[last, length], true);
        let element = self.read_element(list, last, kinds, None);
        self.builder.emit(Op::StoreLength, &[list, last]);
        self.set(result, element);
    }

    fn load_scalar_length(&mut self, result: Id, array: Id, scalar: Scalar, extent: Extent) {
        let array = self.get(array);
        let Some((offset, _)) = extent.fixed() else {
            let length = self.measure_resizable(array, scalar, extent);
            return self.set(result, length);
        };
        let length = self.builder.load(array, offset, Area::NONE, Type::INT32);
        self.check(Test::Truthy, &[length], true);
        self.set(result, length);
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
        let inputs = self.element_within(array, index, scalar, extent);
        self.read_scalar(result, inputs, scalar, false, is_wide);
    }

    fn store_scalar(&mut self, array: Id, index: Id, number: Id, scalar: Scalar, extent: Extent) {
        let value = self.scalar_value(number, scalar);
        let [data, index, array] = self.element_within(array, index, scalar, extent);
        self.builder.emit(Op::StoreScalar { scalar, swaps: false }, &[data, index, array, value]);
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
        let inputs = self.place_in_view(view, offset, scalar, extent);
        self.read_scalar(result, inputs, scalar, swaps, is_wide);
    }

    fn store_view(&mut self, view: Id, offset: Id, number: Id, scalar: Scalar, extent: Extent, swaps: bool) {
        let value = self.scalar_value(number, scalar);
        let [data, index, view] = self.place_in_view(view, offset, scalar, extent);
        self.builder.emit(Op::StoreScalar { scalar, swaps }, &[data, index, view, value]);
    }

    fn load_string_length(&mut self, result: Id, string: Id) {
        let offset = layout::STRING_LEN;
        self.define(result, Op::Load { offset, area: Area::NONE, ty: Type::INT32 }, &[self.get(string)]);
    }

    fn load_char(&mut self, result: Id, string: Id, index: Id, is_lenient: bool) {
        self.load_string_length(result, string);
        let inputs = [self.int32(index), self.int32(result)];
        let mut outside = Vec::new();
        let index = self.divert(Test::Below, &inputs, true, is_lenient.then_some(&mut outside));
        self.conclude_missing(&outside, box_double(f64::NAN), |_| {});
        self.define(result, Op::LoadChar, &[self.get(string), index]);
    }

    fn load_letter(&mut self, result: Id, string: Id, index: Id) {
        self.load_string_length(result, string);
        let inputs = [self.int32(index), self.int32(result)];
        let mut outside = Vec::new();
        let index = self.divert(Test::Below, &inputs, true, Some(&mut outside));
        self.conclude_missing(&outside, Special::Undefined.bits(), |transpiler| {
            transpiler.check_not_negative(inputs[0])
        });
        self.define(result, Op::LoadChar, &[self.get(string), index]);
        self.char_to_string(result, result);
    }

    fn char_to_string(&mut self, result: Id, code: Id) {
        let code = self.int32(code);
        self.define(result, Op::CharToString, &[code]);
    }
}
