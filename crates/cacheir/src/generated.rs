//! Generated from `crates/cacheir/ops.yaml` by `cargo xtask gen`. Do not edit.

use colobus_abi as abi;

use crate::{Field, FieldKind, Id, Slot, Writer};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Instr {
    GuardType {
        value: Id,
        types: abi::Types,
    },
    GuardTypeName {
        value: Id,
        name: abi::TypeName,
    },
    GuardShape {
        object: Id,
        shape: Field,
    },
    GuardValue {
        value: Id,
        expected: Field,
    },
    GuardFeedback {
        callee: Id,
        feedback: Field,
    },
    GuardClass {
        object: Id,
        class: abi::Class,
    },
    GuardCallable {
        callee: Id,
    },
    GuardElements {
        object: Id,
        kinds: abi::Elements,
    },
    GuardAttached {
        view: Id,
    },
    GuardSuspended {
        generator: Id,
    },
    LoadConst {
        result: Id,
        value: Field,
    },
    LoadArgument {
        result: Id,
        index: u32,
    },
    LoadNewTarget {
        result: Id,
    },
    LoadSite {
        result: Id,
    },
    CallHelper {
        result: Id,
        first: Id,
        second: Id,
        helper: abi::Helper,
    },
    Return {
        value: Id,
    },
    ToNumber {
        result: Id,
        value: Id,
    },
    ToInt32 {
        result: Id,
        number: Id,
        is_index: bool,
    },
    Int32Arith {
        result: Id,
        lhs: Id,
        rhs: Id,
        op: abi::Arith,
    },
    NumberArith {
        result: Id,
        lhs: Id,
        rhs: Id,
        op: abi::Arith,
    },
    NumberBitwise {
        result: Id,
        lhs: Id,
        rhs: Id,
        op: abi::Bitwise,
        is_wide: bool,
    },
    CountLeadingZeros {
        result: Id,
        number: Id,
    },
    Math {
        result: Id,
        number: Id,
        function: abi::MathFn,
    },
    Math2 {
        result: Id,
        lhs: Id,
        rhs: Id,
        function: abi::MathFn2,
    },
    CallNumeric {
        result: Id,
        a: Id,
        b: Id,
        c: Id,
        d: Id,
        function: Field,
    },
    CompareNumbers {
        result: Id,
        lhs: Id,
        rhs: Id,
        op: abi::Compare,
    },
    CompareBits {
        result: Id,
        lhs: Id,
        rhs: Id,
    },
    IsTruthy {
        result: Id,
        value: Id,
    },
    LooselyIdentical {
        result: Id,
        lhs: Id,
        rhs: Id,
    },
    GuardBigIntSize {
        bigint: Id,
        size: abi::BigIntSize,
    },
    BigIntArith {
        result: Id,
        lhs: Id,
        rhs: Id,
        op: abi::BigIntOp,
        size: abi::BigIntSize,
    },
    CompareBigInts {
        result: Id,
        lhs: Id,
        rhs: Id,
        op: abi::Compare,
        is_signed: bool,
    },
    WrapBigInt {
        result: Id,
        bigint: Id,
        bits: u8,
        is_signed: bool,
    },
    Int32ToBigInt {
        result: Id,
        int: Id,
    },
    BigIntToNumber {
        result: Id,
        bigint: Id,
        is_wide: bool,
    },
    LoadSlot {
        result: Id,
        object: Id,
        is_inline: bool,
        slot: Field,
    },
    LoadField {
        result: Id,
        object: Id,
        field: u32,
        types: abi::Types,
    },
    NewIterator {
        result: Id,
        source: Id,
        position: Id,
        kind: Id,
        class: abi::Class,
        shape: Field,
    },
    NewListView {
        result: Id,
        list: Id,
        shape: Field,
    },
    StoreSlot {
        object: Id,
        value: Id,
        is_inline: bool,
        slot: Field,
    },
    AddSlot {
        object: Id,
        value: Id,
        is_inline: bool,
        grows: bool,
        slot: Field,
    },
    MegamorphicLoad {
        result: Id,
        object: Id,
        key: Id,
    },
    MegamorphicStore {
        object: Id,
        key: Id,
        value: Id,
        query: abi::Query,
    },
    MegamorphicLookup {
        result: Id,
        object: Id,
        key: Id,
        query: abi::Query,
    },
    HasPrototype {
        result: Id,
        value: Id,
        prototype: Id,
    },
    NextKey {
        result: Id,
        object: Id,
        keys: Id,
        index: Id,
    },
    LoadLength {
        result: Id,
        array: Id,
    },
    LoadElement {
        result: Id,
        object: Id,
        index: Id,
        kinds: abi::Elements,
        missing: abi::Missing,
    },
    HasElement {
        result: Id,
        object: Id,
        index: Id,
        kinds: abi::Elements,
    },
    StoreElement {
        object: Id,
        index: Id,
        value: Id,
        kinds: abi::Elements,
        appends: bool,
    },
    PopElement {
        result: Id,
        array: Id,
        kinds: abi::Elements,
    },
    LoadScalarLength {
        result: Id,
        array: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
    },
    LoadScalar {
        result: Id,
        array: Id,
        index: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        is_wide: bool,
    },
    StoreScalar {
        array: Id,
        index: Id,
        number: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
    },
    LoadView {
        result: Id,
        view: Id,
        offset: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        swaps: bool,
        is_wide: bool,
    },
    StoreView {
        view: Id,
        offset: Id,
        number: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        swaps: bool,
    },
    LoadStringLength {
        result: Id,
        string: Id,
    },
    LoadChar {
        result: Id,
        string: Id,
        index: Id,
        is_lenient: bool,
    },
    LoadLetter {
        result: Id,
        string: Id,
        index: Id,
    },
    CharToString {
        result: Id,
        code: Id,
    },
    LoadItemCount {
        result: Id,
        compound: Id,
    },
    LoadItem {
        result: Id,
        compound: Id,
        index: Id,
    },
    LoadKeys {
        result: Id,
        record: Id,
    },
    LoadTwin {
        result: Id,
        compound: Id,
    },
    ReplaceField {
        result: Id,
        record: Id,
        value: Id,
        position: u32,
        name: Field,
    },
    UseFeedback {
        feedback: Field,
    },
    UseLeaf {
        leaf: abi::Leaf,
    },
    Call {
        callee: Id,
    },
    CallExtreme {
        callee: Id,
        function: abi::MathFn2,
        is_int32: bool,
    },
    CallArray {
        callee: Id,
        kind: abi::Elements,
    },
    Construct {
        callee: Id,
        shape: Field,
    },
    ConstructAny {
        callee: Id,
        shape: Id,
    },
    CallGetter {
        callee: Id,
        this: Id,
    },
    CallSetter {
        callee: Id,
        this: Id,
        value: Id,
    },
    CallTrap {
        callee: Id,
        handler: Id,
        target: Id,
        key: Id,
        proxy: Id,
        value: Id,
    },
    CallForward {
        callee: Id,
        this: Id,
        skip: u32,
        count: u32,
    },
    CallBound {
        callee: Id,
        this: Id,
        first: Id,
        second: Id,
        bound: u32,
        count: u32,
    },
    CallApply {
        callee: Id,
        this: Id,
        list: Id,
        kinds: abi::Elements,
    },
    ResumeGenerator {
        generator: Id,
        sent: Id,
    },
}

pub trait Guards {
    /// Fails unless the value has one of these types.
    fn guard_type(&mut self, value: Id, types: abi::Types);
    /// Fails unless `typeof` gives this for the value.
    fn guard_type_name(&mut self, value: Id, name: abi::TypeName);
    /// Fails unless the value is an object of this shape.
    fn guard_shape(&mut self, object: Id, shape: Field);
    /// Fails unless the value has exactly these bits.
    fn guard_value(&mut self, value: Id, expected: Field);
    /// Fails unless the value is a closure of this function.
    fn guard_feedback(&mut self, callee: Id, feedback: Field);
    /// Fails unless the value is an object of this class.
    fn guard_class(&mut self, object: Id, class: abi::Class);
    /// Fails unless the value is a callable object.
    fn guard_callable(&mut self, callee: Id);
    /// Fails unless the value is an object with one of these kinds of dense elements.
    fn guard_elements(&mut self, object: Id, kinds: abi::Elements);
    /// Fails if the buffer of a typed array or a DataView is detached.
    fn guard_attached(&mut self, view: Id);
    /// Fails if the generator is running or has finished.
    fn guard_suspended(&mut self, generator: Id);
}

pub trait Values {
    /// Gives a value that the stub holds.
    fn load_const(&mut self, result: Id, value: Field);
    /// Gives one of a call's arguments.
    fn load_argument(&mut self, result: Id, index: u32);
    /// Gives the `new.target` of a construction.
    fn load_new_target(&mut self, result: Id);
    /// Gives the address of the cache entry, for a helper.
    fn load_site(&mut self, result: Id);
    /// Calls a helper. One that takes fewer operands ignores the rest.
    fn call_helper(&mut self, result: Id, first: Id, second: Id, helper: abi::Helper);
    /// Gives the result of the operation.
    fn return_op(&mut self, value: Id);
}

pub trait Arithmetic {
    /// Converts a number, a boolean, null or undefined.
    fn to_number(&mut self, result: Id, value: Id);
    /// Fails unless the number is exactly an int32. An index may be negative zero.
    fn to_int32(&mut self, result: Id, number: Id, is_index: bool);
    /// Fails unless the result for two int32s is one.
    fn int32_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: abi::Arith);
    /// Computes with two numbers.
    fn number_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: abi::Arith);
    /// Computes with the low 32 bits of two numbers. `Ushr` fails past `i32::MAX` unless it `is_wide`.
    fn number_bitwise(&mut self, result: Id, lhs: Id, rhs: Id, op: abi::Bitwise, is_wide: bool);
    /// `Math.clz32` of a number.
    fn count_leading_zeros(&mut self, result: Id, number: Id);
    /// Applies a function to a number.
    fn math(&mut self, result: Id, number: Id, function: abi::MathFn);
    /// Applies a function to two numbers.
    fn math2(&mut self, result: Id, lhs: Id, rhs: Id, function: abi::MathFn2);
    /// Calls a host's function of up to four numbers, unboxed.
    fn call_numeric(&mut self, result: Id, a: Id, b: Id, c: Id, d: Id, function: Field);
    /// Compares two numbers.
    fn compare_numbers(&mut self, result: Id, lhs: Id, rhs: Id, op: abi::Compare);
    /// Whether two values are the same word.
    fn compare_bits(&mut self, result: Id, lhs: Id, rhs: Id);
    /// Converts to a boolean.
    fn is_truthy(&mut self, result: Id, value: Id);
    /// `==` on objects, null and undefined.
    fn loosely_identical(&mut self, result: Id, lhs: Id, rhs: Id);
}

pub trait Bigints {
    /// Fails unless the BigInt has this size.
    fn guard_big_int_size(&mut self, bigint: Id, size: abi::BigIntSize);
    /// Computes with two BigInts of this size. If that is a word, it fails unless the result has it too.
    fn big_int_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: abi::BigIntOp, size: abi::BigIntSize);
    /// Compares two BigInts that fit a word.
    fn compare_big_ints(&mut self, result: Id, lhs: Id, rhs: Id, op: abi::Compare, is_signed: bool);
    /// `BigInt.asIntN` or `asUintN`, for from 1 to 64 bits.
    fn wrap_big_int(&mut self, result: Id, bigint: Id, bits: u8, is_signed: bool);
    /// Converts an int32.
    fn int32_to_big_int(&mut self, result: Id, int: Id);
    /// Converts a BigInt that fits a signed word. It fails past an int32 unless it `is_wide`.
    fn big_int_to_number(&mut self, result: Id, bigint: Id, is_wide: bool);
}

pub trait Properties {
    /// Reads a property that the object is known to have.
    fn load_slot(&mut self, result: Id, object: Id, is_inline: bool, slot: Field);
    /// Reads an internal field that holds one of these types, and that only calls change.
    fn load_field(&mut self, result: Id, object: Id, field: u32, types: abi::Types);
    /// Makes one of the library's iterators, which has these three properties.
    fn new_iterator(
        &mut self,
        result: Id,
        source: Id,
        position: Id,
        kind: Id,
        class: abi::Class,
        shape: Field,
    );
    /// Makes an array whose elements are a list that something else owns, and that may have holes.
    fn new_list_view(&mut self, result: Id, list: Id, shape: Field);
    /// Overwrites a property with a value that is known to fit its type.
    fn store_slot(&mut self, object: Id, value: Id, is_inline: bool, slot: Field);
    /// Adds a property, and gives the object the slot's shape. It first gets more slots if it `grows`.
    fn add_slot(&mut self, object: Id, value: Id, is_inline: bool, grows: bool, slot: Field);
    /// Reads a property of an object. Fails unless the runtime's cache has the shape and the key.
    fn megamorphic_load(&mut self, result: Id, object: Id, key: Id);
    /// Assigns to or defines a property of an object. Fails unless the runtime's cache has the shape and the key.
    fn megamorphic_store(&mut self, object: Id, key: Id, value: Id, query: abi::Query);
    /// The value that the runtime's cache has for an object's shape and a key. Fails if it has none.
    fn megamorphic_lookup(&mut self, result: Id, object: Id, key: Id, query: abi::Query);
    /// Whether a value is an object that inherits from another. Fails on meeting a proxy.
    fn has_prototype(&mut self, result: Id, value: Id, prototype: Id);
    /// Does `ForInKey`. Fails unless the object still has the shape that the keys were listed for.
    fn next_key(&mut self, result: Id, object: Id, keys: Id, index: Id);
}

pub trait Elements {
    /// The length of a dense array.
    fn load_length(&mut self, result: Id, array: Id);
    /// Reads a dense element.
    fn load_element(
        &mut self,
        result: Id,
        object: Id,
        index: Id,
        kinds: abi::Elements,
        missing: abi::Missing,
    );
    /// Whether there is a dense element. Fails if the index is negative.
    fn has_element(&mut self, result: Id, object: Id, index: Id, kinds: abi::Elements);
    /// Writes a value that the kinds admit, within the length or, if it `appends`, at it.
    fn store_element(&mut self, object: Id, index: Id, value: Id, kinds: abi::Elements, appends: bool);
    /// Removes an array's last element. Fails if that is missing.
    fn pop_element(&mut self, result: Id, array: Id, kinds: abi::Elements);
    /// The length of a typed array or a DataView. Fails if it is out of bounds, or is `Fixed` and zero.
    fn load_scalar_length(&mut self, result: Id, array: Id, scalar: abi::Scalar, extent: abi::Extent);
    /// Reads a typed array. A `Uint32` fails past `i32::MAX` unless it `is_wide`.
    fn load_scalar(
        &mut self,
        result: Id,
        array: Id,
        index: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        is_wide: bool,
    );
    /// Writes a number, or a BigInt, to a typed array.
    fn store_scalar(&mut self, array: Id, index: Id, number: Id, scalar: abi::Scalar, extent: abi::Extent);
    /// Reads a DataView. Fails out of bounds, and on a `Uint32` past `i32::MAX` unless it `is_wide`.
    fn load_view(
        &mut self,
        result: Id,
        view: Id,
        offset: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        swaps: bool,
        is_wide: bool,
    );
    /// Writes a number or a BigInt to a DataView. Fails out of bounds.
    fn store_view(
        &mut self,
        view: Id,
        offset: Id,
        number: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        swaps: bool,
    );
    /// The length of a string.
    fn load_string_length(&mut self, result: Id, string: Id);
    /// Reads a string's code unit. Past the end it fails, or if it `is_lenient`, gives NaN.
    fn load_char(&mut self, result: Id, string: Id, index: Id, is_lenient: bool);
    /// Makes a string of a string's code unit, or past the end gives undefined. Fails if the index is negative.
    fn load_letter(&mut self, result: Id, string: Id, index: Id);
    /// Makes a string of an int32's low 16 bits.
    fn char_to_string(&mut self, result: Id, code: Id);
}

pub trait Compounds {
    /// The length of a tuple, or the number of a record's fields.
    fn load_item_count(&mut self, result: Id, compound: Id);
    /// Reads an item. Fails unless the int32 is in bounds.
    fn load_item(&mut self, result: Id, compound: Id, index: Id);
    /// The tuple of a record's keys.
    fn load_keys(&mut self, result: Id, record: Id);
    /// The compound that stands for all that are strictly equal to this one.
    fn load_twin(&mut self, result: Id, compound: Id);
    /// Does `WithField` for a primitive and a small record, which has the name at this position.
    fn replace_field(&mut self, result: Id, record: Id, value: Id, position: u32, name: Field);
}

pub trait Calls {
    /// Has the call that follows run with the site's own copy of the callee's feedback.
    fn use_feedback(&mut self, feedback: Field);
    /// Says that the call that follows is of this leaf, with operands that it admits.
    fn use_leaf(&mut self, leaf: abi::Leaf);
    /// Makes the call, or the construction by a callee that makes its own `this`, as the site has it.
    fn call(&mut self, callee: Id);
    /// Makes a call of `Math.min` or `Math.max`, whose arguments are guarded numbers, or with `is_int32` integers.
    fn call_extreme(&mut self, callee: Id, function: abi::MathFn2, is_int32: bool);
    /// Makes a call or a construction of `Array`, whose arguments are guarded to be elements of this kind.
    fn call_array(&mut self, callee: Id, kind: abi::Elements);
    /// Makes the construction, with a new object of this shape as `this`.
    fn construct(&mut self, callee: Id, shape: Field);
    /// Like `Construct`, for a shape whose id is an int32.
    fn construct_any(&mut self, callee: Id, shape: Id);
    /// Calls with no arguments.
    fn call_getter(&mut self, callee: Id, this: Id);
    /// Calls with one argument.
    fn call_setter(&mut self, callee: Id, this: Id, value: Id);
    /// Calls a function of the library that does an access through a proxy, with the handler as `this`.
    fn call_trap(&mut self, callee: Id, handler: Id, target: Id, key: Id, proxy: Id, value: Id);
    /// Calls with the site's `count` arguments, but for the first `skip`.
    fn call_forward(&mut self, callee: Id, this: Id, skip: u32, count: u32);
    /// Calls with the first `bound` of two values, and then the site's `count` arguments.
    fn call_bound(&mut self, callee: Id, this: Id, first: Id, second: Id, bound: u32, count: u32);
    /// Calls with the boxed, dense elements of an array or of unchanged `arguments`. Fails if there are very many.
    fn call_apply(&mut self, callee: Id, this: Id, list: Id, kinds: abi::Elements);
    /// Sends a value to a suspended generator, as its `next` does.
    fn resume_generator(&mut self, generator: Id, sent: Id);
}

impl Instr {
    /// Calls the op's method.
    pub fn dispatch(
        self,
        reader: &mut (impl Guards + Values + Arithmetic + Bigints + Properties + Elements + Compounds + Calls),
    ) {
        match self {
            Instr::GuardType { value, types } => reader.guard_type(value, types),
            Instr::GuardTypeName { value, name } => reader.guard_type_name(value, name),
            Instr::GuardShape { object, shape } => reader.guard_shape(object, shape),
            Instr::GuardValue { value, expected } => reader.guard_value(value, expected),
            Instr::GuardFeedback { callee, feedback } => reader.guard_feedback(callee, feedback),
            Instr::GuardClass { object, class } => reader.guard_class(object, class),
            Instr::GuardCallable { callee } => reader.guard_callable(callee),
            Instr::GuardElements { object, kinds } => reader.guard_elements(object, kinds),
            Instr::GuardAttached { view } => reader.guard_attached(view),
            Instr::GuardSuspended { generator } => reader.guard_suspended(generator),
            Instr::LoadConst { result, value } => reader.load_const(result, value),
            Instr::LoadArgument { result, index } => reader.load_argument(result, index),
            Instr::LoadNewTarget { result } => reader.load_new_target(result),
            Instr::LoadSite { result } => reader.load_site(result),
            Instr::CallHelper { result, first, second, helper } => {
                reader.call_helper(result, first, second, helper)
            }
            Instr::Return { value } => reader.return_op(value),
            Instr::ToNumber { result, value } => reader.to_number(result, value),
            Instr::ToInt32 { result, number, is_index } => reader.to_int32(result, number, is_index),
            Instr::Int32Arith { result, lhs, rhs, op } => reader.int32_arith(result, lhs, rhs, op),
            Instr::NumberArith { result, lhs, rhs, op } => reader.number_arith(result, lhs, rhs, op),
            Instr::NumberBitwise { result, lhs, rhs, op, is_wide } => {
                reader.number_bitwise(result, lhs, rhs, op, is_wide)
            }
            Instr::CountLeadingZeros { result, number } => reader.count_leading_zeros(result, number),
            Instr::Math { result, number, function } => reader.math(result, number, function),
            Instr::Math2 { result, lhs, rhs, function } => reader.math2(result, lhs, rhs, function),
            Instr::CallNumeric { result, a, b, c, d, function } => {
                reader.call_numeric(result, a, b, c, d, function)
            }
            Instr::CompareNumbers { result, lhs, rhs, op } => reader.compare_numbers(result, lhs, rhs, op),
            Instr::CompareBits { result, lhs, rhs } => reader.compare_bits(result, lhs, rhs),
            Instr::IsTruthy { result, value } => reader.is_truthy(result, value),
            Instr::LooselyIdentical { result, lhs, rhs } => reader.loosely_identical(result, lhs, rhs),
            Instr::GuardBigIntSize { bigint, size } => reader.guard_big_int_size(bigint, size),
            Instr::BigIntArith { result, lhs, rhs, op, size } => {
                reader.big_int_arith(result, lhs, rhs, op, size)
            }
            Instr::CompareBigInts { result, lhs, rhs, op, is_signed } => {
                reader.compare_big_ints(result, lhs, rhs, op, is_signed)
            }
            Instr::WrapBigInt { result, bigint, bits, is_signed } => {
                reader.wrap_big_int(result, bigint, bits, is_signed)
            }
            Instr::Int32ToBigInt { result, int } => reader.int32_to_big_int(result, int),
            Instr::BigIntToNumber { result, bigint, is_wide } => {
                reader.big_int_to_number(result, bigint, is_wide)
            }
            Instr::LoadSlot { result, object, is_inline, slot } => {
                reader.load_slot(result, object, is_inline, slot)
            }
            Instr::LoadField { result, object, field, types } => {
                reader.load_field(result, object, field, types)
            }
            Instr::NewIterator { result, source, position, kind, class, shape } => {
                reader.new_iterator(result, source, position, kind, class, shape)
            }
            Instr::NewListView { result, list, shape } => reader.new_list_view(result, list, shape),
            Instr::StoreSlot { object, value, is_inline, slot } => {
                reader.store_slot(object, value, is_inline, slot)
            }
            Instr::AddSlot { object, value, is_inline, grows, slot } => {
                reader.add_slot(object, value, is_inline, grows, slot)
            }
            Instr::MegamorphicLoad { result, object, key } => reader.megamorphic_load(result, object, key),
            Instr::MegamorphicStore { object, key, value, query } => {
                reader.megamorphic_store(object, key, value, query)
            }
            Instr::MegamorphicLookup { result, object, key, query } => {
                reader.megamorphic_lookup(result, object, key, query)
            }
            Instr::HasPrototype { result, value, prototype } => {
                reader.has_prototype(result, value, prototype)
            }
            Instr::NextKey { result, object, keys, index } => reader.next_key(result, object, keys, index),
            Instr::LoadLength { result, array } => reader.load_length(result, array),
            Instr::LoadElement { result, object, index, kinds, missing } => {
                reader.load_element(result, object, index, kinds, missing)
            }
            Instr::HasElement { result, object, index, kinds } => {
                reader.has_element(result, object, index, kinds)
            }
            Instr::StoreElement { object, index, value, kinds, appends } => {
                reader.store_element(object, index, value, kinds, appends)
            }
            Instr::PopElement { result, array, kinds } => reader.pop_element(result, array, kinds),
            Instr::LoadScalarLength { result, array, scalar, extent } => {
                reader.load_scalar_length(result, array, scalar, extent)
            }
            Instr::LoadScalar { result, array, index, scalar, extent, is_wide } => {
                reader.load_scalar(result, array, index, scalar, extent, is_wide)
            }
            Instr::StoreScalar { array, index, number, scalar, extent } => {
                reader.store_scalar(array, index, number, scalar, extent)
            }
            Instr::LoadView { result, view, offset, scalar, extent, swaps, is_wide } => {
                reader.load_view(result, view, offset, scalar, extent, swaps, is_wide)
            }
            Instr::StoreView { view, offset, number, scalar, extent, swaps } => {
                reader.store_view(view, offset, number, scalar, extent, swaps)
            }
            Instr::LoadStringLength { result, string } => reader.load_string_length(result, string),
            Instr::LoadChar { result, string, index, is_lenient } => {
                reader.load_char(result, string, index, is_lenient)
            }
            Instr::LoadLetter { result, string, index } => reader.load_letter(result, string, index),
            Instr::CharToString { result, code } => reader.char_to_string(result, code),
            Instr::LoadItemCount { result, compound } => reader.load_item_count(result, compound),
            Instr::LoadItem { result, compound, index } => reader.load_item(result, compound, index),
            Instr::LoadKeys { result, record } => reader.load_keys(result, record),
            Instr::LoadTwin { result, compound } => reader.load_twin(result, compound),
            Instr::ReplaceField { result, record, value, position, name } => {
                reader.replace_field(result, record, value, position, name)
            }
            Instr::UseFeedback { feedback } => reader.use_feedback(feedback),
            Instr::UseLeaf { leaf } => reader.use_leaf(leaf),
            Instr::Call { callee } => reader.call(callee),
            Instr::CallExtreme { callee, function, is_int32 } => {
                reader.call_extreme(callee, function, is_int32)
            }
            Instr::CallArray { callee, kind } => reader.call_array(callee, kind),
            Instr::Construct { callee, shape } => reader.construct(callee, shape),
            Instr::ConstructAny { callee, shape } => reader.construct_any(callee, shape),
            Instr::CallGetter { callee, this } => reader.call_getter(callee, this),
            Instr::CallSetter { callee, this, value } => reader.call_setter(callee, this, value),
            Instr::CallTrap { callee, handler, target, key, proxy, value } => {
                reader.call_trap(callee, handler, target, key, proxy, value)
            }
            Instr::CallForward { callee, this, skip, count } => {
                reader.call_forward(callee, this, skip, count)
            }
            Instr::CallBound { callee, this, first, second, bound, count } => {
                reader.call_bound(callee, this, first, second, bound, count)
            }
            Instr::CallApply { callee, this, list, kinds } => reader.call_apply(callee, this, list, kinds),
            Instr::ResumeGenerator { generator, sent } => reader.resume_generator(generator, sent),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Instr::GuardType { .. } => "GuardType",
            Instr::GuardTypeName { .. } => "GuardTypeName",
            Instr::GuardShape { .. } => "GuardShape",
            Instr::GuardValue { .. } => "GuardValue",
            Instr::GuardFeedback { .. } => "GuardFeedback",
            Instr::GuardClass { .. } => "GuardClass",
            Instr::GuardCallable { .. } => "GuardCallable",
            Instr::GuardElements { .. } => "GuardElements",
            Instr::GuardAttached { .. } => "GuardAttached",
            Instr::GuardSuspended { .. } => "GuardSuspended",
            Instr::LoadConst { .. } => "LoadConst",
            Instr::LoadArgument { .. } => "LoadArgument",
            Instr::LoadNewTarget { .. } => "LoadNewTarget",
            Instr::LoadSite { .. } => "LoadSite",
            Instr::CallHelper { .. } => "CallHelper",
            Instr::Return { .. } => "Return",
            Instr::ToNumber { .. } => "ToNumber",
            Instr::ToInt32 { .. } => "ToInt32",
            Instr::Int32Arith { .. } => "Int32Arith",
            Instr::NumberArith { .. } => "NumberArith",
            Instr::NumberBitwise { .. } => "NumberBitwise",
            Instr::CountLeadingZeros { .. } => "CountLeadingZeros",
            Instr::Math { .. } => "Math",
            Instr::Math2 { .. } => "Math2",
            Instr::CallNumeric { .. } => "CallNumeric",
            Instr::CompareNumbers { .. } => "CompareNumbers",
            Instr::CompareBits { .. } => "CompareBits",
            Instr::IsTruthy { .. } => "IsTruthy",
            Instr::LooselyIdentical { .. } => "LooselyIdentical",
            Instr::GuardBigIntSize { .. } => "GuardBigIntSize",
            Instr::BigIntArith { .. } => "BigIntArith",
            Instr::CompareBigInts { .. } => "CompareBigInts",
            Instr::WrapBigInt { .. } => "WrapBigInt",
            Instr::Int32ToBigInt { .. } => "Int32ToBigInt",
            Instr::BigIntToNumber { .. } => "BigIntToNumber",
            Instr::LoadSlot { .. } => "LoadSlot",
            Instr::LoadField { .. } => "LoadField",
            Instr::NewIterator { .. } => "NewIterator",
            Instr::NewListView { .. } => "NewListView",
            Instr::StoreSlot { .. } => "StoreSlot",
            Instr::AddSlot { .. } => "AddSlot",
            Instr::MegamorphicLoad { .. } => "MegamorphicLoad",
            Instr::MegamorphicStore { .. } => "MegamorphicStore",
            Instr::MegamorphicLookup { .. } => "MegamorphicLookup",
            Instr::HasPrototype { .. } => "HasPrototype",
            Instr::NextKey { .. } => "NextKey",
            Instr::LoadLength { .. } => "LoadLength",
            Instr::LoadElement { .. } => "LoadElement",
            Instr::HasElement { .. } => "HasElement",
            Instr::StoreElement { .. } => "StoreElement",
            Instr::PopElement { .. } => "PopElement",
            Instr::LoadScalarLength { .. } => "LoadScalarLength",
            Instr::LoadScalar { .. } => "LoadScalar",
            Instr::StoreScalar { .. } => "StoreScalar",
            Instr::LoadView { .. } => "LoadView",
            Instr::StoreView { .. } => "StoreView",
            Instr::LoadStringLength { .. } => "LoadStringLength",
            Instr::LoadChar { .. } => "LoadChar",
            Instr::LoadLetter { .. } => "LoadLetter",
            Instr::CharToString { .. } => "CharToString",
            Instr::LoadItemCount { .. } => "LoadItemCount",
            Instr::LoadItem { .. } => "LoadItem",
            Instr::LoadKeys { .. } => "LoadKeys",
            Instr::LoadTwin { .. } => "LoadTwin",
            Instr::ReplaceField { .. } => "ReplaceField",
            Instr::UseFeedback { .. } => "UseFeedback",
            Instr::UseLeaf { .. } => "UseLeaf",
            Instr::Call { .. } => "Call",
            Instr::CallExtreme { .. } => "CallExtreme",
            Instr::CallArray { .. } => "CallArray",
            Instr::Construct { .. } => "Construct",
            Instr::ConstructAny { .. } => "ConstructAny",
            Instr::CallGetter { .. } => "CallGetter",
            Instr::CallSetter { .. } => "CallSetter",
            Instr::CallTrap { .. } => "CallTrap",
            Instr::CallForward { .. } => "CallForward",
            Instr::CallBound { .. } => "CallBound",
            Instr::CallApply { .. } => "CallApply",
            Instr::ResumeGenerator { .. } => "ResumeGenerator",
        }
    }

    pub(crate) fn print(self, show: &dyn Fn(Field) -> String) -> String {
        match self {
            Instr::GuardType { value, types } => format!("GuardType {value}, {types:?}"),
            Instr::GuardTypeName { value, name } => format!("GuardTypeName {value}, {name:?}"),
            Instr::GuardShape { object, shape } => format!("GuardShape {object}, {}", show(shape)),
            Instr::GuardValue { value, expected } => format!("GuardValue {value}, {}", show(expected)),
            Instr::GuardFeedback { callee, feedback } => {
                format!("GuardFeedback {callee}, {}", show(feedback))
            }
            Instr::GuardClass { object, class } => format!("GuardClass {object}, {class:?}"),
            Instr::GuardCallable { callee } => format!("GuardCallable {callee}"),
            Instr::GuardElements { object, kinds } => format!("GuardElements {object}, {kinds:?}"),
            Instr::GuardAttached { view } => format!("GuardAttached {view}"),
            Instr::GuardSuspended { generator } => format!("GuardSuspended {generator}"),
            Instr::LoadConst { result, value } => format!("{result} = LoadConst {}", show(value)),
            Instr::LoadArgument { result, index } => format!("{result} = LoadArgument index={index}"),
            Instr::LoadNewTarget { result } => format!("{result} = LoadNewTarget "),
            Instr::LoadSite { result } => format!("{result} = LoadSite "),
            Instr::CallHelper { result, first, second, helper } => {
                format!("{result} = CallHelper {first}, {second}, {helper:?}")
            }
            Instr::Return { value } => format!("Return {value}"),
            Instr::ToNumber { result, value } => format!("{result} = ToNumber {value}"),
            Instr::ToInt32 { result, number, is_index } => {
                format!("{result} = ToInt32 {number}, is_index={is_index}")
            }
            Instr::Int32Arith { result, lhs, rhs, op } => {
                format!("{result} = Int32Arith {lhs}, {rhs}, {op:?}")
            }
            Instr::NumberArith { result, lhs, rhs, op } => {
                format!("{result} = NumberArith {lhs}, {rhs}, {op:?}")
            }
            Instr::NumberBitwise { result, lhs, rhs, op, is_wide } => {
                format!("{result} = NumberBitwise {lhs}, {rhs}, {op:?}, is_wide={is_wide}")
            }
            Instr::CountLeadingZeros { result, number } => format!("{result} = CountLeadingZeros {number}"),
            Instr::Math { result, number, function } => format!("{result} = Math {number}, {function:?}"),
            Instr::Math2 { result, lhs, rhs, function } => {
                format!("{result} = Math2 {lhs}, {rhs}, {function:?}")
            }
            Instr::CallNumeric { result, a, b, c, d, function } => {
                format!("{result} = CallNumeric {a}, {b}, {c}, {d}, {}", show(function))
            }
            Instr::CompareNumbers { result, lhs, rhs, op } => {
                format!("{result} = CompareNumbers {lhs}, {rhs}, {op:?}")
            }
            Instr::CompareBits { result, lhs, rhs } => format!("{result} = CompareBits {lhs}, {rhs}"),
            Instr::IsTruthy { result, value } => format!("{result} = IsTruthy {value}"),
            Instr::LooselyIdentical { result, lhs, rhs } => {
                format!("{result} = LooselyIdentical {lhs}, {rhs}")
            }
            Instr::GuardBigIntSize { bigint, size } => format!("GuardBigIntSize {bigint}, {size:?}"),
            Instr::BigIntArith { result, lhs, rhs, op, size } => {
                format!("{result} = BigIntArith {lhs}, {rhs}, {op:?}, {size:?}")
            }
            Instr::CompareBigInts { result, lhs, rhs, op, is_signed } => {
                format!("{result} = CompareBigInts {lhs}, {rhs}, {op:?}, is_signed={is_signed}")
            }
            Instr::WrapBigInt { result, bigint, bits, is_signed } => {
                format!("{result} = WrapBigInt {bigint}, bits={bits}, is_signed={is_signed}")
            }
            Instr::Int32ToBigInt { result, int } => format!("{result} = Int32ToBigInt {int}"),
            Instr::BigIntToNumber { result, bigint, is_wide } => {
                format!("{result} = BigIntToNumber {bigint}, is_wide={is_wide}")
            }
            Instr::LoadSlot { result, object, is_inline, slot } => {
                format!("{result} = LoadSlot {object}, is_inline={is_inline}, {}", show(slot))
            }
            Instr::LoadField { result, object, field, types } => {
                format!("{result} = LoadField {object}, field={field}, {types:?}")
            }
            Instr::NewIterator { result, source, position, kind, class, shape } => {
                format!("{result} = NewIterator {source}, {position}, {kind}, {class:?}, {}", show(shape))
            }
            Instr::NewListView { result, list, shape } => {
                format!("{result} = NewListView {list}, {}", show(shape))
            }
            Instr::StoreSlot { object, value, is_inline, slot } => {
                format!("StoreSlot {object}, {value}, is_inline={is_inline}, {}", show(slot))
            }
            Instr::AddSlot { object, value, is_inline, grows, slot } => {
                format!("AddSlot {object}, {value}, is_inline={is_inline}, grows={grows}, {}", show(slot))
            }
            Instr::MegamorphicLoad { result, object, key } => {
                format!("{result} = MegamorphicLoad {object}, {key}")
            }
            Instr::MegamorphicStore { object, key, value, query } => {
                format!("MegamorphicStore {object}, {key}, {value}, {query:?}")
            }
            Instr::MegamorphicLookup { result, object, key, query } => {
                format!("{result} = MegamorphicLookup {object}, {key}, {query:?}")
            }
            Instr::HasPrototype { result, value, prototype } => {
                format!("{result} = HasPrototype {value}, {prototype}")
            }
            Instr::NextKey { result, object, keys, index } => {
                format!("{result} = NextKey {object}, {keys}, {index}")
            }
            Instr::LoadLength { result, array } => format!("{result} = LoadLength {array}"),
            Instr::LoadElement { result, object, index, kinds, missing } => {
                format!("{result} = LoadElement {object}, {index}, {kinds:?}, {missing:?}")
            }
            Instr::HasElement { result, object, index, kinds } => {
                format!("{result} = HasElement {object}, {index}, {kinds:?}")
            }
            Instr::StoreElement { object, index, value, kinds, appends } => {
                format!("StoreElement {object}, {index}, {value}, {kinds:?}, appends={appends}")
            }
            Instr::PopElement { result, array, kinds } => format!("{result} = PopElement {array}, {kinds:?}"),
            Instr::LoadScalarLength { result, array, scalar, extent } => {
                format!("{result} = LoadScalarLength {array}, {scalar:?}, {extent:?}")
            }
            Instr::LoadScalar { result, array, index, scalar, extent, is_wide } => {
                format!("{result} = LoadScalar {array}, {index}, {scalar:?}, {extent:?}, is_wide={is_wide}")
            }
            Instr::StoreScalar { array, index, number, scalar, extent } => {
                format!("StoreScalar {array}, {index}, {number}, {scalar:?}, {extent:?}")
            }
            Instr::LoadView { result, view, offset, scalar, extent, swaps, is_wide } => format!(
                "{result} = LoadView {view}, {offset}, {scalar:?}, {extent:?}, swaps={swaps}, is_wide={is_wide}"
            ),
            Instr::StoreView { view, offset, number, scalar, extent, swaps } => {
                format!("StoreView {view}, {offset}, {number}, {scalar:?}, {extent:?}, swaps={swaps}")
            }
            Instr::LoadStringLength { result, string } => format!("{result} = LoadStringLength {string}"),
            Instr::LoadChar { result, string, index, is_lenient } => {
                format!("{result} = LoadChar {string}, {index}, is_lenient={is_lenient}")
            }
            Instr::LoadLetter { result, string, index } => format!("{result} = LoadLetter {string}, {index}"),
            Instr::CharToString { result, code } => format!("{result} = CharToString {code}"),
            Instr::LoadItemCount { result, compound } => format!("{result} = LoadItemCount {compound}"),
            Instr::LoadItem { result, compound, index } => format!("{result} = LoadItem {compound}, {index}"),
            Instr::LoadKeys { result, record } => format!("{result} = LoadKeys {record}"),
            Instr::LoadTwin { result, compound } => format!("{result} = LoadTwin {compound}"),
            Instr::ReplaceField { result, record, value, position, name } => {
                format!("{result} = ReplaceField {record}, {value}, position={position}, {}", show(name))
            }
            Instr::UseFeedback { feedback } => format!("UseFeedback {}", show(feedback)),
            Instr::UseLeaf { leaf } => format!("UseLeaf {leaf:?}"),
            Instr::Call { callee } => format!("Call {callee}"),
            Instr::CallExtreme { callee, function, is_int32 } => {
                format!("CallExtreme {callee}, {function:?}, is_int32={is_int32}")
            }
            Instr::CallArray { callee, kind } => format!("CallArray {callee}, {kind:?}"),
            Instr::Construct { callee, shape } => format!("Construct {callee}, {}", show(shape)),
            Instr::ConstructAny { callee, shape } => format!("ConstructAny {callee}, {shape}"),
            Instr::CallGetter { callee, this } => format!("CallGetter {callee}, {this}"),
            Instr::CallSetter { callee, this, value } => format!("CallSetter {callee}, {this}, {value}"),
            Instr::CallTrap { callee, handler, target, key, proxy, value } => {
                format!("CallTrap {callee}, {handler}, {target}, {key}, {proxy}, {value}")
            }
            Instr::CallForward { callee, this, skip, count } => {
                format!("CallForward {callee}, {this}, skip={skip}, count={count}")
            }
            Instr::CallBound { callee, this, first, second, bound, count } => {
                format!("CallBound {callee}, {this}, {first}, {second}, bound={bound}, count={count}")
            }
            Instr::CallApply { callee, this, list, kinds } => {
                format!("CallApply {callee}, {this}, {list}, {kinds:?}")
            }
            Instr::ResumeGenerator { generator, sent } => format!("ResumeGenerator {generator}, {sent}"),
        }
    }
}

impl Writer {
    /// Fails unless the value has one of these types.
    pub fn guard_type(&mut self, value: Id, types: abi::Types) {
        self.program.instrs.push(Instr::GuardType { value, types });
    }

    /// Fails unless `typeof` gives this for the value.
    pub fn guard_type_name(&mut self, value: Id, name: abi::TypeName) {
        self.program.instrs.push(Instr::GuardTypeName { value, name });
    }

    /// Fails unless the value is an object of this shape.
    pub fn guard_shape(&mut self, object: Id, shape: u32) {
        let shape = self.field(FieldKind::Shape, shape.into());
        self.program.instrs.push(Instr::GuardShape { object, shape });
    }

    /// Fails unless the value has exactly these bits.
    pub fn guard_value(&mut self, value: Id, expected: impl Into<u64>) {
        let expected = self.field(FieldKind::Value, expected.into());
        self.program.instrs.push(Instr::GuardValue { value, expected });
    }

    /// Fails unless the value is a closure of this function.
    pub fn guard_feedback(&mut self, callee: Id, feedback: impl Into<u64>) {
        let feedback = self.field(FieldKind::Value, feedback.into());
        self.program.instrs.push(Instr::GuardFeedback { callee, feedback });
    }

    /// Fails unless the value is an object of this class.
    pub fn guard_class(&mut self, object: Id, class: abi::Class) {
        self.program.instrs.push(Instr::GuardClass { object, class });
    }

    /// Fails unless the value is a callable object.
    pub fn guard_callable(&mut self, callee: Id) {
        self.program.instrs.push(Instr::GuardCallable { callee });
    }

    /// Fails unless the value is an object with one of these kinds of dense elements.
    pub fn guard_elements(&mut self, object: Id, kinds: abi::Elements) {
        self.program.instrs.push(Instr::GuardElements { object, kinds });
    }

    /// Fails if the buffer of a typed array or a DataView is detached.
    pub fn guard_attached(&mut self, view: Id) {
        self.program.instrs.push(Instr::GuardAttached { view });
    }

    /// Fails if the generator is running or has finished.
    pub fn guard_suspended(&mut self, generator: Id) {
        self.program.instrs.push(Instr::GuardSuspended { generator });
    }

    /// Gives a value that the stub holds.
    pub fn load_const(&mut self, value: impl Into<u64>) -> Id {
        let result = self.define();
        let value = self.field(FieldKind::Value, value.into());
        self.program.instrs.push(Instr::LoadConst { result, value });
        result
    }

    /// Gives one of a call's arguments.
    pub fn load_argument(&mut self, index: u32) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadArgument { result, index });
        result
    }

    /// Gives the `new.target` of a construction.
    pub fn load_new_target(&mut self) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadNewTarget { result });
        result
    }

    /// Gives the address of the cache entry, for a helper.
    pub fn load_site(&mut self) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadSite { result });
        result
    }

    /// Calls a helper. One that takes fewer operands ignores the rest.
    pub fn call_helper(&mut self, first: Id, second: Id, helper: abi::Helper) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::CallHelper { result, first, second, helper });
        result
    }

    /// Gives the result of the operation.
    pub fn return_op(&mut self, value: Id) {
        self.program.instrs.push(Instr::Return { value });
    }

    /// Converts a number, a boolean, null or undefined.
    pub fn to_number(&mut self, value: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::ToNumber { result, value });
        result
    }

    /// Fails unless the number is exactly an int32. An index may be negative zero.
    pub fn to_int32(&mut self, number: Id, is_index: bool) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::ToInt32 { result, number, is_index });
        result
    }

    /// Fails unless the result for two int32s is one.
    pub fn int32_arith(&mut self, lhs: Id, rhs: Id, op: abi::Arith) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::Int32Arith { result, lhs, rhs, op });
        result
    }

    /// Computes with two numbers.
    pub fn number_arith(&mut self, lhs: Id, rhs: Id, op: abi::Arith) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::NumberArith { result, lhs, rhs, op });
        result
    }

    /// Computes with the low 32 bits of two numbers. `Ushr` fails past `i32::MAX` unless it `is_wide`.
    pub fn number_bitwise(&mut self, lhs: Id, rhs: Id, op: abi::Bitwise, is_wide: bool) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::NumberBitwise { result, lhs, rhs, op, is_wide });
        result
    }

    /// `Math.clz32` of a number.
    pub fn count_leading_zeros(&mut self, number: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::CountLeadingZeros { result, number });
        result
    }

    /// Applies a function to a number.
    pub fn math(&mut self, number: Id, function: abi::MathFn) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::Math { result, number, function });
        result
    }

    /// Applies a function to two numbers.
    pub fn math2(&mut self, lhs: Id, rhs: Id, function: abi::MathFn2) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::Math2 { result, lhs, rhs, function });
        result
    }

    /// Calls a host's function of up to four numbers, unboxed.
    pub fn call_numeric(&mut self, a: Id, b: Id, c: Id, d: Id, function: impl Into<u64>) -> Id {
        let result = self.define();
        let function = self.field(FieldKind::Value, function.into());
        self.program.instrs.push(Instr::CallNumeric { result, a, b, c, d, function });
        result
    }

    /// Compares two numbers.
    pub fn compare_numbers(&mut self, lhs: Id, rhs: Id, op: abi::Compare) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::CompareNumbers { result, lhs, rhs, op });
        result
    }

    /// Whether two values are the same word.
    pub fn compare_bits(&mut self, lhs: Id, rhs: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::CompareBits { result, lhs, rhs });
        result
    }

    /// Converts to a boolean.
    pub fn is_truthy(&mut self, value: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::IsTruthy { result, value });
        result
    }

    /// `==` on objects, null and undefined.
    pub fn loosely_identical(&mut self, lhs: Id, rhs: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LooselyIdentical { result, lhs, rhs });
        result
    }

    /// Fails unless the BigInt has this size.
    pub fn guard_big_int_size(&mut self, bigint: Id, size: abi::BigIntSize) {
        self.program.instrs.push(Instr::GuardBigIntSize { bigint, size });
    }

    /// Computes with two BigInts of this size. If that is a word, it fails unless the result has it too.
    pub fn big_int_arith(&mut self, lhs: Id, rhs: Id, op: abi::BigIntOp, size: abi::BigIntSize) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::BigIntArith { result, lhs, rhs, op, size });
        result
    }

    /// Compares two BigInts that fit a word.
    pub fn compare_big_ints(&mut self, lhs: Id, rhs: Id, op: abi::Compare, is_signed: bool) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::CompareBigInts { result, lhs, rhs, op, is_signed });
        result
    }

    /// `BigInt.asIntN` or `asUintN`, for from 1 to 64 bits.
    pub fn wrap_big_int(&mut self, bigint: Id, bits: u8, is_signed: bool) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::WrapBigInt { result, bigint, bits, is_signed });
        result
    }

    /// Converts an int32.
    pub fn int32_to_big_int(&mut self, int: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::Int32ToBigInt { result, int });
        result
    }

    /// Converts a BigInt that fits a signed word. It fails past an int32 unless it `is_wide`.
    pub fn big_int_to_number(&mut self, bigint: Id, is_wide: bool) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::BigIntToNumber { result, bigint, is_wide });
        result
    }

    /// Reads a property that the object is known to have.
    pub fn load_slot(&mut self, object: Id, is_inline: bool, slot: Slot) -> Id {
        let result = self.define();
        let slot = self.field(FieldKind::Slot, slot.into());
        self.program.instrs.push(Instr::LoadSlot { result, object, is_inline, slot });
        result
    }

    /// Reads an internal field that holds one of these types, and that only calls change.
    pub fn load_field(&mut self, object: Id, field: u32, types: abi::Types) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadField { result, object, field, types });
        result
    }

    /// Makes one of the library's iterators, which has these three properties.
    pub fn new_iterator(&mut self, source: Id, position: Id, kind: Id, class: abi::Class, shape: u32) -> Id {
        let result = self.define();
        let shape = self.field(FieldKind::Shape, shape.into());
        self.program.instrs.push(Instr::NewIterator { result, source, position, kind, class, shape });
        result
    }

    /// Makes an array whose elements are a list that something else owns, and that may have holes.
    pub fn new_list_view(&mut self, list: Id, shape: u32) -> Id {
        let result = self.define();
        let shape = self.field(FieldKind::Shape, shape.into());
        self.program.instrs.push(Instr::NewListView { result, list, shape });
        result
    }

    /// Overwrites a property with a value that is known to fit its type.
    pub fn store_slot(&mut self, object: Id, value: Id, is_inline: bool, slot: Slot) {
        let slot = self.field(FieldKind::Slot, slot.into());
        self.program.instrs.push(Instr::StoreSlot { object, value, is_inline, slot });
    }

    /// Adds a property, and gives the object the slot's shape. It first gets more slots if it `grows`.
    pub fn add_slot(&mut self, object: Id, value: Id, is_inline: bool, grows: bool, slot: Slot) {
        let slot = self.field(FieldKind::Slot, slot.into());
        self.program.instrs.push(Instr::AddSlot { object, value, is_inline, grows, slot });
    }

    /// Reads a property of an object. Fails unless the runtime's cache has the shape and the key.
    pub fn megamorphic_load(&mut self, object: Id, key: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::MegamorphicLoad { result, object, key });
        result
    }

    /// Assigns to or defines a property of an object. Fails unless the runtime's cache has the shape and the key.
    pub fn megamorphic_store(&mut self, object: Id, key: Id, value: Id, query: abi::Query) {
        self.program.instrs.push(Instr::MegamorphicStore { object, key, value, query });
    }

    /// The value that the runtime's cache has for an object's shape and a key. Fails if it has none.
    pub fn megamorphic_lookup(&mut self, object: Id, key: Id, query: abi::Query) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::MegamorphicLookup { result, object, key, query });
        result
    }

    /// Whether a value is an object that inherits from another. Fails on meeting a proxy.
    pub fn has_prototype(&mut self, value: Id, prototype: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::HasPrototype { result, value, prototype });
        result
    }

    /// Does `ForInKey`. Fails unless the object still has the shape that the keys were listed for.
    pub fn next_key(&mut self, object: Id, keys: Id, index: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::NextKey { result, object, keys, index });
        result
    }

    /// The length of a dense array.
    pub fn load_length(&mut self, array: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadLength { result, array });
        result
    }

    /// Reads a dense element.
    pub fn load_element(&mut self, object: Id, index: Id, kinds: abi::Elements, missing: abi::Missing) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadElement { result, object, index, kinds, missing });
        result
    }

    /// Whether there is a dense element. Fails if the index is negative.
    pub fn has_element(&mut self, object: Id, index: Id, kinds: abi::Elements) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::HasElement { result, object, index, kinds });
        result
    }

    /// Writes a value that the kinds admit, within the length or, if it `appends`, at it.
    pub fn store_element(&mut self, object: Id, index: Id, value: Id, kinds: abi::Elements, appends: bool) {
        self.program.instrs.push(Instr::StoreElement { object, index, value, kinds, appends });
    }

    /// Removes an array's last element. Fails if that is missing.
    pub fn pop_element(&mut self, array: Id, kinds: abi::Elements) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::PopElement { result, array, kinds });
        result
    }

    /// The length of a typed array or a DataView. Fails if it is out of bounds, or is `Fixed` and zero.
    pub fn load_scalar_length(&mut self, array: Id, scalar: abi::Scalar, extent: abi::Extent) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadScalarLength { result, array, scalar, extent });
        result
    }

    /// Reads a typed array. A `Uint32` fails past `i32::MAX` unless it `is_wide`.
    pub fn load_scalar(
        &mut self,
        array: Id,
        index: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        is_wide: bool,
    ) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadScalar { result, array, index, scalar, extent, is_wide });
        result
    }

    /// Writes a number, or a BigInt, to a typed array.
    pub fn store_scalar(
        &mut self,
        array: Id,
        index: Id,
        number: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
    ) {
        self.program.instrs.push(Instr::StoreScalar { array, index, number, scalar, extent });
    }

    /// Reads a DataView. Fails out of bounds, and on a `Uint32` past `i32::MAX` unless it `is_wide`.
    pub fn load_view(
        &mut self,
        view: Id,
        offset: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        swaps: bool,
        is_wide: bool,
    ) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadView { result, view, offset, scalar, extent, swaps, is_wide });
        result
    }

    /// Writes a number or a BigInt to a DataView. Fails out of bounds.
    pub fn store_view(
        &mut self,
        view: Id,
        offset: Id,
        number: Id,
        scalar: abi::Scalar,
        extent: abi::Extent,
        swaps: bool,
    ) {
        self.program.instrs.push(Instr::StoreView { view, offset, number, scalar, extent, swaps });
    }

    /// The length of a string.
    pub fn load_string_length(&mut self, string: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadStringLength { result, string });
        result
    }

    /// Reads a string's code unit. Past the end it fails, or if it `is_lenient`, gives NaN.
    pub fn load_char(&mut self, string: Id, index: Id, is_lenient: bool) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadChar { result, string, index, is_lenient });
        result
    }

    /// Makes a string of a string's code unit, or past the end gives undefined. Fails if the index is negative.
    pub fn load_letter(&mut self, string: Id, index: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadLetter { result, string, index });
        result
    }

    /// Makes a string of an int32's low 16 bits.
    pub fn char_to_string(&mut self, code: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::CharToString { result, code });
        result
    }

    /// The length of a tuple, or the number of a record's fields.
    pub fn load_item_count(&mut self, compound: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadItemCount { result, compound });
        result
    }

    /// Reads an item. Fails unless the int32 is in bounds.
    pub fn load_item(&mut self, compound: Id, index: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadItem { result, compound, index });
        result
    }

    /// The tuple of a record's keys.
    pub fn load_keys(&mut self, record: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadKeys { result, record });
        result
    }

    /// The compound that stands for all that are strictly equal to this one.
    pub fn load_twin(&mut self, compound: Id) -> Id {
        let result = self.define();
        self.program.instrs.push(Instr::LoadTwin { result, compound });
        result
    }

    /// Does `WithField` for a primitive and a small record, which has the name at this position.
    pub fn replace_field(&mut self, record: Id, value: Id, position: u32, name: impl Into<u64>) -> Id {
        let result = self.define();
        let name = self.field(FieldKind::Value, name.into());
        self.program.instrs.push(Instr::ReplaceField { result, record, value, position, name });
        result
    }

    /// Has the call that follows run with the site's own copy of the callee's feedback.
    pub fn use_feedback(&mut self, feedback: impl Into<u64>) {
        let feedback = self.field(FieldKind::Value, feedback.into());
        self.program.instrs.push(Instr::UseFeedback { feedback });
    }

    /// Says that the call that follows is of this leaf, with operands that it admits.
    pub fn use_leaf(&mut self, leaf: abi::Leaf) {
        self.program.instrs.push(Instr::UseLeaf { leaf });
    }

    /// Makes the call, or the construction by a callee that makes its own `this`, as the site has it.
    pub fn call(&mut self, callee: Id) {
        self.program.instrs.push(Instr::Call { callee });
    }

    /// Makes a call of `Math.min` or `Math.max`, whose arguments are guarded numbers, or with `is_int32` integers.
    pub fn call_extreme(&mut self, callee: Id, function: abi::MathFn2, is_int32: bool) {
        self.program.instrs.push(Instr::CallExtreme { callee, function, is_int32 });
    }

    /// Makes a call or a construction of `Array`, whose arguments are guarded to be elements of this kind.
    pub fn call_array(&mut self, callee: Id, kind: abi::Elements) {
        self.program.instrs.push(Instr::CallArray { callee, kind });
    }

    /// Makes the construction, with a new object of this shape as `this`.
    pub fn construct(&mut self, callee: Id, shape: u32) {
        let shape = self.field(FieldKind::Shape, shape.into());
        self.program.instrs.push(Instr::Construct { callee, shape });
    }

    /// Like `Construct`, for a shape whose id is an int32.
    pub fn construct_any(&mut self, callee: Id, shape: Id) {
        self.program.instrs.push(Instr::ConstructAny { callee, shape });
    }

    /// Calls with no arguments.
    pub fn call_getter(&mut self, callee: Id, this: Id) {
        self.program.instrs.push(Instr::CallGetter { callee, this });
    }

    /// Calls with one argument.
    pub fn call_setter(&mut self, callee: Id, this: Id, value: Id) {
        self.program.instrs.push(Instr::CallSetter { callee, this, value });
    }

    /// Calls a function of the library that does an access through a proxy, with the handler as `this`.
    pub fn call_trap(&mut self, callee: Id, handler: Id, target: Id, key: Id, proxy: Id, value: Id) {
        self.program.instrs.push(Instr::CallTrap { callee, handler, target, key, proxy, value });
    }

    /// Calls with the site's `count` arguments, but for the first `skip`.
    pub fn call_forward(&mut self, callee: Id, this: Id, skip: u32, count: u32) {
        self.program.instrs.push(Instr::CallForward { callee, this, skip, count });
    }

    /// Calls with the first `bound` of two values, and then the site's `count` arguments.
    pub fn call_bound(&mut self, callee: Id, this: Id, first: Id, second: Id, bound: u32, count: u32) {
        self.program.instrs.push(Instr::CallBound { callee, this, first, second, bound, count });
    }

    /// Calls with the boxed, dense elements of an array or of unchanged `arguments`. Fails if there are very many.
    pub fn call_apply(&mut self, callee: Id, this: Id, list: Id, kinds: abi::Elements) {
        self.program.instrs.push(Instr::CallApply { callee, this, list, kinds });
    }

    /// Sends a value to a suspended generator, as its `next` does.
    pub fn resume_generator(&mut self, generator: Id, sent: Id) {
        self.program.instrs.push(Instr::ResumeGenerator { generator, sent });
    }
}

colobus_persist::persist!(enum Instr {
    GuardType { value, types },
    GuardTypeName { value, name },
    GuardShape { object, shape },
    GuardValue { value, expected },
    GuardFeedback { callee, feedback },
    GuardClass { object, class },
    GuardCallable { callee },
    GuardElements { object, kinds },
    GuardAttached { view },
    GuardSuspended { generator },
    LoadConst { result, value },
    LoadArgument { result, index },
    LoadNewTarget { result },
    LoadSite { result },
    CallHelper { result, first, second, helper },
    Return { value },
    ToNumber { result, value },
    ToInt32 { result, number, is_index },
    Int32Arith { result, lhs, rhs, op },
    NumberArith { result, lhs, rhs, op },
    NumberBitwise { result, lhs, rhs, op, is_wide },
    CountLeadingZeros { result, number },
    Math { result, number, function },
    Math2 { result, lhs, rhs, function },
    CallNumeric { result, a, b, c, d, function },
    CompareNumbers { result, lhs, rhs, op },
    CompareBits { result, lhs, rhs },
    IsTruthy { result, value },
    LooselyIdentical { result, lhs, rhs },
    GuardBigIntSize { bigint, size },
    BigIntArith { result, lhs, rhs, op, size },
    CompareBigInts { result, lhs, rhs, op, is_signed },
    WrapBigInt { result, bigint, bits, is_signed },
    Int32ToBigInt { result, int },
    BigIntToNumber { result, bigint, is_wide },
    LoadSlot { result, object, is_inline, slot },
    LoadField { result, object, field, types },
    NewIterator { result, source, position, kind, class, shape },
    NewListView { result, list, shape },
    StoreSlot { object, value, is_inline, slot },
    AddSlot { object, value, is_inline, grows, slot },
    MegamorphicLoad { result, object, key },
    MegamorphicStore { object, key, value, query },
    MegamorphicLookup { result, object, key, query },
    HasPrototype { result, value, prototype },
    NextKey { result, object, keys, index },
    LoadLength { result, array },
    LoadElement { result, object, index, kinds, missing },
    HasElement { result, object, index, kinds },
    StoreElement { object, index, value, kinds, appends },
    PopElement { result, array, kinds },
    LoadScalarLength { result, array, scalar, extent },
    LoadScalar { result, array, index, scalar, extent, is_wide },
    StoreScalar { array, index, number, scalar, extent },
    LoadView { result, view, offset, scalar, extent, swaps, is_wide },
    StoreView { view, offset, number, scalar, extent, swaps },
    LoadStringLength { result, string },
    LoadChar { result, string, index, is_lenient },
    LoadLetter { result, string, index },
    CharToString { result, code },
    LoadItemCount { result, compound },
    LoadItem { result, compound, index },
    LoadKeys { result, record },
    LoadTwin { result, compound },
    ReplaceField { result, record, value, position, name },
    UseFeedback { feedback },
    UseLeaf { leaf },
    Call { callee },
    CallExtreme { callee, function, is_int32 },
    CallArray { callee, kind },
    Construct { callee, shape },
    ConstructAny { callee, shape },
    CallGetter { callee, this },
    CallSetter { callee, this, value },
    CallTrap { callee, handler, target, key, proxy, value },
    CallForward { callee, this, skip, count },
    CallBound { callee, this, first, second, bound, count },
    CallApply { callee, this, list, kinds },
    ResumeGenerator { generator, sent },
});
