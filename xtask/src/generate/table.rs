//! What all op tables share: loading with good errors, and spelling names in Rust.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;

/// A whole table.
pub trait Table: DeserializeOwned {
    type Row;
    /// Relative to the workspace.
    const PATH: &'static str;

    fn rows(&self) -> &[Self::Row];
    fn name(row: &Self::Row) -> &str;
    /// Says what is wrong with a row, if anything.
    fn check(&self, row: &Self::Row) -> Result<(), String>;

    fn load() -> Result<Self> {
        let text = std::fs::read_to_string(crate::root().join(Self::PATH));
        Self::parse(&text.with_context(|| format!("cannot read {}", Self::PATH))?)
    }

    fn parse(text: &str) -> Result<Self> {
        let table: Self = serde_saphyr::from_str(text).map_err(|error| {
            let line = error.location().map_or(0, |location| location.line() as usize);
            match op_at_line(text, line) {
                Some(name) => anyhow!("{}: op {name}: {error}", Self::PATH),
                None => anyhow!("{}: {error}", Self::PATH),
            }
        })?;
        let mut seen = HashSet::new();
        for row in table.rows() {
            let name = Self::name(row);
            if !seen.insert(name) {
                bail!("{}: op {name}: declared twice", Self::PATH);
            }
            if let Err(problem) = table.check(row) {
                bail!("{}: op {name}: {problem}", Self::PATH);
            }
        }
        Ok(table)
    }
}

/// The name of the row that a 1-based line belongs to.
fn op_at_line(text: &str, line: usize) -> Option<&str> {
    text.lines().take(line).filter_map(|line| line.trim().strip_prefix("- name: ")).last()
}

/// Fails with `problem` unless `holds`.
pub fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

/// `BitAnd` as a method name: `bit_and`.
pub fn snake(name: &str) -> String {
    let mut spelled = String::new();
    for (index, letter) in name.char_indices() {
        if letter.is_ascii_uppercase() && index > 0 {
            spelled.push('_');
        }
        spelled.push(letter.to_ascii_lowercase());
    }
    if matches!(&*spelled, "move" | "return" | "await" | "in" | "box" | "new" | "loop") {
        spelled.push_str("_op");
    }
    spelled
}

/// `bit_ops` as a type name: `BitOps`.
pub fn camel(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

/// Each item spelled by `spell`, end to end.
pub fn each<T>(items: impl IntoIterator<Item = T>, spell: impl FnMut(T) -> String) -> String {
    items.into_iter().map(spell).collect()
}

/// The rows of each family, in the order that families first appear.
pub fn by_family<'a, R>(
    rows: impl IntoIterator<Item = &'a R>,
    family: impl Fn(&R) -> &String,
) -> IndexMap<&'a str, Vec<&'a R>> {
    let mut families = IndexMap::<&str, Vec<&R>>::new();
    for row in rows {
        families.entry(family(row)).or_default().push(row);
    }
    families
}
