//! The abstract operations that several families of built-ins share.

mod iteration;
pub mod iterator_state;
mod receiver;

use colobus_vm::{
    Args, Class, Cx, GcVec, History, Intrinsic, JsResult, Name, Object, Throw, ToIntrinsic, ToKey, Value,
    type_error,
};
pub use colobus_vm::{from_descriptor, to_descriptor};
pub use iteration::{IteratorRecord, group_by, iterate, iterator_result, read_entry};
pub use iterator_state::{IterationKind, IteratorType};
pub use receiver::{
    added_prototype, branded_this, class_this, constructed_prototype, payload_this, require_new,
};

/// Refuses a receiver that lacks the internal slots that `method` needs.
#[cold]
pub fn incompatible(cx: &Cx, method: &str, this: Value) -> Throw {
    type_error!(cx, "Method {method} called on incompatible receiver {}", cx.describe(this))
}

/// The value, if it can be called.
#[inline]
pub fn callable(cx: &Cx, value: Value) -> JsResult<Value> {
    if value.is_callable() { Ok(value) } else { Err(cx.throw_not_callable(value)) }
}

/// A method of an intrinsic, unless a script has replaced it.
pub fn original_method(cx: &Cx, holder: Intrinsic, name: Name) -> Option<Value> {
    let holder = cx.intrinsic(holder);
    let property = holder.find_named(cx, name.to_key(cx))?;
    property.history.contains(History::ORIGINAL).then(|| holder.read_named(property).value)
}

/// See [`colobus_vm::StandardLibrary::drain`].
pub fn drain(cx: &Cx, record: IteratorRecord, array: Object) -> JsResult<bool> {
    Ok(crate::string::iterator::drain(cx, record, array)?
        || crate::collection::iterator::drain(cx, record, array)?)
}

/// The name of the running native, for messages.
pub fn callee_name(args: Args<'_>) -> &'static str {
    args.callee_name()
}

/// The receiver of a method of `owner.prototype`, unless it is null or undefined.
#[inline]
pub fn coercible_this(cx: &Cx, args: Args<'_>, owner: &str) -> JsResult<Value> {
    if args.this().is_nullish() {
        return Err(type_error!(cx, "{owner}.prototype.{} called on null or undefined", callee_name(args)));
    }
    Ok(args.this())
}

/// The receiver if it is a primitive whose wrapper has this class, or what such a wrapper holds.
#[inline]
pub fn primitive_this(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Value> {
    let primitive = args.this().as_class(class).map_or(args.this(), |wrapper| wrapper.field(0));
    if primitive.wrapper().is_some_and(|(wrapper, _)| wrapper == class) {
        return Ok(primitive);
    }
    Err(type_error!(cx, "{class:?}.prototype.{} requires that 'this' be a {class:?}", callee_name(args)))
}

/// What the constructor of a primitive type returns: the primitive, or under `new` its wrapper.
pub fn wrap_if_constructing(cx: &Cx, args: Args<'_>, primitive: Value) -> JsResult<Value> {
    let Some((class, default)) = args.new_target().and(primitive.wrapper()) else { return Ok(primitive) };
    Ok(Object::new(cx, class, Some(new_prototype(cx, args, default)?), &[primitive]).into())
}

/// The prototype of the object that a running constructor makes.
#[inline]
pub fn new_prototype(cx: &Cx, args: Args<'_>, default: impl ToIntrinsic) -> JsResult<Object> {
    match args.new_target().filter(|&target| target != args.callee()) {
        Some(target) => target.instance_prototype(cx, default),
        None => Ok(cx.intrinsic(default)),
    }
}

/// [CreateArrayFromList](https://tc39.es/ecma262/#sec-createarrayfromlist), without a copy.
#[inline]
pub fn array_of(cx: &Cx, elements: GcVec) -> Value {
    Object::array_from_list(cx, cx.realm().array_shape(cx), elements, &[]).into()
}

/// [IsArray](https://tc39.es/ecma262/#sec-isarray)
#[inline]
pub fn is_array(cx: &Cx, value: Value) -> JsResult<bool> {
    let Some(mut object) = value.as_object() else { return Ok(false) };
    while object.is_proxy() {
        object = object
            .proxy_target()
            .ok_or_else(|| type_error!(cx, "Cannot perform 'IsArray' on a proxy that has been revoked"))?;
    }
    Ok(object.class() == Class::Array)
}

/// [SpeciesConstructor](https://tc39.es/ecma262/#sec-speciesconstructor)
pub fn species_constructor(cx: &Cx, object: Object, default: Intrinsic) -> JsResult<Value> {
    let species = match object.get(cx, Name::Constructor)?.defined() {
        Some(constructor) if constructor.is_object() => constructor.get(cx, Name::SymbolSpecies)?,
        Some(_) => return Err(type_error!(cx, "The .constructor property is not an object")),
        None => Value::UNDEFINED,
    };
    if species.is_nullish() {
        Ok(cx.intrinsic(default).into())
    } else if species.is_constructor() {
        Ok(species)
    } else {
        Err(type_error!(cx, "object.constructor[Symbol.species] is not a constructor"))
    }
}

/// The `end` argument of a method like `slice`, which defaults to the length.
#[inline]
pub fn relative_end(cx: &Cx, end: Value, length: u64) -> JsResult<u64> {
    end.defined().map_or(Ok(length), |end| end.to_relative_index(cx, length))
}

/// The argument of a method like `at` as an index, unless it is out of bounds.
#[inline]
pub fn index_from_either_end(cx: &Cx, index: Value, length: u64) -> JsResult<Option<u64>> {
    let relative = index.to_saturated(cx)?;
    let index = if relative < 0 { length.checked_add_signed(relative) } else { Some(relative as u64) };
    Ok(index.filter(|&index| index < length))
}
