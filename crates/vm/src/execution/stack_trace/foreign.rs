//! Functions of another language, which a native runs on the machine stack.

use std::cell::Cell;

use crate::{Cx, Extension, Frame, Trace, Tracer};

pub struct ForeignSite {
    pub function_name: String,
    pub place: String,
}

/// Gives at most so many of the functions that the native at this [`Cx::frame_address`] is running, from the innermost out.
pub type ForeignSites = fn(&Cx, usize, usize) -> Vec<ForeignSite>;

#[derive(Default)]
struct Lister(Cell<Option<ForeignSites>>);

impl Trace for Lister {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Lister {}

impl Cx {
    /// Tells one running call from another.
    #[inline]
    pub fn frame_address(&self) -> usize {
        self.frame().map_or(0, Frame::address)
    }

    /// Has stack traces ask about each frame.
    pub fn set_foreign_sites(&self, list: ForeignSites) {
        self.extensions.get::<Lister>().0.set(Some(list));
    }

    #[inline]
    pub(super) fn foreign_sites(&self) -> Option<ForeignSites> {
        self.extensions.get::<Lister>().0.get()
    }
}
