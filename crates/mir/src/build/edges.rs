//! Branching, merging and loops.

use colobus_abi::Types;
use colobus_bytecode::{Pc, RegSet};

use super::{Builder, MAX_LOOP_DEPTH, Refusal, analysis};
use crate::capture::Osr;
use crate::graph::At;
use crate::simplify::Verdict;
use crate::{Blame, Block, Op, Test, Type, Value};

/// A block that has yet to be ended, and the registers as they are at its end.
pub struct Edge {
    pub block: Block,
    pub registers: Vec<Value>,
}

impl Builder<'_> {
    /// Makes a block the current one. Blocks are ordered by when they are first entered.
    pub fn enter(&mut self, block: Block) {
        self.is_placed.resize(self.graph.block_count(), false);
        if !std::mem::replace(&mut self.is_placed[block.index()], true) {
            self.graph.order.push(block);
        }
        self.block = Some(block);
    }

    pub(super) fn new_block(&mut self) -> Block {
        self.graph.add_block(self.graph[self.current()].is_cold)
    }

    /// Ends the current block with a test. Gives the block in which its outcome is `sense`, and the other.
    pub fn fork(&mut self, test: Test, inputs: &[Value], sense: bool) -> [Option<Block>; 2] {
        let (sides, is_swapped) = match self.graph.decide(test, inputs) {
            Verdict::Known(outcome) => ([self.block.take(), None], outcome != sense),
            Verdict::Open { test, inputs, sense: inner } => {
                let sides = [self.new_block(), self.new_block()];
                self.finish(Op::Branch { test }, &inputs, &sides);
                (sides.map(Some), inner != sense)
            }
        };
        if is_swapped { [sides[1], sides[0]] } else { sides }
    }

    /// Leads a block to an instruction of the frame at this depth, with its registers as they are.
    pub(super) fn add_edge(&mut self, depth: usize, block: Block, target: Pc) {
        let frame = &mut self.frames[depth];
        frame.pending.entry(target).or_default().push(Edge { block, registers: frame.registers.clone() });
    }

    pub(super) fn go_to(&mut self, target: Pc) {
        if let Some(block) = self.block.take() {
            self.add_edge(self.frames.len() - 1, block, target);
        }
    }

    pub(super) fn jump_if(&mut self, test: Test, inputs: &[Value], sense: bool, target: Pc) {
        let [taken, other] = self.fork(test, inputs, sense);
        self.block = taken;
        self.go_to(target);
        if let Some(other) = other {
            self.enter(other);
        }
    }

    /// Ends one of the ways in which the current instruction can run. The registers stay as they were.
    pub fn conclude(&mut self, result: Value) {
        let instr = self.frame().instr;
        let next = self.frame().next;
        if let Some((sense, target)) = instr.branch() {
            let result = self.graph.boxed(result);
            let flag = self.emit(Op::Refine { types: Types::BOOLEAN }, &[result]);
            self.jump_if(Test::Truthy, &[flag], sense, target);
        }
        let old = instr.output().map(|dst| (dst, self.get(dst)));
        if let Some((dst, _)) = old {
            self.set(dst, result);
        }
        self.go_to(next);
        if let Some((dst, old)) = old {
            self.set(dst, old);
        }
    }

    /// The edges to the current instruction. If there are any, the way from the one before is among them.
    pub(super) fn take_edges(&mut self) -> Vec<Edge> {
        let pc = self.frame().pc;
        if self.frame().pending.contains_key(&pc) {
            self.go_to(pc);
        }
        self.frame_mut().pending.remove(&pc).unwrap_or_default()
    }

    /// Enters a block that these all lead to, each with its arguments.
    fn join_with(&mut self, blocks: &[Block], arguments: impl Fn(usize) -> Vec<Value>) -> Block {
        let joined = self.graph.add_block(blocks.iter().all(|&block| self.graph[block].is_cold));
        for (index, &block) in blocks.iter().enumerate() {
            self.enter(block);
            self.finish(Op::Jump, &arguments(index), &[joined]);
        }
        self.enter(joined);
        joined
    }

    /// Goes on from all of these blocks, in which the registers are the same. Says whether there are any.
    pub fn join(&mut self, blocks: &[Block]) -> bool {
        match blocks {
            [] => {}
            &[block] => self.enter(block),
            _ => _ = self.join_with(blocks, |_| Vec::new()),
        }
        !blocks.is_empty()
    }

    /// Like [`Builder::join`], for blocks that each have a value of the same type.
    pub fn join_values(&mut self, ways: &[(Block, Value)]) -> Option<Value> {
        let &(block, value) = ways.first()?;
        if ways.len() == 1 {
            self.enter(block);
            return Some(value);
        }
        let joined =
            self.join_with(&ways.iter().map(|way| way.0).collect::<Vec<_>>(), |index| vec![ways[index].1]);
        Some(self.graph.add_param(joined, self.graph[value].ty))
    }

    /// Goes on from these edges to the current instruction.
    pub(super) fn merge(&mut self, mut edges: Vec<Edge>) {
        let Some(first) = edges.first() else { return };
        let frame = self.frame();
        let blocks = edges.iter().map(|edge| edge.block).collect::<Vec<_>>();
        let mut registers = first.registers.clone();
        if edges.len() == 1 {
            self.enter(edges.remove(0).block);
        } else {
            let live =
                frame.analysis.live_before(frame.pc).iter(frame.code).map(|reg| frame.code.index_of(reg));
            let differs = |&index: &usize| edges.iter().any(|edge| edge.registers[index] != registers[index]);
            let varying: Vec<_> = live.filter(differs).collect();
            let joined = self.join_with(&blocks, |edge| {
                varying.iter().map(|&index| edges[edge].registers[index]).collect()
            });
            for index in varying {
                let types = edges
                    .iter()
                    .fold(Types::NONE, |types, edge| types | self.graph.types(edge.registers[index]));
                registers[index] = self.graph.add_param(joined, Type::boxed(types));
            }
        }
        self.frame_mut().registers = registers;
    }

    /// Builds the loop whose head is the current instruction, and gives the instruction after it.
    pub(super) fn build_loop(&mut self) -> Pc {
        let head = self.frame().pc;
        let body = self.frame().next;
        self.go_to(head);
        let mut edges = self.take_edges();
        let Some(end) = self.frame().analysis.loop_end(head) else {
            self.merge(edges);
            return body;
        };
        self.loop_depth += 1;
        if self.loop_depth > MAX_LOOP_DEPTH {
            self.refusal = Some(Refusal::TooDeep);
        }
        // A way in past the head gets its own copy of the rest of that turn, so the loop keeps one entry.
        if self.frame().pending.range(body..end).next().is_some() {
            edges.extend(self.build_turn(head, end));
        }
        self.merge(edges);
        if self.block.is_some() {
            self.build_turns(head, end);
        }
        self.loop_depth -= 1;
        end
    }

    /// Builds a loop's body once, and gives its edges back to the head.
    fn build_turn(&mut self, head: Pc, end: Pc) -> Vec<Edge> {
        self.build_range(self.frame().next, end);
        self.go_to(end);
        self.move_to(head);
        self.take_edges()
    }

    fn build_turns(&mut self, head: Pc, end: Pc) {
        let code = self.frame().code;
        let analysis = self.frame().analysis.clone();
        let mut assigned = RegSet::new(code);
        for reg in analysis::instructions(code, head, end).filter_map(|instr| instr.output()) {
            assigned.insert(code, reg);
        }
        let carried: Vec<_> =
            analysis.live_before(head).iter(code).filter(|&reg| assigned.contains(code, reg)).collect();
        let jump = |builder: &mut Self, header| {
            let arguments: Vec<_> = carried.iter().map(|&reg| builder.get(reg)).collect();
            builder.finish(Op::Jump, &arguments, &[header]);
        };
        // A loop is worth compiling well, however it is reached.
        let preheader = self.current();
        let header = self.graph.add_block(false);
        self.graph[preheader].loop_entry = Some(self.resume_before());
        jump(self, header);
        self.enter(header);
        for &reg in &carried {
            let param = self.graph.add_param(header, Type::ANYTHING);
            self.set(reg, param);
        }
        self.emit(Op::Poll, &[]);
        self.heed_debugger();
        let back_edges = self.build_turn(head, end);
        self.merge(back_edges);
        if self.block.is_some() {
            jump(self, header);
        }
    }

    /// Takes over a baseline frame. Its numbers are expected to keep the types that they have now.
    pub(super) fn enter_at_loop(&mut self, osr: &Osr) {
        for (index, &(reg, _)) in (0..).zip(&osr.registers).filter(|(_, (reg, _))| reg.is_local()) {
            let value = self.emit(Op::OsrValue { index, ty: Type::ANYTHING }, &[]);
            self.set(reg, value);
        }
        self.move_to(osr.pc);
        let before = self.resume_before();
        let at = At { block: self.current(), resume: Some(self.graph.blamed(before, Blame::LoopTypes)) };
        for &(reg, types) in osr.registers.iter().filter(|_| self.graph.capture.caution.loop_types == 0) {
            if types.is_within(Types::NUMBER) {
                let value = self.get(reg);
                let test = Test::Is(types | Types::INT32);
                let checked = self.graph.emit(at, Op::Guard { test, sense: true }, &[value]);
                self.set(reg, checked);
            }
        }
        self.go_to(osr.pc);
    }
}
