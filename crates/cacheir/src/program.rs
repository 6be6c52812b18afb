//! Programs, and writing and printing them.

use std::fmt::Write;

use colobus_abi::Location;

use crate::Instr;

/// A value in a program. The cache's inputs come first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(pub u8);

impl Id {
    /// Each has a machine register to itself.
    pub const LIMIT: usize = 7;
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "v{}", self.0)
    }
}

/// A word of a stub's data.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field(pub u8);

impl Field {
    pub const LIMIT: usize = 5;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FieldKind {
    Shape,
    Value,
    Slot,
}

/// A property, as a field holds it: the offset in the low half, and the shape in the high.
#[derive(Clone, Copy)]
pub struct Slot {
    pub shape: u32,
    pub offset: u32,
}

impl Slot {
    pub fn location(self, is_inline: bool) -> Location {
        Location(self.offset | if is_inline { 0 } else { Location::OUT_OF_LINE_BIT })
    }
}

impl From<Slot> for u64 {
    fn from(slot: Slot) -> u64 {
        u64::from(slot.shape) << 32 | u64::from(slot.offset)
    }
}

impl From<u64> for Slot {
    fn from(word: u64) -> Slot {
        Slot { shape: (word >> 32) as u32, offset: word as u32 }
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Program {
    pub inputs: u8,
    pub instrs: Vec<Instr>,
    pub fields: Vec<FieldKind>,
}

impl Program {
    /// One instruction to a line, with fields as `show` gives them.
    pub fn print(&self, show: &dyn Fn(Field) -> String) -> String {
        let mut text = String::new();
        for instr in &self.instrs {
            _ = writeln!(text, "  {}", instr.print(show).trim_end());
        }
        text
    }
}

/// A stub that is being written.
pub struct Writer {
    pub program: Program,
    pub data: [u64; Field::LIMIT],
    ids: u8,
}

impl Writer {
    pub fn new(inputs: usize) -> Writer {
        let program = Program { inputs: inputs as u8, instrs: Vec::with_capacity(8), fields: Vec::new() };
        Writer { program, data: [0; _], ids: inputs as u8 }
    }

    /// Whether a stub has room for what has been written. If not, the program must be dropped.
    pub fn fits(&self) -> bool {
        usize::from(self.ids) <= Id::LIMIT && self.program.fields.len() <= Field::LIMIT
    }

    pub(crate) fn define(&mut self) -> Id {
        self.ids += 1;
        Id(self.ids - 1)
    }

    pub(crate) fn field(&mut self, kind: FieldKind, word: u64) -> Field {
        let index = self.program.fields.len();
        self.program.fields.push(kind);
        if let Some(data) = self.data.get_mut(index) {
            *data = word;
        }
        Field(index as u8)
    }
}

colobus_persist::persist!(struct Id { 0 });
colobus_persist::persist!(struct Field { 0 });
colobus_persist::persist!(
    enum FieldKind {
        Shape,
        Value,
        Slot,
    }
);
colobus_persist::persist!(struct Program { inputs, instrs, fields });
