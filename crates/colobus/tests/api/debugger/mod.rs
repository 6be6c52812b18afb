//! The debugger, through messages that the host carries. Each test runs in the interpreter and with eager compilers.

mod pausing;
mod server;
mod values;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use colobus::unstable::{self, vm};
use colobus::{Builder, InspectorSession, Runtime};
use serde_json::{Value as Json, json};

struct Client {
    session: InspectorSession,
    messages: Receiver<String>,
    events: VecDeque<Json>,
    /// The latest `Debugger.paused`.
    pause: Json,
}

impl Client {
    fn attach(js: &Runtime) -> Client {
        let (sender, messages) = channel();
        let session = js.inspector().unwrap().attach(move |message| _ = sender.send(message));
        Client { session, messages, events: VecDeque::new(), pause: Json::Null }
    }

    fn next(&self) -> Json {
        self.messages.recv_timeout(Duration::from_secs(120)).expect("a message comes").parse().unwrap()
    }

    fn response(&mut self) -> Json {
        loop {
            match self.next() {
                event if event.get("method").is_some() => self.events.push_back(event),
                response => return response,
            }
        }
    }

    fn post(&self, method: &str, parameters: Json) {
        self.session.send(&json!({ "id": 1, "method": method, "params": parameters }).to_string());
    }

    fn call(&mut self, method: &str, parameters: Json) -> Json {
        self.post(method, parameters);
        let mut response = self.response();
        assert_eq!(response["error"], Json::Null, "{method}");
        response["result"].take()
    }

    fn refusal(&mut self, method: &str, parameters: Json) -> String {
        self.post(method, parameters);
        self.response()["error"]["message"].as_str().expect("it is refused").into()
    }

    fn event(&mut self, method: &str) -> Json {
        loop {
            let mut event = self.events.pop_front().unwrap_or_else(|| self.next());
            if event["method"] == method {
                return event["params"].take();
            }
        }
    }

    /// Waits for a pause, and gives its functions with their lines, counted from 1.
    fn paused(&mut self) -> String {
        self.pause = self.event("Debugger.paused");
        let frames = self.pause["callFrames"].as_array().unwrap().iter().map(|frame| {
            let line = frame["location"]["lineNumber"].as_u64().unwrap() + 1;
            format!("{}:{line}", frame["functionName"].as_str().unwrap())
        });
        frames.collect::<Vec<_>>().join(" ")
    }

    /// Goes on in one of the protocol's ways, up to the next pause.
    fn go(&mut self, way: &str) -> String {
        self.call(&format!("Debugger.{way}"), json!({}));
        self.paused()
    }

    fn break_at(&mut self, line: u32, condition: &str) -> Json {
        let asked = json!({ "url": "app.js", "lineNumber": line - 1, "condition": condition });
        self.call("Debugger.setBreakpointByUrl", asked)
    }

    fn evaluate_in(&mut self, frame: usize, expression: &str) -> String {
        let asked = json!({ "callFrameId": self.pause["callFrames"][frame]["callFrameId"], "expression": expression });
        shown(&self.call("Debugger.evaluateOnCallFrame", asked)["result"])
    }

    fn properties(&mut self, object: &Json, list: &str) -> String {
        let asked = json!({ "objectId": object["objectId"], "ownProperties": true });
        let listed = self.call("Runtime.getProperties", asked)[list].take();
        let each = listed.as_array().unwrap().iter().map(|property| {
            format!(
                "{}={}",
                property["name"].as_str().unwrap(),
                property.get("value").map_or("…".into(), shown)
            )
        });
        each.collect::<Vec<_>>().join(", ")
    }

    /// All but the global one.
    fn scopes(&mut self, frame: usize) -> String {
        let mut chain = self.pause["callFrames"][frame]["scopeChain"].as_array().unwrap().clone();
        assert_eq!(chain.pop().unwrap()["type"], "global");
        let each = chain.iter().map(|scope| {
            format!("{}({})", scope["type"].as_str().unwrap(), self.properties(&scope["object"], "result"))
        });
        each.collect::<Vec<_>>().join(" ")
    }
}

/// The first line of what a `Runtime.RemoteObject` says.
fn shown(object: &Json) -> String {
    match (object["description"].as_str(), object.get("value")) {
        (Some(description), _) => description.lines().next().unwrap_or_default().into(),
        (None, Some(value)) => value.to_string(),
        (None, None) => "undefined".into(),
    }
}

fn builders() -> [Builder; 3] {
    [(vm::Tier::Interpreter, None), (vm::Tier::Optimized, None), (vm::Tier::Optimized, Some(23))].map(
        |(tier, gc_stress)| {
            let mut builder = Runtime::builder().debuggable();
            let options = unstable::options(&mut builder);
            options.gc_stress = gc_stress;
            options.jit = vm::JitOptions { tier, eager: true, verify: true, ..Default::default() };
            builder
        },
    )
}

/// Runs `app.js` with a client that has the debugger enabled. The script starts after `set_up`,
/// and goes on alone once `drive` returns. Gives the global `result`, or the error.
fn debug_in(
    js: &Runtime,
    code: &str,
    set_up: impl Fn(&mut Client) + Sync,
    drive: impl Fn(&mut Client) + Sync,
) -> String {
    crate::install_globals(js).unwrap();
    let mut client = Client::attach(js);
    std::thread::scope(|scope| {
        let driver = scope.spawn(|| {
            client.call("Debugger.enable", json!({}));
            set_up(&mut client);
            client.call("Runtime.runIfWaitingForDebugger", json!({}));
            let mut client = client;
            drive(&mut client);
        });
        js.wait_for_debugger(false).unwrap();
        let ran = js.compile("app.js", code).unwrap().run::<()>().and_then(|()| js.run_until_idle());
        while !driver.is_finished() {
            js.serve_debugger().unwrap();
            std::thread::yield_now();
        }
        driver.join().unwrap();
        ran.and_then(|()| js.eval("String(globalThis.result)")).unwrap_or_else(|error| error.to_string())
    })
}

fn debug(code: &str, set_up: impl Fn(&mut Client) + Sync, drive: impl Fn(&mut Client) + Sync) -> String {
    let [first, rest @ ..] =
        builders().map(|builder| debug_in(&builder.build().unwrap(), code, &set_up, &drive));
    assert_eq!(rest, [first.clone(), first.clone()]);
    first
}

fn total(js: &Runtime, name: &str) -> u64 {
    let totals =
        unstable::enter(js, |cx| Ok(cx.jit().map(|jit| jit.totals(cx)))).unwrap().unwrap_or_default();
    totals.into_iter().find(|(counted, _)| counted == name).map_or(0, |(_, total)| total)
}
