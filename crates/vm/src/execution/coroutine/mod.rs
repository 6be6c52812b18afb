//! Generators and async functions: who resumes a suspended function, and what becomes of its result.
//!
//! `colobus_abi::coroutine` lists the fields that every coroutine has.

mod async_from_sync;
mod async_generator;

pub use async_from_sync::AsyncFromSync;
use colobus_abi::coroutine::{CALLEE, FIELDS, FINISHED, MODE, PENDING, POINT, RECEIVER, REGISTERS, RUNNING};
use colobus_abi::{Class, ResumeMode};
use colobus_bytecode::Pc;

use crate::{
    Continuation, Cx, Intrinsic, JsResult, List, Object, Outcome, Promise, Value, iterator_result, type_error,
};

/// A generator object, or the hidden state of an async function or a module.
#[derive(Clone, Copy)]
pub struct Coroutine(pub(crate) Object);

/// How a stretch of a coroutine ended, if not by throwing.
pub(crate) enum Step {
    Suspended(Value),
    Returned(Value),
}

impl Coroutine {
    /// The coroutine of a function that has just started.
    pub(crate) fn new(cx: &Cx, callee: Object, receiver: Value) -> JsResult<Coroutine> {
        let feedback = callee.feedback();
        let info = &feedback.get_function().info;
        let inherited = |default| callee.instance_prototype(cx, default).map(Some);
        let (class, prototype, pending) = match (info.is_generator, info.is_async) {
            (true, false) => (Class::Generator, inherited(Intrinsic::GeneratorPrototype)?, Value::UNDEFINED),
            (true, true) => (
                Class::AsyncGenerator,
                inherited(Intrinsic::AsyncGeneratorPrototype)?,
                async_generator::new_queue(cx),
            ),
            (false, true) => (Class::AsyncFunction, None, Promise::new(cx).into()),
            (false, false) => (Class::AsyncFunction, None, Value::UNDEFINED),
        };
        let saved = feedback.code().most_saved;
        let registers = List::with_capacity(cx, saved);
        registers.extend(cx, std::iter::repeat_n(Value::UNDEFINED, saved));
        let mut fields = [Value::UNDEFINED; FIELDS as usize];
        fields[CALLEE as usize] = callee.into();
        fields[REGISTERS as usize] = Value::cell(registers);
        fields[POINT as usize] = RUNNING.into();
        fields[MODE as usize] = (ResumeMode::Next as i32).into();
        fields[PENDING as usize] = pending;
        fields[RECEIVER as usize] = receiver;
        Ok(Coroutine(Object::of_class(cx, class, prototype, &fields)))
    }

    /// The value, if it is a `Generator` or an `AsyncGenerator` as asked.
    #[inline]
    pub fn of_class(value: Value, class: Class) -> Option<Coroutine> {
        debug_assert!(matches!(class, Class::Generator | Class::AsyncGenerator | Class::AsyncFunction));
        value.as_class(class).map(Coroutine)
    }

    #[inline]
    fn is_at(self, point: i32) -> bool {
        self.0.internal(POINT) == point.into()
    }

    /// A generator that is told to throw or return before it has started never starts.
    #[inline]
    fn is_over_for(self, cx: &Cx, mode: ResumeMode) -> bool {
        if mode != ResumeMode::Next && self.is_at(0) {
            self.finish(cx);
        }
        self.is_at(FINISHED)
    }

    pub(crate) fn finish(self, cx: &Cx) {
        self.0.set_internal(cx, POINT, FINISHED.into());
        self.0.set_internal(cx, REGISTERS, Value::UNDEFINED);
        self.0.set_internal(cx, RECEIVER, Value::UNDEFINED);
    }

    #[inline]
    fn enter(self, cx: &Cx, mode: ResumeMode, sent: Value) -> JsResult<Value> {
        self.0.set_internal(cx, MODE, (mode as i32).into());
        cx.invoke(self.callee(), sent, self.0.into(), &[])
    }

    /// Runs a suspended async function, async generator or module until it next suspends or ends.
    #[inline]
    pub(crate) fn resume(self, cx: &Cx, mode: ResumeMode, sent: Value) -> JsResult<Step> {
        let result = self.enter(cx, mode, sent);
        if result.is_ok() && !self.is_at(RUNNING) {
            return result.map(Step::Suspended);
        }
        self.finish(cx);
        result.map(Step::Returned)
    }

    /// [GeneratorResume](https://tc39.es/ecma262/#sec-generatorresume) and GeneratorResumeAbrupt. A
    /// generator's own code marks it as finished, so that compiled code resumes one by a plain call.
    #[inline]
    pub fn resume_generator(self, cx: &Cx, mode: ResumeMode, sent: Value) -> JsResult<Value> {
        if self.is_at(RUNNING) {
            return Err(type_error!(cx, "Generator is already running"));
        }
        match (self.is_over_for(cx, mode), mode) {
            (true, ResumeMode::Next) => Ok(iterator_result(cx, Value::UNDEFINED, true)),
            (true, ResumeMode::Return) => Ok(iterator_result(cx, sent, true)),
            (true, ResumeMode::Throw) => Err(cx.throw(sent)),
            (false, _) => self.enter(cx, mode, sent),
        }
    }

    #[inline]
    pub(crate) fn is_suspended(self) -> bool {
        !self.is_at(RUNNING) && !self.is_at(FINISHED)
    }

    #[inline]
    pub(crate) fn callee(self) -> Object {
        self.0.internal(CALLEE).as_object().expect("a coroutine has a function")
    }

    pub(crate) fn receiver(self) -> Value {
        self.0.internal(RECEIVER)
    }

    /// An offset within the `Suspend` at which it waits.
    pub(crate) fn suspended_at(self) -> Option<Pc> {
        let function = self.callee().feedback().function.clone()?;
        Some(function.compiled()?.resume_points.get(self.0.internal(POINT).as_index()?)?.pc - 1)
    }

    /// The promise that an async function or an async generator will settle next.
    pub(crate) fn next_promise(self) -> Option<Promise> {
        if self.0.class() == Class::AsyncGenerator { self.requested_promise() } else { self.promise() }
    }

    /// The promise of an async function.
    pub(crate) fn promise(self) -> Option<Promise> {
        Promise::from_value(self.0.internal(PENDING))
    }

    /// [Await](https://tc39.es/ecma262/#await), up to suspending.
    pub(crate) fn wait_for(self, cx: &Cx, value: Value) -> JsResult<()> {
        static WAKE: Continuation = Continuation(|cx, coroutine, outcome| {
            let coroutine = Coroutine(coroutine.as_object().expect("registered below"));
            let (mode, sent) = resumption(outcome);
            match coroutine.0.class() {
                Class::AsyncGenerator => coroutine.go_on_serving(cx, mode, sent),
                _ => coroutine.resume(cx, mode, sent).map(drop),
            }
        });
        Promise::coerce(cx, value).map(|promise| promise.continue_with(cx, &WAKE, self.0.into()))
    }
}

fn resumption(outcome: Outcome) -> (ResumeMode, Value) {
    outcome.map_or_else(|reason| (ResumeMode::Throw, reason), |value| (ResumeMode::Next, value))
}
