//! Inline caches.

mod megamorphic;
mod table;

pub(crate) use megamorphic::Caches;
pub use table::{IcEntry, IcTable};
