//! The objects that the language gives every realm, and how those of other libraries are named.

use colobus_abi::{ErrorKind, Scalar, indexed_enum};

use crate::{Blueprint, Cx, Object, Realm};

indexed_enum! {
    /// Each is made on first use, from the library's blueprint.
    pub enum Intrinsic {
        Global,
        /// What the free names of self-hosted code refer to.
        SelfHostedGlobal,
        Math,
        Json,
        Reflect,
        Atomics,
        Proxy,
        Eval,
        ThrowTypeError,
        ParseInt,
        ParseFloat,
        ArrayValues,
        ArrayToString,
        GeneratorPrototype,
        AsyncGeneratorPrototype,
        AsyncIteratorPrototype,
        AsyncFromSyncIteratorPrototype,
        ArrayIteratorPrototype,
        StringIteratorPrototype,
        MapIteratorPrototype,
        SetIteratorPrototype,
        RegExpStringIteratorPrototype,
        IteratorHelperPrototype,
        WrappedIteratorPrototype,
        Object, ObjectPrototype,
        Function, FunctionPrototype,
        Array, ArrayPrototype,
        String, StringPrototype,
        Number, NumberPrototype,
        Boolean, BooleanPrototype,
        Symbol, SymbolPrototype,
        BigInt, BigIntPrototype,
        Date, DatePrototype,
        RegExp, RegExpPrototype,
        Promise, PromisePrototype,
        Map, MapPrototype,
        Set, SetPrototype,
        WeakMap, WeakMapPrototype,
        WeakSet, WeakSetPrototype,
        WeakRef, WeakRefPrototype,
        FinalizationRegistry, FinalizationRegistryPrototype,
        Iterator, IteratorPrototype,
        GeneratorFunction, GeneratorFunctionPrototype,
        AsyncFunction, AsyncFunctionPrototype,
        AsyncGeneratorFunction, AsyncGeneratorFunctionPrototype,
        DisposableStack, DisposableStackPrototype,
        AsyncDisposableStack, AsyncDisposableStackPrototype,
        ArrayBuffer, ArrayBufferPrototype,
        SharedArrayBuffer, SharedArrayBufferPrototype,
        DataView, DataViewPrototype,
        TypedArray, TypedArrayPrototype,
        // Globals only where the host asks for them.
        Record,
        Tuple, TuplePrototype,

        // In the order of `ErrorKind`.
        Error, ErrorPrototype,
        EvalError, EvalErrorPrototype,
        RangeError, RangeErrorPrototype,
        ReferenceError, ReferenceErrorPrototype,
        SyntaxError, SyntaxErrorPrototype,
        TypeError, TypeErrorPrototype,
        UriError, UriErrorPrototype,
        AggregateError, AggregateErrorPrototype,
        SuppressedError, SuppressedErrorPrototype,
        // In the order of `Scalar`.
        Int8Array, Int8ArrayPrototype,
        Uint8Array, Uint8ArrayPrototype,
        Uint8ClampedArray, Uint8ClampedArrayPrototype,
        Int16Array, Int16ArrayPrototype,
        Uint16Array, Uint16ArrayPrototype,
        Int32Array, Int32ArrayPrototype,
        Uint32Array, Uint32ArrayPrototype,
        Float16Array, Float16ArrayPrototype,
        Float32Array, Float32ArrayPrototype,
        Float64Array, Float64ArrayPrototype,
        BigInt64Array, BigInt64ArrayPrototype,
        BigUint64Array, BigUint64ArrayPrototype,
    }
}

impl Intrinsic {
    pub const fn error(kind: ErrorKind) -> Intrinsic {
        Intrinsic::from_index(Intrinsic::Error as usize + kind as usize * 2)
    }

    pub const fn typed_array(scalar: Scalar) -> Intrinsic {
        Intrinsic::from_index(Intrinsic::Int8Array as usize + scalar as usize * 2)
    }

    /// The `prototype` of a constructor, which is listed just after it.
    pub const fn prototype(self) -> Intrinsic {
        Intrinsic::from_index(self as usize + 1)
    }
}

/// Names an object that each realm makes once, on first use. The language's own are named by [`Intrinsic`].
/// Any other is named by its [`Blueprint`], which must be a `static`, and needs no registering.
pub trait ToIntrinsic: Copy {
    fn in_realm(self, cx: &Cx, realm: Realm) -> Object;
}

impl ToIntrinsic for Intrinsic {
    #[inline]
    fn in_realm(self, cx: &Cx, realm: Realm) -> Object {
        realm.0.intrinsics[self as usize].get().unwrap_or_else(|| realm.make_standard(cx, self))
    }
}

impl ToIntrinsic for &'static Blueprint {
    fn in_realm(self, cx: &Cx, realm: Realm) -> Object {
        let made = realm.0.added.borrow().get(self);
        made.unwrap_or_else(|| realm.make_added(cx, self))
    }
}

/// Either kind of name, for the tables of a library.
#[derive(Clone, Copy)]
pub enum AnyIntrinsic {
    Standard(Intrinsic),
    Added(&'static Blueprint),
}

impl ToIntrinsic for AnyIntrinsic {
    fn in_realm(self, cx: &Cx, realm: Realm) -> Object {
        match self {
            AnyIntrinsic::Standard(intrinsic) => intrinsic.in_realm(cx, realm),
            AnyIntrinsic::Added(blueprint) => blueprint.in_realm(cx, realm),
        }
    }
}
