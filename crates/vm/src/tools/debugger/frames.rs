//! The frames of a paused script, and their variables, whichever tier has them.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

use colobus_abi::Class;
use colobus_bytecode::{
    DebugInfo, Function, FunctionKind, Home, NamedScope, Pc, Reg, Source, Waypoint, WaypointKind,
};

use crate::{Coroutine, Cx, Feedback, Frame, GcVec, JsResult, Object, Realm, Scope, Value};

/// A debuggable function that is running. It is good until its frame goes on.
#[derive(Clone, Copy)]
pub struct PausedFrame {
    feedback: Feedback,
    pc: Pc,
    frame: Frame,
    /// In an optimized frame: the frame that it called, and how many inlined functions lie between the two.
    optimized: Option<(Frame, usize)>,
}

/// From the innermost out.
pub(super) fn running(cx: &Cx) -> impl Iterator<Item = PausedFrame> {
    let all = cx.frames().flat_map(|(frame, child)| {
        let mut found = Vec::new();
        let Some(feedback) = frame.feedback().filter(|it| it.tier() > crate::Tier::Lazy) else {
            return found;
        };
        if let (Some(_), Some(jit), Some(child)) = (frame.optimized_code(), cx.jit(), child) {
            let pc = jit.activations(cx, frame, child, &mut |inner| {
                let optimized = Some((child, found.len()));
                found.push(PausedFrame { feedback: inner.feedback, pc: inner.pc, frame, optimized });
            });
            found.push(PausedFrame { feedback, pc, frame, optimized: Some((child, found.len())) });
        } else {
            found.push(PausedFrame { feedback, pc: frame.pc(feedback), frame, optimized: None });
        }
        found
    });
    all.filter(|frame| frame.feedback.code().debug.is_some())
}

/// The stack at one pause. It has no frames once that is over.
#[derive(Clone)]
pub struct Paused(Rc<Stack>);

struct Stack {
    innermost: Option<PausedFrame>,
    /// A breakpoint whose condition is false never needs these.
    all: OnceCell<Vec<PausedFrame>>,
    is_over: Cell<bool>,
}

impl Paused {
    pub(super) fn new(cx: &Cx) -> Paused {
        Paused(Rc::new(Stack {
            innermost: running(cx).next(),
            all: OnceCell::new(),
            is_over: Cell::new(false),
        }))
    }

    pub(super) fn end(&self) {
        self.0.is_over.set(true);
    }

    /// Sets each optimized frame to bail out, and counts the frames. It comes before any script runs in the pause, but
    /// for a breakpoint's condition.
    pub fn take_stack(&self, cx: &Cx) -> usize {
        if self.0.is_over.get() {
            return 0;
        }
        let frames = self.0.all.get_or_init(|| {
            if let Some(jit) = cx.jit() {
                jit.bail_out_all(cx);
            }
            running(cx).collect()
        });
        frames.len()
    }

    /// Calls `body` with the frame so many out from the innermost, if there is one.
    pub fn with_frame<T>(&self, index: usize, body: impl FnOnce(&PausedFrame) -> T) -> Option<T> {
        let frame = if index == 0 { self.0.innermost.as_ref() } else { self.0.all.get()?.get(index) };
        frame.filter(|_| !self.0.is_over.get()).map(body)
    }
}

impl PausedFrame {
    pub fn function(&self) -> &Arc<Function> {
        self.feedback.get_function()
    }

    pub fn realm(&self) -> Realm {
        self.feedback.realm
    }

    pub(super) fn debug(&self) -> &DebugInfo {
        self.feedback.code().debug.as_ref().expect("the function is debuggable")
    }

    pub(super) fn pc(&self) -> Pc {
        self.pc
    }

    pub(super) fn address(&self) -> usize {
        self.frame.address()
    }

    pub fn waypoint(&self) -> Option<&Waypoint> {
        self.debug().waypoint_at(self.pc)
    }

    /// Where it is in its source.
    pub fn offset(&self) -> u32 {
        let position = || Some(self.feedback.code().position_at(self.pc)?.offset);
        self.waypoint().map(|it| it.offset).or_else(position).unwrap_or(self.function().info.span.start)
    }

    /// The register is pinned, or is one that the caller pushed.
    fn register(&self, cx: &Cx, reg: Reg) -> Value {
        match self.optimized.zip(cx.jit()) {
            Some(((child, depth), jit)) => jit.read_register(cx, self.frame, child, depth, reg),
            None => self.frame.get(reg),
        }
    }

    fn set_register(&self, cx: &Cx, reg: Reg, value: Value) {
        match self.optimized.zip(cx.jit()) {
            Some(((child, depth), jit)) => jit.write_register(cx, self.frame, child, depth, reg, value),
            None => self.frame.set(reg, value),
        }
    }

    pub fn callee(&self, cx: &Cx) -> Option<Object> {
        self.register(cx, Reg::CALLEE).as_object()
    }

    pub(super) fn coroutine(&self, cx: &Cx) -> Option<Coroutine> {
        self.debug().pinned_at(self.pc)?;
        let state = self.register(cx, self.debug().coroutine?);
        let classes = [Class::Generator, Class::AsyncGenerator, Class::AsyncFunction];
        classes.into_iter().find_map(|class| Coroutine::of_class(state, class))
    }

    /// What it is about to return, if it is.
    pub fn result(&self, cx: &Cx) -> Option<Value> {
        let WaypointKind::Return(reg) = self.waypoint()?.kind else { return None };
        Some(self.register(cx, reg)).filter(|_| self.function().info.kind != FunctionKind::Module)
    }

    /// The hole in a constructor that has yet to call `super`.
    pub fn this(&self, cx: &Cx) -> JsResult<Value> {
        let info = &self.function().info;
        let this = match self.debug().this_at(self.pc) {
            Some(home) => self.read(cx, home).unwrap_or(Value::HOLE),
            None if !self.debug().has_own_this() => return Ok(Value::UNDEFINED),
            None => self.coroutine(cx).map_or_else(|| self.register(cx, Reg::THIS), Coroutine::receiver),
        };
        if info.is_strict || this.is_hole() || !self.debug().has_own_this() {
            Ok(this)
        } else if this.is_nullish() {
            Ok(self.realm().global(cx).into())
        } else {
            this.to_object(cx).map(Value::from)
        }
    }

    pub fn scopes(&self) -> Vec<NamedScope> {
        self.debug().scopes_at(self.pc)
    }

    fn slot(&self, cx: &Cx, home: Home) -> Option<(Scope, u32)> {
        let Home::Slot { record, hops, slot, is_shared } = home else { return None };
        let innermost = self.register(cx, record).as_scope();
        let record = std::iter::successors(innermost, |it| it.parent().as_scope()).nth(hops as usize)?;
        if is_shared { Some((record.get(slot).as_scope()?, 0)) } else { Some((record, slot)) }
    }

    /// The value of one of its [`PausedFrame::scopes`]' variables, unless that is yet to be initialized.
    pub fn read(&self, cx: &Cx, home: Home) -> Option<Value> {
        let value = match home {
            Home::Register(reg) => self.register(cx, reg),
            Home::Slot { .. } => self.slot(cx, home).map(|(record, slot)| record.get(slot))?,
        };
        Some(value).filter(|value| !value.is_hole())
    }

    /// Assigns to one that is writable. Says whether it was initialized, without which nothing happens.
    pub fn write(&self, cx: &Cx, home: Home, value: Value) -> bool {
        if self.read(cx, home).is_none() {
            return false;
        }
        if let Home::Register(reg) = home {
            self.set_register(cx, reg, value);
        } else if let Some((record, slot)) = self.slot(cx, home) {
            record.set(cx, slot, value);
        }
        true
    }

    /// Runs code as a direct `eval` here would, but that its `var`s do not last. It sees copies of the variables that are
    /// in registers, and what it changes is copied back.
    pub fn evaluate(&self, cx: &Cx, source: Arc<Source>) -> JsResult<Value> {
        cx.in_realm(self.realm(), || {
            let place = self.debug().site_at(self.pc);
            let site = place.as_ref().map(|place| &place.site);
            let function =
                colobus_bytecode::compile_eval(source.clone(), site, cx.script_options(), cx.compile_limit());
            let function = function.map_err(|error| cx.throw_syntax_error(&source, &error))?;
            let Some(place) = &place else {
                return cx.run_function(function, Value::UNDEFINED, self.realm().global(cx).into());
            };
            let mut before = GcVec::with_capacity(cx, place.copies.len())?;
            for copy in &place.copies {
                before.push(cx, copy.map_or_else(|| self.this(cx), |reg| Ok(self.register(cx, reg)))?)?;
            }
            let parent = self.register(cx, place.parent);
            let first = |slot: u32| before.get(slot as usize).copied().unwrap_or_default();
            let record = Scope::new(cx, parent, before.len() as u32 + 1, first);
            let result = cx.run_function(function, record.into(), Value::UNDEFINED);
            for (slot, copy) in (0..).zip(&place.copies) {
                if let Some(reg) = copy.filter(|_| record.get(slot) != first(slot)) {
                    self.set_register(cx, reg, record.get(slot));
                }
            }
            result
        })
    }
}
