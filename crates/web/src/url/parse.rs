//! [The basic URL parser](https://url.spec.whatwg.org/#concept-basic-url-parser). `None` is its failure.
//!
//! The spec reads a code point at a time. But in every state the first `#` starts the fragment, and the first
//! `?` before that the query, so this cuts those off and then takes the rest apart from the left.

use std::borrow::Cow;

use colobus_vm::{Cx, JsResult, JsString};

use super::path::{self, Path};
use super::record::{Kind, Url};
use super::{host, percent, scan};
use crate::text::text_strides;

pub fn url(cx: &Cx, input: &str, base: Option<Url>) -> JsResult<Option<Url>> {
    let input = &input[scan::find(cx, input, |byte| byte > b' ')?..];
    let input = without_breaks(cx, &input[..scan::find_end(cx, input, |byte| byte > b' ')?])?;
    let (rest, fragment) = scan::split(cx, &input, |byte| byte == b'#')?;
    let (rest, query) = scan::split(cx, rest, |byte| byte == b'?')?;
    let parsed = match (split_scheme(cx, rest)?, base) {
        (Some((scheme, rest)), _) => {
            let base = match base {
                Some(base) if base.scheme.equals(cx, scheme)? => Some(base),
                _ => None,
            };
            after_scheme(cx, Url::new(cx, scheme), rest, base, query.or(fragment).is_some())?
        }
        (None, None) => None,
        (None, Some(base)) if base.has_opaque_path(cx)? => {
            (rest.is_empty() && query.is_none() && fragment.is_some()).then_some(base)
        }
        (None, Some(base)) if base.kind == Kind::File => {
            file(cx, Url::new(cx, base.scheme), rest, Some(base))?
        }
        (None, Some(base)) => relative(cx, rest, base)?,
    };
    let Some(mut url) = parsed else { return Ok(None) };
    if let Some(query) = query {
        url.query = Some(encode_query(cx, url.kind, query)?);
    }
    url.fragment = fragment.map(|fragment| percent::encode(cx, fragment, percent::FRAGMENT)).transpose()?;
    Ok(Some(url))
}

/// Removes tabs and newlines.
pub fn without_breaks<'a>(cx: &Cx, text: &'a str) -> JsResult<Cow<'a, str>> {
    const BREAKS: [char; 3] = ['\t', '\n', '\r'];
    if scan::all(cx, text, |byte| !BREAKS.contains(&byte.into()))? {
        return Ok(text.into());
    }
    cx.reserve(2 * text.len())?;
    let mut kept = String::new();
    for piece in text_strides(text) {
        kept.extend(piece.split(BREAKS));
        cx.poll()?;
    }
    Ok(kept.into())
}

/// The scheme in lower case, and what follows its colon.
pub fn split_scheme<'a>(cx: &Cx, text: &'a str) -> JsResult<Option<(JsString, &'a str)>> {
    let end = scan::find(cx, text, |byte| !byte.is_ascii_alphanumeric() && !b"+-.".contains(&byte))?;
    match text[end..].strip_prefix(':') {
        Some(rest) if text.starts_with(|first: char| first.is_ascii_alphabetic()) => {
            Ok(Some((JsString::try_from_utf8(cx, &text[..end].to_ascii_lowercase())?, rest)))
        }
        _ => Ok(None),
    }
}

pub fn encode_query(cx: &Cx, kind: Kind, text: &str) -> JsResult<JsString> {
    percent::encode(cx, text, if kind.is_special() { percent::SPECIAL_QUERY } else { percent::QUERY })
}

/// `base` has the same scheme. `has_suffix` says whether a query or a fragment follows.
fn after_scheme(cx: &Cx, url: Url, text: &str, base: Option<Url>, has_suffix: bool) -> JsResult<Option<Url>> {
    let path = match (url.kind, base) {
        (Kind::File, _) => return file(cx, url, text, base),
        (Kind::Network { .. }, Some(base)) => return relative(cx, text, base),
        (Kind::Network { .. }, None) => return authority(cx, url, text),
        (Kind::Other, _) if text.starts_with("//") => return authority(cx, url, &text[2..]),
        (Kind::Other, _) if text.starts_with('/') => path::absolute(cx, url.kind, text)?,
        (Kind::Other, _) => match text.strip_suffix(' ').filter(|_| has_suffix) {
            // The space would be lost if the suffix were removed and the URL parsed again.
            Some(start) => percent::encode(cx, start, percent::CONTROLS)?.concat(cx, cx.atom("%20"))?,
            None => percent::encode(cx, text, percent::CONTROLS)?,
        },
    };
    Ok(Some(Url { path, ..url }))
}

/// [The relative state](https://url.spec.whatwg.org/#relative-state)
fn relative(cx: &Cx, text: &str, base: Url) -> JsResult<Option<Url>> {
    let path = match base.kind.strip_slash(text) {
        Some(rest) => match base.kind.strip_slash(rest) {
            Some(rest) => return authority(cx, Url::new(cx, base.scheme), rest),
            None => Path::new(base.kind).join(cx, rest)?,
        },
        None if text.is_empty() => return Ok(Some(base)),
        None => {
            let mut path = Path::from_serialized(cx, base.kind, base.path)?;
            path.shorten();
            path.join(cx, text)?
        }
    };
    Ok(Some(Url { path, query: None, ..base }))
}

/// [The authority](https://url.spec.whatwg.org/#authority-state), and the path after it.
fn authority(cx: &Cx, mut url: Url, mut text: &str) -> JsResult<Option<Url>> {
    let kind = url.kind;
    if kind.is_special() {
        text = &text[scan::find(cx, text, |byte| !kind.is_slash(byte))?..];
    }
    let (authority, path) = text.split_at(scan::find(cx, text, |byte| kind.is_slash(byte))?);
    let (credentials, address) = authority.split_at(scan::find_end(cx, authority, |byte| byte == b'@')?);
    if let Some(credentials) = credentials.strip_suffix('@') {
        let (username, password) = scan::split(cx, credentials, |byte| byte == b':')?;
        url.username = percent::encode(cx, username, percent::USERINFO)?;
        url.password = percent::encode(cx, password.unwrap_or_default(), percent::USERINFO)?;
    }
    let (host, port) = split_port(cx, address)?;
    if host.is_empty() && (kind.is_special() || !authority.is_empty()) {
        return Ok(None);
    }
    if let Some(digits) = port.filter(|digits| !digits.is_empty()) {
        let Some(port) = port_number(cx, digits)? else { return Ok(None) };
        url.set_port(Some(port));
    }
    let Some(host) = host::parse(cx, host, kind.is_special())? else { return Ok(None) };
    Ok(Some(Url { host: Some(host), path: path::absolute(cx, kind, path)?, ..url }))
}

/// Splits at the first colon that is not between brackets.
pub fn split_port<'a>(cx: &Cx, address: &'a str) -> JsResult<(&'a str, Option<&'a str>)> {
    let mut is_bracketed = false;
    scan::split(cx, address, |byte| {
        if byte == b'[' || byte == b']' {
            is_bracketed = byte == b'[';
        }
        byte == b':' && !is_bracketed
    })
}

pub fn port_number(cx: &Cx, digits: &str) -> JsResult<Option<u16>> {
    Ok(scan::number(cx, digits, 10)?.and_then(|number| number.try_into().ok()))
}

/// [The file state](https://url.spec.whatwg.org/#file-state). `base` is a file too.
fn file(cx: &Cx, url: Url, text: &str, base: Option<Url>) -> JsResult<Option<Url>> {
    const KIND: Kind = Kind::File;
    let no_host = Some(JsString::empty(cx));
    let after_slash = KIND.strip_slash(text);
    if let Some(rest) = after_slash.and_then(|rest| KIND.strip_slash(rest)) {
        let (host, path) = match rest.split_at(scan::find(cx, rest, |byte| KIND.is_slash(byte))?) {
            (drive, _) if path::is_drive_letter(drive) => (no_host, rest),
            (host, path) => (file_host(cx, host)?, path),
        };
        let path = path::absolute(cx, KIND, path)?;
        return Ok(host.map(|host| Url { host: Some(host), path, ..url }));
    }
    if text.is_empty() && base.is_some() {
        return Ok(base);
    }
    let segments = after_slash.unwrap_or(text);
    let mut path = Path::new(KIND);
    if let Some(base) = base.filter(|_| !path::starts_with_drive_letter(segments)) {
        path = Path::from_serialized(cx, KIND, base.path)?;
        if after_slash.is_some() {
            path.keep_only_drive();
        } else {
            path.shorten();
        }
    }
    Ok(Some(Url { host: base.map_or(no_host, |base| base.host), path: path.join(cx, segments)?, ..url }))
}

pub fn file_host(cx: &Cx, text: &str) -> JsResult<Option<JsString>> {
    let empty = JsString::empty(cx);
    if text.is_empty() {
        return Ok(Some(empty));
    }
    Ok(host::parse(cx, text, true)?.map(|host| if host.is(cx, "localhost") { empty } else { host }))
}
