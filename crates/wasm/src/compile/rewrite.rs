//! The changes that a valid module gets before Wasmtime sees it. None moves a function, so traces keep their offsets.

use std::borrow::Cow;
use std::ops::Range;

use wasmtime::wasmparser::types::TypesRef;
use wasmtime::wasmparser::{DataKind, DataSectionReader, Operator};

use crate::limits::{MANY_SEGMENTS, MAX_MERGED_GAPS_BYTES, PAGE_BYTES};

/// In the first byte of a memory's type.
const SHARED_FLAG: u8 = 2;
const DATA_SECTION: u8 = 11;

#[derive(Default)]
pub struct Rewrite {
    /// Where the type of each shared memory is. Wasmtime's own would grow past the heap limit, and a wait on one could not be
    /// interrupted. So it is told of none. Atomic instructions work on any memory, but for the waits, which trap.
    pub shared_memories: Vec<usize>,
    /// A whole section, and what takes its place.
    data: Option<(Range<usize>, Vec<u8>)>,
}

/// Appends a number as LEB128, in a form that is right whether it is read as signed or not.
pub fn write_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x40 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

impl Rewrite {
    pub fn apply<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        let mut bytes = match &self.data {
            Some((old, new)) => Cow::Owned([&bytes[..old.start], new, &bytes[old.end..]].concat()),
            None => Cow::Borrowed(bytes),
        };
        for &offset in &self.shared_memories {
            bytes.to_mut()[offset] &= !SHARED_FLAG;
        }
        bytes
    }

    /// Wasmtime compiles code for each data segment, and fails on tens of thousands, which Go's linker writes. So they become
    /// one, where that cannot be seen. The section's header is at `start`. The module has no count of its segments, and so
    /// no instruction that names one, and it imports no memory, which might not be zeroed.
    pub fn merge_segments(
        &mut self,
        start: usize,
        section: DataSectionReader<'_>,
        types: TypesRef<'_>,
    ) -> Option<()> {
        if section.count() < MANY_SEGMENTS || types.memory_count() == 0 {
            return None;
        }
        let old = start..section.range().end;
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
        if end.div_ceil(PAGE_BYTES) as u64 > types.memory_at(0).initial
            || end - first > old.len() + MAX_MERGED_GAPS_BYTES
        {
            return None;
        }
        // One segment, which is active, at an `i32.const`.
        let mut head = vec![1, 0, 0x41];
        write_number(&mut head, first as u64);
        head.push(0x0b);
        write_number(&mut head, (end - first) as u64);
        let mut new = vec![DATA_SECTION];
        write_number(&mut new, (head.len() + end - first) as u64);
        new.extend(head);
        let image = new.len();
        new.resize(image + end - first, 0);
        for (offset, data) in segments {
            new[image + offset - first..][..data.len()].copy_from_slice(data);
        }
        self.data = Some((old, new));
        Some(())
    }
}
