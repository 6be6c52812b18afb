//! Telling the collector what each kind of cell points at.

use std::ops::Range;

use colobus_abi::cell::kind;
use colobus_gc::{CellPtr, Trace, Tracer};

use super::{List, payload};
use crate::values::object::Slots;
use crate::{Compound, Cx, JsString, Object, Scope, Symbol, Value};

#[inline]
pub(crate) fn trace(cx: &Cx, cell: CellPtr, tracer: &mut Tracer<'_>) {
    // SAFETY: a cell's id says what it holds.
    unsafe {
        match cell.id.get() {
            kind::FIRST_SHAPE.. => Object(cell.cast()).trace_contents(cx, tracer),
            kind::STRING => JsString(cell.cast()).trace_contents(tracer),
            kind::VALUES => cell.cast::<List<Value>>().items().trace(tracer),
            kind::SLOTS => cell.cast::<Slots>().trace_contents(tracer),
            kind::SCOPE => Scope(cell.cast()).trace_contents(tracer),
            kind::SYMBOL => Symbol(cell.cast()).trace_contents(tracer),
            kind::RECORD | kind::TUPLE => Compound(cell.cast()).trace_contents(tracer),
            kind::PAYLOAD => payload::trace(cell, tracer),
            _ => {}
        }
    }
}

/// Traces what lies at these addresses of a cell, and perhaps more.
pub(crate) fn trace_part(cx: &Cx, cell: CellPtr, addresses: Range<usize>, tracer: &mut Tracer<'_>) {
    // SAFETY: a cell's id says what it holds.
    let values = unsafe {
        match cell.id.get() {
            kind::VALUES => cell.cast::<List<Value>>().items_unbounded(),
            kind::SLOTS if addresses.start > cell.address() => cell.cast::<Slots>().unbounded().values(),
            _ => return trace(cx, cell, tracer),
        }
    };
    let index = |address: usize| (address.saturating_sub(values.as_ptr() as usize) / 8).min(values.len());
    values[index(addresses.start)..index(addresses.end)].trace(tracer);
}
