//! Reading arguments. Scripts can see the order in which properties are read, so it is the specification's.

mod fields;
mod options;
mod scalars;

pub use fields::{Fields, Wanted};
pub use options::{Options, overflow};
pub use scalars::{
    calendar, calendar_argument, calendar_of, epoch_nanoseconds, integer, own_calendar, parse, whole_number,
    zone,
};
