//! Reading an image. Nothing can be collected meanwhile, since cells are whole only at the end.

use std::sync::Arc;

use colobus_abi::cell::kind;
use colobus_bytecode::Source;
use colobus_gc::CellPtr;
use colobus_persist::Reader;

use super::warmth::Warmth;
use super::{ImageCache, decode};
use crate::values::pointers::{STRING_CHARS, value_words, word};
use crate::{Breach, Cx, Handle, Realm, SymbolKind, Value, View};

/// The stack that reading one level of nested functions may take.
const BYTES_PER_LEVEL: usize = 2048;

impl Cx {
    /// Gives the roots of an image, in a runtime that has no realm yet. It gives `None`, having changed
    /// nothing, if the heap or the stack is too small, or the runtimes differ in their libraries or their dialect.
    ///
    /// # Safety
    /// [`Cx::save_image`] made the image in this build, with these sources. The cache is used with no other image.
    pub unsafe fn restore_image(
        &self,
        image: &[u8],
        sources: &[Arc<Source>],
        cache: &ImageCache,
    ) -> Option<Vec<Handle>> {
        let mut input = Reader::new(image);
        if let Some(shared) = cache.shared.get() {
            input.reuse(shared.clone());
        }
        for source in sources {
            input.share(source);
        }
        if input.read::<bool>() != self.options.records_tuples {
            return None;
        }
        if input.read::<Vec<String>>() != self.libraries.names() {
            return None;
        }
        let (depth, sizes): (usize, Vec<u32>) = input.read();
        let bytes = sizes.iter().map(|&words| words as usize * 8);
        if !self.machine.has_room(depth * BYTES_PER_LEVEL) || !self.heap.has_room_for(bytes.clone().sum()) {
            return None;
        }
        let allocate =
            |size| self.heap.allocate(size, false).unwrap_or_else(|| crate::values::out_of_memory(size));
        // SAFETY: the cells are read only as far as they have been filled in.
        let cells: Vec<_> =
            bytes.map(|size| unsafe { CellPtr::from_raw(allocate(size).as_ptr().cast()) }).collect();
        input.targets = cells.iter().map(|cell| cell.address()).collect();
        // SAFETY: the caller's promise.
        let payloads: Vec<_> =
            cells.iter().copied().filter(|&cell| unsafe { !self.fill_plain(cell, &mut input) }).collect();
        self.restore_state(&mut input);
        let roots: Vec<Value> = input.read(); // Nothing collects meanwhile.

        let codecs: Vec<_> = self.codecs().collect();
        let load = |&cell: &CellPtr| {
            let codec = codecs[usize::from(input.read::<u16>())];
            // SAFETY: the codec is the one that saved the cell.
            unsafe { (codec.load)(cell, self, &mut input) };
            (cell, codec)
        };
        let loaded: Vec<_> = payloads.iter().map(load).collect();
        for &cell in &cells {
            // SAFETY: every cell is whole, and points only at others that become old here.
            unsafe { self.heap.make_old(cell) };
        }
        // Shapes learn their ids first, which feedback asks for.
        let (shapes, others): (Vec<_>, Vec<_>) =
            loaded.into_iter().partition(|&(cell, _)| crate::Shape::from_value(Value::cell(cell)).is_some());
        let realms =
            others.iter().map(|&(cell, _)| Value::cell(cell)).filter(|&it| Realm::from_value(it).is_some());
        let realms: Vec<_> = realms.map(|realm| Handle::new(self, realm)).collect();
        for (cell, codec) in shapes.into_iter().chain(others) {
            // SAFETY: the codec is the one that loaded the cell.
            unsafe { (codec.settle)(cell, self) };
        }
        for cell in cells {
            self.settle_plain(Value::cell(cell));
        }
        let roots = roots.into_iter().map(|root| Handle::new(self, root)).collect();
        let warmth = Warmth::load(self, &mut input);

        // From here on the collector may run.
        for realm in realms.iter().filter_map(|realm| Realm::from_value(realm.get(self)?)) {
            self.in_realm(realm, || realm.renew_assumptions(self));
        }
        if let Some(warmth) = warmth {
            // Only a reader that has reached the end has all that is shared.
            _ = cache.shared.set(input.into_shared());
            warmth.compile(self, &cache.code);
        }
        Some(roots)
    }

    fn restore_state(&self, input: &mut Reader<'_>) {
        self.strings.atoms.clear();
        self.empty_list.set(input.read());
        for string in self.unit_strings.iter() {
            string.set(input.read());
        }
        for name in self.strings.names.0.iter() {
            name.set(input.read());
        }
        self.shapes.orphans.replace(input.read());
        self.hashing.restore(input);
        for (fuse, change) in self.fuses.all() {
            let is_intact: bool = input.read();
            input.share_rc(fuse);
            if !is_intact {
                fuse.pop(self, Breach::Runtime(change));
            }
        }
    }

    /// Returns whether the cell is a plain one.
    ///
    /// # Safety
    /// The input is at the cell's record.
    #[inline]
    unsafe fn fill_plain(&self, cell: CellPtr, input: &mut Reader<'_>) -> bool {
        let len = input.read::<usize>() * 8;
        let mut bytes = input.take(len);
        let Some(&id) = bytes.first_chunk() else { return false };
        let id = u32::from_ne_bytes(id);
        let has_extra = id == kind::STRING || id >= kind::FIRST_SHAPE;
        let extra = has_extra.then(|| bytes.split_off(bytes.len() - 8..)).flatten();
        let extra = extra.map(|extra| decode(Reader::new(extra).read(), input));
        // SAFETY: the cell is as large as the one that was saved, and the words are where they were.
        unsafe {
            cell.as_ptr().cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            for index in value_words(cell, |_| bytes.len() / 8).into_iter().flatten() {
                word(cell, index).update(|word| decode(word, input));
            }
            match extra {
                Some(anchor) if id == kind::STRING => {
                    word(cell, STRING_CHARS).update(|offset| anchor + offset)
                }
                Some(shape) => cell.id.set(self.heap.id_of(CellPtr::from_raw(shape as *const _))),
                None => {}
            }
        }
        true
    }

    /// Tells the tables that hold a plain cell weakly about it, and a view where its bytes now are.
    #[inline]
    fn settle_plain(&self, value: Value) {
        if let Some(atom) = value.as_string().filter(|string| string.is_atom()) {
            self.strings.atoms.adopt(atom);
        } else if let Some(symbol) =
            value.as_symbol().filter(|symbol| symbol.kind() == SymbolKind::Registered)
        {
            (self.libraries.standard.register_symbol)(self, symbol);
        } else if let Some(compound) = value.as_compound() {
            compound.adopt(self);
        } else if let Some(view) = View::from_value(value) {
            view.find_bytes();
        }
    }
}
