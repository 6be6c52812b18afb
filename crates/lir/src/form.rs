//! The types of the facts in `ops.yaml`.

use colobus_masm::target::{DIVISION_RESULTS, IS_TWO_ADDRESS, SHIFT_COUNT};
use colobus_masm::{Fpr, Gpr};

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
    Update,
    FloatUpdate,
    ShiftCount,
    Quotient,
    Remainder,
    In(Gpr),
    InFloat(Fpr),
}

impl Constraint {
    /// What it comes to on this processor.
    pub fn on_target(self) -> Constraint {
        let division =
            |index: usize| DIVISION_RESULTS.map_or(Constraint::Fresh, |it| Constraint::In(it[index]));
        match self {
            Constraint::Update | Constraint::FloatUpdate if IS_TWO_ADDRESS => Constraint::Reuse,
            Constraint::Update => Constraint::Reg,
            Constraint::FloatUpdate => Constraint::Float,
            Constraint::ShiftCount => SHIFT_COUNT.map_or(Constraint::Reg, Constraint::In),
            Constraint::Quotient => division(0),
            Constraint::Remainder => division(1),
            _ => self,
        }
    }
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
