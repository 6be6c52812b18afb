//! Case-insensitive equivalence.

use icu_casemap::{CaseMapper, ClosureSink};
use icu_properties::CodePointSetData;
use icu_properties::props::ChangesWhenCasemapped;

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
            Case::Fold => CaseMapper::new().simple_fold(c).into(),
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
    let mut variants = Variants { case, canonical: 0, ranges: set.ranges().to_vec() };
    if highest < 0x80 || set.as_single().is_some() {
        for c in set.chars() {
            variants.add_for(c);
        }
    } else {
        let cased: CharSet = CodePointSetData::new::<ChangesWhenCasemapped>().iter_ranges().collect();
        for c in set.intersection(&cased).chars() {
            variants.add_for(c);
        }
    }
    CharSet::new(variants.ranges)
}

/// Collects case variants. ICU's closure is wider than either of JavaScript's, so it only proposes.
struct Variants {
    case: Case,
    canonical: u32,
    ranges: Vec<(u32, u32)>,
}

impl Variants {
    fn add_for(&mut self, code_point: u32) {
        let Some(c) = char::from_u32(code_point) else { return };
        if c.is_ascii_alphabetic() {
            self.add(code_point ^ 0x20);
            match (self.case, c) {
                (Case::Fold, 's' | 'S') => self.add(LONG_S),
                (Case::Fold, 'k' | 'K') => self.add(KELVIN_SIGN),
                _ => {}
            }
        } else if !c.is_ascii() {
            self.canonical = self.case.canonicalize(code_point);
            CaseMapper::new().add_case_closure_to(c, self);
        }
    }

    fn add(&mut self, c: u32) {
        self.ranges.push((c, c));
    }
}

impl ClosureSink for Variants {
    fn add_char(&mut self, c: char) {
        if self.case.canonicalize(c.into()) == self.canonical {
            self.add(c.into());
        }
    }

    /// Foldings to several characters play no part in matching.
    fn add_string(&mut self, _: &str) {}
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
