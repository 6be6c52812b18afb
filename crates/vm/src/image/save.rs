//! Writing an image.

use std::sync::Arc;

use colobus_abi::cell::kind;
use colobus_bytecode::Source;
use colobus_gc::CellPtr;
use colobus_persist::{MAX_DEPTH, Writer};

use super::encode;
use crate::heap::pointers::{value_words, word};
use crate::{Collection, Cx, Value};

impl Cx {
    /// An image of what `roots` reach, which [`Cx::restore_image`] must be given the same `sources` for. No
    /// script may be running. The error is the name of the first type that cannot be saved.
    pub fn save_image(&self, roots: &[Value], sources: &[Arc<Source>]) -> Result<Vec<u8>, &'static str> {
        self.collect(Collection::Major);
        let (mut rest, mut plain, mut sizes) = (Writer::default(), Writer::default(), Vec::<u32>::new());
        sources.iter().for_each(|source| rest.share(source));
        self.save_state(&mut rest);
        rest.write_slice(roots);
        while let Some(&address) = rest.cells.get(sizes.len()) {
            // SAFETY: only live cells are numbered, and nothing is allocated meanwhile.
            let cell = unsafe { CellPtr::from_raw(address as *const _) };
            sizes.push(self.heap.size_of(cell).div_ceil(8) as u32);
            let Some((type_id, name)) = Value::cell(cell).payload_type() else {
                plain.write(&self.plain_words(cell, &mut rest));
                continue;
            };
            let (number, codec) =
                self.codecs().enumerate().find(|(_, it)| it.type_id == type_id).ok_or(name)?;
            plain.write_slice::<u64>(&[]);
            rest.write(&(number as u8));
            // SAFETY: the codec is that of the cell's type.
            unsafe { (codec.save)(cell, &mut rest) };
        }
        if rest.greatest_depth > MAX_DEPTH {
            return Err(std::any::type_name::<colobus_bytecode::Function>());
        }
        let mut image = Writer::default();
        image.write(&(rest.greatest_depth, sizes));
        Ok([image.bytes, plain.bytes, rest.bytes].concat())
    }

    fn save_state(&self, out: &mut Writer) {
        out.write(&self.empty_list);
        out.write(&self.unit_strings);
        out.write(&self.names);
        out.write(&self.shapes.orphans);
        out.write(&(self.next_hash.get(), self.hash_seed()));
        out.write(&self.fuses.all().map(|fuse| fuse.is_intact()));
    }

    /// The words that a cell uses, encoded. After an object's comes its shape, and after a string's its anchor.
    fn plain_words(&self, cell: CellPtr, out: &mut Writer) -> Vec<u64> {
        let ranges = value_words(cell, |object| object.used_words(self));
        let is_raw = matches!(cell.id.get(), kind::STRING | kind::BIGINT | kind::RAW);
        let len = if is_raw { self.heap.size_of(cell).div_ceil(8) } else { ranges[1].end };
        // SAFETY: the words are in the cell. Those that it never wrote hold what the allocator gave it.
        let mut words: Vec<u64> =
            (0..len).map(|index| unsafe { word(cell, index).as_ptr().read_volatile() }).collect();
        ranges.into_iter().flatten().for_each(|index| words[index] = encode(words[index], out));
        if let Some(object) = Value::cell(cell).as_object() {
            words.push(encode(object.shape(self).as_value().bits(), out));
        } else if let Some(string) = Value::cell(cell).as_string() {
            words[crate::heap::pointers::STRING_CHARS] -= string.anchor() as u64;
            words.push(encode(string.anchor() as u64, out));
        }
        words
    }
}
