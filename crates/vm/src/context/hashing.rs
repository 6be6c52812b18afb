//! The numbers behind a runtime's hash tables. A heap image keeps them, since its tables were built on them.

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};

use colobus_persist::{Reader, Writer};

pub struct Hashing {
    last_identity: Cell<u32>,
    seed: Cell<u64>,
}

impl Hashing {
    pub(crate) fn random() -> Hashing {
        Hashing { last_identity: Cell::new(0), seed: Cell::new(RandomState::new().hash_one(1) | 1) }
    }

    /// A random odd multiplier, so that a script cannot choose keys that collide.
    #[inline]
    pub fn seed(&self) -> u64 {
        self.seed.get()
    }

    /// A well-spread, non-zero number for something that is hashed by identity.
    pub(crate) fn fresh_identity(&self) -> u32 {
        self.last_identity.update(|last| last.wrapping_add(0x9e37_79b9));
        self.last_identity.get().max(1)
    }

    pub(crate) fn save(&self, out: &mut Writer) {
        out.write(&self.last_identity);
        out.write(&self.seed);
    }

    pub(crate) fn restore(&self, input: &mut Reader<'_>) {
        self.last_identity.set(input.read());
        self.seed.set(input.read());
    }
}
