//! A duration as a count of each unit.

use colobus_vm::{Cx, JsResult, Value, range_error, type_error};
use fixed_decimal::Decimal;

use super::{DAYS, SECONDS, UNITS};

/// The nanoseconds in each unit from days down.
const NANOSECONDS: [i128; 7] =
    [86_400_000_000_000, 3_600_000_000_000, 60_000_000_000, 1_000_000_000, 1_000_000, 1_000, 1];
/// The places in [`UNITS`] of its names, in alphabetical order.
const READING_ORDER: [usize; 10] = [3, 4, 8, 7, 5, 1, 9, 6, 2, 0];

/// From years to nanoseconds. No two have opposite signs.
pub struct Duration(pub [i128; UNITS.len()]);

impl Duration {
    /// [ToDurationRecord](https://tc39.es/ecma402/#sec-todurationrecord)
    pub fn from_value(cx: &Cx, value: Value) -> JsResult<Duration> {
        #[cfg(feature = "temporal")]
        if let Some(counts) = colobus_temporal::duration_fields(cx, value)? {
            return Ok(Duration(counts.map(|count| count as i128)));
        }
        let Some(object) = value.as_object() else {
            return Err(match value.is_string() {
                true => range_error!(cx, "A duration can be a string only with Temporal"),
                false => type_error!(cx, "A duration must be an object, and is {}", cx.describe(value)),
            });
        };
        let mut counts = [None; UNITS.len()];
        for index in READING_ORDER {
            if let Some(count) = object.get(cx, UNITS[index].plural)?.defined() {
                let count = count.to_number(cx)?;
                if count.fract() != 0.0 {
                    return Err(range_error!(cx, "The {} of a duration must be whole", UNITS[index].plural));
                }
                counts[index] = Some(count as i128);
            }
        }
        if counts.iter().all(Option::is_none) {
            return Err(type_error!(cx, "A duration needs at least one unit, such as hours"));
        }
        let duration = Duration(counts.map(Option::unwrap_or_default));
        if !duration.is_valid() {
            return Err(range_error!(cx, "The duration is too long, or its units have opposite signs"));
        }
        Ok(duration)
    }

    /// [IsValidDuration](https://tc39.es/ecma402/#sec-isvalidduration)
    fn is_valid(&self) -> bool {
        let times = self.0[DAYS..].iter().zip(NANOSECONDS).map(|(count, size)| count.saturating_mul(size));
        !(self.is_negative() && self.0.iter().any(|&count| count > 0))
            && self.0[..DAYS].iter().all(|count| count.unsigned_abs() < 1 << 32)
            && times.fold(0, i128::saturating_add).unsigned_abs() < (1 << 53) * 1_000_000_000
    }

    pub fn is_negative(&self) -> bool {
        self.0.iter().any(|&count| count < 0)
    }

    /// The count of seconds or of a smaller unit, with all that are smaller still as its fraction.
    pub fn with_fraction(&self, index: usize) -> Decimal {
        debug_assert!(index >= SECONDS);
        let sizes = &NANOSECONDS[index - DAYS..];
        let mut total =
            Decimal::from(self.0[index..].iter().zip(sizes).map(|(count, size)| count * size).sum::<i128>());
        total.multiply_pow10(-(sizes[0].ilog10() as i16));
        total
    }
}
