//! The forms that the compilers gave a function, each line with the instruction that it came from.

use std::sync::Arc;

use colobus_bytecode::{Function, Pc};

pub enum Listing {
    Baseline(MachineCode),
    Optimized(Box<Compilation>),
}

/// An instruction of the function, or of one that is inlined in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    /// An index into [`Compilation::instances`], or zero.
    pub instance: u32,
    pub pc: Pc,
}

#[derive(Default)]
pub struct MachineCode {
    pub bytes: Box<[u8]>,
    /// In order, the offsets from which the code has another origin.
    pub origins: Vec<(u32, Option<Origin>)>,
}

pub struct Instance {
    pub function: Arc<Function>,
    /// The call that it replaces, unless it is the first.
    pub call: Option<Origin>,
}

/// One line. Its texts are indices into [`Compilation::texts`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row {
    /// The MIR node, which keeps its number from pass to pass.
    pub node: Option<u32>,
    pub text: u32,
    /// Its resume point or snapshot.
    pub state: Option<u32>,
    pub origin: Option<Origin>,
}

pub struct Block {
    pub id: u32,
    /// An index into [`Compilation::texts`].
    pub heading: u32,
    pub is_cold: bool,
    pub successors: Box<[u32]>,
    /// Indices into [`Compilation::rows`].
    pub rows: Box<[u32]>,
}

pub struct Stage {
    pub pass: &'static str,
    pub blocks: Vec<Block>,
}

/// One run of the optimizer. Most rows outlive most passes, so each is kept once.
#[derive(Default)]
pub struct Compilation {
    /// The loop at which it is entered, if not at the start.
    pub entry: Option<Pc>,
    pub instances: Vec<Instance>,
    pub texts: Vec<Box<str>>,
    pub rows: Vec<Row>,
    pub mir: Vec<Stage>,
    pub lir: Vec<Block>,
    pub code: MachineCode,
}

impl Listing {
    /// Roughly, in bytes.
    pub(super) fn size(&self) -> usize {
        let of_code = |code: &MachineCode| code.bytes.len() + size_of_val(&*code.origins);
        match self {
            Listing::Baseline(code) => of_code(code),
            Listing::Optimized(it) => {
                let blocks = it.mir.iter().flat_map(|stage| &stage.blocks).chain(&it.lir);
                let blocks: usize = blocks.map(|block| size_of::<Block>() + size_of_val(&*block.rows)).sum();
                let texts: usize = it.texts.iter().map(|text| size_of_val(text) + text.len()).sum();
                blocks + texts + size_of_val(&*it.rows) + of_code(&it.code)
            }
        }
    }
}
