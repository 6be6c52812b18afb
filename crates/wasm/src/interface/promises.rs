//! `compile`, `instantiate`, and [their streaming forms](https://webassembly.github.io/spec/web-api/).
//!
//! Each is a series of steps, of which any may have to wait. A *task* is the list that they pass on.

use colobus_vm::{
    Args, Continuation, Cx, Gc, GcVec, JsResult, List, Object, Outcome, Promise, Value, type_error,
};

use super::instance::{self, check_import_object, read_imports};
use super::module::{self, ModuleState, read_module};
use crate::compile::Compilation;

const PROMISE: usize = 0;
/// The object that has the imports, and once they are read, a list of them. It is the hole if no instance is wanted.
const IMPORTS: usize = 1;
const OPTIONS: usize = 2;
/// From the start of its compilation.
const MODULE: usize = 3;
/// Whether the result is to have the module as well as the instance.
const GIVES_BOTH: usize = 4;

#[derive(Clone, Copy)]
struct Task(Gc<List<Value>>);

type Step = fn(&Cx, Task, Value) -> JsResult<()>;

/// The continuation that takes a step.
macro_rules! then {
    ($step:expr) => {{
        static NEXT: Continuation = Continuation(|cx, task, outcome| Task::resume(cx, task, outcome, $step));
        &NEXT
    }};
}

impl Task {
    fn start(cx: &Cx, imports: Value, options: Value, first: Step, input: Value) -> JsResult<Value> {
        let promise = Promise::new(cx).into();
        let task = List::from_slice(cx, &[promise, imports, options, Value::UNDEFINED, true.into()]);
        let checked = if imports.is_hole() { Ok(()) } else { check_import_object(cx, imports) };
        Task::resume(cx, Value::cell(task), cx.attempt(checked)?.map(|()| input), first)?;
        Ok(promise)
    }

    fn resume(cx: &Cx, task: Value, outcome: Outcome, step: Step) -> JsResult<()> {
        let task = Task(task.as_list().expect("a task is a list"));
        let result = match outcome {
            Ok(input) => cx.attempt(step(cx, task, input))?,
            Err(reason) => Err(reason),
        };
        if let Err(reason) = result {
            task.promise().reject(cx, reason);
        }
        Ok(())
    }

    fn promise(self) -> Promise {
        Promise::from_value(self.0.at(PROMISE)).expect("a task has its promise")
    }

    fn wait_for(self, cx: &Cx, value: Value, next: &'static Continuation) -> JsResult<()> {
        Promise::coerce(cx, value)?.continue_with(cx, next, Value::cell(self.0));
        Ok(())
    }
}

pub fn compile(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Task::start(cx, Value::HOLE, args.get(1), start_compiling, args.get(0))
}

pub fn instantiate(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let first = if module::BRAND.find(cx, args.get(0)).is_some() { take_module } else { start_compiling };
    Task::start(cx, args.get(1), args.get(2), first, args.get(0))
}

pub fn compile_streaming(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Task::start(cx, Value::HOLE, args.get(1), await_response, args.get(0))
}

pub fn instantiate_streaming(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Task::start(cx, args.get(1), args.get(2), await_response, args.get(0))
}

fn await_response(cx: &Cx, task: Task, source: Value) -> JsResult<()> {
    task.wait_for(cx, source, then!(read_response))
}

/// `Response` is an optional global, or the host's own, so it is known only by that name.
fn read_response(cx: &Cx, task: Task, response: Value) -> JsResult<()> {
    let class = cx.realm().global(cx).get(cx, "Response")?.as_object();
    let prototype = class.map(|class| class.get(cx, "prototype")).transpose()?.and_then(Value::as_object);
    let pair = response.as_object().zip(prototype);
    if !pair.map_or(Ok(false), |(response, prototype)| response.inherits_from(cx, prototype))? {
        return Err(type_error!(cx, "{} is not a Response", cx.describe(response)));
    }
    let kind = response.get(cx, "headers")?.invoke(cx, "get", &[cx.atom("Content-Type").into()])?;
    if !kind.to_js_string(cx)?.to_utf8(cx)?.eq_ignore_ascii_case("application/wasm") {
        return Err(type_error!(cx, "The response's type is {}, not application/wasm", cx.describe(kind)));
    }
    if !response.get(cx, "ok")?.is_truthy() {
        return Err(type_error!(
            cx,
            "The response has the status {}",
            cx.describe(response.get(cx, "status")?)
        ));
    }
    task.wait_for(cx, response.invoke(cx, "arrayBuffer", &[])?, then!(start_compiling))
}

fn start_compiling(cx: &Cx, task: Task, source: Value) -> JsResult<()> {
    let (bytes, options) = read_module(cx, source, task.0.at(OPTIONS))?;
    let compilation = Compilation::start(cx, bytes)?;
    let state = ModuleState { compilation: compilation.clone(), options };
    task.0.set(cx, MODULE, module::BRAND.wrap(cx, cx.intrinsic(&module::PROTOTYPE), || state).into());
    // Even one that has ended waits for the event loop, so that the order of a script's steps does not depend on the cache.
    let (ended, notify) = colobus_builtins::signal(cx);
    compilation.when_done(Box::new(notify));
    ended.continue_with(cx, then!(finish_compiling), Value::cell(task.0));
    Ok(())
}

fn finish_compiling(cx: &Cx, task: Task, _: Value) -> JsResult<()> {
    let module = task.0.at(MODULE);
    module::state(cx, module)?.check(cx)?;
    if task.0.at(IMPORTS).is_hole() { task.promise().resolve(cx, module) } else { link(cx, task) }
}

fn take_module(cx: &Cx, task: Task, module: Value) -> JsResult<()> {
    task.0.set(cx, MODULE, module);
    task.0.set(cx, GIVES_BOTH, false.into());
    link(cx, task)
}

fn link(cx: &Cx, task: Task) -> JsResult<()> {
    let imports = read_imports(cx, module::state(cx, task.0.at(MODULE))?, task.0.at(IMPORTS))?;
    task.0.set(cx, IMPORTS, Value::cell(imports.into_list()));
    task.wait_for(cx, Value::UNDEFINED, then!(finish_instantiating))
}

fn finish_instantiating(cx: &Cx, task: Task, _: Value) -> JsResult<()> {
    let module = task.0.at(MODULE);
    let imports = GcVec::from(task.0.at(IMPORTS).as_list().expect("the imports were read"));
    let prototype = cx.intrinsic(&instance::PROTOTYPE);
    let instance = instance::instantiate(cx, module::state(cx, module)?, &imports, prototype)?;
    if !task.0.at(GIVES_BOTH).is_truthy() {
        return task.promise().resolve(cx, instance);
    }
    let both = Object::plain(cx);
    both.create(cx, "module", module)?;
    both.create(cx, "instance", instance)?;
    task.promise().resolve(cx, both.into())
}
