//! The runtime's end of the protocol: which method does what, and what lasts as long as a client.
//!
//! A request can run a script, which can pause and so serve further requests. No borrow may be held across one.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use colobus_bytecode::{Function, Source};
use colobus_vm::debugger::{Listener, Paused, Reasons, Sampled, Step};
use colobus_vm::{Cx, Extension, Handle, JsResult, Realm, Trace, Tracer, Value};
use serde_json::{Value as Json, json};

use crate::breakpoints::Breakpoints;
use crate::mailbox::{Inspector, Letter, Outlet};
use crate::objects::Objects;
use crate::pause::{Pause, Stops};
use crate::profile::Profiler;
use crate::protocol::{Failure, Outcome, Request, no_such_method, refused};
use crate::scripts::Scripts;

/// All realms' scripts are shown in one context, which evaluates in the first.
pub(crate) const CONTEXT: u32 = 1;
/// How often a wait for a client looks for an interrupt.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Agent {
    pub(crate) inspector: Inspector,
    realm: OnceCell<Handle>,
    outlet: RefCell<Option<Outlet>>,
    pub(crate) client: RefCell<Client>,
    pub(crate) scripts: RefCell<Scripts>,
    pub(crate) breakpoints: RefCell<Breakpoints>,
    pub(crate) objects: RefCell<Objects>,
    pub(crate) pause: RefCell<Option<Pause>>,
    pub(crate) profiler: RefCell<Profiler>,
    /// A client has said that the program may start.
    is_released: Cell<bool>,
    /// Scripts that are compiled now are a client's own expressions.
    pub(crate) is_evaluating: Cell<bool>,
    /// Is told when a pause starts and ends.
    on_pause: Box<dyn Fn(bool)>,
}

/// What the attached client has asked for.
#[derive(Default)]
pub(crate) struct Client {
    /// Counts the clients, so that a late answer goes to no other.
    pub number: u32,
    pub has_runtime: bool,
    pub has_debugger: bool,
    pub has_async_stacks: bool,
    pub stops: Stops,
    /// The global `let`s, `const`s and classes that its console has declared, and may declare again.
    pub declared: Vec<String>,
    pub modules_run: u32,
}

#[derive(Default)]
struct Installed(RefCell<Weak<Agent>>);

impl Trace for Installed {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Installed {}

impl Agent {
    /// Makes a new runtime debuggable. `waker` is woken for each message, and is to have [`Agent::serve`] called unless a
    /// script runs.
    pub fn install(cx: &Cx, waker: Waker, on_pause: impl Fn(bool) + 'static) -> Rc<Agent> {
        let agent = Rc::new(Agent {
            inspector: Inspector::new(cx.interrupts.handle(), waker),
            realm: OnceCell::new(),
            outlet: RefCell::default(),
            client: RefCell::default(),
            scripts: RefCell::default(),
            breakpoints: RefCell::default(),
            objects: RefCell::default(),
            pause: RefCell::default(),
            profiler: RefCell::default(),
            is_released: Cell::new(false),
            is_evaluating: Cell::new(false),
            on_pause: Box::new(on_pause),
        });
        cx.extensions.get::<Installed>().0.replace(Rc::downgrade(&agent));
        cx.set_debug_listener(agent.clone());
        colobus_web::console::set_tap(cx, |cx, kind, values| Agent::of(cx).tell_of_console(cx, kind, values));
        agent
    }

    pub(crate) fn of(cx: &Cx) -> Rc<Agent> {
        cx.extensions.get::<Installed>().0.borrow().upgrade().expect("the runtime holds its listener")
    }

    /// Says where a client's expressions run. Only the first call counts.
    pub fn set_realm(&self, cx: &Cx, realm: Realm) {
        self.realm.get_or_init(|| Handle::new(cx, realm.into()));
    }

    pub fn inspector(&self) -> &Inspector {
        &self.inspector
    }

    pub fn has_messages(&self) -> bool {
        self.inspector.has_letters()
    }

    pub fn is_attached(&self) -> bool {
        self.outlet.borrow().is_some()
    }

    /// Answers the messages that have come.
    pub fn serve(&self, cx: &Cx) -> JsResult<()> {
        while let Some(letter) = self.inspector.take(Duration::ZERO) {
            self.open(cx, letter)?;
        }
        Ok(())
    }

    /// Answers messages until a client says that the program may start. With `pauses`, its first statement does.
    pub fn wait_for_client(&self, cx: &Cx, pauses: bool) -> JsResult<()> {
        self.is_released.set(false);
        self.serve_until(cx, || self.is_released.get())?;
        if pauses {
            self.client.borrow_mut().stops.is_starting = true;
            cx.set_step(Some(Step::Anywhere));
        }
        Ok(())
    }

    /// Tells a client that the program is over, and answers its messages until it leaves.
    pub fn wait_for_departure(&self, cx: &Cx) -> JsResult<()> {
        cx.set_step(None);
        self.notify("NodeRuntime.waitingForDisconnect", json!({}));
        self.notify("Runtime.executionContextDestroyed", json!({ "executionContextId": CONTEXT }));
        self.serve_until(cx, || !self.is_attached())
    }

    /// Blocks the thread, for a time that no limit counts.
    pub(crate) fn serve_until(&self, cx: &Cx, is_over: impl Fn() -> bool) -> JsResult<()> {
        let mark = |is_paused| {
            self.inspector.set_paused(is_paused);
            (self.on_pause)(is_paused);
        };
        mark(true);
        let mut result = Ok(());
        while result.is_ok() && !is_over() {
            let letter = self.inspector.take(PATIENCE);
            result = letter.map_or(Ok(()), |letter| self.open(cx, letter)).and_then(|()| cx.poll());
        }
        mark(false);
        result
    }

    fn open(&self, cx: &Cx, letter: Letter) -> JsResult<()> {
        match letter {
            Letter::Attach(outlet) => self.change_client(cx, Some(outlet)),
            Letter::Detach => self.change_client(cx, None),
            Letter::Request(Err(complaint)) => self.write(complaint),
            Letter::Request(Ok(request)) => {
                let realm = self.realm.get().and_then(|realm| Realm::from_value(realm.get(cx)?));
                let outcome =
                    cx.in_realm(realm.unwrap_or_else(|| cx.realm()), || self.dispatch(cx, &request));
                if let Some(outcome) = outcome.transpose() {
                    return self.respond(cx, request.id, outcome);
                }
            }
        }
        Ok(())
    }

    /// Undoes all that the last client did, but for what its expressions changed.
    fn change_client(&self, cx: &Cx, outlet: Option<Outlet>) {
        self.disable_debugger(cx);
        let number = self.client.borrow().number.wrapping_add(1);
        self.client.replace(Client { number, ..Client::default() });
        self.objects.take();
        self.profiler.take();
        self.outlet.replace(outlet);
    }

    fn write(&self, message: String) {
        if let Some(outlet) = &mut *self.outlet.borrow_mut() {
            outlet(message);
        }
    }

    pub(crate) fn notify(&self, method: &str, parameters: Json) {
        self.write(json!({ "method": method, "params": parameters }).to_string());
    }

    /// Fails if the script is being stopped.
    pub(crate) fn respond(&self, cx: &Cx, id: i64, outcome: Outcome) -> JsResult<()> {
        let mut result = Ok(());
        let outcome = match outcome {
            Err(Failure::Thrown(thrown)) => Err(match cx.catch(thrown) {
                Ok(exception) => refused(crate::objects::summary(cx, exception)),
                Err(stopped) => {
                    result = Err(stopped);
                    refused("Execution was terminated")
                }
            }),
            outcome => outcome,
        };
        let message = match outcome {
            Ok(result) => json!({ "id": id, "result": result }),
            Err(Failure::Error { code, message }) => {
                json!({ "id": id, "error": { "code": code, "message": message } })
            }
            Err(Failure::Thrown(_)) => unreachable!("it was caught above"),
        };
        self.write(message.to_string());
        result
    }

    /// `None` if the answer comes later.
    fn dispatch(&self, cx: &Cx, request: &Request) -> Outcome<Option<Json>> {
        let parameters = request.parameters();
        match request.method.as_str() {
            "Runtime.evaluate" => self.stoppably(cx, parameters, || self.evaluate(cx, request)),
            "Runtime.callFunctionOn" => self.stoppably(cx, parameters, || self.call_function_on(cx, request)),
            "Runtime.awaitPromise" => self.await_promise(cx, request),
            method => cx
                .with_debugger_muted(|| match method.split_once('.') {
                    Some(("Debugger", name)) => self.debugger_method(cx, name, parameters),
                    Some(("Profiler", name)) => self.profiler_method(name, parameters),
                    Some(("Runtime", name)) => self.runtime_method(cx, name, parameters),
                    // The end is always told of.
                    Some(("NodeRuntime", "notifyWhenWaitingForDisconnect")) => Ok(json!({})),
                    _ => Err(no_such_method(method)),
                })
                .map(Some),
        }
    }

    fn runtime_method(&self, cx: &Cx, name: &str, parameters: crate::protocol::Parameters<'_>) -> Outcome {
        match name {
            "enable" => {
                if !std::mem::replace(&mut self.client.borrow_mut().has_runtime, true) {
                    let context = json!({
                        "id": CONTEXT, "origin": "", "name": "Colobus", "uniqueId": "colobus", "auxData": { "isDefault": true },
                    });
                    self.notify("Runtime.executionContextCreated", json!({ "context": context }));
                }
            }
            "disable" => self.client.borrow_mut().has_runtime = false,
            "runIfWaitingForDebugger" => self.is_released.set(true),
            // It took effect as it was sent.
            "terminateExecution" => {}
            "getProperties" => return self.get_properties(cx, parameters),
            "releaseObject" => self.objects.borrow_mut().release(parameters.text("objectId")?),
            "releaseObjectGroup" => self.objects.borrow_mut().release_group(parameters.text("objectGroup")?),
            "discardConsoleEntries" => self.objects.borrow_mut().release_group(crate::objects::CONSOLE_GROUP),
            "compileScript" => return self.check_syntax(cx, parameters),
            "globalLexicalScopeNames" => {
                let keys = cx.realm().lexicals().own_keys(cx)?;
                return Ok(json!({ "names": keys.iter().map(|key| key.to_string()).collect::<Vec<_>>() }));
            }
            "getIsolateId" => return Ok(json!({ "id": "colobus" })),
            "getHeapUsage" => {
                let used = cx.heap.old_bytes() + cx.heap.young_bytes();
                return Ok(json!({ "usedSize": used, "totalSize": cx.heap.held_bytes() }));
            }
            _ => return Err(no_such_method(&format!("Runtime.{name}"))),
        }
        Ok(json!({}))
    }

    fn tell_of_console(&self, cx: &Cx, kind: &str, values: &[Value]) -> JsResult<()> {
        if !self.client.borrow().has_runtime {
            return Ok(());
        }
        let arguments = cx.with_debugger_muted(|| self.describe_logged(cx, values))?;
        let event = json!({
            "type": kind,
            "args": arguments,
            "executionContextId": CONTEXT,
            "timestamp": colobus_builtins::current_time(),
            "stackTrace": self.stack_trace(cx.current_call_sites()),
        });
        self.notify("Runtime.consoleAPICalled", event);
        Ok(())
    }
}

impl Listener for Agent {
    fn note_function(&self, cx: &Cx, function: &Arc<Function>) {
        let Some(script) = self.scripts.borrow_mut().add(cx, function) else { return };
        if self.client.borrow().has_debugger && !self.is_evaluating.get() {
            self.announce(script);
            self.resolve_in_new(cx, script, function);
        }
    }

    fn is_ignored(&self, source: &Arc<Source>) -> bool {
        self.scripts.borrow_mut().is_ignored(source)
    }

    fn serve(&self, cx: &Cx) -> JsResult<()> {
        Agent::serve(self, cx)
    }

    fn consider(&self, cx: &Cx, paused: Paused, reasons: Reasons) -> JsResult<()> {
        self.consider_pause(cx, paused, reasons)
    }

    fn sample(&self, _: &Cx, stack: &mut dyn Iterator<Item = Sampled>) {
        self.profiler.borrow_mut().add_sample(stack);
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        self.inspector.close();
    }
}
