//! Reading machine code back, for people.

use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Operand};

/// Each instruction, with its offset.
pub fn disassemble(bytes: &[u8]) -> Vec<(u32, String)> {
    (0..).step_by(4).zip(bytes.as_chunks().0).map(|(offset, &word)| (offset, text(offset, word))).collect()
}

fn text(offset: u32, word: [u8; 4]) -> String {
    let Ok(instruction) = InstDecoder::default().decode(&mut U8Reader::new(&word)) else {
        return format!(".word {:#010x}", u32::from_le_bytes(word));
    };
    let mut text = instruction.to_string();
    // A target is easier to find by its offset than by its distance.
    for operand in instruction.operands {
        if let Operand::PCOffset(distance) = operand {
            text = text.replace(&operand.to_string(), &format!("{:#x}", i64::from(offset) + distance));
        }
    }
    text
}
