//! Case-insensitive equivalence.

use std::sync::OnceLock;

use colobus_unicode::{CHANGES_WHEN_CASEMAPPED, simple_fold};

use crate::char_set::CharSet;
use crate::ir::Case;

const LONG_S: u32 = 0x17F;
const KELVIN_SIGN: u32 = 0x212A;

impl Case {
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch>
    pub fn canonicalize(self, code_point: u32) -> u32 {
        let Some(c) = char::from_u32(code_point) else { return code_point };
        match self {
            Case::Exact => code_point,
            Case::Fold if c.is_ascii() => c.to_ascii_lowercase().into(),
            Case::Fold => simple_fold(code_point),
            Case::Uppercase => {
                let mut upper = c.to_uppercase();
                match (upper.next(), upper.next()) {
                    (Some(upper), None) if upper.len_utf16() == 1 && upper.is_ascii() == c.is_ascii() => {
                        upper.into()
                    }
                    _ => code_point,
                }
            }
        }
    }
}

/// Adds to `set` every character that canonicalizes as one of its members does.
pub fn close(set: CharSet, case: Case) -> CharSet {
    let Some(&(_, highest)) = set.ranges().last().filter(|_| case != Case::Exact) else { return set };
    let mut ranges = set.ranges().to_vec();
    let is_small = highest < 0x80 || set.as_single().is_some();
    let candidates = if is_small { set } else { set.intersection(&cased()) };
    for point in candidates.chars() {
        for_each_variant(point, case, |variant| ranges.push((variant, variant)));
    }
    CharSet::new(ranges)
}

fn cased() -> CharSet {
    CharSet::new(CHANGES_WHEN_CASEMAPPED.ranges())
}

fn for_each_variant(point: u32, case: Case, mut visit: impl FnMut(u32)) {
    let Some(letter) = u8::try_from(point).ok().filter(u8::is_ascii) else {
        let (classes, canonical) = (classes(case), case.canonicalize(point));
        let class = classes[classes.partition_point(|&(key, _)| key < canonical)..].iter();
        for &(_, member) in class.take_while(|&&(key, _)| key == canonical) {
            visit(member);
        }
        return;
    };
    if letter.is_ascii_alphabetic() {
        visit(point ^ 0x20);
    }
    match (case, letter) {
        (Case::Fold, b's' | b'S') => visit(LONG_S),
        (Case::Fold, b'k' | b'K') => visit(KELVIN_SIGN),
        _ => {}
    }
}

/// Each character that has a case, after what it canonicalizes as, in order.
fn classes(case: Case) -> &'static [(u32, u32)] {
    static TABLES: [OnceLock<Vec<(u32, u32)>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(case == Case::Fold)].get_or_init(|| {
        let mut pairs: Vec<_> = cased().chars().map(|point| (case.canonicalize(point), point)).collect();
        pairs.sort_unstable();
        pairs
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn closure_agrees_with_canonicalize_on_every_character() {
        for (case, last) in [(Case::Uppercase, 0xFFFF), (Case::Fold, 0x1_FFFF)] {
            let mut classes = BTreeMap::<u32, Vec<(u32, u32)>>::new();
            for c in 0..=last {
                classes.entry(case.canonicalize(c)).or_default().push((c, c));
            }
            let unassigned = CharSet::single(0x10_FFFF);
            for class in classes.into_values().map(CharSet::new) {
                for member in class.chars().map(CharSet::single) {
                    assert_eq!(close(member.clone(), case), class, "{case:?} {member:x?}");
                    if class != member {
                        assert_eq!(close(member.union(&unassigned), case), class.union(&unassigned));
                    }
                }
            }
        }
    }
}
