//! `$262.agent`: other runtimes, on other threads, that share memory with the test.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use colobus::unstable::{self, vm};
use colobus::{Error, Function, InterruptHandle, Object, Realm, Result, Runtime, Value};

/// A buffer, and a number or else a BigInt.
type Broadcast = (Arc<vm::SharedBlock>, Result<f64, i64>);

#[derive(Clone)]
struct Cluster {
    reports: Arc<Mutex<VecDeque<String>>>,
    origin: Instant,
}

/// It is stopped when the test's runtime is dropped.
struct Agent {
    broadcasts: SyncSender<Broadcast>,
    interrupt: InterruptHandle,
}

impl Drop for Agent {
    fn drop(&mut self) {
        self.interrupt.interrupt();
    }
}

impl Cluster {
    /// What the test and its agents all have.
    fn common(&self, realm: &Realm) -> Result<Object> {
        let object = Object::new(realm)?;
        let origin = self.origin;
        object.define("sleep", |milliseconds: f64| {
            Duration::try_from_secs_f64(milliseconds / 1000.0).map(std::thread::sleep)
        })?;
        object.define("monotonicNow", move || origin.elapsed().as_secs_f64() * 1000.0).map(|()| object)
    }

    /// Returns once the agent is running.
    fn start(&self, code: String) -> Result<Agent> {
        let cluster = self.clone();
        let (broadcasts, inbox) = sync_channel(0);
        let (started, handle) = sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let result = Runtime::new().and_then(|runtime| {
                _ = started.send(runtime.interrupt_handle());
                cluster.serve(&runtime, &code, inbox)
            });
            if let Some(error) = result.err().filter(|error| !error.is_limit()) {
                crate::report::complain(format_args!("in an agent: {error:#}"));
            }
        })?;
        Ok(Agent { broadcasts, interrupt: handle.recv().map_err(Error::new)? })
    }

    fn serve(&self, runtime: &Runtime, code: &str, inbox: Receiver<Broadcast>) -> Result<()> {
        let agent = self.common(runtime)?;
        let reports = self.reports.clone();
        agent.define("report", move |message: Value| {
            message
                .coerce_to_string()
                .map(|text| reports.lock().unwrap_or_else(PoisonError::into_inner).push_back(text))
        })?;
        agent.define("leaving", || ())?;
        agent.define("receiveBroadcast", move |realm: Realm, callback: Function| {
            let Ok((block, number)) = inbox.recv() else { return Ok(()) };
            let parts = unstable::enter(&realm, |cx| {
                let buffer =
                    vm::Buffer::sharing(cx, cx.intrinsic(vm::Intrinsic::SharedArrayBufferPrototype), block);
                let number =
                    number.map_or_else(|big| vm::BigInt::from_i128(cx, big.into()).into(), vm::Value::from);
                Ok((unstable::root(&realm, cx, buffer.into()), unstable::root(&realm, cx, number)))
            });
            callback.call(parts?)
        })?;
        super::install(runtime)?.set("agent", agent)?;
        runtime.install(&[colobus::Global::Timers])?;
        runtime.eval::<()>(code).and_then(|()| runtime.run_until_idle())
    }
}

/// The test's own `$262.agent`.
pub fn controller(realm: &Realm) -> Result<Object> {
    let cluster = Cluster { reports: Arc::default(), origin: Instant::now() };
    let object = cluster.common(realm)?;
    let reports = cluster.reports.clone();
    let agents = Rc::new(RefCell::new(Vec::new()));
    let started = agents.clone();
    object.define("start", move |code| cluster.start(code).map(|agent| started.borrow_mut().push(agent)))?;
    object.define("broadcast", move |buffer: Value, number: Value| {
        let block = unstable::enter(buffer.realm(), |cx| {
            Ok(vm::Buffer::from_value(unstable::raw(cx, &buffer)?).and_then(vm::Buffer::shared_block))
        })?;
        let block = block.ok_or_else(|| Error::mismatch("a SharedArrayBuffer", &buffer))?;
        let number =
            if number.type_of()? == "bigint" { Err(number.to()?) } else { Ok(number.to().unwrap_or(0.0)) };
        for agent in agents.borrow().iter() {
            _ = agent.broadcasts.send((block.clone(), number));
        }
        Ok::<_, Error>(())
    })?;
    object.define("getReport", move || {
        colobus::Serde(reports.lock().unwrap_or_else(PoisonError::into_inner).pop_front())
    })?;
    Ok(object)
}
