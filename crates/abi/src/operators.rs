//! Operators and mathematical functions, as operands of CacheIR and MIR.

use crate::indexed_enum;

indexed_enum! {
    pub enum Arith {
        Add,
        Sub,
        Mul,
        Div,
        Rem,
    }
}

indexed_enum! {
    /// Operators on int32s that cannot fail. The result of `Ushr` is to be read as unsigned.
    pub enum Bitwise {
        And,
        Or,
        Xor,
        Shl,
        Shr,
        Ushr,
        /// `Math.imul`.
        Mul,
    }
}

impl Bitwise {
    pub const fn is_shift(self) -> bool {
        matches!(self, Bitwise::Shl | Bitwise::Shr | Bitwise::Ushr)
    }

    /// Whether this right operand leaves the left one's bits as they are.
    pub fn is_identity(self, rhs: i32) -> bool {
        rhs == match self {
            Bitwise::And => -1,
            Bitwise::Mul => 1,
            _ => 0,
        }
    }

    #[inline]
    pub const fn apply(self, lhs: i32, rhs: i32) -> i32 {
        match self {
            Bitwise::And => lhs & rhs,
            Bitwise::Or => lhs | rhs,
            Bitwise::Xor => lhs ^ rhs,
            Bitwise::Shl => lhs.wrapping_shl(rhs as u32),
            Bitwise::Shr => lhs.wrapping_shr(rhs as u32),
            Bitwise::Ushr => (lhs as u32).wrapping_shr(rhs as u32) as i32,
            Bitwise::Mul => lhs.wrapping_mul(rhs),
        }
    }
}

impl Arith {
    #[inline]
    pub fn apply(self, lhs: f64, rhs: f64) -> f64 {
        match self {
            Arith::Add => lhs + rhs,
            Arith::Sub => lhs - rhs,
            Arith::Mul => lhs * rhs,
            Arith::Div => lhs / rhs,
            Arith::Rem => remainder(lhs, rhs),
        }
    }

    /// The result, if it is exactly an int32.
    #[inline]
    pub fn apply_int32(self, lhs: i32, rhs: i32) -> Option<i32> {
        match self {
            Arith::Add => lhs.checked_add(rhs),
            Arith::Sub => lhs.checked_sub(rhs),
            Arith::Mul => lhs.checked_mul(rhs).filter(|&product| product != 0 || (lhs | rhs) >= 0),
            Arith::Div => (lhs.checked_rem(rhs)? == 0 && (lhs != 0 || rhs > 0)).then(|| lhs / rhs),
            Arith::Rem => lhs.checked_rem(rhs).filter(|&rest| rest != 0 || lhs >= 0),
        }
    }
}

/// `fmod` works a bit at a time, so whole numbers are divided as integers.
#[inline]
fn remainder(lhs: f64, rhs: f64) -> f64 {
    const TWO_TO_53: f64 = 9_007_199_254_740_992.0;
    let (dividend, divisor) = (lhs as i64, rhs as i64);
    if lhs.abs() < rhs.abs() {
        lhs
    } else if lhs.abs() <= TWO_TO_53 && dividend as f64 == lhs && divisor as f64 == rhs && divisor != 0 {
        ((dividend % divisor) as f64).copysign(lhs)
    } else {
        lhs % rhs
    }
}

indexed_enum! {
    pub enum Compare {
        Equal,
        Less,
        LessEqual,
        Greater,
        GreaterEqual,
    }
}

impl Compare {
    #[inline]
    pub fn apply<T: PartialOrd>(self, lhs: T, rhs: T) -> bool {
        match self {
            Compare::Equal => lhs == rhs,
            Compare::Less => lhs < rhs,
            Compare::LessEqual => lhs <= rhs,
            Compare::Greater => lhs > rhs,
            Compare::GreaterEqual => lhs >= rhs,
        }
    }

    /// The comparison that gives the opposite answer for integers, if there is one.
    pub const fn negated(self) -> Option<Compare> {
        match self {
            Compare::Equal => None,
            Compare::Less => Some(Compare::GreaterEqual),
            Compare::LessEqual => Some(Compare::Greater),
            Compare::Greater => Some(Compare::LessEqual),
            Compare::GreaterEqual => Some(Compare::Less),
        }
    }

    /// The comparison that gives the same answer with its operands exchanged.
    pub const fn swapped(self) -> Compare {
        match self {
            Compare::Equal => Compare::Equal,
            Compare::Less => Compare::Greater,
            Compare::LessEqual => Compare::GreaterEqual,
            Compare::Greater => Compare::Less,
            Compare::GreaterEqual => Compare::LessEqual,
        }
    }
}

indexed_enum! {
    /// Functions from a double to a double that compiled code computes without leaving JavaScript.
    pub enum MathFn {
        Abs,
        Sqrt,
        Floor,
        Ceil,
        Trunc,
        Round,
        Fround,
        Sin,
        Cos,
        Tan,
        Asin,
        Acos,
        Atan,
        Exp,
        Log,
    }
}

impl MathFn {
    /// Whether the result for a finite number is whole.
    pub const fn rounds(self) -> bool {
        matches!(self, MathFn::Floor | MathFn::Ceil | MathFn::Trunc | MathFn::Round)
    }

    #[inline]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            MathFn::Abs => x.abs(),
            MathFn::Sqrt => x.sqrt(),
            MathFn::Floor => x.floor(),
            MathFn::Ceil => x.ceil(),
            MathFn::Trunc => x.trunc(),
            // Halves go up. Adding a half first would round 0.49999999999999994 wrongly.
            MathFn::Round => {
                let up = x.ceil();
                if up - 0.5 > x { up - 1.0 } else { up }
            }
            MathFn::Fround => f64::from(x as f32),
            MathFn::Sin => x.sin(),
            MathFn::Cos => x.cos(),
            MathFn::Tan => x.tan(),
            MathFn::Asin => x.asin(),
            MathFn::Acos => x.acos(),
            MathFn::Atan => x.atan(),
            MathFn::Exp => x.exp(),
            MathFn::Log => x.ln(),
        }
    }
}

indexed_enum! {
    /// Functions from two doubles to a double.
    pub enum MathFn2 {
        Min,
        Max,
        Pow,
        Atan2,
    }
}

impl MathFn2 {
    #[inline]
    pub fn apply(self, x: f64, y: f64) -> f64 {
        match self {
            MathFn2::Min | MathFn2::Max if x.is_nan() || y.is_nan() => f64::NAN,
            MathFn2::Min => std::cmp::min_by(x, y, f64::total_cmp),
            MathFn2::Max => std::cmp::max_by(x, y, f64::total_cmp),
            MathFn2::Pow if y.is_nan() || y.is_infinite() && x.abs() == 1.0 => f64::NAN,
            MathFn2::Pow => x.powf(y),
            MathFn2::Atan2 => x.atan2(y),
        }
    }
}

/// What a native makes an iterator of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Iterated {
    ArrayLike,
    TypedArray,
    String,
    Map,
    Set,
}

/// A native function whose calls inline caches recognize.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlinable {
    Math(MathFn),
    Math2(MathFn2),
    MathImul,
    MathClz32,
    MathRandom,
    ArrayConstructor,
    ArrayAt,
    ArrayIsArray,
    ArrayPush,
    ArrayPop,
    BigInt,
    BigIntAsIntN,
    BigIntAsUintN,
    Boolean,
    DataViewGet(crate::Scalar),
    DataViewSet(crate::Scalar),
    Number,
    /// These three stand for the functions of `Number`, and for the global ones.
    IsFinite,
    IsInteger,
    IsNaN,
    ReflectApply,
    String,
    StringFromCodePoint,
    StringCodePointAt,
    StringCharAt,
    StringCharCodeAt,
    StringFromCharCode,
    FunctionCall,
    FunctionApply,
    FunctionHasInstance,
    GeneratorNext,
    /// The getter of a typed array's `length`.
    TypedArrayLength,
    /// The getters of a DataView, or else of a typed array.
    ViewBuffer {
        is_data_view: bool,
    },
    ViewByteLength {
        is_data_view: bool,
    },
    ViewByteOffset {
        is_data_view: bool,
    },
    IsView,
    /// Gives `this`, as the `[Symbol.iterator]` of an iterator does.
    This,
    /// Makes an iterator of `this`.
    Iterate(Iterated, crate::IterationKind),
    /// Makes an iterator of the entries of its argument.
    Cursor(Iterated),
    /// The length that an array iterator reads at each step.
    IteratedLength,
    /// A getter of an internal field of this class, which holds an int32.
    Count(crate::Class, u32),
    ObjectIs,
    ObjectHasOwn,
    ObjectHasOwnProperty,
    ObjectIsPrototypeOf,
    /// The getter of `__proto__`.
    ObjectProto,
    TupleIsTuple,
}

impl Inlinable {
    /// Whether a stack trace can be taken while a stub stands in for the function. No trace shows such a one.
    pub fn is_left_out_of_traces(self) -> bool {
        use Inlinable::*;
        matches!(
            self,
            ArrayConstructor
                | FunctionCall
                | FunctionApply
                | FunctionHasInstance
                | GeneratorNext
                | ReflectApply
        )
    }
}
