//! Running a client's expressions and functions.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use colobus_bytecode::Source;
use colobus_syntax::prompt::{self, Input};
use colobus_vm::{
    Continuation, Cx, JsResult, JsString, Module, Object, Promise, Termination, ToKey, Value, ops,
};
use serde_json::{Value as Json, json};

use crate::agent::{Agent, CONTEXT};
use crate::objects::Showing;
use crate::peek::{peek, side_effect_error};
use crate::protocol::{Outcome, Parameters, Request, refused};

impl Agent {
    /// The scripts that `body` compiles are told of only once something refers to them.
    pub(crate) fn evaluating<T>(&self, body: impl FnOnce() -> T) -> T {
        let was_evaluating = self.is_evaluating.replace(true);
        let result = body();
        self.is_evaluating.set(was_evaluating);
        result
    }

    /// Runs a client's code, which its `timeout`, `terminateExecution` or leaving stops. The program goes on after that, and
    /// after a rejection that the code leaves unhandled.
    pub(crate) fn stoppably<T>(
        &self,
        cx: &Cx,
        parameters: Parameters<'_>,
        run: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<T> {
        let limit =
            parameters.0["timeout"].as_f64().and_then(|time| Duration::try_from_secs_f64(time / 1e3).ok());
        let had_no_rejections = cx.has_no_rejections();
        let inspector = &self.inspector;
        inspector.begin_evaluation();
        let outcome = std::thread::scope(|scope| {
            let (_running, ended) = channel::<()>();
            if let Some(limit) = limit {
                let watch = move || {
                    ended.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) && inspector.stop_evaluation()
                };
                std::thread::Builder::new()
                    .spawn_scoped(scope, watch)
                    .map_err(|error| refused(error.to_string()))?;
            }
            run()
        });
        if had_no_rejections {
            cx.discard_rejections(|_| true);
        }
        if inspector.end_evaluation()
            && cx.termination().is_none_or(|why| why == Termination::Interrupted)
            && cx.forget_termination().is_some()
        {
            return Err(refused("Execution was terminated"));
        }
        outcome
    }

    pub(crate) fn run_text(&self, cx: &Cx, text: &str) -> JsResult<Value> {
        let script = cx.compile_script(Arc::new(Source::new(String::new(), text.into())))?;
        cx.run_function(script, Value::UNDEFINED, cx.realm().global(cx).into())
    }

    pub(crate) fn evaluate(&self, cx: &Cx, request: &Request) -> Outcome<Option<Json>> {
        let parameters = request.parameters();
        let text = parameters.text("expression")?;
        if parameters.flag("throwOnSideEffect") {
            let result =
                cx.with_debugger_muted(|| peek(cx, text, |name| self.evaluating(|| self.run_text(cx, name))));
            return self.report(cx, cx.attempt(result)?, Showing::asked_by(parameters)).map(Some);
        }
        if !parameters.flag("replMode") {
            return self.run_for(cx, request, || self.run_text(cx, text));
        }
        if !cx.machine.has_room(prompt::STACK_BYTES) {
            return Err(refused("The stack is too full to evaluate anything"));
        }
        match Input::read(text) {
            Input::Module(code) if self.pause.borrow().is_none() => self.run_module(cx, request, code),
            Input::Module(_) => {
                Err(refused("Nothing can be awaited or imported while the program is paused"))
            }
            Input::Script(code) => {
                self.allow_declarations(cx, &code);
                self.run_for(cx, request, || self.run_text(cx, &code))
            }
        }
    }

    fn allow_declarations(&self, cx: &Cx, code: &str) {
        let declared = &mut self.client.borrow_mut().declared;
        for name in prompt::lexical_names(code) {
            let key = name.as_str().to_key(cx);
            if declared.contains(&name) {
                ops::forget_global_lexical(cx, key);
            } else if cx.realm().lexicals().get_named(cx, key).is_none() {
                declared.push(name);
            }
        }
    }

    /// A console's input that has `await` or `import`.
    fn run_module(&self, cx: &Cx, request: &Request, code: String) -> Outcome<Option<Json>> {
        let mut client = self.client.borrow_mut();
        client.modules_run += 1;
        let name = format!("<console {}.{}>", client.number, client.modules_run);
        drop(client);
        let module = Module::compile(cx, Arc::new(Source::new(name, code)), true)?;
        let promise = Promise::new(cx);
        module.run(cx, promise)?;
        self.answer_when_settled(cx, request, promise, Some(module))
    }

    pub(crate) fn call_function_on(&self, cx: &Cx, request: &Request) -> Outcome<Option<Json>> {
        let parameters = request.parameters();
        let text = parameters.text("functionDeclaration")?;
        if parameters.flag("throwOnSideEffect") {
            return self.report(cx, Err(side_effect_error(cx)), Showing::asked_by(parameters)).map(Some);
        }
        let this = match parameters.optional_text("objectId") {
            Some(id) => self.object_named(cx, id)?,
            None => cx.realm().global(cx).into(),
        };
        let mut arguments = colobus_vm::GcVec::new(cx);
        for argument in parameters.list("arguments") {
            arguments.push(cx, self.argument(cx, argument)?)?;
        }
        self.run_for(cx, request, || {
            let function =
                cx.with_debugger_muted(|| self.evaluating(|| self.run_text(cx, &format!("({text}\n)"))))?;
            cx.call(function, this, &arguments)
        })
    }

    fn run_for(
        &self,
        cx: &Cx,
        request: &Request,
        run: impl FnOnce() -> JsResult<Value>,
    ) -> Outcome<Option<Json>> {
        let parameters = request.parameters();
        let is_quiet = parameters.flag("silent") || parameters.flag("disableBreaks");
        let result = cx.attempt(if is_quiet { cx.with_debugger_muted(run) } else { run() })?;
        let promise = result.ok().and_then(Promise::from_value);
        if let Some(promise) =
            promise.filter(|promise| promise.outcome().is_none() && parameters.flag("replMode"))
        {
            promise.mark_handled(cx);
        }
        match promise.filter(|_| parameters.flag("awaitPromise")) {
            Some(promise) => self.answer_when_settled(cx, request, promise, None),
            None => self.report(cx, result, Showing::asked_by(parameters)).map(Some),
        }
    }

    pub(crate) fn await_promise(&self, cx: &Cx, request: &Request) -> Outcome<Option<Json>> {
        let value = self.object_named(cx, request.parameters().text("promiseObjectId")?)?;
        let promise =
            Promise::from_value(value).ok_or_else(|| refused("Could not find promise with given id"))?;
        self.answer_when_settled(cx, request, promise, None)
    }

    /// The request's id and parameters wait in the heap, as JSON. If the promise is a module's, the answer is that one's value.
    fn answer_when_settled(
        &self,
        cx: &Cx,
        request: &Request,
        promise: Promise,
        module: Option<Module>,
    ) -> Outcome<Option<Json>> {
        static ANSWER: Continuation = Continuation(|cx, pair, outcome| {
            let agent = Agent::of(cx);
            let [note, module] = [0, 1]
                .map(|index| pair.as_object().and_then(|it| it.dense_element(index)).unwrap_or_default());
            let outcome = outcome.map(|value| {
                Module::from_value(module).map_or(value, |it| it.completion_value().unwrap_or_default())
            });
            let note: Json = note.to_js_string(cx)?.to_utf8(cx)?.parse().expect("it was written below");
            let Some(id) = note["id"].as_i64().filter(|_| note["client"] == agent.client.borrow().number)
            else {
                return Ok(());
            };
            agent.respond(cx, id, agent.report(cx, outcome, Showing::asked_by(Parameters(&note))))
        });
        let parameters = request.parameters();
        // No job runs in a pause.
        if let Some(outcome) = promise.outcome() {
            promise.mark_handled(cx);
            let outcome =
                outcome.map(|value| module.map_or(value, |it| it.completion_value().unwrap_or_default()));
            return self.report(cx, outcome, Showing::asked_by(parameters)).map(Some);
        }
        let mut note = json!({ "id": request.id, "client": self.client.borrow().number });
        for name in ["objectGroup", "returnByValue", "generatePreview"] {
            note[name] = parameters.0[name].clone();
        }
        let note = JsString::try_from_utf8(cx, &note.to_string())?.into();
        let pair = Object::array(cx, &[note, module.map_or(Value::UNDEFINED, Value::from)]);
        promise.continue_with(cx, &ANSWER, pair.into());
        Ok(None)
    }

    pub(crate) fn evaluate_on_frame(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome {
        let text = parameters.text("expression")?;
        let result = self.with_named_frame(parameters, |frame| {
            let run = |text: &str| self.evaluate_in(cx, frame, text);
            Ok(cx.attempt(if parameters.flag("throwOnSideEffect") {
                peek(cx, text, run)
            } else {
                run(text)
            })?)
        })?;
        self.report(cx, result, Showing::asked_by(parameters))
    }

    /// A console asks this to tell an unfinished input from a wrong one.
    pub(crate) fn check_syntax(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome {
        if parameters.flag("persistScript") {
            return Err(refused("A script cannot be kept for later"));
        }
        let source = Arc::new(Source::new(String::new(), parameters.text("expression")?.into()));
        match cx.attempt(cx.compile_script(source))? {
            Ok(_) => Ok(json!({})),
            Err(error) => self.report(cx, Err(error), Showing::asked_by(parameters)),
        }
    }

    fn report(&self, cx: &Cx, outcome: Result<Value, Value>, showing: Showing<'_>) -> Outcome {
        cx.with_debugger_muted(|| match outcome {
            Ok(value) if showing.is_by_value => Ok(json!({ "result": crate::objects::copied(cx, value)? })),
            Ok(value) => Ok(json!({ "result": self.describe(cx, value, showing)? })),
            Err(exception) => {
                let described = self.describe(cx, exception, showing)?;
                let trace = self.stack_trace(cx.call_sites(exception).into_iter());
                let number = |name: &str| trace["callFrames"][0][name].as_u64().unwrap_or(0);
                let details = json!({
                    "exceptionId": 1,
                    "text": "Uncaught",
                    "lineNumber": number("lineNumber"),
                    "columnNumber": number("columnNumber"),
                    "exception": described,
                    "stackTrace": trace,
                    "executionContextId": CONTEXT,
                });
                Ok(json!({ "result": described, "exceptionDetails": details }))
            }
        })
    }
}
