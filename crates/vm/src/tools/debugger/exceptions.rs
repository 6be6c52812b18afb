//! Pausing on exceptions.
//!
//! Rust may throw where no script can run. So a throw only asks for a poll, and the listener hears of it as Rust hands
//! the exception back, when every frame is still there.

use colobus_bytecode::{Constant, Instr};

use super::Reasons;
use super::frames::{self, PausedFrame};
use crate::{Awaiter, Cx, Handle, JsResult, Value};

/// What a pause needs of the machine's stack. An overflow leaves less, and is passed over.
const ROOM_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Thrown {
    pub value: Value,
    /// A `catch` clause or a promise's handler is already waiting for it.
    pub is_caught: bool,
}

impl Cx {
    pub fn tell_debugger_of_exceptions(&self, is_wanted: bool) {
        self.debugger.hears_exceptions.set(is_wanted);
        self.debugger.last_exception.take();
    }

    #[inline]
    pub(crate) fn note_throw_for_debugger(&self) {
        if self.debugger.hears_exceptions.get() && !self.debugger.is_muted.get() {
            self.debugger.has_new_exception.set(true);
            self.interrupts.request_poll();
        }
    }

    /// An exception is pending, and a script could run here. It is pending again afterwards, unless this fails.
    #[cold]
    pub(crate) fn show_exception_to_debugger(&self) -> JsResult<()> {
        if !self.debugger.has_new_exception.take() || !self.has_room_to_pause() {
            return Ok(());
        }
        let (Some(value), Some(innermost)) = (self.exception.get(), frames::running(self).next()) else {
            return Ok(());
        };
        let is_throw = matches!(
            innermost.function().compiled().map(|it| it.decode(innermost.pc()).0),
            Some(Instr::Throw { .. })
        );
        let is_fresh = is_throw && innermost.debug().is_throw_statement(innermost.pc());
        let last = self.debugger.last_exception.replace(Some(Handle::new(self, value)));
        if !is_fresh && last.and_then(|last| last.get(self)) == Some(value) {
            return Ok(());
        }
        let thrown = Some(Thrown { value, is_caught: self.will_be_caught() });
        self.exception.set(None);
        // The code may have taken its call for one that changes nothing.
        if let Some(jit) = self.jit() {
            jit.bail_out_all(self);
        }
        self.offer_pause(Reasons { thrown, ..Reasons::default() })?;
        self.exception.set(Some(value));
        Ok(())
    }

    fn has_room_to_pause(&self) -> bool {
        self.machine.has_room(ROOM_BYTES) && self.stack_top().saturating_sub(ROOM_BYTES) > self.stack.limit()
    }

    /// An async function's caller is taken to await it at once.
    fn will_be_caught(&self) -> bool {
        let mut is_from_async = false;
        for frame in frames::running(self) {
            if frame.debug().catches_at(frame.pc()) || attaches_handler(&frame, is_from_async) {
                return true;
            }
            is_from_async = frame.function().info.is_async;
        }
        let mut awaiters =
            self.promise_of_running_job().into_iter().flat_map(|promise| promise.awaiters(self));
        awaiters.any(|(promise, awaiter)| match awaiter {
            Awaiter::Coroutine(coroutine) => {
                let feedback = coroutine.callee().feedback();
                let debug = feedback.get_function().compiled().and_then(|code| code.debug.as_ref());
                debug.zip(coroutine.suspended_at()).is_none_or(|(debug, pc)| debug.catches_at(pc))
            }
            Awaiter::Gatherer { handler, .. } => {
                handler.native_def().is_some_and(|it| it.gathers_for == Some("allSettled"))
            }
            Awaiter::Follower(_) => promise.has_rejection_handler(),
        })
    }
}

/// Whether the frame is making a promise, by `new` or by calling an async function, and is about to call its `catch`.
fn attaches_handler(frame: &PausedFrame, calls_async: bool) -> bool {
    let Some(code) = frame.function().compiled() else { return false };
    let (call, next) = code.decode(frame.pc());
    if !(calls_async || matches!(call, Instr::New { .. })) || next as usize == code.units.len() {
        return false;
    }
    let Instr::GetProp { object, name, .. } = code.decode(next).0 else { return false };
    call.output() == Some(object)
        && matches!(&code.constants[name.0 as usize], Constant::String(name) if *name == "catch".into())
}
