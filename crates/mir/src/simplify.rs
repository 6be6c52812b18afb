//! Rewrites that need to see only a node and its operands. They apply as each node is added, and again
//! in value numbering.

use colobus_abi::value::{exact_int32, unbox_double};
use colobus_abi::{
    Arith, Bitwise, Class, Compare, Elements, MathFn, MathFn2, Scalar, Special, TypeName, Types, layout,
};
use smallvec::SmallVec;

use crate::graph::{At, Inputs};
use crate::{Area, Graph, Op, Primitive, Repr, Test, Type, Value};

/// A test, in its simplest form.
pub(crate) enum Verdict {
    Known(bool),
    /// The outcome is whether this test's is `sense`.
    Open {
        test: Test,
        inputs: Inputs,
        sense: bool,
    },
}

impl Test {
    /// The outcome for a cell with this first word, if that decides it.
    pub(crate) fn of_header(self, header: u64) -> Option<bool> {
        let [.., class, elements, _, _] = header.to_le_bytes();
        Some(match self {
            Test::Shape { id, .. } => id.0 == header as u32,
            Test::Shapes { set, .. } => set.ids().any(|id| id.0 == header as u32),
            Test::Class(expected) => class == expected as u8,
            Test::Callable => Class::ALL.get(usize::from(class))?.is_callable(),
            Test::Elements(kinds) => kinds.intersects(Elements(elements)),
            _ => return None,
        })
    }
}

impl Graph<'_> {
    /// Adds a node, or gives something simpler.
    pub(crate) fn emit(&mut self, at: At, op: Op, inputs: &[Value]) -> Value {
        self.simplify(at, op, inputs).unwrap_or_else(|| self.append(at, op, inputs))
    }

    /// Converts a boxed value, whose type allows it, to another representation.
    pub(crate) fn unbox(&mut self, at: At, value: Value, repr: Repr) -> Value {
        match repr {
            Repr::Int32 => self.emit(at, Op::UnboxInt32, &[value]),
            Repr::Double => self.emit(at, Op::UnboxNumber, &[value]),
            Repr::Boolean => self.emit(at, Op::UnboxBoolean, &[value]),
            _ => value,
        }
    }

    /// What a load of this type gives, of a word that holds `stored`.
    pub(crate) fn as_loaded(&mut self, at: At, stored: Value, ty: Type) -> Option<Value> {
        match (self.repr(stored), ty.repr) {
            (Repr::Raw, Repr::Int32) => Some(self.bits(stored)? as i32).map(|int| self.int32(int)),
            (Repr::Raw, Repr::Value) => self.bits(stored).map(|bits| self.typed_constant(bits, ty)),
            (Repr::Value, Repr::Value | Repr::Int32) if self.types(stored).intersects(ty.types) => {
                let is_known = self.types(stored).is_within(ty.types);
                let refined =
                    if is_known { stored } else { self.emit(at, Op::Refine { types: ty.types }, &[stored]) };
                Some(self.unbox(at, refined, ty.repr))
            }
            (Repr::Double, Repr::Double) | (Repr::Raw, Repr::Raw) => Some(stored),
            _ => None,
        }
    }

    pub(crate) fn simplify(&mut self, at: At, op: Op, inputs: &[Value]) -> Option<Value> {
        if op.info().is_recoverable
            && let Some(folded) = self.fold(op, inputs)
        {
            return Some(folded);
        }
        if let Some(simpler) =
            self.simplify_bigint(at, op, inputs).or_else(|| self.simplify_compound(at, op, inputs))
        {
            return Some(simpler);
        }
        match (op, inputs) {
            (Op::Refine { types }, &[value]) if types != Types::ANY => {
                // An object is refined so that what relies on its shape stays below the branch.
                (self.types(value).is_within(types) && types != Types::OBJECT).then_some(value)
            }
            (Op::Anchor, &[word, cell]) => (!self[cell].op.info().is_rename).then_some(word),
            (Op::Guard { test, sense }, _) => self.simplify_guard(at, test, sense, inputs),
            (Op::Test { test, sense }, _) => match self.simplify_test(test, inputs)? {
                Verdict::Known(outcome) => Some(self.boolean(outcome == sense)),
                Verdict::Open { test, inputs, sense: inner } => {
                    Some(self.emit(at, Op::Test { test, sense: sense == inner }, &inputs))
                }
            },
            (Op::Load { offset, area: Area::NONE, ty }, &[cell]) => {
                let word = self.fixed_word(cell, offset, ty.repr)?;
                self.as_loaded(at, word, ty)
            }
            (Op::Intern, &[key]) => self.bits(key).filter(|_| self.types(key) == Types::SYMBOL).map(|_| key),
            (_, &[value]) => self.simplify_conversion(at, op, value),
            (_, &[lhs, rhs]) => self.simplify_arithmetic(at, op, lhs, rhs),
            _ => None,
        }
    }

    /// A word that never changes, of a constant or of a cell that was allocated with it.
    fn fixed_word(&mut self, cell: Value, offset: i32, repr: Repr) -> Option<Value> {
        match self.definition(cell) {
            (Op::Allocate { .. }, words) => words.get(offset as usize / 8).copied(),
            (Op::Constant { bits, .. }, _) => {
                let word = *self.facts().words.get(&(bits, offset))?;
                Some(if repr == Repr::Value { self.constant(word) } else { self.raw(word) })
            }
            _ => None,
        }
    }

    fn primitive(&self, value: Value) -> Option<Primitive> {
        let bits = self.bits(value)?;
        Some(match self[self.origin(value)].ty {
            Type { types: Types::INT32, .. } => Primitive::Number((bits as i32).into()),
            Type { types: Types::BOOLEAN, .. } => Primitive::Boolean(bits & 1 != 0),
            Type { repr: Repr::Double, .. } => Primitive::Number(f64::from_bits(bits)),
            Type { types: Types::DOUBLE, .. } => Primitive::Number(unbox_double(bits)),
            _ => return None,
        })
    }

    fn fold(&mut self, op: Op, inputs: &[Value]) -> Option<Value> {
        let constants: SmallVec<[_; 2]> =
            inputs.iter().map(|&input| self.primitive(input)).collect::<Option<_>>()?;
        match (op.evaluate(&constants)?, self.derive_type(op, inputs).repr) {
            (Primitive::Boolean(flag), Repr::Boolean) => Some(self.boolean(flag)),
            (Primitive::Number(number), Repr::Double) => Some(self.double(number)),
            (Primitive::Number(number), Repr::Int32) => Some(self.int32(exact_int32(number)?)),
            _ => None,
        }
    }

    /// The least and the greatest that an int32 can be, as its op alone says.
    pub(crate) fn plain_range(&self, value: Value) -> Option<(i32, i32)> {
        Some(match self.definition(value) {
            (Op::BooleanToInt32, _) => (0, 1),
            (Op::CountLeadingZeros, _) => (0, 32),
            (Op::Load { area: Area::LENGTH, .. }, _) => (0, 1 << 29),
            (Op::ClampToByte | Op::LoadScalar { scalar: Scalar::Uint8 | Scalar::Uint8Clamped, .. }, _) => {
                (0, 0xff)
            }
            (Op::LoadChar | Op::LoadScalar { scalar: Scalar::Uint16, .. }, _) => (0, 0xffff),
            (Op::LoadScalar { scalar: Scalar::Int8, .. }, _) => (-0x80, 0x7f),
            (Op::LoadScalar { scalar: Scalar::Int16, .. }, _) => (-0x8000, 0x7fff),
            (Op::Bitwise { op: Bitwise::And }, &[_, mask]) => {
                (0, self.as_int32(mask).filter(|&mask| mask >= 0)?)
            }
            _ => return None,
        })
    }

    /// The int32 that a double was converted from.
    pub(crate) fn narrowed(&mut self, double: Value) -> Option<Value> {
        match self.definition(double) {
            (Op::Int32ToDouble { is_unsigned: false }, &[int]) => Some(int),
            _ => exact_int32(self.as_double(double)?).map(|int| self.int32(int)),
        }
    }

    fn simplify_conversion(&mut self, at: At, op: Op, value: Value) -> Option<Value> {
        let inner = self.unboxed(value).map(|inner| (self.repr(inner), inner));
        let is_int32 = self[value].ty == Type::boxed(Types::INT32);
        Some(match (op, inner) {
            (Op::UnboxInt32, Some((Repr::Int32, inner)))
            | (Op::UnboxNumber, Some((Repr::Double, inner)))
            | (Op::UnboxBoolean, Some((Repr::Boolean, inner))) => inner,
            (Op::UnboxNumber, _) if is_int32 => {
                let int = self.unbox(at, value, Repr::Int32);
                self.emit(at, Op::Int32ToDouble { is_unsigned: false }, &[int])
            }
            (Op::TruncateNumber | Op::NumberToInt32 { .. }, _) if is_int32 => {
                self.unbox(at, value, Repr::Int32)
            }
            (Op::TruncateNumber, Some((Repr::Double, double))) => {
                self.emit(at, Op::TruncateDouble, &[double])
            }
            (Op::NumberToInt32 { allows_negative_zero }, Some((Repr::Double, double))) => {
                self.emit(at, Op::DoubleToInt32 { allows_negative_zero }, &[double])
            }
            (Op::TruncateDouble, _) => match self.definition(value) {
                (Op::Int32ToDouble { .. }, &[int]) => int,
                (Op::UnboxNumber, &[number]) => self.emit(at, Op::TruncateNumber, &[number]),
                _ => return None,
            },
            (Op::DoubleToInt32 { .. }, _) => match self.definition(value) {
                (Op::Math { function: MathFn::Abs }, &[double]) => {
                    let int = self.narrowed(double)?;
                    self.emit(at, Op::Int32Abs, &[int])
                }
                (Op::Int32ToDouble { is_unsigned: true }, &[bits]) => {
                    self.emit(at, Op::Uint32ToInt32, &[bits])
                }
                _ => self.narrowed(value)?,
            },
            (Op::Math { function }, _) if function.rounds() => {
                let int = self.narrowed(value)?;
                self.rely_on(int);
                value
            }
            (Op::ClampToByte, _) => {
                let [int, least, most] = [self.narrowed(value)?, self.int32(0), self.int32(255)];
                let int = self.emit(at, Op::Int32MinMax { is_max: true }, &[int, least]);
                self.emit(at, Op::Int32MinMax { is_max: false }, &[int, most])
            }
            (Op::ToNumber, _) if self.types(value).is_within(Types::NUMBER) => value,
            (Op::ToNumber, _) if self.types(value) == Types::BOOLEAN => {
                let flag = self.unbox(at, value, Repr::Boolean);
                let int = self.emit(at, Op::BooleanToInt32, &[flag]);
                self.boxed(int)
            }
            (Op::BooleanToInt32, _) => self.bits(value).map(|bits| self.int32(bits as i32))?,
            (Op::Uint32ToInt32, _) if self.plain_range(value).is_some_and(|(min, _)| min >= 0) => value,
            (Op::Uint32ToInt32, _) => match self.definition(value) {
                (Op::Bitwise { op: Bitwise::Ushr }, &[_, count]) => {
                    self.as_int32(count).filter(|count| count & 31 != 0).map(|_| value)?
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// If two shifts are the parts of a rotation to the left, of what and by how much.
    fn rotation(&self, high: Value, low: Value) -> Option<(Value, u8)> {
        let shifted = |value, shift| match self.definition(value) {
            (Op::Bitwise { op }, &[bits, count]) if op == shift => Some((bits, self.as_int32(count)? & 31)),
            _ => None,
        };
        let ((bits, left), (same, right)) = (shifted(high, Bitwise::Shl)?, shifted(low, Bitwise::Ushr)?);
        (self.origin(bits) == self.origin(same) && left + right == 32).then_some((bits, left as u8))
    }

    fn simplify_arithmetic(&mut self, at: At, op: Op, lhs: Value, rhs: Value) -> Option<Value> {
        use {Arith as A, Bitwise as B};
        let commutes = match op {
            Op::Int32Arith { op, .. } | Op::WrappingArith { op, .. } | Op::DoubleArith { op } => {
                matches!(op, A::Add | A::Mul)
            }
            Op::Bitwise { op } => matches!(op, B::And | B::Or | B::Xor | B::Mul),
            _ => false,
        };
        if commutes && self.bits(lhs).is_some() && self.bits(rhs).is_none() {
            return Some(self.emit(at, op, &[rhs, lhs]));
        }
        if let Op::Bitwise { op: B::Or | B::Xor } = op
            && let Some((bits, count)) = self.rotation(lhs, rhs).or_else(|| self.rotation(rhs, lhs))
        {
            return Some(self.emit(at, Op::RotateLeft { count }, &[bits]));
        }
        Some(match (op, self.as_int32(rhs)) {
            (Op::Int32Arith { op: A::Sub, .. }, Some(0))
            | (Op::Int32Arith { op: A::Mul | A::Div, .. }, Some(1)) => lhs,
            (Op::Int32Arith { op: A::Add, .. } | Op::WrappingArith { op: A::Add | A::Sub, .. }, Some(0))
            | (Op::WrappingArith { op: A::Mul | A::Div, .. }, Some(1)) => self.rely_on(lhs),
            // Truncation must see the `| 0` of a checked sum, to do without the check.
            (Op::Bitwise { op }, Some(int)) if op.is_identity(int) && !self.is_provisional(lhs) => lhs,
            (Op::DoubleArith { op: A::Mul | A::Div }, _) if self.as_double(rhs) == Some(1.0) => lhs,
            (Op::DoubleArith { op: A::Div }, _) => {
                let is_power_of_two =
                    |divisor: &f64| divisor.to_bits() << 12 == 0 && divisor.recip().is_normal();
                let reciprocal = self
                    .as_double(rhs)
                    .filter(is_power_of_two)
                    .map(|divisor| self.double(divisor.recip()))?;
                self.emit(at, Op::DoubleArith { op: A::Mul }, &[lhs, reciprocal])
            }
            (Op::Math2 { function: function @ (MathFn2::Min | MathFn2::Max) }, _) => {
                let ints = [self.narrowed(lhs)?, self.narrowed(rhs)?];
                let int = self.emit(at, Op::Int32MinMax { is_max: function == MathFn2::Max }, &ints);
                self.emit(at, Op::Int32ToDouble { is_unsigned: false }, &[int])
            }
            (Op::Math2 { function: MathFn2::Pow }, _) if self.as_double(rhs) == Some(2.0) => {
                self.emit(at, Op::DoubleArith { op: A::Mul }, &[lhs, lhs])
            }
            _ => return None,
        })
    }

    fn simplify_guard(&mut self, at: At, test: Test, sense: bool, inputs: &[Value]) -> Option<Value> {
        let value = inputs[0];
        if let (Test::Is(types), true, Some(double)) = (test, sense, self.unboxed(value))
            && self.repr(double) == Repr::Double
            && types & Types::NUMBER == Types::INT32
        {
            let int = self.emit(at, Op::DoubleToInt32 { allows_negative_zero: false }, &[double]);
            return Some(self.boxed(int));
        }
        match self.simplify_test(test, inputs)? {
            Verdict::Known(outcome) => (outcome == sense).then_some(value),
            Verdict::Open { .. } => None,
        }
    }

    pub(crate) fn simplify_test(&mut self, test: Test, inputs: &[Value]) -> Option<Verdict> {
        let open = |test, inputs: &[Value], sense| Some(Verdict::Open { test, inputs: inputs.into(), sense });
        let value = inputs[0];
        let types = self.types(inputs[0]);
        if self.repr(value) == Repr::Value
            && let Some(impossible) =
                [true, false].into_iter().find(|&outcome| !types.intersects(test.implied_types(outcome)))
        {
            return Some(Verdict::Known(!impossible));
        }
        let known = match (test, inputs) {
            (Test::TypeOf(name @ (TypeName::Object | TypeName::Function)), _) if types == Types::OBJECT => {
                let Verdict::Known(is_callable) = self.simplify_test(Test::Callable, inputs)? else {
                    return None;
                };
                is_callable == (name == TypeName::Function)
            }
            (Test::TypeOf(name), _) => return open(Test::Is(name.types()?), inputs, true),
            (Test::Truthy, _) => match (self.definition(value), self.primitive(value)) {
                (_, Some(Primitive::Boolean(flag))) => flag,
                (_, Some(Primitive::Number(number))) => number != 0.0 && !number.is_nan(),
                ((Op::Box | Op::BooleanToInt32, &[inner]), _) => return open(test, &[inner], true),
                ((Op::Test { test, sense }, inputs), _) if test.area() == Area::NONE => {
                    return open(test, inputs, sense);
                }
                _ if types.is_within(Types::OBJECT | Types::SYMBOL | Types::COMPOUND) => true,
                _ => return None,
            },
            (Test::Shape { .. } | Test::Shapes { .. } | Test::Class(_) | Test::Callable, _) => {
                let header = match (self.definition(value), test) {
                    ((Op::Allocate { .. }, words), Test::Class(_) | Test::Callable) => self.bits(words[0])?,
                    ((Op::Constant { bits, .. }, _), _) => self.facts().cells.get(&bits)?.header,
                    _ => return None,
                };
                let is_fixed = |id: u32| self.facts().shapes.get(&id).is_some_and(|shape| shape.is_stable);
                test.of_header(header).filter(|_| test.shapes().is_none() || is_fixed(header as u32))?
            }
            (Test::BigIntSize(size), _) => self.has_size(value, size)?,
            (Test::Feedback(expected), _) => {
                let offset = layout::CALLABLE_FEEDBACK;
                let feedback = self.fixed_word(value, offset, Repr::Value)?;
                self.bits(feedback)? == expected
            }
            (Test::Same, &[lhs, rhs]) => match (self.bits(lhs), self.bits(rhs)) {
                _ if self.origin(lhs) == self.origin(rhs) => true,
                _ if !types.intersects(self.types(rhs)) => false,
                (Some(lhs), Some(rhs)) => lhs == rhs,
                (Some(_), None) => return open(test, &[rhs, lhs], true),
                (_, Some(bits)) => match Special::from_bits(bits)? {
                    Special::True | Special::False if types == Types::BOOLEAN => {
                        return open(Test::Truthy, &[lhs], bits & 1 != 0);
                    }
                    Special::True | Special::False => return None,
                    special => return open(Test::Is(special.into()), &[lhs], true),
                },
                _ => return None,
            },
            (Test::LooselyIdentical, &[lhs, rhs]) => {
                let nullish = [(lhs, rhs), (rhs, lhs)]
                    .into_iter()
                    .find(|pair| self.types(pair.0).is_within(Types::NULLISH));
                return match nullish {
                    Some((_, other)) => open(Test::Is(Types::NULLISH), &[other], true),
                    None if types.intersects(Types::NULLISH)
                        && self.types(rhs).intersects(Types::NULLISH) =>
                    {
                        None
                    }
                    None => open(Test::Same, inputs, true),
                };
            }
            (Test::Int32(compare), &[lhs, rhs]) => {
                match (self.as_int32(lhs), self.as_int32(rhs), self.definition(lhs)) {
                    (Some(lhs), Some(rhs), _) => compare.apply(lhs, rhs),
                    (Some(_), None, _) => return open(Test::Int32(compare.swapped()), &[rhs, lhs], true),
                    (_, Some(0), (Op::BooleanToInt32, &[flag])) if compare == Compare::Equal => {
                        return open(Test::Truthy, &[flag], false);
                    }
                    (_, Some(bound), _) if compare != Compare::Equal => {
                        let (min, max) = self.plain_range(lhs)?;
                        Some(compare.apply(min, bound))
                            .filter(|&outcome| outcome == compare.apply(max, bound))?
                    }
                    _ => return None,
                }
            }
            (Test::Below, &[index, length]) => (self.as_int32(index)? as u32) < self.as_int32(length)? as u32,
            (Test::Double(compare), &[lhs, rhs]) => match (self.as_double(lhs), self.as_double(rhs)) {
                (Some(lhs), Some(rhs)) => compare.apply(lhs, rhs),
                _ => return open(Test::Int32(compare), &[self.narrowed(lhs)?, self.narrowed(rhs)?], true),
            },
            _ => return None,
        };
        Some(Verdict::Known(known))
    }

    /// Simplifies a test for as long as that helps.
    pub(crate) fn decide(&mut self, mut test: Test, inputs: &[Value]) -> Verdict {
        let mut inputs = Inputs::from(inputs);
        let mut sense = true;
        loop {
            match self.simplify_test(test, &inputs) {
                None => return Verdict::Open { test, inputs, sense },
                Some(Verdict::Known(outcome)) => return Verdict::Known(outcome == sense),
                Some(Verdict::Open { test: next, inputs: operands, sense: flip }) => {
                    (test, inputs, sense) = (next, operands, sense == flip);
                }
            }
        }
    }
}
