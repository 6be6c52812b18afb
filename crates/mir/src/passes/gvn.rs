//! Global value numbering, in one walk over the blocks. It simplifies each node, and removes those that
//! repeat a computation, a load or a test that dominates them. A load of what was just stored is that.
//!
//! Time is counted in nodes. Each block knows when each area of the heap was last written, and an
//! earlier node stands for a later one if nothing that it reads has been written since.

use colobus_abi::Types;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cfg::Cfg;
use crate::graph::{At, Inputs};
use crate::simplify::Verdict;
use crate::{Area, Block, Graph, Op, Repr, Test, Value};

type Time = u32;
type Writes = [Time; 64];

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Node(Op, Inputs),
    Test(Test, Inputs),
    /// The types that tests have found a value to have.
    Types(Value),
    /// The shape of an object, or its kinds of elements.
    Shape(Value),
    Kinds(Value),
    Word(Value, i32),
    Element(Value, Value),
}

/// Something that holds from a point on, in the blocks that it dominates.
#[derive(Clone, Copy)]
struct Fact {
    block: Block,
    time: Time,
    /// The node that gives the value, or that checked the test.
    witness: Option<Value>,
    test: Option<(Test, bool)>,
}

struct Numbering<'g, 'a> {
    graph: &'g mut Graph<'a>,
    cfg: Cfg,
    facts: FxHashMap<Key, SmallVec<[Fact; 1]>>,
    /// The current block and its dominators, by depth.
    path: Vec<Block>,
    now: Time,
    writes: Writes,
    allocated_at: FxHashMap<Value, Time>,
}

pub fn run(graph: &mut Graph<'_>) -> bool {
    let cfg = Cfg::new(graph);
    let written_in = |block: Block| {
        graph[block].nodes.iter().fold(Area::NONE, |area, &node| area | graph[node].op.writes())
    };
    let written: Vec<_> = graph.order.iter().map(|&block| written_in(block)).collect();
    let mut loop_writes = FxHashMap::default();
    for it in &cfg.loops {
        loop_writes
            .insert(it.header, written[it.blocks.clone()].iter().fold(Area::NONE, |all, &area| all | area));
    }
    let mut at_end: Vec<Option<Box<Writes>>> = vec![None; graph.block_count()];
    let mut numbering = Numbering {
        graph,
        cfg,
        facts: Default::default(),
        path: Default::default(),
        now: 1,
        writes: [0; _],
        allocated_at: Default::default(),
    };
    for (position, block) in numbering.graph.order.clone().into_iter().enumerate() {
        let reached =
            numbering.graph[block].predecessors.iter().filter_map(|from| at_end[from.index()].as_deref());
        let merged = reached.copied().reduce(|a, b| std::array::from_fn(|area| a[area].max(b[area])));
        if let Some(writes) = merged.or((position == 0).then_some([0; _])) {
            numbering.writes = writes;
            numbering.note_write(loop_writes.get(&block).copied().unwrap_or(Area::NONE));
            numbering.visit(block);
            at_end[block.index()] = Some(Box::new(numbering.writes));
        }
    }
    graph.tidy();
    true
}

impl Numbering<'_, '_> {
    fn block(&self) -> Block {
        self.path[self.path.len() - 1]
    }

    fn note_write(&mut self, area: Area) {
        self.now += 1;
        for bit in area.bits() {
            self.writes[bit] = self.now;
        }
    }

    fn is_unchanged(&self, area: Area, since: Time) -> bool {
        area.bits().all(|bit| self.writes[bit] <= since)
    }

    /// The facts that hold here, if `area` is all that they depend on, from the oldest on.
    fn known(&self, key: &Key, area: Area) -> impl DoubleEndedIterator<Item = Fact> {
        let holds = move |fact: &Fact| {
            self.path.get(self.cfg.depth(fact.block)) == Some(&fact.block)
                && self.is_unchanged(area, fact.time)
        };
        self.facts.get(key).into_iter().flatten().copied().filter(holds)
    }

    fn learn(&mut self, key: Key, witness: Option<Value>, test: Option<(Test, bool)>) {
        // Facts from branches that have been left would otherwise pile up.
        const MOST: usize = 12;
        let fact = Fact { block: self.block(), time: self.now, witness, test };
        let facts = self.facts.entry(key).or_default();
        if facts.len() >= MOST {
            facts.retain(|fact| self.path.get(self.cfg.depth(fact.block)) == Some(&fact.block));
            facts.drain(..facts.len().saturating_sub(MOST / 2));
        }
        facts.push(fact);
    }

    /// A value, whatever it has been renamed as.
    fn identity(&mut self, value: Value) -> Value {
        match self.graph.unboxed(value) {
            Some(inner) => self.graph.boxed(self.graph.origin(inner)),
            None => self.graph.origin(value),
        }
    }

    fn identities(&mut self, inputs: &[Value]) -> Inputs {
        inputs.iter().map(|&input| self.identity(input)).collect()
    }

    fn test_key(&mut self, test: Test, inputs: &[Value]) -> Key {
        match test {
            Test::Is(_) => Key::Types(self.identity(inputs[0])),
            Test::Shape { .. } | Test::Shapes { .. } => Key::Shape(self.identity(inputs[0])),
            Test::Elements(_) => Key::Kinds(self.identity(inputs[0])),
            _ => Key::Test(test, self.identities(inputs)),
        }
    }

    fn learn_test(&mut self, test: Test, inputs: &[Value], outcome: bool, witness: Option<Value>) {
        let key = self.test_key(test, inputs);
        let types = test.implied_types(outcome);
        if outcome || !matches!(test, Test::Shape { .. } | Test::Shapes { .. } | Test::Elements(_)) {
            self.learn(key, witness, Some((test, outcome)));
        }
        if types != Types::ANY && !matches!(test, Test::Is(_)) && self.graph.repr(inputs[0]) == Repr::Value {
            self.learn_test(Test::Is(types), inputs, true, witness);
        }
    }

    /// A test's outcome, if it follows from earlier ones, and the node that checked that.
    fn outcome(&mut self, test: Test, inputs: &[Value]) -> Option<(bool, Option<Value>)> {
        let key = self.test_key(test, inputs);
        if let Test::Is(wanted) = test {
            let mut types = self.graph.types(inputs[0]);
            return self.known(&key, Area::NONE).find_map(|fact| {
                let (known, outcome) = fact.test?;
                types = types & known.implied_types(outcome);
                let witness = fact.witness.filter(|&witness| self.graph.types(witness).is_within(wanted));
                (types.is_within(wanted) || !types.intersects(wanted))
                    .then_some((types.is_within(wanted), witness))
            });
        }
        let implied = self.known(&key, Area::NONE).rev().find_map(|fact| {
            let (known, outcome) =
                fact.test.filter(|(known, _)| self.is_unchanged(known.area(), fact.time))?;
            if let (Some(mut possible), Some(wanted)) = (known.shapes(), test.shapes()) {
                let passes = |id| wanted.clone().any(|it| it == id);
                let outcome = passes(possible.next()?);
                return possible.all(|id| passes(id) == outcome).then_some((outcome, fact.witness));
            }
            let outcome = match (known, test) {
                (Test::Elements(kinds), Test::Elements(wanted)) if kinds.is_within(wanted) => true,
                (Test::Elements(kinds), Test::Elements(wanted)) => {
                    (!kinds.intersects(wanted)).then_some(false)?
                }
                _ => outcome,
            };
            Some((outcome, fact.witness))
        });
        implied.or_else(|| {
            let area = if test.shapes().is_some() { Area::SHAPE } else { test.area() };
            let header = self.initial_word(inputs[0], 0, area)?;
            Some((test.of_header(self.graph.bits(header)?)?, Some(inputs[0])))
        })
    }

    /// A word of a cell that is still as it was allocated.
    fn initial_word(&self, cell: Value, offset: i32, area: Area) -> Option<Value> {
        let cell = self.graph.origin(cell);
        self.allocated_at.get(&cell).filter(|&&time| self.is_unchanged(area, time))?;
        self.graph[cell].inputs.get(offset as usize / 8).copied()
    }

    fn visit(&mut self, block: Block) {
        let dominators = self.cfg.dominators(block);
        let fresh: SmallVec<[Block; 4]> =
            dominators.take_while(|&it| self.path.get(self.cfg.depth(it)) != Some(&it)).collect();
        self.path.truncate(self.cfg.depth(block) + 1 - fresh.len());
        self.path.extend(fresh.into_iter().rev());
        if let [from] = self.graph[block].predecessors[..]
            && let branch = self.graph[self.graph.end(from)].clone()
            && let Op::Branch { test } = branch.op
        {
            self.learn_test(test, &branch.inputs, self.graph[from].successors[0] == block, None);
        }
        for value in std::mem::take(&mut self.graph[block].nodes) {
            self.graph.resolve_inputs(value);
            match self.number(value) {
                Some(better) => {
                    let better = self.anchored(value, better);
                    self.graph.replace(value, better);
                }
                None => self.keep(value),
            }
        }
        self.decide_branch(block);
    }

    /// What is to replace a node, still tied to any guards that the node's uses rely on. An object's slots, its list and
    /// a closure's scope are read with no guard of their own, so only the load of one says when that is safe.
    fn anchored(&mut self, value: Value, better: Value) -> Value {
        let Op::Load { ty, .. } = self.graph[value].op else { return better };
        let cell = self.graph[value].inputs[0];
        let is_trusted = ty.types - Types::UNDEFINED == Types::INTERNAL;
        let is_tied =
            matches!(self.graph[better].op, Op::Load { .. }) && self.graph[better].inputs[0] == cell;
        if !is_trusted || is_tied {
            return better;
        }
        self.graph.emit(At { block: self.block(), resume: None }, Op::Anchor, &[better, cell])
    }

    /// What can stand for a node.
    fn number(&mut self, value: Value) -> Option<Value> {
        let node = &self.graph[value];
        let op = node.op;
        let inputs = node.inputs.clone();
        let at = At { block: self.block(), resume: node.resume };
        let added_from = self.graph[at.block].nodes.len();
        if let Some(simpler) = self.graph.simplify(at, op, &inputs) {
            for added in self.graph[at.block].nodes.split_off(added_from) {
                self.graph.resolve_inputs(added);
                match self.recall(added) {
                    Some(earlier) => self.graph.replace(added, earlier),
                    None => self.keep(added),
                }
            }
            return Some(self.graph.resolve(simpler));
        }
        self.recall(value)
    }

    fn memory_key(&mut self, op: Op, inputs: &[Value]) -> Option<Key> {
        match op {
            Op::Load { offset, .. } | Op::Store { offset, .. } => {
                Some(Key::Word(self.identity(inputs[0]), offset))
            }
            Op::LoadElement { .. } | Op::StoreElement { .. } => {
                Some(Key::Element(self.identity(inputs[0]), self.identity(inputs[1])))
            }
            _ => None,
        }
    }

    fn recall(&mut self, value: Value) -> Option<Value> {
        let op = self.graph[value].op;
        let inputs = self.graph[value].inputs.clone();
        let at = At { block: self.block(), resume: None };
        match op {
            Op::Guard { test, sense } => {
                let (_, witness) = self.outcome(test, &inputs).filter(|&(outcome, _)| outcome == sense)?;
                let types = test.implied_types(sense);
                Some(witness.unwrap_or_else(|| self.graph.append(at, Op::Refine { types }, &inputs[..1])))
            }
            Op::Test { test, sense } => {
                self.outcome(test, &inputs).map(|(outcome, _)| self.graph.boolean(outcome == sense))
            }
            Op::Load { area, ty, .. } | Op::LoadElement { area, ty } => {
                let key = self.memory_key(op, &inputs)?;
                let stored = self.known(&key, area).next_back().and_then(|fact| fact.witness);
                let initial = || {
                    if let Op::Load { offset, .. } = op {
                        self.initial_word(inputs[0], offset, area)
                    } else {
                        None
                    }
                };
                let stored = stored.or_else(initial)?;
                let stored =
                    if self.graph.repr(stored) == Repr::Int32 { self.graph.boxed(stored) } else { stored };
                self.graph.as_loaded(at, stored, ty)
            }
            // Two of them differ in just the renames that a key leaves out.
            Op::Anchor => None,
            _ if op.info().is_movable => {
                let key = Key::Node(op, self.identities(&inputs));
                self.known(&key, op.reads()).next_back()?.witness
            }
            _ => None,
        }
    }

    fn keep(&mut self, value: Value) {
        let op = self.graph[value].op;
        let inputs = self.graph[value].inputs.clone();
        self.graph[value].ty = self.graph.derive_type(op, &inputs);
        self.graph.place(value, self.block());
        self.note_write(op.writes());
        match (op, self.memory_key(op, &inputs)) {
            (Op::Guard { test, sense }, _) => self.learn_test(test, &inputs, sense, Some(value)),
            (Op::SetShape { shape: id, .. }, _) => {
                let is_stable = self.graph.facts().shapes[&id.0].is_stable;
                self.learn_test(Test::Shape { id, is_stable }, &inputs, true, Some(value));
            }
            (Op::Allocate { .. }, _) => _ = self.allocated_at.insert(value, self.now),
            (Op::Store { .. } | Op::StoreElement { .. }, Some(key)) => {
                self.learn(key, inputs.last().copied(), None)
            }
            (_, Some(key)) => self.learn(key, Some(value), None),
            _ if op.info().is_movable => {
                let key = Key::Node(op, self.identities(&inputs));
                self.learn(key, Some(value), None);
            }
            _ => {}
        }
    }

    fn decide_branch(&mut self, block: Block) {
        let end = self.graph.end(block);
        let Op::Branch { test } = self.graph[end].op else { return };
        let outcome = match self.graph.decide(test, &self.graph[end].inputs.clone()) {
            Verdict::Known(outcome) => Some(outcome),
            Verdict::Open { test, inputs, sense } => {
                if !sense {
                    self.graph[block].successors.reverse();
                }
                (self.graph[end].op, self.graph[end].inputs) = (Op::Branch { test }, inputs.clone());
                self.outcome(test, &inputs).map(|(outcome, _)| outcome)
            }
        };
        if let Some(outcome) = outcome {
            self.graph.take_only(block, self.graph[block].successors[usize::from(!outcome)]);
        }
    }
}
