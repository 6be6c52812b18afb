//! Calls to JavaScript and to the runtime.

use colobus_abi::{Helper, Special, frame};
use colobus_bytecode::Op as Bytecode;
use colobus_masm::*;
use colobus_mir::{Area, Target};
use colobus_vm::compiled::{Service, helper, helper_detail, layout};
use colobus_vm::ops::GLUE;

use super::generated::Calls;
use super::{Generator, Operand};

impl Generator<'_> {
    pub(super) fn push_all(&mut self, words: &[Operand]) {
        words.iter().rev().for_each(|&word| self.masm.push_word(word));
    }

    fn call_service(&mut self, service: Service, head: [Arg; 2], list: &[Operand]) {
        self.push_all(list);
        self.masm.push_words(&[head[0], head[1], Arg::Constant(list.len() as u64)]);
        self.masm.call_glue(service.function());
    }

    /// Calls `rax`, with `rdx` as `this`, and the values that are `rsi` items from the list in `rcx`.
    fn apply(&mut self) {
        self.masm.push_list(RCX, RSI);
        self.masm.push_words(&[RAX.into(), RSI.into(), Special::Undefined.into(), RDX.into()]);
        self.masm.mov(W64, RDI, RAX.at(layout::CALLABLE_FEEDBACK));
        self.masm.call(Word::Invoke.address());
        self.after_call(|_| {});
    }

    fn call_helper(&mut self, which: Helper, first: Arg, second: Arg) {
        self.masm.push_words(&[first, second, Arg::Constant(helper_detail(which).into())]);
        self.masm.call_glue(helper(which));
    }
}

impl Calls for Generator<'_> {
    fn call(
        &mut self,
        callee: Arg,
        this: Arg,
        new_target: Arg,
        args: &[Operand],
        target: Target,
        constructs: bool,
    ) {
        if let Target::Known { parameter_count, .. } = target {
            (args.len()..parameter_count as usize).for_each(|_| self.masm.push_word(Special::Undefined));
        }
        self.push_all(args);
        self.masm.push_words(&[callee, Arg::Constant(args.len() as u64), new_target, this]);
        if let Target::Known { feedback, .. } = target {
            self.masm.mov_imm(RDI, feedback);
            self.masm.call(RDI.at(layout::FEEDBACK_ENTRY));
        } else {
            let callee = self.masm.in_register(callee);
            self.masm.mov(W64, RDI, callee.at(layout::CALLABLE_FEEDBACK));
            self.masm.mov(W32, RCX, RDI.at(layout::FEEDBACK_PARAMETER_COUNT));
            self.masm.mov(W64, RAX, RDI.at(layout::FEEDBACK_ENTRY));
            self.masm.alu_imm(Alu::Cmp, W32, RCX, args.len() as i32);
            self.masm.move_if(Cond::Above, W64, RAX, Word::Pad.address());
            self.masm.call(RAX);
        }
        self.after_call(|masm| {
            _ = constructs.then(|| masm.choose_constructed(RSP.at((frame::THIS - frame::CALLEE) * 8)))
        });
    }

    fn call_with_list(&mut self) {
        self.masm.mov(W32, RSI, RCX.at(layout::LIST_LEN));
        self.apply();
    }

    fn call_with_actuals(&mut self) {
        self.masm.mov(W32, RSI, slot(frame::ARGUMENT_COUNT));
        self.masm.lea(W64, RCX, slot(frame::FIRST_ARGUMENT).plus(-layout::LIST_ITEMS));
        self.apply();
    }

    fn call_anything(&mut self, callee: Arg, word: Arg, args: &[Operand], constructs: bool) {
        self.call_service(if constructs { Service::Construct } else { Service::Call }, [callee, word], args);
        self.after_call(|_| {});
    }

    fn new_arguments(&mut self, callee: Arg, args: &[Operand], is_strict: bool, is_inlined: bool) {
        let is_strict = Arg::Constant(is_strict.into());
        if is_inlined {
            self.call_service(Service::NewArguments, [callee, is_strict], args);
        } else {
            self.masm.push_words(&[callee, is_strict, RBP.into()]);
            self.masm
                .call_glue(GLUE[Bytecode::NewArguments as usize].expect("the op has a runtime function"));
        }
        self.reset_stack();
    }

    fn call_numeric(&mut self, function: Arg) {
        self.masm.call_numeric(function);
        self.masm.canonicalize(XMM0);
    }

    fn runtime(&mut self, words: &[Operand], op: Bytecode, _: Area) {
        self.push_all(words);
        self.masm.call_glue(GLUE[op as usize].expect("the op has a runtime function"));
        self.after_call(|_| {});
    }

    fn helper(&mut self, first: Arg, second: Arg, which: Helper) {
        self.call_helper(which, first, second);
        self.reset_stack();
    }

    fn throwing_helper(&mut self, first: Arg, second: Arg, which: Helper) {
        self.call_helper(which, first, second);
        self.after_call(|_| {});
    }
}
