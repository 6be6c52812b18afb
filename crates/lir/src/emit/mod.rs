//! Generates machine code.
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
mod kernels;
mod objects;

use colobus_abi::frame;
use colobus_masm::*;
use colobus_mir::{Catch, Mode, Repr, Test, Type, Value};
use regalloc2::{Block, Edit, Inst, InstOrEdit, RegClass};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::function::{BlockData, Source};
use crate::snapshot::{Exit, Lists, Location, Snapshot};
use crate::{Allocation, Function, Op, Spills, spills};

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
    pub snapshots: Box<[Snapshot]>,
    pub exits: Box<[Exit]>,
    /// In the order of their offsets.
    pub calls: Box<[Call]>,
    pub vector_loops: usize,
    /// For a listing, the offset at which the code of each node starts, and last that of the slow paths.
    pub nodes: Vec<(u32, Option<Value>)>,
}

/// A call that has a snapshot.
pub struct Call {
    /// The offset that it returns to.
    pub offset: u32,
    pub exit: u32,
    pub dead: Spills,
}

/// Where an operand is, and what.
#[derive(Clone, Copy)]
pub struct Operand {
    at: Arg,
    ty: Type,
}

impl Operand {
    fn constant(self) -> Option<u64> {
        if let Arg::Constant(bits) = self.at { Some(bits) } else { None }
    }

    fn is_double(self) -> bool {
        self.ty.repr == Repr::Double
    }
}

impl From<Operand> for Arg {
    fn from(operand: Operand) -> Arg {
        operand.at
    }
}

impl From<Operand> for Gpr {
    fn from(operand: Operand) -> Gpr {
        let Arg::Register(register) = operand.at else { unreachable!("the form asks for a register") };
        register
    }
}

impl From<Operand> for Fpr {
    fn from(operand: Operand) -> Fpr {
        let Arg::Float(register) = operand.at else { unreachable!("the form asks for a register") };
        register
    }
}

impl From<Location> for Arg {
    fn from(location: Location) -> Arg {
        match location {
            Location::General(register) => Gpr(register).into(),
            Location::Float(register) => Fpr(register).into(),
            Location::Slot(index) => slot(index).into(),
        }
    }
}

/// Some words, and then those of a list of operands.
fn words(head: &[Arg], list: &[Operand]) -> SmallVec<[Arg; 8]> {
    head.iter().copied().chain(list.iter().map(|operand| operand.at)).collect()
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
    /// Bails out by the exit whose number is in the scratch register.
    bailout: Label,
    exits: Vec<Exit>,
    locations: Lists<Location>,
    /// The label of the current instruction's exit, once it is needed.
    exit: Option<Label>,
    calls: Vec<Call>,
    dead_at_calls: FxHashMap<Inst, Spills>,
    inst: Inst,
    nodes: Vec<(u32, Option<Value>)>,
}

pub fn generate(mut function: Function<'_>, allocation: &Allocation, settings: Settings) -> Compiled {
    let is_float =
        |place: &regalloc2::Allocation| matches!(place.as_reg(), Some(it) if it.class() == RegClass::Float);
    let mut masm = Masm::new(Kind::Function { keeps_floats: allocation.allocs.iter().any(is_float) });
    let (labels, mut order) = lay_out(&mut masm, &function, allocation);
    let mut generator = Generator {
        bailout: masm.defer(|masm| masm.jump_to(Word::Bailout.address())),
        masm,
        function: &function,
        allocation,
        settings,
        labels,
        block: &function.blocks[0],
        next: None,
        exits: Vec::new(),
        locations: Lists::default(),
        exit: None,
        calls: Vec::new(),
        dead_at_calls: spills::dead_at_calls(&function, allocation),
        inst: Inst::invalid(),
        nodes: Vec::new(),
    };
    generator.prologue();
    let cold: Vec<_> = order.extract_if(.., |index| *index != 0 && function.blocks[*index].is_cold).collect();
    order.extend(cold);
    for (position, &index) in order.iter().enumerate() {
        generator.next = order.get(position + 1).map(|&next| generator.labels[next]);
        generator.emit_block(index);
    }
    generator.mark(None);
    let Generator { masm, exits, calls, nodes, .. } = generator;
    Compiled {
        assembly: masm.finish(),
        snapshots: std::mem::take(&mut function.snapshots).into(),
        exits: exits.into(),
        calls: calls.into(),
        vector_loops: function
            .instrs
            .iter()
            .filter(|instr| matches!(instr.op, Op::VectorLoop { .. }))
            .count(),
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
                InstOrEdit::Edit(&Edit::Move { from, to }) => match location(to).into() {
                    Arg::Memory(spill) => self.masm.store(W64, spill, location(from)),
                    register => self.masm.load_word(register, location(from)),
                },
            }
        }
    }

    fn mark(&mut self, node: Option<Value>) {
        if self.function.graph.capture.is_listed {
            self.nodes.push((self.masm.offset(), node));
        }
    }

    fn emit(&mut self, inst: Inst) {
        self.inst = inst;
        let instr = &self.function.instrs[inst.index()];
        let places = self.allocation.inst_allocs(inst);
        self.mark(Some(instr.node));
        let form = instr.op.form();
        let inputs = self.function.inputs[instr.inputs.clone()].iter().map(|input| {
            let at = match input.source {
                Source::Operand(index) => location(places[index]).into(),
                Source::Slot(index) => slot(index).into(),
                Source::Constant(bits) => bits.into(),
            };
            Operand { at, ty: input.ty }
        });
        let outputs = places[..form.out.iter().len() + form.temps.len()].iter();
        let outputs: SmallVec<[_; 2]> =
            outputs.map(|&place| Operand { at: location(place).into(), ty: instr.result }).collect();
        self.exit = None;
        if let Some(exit) = instr.exit {
            let mut locations: SmallVec<[_; 16]> =
                places[exit.first_operand..].iter().map(|&place| location(place)).collect();
            if let Some(index) = exit.undone {
                locations.insert(index, location(places[0]));
            }
            self.exits.push(Exit {
                snapshot: exit.snapshot as u32,
                locations: self.locations.intern(&locations),
                reason: exit.reason,
            });
            // An op that succeeded has had its effect, so the guard after it cannot be made to fail.
            let follows_effect = matches!(instr.op, Op::Guard { test: Test::Succeeded, .. });
            if self.settings.stresses_bailouts && self.mode() == Mode::Before && !follows_effect {
                let exit = self.exit();
                self.masm.count_down(Word::GuardCountdown.address(), 1, exit);
            }
        }
        generated::dispatch(self, instr.op, &inputs.collect::<SmallVec<[_; 4]>>(), &outputs);
    }

    fn mode(&self) -> Mode {
        self.function.snapshots[self.exits[self.exits.len() - 1].snapshot as usize].mode
    }

    /// The label at which the current instruction bails out.
    fn exit(&mut self) -> Label {
        let leave = self.leave_by_exit();
        *self.exit.get_or_insert_with(|| self.masm.defer(leave))
    }

    /// Code that takes the current instruction's exit.
    fn leave_by_exit(&self) -> impl FnOnce(&mut Masm) + use<> {
        let number = self.exits.len() as u32 - 1;
        let bailout = self.bailout;
        move |masm| {
            masm.mov(W32, SCRATCH, number);
            masm.jump(bailout);
        }
    }

    fn exit_if(&mut self, cond: Cond) {
        let exit = self.exit();
        self.masm.branch(cond, exit);
    }

    fn frame_end(&self) -> Address {
        slot(-((frame::HEADER_WORDS + self.allocation.num_spillslots) as i32))
    }

    fn reset_stack(&mut self) {
        self.masm.mov(W64, SP, Arg::AddressOf(self.frame_end()));
    }

    /// Comes straight after the call of an instruction that has a snapshot. If there is an exception, the
    /// code in `rest` does not run.
    fn after_call(&mut self, rest: impl FnOnce(&mut Masm)) {
        let dead = self.dead_at_calls.remove(&self.inst).unwrap_or_default();
        self.calls.push(Call { offset: self.masm.offset(), exit: self.exits.len() as u32 - 1, dead });
        let threw = Cond::threw(RESULT);
        match self.mode() {
            Mode::During(Catch::Compiled) => self.masm.skip_if(threw, rest),
            mode => {
                let handler =
                    if mode == Mode::During(Catch::Cold) { self.exit() } else { self.masm.unwind() };
                self.masm.branch(threw, handler);
                rest(&mut self.masm);
            }
        }
        self.reset_stack();
    }
}
