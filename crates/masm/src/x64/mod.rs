//! x86-64 with SSE4.1, under the System V convention.
//!
//! A sequence may overwrite [`SCRATCH`], [`FLOAT_SCRATCH`], the flags, its destination and the temps
//! that it is given. Unless it says so, the destination must differ from the inputs, and the inputs
//! are intact when it takes a failure label.

mod bigints;
mod calls;
mod heap;
mod instructions;
mod numbers;
mod objects;
mod operands;
mod thunks;
mod types;

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

pub use calls::{Arg, pushed};
pub use instructions::{Alu, Shift, Sse, Unary};
pub use objects::item;
pub use operands::*;
pub use thunks::{Callbacks, Continuation, Registers, Thunks};

/// Assembles instructions whose form is known when the engine is built.
macro_rules! asm {
    ($masm:expr $(; $($line:tt)*)?) => {{
        let ops = &mut $masm.ops;
        // dynasm converts each register number, even one that is a `u8` already.
        #[allow(clippy::useless_conversion)]
        {
            dynasmrt::dynasm!(ops; .arch x64 $(; $($line)*)?)
        }
    }};
}
use asm;

/// Whether this processor can run the code.
pub fn is_supported() -> bool {
    std::arch::is_x86_feature_detected!("sse4.1")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(DynamicLabel);

type Deferred = Box<dyn FnOnce(&mut Masm)>;

pub struct Masm {
    ops: VecAssembler<X64Relocation>,
    /// The offset of each label that has been bound.
    offsets: Vec<Option<u32>>,
    deferred: Vec<(Label, Deferred)>,
    tables: Vec<(Label, Vec<Label>)>,
    constants: Vec<(u64, Label)>,
    /// Slow paths must preserve the floating-point registers.
    keeps_floats: bool,
}

impl Masm {
    pub fn new(keeps_floats: bool) -> Masm {
        let (offsets, deferred, tables, constants) = Default::default();
        Masm { ops: VecAssembler::new(0), offsets, deferred, tables, constants, keeps_floats }
    }

    pub fn offset(&self) -> u32 {
        self.ops.offset().0 as u32
    }

    pub fn label(&mut self) -> Label {
        self.offsets.push(None);
        Label(self.ops.new_dynamic_label())
    }

    pub fn bind(&mut self, label: Label) {
        self.offsets[label.0.get_id()] = Some(self.offset());
        self.ops.dynamic_label(label.0);
    }

    /// A label at the next instruction.
    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    pub fn offset_of(&self, label: Label) -> Option<u32> {
        self.offsets[label.0.get_id()]
    }

    /// A label for code that is emitted after the rest, out of the hot path.
    pub fn defer(&mut self, emit: impl FnOnce(&mut Masm) + 'static) -> Label {
        let label = self.label();
        self.deferred.push((label, Box::new(emit)));
        label
    }

    /// Runs deferred code if the condition holds, and then comes back.
    pub fn detour_if(&mut self, cond: Cond, emit: impl FnOnce(&mut Masm) + 'static) {
        let back = self.label();
        let away = self.defer(move |masm| {
            emit(masm);
            masm.jump(back);
        });
        self.branch(cond, away);
        self.bind(back);
    }

    /// Jumps over a few instructions if the condition holds.
    pub fn skip_if(&mut self, cond: Cond, emit: impl FnOnce(&mut Masm)) {
        let after = self.label();
        // dynasm takes no run-time condition, so the opcode goes in front of its relocation.
        self.ops.push(0x70 + cond as u8);
        asm!(self; .rel8 =>(after.0) - 1);
        emit(self);
        self.bind(after);
    }

    /// Emits a two-byte jump, if the label is a short way back.
    fn short_jump(&mut self, opcode: u8, label: Label) -> bool {
        let distance = self.offset_of(label).map(|target| i64::from(target) - i64::from(self.offset()) - 2);
        let distance = distance.and_then(|distance| i8::try_from(distance).ok());
        distance.inspect(|&distance| self.ops.extend([opcode, distance as u8])).is_some()
    }

    pub fn jump(&mut self, label: Label) {
        if !self.short_jump(0xeb, label) {
            asm!(self; jmp =>label.0);
        }
    }

    pub fn branch(&mut self, cond: Cond, label: Label) {
        if !self.short_jump(0x70 + cond as u8, label) {
            self.ops.extend([0x0f, 0x80 + cond as u8]);
            asm!(self; .rel32 =>(label.0) - 4);
        }
    }

    /// Jumps to `targets[index]`, or goes on if there is none.
    pub fn switch(&mut self, index: Gpr, targets: Vec<Label>) {
        let (table, after) = (self.label(), self.label());
        self.alu_imm(Alu::Cmp, W32, index, targets.len() as i32);
        self.branch(Cond::AboveOrEqual, after);
        // The table has the distance to each target from the entry for it.
        asm!(self; lea r11, [=>table.0]; lea r11, [r11 + Rq(index.0) * 8]; add r11, [r11]; jmp r11);
        self.bind(after);
        self.tables.push((table, targets));
    }

    /// The label of a word among the data after the code.
    fn constant(&mut self, bits: u64) -> Label {
        let recent = self.constants.iter().rev().take(32).find(|constant| constant.0 == bits).copied();
        recent.map(|(_, label)| label).unwrap_or_else(|| {
            let label = self.label();
            self.constants.push((bits, label));
            label
        })
    }

    /// Pads with no-ops.
    pub fn align(&mut self, alignment: u32) {
        let mut missing = self.offset().next_multiple_of(alignment) - self.offset();
        while missing > 0 {
            let nop: &[u8] = match missing {
                1 => &[0x90],
                2 => &[0x66, 0x90],
                3 => &[0x0f, 0x1f, 0],
                4..8 => &[0x0f, 0x1f, 0x40, 0],
                _ => &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
            };
            self.ops.extend(nop);
            missing -= nop.len() as u32;
        }
    }

    pub fn emit_deferred(&mut self) {
        while !self.deferred.is_empty() {
            for (label, emit) in std::mem::take(&mut self.deferred) {
                self.bind(label);
                emit(self);
            }
        }
    }

    pub fn finish(mut self) -> Assembly {
        self.emit_deferred();
        let data = self.offset();
        self.align(8);
        for (bits, label) in std::mem::take(&mut self.constants) {
            self.bind(label);
            self.ops.push_u64(bits);
        }
        for (table, targets) in std::mem::take(&mut self.tables) {
            self.bind(table);
            for target in targets {
                let target = self.offset_of(target).expect("every label is bound");
                self.ops.push_i64(i64::from(target) - i64::from(self.offset()));
            }
        }
        Assembly { bytes: self.ops.finalize().expect("every label is bound, and within reach"), data }
    }
}

/// Position-independent code.
pub struct Assembly {
    pub bytes: Vec<u8>,
    /// Where the instructions end and their data starts.
    pub data: u32,
}
