//! The weak table in which each compound is found by its contents. Compaction moves none that it holds.

use std::cell::RefCell;

use colobus_abi::cell::kind;
use colobus_gc::{Header, Trace, Tracer};
use hashbrown::HashTable;

use super::{Compound, CompoundCell, HOLDS_SYMBOL};
use crate::string::widen;
use crate::{Cx, Extension, Unpacked, Value};

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    hash: u32,
    compound: Compound,
}

#[derive(Default)]
struct Interned {
    all: RefCell<HashTable<Entry>>,
    /// Those made since the last collection, which are all that a minor one can free.
    young: RefCell<Vec<Entry>>,
}

impl Trace for Interned {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if tracer.is_major() {
            tracer.count_external(self.all.borrow().allocation_size());
        }
    }
}

impl Extension for Interned {
    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        let (mut all, young) = (self.all.borrow_mut(), self.young.take());
        let is_live = |entry: &Entry| tracer.is_live(entry.compound.0.erase());
        if tracer.is_major() {
            all.retain(|entry| is_live(entry));
            let roomy = all.len() * 2;
            return all.shrink_to(roomy, |entry| widen(entry.hash));
        }
        for dead in young.iter().filter(|entry| !is_live(entry)) {
            _ = all.find_entry(widen(dead.hash), |entry| entry == dead).map(|found| found.remove());
        }
    }
}

/// The form in which a compound keeps a value. Only the first call for a string can allocate.
fn normal(cx: &Cx, value: Value) -> Value {
    match value.as_number() {
        Some(number) => Value::number(number),
        None => value.as_string().map_or(value, |string| string.intern(cx).into()),
    }
}

/// What a twin has in place of a value.
fn unsigned(value: Value) -> Value {
    match value.as_compound() {
        Some(compound) => compound.twin().into(),
        None if value == Value::double(-0.0) => Value::int32(0),
        None => value,
    }
}

fn mix(cx: &Cx, hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * u128::from(cx.hash_seed());
    (product >> 64) as u64 ^ product as u64
}

/// It does not depend on any address, so it outlasts compaction and heap images.
fn hash_of(cx: &Cx, item: Value) -> u64 {
    match item.unpack() {
        Unpacked::String(atom) => atom.hash(cx).into(),
        Unpacked::Symbol(symbol) => symbol.hash().into(),
        Unpacked::Compound(compound) => compound.0.hash.into(),
        Unpacked::BigInt(big) => big
            .digits()
            .iter()
            .fold(mix(cx, 1, big.is_negative().into()), |hash, &digit| mix(cx, hash, digit)),
        _ => item.bits(),
    }
}

fn is_same(kept: Value, item: Value) -> bool {
    kept == item || kept.as_bigint().zip(item.as_bigint()).is_some_and(|(kept, item)| kept.equals(item))
}

impl Compound {
    /// A tuple, or with `keys` a record. `item` gives the same primitive each time for each index below
    /// `len`, and does not allocate. The length is modest, or room has been reserved.
    pub(crate) fn new(
        cx: &Cx,
        keys: Option<Compound>,
        len: usize,
        item: impl Fn(usize) -> Value,
    ) -> Compound {
        let keys = keys.map_or(Value::UNDEFINED, Value::from);
        let is_signed = (0..len).map(&item).any(|item| unsigned(item) != item);
        let twin = is_signed.then(|| Compound::intern(cx, keys, None, len, |index| unsigned(item(index))));
        Compound::intern(cx, keys, twin, len, item)
    }

    fn intern(
        cx: &Cx,
        keys: Value,
        twin: Option<Compound>,
        len: usize,
        item: impl Fn(usize) -> Value,
    ) -> Compound {
        let items = || (0..len).map(|index| normal(cx, item(index)));
        let start = mix(cx, cx.hash_seed() ^ len as u64, hash_of(cx, keys));
        let hash = (items().fold(start, |hash, item| mix(cx, hash, hash_of(cx, item))) >> 32) as u32;
        let is_wanted = |entry: &Entry| {
            let kept = entry.compound.items();
            entry.hash == hash
                && (entry.compound.0.keys, kept.len()) == (keys, len)
                && kept.iter().zip(items()).all(|(&kept, item)| is_same(kept, item))
        };
        let found = cx.extension::<Interned>().all.borrow().find(widen(hash), is_wanted).copied();
        found.map(|entry| entry.compound).unwrap_or_else(|| {
            let is_symbolic = |item: Value| {
                item.as_symbol().is_some() || item.as_compound().is_some_and(Compound::holds_symbol)
            };
            let id = if keys.is_undefined() { kind::TUPLE } else { kind::RECORD };
            let header = Header::new(id, [0, 0, if items().any(is_symbolic) { HOLDS_SYMBOL } else { 0 }]);
            let head = CompoundCell { header, len: len as u32, hash, twin: Value::UNDEFINED, keys };
            let compound = Compound(cx.allocate(head, size_of::<CompoundCell>() + len * size_of::<Value>()));
            // SAFETY: the cell is new, and has room for the items, which hashing has already made atoms.
            unsafe {
                let cell = compound.0.as_ptr();
                (*cell).twin = twin.unwrap_or(compound).into();
                items()
                    .enumerate()
                    .for_each(|(index, item)| cell.add(1).cast::<Value>().add(index).write(item));
            }
            compound.adopt(cx);
            compound
        })
    }

    /// Adds a compound that is in no table: a new one, or one from a heap image.
    pub(crate) fn adopt(self, cx: &Cx) {
        let (table, entry) = (cx.extension::<Interned>(), Entry { hash: self.0.hash, compound: self });
        cx.heap.note_external(size_of::<Entry>() * 2);
        table.all.borrow_mut().insert_unique(widen(entry.hash), entry, |entry| widen(entry.hash));
        table.young.borrow_mut().push(entry);
    }
}
