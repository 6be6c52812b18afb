//! The insertion-ordered hash table behind Map and Set, in two lists on the heap.
//!
//! The *entries* are keys, each followed in a Map by its value, in the order they were added. A removed
//! key leaves a hole. When the list is full, the others move to a new list, which the old one names in
//! its first slot: a [`Cursor`] that is left behind counts the holes before it and follows.
//!
//! The *index* is probed linearly, and each word holds a hash above an entry's position. A table with
//! few entries has none, and is searched in order.

use colobus_vm::{Class, Cx, Gc, JsResult, List, Object, Value};

const ENTRIES: u32 = 0;
const INDEX: u32 = 1;
pub const SIZE: u32 = 2;
/// The position before which there are only holes, so that a table can serve as a queue.
const FRONT: u32 = 3;

const SUCCESSOR: usize = 0;
const FIRST_ENTRY: usize = 1;

const FIRST_CAPACITY: usize = 4;
const MAX_UNINDEXED: usize = 8;

type Entries = Gc<List<Value>>;

/// A Map or a Set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Table(pub Object);

/// The one form of a key: SameValueZero is then identity, except among strings, BigInts and compounds.
#[inline]
pub fn canonical(key: Value) -> Value {
    if key.is_int32() { key } else { key.as_number().map_or(key, |number| Value::number(number + 0.0)) }
}

#[inline]
fn is_same(cx: &Cx, key: Value, other: Value) -> bool {
    key == other || key.is_cell() && !key.is_object() && key.strict_equals(cx, other)
}

/// An object that was never hashed is in no index.
#[inline]
fn existing_hash(cx: &Cx, key: Value) -> Option<u32> {
    let spread = |bits: u64| (bits ^ bits >> 32).wrapping_mul(cx.hash_seed());
    let bits = if !key.is_cell() {
        key.bits()
    } else if let Some(text) = key.as_string() {
        text.hash(cx).into()
    } else if let Some(object) = key.as_object() {
        object.existing_hash()?.into()
    } else if let Some(big) = key.as_bigint() {
        big.digits().iter().fold(big.is_negative().into(), |hash: u64, digit| spread(hash) ^ digit)
    } else if let Some(compound) = key.as_compound() {
        compound.hash().into()
    } else {
        key.as_symbol()?.hash().into()
    };
    Some((spread(spread(bits)) >> 32) as u32)
}

#[inline]
fn hash(cx: &Cx, key: Value) -> u32 {
    key.as_object().inspect(|object| _ = object.hash(cx));
    existing_hash(cx, key).expect("every key can be hashed")
}

/// Its length is a power of two, and at least half of its words are zero.
#[derive(Clone, Copy)]
struct Index(Gc<List<u64>>);

impl Index {
    fn new(cx: &Cx, capacity: usize) -> JsResult<Index> {
        let len = (capacity * 2).next_power_of_two();
        let words = List::try_with_capacity(cx, len)?;
        words.extend(cx, std::iter::repeat_n(0, len));
        Ok(Index(words))
    }

    #[inline]
    fn wrap(self, slot: usize) -> usize {
        slot & (self.0.len() - 1)
    }

    /// The slot and the position of the entry that `is_wanted`, or else the free slot where it belongs.
    #[inline]
    fn probe(self, hash: u32, is_wanted: impl Fn(usize) -> bool) -> (usize, Option<usize>) {
        let mut slot = self.wrap(hash as usize);
        loop {
            match self.0.at(slot) {
                0 => return (slot, None),
                word if (word >> 32) as u32 == hash && is_wanted(word as u32 as usize) => {
                    return (slot, Some(word as u32 as usize));
                }
                _ => slot = self.wrap(slot + 1),
            }
        }
    }

    #[inline]
    fn insert(self, cx: &Cx, hash: u32, position: usize) {
        self.0.set(cx, self.probe(hash, |_| false).0, u64::from(hash) << 32 | position as u64);
    }

    /// Frees a slot, and moves up the words that probed past it.
    fn remove(self, cx: &Cx, mut gap: usize) {
        let mut slot = self.wrap(gap + 1);
        while let word @ 1.. = self.0.at(slot) {
            if self.wrap(slot.wrapping_sub((word >> 32) as usize)) >= self.wrap(slot.wrapping_sub(gap)) {
                self.0.set(cx, gap, word);
                gap = slot;
            }
            slot = self.wrap(slot + 1);
        }
        self.0.set(cx, gap, 0);
    }
}

fn new_entries(cx: &Cx, values: usize) -> JsResult<Entries> {
    List::try_with_capacity(cx, FIRST_ENTRY + values)
        .inspect(|list| list.extend(cx, [Value::UNDEFINED].into_iter()))
}

#[inline]
fn stride_of(class: Class) -> usize {
    1 + usize::from(class == Class::Map)
}

impl Table {
    pub fn new(cx: &Cx, class: Class, prototype: Object) -> JsResult<Table> {
        let entries = Value::cell(new_entries(cx, FIRST_CAPACITY * stride_of(class))?);
        Ok(Table(Object::new(
            cx,
            class,
            Some(prototype),
            &[entries, Value::UNDEFINED, 0.into(), FIRST_ENTRY.into()],
        )))
    }

    #[inline]
    fn stride(self) -> usize {
        stride_of(self.0.class())
    }

    #[inline]
    fn entries(self) -> Entries {
        self.0.field(ENTRIES).as_list().expect("a table has entries")
    }

    #[inline]
    fn index(self) -> Option<Index> {
        self.0.field(INDEX).as_words().map(Index)
    }

    #[inline]
    pub fn size(self) -> usize {
        self.0.field(SIZE).as_index().unwrap_or(0)
    }

    #[inline]
    fn front(self) -> usize {
        self.0.field(FRONT).as_index().unwrap_or(FIRST_ENTRY)
    }

    /// The slot in the index, if there is one, and the position of a key's entry.
    #[inline]
    fn find(self, cx: &Cx, key: Value) -> Option<(usize, usize)> {
        let (key, entries) = (canonical(key), self.entries());
        let is_wanted = |position| is_same(cx, key, entries.at(position));
        let (slot, position) = match self.index() {
            Some(index) => index.probe(existing_hash(cx, key)?, is_wanted),
            None => (0, (FIRST_ENTRY..entries.len()).step_by(self.stride()).find(|&at| is_wanted(at))),
        };
        Some((slot, position?))
    }

    #[inline]
    pub fn has(self, cx: &Cx, key: Value) -> bool {
        self.find(cx, key).is_some()
    }

    /// In a Set, each key is its own value.
    #[inline]
    pub fn get(self, cx: &Cx, key: Value) -> Option<Value> {
        self.find(cx, key).map(|(_, position)| self.entries().at(position + self.stride() - 1))
    }

    #[inline]
    pub fn add(self, cx: &Cx, key: Value) -> JsResult<()> {
        if self.has(cx, key) { Ok(()) } else { self.append(cx, [canonical(key)]) }
    }

    #[inline]
    pub fn set(self, cx: &Cx, key: Value, value: Value) -> JsResult<()> {
        let Some((_, position)) = self.find(cx, key) else { return self.append(cx, [canonical(key), value]) };
        self.entries().set(cx, position + 1, value);
        Ok(())
    }

    #[inline]
    fn append<const STRIDE: usize>(self, cx: &Cx, entry: [Value; STRIDE]) -> JsResult<()> {
        if self.entries().len() + STRIDE > self.entries().capacity() {
            self.rebuild(cx)?;
        }
        if let Some(index) = self.index() {
            index.insert(cx, hash(cx, entry[0]), self.entries().len());
        }
        self.entries().extend(cx, entry.into_iter());
        self.0.set_field(cx, SIZE, (self.size() + 1).into());
        Ok(())
    }

    /// Returns whether the key was there.
    pub fn remove(self, cx: &Cx, key: Value) -> JsResult<bool> {
        let Some((slot, position)) = self.find(cx, key) else { return Ok(false) };
        self.index().inspect(|index| index.remove(cx, slot));
        (position..position + self.stride()).for_each(|at| self.entries().set(cx, at, Value::HOLE));
        self.0.set_field(cx, SIZE, (self.size() - 1).into());
        if position == self.front() {
            let holes = self.entries().items()[position..].iter().take_while(|item| item.get().is_hole());
            self.0.set_field(cx, FRONT, (position + holes.count()).into());
        }
        if (self.size() + MAX_UNINDEXED) * self.stride() * 4 < self.entries().len() {
            self.rebuild(cx)?;
        }
        Ok(true)
    }

    pub fn clear(self, cx: &Cx) -> JsResult<()> {
        let (old, fresh) = (self.entries(), new_entries(cx, FIRST_CAPACITY * self.stride())?);
        old.truncate(FIRST_ENTRY);
        self.0.set_field(cx, SIZE, 0.into());
        self.install(cx, fresh, None);
        Ok(())
    }

    /// Moves the entries to lists with room for as many again.
    #[cold]
    fn rebuild(self, cx: &Cx) -> JsResult<()> {
        let (old, stride) = (self.entries(), self.stride());
        let capacity = (self.size() * 2).max(FIRST_CAPACITY);
        // The list may get more room than was asked for, which the index must cover too.
        let entries = new_entries(cx, capacity * stride)?;
        let room = (entries.capacity() - FIRST_ENTRY) / stride;
        let index = (capacity > MAX_UNINDEXED).then(|| Index::new(cx, room * 3 / 4)).transpose()?;
        let kept = old.items()[FIRST_ENTRY..].chunks_exact(stride).filter(|entry| !entry[0].get().is_hole());
        let has_holes = old.len() != FIRST_ENTRY + self.size() * stride;
        // With no holes the positions stay, so the old index has all that the new one needs.
        let reusable = self.index().filter(|_| !has_holes);
        for entry in kept {
            if let (Some(index), None) = (index, reusable) {
                cx.poll()?;
                index.insert(cx, hash(cx, entry[0].get()), entries.len());
            }
            entries.extend(cx, entry.iter().map(|field| field.get()));
        }
        if let (Some(index), Some(old)) = (index, reusable) {
            let words = old.0.iter().filter(|&word| word != 0);
            words.for_each(|word| index.insert(cx, (word >> 32) as u32, word as u32 as usize));
        }
        self.install(cx, entries, index);
        Ok(())
    }

    fn install(self, cx: &Cx, entries: Entries, index: Option<Index>) {
        self.entries().set(cx, SUCCESSOR, Value::cell(entries));
        self.0.set_field(cx, FRONT, FIRST_ENTRY.into());
        self.0.set_field(cx, ENTRIES, Value::cell(entries));
        self.0.set_field(cx, INDEX, index.map_or(Value::UNDEFINED, |index| Value::cell(index.0)));
    }

    pub fn cursor(self) -> Cursor {
        Cursor { entries: self.entries(), position: self.front(), stride: self.stride() }
    }
}

/// Gives keys and values in order, whatever is added or removed meanwhile.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub entries: Entries,
    /// Where to look next, which is just after any entry that it has given.
    pub position: usize,
    pub stride: usize,
}

impl Cursor {
    /// Moves to the list that the table now has.
    #[inline]
    pub fn catch_up(&mut self) {
        while let Some(successor) = self.entries.at(SUCCESSOR).as_list() {
            self.position = self.entries.iter().take(self.position).filter(|value| !value.is_hole()).count();
            self.entries = successor;
        }
    }
}

impl Iterator for Cursor {
    type Item = (Value, Value);

    #[inline]
    fn next(&mut self) -> Option<(Value, Value)> {
        self.catch_up();
        while self.position < self.entries.len() {
            let key = self.entries.at(self.position);
            self.position += self.stride;
            if !key.is_hole() {
                return Some((key, self.entries.at(self.position - 1)));
            }
        }
        None
    }
}
