//! [`Temporal`](https://tc39.es/proposal-temporal/) for the Colobus JavaScript engine.
//!
//! The arithmetic, the calendars and the parsers are temporal_rs's. This crate reads arguments in the order that
//! the specification gives (`read`), keeps the results in objects (`class`, `packing`), and supplies the zones that
//! `Date` uses (`zones`).

#![forbid(unsafe_code)]

mod answer;
mod class;
mod classes;
mod getters;
mod locale;
mod lunar;
mod methods;
mod now;
mod packing;
mod read;
mod zones;

use colobus_vm::{Blueprint, Intrinsic, Library, Member};

use classes::{
    duration, instant, plain_date, plain_date_time, plain_month_day, plain_time, plain_year_month,
    zoned_date_time,
};
pub use locale::{Formattable, Kind, duration_fields, formattable, locale_formatter};

pub static LIBRARY: Library = Library {
    name: "temporal",
    codecs: &[],
    additions: &[
        (Intrinsic::Global, &[Member::added("Temporal", &TEMPORAL)]),
        (Intrinsic::DatePrototype, &[Member::method("toTemporalInstant", 0, instant::from_date)]),
    ],
};

static TEMPORAL: Blueprint = Blueprint::object(&[&[
    Member::added("Now", &now::NOW),
    Member::added("PlainDate", &plain_date::CONSTRUCTOR),
    Member::added("PlainTime", &plain_time::CONSTRUCTOR),
    Member::added("PlainDateTime", &plain_date_time::CONSTRUCTOR),
    Member::added("ZonedDateTime", &zoned_date_time::CONSTRUCTOR),
    Member::added("Duration", &duration::CONSTRUCTOR),
    Member::added("Instant", &instant::CONSTRUCTOR),
    Member::added("PlainYearMonth", &plain_year_month::CONSTRUCTOR),
    Member::added("PlainMonthDay", &plain_month_day::CONSTRUCTOR),
    Member::to_string_tag("Temporal"),
]]);
