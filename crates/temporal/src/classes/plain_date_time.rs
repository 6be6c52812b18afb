//! [`Temporal.PlainDateTime`](https://tc39.es/proposal-temporal/#sec-temporal-plaindatetime-objects)

use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value};
use temporal_rs::parsed_intermediates::ParsedDateTime;
use temporal_rs::partial::PartialDateTime;
use temporal_rs::{PlainDate, PlainDateTime, PlainTime, TemporalResult, ZonedDateTime};

use super::plain_date::date_arguments;
use super::plain_time::time_arguments;
use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, this, to_optional};
use crate::getters::{self, Dated, Timed};
use crate::methods::{binary, compare, difference, round, shift, unary, with_calendar};
use crate::packing::{self, pack_time};
use crate::read::{self, Fields, Options, Wanted};
use crate::zones::Zones;

static BRAND: Brand = class::brand::<PlainDateTime>("Temporal.PlainDateTime");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("PlainDateTime", 3, |cx, args| construct(cx, args, from_arguments)),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        class::from::<PlainDateTime>(),
        Member::method("compare", 2, |cx, args| compare(cx, args, PlainDateTime::compare_iso)),
    ]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &getters::calendar::<PlainDateTime>(),
    &getters::year_and_month::<PlainDateTime>(),
    &getters::day::<PlainDateTime>(),
    &getters::time::<PlainDateTime>(),
    &[
        Member::method("with", 1, with),
        Member::method("withPlainTime", 0, |cx, args| {
            this::<PlainDateTime>(cx, args)?.with_time(to_optional(cx, args.get(0))?).answer(cx)
        }),
        Member::method("withCalendar", 1, |cx, args| with_calendar(cx, args, PlainDateTime::with_calendar)),
        Member::method("add", 1, |cx, args| shift(cx, args, PlainDateTime::add)),
        Member::method("subtract", 1, |cx, args| shift(cx, args, PlainDateTime::subtract)),
        Member::method("until", 1, |cx, args| difference(cx, args, PlainDateTime::until)),
        Member::method("since", 1, |cx, args| difference(cx, args, PlainDateTime::since)),
        Member::method("round", 1, |cx, args| round(cx, args, PlainDateTime::round)),
        Member::method("equals", 1, |cx, args| binary(cx, args, PlainDateTime::eq)),
        Member::method("toPlainDate", 0, |cx, args| unary(cx, args, PlainDateTime::to_plain_date)),
        Member::method("toPlainTime", 0, |cx, args| unary(cx, args, PlainDateTime::to_plain_time)),
        Member::method("toZonedDateTime", 1, to_zoned_date_time),
    ],
    &class::conversions::<PlainDateTime>(),
]);

const FIELDS: Wanted = Wanted::DATE.union(Wanted::TIME);

impl Dated for PlainDateTime {}

impl Timed for PlainDateTime {
    fn time(object: Object) -> TemporalResult<PlainTime> {
        packing::time(object, 2)
    }
}

impl Class for PlainDateTime {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 3];

    fn pack(&self) -> [Value; 3] {
        let [calendar, date] = self.to_plain_date().pack();
        [calendar, date, pack_time(self.to_plain_time())]
    }

    fn unpack(object: Object) -> TemporalResult<PlainDateTime> {
        PlainDateTime::from_date_and_time(PlainDate::unpack(object)?, Self::time(object)?)
    }

    fn convert(cx: &Cx, item: Value, options: Value) -> JsResult<PlainDateTime> {
        if let Some(clock) = clock_in(cx, item) {
            read::overflow(cx, options)?;
            return clock.or_throw(cx);
        }
        let Some(object) = item.as_object() else {
            let parser = |text: &str| ParsedDateTime::from_utf8(text.as_bytes());
            let parsed = read::parse_dated(cx, item, "date and time", parser)?;
            read::overflow(cx, options)?;
            return PlainDateTime::from_parsed(parsed).or_throw(cx);
        };
        let calendar = read::calendar_of(cx, object)?;
        let fields = Fields::read(cx, object, &calendar, FIELDS)?;
        let overflow = read::overflow(cx, options)?;
        let partial = PartialDateTime { fields: fields.date_time(overflow), calendar };
        PlainDateTime::from_partial(partial, Some(overflow)).or_throw(cx)
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        let calendar = options.or_default("calendarName")?;
        self.to_ixdtf_string(options.shown_rounding()?, calendar).or_throw(options.cx)
    }
}

/// The date and time of a Temporal object that has a whole date. The first date has no midnight.
fn clock_in(cx: &Cx, value: Value) -> Option<TemporalResult<PlainDateTime>> {
    find(cx, value)
        .or_else(|| find(cx, value).as_ref().map(ZonedDateTime::to_plain_date_time))
        .map(Ok)
        .or_else(|| find::<PlainDate>(cx, value).map(|date| date.to_plain_date_time(None)))
}

fn from_arguments(cx: &Cx, args: Args<'_>) -> JsResult<PlainDateTime> {
    let (year, month, day) = date_arguments(cx, args)?;
    let time = time_arguments(cx, args, 3)?;
    let date =
        PlainDate::try_new(year, month, day, read::calendar_argument(cx, args.get(9))?).or_throw(cx)?;
    PlainDateTime::from_date_and_time(date, time.or_throw(cx)?).or_throw(cx)
}

fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let clock: PlainDateTime = this(cx, args)?;
    let changes = Fields::read_changes(cx, args.get(0), clock.calendar(), FIELDS)?;
    let overflow = read::overflow(cx, args.get(1))?;
    clock.with(changes.date_time(overflow), Some(overflow)).answer(cx)
}

fn to_zoned_date_time(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let clock: PlainDateTime = this(cx, args)?;
    let zone = read::zone(cx, args.get(0))?;
    let disambiguation = Options::new(cx, args.get(1))?.or_default("disambiguation")?;
    clock.to_zoned_date_time_with_provider(zone, disambiguation, &Zones).answer(cx)
}
