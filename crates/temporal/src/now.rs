//! [`Temporal.Now`](https://tc39.es/proposal-temporal/#sec-temporal-now-object)

use colobus_builtins::zone;
use colobus_vm::{Args, Blueprint, Cx, JsResult, Member};
use temporal_rs::{Instant, TimeZone, ZonedDateTime};

use crate::answer::{Answer, OrThrow};
use crate::read;
use crate::zones::Zones;

pub static NOW: Blueprint = Blueprint::object(&[&[
    Member::method("timeZoneId", 0, |cx, _| zone::current(cx).identifier.clone().answer(cx)),
    Member::method("instant", 0, |cx, _| instant(cx)?.answer(cx)),
    Member::method("zonedDateTimeISO", 0, |cx, args| zoned(cx, args)?.answer(cx)),
    Member::method("plainDateTimeISO", 0, |cx, args| zoned(cx, args)?.to_plain_date_time().answer(cx)),
    Member::method("plainDateISO", 0, |cx, args| zoned(cx, args)?.to_plain_date().answer(cx)),
    Member::method("plainTimeISO", 0, |cx, args| zoned(cx, args)?.to_plain_time().answer(cx)),
    Member::to_string_tag("Temporal.Now"),
]]);

/// To the microsecond, which every system's clock can give.
fn instant(cx: &Cx) -> JsResult<Instant> {
    Instant::try_new(i128::from(jiff::Timestamp::now().as_microsecond()) * 1000).or_throw(cx)
}

fn zoned(cx: &Cx, args: Args<'_>) -> JsResult<ZonedDateTime> {
    let zone = match args.get(0).defined() {
        Some(zone) => read::zone(cx, zone)?,
        None => TimeZone::try_from_identifier_str_with_provider(&zone::current(cx).identifier, &Zones)
            .or_throw(cx)?,
    };
    instant(cx)?.to_zoned_date_time_iso_with_provider(zone, &Zones).or_throw(cx)
}
