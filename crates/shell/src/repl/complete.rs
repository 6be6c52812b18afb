//! Completing names, without running any of the script's code.

use std::collections::BTreeSet;

use colobus::Realm;
use colobus::unstable::{self, vm};

/// Where the name at the end of some text starts, and what it could become.
pub type Completions = (usize, Vec<String>);

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

pub fn complete(realm: &Realm, text: &str) -> Completions {
    let before = text.trim_end_matches(|letter| is_in_name(letter) || letter == '.');
    let mut path: Vec<_> = text[before.len()..].split('.').collect();
    let stem = path.pop().unwrap_or_default();
    let names = unstable::enter(realm, |cx| names_at(cx, &path)).unwrap_or_default();
    let fits = |name: &String| name.starts_with(stem) && name.chars().all(is_in_name);
    (text.len() - stem.len(), names.into_iter().filter(fits).collect())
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
