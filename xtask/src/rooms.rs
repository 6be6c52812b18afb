//! Holds the rooms of the `vm` crate to what each may know, by reading the paths in its source.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;

/// Each room, with the others that it may name.
const ROOMS: &[(&str, &[&str])] = &[
    ("values", &["context"]),
    ("tasks", &["context", "values", "execution"]),
    ("ic", &["context", "values", "execution", "tasks"]),
    ("execution", &["context", "values", "ic", "tasks"]),
    ("compiled", &["context", "values", "ic", "execution", "tasks"]),
    ("tools", &["context", "values", "ic", "execution", "tasks"]),
    ("context", &["values", "ic", "execution", "tasks", "compiled", "tools"]),
];

/// The files that are in no room.
const SHARED: &[&str] = &["lib.rs", "limits.rs", "options.rs", "tuning.rs"];

/// The one file of `values` that may name the other rooms.
const DOOR: &str = "values/door.rs";

/// Parts of `Cx` that `values` could reach without naming their rooms.
const BEHIND_THE_DOOR: &[&str] = &[".caches", ".lines.", ".jobs", ".jit()", ".journal()", ".slow_counts"];

fn source_folder() -> PathBuf {
    crate::root().join("crates/vm/src")
}

fn without_comments(source: &str) -> String {
    source
        .lines()
        .map(|line| line.split_once("//").map_or(line, |(code, _)| code))
        .collect::<Vec<_>>()
        .join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The names that a path starts with: its first word, or the first of each path in its braces.
fn first_names(path: &str) -> Vec<&str> {
    if path.starts_with('{') {
        let list = path.split_once(';').map_or(path, |(list, _)| list);
        list.split(',').filter_map(|item| words(item).next()).collect()
    } else {
        words(path).take(1).collect()
    }
}

/// The room behind each name that `crate::` can reach. The crate's root has all that the rooms export.
fn owners() -> HashMap<String, &'static str> {
    let mut owners = HashMap::new();
    for &(room, _) in ROOMS {
        owners.insert(room.into(), room);
        let source =
            without_comments(&fs::read_to_string(source_folder().join(room).join("mod.rs")).unwrap());
        for item in source.split(';').map(str::trim).filter(|item| item.starts_with("pub")) {
            let names = match words(item).find(|word| ["use", "mod"].contains(word)) {
                Some("use") => item.rsplit_once("::").map(|(_, names)| names),
                Some(_) => item.rsplit_once(' ').map(|(_, name)| name),
                None => None,
            };
            owners.extend(words(names.unwrap_or_default()).map(|name| (name.into(), room)));
        }
    }
    owners
}

/// What a file does that its room may not. `path` is from the crate's `src`.
fn trespasses(owners: &HashMap<String, &str>, path: &str, source: &str) -> Vec<String> {
    if path == DOOR || SHARED.contains(&path) {
        return Vec::new();
    }
    let Some(&(room, allowed)) = ROOMS.iter().find(|(room, _)| path.split('/').next() == Some(room)) else {
        return vec![format!("{path} is in no room")];
    };
    let source = without_comments(source);
    let mut found = Vec::new();
    for name in source.split("crate::").skip(1).flat_map(first_names) {
        if let Some(owner) = owners.get(name).filter(|&&owner| owner != room && !allowed.contains(&owner)) {
            found.push(format!("{path} names {name}, of {owner}"));
        }
    }
    let steps_to_root = path.matches('/').count() + usize::from(!path.ends_with("/mod.rs"));
    if source.contains(&"super::".repeat(steps_to_root)) {
        found.push(format!("{path} leaves its room by super"));
    }
    for part in BEHIND_THE_DOOR {
        if room == "values" && source.contains(part) {
            found.push(format!("{path} uses {part}"));
        }
    }
    found
}

#[test]
fn no_room_knows_more_than_it_may() {
    let owners = owners();
    let mut found = Vec::new();
    for entry in WalkDir::new(source_folder()).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        if file.is_file() {
            let path = file.strip_prefix(source_folder()).unwrap().to_string_lossy().replace('\\', "/");
            found.extend(trespasses(&owners, &path, &fs::read_to_string(&file).unwrap()));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_kind_of_trespass_is_found() {
    let owners = owners();
    let check = |path, source| trespasses(&owners, path, source);
    assert_eq!(
        check("values/a.rs", "use crate::{Cx,\n Tier, Value};"),
        ["values/a.rs names Tier, of execution"]
    );
    assert_eq!(check("values/a.rs", "crate::ops::add(cx)"), ["values/a.rs names ops, of execution"]);
    assert_eq!(check("values/a.rs", "cx.lines.clear()"), ["values/a.rs uses .lines."]);
    assert_eq!(check("tasks/a.rs", "use crate::ic::Stub;"), ["tasks/a.rs names ic, of ic"]);
    assert_eq!(check("tasks/mod.rs", "use super::ic;"), ["tasks/mod.rs leaves its room by super"]);
    assert_eq!(check("ic/a.rs", "use crate::journal::Log;"), ["ic/a.rs names journal, of tools"]);
    assert_eq!(check("a.rs", ""), ["a.rs is in no room"]);
    assert!(check("values/a.rs", "use super::Key; // Unlike crate::Tier.").is_empty());
}
