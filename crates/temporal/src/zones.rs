//! The engine's zone database, in the form that temporal_rs asks for.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use colobus_builtins::zone;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use timezone_provider::TimeZoneProviderError;
use timezone_provider::epoch_nanoseconds::EpochNanoseconds;
use timezone_provider::provider::{
    CandidateEpochNanoseconds, EpochNanosecondsAndOffset, GapEntryOffsets, IsoDateTime, NormalizedId,
    ResolvedId, TimeZoneId, TimeZoneProvider, TransitionDirection, UtcOffsetSeconds,
};

type Result<T> = std::result::Result<T, TimeZoneProviderError>;

const NS_PER_SECOND: i128 = 1_000_000_000;
const UNKNOWN: TimeZoneProviderError = TimeZoneProviderError::Range("Unknown time zone");

struct Entry {
    name: String,
    rules: OnceLock<TimeZone>,
}

/// In the order of [`folded`] names. A zone's id is its index.
static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut names = zone::names();
    names.sort_by(|one, two| folded(one.as_bytes()).cmp(folded(two.as_bytes())));
    names.into_iter().map(|name| Entry { name, rules: OnceLock::new() }).collect()
});

fn folded(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().map(u8::to_ascii_lowercase)
}

pub fn id(index: usize) -> TimeZoneId {
    TimeZoneId { normalized: NormalizedId(index), resolved: ResolvedId(index) }
}

fn rules(id: TimeZoneId) -> &'static TimeZone {
    let Entry { name, rules } = &ENTRIES[id.resolved.0];
    rules.get_or_init(|| zone::find(name).expect("the database listed it").rules)
}

/// The second that a time is in.
fn second_of(nanoseconds: i128) -> i64 {
    nanoseconds.div_euclid(NS_PER_SECOND) as i64
}

fn equivalent(second: i64) -> Timestamp {
    zone::equivalent(second as f64 * 1000.0)
}

fn seconds(offset: Offset) -> UtcOffsetSeconds {
    UtcOffsetSeconds(offset.seconds().into())
}

/// The nearest change of offset before or after a second. The database also lists changes of name.
fn change(rules: &TimeZone, second: i64, direction: TransitionDirection) -> Option<EpochNanoseconds> {
    const CENTURY: SignedDuration = SignedDuration::from_hours(100 * 365 * 24);
    let start = equivalent(second);
    let is_change = |&time: &Timestamp| {
        let before = time.checked_sub(SignedDuration::from_secs(1));
        before.is_ok_and(|before| rules.to_offset(before) != rules.to_offset(time))
    };
    let found = match direction {
        TransitionDirection::Next => rules.following(start).map(|it| it.timestamp()).find(is_change),
        TransitionDirection::Previous => rules.preceding(start).map(|it| it.timestamp()).find(is_change),
    }?;
    // A change that is near an equivalent time comes every year. One that is far from it happened once.
    let recurs = found.duration_since(start).abs() < CENTURY;
    let shift = if recurs { second - start.as_second() } else { 0 };
    Some(EpochNanoseconds::from_seconds(found.as_second() + shift))
}

pub struct Zones;

impl TimeZoneProvider for Zones {
    fn get(&self, name: &[u8]) -> Result<TimeZoneId> {
        let found = ENTRIES.binary_search_by(|entry| folded(entry.name.as_bytes()).cmp(folded(name)));
        found.map(id).map_err(|_| UNKNOWN)
    }

    fn identifier(&self, id: TimeZoneId) -> Result<Cow<'_, str>> {
        Ok(ENTRIES[id.normalized.0].name.as_str().into())
    }

    fn canonicalized(&self, id: TimeZoneId) -> Result<TimeZoneId> {
        rules(id).primary_iana_name().map_or(Ok(id), |name| self.get(name.as_bytes()))
    }

    fn candidate_nanoseconds_for_local_epoch_nanoseconds(
        &self,
        id: TimeZoneId,
        clock: IsoDateTime,
    ) -> Result<CandidateEpochNanoseconds> {
        let rules = rules(id);
        let local = clock.as_nanoseconds().0;
        let under = |offset: Offset| EpochNanosecondsAndOffset {
            ns: EpochNanoseconds(local - i128::from(offset.seconds()) * NS_PER_SECOND),
            offset: seconds(offset),
        };
        let clock = Offset::UTC.to_datetime(equivalent(second_of(local)));
        Ok(match rules.to_ambiguous_timestamp(clock).offset() {
            AmbiguousOffset::Unambiguous { offset } => CandidateEpochNanoseconds::One(under(offset)),
            AmbiguousOffset::Fold { before, after } => {
                CandidateEpochNanoseconds::Two([under(before), under(after)])
            }
            AmbiguousOffset::Gap { before, after } => {
                let start = change(rules, second_of(under(after).ns.0), TransitionDirection::Next);
                CandidateEpochNanoseconds::Zero(GapEntryOffsets {
                    offset_before: seconds(before),
                    offset_after: seconds(after),
                    transition_epoch: start.ok_or(TimeZoneProviderError::InstantOutOfRange)?,
                })
            }
        })
    }

    fn transition_nanoseconds_for_utc_epoch_nanoseconds(
        &self,
        id: TimeZoneId,
        time: i128,
    ) -> Result<UtcOffsetSeconds> {
        Ok(seconds(rules(id).to_offset(equivalent(second_of(time)))))
    }

    fn get_time_zone_transition(
        &self,
        id: TimeZoneId,
        time: i128,
        direction: TransitionDirection,
    ) -> Result<Option<EpochNanoseconds>> {
        let second = match direction {
            TransitionDirection::Next => second_of(time),
            TransitionDirection::Previous => second_of(time + NS_PER_SECOND - 1),
        };
        Ok(change(rules(id), second, direction))
    }
}
