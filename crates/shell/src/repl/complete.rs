//! Completing names, without running any of the script's code.

use std::collections::BTreeSet;

use colobus::unstable::{self, vm};
use rustyline::completion::Completer;

use super::Assistant;

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let before = line[..cursor].trim_end_matches(|letter| is_in_name(letter) || letter == '.');
        let mut path: Vec<_> = line[before.len()..cursor].split('.').collect();
        let stem = path.pop().unwrap_or_default();
        let names = unstable::enter(&self.0, |cx| names_at(cx, &path)).unwrap_or_default();
        let fits = |name: &String| name.starts_with(stem) && name.chars().all(is_in_name);
        Ok((cursor - stem.len(), names.into_iter().filter(fits).collect()))
    }
}

/// The names that can follow a chain of properties, or the variables if it is empty.
fn names_at(cx: &vm::Cx, path: &[&str]) -> vm::JsResult<BTreeSet<String>> {
    let mut holders = [Some(cx.realm().lexicals()), Some(cx.realm().global(cx))];
    for &name in path {
        let value = holders.into_iter().flatten().find_map(|holder| cx.peek(holder, name));
        let usable = value.filter(|value| value.is_object() || value.wrapper().is_some());
        holders = [usable.map(|value| value.to_object(cx)).transpose()?, None];
    }
    let mut keys = vm::GcVec::new(cx);
    for holder in holders {
        for it in std::iter::successors(holder, |it| it.shape(cx).prototype()) {
            it.collect_names(cx, &mut keys)?;
        }
    }
    Ok(keys.iter().filter(|key| key.as_atom().is_some()).map(ToString::to_string).collect())
}
