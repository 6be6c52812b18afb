//! The numbers that every tier agrees on: value tags, cell headers, frame slots, offsets, and the
//! functions that compiled code calls.
//!
//! This crate touches no memory. It exists so that the compilers can talk about values and cells
//! without depending on the heap.

mod bigint;
pub mod cell;
pub mod frame;
mod helper;
mod language;
pub mod layout;
mod leaf;
mod operators;
mod query;
mod reason;
mod saved;
mod service;
pub mod size_class;
mod types;
pub mod value;
mod vector;

pub use bigint::{BigIntOp, BigIntSize};
pub use cell::{Class, Elements, FieldType, Location, Scalar};
pub use helper::{Extent, Helper, Missing};
pub use language::{ErrorKind, IterationKind, MethodKind, ResumeMode, TypeName, coroutine, table};
pub use leaf::{Effect, Leaf};
pub use operators::{Arith, Bitwise, Compare, Inlinable, Iterated, MathFn, MathFn2};
pub use query::Query;
pub use reason::Reason;
pub use service::Service;
pub use types::Types;
pub use value::Special;
pub use vector::{Half, VectorOp};

/// Declares a fieldless enum together with `ALL`, its variants in order, and `from_index`.
#[macro_export]
macro_rules! indexed_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        $vis enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            /// Every variant, in order of discriminant.
            pub const ALL: &'static [$name] = &[$($name::$variant,)*];

            /// The variant with this discriminant.
            #[inline]
            pub const fn from_index(index: usize) -> $name {
                Self::ALL[index]
            }
        }
    };
}
