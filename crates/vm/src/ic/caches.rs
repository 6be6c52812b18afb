//! What all of a runtime's inline caches share.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use colobus_cacheir::Program;
use rustc_hash::FxHashMap;

use super::{SharedProgram, Stub};
use crate::Entries;

#[derive(Default)]
pub struct Caches {
    pub(super) copies: super::copies::Plans,
    entries: Cell<Entries>,
    pub(super) stub_count: Cell<u64>,
    /// How often a megamorphic stub has lacked a line.
    pub(super) line_misses: Cell<u32>,
    /// The misses of sites that have given up.
    pub(super) misses_given_up: Cell<u32>,
    /// The forks that count towards [`crate::tuning::MAX_FORKS`].
    pub(super) forks: Cell<u32>,
    /// The stub that ends every chain.
    pub(super) miss: Box<Stub>,
    pub(super) programs: RefCell<FxHashMap<Arc<Program>, Rc<SharedProgram>>>,
}

impl Caches {
    #[inline]
    pub(crate) fn entries(&self) -> Entries {
        self.entries.get()
    }

    /// How many stubs have been attached, which is the serial number of the latest.
    pub fn stub_count(&self) -> u64 {
        self.stub_count.get()
    }

    /// A major collection has freed whatever forks were dead.
    pub(crate) fn age_forks(&self) {
        self.forks.update(|count| count - count / 4);
    }

    pub(crate) fn set_entries(&self, entries: Entries) {
        self.entries.set(entries);
        self.miss.code.set(entries.miss);
    }
}
