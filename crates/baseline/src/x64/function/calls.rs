//! Calls. The site pushes the head of the callee's frame, and its stub goes on to the callee.

use colobus_abi::{Special, frame};
use colobus_bytecode::{IcId, Reg, RegList};
use colobus_masm::*;

use super::Compiler;
use crate::generated::Calls;

impl Compiler<'_> {
    /// Leaves the stack pointer at the head of the frame that returned.
    fn push_and_call(&mut self, callee: Reg, this: Arg, new_target: Arg, args: RegList<'_>, ic: IcId) {
        args.iter().rev().for_each(|argument| self.masm.push_word(self.operand(argument)));
        self.masm.load_word(RDX, this);
        self.masm.push_words(&[Arg::Constant(args.len() as u64), new_target, RDX.into()]);
        self.load(RAX, callee);
        self.masm.push(RAX);
        let site = self.site();
        site.call_stub(&mut self.masm, ic);
        self.masm.load_table();
        site.check_result(&mut self.masm, RAX);
    }

    fn finish_call(&mut self, dst: Reg) {
        self.reset_stack();
        self.store(dst);
    }
}

impl Calls for Compiler<'_> {
    fn call(&mut self, dst: Reg, callee: Reg, args: RegList<'_>, ic: IcId) {
        self.push_and_call(callee, Special::Undefined.into(), Special::Undefined.into(), args, ic);
        self.finish_call(dst);
    }

    fn call_method(&mut self, dst: Reg, callee: Reg, this: Reg, args: RegList<'_>, ic: IcId) {
        self.push_and_call(callee, self.operand(this), Special::Undefined.into(), args, ic);
        self.finish_call(dst);
    }

    fn new_op(&mut self, dst: Reg, callee: Reg, new_target: Reg, args: RegList<'_>, ic: IcId) {
        self.push_and_call(callee, Special::Hole.into(), self.operand(new_target), args, ic);
        self.masm.choose_constructed(RSP.at((frame::THIS - frame::CALLEE) * 8));
        self.finish_call(dst);
    }
}
