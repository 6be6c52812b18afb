//! [`Intl.PluralRules`](https://tc39.es/ecma402/#pluralrules-objects).

use colobus_vm::persist::persist;
use colobus_vm::{Args, Cx, JsResult, Member, Value};
use icu_plurals::{PluralCategory, PluralRuleType, PluralRulesWithRanges};

use crate::baked::ROOT_HAS_IT;
use crate::locale::negotiate::{Negotiation, Numbering, Resolved};
use crate::number::digits::Digits;
use crate::number::notation::{CompactDisplay, Notation, Scaler};
use crate::number::quantity::Quantity;
use crate::options::{Choice, Options, Record, choices, strings};
use crate::service::{self, Service, class};

choices! {
    Kind { Cardinal = "cardinal", Ordinal = "ordinal" }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    locale: Resolved,
    kind: Kind,
    notation: Notation,
    compact_display: CompactDisplay,
    digits: Digits,
}

persist!(struct Settings { locale, kind, notation, compact_display, digits });

pub struct PluralRules {
    settings: Settings,
    scaler: Scaler,
    rules: Rules,
}

pub type Rules = PluralRulesWithRanges<icu_plurals::PluralRules>;

pub fn rules(locale: &Resolved, kind: PluralRuleType) -> Rules {
    Rules::try_new(locale.preferences(), kind.into()).expect(ROOT_HAS_IT)
}

class!(
    PluralRules,
    0,
    service::construct::<PluralRules>,
    [
        service::resolved_options::<PluralRules>(),
        Member::method("select", 1, |cx, args| {
            let this = service::this::<PluralRules>(cx, args)?;
            Ok(cx.atom(name(this.select(Quantity::from_value(cx, args.get(0))?))).into())
        }),
        Member::method("selectRange", 2, select_range),
    ]
);

fn name(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}

/// <https://tc39.es/ecma402/#sec-intl.pluralrules.prototype.selectrange>
fn select_range(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let this = service::this::<PluralRules>(cx, args)?;
    let [start, end] = Quantity::range(cx, args)?.map(|it| this.scaler.scale(it, &this.settings.digits));
    let category = |scaled: &crate::number::notation::Scaled| scaled.category(this.rules.rules());
    let range = match start == end {
        true => category(&start),
        false => this.rules.resolve_range(category(&start), category(&end)),
    };
    Ok(cx.atom(name(range)).into())
}

impl PluralRules {
    fn select(&self, quantity: Quantity) -> PluralCategory {
        self.scaler.scale(quantity, &self.settings.digits).category(self.rules.rules())
    }
}

impl Service for PluralRules {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        let (negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::coerced)?;
        let kind = options.choice("type")?.unwrap_or(Kind::Cardinal);
        let notation = options.choice("notation")?.unwrap_or(Notation::Standard);
        let compact_display = options.choice("compactDisplay")?.unwrap_or(CompactDisplay::Short);
        let digits = Digits::read(options, 0..=3, notation)?;
        Ok(Settings { locale: negotiation.resolved, kind, notation, compact_display, digits })
    }

    fn build(settings: Settings) -> PluralRules {
        let facts = settings.locale.facts;
        let kind = match settings.kind {
            Kind::Cardinal => PluralRuleType::Cardinal,
            Kind::Ordinal => PluralRuleType::Ordinal,
        };
        PluralRules {
            scaler: Scaler::new(facts, Numbering::of(facts), settings.notation, settings.compact_display),
            rules: rules(&settings.locale, kind),
            settings,
        }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        let settings = &self.settings;
        let is_compact = settings.notation == Notation::Compact;
        let record = Record::new(cx)
            .text("locale", settings.locale.tag().as_str())
            .text("type", settings.kind.name())
            .text("notation", settings.notation.name())
            .choice("compactDisplay", is_compact.then_some(settings.compact_display));
        let categories = strings(cx, self.rules.rules().categories().map(name))?;
        let record = settings.digits.record_counts(record).value("pluralCategories", categories);
        Ok(settings.digits.record_rounding(record).finish())
    }
}
