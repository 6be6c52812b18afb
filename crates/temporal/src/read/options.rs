//! Objects of options. Each is checked for its form as it is read, and temporal_rs checks that they go together.

use std::str::FromStr;

use colobus_vm::{Cx, JsResult, Object, Throw, Value, range_error, type_error};
use temporal_rs::options::{
    DifferenceSettings, Overflow, RoundingIncrement, RoundingOptions, ToStringRoundingOptions, Unit,
};
use temporal_rs::parsers::Precision;

use super::scalars::text;
use crate::answer::OrThrow;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub cx: &'a Cx,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    None,
    Object(Object),
    /// A string that stands for the option with this name.
    One(&'static str, Value),
}

/// The `overflow` option, of a method that has no other.
pub fn overflow(cx: &Cx, options: Value) -> JsResult<Overflow> {
    Options::new(cx, options)?.or_default("overflow")
}

impl<'a> Options<'a> {
    pub fn none(cx: &'a Cx) -> Options<'a> {
        Options { cx, source: Source::None }
    }

    /// [GetOptionsObject](https://tc39.es/proposal-temporal/#sec-getoptionsobject)
    pub fn new(cx: &'a Cx, value: Value) -> JsResult<Options<'a>> {
        match (value.defined(), value.as_object()) {
            (None, _) => Ok(Options::none(cx)),
            (_, Some(object)) => Ok(Options { cx, source: Source::Object(object) }),
            _ => Err(type_error!(cx, "Options must be an object, and not {}", cx.describe(value))),
        }
    }

    /// Options that must be given, as an object or as the value of the one that is named.
    pub fn or_one(cx: &'a Cx, value: Value, name: &'static str) -> JsResult<Options<'a>> {
        match (value.defined(), value.as_string()) {
            (None, _) => Err(type_error!(cx, "{name} is required")),
            (_, Some(_)) => Ok(Options { cx, source: Source::One(name, value) }),
            _ => Options::new(cx, value),
        }
    }

    pub fn get(self, name: &str) -> JsResult<Option<Value>> {
        Ok(match self.source {
            Source::None => None,
            Source::Object(object) => object.get(self.cx, name)?.defined(),
            Source::One(only, value) => (name == only).then_some(value),
        })
    }

    /// An option that is one of a few words.
    pub fn word<T: FromStr>(self, name: &str) -> JsResult<Option<T>> {
        let Some(word) = self.text(name)? else { return Ok(None) };
        word.parse().map(Some).map_err(|_| range_error!(self.cx, "{word:?} is not a valid {name}"))
    }

    fn text(self, name: &str) -> JsResult<Option<String>> {
        self.get(name)?.map(|value| text(self.cx, value.to_js_string(self.cx)?)).transpose()
    }

    pub fn or_default<T: FromStr + Default>(self, name: &str) -> JsResult<T> {
        Ok(self.word(name)?.unwrap_or_default())
    }

    pub fn missing(self, name: &str) -> Throw {
        range_error!(self.cx, "{name} is required")
    }

    /// A unit that cannot be `auto`, which temporal_rs asserts of some rather than checks.
    pub fn definite_unit(self, name: &str) -> JsResult<Option<Unit>> {
        match self.word(name)? {
            Some(Unit::Auto) => Err(range_error!(self.cx, "{name} cannot be \"auto\"")),
            unit => Ok(unit),
        }
    }

    fn increment(self) -> JsResult<Option<RoundingIncrement>> {
        let Some(value) = self.get("roundingIncrement")? else { return Ok(None) };
        RoundingIncrement::try_from(value.to_number(self.cx)?).map(Some).or_throw(self.cx)
    }

    /// All the options of rounding but `largestUnit`.
    pub fn rounding(self) -> JsResult<RoundingOptions> {
        let mut rounding = RoundingOptions::default();
        rounding.increment = self.increment()?;
        rounding.rounding_mode = self.word("roundingMode")?;
        rounding.smallest_unit = self.definite_unit("smallestUnit")?;
        Ok(rounding)
    }

    /// The options of `until` and `since`.
    pub fn difference(self) -> JsResult<DifferenceSettings> {
        let mut settings = DifferenceSettings::default();
        settings.largest_unit = self.word("largestUnit")?;
        let rounding = self.rounding()?;
        settings.increment = rounding.increment;
        settings.rounding_mode = rounding.rounding_mode;
        settings.smallest_unit = rounding.smallest_unit;
        Ok(settings)
    }

    /// The `fractionalSecondDigits` option.
    pub fn digits(self) -> JsResult<Precision> {
        let cx = self.cx;
        let Some(value) = self.get("fractionalSecondDigits")? else { return Ok(Precision::Auto) };
        match value.as_number() {
            Some(count) if (0.0..10.0).contains(&count) => Ok(Precision::Digit(count as u8)),
            None if text(cx, value.to_js_string(cx)?)? == "auto" => Ok(Precision::Auto),
            _ => Err(range_error!(cx, "fractionalSecondDigits must be \"auto\", or from 0 to 9")),
        }
    }

    /// How `toString` rounds, once its [digits](Options::digits) have been read.
    pub fn rounding_to(self, precision: Precision) -> JsResult<ToStringRoundingOptions> {
        let rounding_mode = self.word("roundingMode")?;
        Ok(ToStringRoundingOptions {
            precision,
            rounding_mode,
            smallest_unit: self.definite_unit("smallestUnit")?,
        })
    }

    /// How `toString` rounds.
    pub fn shown_rounding(self) -> JsResult<ToStringRoundingOptions> {
        self.rounding_to(self.digits()?)
    }
}
