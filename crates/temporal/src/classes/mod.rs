//! One module for each class: its tables, its constructor, and the methods that no other class has.

pub mod duration;
pub mod instant;
pub mod plain_date;
pub mod plain_date_time;
pub mod plain_month_day;
pub mod plain_time;
pub mod plain_year_month;
pub mod zoned_date_time;

/// Narrows a constructor's argument. One that does not fit becomes a number that no field can be.
fn narrow(number: i32) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}
