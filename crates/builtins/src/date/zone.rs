//! The time zones that `Date`, `Temporal` and `Intl` all read, and the one that a runtime is in.
//!
//! With the `bundled-zones` feature the rules come from a copy of the IANA database, and otherwise from the
//! system's files.

use std::cell::OnceCell;

use colobus_vm::{Cx, Extension, Trace, Tracer};
use jiff::Timestamp;
use jiff::tz::{TimeZone, TimeZoneDatabase, TimeZoneOffsetInfo};

use super::calendar::{DAYS_PER_CYCLE, MS_PER_DAY};

#[derive(Clone, Debug)]
pub struct NamedZone {
    /// A name that [`find`] knows, or an offset such as `+01:00`.
    pub identifier: String,
    pub rules: TimeZone,
}

/// It is in the database, to say that a system's zone has not been set.
const PLACEHOLDER: &str = "Factory";

fn database() -> TimeZoneDatabase {
    if cfg!(feature = "bundled-zones") { TimeZoneDatabase::bundled() } else { jiff::tz::db().clone() }
}

/// The zone with an IANA name, in any case. A link keeps its own name.
pub fn find(name: &str) -> Option<NamedZone> {
    let rules = database().get(name).ok()?;
    let identifier = rules.iana_name().filter(|&name| name != PLACEHOLDER)?.to_owned();
    Some(NamedZone { identifier, rules })
}

/// Every name that [`find`] knows, links too, in no particular order.
pub fn names() -> Vec<String> {
    database().available().map(|name| name.as_str().to_owned()).filter(|name| name != PLACEHOLDER).collect()
}

#[derive(Default)]
struct Current(OnceCell<NamedZone>);

impl Trace for Current {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Current {}

/// The runtime's zone. Unless one was [set], it is the system's, which is read once, on first use.
pub fn current(cx: &Cx) -> &NamedZone {
    cx.extensions.get::<Current>().0.get_or_init(system)
}

/// Puts a new runtime in a zone.
pub fn set(cx: &Cx, zone: NamedZone) {
    cx.extensions.get::<Current>().0.set(zone).expect("the runtime has not used its zone yet");
}

fn system() -> NamedZone {
    let Ok(rules) = TimeZone::try_system() else {
        // The system's files may lack a name that ours have. Debian, for one, packages `US/Eastern` apart.
        let named = std::env::var("TZ").ok().and_then(|name| find(name.trim_start_matches(':')));
        return named.unwrap_or_else(|| nameless(TimeZone::UTC));
    };
    // Scripts expect plain `UTC`, which systems know by several names.
    let name = rules.iana_name().filter(|name| !matches!(*name, "Etc/UTC" | "Etc/GMT" | "GMT"));
    name.and_then(find).unwrap_or_else(|| nameless(rules))
}

/// Names a zone after its present offset.
fn nameless(rules: TimeZone) -> NamedZone {
    let minutes = rules.to_offset(Timestamp::now()).seconds() / 60;
    let sign = if minutes < 0 { '-' } else { '+' };
    let identifier = match minutes.abs() {
        0 => "UTC".into(),
        minutes => format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60),
    };
    NamedZone { identifier, rules }
}

const CYCLE: f64 = DAYS_PER_CYCLE as f64 * MS_PER_DAY;
/// Times this far from 1970 are looked up as they are.
pub(super) const NEAR: f64 = 10.0 * CYCLE;

/// A second that the database covers, and in which the same rules hold as at a finite time. The two are a whole
/// number of the calendar's 400-year cycles apart.
pub fn equivalent(epoch_ms: f64) -> Timestamp {
    let near = if epoch_ms.abs() < NEAR { epoch_ms } else { epoch_ms % CYCLE + NEAR * epoch_ms.signum() };
    Timestamp::from_second((near / 1000.0).floor() as i64).expect("within 4,400 years of 1970")
}

/// A zone's offset at any finite time, with its abbreviation and whether it is summer time.
pub fn offset_at(rules: &TimeZone, epoch_ms: f64) -> TimeZoneOffsetInfo<'_> {
    rules.to_offset_info(equivalent(epoch_ms))
}
