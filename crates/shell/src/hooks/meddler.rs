//! `--debugger-stress`: a client of the debugger that sets breakpoints, steps and reads scopes at random. It assigns to a
//! variable only the value that it has, so no program may do anything else for it.
//!
//! It answers each message as that is sent, on the runtime's thread, so the same seed makes the same run.

use std::sync::{Arc, OnceLock};

use colobus::{InspectorSession, Result, Runtime};
use serde_json::{Value as Json, json};

/// It then lets the program run to its end.
const MAX_PAUSES: u32 = 400;
const MAX_BREAKPOINTS: usize = 3;
const READ_FRAMES: usize = 8;

struct Meddler {
    session: Arc<OnceLock<InspectorSession>>,
    random: fastrand::Rng,
    pauses: u32,
    /// The id and the last line of the latest script.
    script: Option<(Json, u64)>,
    breakpoints: Vec<Json>,
    /// The frame and the number of each scope that has been asked for, the last to be answered first.
    scopes: Vec<(Json, usize)>,
}

/// The ids of requests say only what to do with their answers.
const UNHEEDED: u32 = 0;
const SCOPE: u32 = 1;

pub fn attach(runtime: &Runtime, seed: u64) -> Result<()> {
    let session = Arc::new(OnceLock::new());
    let mut meddler = Meddler {
        session: session.clone(),
        random: fastrand::Rng::with_seed(seed),
        pauses: 0,
        script: None,
        breakpoints: Vec::new(),
        scopes: Vec::new(),
    };
    let attached =
        runtime.inspector()?.attach(move |text| meddler.hear(&text.parse().expect("the agent sends JSON")));
    let session = session.get_or_init(|| attached);
    session.send(r#"{ "id": 0, "method": "Debugger.enable" }"#);
    session.send(r#"{ "id": 0, "method": "Debugger.setAsyncCallStackDepth", "params": { "maxDepth": 8 } }"#);
    runtime.serve_debugger()
}

impl Meddler {
    fn send(&self, id: u32, method: &str, parameters: Json) {
        let session = self.session.get().expect("it is attached");
        session.send(&json!({ "id": id, "method": method, "params": parameters }).to_string());
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn hear(&mut self, message: &Json) {
        let parameters = &message["params"];
        match message["method"].as_str() {
            Some("Debugger.scriptParsed") if parameters["url"] != "" => {
                // Each program gets its own choices.
                for byte in parameters["hash"].as_str().unwrap_or_default().bytes() {
                    self.random.seed(self.random.get_seed().rotate_left(5) ^ u64::from(byte));
                }
                self.script =
                    Some((parameters["scriptId"].clone(), parameters["endLine"].as_u64().unwrap_or(0)));
                for _ in 0..MAX_BREAKPOINTS {
                    self.move_breakpoint();
                }
                self.choose_exceptions();
            }
            Some("Debugger.paused") => self.look(parameters),
            Some(_) => {}
            None if message["id"] == SCOPE => self.read_scope(&message["result"]["result"]),
            None => self.breakpoints.extend(message["result"].get("breakpointId").cloned()),
        }
    }

    fn move_breakpoint(&mut self) {
        if self.breakpoints.len() >= MAX_BREAKPOINTS {
            let oldest = self.breakpoints.remove(0);
            self.send(UNHEEDED, "Debugger.removeBreakpoint", json!({ "breakpointId": oldest }));
        }
        let Some((script, last_line)) = self.script.clone() else { return };
        let location = json!({ "scriptId": script, "lineNumber": self.random.u64(..=last_line) });
        let condition = if self.one_in(4) { "this, true" } else { "" };
        self.send(
            UNHEEDED,
            "Debugger.setBreakpoint",
            json!({ "location": location, "condition": condition }),
        );
    }

    fn choose_exceptions(&mut self) {
        let state = self.random.choice(["none", "uncaught", "all", "all"]);
        self.send(UNHEEDED, "Debugger.setPauseOnExceptions", json!({ "state": state }));
    }

    fn look(&mut self, pause: &Json) {
        self.pauses += 1;
        if self.one_in(3) {
            let has_preview = self.one_in(4);
            for frame in pause["callFrames"].as_array().into_iter().flatten().take(READ_FRAMES) {
                let scopes = frame["scopeChain"].as_array().into_iter().flatten().enumerate();
                // A `with` may be of a proxy, and reading the global object makes all that it has.
                for (number, scope) in scopes.filter(|(_, it)| it["type"] != "global" && it["type"] != "with")
                {
                    self.scopes.insert(0, (frame["callFrameId"].clone(), number));
                    let object = &scope["object"]["objectId"];
                    let asked =
                        json!({ "objectId": object, "ownProperties": true, "generatePreview": has_preview });
                    self.send(SCOPE, "Runtime.getProperties", asked);
                }
            }
        }
        if self.scopes.is_empty() {
            self.go_on();
        }
    }

    fn read_scope(&mut self, variables: &Json) {
        let (frame, number) = self.scopes.pop().expect("it was asked for");
        let variable = variables.as_array().and_then(|all| self.random.choice(all));
        // A string may have lost a lone surrogate on its way.
        if let Some(variable) = variable.filter(|it| it["value"]["type"] != "string") {
            let name = &variable["name"];
            if self.one_in(2) {
                let asked = json!({ "callFrameId": frame, "scopeNumber": number, "variableName": name, "newValue": variable["value"] });
                self.send(UNHEEDED, "Debugger.setVariableValue", asked);
            } else if number == 0 {
                self.send(
                    UNHEEDED,
                    "Debugger.evaluateOnCallFrame",
                    json!({ "callFrameId": frame, "expression": name }),
                );
            }
        }
        if self.scopes.is_empty() {
            self.go_on();
        }
    }

    fn go_on(&mut self) {
        if self.pauses >= MAX_PAUSES {
            return self.send(UNHEEDED, "Debugger.disable", json!({}));
        }
        if self.one_in(6) {
            self.move_breakpoint();
        }
        if self.one_in(30) {
            self.choose_exceptions();
        }
        let ways = ["stepInto", "stepOver", "stepOut", "stepOut", "resume", "resume", "resume"];
        let way = self.random.choice(ways).unwrap_or_default();
        self.send(UNHEEDED, &format!("Debugger.{way}"), json!({}));
    }
}
