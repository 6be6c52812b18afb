//! The baseline tier: bytecode to machine code in one pass, and CacheIR to stubs.
//!
//! Baseline frames are the interpreter's, so a frame can move here at any instruction. The code holds
//! no pointer into the heap: it finds its constants and caches through the frame's feedback, and so
//! serves every realm. Int32 arithmetic and what a cache entry summarizes are done inline; all else
//! calls the site's first stub, or the op's runtime function.

mod generated;
mod x64;

use colobus_bytecode::{Pc, Reg};

pub use x64::{compile, compile_stub};

/// Where an instruction's code starts.
#[derive(Clone, Copy)]
pub struct Start {
    pub pc: Pc,
    pub offset: u32,
    /// The register whose value that code expects in the result register too.
    pub cached: Option<Reg>,
}

/// The places at which a frame can go on in a function's code.
pub struct CodeMap {
    starts: Box<[Start]>,
    /// Where the slow paths start.
    pub end: u32,
}

impl CodeMap {
    pub fn start_of(&self, pc: Pc) -> Start {
        self.starts[self.starts.partition_point(|start| start.pc < pc)]
    }

    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    pub fn size(&self) -> usize {
        size_of_val(&*self.starts)
    }
}
