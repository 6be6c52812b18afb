//! [`Temporal.PlainMonthDay`](https://tc39.es/proposal-temporal/#sec-temporal-plainmonthday-objects)

use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value};
use temporal_rs::options::Overflow;
use temporal_rs::parsed_intermediates::ParsedDate;
use temporal_rs::{Calendar, PlainMonthDay, TemporalResult};

use super::narrow;
use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, this};
use crate::getters::{self, Dated, of_date};
use crate::methods::binary;
use crate::packing::{self, pack_calendar, pack_date};
use crate::read::{self, Fields, Options, Wanted};

static BRAND: Brand = class::brand::<PlainMonthDay>("Temporal.PlainMonthDay");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("PlainMonthDay", 2, |cx, args| construct(cx, args, from_arguments)),
    &[&[Member::added_prototype(&PROTOTYPE), class::from::<PlainMonthDay>()]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &getters::calendar::<PlainMonthDay>(),
    &[
        Member::getter("day", |cx, args| of_date::<PlainMonthDay, _>(cx, args, Calendar::day)),
        Member::method("with", 1, with),
        Member::method("equals", 1, |cx, args| binary(cx, args, PlainMonthDay::eq)),
        Member::method("toPlainDate", 1, to_plain_date),
    ],
    &class::conversions::<PlainMonthDay>(),
]);

impl Dated for PlainMonthDay {}

impl Class for PlainMonthDay {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 2];

    fn pack(&self) -> [Value; 2] {
        [pack_calendar(self.calendar()), pack_date(self.iso)]
    }

    fn unpack(object: Object) -> TemporalResult<PlainMonthDay> {
        let date = packing::date(object);
        let calendar = packing::calendar(object);
        PlainMonthDay::new_with_overflow(date.month, date.day, calendar, Overflow::Reject, Some(date.year))
    }

    fn convert(cx: &Cx, item: Value, options: Value) -> JsResult<PlainMonthDay> {
        if let Some(day) = find(cx, item) {
            return read::overflow(cx, options).map(|_| day);
        }
        let Some(object) = item.as_object() else {
            let parser = |text: &str| ParsedDate::month_day_from_utf8(text.as_bytes());
            let parsed = read::parse_dated(cx, item, "month and day", parser)?;
            read::overflow(cx, options)?;
            return PlainMonthDay::from_parsed(parsed).or_throw(cx);
        };
        let calendar = read::calendar_of(cx, object)?;
        let fields = Fields::read(cx, object, &calendar, Wanted::DATE)?;
        calendar.month_day_from_fields(fields.date, read::overflow(cx, options)?).or_throw(cx)
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        Ok(self.to_ixdtf_string(options.or_default("calendarName")?))
    }
}

fn from_arguments(cx: &Cx, args: Args<'_>) -> JsResult<PlainMonthDay> {
    let month = read::integer(cx, args.get(0), "month")?;
    let day = read::integer(cx, args.get(1), "day")?;
    let calendar = read::calendar_argument(cx, args.get(2))?;
    let year = args.get(3).defined().map(|year| read::integer(cx, year, "year")).transpose()?;
    PlainMonthDay::new_with_overflow(narrow(month), narrow(day), calendar, Overflow::Reject, year)
        .or_throw(cx)
}

fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let day: PlainMonthDay = this(cx, args)?;
    let changes = Fields::read_changes(cx, args.get(0), day.calendar(), Wanted::DATE)?;
    day.with(changes.date, Some(read::overflow(cx, args.get(1))?)).answer(cx)
}

fn to_plain_date(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let day: PlainMonthDay = this(cx, args)?;
    let year = Fields::read_some(cx, args.get(0), day.calendar(), Wanted::YEAR)?;
    day.to_plain_date(Some(year.date)).answer(cx)
}
