//! Calls. The site pushes the head of the callee's frame, and its stub goes on to the callee.

use colobus_abi::Special;
use colobus_bytecode::{IcId, Reg, RegList};
use colobus_masm::*;
use smallvec::SmallVec;

use super::Compiler;
use crate::generated::Calls;

impl Compiler<'_> {
    /// Leaves the stack pointer at the head of the frame that returned.
    fn push_and_call(&mut self, callee: Reg, this: Arg, new_target: Arg, args: RegList<'_>, ic: IcId) {
        // The stub has the callee and `this` as its inputs too.
        self.masm.mov(W64, T1, this);
        let mut words = SmallVec::<[Arg; 8]>::new();
        words.extend([Arg::Constant(args.len() as u64), new_target, T1.into()]);
        words.extend(args.iter().map(|argument| self.operand(argument)));
        if words.contains(&T0.into()) && self.cached != Some(callee) {
            self.masm.push_words(&words);
            words.clear();
        }
        self.load(T0, callee);
        words.insert(0, T0.into());
        self.masm.push_words(&words);
        let site = self.site();
        site.call_stub(&mut self.masm, ic);
        self.masm.load_table();
        site.check_result(&mut self.masm, RESULT);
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
        self.masm.choose_constructed();
        self.finish_call(dst);
    }
}
