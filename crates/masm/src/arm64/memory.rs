//! Loads and stores, in whichever addressing mode fits, and in pairs where words are neighbours.

use super::encode::fields;
use super::{FIRST_TEMP, SECOND_TEMP};
use crate::*;

/// One load or store, but for its address.
#[derive(Clone, Copy)]
pub(super) struct Access {
    /// The size, the direction, the kind of register, and the register.
    bits: u32,
    bytes: i32,
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Store = 0,
    Load = 1,
    /// To 32 bits.
    LoadSigned = 3,
}

/// How the base register of an access changes.
#[derive(Clone, Copy)]
pub(super) enum Step {
    None,
    Before,
    After,
}

const FLOATING: u32 = 1 << 26;

/// A register's number, and the bit that says its kind.
fn register_bits(register: Arg) -> u32 {
    match register {
        Arg::Register(register) => register.0.into(),
        Arg::Float(register) => FLOATING | u32::from(register.0),
        other => unreachable!("{other:?} is no register"),
    }
}

impl Access {
    pub fn new(direction: Direction, width: Width, register: impl Into<Arg>) -> Access {
        let bits = 0x3800_0000 | (width as u32) << 30 | (direction as u32) << 22;
        Access { bits: bits | register_bits(register.into()), bytes: i32::from(width.bits() / 8) }
    }

    fn at(self, base: Gpr) -> u32 {
        self.bits | fields(W32, Gpr(0), base)
    }

    /// With any offset from -256 to 255.
    pub fn unscaled(self, base: Gpr, offset: i32, step: Step) -> u32 {
        let mode = match step {
            Step::None => 0,
            Step::After => 1,
            Step::Before => 3,
        };
        self.at(base) | (offset as u32 & 0x1ff) << 12 | mode << 10
    }

    fn with_offset(self, base: Gpr, offset: i32) -> Option<u32> {
        if offset % self.bytes == 0 && (0..0x1000).contains(&(offset / self.bytes)) {
            return Some(self.at(base) | 1 << 24 | ((offset / self.bytes) as u32) << 10);
        }
        (-256..256).contains(&offset).then(|| self.unscaled(base, offset, Step::None))
    }

    /// The scale is one, or the size of the access.
    fn with_index(self, base: Gpr, (index, scale): (Gpr, u8)) -> u32 {
        self.at(base) | 0x0020_6800 | u32::from(index.0) << 16 | u32::from(scale > 1) << 12
    }
}

/// Loads or stores two registers of one kind, at a multiple of 8 from -512 to 504.
pub(super) fn pair(direction: Direction, [first, second]: [Arg; 2], address: Address, step: Step) -> u32 {
    let kind = if matches!(first, Arg::Float(_)) { 0x6800_0000 } else { 0xa800_0000 };
    let mode = match step {
        Step::After => 1,
        Step::None => 2,
        Step::Before => 3,
    };
    let registers = register_bits(first) | (register_bits(second) & !FLOATING) << 10;
    let place = ((address.offset / 8) as u32 & 0x7f) << 15 | u32::from(address.base.0) << 5;
    kind | mode << 23 | (direction as u32) << 22 | place | registers
}

/// Whether the first two words can go together.
fn can_pair(words: &[Arg], address: Address) -> bool {
    let is_float = |word: &Arg| matches!(word, Arg::Float(_));
    matches!(words, [first, second, ..] if is_float(first) == is_float(second))
        && address.index.is_none()
        && address.offset % 8 == 0
        && (-512..512).contains(&address.offset)
}

impl Masm {
    /// `temp` is not in the address, and is not what is stored. It leaves the flags alone.
    pub(super) fn access(&mut self, access: Access, address: Address, temp: Gpr) {
        let Address { base, index, offset } = address;
        let instruction = match (index, access.with_offset(base, offset)) {
            (None, Some(direct)) => direct,
            (Some(index @ (_, scale)), _) if offset == 0 && [1, access.bytes].contains(&scale.into()) => {
                access.with_index(base, index)
            }
            (Some(index), Some(_)) => {
                self.add_scaled(temp, base, index);
                return self.access(access, temp.at(offset), temp);
            }
            (_, None) => {
                self.load_constant(temp, i64::from(offset) as u64);
                if let Some(index) = index {
                    self.add_scaled(temp, temp, index);
                }
                access.with_index(base, (temp, 1))
            }
        };
        self.emit(instruction);
    }

    /// The register that can be stored for a word.
    pub(super) fn storable(&mut self, width: Width, word: Arg, temp: Gpr) -> Arg {
        match word {
            Arg::Float(_) => word,
            _ => self.in_register_or_zero(width, word, temp).into(),
        }
    }

    fn storable_pair(&mut self, first: Arg, second: Arg) -> [Arg; 2] {
        // Words that are neighbours where they come from are loaded together too.
        if let (Arg::Memory(lower), Arg::Memory(upper)) = (first, second)
            && (lower.plus(8) == upper || upper.plus(8) == lower)
        {
            let temps = [FIRST_TEMP.into(), SECOND_TEMP.into()];
            let is_rising = lower.offset < upper.offset;
            let source = if is_rising { lower } else { upper };
            if can_pair(&temps, source) {
                self.emit(pair(Direction::Load, temps, source, Step::None));
                return if is_rising { temps } else { [temps[1], temps[0]] };
            }
        }
        let register = self.storable(W64, first, FIRST_TEMP);
        [register, if second == first { register } else { self.storable(W64, second, SECOND_TEMP) }]
    }

    pub(super) fn store_in_pairs(&mut self, mut address: Address, mut words: &[Arg]) {
        while let Some(&word) = words.first() {
            let count = if can_pair(words, address) {
                let registers = self.storable_pair(word, words[1]);
                self.emit(pair(Direction::Store, registers, address, Step::None));
                2
            } else {
                self.store(W64, address, word);
                1
            };
            words = &words[count..];
            address = address.plus(count as i32 * 8);
        }
    }

    pub(super) fn load_in_pairs(&mut self, mut registers: &[Arg], mut address: Address) {
        while let Some(&register) = registers.first() {
            let count = if can_pair(registers, address) {
                self.emit(pair(Direction::Load, [register, registers[1]], address, Step::None));
                2
            } else {
                self.load_word(register, address);
                1
            };
            registers = &registers[count..];
            address = address.plus(count as i32 * 8);
        }
    }

    pub(super) fn push_in_pairs(&mut self, words: &[Arg]) {
        for chunk in words.rchunks(2) {
            if can_pair(chunk, SP.at(-16)) {
                let registers = self.storable_pair(chunk[0], chunk[1]);
                self.emit(pair(Direction::Store, registers, SP.at(-16), Step::Before));
                continue;
            }
            for &word in chunk.iter().rev() {
                let register = self.storable(W64, word, FIRST_TEMP);
                self.emit(Access::new(Direction::Store, W64, register).unscaled(SP, -8, Step::Before));
            }
        }
    }
}
