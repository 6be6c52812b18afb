//! Reading and writing the elements of typed arrays, where nothing can go wrong.

use colobus_abi::Scalar;
use colobus_abi::value::truncate_to_int32;

use crate::{Cx, Object, Value};

/// The internal fields of a typed array or a DataView. The first two are raw words, for the sake of compiled code.
pub mod typed_array_field {
    /// The address of the first element.
    pub const DATA: u32 = 0;
    /// The length as an int32, good unless the buffer is detached. It is zero if the buffer is resizable or lent.
    pub const FAST_LENGTH: u32 = 1;
    pub const BUFFER: u32 = 2;
    pub const BYTE_OFFSET: u32 = 3;
    /// The length, or undefined if it tracks the buffer's.
    pub const LENGTH: u32 = 4;
    /// Like `FAST_LENGTH`, but good for a lent buffer too. No fuse says that such a one is attached.
    pub const ATTACHED_LENGTH: u32 = 5;

    /// The internal field of a buffer that owns its bytes, and is undefined once it is detached.
    pub const BUFFER_STORAGE: u32 = 0;
    /// A shared block knows its own length, which other threads can change.
    pub const BUFFER_LENGTH: u32 = 1;
    /// Undefined if the size is fixed.
    pub const BUFFER_MAX_LENGTH: u32 = 2;
}

impl Object {
    /// The length that compiled code sees in an attached typed array, and zero for any other object.
    pub(crate) fn fast_scalar_length(self) -> u32 {
        self.class().scalar().map_or(0, |_| self.internal(typed_array_field::ATTACHED_LENGTH).bits() as u32)
    }

    /// The address of a typed array's element, if it is in bounds of a buffer of fixed size.
    #[inline]
    fn scalar_address(self, cx: &Cx, index: usize) -> Option<(Scalar, usize)> {
        let scalar = self.class().scalar()?;
        let is_attached = || {
            let buffer = self.internal(typed_array_field::BUFFER).as_object();
            buffer.is_some_and(|buffer| !buffer.internal(typed_array_field::BUFFER_STORAGE).is_undefined())
        };
        let is_below = |length| index < self.internal(length).bits() as u32 as usize;
        let is_vouched_for =
            is_below(typed_array_field::FAST_LENGTH) && cx.fuses.no_detached_buffers.is_intact();
        (is_vouched_for || is_below(typed_array_field::ATTACHED_LENGTH) && is_attached())
            .then(|| (scalar, self.internal(typed_array_field::DATA).bits() as usize + index * scalar.size()))
    }

    /// An element of a typed array, in the common cases.
    #[inline]
    pub fn try_get_scalar(self, cx: &Cx, index: usize) -> Option<Value> {
        let (scalar, address) = self.scalar_address(cx, index)?;
        // SAFETY: the address is that of an aligned element of this type, in a live buffer.
        unsafe {
            Some(match scalar {
                Scalar::Int8 => Value::int32((address as *const i8).read().into()),
                Scalar::Uint8 | Scalar::Uint8Clamped => Value::int32((address as *const u8).read().into()),
                Scalar::Int16 => Value::int32((address as *const i16).read().into()),
                Scalar::Uint16 => Value::int32((address as *const u16).read().into()),
                Scalar::Int32 => Value::int32((address as *const i32).read()),
                Scalar::Uint32 => (address as *const u32).read().into(),
                Scalar::Float32 => Value::double((address as *const f32).read().into()),
                Scalar::Float64 => Value::double((address as *const f64).read()),
                Scalar::Float16 | Scalar::BigInt64 | Scalar::BigUint64 => return None,
            })
        }
    }

    /// Stores a number in a typed array, in the common cases.
    #[inline]
    pub fn try_set_scalar(self, cx: &Cx, index: usize, value: Value) -> bool {
        let (Some((scalar, address)), Some(number)) = (self.scalar_address(cx, index), value.as_number())
        else {
            return false;
        };
        let int = || value.as_int32().unwrap_or_else(|| truncate_to_int32(number));
        // SAFETY: the address is that of an aligned element of this type, in a live buffer.
        unsafe {
            match scalar {
                Scalar::Int8 | Scalar::Uint8 => (address as *mut u8).write(int() as u8),
                Scalar::Uint8Clamped => (address as *mut u8).write(number.round_ties_even() as u8),
                Scalar::Int16 | Scalar::Uint16 => (address as *mut u16).write(int() as u16),
                Scalar::Int32 | Scalar::Uint32 => (address as *mut i32).write(int()),
                Scalar::Float32 => (address as *mut f32).write(number as f32),
                Scalar::Float64 => (address as *mut f64).write(number),
                Scalar::Float16 | Scalar::BigInt64 | Scalar::BigUint64 => return false,
            }
        }
        true
    }
}
