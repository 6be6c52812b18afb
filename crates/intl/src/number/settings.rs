//! The options of `Intl.NumberFormat`.

use colobus_vm::persist::persist;
use colobus_vm::{Cx, JsResult, Value, type_error};

use super::digits::Digits;
use super::notation::{CompactDisplay, Notation};
use super::{currency, units};
use crate::locale::negotiate::{Negotiation, Numbering, Resolved};
use crate::options::{Choice, Options, Record, Width, choices, invalid, to_choice};

choices! {
    StyleName { Decimal = "decimal", Percent = "percent", Currency = "currency", Unit = "unit" }
    CurrencyDisplay { Code = "code", Symbol = "symbol", NarrowSymbol = "narrowSymbol", Name = "name" }
    CurrencySign { Standard = "standard", Accounting = "accounting" }
    Grouping { Min2 = "min2", Auto = "auto", Always = "always" }
    SignDisplay { Auto = "auto", Never = "never", Always = "always", ExceptZero = "exceptZero", Negative = "negative" }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Style {
    Decimal,
    Percent,
    Currency { code: String, display: CurrencyDisplay, sign: CurrencySign },
    Unit { name: String, width: Width },
}

persist!(enum Style { Decimal, Percent, Currency { code, display, sign }, Unit { name, width } });

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    pub locale: Resolved,
    pub numbering: Numbering,
    pub style: Style,
    pub digits: Digits,
    pub notation: Notation,
    pub compact_display: CompactDisplay,
    pub grouping: Option<Grouping>,
    pub sign_display: SignDisplay,
}

persist!(struct Settings { locale, numbering, style, digits, notation, compact_display, grouping, sign_display });

impl Settings {
    /// Those of a formatter with no options.
    pub fn usual(locale: Resolved, numbering: Numbering) -> Settings {
        Settings {
            locale,
            numbering,
            style: Style::Decimal,
            digits: Digits::USUAL,
            notation: Notation::Standard,
            compact_display: CompactDisplay::Short,
            grouping: Some(Grouping::Auto),
            sign_display: SignDisplay::Auto,
        }
    }

    /// <https://tc39.es/ecma402/#sec-intl.numberformat>
    pub fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        let (mut negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::coerced)?;
        let numbering = negotiation.numbering(options.keyword("numberingSystem")?.as_deref());
        let style = read_style(options)?;
        let notation = options.choice("notation")?.unwrap_or(Notation::Standard);
        let decimals = match &style {
            Style::Currency { code, .. } if notation == Notation::Standard => {
                let count = currency::decimals(code);
                count..=count
            }
            Style::Percent => 0..=0,
            _ => 0..=3,
        };
        Ok(Settings {
            locale: negotiation.resolved,
            numbering,
            style,
            notation,
            digits: Digits::read(options, decimals, notation)?,
            compact_display: options.choice("compactDisplay")?.unwrap_or(CompactDisplay::Short),
            grouping: read_grouping(options, notation)?,
            sign_display: options.choice("signDisplay")?.unwrap_or(SignDisplay::Auto),
        })
    }

    pub fn record(&self, cx: &Cx) -> Value {
        let record = Record::new(cx)
            .text("locale", self.locale.tag().as_str())
            .text("numberingSystem", self.numbering.0);
        let record = match &self.style {
            Style::Decimal => record.text("style", "decimal"),
            Style::Percent => record.text("style", "percent"),
            Style::Currency { code, display, sign } => record
                .text("style", "currency")
                .text("currency", code.as_str())
                .text("currencyDisplay", display.name())
                .text("currencySign", sign.name()),
            Style::Unit { name, width } => {
                record.text("style", "unit").text("unit", name.as_str()).text("unitDisplay", width.name())
            }
        };
        let grouping = self.grouping.map_or(false.into(), |it| Value::from(cx.atom(it.name())));
        let record = (self.digits.record_counts(record))
            .value("useGrouping", grouping)
            .text("notation", self.notation.name())
            .choice("compactDisplay", (self.notation == Notation::Compact).then_some(self.compact_display))
            .text("signDisplay", self.sign_display.name());
        self.digits.record_rounding(record).finish()
    }
}

/// [SetNumberFormatUnitOptions](https://tc39.es/ecma402/#sec-setnumberformatunitoptions)
fn read_style(options: Options<'_>) -> JsResult<Style> {
    let cx = options.cx;
    let style = options.choice("style")?.unwrap_or(StyleName::Decimal);
    let code = match options.text("currency")? {
        Some(text) => currency::normalize(&text).ok_or_else(|| invalid(cx, "currency code", &text))?,
        None if style == StyleName::Currency => {
            return Err(type_error!(cx, "Currency code is required with currency style"));
        }
        None => String::new(),
    };
    let display = options.choice("currencyDisplay")?.unwrap_or(CurrencyDisplay::Symbol);
    let sign = options.choice("currencySign")?.unwrap_or(CurrencySign::Standard);
    let name = match options.text("unit")? {
        Some(text) if units::is_well_formed(&text) => text,
        Some(text) => return Err(invalid(cx, "unit", &text)),
        None if style == StyleName::Unit => return Err(type_error!(cx, "Unit is required with unit style")),
        None => String::new(),
    };
    let width = options.choice("unitDisplay")?.unwrap_or(Width::Short);
    Ok(match style {
        StyleName::Decimal => Style::Decimal,
        StyleName::Percent => Style::Percent,
        StyleName::Currency => Style::Currency { code, display, sign },
        StyleName::Unit => Style::Unit { name, width },
    })
}

fn read_grouping(options: Options<'_>, notation: Notation) -> JsResult<Option<Grouping>> {
    let cx = options.cx;
    let usual = if notation == Notation::Compact { Grouping::Min2 } else { Grouping::Auto };
    let Some(value) = options.get("useGrouping")? else { return Ok(Some(usual)) };
    if !value.is_truthy() {
        return Ok(None);
    } else if value.as_bool().is_some() {
        return Ok(Some(Grouping::Always));
    }
    let text = value.to_js_string(cx)?;
    if text.is(cx, "true") || text.is(cx, "false") {
        return Ok(Some(usual));
    }
    to_choice(cx, text.into(), "useGrouping").map(Some)
}
