//! The console's counters and timers, which go by labels.

use std::time::{Instant, SystemTime};

use colobus_builtins::Table;
use colobus_vm::{Args, Class, Cx, Extension, Intrinsic, JsResult, Trace, Tracer, Value};

use super::{COUNTS, Level, TIMERS, format, state, write};
use crate::text::text_of;

/// A steady clock that counts from the Unix epoch, so that a timer's start means the same after a snapshot.
struct Clock {
    origin: Instant,
    seconds_at_origin: f64,
}

impl Default for Clock {
    fn default() -> Clock {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Clock { origin: Instant::now(), seconds_at_origin: since_epoch.as_secs_f64() }
    }
}

impl Trace for Clock {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Clock {}

fn now(cx: &Cx) -> f64 {
    let clock = cx.extensions.get::<Clock>();
    clock.seconds_at_origin + clock.origin.elapsed().as_secs_f64()
}

/// The map in a field of the console's state.
fn table(cx: &Cx, field: u32) -> JsResult<Table> {
    let state = state(cx);
    if state.field(field).is_undefined() {
        state.set_field(
            cx,
            field,
            Table::new(cx, Class::Map, cx.intrinsic(Intrinsic::MapPrototype))?.0.into(),
        );
    }
    state.field(field).to_object(cx).map(Table)
}

fn label(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(args.get(0).defined().map_or(Ok(cx.atom("default")), |label| label.to_js_string(cx))?.into())
}

pub fn count(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (label, counts) = (label(cx, args)?, table(cx, COUNTS)?);
    let count = counts.get(cx, label)?.unwrap_or_default().to_length(cx)? + 1;
    counts.set(cx, label, count.into())?;
    write(cx, Level::Info, &format!("{}: {count}", text_of(cx, label)?))
}

pub fn count_reset(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let label = label(cx, args)?;
    if table(cx, COUNTS)?.remove(cx, label)? {
        return Ok(Value::UNDEFINED);
    }
    write(cx, Level::Warn, &format!("Warning: Count for '{}' does not exist", cx.describe(label)))
}

pub fn time(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (label, timers) = (label(cx, args)?, table(cx, TIMERS)?);
    if timers.has(cx, label)? {
        let message = format!("Warning: Label '{}' already exists for console.time()", cx.describe(label));
        return write(cx, Level::Warn, &message);
    }
    timers.set(cx, label, now(cx).into()).map(Value::from)
}

pub fn time_log(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    report(cx, "timeLog", label(cx, args)?, args.from(1))
}

pub fn time_end(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let label = label(cx, args)?;
    report(cx, "timeEnd", label, &[])?;
    table(cx, TIMERS)?.remove(cx, label)?;
    Ok(Value::UNDEFINED)
}

fn report(cx: &Cx, method: &str, label: Value, values: &[Value]) -> JsResult<Value> {
    let Some(start) = table(cx, TIMERS)?.get(cx, label)? else {
        let message = format!("Warning: No such label '{}' for console.{method}()", cx.describe(label));
        return write(cx, Level::Warn, &message);
    };
    let elapsed = duration((now(cx) - start.to_number(cx)?).max(0.0));
    let rest = format::each_after_a_space(cx, values)?;
    write(cx, Level::Info, &format!("{}: {elapsed}{rest}", text_of(cx, label)?))
}

fn duration(seconds: f64) -> String {
    let milliseconds = (seconds * 1e3).round() as u64;
    let (hours, minutes) = (milliseconds / 3_600_000, milliseconds / 60_000 % 60);
    let rest = (milliseconds % 60_000) as f64 / 1e3;
    if seconds < 1.0 {
        format!("{}ms", (seconds * 1e6).round() / 1e3)
    } else if hours > 0 {
        format!("{hours}:{minutes:02}:{rest:06.3} (h:mm:ss.mmm)")
    } else if minutes > 0 {
        format!("{minutes}:{rest:06.3} (m:ss.mmm)")
    } else {
        format!("{rest:.3}s")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_duration_is_in_the_unit_that_suits_it() {
        assert_eq!(
            [0.0001204, 0.25, 1.5, 61.25, 3725.0].map(super::duration),
            ["0.12ms", "250ms", "1.500s", "1:01.250 (m:ss.mmm)", "1:02:05.000 (h:mm:ss.mmm)"]
        );
    }
}
