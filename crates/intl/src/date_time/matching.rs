//! Finding the pattern for a skeleton, by [CLDR's rules](https://unicode.org/reports/tr35/tr35-dates.html#Matching_Skeletons):
//! take the nearest that the locale has, stretch its fields to fit, and append those that it lacks.

use std::cmp::Reverse;

use super::catalogue::{Catalogue, Entry};
use super::pattern::{Field, Item, Kind, Kinds, Pattern, Skeleton};
use super::settings::Style;

const EXTRA_FIELD: u32 = 1 << 16;
const MISSING_FIELD: u32 = 1 << 12;

/// Places a field on a line, where lengths of one symbol are closest, then other symbols, and numbers are far from words.
fn position(field: Field) -> i32 {
    let variant = match field.symbol {
        b'L' | b'K' | b'b' | b'O' | b'e' => 1,
        b'c' | b'v' => 2,
        b'B' | b'r' => 3,
        b'H' => 10,
        b'k' => 11,
        _ => 0,
    };
    let distance = 256 + 16 * variant;
    match field.length {
        length if field.is_numeric() => distance + i32::from(length),
        5 => -distance - 1,
        4 => -distance - 4,
        _ => -distance - 3,
    }
}

pub fn distance(wanted: &Skeleton, offered: &Skeleton) -> u32 {
    let costs = Kind::ALL.map(|kind| match (wanted.get(kind), offered.get(kind)) {
        (None, None) => 0,
        (None, Some(_)) => EXTRA_FIELD,
        (Some(_), None) => MISSING_FIELD,
        (Some(wanted), Some(offered)) => position(wanted).abs_diff(position(offered)),
    });
    costs.iter().sum()
}

impl Catalogue {
    /// `decimal` is what stands before a fraction of a second.
    pub fn pattern_for(&self, wanted: Skeleton, decimal: &str) -> Pattern {
        let mut wanted = wanted.completed();
        if wanted.kinds().has(Kind::Minute) && wanted.kinds().has(Kind::Fraction) {
            wanted = wanted.filled(Kinds::of(&[Kind::Second]));
        }
        let nearest = self.nearest(&wanted);
        if nearest.skeleton.kinds() == wanted.kinds() {
            return fitted(nearest, &wanted);
        }
        let date = self.appending(&wanted.only(Kinds::DATE), decimal);
        let time = self.appending(&wanted.only(Kinds::TIME), decimal);
        if date.0.is_empty() || time.0.is_empty() {
            return Pattern([date.0, time.0].concat());
        }
        let style = match wanted.get(Kind::Month).map(|month| month.length) {
            Some(4) if wanted.kinds().has(Kind::Weekday) => Style::Full,
            Some(4) => Style::Long,
            Some(3) => Style::Medium,
            _ => Style::Short,
        };
        self.joined(style, &date, &time)
    }

    fn nearest(&self, wanted: &Skeleton) -> &Entry {
        let rank = |entry: &&Entry| {
            let missing = wanted.kinds().without(entry.skeleton.kinds());
            (distance(wanted, &entry.skeleton), Reverse(missing))
        };
        self.entries.iter().min_by_key(rank).expect("each field has an entry")
    }

    fn appending(&self, wanted: &Skeleton, decimal: &str) -> Pattern {
        let fraction = wanted.get(Kind::Fraction).filter(|_| wanted.kinds().has(Kind::Second));
        let mut missing = if fraction.is_some() { wanted.without(Kind::Fraction) } else { *wanted }.kinds();
        let mut pattern = Pattern::default();
        while !missing.is_empty() {
            let entry = self.nearest(&wanted.only(missing));
            let found = entry.skeleton.kinds().and(missing);
            let smallest = found.iter().next_back().expect("each field has an entry");
            let addition = fitted(entry, wanted);
            pattern =
                if pattern.0.is_empty() { addition } else { self.appended(&pattern, &addition, smallest) };
            missing = missing.without(found);
        }
        let seconds =
            pattern.0.iter().position(|item| item.field().is_some_and(|it| it.kind() == Kind::Second));
        if let (Some(fraction), Some(index)) = (fraction, seconds) {
            pattern
                .0
                .splice(index + 1..index + 1, [Item::Literal(decimal.into()), Item::Field(fraction, None)]);
        }
        pattern
    }

    fn appended(&self, pattern: &Pattern, addition: &Pattern, kind: Kind) -> Pattern {
        let (glue, name) = match kind {
            Kind::Era => ("Era", "era"),
            Kind::Year => ("Year", "year"),
            Kind::Month => ("Month", "month"),
            Kind::Weekday => ("Day-Of-Week", "weekday"),
            Kind::Day => ("Day", "day"),
            Kind::DayPeriod => ("Hour", "dayperiod"),
            Kind::Hour => ("Hour", "hour"),
            Kind::Minute => ("Minute", "minute"),
            Kind::Second | Kind::Fraction => ("Second", "second"),
            Kind::Zone => ("Timezone", "zone"),
        };
        let name = self.facts.need(&["field", name]).split('\t').take(1).collect();
        Pattern::glued(
            self.facts.need(&["append", glue]),
            &[pattern, addition, &Pattern(vec![Item::Literal(name)])],
        )
    }
}

/// An entry's pattern, with the lengths and the symbols that are wanted.
fn fitted(entry: &Entry, wanted: &Skeleton) -> Pattern {
    let mut pattern = entry.pattern.clone();
    for item in &mut pattern.0 {
        let Item::Field(field, _) = item else { continue };
        let kind = field.kind();
        let Some(asked) = wanted.get(kind) else { continue };
        let is_chosen =
            entry.skeleton.get(kind).filter(|_| entry.is_deliberate).is_some_and(|listed| {
                listed.length == asked.length || listed.is_numeric() != field.is_numeric()
            });
        if !is_chosen && !matches!(field.symbol, b'm' | b's' | b'r' | b'U') {
            field.length = asked.length;
        }
        if matches!(kind, Kind::Hour | Kind::Zone | Kind::DayPeriod) {
            field.symbol = asked.symbol;
        }
    }
    pattern
}
