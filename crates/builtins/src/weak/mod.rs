//! The objects that refer to others without keeping them alive.

pub mod collections;
pub mod finalization;
pub mod reference;

use colobus_vm::{Cx, JsResult, Value, WeakKey, type_error};

/// `role` says what the value was to be, as in `weak map key`.
fn weak_key(cx: &Cx, value: Value, role: &str) -> JsResult<WeakKey> {
    WeakKey::new(value).ok_or_else(|| type_error!(cx, "Invalid value used as {role}: {}", cx.describe(value)))
}

/// The host calls this whenever no script is running and no job is left. It lets the targets of WeakRefs
/// go, and queues the cleanup of what has been collected.
pub fn end_turn(cx: &Cx) {
    reference::release_targets(cx);
    finalization::queue_cleanups(cx);
}
