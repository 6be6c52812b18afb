//! Arithmetic and conversions, lane by lane, with exactly the results of the scalar ops.

use colobus_abi::{Arith, Bitwise, Compare, MathFn, MathFn2, VectorOp};

use super::program::Mask;
use super::{Lanes, Vectorizer};
use crate::kernel::Vector;
use crate::{Op, Value};

const SIGN: u64 = 1 << 63;
const INT32_END: f64 = 2147483648.0;

impl Vectorizer<'_, '_> {
    pub(super) fn arithmetic(&mut self, value: Value, op: Op, inputs: &[Value]) -> Option<Lanes> {
        let first = self.operand(*inputs.first()?)?;
        Some(match (op, first) {
            (Op::UnboxInt32 | Op::TruncateNumber | Op::NumberToInt32 { .. }, Lanes::Ints(_)) => first,
            (Op::UnboxNumber | Op::Int32ToDouble { is_unsigned: false }, Lanes::Ints(ints)) => {
                Lanes::Doubles(self.program.widen(VectorOp::IntToDouble, ints))
            }
            (Op::Int32ToDouble { .. }, Lanes::Ints(bits)) => {
                let sign = self.int_constant(i32::MIN);
                let lowered = self.program.apply(VectorOp::Xor, &[bits, sign]);
                let lowered = self.program.widen(VectorOp::IntToDouble, lowered);
                Lanes::Doubles(self.with_double(Arith::Add, lowered, INT32_END))
            }
            (Op::BooleanToInt32, Lanes::Booleans(mask)) => {
                let one = self.int_constant(1);
                Lanes::Ints(self.program.masked(mask, one))
            }
            (_, Lanes::Ints(ints)) => Lanes::Ints(self.on_ints(value, op, ints, inputs.get(1).copied())?),
            (Op::TruncateDouble | Op::DoubleToInt32 { .. } | Op::ClampToByte, Lanes::Doubles(doubles)) => {
                Lanes::Ints(self.narrow(op, doubles))
            }
            (Op::Math { function: MathFn::Fround }, Lanes::Doubles(_)) => {
                let singles = self.rounded_to_singles(inputs[0])?;
                self.widen_singles(value, singles)
            }
            (_, Lanes::Doubles(doubles)) => {
                Lanes::Doubles(self.on_doubles(op, doubles, inputs.get(1).copied())?)
            }
            _ => return None,
        })
    }

    pub(super) fn with_int(&mut self, op: VectorOp, lhs: Vector, rhs: i32) -> Vector {
        let rhs = self.int_constant(rhs);
        self.program.apply(op, &[lhs, rhs])
    }

    fn with_double(&mut self, op: Arith, lhs: [Vector; 2], rhs: f64) -> [Vector; 2] {
        self.with_word(VectorOp::Double(op), lhs, rhs.to_bits())
    }

    pub(super) fn with_word(&mut self, op: VectorOp, lhs: [Vector; 2], rhs: u64) -> [Vector; 2] {
        let rhs = self.word_constant(rhs);
        self.program.apply_wide(op, &[lhs, rhs])
    }

    pub(super) fn shift(&mut self, op: Bitwise, ints: Vector, count: i32) -> Vector {
        match count as u8 & 31 {
            0 => ints,
            count => self.program.apply(VectorOp::Shift(op, count), &[ints]),
        }
    }

    fn on_ints(&mut self, value: Value, op: Op, lhs: Vector, second: Option<Value>) -> Option<Vector> {
        let Some(second) = second else {
            let result = match op {
                Op::RotateLeft { count } => {
                    let high = self.shift(Bitwise::Shl, lhs, count.into());
                    let low = self.shift(Bitwise::Ushr, lhs, 32 - i32::from(count));
                    return Some(self.program.apply(VectorOp::Or, &[high, low]));
                }
                Op::Uint32ToInt32 => lhs,
                Op::Int32Abs => {
                    let zero = self.int_constant(0);
                    let negated = self.program.apply(VectorOp::Sub, &[zero, lhs]);
                    self.program.apply(VectorOp::Max, &[lhs, negated])
                }
                _ => return None,
            };
            self.leave_if_negative(result);
            return Some(result);
        };
        let constant = self.graph.as_int32(second);
        let rhs = self.ints(second)?;
        let linear = self.linear.get(&value).cloned();
        if let Some(linear) = &linear {
            self.note_range(linear, None);
        }
        let plain = match op {
            Op::Int32Arith { op, .. } | Op::WrappingArith { op, .. } => match op {
                Arith::Add => VectorOp::Add,
                Arith::Sub => VectorOp::Sub,
                Arith::Mul => VectorOp::Mul,
                Arith::Div | Arith::Rem => return self.divide(value, lhs, constant?),
            },
            Op::Bitwise { op: Bitwise::And } => VectorOp::And,
            Op::Bitwise { op: Bitwise::Or } => VectorOp::Or,
            Op::Bitwise { op: Bitwise::Xor } => VectorOp::Xor,
            Op::Bitwise { op: Bitwise::Mul } => VectorOp::Mul,
            Op::Bitwise { op } => return Some(self.shift(op, lhs, constant?)),
            Op::Int32MinMax { is_max: true } => VectorOp::Max,
            Op::Int32MinMax { is_max: false } => VectorOp::Min,
            _ => return None,
        };
        let result = self.program.apply(plain, &[lhs, rhs]);
        if let (Op::Int32Arith { op, ignores_sign }, None) = (op, linear) {
            self.check_overflow(op, [lhs, rhs], result);
            if op == Arith::Mul && !ignores_sign && constant.is_none_or(|factor| factor <= 0) {
                let is_zero = self.is_not_zero(result).is(false);
                let signs = self.program.apply(VectorOp::Or, &[lhs, rhs]);
                let negative_zeros = self.program.masked(is_zero, signs);
                self.leave_if_negative(negative_zeros);
            }
        }
        Some(result)
    }

    fn check_overflow(&mut self, op: Arith, [lhs, rhs]: [Vector; 2], result: Vector) {
        if op == Arith::Mul {
            // A rounded product says enough. The bits of positive singles compare as those of integers do.
            let singles = [lhs, rhs].map(|ints| self.program.apply(VectorOp::IntToSingle, &[ints]));
            let product = self.program.apply(VectorOp::Single(Arith::Mul), &singles);
            let magnitude = self.with_int(VectorOp::And, product, i32::MAX);
            let is_large = self.with_int(VectorOp::Greater, magnitude, 2.1e9f32.to_bits() as i32);
            return self.leave_if(Mask::of(is_large));
        }
        let flipped = self.program.apply(VectorOp::Xor, &[lhs, result]);
        let differ = self.program.apply(VectorOp::Xor, &[lhs, rhs]);
        let overflowed = self.program.masked(Mask::of(differ).is(op == Arith::Sub), flipped);
        self.leave_if_negative(overflowed);
    }

    fn divide(&mut self, value: Value, lhs: Vector, divisor: i32) -> Option<Vector> {
        let (op, is_signed) = match self.graph[value].op {
            _ if divisor < 2 => return None,
            Op::WrappingArith { op, is_unsigned } => (op, !is_unsigned),
            Op::Int32Arith { op: Arith::Rem, .. } => (Arith::Rem, false),
            _ => return None,
        };
        if !is_signed {
            self.leave_if_negative(lhs);
        }
        let quotient = if !is_signed && (divisor as u32).is_power_of_two() {
            self.shift(Bitwise::Ushr, lhs, divisor.ilog2() as i32)
        } else {
            // This factor is just too great, by less than could carry any int32's quotient to the next integer.
            let doubles = self.program.widen(VectorOp::IntToDouble, lhs);
            let quotients = self.with_double(Arith::Mul, doubles, f64::from(divisor).recip().next_up());
            self.program.apply(VectorOp::TruncateToInt, &quotients)
        };
        if op == Arith::Div {
            return Some(quotient);
        }
        let multiple = self.with_int(VectorOp::Mul, quotient, divisor);
        Some(self.program.apply(VectorOp::Sub, &[lhs, multiple]))
    }

    fn narrow(&mut self, op: Op, doubles: [Vector; 2]) -> Vector {
        if op == Op::ClampToByte {
            let most = self.word_constant(255f64.to_bits());
            let capped = self.program.apply_wide(VectorOp::DoubleMin, &[most, doubles]);
            let rounded = self.program.apply(VectorOp::RoundToInt, &capped);
            return self.with_int(VectorOp::Max, rounded, 0);
        }
        let ints = self.program.apply(VectorOp::TruncateToInt, &doubles);
        let is_wrong = if op == Op::TruncateDouble {
            let heads = self.program.apply(VectorOp::HighWords, &doubles);
            let magnitudes = self.with_int(VectorOp::And, heads, i32::MAX);
            Mask::of(self.with_int(VectorOp::Greater, magnitudes, (INT32_END.to_bits() >> 32) as i32 - 1))
        } else {
            let restored = self.program.widen(VectorOp::IntToDouble, ints);
            let changes = self.program.apply_wide(VectorOp::Xor, &[restored, doubles]);
            let words = [VectorOp::LowWords, VectorOp::HighWords].map(|op| self.program.apply(op, &changes));
            let changes = self.program.apply(VectorOp::Or, &words);
            self.is_not_zero(changes)
        };
        self.leave_if(is_wrong);
        ints
    }

    fn on_doubles(&mut self, op: Op, lhs: [Vector; 2], second: Option<Value>) -> Option<[Vector; 2]> {
        Some(match op {
            Op::DoubleArith { op } if op != Arith::Rem => {
                let rhs = self.doubles(second?)?;
                self.program.apply_wide(VectorOp::Double(op), &[lhs, rhs])
            }
            Op::Math { function: MathFn::Abs } => self.with_word(VectorOp::And, lhs, !SIGN),
            Op::Math { function: MathFn::Sqrt } => self.program.apply_wide(VectorOp::Sqrt, &[lhs]),
            Op::Math { function: MathFn::Floor } => self.program.apply_wide(VectorOp::Floor, &[lhs]),
            Op::Math { function: MathFn::Ceil } => self.program.apply_wide(VectorOp::Ceil, &[lhs]),
            Op::Math { function: MathFn::Trunc } => self.program.apply_wide(VectorOp::Trunc, &[lhs]),
            Op::Math { function: MathFn::Round } => {
                let ceiling = self.program.apply_wide(VectorOp::Ceil, &[lhs]);
                let middle = self.with_double(Arith::Sub, ceiling, 0.5);
                let below = self.with_double(Arith::Sub, middle, 0.5);
                let is_low = self.compare_doubles(Compare::Less, lhs, middle);
                self.program.select_wide(is_low, below, ceiling)
            }
            Op::Math2 { function: MathFn2::Min } => {
                let rhs = self.doubles(second?)?;
                self.least(lhs, rhs)
            }
            Op::Math2 { function: MathFn2::Max } => {
                let [lhs, rhs] =
                    [lhs, self.doubles(second?)?].map(|it| self.with_word(VectorOp::Xor, it, SIGN));
                let least = self.least(lhs, rhs);
                self.with_word(VectorOp::Xor, least, SIGN)
            }
            _ => return None,
        })
    }

    /// One order or the other gives the NaN or the negative zero, whose bits then prevail.
    fn least(&mut self, lhs: [Vector; 2], rhs: [Vector; 2]) -> [Vector; 2] {
        let both = [[lhs, rhs], [rhs, lhs]].map(|order| self.program.apply_wide(VectorOp::DoubleMin, &order));
        self.program.apply_wide(VectorOp::Or, &both)
    }

    pub(super) fn widen_singles(&mut self, value: Value, singles: Vector) -> Lanes {
        self.singles.insert(value, singles);
        Lanes::Doubles(self.program.widen(VectorOp::SingleToDouble, singles))
    }

    fn exact_singles(&mut self, value: Value) -> Option<Vector> {
        match self.graph.as_double(value) {
            Some(double) if f64::from(double as f32) == double => {
                Some(self.int_constant((double as f32).to_bits() as i32))
            }
            _ => self.singles.get(&self.graph.origin(value)).copied(),
        }
    }

    /// One operation on singles is the same when it is rounded twice, since a double has over twice their digits.
    pub(super) fn rounded_to_singles(&mut self, value: Value) -> Option<Vector> {
        let doubles = self.doubles(value)?;
        if let (Op::DoubleArith { op }, &[lhs, rhs]) = self.graph.definition(value)
            && op != Arith::Rem
            && let (Some(lhs), Some(rhs)) = (self.exact_singles(lhs), self.exact_singles(rhs))
        {
            return Some(self.program.apply(VectorOp::Single(op), &[lhs, rhs]));
        }
        self.exact_singles(value).or_else(|| Some(self.program.apply(VectorOp::DoubleToSingle, &doubles)))
    }
}
