//! Typed arrays and DataViews, which have the same internal fields.

use colobus_abi::Scalar;

use super::{Buffer, Bytes, Element};
use crate::typed_array_field as field;
use crate::values::heap::pointers::{OBJECT_HEAD, word};
use crate::{Class, Cx, Intrinsic, JsResult, Object, Throw, Value, type_error};

/// A typed array, or a DataView, whose elements count as bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View(pub(crate) Object);

impl View {
    /// `len` counts elements, and `None` follows the length of the buffer.
    pub fn new(
        cx: &Cx,
        class: Class,
        prototype: Object,
        buffer: Buffer,
        offset: usize,
        len: Option<usize>,
    ) -> View {
        let size = class.scalar().map_or(1, Scalar::size);
        assert!(offset.is_multiple_of(size));
        let bytes = buffer.bytes().skip(offset);
        let fixed_len = len.filter(|_| buffer.max_len().is_none()).unwrap_or(0).min(bytes.len() / size);
        let fast_len = if buffer.is_lent() { 0 } else { fixed_len };
        // SAFETY: the address is not zero, and the field is neither traced nor shown to scripts.
        let data = unsafe { Value::from_bits(bytes.address() as u64) };
        let declared = len.map_or(Value::UNDEFINED, Value::from);
        let fields = [data, fast_len.into(), buffer.into(), offset.into(), declared, fixed_len.into()];
        View(Object::of_class(cx, class, Some(prototype), &fields))
    }

    /// Sets the address of the first element, in a view that came from an image.
    pub(crate) fn find_bytes(self) {
        let address = self.buffer().bytes().skip(self.byte_offset()).address();
        // SAFETY: the field is a raw word.
        unsafe { word(self.0.0.erase(), OBJECT_HEAD + field::DATA as usize) }.set(address as u64);
    }

    /// A Uint8Array that takes over a vector's memory.
    pub fn from_vec(cx: &Cx, vector: Vec<u8>) -> JsResult<View> {
        let len = Some(vector.len());
        let buffer = Buffer::from_vec(cx, cx.intrinsic(Intrinsic::ArrayBufferPrototype), vector)?;
        Ok(View::new(cx, Class::Uint8Array, cx.intrinsic(Intrinsic::Uint8ArrayPrototype), buffer, 0, len))
    }

    #[inline]
    pub fn from_value(value: Value) -> Option<View> {
        value.as_object().filter(|object| object.class().is_view()).map(View)
    }

    #[inline]
    pub fn typed_array(value: Value) -> Option<View> {
        value.as_object().filter(|object| object.class().scalar().is_some()).map(View)
    }

    #[inline]
    pub fn object(self) -> Object {
        self.0
    }

    #[inline]
    pub fn scalar(self) -> Scalar {
        self.0.class().scalar().unwrap_or(Scalar::Uint8)
    }

    #[inline]
    pub fn buffer(self) -> Buffer {
        Buffer::from_value(self.0.internal(field::BUFFER)).expect("a view has a buffer")
    }

    #[inline]
    pub fn byte_offset(self) -> usize {
        self.0.internal(field::BYTE_OFFSET).as_index().unwrap_or(0)
    }

    #[inline]
    pub fn tracks_length(self) -> bool {
        self.0.internal(field::LENGTH).is_undefined()
    }

    /// Its bytes, unless its buffer is detached or has become too short.
    #[inline]
    pub fn try_bytes(self) -> Option<Bytes> {
        let fast_len = self.0.internal(field::ATTACHED_LENGTH).bits() as u32 as usize;
        if fast_len == 0 || self.buffer().is_detached() {
            return self.locate();
        }
        // SAFETY: the storage of a buffer of fixed size stays where it is until the buffer is detached.
        Some(unsafe {
            Bytes::new(self.0.internal(field::DATA).bits() as *mut u8, fast_len * self.scalar().size())
        })
    }

    fn locate(self) -> Option<Bytes> {
        let (buffer, start, size) = (self.buffer(), self.byte_offset(), self.scalar().size());
        let all = buffer.bytes();
        let room = all.len().checked_sub(start).filter(|_| !buffer.is_detached())?;
        let len = self.0.internal(field::LENGTH).as_index().map_or(room & !(size - 1), |len| len * size);
        (len <= room).then(|| all.slice(start..start + len))
    }

    /// Its bytes, of which it has none while it is out of bounds.
    #[inline]
    pub fn bytes(self) -> Bytes {
        self.try_bytes().unwrap_or(Bytes::EMPTY)
    }

    /// The number of elements, which is zero while it is out of bounds.
    #[inline]
    pub fn length(self) -> usize {
        self.bytes().len() >> self.scalar().size().trailing_zeros()
    }

    /// The number of elements, or a TypeError that names `operation` if it is out of bounds.
    #[inline]
    pub fn checked_length(self, cx: &Cx, operation: &str) -> JsResult<usize> {
        let bytes = self.try_bytes().ok_or_else(|| self.throw_out_of_bounds(cx, operation))?;
        Ok(bytes.len() >> self.scalar().size().trailing_zeros())
    }

    #[cold]
    pub fn throw_out_of_bounds(self, cx: &Cx, operation: &str) -> Throw {
        let what = if self.buffer().is_detached() {
            "a detached ArrayBuffer"
        } else {
            "a view that is out of bounds"
        };
        type_error!(cx, "Cannot perform {operation} on {what}")
    }

    /// [TypedArrayGetElement](https://tc39.es/ecma262/#sec-typedarraygetelement)
    #[inline]
    pub fn get(self, cx: &Cx, index: usize) -> Option<Value> {
        self.0.try_get_scalar(cx, index).or_else(|| {
            let scalar = self.scalar();
            (index < self.length())
                .then(|| scalar.decode(cx, self.bytes().load(index * scalar.size(), scalar.size())))
        })
    }

    /// [TypedArraySetElement](https://tc39.es/ecma262/#sec-typedarraysetelement)
    #[inline]
    pub fn set(self, cx: &Cx, index: usize, value: Value) -> JsResult<()> {
        if !self.0.try_set_scalar(cx, index, value) {
            let (bits, size) = (self.scalar().encode(cx, value)?, self.scalar().size());
            if index < self.length() {
                self.bytes().store(index * size, size, bits);
            }
        }
        Ok(())
    }
}

impl From<View> for Value {
    #[inline]
    fn from(view: View) -> Value {
        view.0.into()
    }
}
