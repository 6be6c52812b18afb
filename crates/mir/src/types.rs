//! The types of values, and of the facts in `mir-ops.yaml`.

use std::fmt;
use std::ops::BitOr;

use colobus_abi::{BigIntSize, Class, Compare, Elements, Reason, TypeName, Types};

/// How a value is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repr {
    None,
    Value,
    /// In the low half of a word, whose high half is clear.
    Int32,
    Double,
    /// One or zero.
    Boolean,
    Raw,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type {
    pub repr: Repr,
    /// What it may be, or would be once boxed.
    pub types: Types,
}

impl Type {
    pub const NONE: Type = Type { repr: Repr::None, types: Types::NONE };
    pub const RAW: Type = Type { repr: Repr::Raw, types: Types::NONE };
    pub const INT32: Type = Type { repr: Repr::Int32, types: Types::INT32 };
    pub const BOOLEAN: Type = Type { repr: Repr::Boolean, types: Types::BOOLEAN };
    pub const DOUBLE: Type = Type { repr: Repr::Double, types: Types::DOUBLE };
    /// A double that is boxed as an int32 if it is one.
    pub const NUMBER: Type = Type { repr: Repr::Double, types: Types::NUMBER };
    /// What a property, an element or an argument can be. The library's own JavaScript sees internal cells.
    pub const VALUE: Type = Type::boxed(Types(Types::ANY.0 & !Types::HOLE.0));
    pub const ANYTHING: Type = Type::boxed(Types::ANY);
    pub const BOXED_NUMBER: Type = Type::boxed(Types::NUMBER);
    pub const OBJECT: Type = Type::boxed(Types::OBJECT);
    pub const STRING: Type = Type::boxed(Types::STRING);
    pub const BIGINT: Type = Type::boxed(Types::BIGINT);
    pub const RECORD: Type = Type::boxed(Types::RECORD);
    pub const TUPLE: Type = Type::boxed(Types::TUPLE);
    pub const COMPOUND: Type = Type::boxed(Types::COMPOUND);
    pub const INTERNAL: Type = Type::boxed(Types::INTERNAL);
    pub const KEY: Type = Type::boxed(Types::STRING.union(Types::HOLE));

    /// For a block's parameter that is passed these types. A later pass may find that a double is a whole number, and box
    /// it as an int32, without looking at the parameter again.
    pub(crate) fn of_param(repr: Repr, types: Types) -> Type {
        let is_boxed_double = repr == Repr::Value && types.intersects(Types::DOUBLE);
        Type { repr, types: if is_boxed_double { types | Types::INT32 } else { types } }
    }

    pub const fn boxed(types: Types) -> Type {
        Type { repr: Repr::Value, types }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.repr {
            Repr::Value if *self == Type::VALUE => f.write_str("Value"),
            Repr::Value if *self == Type::ANYTHING => f.write_str("Any"),
            Repr::Value => self.types.fmt(f),
            Repr::Int32 => f.write_str("i32"),
            Repr::Double => f.write_str("f64"),
            Repr::Boolean => f.write_str("bool"),
            Repr::Raw | Repr::None => f.write_str("word"),
        }
    }
}

/// A set of parts of the heap. Accesses to disjoint areas never alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area(pub u64);

impl Area {
    pub const NONE: Area = Area(0);
    pub const ALL: Area = Area(u64::MAX);
    pub const SHAPE: Area = Area(1);
    /// An array's kind of elements.
    pub const KIND: Area = Area(2);
    /// The pointer to an object's slots.
    pub const SLOTS: Area = Area(4);
    /// The pointer to an object's list of elements.
    pub const LIST: Area = Area(8);
    pub const LENGTH: Area = Area(16);
    pub const ELEMENT: Area = Area(32);
    pub const DOUBLE_ELEMENT: Area = Area(64);
    pub const SCALAR: Area = Area(128);
    /// Internal fields.
    pub const FIELD: Area = Area(256);
    pub const PROPERTIES: Area = Area(u64::MAX << Area::FIRST_PROPERTY);

    const FIRST_VARIABLE: u32 = 9;
    const FIRST_PROPERTY: u32 = 24;

    pub const fn variable(slot: u32) -> Area {
        Area(1 << (Area::FIRST_VARIABLE + slot % (Area::FIRST_PROPERTY - Area::FIRST_VARIABLE)))
    }

    /// The area of the properties that have the nth key of a compilation.
    pub const fn property(key: u32) -> Area {
        Area(1 << (Area::FIRST_PROPERTY + key % (64 - Area::FIRST_PROPERTY)))
    }

    pub const fn intersects(self, other: Area) -> bool {
        self.0 & other.0 != 0
    }

    pub fn bits(self) -> impl Iterator<Item = usize> {
        let rest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(self.0).filter(|&bits| bits != 0), rest)
            .map(|bits| bits.trailing_zeros() as usize)
    }
}

impl BitOr for Area {
    type Output = Area;

    fn bitor(self, other: Area) -> Area {
        Area(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId(pub u32);

/// Two or more shapes, in order of id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeSet([u32; ShapeSet::LIMIT]);

impl ShapeSet {
    pub const LIMIT: usize = 4;

    pub(crate) fn new(ids: &[u32]) -> ShapeSet {
        let mut set = [0; ShapeSet::LIMIT];
        set[..ids.len()].copy_from_slice(ids);
        set[..ids.len()].sort_unstable();
        ShapeSet(set)
    }

    pub fn ids(self) -> impl Iterator<Item = ShapeId> + Clone {
        self.0.into_iter().filter(|&id| id != 0).map(ShapeId)
    }
}

/// What is known of a callee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Unknown,
    Known { feedback: u64, parameter_count: u32 },
}

/// A condition that can be guarded, branched on, or made a boolean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    // Of a value.
    Is(Types),
    TypeOf(TypeName),
    /// ToBoolean, of a value or of anything unboxed.
    Truthy,
    /// A call or a probe gave a value.
    Succeeded,
    /// It is no proxy, and inherits from none.
    NoProxy,

    // Of a cell.
    /// No object ever leaves a stable shape.
    Shape {
        id: ShapeId,
        is_stable: bool,
    },
    /// It has one of them.
    Shapes {
        set: ShapeSet,
        is_stable: bool,
    },
    Class(Class),
    Elements(Elements),
    Callable,

    /// Of a typed array or a DataView: its buffer is not detached.
    Attached,
    /// Of a BigInt.
    BigIntSize(BigIntSize),
    /// Of a closure: whether it has this feedback.
    Feedback(u64),

    // Of two values.
    Same,
    LooselyIdentical,
    EqualStrings,
    /// The first is an object that has the second among its prototypes, short of any proxy.
    Inherits,

    // Of unboxed numbers.
    Int32(Compare),
    /// Unsigned, so that one comparison checks an index against a length.
    Below,
    Double(Compare),
    DoubleHole,
    Word {
        op: Compare,
        is_signed: bool,
    },
}

impl Test {
    pub fn area(self) -> Area {
        match self {
            Test::Shape { is_stable: false, .. }
            | Test::Shapes { is_stable: false, .. }
            | Test::Inherits
            | Test::NoProxy => Area::SHAPE,
            Test::Elements(_) => Area::KIND,
            Test::Attached => Area::FIELD,
            _ => Area::NONE,
        }
    }

    /// For a test of an object's shape, those that pass.
    pub fn shapes(self) -> Option<impl Iterator<Item = ShapeId> + Clone> {
        match self {
            Test::Shape { id, .. } => Some(ShapeSet::new(&[id.0]).ids()),
            Test::Shapes { set, .. } => Some(set.ids()),
            _ => None,
        }
    }

    /// The types that the first operand can have, given the outcome.
    pub fn implied_types(self, outcome: bool) -> Types {
        match (self, outcome) {
            (Test::Is(types), true) => types,
            (Test::Is(types), false) => Types::ANY - types,
            (Test::TypeOf(name), _) if name.types().is_some() => {
                Test::Is(name.types().unwrap_or_default()).implied_types(outcome)
            }
            (
                Test::Shape { .. }
                | Test::Shapes { .. }
                | Test::Class(_)
                | Test::Elements(_)
                | Test::Callable
                | Test::Feedback(_),
                true,
            ) => Types::OBJECT,
            (Test::TypeOf(TypeName::Function) | Test::Inherits, true) | (Test::NoProxy, false) => {
                Types::OBJECT
            }
            (Test::Truthy, true) => Types::ANY - Types::NULLISH,
            _ => Types::ANY,
        }
    }
}

impl From<Test> for Reason {
    fn from(test: Test) -> Reason {
        match test {
            Test::Is(_) | Test::TypeOf(_) => Reason::Type,
            Test::Shape { .. } | Test::Shapes { .. } => Reason::Shape,
            Test::Class(_) | Test::Callable | Test::Inherits | Test::NoProxy => Reason::Class,
            Test::Elements(_) => Reason::Elements,
            Test::Same | Test::LooselyIdentical | Test::EqualStrings | Test::Feedback(_) => Reason::Identity,
            Test::Below | Test::Attached => Reason::Bounds,
            Test::DoubleHole => Reason::Hole,
            Test::Succeeded => Reason::Cache,
            Test::Truthy | Test::Int32(_) | Test::Double(_) | Test::Word { .. } => Reason::Range,
            Test::BigIntSize(_) => Reason::BigIntSize,
        }
    }
}

/// The facts in an op's row that do not depend on its fields.
pub struct OpInfo {
    pub name: &'static str,
    /// `None` stands for any representation.
    pub operands: &'static [Option<Repr>],
    /// The last operand is a list.
    pub has_list: bool,
    pub is_movable: bool,
    pub is_floating: bool,
    pub is_rename: bool,
    pub is_exit: bool,
    pub is_guard: bool,
    pub is_call: bool,
    pub is_recoverable: bool,
    pub is_end: bool,
}
