//! Indexed properties in general: dense where they can be, and otherwise in a map.

use std::collections::BTreeMap;
use std::ops::Range;

use colobus_abi::cell::object_flags as flags;
use colobus_abi::{Class, Elements};
use colobus_gc::{Guarded, Trace, Tracer};

use super::Dense;
use crate::journal::{Breach, Change};
use crate::{Attributes, Cx, GcVec, JsResult, Key, Object, OwnProperty, Payload, Value, tuning};

/// A generous guess at the bytes that each entry takes.
const ENTRY_BYTES: usize = 40;

pub(crate) struct Sparse {
    pub map: BTreeMap<u32, OwnProperty>,
    /// An array's length, and whether it may change.
    pub length: u32,
    pub is_length_writable: bool,
}

impl Trace for Sparse {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.map.len() * ENTRY_BYTES);
        self.map.values().for_each(|element| element.trace(tracer));
    }
}

impl Object {
    #[inline]
    pub(super) fn sparse(self) -> Option<Payload<Guarded<Sparse>>> {
        self.has_flag(flags::SPARSE).then(|| self.backing().as_payload()).flatten()
    }

    pub(super) fn make_sparse(self, cx: &Cx) -> Payload<Guarded<Sparse>> {
        self.sparse().unwrap_or_else(|| {
            let length = self.dense().map_or(0, Dense::len) as u32;
            let sparse = cx.new_payload(|| {
                let map = (0..length).filter_map(|index| Some((index, self.get_indexed(index)?))).collect();
                Guarded::new(Sparse {
                    map,
                    length,
                    is_length_writable: self.elements_kind() != Elements::FROZEN,
                })
            });
            cx.heap.note_external(sparse.borrow().map.len() * ENTRY_BYTES);
            self.set_backing(cx, Elements::NONE, Value::cell(sparse));
            sparse
        })
    }

    /// A stored indexed property.
    #[inline]
    pub fn get_indexed(self, index: u32) -> Option<OwnProperty> {
        let Some(dense) = self.dense() else { return self.sparse()?.borrow().map.get(&index).copied() };
        let attributes = if self.elements_kind() == Elements::FROZEN {
            Attributes::ENUMERABLE
        } else {
            Attributes::DEFAULT
        };
        Some(OwnProperty::data(dense.get(index as usize)?, attributes))
    }

    /// Creates or replaces an indexed property, without asking whether that is allowed.
    pub fn put_indexed(self, cx: &Cx, index: u32, element: OwnProperty) -> JsResult<()> {
        if self.has_flag(flags::PROTOTYPE) {
            cx.fuses.no_indexed_prototypes.pop(cx, Breach::Runtime(Change::IndexedPrototype));
        }
        let is_frozen = self.elements_kind() == Elements::FROZEN;
        if is_frozen
            || element.attributes == Attributes::DEFAULT
                && self.try_put_dense(cx, index as usize, element.value)?
        {
            return Ok(());
        }
        let payload = self.make_sparse(cx);
        let mut sparse = payload.borrow_mut(&cx.heap, payload);
        sparse.length = sparse.length.max(index + 1);
        let is_new = sparse.map.insert(index, element).is_none();
        let count = sparse.map.len();
        drop(sparse);
        if is_new {
            cx.heap.note_external(ENTRY_BYTES);
            if count.is_power_of_two() && count > 8 {
                cx.reserve(count * ENTRY_BYTES)?;
                self.try_make_dense(cx, &payload.borrow())?;
            }
        }
        Ok(())
    }

    /// Goes back to a list once the map has filled up, as it does when an array is filled from its end.
    fn try_make_dense(self, cx: &Cx, sparse: &Sparse) -> JsResult<()> {
        let (length, is_array) = (sparse.length as usize, self.class() == Class::Array);
        if length <= sparse.map.len() * tuning::DENSE_RATIO
            && sparse.is_length_writable
            && !self.has_flag(flags::NOT_EXTENSIBLE)
            && (is_array || self.exotic().is_none())
            && sparse.map.values().all(|element| element.attributes == Attributes::DEFAULT)
        {
            cx.reserve(length * 8)?;
            let kinds = sparse.map.values().map(|element| element.value.elements_kind());
            let kind =
                if is_array { kinds.fold(Elements::HOLEY_INT32, Elements::join) } else { Elements::OBJECT };
            let element =
                |index| sparse.map.get(&index).map_or(Value::HOLE, |element| element.value.for_kind(kind));
            self.set_backing(
                cx,
                kind,
                Dense::collect(cx, kind, length, (0..sparse.length).map(element)).as_value(),
            );
        }
        Ok(())
    }

    pub(super) fn remove_indexed(self, cx: &Cx, index: u32) {
        match self.sparse() {
            Some(sparse) => _ = sparse.borrow_mut(&cx.heap, sparse).map.remove(&index),
            None => self.set_dense(cx, index as usize, Value::HOLE),
        }
    }

    /// Appends the stored indices, in ascending order.
    pub fn collect_indices(self, cx: &Cx, keys: &mut GcVec<Key>) -> JsResult<()> {
        let mut add = |index: u32| keys.push(cx, Key::index(index));
        match (self.dense(), self.sparse()) {
            (Some(dense), _) => (0..dense.len())
                .filter(|&index| dense.get(index).is_some())
                .try_for_each(|index| add(index as u32)),
            (_, Some(sparse)) => sparse.borrow().map.keys().copied().try_for_each(add),
            _ => Ok(()),
        }
    }

    /// How many indices of a range, from its start or else from its end, the object certainly neither
    /// has nor inherits. It lets loops over a sparse array take time for its elements, not its length.
    #[inline]
    pub fn count_missing(self, cx: &Cx, range: Range<u64>, from_end: bool) -> u64 {
        let is_plain = self.class() == Class::Array || self.exotic().is_none();
        let (Ok(start), Ok(end)) = (u32::try_from(range.start), u32::try_from(range.end)) else { return 0 };
        if !is_plain || !cx.fuses.no_indexed_prototypes.is_intact() || start >= end {
            return 0;
        }
        let (first, last) = match (self.dense(), self.sparse()) {
            (Some(dense), _) if (start as usize) < dense.len() => (start, end.min(dense.len() as u32) - 1),
            (_, Some(sparse)) => {
                let sparse = sparse.borrow();
                let mut stored = sparse.map.range(start..end).map(|(&index, _)| index);
                let Some(nearest) = (if from_end { stored.next_back() } else { stored.next() }) else {
                    return range.end - range.start;
                };
                (nearest, nearest)
            }
            _ => return range.end - range.start,
        };
        if from_end { end - 1 - last } else { first - start }.into()
    }

    /// Whether the object may have stored indexed properties.
    #[inline]
    pub fn may_have_elements(self) -> bool {
        self.elements_kind() != Elements::NONE || self.has_flag(flags::SPARSE)
    }
}

colobus_persist::persist!(struct Sparse { map, length, is_length_writable });
crate::saved!(Guarded<Sparse>);
