//! Calls to JavaScript and to the runtime.

use colobus_abi::{Helper, Leaf, Service, Special, frame, layout};
use colobus_bytecode::Op as Bytecode;
use colobus_masm::*;
use colobus_mir::{Area, Target, Type};

use super::generated::Calls;
use super::{Generator, Operand, words};

impl Generator<'_> {
    /// Calls a function that may throw, or invalidate this code.
    fn call_glue(&mut self, glue: impl Into<Glue>, words: &[Arg]) {
        self.masm.push_words(words);
        self.masm.call_glue(glue);
        self.after_call(|_| {});
    }

    /// Calls a function that gives a value unless the script is being stopped.
    pub(super) fn call_harmless(&mut self, glue: impl Into<Glue>, words: &[Arg]) {
        self.masm.push_words(words);
        self.masm.call_glue(glue);
        self.masm.unwind_unless_value(RESULT);
        self.reset_stack();
    }

    /// Calls `T0`, with `T1` as `this`, and the values that are `T3` items from the list in `T2`.
    fn apply(&mut self) {
        self.masm.push_list(T2, T3);
        self.masm.push_words(&[T0.into(), T3.into(), Special::Undefined.into(), T1.into()]);
        self.masm.mov(W64, FEEDBACK, T0.at(layout::CALLABLE_FEEDBACK));
        self.masm.call(Word::Invoke.address());
        self.after_call(|_| {});
    }
}

pub(super) fn count(list: &[Operand]) -> Arg {
    Arg::Constant(list.len() as u64)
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
        let mut pushed = words(&[callee, count(args), new_target, this], args);
        if let Target::Known { feedback, parameter_count, .. } = target {
            pushed.extend((args.len()..parameter_count as usize).map(|_| Special::Undefined.into()));
            self.masm.push_words(&pushed);
            self.masm.mov(W64, FEEDBACK, feedback);
            self.masm.call(FEEDBACK.at(layout::FEEDBACK_ENTRY));
        } else {
            self.masm.push_words(&pushed);
            let function = if let Arg::Register(register) = callee { register } else { FEEDBACK };
            self.masm.mov(W64, function, callee);
            self.masm.mov(W64, FEEDBACK, function.at(layout::CALLABLE_FEEDBACK));
            self.masm.call_feedback(args.len() as u32);
        }
        self.after_call(|masm| {
            if constructs {
                masm.choose_constructed();
            }
        });
    }

    fn call_with_list(&mut self) {
        self.masm.mov(W32, T3, T2.at(layout::LIST_LEN));
        self.apply();
    }

    fn call_with_actuals(&mut self) {
        self.masm.mov(W32, T3, slot(frame::ARGUMENT_COUNT));
        self.masm.mov(W64, T2, Arg::AddressOf(slot(frame::FIRST_ARGUMENT).plus(-layout::LIST_ITEMS)));
        self.apply();
    }

    fn call_anything(&mut self, callee: Arg, word: Arg, args: &[Operand], constructs: bool) {
        let service = if constructs { Service::Construct } else { Service::Call };
        self.call_glue(service, &words(&[callee, word, count(args)], args));
    }

    fn new_arguments(&mut self, callee: Arg, args: &[Operand], is_strict: bool, is_inlined: bool) {
        let is_strict = Arg::Constant(is_strict.into());
        if is_inlined {
            self.call_harmless(Service::NewArguments, &words(&[callee, is_strict, count(args)], args));
        } else {
            self.call_harmless(Glue::op(Bytecode::NewArguments as u8), &[callee, is_strict, FP.into()]);
        }
    }

    fn call_numeric(&mut self, function: Arg) {
        self.masm.call_numeric(function);
    }

    fn runtime(&mut self, operands: &[Operand], op: Bytecode, _: Area) {
        self.call_glue(Glue::op(op as u8), &words(&[], operands));
    }

    fn cache(&mut self, entry: Arg) {
        self.masm.mov(W64, ENTRY, entry);
        self.masm.call_stubs();
        self.after_call(|_| {});
    }

    fn reading_leaf(&mut self, leaf: Leaf, _: Area, ty: Type) {
        self.writing_leaf(leaf, ty);
    }

    fn writing_leaf(&mut self, leaf: Leaf, _: Type) {
        self.masm.mov(W64, SCRATCH, leaf.entry as u64);
        self.masm.call(Word::Leaf.address());
    }

    fn helper(&mut self, first: Arg, second: Arg, helper: Helper) {
        self.call_harmless(helper.service(), &[first, second, helper.detail().into()]);
    }

    fn throwing_helper(&mut self, helper: Helper) {
        let done = self.masm.label();
        if helper == Helper::Concat {
            let call = self.masm.label();
            self.masm.try_make_rope(RESULT, [T1, T2], [T3, T4], call);
            self.masm.jump(done);
            self.masm.bind(call);
        }
        self.call_glue(helper.service(), &[T1.into(), T2.into(), helper.detail().into()]);
        self.masm.bind(done);
    }
}
