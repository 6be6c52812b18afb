//! Buffers and views for the modules, which cannot trust the getters and methods that scripts see.
//!
//! A source is a buffer or a view of one.

use colobus_vm::{
    Args, Blueprint, Buffer, Bytes, Class, Cx, GcVec, Intrinsic, JsResult, JsString, Throw, Value, View,
    type_error,
};
use memchr::memmem::Finder;

use super::{native, table};
use crate::encoding::decoder::decode_all;
use crate::encoding::stream::{Settings, Stream};
use crate::text::{STRIDE, text_of};
use crate::url::percent;

pub(super) static NATIVES: Blueprint = table(&[&[
    native("isSource", |_, args| Ok(locate(args.get(0)).is_some().into())),
    native("checkSource", |cx, args| source(cx, args.get(0)).map(|_| Value::UNDEFINED)),
    native("isUint8Array", |_, args| Ok(args.get(0).as_class(Class::Uint8Array).is_some().into())),
    native("isPlainView", |_, args| {
        let buffer = View::from_value(args.get(0)).map(View::buffer);
        Ok(buffer.is_some_and(|it| it.shared_block().is_none() && it.max_len().is_none()).into())
    }),
    native("isShared", |_, args| {
        Ok(locate(args.get(0)).is_some_and(|(buffer, _)| buffer.shared_block().is_some()).into())
    }),
    native("isDetached", |_, args| {
        Ok(Buffer::from_value(args.get(0)).is_some_and(Buffer::is_detached).into())
    }),
    native("lengthOf", |cx, args| Ok(source(cx, args.get(0))?.len().into())),
    native("offsetOf", |cx, args| Ok(view(cx, args.get(0))?.byte_offset().into())),
    native("bufferOf", |cx, args| Ok(view(cx, args.get(0))?.buffer().into())),
    native("elementSizeOf", |cx, args| Ok(element_size(view(cx, args.get(0))?).into())),
    native("viewLike", view_like),
    native("range", range),
    native("transfer", transfer),
    native("copy", copy),
    native("concat", concat),
    native("find", find),
    native("decode", decode),
    native("decodePercents", |cx, args| {
        Ok(JsString::try_from_utf8(cx, &percent::decode(cx, &text_of(cx, args.get(0))?)?)?.into())
    }),
]]);

/// A source's buffer, and where in that it starts.
fn locate(value: Value) -> Option<(Buffer, usize)> {
    match View::from_value(value) {
        Some(view) => Some((view.buffer(), view.byte_offset())),
        None => Buffer::from_value(value).map(|buffer| (buffer, 0)),
    }
}

pub fn source(cx: &Cx, value: Value) -> JsResult<Bytes> {
    let bytes =
        View::from_value(value).map(View::bytes).or_else(|| Buffer::from_value(value).map(Buffer::bytes));
    bytes.ok_or_else(|| not_a_source(cx, value))
}

fn not_a_source(cx: &Cx, value: Value) -> Throw {
    type_error!(cx, "Expected an ArrayBuffer or a view of one, and got {}", cx.describe(value))
}

fn view(cx: &Cx, value: Value) -> JsResult<View> {
    View::from_value(value).ok_or_else(|| not_a_source(cx, value))
}

fn element_size(view: View) -> usize {
    view.object().class().scalar().map_or(1, |scalar| scalar.size())
}

fn index(cx: &Cx, args: Args<'_>, position: usize) -> JsResult<usize> {
    Ok(args.get(position).to_length(cx)? as usize)
}

fn byte_array(cx: &Cx, buffer: Buffer, offset: usize, len: usize) -> View {
    View::new(cx, Class::Uint8Array, cx.intrinsic(Intrinsic::Uint8ArrayPrototype), buffer, offset, Some(len))
}

/// A `Uint8Array` of zeros.
pub fn allocate(cx: &Cx, len: u64) -> JsResult<View> {
    let buffer =
        Buffer::new(cx, Class::ArrayBuffer, cx.intrinsic(Intrinsic::ArrayBufferPrototype), len, None)?;
    Ok(byte_array(cx, buffer, 0, len as usize))
}

/// Visits copies of the bytes, a piece at a time. `visit` must run no script.
pub fn for_each_stride(
    cx: &Cx,
    mut bytes: Bytes,
    mut visit: impl FnMut(&[u8]) -> JsResult<()>,
) -> JsResult<()> {
    while !bytes.is_empty() {
        cx.poll()?;
        visit(&bytes.take(STRIDE).to_vec())?;
        bytes = bytes.skip(STRIDE);
    }
    Ok(())
}

/// `(model, buffer, offset, byteLength)`: a view of the model's class.
fn view_like(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let model = view(cx, args.get(0))?;
    let class = model.object().class();
    let prototype =
        cx.intrinsic(class.scalar().map_or(Intrinsic::DataView, Intrinsic::typed_array).prototype());
    let buffer = Buffer::from_value(args.get(1)).expect("`transfer` made it");
    let len = index(cx, args, 3)? / element_size(model);
    Ok(View::new(cx, class, prototype, buffer, index(cx, args, 2)?, Some(len)).into())
}

/// `(source, start, end)`: a `Uint8Array` over some of the same bytes.
fn range(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (buffer, offset) = locate(args.get(0)).ok_or_else(|| not_a_source(cx, args.get(0)))?;
    let start = index(cx, args, 1)?;
    Ok(byte_array(cx, buffer, offset + start, index(cx, args, 2)?.saturating_sub(start)).into())
}

fn transfer(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let buffer = Buffer::from_value(args.get(0)).filter(|buffer| !buffer.is_detached());
    let buffer = buffer.ok_or_else(|| type_error!(cx, "The buffer is detached"))?;
    let prototype = cx.intrinsic(Intrinsic::ArrayBufferPrototype);
    Ok(buffer.transfer(cx, prototype, buffer.bytes().len() as u64, None)?.into())
}

/// `(target, targetOffset, source, sourceOffset, count)`
fn copy(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let from = source(cx, args.get(2))?.skip(index(cx, args, 3)?).take(index(cx, args, 4)?);
    source(cx, args.get(0))?.skip(index(cx, args, 1)?).copy_in_strides(cx, from).map(Value::from)
}

/// A new `Uint8Array` of an array's items, which are sources, or strings to be written as UTF-8.
fn concat(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let list = args.get(0).to_object(cx)?;
    let mut sources = GcVec::new(cx);
    let mut len = 0;
    for item in (0..list.array_length() as usize).filter_map(|index| list.dense_element(index)) {
        cx.poll()?;
        let Some(text) = item.as_string() else {
            len += source(cx, item)?.len() as u64;
            sources.push(cx, item)?;
            continue;
        };
        let encoded = View::from_vec(cx, text.to_utf8(cx)?.into_bytes())?;
        if list.array_length() == 1 {
            return Ok(encoded.into());
        }
        len += encoded.length() as u64;
        sources.push(cx, encoded.into())?;
    }
    let array = allocate(cx, len)?;
    let mut rest = array.bytes();
    for &item in sources.iter() {
        cx.poll()?;
        let bytes = source(cx, item)?;
        rest.copy_in_strides(cx, bytes)?;
        rest = rest.skip(bytes.len());
    }
    Ok(array.into())
}

/// `(source, needle, start)`: the index of the first match, or -1.
fn find(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let needle = source(cx, args.get(1))?.try_to_vec(cx)?;
    let finder = Finder::new(&needle);
    let haystack = source(cx, args.get(0))?;
    let mut start = index(cx, args, 2)?;
    // Each window is copied, so they start small, for the match that is near.
    let mut step = 256;
    while start < haystack.len() {
        cx.poll()?;
        if let Some(found) = finder.find(&haystack.skip(start).take(step + needle.len()).to_vec()) {
            return Ok((start + found).into());
        }
        start += step;
        step = (step * 2).min(STRIDE).max(needle.len());
    }
    Ok(Value::int32(-1))
}

/// From UTF-8, keeping any byte order mark.
fn decode(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let settings = Settings { encoding: encoding_rs::UTF_8, is_fatal: false, keeps_mark: true };
    decode_all(cx, &mut Stream::default(), settings, source(cx, args.get(0))?, true).map(Value::from)
}
