//! The functions that thunks call.

use colobus_bytecode::Reg;
use colobus_masm::{Callbacks, Continuation, Registers};
use colobus_vm::interpreter::{self, Stop};
use colobus_vm::{Cx, Frame, Value};

use crate::{Engine, bailout};

pub const CALLBACKS: Callbacks = Callbacks { interpret, native, bail_out, invalidated, returned };

extern "C" fn interpret(cx: &Cx, frame: Frame) -> Continuation {
    let stop = interpreter::run(cx, frame);
    cx.set_frame(frame);
    match stop {
        Stop::Throw => Continuation { value: None, address: 0 },
        Stop::Return(value) => Continuation { value: Some(value), address: 0 },
        Stop::Continue(address) => Continuation { value: None, address },
    }
}

extern "C" fn native(cx: &Cx, frame: Frame) -> Option<Value> {
    cx.run_native(frame).ok()
}

extern "C" fn bail_out(cx: &Cx, frame: Frame, registers: &Registers, exit: u32) -> Continuation {
    Engine::of(cx).bail_out(cx, frame, registers, exit)
}

extern "C" fn invalidated(cx: &Cx, frame: Frame, registers: &Registers) -> Continuation {
    Engine::of(cx).leave_invalidated(cx, frame, registers)
}

extern "C" fn returned(_: &Cx, frame: Frame, callee: Frame, result: Option<Value>) -> Continuation {
    bailout::finish_call(frame, result, callee.get(Reg::THIS))
}

/// Gives the address at which the calling frame is to go on, or the bits of undefined.
pub extern "C" fn tier_up(cx: &Cx, _: *const u64) -> u64 {
    let address = cx.frame().and_then(Frame::caller).and_then(|frame| Engine::of(cx).tier_up(cx, frame));
    address.map_or(Value::UNDEFINED.bits(), |address| address as u64)
}
