//! [`Temporal.Duration`](https://tc39.es/proposal-temporal/#sec-temporal-duration-objects)

use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value, type_error};
use temporal_rs::options::{Overflow, RelativeTo, Unit};
use temporal_rs::partial::PartialDate;
use temporal_rs::{Duration, PlainDate, TemporalResult, ZonedDateTime};

use super::plain_date::date_in;
use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, receiver, this, to};
use crate::methods::{binary, unary};
use crate::read::{self, Fields, Options, Wanted};
use crate::zones::Zones;
use crate::{lunar, packing};

const UNITS: [&str; 10] = [
    "years",
    "months",
    "weeks",
    "days",
    "hours",
    "minutes",
    "seconds",
    "milliseconds",
    "microseconds",
    "nanoseconds",
];

/// The indices of [`UNITS`] in alphabetical order, in which they are read from an object.
const ALPHABETICAL: [usize; 10] = [3, 4, 8, 7, 5, 1, 9, 6, 2, 0];

static BRAND: Brand = class::brand::<Duration>("Temporal.Duration");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Duration", 0, |cx, args| construct(cx, args, from_arguments)),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        class::from::<Duration>(),
        Member::method("compare", 2, compare),
    ]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &[getter::<0>(), getter::<1>(), getter::<2>(), getter::<3>(), getter::<4>()],
    &[getter::<5>(), getter::<6>(), getter::<7>(), getter::<8>(), getter::<9>()],
    &[
        Member::getter("sign", |cx, args| unary(cx, args, |it: &Duration| it.sign() as i32)),
        Member::getter("blank", |cx, args| unary(cx, args, Duration::is_zero)),
        Member::method("with", 1, |cx, args| change(cx, fields(&this(cx, args)?), args.get(0))?.answer(cx)),
        Member::method("negated", 0, |cx, args| unary(cx, args, Duration::negated)),
        Member::method("abs", 0, |cx, args| unary(cx, args, Duration::abs)),
        Member::method("add", 1, |cx, args| binary(cx, args, Duration::add)),
        Member::method("subtract", 1, |cx, args| binary(cx, args, Duration::subtract)),
        Member::method("round", 1, round),
        Member::method("total", 1, total),
    ],
    &class::conversions::<Duration>(),
]);

const fn getter<const UNIT: usize>() -> Member {
    Member::getter(UNITS[UNIT], |cx, args| Ok(packing::number(receiver::<Duration>(cx, args)?, UNIT).into()))
}

impl Class for Duration {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 10];

    fn pack(&self) -> [Value; 10] {
        fields(self).map(Value::from)
    }

    fn unpack(object: Object) -> TemporalResult<Duration> {
        from_fields(std::array::from_fn(|unit| packing::number(object, unit)))
    }

    fn convert(cx: &Cx, item: Value, _: Value) -> JsResult<Duration> {
        match find(cx, item) {
            Some(duration) => Ok(duration),
            None if item.is_object() => change(cx, [0.0; 10], item),
            None => read::parse(cx, item, "duration", str::parse),
        }
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        self.as_temporal_string(options.shown_rounding()?).or_throw(options.cx)
    }
}

/// In the order of [`UNITS`].
pub fn fields(duration: &Duration) -> [f64; 10] {
    [
        duration.years() as f64,
        duration.months() as f64,
        duration.weeks() as f64,
        duration.days() as f64,
        duration.hours() as f64,
        duration.minutes() as f64,
        duration.seconds() as f64,
        duration.milliseconds() as f64,
        duration.microseconds() as f64,
        duration.nanoseconds() as f64,
    ]
}

/// The casts saturate, at numbers that are too large for a duration.
fn from_fields(fields: [f64; 10]) -> TemporalResult<Duration> {
    let [years, months, weeks, days, hours, minutes, seconds, milliseconds, ..] = fields.map(|it| it as i64);
    let [.., micros, nanos] = fields;
    Duration::new(
        years,
        months,
        weeks,
        days,
        hours,
        minutes,
        seconds,
        milliseconds,
        micros as i128,
        nanos as i128,
    )
}

fn from_arguments(cx: &Cx, args: Args<'_>) -> JsResult<Duration> {
    let mut fields = [0.0; 10];
    for (unit, name) in UNITS.into_iter().enumerate() {
        if let Some(value) = args.get(unit).defined() {
            fields[unit] = read::whole_number(cx, value, name)?;
        }
    }
    from_fields(fields).or_throw(cx)
}

/// Replaces the fields that an object has, of which there must be one.
fn change(cx: &Cx, mut fields: [f64; 10], changes: Value) -> JsResult<Duration> {
    let mut has_any = false;
    if let Some(changes) = changes.as_object() {
        for unit in ALPHABETICAL {
            if let Some(value) = changes.get(cx, UNITS[unit])?.defined() {
                fields[unit] = read::whole_number(cx, value, UNITS[unit])?;
                has_any = true;
            }
        }
    }
    if !has_any {
        return Err(type_error!(cx, "A duration needs an object with a field such as 'days' or 'hours'"));
    }
    from_fields(fields).or_throw(cx)
}

/// [GetTemporalRelativeToOption](https://tc39.es/proposal-temporal/#sec-temporal-gettemporalrelativetooption)
fn relative_to(options: Options<'_>) -> JsResult<Option<RelativeTo>> {
    let cx = options.cx;
    let Some(value) = options.get("relativeTo")? else { return Ok(None) };
    if let Some(zoned) = find::<ZonedDateTime>(cx, value) {
        return Ok(Some(zoned.into()));
    }
    if let Some(date) = date_in(cx, value) {
        return Ok(Some(date.into()));
    }
    let Some(object) = value.as_object() else {
        let parser = |text: &str| RelativeTo::try_from_str_with_provider(text, &Zones);
        return read::parse_dated(cx, value, "relativeTo", parser).map(Some);
    };
    let calendar = read::calendar_of(cx, object)?;
    let fields = Fields::read(cx, object, &calendar, Wanted::all() - Wanted::REQUIRED_ZONE)?;
    let start = if fields.zone.is_some() {
        let partial = fields.zoned(calendar, Overflow::Constrain);
        ZonedDateTime::from_partial_with_provider(partial, None, None, None, &Zones).map(RelativeTo::from)
    } else {
        PlainDate::from_partial(PartialDate { calendar_fields: fields.date, calendar }, None)
            .map(RelativeTo::from)
    };
    start.map(Some).or_throw(cx)
}

fn compare(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let one: Duration = to(cx, args.get(0))?;
    let two = to(cx, args.get(1))?;
    one.compare_with_provider(&two, relative_to(Options::new(cx, args.get(2))?)?, &Zones).answer(cx)
}

fn check_span(cx: &Cx, duration: &Duration, start: &Option<RelativeTo>, unit: Unit) -> JsResult<()> {
    const DAY: f64 = 365.25;
    const SECOND: f64 = DAY * 86_400.0;
    const PER_YEAR: [f64; 10] = [
        1.0,
        12.37,
        DAY / 7.0,
        DAY,
        DAY * 24.0,
        DAY * 1440.0,
        SECOND,
        SECOND * 1e3,
        SECOND * 1e6,
        SECOND * 1e9,
    ];
    let calendar = match start {
        Some(RelativeTo::PlainDate(date)) => date.calendar(),
        Some(RelativeTo::ZonedDateTime(zoned)) => zoned.calendar(),
        None => return Ok(()),
    };
    lunar::check_span(cx, calendar, unit, || {
        Ok(fields(duration).iter().zip(PER_YEAR).map(|(count, per_year)| count / per_year).sum())
    })
}

fn round(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let duration: Duration = this(cx, args)?;
    let options = Options::or_one(cx, args.get(0), "smallestUnit")?;
    let largest_unit = options.word("largestUnit")?;
    let start = relative_to(options)?;
    let mut rounding = options.rounding()?;
    rounding.largest_unit = largest_unit;
    let present = match (duration.years(), duration.months()) {
        (0, 0) => Unit::Day,
        (0, _) => Unit::Month,
        _ => Unit::Year,
    };
    check_span(cx, &duration, &start, lunar::largest_unit(largest_unit, rounding.smallest_unit, present))?;
    duration.round_with_provider(rounding, start, &Zones).answer(cx)
}

fn total(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let duration: Duration = this(cx, args)?;
    let options = Options::or_one(cx, args.get(0), "unit")?;
    let start = relative_to(options)?;
    let unit = options.definite_unit("unit")?.ok_or_else(|| options.missing("unit"))?;
    check_span(cx, &duration, &start, unit)?;
    duration.total_with_provider(unit, start, &Zones).map(|it| it.as_inner()).answer(cx)
}
