//! How often compiled code has taken each op's slow paths.

use std::cell::Cell;

use colobus_bytecode::Op;

use crate::Cx;

#[derive(Clone, Copy)]
pub enum Slow {
    /// No stub fitted.
    Miss,
    RuntimeCall,
}

pub(crate) struct SlowCounts([[Cell<u64>; Op::ALL.len()]; 2]);

impl Default for SlowCounts {
    fn default() -> SlowCounts {
        SlowCounts([const { [const { Cell::new(0) }; _] }; _])
    }
}

impl Cx {
    #[inline]
    pub(crate) fn count(&self, path: Slow, op: Op) {
        self.slow_counts.0[path as usize][op as usize].update(|count| count + 1);
    }

    /// The ops that have taken a slow path, with how often.
    pub fn counts_of(&self, path: Slow) -> impl Iterator<Item = (Op, u64)> {
        Op::ALL
            .iter()
            .copied()
            .zip(self.slow_counts.0[path as usize].iter().map(Cell::get))
            .filter(|&(_, count)| count > 0)
    }
}
