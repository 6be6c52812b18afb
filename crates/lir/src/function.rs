//! A function in LIR.

use std::ops::Range;

use colobus_abi::Reason;
use colobus_mir::{Graph, Type, Value};
use regalloc2::{Block, Operand, VReg};
use smallvec::SmallVec;

use crate::Op;
use crate::snapshot::Snapshot;

pub struct Function<'a> {
    pub graph: &'a Graph<'a>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) instrs: Vec<Instr>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) operands: Vec<Operand>,
    pub(crate) snapshots: Vec<Snapshot>,
    pub(crate) vreg_count: usize,
}

pub(crate) struct BlockData {
    pub instrs: Range<usize>,
    pub params: Vec<VReg>,
    /// What its jump passes.
    pub arguments: Vec<VReg>,
    pub successors: SmallVec<[Block; 2]>,
    pub predecessors: SmallVec<[Block; 2]>,
    pub is_cold: bool,
}

pub(crate) struct Instr {
    pub op: Op,
    /// What it was lowered for.
    pub node: Value,
    pub inputs: Range<usize>,
    /// The result, the temps, the inputs that are in registers, and then what the snapshot holds.
    pub operands: Range<usize>,
    pub result: Type,
    pub exit: Option<Exit>,
}

#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub snapshot: usize,
    /// The first of the instruction's operands that is the snapshot's.
    pub first_operand: usize,
    /// The snapshot's operand that is found in the result's register, and so has no operand of its own.
    pub undone: Option<usize>,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
pub(crate) struct Input {
    pub source: Source,
    pub ty: Type,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// One of the instruction's operands.
    Operand(usize),
    Constant(u64),
    /// A slot of the frame that the caller pushed.
    Slot(i32),
}
