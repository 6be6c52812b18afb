//! Sets of the types that a value may have.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use crate::{FieldType, Special, TypeName};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Types(pub u16);

impl Types {
    pub const NONE: Types = Types(0);
    pub const INT32: Types = Types(1);
    /// A number that is boxed as a double, though it may be whole.
    pub const DOUBLE: Types = Types(2);
    pub const BOOLEAN: Types = Types(4);
    pub const UNDEFINED: Types = Types(8);
    pub const NULL: Types = Types(16);
    pub const HOLE: Types = Types(32);
    pub const STRING: Types = Types(64);
    pub const BIGINT: Types = Types(128);
    pub const SYMBOL: Types = Types(256);
    pub const OBJECT: Types = Types(512);
    /// A cell that scripts never see, such as a scope record.
    pub const INTERNAL: Types = Types(1024);
    pub const RECORD: Types = Types(2048);
    pub const TUPLE: Types = Types(4096);

    pub const NUMBER: Types = Types::INT32.union(Types::DOUBLE);
    pub const NULLISH: Types = Types::UNDEFINED.union(Types::NULL);
    /// What converts to a number without more ado.
    pub const NUMBER_LIKE: Types = Types::NUMBER.union(Types::BOOLEAN).union(Types::NULLISH);
    pub const COMPOUND: Types = Types::RECORD.union(Types::TUPLE);
    pub const CELL: Types = Types(64 | 128 | 256 | 512 | 1024).union(Types::COMPOUND);
    /// What is strictly equal only to the same bits.
    pub const UNIQUE: Types = Types::BOOLEAN.union(Types::NULLISH).union(Types::SYMBOL).union(Types::OBJECT);
    pub const ANY: Types = Types(8191);

    pub const fn union(self, other: Types) -> Types {
        Types(self.0 | other.0)
    }

    pub const fn intersects(self, other: Types) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_within(self, other: Types) -> bool {
        self.0 & !other.0 == 0
    }
}

impl BitOr for Types {
    type Output = Types;

    fn bitor(self, other: Types) -> Types {
        self.union(other)
    }
}

impl BitAnd for Types {
    type Output = Types;

    fn bitand(self, other: Types) -> Types {
        Types(self.0 & other.0)
    }
}

impl Sub for Types {
    type Output = Types;

    fn sub(self, other: Types) -> Types {
        Types(self.0 & !other.0)
    }
}

impl From<Special> for Types {
    fn from(special: Special) -> Types {
        match special {
            Special::Null => Types::NULL,
            Special::False | Special::True => Types::BOOLEAN,
            Special::Undefined => Types::UNDEFINED,
            Special::Hole => Types::HOLE,
        }
    }
}

impl From<FieldType> for Types {
    fn from(ty: FieldType) -> Types {
        match ty {
            FieldType::Any => Types::ANY,
            FieldType::Int32 => Types::INT32,
            FieldType::Number => Types::NUMBER,
            FieldType::Cell => Types::CELL,
        }
    }
}

impl TypeName {
    /// The types that have this name, unless it depends on whether an object is callable.
    pub const fn types(self) -> Option<Types> {
        Some(match self {
            TypeName::Undefined => Types::UNDEFINED,
            TypeName::Boolean => Types::BOOLEAN,
            TypeName::Number => Types::NUMBER,
            TypeName::String => Types::STRING,
            TypeName::Symbol => Types::SYMBOL,
            TypeName::BigInt => Types::BIGINT,
            TypeName::Record => Types::RECORD,
            TypeName::Tuple => Types::TUPLE,
            TypeName::Object | TypeName::Function => return None,
        })
    }
}

impl fmt::Debug for Types {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = [
            (Types::ANY, "Value"),
            (Types::ANY - Types::OBJECT - Types::HOLE, "Primitive"),
            (Types::CELL, "Cell"),
            (Types::NUMBER, "Number"),
            (Types::NULLISH, "Nullish"),
        ];
        let singles = [
            "Int32",
            "Double",
            "Boolean",
            "Undefined",
            "Null",
            "Hole",
            "String",
            "BigInt",
            "Symbol",
            "Object",
            "Internal",
            "Record",
            "Tuple",
        ];
        let singles = singles.into_iter().enumerate().map(|(bit, name)| (Types(1 << bit), name));
        let (mut rest, mut names) = (*self, Vec::new());
        for (types, name) in groups.into_iter().chain(singles) {
            if types.is_within(rest) {
                rest = rest - types;
                names.push(name);
            }
        }
        f.write_str(&if names.is_empty() { "Never".into() } else { names.join("|") })
    }
}
