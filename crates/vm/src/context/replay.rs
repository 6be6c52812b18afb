//! Running a snapshot's scripts again, as any build but the one that made it does.
//!
//! They ran to their end once, so what an earlier release let pass must not stop them now.

use std::cell::Cell;

use crate::{Cx, Extension, Trace, Tracer};

#[derive(Default)]
struct Replay(Cell<bool>);

impl Trace for Replay {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Replay {}

impl Cx {
    pub fn replaying<T>(&self, body: impl FnOnce() -> T) -> T {
        let replay = self.extensions.get::<Replay>();
        replay.0.set(true);
        let result = body();
        replay.0.set(false);
        result
    }

    pub fn is_replaying(&self) -> bool {
        self.extensions.get::<Replay>().0.get()
    }
}
