//! Sets of code points.

use std::ops::RangeInclusive;

pub const MAX_CODE_POINT: u32 = 0x10_FFFF;

/// Inclusive ranges that are sorted, and neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CharSet(Vec<(u32, u32)>);

impl CharSet {
    /// Takes inclusive ranges in any order.
    pub fn new(ranges: impl Into<Vec<(u32, u32)>>) -> CharSet {
        let mut ranges = ranges.into();
        ranges.sort();
        ranges.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1 + 1;
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        CharSet(ranges)
    }

    pub fn single(c: u32) -> CharSet {
        CharSet(vec![(c, c)])
    }

    pub fn all() -> CharSet {
        CharSet(vec![(0, MAX_CODE_POINT)])
    }

    pub fn digits() -> CharSet {
        CharSet(vec![(0x30, 0x39)])
    }

    pub fn ascii_word() -> CharSet {
        CharSet(vec![(0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A)])
    }

    pub fn line_terminators() -> CharSet {
        CharSet(vec![(0x0A, 0x0A), (0x0D, 0x0D), (0x2028, 0x2029)])
    }

    /// WhiteSpace and LineTerminator.
    pub fn spaces() -> CharSet {
        CharSet(vec![
            (0x09, 0x0D),
            (0x20, 0x20),
            (0xA0, 0xA0),
            (0x1680, 0x1680),
            (0x2000, 0x200A),
            (0x2028, 0x2029),
            (0x202F, 0x202F),
            (0x205F, 0x205F),
            (0x3000, 0x3000),
            (0xFEFF, 0xFEFF),
        ])
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn chars(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }

    /// The only member, if there is just one.
    pub fn as_single(&self) -> Option<u32> {
        match self.0[..] {
            [(first, last)] if first == last => Some(first),
            _ => None,
        }
    }

    pub fn overlaps(&self, range: RangeInclusive<u32>) -> bool {
        self.0.iter().any(|&(first, last)| first <= *range.end() && last >= *range.start())
    }

    pub fn complement(&self) -> CharSet {
        let mut gaps = Vec::with_capacity(self.0.len() + 1);
        let mut next = 0;
        for &(first, last) in &self.0 {
            if first > next {
                gaps.push((next, first - 1));
            }
            next = last + 1;
        }
        if next <= MAX_CODE_POINT {
            gaps.push((next, MAX_CODE_POINT));
        }
        CharSet(gaps)
    }

    pub fn union(&self, other: &CharSet) -> CharSet {
        CharSet::new([self.ranges(), other.ranges()].concat())
    }

    pub fn difference(&self, other: &CharSet) -> CharSet {
        self.complement().union(other).complement()
    }

    pub fn intersection(&self, other: &CharSet) -> CharSet {
        self.difference(&other.complement())
    }
}

impl FromIterator<RangeInclusive<u32>> for CharSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u32>>>(ranges: I) -> CharSet {
        CharSet::new(ranges.into_iter().map(RangeInclusive::into_inner).collect::<Vec<_>>())
    }
}
