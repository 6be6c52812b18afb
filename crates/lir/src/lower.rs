//! Turns MIR into LIR: gives values virtual registers, and operands their constraints.

use colobus_abi::Reason;
use colobus_bytecode::Reg;
use colobus_mir::{self as mir, Floating, Graph, Repr, Resume, Type, Value};
use regalloc2::{Block, Operand, OperandConstraint, OperandKind, OperandPos, RegClass, VReg};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::allocate::{float, general};
use crate::form::{Clobbers, Constraint};
use crate::function::{BlockData, Exit, Function, Input, Instr, Source};
use crate::snapshot::{self, Lists, Snapshot};
use crate::{Op, generated};

pub(crate) struct Lowerer<'a> {
    pub graph: &'a Graph<'a>,
    function: Function<'a>,
    /// The node that is being lowered.
    pub node: Value,
    vregs: Vec<Option<VReg>>,
    /// The floating values that have been computed in this block since its last call.
    floating: FxHashMap<Value, VReg>,
    snapshots: FxHashMap<Resume, (usize, Vec<Value>)>,
    frames: Lists<(Reg, snapshot::Source)>,
    /// What the current block's jump passes.
    pub arguments: Vec<VReg>,
}

/// An input of an instruction.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    Value(Value),
    /// Even if it is a constant, and the form would take one.
    InRegister(Value),
    Int(i32),
}

pub fn lower<'a>(graph: &'a Graph<'a>) -> Function<'a> {
    let mut lowerer = Lowerer {
        graph,
        function: Function {
            graph,
            blocks: Vec::new(),
            instrs: Vec::new(),
            inputs: Vec::new(),
            operands: Vec::new(),
            snapshots: Vec::new(),
            vreg_count: 0,
        },
        node: Value(0),
        vregs: vec![None; graph.node_count()],
        floating: FxHashMap::default(),
        snapshots: FxHashMap::default(),
        frames: Lists::default(),
        arguments: Vec::new(),
    };
    let positions = graph.positions();
    let renumber =
        |blocks: &[mir::Block]| blocks.iter().map(|block| Block(positions[block.index()])).collect();
    for data in graph.order.iter().map(|&block| &graph[block]) {
        let start = lowerer.function.instrs.len();
        let params = data.params.iter().map(|&param| lowerer.define(param)).collect();
        lowerer.floating.clear();
        for &node in &data.nodes {
            lowerer.node = node;
            generated::lower(&mut lowerer, graph[node].op, &graph[node].inputs);
        }
        lowerer.function.blocks.push(BlockData {
            instrs: start..lowerer.function.instrs.len(),
            params,
            arguments: std::mem::take(&mut lowerer.arguments),
            successors: renumber(&data.successors),
            predecessors: renumber(&data.predecessors),
            is_cold: data.is_cold,
        });
    }
    lowerer.function
}

fn class_of(repr: Repr) -> RegClass {
    if repr == Repr::Double { RegClass::Float } else { RegClass::Int }
}

fn policy(constraint: Constraint) -> OperandConstraint {
    match constraint.on_target() {
        Constraint::In(register) => OperandConstraint::FixedReg(general(register)),
        Constraint::InFloat(register) => OperandConstraint::FixedReg(float(register)),
        Constraint::RegOrStack | Constraint::Word | Constraint::Anywhere => OperandConstraint::Any,
        _ => OperandConstraint::Reg,
    }
}

impl Lowerer<'_> {
    fn new_vreg(&mut self, class: RegClass) -> VReg {
        self.function.vreg_count += 1;
        VReg::new(self.function.vreg_count - 1, class)
    }

    fn define(&mut self, value: Value) -> VReg {
        let vreg = self.new_vreg(class_of(self.graph.repr(value)));
        *self.vregs[value.index()].insert(vreg)
    }

    /// The register that holds a value. One that floats is computed first.
    pub fn vreg(&mut self, value: Value) -> VReg {
        let value = self.graph.origin(value);
        if !self.graph[value].op.info().is_floating {
            return self.vregs[value.index()].expect("a definition comes before its uses");
        }
        self.floating.get(&value).copied().unwrap_or_else(|| {
            let vreg = self.rematerialize(value);
            *self.floating.entry(value).or_insert(vreg)
        })
    }

    fn rematerialize(&mut self, value: Value) -> VReg {
        let node = &self.graph[value];
        let vreg = self.new_vreg(class_of(self.graph.repr(value)));
        let (op, inputs): (_, &[Use]) = match node.op.floating().expect("only what floats is made again") {
            Floating::Box => (Op::Box, &[Use::Value(node.inputs[0])]),
            Floating::FramePointer => (Op::LoadFramePointer, &[]),
            Floating::Constant | Floating::Parameter => (Op::LoadWord, &[Use::Value(value)]),
        };
        self.add(op, inputs, Some((vreg, node.ty)), None);
        vreg
    }

    /// Where an input is, if it need not be in a register.
    fn direct_source(&self, value: Value, constraint: Constraint) -> Option<Source> {
        use Constraint::{Anywhere, Input, RegOrStack, Word};
        match (self.graph.definition(value).0, constraint) {
            (mir::Op::Constant { bits, .. }, Word | Input | Anywhere) => Some(Source::Constant(bits)),
            (mir::Op::Parameter { slot, .. }, Word | RegOrStack | Anywhere) => Some(Source::Slot(slot)),
            _ => None,
        }
    }

    /// Adds the instruction that gives the current node's result, with its snapshot.
    pub fn finish(&mut self, op: Op, inputs: &[Use]) {
        let node = &self.graph[self.node];
        let result = op.form().out.map(|_| (self.define(self.node), node.ty));
        // What has a resume point but is no exit is a call.
        let reason = node.op.reason().unwrap_or(Reason::Exception);
        self.add(op, inputs, result, node.resume.map(|resume| (resume, reason)));
    }

    fn add(&mut self, op: Op, uses: &[Use], result: Option<(VReg, Type)>, exit: Option<(Resume, Reason)>) {
        let form = op.form();
        let mut operands = SmallVec::<[Operand; 8]>::new();
        let mut inputs = SmallVec::<[Input; 4]>::new();
        if let (Some(out), Some((vreg, _))) = (form.out.map(Constraint::on_target), result) {
            let is_early = out == Constraint::Fresh
                || matches!(out, Constraint::In(_)) && form.clobbers == Clobbers::Nothing;
            let policy = if out == Constraint::Reuse {
                OperandConstraint::Reuse(1 + form.temps.len())
            } else {
                policy(out)
            };
            operands.push(Operand::new(
                vreg,
                policy,
                OperandKind::Def,
                if is_early { OperandPos::Early } else { OperandPos::Late },
            ));
        }
        for &temp in form.temps {
            let vreg = self.new_vreg(if temp == Constraint::Float { RegClass::Float } else { RegClass::Int });
            operands.push(Operand::new(vreg, policy(temp), OperandKind::Def, OperandPos::Early));
        }
        for (index, &input) in uses.iter().enumerate() {
            let constraint = form.inputs[index.min(form.inputs.len() - 1)];
            inputs.push(match input {
                Use::Int(int) => Input { source: Source::Constant((int as u32).into()), ty: Type::INT32 },
                Use::Value(value) | Use::InRegister(value) => {
                    let direct =
                        self.direct_source(value, constraint).filter(|_| matches!(input, Use::Value(_)));
                    let source = direct.unwrap_or_else(|| {
                        operands.push(Operand::new(
                            self.vreg(value),
                            policy(constraint),
                            OperandKind::Use,
                            OperandPos::Early,
                        ));
                        Source::Operand(operands.len() - 1)
                    });
                    Input { source, ty: self.graph[value].ty }
                }
            });
        }
        let exit = exit.map(|(resume, reason)| {
            let (snapshot, held) = self.snapshot(resume);
            let undone = match op {
                Op::CheckedAdd { .. } => held.iter().position(|&vreg| vreg == operands[1].vreg()),
                _ => None,
            };
            let first_operand = operands.len();
            let kept = held.into_iter().enumerate().filter(|&(index, _)| Some(index) != undone);
            operands.extend(kept.map(|(_, vreg)| {
                Operand::new(vreg, OperandConstraint::Any, OperandKind::Use, OperandPos::Late)
            }));
            Exit { snapshot, first_operand, undone, reason }
        });
        let Function { instrs, inputs: all_inputs, operands: all_operands, .. } = &mut self.function;
        instrs.push(Instr {
            op,
            node: self.node,
            inputs: all_inputs.len()..all_inputs.len() + inputs.len(),
            operands: all_operands.len()..all_operands.len() + operands.len(),
            result: result.map_or(Type::NONE, |(_, ty)| ty),
            exit,
        });
        all_inputs.extend(inputs);
        all_operands.extend(operands);
        if form.clobbers != Clobbers::Nothing {
            self.floating.clear();
        }
    }

    fn snapshot(&mut self, resume: Resume) -> (usize, Vec<VReg>) {
        let (index, values) = self.snapshots.entry(resume).or_insert_with(|| {
            let (snapshot, values) = Snapshot::new(self.graph, resume, &mut self.frames);
            self.function.snapshots.push(snapshot);
            (self.function.snapshots.len() - 1, values)
        });
        (
            *index,
            values
                .iter()
                .map(|value| self.vregs[value.index()].expect("a definition comes before its uses"))
                .collect(),
        )
    }
}
