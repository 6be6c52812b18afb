//! The methods that move runs of elements.

use colobus_abi::Scalar;
use colobus_vm::{Args, Bytes, Cx, Element, JsResult, Object, Value, View, range_error, type_error};

use super::construct::{allocate, duplicate, species_create};
use super::{this_array, valid_this};
use crate::operations::relative_end;

pub fn check_content(cx: &Cx, one: View, other: View) -> JsResult<()> {
    if one.scalar().is_bigint() == other.scalar().is_bigint() {
        return Ok(());
    }
    Err(type_error!(cx, "Cannot mix BigInt and other types, use explicit conversions"))
}

/// The bytes of the elements from `start` on.
fn bytes_from(array: View, start: usize) -> Bytes {
    array.bytes().skip(start * array.scalar().size())
}

/// Converts as many elements as both have, from first to last.
fn convert(cx: &Cx, (to, target): (Scalar, Bytes), (from, source): (Scalar, Bytes)) -> JsResult<()> {
    let count = (target.len() / to.size()).min(source.len() / from.size());
    if to == from || to.is_bigint() {
        for offset in (0..count * to.size()).step_by(to.size()) {
            cx.poll()?;
            target.store(offset, to.size(), source.load(offset, to.size()));
        }
        return Ok(());
    }
    // They pass through a block of doubles, so that each type needs a loop for reading and one for writing.
    let mut block = [0.0; 64];
    for start in (0..count).step_by(block.len()) {
        cx.poll()?;
        let numbers = &mut block[..(count - start).min(64)];
        from.decode_all(source.skip(start * from.size()), numbers);
        to.encode_all(numbers, target.skip(start * to.size()));
    }
    Ok(())
}

fn may_overlap(one: View, other: View) -> bool {
    one.buffer() == other.buffer() || one.buffer().shared_block().and(other.buffer().shared_block()).is_some()
}

/// Writes what `source` holds now into `target`, from `offset` on.
pub fn copy_elements(cx: &Cx, target: View, offset: usize, source: View) -> JsResult<()> {
    check_content(cx, target, source)?;
    let (to, from) = (target.scalar(), source.scalar());
    let clamps = to == Scalar::Uint8Clamped && from == Scalar::Int8;
    if to == from || to.size() == from.size() && !to.is_float() && !from.is_float() && !clamps {
        return bytes_from(target, offset).copy_in_strides(cx, source.bytes());
    }
    let source = if may_overlap(target, source) { duplicate(cx, source)? } else { source };
    convert(cx, (to, bytes_from(target, offset)), (from, source.bytes()))
}

pub fn copy_array_like(cx: &Cx, target: View, offset: usize, source: Object, len: usize) -> JsResult<()> {
    (0..len).try_for_each(|index| {
        cx.poll()?;
        target.set(
            cx,
            offset + index,
            source.dense_element(index).map_or_else(|| source.get(cx, index as u64), Ok)?,
        )
    })
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.set>
pub fn set(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (target, offset) = (this_array(cx, args)?, args.get(1).to_integer(cx)?);
    let out_of_bounds = || range_error!(cx, "offset is out of bounds");
    if offset < 0.0 {
        return Err(out_of_bounds());
    }
    let room = target.checked_length(cx, "set")? as f64 - offset;
    let fitting = |len: u64| if len as f64 <= room { Ok(len as usize) } else { Err(out_of_bounds()) };
    if let Some(source) = View::typed_array(args.get(0)) {
        fitting(source.checked_length(cx, "set")? as u64)?;
        copy_elements(cx, target, offset as usize, source)?;
    } else {
        let source = args.get(0).to_object(cx)?;
        copy_array_like(cx, target, offset as usize, source, fitting(source.length(cx)?)?)?;
    }
    Ok(Value::UNDEFINED)
}

/// The start and the count that two arguments, from the one at `first`, give.
fn span(cx: &Cx, args: Args<'_>, first: usize, len: usize) -> JsResult<(usize, usize)> {
    let start = args.get(first).to_relative_index(cx, len as u64)?;
    Ok((start as usize, relative_end(cx, args.get(first + 1), len as u64)?.saturating_sub(start) as usize))
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.copywithin>
pub fn copy_within(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    let to = args.get(0).to_relative_index(cx, len as u64)? as usize;
    let (from, count) = span(cx, args, 1, len)?;
    let count = count.min(len - to);
    if count > 0 {
        valid_this(cx, args)?;
        bytes_from(array, to)
            .copy_in_strides(cx, bytes_from(array, from).take(count * array.scalar().size()))?;
    }
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.fill>
pub fn fill(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    let (bits, size) = (array.scalar().encode(cx, args.get(0))?, array.scalar().size());
    let (start, count) = span(cx, args, 1, len)?;
    valid_this(cx, args)?;
    bytes_from(array, start).take(count * size).fill(cx, size, bits)?;
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.slice>
pub fn slice(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    let (start, count) = span(cx, args, 0, len)?;
    let copy = species_create(cx, array, &[count.into()])?;
    if count > 0 {
        valid_this(cx, args)?;
        let source = bytes_from(array, start).take(count * array.scalar().size());
        if copy.scalar() == array.scalar() && !may_overlap(copy, array) {
            copy.bytes().copy_in_strides(cx, source)?;
        } else {
            convert(cx, (copy.scalar(), copy.bytes()), (array.scalar(), source))?;
        }
    }
    Ok(copy.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.subarray>
pub fn subarray(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let array = this_array(cx, args)?;
    let (start, count) = span(cx, args, 0, array.length())?;
    let arguments =
        [array.buffer().into(), (array.byte_offset() + start * array.scalar().size()).into(), count.into()];
    let tracks_length = array.tracks_length() && args.get(1).is_undefined();
    Ok(species_create(cx, array, &arguments[..if tracks_length { 2 } else { 3 }])?.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.with>
pub fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    let (relative, scalar) = (args.get(0).to_integer(cx)?, array.scalar());
    let index = if relative < 0.0 { len as f64 + relative } else { relative };
    let value = scalar.decode(cx, scalar.encode(cx, args.get(1))?);
    if !(0.0..array.length() as f64).contains(&index) {
        return Err(range_error!(cx, "Invalid typed array index"));
    }
    let copy = allocate(cx, scalar, len)?;
    copy.bytes().copy_in_strides(cx, array.bytes())?;
    (array.length()..len)
        .try_for_each(|lost| cx.poll().and_then(|()| copy.set(cx, lost, Value::UNDEFINED)))?;
    copy.set(cx, index as usize, value).map(|()| copy.into())
}
