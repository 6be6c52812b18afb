//! Frames, and calls to JavaScript and to Rust.

use colobus_abi::{Elements, Helper, Service, Special, Types, frame, layout};

use crate::target::{MACHINE_SP, RETURN_ADDRESS_BYTES, RUST_ARGUMENTS};
use crate::*;

/// Where the context keeps the address of a function that takes its operands as a run of words.
#[derive(Clone, Copy)]
pub struct Glue(Address);

impl Glue {
    /// The runtime function of the bytecode op with this number.
    pub fn op(number: u8) -> Glue {
        Glue(CX.at(layout::CX_GLUE + (Service::ALL.len() as i32 + i32::from(number)) * 8))
    }

    pub const TIER_UP: Glue = Glue(Word::TierUp.address());
}

impl From<Service> for Glue {
    fn from(service: Service) -> Glue {
        Glue(CX.at(layout::CX_GLUE + service as i32 * 8))
    }
}

/// A slot of a callee's frame, as the callee finds it before it has made that frame.
pub const fn pushed(index: i32) -> Address {
    SP.at((index - frame::CALLEE) * 8 + RETURN_ADDRESS_BYTES)
}

impl Masm {
    /// Starts a frame with its two header words.
    pub fn enter_frame(&mut self, owner: impl Into<Arg>, position: impl Into<Arg>) {
        self.link_frame();
        self.push_words(&[position.into(), owner.into()]);
    }

    pub fn enter_stub_frame(&mut self) {
        self.enter_frame(0, 1);
    }

    pub fn leave_and_return(&mut self) {
        self.leave_frame();
        self.ret();
    }

    /// Points `TABLE` at the running function's caches.
    pub fn load_table(&mut self) {
        self.mov(W64, TABLE, slot(frame::OWNER));
        self.mov(W64, TABLE, TABLE.at(layout::FEEDBACK_TABLE));
    }

    /// Leaves the code if a result is no value.
    pub fn unwind_unless_value(&mut self, result: Gpr) {
        let unwind = self.unwind();
        self.branch(Cond::threw(result), unwind);
    }

    /// Takes the pending exception, or leaves the function if the script is being stopped.
    pub fn take_exception(&mut self, dst: Gpr) {
        self.mov(W64, dst, CX.at(layout::CX_EXCEPTION));
        self.store(W64, CX.at(layout::CX_EXCEPTION), 0);
        self.unwind_unless_value(dst);
    }

    /// Calls, from a frame, with the words that the stack pointer points at, and leaves them there. Only `TABLE`
    /// is kept.
    pub fn call_glue(&mut self, glue: impl Into<Glue>) {
        self.mov(W64, SCRATCH, glue.into().0);
        self.call(Word::Runtime.address());
    }

    /// Runs the stubs of the cache entry in `ENTRY`, whose inputs are in place.
    pub fn call_stubs(&mut self) {
        self.mov(W64, STUB, ENTRY.at(layout::ENTRY_STUB));
        self.call(STUB.at(layout::STUB_CODE));
    }

    /// Calls with up to three words. The result is in the scratch register, and the others are kept.
    pub fn call_service(&mut self, glue: impl Into<Glue>, words: &[Arg]) {
        let mut padded = [Arg::Register(T0); 3];
        padded[..words.len()].copy_from_slice(words);
        self.push_words(&padded);
        self.call_pushed_service(glue.into(), self.kind == Kind::Function { keeps_floats: true });
    }

    pub(crate) fn call_pushed_service(&mut self, glue: Glue, keeps_floats: bool) {
        self.mov(W64, SCRATCH, glue.0);
        let thunk = if keeps_floats { Word::ServiceKeepingFloats } else { Word::Service };
        self.call_from_anywhere(thunk.address());
    }

    /// The result is in the scratch register, and the others are kept. If there is none, it leaves the code.
    pub fn call_helper(&mut self, helper: Helper, first: Arg, second: Arg) {
        self.call_service(helper.service(), &[first, second, helper.detail().into()]);
        self.unwind_unless_value(SCRATCH);
    }

    /// Calls a host's function of the doubles from `F0` on. Only `TABLE` and `STUB` are kept.
    pub fn call_numeric(&mut self, function: Arg) {
        self.mov(W64, SCRATCH, function);
        self.mov(W64, RUST_ARGUMENTS[0], SCRATCH.at(layout::NUMERIC_DATA));
        if SP == MACHINE_SP {
            self.mov(W64, ENTRY, SP);
        }
        self.use_machine_stack();
        self.call_from_anywhere(SCRATCH.at(layout::NUMERIC_ENTRY));
        if SP == MACHINE_SP {
            self.mov(W64, SP, ENTRY);
        }
        self.canonicalize(F0);
    }

    /// Where the two stacks share one pointer, moves it to just below where Rust last entered compiled code.
    pub(crate) fn use_machine_stack(&mut self) {
        if SP == MACHINE_SP {
            self.mov(W64, SP, CX.at(layout::CX_MACHINE_STACK));
        }
    }

    /// Goes on to the code of `FEEDBACK`, from the start of code that was called with the head of its frame pushed.
    pub fn jump_to_feedback(&mut self) {
        self.mov(W32, T2, FEEDBACK.at(layout::FEEDBACK_PARAMETER_COUNT));
        self.skip_if(W32.above(T2, pushed(frame::ARGUMENT_COUNT)), |masm| {
            masm.jump_to(FEEDBACK.at(layout::FEEDBACK_ENTRY));
        });
        self.jump_to(Word::Pad.address());
    }

    /// Calls the code of `FEEDBACK`, with the head of its frame and `count` arguments pushed.
    pub fn call_feedback(&mut self, count: u32) {
        self.mov(W32, T2, FEEDBACK.at(layout::FEEDBACK_PARAMETER_COUNT));
        self.mov(W64, T0, FEEDBACK.at(layout::FEEDBACK_ENTRY));
        self.select(W32.above(T2, count), W64, T0, Word::Pad.address(), T0);
        self.call(T0);
    }

    /// Loads the list and the length of a dense array or of `arguments`. Fails if the `length` of
    /// `arguments` was changed, or the stack's slack has no room for the list.
    pub fn load_argument_list(&mut self, list: Gpr, count: Gpr, object: Gpr, kinds: Elements, fail: Label) {
        self.load_elements(list, object, kinds);
        self.mov(W32, count, list.at(layout::LIST_LEN));
        self.branch(W32.above(count, frame::MAX_APPLIED), fail);
        if kinds == Elements::OBJECT {
            self.box_int32(SCRATCH, count);
            self.branch(!W64.equal(SCRATCH, object.at(layout::field(0))), fail);
        }
    }

    /// Pushes a list's values as arguments, with undefined for holes.
    pub fn push_list(&mut self, list: Gpr, count: Gpr) {
        self.mov(W32, SCRATCH, count);
        let next = self.here();
        self.skip_if(W32.zero(SCRATCH), |masm| {
            masm.sub(W32, SCRATCH, SCRATCH, 1);
            masm.push(item(list, SCRATCH));
            masm.branch(!W64.equal(SP.at(0), Special::Hole), next);
            masm.store(W64, SP.at(0), Special::Undefined);
            masm.jump(next);
        });
    }

    /// Straight after a construction, replaces a result that is no object by the callee's `this`.
    pub fn choose_constructed(&mut self) {
        let done = self.label();
        self.branch_types(RESULT, Types::ANY, Types::OBJECT, true, done);
        self.mov(W64, RESULT, SP.at((frame::THIS - frame::CALLEE) * 8));
        self.bind(done);
    }
}

impl Cond {
    /// A call's result says that an exception is pending, or that the script is being stopped.
    pub fn threw(result: Gpr) -> Cond {
        W64.zero(result)
    }

    /// A debugger is to hear of each waypoint in this frame.
    pub fn is_stepping() -> Cond {
        !W64.below(FP, CX.at(layout::CX_STEP_LIMIT))
    }

    /// The JS stack is full, or an interrupt is waiting.
    pub fn is_poll_due() -> Cond {
        W64.below(SP, CX.at(layout::CX_STACK_LIMIT))
    }
}
