//! The code that every function shares: the ways between Rust and compiled code.
//!
//! A thunk that calls Rust first makes a frame, so that the stack can be walked, and then moves to the
//! thread's own stack, just below where Rust last entered compiled code.

use colobus_abi::value::INT32_TAG;
use colobus_abi::{Special, Types, frame};
use colobus_vm::compiled::{Service, layout, number_helper};
use colobus_vm::{Cx, Entries, Frame, Value};

use super::*;
use crate::Word;

/// What Rust tells a thunk to do with a frame.
#[repr(C)]
pub struct Continuation {
    /// What to return from it, or to have in `rax` when it goes on.
    pub value: Option<Value>,
    /// Where it goes on in baseline code, or zero if it returns.
    pub address: usize,
}

/// Every register, as a bailout found it.
#[repr(C)]
pub struct Registers {
    pub general: [u64; 16],
    pub floats: [u64; 16],
}

/// The functions that thunks call. The innermost frame, once one returns, is the one that it continues.
pub struct Callbacks {
    pub interpret: extern "C" fn(&Cx, Frame) -> Continuation,
    pub native: extern "C" fn(&Cx, Frame) -> Option<Value>,
    /// Takes an optimized frame, and the number of the exit that it took.
    pub bail_out: extern "C" fn(&Cx, Frame, &Registers, u32) -> Continuation,
    /// Takes an optimized frame whose code was invalidated, and the result of the call that it was in.
    pub invalidated: extern "C" fn(&Cx, Frame, &Registers) -> Continuation,
    /// Takes a frame that a bailout rebuilt, the frame that it seemed to have called, and that one's result.
    pub returned: extern "C" fn(&Cx, Frame, Frame, Option<Value>) -> Continuation,
}

/// Where the thunks are, from the start of their code.
pub struct Thunks {
    /// `extern "C" fn(&Cx, Frame, target: usize, word: u64) -> Option<Value>`. Calls the target with the
    /// word in `rdi`, and the frame's head as what it has pushed.
    pub enter: u32,
    /// A target for `enter` that takes a complete frame on from the address in `rdi`.
    pub resume: u32,
    /// Return addresses, which lead to the callbacks of the same names.
    pub invalidated: u32,
    pub returned: u32,
    entries: [u32; 3],
    words: Vec<(Word, u32)>,
}

/// What Rust may overwrite, but for the scratch register. An even number, which keeps the stack aligned.
const VOLATILE: [Gpr; 8] = [RAX, RCX, RDX, RSI, RDI, R8, R9, R10];

impl Thunks {
    pub fn assemble(callbacks: &Callbacks) -> (Assembly, Thunks) {
        let mut masm = Masm::new(false);
        let go_on = masm.label();
        let mut thunk = |emit: &dyn Fn(&mut Masm)| {
            masm.align(16);
            let start = masm.offset();
            emit(&mut masm);
            start
        };
        let thunks = Thunks {
            enter: thunk(&Masm::enter_thunk),
            resume: thunk(&|masm| masm.resume_thunk(go_on)),
            invalidated: thunk(&|masm| masm.bailout_thunk(callbacks.invalidated as usize, go_on)),
            returned: thunk(&|masm| masm.returned_thunk(callbacks.returned as usize, go_on)),
            entries: [
                thunk(&|masm| {
                    masm.entry_thunk(callbacks.interpret as usize);
                    masm.jump(go_on);
                }),
                thunk(&|masm| {
                    masm.entry_thunk(callbacks.native as usize);
                    masm.leave_and_return();
                }),
                thunk(&Masm::miss_thunk),
            ],
            words: vec![
                (Word::Runtime, thunk(&Masm::runtime_thunk)),
                (Word::Service, thunk(&|masm| masm.service_thunk(false))),
                (Word::ServiceKeepingFloats, thunk(&|masm| masm.service_thunk(true))),
                (Word::Barrier, thunk(&Masm::barrier_thunk)),
                (Word::NumberHelper, thunk(&Masm::number_thunk)),
                // Called with the callee's feedback in `rdi`, and the head of its frame pushed.
                (Word::Invoke, thunk(&Masm::jump_to_feedback)),
                (Word::Pad, thunk(&Masm::pad_thunk)),
                (Word::Truthy, thunk(&Masm::truthy_thunk)),
                (Word::Bailout, thunk(&|masm| masm.bailout_thunk(callbacks.bail_out as usize, go_on))),
            ],
        };
        (masm.finish(), thunks)
    }

    /// Tells a runtime where the thunks were installed.
    pub fn link(&self, cx: &Cx, base: usize) -> Entries {
        self.words.iter().for_each(|&(word, offset)| word.of(cx).set(base + offset as usize));
        let [interpreter, native, miss] = self.entries.map(|offset| base + offset as usize);
        Entries { interpreter, native, miss }
    }
}

impl Masm {
    fn enter_thunk(&mut self) {
        asm!(self
            ; push rbp; push rbx; push r12; push r13; push r14; push r15
            ; mov r15, rdi
            ; mov r14, QWORD INT32_TAG as i64
            ; push QWORD [r15 + layout::CX_MACHINE_STACK]
            ; mov [r15 + layout::CX_MACHINE_STACK], rsp
            ; mov rbp, [r15 + layout::CX_FRAME]
            ; lea rsp, [rsi + frame::CALLEE * 8]
            ; mov rdi, rcx
            ; call rdx
            ; mov rsp, [r15 + layout::CX_MACHINE_STACK]
            ; pop QWORD [r15 + layout::CX_MACHINE_STACK]
            ; pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp
            ; ret
        );
    }

    /// Ends in `go_on`, which acts on the [`Continuation`] in `rax` and `rdx`.
    fn resume_thunk(&mut self, go_on: Label) {
        asm!(self; lea rbp, [rsp - 8]; mov [r15 + layout::CX_FRAME], rbp; mov rdx, rdi);
        self.bind(go_on);
        asm!(self; mov rbp, [r15 + layout::CX_FRAME]; test rdx, rdx);
        self.skip_if(Cond::NOT_ZERO, Masm::leave_and_return);
        asm!(self
            ; mov rdi, [rbp + frame::OWNER * 8]
            ; mov r13, [rdi + layout::FEEDBACK_TABLE]
            ; mov ecx, [rdi + layout::FEEDBACK_FRAME_BYTES]
            ; neg rcx
            ; lea rsp, [rbp + rcx]
            ; jmp rdx
        );
    }

    fn leave_js_stack(&mut self) {
        asm!(self; mov [r15 + layout::CX_FRAME], rbp; mov rsp, [r15 + layout::CX_MACHINE_STACK]);
    }

    /// Calls with the context as the first argument.
    fn call_rust(&mut self, function: usize) {
        asm!(self; mov rdi, r15; mov rax, QWORD function as i64; call rax);
    }

    /// The start of a function that Rust runs.
    fn entry_thunk(&mut self, function: usize) {
        self.enter_frame(RDI, Arg::Constant(1));
        self.leave_js_stack();
        asm!(self; mov rsi, rbp);
        self.call_rust(function);
    }

    fn miss_thunk(&mut self) {
        self.enter_stub_frame();
        self.leave_js_stack();
        asm!(self; mov r8, rcx; mov rcx, rdx; mov rdx, rax; mov rsi, r12);
        self.call_rust(colobus_vm::ic::miss as *const () as usize);
        asm!(self; leave; test rax, rax; cmovz rdx, rax; test rdx, rdx);
        self.skip_if(Cond::NOT_ZERO, Masm::ret);
        self.mov(W64, RDI, RAX.at(layout::CALLABLE_FEEDBACK));
        self.jump_to_feedback();
    }

    /// Calls the glue in `rax` with the words that the caller pushed.
    fn runtime_thunk(&mut self) {
        self.enter_stub_frame();
        self.leave_js_stack();
        asm!(self; mov rdi, r15; lea rsi, [rbp + 16]; call rax; leave; ret);
    }

    /// Runs `body` with the volatile registers pushed, where the collector sees them.
    fn preserving(&mut self, keeps_floats: bool, body: impl FnOnce(&mut Masm)) {
        let floats =
            (0..if keeps_floats { 15 } else { 0 }).map(|index| (Xmm(index), RSP.at(i32::from(index) * 8)));
        VOLATILE.into_iter().for_each(|register| self.push(register));
        asm!(self; add rsp, BYTE -128);
        floats.clone().for_each(|(register, address)| self.store_double(address, register));
        body(self);
        floats.for_each(|(register, address)| self.sse(Sse::Load, register, address));
        asm!(self; sub rsp, BYTE -128);
        VOLATILE.into_iter().rev().for_each(|register| self.pop(register));
    }

    /// Calls the glue in the scratch register with three pushed words, and pops them.
    fn service_thunk(&mut self, keeps_floats: bool) {
        self.enter_stub_frame();
        self.leave_js_stack();
        self.preserving(
            keeps_floats,
            |masm| asm!(masm; mov rdi, r15; lea rsi, [rbp + 16]; call r11; mov r11, rax),
        );
        asm!(self; leave; ret 24);
    }

    /// Takes a pushed cell, and in the scratch register the address in it that was written.
    fn barrier_thunk(&mut self) {
        asm!(self; push rax; push r11; push QWORD [rsp + 24]);
        self.mov_imm(SCRATCH, Service::Barrier.function() as usize as u64);
        self.call(Word::ServiceKeepingFloats.address());
        asm!(self; ret 8);
    }

    /// Takes the helper's detail in the scratch register.
    fn number_thunk(&mut self) {
        asm!(self; push rbp; mov rbp, rsp; and rsp, BYTE -16);
        self.preserving(false, |masm| {
            asm!(masm; mov edi, r11d; mov rax, QWORD number_helper as *const () as i64; call rax);
        });
        self.leave_and_return();
    }

    /// Moves what a caller pushed down, to make room for the `ecx` parameters of the function in `rdi`.
    fn pad_thunk(&mut self) {
        const HEAD: i32 = frame::FIRST_ARGUMENT - frame::RETURN_ADDRESS;
        asm!(self
            ; mov edx, [rsp + (frame::ARGUMENT_COUNT - frame::RETURN_ADDRESS) * 8]
            ; mov rsi, rsp
            ; mov rax, rdx
            ; sub rax, rcx
            ; lea rsp, [rsp + rax * 8]
            ; xor eax, eax
            ; add edx, HEAD
            ; add ecx, HEAD
            ; copy:
            ; mov r11, [rsi + rax * 8]
            ; mov [rsp + rax * 8], r11
            ; inc eax
            ; cmp eax, edx
            ; jb BYTE <copy
            ; fill:
            ; mov QWORD [rsp + rax * 8], Special::Undefined as i32
            ; inc eax
            ; cmp eax, ecx
            ; jb BYTE <fill
            ; jmp QWORD [rdi + layout::FEEDBACK_ENTRY]
        );
    }

    /// Replaces the value in `rax` by its ToBoolean.
    fn truthy_thunk(&mut self) {
        self.materialize_boolean(RAX, |masm, no| masm.branch_truthy(RAX, Types::ANY, false, no));
        self.ret();
    }

    /// Jumped to from an optimized frame, with the number of any exit in the scratch register.
    fn bailout_thunk(&mut self, function: usize, go_on: Label) {
        // Every other register may be live, and this one's value is known.
        asm!(self; mov r14, rsp);
        self.leave_js_stack();
        asm!(self; sub rsp, size_of::<Registers>() as i32);
        for index in 0..16 {
            self.store(W64, RSP.at(i32::from(index) * 8), Gpr(index));
            self.store_double(RSP.at(128 + i32::from(index) * 8), Xmm(index));
        }
        self.store(W64, RSP.at(i32::from(RSP.0) * 8), TAG);
        asm!(self; mov r14, QWORD INT32_TAG as i64; mov rsi, rbp; mov rdx, rsp; mov ecx, r11d);
        self.call_rust(function);
        self.jump(go_on);
    }

    fn returned_thunk(&mut self, function: usize, go_on: Label) {
        asm!(self; mov rsi, rbp; lea rdx, [rsp - frame::CALLEE * 8]; mov rcx, rax);
        self.leave_js_stack();
        self.call_rust(function);
        self.jump(go_on);
    }
}
