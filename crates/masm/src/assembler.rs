//! The code that is being written: its labels, its slow paths and its constants.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use crate::{Cond, Instructions, RESULT, W32, target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub(crate) DynamicLabel);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Code with a frame. If it `keeps_floats`, its slow paths preserve the floating-point registers.
    Function { keeps_floats: bool },
    /// Code with no frame of its own.
    Stub,
}

type Deferred = Box<dyn FnOnce(&mut Masm)>;

/// How far back the constants are searched for one that can be shared.
const RECENT_CONSTANTS: usize = 32;

pub struct Masm {
    pub(crate) ops: VecAssembler<target::Relocation>,
    pub(crate) target: target::State,
    pub(crate) kind: Kind,
    /// The offset of each label that has been bound.
    offsets: Vec<Option<u32>>,
    deferred: Vec<(Label, Deferred)>,
    pub(crate) constants: Vec<(u64, Label)>,
    unwind: Option<Label>,
}

/// Position-independent code.
pub struct Assembly {
    pub bytes: Vec<u8>,
    /// Where the instructions end and their data starts.
    pub data: u32,
}

impl Masm {
    pub fn new(kind: Kind) -> Masm {
        Masm {
            ops: VecAssembler::new(0),
            target: target::State::default(),
            kind,
            offsets: Vec::new(),
            deferred: Vec::new(),
            constants: Vec::new(),
            unwind: None,
        }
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
        self.note_bound(label);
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

    /// Emits `fast`, which may take its label to have `slow` finish the job. Both go on after this.
    pub fn with_slow_path(
        &mut self,
        fast: impl FnOnce(&mut Masm, Label),
        slow: impl FnOnce(&mut Masm) + 'static,
    ) {
        let done = self.label();
        let slow = self.defer(move |masm| {
            slow(masm);
            masm.jump(done);
        });
        fast(self, slow);
        self.bind(done);
    }

    /// Runs deferred code if the condition holds, and then comes back.
    pub fn detour_if(&mut self, cond: Cond, emit: impl FnOnce(&mut Masm) + 'static) {
        self.with_slow_path(|masm, slow| masm.branch(cond, slow), emit);
    }

    /// Jumps over a few instructions if the condition holds.
    pub fn skip_if(&mut self, cond: Cond, emit: impl FnOnce(&mut Masm)) {
        let after = self.label();
        self.branch_near(cond, after);
        emit(self);
        self.bind(after);
    }

    /// The label that returns from this code with no value.
    pub fn unwind(&mut self) -> Label {
        if let Some(label) = self.unwind {
            return label;
        }
        let label = self.defer(|masm| {
            masm.mov(W32, RESULT, 0);
            if masm.kind != Kind::Stub {
                masm.leave_frame();
            }
            masm.ret();
        });
        *self.unwind.insert(label)
    }

    /// The label of a word among the data after the code.
    pub(crate) fn constant(&mut self, bits: u64) -> Label {
        let mut recent = self.constants.iter().rev().take(RECENT_CONSTANTS);
        if let Some(&(_, label)) = recent.find(|constant| constant.0 == bits) {
            return label;
        }
        let label = self.label();
        self.constants.push((bits, label));
        label
    }

    pub fn finish(mut self) -> Assembly {
        while !self.deferred.is_empty() {
            for (label, emit) in std::mem::take(&mut self.deferred) {
                self.bind(label);
                emit(&mut self);
            }
        }
        let data = self.offset();
        self.emit_data();
        Assembly { bytes: self.ops.finalize().expect("every label is bound, and within reach"), data }
    }
}
