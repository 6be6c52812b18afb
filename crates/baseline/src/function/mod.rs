//! Compiles a function. Between instructions, every register of the bytecode is in the frame, and the
//! stack pointer is at the frame's end.

mod arithmetic;
mod calls;
mod control;
mod coroutines;
mod debugging;
mod properties;
mod registers;

use colobus_abi::value::box_int32;
use colobus_abi::{Service, Special, frame, layout};
use colobus_bytecode::{Code, ConstId, IcId, Instr, Operand, Pc, Reg, RegOrInt};
use colobus_masm::*;
use smallvec::SmallVec;

use crate::generated::{Generic, dispatch};
use crate::{CodeMap, Start, VALUES};

#[derive(Clone, Copy)]
pub struct Settings {
    /// What a call takes from the function's budget.
    pub call_cost: u8,
    /// Each return takes any sample that is due.
    pub is_sampled: bool,
}

struct Compiler<'a> {
    masm: Masm,
    code: &'a Code,
    /// By `Pc`, for the targets of jumps.
    labels: Vec<Option<Label>>,
    /// Returns with no value.
    unwind: Label,
    pc: Pc,
    instr: Instr<'a>,
    /// The register whose value is in `RESULT` too.
    cached: Option<Reg>,
    /// What `cached` will be for the next instruction.
    stored: Option<Reg>,
    settings: Settings,
}

/// What a slow path needs to know about its instruction.
#[derive(Clone, Copy)]
struct Site {
    position: u32,
    handler: Label,
}

impl Site {
    fn note_position(self, masm: &mut Masm) {
        masm.store(W32, slot(frame::POSITION), self.position);
    }

    fn check_result(self, masm: &mut Masm, result: Gpr) {
        masm.branch(Cond::threw(result), self.handler);
    }

    fn call_stub(self, masm: &mut Masm, ic: IcId) {
        self.note_position(masm);
        masm.mov(W64, ENTRY, Arg::AddressOf(entry(ic)));
        masm.call_stubs();
    }

    /// Runs a cache whose inputs are in place.
    fn call_cache(self, masm: &mut Masm, ic: IcId) {
        self.call_stub(masm, ic);
        self.check_result(masm, RESULT);
    }
}

fn home(reg: Reg) -> Address {
    FP.at(reg.offset())
}

fn entry(ic: IcId) -> Address {
    TABLE.at(ic.0 as i32 * layout::ENTRY_SIZE)
}

fn constant(id: ConstId) -> Address {
    TABLE.at(layout::constant(id.0) as i32)
}

fn word(operand: RegOrInt) -> Arg {
    match operand {
        RegOrInt::Reg(reg) => home(reg).into(),
        RegOrInt::Int(int) => Arg::Constant(box_int32(int)),
    }
}

/// The function's entry is the start of the code.
pub fn compile(code: &Code, settings: Settings) -> (Assembly, CodeMap) {
    let mut masm = Masm::new(Kind::Function { keeps_floats: false });
    let mut compiler = Compiler {
        unwind: masm.unwind(),
        labels: label_targets(&mut masm, code),
        masm,
        code,
        pc: 0,
        instr: code.decode(0).0,
        cached: None,
        stored: None,
        settings,
    };
    compiler.prologue();
    let starts = code.instructions().map(|(pc, instr, _)| compiler.instruction(pc, instr)).collect();
    if let Some(end) = compiler.labels[code.units.len()] {
        compiler.masm.bind(end);
    }
    compiler.masm.trap();
    let end = compiler.masm.offset();
    (compiler.masm.finish(), CodeMap { starts, end })
}

fn label_targets(masm: &mut Masm, code: &Code) -> Vec<Option<Label>> {
    let mut labels = vec![None; code.units.len() + 1];
    let mut mark = |pc: Pc| {
        labels[pc as usize].get_or_insert_with(|| masm.label());
    };
    for (_, instr, _) in code.instructions() {
        instr.for_each_target(&mut mark);
    }
    for handler in &code.handlers {
        mark(handler.target);
    }
    for point in &code.resume_points {
        mark(point.pc);
    }
    labels
}

impl<'a> Compiler<'a> {
    fn prologue(&mut self) {
        let site = Site { handler: self.unwind, ..self.site() };
        self.masm.enter_frame(FEEDBACK, site.position as i32);
        self.masm.mov(W64, TABLE, FEEDBACK.at(layout::FEEDBACK_TABLE));
        self.reset_stack();
        for &reg in &self.code.initialized {
            self.masm.store(W64, home(reg), Special::Undefined);
        }
        self.masm.increment(FEEDBACK.at(layout::FEEDBACK_CALLS));
        self.poll(site);
        self.spend(site, FEEDBACK, self.settings.call_cost);
    }

    fn instruction(&mut self, pc: Pc, instr: Instr<'a>) -> Start {
        self.pc = pc;
        self.instr = instr;
        self.cached = self.stored.take();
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
            position: frame::encode_position(&self.code.units[self.pc as usize]),
            handler: self.code.handler_at(self.pc).map_or(self.unwind, |target| self.label(target)),
        }
    }

    fn frame_end(&self) -> Address {
        slot(-(self.code.frame_words() as i32))
    }

    fn reset_stack(&mut self) {
        self.masm.mov(W64, SP, Arg::AddressOf(self.frame_end()));
    }

    /// Checks the stack, and takes any interrupt.
    fn poll(&mut self, site: Site) {
        self.masm.detour_if(Cond::is_poll_due(), move |masm| {
            site.note_position(masm);
            masm.mov(W64, RESULT, SP);
            masm.call_service(Service::CheckStack, &[RESULT.into()]);
            site.check_result(masm, SCRATCH);
        });
    }

    /// Takes from the budget. Once it is spent, the JIT may give an address at which to go on.
    fn spend(&mut self, site: Site, feedback: Gpr, cost: u8) {
        self.masm.with_slow_path(
            |masm, spent| masm.count_down(feedback.at(layout::FEEDBACK_BUDGET), cost, spent),
            move |masm| {
                site.note_position(masm);
                masm.call_glue(Glue::TIER_UP);
                masm.skip_if(W64.equal(RESULT, Special::Undefined), |masm| masm.jump_to(RESULT));
            },
        );
    }

    /// An operand as it can be had until `RESULT` is next written.
    fn operand(&self, operand: impl Into<RegOrInt>) -> Arg {
        match operand.into() {
            RegOrInt::Reg(reg) if self.cached == Some(reg) => RESULT.into(),
            operand => word(operand),
        }
    }

    fn load(&mut self, dst: Gpr, operand: impl Into<RegOrInt>) {
        let operand = operand.into();
        self.masm.mov(W64, dst, self.operand(operand));
        if dst == RESULT {
            self.cached = if let RegOrInt::Reg(reg) = operand { Some(reg) } else { None };
        }
    }

    /// Puts a cache's inputs in their registers.
    fn load_inputs(&mut self, inputs: &[RegOrInt]) {
        for (&input, register) in inputs.iter().zip(VALUES).rev() {
            self.load(register, input);
        }
    }

    /// Stores the result in `RESULT`.
    fn store(&mut self, dst: Reg) {
        self.masm.store(W64, home(dst), RESULT);
        self.stored = Some(dst);
    }

    /// Stores the result in `RESULT`, or branches on it.
    fn finish(&mut self) {
        if let Some((sense, target)) = self.instr.branch() {
            let is_true = W64.equal(RESULT, Special::True);
            self.masm.branch(is_true.is(sense), self.label(target));
        }
        if let Some(dst) = self.instr.output() {
            self.store(dst);
        }
    }

    /// Code that calls the op's runtime function, and leaves its result in `RESULT`.
    fn runtime_call(&self) -> impl FnOnce(&mut Masm) + use<> {
        let mut words = SmallVec::<[Arg; 6]>::new();
        let mut list = None;
        self.instr.for_each_operand(|operand| match operand {
            Operand::In(reg) => words.push(home(reg).into()),
            Operand::Int(int) => words.push(word(int.into())),
            Operand::Const(id) => words.push(constant(id).into()),
            Operand::Special(special) => words.push(special.into()),
            Operand::U32(number) => words.push(Arg::Constant(number.into())),
            Operand::Bool(flag) => words.push(Arg::Constant(flag.into())),
            Operand::Ic(ic) => words.push(Arg::AddressOf(entry(ic))),
            Operand::Actuals => words.push(FP.into()),
            Operand::Args(args) => list = Some(args),
            Operand::Out(_) | Operand::Sense(_) | Operand::Jump(_) | Operand::Jumps(_) => {}
        });
        if let Some(list) = list {
            words.push(Arg::Constant(list.len() as u64));
            words.extend(list.iter().map(|reg| home(reg).into()));
        }
        let glue = Glue::op(self.instr.op() as u8);
        let site = self.site();
        let end = self.frame_end();
        move |masm| {
            site.note_position(masm);
            masm.push_words(&words);
            masm.call_glue(glue);
            masm.mov(W64, SP, Arg::AddressOf(end));
            // Even an op that cannot throw gives no value if the script is being stopped.
            site.check_result(masm, RESULT);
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
