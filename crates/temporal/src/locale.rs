//! The door to `Intl`, which this crate does not depend on.

use colobus_vm::{Args, Cx, Intrinsic, JsResult, Member, NativeFn, Value};
use temporal_rs::iso::{IsoDate, IsoDateTime};
use temporal_rs::{
    Duration, Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime, PlainYearMonth, ZonedDateTime,
};

use crate::class::{Class, find, to};
use crate::classes::duration;
use crate::zones::Zones;
use crate::{packing, read};

const FORMATTER: &str = "formatTemporal";

/// What a library adds to [`Intrinsic::SelfHostedGlobal`], which scripts cannot see, to serve every `toLocaleString`.
/// The function gets that method's receiver, which has been checked, and its arguments.
pub const fn locale_formatter(format: NativeFn) -> Member {
    Member::method(FORMATTER, 2, format)
}

/// The result of a `toLocaleString`, if there is a [`locale_formatter`].
pub(crate) fn format(cx: &Cx, args: Args<'_>) -> JsResult<Option<Value>> {
    let formatter = cx.intrinsic(Intrinsic::SelfHostedGlobal).get(cx, FORMATTER)?.defined();
    formatter.map(|formatter| cx.call(formatter, args.this(), &[args.get(0), args.get(1)])).transpose()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    PlainDate,
    PlainYearMonth,
    PlainMonthDay,
    PlainTime,
    PlainDateTime,
    Instant,
    ZonedDateTime,
}

/// What `Intl.DateTimeFormat` needs of a Temporal object.
#[derive(Clone, Debug)]
pub struct Formattable {
    pub kind: Kind,
    /// For a plain value, the time at which a clock in UTC has its ISO fields. A date is at noon, and a time is on
    /// the first day of 1970. It may be up to 19 days outside the range of a `Date`.
    pub epoch_ms: f64,
    /// `iso8601` for a kind that has none.
    pub calendar: &'static str,
    /// A `ZonedDateTime`'s zone: an IANA name, or an offset such as `+01:00`.
    pub zone: Option<String>,
}

/// The contents of any Temporal object but a `Duration`.
pub fn formattable(cx: &Cx, value: Value) -> Option<Formattable> {
    let object = value.as_object()?;
    let brand = object.brand(cx)?;
    let at_noon = |date: IsoDate| {
        let mut clock = IsoDateTime::default();
        clock.date = date;
        clock.time.hour = 12;
        clock.as_nanoseconds()
    };
    let mut zone = None;
    let (kind, time) = if brand == PlainDate::BRAND {
        (Kind::PlainDate, at_noon(packing::date(object)))
    } else if brand == PlainYearMonth::BRAND {
        (Kind::PlainYearMonth, at_noon(packing::date(object)))
    } else if brand == PlainMonthDay::BRAND {
        (Kind::PlainMonthDay, at_noon(packing::date(object)))
    } else if let Some(time) = find::<PlainTime>(cx, value) {
        (Kind::PlainTime, time.epoch_ns_for_utc())
    } else if let Some(clock) = find::<PlainDateTime>(cx, value) {
        (Kind::PlainDateTime, clock.epoch_ns_for_utc())
    } else if let Some(instant) = find::<Instant>(cx, value) {
        (Kind::Instant, *instant.epoch_nanoseconds())
    } else {
        let zoned = find::<ZonedDateTime>(cx, value)?;
        zone = zoned.time_zone().identifier_with_provider(&Zones).ok();
        (Kind::ZonedDateTime, *zoned.epoch_nanoseconds())
    };
    let calendar = read::own_calendar(cx, value).unwrap_or_default().identifier();
    Some(Formattable { kind, epoch_ms: time.0.div_euclid(1_000_000) as f64, calendar, zone })
}

/// The fields of a `Duration`, or of a string that must be one, from years to nanoseconds. Other values have none.
pub fn duration_fields(cx: &Cx, value: Value) -> JsResult<Option<[f64; 10]>> {
    if value.as_string().is_none() && Duration::BRAND.find(cx, value).is_none() {
        return Ok(None);
    }
    Ok(Some(duration::fields(&to(cx, value)?)))
}
