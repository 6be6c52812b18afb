//! All that values and objects know of the other rooms.

use crate::{Assumption, Breach, Cx, Exotic, JsResult, Key, Object, Value};

/// What a native function is called with.
pub(crate) use crate::Args;
/// What a function object holds in order to be run. Its caches and its tier are never read here.
pub(crate) use crate::Feedback;
/// What the standard library is asked to drain.
pub(crate) use crate::IteratorRecord;

/// A number that changes whenever what was looked up through prototypes may have.
#[inline]
pub(crate) fn lookup_epoch(cx: &Cx) -> u64 {
    cx.lines.epoch.get()
}

/// A prototype is about to change, so no earlier lookup can be trusted.
#[inline]
pub(crate) fn forget_lookups(cx: &Cx) {
    cx.lines.clear();
}

/// One key of a unique shape is about to change.
#[inline]
pub(crate) fn forget_lookup(cx: &Cx, shape_id: u32, key: Key) {
    cx.lines.forget(shape_id, key);
}

/// Reads a property as a script does, so that the library profits from what has been looked up before.
#[inline]
pub(crate) fn get_property(cx: &Cx, receiver: Value, key: Key) -> JsResult<Value> {
    crate::ops::get_prop(cx, receiver, key)
}

/// The same, for an object.
#[inline]
pub(crate) fn get_named(cx: &Cx, object: Object, key: Key, receiver: Value) -> JsResult<Value> {
    crate::ops::load_from(cx, object, key, receiver)
}

/// Whether an object has a key, unless that is an index or an exotic object has a say.
#[inline]
pub(crate) fn has_named(cx: &Cx, object: Object, key: Key) -> Option<bool> {
    object.cached_has(cx, key)
}

/// The internal methods of a module's namespace object.
#[inline]
pub(crate) fn namespace_methods() -> &'static dyn Exotic {
    &crate::tasks::Namespace
}

/// A fuse about the whole runtime has popped.
pub(crate) fn note_breach(cx: &Cx, breach: Breach) {
    if let Some(journal) = cx.journal() {
        journal.note_breach(cx, breach, None);
    }
}

/// One of the library's fast paths has ended.
pub(crate) fn note_loss(cx: &Cx, breach: Breach, assumption: Assumption) {
    if let Some(journal) = cx.journal() {
        journal.note_loss(cx, breach, assumption);
    }
}
