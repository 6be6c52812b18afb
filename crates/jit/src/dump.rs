//! Showing machine code and stubs to people and to profilers.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;

use colobus_exec::Code;
use colobus_vm::{Cx, Feedback};
use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

/// Each instruction, with its offset.
pub fn disassemble(bytes: &[u8]) -> Vec<(u32, String)> {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_space_after_operand_separator(true);
    let instructions = Decoder::new(64, bytes, DecoderOptions::NONE).into_iter().map(|instruction| {
        let mut text = String::new();
        formatter.format(&instruction, &mut text);
        (instruction.ip() as u32, text)
    });
    instructions.collect()
}

/// One instruction to a line, after its offset.
pub fn machine_code(bytes: &[u8]) -> String {
    disassemble(bytes).into_iter().fold(String::new(), |mut all, (offset, text)| {
        _ = writeln!(all, "  {offset:#06x}  {text}");
        all
    })
}

/// The stubs of each site that has any.
pub fn stubs(cx: &Cx, feedback: Feedback) -> String {
    let (code, mut text) = (feedback.code(), String::new());
    for (entry, &pc) in feedback.ics().entries().iter().zip(&code.ic_sites) {
        for stub in entry.stubs() {
            let (name, hits) = (code.decode(pc).0.op().info().name, stub.hits.get());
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
