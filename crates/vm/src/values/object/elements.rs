//! Dense indexed properties, in a list with holes. Unless they are fixed, all are writable, enumerable and configurable.
//!
//! An array's length is its list's length. An object with dense, writable elements is extensible.

use colobus_abi::cell::object_flags as flags;
use colobus_abi::value::DOUBLE_HOLE;
use colobus_abi::{Class, Elements};
use colobus_gc::Gc;

use crate::{Cx, JsResult, List, Object, Value, tuning};

/// A view of dense elements, good until they next grow or change kind.
#[derive(Clone, Copy)]
pub enum Dense {
    Values(Gc<List<Value>>),
    Doubles(Gc<List<f64>>),
}

const HOLE: f64 = f64::from_bits(DOUBLE_HOLE);

#[inline]
pub(super) fn unboxed(value: Value) -> f64 {
    value.as_number().unwrap_or(HOLE)
}

#[inline]
fn boxed(double: f64) -> Value {
    match colobus_abi::value::exact_int32(double) {
        Some(int) => Value::int32(int),
        None if double.to_bits() == DOUBLE_HOLE => Value::HOLE,
        // A NaN keeps its sign, as it does when a stub reads it.
        None if double.abs().to_bits() == colobus_abi::value::CANONICAL_NAN => Value::arithmetic(double),
        None => Value::double(double),
    }
}

impl Dense {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Dense::Values(list) => list.len(),
            Dense::Doubles(list) => list.len(),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The element, unless it is a hole or past the end.
    #[inline]
    pub fn get(self, index: usize) -> Option<Value> {
        let element = match self {
            Dense::Values(list) => list.items().get(index)?.get(),
            Dense::Doubles(list) => boxed(list.items().get(index)?.get()),
        };
        (!element.is_hole()).then_some(element)
    }

    /// Every element, with the hole for a missing one.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator {
        (0..self.len()).map(move |index| self.get(index).unwrap_or(Value::HOLE))
    }

    /// Stores a value that the kind admits.
    #[inline]
    pub(super) fn set(self, cx: &Cx, index: usize, value: Value) {
        match self {
            Dense::Values(list) => list.set(cx, index, value),
            Dense::Doubles(list) => list.set(cx, index, unboxed(value)),
        }
    }

    #[inline]
    fn extend(self, cx: &Cx, values: impl ExactSizeIterator<Item = Value>) {
        match self {
            Dense::Values(list) => list.extend(cx, values),
            Dense::Doubles(list) => list.extend(cx, values.map(unboxed)),
        }
    }

    /// Like `extend`, for a number of values that a script chose.
    #[inline]
    pub(super) fn try_extend(self, cx: &Cx, values: impl ExactSizeIterator<Item = Value>) -> JsResult<()> {
        match self {
            Dense::Values(list) => list.try_extend(cx, values),
            Dense::Doubles(list) => list.try_extend(cx, values.map(unboxed)),
        }
    }

    /// Whether an element is missing.
    pub fn has_hole(self, cx: &Cx) -> JsResult<bool> {
        let hole = match self {
            Dense::Values(list) => list.position(cx, 0..list.len(), Value::is_hole)?,
            Dense::Doubles(list) => list.position(cx, 0..list.len(), |item| item.to_bits() == DOUBLE_HOLE)?,
        };
        Ok(hole.is_some())
    }

    /// Like `slice::copy_within`.
    pub fn copy_within(self, cx: &Cx, from: std::ops::Range<usize>, to: usize) -> JsResult<()> {
        match self {
            Dense::Values(list) => list.copy_within(cx, from, to),
            Dense::Doubles(list) => list.copy_within(cx, from, to),
        }
    }

    #[inline]
    pub fn truncate(self, len: usize) {
        match self {
            Dense::Values(list) => list.truncate(len),
            Dense::Doubles(list) => list.truncate(len),
        }
    }

    #[inline]
    pub(super) fn as_value(self) -> Value {
        match self {
            Dense::Values(list) => Value::cell(list),
            Dense::Doubles(list) => Value::cell(list),
        }
    }

    /// A list of a kind that admits the values, with room for `capacity`. The iterator must not allocate.
    #[inline]
    pub(super) fn collect(
        cx: &Cx,
        kind: Elements,
        capacity: usize,
        values: impl ExactSizeIterator<Item = Value>,
    ) -> Dense {
        let dense = match capacity {
            0 => return Dense::Values(cx.empty_list()),
            _ if kind.intersects(Elements::DOUBLE) => Dense::Doubles(List::with_capacity(cx, capacity)),
            _ => Dense::Values(List::with_capacity(cx, capacity)),
        };
        dense.extend(cx, values);
        dense
    }

    /// Like `collect`, for a number of values that a script chose.
    pub(super) fn try_collect(
        cx: &Cx,
        kind: Elements,
        values: impl ExactSizeIterator<Item = Value>,
    ) -> JsResult<Dense> {
        cx.reserve(values.len() * size_of::<Value>())?;
        let dense = Dense::collect(cx, kind, values.len(), std::iter::empty());
        dense.try_extend(cx, values)?;
        Ok(dense)
    }
}

impl Value {
    /// The least kind of array that can hold this value, or this hole.
    #[inline]
    pub fn elements_kind(self) -> Elements {
        if self.is_int32() {
            Elements::PACKED_INT32
        } else if let Some(number) = self.as_number() {
            if Value::number(number).is_int32() { Elements::PACKED_INT32 } else { Elements::PACKED_DOUBLE }
        } else if self.is_hole() {
            Elements::HOLEY_INT32
        } else {
            Elements::PACKED_ANY
        }
    }

    /// The value as an array of this kind keeps it: whole doubles become int32s where they must.
    #[inline]
    pub(super) fn for_kind(self, kind: Elements) -> Value {
        if self.is_int32() || !kind.intersects(Elements::INT32) {
            self
        } else {
            self.as_number().map_or(self, Value::number)
        }
    }
}

impl Object {
    /// The list or the sparse map, or undefined.
    #[inline]
    pub(super) fn backing(self) -> Value {
        if self.class() == Class::Array {
            self.internal(0)
        } else {
            self.0.slots.get().map_or(Value::UNDEFINED, |slots| slots.elements.get())
        }
    }

    /// `kind` is `NONE` for a sparse map.
    #[inline]
    pub(super) fn set_backing(self, cx: &Cx, kind: Elements, backing: Value) {
        if self.class() == Class::Array {
            self.set_internal(cx, 0, backing);
        } else {
            if let Some(prototype) = self.shape(cx).prototype().filter(|_| kind != Elements::NONE) {
                prototype.shape(cx).rely_on_plainness(cx);
            }
            let slots = self.ensure_slots(cx);
            slots.elements.set(&cx.heap, slots, backing);
        }
        self.set_kind(kind);
        self.set_flag(flags::SPARSE, kind == Elements::NONE);
    }

    #[inline]
    pub(super) fn set_kind(self, kind: Elements) {
        // SAFETY: this module changes the kind together with the list.
        unsafe { self.0.header.bytes[1].set(kind.0) };
    }

    #[inline]
    pub fn dense(self) -> Option<Dense> {
        let kind = self.elements_kind();
        // SAFETY: the kind says what the list holds. The shared empty list serves for either.
        unsafe {
            if kind.intersects(Elements::BOXED) {
                Some(Dense::Values(Gc::from_raw(self.internal(0).bits() as *const _)))
            } else if kind.intersects(Elements::DOUBLE) {
                Some(Dense::Doubles(Gc::from_raw(self.internal(0).bits() as *const _)))
            } else {
                (kind == Elements::OBJECT)
                    .then(|| Dense::Values(Gc::from_raw(self.backing().bits() as *const _)))
            }
        }
    }

    /// A dense element, if there is one at this index.
    #[inline]
    pub fn dense_element(self, index: usize) -> Option<Value> {
        self.dense()?.get(index)
    }

    /// The elements of an array in which holes are certain to read as undefined, and whose methods
    /// may therefore work on the list directly.
    #[inline]
    pub fn fast_elements(self, cx: &Cx) -> Option<Dense> {
        self.readable_elements(cx).filter(|_| self.elements_kind().intersects(Elements::WRITABLE))
    }

    /// The dense elements of any object, if a hole in them is certain to read as undefined.
    #[inline]
    pub fn readable_elements(self, cx: &Cx) -> Option<Dense> {
        self.dense().filter(|_| self.has_plain_holes(cx))
    }

    /// Whether an object with dense elements certainly inherits none.
    #[inline]
    fn has_plain_holes(self, cx: &Cx) -> bool {
        cx.fuses.no_indexed_prototypes.is_intact() || self.shape(cx).inherits_no_indices(cx)
    }

    /// Gives a new object that is neither an array nor exotic its first elements.
    pub fn init_elements(self, cx: &Cx, values: &[Value]) {
        let dense = Dense::collect(cx, Elements::OBJECT, values.len(), values.iter().copied());
        self.set_backing(cx, Elements::OBJECT, dense.as_value());
    }

    pub fn has_elements(self) -> bool {
        self.dense().is_some_and(|dense| !dense.is_empty())
            || self.sparse().is_some_and(|sparse| !sparse.borrow().map.is_empty())
    }

    /// Moves writable dense elements to a kind that includes `wanted`.
    #[inline]
    pub fn generalize(self, cx: &Cx, wanted: Elements) -> JsResult<Dense> {
        let kind = self.elements_kind();
        if kind != Elements::OBJECT && kind.join(wanted) != kind {
            self.change_kind(cx, kind.join(wanted))?;
        }
        Ok(self.dense().expect("the elements are dense"))
    }

    fn change_kind(self, cx: &Cx, kind: Elements) -> JsResult<()> {
        let old = self.dense().expect("the elements are dense");
        if kind.intersects(Elements::DOUBLE) == matches!(old, Dense::Doubles(_)) {
            self.set_kind(kind);
        } else {
            self.set_backing(cx, kind, Dense::try_collect(cx, kind, old.iter())?.as_value());
        }
        Ok(())
    }

    /// Overwrites a dense element or a hole within the length.
    #[inline]
    pub fn set_dense(self, cx: &Cx, index: usize, value: Value) -> JsResult<()> {
        let dense = self.generalize(cx, value.elements_kind())?;
        dense.set(cx, index, value.for_kind(self.elements_kind()));
        Ok(())
    }

    /// Makes room for `needed` writable dense elements of the present kind.
    #[inline]
    pub fn reserve_elements(self, cx: &Cx, needed: usize) -> JsResult<Dense> {
        let old = self.dense().expect("the elements are dense");
        let new = match old {
            Dense::Values(list) => Dense::Values(list.grown(cx, needed)?),
            Dense::Doubles(list) => Dense::Doubles(list.grown(cx, needed)?),
        };
        if new.as_value() != old.as_value() {
            self.set_backing(cx, self.elements_kind(), new.as_value());
        }
        Ok(new)
    }

    /// Appends to writable dense elements. `kind` admits the values, and the iterator must not allocate.
    #[inline]
    pub fn append_dense(
        self,
        cx: &Cx,
        kind: Elements,
        values: impl ExactSizeIterator<Item = Value>,
    ) -> JsResult<()> {
        let len = self.generalize(cx, kind)?.len();
        let (dense, kind) = (self.reserve_elements(cx, len + values.len())?, self.elements_kind());
        dense.try_extend(cx, values.map(|value| value.for_kind(kind)))
    }

    /// Appends one value, or a hole, to writable dense elements.
    #[inline]
    pub fn push_dense(self, cx: &Cx, value: Value) -> JsResult<()> {
        self.append_dense(cx, value.elements_kind(), std::iter::once(value))
    }

    /// Lengthens writable dense elements with holes.
    pub(super) fn pad_dense(self, cx: &Cx, len: usize) -> JsResult<()> {
        let missing = len - self.dense().map_or(0, Dense::len);
        if missing == 0 {
            return Ok(());
        }
        self.generalize(cx, Elements::HOLEY_INT32)?;
        match self.reserve_elements(cx, len)? {
            Dense::Values(list) => list.try_pad(cx, missing, Value::HOLE),
            Dense::Doubles(list) => list.try_pad(cx, missing, HOLE),
        }
    }

    /// Whether enough of a sample of the first `len` dense elements are present.
    fn looks_filled(self, len: usize) -> bool {
        const SAMPLES: usize = 61;
        let present = (0..SAMPLES).filter_map(|sample| self.dense_element(sample * len / SAMPLES));
        present.count() * tuning::DENSE_RATIO >= SAMPLES
    }

    /// Creates or overwrites an element with the default attributes, if it can be dense. The object
    /// must be allowed to have it.
    pub(super) fn try_put_dense(self, cx: &Cx, index: usize, value: Value) -> JsResult<bool> {
        let len = self.dense().map_or(0, Dense::len);
        let reach = (len + tuning::MAX_ELEMENT_GAP).max((len * 2).min(tuning::MAX_PREALLOCATED_ELEMENTS));
        let is_near = index <= tuning::MAX_ELEMENT_GAP.max(len + tuning::DENSE_RATIO)
            || index <= reach && (len <= tuning::MAX_ELEMENT_GAP || self.looks_filled(len));
        if !is_near || self.has_flag(flags::SPARSE) || self.elements_kind() == Elements::FIXED {
            return Ok(false);
        }
        if self.elements_kind() == Elements::NONE {
            // Stubs would not know to ask an exotic object before adding to its elements.
            if self.exotic().is_some() {
                return Ok(false);
            }
            self.set_backing(cx, Elements::OBJECT, Value::cell(cx.empty_list()));
        }
        if index < len {
            self.set_dense(cx, index, value)?;
        } else {
            self.pad_dense(cx, index)?;
            self.push_dense(cx, value)?;
        }
        Ok(true)
    }

    /// Overwrites an element that an array has, if its kind admits the value as it is.
    #[inline(always)]
    pub fn try_overwrite(self, cx: &Cx, index: usize, value: Value) -> bool {
        let kind = self.elements_kind();
        let is_admitted = kind.intersects(Elements::ANY)
            || kind.intersects(Elements::INT32) && value.is_int32()
            || kind.intersects(Elements::DOUBLE) && value.is_number();
        let Some(dense) = self.dense().filter(|dense| is_admitted && dense.get(index).is_some()) else {
            return false;
        };
        dense.set(cx, index, value);
        true
    }

    /// Does `object[index] = value`, if that is no more than a store to dense elements.
    #[inline]
    pub fn try_set_element(self, cx: &Cx, index: usize, value: Value) -> JsResult<bool> {
        if self.elements_kind() == Elements::FIXED {
            return Ok(self.try_set_fixed(cx, index, value));
        }
        let Some(dense) = self.dense() else { return Ok(false) };
        if dense.get(index).is_some() {
            self.set_dense(cx, index, value)?;
            return Ok(true);
        }
        Ok(self.has_plain_holes(cx) && self.try_put_dense(cx, index, value)?)
    }
}
