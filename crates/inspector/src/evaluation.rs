//! Running a client's expressions and functions.

use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{Continuation, Cx, ErrorKind, JsResult, JsString, Object, Promise, ToKey, Value};
use serde_json::{Value as Json, json};

use crate::agent::{Agent, CONTEXT};
use crate::objects::Showing;
use crate::protocol::{Outcome, Parameters, Request, refused};

impl Agent {
    /// The scripts that `body` compiles are told of only once something refers to them.
    pub(crate) fn evaluating<T>(&self, body: impl FnOnce() -> T) -> T {
        let was_evaluating = self.is_evaluating.replace(true);
        let result = body();
        self.is_evaluating.set(was_evaluating);
        result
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
        // At a console, an expression may use `await`.
        let compiles = |text: &str| {
            let source = Arc::new(Source::new(String::new(), text.into()));
            cx.with_debugger_muted(|| cx.attempt(cx.compile_script(source))).map(|result| result.is_ok())
        };
        let wrapped = format!("(async () => ({}\n))()", text.trim_end().trim_end_matches(';'));
        let is_wrapped =
            parameters.flag("replMode") && text.contains("await") && !compiles(text)? && compiles(&wrapped)?;
        let run = || self.run_text(cx, if is_wrapped { &wrapped } else { text });
        self.run_for(cx, request, is_wrapped, run)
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
        self.run_for(cx, request, false, || {
            let function =
                cx.with_debugger_muted(|| self.evaluating(|| self.run_text(cx, &format!("({text}\n)"))))?;
            cx.call(function, this, &arguments)
        })
    }

    fn run_for(
        &self,
        cx: &Cx,
        request: &Request,
        awaits: bool,
        run: impl FnOnce() -> JsResult<Value>,
    ) -> Outcome<Option<Json>> {
        let parameters = request.parameters();
        let is_quiet = parameters.flag("silent") || parameters.flag("disableBreaks");
        let result = cx.attempt(if is_quiet { cx.with_debugger_muted(run) } else { run() })?;
        match result.ok().and_then(Promise::from_value).filter(|_| awaits || parameters.flag("awaitPromise"))
        {
            Some(promise) => self.answer_when_settled(cx, request, promise),
            None => self.report(cx, result, Showing::asked_by(parameters)).map(Some),
        }
    }

    pub(crate) fn await_promise(&self, cx: &Cx, request: &Request) -> Outcome<Option<Json>> {
        let value = self.object_named(cx, request.parameters().text("promiseObjectId")?)?;
        let promise =
            Promise::from_value(value).ok_or_else(|| refused("Could not find promise with given id"))?;
        self.answer_when_settled(cx, request, promise)
    }

    /// The request's id and parameters wait in the heap, as JSON.
    fn answer_when_settled(&self, cx: &Cx, request: &Request, promise: Promise) -> Outcome<Option<Json>> {
        static ANSWER: Continuation = Continuation(|cx, note, outcome| {
            let agent = Agent::of(cx);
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
            return self.report(cx, outcome, Showing::asked_by(parameters)).map(Some);
        }
        let mut note = json!({ "id": request.id, "client": self.client.borrow().number });
        for name in ["objectGroup", "returnByValue", "generatePreview"] {
            note[name] = parameters.0[name].clone();
        }
        promise.continue_with(cx, &ANSWER, JsString::try_from_utf8(cx, &note.to_string())?.into());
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

/// Clients know it by its message.
fn side_effect_error(cx: &Cx) -> Value {
    cx.new_error(ErrorKind::EvalError, "Possible side-effect in debug-evaluate").into()
}

/// Evaluates what is sure to change nothing, for hovering and completion: a variable, and data properties of it.
fn peek(cx: &Cx, text: &str, variable: impl FnOnce(&str) -> JsResult<Value>) -> JsResult<Value> {
    let mut names = text.trim().split('.');
    let is_name = |name: &str| {
        !name.is_empty()
            && name != "debugger"
            && name.chars().all(|it| it.is_alphanumeric() || "$_".contains(it))
    };
    if !names.clone().all(is_name) {
        return Err(cx.throw(side_effect_error(cx)));
    }
    let first = names.next().unwrap_or_default();
    let is_scripted = |object: Object| {
        let getter = object.get_named(cx, first).and_then(|own| own.accessors());
        getter.is_some_and(|(get, _)| get.as_object().is_some_and(|get| get.native_def().is_none()))
    };
    if is_scripted(cx.realm().global(cx)) {
        return Err(cx.throw(side_effect_error(cx)));
    }
    let mut value = variable(first)?;
    for name in names {
        let key = name.to_key(cx);
        let mut holder = Some(value.to_object(cx)?);
        value = Value::UNDEFINED;
        while let Some(object) = holder {
            if object.is_proxy() {
                return Err(cx.throw(side_effect_error(cx)));
            }
            match object.get_own(cx, key)? {
                Some(own) if own.is_accessor() => return Err(cx.throw(side_effect_error(cx))),
                Some(own) => {
                    value = own.value;
                    break;
                }
                None => holder = object.prototype(cx)?,
            }
        }
    }
    Ok(value)
}
