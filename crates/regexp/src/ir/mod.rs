//! Programs for a backtracking machine, low-level enough that each instruction becomes a short, fixed
//! piece of machine code. One program serves both Latin-1 and UTF-16 input.
//!
//! The machine has a *position* in the input, counted in code units; 32-bit *registers*; and a *stack*
//! of entries of two kinds:
//!
//! - a **choice** holds a label, a position and, for [`Inst::GiveBack`], a floor;
//! - an **undo** holds a register and the value it had.
//!
//! To **fail** is to pop entries, applying each undo, down to a choice, and to continue at its label
//! and position. With no choice left there is no match at this starting position.
//!
//! Registers `2n` and `2n + 1` hold the start and end of group `n`, and are [`crate::UNSET`] before the
//! first attempt. The search sets those of group 0. Other registers are written before they are read.
//! Nothing needs resetting between attempts.
//!
//! Every cycle in a program passes through a [`Inst::Jump`] or a failure: those, and the instructions
//! that loop by themselves, are where to poll for interrupts.

mod print;
mod sets;

pub use sets::{Bitmap, Class, Guard};

/// The `max` of a loop without one.
pub const UNBOUNDED: u32 = u32::MAX;

/// An index into [`Program::insts`].
pub type Label = u32;
pub type Register = u32;
/// An index into [`Program::classes`].
pub type ClassId = u32;
/// An index into [`Program::guards`].
pub type GuardId = u32;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub insts: Vec<Inst>,
    pub classes: Vec<Class>,
    pub guards: Vec<Guard>,
    /// The targets of each [`Inst::Switch`], by Latin-1 character.
    pub tables: Vec<[Label; 256]>,
    /// The text of every [`Inst::Literal`].
    pub literals: Vec<u16>,
    /// Counts the whole match as group 0.
    pub capture_count: u32,
    pub register_count: u32,
    /// No match has fewer code units.
    pub min_length: u32,
    /// Whether a match must not start inside a surrogate pair.
    pub unicode: bool,
    pub start: Start,
    /// The program opens with an unbounded run of this class. Once an attempt has failed, so will
    /// every attempt that starts within that run.
    pub leading_run: Option<(ClassId, Step)>,
}

/// Where a match can start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    Anywhere,
    /// Only at position 0.
    Anchored,
    /// Only where this text, which is not empty, comes next.
    Prefix(Vec<u16>),
    /// Only where this guard passes.
    Guarded(Guard),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inst {
    /// Consumes this code unit, forwards, or fails.
    Unit(u16),
    /// Consumes `literals[start..start + len]`, forwards, or fails.
    Literal {
        start: u32,
        len: u32,
    },
    /// Consumes a member of the class, or fails.
    Class {
        class: ClassId,
        step: Step,
    },
    /// Consumes as many members of the class as it can, up to `max`, and fails if that is under `min`.
    ///
    /// With `gives_back` the next instruction is a `GiveBack`, which is skipped. If more than `min`
    /// were consumed, a choice for it is pushed whose floor is the position after `min`.
    Run {
        class: ClassId,
        step: Step,
        min: u32,
        max: u32,
        gives_back: bool,
    },
    /// Reached only by failing. Returns characters of a run until the guard passes, and pushes its
    /// choice again if still above the floor. Fails if it reaches the floor and the guard does not pass.
    GiveBack {
        step: Step,
        until: GuardId,
    },
    /// Consumes the text of a group, or fails. A group whose start or end is unset is empty.
    BackReference {
        group: u32,
        step: Step,
        case: Case,
    },
    /// Fails unless the assertion holds.
    Assert(Assertion),

    Jump(Label),
    /// Pushes a choice for the label and the current position.
    Fork(Label),
    /// Jumps unless the guard passes. Consumes nothing.
    Peek {
        guard: GuardId,
        otherwise: Label,
    },
    /// If a Latin-1 character is next, jumps to its entry in the table. Consumes nothing.
    Switch {
        table: u32,
    },
    Fail,
    /// The match ends at the current position.
    Accept,

    /// Stores the position. Without `undo`, no path can see the old value again.
    SavePosition {
        register: Register,
        undo: bool,
    },
    /// Unsets the registers `first..end`, with an undo for each that was set.
    Clear {
        first: Register,
        end: Register,
    },
    /// Stores zero, with an undo.
    Zero(Register),
    /// Adds one, with an undo.
    Increment(Register),
    JumpIfBelow {
        register: Register,
        limit: u32,
        target: Label,
    },
    JumpIfAtLeast {
        register: Register,
        limit: u32,
        target: Label,
    },
    /// Fails if the register holds the current position: an iteration matched nothing.
    FailIfAt(Register),

    /// Pushes an undo for each of the registers `first..end`, to stand in for those a `Cut` drops.
    Preserve {
        first: Register,
        end: Register,
    },
    /// Stores the position in this register, and the stack's height in the next.
    Mark(Register),
    /// Returns to the position and height that `Mark` stored. The undos dropped are not applied.
    Cut(Register),
}

/// How to read one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Towards the start of the input, as inside a lookbehind.
    pub backward: bool,
    /// A surrogate pair is one character. Left off where that can make no difference.
    pub pairs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assertion {
    InputStart,
    InputEnd,
    LineStart,
    LineEnd,
    /// With `folded`, U+017F and U+212A are word characters too.
    WordBoundary {
        negated: bool,
        folded: bool,
    },
}

/// How characters are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Exact,
    /// `i` without `u` or `v`.
    Uppercase,
    /// `i` with `u` or `v`: simple case folding.
    Fold,
}

impl Program {
    /// The heap bytes that the program owns.
    pub(crate) fn owned_size(&self) -> usize {
        fn size<T>(items: &Vec<T>) -> usize {
            items.capacity() * size_of::<T>()
        }
        let prefix = if let Start::Prefix(prefix) = &self.start { size(prefix) } else { 0 };
        let ranges: usize = self.classes.iter().map(|class| size(&class.beyond_latin1)).sum();
        let tables = size(&self.classes) + size(&self.guards) + size(&self.tables) + size(&self.literals);
        size(&self.insts) + tables + ranges + prefix
    }
}
