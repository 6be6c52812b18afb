//! Objects that give a date or a time field by field.

use colobus_vm::{Cx, Hint, JsResult, Object, Value, range_error, type_error};
use temporal_rs::fields::{CalendarFields, DateTimeFields, ZonedDateTimeFields};
use temporal_rs::options::Overflow;
use temporal_rs::partial::{PartialTime, PartialZonedDateTime};
use temporal_rs::{Calendar, MonthCode, PlainTime, TemporalError, TimeZone, TinyAsciiStr, UtcOffset};

use super::calendars::own_calendar;
use super::scalars::{self, integer, parse};
use crate::class::Class;
use crate::lunar::is_lunar;

bitflags::bitflags! {
    /// The fields to read.
    #[derive(Clone, Copy)]
    pub struct Wanted: u8 {
        /// With `era` and `eraYear`, in a calendar that has them.
        const YEAR = 1;
        /// With `monthCode`.
        const MONTH = 1 << 1;
        const DAY = 1 << 2;
        const TIME = 1 << 3;
        const OFFSET = 1 << 4;
        const ZONE = 1 << 5;
        /// It is an error for `timeZone` to be missing.
        const REQUIRED_ZONE = 1 << 6;

        const DATE = Self::YEAR.bits() | Self::MONTH.bits() | Self::DAY.bits();
    }
}

#[derive(Default, PartialEq)]
pub struct Fields {
    pub date: CalendarFields,
    hour: Option<i32>,
    minute: Option<i32>,
    second: Option<i32>,
    millisecond: Option<i32>,
    microsecond: Option<i32>,
    nanosecond: Option<i32>,
    offset: Option<UtcOffset>,
    pub zone: Option<TimeZone>,
}

impl Fields {
    /// [PrepareCalendarFields](https://tc39.es/proposal-temporal/#sec-temporal-preparecalendarfields)
    pub fn read(cx: &Cx, object: Object, calendar: &Calendar, wanted: Wanted) -> JsResult<Fields> {
        let source = Source { cx, object, wanted };
        let has_eras = !calendar.is_iso() && !is_lunar(calendar);
        let mut fields = Fields::default();
        fields.date.day = source.field(Wanted::DAY, "day", ordinal)?;
        if has_eras {
            fields.date.era = source.field(Wanted::YEAR, "era", era)?;
            fields.date.era_year = source.field(Wanted::YEAR, "eraYear", integer)?;
        }
        fields.hour = source.field(Wanted::TIME, "hour", integer)?;
        fields.microsecond = source.field(Wanted::TIME, "microsecond", integer)?;
        fields.millisecond = source.field(Wanted::TIME, "millisecond", integer)?;
        fields.minute = source.field(Wanted::TIME, "minute", integer)?;
        fields.date.month = source.field(Wanted::MONTH, "month", ordinal)?;
        fields.date.month_code = source.field(Wanted::MONTH, "monthCode", month_code)?;
        fields.nanosecond = source.field(Wanted::TIME, "nanosecond", integer)?;
        fields.offset = source.field(Wanted::OFFSET, "offset", offset)?;
        fields.second = source.field(Wanted::TIME, "second", integer)?;
        fields.zone = source.field(Wanted::ZONE, "timeZone", |cx, value, _| scalars::zone(cx, value))?;
        if wanted.contains(Wanted::REQUIRED_ZONE) && fields.zone.is_none() {
            return Err(type_error!(cx, "timeZone is required"));
        }
        fields.date.year = source.field(Wanted::YEAR, "year", integer)?;
        Ok(fields)
    }

    /// Reads an object that must have at least one of the fields.
    pub fn read_some(cx: &Cx, value: Value, calendar: &Calendar, wanted: Wanted) -> JsResult<Fields> {
        let fields = Fields::read(cx, object(cx, value)?, calendar, wanted)?;
        if fields == Fields::default() {
            return Err(type_error!(cx, "The object has none of the fields that are needed"));
        }
        Ok(fields)
    }

    /// Reads the argument of a `with` method.
    pub fn read_changes(cx: &Cx, value: Value, calendar: &Calendar, wanted: Wanted) -> JsResult<Fields> {
        let object = object(cx, value)?;
        if own_calendar(cx, value).is_some() || PlainTime::BRAND.find(cx, value).is_some() {
            return Err(type_error!(cx, "with() takes an object of fields, and not a Temporal object"));
        }
        for name in ["calendar", "timeZone"] {
            if object.get(cx, name)?.defined().is_some() {
                return Err(type_error!(cx, "with() cannot change the {name}"));
            }
        }
        Fields::read_some(cx, value, calendar, wanted)
    }

    pub fn time(&self, overflow: Overflow) -> PartialTime {
        // The fields are unsigned, so a negative number that is to be rejected becomes one that is too large.
        let if_negative = if overflow == Overflow::Reject { u16::MAX } else { 0 };
        let fine = |number: i32| if number < 0 { if_negative } else { number.min(u16::MAX.into()) as u16 };
        let coarse = |number: i32| fine(number).min(u8::MAX.into()) as u8;
        PartialTime {
            hour: self.hour.map(coarse),
            minute: self.minute.map(coarse),
            second: self.second.map(coarse),
            millisecond: self.millisecond.map(fine),
            microsecond: self.microsecond.map(fine),
            nanosecond: self.nanosecond.map(fine),
        }
    }

    pub fn date_time(self, overflow: Overflow) -> DateTimeFields {
        DateTimeFields { time: self.time(overflow), calendar_fields: self.date }
    }

    pub fn with_offset(self, overflow: Overflow) -> ZonedDateTimeFields {
        ZonedDateTimeFields { time: self.time(overflow), calendar_fields: self.date, offset: self.offset }
    }

    pub fn zoned(self, calendar: Calendar, overflow: Overflow) -> PartialZonedDateTime {
        PartialZonedDateTime { timezone: self.zone, fields: self.with_offset(overflow), calendar }
    }
}

struct Source<'a> {
    cx: &'a Cx,
    object: Object,
    wanted: Wanted,
}

impl Source<'_> {
    fn field<T>(
        &self,
        group: Wanted,
        name: &str,
        convert: fn(&Cx, Value, &str) -> JsResult<T>,
    ) -> JsResult<Option<T>> {
        if !self.wanted.contains(group) {
            return Ok(None);
        }
        self.object.get(self.cx, name)?.defined().map(|value| convert(self.cx, value, name)).transpose()
    }
}

fn object(cx: &Cx, value: Value) -> JsResult<Object> {
    value.as_object().ok_or_else(|| type_error!(cx, "{} is not an object of fields", cx.describe(value)))
}

/// A month or a day. One that is too large stays so, to be constrained or rejected.
fn ordinal(cx: &Cx, value: Value, name: &str) -> JsResult<u8> {
    match integer(cx, value, name)? {
        ..=0 => Err(range_error!(cx, "{name} must be positive")),
        number => Ok(number.try_into().unwrap_or(u8::MAX)),
    }
}

fn era(cx: &Cx, value: Value, name: &str) -> JsResult<TinyAsciiStr<19>> {
    parse(cx, value.to_js_string(cx)?.into(), name, |text| {
        text.parse().map_err(|_| TemporalError::range().with_message("No calendar has it."))
    })
}

fn month_code(cx: &Cx, value: Value, name: &str) -> JsResult<MonthCode> {
    parse(cx, value.to_primitive(cx, Hint::String)?, name, |text| match text {
        "M00" => Err(TemporalError::range().with_message("Months start at M01.")),
        _ => text.parse(),
    })
}

fn offset(cx: &Cx, value: Value, name: &str) -> JsResult<UtcOffset> {
    parse(cx, value.to_primitive(cx, Hint::String)?, name, str::parse)
}
