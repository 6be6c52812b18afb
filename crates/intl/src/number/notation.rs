//! Taking a power of ten out of a number, as in `1.2E3` and `1.2K`.

use fixed_decimal::Decimal;
use icu_decimal::provider::{Baked, DecimalCompactLongV1, DecimalCompactShortV1};
use icu_pattern::SinglePlaceholderPattern;
use icu_plurals::provider::PluralElementsPackedULE;
use icu_plurals::{PluralCategory, PluralOperands, PluralRules};
use icu_provider::DataPayload;

use super::digits::Digits;
use super::quantity::Quantity;
use crate::baked::{self, ROOT_HAS_IT};
use crate::cldr::Facts;
use crate::locale::negotiate::Numbering;
use crate::options::choices;

choices! {
    Notation { Standard = "standard", Scientific = "scientific", Engineering = "engineering", Compact = "compact" }
    CompactDisplay { Short = "short", Long = "long" }
}

pub enum Scaler {
    Standard,
    /// The exponent is a multiple of this.
    Scientific(i16),
    Compact(DataPayload<DecimalCompactShortV1>),
}

/// A rounded number, which stands for itself times a power of ten.
#[derive(PartialEq)]
pub struct Scaled {
    pub quantity: Quantity,
    pub exponent: i16,
}

impl Scaled {
    pub fn category(&self, rules: &PluralRules) -> PluralCategory {
        let Quantity::Finite(decimal) = &self.quantity else { return PluralCategory::Other };
        rules.category_for(match u8::try_from(self.exponent) {
            Ok(exponent) => PluralOperands::from_significand_and_exponent(&decimal.absolute, exponent),
            Err(_) => (&decimal.absolute.clone().multiplied_pow10(self.exponent)).into(),
        })
    }
}

impl Scaler {
    pub fn new(facts: &Facts, numbering: Numbering, notation: Notation, display: CompactDisplay) -> Scaler {
        let load = |attributes| match display {
            CompactDisplay::Short => baked::load::<DecimalCompactShortV1>(&Baked, &facts.locale, attributes),
            CompactDisplay::Long => {
                baked::load::<DecimalCompactLongV1>(&Baked, &facts.locale, attributes).map(DataPayload::cast)
            }
        };
        match notation {
            Notation::Standard => Scaler::Standard,
            Notation::Scientific => Scaler::Scientific(1),
            Notation::Engineering => Scaler::Scientific(3),
            Notation::Compact => Scaler::Compact(load(numbering.0).or_else(|| load("")).expect(ROOT_HAS_IT)),
        }
    }

    /// [ComputeExponent](https://tc39.es/ecma402/#sec-computeexponent), and the number that is left.
    pub fn scale(&self, quantity: Quantity, digits: &Digits) -> Scaled {
        let Quantity::Finite(mut decimal) = quantity else { return Scaled { quantity, exponent: 0 } };
        if matches!(self, Scaler::Standard) || decimal.is_zero() {
            digits.apply(&mut decimal);
            return Scaled { quantity: Quantity::Finite(decimal), exponent: 0 };
        }
        let at = |magnitude| {
            let exponent = self.exponent(magnitude);
            let mut scaled = decimal.clone();
            scaled.multiply_pow10(-exponent);
            digits.apply(&mut scaled);
            (scaled, exponent)
        };
        let magnitude = decimal.nonzero_magnitude_start();
        let (mut scaled, mut exponent) = at(magnitude);
        if !scaled.is_zero() && scaled.nonzero_magnitude_start() + exponent > magnitude {
            (scaled, exponent) = at(magnitude + 1);
        }
        Scaled { quantity: Quantity::Finite(scaled), exponent }
    }

    fn exponent(&self, magnitude: i16) -> i16 {
        match self {
            Scaler::Standard => 0,
            Scaler::Scientific(step) => magnitude - magnitude.rem_euclid(*step),
            Scaler::Compact(_) => self
                .patterns(magnitude)
                .map_or(0, |(least, forms)| least - i16::from(forms.get_default().0.get())),
        }
    }

    /// The compact patterns for a magnitude, and the least magnitude that they are for. Each pattern's metadata is the
    /// magnitude of the number that it shows for that one.
    fn patterns(&self, magnitude: i16) -> Option<(i16, &PluralElementsPackedULE<SinglePlaceholderPattern>)> {
        let Scaler::Compact(patterns) = self else { return None };
        let entry = patterns.get().0.iter().take_while(|entry| i16::from(entry.sized) <= magnitude).last()?;
        Some((entry.sized.into(), &entry.variable))
    }

    /// The pattern that shows a compact number.
    pub fn pattern(
        &self,
        scaled: &Decimal,
        exponent: i16,
        rules: &PluralRules,
    ) -> Option<&SinglePlaceholderPattern> {
        let (_, forms) = self.patterns(scaled.nonzero_magnitude_start() + exponent)?;
        Some(forms.get(scaled.into(), rules).1)
    }
}
