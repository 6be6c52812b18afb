//! The `Debugger` domain: when to pause, what a client is told of it, and how it goes on.

use std::sync::Arc;

use colobus_bytecode::{FunctionKind, ScopeRole, Source, Span};
use colobus_vm::debugger::{Paused, PausedFrame, Reasons, Step};
use colobus_vm::{Cx, JsResult, Value};
use serde_json::{Value as Json, json};

use crate::agent::Agent;
use crate::breakpoints::INSTRUMENTATION;
use crate::objects::{PAUSE_GROUP, Showing};
use crate::pattern::Pattern;
use crate::protocol::{Outcome, Parameters, no_such_method, refused};

/// A client is told of so many frames of a deep stack.
const MAX_FRAMES: usize = 1000;

pub struct Pause {
    paused: Paused,
    /// The client has said to go on.
    is_ending: bool,
    /// The user never sees it, so resuming goes on with any step that it came in.
    keeps_step: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Exceptions {
    #[default]
    None,
    Caught,
    Uncaught,
    All,
}

/// What a client wants to pause for.
#[derive(Default)]
pub struct Stops {
    exceptions: Exceptions,
    skips_breakpoints: bool,
    skips_all: bool,
    /// The next pause is the one before the program's first statement.
    pub is_starting: bool,
    is_stepping: bool,
}

impl Agent {
    pub(crate) fn consider_pause(&self, cx: &Cx, paused: Paused, reasons: Reasons) -> JsResult<()> {
        let is_ignored =
            paused.with_frame(0, |it| self.scripts.borrow_mut().is_ignored(&it.function().source));
        let is_ignored = is_ignored.unwrap_or(false);
        let client = self.client.borrow();
        let Stops { exceptions, skips_breakpoints, skips_all, is_starting, is_stepping } = client.stops;
        let is_listening = client.has_debugger && !skips_all;
        drop(client);
        if !is_listening {
            cx.set_step(None);
            return Ok(());
        }
        let mut hits = Vec::new();
        if reasons.is_armed {
            self.stop_before_script(cx, &paused)?;
            hits = self.hits(cx, &paused, skips_breakpoints)?;
        }
        let thrown = reasons.thrown.filter(|thrown| match exceptions {
            Exceptions::Caught | Exceptions::All if thrown.is_caught => !is_ignored,
            Exceptions::Uncaught | Exceptions::All => !thrown.is_caught,
            _ => false,
        });
        let is_statement = reasons.is_debugger_statement && !skips_breakpoints && !is_ignored;
        if hits.is_empty() && thrown.is_none() && !is_statement && !reasons.ends_step {
            return Ok(());
        }
        let mut event = self.describe_stack(cx, &paused)?;
        let hits: Vec<_> = hits.into_iter().flatten().collect();
        event["reason"] = match thrown {
            Some(_) => "exception",
            None if is_starting => "Break on start",
            None if reasons.ends_step && is_stepping && hits.is_empty() => "step",
            None => "other",
        }
        .into();
        event["hitBreakpoints"] = hits.into();
        if let Some(thrown) = thrown {
            event["data"] = self.describe(cx, thrown.value, Showing::in_group(PAUSE_GROUP))?;
            event["data"]["uncaught"] = (!thrown.is_caught).into();
        }
        cx.set_step(None);
        self.breakpoints.borrow_mut().remove_destination(cx);
        self.client.borrow_mut().stops.is_starting = false;
        self.hold(cx, paused, event, false)
    }

    /// This pause comes before any other at the same place, since the client may set a breakpoint there.
    fn stop_before_script(&self, cx: &Cx, paused: &Paused) -> JsResult<()> {
        let script = paused.with_frame(0, |frame| {
            let here = self.breakpoints.borrow().at(frame.function(), frame.waypoint()?);
            here.into_iter().find(|(id, _)| id.as_ref().is_some_and(|id| id.starts_with(INSTRUMENTATION)))?;
            self.breakpoints.borrow_mut().pass_start(cx, frame.function());
            Some(self.identify(&frame.function().source))
        });
        let Some(script) = script.flatten() else { return Ok(()) };
        let mut event = self.describe_stack(cx, paused)?;
        event["reason"] = "instrumentation".into();
        event["hitBreakpoints"] = json!([]);
        event["data"] = script;
        self.hold(cx, paused.clone(), event, true)
    }

    /// The breakpoints here whose conditions hold. One whose condition throws does not.
    fn hits(&self, cx: &Cx, paused: &Paused, skips_breakpoints: bool) -> JsResult<Vec<Option<String>>> {
        let here =
            paused.with_frame(0, |it| Some(self.breakpoints.borrow().at(it.function(), it.waypoint()?)));
        let mut hits = Vec::new();
        for (id, condition) in here.flatten().unwrap_or_default() {
            if skips_breakpoints && id.is_some() {
                continue;
            }
            let holds = condition.and_then(|text| paused.with_frame(0, |it| self.evaluate_in(cx, it, &text)));
            if cx.attempt(holds.unwrap_or(Ok(Value::TRUE)))?.is_ok_and(Value::is_truthy) {
                hits.push(id);
            }
        }
        Ok(hits)
    }

    pub(crate) fn evaluate_in(&self, cx: &Cx, frame: &PausedFrame, text: &str) -> JsResult<Value> {
        self.evaluating(|| frame.evaluate(cx, Arc::new(Source::new(String::new(), text.into()))))
    }

    fn hold(&self, cx: &Cx, paused: Paused, event: Json, keeps_step: bool) -> JsResult<()> {
        self.pause.replace(Some(Pause { paused, is_ending: false, keeps_step }));
        self.notify("Debugger.paused", event);
        let result =
            self.serve_until(cx, || self.pause.borrow().as_ref().is_none_or(|pause| pause.is_ending));
        self.pause.take();
        self.objects.borrow_mut().release_group(PAUSE_GROUP);
        if self.client.borrow().has_debugger {
            self.notify("Debugger.resumed", json!({}));
        }
        // The time is none of the program's.
        self.profiler.borrow_mut().add_sample(&mut std::iter::empty());
        result
    }

    fn describe_stack(&self, cx: &Cx, paused: &Paused) -> JsResult<Json> {
        let count = paused.take_stack(cx).min(MAX_FRAMES);
        let frames =
            (0..count).filter_map(|index| paused.with_frame(index, |it| self.describe_frame(cx, it, index)));
        let mut event = json!({ "callFrames": frames.collect::<JsResult<Vec<_>>>()? });
        if let Some(waiting) = self.async_stack_trace(cx.current_call_sites()) {
            event["asyncStackTrace"] = waiting;
        }
        Ok(event)
    }

    fn describe_frame(&self, cx: &Cx, frame: &PausedFrame, index: usize) -> JsResult<Json> {
        let function = frame.function();
        let Span { start, end } = function.info.span;
        let place = |offset| self.location(&function.source, offset);
        let showing = Showing::in_group(PAUSE_GROUP);
        let is_top_level = matches!(function.info.kind, FunctionKind::Script | FunctionKind::Module);
        let given = frame.callee(cx).filter(|_| !is_top_level).map(|callee| cx.function_name(callee));
        let name =
            given.filter(|name| !name.is_empty()).unwrap_or_else(|| colobus_vm::name_in_source(function));
        let mut chain = Vec::new();
        for (number, scope) in frame.scopes().iter().enumerate() {
            let kind = match scope.role {
                ScopeRole::Block => "block",
                ScopeRole::Local => "local",
                ScopeRole::Closure => "closure",
                ScopeRole::Module => "module",
                ScopeRole::With => "with",
            };
            let mut described = json!({ "type": kind, "object": self.describe_scope(index, number) });
            if scope.role == ScopeRole::Local {
                described["name"] = name.as_str().into();
                described["startLocation"] = place(start);
                described["endLocation"] = place(end);
            }
            chain.push(described);
        }
        let realm = frame.realm();
        if realm.lexicals().shape(cx).properties().next().is_some() {
            chain.push(json!({ "type": "script", "object": self.describe_scope(index, chain.len()) }));
        }
        chain.push(
            json!({ "type": "global", "object": self.describe(cx, realm.global(cx).into(), showing)? }),
        );
        let this = frame.this(cx)?;
        let mut described = json!({
            "callFrameId": index.to_string(),
            "functionName": name,
            "functionLocation": place(start),
            "location": place(frame.offset()),
            "url": "",
            "scopeChain": chain,
            "this": self.describe(cx, if this.is_hole() { Value::UNDEFINED } else { this }, showing)?,
            "canBeRestarted": false,
        });
        if let Some(result) = frame.result(cx).filter(|_| index == 0) {
            described["returnValue"] = self.describe(cx, result, showing)?;
        }
        Ok(described)
    }

    pub(crate) fn with_frame<T>(
        &self,
        index: usize,
        body: impl FnOnce(&PausedFrame) -> Outcome<T>,
    ) -> Outcome<T> {
        let paused = self.pause.borrow().as_ref().map(|pause| pause.paused.clone());
        let paused = paused.ok_or_else(|| refused("Can only perform operation while paused."))?;
        paused
            .with_frame(index, body)
            .unwrap_or_else(|| Err(refused("Could not find call frame with given id")))
    }

    /// The frame that a request names.
    pub(crate) fn with_named_frame<T>(
        &self,
        parameters: Parameters<'_>,
        body: impl FnOnce(&PausedFrame) -> Outcome<T>,
    ) -> Outcome<T> {
        self.with_frame(parameters.text("callFrameId")?.parse().unwrap_or(usize::MAX), body)
    }

    fn go_on(&self, cx: &Cx, step: Option<Step>) -> Outcome<()> {
        let mut pause = self.pause.borrow_mut();
        let pause = pause.as_mut().ok_or_else(|| refused("Can only perform operation while paused."))?;
        pause.is_ending = true;
        if step.is_some() || !pause.keeps_step {
            self.client.borrow_mut().stops.is_stepping = step.is_some();
            cx.set_step(step);
        }
        Ok(())
    }

    pub(crate) fn disable_debugger(&self, cx: &Cx) {
        if let Some(pause) = &mut *self.pause.borrow_mut() {
            pause.is_ending = true;
        }
        cx.set_step(None);
        cx.tell_debugger_of_exceptions(false);
        self.breakpoints.borrow_mut().clear(cx);
        self.scripts.borrow_mut().forget_client();
        let mut client = self.client.borrow_mut();
        client.has_debugger = false;
        client.stops = Stops::default();
    }

    fn set_variable(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome<()> {
        let name = parameters.text("variableName")?;
        let number = parameters.count("scopeNumber")? as usize;
        let value = self.argument(cx, parameters.object("newValue")?)?;
        self.with_named_frame(parameters, |frame| {
            let is_done = match frame.scopes().get(number) {
                Some(scope) => {
                    let variable = scope.variables.iter().find(|variable| variable.name.to_string() == name);
                    variable
                        .is_some_and(|variable| variable.is_writable && frame.write(cx, variable.home, value))
                }
                None => {
                    let lexicals = frame.realm().lexicals();
                    let own =
                        lexicals.get_named(cx, name).filter(|own| own.is_writable() && !own.value.is_hole());
                    own.map(|_| lexicals.set(cx, name, value)).transpose()?.is_some()
                }
            };
            if is_done {
                Ok(())
            } else {
                Err(refused(format!("That scope has no {name} that can be assigned")))
            }
        })
    }

    pub(crate) fn debugger_method(&self, cx: &Cx, name: &str, parameters: Parameters<'_>) -> Outcome {
        if !self.client.borrow().has_debugger
            && name.starts_with("setBreakpoint")
            && name != "setBreakpointsActive"
        {
            return Err(refused("Debugger agent is not enabled"));
        }
        match name {
            "enable" => {
                self.client.borrow_mut().has_debugger = true;
                let scripts = self.scripts.borrow().ids();
                for script in scripts {
                    self.announce(script);
                }
                return Ok(json!({ "debuggerId": "colobus" }));
            }
            "disable" => self.disable_debugger(cx),
            "getScriptSource" => {
                let (_, source) = self.scripts.borrow().named(parameters)?;
                let text = source.slice(Span::new(0, source.bytes().len() as u32));
                return Ok(json!({ "scriptSource": text.to_string() }));
            }
            "getPossibleBreakpoints" => return self.possible_breakpoints(cx, parameters),
            "setBreakpoint" => return self.set_breakpoint(cx, parameters),
            "setBreakpointByUrl" => return self.set_breakpoint_by_url(cx, parameters),
            "setInstrumentationBreakpoint" => return self.set_instrumentation(cx, parameters),
            "removeBreakpoint" => self.breakpoints.borrow_mut().remove(cx, parameters.text("breakpointId")?),
            "setBreakpointsActive" => {
                self.client.borrow_mut().stops.skips_breakpoints = !parameters.flag("active")
            }
            "setSkipAllPauses" => self.client.borrow_mut().stops.skips_all = parameters.flag("skip"),
            "setAsyncCallStackDepth" => {
                self.client.borrow_mut().has_async_stacks = parameters.count("maxDepth")? > 0
            }
            "setPauseOnExceptions" => {
                let exceptions = match parameters.text("state")? {
                    "none" => Exceptions::None,
                    "caught" => Exceptions::Caught,
                    "uncaught" => Exceptions::Uncaught,
                    "all" => Exceptions::All,
                    other => return Err(refused(format!("Unknown pause on exceptions mode: {other}"))),
                };
                self.client.borrow_mut().stops.exceptions = exceptions;
                cx.tell_debugger_of_exceptions(exceptions != Exceptions::None);
            }
            "setBlackboxPatterns" => {
                let patterns =
                    parameters.list("patterns").filter_map(|it| Some(Pattern::new(cx, it.0.as_str()?)));
                let patterns = patterns.collect::<Outcome<_>>()?;
                self.scripts.borrow_mut().ignore(patterns);
            }
            "pause" if self.pause.borrow().is_some() => {}
            "pause" => {
                self.client.borrow_mut().stops.is_stepping = false;
                cx.set_step(Some(Step::Anywhere));
            }
            "resume" => self.go_on(cx, None)?,
            "stepInto" => self.go_on(cx, Some(Step::Into))?,
            "stepOver" => self.go_on(cx, Some(Step::Over))?,
            "stepOut" => self.go_on(cx, Some(Step::Out))?,
            "continueToLocation" => {
                self.with_frame(0, |_| self.set_destination(cx, parameters))?;
                self.go_on(cx, None)?;
            }
            "evaluateOnCallFrame" => {
                return self.stoppably(cx, parameters, || self.evaluate_on_frame(cx, parameters));
            }
            "setVariableValue" => self.set_variable(cx, parameters)?,
            _ => return Err(no_such_method(&format!("Debugger.{name}"))),
        }
        Ok(json!({}))
    }
}
