//! What the event loop asks of the timers, in a build where no script can set one.

use std::time::Instant;

use colobus_vm::{Cx, JsResult, Realm};

pub fn first(_: &Cx) -> Option<(Instant, Realm)> {
    None
}

pub fn run_first(_: &Cx) -> JsResult<()> {
    Ok(())
}

pub fn are_all_background(_: &Cx) -> bool {
    true
}

pub fn has_any(_: &Cx, _: Realm) -> bool {
    false
}

pub fn discard(_: &Cx, _: Realm) {}
