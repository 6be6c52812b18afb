//! JavaScript strings outside the heap, and the WTF-8 that source text is kept in.
//!
//! WTF-8 is UTF-8 that also admits lone surrogates, which `eval` can be handed.

use std::fmt::{self, Write};

/// A string of UTF-16 code units, always in the narrowest form that holds it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Text {
    Latin1(Box<[u8]>),
    Utf16(Box<[u16]>),
}

impl Text {
    pub fn from_utf16(units: &[u16]) -> Self {
        if units.iter().all(|&unit| unit <= 0xFF) {
            Self::Latin1(units.iter().map(|&unit| unit as u8).collect())
        } else {
            Self::Utf16(units.into())
        }
    }

    pub(crate) fn from_wtf8(bytes: &[u8]) -> Self {
        if bytes.is_ascii() { Self::Latin1(bytes.into()) } else { Self::from_utf16(&wtf8_to_utf16(bytes)) }
    }

    /// The length in code units.
    pub fn len(&self) -> usize {
        match self {
            Self::Latin1(bytes) => bytes.len(),
            Self::Utf16(units) => units.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn units(&self) -> impl Iterator<Item = u16> + '_ {
        let (narrow, wide): (&[u8], &[u16]) = match self {
            Self::Latin1(bytes) => (bytes, &[]),
            Self::Utf16(units) => (&[], units),
        };
        narrow.iter().map(|&byte| u16::from(byte)).chain(wide.iter().copied())
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::Latin1(Box::default())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::from_wtf8(text.as_bytes())
    }
}

/// Lone surrogates are shown as U+FFFD.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::decode_utf16(self.units())
            .try_for_each(|c| f.write_char(c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}

/// A quoted string, with lone surrogates escaped.
impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for decoded in char::decode_utf16(self.units()) {
            match decoded {
                Ok('\'') => f.write_char('\'')?,
                Ok(c) => write!(f, "{}", c.escape_debug())?,
                Err(lone) => write!(f, "\\u{{{:x}}}", lone.unpaired_surrogate())?,
            }
        }
        f.write_char('"')
    }
}

/// The code point that `bytes` starts with, and its length in bytes.
#[inline]
pub(crate) fn decode_wtf8(bytes: &[u8]) -> (u32, usize) {
    let tail = |index: usize| bytes.get(index).map_or(0, |&byte| u32::from(byte & 0x3F));
    match bytes.first().map_or(0, |&byte| u32::from(byte)) {
        lead @ ..0x80 => (lead, 1),
        lead @ ..0xE0 => ((lead & 0x1F) << 6 | tail(1), 2),
        lead @ ..0xF0 => ((lead & 0x0F) << 12 | tail(1) << 6 | tail(2), 3),
        lead => ((lead & 0x07) << 18 | tail(1) << 12 | tail(2) << 6 | tail(3), 4),
    }
}

/// Appends a code point. A low surrogate joins a high one before it, so that equal strings have equal bytes.
pub(crate) fn push_wtf8(out: &mut Vec<u8>, mut point: u32) {
    if let (0xDC00..=0xDFFF, [.., 0xED, 0xA0..=0xAF, _]) = (point, out.as_slice()) {
        let start = out.len() - 3;
        point = 0x10000 + ((decode_wtf8(&out[start..]).0 - 0xD800) << 10) + (point - 0xDC00);
        out.truncate(start);
    }
    let tail = |shift: u32| 0x80 | (point >> shift & 0x3F) as u8;
    match char::from_u32(point) {
        Some(c) => out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        None => out.extend_from_slice(&[0xED, tail(6), tail(0)]),
    }
}

pub(crate) fn wtf8_to_utf16(mut bytes: &[u8]) -> Vec<u16> {
    let mut units = Vec::with_capacity(bytes.len());
    while !bytes.is_empty() {
        let (point, length) = decode_wtf8(bytes);
        match point.checked_sub(0x10000) {
            Some(astral) => units.extend([0xD800 | (astral >> 10) as u16, 0xDC00 | (astral & 0x3FF) as u16]),
            None => units.push(point as u16),
        }
        bytes = bytes.get(length..).unwrap_or_default();
    }
    units
}

colobus_persist::persist!(
    enum Text {
        Latin1(units),
        Utf16(units),
    }
);
