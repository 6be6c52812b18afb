//! [`Temporal.PlainYearMonth`](https://tc39.es/proposal-temporal/#sec-temporal-plainyearmonth-objects)

use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value};
use temporal_rs::parsed_intermediates::ParsedDate;
use temporal_rs::{PlainYearMonth, TemporalResult};
use timezone_provider::utils::ymd_from_epoch_milliseconds;

use super::narrow;
use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, this};
use crate::getters::{self, Dated};
use crate::methods::{binary, compare, difference, shift};
use crate::packing::{self, iso_date, pack_calendar, pack_date};
use crate::read::{self, Fields, Options, Wanted};

static BRAND: Brand = class::brand::<PlainYearMonth>("Temporal.PlainYearMonth");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("PlainYearMonth", 2, |cx, args| construct(cx, args, from_arguments)),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        class::from::<PlainYearMonth>(),
        Member::method("compare", 2, |cx, args| compare(cx, args, PlainYearMonth::compare_iso)),
    ]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &getters::calendar::<PlainYearMonth>(),
    &getters::year_and_month::<PlainYearMonth>(),
    &[
        Member::method("with", 1, with),
        Member::method("add", 1, |cx, args| {
            shift::<PlainYearMonth>(cx, args, |month, by, overflow| {
                month.add(by, overflow.unwrap_or_default())
            })
        }),
        Member::method("subtract", 1, |cx, args| {
            shift::<PlainYearMonth>(cx, args, |month, by, overflow| {
                month.subtract(by, overflow.unwrap_or_default())
            })
        }),
        Member::method("until", 1, |cx, args| difference(cx, args, PlainYearMonth::until)),
        Member::method("since", 1, |cx, args| difference(cx, args, PlainYearMonth::since)),
        Member::method("equals", 1, |cx, args| binary(cx, args, PlainYearMonth::eq)),
        Member::method("toPlainDate", 1, to_plain_date),
    ],
    &class::conversions::<PlainYearMonth>(),
]);

const FIELDS: Wanted = Wanted::YEAR.union(Wanted::MONTH);

impl Dated for PlainYearMonth {}

impl Class for PlainYearMonth {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 2];

    fn pack(&self) -> [Value; 2] {
        // Its ISO date is private, but for this.
        let noon = self.epoch_ns_for_utc().0 / 1_000_000;
        let (year, month, day) = ymd_from_epoch_milliseconds(noon as i64);
        [pack_calendar(self.calendar()), pack_date(iso_date(year, month, day))]
    }

    fn unpack(object: Object) -> TemporalResult<PlainYearMonth> {
        let date = packing::date(object);
        PlainYearMonth::try_new(date.year, date.month, Some(date.day), packing::calendar(object))
    }

    fn convert(cx: &Cx, item: Value, options: Value) -> JsResult<PlainYearMonth> {
        if let Some(month) = find(cx, item) {
            return read::overflow(cx, options).map(|_| month);
        }
        let Some(object) = item.as_object() else {
            let parser = |text: &str| ParsedDate::year_month_from_utf8(text.as_bytes());
            let parsed = read::parse_dated(cx, item, "year and month", parser)?;
            read::overflow(cx, options)?;
            return PlainYearMonth::from_parsed(parsed).or_throw(cx);
        };
        let calendar = read::calendar_of(cx, object)?;
        let fields = Fields::read(cx, object, &calendar, FIELDS)?;
        calendar.year_month_from_fields(fields.date.into(), read::overflow(cx, options)?).or_throw(cx)
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        Ok(self.to_ixdtf_string(options.or_default("calendarName")?))
    }
}

fn from_arguments(cx: &Cx, args: Args<'_>) -> JsResult<PlainYearMonth> {
    let year = read::integer(cx, args.get(0), "year")?;
    let month = read::integer(cx, args.get(1), "month")?;
    let calendar = read::calendar_argument(cx, args.get(2))?;
    let day = args.get(3).defined().map(|day| read::integer(cx, day, "day")).transpose()?;
    PlainYearMonth::try_new(year, narrow(month), day.map(narrow), calendar).or_throw(cx)
}

fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let month: PlainYearMonth = this(cx, args)?;
    let changes = Fields::read_changes(cx, args.get(0), month.calendar(), FIELDS)?;
    month.with(changes.date.into(), Some(read::overflow(cx, args.get(1))?)).answer(cx)
}

fn to_plain_date(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let month: PlainYearMonth = this(cx, args)?;
    let day = Fields::read_some(cx, args.get(0), month.calendar(), Wanted::DAY)?;
    month.to_plain_date(Some(day.date)).answer(cx)
}
