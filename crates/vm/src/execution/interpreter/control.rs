//! Jumps, loops, returns, and suspending.

use colobus_abi::{coroutine, frame as slot};
use colobus_bytecode::{Pc, Reg};

use super::generated::{Control, Coroutines};
use super::{Interpreter, Stop};
use crate::ic::IcEntry;
use crate::{Cx, Feedback, Frame, Object, Value};

impl Control for Interpreter<'_> {
    #[inline(always)]
    fn jump(&mut self, target: i32) -> Result<(), Stop> {
        self.go(target);
        Ok(())
    }

    #[inline(always)]
    fn jump_if_truthy(&mut self, value: Value) -> bool {
        value.is_truthy()
    }

    #[inline(always)]
    fn jump_if_special(&mut self, value: Value, special: Value) -> bool {
        value == special
    }

    #[inline(always)]
    fn jump_if_nullish(&mut self, value: Value) -> bool {
        value.is_nullish()
    }

    #[inline(always)]
    fn jump_if_object(&mut self, value: Value) -> bool {
        value.is_object()
    }

    #[inline(always)]
    fn switch(&mut self, value: Value, low: u32, targets: &[u16]) {
        let index = value.as_switch_case().map(|case| case.wrapping_sub(low as i32) as u32 as usize);
        if let Some(&[low, high]) = index.and_then(|index| targets.as_chunks().0.get(index)) {
            self.go(i32::from(low) | i32::from(high) << 16);
        }
    }

    #[inline(always)]
    fn loop_head(&mut self, _: &IcEntry) -> Result<(), Stop> {
        let (cursor, feedback) = (self.cursor, self.cursor.feedback());
        if cursor.cx.is_poll_due() {
            cursor.note_position();
            cursor.cx.poll()?;
        }
        let pc = (cursor.at as usize - feedback.start.get() as usize) / 2;
        let Some(address) = super::spend(cursor.cx, feedback, 1, pc as Pc) else { return Ok(()) };
        if cursor.frame == self.entry {
            return Err(Stop::Continue(address));
        }
        match Stop::Continue(address).finish(cursor.cx, cursor.frame) {
            Ok(result) => self.return_op(result),
            Err(thrown) => {
                self.pop_frame();
                Err(thrown.into())
            }
        }
    }

    #[inline(always)]
    fn return_op(&mut self, value: Value) -> Result<(), Stop> {
        let frame = self.cursor.frame;
        if frame == self.entry {
            return Err(Stop::Return(value));
        }
        self.pop_frame();
        self.finish_call(frame, value);
        Ok(())
    }

    #[inline(always)]
    fn catch(&mut self, _: &IcEntry) -> Value {
        self.cursor.cx.exception.take().unwrap_or_default()
    }
}

impl Interpreter<'_> {
    /// Goes back to the caller of a frame that is not the entry frame.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self) {
        let frame = self.cursor.frame;
        // SAFETY: the interpreter called this frame from another.
        self.switch_to(
            unsafe { frame.caller().unwrap_unchecked() },
            frame.word(slot::RETURN_ADDRESS) as *const u16,
        );
    }
}

impl Coroutines for Interpreter<'_> {
    #[inline(always)]
    fn resume(&mut self) -> Result<(), Stop> {
        let (cursor, feedback) = (self.cursor, self.cursor.feedback());
        if let Some(state) = cursor.frame.get(Reg::NEW_TARGET).as_object() {
            self.next =
                feedback.start.get().wrapping_add(restore(cursor.cx, cursor.frame, feedback, state) as usize);
        }
        Ok(())
    }

    #[inline(always)]
    fn suspend(&mut self, state: Value, value: Value, point: u32) -> Result<(), Stop> {
        save(self.cursor.cx, self.cursor.frame, self.cursor.feedback(), state, point);
        self.return_op(value)
    }
}

fn restore(cx: &Cx, frame: Frame, feedback: Feedback, state: Object) -> Pc {
    let point = state.internal(coroutine::POINT).as_index().expect("only a suspended coroutine is resumed");
    let (point, sent) = (&feedback.code().resume_points[point], frame.get(Reg::THIS));
    let saved = state.internal(coroutine::REGISTERS).as_list().expect("a coroutine has a list");
    state.set_internal(cx, coroutine::POINT, coroutine::RUNNING.into());
    for (&reg, value) in point.saved.iter().zip(saved.iter()) {
        frame.set(reg, value);
    }
    frame.set(point.dst, sent);
    point.pc
}

fn save(cx: &Cx, frame: Frame, feedback: Feedback, state: Value, point: u32) {
    let state = state.as_object().expect("the operand is a coroutine");
    let saved = state.internal(coroutine::REGISTERS).as_list().expect("a coroutine has a list");
    for (index, &reg) in feedback.code().resume_points[point as usize].saved.iter().enumerate() {
        saved.set(cx, index, frame.get(reg));
    }
    state.set_internal(cx, coroutine::POINT, point.into());
}
