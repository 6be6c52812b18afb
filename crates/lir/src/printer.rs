//! Prints LIR, with virtual registers or with those that were allocated.

use std::fmt::Write;

use colobus_bytecode::Reg;
use regalloc2::{Allocation as Place, Block, Edit, Inst, InstOrEdit, OperandKind, VReg};

use crate::function::Source;
use crate::{Allocation, Function, Op, x64};

fn list<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

fn virtual_register(vreg: VReg) -> String {
    format!("v{}", vreg.vreg())
}

fn place(place: Place) -> String {
    place.as_reg().map_or_else(|| format!("stack{}", place.index()), x64::register_name)
}

impl Function<'_> {
    pub fn print(&self, allocation: Option<&Allocation>) -> String {
        let mut text = String::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let values = |vregs: &[VReg]| match allocation {
                None if !vregs.is_empty() => format!("({})", list(vregs.iter().copied(), virtual_register)),
                _ => String::new(),
            };
            _ = writeln!(
                text,
                "bb{index}{}:{}",
                values(&block.params),
                if block.is_cold { " cold" } else { "" }
            );
            let mut lines: Vec<_> = match allocation {
                None => block.instrs.clone().map(|index| self.instr(index, None)).collect(),
                Some(allocation) => {
                    let items = allocation.block_insts_and_edits(self, Block::new(index));
                    let show = |item| match item {
                        InstOrEdit::Inst(inst) => self.instr(inst.index(), Some(allocation)),
                        InstOrEdit::Edit(&Edit::Move { from, to }) => {
                            format!("{} = {}", place(to), place(from))
                        }
                    };
                    items.map(show).collect()
                }
            };
            if let Some(last) = lines.last_mut().filter(|_| !block.successors.is_empty()) {
                _ = write!(
                    last,
                    " -> {}{}",
                    list(&block.successors, |next| format!("bb{}", next.index())),
                    values(&block.arguments)
                );
            }
            lines.iter().for_each(|line| _ = writeln!(text, "  {line}"));
        }
        text
    }

    fn instr(&self, index: usize, allocation: Option<&Allocation>) -> String {
        let instr = &self.instrs[index];
        let operands = &self.operands[instr.operands.clone()];
        let operand = |position: usize| match allocation {
            Some(allocation) => place(allocation.inst_allocs(Inst::new(index))[position]),
            None => virtual_register(operands[position].vreg()),
        };
        let outputs = list(
            (0..operands.len()).filter(|&position| operands[position].kind() == OperandKind::Def),
            operand,
        );
        let inputs = list(&self.inputs[instr.inputs.clone()], |input| match input.source {
            Source::Operand(position) => operand(position),
            Source::Constant(bits) => self.graph.show_constant(bits, input.ty),
            Source::Slot(slot) => Reg(slot as i16).to_string(),
        });
        let detail = match instr.op {
            Op::Set { test, sense } | Op::Guard { test, sense } => {
                format!("{}{}", if sense { "" } else { "not " }, self.graph.show_test(test))
            }
            Op::Branch { test } => self.graph.show_test(test),
            Op::SetShape { shape } => self.graph.shape_label(shape),
            op => op.show_fields(),
        };
        let parts = [
            if outputs.is_empty() { outputs } else { outputs + " =" },
            instr.op.form().name.into(),
            detail,
            inputs,
        ];
        let line = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        instr.exit.map_or(line.clone(), |exit| {
            format!("{line:<48} snapshot [{}]", list(exit.first_operand..operands.len(), operand))
        })
    }
}
