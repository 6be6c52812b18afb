//! Totals: variables into which each turn only gathers something. Each lane keeps its own share.

use colobus_abi::{Arith, Bitwise, Compare, VectorOp};
use rustc_hash::FxHashMap;

use super::{Lanes, Vectorizer};
use crate::cfg::Loop;
use crate::kernel::{MAX_REDUCTIONS, Reduction, Source, Vector};
use crate::{Block, Op, Repr, Test, Value};

/// An exact sum starts within this of zero, and its shares together add no more.
const SUM_LIMIT: i32 = (1 << 30) - 1;

pub struct Total {
    /// Its index among the header's parameters.
    pub param: usize,
    pub vector: Vector,
    pub reduction: Reduction,
}

#[derive(Default)]
pub struct Totals {
    /// A parameter, its shares, and how it gathers once that has been seen.
    all: Vec<(usize, Vector, Option<Reduction>)>,
    /// The values that are a total at some point of the turn, with its index and its shares there.
    stages: FxHashMap<Value, (usize, Vector)>,
}

impl Totals {
    pub fn of(&self, value: Value) -> Option<(usize, Vector)> {
        self.stages.get(&value).copied()
    }

    pub fn add_stage(&mut self, value: Value, total: usize, shares: Vector) {
        self.stages.insert(value, (total, shares));
    }
}

impl Reduction {
    fn identity(self) -> i32 {
        match self {
            Reduction::WrappingSum | Reduction::ExactSum | Reduction::Or | Reduction::Xor => 0,
            Reduction::And => -1,
            Reduction::Min => i32::MAX,
            Reduction::Max => i32::MIN,
        }
    }

    pub(super) fn op(self) -> Op {
        match self {
            Reduction::WrappingSum | Reduction::ExactSum => {
                Op::WrappingArith { op: Arith::Add, is_unsigned: false }
            }
            Reduction::And => Op::Bitwise { op: Bitwise::And },
            Reduction::Or => Op::Bitwise { op: Bitwise::Or },
            Reduction::Xor => Op::Bitwise { op: Bitwise::Xor },
            Reduction::Min | Reduction::Max => Op::Int32MinMax { is_max: self == Reduction::Max },
        }
    }
}

impl Vectorizer<'_, '_> {
    pub(super) fn start_total(&mut self, index: usize, param: Value) -> Option<()> {
        if self.graph.repr(param) != Repr::Int32 || self.totals.all.len() == MAX_REDUCTIONS {
            return None;
        }
        let shares = self.program.variable(Source::Numbers);
        self.totals.add_stage(param, self.totals.all.len(), shares);
        self.totals.all.push((index, shares, None));
        Some(())
    }

    pub(super) fn total(&self, value: Value) -> Option<(usize, Vector)> {
        self.totals.of(self.identity(value))
    }

    /// Translates a node that has a total among its operands.
    pub(super) fn gather(&mut self, value: Value, op: Op, inputs: &[Value]) -> Option<()> {
        let &[lhs, rhs] = inputs else { return None };
        let is_first = self.total(lhs).is_some();
        let (total, shares) = self.total(if is_first { lhs } else { rhs })?;
        let Lanes::Ints(other) = self.operand(if is_first { rhs } else { lhs })? else { return None };
        let sum = if op.info().is_exit { Reduction::ExactSum } else { Reduction::WrappingSum };
        let (reduction, op) = match op {
            Op::Int32Arith { op, .. } | Op::WrappingArith { op, .. } => match op {
                Arith::Add => (sum, VectorOp::Add),
                Arith::Sub if is_first => (sum, VectorOp::Sub),
                _ => return None,
            },
            Op::Bitwise { op: Bitwise::And } => (Reduction::And, VectorOp::And),
            Op::Bitwise { op: Bitwise::Or } => (Reduction::Or, VectorOp::Or),
            Op::Bitwise { op: Bitwise::Xor } => (Reduction::Xor, VectorOp::Xor),
            Op::Int32MinMax { is_max: false } => (Reduction::Min, VectorOp::Min),
            Op::Int32MinMax { is_max: true } => (Reduction::Max, VectorOp::Max),
            _ => return None,
        };
        if *self.totals.all[total].2.get_or_insert(reduction) != reduction {
            return None;
        }
        let shares = self.program.apply(op, &[shares, other]);
        if reduction == Reduction::ExactSum {
            // A share that has wrapped is far past this too.
            let limit = self.int_constant(SUM_LIMIT / i32::from(self.graph.capture.vector_lanes));
            let margins = [VectorOp::Add, VectorOp::Sub].map(|op| self.program.apply(op, &[limit, shares]));
            let either = self.program.apply(VectorOp::Or, &margins);
            self.leave_if_negative(either);
        }
        self.totals.add_stage(value, total, shares);
        Some(())
    }

    /// Translates a branch on a total, if all that it does is to pick the greater or the lesser of its operands.
    pub(super) fn pick_extreme(&mut self, block: Block, test: Test, inputs: &[Value]) -> Option<()> {
        let (Test::Int32(compare), &[lhs, rhs]) = (test, inputs) else { return None };
        let sides = [0, 1].map(|side| self.graph[block].successors[side]);
        let is_empty = |&side: &Block| {
            self.graph[side]
                .nodes
                .iter()
                .all(|&node| matches!(self.graph[node].op, Op::Refine { .. } | Op::Assert { .. } | Op::Jump))
        };
        if !sides.iter().all(is_empty) || compare == Compare::Equal {
            return None;
        }
        let joined = self.graph[sides[0]].successors[0];
        let &[param] = &self.graph[joined].params[..] else { return None };
        let predecessors = &self.graph[joined].predecessors;
        if !self.blocks.contains(&joined) || predecessors.len() != 2 || !predecessors.contains(&sides[1]) {
            return None;
        }
        let picked = sides.map(|side| self.identity(self.graph[self.graph.end(side)].inputs[0]));
        let picks_lhs = picked == [lhs, rhs].map(|input| self.identity(input));
        if !picks_lhs && picked != [rhs, lhs].map(|input| self.identity(input)) {
            return None;
        }
        let is_max = matches!(compare, Compare::Greater | Compare::GreaterEqual) == picks_lhs;
        self.masks.insert(joined, self.mask);
        self.gather(param, Op::Int32MinMax { is_max }, inputs)
    }

    pub(super) fn finish_totals(&mut self, it: &Loop) -> Option<Vec<Total>> {
        let mut totals = Vec::new();
        for (index, (param, vector, reduction)) in self.totals.all.clone().into_iter().enumerate() {
            let reduction = reduction?;
            let [first, next] =
                [it.preheader, it.latch].map(|from| self.graph[self.graph.end(from)].inputs[param]);
            let (_, shares) = self.total(next).filter(|&(total, _)| total == index)?;
            let identity = self.graph.int32(reduction.identity());
            let start = self.program.splat_source(identity, false);
            self.program.start_with(vector, start);
            self.program.carry(vector, shares);
            if reduction == Reduction::ExactSum {
                let first = self.extended(first);
                let raised = self.add_constant(first, SUM_LIMIT.into());
                let span = self.word(i64::from(SUM_LIMIT) * 2);
                self.require(Test::Word { op: Compare::LessEqual, is_signed: false }, &[raised, span]);
            }
            totals.push(Total { param, vector, reduction });
        }
        Some(totals)
    }
}
