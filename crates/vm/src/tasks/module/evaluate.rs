//! [Evaluating](https://tc39.es/ecma262/#sec-moduleevaluation) a graph of modules, with its cycles and
//! top-level `await`s.

use std::cell::Cell;

use colobus_abi::ResumeMode;

use super::{Module, Part, Status};
use crate::execution::Step;
use crate::{
    Continuation, Coroutine, Cx, Extension, GcVec, JsResult, Object, Outcome, Promise, Trace, Tracer, Value,
};

#[derive(Default)]
pub(super) struct Progress {
    /// The least depth-first index that the module can reach.
    ancestor_index: Cell<usize>,
    /// While it waits or runs asynchronously: its place among the modules that do.
    async_order: Cell<Option<u64>>,
    pending_dependencies: Cell<u32>,
}

colobus_persist::persist!(struct Progress { ancestor_index, async_order, pending_dependencies });

impl Progress {
    /// For one from an image, which comes before any module that waits from now on.
    pub(super) fn settle(&self, cx: &Cx) {
        if let Some(order) = self.async_order.get() {
            cx.extensions.get::<AsyncCount>().0.update(|count| count.max(order + 1));
        }
    }
}

/// Counts the modules that have had to wait.
#[derive(Default)]
struct AsyncCount(Cell<u64>);

impl Trace for AsyncCount {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for AsyncCount {}

impl Module {
    /// [Evaluate](https://tc39.es/ecma262/#sec-moduleevaluation)
    pub(super) fn evaluate(self, cx: &Cx) -> JsResult<Promise> {
        let module = self.cycle_root();
        if let Some(promise) = module.evaluation() {
            return Ok(promise);
        }
        let promise = Promise::new(cx);
        let mut stack = GcVec::new(cx);
        module.set(cx, Part::Evaluation, promise.into());
        let outcome = cx.attempt(module.visit(cx, &mut stack, &mut 0));
        let exception = match outcome {
            Ok(Ok(())) if module.status() != Status::Evaluated => return Ok(promise),
            Ok(Ok(())) => {
                promise.settle(cx, Ok(Value::UNDEFINED));
                return Ok(promise);
            }
            Ok(Err(exception)) => exception,
            Err(_) => cx.new_error(crate::ErrorKind::Error, "The module was stopped while it ran").into(),
        };
        for unfinished in stack.iter().copied().map(Module::cast) {
            unfinished.0.status.set(Status::Evaluated);
            unfinished.set(cx, Part::Error, exception);
        }
        promise.mark_handled(cx);
        promise.reject(cx, exception);
        outcome.map(|_| promise)
    }

    fn cycle_root(self) -> Module {
        self.part(Part::CycleRoot).map_or(self, Module::cast)
    }

    fn evaluation(self) -> Option<Promise> {
        self.part(Part::Evaluation).and_then(Promise::from_value)
    }

    fn rethrow(self, cx: &Cx) -> JsResult<()> {
        self.part(Part::Error).map_or(Ok(()), |exception| Err(cx.throw(exception)))
    }

    fn async_parents(self) -> impl DoubleEndedIterator<Item = Module> + use<> {
        let parents = self.part(Part::AsyncParents).and_then(Value::as_object).and_then(Object::dense);
        parents.into_iter().flat_map(|parents| parents.iter()).map(Module::cast)
    }

    /// [InnerModuleEvaluation](https://tc39.es/ecma262/#sec-innermoduleevaluation)
    fn visit(self, cx: &Cx, stack: &mut GcVec, next_index: &mut usize) -> JsResult<()> {
        if self.status() >= Status::Evaluating {
            return self.rethrow(cx);
        }
        cx.check_stack()?;
        let (progress, index) = (&self.0.progress, *next_index);
        *next_index += 1;
        stack.push(cx, self.into())?;
        self.0.status.set(Status::Evaluating);
        progress.ancestor_index.set(index);
        for mut required in self.requested() {
            required.visit(cx, stack, next_index)?;
            if required.status() == Status::Evaluating {
                progress.ancestor_index.update(|own| own.min(required.0.progress.ancestor_index.get()));
            } else {
                required = required.cycle_root();
                required.rethrow(cx)?;
            }
            if required.0.progress.async_order.get().is_some() {
                progress.pending_dependencies.update(|count| count + 1);
                required.add_async_parent(cx, self)?;
            }
        }
        let is_waiting = progress.pending_dependencies.get() > 0;
        if is_waiting || self.parsed().info.has_top_level_await {
            let count = cx.extensions.get::<AsyncCount>();
            progress.async_order.set(Some(count.0.replace(count.0.get() + 1)));
        }
        if !is_waiting {
            self.execute(cx)?;
        }
        if progress.ancestor_index.get() == index {
            while let Some(member) = stack.pop().map(Module::cast) {
                let is_async = member.0.progress.async_order.get().is_some();
                member.0.status.set(if is_async { Status::EvaluatingAsync } else { Status::Evaluated });
                member.set(cx, Part::CycleRoot, self.into());
                if member == self {
                    break;
                }
            }
        }
        Ok(())
    }

    fn add_async_parent(self, cx: &Cx, parent: Module) -> JsResult<()> {
        let parents = self
            .part(Part::AsyncParents)
            .and_then(Value::as_object)
            .unwrap_or_else(|| Object::array(cx, &[]));
        self.set(cx, Part::AsyncParents, parents.into());
        parents.push_dense(cx, parent.into())
    }

    /// ExecuteModule, or [ExecuteAsyncModule](https://tc39.es/ecma262/#sec-execute-async-module).
    fn execute(self, cx: &Cx) -> JsResult<()> {
        static SETTLED: Continuation = Continuation(|cx, module, outcome| match outcome {
            Ok(result) => {
                Module::cast(module).set(cx, Part::Result, result);
                Module::cast(module).fulfilled(cx)
            }
            Err(reason) => Module::cast(module).rejected(cx, reason),
        });
        if let Some(evaluator) = self.part(Part::Evaluator) {
            return self.execute_synthetic(cx, evaluator);
        }
        if let Some(coroutine) = self.part(Part::Coroutine).and_then(Value::as_object).map(Coroutine) {
            if let Some(promise) = coroutine.promise() {
                promise.mark_handled(cx);
            }
            let (Step::Suspended(result) | Step::Returned(result)) =
                coroutine.resume(cx, ResumeMode::Next, Value::UNDEFINED)?;
            match coroutine.promise() {
                Some(promise) => promise.continue_with(cx, &SETTLED, self.into()),
                None => self.set(cx, Part::Result, result),
            }
        }
        Ok(())
    }

    fn conclude(self, cx: &Cx, outcome: Outcome) {
        self.0.status.set(Status::Evaluated);
        self.0.progress.async_order.set(None);
        self.set(cx, Part::Error, outcome.err().unwrap_or(Value::HOLE));
        if let Some(promise) = self.evaluation() {
            promise.settle(cx, outcome);
        }
    }

    /// [AsyncModuleExecutionFulfilled](https://tc39.es/ecma262/#sec-async-module-execution-fulfilled)
    fn fulfilled(self, cx: &Cx) -> JsResult<()> {
        if self.status() == Status::Evaluated {
            return Ok(());
        }
        self.conclude(cx, Ok(Value::UNDEFINED));
        for module in
            self.available_ancestors().into_iter().filter(|module| module.status() != Status::Evaluated)
        {
            match cx.attempt(module.execute(cx))? {
                Ok(()) if module.parsed().info.has_top_level_await => {}
                Ok(()) => module.conclude(cx, Ok(Value::UNDEFINED)),
                Err(exception) => module.rejected(cx, exception)?,
            }
        }
        std::hint::black_box(self);
        Ok(())
    }

    /// [GatherAvailableAncestors](https://tc39.es/ecma262/#sec-gather-available-ancestors), in the order
    /// in which to run them. They stay reachable from this module.
    fn available_ancestors(self) -> Vec<Module> {
        let mut pending = vec![self];
        let mut available = Vec::new();
        while let Some(module) = pending.pop() {
            for parent in
                module.async_parents().filter(|parent| parent.cycle_root().part(Part::Error).is_none())
            {
                let count = &parent.0.progress.pending_dependencies;
                if count.replace(count.get() - 1) == 1 {
                    available.push(parent);
                    pending.extend((!parent.parsed().info.has_top_level_await).then_some(parent));
                }
            }
        }
        available.sort_by_key(|module| module.0.progress.async_order.get());
        available
    }

    /// [AsyncModuleExecutionRejected](https://tc39.es/ecma262/#sec-async-module-execution-rejected)
    fn rejected(self, cx: &Cx, reason: Value) -> JsResult<()> {
        let mut pending = GcVec::<Value>::new(cx);
        pending.push(cx, self.into())?;
        while let Some(module) = pending.pop().map(Module::cast) {
            if module.status() != Status::Evaluated {
                module.conclude(cx, Err(reason));
                module.async_parents().rev().try_for_each(|parent| pending.push(cx, parent.into()))?;
            }
        }
        Ok(())
    }
}
