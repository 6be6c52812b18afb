//! Generators, async functions and async iterators: their constructors and prototypes.

pub mod async_function;
pub mod async_generator;
pub mod async_iterator;
pub mod generator;

use colobus_vm::{Attributes, Intrinsic, Member};

/// A read-only link between the constructors and prototypes here.
const fn link(name: &'static str, intrinsic: Intrinsic) -> Member {
    Member::intrinsic(name, intrinsic).with(Attributes::CONFIGURABLE)
}
