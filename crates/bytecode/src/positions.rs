//! Where in the source each instruction comes from.
//!
//! A list of positions is larger than the code that it describes, so a long one is packed: in blocks, each of
//! which has its first position whole and the others as differences from the one before.

use crate::{Pc, Span};

/// Where in the source the instructions from `pc` on come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub pc: Pc,
    /// The place that a stack trace points at.
    pub offset: u32,
    /// The expression that a message names: a call's callee, a loop's iterable, an access or an operation.
    /// Often empty.
    pub subject: Span,
}

/// The positions in a block.
const BLOCK_LENGTH: usize = 64;
/// A list is packed when this many positions are loose. The last block's worth stay so.
const MOST_LOOSE: usize = 64 * BLOCK_LENGTH;

/// The positions of one function, in the order of their instructions.
#[derive(Debug, Default)]
pub struct Positions {
    packed: Option<Box<Packed>>,
    /// Those after the packed ones.
    loose: Vec<Position>,
}

#[derive(Debug, Default)]
struct Packed {
    blocks: Vec<Block>,
    differences: Vec<u8>,
}

#[derive(Debug)]
struct Block {
    first: Position,
    /// Where its differences start.
    start: usize,
}

impl Positions {
    pub(crate) fn with_capacity(capacity: usize) -> Positions {
        Positions { packed: None, loose: Vec::with_capacity(capacity) }
    }

    pub(crate) fn last(&self) -> Option<&Position> {
        self.loose.last()
    }

    /// Forgets the positions from `pc` on, which are among the last few.
    pub(crate) fn truncate(&mut self, pc: Pc) {
        while self.loose.pop_if(|last| last.pc >= pc).is_some() {}
    }

    #[inline]
    pub(crate) fn push(&mut self, position: Position) {
        self.loose.push(position);
        if self.loose.len() == MOST_LOOSE {
            self.pack();
        }
    }

    #[cold]
    fn pack(&mut self) {
        let packed = self.packed.get_or_insert_default();
        let count = MOST_LOOSE - BLOCK_LENGTH;
        for block in self.loose[..count].chunks(BLOCK_LENGTH) {
            packed.add(block);
        }
        self.loose.drain(..count);
    }

    pub(crate) fn finish(mut self) -> Positions {
        if let Some(packed) = &mut self.packed {
            packed.blocks.shrink_to_fit();
            packed.differences.shrink_to_fit();
        }
        Positions { packed: self.packed, loose: self.loose.as_slice().into() }
    }

    /// The position of the instruction at `pc`.
    pub fn at(&self, pc: Pc) -> Option<Position> {
        match self.loose.partition_point(|position| position.pc <= pc) {
            0 => self.packed.as_ref()?.at(pc),
            after => Some(self.loose[after - 1]),
        }
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        let packed = self.packed.as_ref().map_or(0, |it| size_of_val(&*it.blocks) + it.differences.len());
        packed + size_of_val(&*self.loose)
    }
}

/// Each position is the step in `pc`, with a last bit that says whether it has a subject; the step in the offset;
/// and the steps in the ends of the subject, from the last subject there was.
impl Packed {
    fn add(&mut self, block: &[Position]) {
        self.blocks.push(Block { first: block[0], start: self.differences.len() });
        let mut subject = block[0].subject;
        for (before, position) in block.iter().zip(&block[1..]) {
            let has_subject = position.subject != Span::default();
            self.write((position.pc - before.pc) << 1 | u32::from(has_subject));
            self.write(step(before.offset, position.offset));
            if has_subject {
                self.write(step(subject.start, position.subject.start));
                self.write(step(subject.end, position.subject.end));
                subject = position.subject;
            }
        }
    }

    /// Seven bits to a byte, low ones first. The eighth says that more follow.
    fn write(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.differences.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.differences.push(number as u8);
    }

    fn at(&self, pc: Pc) -> Option<Position> {
        let block = &self.blocks[self.blocks.partition_point(|block| block.first.pc <= pc).checked_sub(1)?];
        let mut bytes = self.differences[block.start..].iter();
        let mut read = || {
            let mut number = 0;
            for (shift, &byte) in (0..).step_by(7).zip(&mut bytes) {
                number |= u32::from(byte & 0x7F) << shift;
                if byte < 0x80 {
                    break;
                }
            }
            number
        };
        let mut position = block.first;
        let mut subject = position.subject;
        for _ in 1..BLOCK_LENGTH {
            let head = read();
            position.pc += head >> 1;
            if position.pc > pc {
                position.pc -= head >> 1;
                break;
            }
            position.offset = stepped(position.offset, read());
            position.subject = Span::default();
            if head & 1 != 0 {
                subject = Span::new(stepped(subject.start, read()), stepped(subject.end, read()));
                position.subject = subject;
            }
        }
        Some(position)
    }
}

/// A difference with its sign in the last bit, so that a small one is a small number.
fn step(from: u32, to: u32) -> u32 {
    to.abs_diff(from) << 1 | u32::from(to < from)
}

fn stepped(from: u32, step: u32) -> u32 {
    if step & 1 == 0 { from + (step >> 1) } else { from - (step >> 1) }
}

colobus_persist::persist!(struct Position { pc, offset, subject });
colobus_persist::persist!(struct Positions { packed, loose });
colobus_persist::persist!(struct Packed { blocks, differences });
colobus_persist::persist!(struct Block { first, start });

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_smaller_and_reads_back() {
        let position = |index: u32| {
            let offset = if index % 100 == 7 { 1 << 30 } else { index * 5 + index % 3 * 9 };
            let subject = if index % 4 == 1 { Span::new(index * 5, index * 5 + 9) } else { Span::default() };
            Position { pc: 2 + index * 3, offset, subject }
        };
        let mut positions = Positions::default();
        for index in 0..20_000 {
            positions.push(position(index));
        }
        let positions = positions.finish();
        assert!(positions.bytes() < 20_000 * size_of::<Position>() / 2);
        assert_eq!(positions.at(1), None);
        for pc in 2..60_002 {
            assert_eq!(positions.at(pc), Some(position((pc - 2) / 3)));
        }
    }
}
