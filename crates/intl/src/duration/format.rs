//! [PartitionDurationFormatPattern](https://tc39.es/ecma402/#sec-partitiondurationformatpattern)

use colobus_vm::{Cx, JsResult, Value};
use fixed_decimal::{Decimal, Sign};
use icu_experimental::duration::provider::DigitalDurationDataV1;
use icu_experimental::provider::Baked;

use super::{Display, Duration, DurationFormat, MINUTES, SECONDS, UNITS, UnitStyle};
use crate::baked::{self, ROOT_HAS_IT};
use crate::number::NumberFormat;
use crate::number::digits::Mode;
use crate::number::quantity::Quantity;
use crate::number::settings::{Settings, SignDisplay, Style};
use crate::options::{Choice, Width};
use crate::parts::{Form, LITERAL, Parts};
use crate::service;

impl DurationFormat {
    pub fn format(&self, cx: &Cx, duration: &Duration, form: Form) -> JsResult<Value> {
        let mut items: Vec<Parts> = Vec::new();
        let mut is_on_clock = false;
        for (index, (style, _)) in self.settings.units.into_iter().enumerate() {
            // The minutes stand between hours and seconds even when there are none.
            let is_between = index == MINUTES && is_on_clock && self.is_shown(duration, SECONDS);
            if is_between || self.is_shown(duration, index) {
                let is_first = items.is_empty();
                let mut item = items.pop_if(|_| is_on_clock).unwrap_or_default();
                if is_on_clock {
                    item.push(LITERAL, self.separator());
                }
                self.write_unit(cx, &mut item, duration, index, is_first);
                items.push(item);
                is_on_clock = style.is_numeric();
            }
            if self.has_fraction(index) {
                break;
            }
        }
        let joints = self.joiner.joints(items.len(), items.last().map_or("", |last| &last.text));
        let mut out = Parts::new(form);
        for (index, item) in items.iter().enumerate() {
            out.push(LITERAL, joints.before(index));
            out.append(item);
        }
        out.push(LITERAL, joints.before(items.len()));
        out.to_value(cx, "unit")
    }

    fn separator(&self) -> &str {
        self.separator.get_or_init(|| {
            let digital =
                baked::load::<DigitalDurationDataV1>(&Baked, &self.settings.locale.facts.locale, "");
            digital.expect(ROOT_HAS_IT).get().separator.to_string()
        })
    }

    /// Whether the smaller units are shown as this one's fraction.
    fn has_fraction(&self, index: usize) -> bool {
        index >= SECONDS && self.settings.units.get(index + 1).is_some_and(|(style, _)| style.is_numeric())
    }

    fn count(&self, duration: &Duration, index: usize) -> Decimal {
        if self.has_fraction(index) { duration.with_fraction(index) } else { duration.0[index].into() }
    }

    fn is_shown(&self, duration: &Duration, index: usize) -> bool {
        self.settings.units[index].1 == Display::Always || !self.count(duration, index).is_zero()
    }

    /// Only the first unit that is shown has the sign.
    fn write_unit(&self, cx: &Cx, out: &mut Parts, duration: &Duration, index: usize, is_first: bool) {
        let mut settings = Settings::usual(self.settings.locale.clone(), self.settings.numbering);
        settings.sign_display = if is_first { SignDisplay::Auto } else { SignDisplay::Never };
        let style = self.settings.units[index].0;
        match Width::named(style.name()) {
            Some(width) => settings.style = Style::Unit { name: UNITS[index].singular.into(), width },
            None => settings.grouping = None,
        }
        if style == UnitStyle::TwoDigit {
            settings.digits.integer = 2;
        }
        if self.has_fraction(index) {
            settings.digits.fraction = Some(self.settings.fractional_digits.map_or((0, 9), |it| (it, it)));
            settings.digits.mode = Mode::Trunc;
        }
        let sign = if duration.is_negative() { Sign::Negative } else { Sign::None };
        let numbers = service::formatter::<NumberFormat>(cx, settings);
        let number = numbers.round(Quantity::Finite(self.count(duration, index).with_sign(sign)));
        out.labelled(UNITS[index].singular, |out| numbers.write(out, &number));
    }
}
