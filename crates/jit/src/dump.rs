//! Showing machine code and stubs to people and to profilers.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;

use colobus_exec::Code;
use colobus_vm::{Cx, Feedback};

#[cfg(feature = "disassembler")]
pub use colobus_masm::target::disassemble;

/// Without the disassembler, machine code is left out of dumps and listings.
#[cfg(not(feature = "disassembler"))]
pub fn disassemble(_: &[u8]) -> Vec<(u32, String)> {
    Vec::new()
}

/// One instruction to a line, after its offset.
pub fn machine_code(bytes: &[u8]) -> String {
    let mut all = String::new();
    for (offset, text) in disassemble(bytes) {
        _ = writeln!(all, "  {offset:#06x}  {text}");
    }
    all
}

/// The stubs of each site that has any.
pub fn stubs(cx: &Cx, feedback: Feedback) -> String {
    let code = feedback.code();
    let mut text = String::new();
    for (entry, &pc) in feedback.ics().entries().iter().zip(&code.ic_sites) {
        for stub in entry.stubs() {
            let name = code.decode(pc).0.op().info().name;
            let hits = stub.hits.get();
            _ = write!(text, "@{pc} {name}, {hits} hits:\n{}", stub.print(cx));
        }
    }
    text
}

/// The file in which `perf` looks for the names of generated code.
pub struct PerfMap(File);

impl PerfMap {
    pub fn open() -> std::io::Result<PerfMap> {
        File::options()
            .create(true)
            .append(true)
            .open(format!("/tmp/perf-{}.map", std::process::id()))
            .map(PerfMap)
    }

    pub fn add(&self, code: &Code, name: &str) {
        let line = format!("{:x} {:x} {}\n", code.address(), code.bytes().len(), name.escape_debug());
        _ = (&self.0).write_all(line.as_bytes());
    }
}
