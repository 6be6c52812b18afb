//! What a debugger needs of the engine: to hear of waypoints and exceptions, to step, and to look into frames. What to
//! make of them is up to a [`Listener`].
//!
//! A runtime that has one compiles debuggable code (`bytecode/src/debug.rs`). A waypoint comes here if it is *armed*,
//! or if its frame is at or above the *step limit*, an address in the JS stack. Zero has every waypoint come, and a
//! frame's own address leaves out its callees.
//!
//! Optimized code has no waypoints. It bails out at one that was armed when it was compiled, and depends on a fuse for
//! each function in it, which pops when that changes. It checks the step limit where it starts and in each loop. Such
//! a bailout teaches nothing and keeps the code, so what has no breakpoint stays compiled.
//!
//! The listener may run scripts, so it is called only where a script's own call could be: at a waypoint, and as Rust
//! hands an exception back. Before it looks at optimized frames, they are set to bail out when their calls return.

mod exceptions;
mod frames;
mod stepping;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use colobus_bytecode::{Code, Function, Source, SyntaxError, Waypoint, WaypointKind};
pub use exceptions::Thrown;
pub use frames::{Paused, PausedFrame};
use rustc_hash::FxHashMap;
pub use stepping::Step;
use stepping::Stepping;

use crate::{Breach, Change, Cx, Fuse, Handle, JsResult};

/// The host's hook for the `debugger` statement, which needs no debuggable code.
pub type DebuggerHook = Rc<dyn Fn(&Cx) -> JsResult<()>>;

/// Why the listener is asked whether to pause. There may be several reasons at once.
#[derive(Clone, Copy, Default)]
pub struct Reasons {
    pub is_armed: bool,
    pub ends_step: bool,
    pub is_debugger_statement: bool,
    pub thrown: Option<Thrown>,
}

pub trait Listener {
    /// A debuggable function is about to run for the first time. This runs no script.
    fn note_function(&self, cx: &Cx, function: &Arc<Function>);

    /// Whether steps pass through a source, as they do through the library.
    fn is_ignored(&self, source: &Arc<Source>) -> bool;

    /// Another thread has [summoned](crate::InterruptHandle::summon_debugger) it, and the script is at a waypoint.
    fn serve(&self, cx: &Cx) -> JsResult<()>;

    /// Pauses, if it wants to, by not returning. Nothing that it runs meanwhile is heard of.
    fn consider(&self, cx: &Cx, paused: Paused, reasons: Reasons) -> JsResult<()>;

    /// A sample was asked for. The stack is empty as the host enters the runtime. This uses neither the heap nor scripts.
    fn sample(&self, cx: &Cx, stack: &mut dyn Iterator<Item = Sampled>);
}

/// One frame of a sample.
pub enum Sampled {
    Script(Arc<Function>),
    Native(&'static str),
}

#[derive(Default)]
pub struct Debugger {
    hook: RefCell<Option<DebuggerHook>>,
    listener: OnceCell<Rc<dyn Listener>>,
    is_summoned: Cell<bool>,
    /// The listener is considering, or has asked to hear of nothing.
    is_muted: Cell<bool>,
    stepping: RefCell<Option<Stepping>>,
    hears_exceptions: Cell<bool>,
    /// Something was thrown that the listener has not heard of.
    has_new_exception: Cell<bool>,
    last_exception: RefCell<Option<Handle>>,
    fuses: RefCell<Fuses>,
}

/// By the address of the function, which the weak reference keeps from being used again.
type Fuses = FxHashMap<usize, (Weak<Function>, Rc<Fuse>)>;

impl Debugger {
    /// Whether the runtime compiles debuggable code.
    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.listener.get().is_some()
    }

    /// A fuse that holds until one of the function's waypoints is armed or disarmed.
    pub fn fuse_of(&self, function: &Arc<Function>) -> Rc<Fuse> {
        let mut fuses = self.fuses.borrow_mut();
        if fuses.len() == fuses.capacity() {
            fuses.retain(|_, (function, _)| function.strong_count() > 0);
            let live = fuses.len();
            fuses.reserve(live + 1);
        }
        let entry = fuses.entry(Arc::as_ptr(function).addr());
        entry.or_insert_with(|| (Arc::downgrade(function), Rc::default())).1.clone()
    }

    /// The listener, unless it is to hear nothing now.
    fn listening(&self) -> Option<&Rc<dyn Listener>> {
        self.listener.get().filter(|_| !self.is_muted.get())
    }
}

impl Cx {
    pub fn set_debugger_hook(&self, hook: DebuggerHook) {
        self.debugger.hook.replace(Some(hook));
    }

    /// Makes the runtime debuggable, before it compiles any script.
    pub fn set_debug_listener(&self, listener: Rc<dyn Listener>) {
        assert!(self.debugger.listener.set(listener).is_ok(), "a runtime has one debugger");
    }

    /// Adds a reason to hear of each of a compiled function's waypoints that `is_meant`, or takes one away.
    pub fn arm_waypoints(
        &self,
        function: &Arc<Function>,
        is_added: bool,
        is_meant: impl Fn(&Waypoint) -> bool,
    ) {
        let debug = function.compiled().and_then(|code| code.debug.as_ref());
        for waypoint in debug.iter().flat_map(|debug| debug.waypoints()).filter(|it| is_meant(it)) {
            waypoint.arm(is_added);
        }
        let fuse = self.debugger.fuses.borrow_mut().remove(&Arc::as_ptr(function).addr());
        if let Some((_, fuse)) = fuse {
            fuse.pop(self, Breach::Runtime(Change::Breakpoint));
        }
    }

    /// A function's bytecode, compiled now if it has not been. This throws nothing.
    pub fn bytecode_of<'a>(&self, function: &'a Function) -> Result<&'a Code, SyntaxError> {
        function.code(self.compile_limit())
    }

    /// Runs `body` with the listener hearing of nothing but new functions.
    pub fn with_debugger_muted<T>(&self, body: impl FnOnce() -> T) -> T {
        let was_muted = self.debugger.is_muted.replace(true);
        self.reset_step_limit();
        let result = body();
        self.debugger.is_muted.set(was_muted);
        self.reset_step_limit();
        result
    }

    pub(crate) fn tell_debugger_of(&self, function: &Arc<Function>) {
        if let Some(listener) = self.debugger.listener.get() {
            listener.note_function(self, function);
        }
    }

    /// Has the next waypoint call [`Listener::serve`].
    pub(crate) fn note_summons(&self) {
        self.debugger.is_summoned.set(true);
        self.reset_step_limit();
    }

    pub(crate) fn sample_for_debugger(&self) {
        let Some(listener) = self.debugger.listener.get() else { return };
        let mut stack = self.stack_trace().filter_map(|activation| match &activation.feedback.function {
            Some(function) => Some(Sampled::Script(function.clone())),
            None => Some(Sampled::Native(activation.callee?.native_def()?.name)),
        });
        listener.sample(self, &mut stack);
    }

    /// The running function is at the waypoint with this index.
    #[inline]
    pub(crate) fn pass_waypoint(&self, index: u32) -> JsResult<()> {
        let (frame, feedback) =
            self.frames().find_map(|(it, _)| Some((it, it.feedback()?))).expect("it is running");
        let debug = feedback.code().debug.as_ref().expect("only debuggable code has waypoints");
        let waypoint = &debug.waypoints()[index as usize];
        if waypoint.is_armed() || frame.address() >= self.step_limit.get() {
            self.heed(waypoint)
        } else {
            Ok(())
        }
    }

    pub(crate) fn pass_debugger_statement(&self) -> JsResult<()> {
        let hook = self.debugger.hook.borrow().clone();
        if let Some(hook) = hook {
            hook(self)?;
        }
        let running = self.debugger.listening().and_then(|_| frames::running(self).next());
        match running.as_ref().and_then(|frame| frame.debug().waypoint_at(frame.pc())) {
            Some(waypoint) => self.heed(waypoint),
            None => Ok(()),
        }
    }

    #[cold]
    fn heed(&self, waypoint: &Waypoint) -> JsResult<()> {
        let Some(listener) = self.debugger.listening() else { return Ok(()) };
        if self.debugger.is_summoned.take() {
            self.reset_step_limit();
            listener.serve(self)?;
        }
        let reasons = Reasons {
            ends_step: self.advance_step(waypoint),
            is_armed: waypoint.is_armed(),
            is_debugger_statement: waypoint.kind == WaypointKind::Debugger,
            thrown: None,
        };
        if waypoint.can_pause() && (reasons.ends_step || reasons.is_armed || reasons.is_debugger_statement) {
            return self.offer_pause(reasons);
        }
        Ok(())
    }

    fn offer_pause(&self, reasons: Reasons) -> JsResult<()> {
        let Some(listener) = self.debugger.listening() else { return Ok(()) };
        let paused = Paused::new(self);
        let result = self.with_debugger_muted(|| listener.consider(self, paused.clone(), reasons));
        paused.end();
        result
    }
}
