//! Entering the frame, and what it holds.

use colobus_abi::{Service, frame};
use colobus_masm::*;
use colobus_mir::Type;

use super::generated::Frames;
use super::{Generator, Operand, words};
use crate::form::Clobbers;

/// A frame this small that calls nothing fits in the stack's slack.
const MAX_UNCHECKED_SLOTS: usize = 256;

impl Generator<'_> {
    pub(super) fn prologue(&mut self) {
        let cell = Arg::Constant(self.settings.cell);
        if self.function.graph.capture.osr.is_some() {
            self.masm.store(W64, slot(frame::POSITION), cell);
            return self.reset_stack();
        }
        self.masm.enter_frame(FEEDBACK, cell);
        if self.allocation.num_spillslots > 0 {
            self.reset_stack();
        }
        let calls = self.function.instrs.iter().any(|instr| instr.op.form().clobbers == Clobbers::All);
        if calls || self.allocation.num_spillslots > MAX_UNCHECKED_SLOTS {
            self.check_stack(SP);
        }
    }

    /// Takes any interrupt, and checks that the stack reaches as far as a register says.
    pub(super) fn check_stack(&mut self, needed: Gpr) {
        self.masm.detour_if(Cond::is_poll_due(), move |masm| {
            masm.call_service(Service::CheckStack, &[Arg::AddressOf(needed.at(0))]);
            masm.unwind_unless_value(SCRATCH);
        });
    }
}

impl Frames for Generator<'_> {
    fn load_word(&mut self, dst: Operand, word: Operand) {
        self.masm.load_word(dst.at, word);
    }

    fn load_frame_pointer(&mut self, dst: Gpr) {
        self.masm.mov(W64, dst, FP);
    }

    fn osr_value(&mut self, dst: Gpr, index: u32, _: Type) {
        self.masm.mov(W64, dst, Word::OsrBuffer.address());
        self.masm.mov(W64, dst, dst.at(index as i32 * 8));
    }

    fn load_actual(&mut self, dst: Gpr, index: Gpr) {
        self.masm.mov(W64, dst, slot(frame::FIRST_ARGUMENT).indexed(index, 8));
    }

    fn select(&mut self, dst: Gpr, index: Gpr, values: &[Operand]) {
        self.masm.push_words(&words(&[], values));
        self.masm.mov(W64, dst, SP.at(0).indexed(index, 8));
        self.reset_stack();
    }

    fn take_exception(&mut self, dst: Gpr) {
        self.masm.take_exception(dst);
    }

    fn heed_debugger(&mut self) {
        self.exit_if(Cond::is_stepping());
    }

    fn poll(&mut self) {
        // An overflow here could not reach the function's handlers, so only what was checked on entry is asked for.
        self.check_stack(FP);
    }
}
