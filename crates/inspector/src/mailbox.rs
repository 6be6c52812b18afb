//! What a runtime's agent shares with other threads.

use std::collections::VecDeque;
use std::io;
use std::net::ToSocketAddrs;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::{Duration, Instant};

use colobus_vm::{InterruptHandle, Termination};

use crate::Server;
use crate::protocol::Request;

pub(crate) type Outlet = Box<dyn FnMut(String) + Send>;

pub(crate) enum Letter {
    Attach(Outlet),
    /// Or the answer to what was none.
    Request(Result<Request, String>),
    Detach,
}

#[derive(Default)]
struct State {
    letters: VecDeque<Letter>,
    /// The number of the latest session, which is the only one that is heard.
    session: u64,
    /// How many of the client's expressions are running, one inside another.
    evaluations: usize,
    /// An interrupt has been sent for them, and not for the program.
    is_stopping: bool,
    /// The runtime has been dropped.
    is_closed: bool,
    paused_since: Option<Instant>,
    paused_before: Duration,
}

struct Shared {
    state: Mutex<State>,
    arrival: Condvar,
    interrupts: InterruptHandle,
    /// Wakes whoever waits for the runtime's events.
    waker: Waker,
}

/// The way to a debuggable runtime, from any thread.
#[derive(Clone)]
pub struct Inspector(Arc<Shared>);

/// A client that is attached, until this is dropped or another attaches.
pub struct Session {
    inspector: Inspector,
    number: u64,
}

impl Inspector {
    pub(crate) fn new(interrupts: InterruptHandle, waker: Waker) -> Inspector {
        Inspector(Arc::new(Shared { state: Mutex::default(), arrival: Condvar::new(), interrupts, waker }))
    }

    /// Serves the protocol over WebSocket, with the `/json` pages by which Chrome and editors find it. Whoever can connect
    /// can run any code in the runtime, so the address should be one of loopback, such as `127.0.0.1:9229`.
    pub fn listen(&self, address: impl ToSocketAddrs) -> io::Result<Server> {
        Server::start(self.clone(), address, "colobus")
    }

    /// Like [`Inspector::listen`], with the name by which a client's list of targets shows the runtime.
    pub fn listen_as(&self, address: impl ToSocketAddrs, title: &str) -> io::Result<Server> {
        Server::start(self.clone(), address, title)
    }

    /// Attaches a client whose messages the host carries, in the place of any other. `outlet` is given each response and
    /// event as JSON, on the runtime's thread, and is dropped when the session is over.
    pub fn attach(&self, outlet: impl FnMut(String) + Send + 'static) -> Session {
        self.stop_evaluation();
        let mut state = self.lock();
        state.session += 1;
        let number = state.session;
        self.post(state, Letter::Attach(Box::new(outlet)));
        Session { inspector: self.clone(), number }
    }

    /// How long the runtime has been paused, or has waited for a debugger, in all.
    pub fn time_paused(&self) -> Duration {
        let state = self.lock();
        state.paused_before + state.paused_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, mut state: MutexGuard<'_, State>, letter: Letter) {
        if state.is_closed {
            drop(state);
            return;
        }
        state.letters.push_back(letter);
        drop(state);
        self.0.arrival.notify_all();
        self.0.interrupts.summon_debugger();
        self.0.waker.wake_by_ref();
    }

    pub(crate) fn has_letters(&self) -> bool {
        !self.lock().letters.is_empty()
    }

    /// The next letter, if one comes in time.
    pub(crate) fn take(&self, patience: Duration) -> Option<Letter> {
        let waited =
            self.0.arrival.wait_timeout_while(self.lock(), patience, |state| state.letters.is_empty());
        waited.unwrap_or_else(PoisonError::into_inner).0.letters.pop_front()
    }

    pub(crate) fn begin_evaluation(&self) {
        self.lock().evaluations += 1;
    }

    /// Says whether an interrupt was sent for it. None is after this.
    pub(crate) fn end_evaluation(&self) -> bool {
        let mut state = self.lock();
        state.evaluations -= 1;
        std::mem::take(&mut state.is_stopping)
    }

    /// Says whether one was running.
    pub(crate) fn stop_evaluation(&self) -> bool {
        let mut state = self.lock();
        if state.evaluations > 0 {
            state.is_stopping = true;
            self.0.interrupts.request(Termination::Interrupted);
        }
        state.evaluations > 0
    }

    pub(crate) fn set_paused(&self, is_paused: bool) {
        let mut state = self.lock();
        if let Some(since) = std::mem::replace(&mut state.paused_since, is_paused.then(Instant::now)) {
            state.paused_before += since.elapsed();
        }
    }

    pub(crate) fn interrupts(&self) -> &InterruptHandle {
        &self.0.interrupts
    }

    pub(crate) fn close(&self) {
        let mut state = self.lock();
        state.is_closed = true;
        let unread = std::mem::take(&mut state.letters);
        // An outlet may hold a session, which locks as it is dropped.
        drop(state);
        drop(unread);
    }
}

impl Session {
    /// Hands the runtime one message of the protocol. The answer, which may be an error, goes to the outlet.
    pub fn send(&self, message: &str) {
        let request = Request::parse(message);
        if !self.is_heard() {
            return;
        }
        // What it is to stop may never read the queue.
        if request.as_ref().is_ok_and(|request| request.method == "Runtime.terminateExecution")
            && !self.inspector.stop_evaluation()
        {
            self.inspector.0.interrupts.request(Termination::Interrupted);
        }
        self.post(Letter::Request(request));
    }

    fn is_heard(&self) -> bool {
        self.inspector.lock().session == self.number
    }

    fn post(&self, letter: Letter) {
        let state = self.inspector.lock();
        if state.session == self.number {
            self.inspector.post(state, letter);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.is_heard() {
            self.inspector.stop_evaluation();
        }
        self.post(Letter::Detach);
    }
}
