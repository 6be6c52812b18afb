//! How instructions lie in memory.
//!
//! An instruction is a run of 16-bit units: the opcode, the fixed operands in order, the cache index,
//! a list with its length in front, and last the register written, so that a returning call finds it
//! just before the next instruction. The opcode is twice the op's number, plus one if its `InOrInt`
//! is an integer. Jumps are relative to the start of their instruction. A 32-bit operand has its low
//! half first.

use colobus_abi::Special;

use crate::{Pc, Reg, RegList, RegOrInt, Targets};

pub(crate) fn join([low, high]: [u16; 2]) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

pub(crate) fn split(value: u32) -> [u16; 2] {
    [value as u16, (value >> 16) as u16]
}

/// Reads the operands of one instruction.
pub(crate) struct Reader<'a> {
    units: &'a [u16],
    start: Pc,
    next: usize,
}

impl<'a> Reader<'a> {
    pub fn new(units: &'a [u16], pc: Pc) -> Self {
        Reader { units, start: pc, next: pc as usize + 1 }
    }

    pub fn opcode(&self) -> u16 {
        self.units[self.start as usize]
    }

    pub fn end(&self) -> Pc {
        self.next as Pc
    }

    fn take(&mut self, count: usize) -> &'a [u16] {
        self.next += count;
        &self.units[self.next - count..self.next]
    }

    fn unit(&mut self) -> u16 {
        self.take(1)[0]
    }

    pub fn reg(&mut self) -> Reg {
        Reg(self.unit() as i16)
    }

    pub fn reg_or_int(&mut self) -> RegOrInt {
        if self.opcode() & 1 == 0 { RegOrInt::Reg(self.reg()) } else { RegOrInt::Int(self.u32() as i32) }
    }

    pub fn u32(&mut self) -> u32 {
        join([self.unit(), self.unit()])
    }

    pub fn bool(&mut self) -> bool {
        self.unit() != 0
    }

    pub fn special(&mut self) -> Special {
        Special::from_bits(self.unit().into()).expect("the builder wrote a special value")
    }

    pub fn target(&mut self) -> Pc {
        self.start.wrapping_add(self.u32())
    }

    pub fn regs(&mut self) -> RegList<'a> {
        let count = self.unit();
        RegList(self.take(count.into()))
    }

    pub fn targets(&mut self) -> Targets<'a> {
        let count = self.unit();
        Targets { origin: self.start, units: self.take(usize::from(count) * 2) }
    }
}
