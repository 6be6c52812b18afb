//! Small enumerations of the language that travel as instruction operands.

use crate::indexed_enum;

indexed_enum! {
    /// The error constructors.
    pub enum ErrorKind {
        Error,
        EvalError,
        RangeError,
        ReferenceError,
        SyntaxError,
        TypeError,
        UriError,
        AggregateError,
        SuppressedError,
    }
}

indexed_enum! {
    /// The results of `typeof`.
    pub enum TypeName {
        Undefined,
        Object,
        Boolean,
        Number,
        String,
        Symbol,
        BigInt,
        Function,
        Record,
        Tuple,
    }
}

impl TypeName {
    pub const fn as_str(self) -> &'static str {
        match self {
            TypeName::Undefined => "undefined",
            TypeName::Object => "object",
            TypeName::Boolean => "boolean",
            TypeName::Number => "number",
            TypeName::String => "string",
            TypeName::Symbol => "symbol",
            TypeName::BigInt => "bigint",
            TypeName::Function => "function",
            TypeName::Record => "record",
            TypeName::Tuple => "tuple",
        }
    }
}

indexed_enum! {
    /// How a suspended function is asked to go on.
    pub enum ResumeMode {
        Next,
        Throw,
        Return,
    }
}

/// The internal fields of a generator object, or of the hidden state of an async function.
pub mod coroutine {
    /// The function to call in order to resume.
    pub const CALLEE: u32 = 0;
    /// The list of saved registers.
    pub const REGISTERS: u32 = 1;
    /// The index of the `Suspend` to go on from, or [`RUNNING`] or [`FINISHED`].
    pub const POINT: u32 = 2;
    /// The `ResumeMode` of the latest resumption.
    pub const MODE: u32 = 3;
    /// An async function's promise, or an async generator's queue of requests.
    pub const PENDING: u32 = 4;
    /// What it was called on, for stack traces.
    pub const RECEIVER: u32 = 5;
    pub const FIELDS: u32 = 6;

    /// Set by `Resume`. A function that returns with this still set has finished.
    pub const RUNNING: i32 = -1;
    pub const FINISHED: i32 = -2;
}

indexed_enum! {
    /// What a method in a class or an object literal defines.
    pub enum MethodKind {
        Plain,
        Getter,
        Setter,
    }
}

impl MethodKind {
    /// What goes before the key in the function's name.
    pub const fn prefix(self) -> &'static str {
        match self {
            MethodKind::Plain => "",
            MethodKind::Getter => "get ",
            MethodKind::Setter => "set ",
        }
    }
}

/// What a built-in iterator gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IterationKind {
    Keys,
    Values,
    Entries,
}

/// The internal fields of a Map or a Set that compiled code reads.
pub mod table {
    /// The list of keys and values.
    pub const ENTRIES: u32 = 0;
    pub const SIZE: u32 = 2;
    /// The position before which there are only holes, so that a table can serve as a queue.
    pub const FRONT: u32 = 3;
}
