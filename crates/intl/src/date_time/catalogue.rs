//! The patterns that a locale has for a calendar.
//!
//! The Gregorian ones, and all those for times, are CLDR's whole list. For another calendar's dates ICU4X has only a
//! pattern of three lengths for each usual set of fields, and skeletons are worked out from those.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use icu_datetime::provider::fields::{FieldLength, FieldNumericOverrides};
use icu_datetime::provider::packed_pattern::LengthPluralElements;
use icu_datetime::provider::pattern::{PatternItem, runtime};

use super::calendar::Calendar;
use super::pattern::{Field, Item, Kind, Kinds, Pattern, Skeleton};
use super::settings::Style;
use crate::cldr::Facts;
use crate::options::Choice;

pub struct Entry {
    pub skeleton: Skeleton,
    pub pattern: Pattern,
    /// Whether the locale gave this pattern for this skeleton, and so chose the lengths in which the two differ.
    pub is_deliberate: bool,
}

pub struct Catalogue {
    pub facts: &'static Facts,
    pub calendar: Calendar,
    pub entries: Vec<Entry>,
    /// By [`Style`].
    dates: [Pattern; 4],
}

/// ICU4X's names for its sets of fields.
const FIELD_SETS: [&str; 10] = ["d", "e", "y", "m0", "de", "m0d", "ym0", "m0de", "ym0d", "ym0de"];

impl Catalogue {
    /// Each is kept for good once it is read.
    pub fn of(facts: &'static Facts, calendar: Calendar) -> &'static Catalogue {
        static READ: Mutex<BTreeMap<(&str, u8), &Catalogue>> = Mutex::new(BTreeMap::new());
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = read.entry((facts.name, calendar as u8));
        entry.or_insert_with(|| Box::leak(Box::new(Catalogue::read(facts, calendar))))
    }

    pub fn date(&self, style: Style) -> Pattern {
        self.dates[style as usize].clone()
    }

    pub fn time(&self, style: Style) -> Pattern {
        Pattern::parse(self.facts.need(&["time", style.name()]))
    }

    /// A date and a time together. `style` is the date's.
    pub fn joined(&self, style: Style, date: &Pattern, time: &Pattern) -> Pattern {
        Pattern::glued(self.facts.need(&["at", style.name()]), &[time, date])
    }

    fn read(facts: &'static Facts, calendar: Calendar) -> Catalogue {
        let dates =
            std::array::from_fn(|index| Pattern::parse(facts.need(&["date", Style::ALL[index].name()])));
        let mut catalogue = Catalogue { facts, calendar, entries: Vec::new(), dates };
        for symbol in ["G", "y", "M", "E", "d", "a", "H", "m", "s", "S", "v"] {
            catalogue.add_incidental(Pattern::parse(symbol));
        }
        for &style in Style::ALL {
            if calendar.is_gregorian() {
                catalogue.add_incidental(catalogue.date(style));
            }
            catalogue.add_incidental(catalogue.time(style));
        }
        for (skeleton, pattern) in facts.under("p.") {
            let skeleton = Skeleton::parse(skeleton);
            if calendar.is_gregorian() || skeleton.kinds().and(Kinds::DATE).is_empty() {
                catalogue.add(Entry { skeleton, pattern: Pattern::parse(pattern), is_deliberate: true });
            }
        }
        if !calendar.is_gregorian() {
            for fields in FIELD_SETS {
                catalogue.add_field_set(fields);
            }
        }
        catalogue
    }

    fn add(&mut self, mut entry: Entry) {
        entry.skeleton = entry.skeleton.completed();
        match self.entries.iter_mut().find(|known| known.skeleton == entry.skeleton) {
            Some(known) => *known = entry,
            None => self.entries.push(entry),
        }
    }

    /// Adds a pattern under its own skeleton, unless one is there that differs only in how numbers are padded.
    fn add_incidental(&mut self, pattern: Pattern) {
        let skeleton = pattern.skeleton().completed();
        let unpadded = |skeleton: &Skeleton| {
            let fields = Kind::ALL.map(|kind| skeleton.get(kind));
            fields.map(|field| field.map(|it| if it.is_numeric() { Field::new(it.symbol, 1) } else { it }))
        };
        if self.entries.iter().all(|known| unpadded(&known.skeleton) != unpadded(&skeleton)) {
            self.entries.push(Entry { skeleton, pattern, is_deliberate: false });
        }
    }

    fn add_field_set(&mut self, fields: &str) {
        let Some(payload) = self.calendar.patterns(&self.facts.locale, fields) else { return };
        let variants = payload.get().to_builder();
        let usual = by_length(&variants.standard);
        match fields {
            "ym0de" => self.dates[0] = usual[0].clone(),
            "ym0d" => self.dates[1..].clone_from_slice(&usual),
            _ => {}
        }
        let with_century = by_length(variants.variant0.as_ref().unwrap_or(&variants.standard));
        let with_era = variants.variant1.as_ref().map_or_else(|| with_century.clone(), by_length);
        for (patterns, asks_for_era) in [(with_century, false), (with_era, true)] {
            for (length, mut pattern) in patterns.into_iter().enumerate() {
                let mut skeleton = pattern.skeleton().without(Kind::Era);
                if skeleton.get(Kind::Year).is_some() {
                    skeleton.set(Field::new(b'y', 1));
                    if asks_for_era {
                        skeleton.set(Field::new(b'G', 1));
                    }
                }
                // Some languages write even a long month as a number, and some calendars even a short one as a name.
                match (length, skeleton.get(Kind::Month)) {
                    (0, Some(_)) => skeleton.set(Field::new(b'M', 4)),
                    (2, Some(month)) if !month.is_numeric() => skeleton.set(Field::new(b'M', 1)),
                    _ => {}
                }
                // Traditional numerals are for the styles, but a reign's first year always has its name.
                for item in &mut pattern.0 {
                    if let Item::Field(_, numerals) = item {
                        numerals.take_if(|it| *it != FieldNumericOverrides::Jpnyear);
                    }
                }
                self.add(Entry { skeleton, pattern, is_deliberate: true });
            }
        }
    }
}

/// The long, the medium and the short pattern.
fn by_length(patterns: &LengthPluralElements<runtime::Pattern<'_>>) -> [Pattern; 3] {
    [&patterns.long, &patterns.medium, &patterns.short].map(|forms| converted(forms.other()))
}

fn converted(packed: &runtime::Pattern<'_>) -> Pattern {
    let mut pattern = Pattern::default();
    for item in packed.items.iter() {
        match item {
            PatternItem::Literal(letter) => pattern.push_letter(letter),
            PatternItem::Field(field) => {
                let (length, numerals) = match field.length {
                    FieldLength::One => (1, None),
                    FieldLength::Two => (2, None),
                    FieldLength::Three => (3, None),
                    FieldLength::Four => (4, None),
                    FieldLength::Five | FieldLength::Six => (5, None),
                    FieldLength::NumericOverride(numerals) => (1, Some(numerals)),
                };
                let symbol = char::from(field.symbol) as u8;
                if Kind::of_symbol(symbol).is_some() {
                    pattern.0.push(Item::Field(Field::new(symbol, length), numerals));
                }
            }
        }
    }
    pattern
}
