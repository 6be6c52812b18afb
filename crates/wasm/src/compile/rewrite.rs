//! The changes that a valid module gets before Wasmtime sees it: polls, no shared memories, and fewer data segments.
//! None changes an index.

use std::borrow::Cow;
use std::ops::Range;

use wasmtime::wasmparser::types::TypesRef;
use wasmtime::wasmparser::{self as parser, BinaryReader, DataKind, DataSectionReader, Operator, Payload};

use super::polls::{self, FLAG_MEMORY};
use crate::limits::{MANY_SEGMENTS, MAX_MERGED_GAPS_BYTES, PAGE_BYTES};

/// In the first byte of a memory's type.
const SHARED_FLAG: u8 = 2;

const MEMORY_SECTION: u8 = 5;
const CODE_SECTION: u8 = 10;
const DATA_SECTION: u8 = 11;
/// The sections that come before that of memories, and custom ones.
const EARLY_SECTIONS: Range<u8> = 0..MEMORY_SECTION;

/// Appends a number as LEB128, in a form that is right whether it is read as signed or not.
pub fn write_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x40 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn number(number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_number(&mut bytes, number as u64);
    bytes
}

/// Where a section is.
#[derive(Clone, Default)]
struct Section {
    start: usize,
    contents: Range<usize>,
}

/// It is told of each part of a module in turn, once that has been validated.
#[derive(Default)]
pub struct Rewrite {
    /// What takes the place of each range.
    edits: Vec<(Range<usize>, Vec<u8>)>,
    last_section: Section,
    /// Or else where it would be.
    memory_section: Option<Section>,
    code_section: Section,
    /// Where the next function's size is.
    next_body: usize,
    added_code_bytes: usize,
    poll: Vec<u8>,
    /// Code could name a segment, or a memory might not start with zeros.
    must_keep_segments: bool,
}

/// For each edit, where it ends in the new module and in the old one.
pub struct Shifts(Box<[(u32, u32)]>);

impl Shifts {
    pub fn original(&self, offset: usize) -> usize {
        let last = self.0[..self.0.partition_point(|&(new, _)| new as usize <= offset)].last();
        last.map_or(offset, |&(new, old)| offset - new as usize + old as usize)
    }
}

impl Rewrite {
    pub fn note_section(
        &mut self,
        bytes: &[u8],
        payload: &Payload<'_>,
        types: TypesRef<'_>,
    ) -> parser::Result<()> {
        let Some((id, contents)) = payload.as_section() else {
            if let Payload::Version { range, .. } = payload {
                self.last_section.contents = range.clone();
            }
            return Ok(());
        };
        let section = Section { start: self.last_section.contents.end, contents };
        self.last_section = section.clone();
        if !EARLY_SECTIONS.contains(&id) && self.memory_section.is_none() {
            let absent = Section { start: section.start, contents: section.start..section.start };
            self.memory_section = Some(if id == MEMORY_SECTION { section.clone() } else { absent });
        }
        match payload {
            Payload::ImportSection(_) => self.must_keep_segments = types.memory_count() > 0,
            Payload::DataCountSection { .. } => self.must_keep_segments = true,
            Payload::CodeSectionStart { .. } => {
                self.next_body = after_count(bytes, &section)?.1;
                self.code_section = section;
                self.poll = polls::poll(types.memory_count());
            }
            Payload::DataSection(segments) if !self.must_keep_segments => {
                if let Some(merged) = merge_segments(segments.clone(), types) {
                    self.edits.push((section.start..section.contents.end, merged));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The offsets are those of its polls.
    pub fn note_body(&mut self, range: Range<usize>, offsets: Vec<usize>) {
        let size_field = std::mem::replace(&mut self.next_body, range.end)..range.start;
        if !offsets.is_empty() {
            let added = offsets.len() * self.poll.len();
            let size = number(range.len() + added);
            // A poll is longer than any size, however that is padded.
            self.added_code_bytes += added + size.len() - size_field.len();
            self.edits.push((size_field, size));
            self.edits.extend(offsets.into_iter().map(|offset| (offset..offset, self.poll.clone())));
        }
    }

    /// Wasmtime's own shared memories would grow past the heap limit, and a wait on one could not be interrupted. Atomic
    /// instructions work on any memory, but for the waits, which trap. A memory's type is at the offset.
    pub fn unshare(&mut self, bytes: &[u8], offset: usize) {
        self.edits.push((offset..offset + 1, vec![bytes[offset] & !SHARED_FLAG]));
    }

    fn add_flag_memory(&mut self, bytes: &[u8]) -> parser::Result<()> {
        let section = self.memory_section.take().expect("the code section comes after it");
        let end = section.contents.end;
        let (count, first) =
            if section.contents.is_empty() { (0, end) } else { after_count(bytes, &section)? };
        let count = number(count as usize + 1);
        let size = number(count.len() + end - first + FLAG_MEMORY.len());
        // Before any other edit that starts at the same place.
        let edits = [
            (section.start..first, [&[MEMORY_SECTION], &*size, &count].concat()),
            (end..end, FLAG_MEMORY.into()),
        ];
        self.edits.splice(..0, edits);
        Ok(())
    }

    pub fn apply(mut self, bytes: &[u8]) -> parser::Result<(Cow<'_, [u8]>, Shifts)> {
        if self.added_code_bytes > 0 {
            let Section { start, contents } = self.code_section.clone();
            let size = number(contents.len() + self.added_code_bytes);
            self.edits.push((start..contents.start, [&[CODE_SECTION], &*size].concat()));
            self.add_flag_memory(bytes)?;
        }
        if self.edits.is_empty() {
            return Ok((bytes.into(), Shifts(Box::default())));
        }
        self.edits.sort_by_key(|(range, _)| range.start);
        let mut new = Vec::with_capacity(bytes.len() + self.added_code_bytes);
        let mut shifts = Vec::with_capacity(self.edits.len());
        let mut copied = 0;
        for (range, replacement) in self.edits {
            new.extend_from_slice(&bytes[copied..range.start]);
            new.extend(replacement);
            copied = range.end;
            shifts.push((new.len() as u32, copied as u32));
        }
        new.extend_from_slice(&bytes[copied..]);
        Ok((new.into(), Shifts(shifts.into())))
    }
}

/// The number of a section's items, and where the first is.
fn after_count(bytes: &[u8], section: &Section) -> parser::Result<(u32, usize)> {
    let mut reader = BinaryReader::new(&bytes[section.contents.start..], section.contents.start);
    Ok((reader.read_var_u32()?, reader.original_position()))
}

/// Wasmtime compiles code for each data segment, and fails on tens of thousands, which Go's linker writes. This gives a whole
/// section with one segment, if that does the same.
fn merge_segments(section: DataSectionReader<'_>, types: TypesRef<'_>) -> Option<Vec<u8>> {
    if section.count() < MANY_SEGMENTS {
        return None;
    }
    let most_bytes = section.range().len() + MAX_MERGED_GAPS_BYTES;
    let mut segments = Vec::new();
    for segment in section {
        let segment = segment.ok()?;
        let DataKind::Active { memory_index: 0, offset_expr } = segment.kind else { return None };
        let mut operators = offset_expr.get_operators_reader();
        let (Ok(Operator::I32Const { value }), Ok(Operator::End)) = (operators.read(), operators.read())
        else {
            return None;
        };
        segments.push((usize::try_from(value).ok()?, segment.data));
    }
    let first = segments.iter().map(|(offset, _)| *offset).min()?;
    let end = segments.iter().map(|(offset, data)| offset + data.len()).max()?;
    if end.div_ceil(PAGE_BYTES) as u64 > types.memory_at(0).initial || end - first > most_bytes {
        return None;
    }
    // One segment, which is active, at an `i32.const`.
    let head = [&[1, 0, 0x41], &*number(first), &[0x0b], &number(end - first)].concat();
    let mut merged = [&[DATA_SECTION], &*number(head.len() + end - first), &head].concat();
    let image = merged.len();
    merged.resize(image + end - first, 0);
    for (offset, data) in segments {
        merged[image + offset - first..][..data.len()].copy_from_slice(data);
    }
    Some(merged)
}
