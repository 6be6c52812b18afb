//! Dates as text. Each function takes a valid time value.

use colobus_vm::Cx;

use super::calendar::{MS_PER_MINUTE, decompose, weekday};
use super::local;

pub const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

fn fields(time: f64) -> [i64; 7] {
    decompose(time).map(|field| field as i64)
}

fn padded_year(year: i64) -> String {
    format!("{}{:04}", if year < 0 { "-" } else { "" }, year.abs())
}

fn clock(time: f64) -> String {
    let [.., hours, minutes, seconds, _] = fields(time);
    format!("{hours:02}:{minutes:02}:{seconds:02}")
}

/// `Tue Mar 05 2024`
pub fn date(cx: &Cx, time: f64) -> String {
    let local = time + local::offset(cx, time);
    let [year, month, day, ..] = fields(local);
    format!("{} {} {day:02} {}", WEEKDAYS[weekday(local)], MONTHS[month as usize], padded_year(year))
}

/// `14:30:00 GMT+0100 (CET)`
pub fn time(cx: &Cx, time: f64) -> String {
    let offset = local::offset(cx, time);
    let (sign, minutes) = (if offset < 0.0 { '-' } else { '+' }, (offset.abs() / MS_PER_MINUTE) as u32);
    format!(
        "{} GMT{sign}{:02}{:02} ({})",
        clock(time + offset),
        minutes / 60,
        minutes % 60,
        local::zone_name(cx, time)
    )
}

pub fn date_and_time(cx: &Cx, value: f64) -> String {
    format!("{} {}", date(cx, value), time(cx, value))
}

/// `Tue, 05 Mar 2024 13:30:00 GMT`
pub fn utc(_: &Cx, time: f64) -> String {
    let [year, month, day, ..] = fields(time);
    format!(
        "{}, {day:02} {} {} {} GMT",
        WEEKDAYS[weekday(time)],
        MONTHS[month as usize],
        padded_year(year),
        clock(time)
    )
}

/// `2024-03-05T13:30:00.000Z`
pub fn iso(time: f64) -> String {
    let [year, month, day, .., milliseconds] = fields(time);
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+07}") };
    format!("{year}-{:02}-{day:02}T{}.{milliseconds:03}Z", month + 1, clock(time))
}

/// `3/5/2024`. With no `Intl`, the only locale is American English.
pub fn locale_date(cx: &Cx, time: f64) -> String {
    let [year, month, day, ..] = fields(time + local::offset(cx, time));
    format!("{}/{day}/{year}", month + 1)
}

/// `2:30:00 PM`
pub fn locale_time(cx: &Cx, time: f64) -> String {
    let [.., hours, minutes, seconds, _] = fields(time + local::offset(cx, time));
    format!("{}:{minutes:02}:{seconds:02} {}", (hours + 11) % 12 + 1, if hours < 12 { "AM" } else { "PM" })
}

pub fn locale(cx: &Cx, time: f64) -> String {
    format!("{}, {}", locale_date(cx, time), locale_time(cx, time))
}
