//! Writing an image.

use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_gc::CellPtr;
use colobus_persist::{MAX_DEPTH, Writer};

use super::encode;
use crate::values::BigIntCell;
use crate::values::pointers::value_words;
use crate::{Cx, Gc, JsString, List, Value};

impl Cx {
    /// An image of what `roots` reach, which [`Cx::restore_image`] must be given the same `sources` for. No
    /// script may be running. The error is the name of the first type that cannot be saved.
    pub fn save_image(&self, roots: &[Value], sources: &[Arc<Source>]) -> Result<Vec<u8>, &'static str> {
        self.collect();
        let mut rest = Writer::default();
        let mut plain = Writer::default();
        let mut sizes = Vec::<u32>::new();
        let mut cells = Vec::new();
        for source in sources {
            rest.share(source);
        }
        self.save_state(&mut rest);
        rest.write_slice(roots);
        while let Some(address) = rest.links.nth(sizes.len()) {
            // SAFETY: only live cells are numbered, and nothing is allocated meanwhile.
            let cell = unsafe { CellPtr::from_raw(address as *const _) };
            cells.push(cell);
            sizes.push(self.heap.size_of(cell).div_ceil(8) as u32);
            let Some((type_id, name)) = Value::cell(cell).payload_type() else {
                plain.write(&self.plain_words(cell, &mut rest));
                continue;
            };
            let (number, codec) =
                self.codecs().enumerate().find(|(_, it)| it.type_id == type_id).ok_or(name)?;
            plain.write_slice::<u64>(&[]);
            rest.write(&(number as u16));
            // SAFETY: the codec is that of the cell's type.
            unsafe { (codec.save)(cell, &mut rest) };
        }
        super::warmth::save(self, &cells, &mut rest);
        if rest.greatest_depth > MAX_DEPTH {
            return Err(std::any::type_name::<colobus_bytecode::Function>());
        }
        let mut image = Writer::default();
        image.write(&self.options.records_tuples);
        image.write(&self.libraries.names());
        image.write(&(rest.greatest_depth, sizes));
        Ok([image.bytes, plain.bytes, rest.bytes].concat())
    }

    fn save_state(&self, out: &mut Writer) {
        out.write(&self.empty_list);
        out.write(&self.unit_strings);
        out.write(&self.strings.names);
        out.write(&self.shapes.orphans);
        self.hashing.save(out);
        for (fuse, _) in self.fuses.all() {
            out.write(&fuse.is_intact());
            out.share_rc(fuse);
        }
    }

    /// The bytes in use of a cell that ends in something other than values.
    fn raw_bytes(&self, cell: CellPtr) -> Option<usize> {
        let (value, size) = (Value::cell(cell), self.heap.size_of(cell));
        let list_bytes = |list: Gc<List<u64>>| {
            let head = size_of::<List<u64>>();
            head + list.len() * if head + list.capacity() * 8 > size { 1 } else { 8 }
        };
        let used = value.as_string().map(JsString::used_bytes).or(value.as_words().map(list_bytes));
        used.or(value.as_bigint().map(|big| size_of::<BigIntCell>() + size_of_val(big.digits())))
            .map(|used| used.min(size))
    }

    /// The words that a cell uses, encoded. After an object's comes its shape, and after a string's its anchor.
    fn plain_words(&self, cell: CellPtr, out: &mut Writer) -> Vec<u64> {
        let ranges = value_words(cell, |object| object.used_words(self));
        let len = self.raw_bytes(cell).unwrap_or(ranges[1].end * 8);
        // The room that it does not use holds whatever was there before, which must not reach a file.
        let mut words = vec![0u64; len.div_ceil(8)];
        // SAFETY: both have this many bytes.
        unsafe { words.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(cell.as_ptr().cast(), len) };
        for index in ranges.into_iter().flatten() {
            words[index] = encode(words[index], out);
        }
        if let Some(object) = Value::cell(cell).as_object() {
            words.push(encode(object.shape(self).as_value().bits(), out));
        } else if let Some(string) = Value::cell(cell).as_string() {
            words[crate::values::pointers::STRING_CHARS] -= string.anchor() as u64;
            words.push(encode(string.anchor() as u64, out));
        }
        words
    }
}
