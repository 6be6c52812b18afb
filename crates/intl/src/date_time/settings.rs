//! [CreateDateTimeFormat](https://tc39.es/ecma402/#sec-createdatetimeformat): reading the options, and reporting them.

use colobus_builtins::zone;
use colobus_vm::persist::persist;
use colobus_vm::{Cx, JsResult, Value, type_error};
use icu_locale::LanguageIdentifier;

use super::calendar::Calendar;
use super::pattern::{Field, Kind, Kinds, Skeleton};
use crate::locale::info;
use crate::locale::negotiate::{Negotiation, Numbering, Resolved};
use crate::options::{Choice, Options, Record, choices, position_among};

choices! {
    HourCycle { H11 = "h11", H12 = "h12", H23 = "h23", H24 = "h24" }
    Style { Full = "full", Long = "long", Medium = "medium", Short = "short" }
    FormatMatcher { Basic = "basic", BestFit = "best fit" }
    /// What a formatter was made for, which settles the fields that it shows when it is asked for none.
    Purpose { Any = "any", Date = "date", Time = "time", Both = "both", Zoned = "zoned" }
}

impl HourCycle {
    pub fn symbol(self) -> u8 {
        b"KhHk"[self as usize]
    }

    pub fn of_symbol(symbol: u8) -> Option<HourCycle> {
        HourCycle::ALL.iter().copied().find(|cycle| cycle.symbol() == symbol)
    }

    pub fn counts_to_twelve(self) -> bool {
        matches!(self, HourCycle::H11 | HourCycle::H12)
    }
}

/// What a locale's region prefers.
#[derive(Clone, Copy)]
pub struct Customs {
    calendar: Calendar,
    cycle: HourCycle,
    twelve_hour_cycle: HourCycle,
}

impl Customs {
    pub fn of(id: &LanguageIdentifier) -> Customs {
        Customs {
            calendar: info::calendars(id).next().unwrap_or(Calendar::Gregorian),
            cycle: info::hour_cycles(id).next().unwrap_or(HourCycle::H23),
            twelve_hour_cycle: info::hour_cycles(id)
                .find(|it| it.counts_to_twelve())
                .unwrap_or(HourCycle::H12),
        }
    }
}

/// An option that asks for a field, with each word that it can be and the field that the word asks for.
struct Component(&'static str, Kind, &'static [(&'static str, Field)]);

const fn words(symbol: u8) -> [(&'static str, Field); 3] {
    [("narrow", Field::new(symbol, 5)), ("short", Field::new(symbol, 1)), ("long", Field::new(symbol, 4))]
}

const fn numbers(symbol: u8) -> [(&'static str, Field); 2] {
    [("2-digit", Field::new(symbol, 2)), ("numeric", Field::new(symbol, 1))]
}

const COMPONENTS: [Component; 11] = [
    Component("weekday", Kind::Weekday, &words(b'E')),
    Component("era", Kind::Era, &words(b'G')),
    Component("year", Kind::Year, &numbers(b'y')),
    Component(
        "month",
        Kind::Month,
        &[
            ("2-digit", Field::new(b'M', 2)),
            ("numeric", Field::new(b'M', 1)),
            ("narrow", Field::new(b'M', 5)),
            ("short", Field::new(b'M', 3)),
            ("long", Field::new(b'M', 4)),
        ],
    ),
    Component("day", Kind::Day, &numbers(b'd')),
    Component("dayPeriod", Kind::DayPeriod, &words(b'B')),
    Component("hour", Kind::Hour, &numbers(b'H')),
    Component("minute", Kind::Minute, &numbers(b'm')),
    Component("second", Kind::Second, &numbers(b's')),
    Component("fractionalSecondDigits", Kind::Fraction, &[]),
    Component(
        "timeZoneName",
        Kind::Zone,
        &[
            ("short", Field::new(b'z', 1)),
            ("long", Field::new(b'z', 4)),
            ("shortOffset", Field::new(b'O', 1)),
            ("longOffset", Field::new(b'O', 4)),
            ("shortGeneric", Field::new(b'v', 1)),
            ("longGeneric", Field::new(b'v', 4)),
        ],
    ),
];

impl Component {
    fn read(&self, options: Options<'_>) -> JsResult<Option<Field>> {
        let &Component(name, kind, words) = self;
        if kind == Kind::Fraction {
            return Ok(options.count(name, 1..=3)?.map(|digits| Field::new(b'S', digits as u8)));
        }
        let Some(value) = options.get(name)? else { return Ok(None) };
        Ok(Some(words[position_among(options.cx, value, name, words.iter().map(|it| it.0))?].1))
    }

    /// The word for a field of a pattern.
    fn word(&self, field: Field) -> Option<&'static str> {
        let &Component(_, kind, words) = self;
        let is_alike =
            |other: Field| other.symbol == field.symbol || !matches!(kind, Kind::Zone | Kind::DayPeriod);
        let of_length = |length| words.iter().find(|(_, other)| other.length == length && is_alike(*other));
        let exact = of_length(field.length).filter(|_| field.symbol != b'U');
        Some(exact.or_else(|| of_length(1))?.0)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    pub locale: Resolved,
    pub calendar: Calendar,
    pub numbering: Numbering,
    /// An IANA name, or an offset such as `+01:00`.
    pub zone: String,
    /// Whether that is the runtime's, which may have rules that its name does not tell.
    pub is_runtime_zone: bool,
    pub cycle: HourCycle,
    /// The fields that were asked for. The hour has the symbol `H`, whatever the cycle.
    pub fields: Skeleton,
    pub date_style: Option<Style>,
    pub time_style: Option<Style>,
    pub purpose: Purpose,
}

persist!(struct Settings { locale, calendar, numbering, zone, is_runtime_zone, cycle, fields, date_style, time_style, purpose });

impl Settings {
    /// `own_zone` is that of a `ZonedDateTime` which is formatting itself.
    pub fn read(
        cx: &Cx,
        locales: Value,
        options: Value,
        purpose: Purpose,
        own_zone: Option<&str>,
    ) -> JsResult<Settings> {
        let (mut negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::coerced)?;
        let calendar = options.keyword("calendar")?;
        let numbering = options.keyword("numberingSystem")?;
        let twelve_hours = options.flag("hour12")?;
        let cycle = options.choice::<HourCycle>("hourCycle")?;
        let customs = negotiation.resolved.facts.customs();
        let calendar =
            negotiation.key("ca", calendar.as_deref(), Calendar::supported).unwrap_or(customs.calendar);
        let cycle = match twelve_hours {
            Some(true) => customs.twelve_hour_cycle,
            Some(false) => HourCycle::H23,
            None => negotiation.key("hc", cycle.map(Choice::name), HourCycle::named).unwrap_or(customs.cycle),
        };
        let numbering = negotiation.numbering(numbering.as_deref());
        let named_zone = options.get("timeZone")?;
        let is_runtime_zone = named_zone.is_none() && own_zone.is_none();
        let zone = match (named_zone, own_zone) {
            (Some(_), Some(_)) => {
                return Err(type_error!(cx, "A ZonedDateTime is shown in its own timeZone"));
            }
            (Some(name), None) => super::zone::identifier(cx, name)?,
            (None, own_zone) => own_zone.unwrap_or_else(|| &zone::current(cx).identifier).into(),
        };
        let mut fields = Skeleton::default();
        for component in &COMPONENTS {
            if let Some(field) = component.read(options)? {
                fields.set(field);
            }
        }
        options.choice::<FormatMatcher>("formatMatcher")?;
        let date_style = options.choice("dateStyle")?;
        let time_style = options.choice("timeStyle")?;
        let locale = negotiation.resolved;
        let settings = Settings {
            locale,
            calendar,
            numbering,
            zone,
            is_runtime_zone,
            cycle,
            fields,
            date_style,
            time_style,
            purpose,
        };
        settings.check(cx)?;
        Ok(settings)
    }

    pub fn has_style(&self) -> bool {
        self.date_style.is_some() || self.time_style.is_some()
    }

    fn check(&self, cx: &Cx) -> JsResult<()> {
        if self.has_style()
            && let Some(Component(name, ..)) = COMPONENTS.iter().find(|it| self.fields.get(it.1).is_some())
        {
            Err(type_error!(cx, "{name} cannot be used with dateStyle or timeStyle"))
        } else if self.purpose == Purpose::Date && self.time_style.is_some() {
            Err(type_error!(cx, "timeStyle cannot be used to show a date alone"))
        } else if self.purpose == Purpose::Time && self.date_style.is_some() {
            Err(type_error!(cx, "dateStyle cannot be used to show a time alone"))
        } else {
            Ok(())
        }
    }

    /// The result of `resolvedOptions`, for a pattern with these fields.
    pub fn record(&self, cx: &Cx, shown: Skeleton) -> Value {
        let cycle = shown.get(Kind::Hour).map(|_| self.cycle);
        let mut record = Record::new(cx)
            .text("locale", self.locale.tag().as_str())
            .text("calendar", self.calendar.name())
            .text("numberingSystem", self.numbering.0)
            .text("timeZone", self.zone.as_str())
            .choice("hourCycle", cycle)
            .flag("hour12", cycle.map(HourCycle::counts_to_twelve));
        let reported = shown.only(if self.has_style() { Kinds::default() } else { Kinds::ALL });
        for component in &COMPONENTS {
            record = match reported.get(component.1) {
                Some(digits) if component.1 == Kind::Fraction => {
                    record.count(component.0, u16::from(digits.length))
                }
                field => record.text(component.0, field.and_then(|it| component.word(it))),
            };
        }
        record.choice("dateStyle", self.date_style).choice("timeStyle", self.time_style).finish()
    }
}
