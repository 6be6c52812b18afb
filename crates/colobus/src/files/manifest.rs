//! A `package.json`, as the resolver is to see it.
//!
//! The targets of `exports` and `imports` are URLs, which the resolver would take for paths. It also recurses over
//! whatever it is given, so it gets only the fields that it needs, and only if they are of a sane size.

use std::io;
use std::path::Path;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::disk::Disk;

const MOST_BYTES: u64 = 1 << 24;
const MOST_DEPTH: usize = 16;
const MOST_SEPARATORS: usize = 64;
/// The resolver copies a part of the specifier for each.
const MOST_STARS: usize = 4;

/// Whether a specifier or a target has few enough parts for the resolver.
pub(super) fn is_shallow(path: &str) -> bool {
    path.matches(['/', '\\']).count() <= MOST_SEPARATORS
}

/// The error is `InvalidData` if the file is there, but is not a manifest.
pub(super) fn read(disk: &Disk, path: &Path) -> io::Result<Value> {
    let text =
        disk.text(
            path,
            |size| if size > MOST_BYTES { Err(invalid("it is larger than 16 MB")) } else { Ok(()) },
        )?;
    let mut fields: Map<String, Value> = serde_json::from_str(&text).map_err(invalid)?;
    fields.retain(|name, _| {
        ["name", "type", "main", "module", "browser", "exports", "imports"].contains(&name.as_str())
    });
    // `"exports": null` is the same as none.
    fields.retain(|_, value| !value.is_null());
    for (name, value) in &mut fields {
        prepare(value, matches!(name.as_str(), "exports" | "imports"), MOST_DEPTH)?;
    }
    Ok(fields.into())
}

fn prepare(value: &mut Value, has_urls: bool, depth_left: usize) -> io::Result<()> {
    let depth_left = depth_left.checked_sub(1).ok_or_else(|| invalid("it is nested too deeply"))?;
    match value {
        Value::String(target) => {
            if has_urls && target.starts_with("./") {
                *target = decode(target);
            }
            if !is_shallow(target) || target.matches('*').count() > MOST_STARS {
                return Err(invalid("a path in it has too many parts"));
            }
            Ok(())
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| prepare(item, has_urls, depth_left)),
        Value::Object(fields) => fields.values_mut().try_for_each(|item| prepare(item, has_urls, depth_left)),
        _ => Ok(()),
    }
}

/// An escape that stands for a separator, a query or a pattern stays as it is, and so names no file.
fn decode(target: &str) -> String {
    let lowered = target.to_ascii_lowercase();
    if ["%2f", "%5c", "%3f", "%2a"].iter().any(|escape| lowered.contains(escape)) {
        return target.into();
    }
    // The resolver's escape for a `#` that starts no fragment.
    percent_decode_str(&target.replace("%23", "\0#")).decode_utf8_lossy().into()
}

fn invalid(problem: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, problem)
}
