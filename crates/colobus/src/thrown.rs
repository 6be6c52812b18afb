//! Exceptions becoming Rust errors, and Rust errors becoming exceptions.
//!
//! An [`Error`] can leave its thread, so the value that was thrown stays with the runtime for as long as
//! the error holds its ticket. Thrown back into a script, it is the same value.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use colobus_vm::{self as vm, Attributes, Class, Cx, Handle, Name, Termination, Throw, Unpacked};

use crate::{Error, ErrorKind, Realm, StackFrame, Value};

/// How far a chain of causes, which may be a cycle, is followed.
const MAX_CAUSES: usize = 8;

#[derive(Default)]
pub(crate) struct ThrownValues(RefCell<Vec<(Weak<()>, Handle)>>);

impl ThrownValues {
    fn keep(&self, value: Handle) -> Arc<()> {
        let mut kept = self.0.borrow_mut();
        if kept.len() == kept.capacity() {
            kept.retain(|(ticket, _)| ticket.strong_count() > 0);
            let live = kept.len();
            kept.reserve(live);
        }
        let ticket = Arc::new(());
        kept.push((Arc::downgrade(&ticket), value));
        ticket
    }

    fn claim(&self, cx: &Cx, error: &Error) -> Option<vm::Value> {
        let ticket = Arc::as_ptr(error.0.ticket.as_ref()?);
        self.0.borrow().iter().rfind(|(kept, _)| kept.as_ptr() == ticket)?.1.get(cx)
    }
}

impl Error {
    /// The value that a script threw, if it was thrown in this realm's runtime.
    pub fn thrown(&self, realm: &Realm) -> Option<Value> {
        let engine = realm.engine().ok()?;
        engine.thrown.claim(&engine.cx, self).map(|value| realm.root(&engine.cx, value))
    }
}

impl Realm {
    /// Takes the pending exception.
    pub(crate) fn caught(&self, cx: &Cx, thrown: Throw) -> Error {
        match cx.termination() {
            Some(why) => {
                let mut error = Error::terminated(why);
                error.0.stack =
                    cx.stopped_call_sites().into_iter().map(|site| StackFrame::new(cx, site)).collect();
                error
            }
            None => self.error_from(cx, cx.catch(thrown).unwrap_or_default()),
        }
    }

    pub(crate) fn error_from(&self, cx: &Cx, thrown: vm::Value) -> Error {
        let mut error = read_error(cx, thrown, MAX_CAUSES);
        error.0.ticket = self.engine().ok().map(|engine| engine.thrown.keep(Handle::new(cx, thrown)));
        error
    }

    pub(crate) fn throw(&self, cx: &Cx, error: &Error) -> Throw {
        match (cx.termination(), error.kind()) {
            (Some(_), _) => Throw,
            (None, ErrorKind::TimeLimit) => cx.terminate(Termination::TimeLimit),
            (None, ErrorKind::HeapLimit) => cx.terminate(Termination::HeapLimit),
            (None, ErrorKind::Interrupted) => cx.terminate(Termination::Interrupted),
            (None, _) => {
                let original = self.engine().ok().and_then(|engine| engine.thrown.claim(cx, error));
                cx.throw(original.unwrap_or_else(|| make_error(cx, error).into()))
            }
        }
    }
}

/// The code units of a thrown message that reach the host.
const MAX_MESSAGE: usize = 1 << 20;

/// Runs no JavaScript, so that reporting an error cannot fail.
fn read_error(cx: &Cx, thrown: vm::Value, causes_left: usize) -> Error {
    let property = |key: Name| cx.peek(thrown.as_object()?, key);
    let text = |key| Some(property(key)?.as_string()?.excerpt(cx, MAX_MESSAGE));
    let name = text(Name::Name).or_else(|| cx.constructor_name(thrown.as_object()?));
    let mut error = match (name, text(Name::Message), thrown.as_string()) {
        (Some(name), Some(message), _) => Error::of_kind(ErrorKind::Thrown, &name, message),
        (.., Some(text)) => Error::of_kind(ErrorKind::Thrown, "", text.excerpt(cx, MAX_MESSAGE)),
        _ => Error::of_kind(ErrorKind::Thrown, "", cx.describe(thrown)),
    };
    error.0.stack = cx.call_sites(thrown).into_iter().map(|site| StackFrame::new(cx, site)).collect();
    let cause = property(Name::Cause).filter(|_| causes_left > 0);
    error.0.cause = cause.map(|cause| read_error(cx, cause, causes_left - 1).into());
    error
}

pub(crate) fn make_error(cx: &Cx, error: &Error) -> vm::Object {
    let standard = vm::ErrorKind::ALL
        .iter()
        .copied()
        .find(|&kind| cx.function_name(cx.intrinsic(vm::Intrinsic::error(kind))) == error.name());
    let object = cx.new_error(standard.unwrap_or(vm::ErrorKind::Error), &error.message());
    if standard.is_none() && !error.name().is_empty() {
        object.add(cx, Name::Name, cx.atom(error.name()).into(), Attributes::HIDDEN);
    }
    if let Some(code) = error.0.code {
        object.add(cx, "code", cx.atom(code).into(), Attributes::HIDDEN | Attributes::ENUMERABLE);
    }
    object
}

/// What a failed conversion found, as in `the string "ten"`.
pub(crate) fn describe_found(cx: &Cx, value: vm::Value) -> String {
    match value.unpack() {
        Unpacked::String(_) => format!("the string {:?}", cx.describe(value)),
        Unpacked::BigInt(_) => format!("{}n", cx.describe(value)),
        Unpacked::Object(object) if object.is_callable() => "a function".into(),
        Unpacked::Object(object) if object.class() == Class::Array => "an array".into(),
        Unpacked::Object(object) => match cx.constructor_name(object).filter(|name| name != "Object") {
            Some(class) => format!("an instance of {class}"),
            None => "an object".into(),
        },
        _ => cx.describe(value),
    }
}
