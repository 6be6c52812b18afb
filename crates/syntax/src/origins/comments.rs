//! The comments `//# sourceURL=…` and `//# sourceMappingURL=…`. The last of each kind counts.

use std::ops::Range;

use memchr::memmem;

use crate::{StackLimit, Tokens};

/// Where in a source the value of each is.
pub(crate) struct Comments {
    pub url: Option<Range<usize>>,
    pub map_url: Option<Range<usize>>,
}

impl Comments {
    pub fn find(text: &[u8]) -> Comments {
        Comments { url: find(text, b"sourceURL="), map_url: find(text, b"sourceMappingURL=") }
    }
}

fn find(text: &[u8], key: &[u8]) -> Option<Range<usize>> {
    let start = memmem::rfind(text, key)?.saturating_sub("//# ".len());
    if is_trailing(text, start)
        && let Some(value) = value_of(text, start, key)
    {
        return Some(value);
    }
    let mut found = None;
    let mut tokens = Tokens::new(text, StackLimit::NONE);
    loop {
        let gap = tokens.gap();
        let mut position = gap.start;
        while let Some(distance) = memchr::memchr(b'/', &text[position..gap.end]) {
            position += distance;
            let rest = &text[position..gap.end];
            if let Some(inside) = rest.strip_prefix(b"/*") {
                position += memmem::find(inside, b"*/").map_or(rest.len(), |length| length + "/**/".len());
            } else {
                found = value_of(text, position, key).or(found);
                position += line_length(rest);
            }
        }
        if tokens.next().is_none() {
            return found;
        }
    }
}

/// Whether this starts a line after which no string, template or block comment ends. It is then in none, which
/// spares reading the whole of a bundle.
fn is_trailing(text: &[u8], start: usize) -> bool {
    let (before, rest) = text.split_at(start);
    matches!(before.last(), None | Some(b'\n' | b'\r'))
        && memchr::memchr3(b'`', b'"', b'\'', rest).is_none()
        && memmem::find(rest, b"*/").is_none()
}

fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// The value, if the comment at `start` has this key and then one word.
fn value_of(text: &[u8], start: usize, key: &[u8]) -> Option<Range<usize>> {
    let line = &text[start..start + line_length(&text[start..])];
    let [b'/', b'/', b'#' | b'@', b' ' | b'\t', rest @ ..] = line else { return None };
    let rest = rest.strip_prefix(key)?.trim_ascii_start();
    let value = str::from_utf8(rest).ok()?.trim_end();
    let value_start = start + line.len() - rest.len();
    let is_word = !value.is_empty() && !value.contains(char::is_whitespace);
    is_word.then_some(value_start..value_start + value.len())
}

#[cfg(test)]
mod tests {
    use crate::Source;

    #[test]
    fn only_real_comments_count() {
        let cases = [
            ("f()\n//# sourceURL=a.js", Some("a.js")),
            ("f() //@ sourceURL= a.js \r\n'more'", Some("a.js")),
            ("//# sourceURL=a.js\n//# sourceURL=b.js\n//# sourceMappingURL=c.map\n", Some("b.js")),
            ("//# sourceURL=a.js\nf(`\n//# sourceURL=b.js\n`)", Some("a.js")),
            ("`${1 /* */ //# sourceURL=a.js\n}`", Some("a.js")),
            ("/'/.test(a) //# sourceURL=a.js", Some("a.js")),
            ("f('//# sourceURL=a.js')", None),
            ("'\\\n//# sourceURL=a.js'", None),
            ("/*\n//# sourceURL=a.js\n*/", None),
            ("// not //# sourceURL=a.js", None),
            ("/[//# sourceURL=a.js]/", None),
            ("//# sourceURL=two words", None),
            ("//# sourceURL=", None),
            ("sourceURL=1", None),
        ];
        for (text, url) in cases {
            assert_eq!(Source::new("test.js".into(), text.into()).source_url(), url, "{text}");
        }
    }
}
