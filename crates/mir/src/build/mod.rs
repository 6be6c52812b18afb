//! Builds MIR by running the bytecode abstractly, in order. Each register holds the boxed value that it
//! would at run time; boxes float, so one that nothing needs costs nothing.

mod analysis;
mod calls;
mod compounds;
mod control;
mod coroutines;
mod debugging;
mod edges;
mod generated;
mod literals;
mod registers;
mod splitting;

use std::collections::BTreeMap;
use std::rc::Rc;

use colobus_abi::{Reason, Special, frame};
use colobus_bytecode::{Code, ConstId, IcId, Instr, Pc, Reg, RegOrInt, RegSet};
use rustc_hash::FxHashMap;

use crate::capture::{Instance, Site};
use crate::graph::At;
use crate::{Area, Blame, Block, Capture, Catch, Graph, Mode, Op, Repr, Resume, ResumePoint, Type, Value};
use analysis::Analysis;
pub(crate) use calls::Invocation;
use edges::Edge;
pub use literals::MAX_INLINE_ELEMENTS;

/// Past these, a function stays in baseline code. Register allocation takes more than linear time.
const MAX_NODES: usize = 120_000;
const MAX_LOOP_DEPTH: usize = 40;

/// Why a function is not optimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    TooDeep,
}

pub(crate) struct Builder<'a> {
    pub graph: Graph<'a>,
    /// Where nodes are added. `None` in code that nothing reaches.
    pub block: Option<Block>,
    /// The function that is being built, after those that it is inlined in.
    frames: Vec<Frame<'a>>,
    analyses: FxHashMap<*const Code, Rc<Analysis>>,
    is_placed: Vec<bool>,
    /// No cell that was made by this node or a later one can have been changed.
    first_unchanged: Value,
    loop_depth: usize,
    refusal: Option<Refusal>,
}

pub(crate) struct Frame<'a> {
    index: usize,
    pub instance: &'a Instance,
    code: &'a Code,
    analysis: Rc<Analysis>,
    /// By `Code::index_of`.
    registers: Vec<Value>,
    pc: Pc,
    next: Pc,
    pub instr: Instr<'a>,
    /// The resume point before the instruction, once one was needed.
    before: Option<Resume>,
    /// The edges to instructions that are yet to be built.
    pending: BTreeMap<Pc, Vec<Edge>>,
    /// `arguments`, if it is only ever read.
    pub local_arguments: Option<Value>,
    inlining: Option<Inlining>,
}

struct Inlining {
    caller: Resume,
    call: Invocation,
    returns: Vec<(Block, Value)>,
}

pub fn build(capture: &Capture) -> Result<Graph<'_>, Refusal> {
    let mut builder = Builder {
        graph: Graph::new(capture),
        block: None,
        frames: Default::default(),
        analyses: Default::default(),
        is_placed: Default::default(),
        first_unchanged: Value(0),
        loop_depth: 0,
        refusal: None,
    };
    let entry = builder.graph.add_block(false);
    builder.enter(entry);
    builder.push_frame(0, None);
    builder.receive_parameters();
    builder.build_range(0, builder.frame().code.units.len() as Pc);
    builder.refusal.map_or(Ok(()), Err)?;
    builder.graph.mark(None);
    builder.graph.tidy();
    Ok(builder.graph)
}

impl<'a> Builder<'a> {
    pub fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("a function is being built")
    }

    fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("a function is being built")
    }

    pub fn site(&self, ic: IcId) -> &'a Site {
        &self.frame().instance.sites[ic.0 as usize]
    }

    fn push_frame(&mut self, index: usize, inlining: Option<Inlining>) {
        let instance = &self.graph.capture.instances[index];
        let code = instance.code();
        let analysis = self
            .analyses
            .entry(code)
            .or_insert_with(|| Rc::new(Analysis::new(code, instance.keeps_arguments)))
            .clone();
        let registers = vec![self.graph.special(Special::Undefined); code.slot_count()];
        let (instr, next) = code.decode(0);
        let pending = BTreeMap::new();
        self.frames.push(Frame {
            index,
            instance,
            code,
            analysis,
            registers,
            pc: 0,
            next,
            instr,
            before: None,
            pending,
            local_arguments: None,
            inlining,
        });
    }

    /// Takes what the caller pushed and, at a loop, the registers of the baseline frame.
    fn receive_parameters(&mut self) {
        let parameters = (0..self.frame().code.parameter_count).map(Reg::parameter);
        for reg in [Reg::CALLEE, Reg::NEW_TARGET, Reg::THIS].into_iter().chain(parameters) {
            // A parameter's register may since have been used for anything.
            let ty = match reg {
                _ if self.graph.capture.osr.is_some() => Type::ANYTHING,
                Reg::CALLEE => Type::OBJECT,
                Reg::THIS => Type::ANYTHING,
                _ => Type::VALUE,
            };
            let value = self.graph.float(Op::Parameter { slot: reg.0.into(), ty }, None);
            self.set(reg, value);
        }
        if let Some(closure) = self.frame().instance.sole_closure {
            let callee = self.graph.constant(closure);
            self.set(Reg::CALLEE, callee);
        }
        if let Some(osr) = &self.graph.capture.osr {
            self.enter_at_loop(osr);
        } else {
            self.heed_debugger();
        }
    }

    pub fn get(&mut self, operand: impl Into<RegOrInt>) -> Value {
        match operand.into() {
            RegOrInt::Reg(reg) => self.frame().registers[self.frame().code.index_of(reg)],
            RegOrInt::Int(int) => self.graph.constant(colobus_abi::value::box_int32(int)),
        }
    }

    fn set(&mut self, reg: Reg, value: Value) {
        let value = self.graph.boxed(value);
        let frame = self.frame_mut();
        frame.registers[frame.code.index_of(reg)] = value;
    }

    pub fn constant(&mut self, id: ConstId) -> Value {
        self.graph.constant(self.frame().instance.constants[id.0 as usize])
    }

    pub fn current(&self) -> Block {
        self.block.expect("only code that is reached is built")
    }

    fn at(&mut self, op: Op) -> At {
        let resume = op.info().is_exit.then(|| self.resume_before());
        At { block: self.current(), resume }
    }

    pub fn emit(&mut self, op: Op, inputs: &[Value]) -> Value {
        let at = self.at(op);
        self.note_effects(op);
        self.graph.emit(at, op, inputs)
    }

    /// A loop starts with a `Poll`, and what it will write is not yet known.
    fn note_effects(&mut self, op: Op) {
        if op.writes() != Area::NONE || op == Op::Poll {
            self.first_unchanged = Value(self.graph.node_count() as u32);
        }
    }

    pub fn unbox(&mut self, value: Value, repr: Repr) -> Value {
        self.graph.unbox(At { block: self.current(), resume: None }, value, repr)
    }

    /// Ends the current block.
    pub fn finish(&mut self, op: Op, inputs: &[Value], successors: &[Block]) {
        let at = self.at(op);
        self.graph.finish(at, op, inputs, successors);
        self.block = None;
    }

    pub fn bail(&mut self, reason: Reason) {
        let block = self.current();
        self.graph[block].is_cold = true;
        self.finish(Op::Bail { reason }, &[], &[]);
    }

    fn resume_before(&mut self) -> Resume {
        self.frame().before.unwrap_or_else(|| {
            let analysis = self.frame().analysis.clone();
            let resume = self.resume_point(Mode::Before, analysis.live_before(self.frame().pc));
            *self.frame_mut().before.insert(resume)
        })
    }

    fn resume_during(&mut self, catch: Catch) -> Resume {
        let frame = self.frame();
        let live = frame.analysis.live_during(frame.code, frame.pc);
        self.resume_point(Mode::During(catch), &live)
    }

    fn resume_point(&mut self, mode: Mode, live: &RegSet) -> Resume {
        let frame = self.frame();
        let mut registers: Vec<_> =
            live.iter(frame.code).map(|reg| (reg, frame.registers[frame.code.index_of(reg)])).collect();
        if let Some(Inlining { call, .. }) = &frame.inlining {
            // What a caller pushes is read by stack traces, by `new`, and by the ops that take the actual arguments.
            let head =
                [(Reg::CALLEE, call.callee), (Reg::THIS, call.this), (Reg::NEW_TARGET, call.new_target)];
            let actuals = (0..).map(Reg::parameter).zip(call.args.iter().copied());
            let actuals =
                actuals.filter(|_| frame.analysis.last_actuals.is_some_and(|last| frame.pc <= last));
            for (reg, value) in head.into_iter().take(if call.constructs { 3 } else { 2 }).chain(actuals) {
                if registers.iter().all(|&(listed, _)| listed != reg) {
                    registers.push((reg, value));
                }
            }
        } else {
            let is_pushed = |reg: Reg, value| {
                reg == Reg::CALLEE
                    || matches!(self.graph.definition(value).0, Op::Parameter { slot, .. } if slot == reg.0.into())
            };
            registers.retain(|&(reg, value)| !is_pushed(reg, value));
        }
        let point = ResumePoint {
            parent: frame.inlining.as_ref().map(|inlining| inlining.caller),
            instance: frame.index as u32,
            pc: frame.pc,
            mode,
            blame: Blame::Site,
            argument_count: frame.inlining.as_ref().map_or(0, |inlining| inlining.call.args.len() as u32),
            registers,
            virtuals: Vec::new(),
        };
        self.graph.add_resume(point)
    }

    /// The arguments of the function, if it is inlined.
    pub fn inlined_arguments(&self) -> Option<&[Value]> {
        self.frame().inlining.as_ref().map(|inlining| &*inlining.call.args)
    }

    pub fn argument_count(&mut self) -> Value {
        match self.inlined_arguments().map(<[Value]>::len) {
            Some(count) => self.graph.int32(count as i32),
            None => self.graph.float(Op::Parameter { slot: frame::ARGUMENT_COUNT, ty: Type::INT32 }, None),
        }
    }

    fn build_range(&mut self, mut pc: Pc, end: Pc) {
        while pc < end && self.refusal.is_none() {
            self.move_to(pc);
            let is_loop = matches!(self.frame().instr, Instr::LoopHead { .. });
            pc = if is_loop { self.build_loop() } else { self.build_instruction() };
            if self.graph.node_count() > MAX_NODES {
                self.refusal = Some(Refusal::TooLarge);
            }
        }
    }

    fn dispatch(&mut self) {
        let instr = self.frame().instr;
        generated::dispatch(self, instr);
    }

    fn move_to(&mut self, pc: Pc) {
        let frame = self.frame_mut();
        (frame.instr, frame.next) = frame.code.decode(pc);
        frame.pc = pc;
        frame.before = None;
        self.graph.mark(Some((self.frame().index as u32, pc)));
    }

    /// Builds the current instruction, and perhaps a few more. Gives the one after them.
    fn build_instruction(&mut self) -> Pc {
        let edges = self.take_edges();
        let pc = self.frame().pc;
        let next = self.frame().next;
        let (groups, end) = match self.split(edges) {
            Ok(split) => split,
            Err(edges) => {
                self.merge(edges);
                if self.block.is_some() {
                    self.dispatch();
                }
                return next;
            }
        };
        for group in groups {
            self.move_to(pc);
            self.merge(group);
            self.dispatch();
            self.build_range(next, end);
            self.go_to(end);
        }
        end
    }
}
