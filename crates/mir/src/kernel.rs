//! What a `VectorLoop` runs: straight-line code on vectors, each pass of which does several turns of a loop.

use std::fmt;

use colobus_abi::VectorOp;

/// The most reductions that a kernel has.
pub const MAX_REDUCTIONS: usize = 4;

/// A vector. In a finished kernel this is the number of its register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vector(pub u16);

/// Memory that a pass reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Which of the loop's pointers.
    pub pointer: usize,
    /// In bytes, as is `offset`, for each turn that has been done.
    pub stride: u8,
    pub offset: i32,
    /// The bytes in memory for each 32-bit lane.
    pub size: u8,
}

/// Where a vector comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// One of the loop's invariants in every lane, of 64 bits if it `is_wide`.
    Splat {
        invariant: usize,
        is_wide: bool,
    },
    /// The number of each lane.
    Numbers,
    Load(Place),
    /// The last operand is repeated to fill the array.
    Apply(VectorOp, [Vector; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Set(Vector, Source),
    /// Ends the loop without this pass if any 32-bit lane is negative. None follows a store or the change of a total.
    LeaveIf(Vector),
    Store(Place, Vector),
}

/// How the lanes of a running total are put together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// Modulo 2^32.
    WrappingSum,
    /// The kernel leaves before this could overflow.
    ExactSum,
    And,
    Or,
    Xor,
    Min,
    Max,
}

#[derive(Clone, Default)]
pub struct Kernel {
    /// How many of the node's inputs are pointers. The invariants follow them.
    pub pointers: usize,
    /// Runs once, before the first pass.
    pub setup: Vec<Step>,
    pub body: Vec<Step>,
    pub totals: Vec<(Reduction, Vector)>,
}

impl Step {
    pub(crate) fn operands_mut(&mut self) -> &mut [Vector] {
        match self {
            Step::Set(_, Source::Apply(_, operands)) => operands,
            Step::Set(..) => &mut [],
            Step::LeaveIf(vector) | Step::Store(_, vector) => std::slice::from_mut(vector),
        }
    }

    pub(crate) fn operands(mut self) -> smallvec::SmallVec<[Vector; 3]> {
        let mut operands = smallvec::SmallVec::from_slice(self.operands_mut());
        operands.dedup();
        operands
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "y{}", self.0)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "u{} [pointer{} + turn * {} + {}]", self.size * 8, self.pointer, self.stride, self.offset)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Set(dst, Source::Splat { invariant, .. }) => {
                write!(f, "{dst} = Splat invariant{invariant}")
            }
            Step::Set(dst, Source::Numbers) => write!(f, "{dst} = Numbers"),
            Step::Set(dst, Source::Load(place)) => write!(f, "{dst} = Load {place}"),
            Step::Set(dst, Source::Apply(op, _)) => {
                let operands: Vec<_> = self.operands().iter().map(Vector::to_string).collect();
                write!(f, "{dst} = {op:?} {}", operands.join(", "))
            }
            Step::LeaveIf(vector) => write!(f, "LeaveIf {vector}"),
            Step::Store(place, vector) => write!(f, "Store {place}, {vector}"),
        }
    }
}
