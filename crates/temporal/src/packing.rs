//! The parts of a value, as the numbers that an object's internal fields hold.
//!
//! Calendars and zones are known by their places in this build's tables. Only the build that made a snapshot reads
//! its heap.

use colobus_vm::{Object, Value};
use temporal_rs::iso::IsoDate;
use temporal_rs::{Calendar, Instant, PlainTime, TemporalResult, TimeZone, UtcOffset};

use crate::zones;

pub fn number(object: Object, field: usize) -> f64 {
    object.field(field as u32).as_number().expect("every field is a number")
}

const CALENDARS: [Calendar; 16] = [
    Calendar::ISO,
    Calendar::GREGORIAN,
    Calendar::BUDDHIST,
    Calendar::CHINESE,
    Calendar::COPTIC,
    Calendar::DANGI,
    Calendar::ETHIOPIAN,
    Calendar::ETHIOPIAN_AMETE_ALEM,
    Calendar::HEBREW,
    Calendar::HIJRI_TABULAR_FRIDAY,
    Calendar::HIJRI_TABULAR_THURSDAY,
    Calendar::HIJRI_UMM_AL_QURA,
    Calendar::INDIAN,
    Calendar::JAPANESE,
    Calendar::PERSIAN,
    Calendar::ROC,
];

pub fn pack_calendar(calendar: &Calendar) -> Value {
    let kind = calendar.kind();
    CALENDARS.iter().position(|other| other.kind() == kind).expect("temporal_rs makes no other").into()
}

/// A class that has a calendar keeps it in its first field.
pub fn calendar(object: Object) -> Calendar {
    CALENDARS[number(object, 0) as usize].clone()
}

pub fn iso_date(year: i32, month: u8, day: u8) -> IsoDate {
    let mut date = IsoDate::default();
    (date.year, date.month, date.day) = (year, month, day);
    date
}

pub fn pack_date(date: IsoDate) -> Value {
    (date.year << 9 | i32::from(date.month) << 5 | i32::from(date.day)).into()
}

/// A class that has a date keeps it in its second field.
pub fn date(object: Object) -> IsoDate {
    let bits = number(object, 1) as i32;
    iso_date(bits >> 9, (bits >> 5 & 15) as u8, (bits & 31) as u8)
}

/// Gives the hour, the minute and the second six bits each, and the other three ten.
pub fn pack_time(time: PlainTime) -> Value {
    let coarse = [time.hour(), time.minute(), time.second()];
    let fine = [time.millisecond(), time.microsecond(), time.nanosecond()];
    let bits = coarse.into_iter().fold(0, |bits, part| bits << 6 | u64::from(part));
    fine.into_iter().fold(bits, |bits, part| bits << 10 | u64::from(part)).into()
}

pub fn time(object: Object, field: usize) -> TemporalResult<PlainTime> {
    let bits = number(object, field) as u64;
    let coarse = |shift: u32| (bits >> shift & 63) as u8;
    let fine = |shift: u32| (bits >> shift & 1023) as u16;
    PlainTime::try_new(coarse(42), coarse(36), coarse(30), fine(20), fine(10), fine(0))
}

const NS_PER_MS: i128 = 1_000_000;

/// Milliseconds, which a double holds exactly, and the nanoseconds that remain.
pub fn pack_instant(instant: Instant) -> [Value; 2] {
    let milliseconds = instant.epoch_milliseconds();
    let rest = instant.as_i128() - i128::from(milliseconds) * NS_PER_MS;
    [(milliseconds as f64).into(), (rest as i32).into()]
}

pub fn instant(object: Object, field: usize) -> TemporalResult<Instant> {
    let [milliseconds, rest] = [field, field + 1].map(|field| i128::from(number(object, field) as i64));
    Instant::try_new(milliseconds * NS_PER_MS + rest)
}

/// Smaller numbers are offsets, in minutes.
const FIRST_NAMED_ZONE: i32 = 24 * 60;

pub fn pack_zone(zone: TimeZone) -> Value {
    match zone {
        TimeZone::UtcOffset(offset) => i32::from(offset.minutes()).into(),
        TimeZone::IanaIdentifier(id) => (FIRST_NAMED_ZONE + id.normalized.0 as i32).into(),
    }
}

pub fn zone(object: Object, field: usize) -> TimeZone {
    match number(object, field) as i32 {
        minutes @ ..FIRST_NAMED_ZONE => UtcOffset::from_minutes(minutes as i16).into(),
        code => TimeZone::IanaIdentifier(zones::id((code - FIRST_NAMED_ZONE) as usize)),
    }
}
