//! [`Temporal.Instant`](https://tc39.es/proposal-temporal/#sec-temporal-instant-objects)

use colobus_builtins::operations::class_this;
use colobus_vm::{self as vm, Args, Blueprint, Brand, Cx, Hint, JsResult, Member, NativeDef, Object, Value};
use temporal_rs::{Instant, TemporalResult, ZonedDateTime};

use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, this};
use crate::methods::{binary, compare, difference, round, unary};
use crate::packing::{self, pack_instant};
use crate::read::{self, Options};
use crate::zones::Zones;

static BRAND: Brand = class::brand::<Instant>("Temporal.Instant");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Instant", 1, |cx, args| construct(cx, args, from_nanoseconds)),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        class::from::<Instant>(),
        Member::method("fromEpochMilliseconds", 1, |cx, args| from_milliseconds(cx, args.get(0))),
        Member::method("fromEpochNanoseconds", 1, |cx, args| from_nanoseconds(cx, args)?.answer(cx)),
        Member::method("compare", 2, |cx, args| compare(cx, args, Instant::cmp)),
    ]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &[
        Member::getter("epochMilliseconds", |cx, args| unary(cx, args, Instant::epoch_milliseconds)),
        Member::getter("epochNanoseconds", |cx, args| {
            unary(cx, args, |it: &Instant| *it.epoch_nanoseconds())
        }),
        Member::method("add", 1, |cx, args| binary(cx, args, Instant::add)),
        Member::method("subtract", 1, |cx, args| binary(cx, args, Instant::subtract)),
        Member::method("until", 1, |cx, args| difference(cx, args, Instant::until)),
        Member::method("since", 1, |cx, args| difference(cx, args, Instant::since)),
        Member::method("round", 1, |cx, args| round(cx, args, Instant::round)),
        Member::method("equals", 1, |cx, args| binary(cx, args, Instant::eq)),
        Member::method("toZonedDateTimeISO", 1, |cx, args| {
            let instant: Instant = this(cx, args)?;
            instant.to_zoned_date_time_iso_with_provider(read::zone(cx, args.get(0))?, &Zones).answer(cx)
        }),
    ],
    &class::conversions::<Instant>(),
]);

impl Class for Instant {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 2];

    fn pack(&self) -> [Value; 2] {
        pack_instant(*self)
    }

    fn unpack(object: Object) -> TemporalResult<Instant> {
        packing::instant(object, 0)
    }

    fn convert(cx: &Cx, item: Value, _: Value) -> JsResult<Instant> {
        match find(cx, item).or_else(|| find(cx, item).as_ref().map(ZonedDateTime::to_instant)) {
            Some(instant) => Ok(instant),
            None => read::parse(cx, item.to_primitive(cx, Hint::String)?, "instant", str::parse),
        }
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        let rounding = options.shown_rounding()?;
        let zone = options.get("timeZone")?.map(|zone| read::zone(options.cx, zone)).transpose()?;
        self.to_ixdtf_string_with_provider(zone, rounding, &Zones).or_throw(options.cx)
    }
}

fn from_nanoseconds(cx: &Cx, args: Args<'_>) -> JsResult<Instant> {
    Instant::try_new(read::epoch_nanoseconds(cx, args.get(0))?).or_throw(cx)
}

fn from_milliseconds(cx: &Cx, time: Value) -> JsResult<Value> {
    Instant::from_epoch_milliseconds(read::whole_number(cx, time, "The time")? as i64).answer(cx)
}

/// `Date.prototype.toTemporalInstant`
pub fn from_date(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    from_milliseconds(cx, class_this(cx, args, vm::Class::Date)?.field(0))
}
