//! Calls. An interpreted callee runs in the same loop as its caller.

use colobus_abi::frame as slot;
use colobus_bytecode::Reg;

use super::generated::Calls;
use super::{Interpreter, Stop};
use crate::ic::IcEntry;
use crate::{Cx, Frame, JsResult, Object, Tier, Value, ops, tuning};

impl Calls for Interpreter<'_> {
    #[inline(always)]
    fn call(&mut self, callee: Value, args: &[u16], ic: &IcEntry) -> Result<(), Stop> {
        self.call_method(callee, Value::UNDEFINED, args, ic)
    }

    #[inline(always)]
    fn call_method(&mut self, callee: Value, this: Value, args: &[u16], _: &IcEntry) -> Result<(), Stop> {
        self.cursor.note_position();
        match callee.as_object().filter(|callee| callee.is_callable()) {
            Some(callee) => self.push_frame(callee, this, Value::UNDEFINED, args),
            None => Err(ops::throw_bad_callee(self.cursor.cx, callee, false).into()),
        }
    }

    #[inline(always)]
    fn new_op(&mut self, callee: Value, new_target: Value, args: &[u16], _: &IcEntry) -> Result<(), Stop> {
        self.cursor.note_position();
        match callee.as_object().filter(|callee| callee.is_constructor()) {
            Some(callee) => {
                self.push_frame(callee, self.cursor.cx.create_this(callee, new_target)?, new_target, args)
            }
            None => Err(ops::throw_bad_callee(self.cursor.cx, callee, true).into()),
        }
    }
}

impl Interpreter<'_> {
    #[inline(always)]
    fn push_frame(
        &mut self,
        callee: Object,
        this: Value,
        new_target: Value,
        args: &[u16],
    ) -> Result<(), Stop> {
        let (cx, caller, feedback) = (self.cursor.cx, self.cursor.frame, callee.feedback());
        let padded = args.len().max(feedback.parameter_count as usize);
        // SAFETY: the stack's slack has room for any instruction's arguments, which are filled in at once.
        let frame = unsafe {
            Frame::below(caller.address() - self.cursor.feedback().frame_bytes.get() as usize, padded)
        };
        frame.set_head(callee.into(), this, new_target, args.len(), padded);
        for (index, &reg) in args.iter().enumerate() {
            frame.set_word(slot::FIRST_ARGUMENT + index as i32, caller.word((reg as i16).into()));
            // Vectorizing a loop this short would only slow it down.
            std::hint::black_box(());
        }
        if feedback.tier.get() != Tier::Interpreter || feedback.budget.get() < tuning::CALL_COST {
            let result = call_elsewhere(cx, frame, callee)?;
            self.finish_call(frame, result);
            return Ok(());
        }
        feedback.budget.set(feedback.budget.get() - tuning::CALL_COST);
        frame.link(Some(caller), feedback);
        frame.set_word(slot::RETURN_ADDRESS, self.next as u64);
        self.switch_to(frame, feedback.start.get());
        super::enter(cx, frame, feedback).map_err(|thrown| {
            self.pop_frame();
            thrown.into()
        })
    }

    /// Stores the result of a call. `next` is just after the call, and `frame` was the callee's.
    #[inline(always)]
    pub(super) fn finish_call(&mut self, frame: Frame, result: Value) {
        // SAFETY: an instruction's last unit is the register that it writes.
        let (dst, is_new) =
            (Reg(unsafe { self.next.sub(1).read() } as i16), !frame.get(Reg::NEW_TARGET).is_undefined());
        self.cursor.frame.set(dst, if is_new && !result.is_object() { frame.get(Reg::THIS) } else { result });
    }
}

/// Calls a native, compiled code, or a function that is about to change tier.
#[inline(never)]
fn call_elsewhere(cx: &Cx, frame: Frame, callee: Object) -> JsResult<Value> {
    cx.run_frame(frame, callee)
}
