//! The graph: nodes and blocks in arenas, and the ways to add and replace them.

use std::ops::{Index, IndexMut};

use colobus_abi::value::{INT32_TAG, NOT_CELL_MASK, box_double, box_int32, exact_int32};
use colobus_abi::{Special, Types};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::capture::Facts;
use crate::kernel::Kernel;
use crate::{Area, Capture, Op, Repr, Resume, ResumePoint, Type};

/// A node, and the value that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(pub u32);

pub(crate) type Inputs = SmallVec<[Value; 4]>;

#[derive(Clone)]
pub struct Node {
    pub op: Op,
    pub inputs: Inputs,
    pub ty: Type,
    pub resume: Option<Resume>,
    /// `None` if it floats, or is left for bailouts to recover.
    pub block: Option<Block>,
    /// See [`Graph::rely_on`].
    is_relied_on: bool,
    /// What a pass has replaced it by.
    replacement: Option<Value>,
}

#[derive(Clone, Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    /// The last ends the block.
    pub nodes: Vec<Value>,
    pub successors: SmallVec<[Block; 2]>,
    /// A loop's header has two: the block before the loop, and the latch.
    pub predecessors: SmallVec<[Block; 2]>,
    /// Not expected to run.
    pub is_cold: bool,
    /// In the block before a loop, the state at its end.
    pub loop_entry: Option<Resume>,
}

#[derive(Clone)]
pub struct Graph<'a> {
    pub capture: &'a Capture,
    pub(crate) nodes: Vec<Node>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) resumes: Vec<ResumePoint>,
    /// The reachable blocks. Each comes after its predecessors but for a latch, and a loop's are together.
    pub order: Vec<Block>,
    pub(crate) kernels: Vec<Kernel>,
    floating: FxHashMap<(Op, Option<Value>), Value>,
    /// For a listing, the first node that the builder made for each instruction.
    pub(crate) marks: Vec<(Value, Option<crate::Position>)>,
}

/// Where nodes are being added, and the state to which any that need one resume.
#[derive(Clone, Copy)]
pub(crate) struct At {
    pub block: Block,
    pub resume: Option<Resume>,
}

macro_rules! arena {
    ($id:ty => $field:ident: $item:ty) => {
        impl Index<$id> for Graph<'_> {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Graph<'_> {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}
arena!(Value => nodes: Node);
arena!(Block => blocks: BlockData);

impl Value {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Block {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<'a> Graph<'a> {
    pub(crate) fn new(capture: &'a Capture) -> Graph<'a> {
        Graph {
            capture,
            nodes: Default::default(),
            blocks: Default::default(),
            resumes: Default::default(),
            order: Default::default(),
            kernels: Default::default(),
            floating: Default::default(),
            marks: Default::default(),
        }
    }

    pub fn facts(&self) -> &'a Facts {
        &self.capture.facts
    }

    pub fn kernel(&self, index: u32) -> &Kernel {
        &self.kernels[index as usize]
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub fn types(&self, value: Value) -> Types {
        self[value].ty.types
    }

    pub fn repr(&self, value: Value) -> Repr {
        self[value].ty.repr
    }

    pub(crate) fn add_block(&mut self, is_cold: bool) -> Block {
        self.blocks.push(BlockData { is_cold, ..BlockData::default() });
        Block(self.blocks.len() as u32 - 1)
    }

    fn add_node(
        &mut self,
        op: Op,
        inputs: &[Value],
        ty: Type,
        block: Option<Block>,
        resume: Option<Resume>,
    ) -> Value {
        self.nodes.push(Node {
            op,
            inputs: inputs.into(),
            ty,
            resume,
            block,
            is_relied_on: false,
            replacement: None,
        });
        Value(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let param = self.add_node(Op::Phi, &[], ty, Some(block), None);
        self[block].params.push(param);
        param
    }

    /// Adds a node as it is, at the end of a block or just before what ends it.
    pub(crate) fn append(&mut self, at: At, op: Op, inputs: &[Value]) -> Value {
        let resume = at.resume.filter(|_| op.info().is_exit || op.info().is_call);
        let value = self.add_node(op, inputs, self.derive_type(op, inputs), None, resume);
        self.place(value, at.block);
        value
    }

    /// Adds a node that cannot bail out at the start of a block.
    pub(crate) fn prepend(&mut self, block: Block, op: Op, inputs: &[Value]) -> Value {
        let value = self.add_node(op, inputs, self.derive_type(op, inputs), Some(block), None);
        self[block].nodes.insert(0, value);
        value
    }

    pub(crate) fn place(&mut self, value: Value, block: Block) {
        self[value].block = Some(block);
        let has_end = self[block].nodes.last().is_some_and(|&last| self[last].op.info().is_end);
        let nodes = &mut self[block].nodes;
        nodes.insert(nodes.len() - usize::from(has_end), value);
    }

    /// Ends a block.
    pub(crate) fn finish(&mut self, at: At, op: Op, inputs: &[Value], successors: &[Block]) {
        self.append(at, op, inputs);
        self[at.block].successors = successors.into();
        for &successor in successors {
            self[successor].predecessors.push(at.block);
        }
    }

    pub fn end(&self, block: Block) -> Value {
        *self[block].nodes.last().expect("the block is finished")
    }

    /// What each predecessor passes for one of a block's parameters.
    pub(crate) fn incoming(&self, block: Block, index: usize) -> impl Iterator<Item = Value> {
        self[block].predecessors.iter().map(move |&from| self[self.end(from)].inputs[index])
    }

    pub(crate) fn float(&mut self, op: Op, input: Option<Value>) -> Value {
        let ty = self.derive_type(op, input.as_slice());
        if let Some(&known) = self.floating.get(&(op, input)) {
            self[known].ty = ty;
            return known;
        }
        let value = self.add_node(op, input.as_slice(), ty, None, None);
        self.floating.insert((op, input), value);
        value
    }

    /// A boxed constant.
    pub(crate) fn constant(&mut self, bits: u64) -> Value {
        let types = match Special::from_bits(bits) {
            Some(special) => special.into(),
            None if bits >= INT32_TAG => Types::INT32,
            None if bits & NOT_CELL_MASK != 0 => Types::DOUBLE,
            None => self.facts().cells.get(&bits).map_or(Types::CELL, |cell| cell.types),
        };
        self.typed_constant(bits, Type::boxed(types))
    }

    pub(crate) fn typed_constant(&mut self, bits: u64, ty: Type) -> Value {
        self.float(Op::Constant { bits, ty }, None)
    }

    pub(crate) fn special(&mut self, special: Special) -> Value {
        self.constant(special.bits())
    }

    pub(crate) fn int32(&mut self, int: i32) -> Value {
        self.typed_constant((int as u32).into(), Type::INT32)
    }

    pub(crate) fn double(&mut self, double: f64) -> Value {
        self.typed_constant(
            double.to_bits(),
            if exact_int32(double).is_some() { Type::NUMBER } else { Type::DOUBLE },
        )
    }

    pub(crate) fn boolean(&mut self, flag: bool) -> Value {
        self.typed_constant(flag.into(), Type::BOOLEAN)
    }

    pub(crate) fn raw(&mut self, word: u64) -> Value {
        self.typed_constant(word, Type::RAW)
    }

    pub(crate) fn boxed(&mut self, value: Value) -> Value {
        let bits = match (self.repr(value), self.bits(value)) {
            (Repr::Value | Repr::Raw, _) => return value,
            (_, None) => return self.float(Op::Box, Some(value)),
            (Repr::Int32, Some(bits)) => box_int32(bits as i32),
            (Repr::Boolean, Some(bits)) => Special::from_bool(bits != 0).bits(),
            (_, Some(bits)) => {
                exact_int32(f64::from_bits(bits)).map_or(box_double(f64::from_bits(bits)), box_int32)
            }
        };
        self.constant(bits)
    }

    /// The node that gave a value before any renamed it.
    pub fn origin(&self, mut value: Value) -> Value {
        while self[value].op.info().is_rename {
            value = self[value].inputs[0];
        }
        value
    }

    /// The op and the operands of a value's origin.
    pub fn definition(&self, value: Value) -> (Op, &[Value]) {
        let node = &self[self.origin(value)];
        (node.op, &node.inputs)
    }

    /// The bits of a constant.
    pub fn bits(&self, value: Value) -> Option<u64> {
        if let (Op::Constant { bits, .. }, _) = self.definition(value) { Some(bits) } else { None }
    }

    pub fn as_int32(&self, value: Value) -> Option<i32> {
        self.bits(value).filter(|_| self.repr(value) == Repr::Int32).map(|bits| bits as i32)
    }

    pub(crate) fn as_double(&self, value: Value) -> Option<f64> {
        self.bits(value).filter(|_| self.repr(value) == Repr::Double).map(f64::from_bits)
    }

    /// What a value is the box of.
    pub fn unboxed(&self, value: Value) -> Option<Value> {
        if let (Op::Box, &[inner]) = self.definition(value) { Some(inner) } else { None }
    }

    /// Whether a node must run even if nothing uses its result.
    pub(crate) fn is_required(&self, value: Value) -> bool {
        let op = self[value].op;
        op.info().is_guard || op.info().is_end || op.writes() != Area::NONE || self[value].is_relied_on
    }

    /// Whether a value is an int32 only by a check that goes if nothing needs the value. A bailout then
    /// recovers the exact result, which may be any number.
    pub(crate) fn is_provisional(&self, value: Value) -> bool {
        let info = self.definition(value).0.info();
        info.is_exit && info.is_recoverable
    }

    /// Keeps the check of a provisional value, for a rewrite that is right only if it is an int32.
    pub(crate) fn rely_on(&mut self, value: Value) -> Value {
        let origin = self.origin(value);
        self[origin].is_relied_on |= self.is_provisional(origin);
        value
    }

    /// Has the uses of `old` take `new`, once they are resolved. The caller takes `old` out of its block.
    pub(crate) fn replace(&mut self, old: Value, new: Value) {
        debug_assert_eq!(self.repr(old), self.repr(new));
        self[old].replacement = Some(new);
        if self[old].is_relied_on {
            self.rely_on(new);
        }
    }

    pub(crate) fn resolve(&mut self, mut value: Value) -> Value {
        while let Some(next) = self[value].replacement {
            value = next;
        }
        if self[value].op != Op::Box {
            return value;
        }
        let inner = self.resolve(self[value].inputs[0]);
        self.boxed(inner)
    }

    pub(crate) fn resolve_inputs(&mut self, value: Value) {
        for index in 0..self[value].inputs.len() {
            self[value].inputs[index] = self.resolve(self[value].inputs[index]);
        }
    }

    /// Applies every replacement.
    pub(crate) fn resolve_all(&mut self) {
        for value in (0..self.nodes.len() as u32).map(Value) {
            if self[value].replacement.is_none() && self[value].op != Op::Box {
                self.resolve_inputs(value);
            }
        }
        let mut resumes = std::mem::take(&mut self.resumes);
        for value in resumes.iter_mut().flat_map(ResumePoint::values_mut) {
            *value = self.resolve(*value);
        }
        self.resumes = resumes;
    }

    /// The nodes that are in blocks, in order.
    pub fn placed(&self) -> impl DoubleEndedIterator<Item = Value> {
        self.order.iter().flat_map(|&block| self[block].nodes.iter().copied())
    }
}
