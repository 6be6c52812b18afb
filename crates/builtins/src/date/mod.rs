//! [Date objects](https://tc39.es/ecma262/#sec-date-objects). The one internal field is the time value.

pub mod calendar;
mod format;
mod local;
mod parse;
pub mod zone;

use colobus_abi::Types;
use colobus_vm::{
    Args, Attributes, Blueprint, Class, Cx, Hint, Intrinsic, JsResult, JsString, Member, MemberValue, Name,
    NativeDef, Object, Signature, Value, leaf, range_error, type_error,
};

use crate::operations::{class_this, incompatible, new_prototype};
use calendar::field::{DAY, HOURS, MILLISECONDS, MINUTES, MONTH, SECONDS, WEEKDAY, YEAR};
use calendar::{Fields, MS_PER_MINUTE, clip, compose, decompose, field_of, full_year, weekday};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Date", 7, construct),
    &[&[
        Member::prototype(Intrinsic::DatePrototype),
        Member::method("now", 0, |_, _| Ok(now().into())),
        Member::method("parse", 1, |cx, args| Ok(parse(cx, args.get(0).to_js_string(cx)?)?.into())),
        Member::method("UTC", 7, |cx, args| Ok(clip(from_arguments(cx, args)?).into())),
    ]],
);

macro_rules! getter {
    ($name:expr, $call:expr) => {
        Member::native(leaf!($name, 0, Signature::reading(Class::Date, &[], Types::NUMBER), $call))
    };
}

/// The getters and setters of each field. A setter's length is how many fields it can set.
macro_rules! accessors {
    ($($name:literal $field:ident $length:literal,)*) => {
        &[$(
            getter!(concat!("get", $name), |cx, args| get(cx, args, |time| local::field(cx, time, $field))),
            getter!(concat!("getUTC", $name), |cx, args| get(cx, args, |time| field_of(time, $field))),
            Member::method(concat!("set", $name), $length, |cx, args| set(cx, args, Clock::Local, $field, $length, |it| it)),
            Member::method(concat!("setUTC", $name), $length, |cx, args| set(cx, args, Clock::Utc, $field, $length, |it| it)),
        )*]
    };
}

pub static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[
        Member::intrinsic("constructor", Intrinsic::Date),
        Member::method("toString", 0, |cx, args| show(cx, args, format::date_and_time)),
        Member::method("toDateString", 0, |cx, args| show(cx, args, format::date)),
        Member::method("toTimeString", 0, |cx, args| show(cx, args, format::time)),
        Member::method("toUTCString", 0, |cx, args| show(cx, args, format::utc)),
        Member::new("toGMTString", MemberValue::Alias("toUTCString")),
        Member::method("toLocaleString", 0, |cx, args| show(cx, args, format::locale)),
        Member::method("toLocaleDateString", 0, |cx, args| show(cx, args, format::locale_date)),
        Member::method("toLocaleTimeString", 0, |cx, args| show(cx, args, format::locale_time)),
        Member::method("toISOString", 0, to_iso_string),
        Member::method("toJSON", 1, to_json),
        getter!("valueOf", |cx, args| Ok(class_this(cx, args, Class::Date)?.field(0))),
        getter!("getTime", |cx, args| Ok(class_this(cx, args, Class::Date)?.field(0))),
        Member::method("setTime", 1, |cx, args| {
            Ok(store(cx, this_date(cx, args)?.0, args.get(0).to_number(cx)?))
        }),
        getter!("getDay", |cx, args| get(cx, args, |time| local::field(cx, time, WEEKDAY))),
        getter!("getUTCDay", |cx, args| get(cx, args, weekday)),
        getter!("getTimezoneOffset", |cx, args| {
            get(cx, args, |time| (0.0 - local::offset(cx, time)) / MS_PER_MINUTE)
        }),
        getter!("getYear", |cx, args| { get(cx, args, |time| local::field(cx, time, YEAR) - 1900) }),
        Member::method("setYear", 1, |cx, args| set(cx, args, Clock::Local, YEAR, 1, full_year)),
        Member::method("[Symbol.toPrimitive]", 1, to_primitive)
            .keyed(Name::SymbolToPrimitive)
            .with(Attributes::CONFIGURABLE),
    ],
    accessors! {
        "FullYear" YEAR 3,
        "Month" MONTH 2,
        "Date" DAY 1,
        "Hours" HOURS 4,
        "Minutes" MINUTES 3,
        "Seconds" SECONDS 2,
        "Milliseconds" MILLISECONDS 1,
    },
]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    Local,
    Utc,
}

impl Clock {
    /// What it reads at a valid time.
    fn at(self, cx: &Cx, time: f64) -> f64 {
        if self == Clock::Local { time + local::offset(cx, time) } else { time }
    }

    /// The time at which it reads this.
    fn when(self, cx: &Cx, reading: f64) -> f64 {
        if self == Clock::Local { local::to_utc(cx, reading) } else { reading }
    }
}

pub fn now() -> f64 {
    jiff::Timestamp::now().as_millisecond() as f64
}

fn time_of(date: Object) -> f64 {
    date.field(0).as_number().unwrap_or(f64::NAN)
}

#[inline]
fn this_date(cx: &Cx, args: Args<'_>) -> JsResult<(Object, f64)> {
    class_this(cx, args, Class::Date).map(|date| (date, time_of(date)))
}

fn store(cx: &Cx, date: Object, time: f64) -> Value {
    date.set_field(cx, 0, clip(time).into());
    date.field(0)
}

fn parse(cx: &Cx, text: JsString) -> JsResult<f64> {
    let parsed = parse::parse(text.chars(cx)?.iter().take_while(|_| !cx.is_interrupt_requested()));
    cx.poll()?;
    let Some(parse::Parsed { clock, offset }) = parsed else { return Ok(f64::NAN) };
    Ok(clip(offset.map_or_else(|| local::to_utc(cx, clock), |offset| clock - offset)))
}

fn from_arguments(cx: &Cx, args: Args<'_>) -> JsResult<f64> {
    let mut fields: Fields = [f64::NAN, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0];
    for (field, argument) in fields.iter_mut().zip(args.from(0)) {
        *field = argument.to_number(cx)?;
    }
    fields[YEAR] = full_year(fields[YEAR]);
    Ok(compose(fields))
}

/// <https://tc39.es/ecma262/#sec-date>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if args.new_target().is_none() {
        return Ok(JsString::from_utf8(cx, &format::date_and_time(cx, now())).into());
    }
    let time = match (args.len(), args.get(0).as_class(Class::Date)) {
        (0, _) => now(),
        (1, Some(other)) => time_of(other),
        (1, None) => {
            let primitive = args.get(0).to_primitive(cx, Hint::Default)?;
            primitive.as_string().map_or_else(|| primitive.to_number(cx), |text| parse(cx, text))?
        }
        _ => local::to_utc(cx, from_arguments(cx, args)?),
    };
    Ok(Object::new(
        cx,
        Class::Date,
        Some(new_prototype(cx, args, Intrinsic::DatePrototype)?),
        &[clip(time).into()],
    )
    .into())
}

#[inline]
fn get<T: Into<Value>>(cx: &Cx, args: Args<'_>, part: impl Fn(f64) -> T) -> JsResult<Value> {
    let (_, time) = this_date(cx, args)?;
    Ok(if time.is_nan() { Value::NAN } else { part(time).into() })
}

/// Sets up to `count` fields, from `first` on, to what `adjust` makes of the arguments.
fn set(
    cx: &Cx,
    args: Args<'_>,
    clock: Clock,
    first: usize,
    count: usize,
    adjust: fn(f64) -> f64,
) -> JsResult<Value> {
    let (date, time) = this_date(cx, args)?;
    let mut fields = decompose(if time.is_nan() { 0.0 } else { clock.at(cx, time) });
    for index in 0..args.len().clamp(1, count) {
        fields[first + index] = adjust(args.get(index).to_number(cx)?);
    }
    Ok(if time.is_nan() && first != YEAR {
        Value::NAN
    } else {
        store(cx, date, clock.when(cx, compose(fields)))
    })
}

fn show(cx: &Cx, args: Args<'_>, format: fn(&Cx, f64) -> String) -> JsResult<Value> {
    let (_, time) = this_date(cx, args)?;
    Ok(if time.is_nan() { cx.atom("Invalid Date") } else { JsString::from_utf8(cx, &format(cx, time)) }
        .into())
}

/// <https://tc39.es/ecma262/#sec-date.prototype.toisostring>
fn to_iso_string(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    match this_date(cx, args)?.1 {
        time if time.is_nan() => Err(range_error!(cx, "Invalid time value")),
        time => Ok(JsString::from_utf8(cx, &format::iso(time)).into()),
    }
}

/// <https://tc39.es/ecma262/#sec-date.prototype.tojson>
fn to_json(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let object = Value::from(args.this().to_object(cx)?);
    match object.to_primitive(cx, Hint::Number)?.as_number() {
        Some(time) if !time.is_finite() => Ok(Value::NULL),
        _ => object.invoke(cx, "toISOString", &[]),
    }
}

/// <https://tc39.es/ecma262/#sec-date.prototype-%symbol.toprimitive%>
fn to_primitive(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(object) = args.this().as_object() else {
        return Err(incompatible(cx, "Date.prototype[Symbol.toPrimitive]", args.this()));
    };
    match args.get(0).as_string().map(|hint| hint.chars(cx)).transpose()? {
        Some(hint) if hint == *"string" || hint == *"default" => {
            object.ordinary_to_primitive(cx, Hint::String)
        }
        Some(hint) if hint == *"number" => object.ordinary_to_primitive(cx, Hint::Number),
        _ => Err(type_error!(cx, "Invalid hint: {}", cx.describe(args.get(0)))),
    }
}
