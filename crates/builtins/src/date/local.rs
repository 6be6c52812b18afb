//! Local time: what the clock reads in the runtime's zone.

use std::cell::Cell;

use colobus_vm::{Cx, Extension, Trace, Tracer};
use jiff::tz::{AmbiguousOffset, Offset};

use super::calendar::field::WEEKDAY;
use super::calendar::{MAX_TIME, MS_PER_DAY, field_of};
use super::zone::{self, NEAR, equivalent};

/// The answers that were last given.
struct Recent {
    /// From a time that was asked about to the next change of offset.
    known: Cell<Stretch>,
    /// The time whose local fields were last asked for, and those. Most scripts read several.
    read: Cell<f64>,
    reading: [Cell<i32>; WEEKDAY + 1],
}

#[derive(Clone, Copy, Default)]
struct Stretch {
    start: f64,
    end: f64,
    offset: f64,
}

impl Default for Recent {
    fn default() -> Recent {
        Recent { known: Cell::default(), read: Cell::new(f64::NAN), reading: Default::default() }
    }
}

impl Trace for Recent {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Recent {}

fn milliseconds(offset: Offset) -> f64 {
    f64::from(offset.seconds()) * 1000.0
}

/// How far the local clock is ahead of UTC at a finite time.
#[inline]
pub fn offset(cx: &Cx, time: f64) -> f64 {
    let recent = cx.extensions.get::<Recent>();
    let known = recent.known.get();
    if (known.start..known.end).contains(&time) { known.offset } else { recent.look_up(cx, time) }
}

/// A field of what the local clock reads at a finite time.
#[inline]
pub fn field(cx: &Cx, time: f64, field: usize) -> i32 {
    let recent = cx.extensions.get::<Recent>();
    if recent.read.get() != time {
        recent.read_at(cx, time);
    }
    recent.reading[field].get()
}

impl Recent {
    #[inline(never)]
    fn read_at(&self, cx: &Cx, time: f64) {
        let local = time + offset(cx, time);
        for (field, value) in self.reading.iter().enumerate() {
            value.set(field_of(local, field));
        }
        self.read.set(time);
    }

    fn look_up(&self, cx: &Cx, time: f64) -> f64 {
        let rules = &zone::current(cx).rules;
        let timestamp = equivalent(time);
        let offset = milliseconds(rules.to_offset(timestamp));
        if time.abs() < NEAR {
            let change = rules.following(timestamp).next();
            let end = change.map_or(NEAR, |change| change.timestamp().as_millisecond() as f64);
            self.known.set(Stretch { start: time, end: end.min(NEAR), offset });
        }
        offset
    }
}

/// [UTC](https://tc39.es/ecma262/#sec-utc-t). A time that is skipped or repeated has the earlier offset.
pub fn to_utc(cx: &Cx, local: f64) -> f64 {
    if local.is_nan() || local.abs() > MAX_TIME + MS_PER_DAY {
        return f64::NAN;
    }
    let clock = Offset::UTC.to_datetime(equivalent(local));
    let (AmbiguousOffset::Unambiguous { offset }
    | AmbiguousOffset::Gap { before: offset, .. }
    | AmbiguousOffset::Fold { before: offset, .. }) =
        zone::current(cx).rules.to_ambiguous_timestamp(clock).offset();
    local - milliseconds(offset)
}

/// The zone's name at a time, such as `CEST`.
pub fn zone_name(cx: &Cx, time: f64) -> String {
    match zone::offset_at(&zone::current(cx).rules, time).abbreviation() {
        "UTC" => "Coordinated Universal Time".into(),
        abbreviation => abbreviation.into(),
    }
}
