//! Frames, and calls to JavaScript and to Rust.

use colobus_abi::{Elements, Helper, Special, Types, frame};
use colobus_vm::compiled::{Service, helper, helper_detail, layout};
use colobus_vm::ops::Glue;

use super::*;
use crate::Word;

/// A word to be stored or passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arg {
    Register(Gpr),
    Memory(Address),
    Constant(u64),
    AddressOf(Address),
}

impl From<Gpr> for Arg {
    fn from(register: Gpr) -> Arg {
        Arg::Register(register)
    }
}

impl From<Address> for Arg {
    fn from(address: Address) -> Arg {
        Arg::Memory(address)
    }
}

impl From<Special> for Arg {
    fn from(special: Special) -> Arg {
        Arg::Constant(special.bits())
    }
}

impl Arg {
    fn as_immediate(self) -> Option<i32> {
        if let Arg::Constant(bits) = self { i32::try_from(bits as i64).ok() } else { None }
    }
}

impl Masm {
    pub fn load_word(&mut self, dst: Gpr, word: impl Into<Arg>) {
        match word.into() {
            Arg::Register(register) => self.mov(W64, dst, register),
            Arg::Memory(address) => self.mov(W64, dst, address),
            Arg::Constant(bits) => self.mov_imm(dst, bits),
            Arg::AddressOf(address) => self.lea(W64, dst, address),
        }
    }

    /// The register that holds a word, which is the scratch one unless it is in another already.
    pub fn in_register(&mut self, word: Arg) -> Gpr {
        let register = if let Arg::Register(register) = word { register } else { SCRATCH };
        self.load_word(register, word);
        register
    }

    pub fn store_word(&mut self, dst: Address, word: impl Into<Arg>) {
        let word = word.into();
        match word.as_immediate() {
            Some(immediate) => self.store_imm(W64, dst, immediate),
            None => {
                let register = self.in_register(word);
                self.store(W64, dst, register);
            }
        }
    }

    pub fn push_word(&mut self, word: impl Into<Arg>) {
        let word = word.into();
        match (word, word.as_immediate()) {
            (_, Some(immediate)) => self.push_imm(immediate),
            (Arg::Memory(address), _) => self.push(address),
            _ => {
                let register = self.in_register(word);
                self.push(register);
            }
        }
    }

    /// Pushes words so that the first is at the lowest address.
    pub fn push_words(&mut self, words: &[Arg]) {
        words.iter().rev().for_each(|&word| self.push_word(word));
    }

    pub fn compare_word(&mut self, value: Gpr, word: Arg) -> Cond {
        match (word, word.as_immediate()) {
            (_, Some(immediate)) => self.alu_imm(Alu::Cmp, W64, value, immediate),
            (Arg::Memory(address), _) => self.alu(Alu::Cmp, W64, value, address),
            _ => {
                let register = self.in_register(word);
                self.alu(Alu::Cmp, W64, value, register);
            }
        }
        Cond::Equal
    }

    /// Starts a frame with its two header words.
    pub fn enter_frame(&mut self, owner: impl Into<Arg>, position: Arg) {
        asm!(self; push rbp; mov rbp, rsp);
        self.push_words(&[position, owner.into()]);
    }

    pub fn enter_stub_frame(&mut self) {
        self.enter_frame(Arg::Constant(0), Arg::Constant(1));
    }

    pub fn leave_frame(&mut self) {
        asm!(self; leave);
    }

    pub fn leave_and_return(&mut self) {
        asm!(self; leave; ret);
    }

    /// Points `TABLE` at the running function's caches.
    pub fn load_table(&mut self) {
        self.mov(W64, TABLE, slot(frame::OWNER));
        self.mov(W64, TABLE, TABLE.at(layout::FEEDBACK_TABLE));
    }

    /// Gives the condition that the stack is full or an interrupt is waiting.
    pub fn test_stack(&mut self) -> Cond {
        self.alu(Alu::Cmp, W64, RSP, CX.at(layout::CX_STACK_LIMIT));
        Cond::Below
    }

    /// Gives the condition that the result in a register says that an exception is pending.
    pub fn test_exception(&mut self, result: Gpr) -> Cond {
        self.test(W64, result, result);
        Cond::ZERO
    }

    /// Calls with the words that the stack pointer points at, and leaves them there. Only `TABLE` is kept.
    pub fn call_glue(&mut self, glue: Glue) {
        self.mov_imm(RAX, glue as usize as u64);
        self.call(Word::Runtime.address());
    }

    /// Calls with up to three words. The result is in the scratch register, and the others are kept.
    pub fn call_preserving(&mut self, glue: Glue, words: &[Arg]) {
        (words.len()..3).for_each(|_| self.push(RAX));
        self.push_words(words);
        self.mov_imm(SCRATCH, glue as usize as u64);
        self.call(if self.keeps_floats { Word::ServiceKeepingFloats } else { Word::Service }.address());
    }

    /// The result is in the scratch register, and the others are kept.
    pub fn call_service(&mut self, service: Service, words: &[Arg]) {
        self.call_preserving(service.function(), words);
    }

    /// The result is in the scratch register, and the others are kept.
    pub fn call_helper(&mut self, which: Helper, first: Arg, second: Arg) {
        self.call_preserving(helper(which), &[first, second, Arg::Constant(helper_detail(which).into())]);
    }

    /// Calls a host's function of the doubles from `xmm0` on. Only `TABLE` and `STUB` are kept.
    pub fn call_numeric(&mut self, function: Arg) {
        self.load_word(RAX, function);
        asm!(self
            ; mov r12, rsp
            ; mov rsp, [r15 + layout::CX_MACHINE_STACK]
            ; mov rdi, [rax + layout::NUMERIC_DATA]
            ; call QWORD [rax + layout::NUMERIC_ENTRY]
            ; mov rsp, r12
        );
    }

    /// Goes to the code of the feedback in `rdi`, with the return address and the head of the frame pushed.
    pub fn jump_to_feedback(&mut self) {
        self.mov(W32, RCX, RDI.at(layout::FEEDBACK_PARAMETER_COUNT));
        self.alu(Alu::Cmp, W32, RCX, pushed(frame::ARGUMENT_COUNT));
        self.skip_if(Cond::Above, |masm| masm.jump_to(RDI.at(layout::FEEDBACK_ENTRY)));
        self.jump_to(Word::Pad.address());
    }

    /// Loads the list and the length of a dense array or of `arguments`. Fails if the `length` of
    /// `arguments` was changed, or the stack's slack has no room for the list.
    pub fn load_argument_list(&mut self, list: Gpr, count: Gpr, object: Gpr, kinds: Elements, fail: Label) {
        self.load_elements(list, object, kinds);
        self.mov(W32, count, list.at(layout::LIST_LEN));
        self.alu_imm(Alu::Cmp, W32, count, frame::MAX_APPLIED);
        self.branch(Cond::Above, fail);
        if kinds == Elements::OBJECT {
            self.box_int32(SCRATCH, count);
            self.alu(Alu::Cmp, W64, SCRATCH, object.at(layout::field(0)));
            self.branch(Cond::NotEqual, fail);
        }
    }

    /// Pushes a list's values as arguments, with undefined for holes.
    pub fn push_list(&mut self, list: Gpr, count: Gpr) {
        self.mov(W32, SCRATCH, count);
        let next = self.here();
        self.alu_imm(Alu::Sub, W32, SCRATCH, 1);
        self.skip_if(Cond::Below, |masm| {
            masm.push(item(list, SCRATCH));
            let is_hole = masm.test_special(RSP.at(0), Special::Hole);
            masm.branch(is_hole.is(false), next);
            masm.store_word(RSP.at(0), Special::Undefined);
            masm.jump(next);
        });
    }

    /// After a construction, replaces a result that is no object by the callee's `this`.
    pub fn choose_constructed(&mut self, this: Address) {
        let done = self.label();
        self.branch_types(RAX, Types::ANY, Types::OBJECT, true, done);
        self.mov(W64, RAX, this);
        self.bind(done);
    }
}

/// A slot of a callee's frame, while the stack pointer is at its return address.
pub const fn pushed(index: i32) -> Address {
    RSP.at((index - frame::RETURN_ADDRESS) * 8)
}
