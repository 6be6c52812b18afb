//! The macro-assembler: instructions, and the sequences that both compilers need to box, unbox, guard,
//! allocate and call. It knows the layout of the heap, and nothing of either tier.
//!
//! Compiled code runs with the machine's stack pointer in the JS stack. It holds no absolute address
//! of other code: what all code shares is reached through the context, as a [`Word`].

mod words;
mod x64;

pub use words::Word;
pub use x64::*;
