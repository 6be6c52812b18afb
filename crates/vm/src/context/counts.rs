//! How often compiled code has taken each op's slow paths.

use std::cell::Cell;

use colobus_bytecode::Op;

#[derive(Clone, Copy)]
pub enum Slow {
    /// No stub fitted.
    Miss,
    RuntimeCall,
}

pub struct SlowCounts([[Cell<u64>; Op::ALL.len()]; 2]);

impl Default for SlowCounts {
    fn default() -> SlowCounts {
        SlowCounts([const { [const { Cell::new(0) }; _] }; _])
    }
}

impl SlowCounts {
    #[inline]
    pub(crate) fn add(&self, path: Slow, op: Op) {
        self.0[path as usize][op as usize].update(|count| count + 1);
    }

    /// The ops that have taken a slow path, with how often.
    pub fn of(&self, path: Slow) -> impl Iterator<Item = (Op, u64)> {
        Op::ALL
            .iter()
            .copied()
            .zip(self.0[path as usize].iter().map(Cell::get))
            .filter(|&(_, count)| count > 0)
    }
}
