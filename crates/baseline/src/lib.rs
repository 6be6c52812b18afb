//! The baseline tier: bytecode to machine code in one pass, and CacheIR to stubs.
//!
//! Baseline frames are the interpreter's, so a frame can move here at any instruction. The code holds
//! no pointer into the heap: it finds its constants and caches through the frame's feedback, and so
//! serves every realm. Int32 arithmetic and what a cache entry summarizes are done inline; all else
//! calls the site's first stub, or the op's runtime function.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#![forbid(unsafe_code)]

mod function;
mod generated;
mod stub;

use colobus_bytecode::{Pc, Reg};
use colobus_cacheir::Id;
use colobus_masm::{Gpr, T0, T1, T2, T3, T4, T5, T6};

pub use function::{Settings, compile};
pub use stub::compile_stub;

/// The register of each value in a stub. A site passes its inputs in the first few.
const VALUES: [Gpr; Id::LIMIT] = [T0, T1, T2, T3, T4, T5, T6];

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
