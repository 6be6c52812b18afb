//! Source text, and positions in it.

use std::fmt;
use std::sync::OnceLock;

use crate::text::{Text, push_wtf8};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }
}

/// A named script or module, shared by all the functions in it.
pub struct Source {
    name: String,
    /// For code made from a string: the name of the script or module that made it.
    maker: Option<String>,
    /// WTF-8.
    bytes: Box<[u8]>,
    lines: OnceLock<LineTable>,
}

/// The distance between the offsets whose UTF-16 position is recorded, which bounds the work to find a column.
const CHECKPOINT_BYTES: usize = 256;

struct LineTable {
    starts: Vec<u32>,
    /// The count of UTF-16 units before each multiple of [`CHECKPOINT_BYTES`].
    checkpoints: Vec<u32>,
}

impl Source {
    pub fn new(name: String, text: String) -> Self {
        Self { name, maker: None, bytes: text.into_bytes().into(), lines: OnceLock::new() }
    }

    /// Keeps lone surrogates.
    pub fn from_utf16(name: String, units: impl Iterator<Item = u16>) -> Self {
        let mut bytes = Vec::with_capacity(units.size_hint().1.unwrap_or(0));
        for unit in units {
            match unit {
                ..0x80 => bytes.push(unit as u8),
                _ => push_wtf8(&mut bytes, unit.into()),
            }
        }
        Self { name, maker: None, bytes: bytes.into(), lines: OnceLock::new() }
    }

    /// Notes that code in `maker` made this from a string.
    pub fn made_by(self, maker: Option<&Source>) -> Self {
        Self { maker: maker.map(|maker| maker.referrer().into()), ..self }
    }

    /// The name that `import()` resolves against.
    pub fn referrer(&self) -> &str {
        self.maker.as_ref().unwrap_or(&self.name)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text as WTF-8, which is what spans index.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn slice(&self, span: Span) -> Text {
        Text::from_wtf8(self.bytes.get(span.start as usize..span.end as usize).unwrap_or_default())
    }

    /// The value of the text inside a string literal or a template. Escapes stay as written if `raw`.
    pub fn literal_value(&self, span: Span, raw: bool) -> Text {
        let text = &self.bytes[span.start as usize..span.end as usize];
        match memchr::memchr2(b'\\', b'\r', text) {
            Some(_) => Text::from_wtf8(&crate::lexer::string::value(text, raw)),
            None => Text::from_wtf8(text),
        }
    }

    /// The line and column of a byte offset. Both start at 1, and columns count UTF-16 units.
    pub fn line_column(&self, offset: u32) -> (u32, u32) {
        let table = self.lines();
        let offset = (offset as usize).min(self.bytes.len());
        let line = table.starts.partition_point(|&start| start as usize <= offset);
        let units_before = |offset: usize| {
            let checkpoint = offset / CHECKPOINT_BYTES;
            table.checkpoints[checkpoint] + count_units(&self.bytes[checkpoint * CHECKPOINT_BYTES..offset])
        };
        (line as u32, units_before(offset) - units_before(table.starts[line - 1] as usize) + 1)
    }

    /// The text of a line, counted from 1, without its terminator. Empty if there is no such line.
    pub fn line_text(&self, line: u32) -> String {
        let starts = &self.lines().starts;
        let Some(&start) = (line as usize).checked_sub(1).and_then(|index| starts.get(index)) else {
            return String::new();
        };
        let end = starts.get(line as usize).copied().unwrap_or(self.bytes.len() as u32);
        self.slice(Span::new(start, end))
            .to_string()
            .trim_end_matches(['\n', '\r', '\u{2028}', '\u{2029}'])
            .into()
    }

    fn lines(&self) -> &LineTable {
        self.lines.get_or_init(|| LineTable::new(&self.bytes))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

impl LineTable {
    fn new(bytes: &[u8]) -> Self {
        let mut starts = vec![0];
        for (index, &byte) in bytes.iter().enumerate() {
            let ends_line = match byte {
                b'\n' => true,
                b'\r' => bytes.get(index + 1) != Some(&b'\n'),
                0xA8 | 0xA9 => bytes[..index].ends_with(&[0xE2, 0x80]),
                _ => false,
            };
            if ends_line {
                starts.push(index as u32 + 1);
            }
        }
        let mut checkpoints = vec![0];
        let mut total = 0;
        for chunk in bytes.chunks(CHECKPOINT_BYTES) {
            total += count_units(chunk);
            checkpoints.push(total);
        }
        Self { starts, checkpoints }
    }
}

/// Counts the UTF-16 units of the code points that start in `bytes`.
fn count_units(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}

colobus_persist::persist!(struct Span { start, end });
colobus_persist::persist!(struct Source { name, maker, bytes; lines });
