//! The interpreter.
//!
//! One activation of [`run`] runs an *entry frame* and every interpreted function that it calls. The
//! return-address slot of such a callee holds the caller's next instruction. Every method that the
//! dispatch calls is inlined into it, so that the state stays in machine registers.

mod arithmetic;
mod calls;
mod control;
mod cursor;
mod generated;
mod properties;
mod registers;

use colobus_bytecode::Pc;

use cursor::Cursor;

use crate::{Cx, Feedback, Frame, JsResult, Throw, Tier, Value, tuning};

struct Interpreter<'a> {
    cursor: Cursor<'a>,
    next: *const u16,
    entry: Frame,
}

/// Why the interpreter leaves its entry frame, or with `Throw`, the running instruction.
#[derive(Clone, Copy)]
pub enum Stop {
    Throw,
    Return(Value),
    /// The frame is to go on at this address in baseline code.
    Continue(usize),
}

impl From<Throw> for Stop {
    #[inline(always)]
    fn from(_: Throw) -> Stop {
        Stop::Throw
    }
}

impl Stop {
    /// The entry frame's result.
    #[inline]
    pub fn finish(self, cx: &Cx, frame: Frame) -> JsResult<Value> {
        match self {
            Stop::Throw => Err(Throw),
            Stop::Return(value) => Ok(value),
            Stop::Continue(address) => {
                cx.jit().expect("only the JIT gives addresses").resume(cx, frame, address)
            }
        }
    }
}

/// Runs a linked frame from its start.
pub fn run(cx: &Cx, frame: Frame) -> Stop {
    cx.frame.set(Some(frame));
    let feedback = frame.feedback().expect("the frame is linked");
    if cx.check_stack().and_then(|()| feedback.prepare(cx)).and_then(|()| enter(cx, frame, feedback)).is_err()
    {
        return Stop::Throw;
    }
    if let Some(address) = spend(cx, feedback, tuning::CALL_COST, 0) {
        return Stop::Continue(address);
    }
    let cursor = Cursor { cx, frame, at: feedback.start.get(), table: feedback.table.get() };
    let mut interpreter = Interpreter { cursor, next: cursor.at, entry: frame };
    loop {
        match interpreter.step() {
            Ok(()) => interpreter.cursor.at = interpreter.next,
            Err(Stop::Throw) => match find_handler(cx, interpreter.cursor.frame, frame) {
                Some((frame, at)) => interpreter.switch_to(frame, at),
                None => return Stop::Throw,
            },
            Err(stop) => return stop,
        }
    }
}

/// What a prepared function does before its first instruction.
#[inline(always)]
fn enter(cx: &Cx, frame: Frame, feedback: Feedback) -> JsResult<()> {
    frame.set_word(colobus_abi::frame::POSITION, feedback.start_position().into());
    cx.check_js_stack(frame.address() - feedback.frame_bytes.get() as usize)?;
    if feedback.initializes.get() {
        for &reg in feedback.code().initialized.iter() {
            frame.set(reg, Value::UNDEFINED);
        }
    }
    Ok(())
}

/// Takes from the function's budget. Once that is spent, gives the address of `pc` in baseline code.
#[inline(always)]
fn spend(cx: &Cx, feedback: Feedback, cost: i32, pc: Pc) -> Option<usize> {
    #[cold]
    fn warm(cx: &Cx, feedback: Feedback, pc: Pc) -> Option<usize> {
        if feedback.tier.get() == Tier::Interpreter {
            feedback.budget.set(i32::MAX);
        }
        cx.jit()?.warm(cx, feedback, pc)
    }
    feedback.budget.set(feedback.budget.get() - cost);
    if feedback.budget.get() < 0 || feedback.tier.get() > Tier::Interpreter {
        warm(cx, feedback, pc)
    } else {
        None
    }
}

/// Pops frames, as far as the entry frame, until one has a handler for the pending exception.
#[cold]
fn find_handler(cx: &Cx, mut frame: Frame, entry: Frame) -> Option<(Frame, *const u16)> {
    loop {
        let feedback = frame.feedback()?;
        if let Some(target) =
            feedback.code().handler_at(frame.pc(feedback)).filter(|_| cx.termination().is_none())
        {
            return Some((frame, &feedback.code().units[target as usize]));
        }
        frame = frame.caller().filter(|_| frame != entry)?;
    }
}

impl Interpreter<'_> {
    #[inline(always)]
    fn go(&mut self, distance: i32) {
        self.next = self.cursor.at.wrapping_offset(distance as isize);
    }

    /// Makes an interpreted frame the running one, at the instruction `at`.
    #[inline(always)]
    fn switch_to(&mut self, frame: Frame, at: *const u16) {
        // SAFETY: only a stub's frame has no feedback.
        let feedback = unsafe { frame.feedback().unwrap_unchecked() };
        self.cursor = Cursor { frame, at, table: feedback.table.get(), ..self.cursor };
        self.cursor.cx.frame.set(Some(frame));
        self.next = at;
    }
}
