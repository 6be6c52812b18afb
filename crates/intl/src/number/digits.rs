//! How many digits a number is shown with, and how it is rounded to them.

use std::ops::RangeInclusive;

use colobus_vm::persist::persist;
use colobus_vm::{JsResult, range_error, type_error};
use fixed_decimal::{Decimal, RoundingIncrement, SignedRoundingMode, UnsignedRoundingMode};

use super::notation::Notation;
use crate::options::{Choice, Options, Record, choices, to_count};

choices! {
    Mode {
        Ceil = "ceil",
        Floor = "floor",
        Expand = "expand",
        Trunc = "trunc",
        HalfCeil = "halfCeil",
        HalfFloor = "halfFloor",
        HalfExpand = "halfExpand",
        HalfTrunc = "halfTrunc",
        HalfEven = "halfEven",
    }
    Priority { Auto = "auto", MorePrecision = "morePrecision", LessPrecision = "lessPrecision" }
    TrailingZeros { Auto = "auto", StripIfInteger = "stripIfInteger" }
}

/// The least and the greatest count.
type Counts = (u16, u16);

/// It has `fraction`, `significant`, or both and a priority.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Digits {
    pub integer: u16,
    pub fraction: Option<Counts>,
    significant: Option<Counts>,
    increment: u16,
    pub mode: Mode,
    priority: Priority,
    trailing_zeros: TrailingZeros,
}

persist!(struct Digits { integer, fraction, significant, increment, mode, priority, trailing_zeros });

/// An increment as a multiple that a decimal can be rounded to, and the power of ten that it stands at.
fn split_increment(increment: u16) -> Option<(RoundingIncrement, i16)> {
    let zeros = (0..=3).rev().find(|&zeros| increment.is_multiple_of(10u16.pow(zeros)))?;
    let multiple = match increment / 10u16.pow(zeros) {
        1 => RoundingIncrement::MultiplesOf1,
        2 => RoundingIncrement::MultiplesOf2,
        5 => RoundingIncrement::MultiplesOf5,
        25 => RoundingIncrement::MultiplesOf25,
        _ => return None,
    };
    Some((multiple, zeros as i16))
}

impl Digits {
    /// Those of a plain number with no options.
    pub const USUAL: Digits = Digits {
        integer: 1,
        fraction: Some((0, 3)),
        significant: None,
        increment: 1,
        mode: Mode::HalfExpand,
        priority: Priority::Auto,
        trailing_zeros: TrailingZeros::Auto,
    };

    /// [SetNumberFormatDigitOptions](https://tc39.es/ecma402/#sec-setnumberformatdigitoptions)
    pub fn read(options: Options<'_>, usual: RangeInclusive<u16>, notation: Notation) -> JsResult<Digits> {
        let cx = options.cx;
        let integer = options.count("minimumIntegerDigits", 1..=21)?.unwrap_or(1);
        let fraction = (options.get("minimumFractionDigits")?, options.get("maximumFractionDigits")?);
        let significant =
            (options.get("minimumSignificantDigits")?, options.get("maximumSignificantDigits")?);
        let increment = options.count("roundingIncrement", 1..=5000)?.unwrap_or(1);
        if split_increment(increment).is_none() {
            return Err(range_error!(cx, "roundingIncrement must be 1, 2, 5 or 25 times a power of ten"));
        }
        let mut digits = Digits {
            integer,
            fraction: None,
            significant: None,
            increment,
            mode: options.choice("roundingMode")?.unwrap_or(Mode::HalfExpand),
            priority: options.choice("roundingPriority")?.unwrap_or(Priority::Auto),
            trailing_zeros: options.choice("trailingZeroDisplay")?.unwrap_or(TrailingZeros::Auto),
        };
        let has_significant = significant.0.is_some() || significant.1.is_some();
        let has_fraction = fraction.0.is_some() || fraction.1.is_some();
        let is_auto = digits.priority == Priority::Auto;
        if has_significant || !is_auto {
            let least = to_count(cx, significant.0, "minimumSignificantDigits", 1..=21)?.unwrap_or(1);
            let most = to_count(cx, significant.1, "maximumSignificantDigits", least..=21)?.unwrap_or(21);
            digits.significant = Some((least, most));
        }
        if is_auto && !has_significant && !has_fraction && notation == Notation::Compact {
            digits.fraction = Some((0, 0));
            digits.significant = Some((1, 2));
            digits.priority = Priority::MorePrecision;
        } else if !is_auto || !has_significant {
            let usual = (*usual.start(), if increment == 1 { *usual.end() } else { *usual.start() });
            let least = to_count(cx, fraction.0, "minimumFractionDigits", 0..=100)?;
            let most = to_count(cx, fraction.1, "maximumFractionDigits", least.unwrap_or(0)..=100)?;
            let least = least.unwrap_or(usual.0.min(most.unwrap_or(usual.0)));
            digits.fraction = Some((least, most.unwrap_or(usual.1.max(least))));
        }
        if increment != 1 && digits.significant.is_some() {
            return Err(type_error!(cx, "roundingIncrement cannot be used with significant digits"));
        } else if increment != 1 && digits.fraction.is_some_and(|(least, most)| least != most) {
            return Err(range_error!(cx, "roundingIncrement needs a fixed number of fraction digits"));
        }
        Ok(digits)
    }

    pub fn record_counts<'a>(&self, record: Record<'a>) -> Record<'a> {
        record
            .count("minimumIntegerDigits", self.integer)
            .count("minimumFractionDigits", self.fraction.map(|it| it.0))
            .count("maximumFractionDigits", self.fraction.map(|it| it.1))
            .count("minimumSignificantDigits", self.significant.map(|it| it.0))
            .count("maximumSignificantDigits", self.significant.map(|it| it.1))
    }

    pub fn record_rounding<'a>(&self, record: Record<'a>) -> Record<'a> {
        record
            .count("roundingIncrement", self.increment)
            .text("roundingMode", self.mode.name())
            .text("roundingPriority", self.priority.name())
            .text("trailingZeroDisplay", self.trailing_zeros.name())
    }

    /// [FormatNumericToString](https://tc39.es/ecma402/#sec-formatnumberstring): rounds, and pads with zeros.
    pub fn apply(&self, number: &mut Decimal) {
        let last_significant =
            |number: &Decimal, count: u16| number.nonzero_magnitude_start() - count as i16 + 1;
        let significant = self.significant.filter(|&(_, most)| {
            self.fraction.is_none_or(|(_, decimals)| {
                let is_finer = last_significant(number, most) <= -(decimals as i16);
                is_finer == (self.priority == Priority::MorePrecision)
            })
        });
        let last_shown = if let Some((least, most)) = significant {
            number.round_with_mode(last_significant(number, most), self.rounding_mode());
            last_significant(number, least)
        } else {
            let (least, most) = self.fraction.unwrap_or_default();
            let (multiple, zeros) = split_increment(self.increment).expect("it was checked");
            number.round_with_mode_and_increment(zeros - most as i16, self.rounding_mode(), multiple);
            -(least as i16)
        };
        number.trim_end();
        number.pad_end(last_shown.min(0));
        if self.trailing_zeros == TrailingZeros::StripIfInteger {
            number.trim_end_if_integer();
        }
        number.pad_start(self.integer as i16);
    }

    fn rounding_mode(&self) -> SignedRoundingMode {
        SignedRoundingMode::Unsigned(match self.mode {
            Mode::Ceil => return SignedRoundingMode::Ceil,
            Mode::Floor => return SignedRoundingMode::Floor,
            Mode::HalfCeil => return SignedRoundingMode::HalfCeil,
            Mode::HalfFloor => return SignedRoundingMode::HalfFloor,
            Mode::Expand => UnsignedRoundingMode::Expand,
            Mode::Trunc => UnsignedRoundingMode::Trunc,
            Mode::HalfExpand => UnsignedRoundingMode::HalfExpand,
            Mode::HalfTrunc => UnsignedRoundingMode::HalfTrunc,
            Mode::HalfEven => UnsignedRoundingMode::HalfEven,
        })
    }
}
