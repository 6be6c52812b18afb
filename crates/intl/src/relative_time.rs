//! [`Intl.RelativeTimeFormat`](https://tc39.es/ecma402/#relativetimeformat-objects).

use std::cell::OnceCell;

use colobus_vm::persist::persist;
use colobus_vm::{Args, Cx, JsResult, Member, Value, range_error};
use icu_experimental::provider::Baked;
use icu_experimental::relativetime::provider::*;
use icu_pattern::PatternItem;
use icu_provider::{DataLocale, DataPayload};

use crate::baked::{ROOT_HAS_IT, load};
use crate::locale::negotiate::{Negotiation, Numbering, Resolved};
use crate::number::quantity::Quantity;
use crate::number::{self, NumberFormat};
use crate::options::{Choice, Options, Record, Width, choices, invalid, short_text};
use crate::parts::{Form, LITERAL, Parts};
use crate::service::{self, Service, class};

choices! {
    Numeric { Always = "always", Auto = "auto" }
    Unit {
        Second = "second",
        Minute = "minute",
        Hour = "hour",
        Day = "day",
        Week = "week",
        Month = "month",
        Quarter = "quarter",
        Year = "year",
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    locale: Resolved,
    numbering: Numbering,
    style: Width,
    numeric: Numeric,
}

persist!(struct Settings { locale, numbering, style, numeric });

type Phrases = DataPayload<LongDayRelativeV1>;

pub struct RelativeTimeFormat {
    settings: Settings,
    numbers: NumberFormat,
    phrases: [OnceCell<Phrases>; Unit::ALL.len()],
}

class!(
    RelativeTimeFormat,
    0,
    service::construct::<RelativeTimeFormat>,
    [
        service::resolved_options::<RelativeTimeFormat>(),
        Member::method("format", 2, |cx, args| format(cx, args, Form::Text)),
        Member::method("formatToParts", 2, |cx, args| format(cx, args, Form::Parts)),
    ]
);

impl Service for RelativeTimeFormat {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        let (mut negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::coerced)?;
        Ok(Settings {
            numbering: negotiation.numbering(options.keyword("numberingSystem")?.as_deref()),
            locale: negotiation.resolved,
            style: options.choice("style")?.unwrap_or(Width::Long),
            numeric: options.choice("numeric")?.unwrap_or(Numeric::Always),
        })
    }

    fn build(settings: Settings) -> RelativeTimeFormat {
        let numbers = number::settings::Settings::usual(settings.locale.clone(), settings.numbering);
        RelativeTimeFormat { settings, numbers: NumberFormat::new(numbers), phrases: Default::default() }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        let record = Record::new(cx)
            .text("locale", self.settings.locale.tag().as_str())
            .text("style", self.settings.style.name())
            .text("numeric", self.settings.numeric.name())
            .text("numberingSystem", self.settings.numbering.0);
        Ok(record.finish())
    }
}

fn phrases(locale: &DataLocale, unit: Unit, width: Width) -> Phrases {
    macro_rules! by_unit {
        ($($unit:ident: $long:ident $short:ident $narrow:ident,)*) => {
            match (unit, width) {$(
                (Unit::$unit, Width::Long) => load::<$long>(&Baked, locale, "").map(DataPayload::cast),
                (Unit::$unit, Width::Short) => load::<$short>(&Baked, locale, "").map(DataPayload::cast),
                (Unit::$unit, Width::Narrow) => load::<$narrow>(&Baked, locale, "").map(DataPayload::cast),
            )*}
        };
    }
    let found = by_unit! {
        Second: LongSecondRelativeV1 ShortSecondRelativeV1 NarrowSecondRelativeV1,
        Minute: LongMinuteRelativeV1 ShortMinuteRelativeV1 NarrowMinuteRelativeV1,
        Hour: LongHourRelativeV1 ShortHourRelativeV1 NarrowHourRelativeV1,
        Day: LongDayRelativeV1 ShortDayRelativeV1 NarrowDayRelativeV1,
        Week: LongWeekRelativeV1 ShortWeekRelativeV1 NarrowWeekRelativeV1,
        Month: LongMonthRelativeV1 ShortMonthRelativeV1 NarrowMonthRelativeV1,
        Quarter: LongQuarterRelativeV1 ShortQuarterRelativeV1 NarrowQuarterRelativeV1,
        Year: LongYearRelativeV1 ShortYearRelativeV1 NarrowYearRelativeV1,
    };
    found.expect(ROOT_HAS_IT)
}

/// [PartitionRelativeTimePattern](https://tc39.es/ecma402/#sec-PartitionRelativeTimePattern)
fn format(cx: &Cx, args: Args<'_>, form_wanted: Form) -> JsResult<Value> {
    let this = service::this::<RelativeTimeFormat>(cx, args)?;
    let value = args.get(0).to_number(cx)?;
    let name = short_text(cx, args.get(1), "unit")?;
    if !value.is_finite() {
        return Err(range_error!(cx, "A relative time must be finite"));
    }
    let unit =
        Unit::named(name.strip_suffix('s').unwrap_or(&name)).ok_or_else(|| invalid(cx, "unit", &name))?;
    let Settings { locale, style, numeric, .. } = &this.settings;
    let phrases =
        this.phrases[unit as usize].get_or_init(|| phrases(&locale.facts.locale, unit, *style)).get();
    let mut out = Parts::new(form_wanted);
    let may_be_named = *numeric == Numeric::Auto && f64::from(value as i8) == value;
    if let Some(named) = phrases.relatives.get(&(value as i8)).filter(|_| may_be_named) {
        out.push(LITERAL, named);
        return out.to_value(cx, "unit");
    }
    let number = this.numbers.round(Quantity::from_number(value.abs()));
    let forms = if value.is_sign_negative() { &phrases.past } else { &phrases.future };
    for item in crate::baked::form(forms, this.numbers.category(&number)).iter() {
        match item {
            PatternItem::Literal(text) => out.push(LITERAL, text),
            PatternItem::Placeholder(_) => out.labelled(unit.name(), |out| this.numbers.write(out, &number)),
        }
    }
    out.to_value(cx, "unit")
}
