//! Calls. At a call site, a stub rewrites what the site pushed, and jumps to the callee.

use colobus_abi::value::box_int32;
use colobus_abi::{Class, Elements, ResumeMode, Special, coroutine, frame};
use colobus_cacheir::{Calls, Field, Id};
use colobus_masm::*;
use colobus_vm::compiled::layout;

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
        self.masm.mov(W64, RDI, self.fork.map_or(reg(callee).at(layout::CALLABLE_FEEDBACK), data));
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
        let (object, size, shape) = (R8, R9, data(shape));
        self.masm.mov(W32, size, shape);
        self.masm.mov(W64, SCRATCH, CX.at(layout::CX_HEAP_BASE));
        self.masm.mov(W32, size, SCRATCH.at(layout::SHAPE_INLINE_CAPACITY).indexed(size, 8));
        self.masm.allocate_object(object, size, TEMP);
        self.masm.mov_imm(SCRATCH, (Class::Ordinary as u64) << 32);
        self.masm.alu(Alu::Or, W64, SCRATCH, shape);
        self.masm.store(W64, object.at(0), SCRATCH);
        self.masm.store_imm(W64, object.at(layout::OBJECT_SLOTS), 0);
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
        self.masm.mov(W64, TEMP, pushed(frame::RETURN_ADDRESS));
        self.masm.lea(W64, RSP, pushed(frame::FIRST_ARGUMENT + skip as i32));
        self.push_head(callee, this, Arg::Constant((count - skip).into()));
        self.masm.push(TEMP);
        self.call(callee);
    }

    fn resume_generator(&mut self, generator: Id, sent: Id) {
        let field = |index| reg(generator).at(layout::field(index));
        self.count_hit();
        self.masm.store_word(field(coroutine::MODE), Arg::Constant(box_int32(ResumeMode::Next as i32)));
        self.masm.store(W64, pushed(frame::THIS), reg(sent));
        self.masm.store(W64, pushed(frame::NEW_TARGET), reg(generator));
        self.masm.mov(W64, RDI, field(coroutine::CALLEE));
        self.masm.store(W64, pushed(frame::CALLEE), RDI);
        self.masm.mov(W64, RDI, RDI.at(layout::CALLABLE_FEEDBACK));
        self.masm.jump_to_feedback();
    }

    fn call_apply(&mut self, callee: Id, this: Id, list: Id, kinds: Elements) {
        let (items, count) = (R8, R9);
        self.masm.load_argument_list(items, count, reg(list), kinds, self.fail);
        self.masm.pop(TEMP);
        self.masm.push_list(items, count);
        self.push_head(callee, this, count.into());
        self.masm.push(TEMP);
        self.call(callee);
    }
}
