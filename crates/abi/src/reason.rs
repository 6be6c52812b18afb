//! Why optimized code bails out.

/// The speculation that failed. A row of `mir-ops.yaml` names its op's in `bails`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Type,
    Shape,
    Class,
    Elements,
    Identity,
    Bounds,
    Hole,
    Cache,
    Range,
    Overflow,
    NotInt32,
    BigIntSize,
    NeverRan,
    NoStub,
    Exception,
    Invalidated,
    Debugger,
    Stress,
}

impl Reason {
    /// What happened to an expression, as users are told.
    pub fn wording(self) -> &'static str {
        match self {
            Reason::Type => "met a value of a new type",
            Reason::Shape => "met an object of a new shape",
            Reason::Class => "met a new kind of object",
            Reason::Elements => "met an array with a new kind of elements",
            Reason::Identity => "met a different function, object or key than before",
            Reason::Bounds => "went out of bounds",
            Reason::Hole => "read a hole in an array",
            Reason::Cache => "left its fast path",
            Reason::Range => "met a number outside the range seen before",
            Reason::Overflow => "gave a result that is no 32-bit integer",
            Reason::NotInt32 => "met a number that is no 32-bit integer",
            Reason::BigIntSize => "met a BigInt that it cannot work on in 64 bits",
            Reason::NeverRan => "had never run before the function was optimized",
            Reason::NoStub => "met a case that it had not met before",
            Reason::Exception => "threw into a handler that had never run",
            Reason::Invalidated => "returned after a fuse had popped",
            Reason::Debugger => "was wanted by a debugger",
            Reason::Stress => "was made to fail by a test",
        }
    }
}
