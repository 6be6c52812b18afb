//! Entering the frame, and what it holds.

use colobus_abi::frame;
use colobus_masm::*;
use colobus_mir::Type;
use colobus_vm::compiled::{Service, layout};

use super::generated::Frames;
use super::{Generator, Operand};
use crate::form::Clobbers;

/// A frame this small that calls nothing fits in the stack's slack.
const MAX_UNCHECKED_SLOTS: usize = 256;

impl Generator<'_> {
    pub(super) fn prologue(&mut self) {
        let cell = Arg::Constant(self.settings.cell);
        if self.function.graph.capture.osr.is_some() {
            self.masm.store_word(slot(frame::POSITION), cell);
            return self.reset_stack();
        }
        self.masm.enter_frame(RDI, cell);
        if self.allocation.num_spillslots > 0 {
            self.reset_stack();
        }
        let calls = self.function.instrs.iter().any(|instr| instr.op.form().clobbers == Clobbers::All);
        if calls || self.allocation.num_spillslots > MAX_UNCHECKED_SLOTS {
            self.check_stack(RSP);
        }
    }

    /// Takes any interrupt, and checks that the stack reaches as far as a register says.
    pub(super) fn check_stack(&mut self, needed: Gpr) {
        let (is_due, unwind) = (self.masm.test_stack(), self.unwind);
        self.masm.detour_if(is_due, move |masm| {
            masm.call_service(Service::CheckStack, &[Arg::AddressOf(needed.at(0))]);
            let threw = masm.test_exception(SCRATCH);
            masm.branch(threw, unwind);
        });
    }
}

impl Frames for Generator<'_> {
    fn load_word(&mut self, dst: Operand, word: Operand) {
        self.copy(word.at, dst.at.expect("a result is no constant"));
    }

    fn load_frame_pointer(&mut self, dst: Gpr) {
        self.masm.mov(W64, dst, RBP);
    }

    fn osr_value(&mut self, dst: Gpr, index: u32, _: Type) {
        self.masm.mov(W64, dst, Word::OsrBuffer.address());
        self.masm.mov(W64, dst, dst.at(index as i32 * 8));
    }

    fn load_actual(&mut self, dst: Gpr, index: Gpr) {
        self.masm.mov(W64, dst, slot(frame::FIRST_ARGUMENT).indexed(index, 8));
    }

    fn select(&mut self, dst: Gpr, index: Gpr, values: &[Operand]) {
        values.iter().rev().for_each(|&value| self.masm.push_word(value));
        self.masm.mov(W64, dst, RSP.at(0).indexed(index, 8));
        self.reset_stack();
    }

    fn take_exception(&mut self, dst: Gpr) {
        self.masm.mov(W64, dst, CX.at(layout::CX_EXCEPTION));
        self.masm.store_imm(W64, CX.at(layout::CX_EXCEPTION), 0);
        let is_terminating = self.masm.test_exception(dst);
        self.masm.branch(is_terminating, self.unwind);
    }

    fn poll(&mut self) {
        // An overflow here could not reach the function's handlers, so only what was checked on entry is asked for.
        self.check_stack(RBP);
    }
}
