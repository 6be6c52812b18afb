//! The runtime-wide caches from a shape and a key to a property. The runtime functions probe them
//! first, and so do the stubs of sites that have seen too many shapes.
//!
//! A line holds only while its epoch is the current one. The epoch moves on when a prototype gains,
//! loses or redefines a property, and at each major collection, so lines keep nothing alive.

use std::cell::Cell;

use colobus_abi::layout::{LINE_BITS, LINE_MULTIPLIER};
use colobus_abi::{FieldType, Location};

use crate::{Attributes, Cx, History, Key, Object, Value};

const LINES: usize = 1 << LINE_BITS;

#[repr(C, align(8))]
pub struct Line {
    /// The epoch, with the shape's id in its low half.
    pub(crate) tag: Cell<u64>,
    pub(crate) key: Cell<u64>,
    /// For a load, the prototype that has the property, unless the receiver does.
    pub(crate) holder: Cell<Option<Object>>,
    /// For a load, zero if the property is missing. For a store, the field type is in bits 1 and 2.
    pub(crate) location: Cell<u32>,
    /// For a store, the receiver's shape afterwards.
    pub(crate) next_shape: Cell<u32>,
}

#[repr(C)]
pub(crate) struct Lines {
    /// A multiple of `1 << 32`.
    pub(crate) epoch: Cell<u64>,
    pub(crate) loads: Box<[Line; LINES]>,
    pub(crate) stores: Box<[Line; LINES]>,
    /// Some line was filled in this epoch. Until one is, forgetting need not touch their pages.
    is_in_use: Cell<bool>,
}

/// A location and a field type in one number, whose low bits are free for it.
#[inline]
pub(crate) fn pack(location: Location, ty: FieldType) -> u32 {
    location.0 | (ty as u32) << 1
}

#[inline]
pub(crate) fn unpack(packed: u32) -> (Location, FieldType) {
    (Location(packed & !6), FieldType::from_index(packed as usize >> 1 & 3))
}

impl Lines {
    pub fn new() -> Lines {
        // SAFETY: a line of zeros is valid, and matches nothing. Pages that stay unused cost nothing.
        let lines = || unsafe { Box::new_zeroed().assume_init() };
        Lines { epoch: Cell::new(0), loads: lines(), stores: lines(), is_in_use: Cell::new(false) }
    }

    #[inline]
    fn index(shape: u32, key: Key) -> usize {
        (shape.wrapping_add(key.bits() as u32).wrapping_mul(LINE_MULTIPLIER) >> (32 - LINE_BITS)) as usize
    }

    #[inline]
    fn probe<'a>(&self, lines: &'a [Line; LINES], shape: u32, key: Key) -> Option<&'a Line> {
        let line = &lines[Self::index(shape, key)];
        (line.tag.get() == self.epoch.get() | u64::from(shape) && line.key.get() == key.bits())
            .then_some(line)
    }

    fn claim<'a>(&self, lines: &'a [Line; LINES], shape: u32, key: Key) -> &'a Line {
        let line = &lines[Self::index(shape, key)];
        self.is_in_use.set(true);
        line.tag.set(self.epoch.get() | u64::from(shape));
        line.key.set(key.bits());
        line
    }

    pub fn clear(&self) {
        self.is_in_use.set(false);
        self.epoch.set(self.epoch.get().wrapping_add(1 << 32));
        if self.epoch.get() == 0 {
            for line in self.loads.iter().chain(&*self.stores) {
                line.tag.set(0);
            }
        }
    }

    pub fn forget(&self, shape: u32, key: Key) {
        for lines in [&self.loads, &self.stores].into_iter().filter(|_| self.is_in_use.get()) {
            if let Some(line) = self.probe(lines, shape, key) {
                line.tag.set(0);
            }
        }
    }
}

impl Object {
    /// A named data property, own or inherited, or undefined for a missing one, if the cache knows.
    #[inline]
    pub(crate) fn cached_load(self, cx: &Cx, key: Key) -> Option<Value> {
        let line = cx.lines.probe(&cx.lines.loads, self.shape_id(), key)?;
        Some(match line.location.get() {
            0 => Value::UNDEFINED,
            // SAFETY: the line is current, so the holder has the property there.
            location => unsafe { line.holder.get().unwrap_or(self).load(Location(location)) },
        })
    }

    /// Like [`Object::cached_load`], by searching, after which the cache knows. A missing key is
    /// remembered only if it `is_constant`, since it must then be kept until the next major collection.
    pub(crate) fn load_and_cache(self, cx: &Cx, key: Key, is_constant: bool) -> Option<Value> {
        let name = key.as_name()?.as_cell()?;
        let may_cache = cx.journal().is_none_or(|journal| journal.note_lookup(cx, self, key));
        let mut holder = self;
        let found = loop {
            if holder.exotic_for(cx, key).is_some() {
                return None;
            }
            match (holder.find_named(cx, key), holder.shape(cx).prototype()) {
                (Some(property), _) if property.attributes.contains(Attributes::ACCESSOR) => return None,
                (None, Some(_)) if cx.is_interrupt_requested() => return None,
                (None, Some(parent)) => holder = parent,
                (found, _) => break found,
            }
        };
        if may_cache && (found.is_some() || is_constant) {
            cx.heap.tenure(name);
            let line = cx.lines.claim(&cx.lines.loads, self.shape_id(), key);
            line.holder.set((holder != self).then_some(holder));
            line.location.set(found.map_or(0, |property| property.location.0));
        }
        Some(found.map_or(Value::UNDEFINED, |property| holder.read_named(property).value))
    }

    /// Assigns to a named property, if the cache knows how.
    #[inline]
    pub(crate) fn cached_store(self, cx: &Cx, key: Key, value: Value) -> bool {
        let Some(line) = cx.lines.probe(&cx.lines.stores, self.shape_id(), key) else { return false };
        let (location, ty) = unpack(line.location.get());
        let fits = value.fits(ty);
        if fits {
            // SAFETY: the line is current, and was made for a store that needs no more room.
            unsafe {
                self.store(cx, location, value);
                self.set_shape_id(line.next_shape.get());
            }
        }
        fits
    }

    /// Assigns to a named property if that only overwrites or adds data, after which the cache knows.
    /// An object whose keys are not constant is probably a map, and is quick to become a dictionary.
    pub(crate) fn store_and_cache(self, cx: &Cx, key: Key, value: Value, is_constant: bool) -> bool {
        if key.as_index().is_some() || self.exotic_for(cx, key).is_some() {
            return false;
        }
        let may_cache = cx.journal().is_none_or(|journal| journal.note_lookup(cx, self, key));
        let own = self.find_named(cx, key);
        let before = self.shape(cx);
        match own {
            Some(own) if own.attributes.contains(Attributes::WRITABLE) => self.write_named(cx, own, value),
            None if self.ordinary_is_extensible() && self.lets_assignment_add(cx, key) => {
                if !is_constant
                    && !before.is_unique
                    && before.count() >= crate::tuning::MAX_SHARED_COMPUTED_PROPERTIES
                {
                    self.make_unique(cx);
                }
                self.add(cx, key, value, Attributes::DEFAULT);
            }
            _ => return false,
        }
        let after = self.shape(cx);
        let repeatable = match own {
            Some(_) => after.find(key).filter(|own| own.history.contains(History::MUTATED)),
            None => after.parent().filter(|&parent| parent == before).and_then(|_| after.last_property()),
        };
        if let Some(property) =
            repeatable.filter(|property| may_cache && (own.is_some() || !property.location.needs_growth()))
        {
            let line = cx.lines.claim(&cx.lines.stores, before.id(), key);
            line.location.set(pack(property.location, property.ty));
            line.next_shape.set(after.id());
        }
        true
    }

    /// Whether nothing that the object inherits stands in the way of an assignment adding this key.
    pub(crate) fn lets_assignment_add(self, cx: &Cx, key: Key) -> bool {
        let mut next = self.shape(cx).prototype();
        while let Some(ancestor) = next {
            if ancestor.exotic_for(cx, key).is_some() {
                return false;
            } else if let Some(inherited) = ancestor.find_named(cx, key) {
                return inherited.attributes.contains(Attributes::WRITABLE);
            }
            next = ancestor.shape(cx).prototype();
        }
        true
    }
}
