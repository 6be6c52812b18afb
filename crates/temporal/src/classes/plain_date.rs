//! [`Temporal.PlainDate`](https://tc39.es/proposal-temporal/#sec-temporal-plaindate-objects)

use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value};
use temporal_rs::iso::IsoDate;
use temporal_rs::parsed_intermediates::ParsedDate;
use temporal_rs::partial::PartialDate;
use temporal_rs::{Calendar, PlainDate, PlainDateTime, TemporalResult, ZonedDateTime};

use super::narrow;
use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, this, to_optional};
use crate::getters::{self, Dated};
use crate::methods::{binary, compare, difference, shift, unary, with_calendar};
use crate::packing::{self, iso_date, pack_calendar, pack_date};
use crate::read::{self, Fields, Options, Wanted};
use crate::zones::Zones;

static BRAND: Brand = class::brand::<PlainDate>("Temporal.PlainDate");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("PlainDate", 3, |cx, args| construct(cx, args, from_arguments)),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        class::from::<PlainDate>(),
        Member::method("compare", 2, |cx, args| compare(cx, args, PlainDate::compare_iso)),
    ]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &getters::calendar::<PlainDate>(),
    &getters::year_and_month::<PlainDate>(),
    &getters::day::<PlainDate>(),
    &[
        Member::method("with", 1, with),
        Member::method("withCalendar", 1, |cx, args| with_calendar(cx, args, PlainDate::with_calendar)),
        Member::method("add", 1, |cx, args| shift(cx, args, PlainDate::add)),
        Member::method("subtract", 1, |cx, args| shift(cx, args, PlainDate::subtract)),
        Member::method("until", 1, |cx, args| difference(cx, args, PlainDate::until)),
        Member::method("since", 1, |cx, args| difference(cx, args, PlainDate::since)),
        Member::method("equals", 1, |cx, args| binary(cx, args, PlainDate::eq)),
        Member::method("toPlainYearMonth", 0, |cx, args| unary(cx, args, PlainDate::to_plain_year_month)),
        Member::method("toPlainMonthDay", 0, |cx, args| unary(cx, args, PlainDate::to_plain_month_day)),
        Member::method("toPlainDateTime", 0, |cx, args| {
            this::<PlainDate>(cx, args)?.to_plain_date_time(to_optional(cx, args.get(0))?).answer(cx)
        }),
        Member::method("toZonedDateTime", 1, to_zoned_date_time),
    ],
    &class::conversions::<PlainDate>(),
]);

impl Dated for PlainDate {}

impl Class for PlainDate {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 2];

    fn pack(&self) -> [Value; 2] {
        [pack_calendar(self.calendar()), pack_date(iso_fields(self))]
    }

    fn unpack(object: Object) -> TemporalResult<PlainDate> {
        let date = packing::date(object);
        PlainDate::try_new(date.year, date.month, date.day, packing::calendar(object))
    }

    fn convert(cx: &Cx, item: Value, options: Value) -> JsResult<PlainDate> {
        if let Some(date) = date_in(cx, item) {
            return read::overflow(cx, options).map(|_| date);
        }
        let Some(object) = item.as_object() else {
            let parsed = read::parse_dated(cx, item, "date", |text| ParsedDate::from_utf8(text.as_bytes()))?;
            read::overflow(cx, options)?;
            return PlainDate::from_parsed(parsed).or_throw(cx);
        };
        let calendar = read::calendar_of(cx, object)?;
        let calendar_fields = Fields::read(cx, object, &calendar, Wanted::DATE)?.date;
        let overflow = read::overflow(cx, options)?;
        PlainDate::from_partial(PartialDate { calendar_fields, calendar }, Some(overflow)).or_throw(cx)
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        Ok(self.to_ixdtf_string(options.or_default("calendarName")?))
    }
}

pub fn iso_fields(date: &PlainDate) -> IsoDate {
    let date = date.with_calendar(Calendar::ISO);
    iso_date(date.year(), date.month(), date.day())
}

/// The date of a Temporal object that has a whole one.
pub fn date_in(cx: &Cx, value: Value) -> Option<PlainDate> {
    find(cx, value)
        .or_else(|| find(cx, value).as_ref().map(PlainDateTime::to_plain_date))
        .or_else(|| find(cx, value).as_ref().map(ZonedDateTime::to_plain_date))
}

/// The year, the month and the day that a constructor's arguments start with.
pub fn date_arguments(cx: &Cx, args: Args<'_>) -> JsResult<(i32, u8, u8)> {
    let year = read::integer(cx, args.get(0), "year")?;
    let month = read::integer(cx, args.get(1), "month")?;
    let day = read::integer(cx, args.get(2), "day")?;
    Ok((year, narrow(month), narrow(day)))
}

fn from_arguments(cx: &Cx, args: Args<'_>) -> JsResult<PlainDate> {
    let (year, month, day) = date_arguments(cx, args)?;
    PlainDate::try_new(year, month, day, read::calendar_argument(cx, args.get(3))?).or_throw(cx)
}

fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let date: PlainDate = this(cx, args)?;
    let changes = Fields::read_changes(cx, args.get(0), date.calendar(), Wanted::DATE)?;
    date.with(changes.date, Some(read::overflow(cx, args.get(1))?)).answer(cx)
}

/// The argument is a zone, or an object with a zone and perhaps a time.
fn to_zoned_date_time(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let date: PlainDate = this(cx, args)?;
    let item = args.get(0);
    let named_zone = if item.is_object() { item.get(cx, "timeZone")?.defined() } else { None };
    let zone = read::zone(cx, named_zone.unwrap_or(item))?;
    let time = if named_zone.is_some() { to_optional(cx, item.get(cx, "plainTime")?)? } else { None };
    date.to_zoned_date_time_with_provider(zone, time, &Zones).answer(cx)
}
