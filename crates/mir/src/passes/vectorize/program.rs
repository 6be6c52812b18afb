//! A kernel while it is being written, with a name for each vector, and how those are given registers.

use colobus_abi::VectorOp;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Value;
use crate::kernel::{Kernel, Place, Reduction, Source, Step, Vector};

/// Every processor can spare this many.
const REGISTERS: u16 = 15;

/// The lanes in which a mask is `sense`.
#[derive(Clone, Copy)]
pub struct Mask {
    pub vector: Vector,
    pub sense: bool,
}

impl Mask {
    pub fn of(vector: Vector) -> Mask {
        Mask { vector, sense: true }
    }

    pub fn is(self, sense: bool) -> Mask {
        Mask { sense: self.sense == sense, ..self }
    }
}

#[derive(Default)]
pub struct Program {
    count: u16,
    /// Every load comes before every store, so a vector is made only once.
    known: FxHashMap<Source, Vector>,
    pub invariants: Vec<Value>,
    splats: Vec<(Vector, Source)>,
    /// What is carried from pass to pass: how each starts, and what it is in the next pass.
    variables: Vec<(Vector, Source, Vector)>,
    steps: Vec<Step>,
}

impl Program {
    fn name(&mut self) -> Vector {
        self.count += 1;
        Vector(self.count - 1)
    }

    fn set(&mut self, source: Source) -> Vector {
        if let Some(&known) = self.known.get(&source) {
            return known;
        }
        let vector = self.name();
        self.known.insert(source, vector);
        match source {
            Source::Splat { .. } => self.splats.push((vector, source)),
            _ => self.steps.push(Step::Set(vector, source)),
        }
        vector
    }

    pub fn splat_source(&mut self, value: Value, is_wide: bool) -> Source {
        let invariant = self.invariants.iter().position(|&known| known == value).unwrap_or_else(|| {
            self.invariants.push(value);
            self.invariants.len() - 1
        });
        Source::Splat { invariant, is_wide }
    }

    pub fn splat(&mut self, value: Value, is_wide: bool) -> Vector {
        let source = self.splat_source(value, is_wide);
        self.set(source)
    }

    pub fn load(&mut self, place: Place) -> Vector {
        self.set(Source::Load(place))
    }

    pub fn store(&mut self, place: Place, vector: Vector) {
        self.steps.push(Step::Store(place, vector));
    }

    pub fn leave_if(&mut self, vector: Vector) {
        if !self.steps.contains(&Step::LeaveIf(vector)) {
            self.steps.push(Step::LeaveIf(vector));
        }
    }

    pub fn apply(&mut self, op: VectorOp, operands: &[Vector]) -> Vector {
        self.set(Source::Apply(op, [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)])))
    }

    /// Applies an op to both halves of its operands.
    pub fn apply_wide(&mut self, op: VectorOp, operands: &[[Vector; 2]]) -> [Vector; 2] {
        [0, 1].map(|half| self.apply(op, &operands.iter().map(|operand| operand[half]).collect::<Vec<_>>()))
    }

    pub fn widen(&mut self, op: fn(colobus_abi::Half) -> VectorOp, vector: Vector) -> [Vector; 2] {
        [colobus_abi::Half::Low, colobus_abi::Half::High].map(|half| self.apply(op(half), &[vector]))
    }

    pub fn select(&mut self, mask: Mask, within: Vector, without: Vector) -> Vector {
        let (set, clear) = if mask.sense { (within, without) } else { (without, within) };
        if set == clear { set } else { self.apply(VectorOp::Select, &[mask.vector, set, clear]) }
    }

    pub fn select_wide(&mut self, mask: Mask, within: [Vector; 2], without: [Vector; 2]) -> [Vector; 2] {
        let masks = match self.source_of(mask.vector) {
            Some(Source::Apply(VectorOp::LowWords, [low, high, _])) => [low, high],
            _ => self.widen(VectorOp::SignExtend, mask.vector),
        };
        [0, 1].map(|half| self.select(Mask { vector: masks[half], ..mask }, within[half], without[half]))
    }

    fn source_of(&self, vector: Vector) -> Option<Source> {
        self.known.iter().find(|(_, known)| **known == vector).map(|(&source, _)| source)
    }

    /// A vector's lanes within a mask, and zero elsewhere.
    pub fn masked(&mut self, mask: Mask, vector: Vector) -> Vector {
        self.apply(if mask.sense { VectorOp::And } else { VectorOp::Clear }, &[mask.vector, vector])
    }

    pub fn both(&mut self, first: Mask, second: Mask) -> Mask {
        match (first.sense, second.sense) {
            (_, true) => Mask::of(self.masked(first, second.vector)),
            (true, _) => Mask::of(self.masked(second, first.vector)),
            _ => Mask::of(self.apply(VectorOp::Or, &[first.vector, second.vector])).is(false),
        }
    }

    pub fn either(&mut self, first: Mask, second: Mask) -> Mask {
        self.both(first.is(false), second.is(false)).is(false)
    }

    pub fn variable(&mut self, first: Source) -> Vector {
        let vector = self.name();
        self.variables.push((vector, first, vector));
        vector
    }

    pub fn start_with(&mut self, variable: Vector, first: Source) {
        for entry in self.variables.iter_mut().filter(|entry| entry.0 == variable) {
            entry.1 = first;
        }
    }

    pub fn carry(&mut self, variable: Vector, next: Vector) {
        for entry in self.variables.iter_mut().filter(|entry| entry.0 == variable) {
            entry.2 = next;
        }
    }

    /// Drops what no store, exit or total needs, and the invariants that only that used.
    fn prune(&mut self, totals: &[(Reduction, Vector)]) {
        let mut needed: FxHashSet<_> = totals.iter().map(|total| total.1).collect();
        let is_needed = |step: &Step, needed: &FxHashSet<_>| match step {
            Step::Set(vector, _) => needed.contains(vector),
            _ => true,
        };
        loop {
            let count = needed.len();
            for (variable, _, next) in &self.variables {
                if needed.contains(variable) {
                    needed.insert(*next);
                }
            }
            for step in self.steps.iter().rev() {
                if is_needed(step, &needed) {
                    needed.extend(step.operands());
                }
            }
            if needed.len() == count {
                break;
            }
        }
        self.steps.retain(|step| is_needed(step, &needed));
        self.splats.retain(|splat| needed.contains(&splat.0));
        self.variables.retain(|variable| needed.contains(&variable.0));
        let all = std::mem::take(&mut self.invariants);
        let sources =
            self.splats.iter_mut().map(|it| &mut it.1).chain(self.variables.iter_mut().map(|it| &mut it.1));
        for source in sources {
            if let Source::Splat { invariant, .. } = source {
                self.invariants.push(all[*invariant]);
                *invariant = self.invariants.len() - 1;
            }
        }
    }

    /// Keeps as many of the splats in registers as leaves room for the rest.
    pub fn finish(&mut self, totals: &[(Reduction, Vector)]) -> Option<Kernel> {
        self.prune(totals);
        (0..=self.splats.len()).rev().find_map(|kept| self.allocate(kept, totals))
    }

    fn allocate(&self, kept: usize, totals: &[(Reduction, Vector)]) -> Option<Kernel> {
        let mut kernel = Kernel::default();
        let mut free: Vec<_> = (0..REGISTERS).rev().map(Vector).collect();
        let mut lasting = FxHashMap::default();
        let starts = self.variables.iter().map(|&(vector, first, _)| (vector, first));
        for (vector, source) in starts.chain(self.splats[..kept].iter().copied()) {
            let register = free.pop()?;
            lasting.insert(vector, register);
            kernel.setup.push(Step::Set(register, source));
        }
        let remade = &self.splats[kept..];
        let carries = self
            .variables
            .iter()
            .map(|&(vector, _, next)| Step::Set(vector, Source::Apply(VectorOp::Copy, [next; 3])));
        let steps: Vec<_> = self.steps.iter().copied().chain(carries).collect();
        let mut passing = FxHashMap::default();
        for (index, mut step) in steps.iter().copied().enumerate() {
            let operands = step.operands();
            for &(vector, source) in remade.iter().filter(|splat| operands.contains(&splat.0)) {
                let register = free.pop()?;
                passing.insert(vector, register);
                kernel.body.push(Step::Set(register, source));
            }
            for operand in step.operands_mut() {
                *operand = *lasting.get(operand).or(passing.get(operand))?;
            }
            for operand in operands {
                let is_used_later =
                    steps[index + 1..].iter().any(|later| later.operands().contains(&operand));
                if !is_used_later || remade.iter().any(|splat| splat.0 == operand) {
                    free.extend(passing.remove(&operand));
                }
            }
            if let Step::Set(vector, _) = &mut step {
                *vector = match lasting.get(vector) {
                    Some(&register) => register,
                    None => *passing.entry(*vector).or_insert(free.pop()?),
                };
            }
            kernel.body.push(step);
        }
        kernel.totals = totals.iter().map(|&(reduction, vector)| (reduction, lasting[&vector])).collect();
        Some(kernel)
    }
}
