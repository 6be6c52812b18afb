//! Reading arguments. Scripts can see the order in which properties are read, so it is the specification's.

mod calendars;
mod fields;
mod options;
mod scalars;

pub use calendars::{calendar, calendar_argument, calendar_of, own_calendar, parse_dated};
pub use fields::{Fields, Wanted};
pub use options::{Options, overflow};
pub use scalars::{epoch_nanoseconds, integer, parse, whole_number, zone};
