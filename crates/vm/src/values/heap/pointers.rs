//! Where the pointers are in each kind of cell that is plain data, for moving it or saving it.

use std::ops::Range;

use colobus_abi::cell::kind;
use colobus_gc::{CellPtr, Relocatable, Trace, Tracer};

use super::List;
use crate::values::object::Slots;
use crate::values::string::StringCell;
use crate::{Class, Compound, Cx, JsString, Object, Scope, Value, typed_array_field};

/// The words of an object before its internal fields.
pub(crate) const OBJECT_HEAD: usize = 2;
/// The word of a string that points into the cell that [`JsString::anchor`] gives.
pub(crate) const STRING_CHARS: usize = std::mem::offset_of!(StringCell, chars) / 8;

/// The words of a cell that each hold a value or zero. `object_end` gives the words that an object uses.
#[inline]
pub(crate) fn value_words(cell: CellPtr, object_end: impl FnOnce(Object) -> usize) -> [Range<usize>; 2] {
    // SAFETY: a cell's id says what it holds.
    let words = unsafe {
        match cell.id.get() {
            kind::FIRST_SHAPE.. => {
                let object = Object(cell.cast());
                let raw = if object.class().is_view() { typed_array_field::BUFFER as usize } else { 0 };
                return [1..OBJECT_HEAD, OBJECT_HEAD + raw..object_end(object)];
            }
            kind::STRING => 3..3 + usize::from(JsString(cell.cast()).is_linked()),
            kind::VALUES => 2..2 + cell.cast::<List<Value>>().len(),
            kind::SLOTS => 2..3 + cell.cast::<Slots>().values().len(),
            kind::SCOPE => 1..2 + Scope(cell.cast()).slots().len(),
            kind::SYMBOL => 2..3,
            kind::RECORD | kind::TUPLE => 2..4 + Compound(cell.cast()).items().len(),
            _ => 0..0,
        }
    };
    [0..0, words]
}

/// # Safety
/// The cell has this word.
#[inline]
pub(crate) unsafe fn word<'a>(cell: CellPtr, index: usize) -> &'a std::cell::Cell<u64> {
    // SAFETY: the caller's promise.
    unsafe { &*((cell.address() + index * 8) as *const _) }
}

#[inline]
pub(crate) fn is_cell(word: u64) -> bool {
    word != 0 && word & colobus_abi::value::NOT_CELL_MASK == 0
}

impl Object {
    #[inline]
    pub(crate) fn used_words(self, cx: &Cx) -> usize {
        OBJECT_HEAD + self.shape(cx).inline_used.get() as usize
    }
}

// SAFETY: it rewrites the values in plain cells, and pins what anything else points at.
unsafe impl Relocatable for Cx {
    #[inline]
    fn pin(&self, cell: CellPtr, tracer: &mut Tracer<'_>) {
        if cell.id.get() == kind::PAYLOAD {
            tracer.visit(&cell);
            // SAFETY: the header says so.
            unsafe { super::payload::trace(cell, tracer) };
        } else if let Some(buffer) = Value::cell(cell).as_class(Class::ArrayBuffer) {
            // Views and compiled code have the address of the bytes.
            buffer.internal(typed_array_field::BUFFER_STORAGE).trace(tracer);
        }
    }

    #[inline]
    fn relocate(&self, cell: CellPtr, forward: impl Fn(usize) -> usize) {
        if let Some(string) = Value::cell(cell).as_string() {
            let anchor = string.anchor();
            string.0.chars.update(|chars| forward(anchor) + (chars - anchor));
        }
        for index in value_words(cell, |object| object.used_words(self)).into_iter().flatten() {
            // SAFETY: `value_words` gives only words of the cell.
            let word = unsafe { word(cell, index) };
            if is_cell(word.get()) {
                word.set(forward(word.get() as usize) as u64);
            }
        }
    }
}

impl Cx {
    /// Collects, and moves cells together so that memory can go back to the system.
    pub fn compact(&self) {
        self.heap.compact(self);
    }
}
