//! Bounds what one conversion copies out of the heap. A value can refer to one string or array many times, and
//! Rust gets a copy for each.

use std::cell::Cell;

use colobus_vm::{Cx, JsResult, JsString, Termination};

use crate::{Realm, Result};

/// UTF-8 takes at most twice the room of a string in the heap, so text that is copied once always fits.
const HEAP_LIMITS: usize = 2;

/// How many bytes have been copied, while a collection is being converted.
#[derive(Default)]
pub(crate) struct Copied(Cell<Option<usize>>);

struct Conversion<'a>(&'a Copied);

impl Drop for Conversion<'_> {
    fn drop(&mut self) {
        self.0.0.set(None);
    }
}

impl Realm {
    /// Enters to convert a value that holds others.
    pub(crate) fn converting<T>(&self, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        let engine = self.engine()?;
        let _outermost = engine.copied.0.get().is_none().then(|| {
            engine.copied.0.set(Some(0));
            Conversion(&engine.copied)
        });
        self.enter(body)
    }

    pub(crate) fn count_copy(&self, cx: &Cx, bytes: usize) -> JsResult<()> {
        let Ok(engine) = self.engine() else { return Ok(()) };
        let total = engine.copied.0.get().map(|total| total.saturating_add(bytes));
        engine.copied.0.set(total);
        if total.is_some_and(|total| total / HEAP_LIMITS > cx.heap.limit()) {
            return Err(cx.terminate(Termination::HeapLimit));
        }
        Ok(())
    }

    pub(crate) fn copy_text(&self, cx: &Cx, text: JsString) -> JsResult<String> {
        let text = text.to_utf8(cx)?;
        self.count_copy(cx, text.len()).map(|()| text)
    }
}
