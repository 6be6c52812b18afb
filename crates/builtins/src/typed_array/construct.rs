//! Making typed arrays.

use colobus_abi::Scalar;
use colobus_vm::{
    Args, Buffer, Class, Cx, GcVec, Intrinsic, JsResult, Name, Object, Value, View, limits, ops, range_error,
    type_error,
};

use super::copy::{copy_array_like, copy_elements};
use super::name_of;
use crate::buffer::array_buffer::attached_length;
use crate::operations::{IteratorRecord, callable, constructed_prototype, species_constructor};

fn allocate_with(cx: &Cx, scalar: Scalar, prototype: Object, len: u64) -> JsResult<View> {
    if len > (limits::MAX_BUFFER_BYTES / scalar.size()) as u64 {
        return Err(range_error!(cx, "Invalid typed array length: {len}"));
    }
    let bytes = len * scalar.size() as u64;
    let buffer =
        Buffer::new(cx, Class::ArrayBuffer, cx.intrinsic(Intrinsic::ArrayBufferPrototype), bytes, None)?;
    Ok(View::new(cx, scalar.class(), prototype, buffer, 0, Some(len as usize)))
}

/// Zeros, in an array of the current realm.
pub fn allocate(cx: &Cx, scalar: Scalar, len: usize) -> JsResult<View> {
    allocate_with(cx, scalar, cx.intrinsic(Intrinsic::typed_array(scalar).prototype()), len as u64)
}

pub fn duplicate(cx: &Cx, array: View) -> JsResult<View> {
    let copy = allocate(cx, array.scalar(), array.length())?;
    copy.bytes().copy_in_strides(cx, array.bytes()).map(|()| copy)
}

/// <https://tc39.es/ecma262/#sec-typedarray>
pub fn construct(cx: &Cx, args: Args<'_>, scalar: Scalar) -> JsResult<Value> {
    let prototype = || constructed_prototype(cx, args, Intrinsic::typed_array(scalar));
    let Some(source) = args.get(0).as_object() else {
        crate::operations::require_new(cx, args)?;
        let len = args.get(0).to_index(cx, "typed array length")?;
        return Ok(allocate_with(cx, scalar, prototype()?, len)?.into());
    };
    let prototype = prototype()?;
    if let Some(buffer) = Buffer::from_value(source.into()) {
        view_of(cx, scalar, prototype, buffer, args.from(1)).map(Value::from)
    } else if let Some(source) = View::typed_array(source.into()) {
        let array = allocate_with(cx, scalar, prototype, source.checked_length(cx, name_of(scalar))? as u64)?;
        copy_elements(cx, array, 0, source).map(|()| array.into())
    } else {
        let (source, len) = elements_of(cx, source.into())?;
        let array = allocate_with(cx, scalar, prototype, len)?;
        copy_array_like(cx, array, 0, source, len as usize).map(|()| array.into())
    }
}

/// [InitializeTypedArrayFromArrayBuffer](https://tc39.es/ecma262/#sec-initializetypedarrayfromarraybuffer).
/// `extent` may have an offset and a length.
fn view_of(cx: &Cx, scalar: Scalar, prototype: Object, buffer: Buffer, extent: &[Value]) -> JsResult<View> {
    let (name, size) = (name_of(scalar), scalar.size() as u64);
    let offset = extent.first().map_or(Ok(0), |offset| offset.to_index(cx, "typed array offset"))?;
    if offset % size != 0 {
        return Err(range_error!(cx, "start offset of {name} should be a multiple of {size}"));
    }
    let len = extent
        .get(1)
        .and_then(|len| len.defined())
        .map(|len| len.to_index(cx, "typed array length"))
        .transpose()?;
    let Some(room) = (attached_length(cx, name, buffer)? as u64).checked_sub(offset) else {
        return Err(range_error!(cx, "Start offset {offset} is outside the bounds of the buffer"));
    };
    let len = match len {
        None if buffer.max_len().is_some() => None,
        None if room % size != 0 => {
            return Err(range_error!(cx, "byte length of {name} should be a multiple of {size}"));
        }
        Some(len) if len * size > room => return Err(range_error!(cx, "Invalid typed array length: {len}")),
        _ => Some(len.unwrap_or(room / size) as usize),
    };
    Ok(View::new(cx, scalar.class(), prototype, buffer, offset as usize, len))
}

/// What an iterable gives or an array-like has, as an array-like and its length.
fn elements_of(cx: &Cx, source: Value) -> JsResult<(Object, u64)> {
    let mut values = GcVec::new(cx);
    let untouched = source.as_object().filter(|_| !ops::array_cursor(cx, source).is_undefined());
    if let Some(dense) = untouched.and_then(|array| array.readable_elements(cx)) {
        values = GcVec::with_capacity(cx, dense.len())?;
        (0..dense.len()).try_for_each(|index| values.push(cx, dense.get(index).unwrap_or_default()))?;
    } else if let Some(method) = source.get_method(cx, Name::SymbolIterator)? {
        IteratorRecord::from_method(cx, source, method)?.for_each(cx, |value| values.push(cx, value))?;
    } else {
        let array_like = source.to_object(cx)?;
        return Ok((array_like, array_like.length(cx)?));
    }
    Ok((Object::try_array(cx, &values)?, values.len() as u64))
}

/// [TypedArrayCreateFromCtor](https://tc39.es/ecma262/#sec-typedarraycreatefromctor)
fn create(cx: &Cx, constructor: Value, arguments: &[Value]) -> JsResult<View> {
    let made = cx.construct(constructor, constructor, arguments)?.into();
    let array = View::typed_array(made)
        .ok_or_else(|| type_error!(cx, "{} is not a typed array", cx.describe(made)))?;
    let len = array.checked_length(cx, "construction")?;
    if matches!(arguments, [wanted] if wanted.as_number() > Some(len as f64)) {
        return Err(type_error!(cx, "Derived TypedArray constructor created an array which was too small"));
    }
    Ok(array)
}

/// [TypedArraySpeciesCreate](https://tc39.es/ecma262/#typedarray-species-create)
pub fn species_create(cx: &Cx, exemplar: View, arguments: &[Value]) -> JsResult<View> {
    let constructor = species_constructor(cx, exemplar.object(), Intrinsic::typed_array(exemplar.scalar()))?;
    let (scalar, own) = (exemplar.scalar(), Intrinsic::typed_array(exemplar.scalar()));
    if constructor == cx.intrinsic(own).into() {
        let prototype = cx.intrinsic(own.prototype());
        return match Buffer::from_value(arguments[0]) {
            Some(buffer) => view_of(cx, scalar, prototype, buffer, &arguments[1..]),
            None => allocate_with(cx, scalar, prototype, arguments[0].to_length(cx)?),
        };
    }
    let array = create(cx, constructor, arguments)?;
    super::copy::check_content(cx, array, exemplar).map(|()| array)
}

fn this_constructor(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let refuse = || type_error!(cx, "{} is not a constructor", cx.describe(args.this()));
    args.this().is_constructor().then_some(args.this()).ok_or_else(refuse)
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.of>
pub fn of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let array = create(cx, this_constructor(cx, args)?, &[args.len().into()])?;
    (0..args.len()).try_for_each(|index| array.set(cx, index, args.get(index))).map(|()| array.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.from>
pub fn from(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let constructor = this_constructor(cx, args)?;
    let mapper = args.get(1).defined().map(|mapper| callable(cx, mapper)).transpose()?;
    let (source, len) = elements_of(cx, args.get(0))?;
    let array = create(cx, constructor, &[len.into()])?;
    for index in 0..len {
        let value = cx.poll().and_then(|()| source.get(cx, index))?;
        let mapped =
            mapper.map_or(Ok(value), |mapper| cx.call(mapper, args.get(2), &[value, index.into()]))?;
        array.set(cx, index as usize, mapped)?;
    }
    Ok(array.into())
}
