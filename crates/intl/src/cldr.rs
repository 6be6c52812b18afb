//! The facts of CLDR that ICU4X leaves out: which locales there are, date patterns by skeleton, periods of the day,
//! number symbols, and the names of a few units. `xtask/cldr` extracts them.
//!
//! The file has a section for each locale, sorted by name, and one named `*` for what belongs to none. A section opens
//! with `[name parent`, and has a line of tab-separated columns for each fact in which it differs from its parent. The
//! first column is the key. A section is found by bisection, so only the pages that are needed are read.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use icu_provider::DataLocale;

use crate::date_time::Customs;

static TEXT: &str = include_str!("../data/cldr.txt");
const OPENING: &[u8] = b"\n[";

/// All that is known of one locale. There are a few hundred, so each is kept for good once it is read.
pub struct Facts {
    pub name: &'static str,
    pub locale: DataLocale,
    facts: BTreeMap<&'static str, &'static str>,
    customs: OnceLock<Customs>,
}

impl Facts {
    /// The facts of the locale with exactly this name.
    pub fn of(name: &str) -> Option<&'static Facts> {
        static READ: Mutex<BTreeMap<&str, &Facts>> = Mutex::new(BTreeMap::new());
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(facts) = read.get(name) {
            return Some(facts);
        }
        let section = Section::find(name)?;
        let mut facts = BTreeMap::new();
        section.collect(&mut facts);
        let locale = name.parse().unwrap_or_default();
        let facts =
            Box::leak(Box::new(Facts { name: section.name, locale, facts, customs: OnceLock::new() }));
        read.insert(section.name, facts);
        Some(facts)
    }

    /// What belongs to no locale.
    pub fn world() -> &'static Facts {
        static WORLD: LazyLock<&Facts> = LazyLock::new(|| Facts::of("*").expect("the file has it"));
        &WORLD
    }

    pub fn customs(&self) -> Customs {
        *self.customs.get_or_init(|| Customs::of(&self.locale.into_locale().id))
    }

    /// The fact whose key is these words, joined by dots.
    pub fn get(&self, words: &[&str]) -> Option<&'static str> {
        self.facts.get(words.join(".").as_str()).copied().filter(|fact| !fact.is_empty())
    }

    /// A fact that the root locale has.
    pub fn need(&self, words: &[&str]) -> &'static str {
        self.get(words).expect(crate::baked::ROOT_HAS_IT)
    }

    /// The facts whose keys have a prefix, each with the rest of its key.
    pub fn under(&self, prefix: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.facts.range(prefix..).map_while(move |(key, fact)| Some((key.strip_prefix(prefix)?, *fact)))
    }
}

struct Section {
    name: &'static str,
    parent: &'static str,
    /// From its first fact to the end of the file.
    rest: &'static str,
}

impl Section {
    fn find(name: &str) -> Option<Section> {
        let mut range = 0..TEXT.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let Some(section) = Section::first_after(middle) else {
                range.end = middle;
                continue;
            };
            match section.name.cmp(name) {
                Ordering::Equal => return Some(section),
                Ordering::Less => range.start = middle + 1,
                Ordering::Greater => range.end = middle,
            }
        }
        None
    }

    fn first_after(position: usize) -> Option<Section> {
        let start = position + memchr::memmem::find(&TEXT.as_bytes()[position..], OPENING)? + OPENING.len();
        let (heading, rest) = TEXT[start..].split_once('\n')?;
        let (name, parent) = heading.split_once(' ')?;
        Some(Section { name, parent, rest })
    }

    fn collect(&self, facts: &mut BTreeMap<&'static str, &'static str>) {
        if let Some(parent) = Section::find(self.parent) {
            parent.collect(facts);
        }
        let lines = self.rest.lines().take_while(|line| !line.starts_with('['));
        facts.extend(lines.filter_map(|line| line.split_once('\t')));
    }
}

/// A piece of a pattern such as `{0} – {1}`.
pub enum Piece<'a> {
    Text(&'a str),
    Argument(usize),
}

pub fn pieces(mut pattern: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || match pattern.as_bytes() {
        [] => None,
        [b'{', digit @ b'0'..=b'9', b'}', ..] => {
            pattern = &pattern[3..];
            Some(Piece::Argument(usize::from(digit - b'0')))
        }
        [_, rest @ ..] => {
            let end = rest.iter().position(|&byte| byte == b'{').map_or(pattern.len(), |it| it + 1);
            let (text, rest) = pattern.split_at(end);
            pattern = rest;
            Some(Piece::Text(text))
        }
    })
}

/// A pattern with its arguments in their places.
pub fn fill(pattern: &str, arguments: &[&str]) -> String {
    let texts = pieces(pattern).map(|piece| match piece {
        Piece::Text(text) => text,
        Piece::Argument(index) => arguments[index],
    });
    texts.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_is_found_and_inherits() {
        let names = TEXT.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next());
        for name in names.filter(|&name| name != "*") {
            let facts = Facts::of(name).expect(name);
            assert_eq!(facts.locale.to_string(), name);
            assert!(facts.get(&["p", "yMd"]).is_some(), "{name}");
        }
        assert!(Facts::of("xx").is_none());
    }
}
