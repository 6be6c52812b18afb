//! References to things that the caller saves and makes by itself, and which may form cycles. Each is known
//! by a word of the caller's choosing, such as an address, and is written as a number from one.

use rustc_hash::FxHashMap;

/// What a writer has referred to. The caller goes through it, and saving one thing may add more.
#[derive(Default)]
pub struct Links {
    targets: Vec<usize>,
    numbers: FxHashMap<usize, u32>,
}

impl Links {
    pub fn number(&mut self, target: usize) -> u32 {
        *self.numbers.entry(target).or_insert_with(|| {
            self.targets.push(target);
            self.targets.len() as u32
        })
    }

    pub fn has_met(&self, target: usize) -> bool {
        self.numbers.contains_key(&target)
    }

    /// The target that was met after `index` others.
    pub fn nth(&self, index: usize) -> Option<usize> {
        self.targets.get(index).copied()
    }
}

/// What a reader's numbers stand for, which the caller gives in the order of [`Links::nth`].
#[derive(Default)]
pub struct Targets(Vec<usize>);

impl Targets {
    #[inline]
    pub fn get(&self, number: u32) -> usize {
        self.0[number as usize - 1]
    }
}

impl FromIterator<usize> for Targets {
    fn from_iter<I: IntoIterator<Item = usize>>(targets: I) -> Targets {
        Targets(targets.into_iter().collect())
    }
}
