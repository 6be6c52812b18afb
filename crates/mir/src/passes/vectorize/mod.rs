//! Vectorization of counted loops over typed arrays and arrays of numbers.
//!
//! The loop itself is left as it is. Before it comes a `VectorLoop`, which does as many of its first turns as it can,
//! several at a time, and the loop goes on from there. So the vector code never has to be complete:
//!
//! - What holds for all turns or for none is tested once, before it: that indices stay in bounds, and that no store
//!   reaches what a later turn of the same pass reads. If a test fails, the loop does every turn.
//! - A pass makes its stores last. Before them it leaves if any lane would overflow, fail a guard, take a cold path or
//!   end the loop. It also leaves rather than store a NaN, whose bits must be those that other tiers store.
//! - The last turn is always the loop's, so whatever is used after the loop is computed as it was.
//!
//! Branches within a turn become masks. A variable that is carried from turn to turn must be a counter, or a total of
//! int32s, whose order does not matter. A sum of doubles is not one.

mod arithmetic;
mod control;
mod linear;
mod memory;
mod program;
mod setup;
mod totals;

use rustc_hash::FxHashMap;

use crate::cfg::{Cfg, Loop};
use crate::kernel::{Source, Vector};
use crate::{Area, Block, Graph, Repr, Value};
use colobus_abi::Types;
use linear::Linear;
use memory::Memory;
use program::{Mask, Program};
use setup::Setup;
use totals::Totals;

/// A longer loop is unlikely to fit the registers.
const MAX_NODES: usize = 200;

/// What a value is in each lane.
#[derive(Clone, Copy)]
enum Lanes {
    /// Also for a boxed value, which is then known to be an int32.
    Ints(Vector),
    Booleans(Mask),
    Doubles([Vector; 2]),
}

/// Each of its methods gives `None` if the loop cannot be vectorized.
struct Vectorizer<'g, 'a> {
    graph: &'g mut Graph<'a>,
    /// The loop's blocks, in order.
    blocks: Vec<Block>,
    /// Those of them that every turn runs.
    constant_blocks: Vec<Block>,
    linear: FxHashMap<Value, Linear>,
    lanes: FxHashMap<Value, Lanes>,
    /// The doubles that are exactly singles, as those.
    singles: FxHashMap<Value, Vector>,
    /// For each block that a pass reaches, the lanes that run it unless all do.
    masks: FxHashMap<Block, Option<Mask>>,
    /// That of the block which is being translated.
    mask: Option<Mask>,
    /// The branch that counts the turns.
    limit: Value,
    program: Program,
    setup: Setup,
    memory: Memory,
    totals: Totals,
}

pub fn run(graph: &mut Graph<'_>) -> bool {
    if graph.capture.vector_lanes == 0 {
        return false;
    }
    let cfg = Cfg::new(graph);
    let order = graph.order.clone();
    let mut has_changed = false;
    for it in &cfg.loops {
        let blocks = &order[it.blocks.clone()];
        let is_innermost = blocks[1..].iter().all(|&block| cfg.loop_at(block).is_none());
        if is_innermost && is_promising(graph, blocks) {
            has_changed |= vectorize(graph, &cfg, it, blocks).is_some();
        }
    }
    has_changed
}

/// A quick look, which spares most loops the rest.
fn is_promising(graph: &Graph<'_>, blocks: &[Block]) -> bool {
    let warm = blocks.iter().filter(|&&block| !graph[block].is_cold);
    let ops: Vec<_> = warm.flat_map(|&block| &graph[block].nodes).map(|&node| graph[node].op).collect();
    let elements = Area::SCALAR | Area::ELEMENT | Area::DOUBLE_ELEMENT;
    ops.len() <= MAX_NODES
        && ops.iter().all(|op| op.writes() | elements == elements)
        && ops.iter().any(|op| (op.reads() | op.writes()).intersects(elements))
}

fn vectorize(graph: &mut Graph<'_>, cfg: &Cfg, it: &Loop, blocks: &[Block]) -> Option<()> {
    let mut vectorizer = Vectorizer {
        blocks: blocks.to_vec(),
        constant_blocks: blocks.iter().copied().filter(|&block| cfg.dominates(block, it.latch)).collect(),
        linear: FxHashMap::default(),
        lanes: FxHashMap::default(),
        singles: FxHashMap::default(),
        masks: FxHashMap::default(),
        mask: None,
        limit: Value(0),
        program: Program::default(),
        setup: Setup::new(graph),
        memory: Memory::default(),
        totals: Totals::default(),
        graph,
    };
    let counters = vectorizer.find_linear_values(it);
    vectorizer.count_turns()?;
    vectorizer.start_variables(it, &counters)?;
    vectorizer.masks.insert(it.header, None);
    for &block in blocks {
        vectorizer.translate_block(block)?;
    }
    vectorizer.masks.get(&it.latch)?;
    vectorizer.make_stores()?;
    let totals = vectorizer.finish_totals(it)?;
    vectorizer.require_ranges();
    vectorizer.require_no_overlap()?;
    vectorizer.install(it, &counters, totals)
}

impl Vectorizer<'_, '_> {
    fn is_invariant(&self, value: Value) -> bool {
        match self.graph[value].block {
            Some(block) => !self.blocks.contains(&block),
            None => self.graph[value].inputs.iter().all(|&input| self.is_invariant(input)),
        }
    }

    /// A value, whatever it has been boxed or renamed as.
    fn identity(&self, value: Value) -> Value {
        self.graph.origin(self.graph.unboxed(value).unwrap_or(value))
    }

    /// A value that was computed before the loop, in every lane.
    fn splat(&mut self, value: Value) -> Option<Lanes> {
        Some(match self.graph.repr(value) {
            Repr::Double => Lanes::Doubles([self.program.splat(value, true); 2]),
            Repr::Boolean => {
                let flags = self.program.splat(value, false);
                Lanes::Booleans(self.is_not_zero(flags))
            }
            _ if self.graph.types(value) == Types::INT32 => Lanes::Ints(self.program.splat(value, false)),
            _ => return None,
        })
    }

    /// What an operand is in each lane. A total is not that, since a lane has only its own share of one.
    fn operand(&mut self, value: Value) -> Option<Lanes> {
        let identity = self.identity(value);
        if self.totals.of(identity).is_some() {
            None
        } else if self.is_invariant(value) {
            self.splat(self.graph.unboxed(value).unwrap_or(value))
        } else if self.is_invariant(identity) {
            self.splat(identity)
        } else {
            self.lanes.get(&identity).copied()
        }
    }

    fn ints(&mut self, value: Value) -> Option<Vector> {
        if let Lanes::Ints(ints) = self.operand(value)? { Some(ints) } else { None }
    }

    fn doubles(&mut self, value: Value) -> Option<[Vector; 2]> {
        if let Lanes::Doubles(doubles) = self.operand(value)? { Some(doubles) } else { None }
    }

    fn int_constant(&mut self, int: i32) -> Vector {
        let constant = self.graph.int32(int);
        self.program.splat(constant, false)
    }

    fn word_constant(&mut self, bits: u64) -> [Vector; 2] {
        let constant = self.graph.raw(bits);
        [self.program.splat(constant, true); 2]
    }

    /// Gives the counters and the totals their lanes.
    fn start_variables(&mut self, it: &Loop, counters: &[(usize, i32)]) -> Option<()> {
        use colobus_abi::VectorOp::{Add, Mul};
        let turns = self.program.variable(Source::Numbers);
        let each_pass = self.int_constant(self.graph.capture.vector_lanes.into());
        let next = self.program.apply(Add, &[turns, each_pass]);
        self.program.carry(turns, next);
        for (index, param) in self.graph[it.header].params.clone().into_iter().enumerate() {
            let first = self.graph[self.graph.end(it.preheader)].inputs[index];
            let Some(&(_, step)) = counters.iter().find(|counter| counter.0 == index) else {
                self.start_total(index, param)?;
                continue;
            };
            let first = self.ints(first)?;
            let factor = self.int_constant(step);
            let distance = if step == 1 { turns } else { self.program.apply(Mul, &[turns, factor]) };
            let counter = self.program.apply(Add, &[first, distance]);
            self.lanes.insert(param, Lanes::Ints(counter));
        }
        Some(())
    }
}
