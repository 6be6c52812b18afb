//! The free ranges of an arena: best fit, with neighbours merged.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

#[derive(Default)]
pub struct FreeList {
    /// The length of the range at each start.
    by_start: BTreeMap<usize, usize>,
    by_length: BTreeSet<(usize, usize)>,
}

impl FreeList {
    pub fn new(range: Range<usize>) -> FreeList {
        let mut list = FreeList::default();
        list.give(range);
        list
    }

    pub fn take(&mut self, size: usize) -> Option<usize> {
        let &(length, start) = self.by_length.range((size, 0)..).next()?;
        self.remove(start);
        if length > size {
            self.give(start + size..start + length);
        }
        Some(start)
    }

    /// Returns the free range that it has become part of.
    pub fn give(&mut self, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
        end += self.remove(end);
        if let Some((&before, &length)) = self.by_start.range(..start).next_back()
            && before + length == start
        {
            start -= self.remove(before);
        }
        self.by_start.insert(start, end - start);
        self.by_length.insert((end - start, start));
        start..end
    }

    /// Removes the range that starts here, if there is one, and gives its length.
    fn remove(&mut self, start: usize) -> usize {
        let length = self.by_start.remove(&start).unwrap_or(0);
        self.by_length.remove(&(length, start));
        length
    }

    pub fn total(&self) -> usize {
        self.by_start.values().sum()
    }
}
