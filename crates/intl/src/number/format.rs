//! Laying out a number. From the outside in, it has the *wording* of its unit, the *affixes* with its sign and its
//! symbol, and a *body* of digits in some notation.

use fixed_decimal::{Decimal, UnsignedDecimal};
use icu_pattern::PatternItem;
use icu_plurals::{PluralCategory, PluralRuleType};

use super::affixes::{Affixes, Shown, Symbols, Wording, group_sizes};
use super::notation::{Notation, Scaled, Scaler};
use super::quantity::Quantity;
use super::settings::{CurrencyDisplay, CurrencySign, Grouping, Settings, SignDisplay, Style};
use super::{currency, units};
use crate::baked::ROOT_HAS_IT;
use crate::cldr::{Piece, pieces};
use crate::options::Width;
use crate::parts::{LITERAL, Parts, source};
use crate::plural_rules::{self, Rules};

const NO_BREAK_SPACE: &str = "\u{a0}";

pub struct NumberFormat {
    pub settings: Settings,
    scaler: Scaler,
    rules: Rules,
    wording: Option<Wording>,
    pattern: &'static str,
    /// The kind of part and the text of the percent sign or the currency.
    unit: (&'static str, String),
    /// By [`Shown`].
    affixes: [Affixes; 3],
    numerals: [char; 10],
    decimal: &'static str,
    groups: Option<Groups>,
}

struct Groups {
    separator: &'static str,
    last: i16,
    others: i16,
    /// The least magnitude of a number that is grouped.
    threshold: i16,
}

impl Settings {
    fn fact(&self, name: &str) -> &'static str {
        self.numbering.fact(self.locale.facts, name).expect(ROOT_HAS_IT)
    }

    /// A separator, of which some locales have another for money.
    fn separator(&self, name: &str, for_money: &str) -> &'static str {
        let is_money = matches!(self.style, Style::Currency { .. });
        let special = if is_money { self.numbering.fact(self.locale.facts, for_money) } else { None };
        special.unwrap_or_else(|| self.fact(name))
    }

    fn groups(&self, pattern: &str) -> Option<Groups> {
        let (last, others) = group_sizes(pattern)?;
        let leading: i16 = match self.grouping? {
            Grouping::Always => 1,
            Grouping::Min2 => 2,
            Grouping::Auto => self.locale.facts.need(&["grouping"]).parse().unwrap_or(1),
        };
        let separator = self.separator("group", "currencyGroup");
        Some(Groups { separator, last, others, threshold: last + leading - 1 })
    }
}

impl NumberFormat {
    pub fn new(settings: Settings) -> NumberFormat {
        let facts = settings.locale.facts;
        let is_compact = settings.notation == Notation::Compact;
        let unit_wording =
            |name, width| Some(Wording { kind: "unit", forms: units::forms(facts, name, width) });
        let percent = |kind| (kind, settings.fact("percent").to_owned());
        let (pattern, unit, wording) = match &settings.style {
            Style::Decimal => ("plainPattern", Default::default(), None),
            Style::Percent if is_compact => {
                ("plainPattern", Default::default(), unit_wording("percent", Width::Short))
            }
            Style::Percent => ("percentPattern", percent("percentSign"), None),
            Style::Unit { name, width } if name == "percent" && *width != Width::Long && !is_compact => {
                ("percentPattern", percent("unit"), None)
            }
            Style::Unit { name, width } => ("plainPattern", Default::default(), unit_wording(name, *width)),
            Style::Currency { code, display: CurrencyDisplay::Name, .. } => {
                let wording = Wording { kind: "currency", forms: currency::forms(&facts.locale, code) };
                ("plainPattern", Default::default(), Some(wording))
            }
            Style::Currency { code, display, sign } => {
                let symbol = match display {
                    CurrencyDisplay::Code => None,
                    _ => currency::symbol(facts, code, *display == CurrencyDisplay::NarrowSymbol),
                };
                let pattern = match sign {
                    CurrencySign::Accounting => "accountingPattern",
                    CurrencySign::Standard if is_compact => "compactCurrencyPattern",
                    CurrencySign::Standard => "currencyPattern",
                };
                (pattern, ("currency", symbol.unwrap_or_else(|| code.clone())), None)
            }
        };
        let pattern = settings.fact(pattern);
        let mut format = NumberFormat {
            scaler: Scaler::new(facts, settings.numbering, settings.notation, settings.compact_display),
            rules: plural_rules::rules(&settings.locale, PluralRuleType::Cardinal),
            wording,
            pattern,
            unit,
            affixes: Default::default(),
            numerals: settings.numbering.digits(),
            decimal: settings.separator("decimal", "currencyDecimal"),
            groups: settings.groups(pattern),
            settings,
        };
        let symbols = format.symbols();
        format.affixes =
            [Shown::NoSign, Shown::Minus, Shown::Plus].map(|it| Affixes::new(pattern, &symbols, it, false));
        format
    }

    fn symbols(&self) -> Symbols<'_> {
        Symbols {
            minus: self.settings.fact("minus"),
            plus: self.settings.fact("plus"),
            approximately: self.settings.fact("approximately"),
            unit: (self.unit.0, &self.unit.1),
        }
    }

    pub fn round(&self, mut quantity: Quantity) -> Scaled {
        if let (Quantity::Finite(decimal), Style::Percent) = (&mut quantity, &self.settings.style) {
            decimal.multiply_pow10(2);
        }
        self.scaler.scale(quantity, &self.settings.digits)
    }

    pub fn category(&self, number: &Scaled) -> PluralCategory {
        number.category(self.rules.rules())
    }

    fn shown_sign(&self, number: &Scaled) -> Shown {
        let is_nothing = match &number.quantity {
            Quantity::Finite(decimal) => decimal.is_zero(),
            Quantity::Infinite { .. } => false,
            Quantity::NaN => true,
        };
        match self.settings.sign_display {
            SignDisplay::Never => Shown::NoSign,
            SignDisplay::ExceptZero | SignDisplay::Negative if is_nothing => Shown::NoSign,
            _ if number.quantity.is_negative() => Shown::Minus,
            SignDisplay::Always | SignDisplay::ExceptZero => Shown::Plus,
            SignDisplay::Auto | SignDisplay::Negative => Shown::NoSign,
        }
    }

    /// [PartitionNumberPattern](https://tc39.es/ecma402/#sec-partitionnumberpattern)
    pub fn write(&self, out: &mut Parts, number: &Scaled) {
        self.write_with(out, number, &self.affixes[self.shown_sign(number) as usize]);
    }

    fn write_with(&self, out: &mut Parts, number: &Scaled, affixes: &Affixes) {
        let inside = |out: &mut Parts| {
            self.write_affixed(out, affixes, [number; 2], |out| self.write_body(out, number))
        };
        match &self.wording {
            Some(wording) => wording.write(out, self.category(number), inside),
            None => inside(out),
        }
    }

    /// `ends` are the first and the last number that `inside` writes.
    fn write_affixed(
        &self,
        out: &mut Parts,
        affixes: &Affixes,
        ends: [&Scaled; 2],
        inside: impl FnOnce(&mut Parts),
    ) {
        let is_finite = |number: &Scaled| matches!(number.quantity, Quantity::Finite(_));
        out.append(&affixes.prefix);
        if affixes.is_tight[0] && is_finite(ends[0]) {
            out.push(LITERAL, NO_BREAK_SPACE);
        }
        inside(out);
        if affixes.is_tight[1] && is_finite(ends[1]) && out.text.ends_with(self.numerals) {
            out.push(LITERAL, NO_BREAK_SPACE);
        }
        out.append(&affixes.suffix);
    }

    /// [PartitionNotationSubPattern](https://tc39.es/ecma402/#sec-partitionnotationsubpattern)
    fn write_body(&self, out: &mut Parts, number: &Scaled) {
        let decimal = match &number.quantity {
            Quantity::Finite(decimal) => decimal,
            Quantity::Infinite { .. } => return out.push("infinity", self.settings.fact("infinity")),
            Quantity::NaN => return out.push("nan", self.settings.fact("nan")),
        };
        if let Some(pattern) = self.scaler.pattern(decimal, number.exponent, self.rules.rules()) {
            for item in pattern.iter() {
                match item {
                    PatternItem::Literal(text) => out.push_trimmed("compact", text),
                    PatternItem::Placeholder(_) => self.write_decimal(out, decimal),
                }
            }
            return;
        }
        self.write_decimal(out, decimal);
        if matches!(self.scaler, Scaler::Scientific(_)) {
            out.push("exponentSeparator", self.settings.fact("exponent"));
            if number.exponent < 0 {
                out.push_trimmed("exponentMinusSign", self.settings.fact("minus"));
            }
            let exponent = UnsignedDecimal::from(number.exponent.unsigned_abs());
            self.write_digits(out, "exponentInteger", &exponent, *exponent.magnitude_range().end(), 0);
        }
    }

    fn write_decimal(&self, out: &mut Parts, decimal: &Decimal) {
        let (lowest, mut highest) = decimal.magnitude_range().into_inner();
        if let Some(groups) = self.groups.as_ref().filter(|groups| highest >= groups.threshold) {
            while highest >= groups.last {
                let end = highest - (highest - groups.last) % groups.others;
                self.write_digits(out, "integer", decimal, highest, end);
                out.push("group", groups.separator);
                highest = end - 1;
            }
        }
        self.write_digits(out, "integer", decimal, highest, 0);
        if lowest < 0 {
            out.push("decimal", self.decimal);
            self.write_digits(out, "fraction", decimal, -1, lowest);
        }
    }

    fn write_digits(
        &self,
        out: &mut Parts,
        kind: &'static str,
        decimal: &UnsignedDecimal,
        from: i16,
        to: i16,
    ) {
        let digits = (to..=from).rev().map(|place| self.numerals[usize::from(decimal.digit_at(place))]);
        out.write(kind, |text| text.extend(digits));
    }

    /// [PartitionNumberRangePattern](https://tc39.es/ecma402/#sec-partitionnumberrangepattern). The wording is said
    /// once. So are affixes that are alike, unless they are a single character.
    pub fn write_range(&self, out: &mut Parts, start: &Scaled, end: &Scaled) {
        out.label = Some(source::SHARED);
        let [first, last] = [start, end].map(|number| &self.affixes[self.shown_sign(number) as usize]);
        let body = |number| {
            let mut body = Parts::default();
            self.write_body(&mut body, number);
            body
        };
        let bodies = [body(start), body(end)];
        if first == last && bodies[0].text == bodies[1].text {
            let approximate = Affixes::new(self.pattern, &self.symbols(), self.shown_sign(start), true);
            return self.write_with(out, start, &approximate);
        }
        let affix_length = first.prefix.text.chars().chain(first.suffix.text.chars()).count();
        let is_shared = first == last && affix_length > 1;
        let is_worded = |part: &crate::parts::Part| matches!(part.kind, "compact" | "exponentSeparator");
        let is_spaced = (affix_length > 0 && !is_shared) || bodies[0].list.iter().any(is_worded);
        let both = |out: &mut Parts| {
            for piece in pieces(self.settings.fact("range")) {
                match piece {
                    Piece::Text(text) if is_spaced && !text.starts_with(' ') => {
                        out.push(LITERAL, &format!(" {} ", text.trim_end_matches(' ')));
                    }
                    Piece::Text(text) => out.push(LITERAL, text),
                    Piece::Argument(index) => out.labelled([source::START, source::END][index], |out| {
                        let body = |out: &mut Parts| out.append(&bodies[index]);
                        match is_shared {
                            true => body(out),
                            false => {
                                self.write_affixed(out, [first, last][index], [[start, end][index]; 2], body)
                            }
                        }
                    }),
                }
            }
        };
        let inside = |out: &mut Parts| match is_shared {
            true => self.write_affixed(out, first, [start, end], both),
            false => both(out),
        };
        match &self.wording {
            Some(wording) => {
                wording.write(out, self.rules.resolve_range(self.category(start), self.category(end)), inside)
            }
            None => inside(out),
        }
    }
}
