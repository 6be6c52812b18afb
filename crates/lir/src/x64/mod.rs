//! Generates x86-64 code.
//!
//! An optimized frame has the function's feedback and the code's cell in its header, and then spill
//! slots. Between instructions the stack pointer is at its end. A call keeps no register.

mod arithmetic;
mod bigints;
mod calls;
mod compounds;
mod control;
mod conversions;
mod elements;
mod frames;
mod generated;
mod objects;
mod select;

use colobus_abi::frame;
use colobus_masm::*;
use colobus_mir::{Catch, Mode, Repr, Test, Type, Value};
use regalloc2::{Block, Edit, Inst, InstOrEdit, MachineEnv, PReg, PRegSet, RegClass};
use smallvec::SmallVec;

use crate::function::{BlockData, Source};
use crate::snapshot::{Exit, Location, Snapshot};
use crate::{Allocation, Function, Op};

const fn registers(numbers: &[u8], class: RegClass) -> PRegSet {
    match numbers {
        [] => PRegSet::empty(),
        [first, rest @ ..] => registers(rest, class).with(PReg::new(*first as usize, class)),
    }
}

pub const GENERAL: PRegSet =
    registers(&[RAX.0, RCX.0, RDX.0, RBX.0, RSI.0, RDI.0, R8.0, R9.0, R10.0, R12.0, R13.0], RegClass::Int);
pub const FLOATS: PRegSet = registers(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], RegClass::Float);

pub fn machine() -> MachineEnv {
    let scratch =
        [PReg::new(SCRATCH.0.into(), RegClass::Int), PReg::new(FLOAT_SCRATCH.0.into(), RegClass::Float)];
    MachineEnv {
        preferred_regs_by_class: [GENERAL, FLOATS, PRegSet::empty()],
        non_preferred_regs_by_class: [PRegSet::empty(); 3],
        scratch_by_class: [Some(scratch[0]), Some(scratch[1]), None],
        fixed_stack_slots: Vec::new(),
    }
}

pub fn register_name(register: PReg) -> String {
    let named = ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"].get(register.hw_enc());
    match (register.class(), named) {
        (RegClass::Int, Some(&name)) => name.into(),
        (RegClass::Int, None) => format!("r{}", register.hw_enc()),
        _ => format!("xmm{}", register.hw_enc()),
    }
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// The bits of the cell that stands for this code.
    pub cell: u64,
    /// Each guard counts down to a forced failure.
    pub stresses_bailouts: bool,
    /// Each return takes any sample that is due, so that the function is charged with its own time.
    pub is_sampled: bool,
}

/// The entry is the start of the code.
pub struct Compiled {
    pub assembly: Assembly,
    pub snapshots: Vec<Snapshot>,
    pub exits: Vec<Exit>,
    /// The offset that each call returns to, in order, with its exit.
    pub calls: Vec<(u32, u32)>,
    /// For a listing, the offset at which the code of each node starts, and last that of the slow paths.
    pub nodes: Vec<(u32, Option<Value>)>,
}

/// Where an operand is, and what.
#[derive(Clone, Copy)]
pub struct Operand {
    at: Result<Location, u64>,
    ty: Type,
}

impl Operand {
    fn constant(self) -> Option<u64> {
        self.at.err()
    }

    fn int(self) -> Option<i32> {
        self.constant().map(|bits| bits as i32)
    }

    fn is_double(self) -> bool {
        self.ty.repr == Repr::Double
    }
}

impl From<Operand> for Place {
    fn from(operand: Operand) -> Place {
        match operand.at.expect("the form allows no constant") {
            Location::General(register) | Location::Float(register) => Place::Register(register),
            Location::Slot(index) => slot(index).into(),
        }
    }
}

impl From<Operand> for Arg {
    fn from(operand: Operand) -> Arg {
        match operand.at {
            Ok(Location::Slot(index)) => slot(index).into(),
            Ok(_) => Arg::Register(operand.into()),
            Err(bits) => Arg::Constant(bits),
        }
    }
}

impl From<Operand> for Gpr {
    fn from(operand: Operand) -> Gpr {
        let Ok(Location::General(register)) = operand.at else {
            unreachable!("the form asks for a register")
        };
        Gpr(register)
    }
}

impl From<Operand> for Xmm {
    fn from(operand: Operand) -> Xmm {
        let Ok(Location::Float(register)) = operand.at else { unreachable!("the form asks for a register") };
        Xmm(register)
    }
}

fn location(allocation: regalloc2::Allocation) -> Location {
    match allocation.as_reg() {
        Some(register) if register.class() == RegClass::Int => Location::General(register.hw_enc() as u8),
        Some(register) => Location::Float(register.hw_enc() as u8),
        None => Location::Slot(frame::FIRST_LOCAL - allocation.index() as i32),
    }
}

struct Generator<'a> {
    masm: Masm,
    function: &'a Function<'a>,
    allocation: &'a Allocation,
    settings: Settings,
    /// Where each block starts, or for an empty one, where it leads.
    labels: Vec<Label>,
    block: &'a BlockData,
    /// The label of the block that is emitted next.
    next: Option<Label>,
    /// Returns with the exception.
    unwind: Label,
    exits: Vec<Exit>,
    /// The label of the current instruction's exit, once it is needed.
    exit: Option<Label>,
    calls: Vec<(u32, u32)>,
    nodes: Vec<(u32, Option<Value>)>,
}

pub fn generate(mut function: Function<'_>, allocation: &Allocation, settings: Settings) -> Compiled {
    let mut masm = Masm::new(
        allocation.allocs.iter().any(|it| it.as_reg().is_some_and(|it| it.class() == RegClass::Float)),
    );
    let unwind = masm.defer(|masm| {
        masm.mov_imm(RAX, 0);
        masm.leave_and_return();
    });
    let (labels, mut order) = lay_out(&mut masm, &function, allocation);
    let (exits, calls, nodes) = Default::default();
    let mut generator = Generator {
        masm,
        function: &function,
        allocation,
        settings,
        labels,
        block: &function.blocks[0],
        next: None,
        unwind,
        exits,
        exit: None,
        calls,
        nodes,
    };
    generator.prologue();
    order.sort_by_key(|&index| index != 0 && function.blocks[index].is_cold);
    for (position, &index) in order.iter().enumerate() {
        generator.next = order.get(position + 1).map(|&next| generator.labels[next]);
        generator.emit_block(index);
    }
    generator.mark(None);
    let Generator { masm, exits, calls, nodes, .. } = generator;
    Compiled {
        assembly: masm.finish(),
        snapshots: std::mem::take(&mut function.snapshots),
        exits,
        calls,
        nodes,
    }
}

/// Gives each block a label, and lists those that do more than jump forwards or to a loop.
fn lay_out(masm: &mut Masm, function: &Function<'_>, allocation: &Allocation) -> (Vec<Label>, Vec<usize>) {
    let mut labels: Vec<_> = function.blocks.iter().map(|_| masm.label()).collect();
    let mut order = Vec::new();
    for (index, block) in function.blocks.iter().enumerate().rev() {
        let only_jumps = matches!(function.instrs[block.instrs.start].op, Op::Jump)
            && allocation.block_insts_and_edits(function, Block::new(index)).count() == 1;
        let is_header = block.predecessors.iter().any(|from| from.index() >= index);
        if only_jumps && index != 0 && !is_header {
            labels[index] = labels[block.successors[0].index()];
        } else {
            order.push(index);
        }
    }
    order.reverse();
    (labels, order)
}

impl Generator<'_> {
    fn emit_block(&mut self, index: usize) {
        self.block = &self.function.blocks[index];
        if self.block.predecessors.iter().any(|from| from.index() >= index) {
            self.masm.align(16);
        }
        self.masm.bind(self.labels[index]);
        for item in self.allocation.block_insts_and_edits(self.function, Block::new(index)) {
            match item {
                InstOrEdit::Inst(inst) => self.emit(inst),
                InstOrEdit::Edit(&Edit::Move { from, to }) => self.copy(Ok(location(from)), location(to)),
            }
        }
    }

    fn copy(&mut self, from: Result<Location, u64>, to: Location) {
        let source = Operand { at: from, ty: Type::RAW };
        match (from, to) {
            (_, Location::General(dst)) => self.masm.load_word(Gpr(dst), source),
            (Ok(Location::Float(src)), Location::Float(dst)) => self.masm.sse(Sse::Copy, Xmm(dst), Xmm(src)),
            (_, Location::Float(dst)) => self.sse(Sse::Load, Xmm(dst), source),
            (_, Location::Slot(dst)) => self.store_word(slot(dst), source),
        }
    }

    fn sse(&mut self, op: Sse, dst: Xmm, src: Operand) {
        match src.constant() {
            Some(bits) => self.masm.sse_constant(op, dst, f64::from_bits(bits)),
            None => self.masm.sse(op, dst, src),
        }
    }

    fn store_word(&mut self, dst: Address, src: Operand) {
        match src.at {
            Ok(Location::Float(register)) => self.masm.store_double(dst, Xmm(register)),
            _ => self.masm.store_word(dst, src),
        }
    }

    fn mark(&mut self, node: Option<Value>) {
        if self.function.graph.capture.is_listed {
            self.nodes.push((self.masm.offset(), node));
        }
    }

    fn emit(&mut self, inst: Inst) {
        let (instr, places) = (&self.function.instrs[inst.index()], self.allocation.inst_allocs(inst));
        self.mark(Some(instr.node));
        let form = instr.op.form();
        let inputs = self.function.inputs[instr.inputs.clone()].iter().map(|input| {
            let at = match input.source {
                Source::Operand(index) => Ok(location(places[index])),
                Source::Slot(index) => Ok(Location::Slot(index)),
                Source::Constant(bits) => Err(bits),
            };
            Operand { at, ty: input.ty }
        });
        let outputs = places[..form.out.iter().len() + form.temps.len()].iter();
        let outputs: SmallVec<[_; 2]> =
            outputs.map(|&place| Operand { at: Ok(location(place)), ty: instr.result }).collect();
        self.exit = None;
        if let Some(exit) = instr.exit {
            let mut locations: Vec<_> =
                places[exit.first_operand..].iter().map(|&place| location(place)).collect();
            exit.undone.inspect(|&index| locations.insert(index, location(places[0])));
            self.exits.push(Exit {
                snapshot: exit.snapshot as u32,
                locations: locations.into(),
                reason: exit.reason,
            });
            // An op that succeeded has had its effect, so the guard after it cannot be made to fail.
            let follows_effect = matches!(instr.op, Op::Guard { test: Test::Succeeded, .. });
            if self.settings.stresses_bailouts && self.mode() == Mode::Before && !follows_effect {
                self.masm.alu_imm(Alu::Sub, W64, Word::GuardCountdown.address(), 1);
                self.exit_if(Cond::ZERO);
            }
        }
        generated::dispatch(self, instr.op, &inputs.collect::<SmallVec<[_; 4]>>(), &outputs);
    }

    fn mode(&self) -> Mode {
        self.function.snapshots[self.exits[self.exits.len() - 1].snapshot as usize].mode
    }

    /// The label at which the current instruction bails out.
    fn exit(&mut self) -> Label {
        let number = self.exits.len() as u64 - 1;
        *self.exit.get_or_insert_with(|| {
            self.masm.defer(move |masm| {
                masm.mov_imm(SCRATCH, number);
                masm.jump_to(Word::Bailout.address());
            })
        })
    }

    fn exit_if(&mut self, cond: Cond) {
        let exit = self.exit();
        self.masm.branch(cond, exit);
    }

    fn frame_end(&self) -> Address {
        slot(-((frame::HEADER_WORDS + self.allocation.num_spillslots) as i32))
    }

    fn reset_stack(&mut self) {
        self.masm.lea(W64, RSP, self.frame_end());
    }

    /// Comes straight after the call of an instruction that has a snapshot. If there is an exception, the
    /// code in `rest` does not run.
    fn after_call(&mut self, rest: impl FnOnce(&mut Masm)) {
        self.calls.push((self.masm.offset(), self.exits.len() as u32 - 1));
        let threw = self.masm.test_exception(RAX);
        match self.mode() {
            Mode::During(Catch::Compiled) => self.masm.skip_if(threw, rest),
            mode => {
                let handler = if mode == Mode::During(Catch::Cold) { self.exit() } else { self.unwind };
                self.masm.branch(threw, handler);
                rest(&mut self.masm);
            }
        }
        self.reset_stack();
    }
}
