//! [`Temporal.ZonedDateTime`](https://tc39.es/proposal-temporal/#sec-temporal-zoneddatetime-objects)

use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value};
use temporal_rs::iso::IsoDate;
use temporal_rs::options::{Disambiguation, OffsetDisambiguation, Overflow};
use temporal_rs::parsed_intermediates::ParsedZonedDateTime;
use temporal_rs::{Instant, PlainTime, TemporalResult, TimeZone, ZonedDateTime as Zoned};

use super::plain_date::iso_fields;
use crate::answer::{Answer, OrThrow};
use crate::class::{self, Class, construct, find, this, to_optional};
use crate::getters::{self, Dated, Timed};
use crate::methods::{binary, compare, difference, round, shift, unary, with_calendar};
use crate::packing::{self, pack_calendar, pack_instant, pack_zone};
use crate::read::{self, Fields, Options, Wanted};
use crate::zones::Zones;

static BRAND: Brand = class::brand::<Zoned>("Temporal.ZonedDateTime");

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("ZonedDateTime", 2, |cx, args| construct(cx, args, from_arguments)),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        class::from::<Zoned>(),
        Member::method("compare", 2, |cx, args| compare(cx, args, Zoned::compare_instant)),
    ]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR), Member::to_string_tag(BRAND.name)],
    &getters::calendar::<Zoned>(),
    &getters::year_and_month::<Zoned>(),
    &getters::day::<Zoned>(),
    &getters::time::<Zoned>(),
    &[
        Member::getter("timeZoneId", |cx, args| {
            unary(cx, args, |it: &Zoned| it.time_zone().identifier_with_provider(&Zones))
        }),
        Member::getter("epochMilliseconds", |cx, args| unary(cx, args, Zoned::epoch_milliseconds)),
        Member::getter("epochNanoseconds", |cx, args| unary(cx, args, |it: &Zoned| *it.epoch_nanoseconds())),
        Member::getter("hoursInDay", |cx, args| {
            unary(cx, args, |it: &Zoned| it.hours_in_day_with_provider(&Zones))
        }),
        Member::getter("offsetNanoseconds", |cx, args| unary(cx, args, Zoned::offset_nanoseconds)),
        Member::getter("offset", |cx, args| unary(cx, args, Zoned::offset)),
        Member::method("with", 1, with),
        Member::method("withPlainTime", 0, |cx, args| {
            let zoned: Zoned = this(cx, args)?;
            zoned.with_plain_time_and_provider(to_optional(cx, args.get(0))?, &Zones).answer(cx)
        }),
        Member::method("withTimeZone", 1, |cx, args| {
            let zoned: Zoned = this(cx, args)?;
            zoned.with_time_zone_with_provider(read::zone(cx, args.get(0))?, &Zones).answer(cx)
        }),
        Member::method("withCalendar", 1, |cx, args| with_calendar(cx, args, Zoned::with_calendar)),
        Member::method("add", 1, |cx, args| {
            shift::<Zoned>(cx, args, |it, by, overflow| it.add_with_provider(by, overflow, &Zones))
        }),
        Member::method("subtract", 1, |cx, args| {
            shift::<Zoned>(cx, args, |it, by, overflow| it.subtract_with_provider(by, overflow, &Zones))
        }),
        Member::method("until", 1, |cx, args| {
            difference::<Zoned>(cx, args, |it, other, units| it.until_with_provider(other, units, &Zones))
        }),
        Member::method("since", 1, |cx, args| {
            difference::<Zoned>(cx, args, |it, other, units| it.since_with_provider(other, units, &Zones))
        }),
        Member::method("round", 1, |cx, args| {
            round::<Zoned>(cx, args, |it, rounding| it.round_with_provider(rounding, &Zones))
        }),
        Member::method("equals", 1, |cx, args| {
            binary(cx, args, |it: &Zoned, other| it.equals_with_provider(other, &Zones))
        }),
        Member::method("startOfDay", 0, |cx, args| {
            unary(cx, args, |it: &Zoned| it.start_of_day_with_provider(&Zones))
        }),
        Member::method("getTimeZoneTransition", 1, transition),
        Member::method("toInstant", 0, |cx, args| unary(cx, args, Zoned::to_instant)),
        Member::method("toPlainDate", 0, |cx, args| unary(cx, args, Zoned::to_plain_date)),
        Member::method("toPlainTime", 0, |cx, args| unary(cx, args, Zoned::to_plain_time)),
        Member::method("toPlainDateTime", 0, |cx, args| unary(cx, args, Zoned::to_plain_date_time)),
    ],
    &class::conversions::<Zoned>(),
]);

impl Dated for Zoned {
    fn date(object: Object) -> TemporalResult<IsoDate> {
        Ok(iso_fields(&Zoned::unpack(object)?.to_plain_date()))
    }
}

impl Timed for Zoned {
    fn time(object: Object) -> TemporalResult<PlainTime> {
        Ok(Zoned::unpack(object)?.to_plain_time())
    }
}

impl Class for Zoned {
    const BRAND: &Brand = &BRAND;
    const PROTOTYPE: &Blueprint = &PROTOTYPE;
    type Packed = [Value; 4];

    fn pack(&self) -> [Value; 4] {
        let [milliseconds, rest] = pack_instant(self.to_instant());
        [pack_calendar(self.calendar()), pack_zone(*self.time_zone()), milliseconds, rest]
    }

    fn unpack(object: Object) -> TemporalResult<Zoned> {
        let instant = packing::instant(object, 2)?;
        Zoned::try_new_from_instant_with_provider(
            instant,
            packing::zone(object, 1),
            packing::calendar(object),
            &Zones,
        )
    }

    fn convert(cx: &Cx, item: Value, options: Value) -> JsResult<Zoned> {
        let resolution = || Resolution::read(cx, options, OffsetDisambiguation::Reject);
        if let Some(zoned) = find(cx, item) {
            return resolution().map(|_| zoned);
        }
        let Some(object) = item.as_object() else {
            let parser = |text: &str| ParsedZonedDateTime::from_utf8_with_provider(text.as_bytes(), &Zones);
            let parsed = read::parse_dated(cx, item, "date and time in a zone", parser)?;
            let Resolution { disambiguation, offset, .. } = resolution()?;
            return Zoned::from_parsed_with_provider(parsed, disambiguation, offset, &Zones).or_throw(cx);
        };
        let calendar = read::calendar_of(cx, object)?;
        let fields = Fields::read(cx, object, &calendar, Wanted::all())?;
        let Resolution { disambiguation, offset, overflow } = resolution()?;
        let partial = fields.zoned(calendar, overflow);
        Zoned::from_partial_with_provider(partial, Some(overflow), Some(disambiguation), Some(offset), &Zones)
            .or_throw(cx)
    }

    fn show(&self, options: Options<'_>) -> JsResult<String> {
        let calendar = options.or_default("calendarName")?;
        let digits = options.digits()?;
        let offset = options.or_default("offset")?;
        let rounding = options.rounding_to(digits)?;
        let zone = options.or_default("timeZoneName")?;
        self.to_ixdtf_string_with_provider(offset, zone, calendar, rounding, &Zones).or_throw(options.cx)
    }
}

/// The options that say which instant some fields stand for.
struct Resolution {
    disambiguation: Disambiguation,
    offset: OffsetDisambiguation,
    overflow: Overflow,
}

impl Resolution {
    fn read(cx: &Cx, options: Value, default_offset: OffsetDisambiguation) -> JsResult<Resolution> {
        let options = Options::new(cx, options)?;
        Ok(Resolution {
            disambiguation: options.or_default("disambiguation")?,
            offset: options.word("offset")?.unwrap_or(default_offset),
            overflow: options.or_default("overflow")?,
        })
    }
}

fn from_arguments(cx: &Cx, args: Args<'_>) -> JsResult<Zoned> {
    let instant = Instant::try_new(read::epoch_nanoseconds(cx, args.get(0))?).or_throw(cx)?;
    let parser = |text: &str| TimeZone::try_from_identifier_str_with_provider(text, &Zones);
    let zone = read::parse(cx, args.get(1), "time zone", parser)?;
    let calendar = read::calendar_argument(cx, args.get(2))?;
    Zoned::try_new_from_instant_with_provider(instant, zone, calendar, &Zones).or_throw(cx)
}

fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let zoned: Zoned = this(cx, args)?;
    let wanted = Wanted::DATE | Wanted::TIME | Wanted::OFFSET;
    let changes = Fields::read_changes(cx, args.get(0), zoned.calendar(), wanted)?;
    let Resolution { disambiguation, offset, overflow } =
        Resolution::read(cx, args.get(1), OffsetDisambiguation::Prefer)?;
    let changes = changes.with_offset(overflow);
    zoned.with_with_provider(changes, Some(disambiguation), Some(offset), Some(overflow), &Zones).answer(cx)
}

fn transition(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let zoned: Zoned = this(cx, args)?;
    let options = Options::or_one(cx, args.get(0), "direction")?;
    let direction = options.word("direction")?.ok_or_else(|| options.missing("direction"))?;
    let found = zoned.get_time_zone_transition_with_provider(direction, &Zones).or_throw(cx)?;
    found.map_or(Ok(Value::NULL), |zoned| zoned.answer(cx))
}
