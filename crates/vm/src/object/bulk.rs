//! Moving many dense elements at once, for the methods of arrays.

use std::ops::Range;

use colobus_abi::Elements;
use colobus_gc::Field;
use smallvec::SmallVec;

use super::Dense;
use crate::{Cx, GcVec, JsResult, List, Object, Shape, Value};

impl Dense {
    fn range(self, range: Range<usize>) -> impl ExactSizeIterator<Item = Value> {
        range.map(move |index| self.get(index).unwrap_or(Value::HOLE))
    }
}

impl Object {
    /// An array that takes over a list without holes. `properties` are the values of the shape's own.
    #[inline]
    pub fn array_from_list(cx: &Cx, shape: Shape, elements: GcVec, properties: &[Value]) -> Object {
        let mut words = SmallVec::<[Value; 4]>::new();
        words.push(Value::cell(elements.into_list()));
        words.extend_from_slice(properties);
        let array = Object::with_shape(cx, shape, &words);
        array.set_kind(Elements::PACKED_ANY);
        array
    }

    /// An array of the current realm with no elements yet, and room for `capacity` of a writable kind.
    #[inline]
    pub fn array_with_capacity(cx: &Cx, kind: Elements, capacity: usize) -> JsResult<Object> {
        let list = match capacity {
            0 => Value::cell(cx.empty_list()),
            _ if kind.intersects(Elements::DOUBLE) => {
                Value::cell(List::<f64>::try_with_capacity(cx, capacity)?)
            }
            _ => Value::cell(List::<Value>::try_with_capacity(cx, capacity)?),
        };
        let array = Object::with_shape(cx, cx.realm().array_shape(cx), &[list]);
        array.set_kind(kind);
        Ok(array)
    }

    /// The least writable kind that admits this object's dense elements.
    #[inline]
    pub fn writable_kind(self) -> Elements {
        Some(self.elements_kind())
            .filter(|kind| kind.intersects(Elements::WRITABLE))
            .unwrap_or(Elements::HOLEY_ANY)
    }

    /// Appends some of another object's dense elements, holes included, to writable dense elements.
    pub fn append_range(self, cx: &Cx, source: Object, range: Range<usize>) -> JsResult<()> {
        let Some(from) = source.dense().filter(|_| !range.is_empty()) else { return Ok(()) };
        let len = self.generalize(cx, source.writable_kind()).len();
        match (self.reserve_elements(cx, len + range.len())?, from) {
            (Dense::Values(to), Dense::Values(from)) => {
                to.extend(cx, from.items()[range].iter().map(Field::get))
            }
            (Dense::Doubles(to), Dense::Doubles(from)) => {
                to.extend(cx, from.items()[range].iter().map(Field::get))
            }
            _ => self.append_dense(cx, source.writable_kind(), from.range(range))?,
        }
        Ok(())
    }

    /// Replaces a range of an array's writable dense elements with `values`.
    pub fn splice_dense(self, cx: &Cx, removed: Range<usize>, values: &[Value]) -> JsResult<()> {
        let kind =
            values.iter().map(|value| value.elements_kind()).fold(Elements::PACKED_INT32, Elements::join);
        let len = self.generalize(cx, kind).len();
        let added = values.len().saturating_sub(removed.len());
        if added > 0 {
            self.append_dense(cx, kind, std::iter::repeat_n(Value::int32(0), added))?;
        }
        let dense = self.generalize(cx, kind);
        if values.len() != removed.len() {
            dense.copy_within(cx, removed.end..len, removed.start + values.len());
            dense.truncate(len + values.len() - removed.len());
        }
        for (index, &value) in (removed.start..).zip(values) {
            self.set_dense(cx, index, value);
        }
        Ok(())
    }

    /// Overwrites a range of writable dense elements with one value.
    pub fn fill_dense(self, cx: &Cx, range: Range<usize>, value: Value) {
        let dense = self.generalize(cx, value.elements_kind());
        let value = value.for_kind(self.elements_kind());
        range.for_each(|index| dense.set(cx, index, value));
    }

    pub fn reverse_dense(self, cx: &Cx) {
        fn reverse<T: crate::Item>(cx: &Cx, list: &List<T>) {
            for (low, high) in (0..list.len() / 2).zip((0..list.len()).rev()) {
                let lower = list.at(low);
                list.set(cx, low, list.at(high));
                list.set(cx, high, lower);
            }
        }
        match self.dense() {
            Some(Dense::Values(list)) => reverse(cx, &list),
            Some(Dense::Doubles(list)) => reverse(cx, &list),
            None => {}
        }
    }

    /// The first index from `from` on that the object may have or inherit, found without running
    /// JavaScript. It lets loops over a sparse array take time for its elements, not for its length.
    #[inline]
    pub fn next_possible_index(self, cx: &Cx, from: u64) -> u64 {
        let is_plain = self.class() == colobus_abi::Class::Array || self.exotic().is_none();
        let Ok(index) = u32::try_from(from) else { return from };
        if !is_plain || !cx.fuses.no_indexed_prototypes.is_intact() {
            return from;
        }
        let next = match (self.dense(), self.sparse()) {
            (Some(dense), _) => ((index as usize) < dense.len()).then_some(index),
            (_, Some(sparse)) => sparse.borrow().map.range(index..).next().map(|(&index, _)| index),
            _ => None,
        };
        next.unwrap_or(u32::MAX).into()
    }
}
