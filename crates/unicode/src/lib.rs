//! The properties of characters that identifiers, patterns and case conversion need.
//!
//! `cargo xtask gen` writes the files in `data` from ICU4X, which would itself bring 26 crates to every host. They
//! are text, so a process has no pointers to relocate as it starts, and each part is read on first use.

#![forbid(unsafe_code)]

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

/// A line has the names of a set, a colon, and its ranges.
const PROPERTIES: &str = include_str!("../data/properties.txt");
/// A line has a code point and its simple case folding.
const FOLDINGS: &str = include_str!("../data/foldings.txt");
/// Every fully qualified emoji of several code points, one to a line.
const EMOJI: &str = include_str!("../data/emoji.txt");

pub static ID_START: Set = Set::named("ID_Start");
pub static ID_CONTINUE: Set = Set::named("ID_Continue");
pub static CASED: Set = Set::named("Cased");
pub static CASE_IGNORABLE: Set = Set::named("Case_Ignorable");
pub static CHANGES_WHEN_CASEMAPPED: Set = Set::named("Changes_When_Casemapped");
pub static GRAPHEME_EXTEND: Set = Set::named("Grapheme_Extend");

/// The code points that have a property, or one value of a property.
#[derive(Clone, Copy)]
pub struct Property(&'static str);

impl Property {
    /// Finds a binary property by any of its names, or a value as in `gc=Lu`, `sc=Greek` or `scx=Grek`.
    pub fn find(name: &str) -> Option<Property> {
        static BY_NAME: LazyLock<HashMap<&str, Property>> = LazyLock::new(|| {
            let sets = PROPERTIES.lines().filter_map(|line| line.split_once(':'));
            sets.flat_map(|(names, ranges)| names.split(' ').map(move |name| (name, Property(ranges))))
                .collect()
        });
        BY_NAME.get(name).copied()
    }

    /// Inclusive, and in order.
    pub fn ranges(self) -> impl Iterator<Item = (u32, u32)> {
        self.0.split_ascii_whitespace().map(|range| {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            (code_point(first), code_point(last))
        })
    }
}

/// A property that is asked about one character at a time.
pub struct Set {
    name: &'static str,
    ranges: OnceLock<Box<[(u32, u32)]>>,
}

impl Set {
    const fn named(name: &'static str) -> Set {
        Set { name, ranges: OnceLock::new() }
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        self.ranges
            .get_or_init(|| Property::find(self.name).expect("the data has the set").ranges().collect())
    }

    pub fn contains(&self, point: u32) -> bool {
        let ranges = self.ranges();
        ranges
            .get(ranges.partition_point(|&(_, last)| last < point))
            .is_some_and(|&(first, _)| first <= point)
    }
}

pub fn simple_fold(point: u32) -> u32 {
    static PAIRS: LazyLock<Box<[(u32, u32)]>> = LazyLock::new(|| {
        let pairs = FOLDINGS.lines().filter_map(|line| line.split_once(' '));
        pairs.map(|(from, to)| (code_point(from), code_point(to))).collect()
    });
    PAIRS.binary_search_by_key(&point, |&(from, _)| from).map_or(point, |index| PAIRS[index].1)
}

pub fn emoji_sequences() -> impl Iterator<Item = &'static str> {
    EMOJI.lines()
}

fn code_point(digits: &str) -> u32 {
    u32::from_str_radix(digits, 16).expect("the data is in hexadecimal")
}

#[test]
fn sets_hold_their_ends_and_nothing_between() {
    let members =
        |set: &Set, text: &str| text.chars().filter(|&it| set.contains(it.into())).collect::<String>();
    assert_eq!(members(&ID_START, "@AZ[1é·𐐀\u{10ffff}"), "AZé𐐀");
    assert_eq!(members(&ID_CONTINUE, "/09:_·"), "09_·");
    assert_eq!(Property::find("AHex").unwrap().ranges().collect::<Vec<_>>(), [(48, 57), (65, 70), (97, 102)]);
    assert!(Property::find("sc=Qaac").is_some() && Property::find("Greek").is_none());
    assert_eq!(['Σ', 'ς', 'σ'].map(|it| simple_fold(it.into())), [u32::from('σ'); 3]);
}
