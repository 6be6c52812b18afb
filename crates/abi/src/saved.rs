//! How this crate's types go in a heap image.

use colobus_persist::persist;

use crate::*;

macro_rules! by_index {
    ($($name:ident)*) => {$(
        persist!($name as u8: |&it| it as u8, |index| $name::from_index(index.into()));
    )*};
}

by_index!(Arith BigIntOp Bitwise Class Compare FieldType MathFn MathFn2 Query Scalar TypeName);
persist!(struct Elements { 0 });
persist!(struct Location { 0 });
persist!(struct Types { 0 });
persist!(
    enum Special {
        Null,
        False,
        True,
        Undefined,
        Hole,
    }
);
persist!(
    enum BigIntSize {
        Int64,
        Uint64,
        Short,
    }
);
persist!(
    enum Effect {
        Pure,
        Reads,
        Writes,
    }
);
persist!(
    enum Missing {
        Fail,
        Undefined,
        End,
    }
);
persist!(
    enum Extent {
        Fixed(missing),
        Lent(missing),
        Tracking,
        Declared,
    }
);
persist!(
    enum Helper {
        Concat,
        NumberToString,
        CharToString,
        CompareStrings(op),
        CompareBigInts(op),
        Math(function),
        Math2(function),
        Remainder,
        Random,
        BigInt(op),
        NewSizedArray,
        HasOwn,
        SameValue,
    }
);

/// A function is named by its distance from this, which is the same in each process of one build.
static ORIGIN: u8 = 0;

fn origin() -> usize {
    std::ptr::from_ref(&ORIGIN).addr()
}

persist!(
    Leaf as (usize, (Types, Effect)):
    |leaf| (leaf.entry.wrapping_sub(origin()), (leaf.result, leaf.effect)),
    |(distance, (result, effect))| Leaf { entry: origin().wrapping_add(distance), result, effect }
);
