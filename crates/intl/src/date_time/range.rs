//! [Ranges of dates](https://unicode.org/reports/tr35/tr35-dates.html#intervalFormats), which say once what both
//! ends share. The pattern depends on the largest field in which the ends differ.

use std::cell::OnceCell;

use super::layout::{Layout, USUAL_DATE};
use super::matching::distance;
use super::pattern::{Field, Item, Kind, Kinds, Pattern, Skeleton};
use super::render::{Moment, Template};
use super::settings::Settings;
use crate::parts::{Parts, source};

/// A layout's patterns for ranges, by the field that differs. There is none where the ends would look the same.
#[derive(Default)]
pub struct Ranges([OnceCell<Option<Range>>; Kind::ALL.len()]);

struct Range {
    template: Template,
    /// Where each item comes from.
    sources: Vec<&'static str>,
    /// The first item that is filled in from the end of the range.
    split: usize,
}

impl Layout {
    pub fn write_range(&self, settings: &Settings, out: &mut Parts, start: &Moment, end: &Moment) {
        let fields = self.pattern.skeleton();
        let range = largest_difference(&fields, start, end).and_then(|kind| {
            let make = || Some(Range::new(settings, &range_pattern(settings, &self.pattern, kind)?));
            self.ranges.0[kind as usize].get_or_init(make).as_ref()
        });
        let Some(range) = range else {
            return out.labelled(source::SHARED, |out| self.template.write(out, start));
        };
        for (index, source) in range.sources.iter().enumerate() {
            let moment = if index < range.split { start } else { end };
            out.labelled(source, |out| range.template.write_item(out, index, moment));
        }
    }
}

fn largest_difference(fields: &Skeleton, start: &Moment, end: &Moment) -> Option<Kind> {
    let unit = 10i32.pow(3 - fields.get(Kind::Fraction).map_or(3, |it| it.length.into()));
    let is_cyclic = fields.get(Kind::Year).is_some_and(|year| matches!(year.symbol, b'r' | b'U'));
    let (first, last) = (start.date, end.date);
    let differences = [
        (Kind::Era, first.name_index != last.name_index && !is_cyclic),
        (Kind::Year, first.year != last.year),
        (Kind::Month, first.month != last.month || first.leap != last.leap),
        (Kind::Day, first.day != last.day),
        (Kind::DayPeriod, start.hour / 12 != end.hour / 12),
        (Kind::Hour, start.hour != end.hour),
        (Kind::Minute, start.minute != end.minute),
        (Kind::Second, start.second != end.second),
        (Kind::Fraction, start.millisecond / unit != end.millisecond / unit),
    ];
    differences.into_iter().find(|&(_, differs)| differs).map(|(kind, _)| kind)
}

impl Range {
    fn new(settings: &Settings, pattern: &Pattern) -> Range {
        let items = &pattern.0;
        let is_repeat = |index: usize, field: Field| items[..index].iter().any(|it| is_like(it, field));
        let split =
            (0..items.len()).find(|&index| items[index].field().is_some_and(|it| is_repeat(index, it)));
        let split = split.unwrap_or(items.len());
        let mut sources = vec![source::SHARED; items.len()];
        let halves =
            [(0..split, split..items.len(), source::START), (split..items.len(), 0..split, source::END)];
        for (half, other, source) in halves {
            let is_in_both = |&index: &usize| {
                items[index]
                    .field()
                    .is_some_and(|field| items[other.clone()].iter().any(|it| is_like(it, field)))
            };
            if let (Some(first), Some(last)) = (half.clone().find(is_in_both), half.rev().find(is_in_both)) {
                sources[first..=last].fill(source);
            }
        }
        Range { template: Template::new(settings, pattern), sources, split }
    }
}

/// Whether an item shows the same as a field. A year's name is not the same as its number.
fn is_like(item: &Item, field: Field) -> bool {
    item.field().is_some_and(|it| it.kind() == field.kind() && (it.symbol == b'U') == (field.symbol == b'U'))
}

fn range_pattern(settings: &Settings, single: &Pattern, difference: Kind) -> Option<Pattern> {
    let facts = settings.locale.facts;
    let fields = single.skeleton();
    let smallest = fields.without(Kind::Zone).kinds().iter().next_back()?;
    let smallest = match smallest {
        Kind::Weekday => Kind::Day,
        Kind::DayPeriod => Kind::Hour,
        kind => kind,
    };
    if difference > smallest {
        return None;
    }
    let twice = |pattern: &Pattern| Pattern::glued(facts.need(&["range", "dates"]), &[pattern, pattern]);
    let (date, time) = (fields.only(Kinds::DATE), fields.only(Kinds::TIME));
    if Kinds::DATE.has(difference) {
        // The ends must show the field in which they differ, and those between it and the ones that they have.
        let between: Kinds =
            Kinds::DATE.iter().filter(|&kind| difference <= kind && kind <= smallest).collect();
        let needed = match date.kinds().is_empty() {
            true => USUAL_DATE,
            false => between.without(Kinds::of(&[Kind::Weekday])),
        };
        let widened = fields.filled(needed);
        let listed = listed(settings, &widened, difference).filter(|_| time.kinds().is_empty());
        return Some(listed.unwrap_or_else(|| twice(&settings.pattern_for(widened))));
    }
    let times = listed(settings, &time, difference).unwrap_or_else(|| twice(&settings.pattern_for(time)));
    if date.kinds().is_empty() {
        return Some(times);
    }
    Some(Pattern::glued(facts.need(&["at", "range"]), &[&times, &settings.pattern_for(date)]))
}

/// The locale's own pattern for a range of these fields.
fn listed(settings: &Settings, fields: &Skeleton, difference: Kind) -> Option<Pattern> {
    if !settings.calendar.is_gregorian() && Kinds::DATE.has(difference) {
        return None;
    }
    let wanted = fields.completed();
    let candidates =
        settings.locale.facts.under("i.").map(|(key, all)| (Skeleton::parse(key).completed(), all));
    let (skeleton, patterns) = candidates
        .filter(|(skeleton, _)| skeleton.kinds() == wanted.kinds())
        .min_by_key(|(skeleton, _)| distance(&wanted, skeleton))?;
    let pattern_for = |kind| patterns.split('\t').find(|it| Kind::of_symbol(it.as_bytes()[0]) == Some(kind));
    let text = pattern_for(difference)
        .or_else(|| pattern_for(Kind::Hour).filter(|_| difference == Kind::DayPeriod))?;
    let mut pattern = Pattern::parse(&text[1..]);
    for item in &mut pattern.0 {
        let Item::Field(field, _) = item else { continue };
        let (Some(asked), Some(offered)) = (wanted.get(field.kind()), skeleton.get(field.kind())) else {
            continue;
        };
        match field.kind() {
            Kind::Hour => field.symbol = asked.symbol,
            Kind::Zone | Kind::DayPeriod => *field = asked,
            _ if field.length == offered.length => field.length = field.length.max(asked.length),
            _ => {}
        }
    }
    Some(pattern)
}
