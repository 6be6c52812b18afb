//! The scalar code before a `VectorLoop`. It computes in words, which cannot overflow. Its blocks join the graph only if
//! the whole loop can be vectorized.

use colobus_abi::{Arith, BigIntOp, Bitwise, Compare};
use rustc_hash::FxHashMap;

use super::Vectorizer;
use super::linear::{Linear, Terms};
use super::totals::Total;
use crate::cfg::Loop;
use crate::graph::{At, Inputs};
use crate::{Block, Graph, Op, Test, Type, Value};

/// Linear values that differ only in their offsets, which must stay from zero to below a length, or else be int32s.
struct Range {
    terms: Terms,
    step: i64,
    length: Option<Value>,
    least: i64,
    greatest: i64,
}

pub struct Setup {
    /// Each follows a test in the one before.
    blocks: Vec<Block>,
    /// Where a test has failed.
    failures: Vec<Block>,
    known: FxHashMap<(Op, Inputs), Value>,
    ranges: Vec<Range>,
    /// How many the vector code is to do, as a word.
    pub turns: Value,
}

impl Setup {
    pub fn new(graph: &mut Graph<'_>) -> Setup {
        Setup {
            blocks: vec![graph.add_block(false)],
            failures: Vec::new(),
            known: FxHashMap::default(),
            ranges: Vec::new(),
            turns: graph.raw(0),
        }
    }

    fn at(&self) -> At {
        At { block: self.blocks[self.blocks.len() - 1], resume: None }
    }
}

impl Vectorizer<'_, '_> {
    /// Adds a node that neither bails out nor writes.
    pub(super) fn compute(&mut self, op: Op, inputs: &[Value]) -> Value {
        let at = self.setup.at();
        *self.setup.known.entry((op, inputs.into())).or_insert_with(|| self.graph.append(at, op, inputs))
    }

    pub(super) fn word(&mut self, number: i64) -> Value {
        self.graph.raw(number as u64)
    }

    pub(super) fn word_op(&mut self, op: BigIntOp, lhs: Value, rhs: Value) -> Value {
        let [left, right] = [lhs, rhs].map(|word| self.graph.bits(word).map(|bits| bits as i64));
        match (op, left, right) {
            (BigIntOp::Add | BigIntOp::Sub, _, Some(0)) | (BigIntOp::Mul, _, Some(1)) => lhs,
            (BigIntOp::Add, Some(0), _) | (BigIntOp::Mul, _, Some(0)) => rhs,
            (BigIntOp::Add, Some(left), Some(right)) => self.word(left.wrapping_add(right)),
            (BigIntOp::Sub, Some(left), Some(right)) => self.word(left.wrapping_sub(right)),
            (BigIntOp::Mul, Some(left), Some(right)) => self.word(left.wrapping_mul(right)),
            (BigIntOp::And, Some(left), Some(right)) => self.word(left & right),
            _ => self.compute(Op::WordArith { op, is_signed: true }, &[lhs, rhs]),
        }
    }

    /// `base + word * factor`.
    pub(super) fn add_scaled(&mut self, base: Value, word: Value, factor: i64) -> Value {
        let factor = self.word(factor);
        let product = self.word_op(BigIntOp::Mul, word, factor);
        self.word_op(BigIntOp::Add, base, product)
    }

    pub(super) fn add_constant(&mut self, word: Value, constant: i64) -> Value {
        let constant = self.word(constant);
        self.word_op(BigIntOp::Add, word, constant)
    }

    pub(super) fn extended(&mut self, int: Value) -> Value {
        match self.graph.as_int32(int) {
            Some(int) => self.word(int.into()),
            None => self.compute(Op::Int32ToWord, &[int]),
        }
    }

    /// What a linear value is in the first turn.
    pub(super) fn first_value(&mut self, terms: &Terms, offset: i64) -> Value {
        let mut sum = self.word(0);
        for &(int, factor) in terms {
            let word = self.extended(int);
            sum = self.add_scaled(sum, word, factor);
        }
        self.add_constant(sum, offset)
    }

    /// Skips the vector code unless a test holds.
    pub(super) fn require(&mut self, test: Test, inputs: &[Value]) {
        if let (Test::Word { op, is_signed }, &[lhs, rhs]) = (test, inputs)
            && let (Some(lhs), Some(rhs)) = (self.graph.bits(lhs), self.graph.bits(rhs))
            && if is_signed { op.apply(lhs as i64, rhs as i64) } else { op.apply(lhs, rhs) }
        {
            return;
        }
        let branch = Op::Branch { test };
        if self.setup.known.insert((branch, inputs.into()), inputs[0]).is_none() {
            let sides = [self.graph.add_block(false), self.graph.add_block(false)];
            self.graph.finish(self.setup.at(), branch, inputs, &sides);
            self.setup.blocks.push(sides[0]);
            self.setup.failures.push(sides[1]);
        }
    }

    /// Notes that a value must be an index below a length in each turn, or with none, an int32.
    pub(super) fn note_range(&mut self, value: &Linear, length: Option<Value>) {
        let length = length.map(|length| self.graph.origin(length));
        let is_alike =
            |it: &&mut Range| (&it.terms, it.step, it.length) == (&value.terms, value.step, length);
        if let Some(range) = self.setup.ranges.iter_mut().find(is_alike) {
            range.least = range.least.min(value.offset);
            range.greatest = range.greatest.max(value.offset);
        } else {
            let Linear { terms, step, offset } = value.clone();
            self.setup.ranges.push(Range { terms, step, length, least: offset, greatest: offset });
        }
    }

    pub(super) fn require_ranges(&mut self) {
        let ranges = std::mem::take(&mut self.setup.ranges);
        for range in &ranges {
            // An index is far from the least int32, and less than the greatest.
            let mut indices = ranges.iter().filter(|it| (&it.terms, it.step) == (&range.terms, range.step));
            let index = indices.find(|it| it.length.is_some()).filter(|_| range.length.is_none());
            if index.is_none() {
                let first = self.first_value(&range.terms, range.least);
                let least = self.word(if range.length.is_some() { 0 } else { i32::MIN.into() });
                self.require(Test::Word { op: Compare::GreaterEqual, is_signed: true }, &[first, least]);
            }
            if index.is_none_or(|index| range.greatest > index.greatest + 1) {
                let first = self.first_value(&range.terms, range.greatest - range.step);
                let last = self.add_scaled(first, self.setup.turns, range.step);
                let end = match range.length {
                    Some(length) => self.extended(length),
                    None => self.word(1 << 31),
                };
                self.require(Test::Word { op: Compare::Less, is_signed: true }, &[last, end]);
            }
        }
    }

    /// Puts the vector code before the loop, which then starts where that left off.
    pub(super) fn install(&mut self, it: &Loop, counters: &[(usize, i32)], totals: Vec<Total>) -> Option<()> {
        let vectors: Vec<_> = totals.iter().map(|total| (total.reduction, total.vector)).collect();
        let mut kernel = self.program.finish(&vectors)?;
        let pointers = self.pointers();
        kernel.pointers = pointers.len();
        let op = Op::VectorLoop { kernel: self.graph.kernels.len() as u32 };
        self.graph.kernels.push(kernel);
        let at = self.setup.at();
        let done =
            self.graph.append(at, op, &[&[self.setup.turns], &*pointers, &*self.program.invariants].concat());

        let entry = self.graph.end(it.preheader);
        let firsts = self.graph[entry].inputs.clone();
        let mut advanced = firsts.clone();
        for (index, total) in (0..).zip(totals) {
            let share = self.graph.append(at, Op::VectorTotal { index }, &[done]);
            advanced[total.param] =
                self.graph.append(at, total.reduction.op(), &[share, firsts[total.param]]);
        }
        for &(index, step) in counters {
            let step = self.graph.int32(step);
            let distance = self.graph.emit(at, Op::Bitwise { op: Bitwise::Mul }, &[done, step]);
            let add = Op::WrappingArith { op: Arith::Add, is_unsigned: false };
            advanced[index] = self.graph.append(at, add, &[distance, firsts[index]]);
        }

        let joined = self.graph.add_block(false);
        let params: Vec<_> = firsts.iter().map(|_| self.graph.add_param(joined, Type::INT32)).collect();
        self.graph.finish(at, Op::Jump, &advanced, &[joined]);
        for &block in &self.setup.failures {
            self.graph.finish(At { block, resume: None }, Op::Jump, &firsts, &[joined]);
        }
        self.graph[it.header].predecessors.clear();
        self.graph.finish(At { block: joined, resume: None }, Op::Jump, &params, &[it.header]);
        self.graph[it.header].predecessors.push(it.latch);
        self.graph[it.preheader].nodes.pop();
        self.graph.finish(At { block: it.preheader, resume: None }, Op::Jump, &[], &[self.setup.blocks[0]]);
        let position = self.graph.order.iter().position(|&block| block == it.header)?;
        let added = [&*self.setup.blocks, &*self.setup.failures, &[joined]].concat();
        self.graph.order.splice(position..position, added);
        Some(())
    }
}
