//! The types of the facts in `ops.yaml`.

use colobus_masm::{Gpr, Xmm};

/// Where an operand must be. `ops.yaml` explains each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Constraint {
    Reg,
    Float,
    Typed,
    RegOrStack,
    Word,
    Input,
    Anywhere,
    Output,
    Fresh,
    Reuse,
    In(Gpr),
    InFloat(Xmm),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clobbers {
    Nothing,
    Floats,
    All,
}

pub struct Form {
    pub name: &'static str,
    /// The last repeats.
    pub inputs: &'static [Constraint],
    pub out: Option<Constraint>,
    pub temps: &'static [Constraint],
    pub clobbers: Clobbers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Division {
    /// Bails out unless the result is exactly an int32.
    Exact,
    /// Gives ToInt32 of the result.
    Signed,
    Unsigned,
}
