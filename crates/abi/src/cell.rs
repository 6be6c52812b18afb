//! What a cell's header says.
//!
//! ```text
//! bytes 0-3   a shape id, for an object; otherwise one of the `kind` codes, which are smaller
//! byte  4     an object's `Class`; zero in primitives
//! byte  5     an array's `Elements`; zero in primitives
//! byte  6     flags
//! byte  7     the collector's state
//! ```
//!
//! So one test of a cell proves both that it is an object and that it has a given shape, class or
//! kind of elements.

use crate::indexed_enum;

pub const CLASS_OFFSET: i32 = 4;
pub const ELEMENTS_OFFSET: i32 = 5;
pub const FLAGS_OFFSET: i32 = 6;

/// The codes of cells that have no shape.
pub mod kind {
    pub const STRING: u32 = 1;
    pub const BIGINT: u32 = 2;
    pub const SYMBOL: u32 = 3;
    /// An object's slots that are not inline.
    pub const SLOTS: u32 = 4;
    /// A list of values.
    pub const VALUES: u32 = 5;
    /// A list of doubles or bytes.
    pub const RAW: u32 = 6;
    pub const SCOPE: u32 = 7;
    /// A Rust value.
    pub const PAYLOAD: u32 = 8;
    pub const RECORD: u32 = 9;
    pub const TUPLE: u32 = 10;
    /// This and every greater id is a shape.
    pub const FIRST_SHAPE: u32 = 11;
}

/// The flags of an object.
pub mod object_flags {
    pub const CONSTRUCTOR: u8 = 1;
    pub const NOT_EXTENSIBLE: u8 = 2;
    /// Some shape has it as prototype.
    pub const PROTOTYPE: u8 = 4;
    /// Its indexed properties are in a map.
    pub const SPARSE: u8 = 8;
    /// The bits from here up count the internal fields of an object whose class is open.
    pub const OPEN_FIELDS_SHIFT: u8 = 4;
}

/// The flags of a string.
pub mod string_flags {
    pub const WIDE: u8 = 1;
    pub const ROPE: u8 = 2;
    /// Its characters belong to another cell.
    pub const SLICE: u8 = 4;
    /// Interned: no other atom has the same characters.
    pub const ATOM: u8 = 8;
    /// Its characters are those of an atom, whose cell lies just before them.
    pub const FORWARDED: u8 = 16;
    /// Only holds the characters of flattened ropes, and has room after its length.
    pub const BUFFER: u8 = 32;
}

indexed_enum! {
    /// Which internal fields and methods an object has.
    pub enum Class {
        /// Not an object.
        None,
        // Callable classes come first.
        Function,
        Native,
        Bound,
        CallableProxy,
        Proxy,
        Ordinary,
        Array,
        Arguments,
        MappedArguments,
        ModuleNamespace,
        Error,
        Boolean,
        Number,
        String,
        Symbol,
        BigInt,
        Record,
        Tuple,
        Date,
        RegExp,
        RawJson,
        Map,
        Set,
        WeakMap,
        WeakSet,
        WeakRef,
        FinalizationRegistry,
        Promise,
        Generator,
        AsyncGenerator,
        AsyncFunction,
        ArrayIterator,
        StringIterator,
        MapIterator,
        SetIterator,
        RegExpStringIterator,
        IteratorHelper,
        WrappedIterator,
        AsyncFromSyncIterator,
        DisposableStack,
        AsyncDisposableStack,
        /// Any class that is defined above the VM. Its shape says which.
        Host,
        ArrayBuffer,
        SharedArrayBuffer,
        DataView,
        // Typed arrays come last, in the order of `Scalar`.
        Int8Array,
        Uint8Array,
        Uint8ClampedArray,
        Int16Array,
        Uint16Array,
        Int32Array,
        Uint32Array,
        Float16Array,
        Float32Array,
        Float64Array,
        BigInt64Array,
        BigUint64Array,
    }
}

impl Class {
    /// Whether its internal fields may hold any values, so that code above the VM may make its objects and write them.
    #[inline]
    pub const fn is_open(self) -> bool {
        use Class::*;
        let is_binary = self as u8 >= ArrayBuffer as u8;
        let is_exotic = matches!(self, Proxy | Array | Arguments | MappedArguments | ModuleNamespace);
        let has_state = matches!(
            self,
            None | Error | Promise | Generator | AsyncGenerator | AsyncFunction | AsyncFromSyncIterator
        );
        !(self.is_callable() || is_binary || is_exotic || has_state)
    }

    pub const LAST_CALLABLE: Class = Class::CallableProxy;

    #[inline]
    pub const fn is_callable(self) -> bool {
        (self as u8).wrapping_sub(1) < Class::LAST_CALLABLE as u8
    }

    /// Whether this is a DataView or a typed array.
    #[inline]
    pub const fn is_view(self) -> bool {
        self as u8 >= Class::DataView as u8
    }

    /// The element type, if this is a typed array.
    #[inline]
    pub const fn scalar(self) -> Option<Scalar> {
        match (self as usize).checked_sub(Class::Int8Array as usize) {
            Some(index) => Some(Scalar::from_index(index)),
            None => None,
        }
    }
}

indexed_enum! {
    /// The element type of a typed array.
    pub enum Scalar {
        Int8,
        Uint8,
        Uint8Clamped,
        Int16,
        Uint16,
        Int32,
        Uint32,
        Float16,
        Float32,
        Float64,
        BigInt64,
        BigUint64,
    }
}

impl Scalar {
    #[inline]
    pub const fn class(self) -> Class {
        Class::from_index(Class::Int8Array as usize + self as usize)
    }

    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Scalar::Int8 | Scalar::Uint8 | Scalar::Uint8Clamped => 1,
            Scalar::Int16 | Scalar::Uint16 | Scalar::Float16 => 2,
            Scalar::Int32 | Scalar::Uint32 | Scalar::Float32 => 4,
            Scalar::Float64 | Scalar::BigInt64 | Scalar::BigUint64 => 8,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Scalar::Float16 | Scalar::Float32 | Scalar::Float64)
    }

    pub const fn is_bigint(self) -> bool {
        matches!(self, Scalar::BigInt64 | Scalar::BigUint64)
    }
}

/// A set of the ways in which dense elements are kept. An object has one of them, or none.
///
/// Arrays move only from int32 to double to any, and from packed to holey. Int32s are kept boxed, so
/// that the move to any copies nothing; doubles are kept unboxed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Elements(pub u8);

impl Elements {
    pub const NONE: Elements = Elements(0);
    pub const PACKED_INT32: Elements = Elements(1);
    pub const HOLEY_INT32: Elements = Elements(2);
    pub const PACKED_DOUBLE: Elements = Elements(4);
    pub const HOLEY_DOUBLE: Elements = Elements(8);
    pub const PACKED_ANY: Elements = Elements(16);
    pub const HOLEY_ANY: Elements = Elements(32);
    /// An array that is not extensible: holey, any, and written only by the runtime.
    pub const FIXED: Elements = Elements(64);
    /// Not an array: holey, any, and reached through the object's slots.
    pub const OBJECT: Elements = Elements(128);

    pub const INT32: Elements = Elements(1 | 2);
    pub const DOUBLE: Elements = Elements(4 | 8);
    pub const ANY: Elements = Elements(16 | 32);
    pub const PACKED: Elements = Elements(1 | 4 | 16);
    /// Arrays whose elements are boxed values.
    pub const BOXED: Elements = Elements(1 | 2 | 16 | 32 | 64);
    /// Arrays that can be written and grown.
    pub const WRITABLE: Elements = Elements(63);
    pub const ARRAY: Elements = Elements(127);

    #[inline]
    pub const fn intersects(self, other: Elements) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn is_within(self, other: Elements) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline]
    pub const fn union(self, other: Elements) -> Elements {
        Elements(self.0 | other.0)
    }

    /// The holey form of a writable kind.
    #[inline]
    pub const fn holey(self) -> Elements {
        if self.intersects(Elements::PACKED) { Elements(self.0 << 1) } else { self }
    }

    /// The least writable kind that two writable kinds can both move to.
    #[inline]
    pub const fn join(self, other: Elements) -> Elements {
        let greater = if self.0 > other.0 { self } else { other };
        if self.union(other).is_within(Elements::PACKED) { greater } else { greater.holey() }
    }
}

impl std::fmt::Debug for Elements {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = ["int32", "holey int32", "double", "holey double", "any", "holey any", "fixed", "object"];
        let present: Vec<_> = (0..8).filter(|bit| self.0 >> bit & 1 != 0).map(|bit| names[bit]).collect();
        write!(f, "[{}]", present.join("|"))
    }
}

indexed_enum! {
    /// What a property has held so far, in every object that shares it.
    pub enum FieldType {
        Any,
        Int32,
        Number,
        Cell,
    }
}

impl FieldType {
    pub const fn join(self, other: FieldType) -> FieldType {
        match (self, other) {
            (FieldType::Int32, FieldType::Int32) => FieldType::Int32,
            (FieldType::Int32 | FieldType::Number, FieldType::Int32 | FieldType::Number) => FieldType::Number,
            (FieldType::Cell, FieldType::Cell) => FieldType::Cell,
            _ => FieldType::Any,
        }
    }
}

/// Where a property's value is: a byte offset into the object, or into its slots.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Location(pub u32);

impl Location {
    pub const OUT_OF_LINE_BIT: u32 = 1;
    /// The offset of an object's first internal field, or if it has none, its first inline property.
    pub const FIRST_FIELD: u32 = 16;
    /// The offset of the first value in a cell of slots.
    pub const FIRST_SLOT: u32 = 24;

    /// The word at `index` among an object's internal fields and inline properties.
    #[inline]
    pub const fn inline(index: u32) -> Location {
        Location(Location::FIRST_FIELD + index * 8)
    }

    #[inline]
    pub const fn out_of_line(index: u32) -> Location {
        Location(Location::FIRST_SLOT + index * 8 + Location::OUT_OF_LINE_BIT)
    }

    #[inline]
    pub const fn is_inline(self) -> bool {
        self.0 & Location::OUT_OF_LINE_BIT == 0
    }

    #[inline]
    pub const fn offset(self) -> u32 {
        self.0 & !7
    }

    #[inline]
    pub const fn index(self) -> u32 {
        (self.0 - if self.is_inline() { Location::FIRST_FIELD } else { Location::FIRST_SLOT }) / 8
    }

    /// Whether an object that gains a property here must first grow its slots, which come in powers
    /// of two from four up.
    #[inline]
    pub const fn needs_growth(self) -> bool {
        !self.is_inline() && (self.index() == 0 || self.index() >= 4 && self.index().is_power_of_two())
    }
}

impl std::fmt::Debug for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}[{}]", if self.is_inline() { "inline" } else { "slots" }, self.index())
    }
}
