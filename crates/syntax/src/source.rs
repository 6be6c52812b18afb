//! Source text, and positions in it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::origins::{Comments, Maker, Place, Translation};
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
    maker: Option<Maker>,
    translation: Option<Translation>,
    /// WTF-8.
    bytes: Box<[u8]>,
    lines: OnceLock<LineTable>,
    comments: OnceLock<Comments>,
    mentions_arguments: OnceLock<bool>,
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
        Self::from_wtf8(name, text.into_bytes())
    }

    fn from_wtf8(name: String, bytes: Vec<u8>) -> Self {
        Self {
            name,
            maker: None,
            translation: None,
            bytes: bytes.into(),
            lines: OnceLock::new(),
            comments: OnceLock::new(),
            mentions_arguments: OnceLock::new(),
        }
    }

    /// The JavaScript for a source in another language, under the same name.
    pub fn translated(text: String, translation: Translation) -> Self {
        let name = translation.written.name.clone();
        Self { translation: Some(translation), ..Self::new(name, text) }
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
        Self::from_wtf8(name, bytes)
    }

    /// Notes that code in `maker` made this from a string.
    pub fn made_by(self, maker: Option<Maker>) -> Self {
        Self { maker, ..self }
    }

    /// For code that was made from a string.
    pub fn maker(&self) -> Option<&Maker> {
        self.maker.as_ref()
    }

    /// The name that `import()` resolves against.
    pub fn referrer(&self) -> &str {
        self.maker.as_ref().map_or(&self.name, |maker| &maker.script.name)
    }

    /// What this was translated from, if it was.
    pub fn written(&self) -> Option<&Arc<Source>> {
        self.translation.as_ref().map(|translation| &translation.written)
    }

    /// Two sources for which this is equal can stand for each other.
    pub fn identity(&self) -> impl Eq + std::hash::Hash {
        let maker = self.maker.as_ref().map(|it| (&it.functions, Arc::as_ptr(&it.script), it.offset));
        (self.name(), maker, self.bytes(), self.written().map(|written| written.bytes()))
    }

    /// The memory that its text takes, with any that it was translated from.
    pub fn held_bytes(&self) -> usize {
        let translation = self.translation.as_ref();
        self.bytes.len() + translation.map_or(0, |it| it.written.bytes.len() + size_of_val(&*it.points))
    }

    /// The extension of its name, if that is one of TypeScript's and the text is yet to be translated.
    pub fn typescript_extension(&self) -> Option<&str> {
        let path = if self.name.contains("://") { self.name.split(['?', '#']).next()? } else { &self.name };
        let (_, extension) = path.rsplit_once('.').filter(|_| self.translation.is_none())?;
        matches!(extension, "ts" | "mts" | "cts" | "tsx").then_some(extension)
    }

    /// Whether `.arguments` is anywhere in the text, other than in a spread.
    pub fn mentions_arguments(&self) -> bool {
        *self.mentions_arguments.get_or_init(|| {
            memchr::memmem::find_iter(&self.bytes, b".arguments").any(|at| !self.bytes[..at].ends_with(b".."))
        })
    }

    /// The name that a `//# sourceURL=` comment gives it.
    pub fn source_url(&self) -> Option<&str> {
        self.comment(|comments| &comments.url)
    }

    /// What a `//# sourceMappingURL=` comment says. For a translation, each call makes a `data:` URL of its map.
    pub fn source_map_url(&self) -> Option<Cow<'_, str>> {
        match &self.translation {
            Some(translation) => Some(translation.data_url(self).into()),
            None => self.comment(|comments| &comments.map_url).map(Into::into),
        }
    }

    fn comment(&self, pick: fn(&Comments) -> &Option<Range<usize>>) -> Option<&str> {
        let range = pick(self.comments.get_or_init(|| Comments::find(&self.bytes))).clone()?;
        str::from_utf8(&self.bytes[range]).ok()
    }

    /// The text that the engine was given, and what an offset in this one comes to there.
    pub fn as_written(self: &Arc<Self>, offset: u32) -> (&Arc<Source>, u32) {
        match &self.translation {
            Some(translation) => (&translation.written, translation.written_offset(&self.bytes, offset)),
            None => (self, offset),
        }
    }

    /// Where an offset is in the text that the engine was given. No source map is applied.
    pub fn place(self: &Arc<Self>, offset: u32) -> Place {
        let (written, offset) = self.as_written(offset);
        let (line, column) = written.line_column(offset);
        let file = self.source_url().unwrap_or(&self.name).into();
        Place { file, line, column, text: Some(written.clone()) }
    }

    /// The count of UTF-16 units before a byte offset.
    pub fn units_before(&self, offset: u32) -> u32 {
        let offset = (offset as usize).min(self.bytes.len());
        let checkpoint = offset / CHECKPOINT_BYTES;
        self.lines().checkpoints[checkpoint] + count_units(&self.bytes[checkpoint * CHECKPOINT_BYTES..offset])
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
        let starts = &self.lines().starts;
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, self.units_before(offset) - self.units_before(starts[line - 1]) + 1)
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
colobus_persist::persist!(struct Source { name, maker, translation, bytes; lines, comments, mentions_arguments });
