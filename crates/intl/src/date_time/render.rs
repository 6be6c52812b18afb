//! Filling a pattern in.

use colobus_builtins::calendar::{MS_PER_DAY, weekday};
use icu_calendar::types::LeapStatus;
use icu_datetime::provider::Baked;
use icu_datetime::provider::fields::FieldNumericOverrides;
use icu_datetime::provider::names::*;
use icu_pattern::SinglePlaceholderPattern;
use icu_provider::DataPayload;

use super::calendar::{Calendar, Day};
use super::numerals::{write_decimal, write_traditional};
use super::pattern::{Field, Item, Kind, Kinds, Pattern};
use super::settings::Settings;
use super::zone::ZoneNames;
use crate::baked;
use crate::cldr::Facts;
use crate::parts::{LITERAL, Parts};

/// A time, as a calendar and a clock in some zone have it.
pub struct Moment {
    epoch_ms: f64,
    offset_seconds: i32,
    /// From Sunday.
    weekday: usize,
    pub date: Day,
    pub hour: i32,
    pub minute: i32,
    pub second: i32,
    pub millisecond: i32,
}

impl Moment {
    #[inline]
    pub fn new(calendar: Calendar, epoch_ms: f64, offset_seconds: i32) -> Moment {
        let local_ms = epoch_ms + f64::from(offset_seconds) * 1000.0;
        let in_day = (local_ms as i64).rem_euclid(MS_PER_DAY as i64) as i32;
        Moment {
            epoch_ms,
            offset_seconds,
            weekday: weekday(local_ms),
            date: calendar.day(local_ms),
            hour: in_day / 3_600_000,
            minute: in_day / 60_000 % 60,
            second: in_day / 1000 % 60,
            millisecond: in_day % 1000,
        }
    }
}

/// An item of a pattern, with the names that it needs.
enum Step {
    Literal(String),
    Number(Field, Option<FieldNumericOverrides>),
    /// An era, or a year of a cycle.
    YearName(&'static str, DataPayload<YearNamesV1>),
    Month(Field, DataPayload<MonthNamesV1>),
    Weekday(DataPayload<WeekdayNamesV1>),
    DayPeriod(DayPeriods),
    Zone(Box<ZoneNames>),
}

/// A pattern that is ready to be filled in. It has a step for each item.
pub struct Template {
    steps: Vec<Step>,
    kinds: Kinds,
    digits: [char; 10],
}

impl Step {
    fn of_field(settings: &Settings, field: Field) -> Option<Step> {
        let (calendar, locale) = (settings.calendar, &settings.locale.facts.locale);
        let width = match (field.length, matches!(field.symbol, b'L' | b'c')) {
            (4, false) => "5",
            (4, true) => "5s",
            (5, false) => "4",
            (5, true) => "4s",
            (_, false) => "3",
            (_, true) => "3s",
        };
        Some(match field.kind() {
            Kind::Era => Step::YearName("era", calendar.years(locale, width)?),
            Kind::Year if !field.is_numeric() => Step::YearName("yearName", calendar.years(locale, width)?),
            Kind::Month if !field.is_numeric() => Step::Month(field, calendar.months(locale, width)?),
            // Only a calendar with leap months has more to say of a month than its number.
            Kind::Month if !calendar.is_gregorian() => Step::Month(field, calendar.months(locale, "1")?),
            Kind::Weekday => Step::Weekday(baked::load(&Baked, locale, width)?),
            Kind::DayPeriod => {
                let halves = baked::load::<DayPeriodNamesV1>(&Baked, locale, width)?;
                Step::DayPeriod(DayPeriods::new(settings.locale.facts, field, halves.get()))
            }
            Kind::Zone => Step::Zone(Box::new(ZoneNames::new(settings, field))),
            _ => return None,
        })
    }
}

impl Template {
    pub fn new(settings: &Settings, pattern: &Pattern) -> Template {
        let step = |item: &Item| match *item {
            Item::Literal(ref text) => Step::Literal(with_plain_spaces(text)),
            Item::Field(field, numerals @ Some(_)) if field.is_numeric() => Step::Number(field, numerals),
            Item::Field(field, _) => Step::of_field(settings, field).unwrap_or(Step::Number(field, None)),
        };
        let steps = pattern.0.iter().map(step).collect();
        Template { steps, kinds: pattern.skeleton().kinds(), digits: settings.numbering.digits() }
    }

    pub fn write(&self, out: &mut Parts, moment: &Moment) {
        for index in 0..self.steps.len() {
            self.write_item(out, index, moment);
        }
    }

    #[inline]
    pub fn write_item(&self, out: &mut Parts, index: usize, moment: &Moment) {
        match &self.steps[index] {
            Step::Literal(text) => out.push(LITERAL, text),
            &Step::Number(field, numerals) => {
                let (part, number) = number_in(moment, field);
                out.write(part, |text| match numerals {
                    Some(numerals) => write_traditional(text, numerals, number),
                    None => write_decimal(text, &self.digits, number, field.length),
                });
            }
            Step::YearName(part, names) => {
                #[allow(
                    irrefutable_let_patterns,
                    reason = "ICU4X has one more variant if a host turns on its `serde`"
                )]
                if let YearNames::FixedEras(names) | YearNames::Cyclic(names) = names.get() {
                    out.push(part, names.get(moment.date.name_index.into()).unwrap_or_default());
                }
            }
            Step::Month(field, names) => {
                out.write("month", |text| self.write_month(text, *field, names.get(), moment.date));
            }
            Step::Weekday(names) => {
                out.push("weekday", names.get().names.get(moment.weekday).unwrap_or_default())
            }
            Step::DayPeriod(names) => out.push("dayPeriod", self.day_period(names, moment)),
            Step::Zone(names) => {
                out.write("timeZoneName", |text| names.write(text, moment.epoch_ms, moment.offset_seconds));
            }
        }
    }

    fn write_month(&self, out: &mut String, field: Field, names: &MonthNames<'_>, date: Day) {
        let index = usize::from(date.month - 1);
        let numbered = |offset: i8| {
            let mut text = String::new();
            write_decimal(
                &mut text,
                &self.digits,
                i32::from(date.month) + i32::from(offset),
                field.length.min(2),
            );
            text
        };
        // Where the pattern for a leap month, or for the month that it repeats, stands among the two.
        let leap_index = [LeapStatus::Leap, LeapStatus::Base].iter().position(|&it| it == date.leap);
        match names {
            MonthNames::Linear(names) => out.push_str(names.get(index).unwrap_or_default()),
            MonthNames::LeapPattern(names) => {
                let name = names.get(index).unwrap_or_default();
                let store = leap_index.and_then(|leap| names.get(names.len() - 2 + leap));
                match store.and_then(|it| SinglePlaceholderPattern::from_ref_store(it).ok()) {
                    Some(pattern) => out.push_str(&pattern.interpolate_to_string([name])),
                    None => out.push_str(name),
                }
            }
            MonthNames::LeapNumeric(pattern) if date.leap == LeapStatus::Leap => {
                out.push_str(&pattern.interpolate_to_string([numbered(0)]));
            }
            MonthNames::LeapNumericWithBase(patterns) => match leap_index.and_then(|leap| patterns.get(leap))
            {
                Some(it) => out.push_str(&it.variable.interpolate_to_string([numbered(it.sized)])),
                None => out.push_str(&numbered(0)),
            },
            _ => out.push_str(&numbered(0)),
        }
    }

    fn day_period<'a>(&self, names: &'a DayPeriods, moment: &Moment) -> &'a str {
        let reads_zero = |kind, count| count == 0 || !self.kinds.has(kind);
        let is_noon = moment.hour == 12
            && reads_zero(Kind::Minute, moment.minute)
            && reads_zero(Kind::Second, moment.second);
        let of_hour = names.flexible.and_then(|(places, names)| {
            let name = |place: u8| names.split('\t').nth(place.into()).filter(|name| !name.is_empty());
            name(0).filter(|_| is_noon).or_else(|| name(places.as_bytes()[moment.hour as usize] - b'0'))
        });
        of_hour.unwrap_or(&names.halves[usize::from(moment.hour >= 12)])
    }
}

struct DayPeriods {
    /// AM and PM.
    halves: [String; 2],
    /// For periods such as "at night": a digit for each hour, and the names that the digits count, from that of noon.
    flexible: Option<(&'static str, &'static str)>,
}

impl DayPeriods {
    fn new(facts: &Facts, field: Field, halves: &DayPeriodNames<'_>) -> DayPeriods {
        let width = match field.length {
            4 => "long",
            5 => "narrow",
            _ => "short",
        };
        DayPeriods {
            halves: [0, 1].map(|half| with_plain_spaces(halves.names.get(half).unwrap_or_default())),
            flexible: facts
                .get(&["periods"])
                .zip(facts.get(&["periods", width]))
                .filter(|_| field.symbol == b'B'),
        }
    }
}

/// CLDR puts a narrow space before "AM". Too many scripts parse that text, so engines keep the plain one.
fn with_plain_spaces(text: &str) -> String {
    text.replace('\u{202f}', " ")
}

/// The name of a numeric field's part, and its value.
#[inline]
fn number_in(moment: &Moment, field: Field) -> (&'static str, i32) {
    let date = moment.date;
    match field.symbol {
        b'M' | b'L' => ("month", date.month.into()),
        b'd' => ("day", date.day.into()),
        b'H' => ("hour", moment.hour),
        b'h' => ("hour", (moment.hour + 11) % 12 + 1),
        b'K' => ("hour", moment.hour % 12),
        b'k' => ("hour", (moment.hour + 23) % 24 + 1),
        b'm' => ("minute", moment.minute),
        b's' => ("second", moment.second),
        b'S' => ("fractionalSecond", moment.millisecond / 10i32.pow(3 - u32::from(field.length))),
        b'r' => ("relatedYear", date.year),
        _ if field.length == 2 => ("year", date.year.rem_euclid(100)),
        _ => ("year", date.year),
    }
}
