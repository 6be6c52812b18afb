//! Debugging a runtime from Chrome or an editor.

use std::rc::{Rc, Weak};

use colobus_inspector::Agent;
pub use colobus_inspector::{Inspector, Server as InspectorServer, Session as InspectorSession};
use colobus_vm::{Cx, JsResult};

use crate::engine::Engine;
use crate::jobs::{Driver, Scope};
use crate::{Builder, Error, Result, Runtime};

impl Builder {
    /// Lets a debugger attach, through [`Runtime::inspector`]. Scripts are then somewhat slower even while none is
    /// attached, and a snapshot is restored by running its scripts again.
    pub fn debuggable(self) -> Builder {
        Builder { is_debuggable: true, ..self }
    }
}

pub(crate) fn install(cx: &Cx, engine: &Weak<Engine>, waker: std::task::Waker) -> Rc<Agent> {
    let engine = engine.clone();
    Agent::install(cx, waker, move |is_paused| {
        if let Some(engine) = engine.upgrade() {
            engine.time_limit.set_paused(is_paused);
        }
    })
}

impl Driver<'_> {
    /// Answers a debugger's messages, and says whether there were any.
    pub(crate) fn serve_debugger(&self) -> Result<bool> {
        let Some(agent) = self.engine.agent.as_ref().filter(|agent| agent.has_messages()) else {
            return Ok(false);
        };
        self.untimed(|cx| agent.serve(cx).map_err(|thrown| self.realm.caught(cx, thrown)))?;
        Ok(true)
    }
}

impl Runtime {
    fn agent(&self) -> Result<&Agent> {
        self.engine
            .agent
            .as_deref()
            .ok_or_else(|| Error::misuse("The runtime was not built to be debuggable"))
    }

    fn with_agent(&self, body: impl FnOnce(&Agent, &Cx) -> JsResult<()>) -> Result<()> {
        let agent = self.agent()?;
        let driver = Driver { engine: &self.engine, realm: self, scope: Scope::Runtime };
        driver.untimed(|cx| body(agent, cx).map_err(|thrown| self.caught(cx, thrown)))?;
        if self.engine.is_running() { Ok(()) } else { driver.finish_turn() }
    }

    /// The way by which debuggers reach a [debuggable](Builder::debuggable) runtime. It can go to any thread.
    ///
    /// ```
    /// let js = colobus::Runtime::builder().debuggable().build()?;
    /// let server = js.inspector()?.listen("127.0.0.1:0")?;
    /// eprintln!("Debugger listening on {}", server.url());
    /// # Ok::<(), colobus::Error>(())
    /// ```
    pub fn inspector(&self) -> Result<Inspector> {
        Ok(self.agent()?.inspector().clone())
    }

    /// Answers the messages that a debugger has sent. A runtime does that by itself while a script runs, and while the
    /// host waits for it. A host that leaves it idle calls this now and then.
    pub fn serve_debugger(&self) -> Result<()> {
        self.with_agent(Agent::serve)
    }

    /// Blocks until a debugger has attached and set its breakpoints. With `pauses`, the next statement to run does.
    pub fn wait_for_debugger(&self, pauses: bool) -> Result<()> {
        self.with_agent(|agent, cx| agent.wait_for_client(cx, pauses))
    }

    /// Whether a debugger was attached when its messages were last answered.
    pub fn has_debugger(&self) -> bool {
        self.agent().is_ok_and(Agent::is_attached)
    }

    /// Tells a debugger that the program has ended, and blocks until it detaches.
    pub fn wait_for_detach(&self) -> Result<()> {
        self.with_agent(Agent::wait_for_departure)
    }
}
