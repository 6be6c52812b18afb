//! Numbers, text and zones.

use colobus_vm::{Cx, JsResult, JsString, Value, range_error, type_error};
use temporal_rs::{TemporalResult, TimeZone, ZonedDateTime};

use crate::class::find;
use crate::zones::Zones;

/// The longest text that is read. A date and a time with every annotation in use takes about a hundred.
const MAX_TEXT: usize = 4096;

/// [ToIntegerWithTruncation](https://tc39.es/proposal-temporal/#sec-tointegerwithtruncation). Numbers that an
/// `i32` cannot hold are too large for any field, and become the nearest that it can.
pub fn integer(cx: &Cx, value: Value, name: &str) -> JsResult<i32> {
    match value.to_number(cx)? {
        number if number.is_finite() => Ok(number as i32),
        _ => Err(range_error!(cx, "{name} must be a finite number")),
    }
}

/// [ToIntegerIfIntegral](https://tc39.es/proposal-temporal/#sec-tointegerifintegral)
pub fn whole_number(cx: &Cx, value: Value, name: &str) -> JsResult<f64> {
    match value.to_number(cx)? {
        number if number.fract() == 0.0 => Ok(number),
        _ => Err(range_error!(cx, "{name} must be an integer")),
    }
}

/// Saturates, as [`integer`] does.
pub fn epoch_nanoseconds(cx: &Cx, value: Value) -> JsResult<i128> {
    Ok(value.to_bigint(cx)?.as_i128().unwrap_or(i128::MAX))
}

pub fn text(cx: &Cx, string: JsString) -> JsResult<String> {
    if string.len() > MAX_TEXT {
        return Err(range_error!(cx, "Temporal reads no text of more than {MAX_TEXT} characters"));
    }
    string.to_utf8(cx)
}

/// The text of a value that must be a string already. `what` is what it stands for.
fn string(cx: &Cx, value: Value, what: &str) -> JsResult<String> {
    let string = value.as_string();
    text(cx, string.ok_or_else(|| type_error!(cx, "{} is not a valid {what}", cx.describe(value)))?)
}

/// Parses a value that must be a string already. The error quotes it.
pub fn parse<T>(
    cx: &Cx,
    value: Value,
    what: &str,
    parser: impl FnOnce(&str) -> TemporalResult<T>,
) -> JsResult<T> {
    parser(&string(cx, value, what)?).map_err(|error| {
        range_error!(cx, "{} is not a valid {what}: {}", cx.describe(value), error.into_message())
    })
}

/// [ToTemporalTimeZoneIdentifier](https://tc39.es/proposal-temporal/#sec-temporal-totemporaltimezoneidentifier)
pub fn zone(cx: &Cx, value: Value) -> JsResult<TimeZone> {
    match find::<ZonedDateTime>(cx, value) {
        Some(zoned) => Ok(*zoned.time_zone()),
        None => parse(cx, value, "time zone", |text| TimeZone::try_from_str_with_provider(text, &Zones)),
    }
}
