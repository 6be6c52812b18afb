//! The getters of dates and times, which several classes share.

use colobus_vm::{Args, Cx, JsResult, Member, Object, Value};
use temporal_rs::iso::IsoDate;
use temporal_rs::{Calendar, PlainTime, TemporalResult};

use crate::answer::{Answer, OrThrow};
use crate::class::{Class, receiver};
use crate::packing;

/// A class with a calendar.
pub trait Dated: Class {
    fn date(object: Object) -> TemporalResult<IsoDate> {
        Ok(packing::date(object))
    }
}

/// A class with a time of day.
pub trait Timed: Class {
    fn time(object: Object) -> TemporalResult<PlainTime>;
}

pub fn of_date<T: Dated, A: Answer>(
    cx: &Cx,
    args: Args<'_>,
    field: fn(&Calendar, &IsoDate) -> A,
) -> JsResult<Value> {
    let object = receiver::<T>(cx, args)?;
    field(&packing::calendar(object), &T::date(object).or_throw(cx)?).answer(cx)
}

fn of_time<T: Timed, A: Answer>(cx: &Cx, args: Args<'_>, field: fn(&PlainTime) -> A) -> JsResult<Value> {
    field(&T::time(receiver::<T>(cx, args)?).or_throw(cx)?).answer(cx)
}

macro_rules! getters {
    ($read:ident, $($name:literal => $field:expr,)*) => {
        [$(Member::getter($name, |cx, args| $read::<T, _>(cx, args, $field)),)*]
    };
}

/// What every class with a calendar has.
pub const fn calendar<T: Dated>() -> [Member; 2] {
    getters! { of_date,
        "calendarId" => |calendar, _| calendar.identifier(),
        "monthCode" => Calendar::month_code,
    }
}

/// What is the same for a whole month of a known year.
pub const fn year_and_month<T: Dated>() -> [Member; 8] {
    getters! { of_date,
        "era" => Calendar::era,
        "eraYear" => Calendar::era_year,
        "year" => Calendar::year,
        "month" => Calendar::month,
        "daysInMonth" => Calendar::days_in_month,
        "daysInYear" => Calendar::days_in_year,
        "monthsInYear" => Calendar::months_in_year,
        "inLeapYear" => Calendar::in_leap_year,
    }
}

pub const fn day<T: Dated>() -> [Member; 6] {
    getters! { of_date,
        "day" => Calendar::day,
        "dayOfWeek" => Calendar::day_of_week,
        "dayOfYear" => Calendar::day_of_year,
        "weekOfYear" => Calendar::week_of_year,
        "yearOfWeek" => Calendar::year_of_week,
        "daysInWeek" => Calendar::days_in_week,
    }
}

pub const fn time<T: Timed>() -> [Member; 6] {
    getters! { of_time,
        "hour" => PlainTime::hour,
        "minute" => PlainTime::minute,
        "second" => PlainTime::second,
        "millisecond" => PlainTime::millisecond,
        "microsecond" => PlainTime::microsecond,
        "nanosecond" => PlainTime::nanosecond,
    }
}
