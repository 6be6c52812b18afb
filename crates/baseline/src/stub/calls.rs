//! Calls. At a call site, a stub rewrites what the site pushed, and jumps to the callee.

use colobus_abi::value::box_int32;
use colobus_abi::{Class, Elements, ResumeMode, Special, coroutine, frame, layout};
use colobus_cacheir::{Calls, Field, Id};
use colobus_masm::*;

use super::{Compiler, TEMP, data, reg};

impl Compiler {
    /// Calls from a frame of the stub's own, since the site has pushed nothing.
    fn call_accessor(&mut self, callee: Id, this: Id, args: &[Arg]) {
        self.count_hit();
        self.masm.enter_stub_frame();
        self.masm.push_words(args);
        self.push_head(callee, this, Arg::Constant(args.len() as u64));
        self.load_feedback(callee);
        self.masm.call(Word::Invoke.address());
        self.masm.leave_frame();
        self.masm.load_table();
        self.masm.ret();
    }

    fn load_feedback(&mut self, callee: Id) {
        self.masm.mov(W64, FEEDBACK, self.fork.map_or(reg(callee).at(layout::CALLABLE_FEEDBACK), data));
    }

    fn push_head(&mut self, callee: Id, this: Id, count: Arg) {
        self.masm.push_words(&[reg(callee).into(), count, Special::Undefined.into(), reg(this).into()]);
    }
}

impl Calls for Compiler {
    fn use_feedback(&mut self, feedback: Field) {
        self.fork = Some(feedback);
    }

    fn call(&mut self, callee: Id) {
        self.count_hit();
        self.load_feedback(callee);
        self.masm.jump_to_feedback();
    }

    fn construct(&mut self, callee: Id, shape: Field) {
        // The size is the shape's to say, so the size class is found at run time.
        let [object, size] = [T5, T6];
        let shape = data(shape);
        self.masm.mov(W32, size, shape);
        self.masm.mov(W64, SCRATCH, CX.at(layout::CX_HEAP_BASE));
        self.masm.mov(W32, size, SCRATCH.at(layout::SHAPE_INLINE_CAPACITY).indexed(size, 8));
        self.masm.allocate_object(object, size, TEMP);
        self.masm.mov(W64, SCRATCH, (Class::Ordinary as u64) << 32);
        self.masm.or(W64, SCRATCH, SCRATCH, shape);
        self.masm.store_words(object.at(0), &[SCRATCH.into(), Arg::Constant(0)]);
        self.masm.store(W64, pushed(frame::THIS), object);
        self.call(callee);
    }

    fn call_getter(&mut self, callee: Id, this: Id) {
        self.call_accessor(callee, this, &[]);
    }

    fn call_setter(&mut self, callee: Id, this: Id, value: Id) {
        self.call_accessor(callee, this, &[reg(value).into()]);
    }

    fn call_forward(&mut self, callee: Id, this: Id, skip: u32, count: u32) {
        let return_address = self.masm.take_return_address(TEMP);
        self.masm.add(W64, SP, SP, (frame::FIRST_ARGUMENT - frame::CALLEE + skip as i32) * 8);
        self.push_head(callee, this, (count - skip).into());
        self.masm.give_return_address(return_address);
        self.call(callee);
    }

    fn resume_generator(&mut self, generator: Id, sent: Id) {
        let field = |index| reg(generator).at(layout::field(index));
        self.count_hit();
        self.masm.store(W64, field(coroutine::MODE), Arg::Constant(box_int32(ResumeMode::Next as i32)));
        self.masm.store(W64, pushed(frame::THIS), reg(sent));
        self.masm.store(W64, pushed(frame::NEW_TARGET), reg(generator));
        self.masm.mov(W64, FEEDBACK, field(coroutine::CALLEE));
        self.masm.store(W64, pushed(frame::CALLEE), FEEDBACK);
        self.masm.mov(W64, FEEDBACK, FEEDBACK.at(layout::CALLABLE_FEEDBACK));
        self.masm.jump_to_feedback();
    }

    fn call_apply(&mut self, callee: Id, this: Id, list: Id, kinds: Elements) {
        let [items, count] = [T5, T6];
        self.masm.load_argument_list(items, count, reg(list), kinds, self.fail);
        let return_address = self.masm.take_return_address(TEMP);
        self.masm.push_list(items, count);
        self.push_head(callee, this, count.into());
        self.masm.give_return_address(return_address);
        self.call(callee);
    }
}
