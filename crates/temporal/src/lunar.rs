//! A limit on counting months in the Chinese and Korean calendars.
//!
//! ICU4X takes time that grows as the square of the span to do so, and cannot be interrupted.

use colobus_vm::{Cx, JsResult, range_error};
use temporal_rs::Calendar;
use temporal_rs::options::Unit;

/// More than the calendars have existed for. It takes about a tenth of a second.
const MAX_YEARS: f64 = 5000.0;

pub fn is_lunar(calendar: &Calendar) -> bool {
    [Calendar::CHINESE.kind(), Calendar::DANGI.kind()].contains(&calendar.kind())
}

/// The largest unit of a result, given the options and the method's default.
pub fn largest_unit(largest: Option<Unit>, smallest: Option<Unit>, default: Unit) -> Unit {
    largest.filter(|&unit| unit != Unit::Auto).unwrap_or(default.max(smallest.unwrap_or(default)))
}

/// Refuses a span that is too long to give in a unit. `years` measures it, roughly.
pub fn check_span(
    cx: &Cx,
    calendar: &Calendar,
    unit: Unit,
    years: impl FnOnce() -> JsResult<f64>,
) -> JsResult<()> {
    if unit == Unit::Month && is_lunar(calendar) && years()?.abs() > MAX_YEARS {
        let name = calendar.identifier();
        return Err(range_error!(cx, "The {name} calendar counts months over {MAX_YEARS} years at most"));
    }
    Ok(())
}
