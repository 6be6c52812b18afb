//! [Paths](https://url.spec.whatwg.org/#path-state) that are lists of segments, kept as they are serialized.

use colobus_vm::{Cx, JsResult, JsString};

use super::record::Kind;
use super::{percent, scan};

pub struct Path {
    kind: Kind,
    text: String,
}

pub fn is_drive_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, b':' | b'|'] if letter.is_ascii_alphabetic())
}

pub fn starts_with_drive_letter(text: &str) -> bool {
    text.get(..2).is_some_and(is_drive_letter) && matches!(text.as_bytes().get(2), None | Some(b'/' | b'\\'))
}

fn is_any_of(segment: &str, spellings: &[&str]) -> bool {
    spellings.iter().any(|spelling| segment.eq_ignore_ascii_case(spelling))
}

impl Path {
    pub fn new(kind: Kind) -> Path {
        Path { kind, text: String::new() }
    }

    pub fn from_serialized(cx: &Cx, kind: Kind, path: JsString) -> JsResult<Path> {
        Ok(Path { kind, text: path.to_utf8(cx)? })
    }

    /// The length of the first segment and its slash if that is a file's drive letter, and otherwise zero.
    fn drive_len(&self) -> usize {
        let has_drive = self.kind == Kind::File && self.text.get(1..).is_some_and(starts_with_drive_letter);
        if has_drive { "/C:".len() } else { 0 }
    }

    pub fn keep_only_drive(&mut self) {
        self.text.truncate(self.drive_len());
    }

    /// Removes the last segment, unless it is the drive letter.
    pub fn shorten(&mut self) {
        self.text.truncate(self.text.rfind('/').unwrap_or(0).max(self.drive_len()));
    }

    /// Adds the segments of some text that has no leading slash, and gives the whole path.
    pub fn join(mut self, cx: &Cx, text: &str) -> JsResult<JsString> {
        let mut rest = Some(text);
        while let Some(text) = rest {
            let segment;
            (segment, rest) = scan::split(cx, text, |byte| self.kind.is_slash(byte))?;
            let is_parent = is_any_of(segment, &["..", ".%2e", "%2e.", "%2e%2e"]);
            if is_parent {
                self.shorten();
            }
            if is_parent || is_any_of(segment, &[".", "%2e"]) {
                if rest.is_none() {
                    self.text.push('/');
                }
            } else if self.kind == Kind::File && self.text.is_empty() && is_drive_letter(segment) {
                self.text.extend(["/", &segment[..1], ":"]);
            } else {
                self.text.push('/');
                percent::push_encoded(cx, &mut self.text, segment, percent::PATH)?;
            }
        }
        JsString::try_from_utf8(cx, &self.text)
    }
}

/// The path that follows a host. Only a scheme that is not special can have an empty one.
pub fn absolute(cx: &Cx, kind: Kind, text: &str) -> JsResult<JsString> {
    if text.is_empty() && !kind.is_special() {
        return Ok(JsString::empty(cx));
    }
    Path::new(kind).join(cx, kind.strip_slash(text).unwrap_or(text))
}
