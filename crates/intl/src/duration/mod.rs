//! [`Intl.DurationFormat`](https://tc39.es/ecma402/#durationformat-objects).

mod format;
mod record;

use std::cell::OnceCell;

use colobus_vm::persist::persist;
use colobus_vm::{Args, Cx, JsResult, Member, Value, range_error};

use crate::locale::negotiate::{Negotiation, Numbering, Resolved};
use crate::options::{Choice, Options, Record, choices, invalid};
use crate::parts::Form;
use crate::service::{self, Service, class};
pub use record::Duration;

/// A unit's name in a duration, the option that says when it is shown, and its name as a unit of measure.
struct Unit {
    plural: &'static str,
    display: &'static str,
    singular: &'static str,
}

macro_rules! units {
    ($($name:literal)*) => {
        [$(Unit { plural: concat!($name, "s"), display: concat!($name, "sDisplay"), singular: $name }),*]
    };
}

const UNITS: [Unit; 10] =
    units!["year" "month" "week" "day" "hour" "minute" "second" "millisecond" "microsecond" "nanosecond"];
const DAYS: usize = 3;
const HOURS: usize = 4;
const MINUTES: usize = 5;
const SECONDS: usize = 6;

choices! {
    Style { Long = "long", Short = "short", Narrow = "narrow", Digital = "digital" }
    /// A unit below a second that is numeric is a fraction of the one before.
    UnitStyle { Long = "long", Short = "short", Narrow = "narrow", Numeric = "numeric", TwoDigit = "2-digit" }
    Display { Auto = "auto", Always = "always" }
}

impl UnitStyle {
    fn is_numeric(self) -> bool {
        matches!(self, UnitStyle::Numeric | UnitStyle::TwoDigit)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    locale: Resolved,
    numbering: Numbering,
    style: Style,
    units: [(UnitStyle, Display); UNITS.len()],
    fractional_digits: Option<u16>,
}

persist!(struct Settings { locale, numbering, style, units, fractional_digits });

pub struct DurationFormat {
    settings: Settings,
    joiner: crate::list::Joiner,
    /// What stands between hours, minutes and seconds.
    separator: OnceCell<String>,
}

class!(
    DurationFormat,
    0,
    service::construct::<DurationFormat>,
    [
        service::resolved_options::<DurationFormat>(),
        Member::method("format", 1, |cx, args| format(cx, args, Form::Text)),
        Member::method("formatToParts", 1, |cx, args| format(cx, args, Form::Parts)),
    ]
);

fn format(cx: &Cx, args: Args<'_>, form: Form) -> JsResult<Value> {
    let this = service::this::<DurationFormat>(cx, args)?;
    this.format(cx, &Duration::from_value(cx, args.get(0))?, form)
}

impl Service for DurationFormat {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        let (mut negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::strict)?;
        let numbering = negotiation.numbering(options.keyword("numberingSystem")?.as_deref());
        let style = options.choice("style")?.unwrap_or(Style::Short);
        let mut units = [(UnitStyle::Short, Display::Auto); UNITS.len()];
        for index in 0..UNITS.len() {
            let follows_numeric = index > HOURS && units[index - 1].0.is_numeric();
            units[index] = read_unit(options, index, style, follows_numeric)?;
        }
        let fractional_digits = options.count("fractionalDigits", 0..=9)?;
        Ok(Settings { locale: negotiation.resolved, numbering, style, units, fractional_digits })
    }

    fn build(settings: Settings) -> DurationFormat {
        let width =
            crate::options::Width::named(settings.style.name()).unwrap_or(crate::options::Width::Short);
        let joiner = crate::list::Joiner::new(settings.locale.facts, crate::list::Kind::Unit, width);
        DurationFormat { settings, joiner, separator: OnceCell::new() }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        let settings = &self.settings;
        let mut record = Record::new(cx)
            .text("locale", settings.locale.tag().as_str())
            .text("numberingSystem", settings.numbering.0)
            .text("style", settings.style.name());
        for (unit, (style, display)) in UNITS.iter().zip(settings.units) {
            record = record.text(unit.plural, style.name()).text(unit.display, display.name());
        }
        Ok(record.count("fractionalDigits", settings.fractional_digits).finish())
    }
}

/// [GetDurationUnitOptions](https://tc39.es/ecma402/#sec-getdurationunitoptions)
fn read_unit(
    options: Options<'_>,
    index: usize,
    base: Style,
    follows_numeric: bool,
) -> JsResult<(UnitStyle, Display)> {
    let (cx, unit) = (options.cx, &UNITS[index]);
    let is_on_clock = (HOURS..=SECONDS).contains(&index);
    let (style, usual_display) = match options.choice::<UnitStyle>(unit.plural)? {
        Some(UnitStyle::TwoDigit) if !is_on_clock => return Err(invalid(cx, unit.plural, "2-digit")),
        Some(UnitStyle::Numeric) if index < HOURS => return Err(invalid(cx, unit.plural, "numeric")),
        Some(UnitStyle::Numeric) if index > SECONDS => (UnitStyle::Numeric, Display::Auto),
        Some(style) => (style, Display::Always),
        None if follows_numeric || (base == Style::Digital && index >= HOURS) => {
            (UnitStyle::Numeric, if is_on_clock { Display::Always } else { Display::Auto })
        }
        None => (UnitStyle::named(base.name()).unwrap_or(UnitStyle::Short), Display::Auto),
    };
    let display = options.choice(unit.display)?.unwrap_or(usual_display);
    if index > SECONDS && style.is_numeric() && display == Display::Always {
        return Err(range_error!(cx, "{} cannot always be shown, since they are a fraction", unit.plural));
    } else if follows_numeric && !style.is_numeric() {
        return Err(range_error!(cx, "{} must be numeric, since the unit before them is", unit.plural));
    }
    Ok((if follows_numeric && is_on_clock { UnitStyle::TwoDigit } else { style }, display))
}
