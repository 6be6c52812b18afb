//! The JS stack, which holds the frames of every tier, and the one way to walk it.
//! `colobus_abi::frame` describes a frame's slots.

use std::io;
use std::ptr::NonNull;

use colobus_abi::frame as slot;
use colobus_bytecode::{Pc, Position, Reg};
use colobus_gc::Gc;
use colobus_os::Pages;
use smallvec::SmallVec;

use crate::{Class, Coroutine, Cx, Feedback, GcVec, JsResult, Object, Realm, Value, limits};

pub(crate) struct JsStack(Pages);

impl JsStack {
    pub fn new(bytes: usize) -> io::Result<JsStack> {
        let pages = Pages::reserve((bytes & !0xfff).clamp(0x1000, 1 << 30) + limits::JS_STACK_SLACK_BYTES)?;
        pages.commit(0..pages.size())?;
        Ok(JsStack(pages))
    }

    pub fn limit(&self) -> usize {
        self.0.base() + limits::JS_STACK_SLACK_BYTES
    }

    fn base(&self) -> usize {
        self.0.base() + self.0.size()
    }

    /// Zeroes the stack, which must have no frames.
    pub fn scrub(&self) {
        // SAFETY: the range is in the mapping, and nothing refers to it.
        unsafe { (self.limit() as *mut u8).write_bytes(0, self.base() - self.limit()) };
    }

    /// The words from `top` up to the base.
    pub fn words_from(&self, top: usize) -> &[usize] {
        // SAFETY: `top` is in the mapping, which is always readable, and no frame changes in a collection.
        unsafe { std::slice::from_raw_parts(top as *const usize, (self.base() - top) / size_of::<usize>()) }
    }
}

/// A frame pointer. It is good until the frame returns, and its methods check nothing. So outside the VM it can be had
/// only through [`crate::compiled::CompilerAccess`], whose holder answers for its use.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Frame(NonNull<u64>);

impl Frame {
    /// # Safety
    /// `address` is in the JS stack, and the frame's slots are set before they are read.
    #[inline]
    pub unsafe fn at(address: usize) -> Frame {
        // SAFETY: the stack is not at address zero.
        Frame(unsafe { NonNull::new_unchecked(address as *mut u64) })
    }

    /// The frame for a call with room for `padded` arguments, made when the stack ends at `top`.
    ///
    /// # Safety
    /// As for [`Frame::at`].
    #[inline]
    pub unsafe fn below(top: usize, padded: usize) -> Frame {
        // SAFETY: the caller's promise.
        unsafe { Frame::at(top - (slot::FIRST_ARGUMENT as usize + padded) * 8) }
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline]
    pub fn slot(self, index: i32) -> *mut u64 {
        self.0.as_ptr().wrapping_offset(index as isize)
    }

    #[inline]
    pub fn word(self, index: i32) -> u64 {
        // SAFETY: every slot of a frame is in the stack's mapping.
        unsafe { self.slot(index).read() }
    }

    #[inline]
    pub fn set_word(self, index: i32, word: u64) {
        // SAFETY: as for `word`.
        unsafe { self.slot(index).write(word) }
    }

    /// A register that holds a value, as every live one does.
    #[inline]
    pub fn get(self, reg: Reg) -> Value {
        // SAFETY: liveness has every register written before it is read.
        unsafe { Value::from_bits(self.word(reg.0.into())) }
    }

    /// Like [`Frame::get`], for a register that may hold zero. Unless it is live, only its bits may be used.
    #[inline]
    pub fn try_get(self, reg: Reg) -> Option<Value> {
        (self.word(reg.0.into()) != 0).then(|| self.get(reg))
    }

    #[inline]
    pub fn set(self, reg: Reg, value: Value) {
        self.set_word(reg.0.into(), value.bits());
    }

    #[inline]
    pub fn caller(self) -> Option<Frame> {
        NonNull::new(self.word(slot::CALLER) as *mut u64).map(Frame)
    }

    /// What is running. A stub's frame has nothing.
    #[inline]
    pub fn feedback(self) -> Option<Feedback> {
        let owner = self.word(slot::OWNER);
        // SAFETY: the slot holds a feedback object or zero.
        (owner != 0).then(|| Feedback(unsafe { Gc::from_raw(owner as *const _) }))
    }

    /// In an optimized frame, the JIT's cell for the code. The others keep their position here, which
    /// is odd so as not to be mistaken for it.
    #[inline]
    pub fn optimized_code(self) -> Option<Value> {
        let word = self.word(slot::POSITION);
        // SAFETY: optimized code stores its own cell.
        (word & 1 == 0).then(|| unsafe { Value::from_bits(word) })
    }

    /// The instruction that an interpreter or baseline frame last noted.
    #[inline]
    pub fn pc(self, feedback: Feedback) -> Pc {
        (self.word(slot::POSITION) as u32).wrapping_sub(feedback.start_position()) / 2
    }

    #[inline]
    pub fn set_pc(self, feedback: Feedback, pc: Pc) {
        self.set_word(slot::POSITION, slot::encode_position(&feedback.code().units[pc as usize]).into());
    }

    /// The arguments that were passed, without padding.
    #[inline]
    pub fn arguments<'a>(self) -> &'a [Value] {
        let count = self.word(slot::ARGUMENT_COUNT) as usize;
        // SAFETY: the caller pushed that many values.
        unsafe { std::slice::from_raw_parts(self.slot(slot::FIRST_ARGUMENT).cast(), count) }
    }

    /// Writes everything that a caller pushes but the arguments, of which there are `count`.
    #[inline]
    pub fn set_head(self, callee: Value, this: Value, new_target: Value, count: usize, padded: usize) {
        self.set(Reg::CALLEE, callee);
        self.set_word(slot::ARGUMENT_COUNT, count as u64);
        self.set(Reg::NEW_TARGET, new_target);
        self.set(Reg::THIS, this);
        for index in count..padded {
            self.set_word(slot::FIRST_ARGUMENT + index as i32, Value::UNDEFINED.bits());
        }
    }

    /// Makes the frame a child of `caller`, in which `feedback`'s function is at its start.
    #[inline]
    pub(crate) fn link(self, caller: Option<Frame>, feedback: Feedback) {
        self.set_word(slot::CALLER, caller.map_or(0, Frame::address) as u64);
        self.set_word(slot::OWNER, Value::from(feedback).bits());
        self.set_word(slot::POSITION, feedback.start_position().into());
    }
}

/// One function that is running, whether or not it has a frame to itself.
#[derive(Clone, Copy)]
pub struct Activation {
    pub feedback: Feedback,
    pub pc: Pc,
    pub is_constructing: bool,
    /// This and the receiver are known unless optimized code has done without making them.
    pub(crate) callee: Option<Object>,
    receiver: Option<Value>,
    frame: Frame,
    /// The frame that its own has called.
    child: Option<Frame>,
    /// How many inlined functions lie between it and that.
    depth: u32,
    is_inlined: bool,
}

/// What the JIT knows of a function that is inlined.
pub struct Inlined {
    pub feedback: Feedback,
    pub pc: Pc,
    pub is_constructing: bool,
    pub callee: Option<Value>,
    pub receiver: Option<Value>,
}

impl Activation {
    /// Whether it is a call of this function. No script can have one that was never made.
    pub(crate) fn is_of(&self, function: Object) -> bool {
        self.callee == Some(function)
    }

    /// The function must still be running.
    #[inline]
    pub(crate) fn callee_and_receiver(&self, cx: &Cx) -> (Object, Value) {
        match (self.callee, self.receiver) {
            (Some(callee), Some(receiver)) => (callee, receiver),
            _ => self.make_head(cx),
        }
    }

    #[cold]
    fn make_head(&self, cx: &Cx) -> (Object, Value) {
        let (jit, child) = cx.jit().zip(self.child).expect("only what is inlined can be unmade");
        let depth = self.depth as usize;
        // Copies serve to give names. What a script can get hold of must be the very object.
        let [callee, receiver] = jit.make_head(cx, self.frame, child, depth, self.feedback.is_sloppy());
        (callee.as_object().expect("a function was called"), receiver)
    }

    /// What was passed, with the present value of each parameter that lives in its register. The function must still be
    /// running, and be one whose arguments optimized code keeps.
    pub(crate) fn arguments(&self, cx: &Cx) -> JsResult<GcVec> {
        let mut values = GcVec::new(cx);
        if !self.is_inlined {
            values.extend_from_slice(cx, self.frame.arguments())?;
        }
        if let (Some(_), Some(jit), Some(child)) = (self.frame.optimized_code(), cx.jit(), self.child) {
            jit.reveal_arguments(cx, self.frame, child, self.depth as usize, &mut values);
        }
        for index in 0..values.len().min(self.feedback.parameter_count as usize) {
            // A parameter that is not yet initialized.
            if values[index].is_hole() {
                values.set(cx, index, Value::UNDEFINED);
            }
        }
        Ok(values)
    }

    pub fn position(&self) -> Option<Position> {
        self.feedback.function.as_ref()?.compiled()?.position_at(self.pc)
    }

    /// The source text that the running instruction's errors name.
    pub(crate) fn subject(&self) -> Option<String> {
        let function = self.feedback.function.as_ref().filter(|function| !function.info.is_self_hosted)?;
        let span = self.position()?.subject;
        (span.start < span.end).then(|| function.source.slice(span).to_string())
    }
}

impl Cx {
    #[inline]
    pub(crate) fn frame(&self) -> Option<Frame> {
        self.frame.get()
    }

    /// Says which frame is innermost, for compiled code that has left others behind.
    #[inline]
    pub fn set_frame(&self, frame: Frame) {
        self.frame.set(Some(frame));
    }

    /// Every frame, from the innermost out, each with the frame that it called.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (Frame, Option<Frame>)> + use<> {
        let first = self.frame().map(|frame| (frame, None));
        std::iter::successors(first, |&(frame, _)| Some((frame.caller()?, Some(frame))))
    }

    /// The feedback of the innermost frame that has any. Functions are inlined only within a realm.
    #[inline]
    pub fn running(&self) -> Feedback {
        self.frames().find_map(|(frame, _)| frame.feedback()).expect("the host has entered a realm")
    }

    /// Where the JS stack ends. Compiled code reaches Rust through a stub's frame, so the innermost
    /// frame is never an optimized one.
    #[inline]
    pub fn stack_top(&self) -> usize {
        let Some(frame) = self.frame() else { return self.stack.base() };
        frame.address()
            - frame.feedback().map_or(slot::HEADER_WORDS * 8, |feedback| feedback.frame_bytes.get() as usize)
    }

    /// The realm of the innermost running function.
    #[inline]
    pub fn realm(&self) -> Realm {
        self.running().realm
    }

    /// The realm of whatever called the running function. Functions are inlined only within a realm.
    pub fn caller_realm(&self) -> Realm {
        let is_inlined = self.stack_trace().next().is_some_and(|running| running.is_inlined);
        let caller = self.frames().filter_map(|(frame, _)| frame.feedback()).nth(usize::from(!is_inlined));
        caller.map_or(self.realm(), |feedback| feedback.realm)
    }

    /// Runs `body` with `realm` as the current one.
    pub fn in_realm<T>(&self, realm: Realm, body: impl FnOnce() -> T) -> T {
        let caller = self.frame();
        // SAFETY: a frame this small fits in the stack's slack, and is filled in at once.
        let frame = unsafe { Frame::below(self.stack_top(), 0) };
        frame.set_head(Value::UNDEFINED, Value::UNDEFINED, Value::UNDEFINED, 0, 0);
        frame.link(caller, realm.native_feedback());
        self.frame.set(Some(frame));
        let result = body();
        self.frame.set(caller);
        result
    }

    /// The running functions, from the innermost out, inlined ones included.
    pub fn stack_trace(&self) -> impl Iterator<Item = Activation> {
        self.frames().flat_map(|(frame, child)| {
            let mut found = SmallVec::<[Activation; 2]>::new();
            self.visit_activations(frame, child, &mut |activation| found.push(activation));
            found
        })
    }

    /// Visits the functions that run in one frame, from the innermost out. `child` is the frame that it called.
    #[inline(always)]
    pub(crate) fn visit_activations(
        &self,
        frame: Frame,
        child: Option<Frame>,
        visit: &mut impl FnMut(Activation),
    ) {
        let Some(feedback) = frame.feedback() else { return };
        let Some(callee) = frame.get(Reg::CALLEE).as_object() else { return };
        let is_native = feedback.function.is_none();
        if is_native && is_left_out_of_traces(callee) {
            return;
        }
        let mut depth = 0;
        let pc = if is_native {
            0
        } else if frame.optimized_code().is_some()
            && let (Some(jit), Some(called)) = (self.jit(), child)
        {
            jit.activations(self, frame, called, &mut |inner| {
                if !stands_in_for_rust(inner.feedback) {
                    visit(Activation {
                        feedback: inner.feedback,
                        pc: inner.pc,
                        is_constructing: inner.is_constructing,
                        callee: inner.callee.and_then(Value::as_object),
                        receiver: inner.receiver,
                        frame,
                        child,
                        depth,
                        is_inlined: true,
                    });
                }
                depth += 1;
            })
        } else {
            frame.pc(feedback)
        };
        if stands_in_for_rust(feedback) {
            return;
        }
        let new_target = frame.get(Reg::NEW_TARGET);
        let is_constructing = !new_target.is_undefined() && callee.is_constructor();
        let mut receiver = frame.get(Reg::THIS);
        // A resumed coroutine's frame has the value that it was sent in the place of its receiver.
        if !is_constructing
            && let Some(object) = new_target.as_object()
            && matches!(object.class(), Class::Generator | Class::AsyncGenerator | Class::AsyncFunction)
        {
            receiver = Coroutine(object).receiver();
        }
        visit(Activation {
            feedback,
            pc,
            is_constructing,
            callee: Some(callee),
            receiver: Some(if receiver.is_hole() { Value::UNDEFINED } else { receiver }),
            frame,
            child,
            depth,
            is_inlined: false,
        });
    }
}

/// Compiled code calls past some functions, and a trace is the same in every tier.
fn is_left_out_of_traces(callee: Object) -> bool {
    matches!(callee.class(), Class::Bound | Class::CallableProxy)
        || callee.native_def().is_some_and(|def| {
            def.is_hidden
                || std::ptr::eq(def, &crate::ops::SPREAD_CALL)
                || def.inlinable.is_some_and(|it| it.is_left_out_of_traces())
        })
}

/// Only stubs call a function of the proxies' script, and a hidden script has many functions for each that users know.
#[inline]
fn stands_in_for_rust(feedback: Feedback) -> bool {
    match &feedback.function {
        Some(function) if function.info.is_self_hosted => {
            let name = function.source.name();
            name == crate::PROXY_SCRIPT_NAME || name.starts_with(crate::SelfHostedScript::HIDDEN_PREFIX)
        }
        _ => false,
    }
}
