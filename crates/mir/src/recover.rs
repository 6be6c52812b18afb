//! What the recoverable ops on numbers mean. Bailouts redo them with this, and constants are folded with it.

use colobus_abi::value::truncate_to_int32;
use colobus_abi::{Arith, Bitwise, MathFn, MathFn2};

use crate::Op;
use crate::generated::Evaluate;

/// A value whose representation no longer matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Number(f64),
    Boolean(bool),
}

impl Primitive {
    fn double(self) -> f64 {
        if let Primitive::Number(number) = self { number } else { f64::NAN }
    }

    fn int32(self) -> i32 {
        truncate_to_int32(self.double())
    }

    /// The low 32 bits.
    fn wrapped(self, is_unsigned: bool) -> f64 {
        if is_unsigned { (self.int32() as u32).into() } else { self.int32().into() }
    }
}

impl Op {
    /// The result that baseline code would have had, whether or not this op would have bailed out.
    /// `None` unless the op is recovered as arithmetic.
    pub fn evaluate(self, inputs: &[Primitive]) -> Option<Primitive> {
        Exact.evaluate(self, inputs)
    }
}

struct Exact;

impl Evaluate for Exact {
    fn unbox_int32(&self, inputs: &[Primitive]) -> Primitive {
        inputs[0]
    }

    fn unbox_boolean(&self, inputs: &[Primitive]) -> Primitive {
        inputs[0]
    }

    fn unbox_number(&self, inputs: &[Primitive]) -> Primitive {
        inputs[0]
    }

    fn int32_to_double(&self, inputs: &[Primitive], is_unsigned: bool) -> Primitive {
        if is_unsigned { self.uint32_to_int32(inputs) } else { inputs[0] }
    }

    fn truncate_double(&self, inputs: &[Primitive]) -> Primitive {
        Primitive::Number(inputs[0].wrapped(false))
    }

    fn truncate_number(&self, inputs: &[Primitive]) -> Primitive {
        self.truncate_double(inputs)
    }

    fn int32_arith(&self, inputs: &[Primitive], op: Arith, _: bool) -> Primitive {
        self.double_arith(inputs, op)
    }

    fn wrapping_arith(&self, inputs: &[Primitive], op: Arith, is_unsigned: bool) -> Primitive {
        let [lhs, rhs] = [0, 1].map(|index| self.int32_to_double(&inputs[index..], is_unsigned));
        self.truncate_double(&[self.double_arith(&[lhs, rhs], op)])
    }

    fn bitwise(&self, inputs: &[Primitive], op: Bitwise) -> Primitive {
        Primitive::Number(op.apply(inputs[0].int32(), inputs[1].int32()).into())
    }

    fn rotate_left(&self, inputs: &[Primitive], count: u8) -> Primitive {
        Primitive::Number(inputs[0].int32().rotate_left(count.into()).into())
    }

    fn uint32_to_int32(&self, inputs: &[Primitive]) -> Primitive {
        Primitive::Number(inputs[0].wrapped(true))
    }

    fn double_arith(&self, inputs: &[Primitive], op: Arith) -> Primitive {
        Primitive::Number(op.apply(inputs[0].double(), inputs[1].double()))
    }

    fn math(&self, inputs: &[Primitive], function: MathFn) -> Primitive {
        Primitive::Number(function.apply(inputs[0].double()))
    }

    fn math2(&self, inputs: &[Primitive], function: MathFn2) -> Primitive {
        Primitive::Number(function.apply(inputs[0].double(), inputs[1].double()))
    }
}
