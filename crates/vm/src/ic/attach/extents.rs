//! Stubs that ask how far a view reaches, and those for typed arrays over resizable buffers.

use colobus_abi::{Arith, Class, Extent, Inlinable, Missing, Scalar, Types};
use colobus_cacheir::Id;

use super::elements::lent_bit;
use super::{Generator, Input};
use crate::{Value, View, typed_array_field as field};

/// The view, if it has some elements and their number is fixed.
fn fixed_view(value: Value) -> Option<View> {
    View::from_value(value).filter(|view| view.buffer().max_len().is_none() && view.length() > 0)
}

/// The typed array, if it is within the bounds of a resizable buffer that is not shared.
fn resizable_array(value: Value) -> Option<View> {
    let array = View::typed_array(value)?;
    let is_resizable =
        array.buffer().object().class() == Class::ArrayBuffer && array.buffer().max_len().is_some();
    (is_resizable && array.scalar() != Scalar::Float16 && array.length() > 0).then_some(array)
}

impl Generator<'_> {
    /// Guards that the input is such an array as [`resizable_array`] gave, and of the same class.
    fn guard_resizable(&mut self, input: Input, array: View) -> Option<Extent> {
        self.guard_attached(input)?;
        let buffer = self.ir.load_field(input.id, field::BUFFER, Types::OBJECT);
        self.ir.guard_class(buffer, Class::ArrayBuffer);
        let most = self.ir.load_field(buffer, field::BUFFER_MAX_LENGTH, Types::INT32 | Types::UNDEFINED);
        self.ir.guard_type(most, Types::INT32);
        let declared = self.ir.load_field(input.id, field::LENGTH, Types::INT32 | Types::UNDEFINED);
        self.ir.guard_type(declared, if array.tracks_length() { Types::UNDEFINED } else { Types::INT32 });
        Some(if array.tracks_length() { Extent::Tracking } else { Extent::Declared })
    }

    /// The length of a view whose buffer is of a fixed size.
    pub(super) fn fixed_length(&mut self, input: Input) -> Option<Id> {
        let view = fixed_view(input.value)?;
        let extent = self.guard_fixed(input, lent_bit(input), Missing::Fail)?;
        Some(self.ir.load_scalar_length(input.id, view.scalar(), extent))
    }

    pub(super) fn typed_array_length(&mut self, input: Input) -> Option<Id> {
        View::typed_array(input.value)?;
        let Some(array) = resizable_array(input.value) else { return self.fixed_length(input) };
        let extent = self.guard_resizable(input, array)?;
        Some(self.ir.load_scalar_length(input.id, array.scalar(), extent))
    }

    /// Does the work of `buffer`, `byteLength` or `byteOffset`, for a receiver whose shape has been guarded.
    pub(super) fn view_getter(&mut self, getter: Inlinable, receiver: Input) -> Option<Id> {
        let view = View::from_value(receiver.value)?;
        let is_data_view = view.object().class() == Class::DataView;
        if getter == (Inlinable::ViewBuffer { is_data_view }) {
            Some(self.ir.load_field(receiver.id, field::BUFFER, Types::OBJECT))
        } else if getter == (Inlinable::ViewByteLength { is_data_view }) {
            let length = self.fixed_length(receiver)?;
            let size = self.constant(view.scalar().size() as i32);
            Some(self.ir.int32_arith(length, size, Arith::Mul))
        } else if getter == (Inlinable::ViewByteOffset { is_data_view }) {
            self.fixed_length(receiver)?;
            Some(self.ir.load_field(receiver.id, field::BYTE_OFFSET, Types::INT32))
        } else {
            None
        }
    }

    /// Guards an access, within bounds, to a typed array over a resizable buffer.
    fn guard_resizable_access(&mut self, input: Input, key: Input) -> Option<(Scalar, Extent)> {
        let array = resizable_array(input.value)?;
        if key.value.as_index()? >= array.length() {
            return None;
        }
        let extent = self.guard_resizable(input, array)?;
        self.guard_type(key, Types::INT32)?;
        Some((array.scalar(), extent))
    }

    pub(super) fn get_resizable(&mut self, array: Input, key: Input) -> Option<()> {
        let (scalar, extent) = self.guard_resizable_access(array, key)?;
        let is_wide = scalar == Scalar::Uint32;
        let element = self.ir.load_scalar(array.id, key.id, scalar, extent, is_wide);
        self.finish(element)
    }

    pub(super) fn set_resizable(&mut self, array: Input, key: Input, value: Input) -> Option<()> {
        let (scalar, extent) = self.guard_resizable_access(array, key)?;
        self.guard_type(value, if scalar.is_bigint() { Types::BIGINT } else { Types::NUMBER })?;
        self.ir.store_scalar(array.id, key.id, value.id, scalar, extent);
        self.finish(value.id)
    }
}
