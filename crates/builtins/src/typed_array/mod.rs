//! [TypedArray objects](https://tc39.es/ecma262/#sec-typedarray-objects).

mod base64;
mod construct;
mod copy;
mod order;
mod read;

use colobus_abi::{Inlinable, Scalar};
use colobus_vm::{
    Args, Blueprint, Cx, Intrinsic, JsResult, Member, MemberValue, Name, NativeDef, SelfHostedScript,
    Signature, Value, View, leaf, type_error,
};

use crate::array::iterator;
use crate::array::join::{join_elements, join_localized};
use crate::operations::IterationKind;
use crate::operations::callee_name;
use crate::operations::iterator_state::iterator_method;

static CALLBACKS: SelfHostedScript =
    SelfHostedScript { name: "typed_array/callbacks.js", text: include_str!("callbacks.js") };

/// What `callbacks.js` calls.
pub const SELF_HOSTED: &[Member] = &[
    Member::method("typedArrayLength", 2, |cx, args| {
        let array = View::typed_array(args.get(0)).ok_or_else(|| not_typed_array(cx))?;
        let len = array.length();
        if len == 0 {
            array.checked_length(cx, &args.get(1).to_js_string(cx)?.to_utf8(cx)?)?;
        }
        Ok(len.into())
    }),
    Member::method("typedArraySpeciesCreate", 2, |cx, args| {
        let exemplar = View::typed_array(args.get(0)).ok_or_else(|| not_typed_array(cx))?;
        Ok(construct::species_create(cx, exemplar, args.from(1))?.into())
    }),
    Member::method("typedArrayCopy", 1, |cx, args| {
        Ok(construct::duplicate(cx, checked(cx, args, args.get(0))?.0)?.into())
    }),
    Member::self_hosted("typedArraySortWith", &CALLBACKS, "sort"),
    Member::method("typedArraySort", 1, |cx, args| order::sort(cx, checked(cx, args, args.get(0))?.0)),
];

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("TypedArray", 0, |cx, _| {
        Err(type_error!(cx, "Abstract class TypedArray not directly constructable"))
    }),
    &[&[
        Member::prototype(Intrinsic::TypedArrayPrototype),
        Member::method("of", 0, construct::of),
        Member::method("from", 1, construct::from),
        Member::species(),
    ]],
);

macro_rules! callbacks {
    ($($name:literal)*) => { &[$(Member::self_hosted($name, &CALLBACKS, $name)),*] };
}

pub static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[
        Member::intrinsic("constructor", Intrinsic::TypedArray),
        Member::inlined_getter(
            "buffer",
            |cx, args| Ok(this_array(cx, args)?.buffer().into()),
            Inlinable::ViewBuffer { is_data_view: false },
        ),
        Member::native_getter(
            leaf!("byteLength", 0, Signature::EXTENT, |cx, args| {
                Ok(this_array(cx, args)?.bytes().len().into())
            })
            .inlined(Inlinable::ViewByteLength { is_data_view: false }),
        ),
        Member::native_getter(
            leaf!("byteOffset", 0, Signature::EXTENT, |cx, args| {
                let array = this_array(cx, args)?;
                Ok(array.try_bytes().map_or(0, |_| array.byte_offset()).into())
            })
            .inlined(Inlinable::ViewByteOffset { is_data_view: false }),
        ),
        Member::inlined_getter(
            "length",
            |cx, args| Ok(this_array(cx, args)?.length().into()),
            Inlinable::TypedArrayLength,
        ),
        Member::native(iterator_method!("entries", TypedArray, Entries, iterate)),
        Member::native(iterator_method!("keys", TypedArray, Keys, iterate)),
        Member::native(iterator_method!("values", TypedArray, Values, iterate)),
        Member::new("", MemberValue::Alias("values")).keyed(Name::SymbolIterator),
        Member::method("at", 1, read::at),
        Member::method("includes", 1, read::includes),
        Member::method("indexOf", 1, read::index_of),
        Member::method("lastIndexOf", 1, read::last_index_of),
        Member::method("join", 1, |cx, args| {
            valid_this(cx, args)
                .and_then(|(array, len)| join_elements(cx, array.object(), len as u64, args.get(0)))
        }),
        Member::method("toLocaleString", 0, |cx, args| {
            valid_this(cx, args).and_then(|(array, len)| join_localized(cx, array.object(), len as u64, args))
        }),
        Member::intrinsic("toString", Intrinsic::ArrayToString),
        Member::method("copyWithin", 2, copy::copy_within),
        Member::method("fill", 1, copy::fill),
        Member::method("set", 1, copy::set),
        Member::method("slice", 2, copy::slice),
        Member::method("subarray", 2, copy::subarray),
        Member::method("with", 2, copy::with),
        Member::method("reverse", 0, |cx, args| order::reverse(cx, valid_this(cx, args)?.0)),
        Member::method("toReversed", 0, |cx, args| {
            order::reverse(cx, construct::duplicate(cx, valid_this(cx, args)?.0)?)
        }),
        Member::getter("[Symbol.toStringTag]", |cx, args| {
            Ok(View::typed_array(args.this())
                .map_or(Value::UNDEFINED, |array| cx.atom(name_of(array.scalar())).into()))
        })
        .keyed(Name::SymbolToStringTag),
    ],
    callbacks!("every" "some" "forEach" "map" "filter" "reduce" "reduceRight" "sort" "toSorted"),
    callbacks!("find" "findIndex" "findLast" "findLastIndex"),
]);

/// The blueprints of each concrete constructor and its prototype, with any members of their own.
macro_rules! concrete {
    ($($name:ident $scalar:ident $(($statics:expr, $methods:expr))?,)*) => {
        static CONCRETE: [[Blueprint; 2]; Scalar::ALL.len()] = [$([
            Blueprint::function(
                NativeDef::constructor(stringify!($name), 3, |cx, args| construct::construct(cx, args, Scalar::$scalar)),
                &[&[Member::prototype(Intrinsic::$name.prototype()), element_size(Scalar::$scalar)], $($statics)?],
            )
            .inheriting(Intrinsic::TypedArray),
            Blueprint::object(&[
                &[Member::intrinsic("constructor", Intrinsic::$name), element_size(Scalar::$scalar)],
                $($methods)?
            ])
            .inheriting(Intrinsic::TypedArrayPrototype),
        ]),*];

        fn name_of(scalar: Scalar) -> &'static str {
            match scalar { $(Scalar::$scalar => stringify!($name)),* }
        }
    };
}

concrete! {
    Int8Array Int8,
    Uint8Array Uint8 (base64::STATICS, base64::METHODS),
    Uint8ClampedArray Uint8Clamped,
    Int16Array Int16,
    Uint16Array Uint16,
    Int32Array Int32,
    Uint32Array Uint32,
    Float16Array Float16,
    Float32Array Float32,
    Float64Array Float64,
    BigInt64Array BigInt64,
    BigUint64Array BigUint64,
}

const fn element_size(scalar: Scalar) -> Member {
    Member::constant("BYTES_PER_ELEMENT", scalar.size() as f64)
}

pub fn blueprint(intrinsic: Intrinsic) -> Option<&'static Blueprint> {
    CONCRETE.as_flattened().get((intrinsic as usize).checked_sub(Intrinsic::Int8Array as usize)?)
}

#[cold]
fn not_typed_array(cx: &Cx) -> colobus_vm::Throw {
    type_error!(cx, "this is not a typed array")
}

#[inline]
fn this_array(cx: &Cx, args: Args<'_>) -> JsResult<View> {
    View::typed_array(args.this()).ok_or_else(|| not_typed_array(cx))
}

/// [ValidateTypedArray](https://tc39.es/ecma262/#sec-validatetypedarray), and the length.
#[inline]
fn checked(cx: &Cx, args: Args<'_>, value: Value) -> JsResult<(View, usize)> {
    let array = View::typed_array(value).ok_or_else(|| not_typed_array(cx))?;
    Ok((array, array.checked_length(cx, callee_name(args))?))
}

#[inline]
fn valid_this(cx: &Cx, args: Args<'_>) -> JsResult<(View, usize)> {
    checked(cx, args, args.this())
}

fn iterate(cx: &Cx, args: Args<'_>, kind: IterationKind) -> JsResult<Value> {
    Ok(iterator::create(cx, valid_this(cx, args)?.0.object(), kind))
}
