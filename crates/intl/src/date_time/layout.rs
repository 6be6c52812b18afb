//! Choosing the pattern that a formatter shows each kind of value with.

use super::catalogue::Catalogue;
use super::pattern::{Field, Kind, Kinds, Pattern, Skeleton};
use super::range::Ranges;
use super::render::Template;
use super::settings::{Purpose, Settings};

/// A kind of value. Those of Temporal's that have no zone show only the fields that they have.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "temporal"), expect(dead_code))]
pub enum Subject {
    Number,
    Instant,
    Date,
    YearMonth,
    MonthDay,
    Time,
    DateTime,
}

const YEAR_MONTH: Kinds = Kinds::of(&[Kind::Year, Kind::Month]);
const MONTH_DAY: Kinds = Kinds::of(&[Kind::Month, Kind::Day]);
pub const USUAL_DATE: Kinds = YEAR_MONTH.or(MONTH_DAY);
const USUAL_TIME: Kinds = Kinds::of(&[Kind::Hour, Kind::Minute, Kind::Second]);
const ERA: Kinds = Kinds::of(&[Kind::Era]);
const ZONE: Kinds = Kinds::of(&[Kind::Zone]);

impl Subject {
    pub const COUNT: usize = 7;

    pub fn has_zone(self) -> bool {
        matches!(self, Subject::Number | Subject::Instant)
    }

    fn allowed(self) -> Kinds {
        match self {
            Subject::Number | Subject::Instant => Kinds::ALL,
            Subject::Date => Kinds::DATE,
            Subject::YearMonth => YEAR_MONTH.or(ERA),
            Subject::MonthDay => MONTH_DAY,
            Subject::Time => Kinds::CLOCK,
            Subject::DateTime => Kinds::DATE.or(Kinds::CLOCK),
        }
    }

    /// [GetDateTimeFormat](https://tc39.es/proposal-temporal/#sec-getdatetimeformat)
    fn fields(self, settings: &Settings) -> Option<Skeleton> {
        let (sought, usual) = match (self, settings.purpose) {
            (Subject::Number, Purpose::Any) => (Kinds::ALL, USUAL_DATE),
            (Subject::Number, Purpose::Date) => (Kinds::DATE, USUAL_DATE),
            (Subject::Number, Purpose::Time) => (Kinds::CLOCK, USUAL_TIME),
            (_, Purpose::Zoned) => (Kinds::ALL, USUAL_DATE.or(USUAL_TIME).or(ZONE)),
            _ => (self.allowed(), self.allowed().and(USUAL_DATE.or(USUAL_TIME))),
        };
        let asked = settings.fields.kinds().without(ERA.or(ZONE));
        let fields = settings.fields.only(self.allowed());
        if !asked.and(sought).is_empty() {
            Some(fields)
        } else if asked.is_empty() || self.has_zone() {
            Some(fields.filled(usual))
        } else {
            None
        }
    }
}

pub struct Layout {
    pub pattern: Pattern,
    pub template: Template,
    pub ranges: Ranges,
}

impl Layout {
    /// There is none if the settings ask only for fields that the subject lacks.
    pub fn new(settings: &Settings, subject: Subject) -> Option<Layout> {
        let pattern = if settings.has_style() {
            let whole = settings.styled();
            let fields = whole.skeleton().only(subject.allowed());
            match fields.kinds() {
                kinds if kinds.is_empty() => return None,
                kinds if kinds == whole.skeleton().kinds() => whole,
                _ => settings.pattern_for(fields),
            }
        } else {
            settings.pattern_for(subject.fields(settings)?)
        };
        let template = Template::new(settings, &pattern);
        Some(Layout { pattern, template, ranges: Ranges::default() })
    }
}

impl Settings {
    pub fn catalogue(&self) -> &'static Catalogue {
        Catalogue::of(self.locale.facts, self.calendar)
    }

    pub fn pattern_for(&self, mut fields: Skeleton) -> Pattern {
        if let Some(hour) = fields.get(Kind::Hour) {
            fields.set(Field::new(self.cycle.symbol(), hour.length));
        }
        let decimal = self.numbering.fact(self.locale.facts, "decimal").unwrap_or(".");
        self.catalogue().pattern_for(fields, decimal)
    }

    /// [DateTimeStyleFormat](https://tc39.es/ecma402/#sec-date-time-style-format)
    fn styled(&self) -> Pattern {
        let catalogue = self.catalogue();
        let time = self.time_style.map(|style| self.on_own_clock(catalogue.time(style)));
        match (self.date_style, time) {
            (Some(style), Some(time)) => catalogue.joined(style, &catalogue.date(style), &time),
            (Some(style), None) => catalogue.date(style),
            (None, time) => time.unwrap_or_default(),
        }
    }

    fn on_own_clock(&self, time: Pattern) -> Pattern {
        let fields = time.skeleton();
        if fields.get(Kind::Hour).is_some_and(|hour| hour.symbol == self.cycle.symbol()) {
            return time;
        }
        self.pattern_for(fields.without(Kind::DayPeriod))
    }
}
