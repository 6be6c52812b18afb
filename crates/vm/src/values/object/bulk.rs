//! Moving many dense elements at once, for the methods of arrays.

use std::iter::repeat_n;
use std::ops::Range;

use colobus_abi::Elements;

use super::Dense;
use crate::{Cx, GcVec, JsResult, Key, List, Object, Shape, Value, tuning};

/// Stands in for an element that is about to be written. Every kind admits it.
const FILLER: Value = Value::int32(0);

impl Dense {
    fn range(self, range: Range<usize>) -> impl ExactSizeIterator<Item = Value> {
        range.map(move |index| self.get(index).unwrap_or(Value::HOLE))
    }
}

impl Object {
    /// An array that takes over a list without holes. `properties` are the shape's own, three at most.
    #[inline(always)]
    pub fn array_from_list(cx: &Cx, shape: Shape, elements: GcVec, properties: &[Value]) -> Object {
        let mut words = [Value::cell(elements.into_list()); 4];
        words[1..=properties.len()].copy_from_slice(properties);
        let array = Object::assemble(cx, shape, &words[..=properties.len()]);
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
        let array = Object::assemble(cx, cx.realm().array_shape(cx), &[list]);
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
        let len = self.generalize(cx, source.writable_kind())?.len();
        match (self.reserve_elements(cx, len + range.len())?, from) {
            (Dense::Values(to), Dense::Values(from)) => to.try_extend_from(cx, &from.items()[range])?,
            (Dense::Doubles(to), Dense::Doubles(from)) => to.try_extend_from(cx, &from.items()[range])?,
            _ => self.append_dense(cx, source.writable_kind(), from.range(range))?,
        }
        Ok(())
    }

    /// The own keys of an object whose properties are to be copied, but for any elements that this copies at once.
    pub fn keys_left_to_copy(self, cx: &Cx, target: Object) -> JsResult<GcVec<Key>> {
        if !target.try_copy_elements(cx, self)? {
            return self.own_keys(cx);
        }
        let mut names = GcVec::new(cx);
        self.collect_names(cx, &mut names).map(|()| names)
    }

    /// Gives an ordinary object that has no elements the dense ones of another, if that is all that copying them
    /// one by one would do. Says whether it did.
    fn try_copy_elements(self, cx: &Cx, source: Object) -> JsResult<bool> {
        let is_bare = self.class() == crate::Class::Ordinary
            && !self.may_have_elements()
            && self.ordinary_is_extensible()
            && !self.shape(cx).is_unique
            && self.shape(cx).inherits_no_indices(cx);
        let Some(from) = source.dense().filter(|from| is_bare && !from.is_empty()) else { return Ok(false) };
        let list = List::try_with_capacity(cx, from.len())?;
        match from {
            Dense::Values(from) => list.try_extend_from(cx, from.items())?,
            Dense::Doubles(_) => list.try_extend(cx, from.iter())?,
        }
        self.set_backing(cx, Elements::OBJECT, Value::cell(list));
        Ok(true)
    }

    /// Replaces a range of an array's writable dense elements with `values`.
    pub fn splice_dense(self, cx: &Cx, removed: Range<usize>, values: &[Value]) -> JsResult<()> {
        let kind =
            values.iter().map(|value| value.elements_kind()).fold(Elements::PACKED_INT32, Elements::join);
        let len = self.generalize(cx, kind)?.len();
        let is_near_front = removed.start + tuning::MIN_SLIDING_ELEMENTS < len - removed.end;
        if removed.len() != values.len()
            && !(is_near_front && self.move_front(cx, removed.clone(), values.len())?)
        {
            self.append_dense(cx, kind, repeat_n(FILLER, values.len().saturating_sub(removed.len())))?;
            let dense = self.generalize(cx, kind)?;
            dense.copy_within(cx, removed.end..len, removed.start + values.len())?;
            dense.truncate(len + values.len() - removed.len());
        }
        for (index, &value) in (removed.start..).zip(values) {
            self.set_dense(cx, index, value)?;
        }
        Ok(())
    }

    /// Makes a gap of `count` elements in place of `removed` by moving those before it, if it can.
    /// This is what keeps a long queue's `shift` and `unshift` quick.
    fn move_front(self, cx: &Cx, removed: Range<usize>, count: usize) -> JsResult<bool> {
        let (kind, dense) = (self.elements_kind(), self.generalize(cx, Elements::PACKED_INT32)?);
        if let Some(surplus) = removed.len().checked_sub(count) {
            dense.copy_within(cx, 0..removed.start, surplus)?;
            if !self.slide(cx, surplus, 0) {
                dense.copy_within(cx, surplus..surplus + removed.start, 0)?;
                return Ok(false);
            }
            return Ok(true);
        }
        let missing = count - removed.len();
        if !self.slide(cx, 0, missing) {
            let spare = dense.len() / 2;
            let roomy = Object::array_with_capacity(cx, kind, missing + dense.len() + spare * 2)?;
            roomy.append_dense(cx, kind, repeat_n(FILLER, spare + missing))?;
            roomy.append_range(cx, self, 0..dense.len())?;
            if !roomy.slide(cx, spare, 0) {
                return Ok(false);
            }
            self.set_backing(cx, kind, roomy.backing());
            roomy.set_backing(cx, kind, Value::cell(cx.empty_list()));
        }
        self.generalize(cx, kind)?.copy_within(cx, missing..missing + removed.start, 0)?;
        Ok(true)
    }

    /// Does [`List::slide`] to an array's list, and says whether it could.
    fn slide(self, cx: &Cx, removed: usize, added: usize) -> bool {
        // SAFETY: a list that is not empty belongs to one array, and a view of it is not kept across a
        // change to the array's length.
        let slid = unsafe {
            match self.dense() {
                Some(Dense::Values(list)) => List::slide(list, cx, removed, added, FILLER).map(Value::cell),
                Some(Dense::Doubles(list)) => List::slide(list, cx, removed, added, 0.0).map(Value::cell),
                None => None,
            }
        };
        if let Some(list) = slid {
            self.set_backing(cx, self.elements_kind(), list);
        }
        slid.is_some()
    }

    /// Overwrites a range of writable dense elements with one value.
    pub fn fill_dense(self, cx: &Cx, range: Range<usize>, value: Value) -> JsResult<()> {
        match self.generalize(cx, value.elements_kind())? {
            Dense::Values(list) => list.fill(cx, range, value.for_kind(self.elements_kind())),
            Dense::Doubles(list) => list.fill(cx, range, super::elements::unboxed(value)),
        }
    }

    pub fn reverse_dense(self, cx: &Cx) -> JsResult<()> {
        match self.dense() {
            Some(Dense::Values(list)) => list.reverse(cx),
            Some(Dense::Doubles(list)) => list.reverse(cx),
            None => Ok(()),
        }
    }
}
