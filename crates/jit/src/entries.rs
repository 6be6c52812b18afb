//! The functions that thunks call.

use colobus_masm::{Callbacks, Continuation, Registers};
use colobus_vm::interpreter::{self, Stop};
use colobus_vm::{Cx, Frame, Value};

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

extern "C" fn bail_out(_: &Cx, _: Frame, _: &Registers, _: u32) -> Continuation {
    unreachable!()
}
extern "C" fn invalidated(_: &Cx, _: Frame, _: &Registers) -> Continuation {
    unreachable!()
}
extern "C" fn returned(_: &Cx, _: Frame, _: Frame, _: Option<Value>) -> Continuation {
    unreachable!()
}

pub extern "C" fn tier_up(cx: &Cx, _: *const u64) -> Option<Value> {
    cx.running().budget.set(i32::MAX);
    Some(Value::UNDEFINED)
}
