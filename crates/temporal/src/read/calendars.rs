//! Calendars, from identifiers, annotations and other Temporal objects.

use colobus_vm::{Cx, JsResult, Object, Value};
use temporal_rs::parsers::parse_allowed_calendar_formats;
use temporal_rs::{
    Calendar, PlainDate, PlainDateTime, PlainMonthDay, PlainYearMonth, TemporalError, TemporalResult,
    ZonedDateTime,
};

use super::scalars::parse;
use crate::class::Class;
use crate::packing;

const ALIASES: [&str; 2] = ["ethiopic-amete-alem", "islamicc"];

/// temporal_rs alone would take any name that a locale can have, and guess what `islamic` means.
fn named(name: &str) -> TemporalResult<Calendar> {
    let calendar = Calendar::try_from_utf8(name.as_bytes())?;
    let is_exact = ALIASES.iter().chain([&calendar.identifier()]).any(|it| it.eq_ignore_ascii_case(name));
    if is_exact { Ok(calendar) } else { Err(TemporalError::range().with_message("unknown calendar")) }
}

/// Like [`parse`], for text whose calendar annotation matters.
pub fn parse_dated<T>(
    cx: &Cx,
    value: Value,
    what: &str,
    parser: impl FnOnce(&str) -> TemporalResult<T>,
) -> JsResult<T> {
    parse(cx, value, what, |text| {
        let parsed = parser(text)?;
        let mut annotations = text.split('[').skip(1).map(|it| it.trim_matches(['!', ']']));
        if let Some(name) = annotations.find_map(|it| it.strip_prefix("u-ca=")) {
            named(name)?;
        }
        Ok(parsed)
    })
}

/// The calendar of a Temporal object that has one.
pub fn own_calendar(cx: &Cx, value: Value) -> Option<Calendar> {
    let dated = [
        PlainDate::BRAND,
        PlainDateTime::BRAND,
        PlainMonthDay::BRAND,
        PlainYearMonth::BRAND,
        ZonedDateTime::BRAND,
    ];
    let object = value.as_object()?;
    dated.contains(&object.brand(cx)?).then(|| packing::calendar(object))
}

/// [ToTemporalCalendarIdentifier](https://tc39.es/proposal-temporal/#sec-temporal-totemporalcalendaridentifier)
pub fn calendar(cx: &Cx, value: Value) -> JsResult<Calendar> {
    if let Some(calendar) = own_calendar(cx, value) {
        return Ok(calendar);
    }
    parse_dated(cx, value, "calendar", |text| match parse_allowed_calendar_formats(text.as_bytes()) {
        Some(_) => text.parse(),
        None => named(text),
    })
}

/// The calendar that an object's fields are in.
pub fn calendar_of(cx: &Cx, object: Object) -> JsResult<Calendar> {
    if let Some(calendar) = own_calendar(cx, object.into()) {
        return Ok(calendar);
    }
    object.get(cx, "calendar")?.defined().map_or(Ok(Calendar::ISO), |value| calendar(cx, value))
}

/// A constructor's calendar, which can only be an identifier.
pub fn calendar_argument(cx: &Cx, value: Value) -> JsResult<Calendar> {
    let Some(value) = value.defined() else { return Ok(Calendar::ISO) };
    parse(cx, value, "calendar", named)
}
