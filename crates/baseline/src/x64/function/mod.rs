//! Compiles a function. Between instructions, every register of the bytecode is in the frame, and the
//! stack pointer is at the frame's end.

mod arithmetic;
mod calls;
mod control;
mod coroutines;
mod properties;
mod registers;

use colobus_abi::value::box_int32;
use colobus_abi::{Special, frame};
use colobus_bytecode::{Code, ConstId, IcId, Instr, Operand, Pc, Reg, RegOrInt};
use colobus_masm::*;
use colobus_vm::compiled::{Service, layout};
use colobus_vm::ic::IcTable;
use colobus_vm::{Frame, ops, tuning};
use smallvec::SmallVec;

use super::VALUES;
use crate::generated::{Generic, dispatch};
use crate::{CodeMap, Start};

struct Compiler<'a> {
    masm: Masm,
    code: &'a Code,
    /// By `Pc`, for the targets of jumps.
    labels: Vec<Option<Label>>,
    /// Returns what is in `rax`.
    exit: Label,
    pc: Pc,
    instr: Instr<'a>,
    /// The register whose value is in `rax` too.
    cached: Option<Reg>,
    /// What `cached` will be for the next instruction.
    stored: Option<Reg>,
    is_sampled: bool,
}

/// What a slow path needs to know about its instruction.
#[derive(Clone, Copy)]
struct Site {
    position: u32,
    handler: Label,
}

impl Site {
    fn note_position(self, masm: &mut Masm) {
        masm.store_imm(W32, slot(frame::POSITION), self.position as i32);
    }

    fn check_result(self, masm: &mut Masm, result: Gpr) {
        let threw = masm.test_exception(result);
        masm.branch(threw, self.handler);
    }

    fn call_stub(self, masm: &mut Masm, ic: IcId) {
        self.note_position(masm);
        masm.lea(W64, ENTRY, entry(ic));
        masm.mov(W64, STUB, ENTRY.at(layout::ENTRY_STUB));
        masm.call(STUB.at(layout::STUB_CODE));
    }

    /// Runs a cache whose inputs are in place.
    fn call_cache(self, masm: &mut Masm, ic: IcId) {
        self.call_stub(masm, ic);
        self.check_result(masm, RAX);
    }
}

fn home(reg: Reg) -> Address {
    RBP.at(reg.offset())
}

fn entry(ic: IcId) -> Address {
    TABLE.at(ic.0 as i32 * layout::ENTRY_SIZE)
}

fn constant(id: ConstId) -> Address {
    TABLE.at(IcTable::constant_offset(id) as i32)
}

fn word(operand: RegOrInt) -> Arg {
    match operand {
        RegOrInt::Reg(reg) => home(reg).into(),
        RegOrInt::Int(int) => Arg::Constant(box_int32(int)),
    }
}

/// The function's entry is the start of the code. If it `is_sampled`, each return takes any sample that is due.
pub fn compile(code: &Code, is_sampled: bool) -> (Assembly, CodeMap) {
    let mut masm = Masm::new(false);
    let (exit, mut labels) = (masm.defer(Masm::leave_and_return), vec![None; code.units.len() + 1]);
    let mut mark = |pc: Pc| _ = labels[pc as usize].get_or_insert_with(|| masm.label());
    code.instructions().for_each(|(_, instr, _)| instr.for_each_target(&mut mark));
    code.handlers.iter().for_each(|handler| mark(handler.target));
    code.resume_points.iter().for_each(|point| mark(point.pc));
    let (instr, _) = code.decode(0);
    let mut compiler =
        Compiler { masm, code, labels, exit, pc: 0, instr, cached: None, stored: None, is_sampled };
    compiler.prologue();
    let starts = code.instructions().map(|(pc, instr, _)| compiler.instruction(pc, instr)).collect();
    compiler.labels[code.units.len()].inspect(|&end| compiler.masm.bind(end));
    compiler.masm.trap();
    let end = compiler.masm.offset();
    (compiler.masm.finish(), CodeMap { starts, end })
}

impl<'a> Compiler<'a> {
    fn prologue(&mut self) {
        let site = Site { handler: self.exit, ..self.site() };
        self.masm.enter_frame(RDI, Arg::Constant(site.position as i32 as u64));
        self.masm.mov(W64, TABLE, RDI.at(layout::FEEDBACK_TABLE));
        self.reset_stack();
        self.code.initialized.iter().for_each(|&reg| self.masm.store_word(home(reg), Special::Undefined));
        self.masm.alu_imm(Alu::Add, W32, RDI.at(layout::FEEDBACK_CALLS), 1);
        self.poll(site);
        self.spend(site, RDI, tuning::CALL_COST);
    }

    fn instruction(&mut self, pc: Pc, instr: Instr<'a>) -> Start {
        (self.pc, self.instr, self.cached) = (pc, instr, self.stored.take());
        if let Some(label) = self.labels[pc as usize] {
            self.masm.bind(label);
            self.cached = None;
        }
        let start = Start { pc, offset: self.masm.offset(), cached: self.cached };
        dispatch(self, instr);
        start
    }

    fn label(&self, pc: Pc) -> Label {
        self.labels[pc as usize].expect("every target has a label")
    }

    fn site(&self) -> Site {
        Site {
            position: Frame::encode_position(&self.code.units[self.pc as usize]),
            handler: self.code.handler_at(self.pc).map_or(self.exit, |target| self.label(target)),
        }
    }

    fn frame_end(&self) -> Address {
        slot(-(self.code.frame_words() as i32))
    }

    fn reset_stack(&mut self) {
        self.masm.lea(W64, RSP, self.frame_end());
    }

    /// Checks the stack, and takes any interrupt.
    fn poll(&mut self, site: Site) {
        let is_due = self.masm.test_stack();
        self.masm.detour_if(is_due, move |masm| {
            site.note_position(masm);
            masm.mov(W64, RAX, RSP);
            masm.call_service(Service::CheckStack, &[RAX.into()]);
            masm.mov(W64, RAX, SCRATCH);
            site.check_result(masm, RAX);
        });
    }

    /// Takes from the budget. Once it is spent, the JIT may give an address at which to go on.
    fn spend(&mut self, site: Site, feedback: Gpr, cost: i32) {
        self.masm.alu_imm(Alu::Sub, W32, feedback.at(layout::FEEDBACK_BUDGET), cost);
        self.masm.detour_if(Cond::Negative, move |masm| {
            site.note_position(masm);
            masm.mov(W64, RAX, Word::TierUp.address());
            masm.call(Word::Runtime.address());
            let stays = masm.test_special(RAX, Special::Undefined);
            masm.skip_if(stays, |masm| masm.jump_to(RAX));
        });
    }

    /// An operand as it can be had until `rax` is next written.
    fn operand(&self, operand: impl Into<RegOrInt>) -> Arg {
        match operand.into() {
            RegOrInt::Reg(reg) if self.cached == Some(reg) => RAX.into(),
            operand => word(operand),
        }
    }

    fn load(&mut self, dst: Gpr, operand: impl Into<RegOrInt>) {
        let operand = operand.into();
        self.masm.load_word(dst, self.operand(operand));
        if dst == RAX {
            self.cached = if let RegOrInt::Reg(reg) = operand { Some(reg) } else { None };
        }
    }

    /// Puts a cache's inputs in their registers.
    fn load_inputs(&mut self, inputs: &[RegOrInt]) {
        inputs.iter().zip(VALUES).rev().for_each(|(&input, register)| self.load(register, input));
    }

    /// Stores the result in `rax`.
    fn store(&mut self, dst: Reg) {
        self.masm.store(W64, home(dst), RAX);
        self.stored = Some(dst);
    }

    /// Stores the result in `rax`, or branches on it.
    fn finish(&mut self) {
        if let Some((sense, target)) = self.instr.branch() {
            let is_true = self.masm.test_special(RAX, Special::True);
            self.masm.branch(is_true.is(sense), self.label(target));
        }
        self.instr.output().inspect(|&dst| self.store(dst));
    }

    /// Code that calls the op's runtime function, and leaves its result in `rax`.
    fn runtime_call(&self) -> impl FnOnce(&mut Masm) + use<> {
        let (mut words, mut list) = (SmallVec::<[Arg; 6]>::new(), None);
        self.instr.for_each_operand(|operand| match operand {
            Operand::In(reg) => words.push(home(reg).into()),
            Operand::Int(int) => words.push(word(int.into())),
            Operand::Const(id) => words.push(constant(id).into()),
            Operand::Special(special) => words.push(special.into()),
            Operand::U32(number) => words.push(Arg::Constant(number.into())),
            Operand::Bool(flag) => words.push(Arg::Constant(flag.into())),
            Operand::Ic(ic) => words.push(Arg::AddressOf(entry(ic))),
            Operand::Actuals => words.push(RBP.into()),
            Operand::Args(args) => list = Some(args),
            Operand::Out(_) | Operand::Sense(_) | Operand::Jump(_) | Operand::Jumps(_) => {}
        });
        if let Some(list) = list {
            words.push(Arg::Constant(list.len() as u64));
            words.extend(list.iter().map(|reg| home(reg).into()));
        }
        let (op, site, end) = (self.instr.op(), self.site(), self.frame_end());
        move |masm| {
            site.note_position(masm);
            masm.push_words(&words);
            masm.call_glue(ops::GLUE[op as usize].expect("the op has a runtime function"));
            masm.lea(W64, RSP, end);
            if op.info().throws {
                site.check_result(masm, RAX);
            }
        }
    }
}

impl Generic for Compiler<'_> {
    fn generic(&mut self) {
        match self.instr.ic().filter(|_| self.instr.op().info().ic.is_some()) {
            Some(ic) => {
                let mut inputs = SmallVec::<[RegOrInt; 3]>::new();
                self.instr.for_each_operand(|operand| match operand {
                    Operand::In(reg) => inputs.push(reg.into()),
                    Operand::Int(int) => inputs.push(int.into()),
                    _ => {}
                });
                self.load_inputs(&inputs);
                self.site().call_cache(&mut self.masm, ic);
            }
            None => self.runtime_call()(&mut self.masm),
        }
        self.finish();
    }
}
