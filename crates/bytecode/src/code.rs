//! The compiled body of a function.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use colobus_abi::{Special, frame};

use crate::encoding::Reader;
use crate::{DebugInfo, EvalSite, Function, Instr, Pc, Position, Positions, Reg, Text};

/// Something that an instruction names. Each function's feedback holds these as heap values.
#[derive(Clone, Debug)]
pub enum Constant {
    Special(Special),
    Number(f64),
    /// Becomes an interned string.
    String(Text),
    /// The digits of a BigInt, without prefix or separators.
    BigInt {
        radix: u32,
        digits: Box<str>,
    },
    Symbol(WellKnownSymbol),
    /// A function that does what `Function.prototype.apply` does, which the optimizer sees through.
    SpreadCall,
    Function(Arc<Function>),
    List(Box<[Constant]>),
    Tuple(Box<[Constant]>),
}

impl Constant {
    /// The memory that it takes, without any function.
    pub(crate) fn bytes(&self) -> usize {
        /// What the allocator adds to a block.
        const OVERHEAD: usize = 16;
        size_of::<Constant>()
            + match self {
                Constant::String(Text::Latin1(units)) => OVERHEAD + units.len(),
                Constant::String(Text::Utf16(units)) => OVERHEAD + size_of_val(&**units),
                Constant::BigInt { digits, .. } => OVERHEAD + digits.len(),
                Constant::List(items) | Constant::Tuple(items) => items.iter().map(Constant::bytes).sum(),
                _ => 0,
            }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum WellKnownSymbol {
    Iterator,
    AsyncIterator,
}

/// Exceptions thrown in `start..end` go to `target`, which lies after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: Pc,
    pub end: Pc,
    pub target: Pc,
}

/// Where a function goes on after a `Suspend`.
#[derive(Clone, Debug)]
pub struct ResumePoint {
    /// The instruction after the `Suspend`.
    pub pc: Pc,
    /// Receives the value sent.
    pub dst: Reg,
    /// The registers that are saved and restored, in order.
    pub saved: Box<[Reg]>,
}

impl ResumePoint {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<ResumePoint>() + size_of_val(&*self.saved)
    }
}

#[derive(Debug, Default)]
pub struct Code {
    pub units: Box<[u16]>,
    pub parameter_count: u32,
    pub local_count: u32,
    /// The locals that may be read before they are written. Every tier starts them as undefined; the
    /// others start as whatever the stack held.
    pub initialized: Box<[Reg]>,
    pub constants: Box<[Constant]>,
    /// The instruction that owns each inline cache entry.
    pub ic_sites: Box<[Pc]>,
    /// In order, and without overlap: a `try` around another is split.
    pub handlers: Box<[Handler]>,
    pub positions: Positions,
    pub resume_points: Box<[ResumePoint]>,
    /// The most registers that any `Suspend` saves.
    pub most_saved: usize,
    pub eval_sites: Box<[EvalSite]>,
    /// The memory of the constants, without inner functions, and of the resume points.
    pub(crate) table_bytes: usize,
    /// Only debuggable code has it, and no image holds that.
    pub debug: Option<Box<DebugInfo>>,
    /// Some runtime has made baseline code of it.
    pub was_warm: AtomicBool,
}

impl Code {
    /// The instruction at `pc`, and where the next one starts.
    #[inline]
    pub fn decode(&self, pc: Pc) -> (Instr<'_>, Pc) {
        let mut reader = Reader::new(&self.units, pc);
        let instr = Instr::decode(&mut reader);
        (instr, reader.end())
    }

    /// The op of an instruction, without reading its operands.
    #[inline]
    pub fn op_at(&self, pc: Pc) -> crate::Op {
        crate::Op::from_index(usize::from(self.units[pc as usize] / 2))
    }

    /// Every instruction, with its offset and that of the next.
    pub fn instructions(&self) -> impl Iterator<Item = (Pc, Instr<'_>, Pc)> {
        let mut pc = 0;
        std::iter::from_fn(move || {
            let start = pc;
            ((start as usize) < self.units.len()).then(|| {
                let (instr, next) = self.decode(start);
                pc = next;
                (start, instr, next)
            })
        })
    }

    /// Where an exception thrown at `pc` is caught.
    pub fn handler_at(&self, pc: Pc) -> Option<Pc> {
        let handler = self.handlers.get(self.handlers.partition_point(|handler| handler.end <= pc))?;
        (handler.start <= pc).then_some(handler.target)
    }

    pub fn position_at(&self, pc: Pc) -> Option<Position> {
        self.positions.at(pc)
    }

    /// The memory that the code takes, without its inner functions.
    pub fn bytes(&self) -> usize {
        size_of::<Code>()
            + size_of_val(&*self.units)
            + size_of_val(&*self.ic_sites)
            + size_of_val(&*self.handlers)
            + self.positions.bytes()
            + self.table_bytes
    }

    /// The words below the frame pointer in an interpreter or baseline frame.
    #[inline]
    pub fn frame_words(&self) -> usize {
        frame::HEADER_WORDS + self.local_count as usize
    }

    /// The slots from the last local to the last parameter: a bound for [`Code::index_of`].
    pub fn slot_count(&self) -> usize {
        self.frame_words() + frame::FIRST_ARGUMENT as usize + self.parameter_count as usize
    }

    /// A dense index for a register, for tables with an entry for each.
    #[inline]
    pub fn index_of(&self, reg: Reg) -> usize {
        (reg.0 as isize + self.frame_words() as isize) as usize
    }

    #[inline]
    pub fn reg_at(&self, index: usize) -> Reg {
        Reg((index as isize - self.frame_words() as isize) as i16)
    }
}

colobus_persist::persist!(enum Constant { Special(it), Number(it), String(it), BigInt { radix, digits }, Symbol(it), SpreadCall, Function(it), List(it), Tuple(it) });
colobus_persist::persist!(
    enum WellKnownSymbol {
        Iterator,
        AsyncIterator,
    }
);
colobus_persist::persist!(struct Handler { start, end, target });
colobus_persist::persist!(struct ResumePoint { pc, dst, saved });
colobus_persist::persist!(struct Code { units, parameter_count, local_count, initialized, constants, ic_sites, handlers, positions, resume_points, most_saved, eval_sites, table_bytes; debug, was_warm });
