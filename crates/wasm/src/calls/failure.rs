//! Exceptions, traps and stops, from one language to the other.

use std::fmt;

use colobus_vm::{Cx, JsResult, Throw, range_error};
use wasmtime::{AsContextMut, Error, RootScope, ThrownException, Trap};

use crate::group::Group;
use crate::interface::errors::{LINK_ERROR, RUNTIME_ERROR};
use crate::interface::exception::{lift_exception, lower_exception};

/// The runtime has a pending exception, or the script is being stopped. To Wasmtime this is a trap.
#[derive(Debug)]
struct Pending;

impl fmt::Display for Pending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JavaScript has thrown")
    }
}

impl std::error::Error for Pending {}

/// Unwinds a module's frames, past any handlers.
#[cold]
pub fn uncatchable(_: Throw) -> Error {
    Error::new(Pending)
}

/// Throws the pending exception in a module, unless the script is being stopped.
#[cold]
pub fn catchable(cx: &Cx, mut group: Group, thrown: Throw) -> Error {
    let lower = |exception| {
        group.keep_as_last_thrown(cx, exception)?;
        lower_exception(cx, group, exception)
    };
    match cx.catch(thrown).and_then(lower) {
        Ok(exception) => group.as_context_mut().throw::<()>(exception).expect_err("throwing fails"),
        Err(thrown) => uncatchable(thrown),
    }
}

/// Throws what one of Wasmtime's errors is to a script.
#[cold]
pub fn throw(cx: &Cx, mut group: Group, error: Error) -> Throw {
    // A module's poll traps.
    if error.is::<Pending>() || cx.termination().is_some() || cx.poll().is_err() {
        return Throw;
    }
    let _scope = RootScope::new(group);
    if error.is::<ThrownException>()
        && let Some(exception) = group.as_context_mut().take_pending_exception()
    {
        return lift_exception(cx, group, exception).map_or_else(|thrown| thrown, |value| cx.throw(value));
    }
    match error.downcast_ref::<Trap>() {
        Some(Trap::StackOverflow) => group.throw_trap(cx, &error, || cx.throw_stack_overflow()),
        Some(&trap) => group.throw_trap(cx, &error, || RUNTIME_ERROR.throw(cx, &describe(trap))),
        None if error.to_string().starts_with("incompatible import type") => {
            LINK_ERROR.throw(cx, &format!("{error:#}"))
        }
        None => range_error!(cx, "WebAssembly: {}", error.root_cause()),
    }
}

/// In V8's words, which some libraries look for.
fn describe(trap: Trap) -> String {
    let text = match trap {
        Trap::UnreachableCodeReached => "unreachable",
        Trap::MemoryOutOfBounds => "memory access out of bounds",
        Trap::HeapMisaligned => "operation does not support unaligned accesses",
        Trap::TableOutOfBounds => "table index is out of bounds",
        Trap::IndirectCallToNull => "null function",
        Trap::BadSignature => "function signature mismatch",
        Trap::IntegerDivisionByZero => "divide by zero",
        Trap::BadConversionToInteger => "float unrepresentable in integer range",
        Trap::NullReference => "dereferencing a null pointer",
        Trap::ArrayOutOfBounds => "array element access out of bounds",
        Trap::CastFailure => "illegal cast",
        Trap::AtomicWaitNonSharedMemory => "Atomics.wait cannot be called in this context",
        _ => return trap.to_string().trim_start_matches("wasm trap: ").into(),
    };
    text.into()
}

pub trait OrThrow<T> {
    fn or_throw(self, cx: &Cx, group: Group) -> JsResult<T>;
}

impl<T> OrThrow<T> for wasmtime::Result<T> {
    #[inline]
    fn or_throw(self, cx: &Cx, group: Group) -> JsResult<T> {
        self.map_err(|error| throw(cx, group, error))
    }
}
