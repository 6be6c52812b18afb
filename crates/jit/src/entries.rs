//! The functions that thunks call.

use colobus_bytecode::Reg;
use colobus_masm::{Callbacks, Registers};
use colobus_vm::interpreter::{self, Stop};
use colobus_vm::{Cx, Frame, Value};

use crate::engine::access;
use crate::{Engine, bailout};

/// What Rust tells a thunk to do with the innermost frame.
#[repr(C)]
pub struct Continuation {
    /// What to return from it, or to have as the last result when it goes on.
    pub value: Option<Value>,
    /// Where it goes on in baseline code, or zero if it returns.
    pub address: usize,
}

pub fn callbacks() -> Callbacks {
    Callbacks {
        interpret: interpret as *const () as usize,
        native: native as *const () as usize,
        bail_out: bail_out as *const () as usize,
        invalidated: invalidated as *const () as usize,
        returned: returned as *const () as usize,
        miss: colobus_vm::ic::miss as *const () as usize,
        number: colobus_vm::compiled::number_helper as *const () as usize,
    }
}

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
    let address = access(cx).frames().nth(1).and_then(|(frame, _)| Engine::of(cx).tier_up(cx, frame));
    address.map_or(Value::UNDEFINED.bits(), |address| address as u64)
}
