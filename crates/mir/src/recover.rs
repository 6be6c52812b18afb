//! What the recoverable ops on numbers mean. Bailouts redo them with this, and constants are folded with it.

use colobus_abi::value::truncate_to_int32;

use crate::Op;

/// A value whose representation no longer matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Number(f64),
    Boolean(bool),
}

impl Op {
    /// The result that baseline code would have had, whether or not this op would have bailed out.
    /// `None` unless the op is recoverable, and on numbers.
    pub fn evaluate(self, inputs: &[Primitive]) -> Option<Primitive> {
        let number = |index: usize| match inputs.get(index) {
            Some(&Primitive::Number(number)) => number,
            _ => f64::NAN,
        };
        let (x, y) = (number(0), number(1));
        let (a, b) = (truncate_to_int32(x), truncate_to_int32(y));
        Some(Primitive::Number(match self {
            Op::UnboxInt32
            | Op::UnboxBoolean
            | Op::UnboxNumber
            | Op::Int32ToDouble { is_unsigned: false } => {
                return inputs.first().copied();
            }
            Op::Int32ToDouble { .. } | Op::Uint32ToInt32 => (a as u32).into(),
            Op::TruncateDouble | Op::TruncateNumber => a.into(),
            Op::Int32Arith { op, .. } | Op::DoubleArith { op } => op.apply(x, y),
            Op::WrappingArith { op, is_unsigned: false } => truncate_to_int32(op.apply(x, y)).into(),
            Op::WrappingArith { op, .. } => {
                truncate_to_int32(op.apply((a as u32).into(), (b as u32).into())).into()
            }
            Op::Bitwise { op } => op.apply(a, b).into(),
            Op::Math { function } => function.apply(x),
            Op::Math2 { function } => function.apply(x, y),
            _ => return None,
        }))
    }
}
