//! [`Temporal.PlainTime`](https://tc39.es/proposal-temporal/#sec-temporal-plaintime-objects)

use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value};
use temporal_rs::{Calendar, PlainDateTime, PlainTime, TemporalResult, ZonedDateTime};

use super::narrow;
use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, this};
use crate::getters::{self, Timed};
use crate::methods::{binary, compare, difference, round};
use crate::packing::{self, pack_time};
use crate::read::{self, Fields, Options, Wanted};

static BRAND: Brand = class::brand::<PlainTime>("Temporal.PlainTime");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("PlainTime", 0, |cx, args| {
        construct(cx, args, |cx, args| time_arguments(cx, args, 0)?.or_throw(cx))
    }),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        class::from::<PlainTime>(),
        Member::method("compare", 2, |cx, args| compare(cx, args, PlainTime::cmp)),
    ]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &getters::time::<PlainTime>(),
    &[
        Member::method("with", 1, with),
        Member::method("add", 1, |cx, args| binary(cx, args, PlainTime::add)),
        Member::method("subtract", 1, |cx, args| binary(cx, args, PlainTime::subtract)),
        Member::method("until", 1, |cx, args| difference(cx, args, PlainTime::until)),
        Member::method("since", 1, |cx, args| difference(cx, args, PlainTime::since)),
        Member::method("round", 1, |cx, args| round(cx, args, PlainTime::round)),
        Member::method("equals", 1, |cx, args| binary(cx, args, PlainTime::eq)),
    ],
    &class::conversions::<PlainTime>(),
]);

impl Timed for PlainTime {
    fn time(object: Object) -> TemporalResult<PlainTime> {
        PlainTime::unpack(object)
    }
}

impl Class for PlainTime {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 1];

    fn pack(&self) -> [Value; 1] {
        [pack_time(*self)]
    }

    fn unpack(object: Object) -> TemporalResult<PlainTime> {
        packing::time(object, 0)
    }

    fn convert(cx: &Cx, item: Value, options: Value) -> JsResult<PlainTime> {
        let time = match time_in(cx, item) {
            Some(time) => time,
            None if item.is_object() => {
                let fields = Fields::read_some(cx, item, &Calendar::ISO, Wanted::TIME)?;
                let overflow = read::overflow(cx, options)?;
                return PlainTime::from_partial(fields.time(overflow), Some(overflow)).or_throw(cx);
            }
            None => read::parse(cx, item, "time", str::parse)?,
        };
        read::overflow(cx, options).map(|_| time)
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        self.to_ixdtf_string(options.shown_rounding()?).or_throw(options.cx)
    }
}

/// The time of a Temporal object that has one.
fn time_in(cx: &Cx, value: Value) -> Option<PlainTime> {
    find(cx, value)
        .or_else(|| find(cx, value).as_ref().map(PlainDateTime::to_plain_time))
        .or_else(|| find(cx, value).as_ref().map(ZonedDateTime::to_plain_time))
}

/// The time in six of a constructor's arguments. Whether it is valid matters only once the others have been read.
pub fn time_arguments(cx: &Cx, args: Args<'_>, first: usize) -> JsResult<TemporalResult<PlainTime>> {
    let argument = |index: usize, name| {
        args.get(first + index).defined().map_or(Ok(0), |value| read::integer(cx, value, name))
    };
    let fraction = |index, name| argument(index, name).map(|number| number.try_into().unwrap_or(u16::MAX));
    Ok(PlainTime::try_new(
        narrow(argument(0, "hour")?),
        narrow(argument(1, "minute")?),
        narrow(argument(2, "second")?),
        fraction(3, "millisecond")?,
        fraction(4, "microsecond")?,
        fraction(5, "nanosecond")?,
    ))
}

fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let time: PlainTime = this(cx, args)?;
    let changes = Fields::read_changes(cx, args.get(0), &Calendar::ISO, Wanted::TIME)?;
    let overflow = read::overflow(cx, args.get(1))?;
    time.with(changes.time(overflow), Some(overflow)).answer(cx)
}
