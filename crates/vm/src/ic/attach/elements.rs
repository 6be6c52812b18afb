//! Stubs for indexed access to arrays, typed arrays and strings.
//!
//! A site has one stub for each way of keeping elements, which widens as it sees more kinds, holes and
//! indices out of bounds.

use colobus_abi::{Elements, Extent, Missing, Scalar, Types};
use colobus_cacheir::Id;

use super::{Case, Generator, Input, Summary};
use crate::{Class, Intrinsic, Key, Layout, Object, Shape, View};

// The bits of a hint, above the kinds.
const MISSES: u32 = 1 << 8;
const DOUBLE_INDEX: u32 = 1 << 9;
/// An unsigned element was no int32, or a value stored was none.
const WIDE: u32 = 1 << 10;
const BOOLEAN: u32 = 1 << 11;
/// The stub passes over an element that is not there, so a prototype must not have it.
pub(super) const INHERITS: u32 = 1 << 12;
/// A view's buffer was lent.
pub(super) const LENT: u32 = 1 << 13;

fn bit(flag: u32, is_set: bool) -> u32 {
    if is_set { flag } else { 0 }
}

pub(super) fn lent_bit(view: Input) -> u32 {
    bit(LENT, View::from_value(view.value).is_some_and(|view| view.buffer().is_lent()))
}

fn index_of(key: Input) -> Option<(i32, u32)> {
    let number = key.value.as_number()?;
    (f64::from(number as i32) == number).then(|| (number as i32, bit(DOUBLE_INDEX, !key.value.is_int32())))
}

/// The kinds that are read in the same way as this one.
fn read_alike(kind: Elements) -> Option<Elements> {
    [Elements::BOXED, Elements::DOUBLE, Elements::OBJECT].into_iter().find(|group| group.intersects(kind))
}

/// The kinds that admit the same values as this one.
fn written_alike(kind: Elements) -> Option<Elements> {
    [Elements::INT32, Elements::DOUBLE, Elements::ANY, Elements::OBJECT]
        .into_iter()
        .find(|group| group.intersects(kind))
}

fn supported_scalar(array: Object) -> Option<Scalar> {
    let scalar = array.class().scalar().filter(|&scalar| scalar != Scalar::Float16)?;
    (array.fast_scalar_length() > 0).then_some(scalar)
}

impl Generator<'_> {
    /// Guards the type of an index. It is converted later, since guards come first.
    fn guard_index(&mut self, key: Input, hint: u32) {
        self.ir.guard_type(key.id, if hint & DOUBLE_INDEX == 0 { Types::INT32 } else { Types::NUMBER });
    }

    fn index(&mut self, key: Input, hint: u32) -> Id {
        if hint & DOUBLE_INDEX == 0 { key.id } else { self.ir.to_int32(key.id, true) }
    }

    /// Like [`Generator::widen`], for a group of kinds. It sees to the prototypes if the hint says so.
    fn widen_dense(&mut self, object: Input, group: Elements, seen: u32) -> Option<u32> {
        let cases = [0, object.value.as_object()?.shape_id()].map(|shape| Case::Dense(group, shape));
        self.hint =
            cases.iter().filter_map(|&case| self.earlier(case)).fold(seen, |hint, stub| hint | stub.hint);
        let shape = if self.hint & INHERITS == 0 { 0 } else { self.assume_plain_prototypes(object)? };
        self.case = Case::Dense(group, shape);
        Some(self.hint)
    }

    /// Guards the kind of a dense object that is to be read. Gives the kinds and the hint.
    pub(super) fn guard_readable(&mut self, object: Input, seen: u32) -> Option<(Elements, u32)> {
        let kind = object.value.as_object()?.elements_kind();
        let hint = self.widen_dense(object, read_alike(kind)?, seen | u32::from(kind.0))?;
        self.ir.guard_elements(object.id, Elements(hint as u8));
        Some((Elements(hint as u8), hint))
    }

    /// Guards a dense object for the kind that it will have once `value` is stored, and guards the value.
    pub(super) fn guard_writable(
        &mut self,
        object: Input,
        value: Input,
        seen: u32,
    ) -> Option<(Elements, u32)> {
        let now = object.value.as_object()?.elements_kind();
        written_alike(now)?;
        let kind = if now == Elements::OBJECT { now } else { now.join(value.value.elements_kind()) };
        let group = written_alike(kind)?;
        let seen =
            seen | bit(WIDE, !value.value.is_int32()) | bit(INHERITS, !kind.is_within(Elements::PACKED));
        let hint = self.widen_dense(object, group, seen | u32::from(kind.0))?;
        self.ir.guard_elements(object.id, Elements(hint as u8));
        match group {
            Elements::INT32 if hint & WIDE == 0 => self.ir.guard_type(value.id, Types::INT32),
            Elements::INT32 | Elements::DOUBLE => self.ir.guard_type(value.id, Types::NUMBER),
            _ => {}
        }
        Some((Elements(hint as u8), hint))
    }

    /// The value that [`Generator::guard_writable`] guarded, as the elements keep it.
    pub(super) fn storable(&mut self, value: Input, kinds: Elements, hint: u32) -> Id {
        if kinds.is_within(Elements::INT32) && hint & WIDE != 0 {
            self.ir.to_int32(value.id, false)
        } else {
            value.id
        }
    }

    /// Makes sure that an object with dense elements inherits none. Gives its shape if that had to be guarded, or zero.
    pub(super) fn assume_plain_prototypes(&mut self, object: Input) -> Option<u32> {
        let cx = self.cx;
        if self.depend(&cx.fuses.no_indexed_prototypes).is_some() {
            return Some(0);
        }
        let shape = object.value.as_object()?.shape(cx);
        self.watch_indices(shape)?;
        self.ir.guard_shape(object.id, shape.id());
        Some(shape.id())
    }

    /// Makes sure that objects of a shape inherit no indexed property.
    fn watch_indices(&mut self, shape: Shape) -> Option<()> {
        let cx = self.cx;
        if !shape.inherits_no_indices(cx) {
            return None;
        }
        for watched in std::iter::once(shape).chain(shape.ancestors(cx)).filter(|shape| shape.is_unique) {
            self.depend(&watched.watch(cx, Key::index(0)))?;
        }
        Some(())
    }

    /// Guards the class of a typed array or a DataView, and makes sure that its buffer is not detached.
    pub(super) fn guard_attached(&mut self, input: Input) -> Option<()> {
        let view = View::from_value(input.value).filter(|view| !view.buffer().is_detached())?;
        self.ir.guard_class(input.id, view.object().class());
        if self.depend(&self.cx.fuses.no_detached_buffers).is_none() {
            self.ir.guard_attached(input.id);
        }
        Some(())
    }

    /// Like [`Generator::guard_attached`], for a view of a buffer of fixed size, which may be lent if the hint says so.
    pub(super) fn guard_fixed(&mut self, input: Input, hint: u32, missing: Missing) -> Option<Extent> {
        if hint & LENT == 0 {
            self.guard_attached(input)?;
            return Some(Extent::Fixed(missing));
        }
        let view = View::from_value(input.value).filter(|view| !view.buffer().is_detached())?;
        self.ir.guard_class(input.id, view.object().class());
        self.ir.guard_attached(input.id);
        Some(Extent::Lent(missing))
    }

    fn guard_scalars(
        &mut self,
        array: Input,
        key: Input,
        scalar: Scalar,
        seen: u32,
    ) -> Option<(u32, Extent)> {
        let (index, index_bit) = index_of(key)?;
        let is_missing = index as u32 >= array.value.as_object()?.fast_scalar_length();
        let seen = seen | index_bit | bit(MISSES, is_missing) | lent_bit(array);
        let hint = self.widen(Case::Scalars(scalar.class()), seen);
        let missing = if hint & MISSES == 0 { Missing::Fail } else { Missing::Undefined };
        let extent = self.guard_fixed(array, hint, missing)?;
        self.guard_index(key, hint);
        Some((hint, extent))
    }

    pub(super) fn get_element(&mut self, receiver: Input, key: Input) -> Option<()> {
        let (index, index_bit) = index_of(key)?;
        if let Some(string) = receiver.value.as_string() {
            let is_missing = usize::try_from(index).ok()? >= string.len();
            let hint = self.widen(Case::Types(0), index_bit | bit(MISSES, is_missing));
            self.guard_type(receiver, Types::STRING)?;
            self.guard_index(key, hint);
            let index = self.index(key, hint);
            if hint & MISSES != 0 {
                let prototype = self.entry.feedback().realm.intrinsic(self.cx, Intrinsic::StringPrototype);
                self.watch_indices(Shape::root(self.cx, Some(prototype), Layout::new(Class::String, 1, 0)))?;
                let letter = self.ir.load_letter(receiver.id, index);
                return self.finish(letter);
            }
            let unit = self.ir.load_char(receiver.id, index, false);
            let result = self.ir.char_to_string(unit);
            return self.finish(result);
        }
        if let Some(tuple) = receiver.value.as_compound() {
            ((index as usize) < tuple.items().len()).then(|| self.guard_type(receiver, Types::TUPLE))??;
            let hint = self.widen(Case::Types(1), index_bit);
            self.guard_index(key, hint);
            let index = self.index(key, hint);
            let item = self.ir.load_item(receiver.id, index);
            return self.finish(item);
        }
        let object = receiver.value.as_object()?;
        let result = if let Some(scalar) = supported_scalar(object) {
            let is_wide =
                object.try_get_scalar(self.cx, index as usize).is_some_and(|element| !element.is_int32());
            let (hint, extent) =
                self.guard_scalars(receiver, key, scalar, bit(WIDE, is_wide && scalar == Scalar::Uint32))?;
            let index = self.index(key, hint);
            self.ir.load_scalar(receiver.id, index, scalar, extent, hint & WIDE != 0)
        } else if object.class().scalar().is_some() {
            return self.get_resizable(receiver, key);
        } else {
            let is_missing = object.dense_element(usize::try_from(index).ok()?).is_none();
            let (kinds, hint) =
                self.guard_readable(receiver, index_bit | bit(MISSES | INHERITS, is_missing))?;
            let missing = if hint & MISSES == 0 { Missing::Fail } else { Missing::Undefined };
            if kinds.is_within(Elements::BOXED) {
                self.summary = Summary::Elements(kinds);
            }
            self.guard_index(key, hint);
            let index = self.index(key, hint);
            self.ir.load_element(receiver.id, index, kinds, missing)
        };
        self.finish(result)
    }

    pub(super) fn set_element(&mut self, receiver: Input, key: Input, value: Input) -> Option<()> {
        let ((index, index_bit), object) = (index_of(key)?, receiver.value.as_object()?);
        if let Some(scalar) = supported_scalar(object) {
            let seen =
                bit(WIDE, value.value.types() == Types::DOUBLE) | bit(BOOLEAN, !value.value.is_number());
            let (hint, extent) = self.guard_scalars(receiver, key, scalar, seen)?;
            let numbers = if hint & WIDE == 0 { Types::INT32 } else { Types::NUMBER };
            let number = match hint & BOOLEAN {
                _ if scalar.is_bigint() => self.guard_type(value, Types::BIGINT)?,
                0 => self.guard_type(value, numbers)?,
                _ => self.guard_type(value, Types::NUMBER_LIKE).map(|value| self.ir.to_number(value))?,
            };
            let index = self.index(key, hint);
            self.ir.store_scalar(receiver.id, index, number, scalar, extent);
            return self.finish(value.id);
        } else if object.class().scalar().is_some() {
            return self.set_resizable(receiver, key, value);
        }
        let (Some(dense), index) = (object.dense(), usize::try_from(index).ok()?) else {
            return self.defer();
        };
        if index > dense.len() {
            // The elements will be holey, and the next store is likely to be in bounds.
            return None;
        }
        let (kinds, hint) =
            self.guard_writable(receiver, value, index_bit | bit(MISSES | INHERITS, index == dense.len()))?;
        self.guard_index(key, hint);
        let (index, stored) = (self.index(key, hint), self.storable(value, kinds, hint));
        self.ir.store_element(receiver.id, index, stored, kinds, hint & MISSES != 0);
        self.finish(value.id)
    }

    pub(super) fn has_element(&mut self, receiver: Input, key: Input) -> Option<()> {
        let (_, index_bit) = index_of(key).filter(|&(index, _)| index >= 0)?;
        let (kinds, hint) = self.guard_readable(receiver, index_bit | INHERITS)?;
        self.guard_index(key, hint);
        let index = self.index(key, hint);
        let result = self.ir.has_element(receiver.id, index, kinds);
        self.finish(result)
    }
}
