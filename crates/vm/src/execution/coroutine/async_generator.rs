//! [Async generators](https://tc39.es/ecma262/#sec-asyncgenerator-abstract-operations), which serve a
//! queue of requests. The queue and each request are lists.

use colobus_abi::ResumeMode;
use colobus_abi::coroutine::PENDING;

use super::{Coroutine, Step};
use crate::{Capability, Continuation, Cx, Gc, JsResult, List, Outcome, Promise, Value, iterator_result};

mod queue {
    pub const FIRST: usize = 0;
    pub const LAST: usize = 1;
    /// The generator is executing or draining its queue, and will come to any new request by itself.
    pub const IS_BUSY: usize = 2;
}

mod request {
    pub const MODE: usize = 0;
    pub const VALUE: usize = 1;
    pub const PROMISE: usize = 2;
    pub const NEXT: usize = 3;
}

pub(super) fn new_queue(cx: &Cx) -> Value {
    Value::cell(List::from_slice(cx, &[Value::UNDEFINED, Value::UNDEFINED, Value::FALSE]))
}

impl Coroutine {
    fn queue(self) -> Gc<List<Value>> {
        self.0.internal(PENDING).as_list().expect("an async generator has a queue")
    }

    pub(super) fn requested_promise(self) -> Option<Promise> {
        Promise::from_value(self.queue().at(queue::FIRST).as_list()?.at(request::PROMISE))
    }

    /// What an async generator's `next`, `return` and `throw` do.
    pub fn request(self, cx: &Cx, mode: ResumeMode, value: Value) -> JsResult<Promise> {
        let queue = self.queue();
        let promise = Promise::new(cx);
        let request = Value::cell(List::from_slice(
            cx,
            &[(mode as i32).into(), value, promise.into(), Value::UNDEFINED],
        ));
        match queue.at(queue::FIRST).as_list().and(queue.at(queue::LAST).as_list()) {
            Some(last) => last.set(cx, request::NEXT, request),
            None => queue.set(cx, queue::FIRST, request),
        }
        queue.set(cx, queue::LAST, request);
        if queue.at(queue::IS_BUSY) == Value::FALSE {
            queue.set(cx, queue::IS_BUSY, Value::TRUE);
            self.serve(cx)?;
        }
        Ok(promise)
    }

    /// Serves requests until there are none, or one must wait.
    fn serve(self, cx: &Cx) -> JsResult<()> {
        while let Some(request) = self.queue().at(queue::FIRST).as_list() {
            let mode = ResumeMode::from_index(request.at(request::MODE).as_index().unwrap_or_default());
            let value = request.at(request::VALUE);
            let is_answered = match (self.is_over_for(cx, mode), mode) {
                (false, _) => self.advance(cx, mode, value)?,
                (true, ResumeMode::Next) => self.answer(cx, Ok(Value::UNDEFINED), true)?,
                (true, ResumeMode::Throw) => self.answer(cx, Err(value), true)?,
                (true, ResumeMode::Return) => self.await_return(cx, value)?,
            };
            if !is_answered {
                return Ok(());
            }
        }
        self.queue().set(cx, queue::IS_BUSY, Value::FALSE);
        Ok(())
    }

    /// Goes on after an `await`.
    pub(super) fn go_on_serving(self, cx: &Cx, mode: ResumeMode, sent: Value) -> JsResult<()> {
        if self.advance(cx, mode, sent)? { self.serve(cx) } else { Ok(()) }
    }

    /// Resumes the body. Like the next two, it says whether the first request has been answered.
    fn advance(self, cx: &Cx, mode: ResumeMode, sent: Value) -> JsResult<bool> {
        match cx.attempt(self.resume(cx, mode, sent))? {
            Ok(Step::Suspended(value)) if value.is_hole() => Ok(false),
            Ok(Step::Suspended(value)) => self.answer(cx, Ok(value), false),
            Ok(Step::Returned(value)) => self.answer(cx, Ok(value), true),
            Err(exception) => self.answer(cx, Err(exception), true),
        }
    }

    /// [AsyncGeneratorAwaitReturn](https://tc39.es/ecma262/#sec-asyncgeneratorawaitreturn)
    fn await_return(self, cx: &Cx, value: Value) -> JsResult<bool> {
        static SETTLED: Continuation = Continuation(|cx, generator, outcome| {
            let generator = Coroutine(generator.as_object().expect("registered below"));
            generator.answer(cx, outcome, true)?;
            generator.serve(cx)
        });
        match cx.attempt(Promise::coerce(cx, value))? {
            Ok(promise) => promise.continue_with(cx, &SETTLED, self.0.into()),
            Err(exception) => return self.answer(cx, Err(exception), true),
        }
        Ok(false)
    }

    /// [AsyncGeneratorCompleteStep](https://tc39.es/ecma262/#sec-asyncgeneratorcompletestep)
    fn answer(self, cx: &Cx, outcome: Outcome, done: bool) -> JsResult<bool> {
        let request = self.queue().at(queue::FIRST).as_list().expect("a request is being served");
        self.queue().set(cx, queue::FIRST, request.at(request::NEXT));
        let promise = Promise::from_value(request.at(request::PROMISE)).expect("a request has a promise");
        Capability::from(promise).settle(cx, outcome.map(|value| iterator_result(cx, value, done)))?;
        Ok(true)
    }
}
