//! The bodies of methods that several classes have. Each reads the arguments, and is given the operation.

use std::cmp::Ordering;

use colobus_vm::{Args, Cx, JsResult, Value};
use temporal_rs::options::{DifferenceSettings, Overflow, RoundingOptions, Unit};
use temporal_rs::{Calendar, Duration, PlainYearMonth, TemporalResult};

use crate::answer::{Answer, OrThrow};
use crate::class::{Class, this, to};
use crate::lunar;
use crate::read::{self, Options};

/// A method with no arguments.
pub fn unary<T: Class, A: Answer>(cx: &Cx, args: Args<'_>, operation: fn(&T) -> A) -> JsResult<Value> {
    operation(&this(cx, args)?).answer(cx)
}

/// A method whose one argument converts to a Temporal value.
pub fn binary<T: Class, U: Class, A: Answer>(
    cx: &Cx,
    args: Args<'_>,
    operation: fn(&T, &U) -> A,
) -> JsResult<Value> {
    operation(&this(cx, args)?, &to(cx, args.get(0))?).answer(cx)
}

pub fn compare<T: Class>(cx: &Cx, args: Args<'_>, order: fn(&T, &T) -> Ordering) -> JsResult<Value> {
    order(&to(cx, args.get(0))?, &to(cx, args.get(1))?).answer(cx)
}

/// `add` or `subtract`, in a calendar.
pub fn shift<T: Class>(
    cx: &Cx,
    args: Args<'_>,
    operation: fn(&T, &Duration, Option<Overflow>) -> TemporalResult<T>,
) -> JsResult<Value> {
    operation(&this(cx, args)?, &to(cx, args.get(0))?, Some(read::overflow(cx, args.get(1))?)).answer(cx)
}

/// `until` or `since`.
pub fn difference<T: Class>(
    cx: &Cx,
    args: Args<'_>,
    operation: fn(&T, &T, DifferenceSettings) -> TemporalResult<Duration>,
) -> JsResult<Value> {
    let start = this(cx, args)?;
    let end = to(cx, args.get(0))?;
    let settings = Options::new(cx, args.get(1))?.difference()?;
    if let Some(calendar) = read::own_calendar(cx, args.this()) {
        let default = if T::BRAND == PlainYearMonth::BRAND { Unit::Year } else { Unit::Day };
        let unit = lunar::largest_unit(settings.largest_unit, settings.smallest_unit, default);
        lunar::check_span(cx, &calendar, unit, || {
            let mut in_years = DifferenceSettings::default();
            in_years.largest_unit = Some(Unit::Year);
            Ok(operation(&start, &end, in_years).or_throw(cx)?.years() as f64)
        })?;
    }
    operation(&start, &end, settings).answer(cx)
}

pub fn round<T: Class>(
    cx: &Cx,
    args: Args<'_>,
    operation: fn(&T, RoundingOptions) -> TemporalResult<T>,
) -> JsResult<Value> {
    operation(&this(cx, args)?, Options::or_one(cx, args.get(0), "smallestUnit")?.rounding()?).answer(cx)
}

pub fn with_calendar<T: Class>(cx: &Cx, args: Args<'_>, operation: fn(&T, Calendar) -> T) -> JsResult<Value> {
    operation(&this(cx, args)?, read::calendar(cx, args.get(0))?).answer(cx)
}
