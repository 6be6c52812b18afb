//! Reading machine code back, for people.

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
