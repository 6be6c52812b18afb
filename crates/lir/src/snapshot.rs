//! Snapshots: how a bailout finds, or makes, the value of each live register.
//!
//! The exits that share a resume point share a [`Snapshot`]. Each [`Exit`] says where its operands are. They would be
//! larger than the code, so equal frames and equal lists of locations are kept once.

use std::hash::Hash;
use std::sync::Arc;

use colobus_abi::Reason;
use colobus_bytecode::{Pc, Reg};
use colobus_mir::{Blame, Graph, Mode, Op, Repr, Resume, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// What the exit's location at this index holds.
    Operand(u32, Repr),
    /// Its bytes, which need less padding than a word.
    Constant([u8; 8], Repr),
    /// A slot of the optimized frame that its caller pushed.
    Slot(i32, Repr),
    /// The result of a recover instruction.
    Recovered(u32),
    /// One of the cells that were not made.
    Cell(u32),
}

/// Redoes a node that was removed. Its inputs come before it.
pub struct Recover {
    pub op: Op,
    pub inputs: Box<[Source]>,
}

pub struct Cell {
    pub size: u32,
    /// Each with how the cell holds it.
    pub words: Box<[(Source, Repr)]>,
}

pub struct FrameState {
    pub instance: u32,
    pub pc: Pc,
    pub argument_count: u32,
    pub registers: Arc<[(Reg, Source)]>,
}

pub struct Snapshot {
    /// From the innermost out.
    pub frames: Box<[FrameState]>,
    pub mode: Mode,
    pub blame: Blame,
    pub recovers: Box<[Recover]>,
    pub cells: Box<[Cell]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    General(u8),
    Float(u8),
    /// A slot of the frame.
    Slot(i32),
}

pub struct Exit {
    pub snapshot: u32,
    pub locations: Arc<[Location]>,
    pub reason: Reason,
}

/// Keeps one copy of each list.
pub(crate) struct Lists<T>(FxHashSet<Arc<[T]>>);

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists(FxHashSet::default())
    }
}

impl<T: Copy + Eq + Hash> Lists<T> {
    pub fn intern(&mut self, items: &[T]) -> Arc<[T]> {
        if let Some(known) = self.0.get(items) {
            return known.clone();
        }
        let list = Arc::<[T]>::from(items);
        self.0.insert(list.clone());
        list
    }
}

struct Encoder<'a> {
    graph: &'a Graph<'a>,
    virtuals: &'a [(Value, Vec<Value>)],
    known: FxHashMap<Value, Source>,
    operands: Vec<Value>,
    recovers: Vec<Recover>,
}

impl Snapshot {
    /// Also gives the values that are the snapshot's operands.
    pub(crate) fn new(
        graph: &Graph<'_>,
        resume: Resume,
        lists: &mut Lists<(Reg, Source)>,
    ) -> (Snapshot, Vec<Value>) {
        let point = graph.point(resume);
        let mut encoder = Encoder {
            graph,
            virtuals: &point.virtuals,
            known: FxHashMap::default(),
            operands: Vec::new(),
            recovers: Vec::new(),
        };
        // Callers come first, so that their operands have the same numbers in each snapshot within the call.
        let points: SmallVec<[_; 8]> = graph.frames(resume).collect();
        let frames = points.iter().rev().map(|frame| {
            let registers: SmallVec<[_; 16]> =
                frame.registers.iter().map(|&(reg, value)| (reg, encoder.source(value))).collect();
            FrameState {
                instance: frame.instance,
                pc: frame.pc,
                argument_count: frame.argument_count,
                registers: lists.intern(&registers),
            }
        });
        let mut frames: Box<[_]> = frames.collect();
        frames.reverse();
        let cells = point.virtuals.iter().map(|(cell, words)| {
            let Op::Allocate { size, .. } = graph[*cell].op else { unreachable!("only cells are virtual") };
            Cell { size, words: words.iter().map(|&word| (encoder.source(word), graph.repr(word))).collect() }
        });
        let cells = cells.collect();
        (
            Snapshot {
                frames,
                mode: point.mode,
                blame: point.blame,
                recovers: encoder.recovers.into(),
                cells,
            },
            encoder.operands,
        )
    }
}

impl Encoder<'_> {
    fn source(&mut self, value: Value) -> Source {
        let value = self.graph.origin(self.graph.unboxed(value).unwrap_or(value));
        let node = &self.graph[value];
        if let Some(&source) = self.known.get(&value) {
            return source;
        }
        let source = match (node.op, self.virtuals.iter().position(|(cell, _)| *cell == value)) {
            (_, Some(index)) => Source::Cell(index as u32),
            (Op::Constant { bits, ty }, _) => return Source::Constant(bits.to_ne_bytes(), ty.repr),
            (Op::Parameter { slot, ty }, _) => return Source::Slot(slot, ty.repr),
            (op, _) if node.block.is_none() => {
                let inputs = node.inputs.iter().map(|&input| self.source(input)).collect();
                self.recovers.push(Recover { op, inputs });
                Source::Recovered(self.recovers.len() as u32 - 1)
            }
            _ => {
                self.operands.push(value);
                Source::Operand(self.operands.len() as u32 - 1, node.ty.repr)
            }
        };
        *self.known.entry(value).or_insert(source)
    }
}
