//! Repeating and padding.

use colobus_vm::{Args, Cx, JsResult, JsString, Value, range_error};

use super::{Side, this_string};

/// Ropes shorter than this are flattened as they are doubled, so that a long result has few leaves.
const LEAF_LENGTH: usize = 1 << 10;

/// The first `length` units of a string that is not empty, repeated without end.
fn cycle(cx: &Cx, mut piece: JsString, length: u64) -> JsResult<JsString> {
    let length = usize::try_from(length).unwrap_or(usize::MAX);
    JsString::check_length(cx, length)?;
    let (mut count, mut result) = (length / piece.len(), piece.substring(cx, 0..length % piece.len())?);
    while count > 0 {
        if count % 2 == 1 {
            result = piece.concat(cx, result)?;
        }
        count /= 2;
        if count > 0 {
            piece = piece.concat(cx, piece)?;
            if piece.len() < LEAF_LENGTH {
                piece.chars(cx)?;
            }
        }
    }
    Ok(result)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.repeat>
pub fn repeat(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (string, count) = (this_string(cx, args)?, args.get(0).to_integer(cx)?);
    if count < 0.0 || count.is_infinite() {
        return Err(range_error!(cx, "Invalid count value: {}", cx.describe(count.into())));
    }
    Ok(if string.is_empty() { string } else { cycle(cx, string, (count * string.len() as f64) as u64)? }
        .into())
}

/// [StringPaddingBuiltinsImpl](https://tc39.es/ecma262/#sec-stringpaddingbuiltinsimpl)
pub(super) fn pad(cx: &Cx, args: Args<'_>, side: Side) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let missing = args.get(0).to_length(cx)?.saturating_sub(string.len() as u64);
    let filler = match args.get(1).defined() {
        _ if missing == 0 => return Ok(string.into()),
        Some(filler) => filler.to_js_string(cx)?,
        None => JsString::from_unit(cx, b' '.into()),
    };
    let padding = if filler.is_empty() { filler } else { cycle(cx, filler, missing)? };
    Ok(if side == Side::Start { padding.concat(cx, string) } else { string.concat(cx, padding) }?.into())
}
