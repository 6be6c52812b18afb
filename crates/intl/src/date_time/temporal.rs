//! Formatting Temporal's objects.

use colobus_temporal::{Formattable, Kind, formattable};
use colobus_vm::{Args, Cx, JsResult, Value};

use super::layout::Subject;
use super::settings::{Purpose, Settings};
use super::{DateTimeFormat, Input};
use crate::duration::{Duration, DurationFormat};
use crate::parts::Form;
use crate::service;

pub(super) fn input(value: &Formattable) -> Input {
    let subject = match value.kind {
        Kind::PlainDate => Some(Subject::Date),
        Kind::PlainYearMonth => Some(Subject::YearMonth),
        Kind::PlainMonthDay => Some(Subject::MonthDay),
        Kind::PlainTime => Some(Subject::Time),
        Kind::PlainDateTime => Some(Subject::DateTime),
        Kind::Instant => Some(Subject::Instant),
        Kind::ZonedDateTime => None,
    };
    // A whole ISO date can be shown in any calendar. A month or a day of the year cannot.
    let is_portable =
        value.calendar == "iso8601" && !matches!(value.kind, Kind::PlainYearMonth | Kind::PlainMonthDay);
    Input { subject, epoch_ms: value.epoch_ms, calendar: Some(value.calendar).filter(|_| !is_portable) }
}

/// The `toLocaleString` of each of Temporal's classes.
pub fn to_locale_string(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(value) = formattable(cx, args.this()) else {
        let formatter = service::from_arguments::<DurationFormat>(cx, args.get(0), args.get(1))?;
        return formatter.format(cx, &Duration::from_value(cx, args.this())?, Form::Text);
    };
    let mut input = input(&value);
    let formatter = match value.kind {
        Kind::ZonedDateTime => {
            input.subject = Some(Subject::Instant);
            let settings =
                Settings::read(cx, args.get(0), args.get(1), Purpose::Zoned, value.zone.as_deref())?;
            service::formatter(cx, settings)
        }
        Kind::PlainTime => DateTimeFormat::of_method(cx, args, Purpose::Time)?,
        Kind::PlainDateTime | Kind::Instant => DateTimeFormat::of_method(cx, args, Purpose::Both)?,
        _ => DateTimeFormat::of_method(cx, args, Purpose::Date)?,
    };
    formatter.format(cx, &input, Form::Text)
}
