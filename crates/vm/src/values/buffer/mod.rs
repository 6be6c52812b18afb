//! [ArrayBuffers](https://tc39.es/ecma262/#sec-arraybuffer-objects), shared or not, and views of them.
//!
//! A buffer's storage is a list of bytes in the heap, a vector that the host gave it, a [`ForeignStorage`],
//! or a [`SharedBlock`]. That of a buffer of fixed size stays where it is until the buffer is detached, so
//! its views keep the address. All storage is aligned for the widest element.

mod bytes;
mod element;
mod foreign;
mod shared;
mod view;

use std::cell::Cell;
use std::sync::Arc;

use colobus_abi::cell::kind;
use colobus_persist::{Reader, Writer};

pub use bytes::Bytes;
pub use element::Element;
pub use foreign::ForeignStorage;
pub use shared::{SharedBlock, Waiter};
pub use view::View;

use crate::{
    Breach, Change, Class, Cx, JsResult, List, Object, Throw, Trace, Tracer, Value, limits, range_error,
    type_error,
};

const STORAGE: u32 = crate::typed_array_field::BUFFER_STORAGE;
const LENGTH: u32 = crate::typed_array_field::BUFFER_LENGTH;
const MAX_LENGTH: u32 = crate::typed_array_field::BUFFER_MAX_LENGTH;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Buffer(Object);

/// Bytes that the host allocated. The vector is only ever touched through the address.
pub(crate) struct HostBytes {
    address: *mut u8,
    vector: Cell<Vec<u8>>,
    capacity: usize,
}

impl HostBytes {
    /// The bytes of the vector before the address, which only one from an image can have.
    fn padding(&self, vector: &[u8]) -> usize {
        self.address.addr() - vector.as_ptr().addr()
    }
}

impl Trace for HostBytes {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.capacity);
    }
}

impl crate::Saved for HostBytes {
    fn save(&self, out: &mut Writer) {
        let vector = self.vector.take();
        out.write_slice(&vector[self.padding(&vector)..]);
        self.vector.set(vector);
    }

    fn load(_: &Cx, input: &mut Reader<'_>) -> HostBytes {
        let len = input.read();
        // Room to start at an aligned address, wherever the vector lies.
        let mut vector = Vec::<u8>::with_capacity(len + 8);
        let padding = vector.as_ptr().align_offset(8);
        vector.resize(padding, 0);
        vector.extend_from_slice(input.take(len));
        HostBytes {
            address: vector.as_mut_ptr().wrapping_add(padding),
            capacity: vector.capacity(),
            vector: Cell::new(vector),
        }
    }
}

struct SharedBytes(Arc<SharedBlock>);

impl Trace for SharedBytes {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.0.footprint());
    }
}

#[cold]
fn allocation_failed(cx: &Cx) -> Throw {
    range_error!(cx, "Array buffer allocation failed")
}

fn checked_size(cx: &Cx, bytes: u64) -> JsResult<usize> {
    if bytes > limits::MAX_BUFFER_BYTES as u64 { Err(allocation_failed(cx)) } else { Ok(bytes as usize) }
}

impl Buffer {
    /// Zeroed bytes. `class` says whether they are shared, and `max` that their number can change.
    pub fn new(cx: &Cx, class: Class, prototype: Object, len: u64, max: Option<u64>) -> JsResult<Buffer> {
        let (len, max) = (checked_size(cx, len)?, max.map(|max| checked_size(cx, max)).transpose()?);
        if class == Class::ArrayBuffer {
            return Ok(Buffer::with_storage(cx, prototype, Value::cell(List::zeroed(cx, len)?), len, max));
        }
        cx.reserve(max.unwrap_or(len))?;
        let block = SharedBlock::new(len, max).ok_or_else(|| allocation_failed(cx))?;
        Ok(Buffer::sharing(cx, prototype, Arc::new(block)))
    }

    fn with_storage(cx: &Cx, prototype: Object, storage: Value, len: usize, max: Option<usize>) -> Buffer {
        let fields = [storage, len.into(), max.map_or(Value::UNDEFINED, Value::from)];
        Buffer(Object::of_class(cx, Class::ArrayBuffer, Some(prototype), &fields))
    }

    /// A SharedArrayBuffer over a block that other runtimes may have too.
    pub fn sharing(cx: &Cx, prototype: Object, block: Arc<SharedBlock>) -> Buffer {
        cx.heap.note_external(block.footprint());
        let max = block.max_len().map_or(Value::UNDEFINED, Value::from);
        let storage = Value::cell(cx.new_payload(|| SharedBytes(block)));
        Buffer(Object::of_class(
            cx,
            Class::SharedArrayBuffer,
            Some(prototype),
            &[storage, Value::UNDEFINED, max],
        ))
    }

    /// Takes over a vector's memory, unless it is too oddly aligned.
    pub fn from_vec(cx: &Cx, prototype: Object, mut vector: Vec<u8>) -> JsResult<Buffer> {
        let (address, capacity) = (vector.as_mut_ptr(), vector.capacity());
        let len = checked_size(cx, vector.len() as u64)?;
        if !address.cast::<u64>().is_aligned() {
            let copy = Buffer::new(cx, Class::ArrayBuffer, prototype, len as u64, None)?;
            copy.bytes().write(cx, &vector)?;
            return Ok(copy);
        }
        cx.reserve(capacity)?;
        cx.heap.note_external(capacity);
        let storage = cx.new_payload(|| HostBytes { address, vector: Cell::new(vector), capacity });
        Ok(Buffer::with_storage(cx, prototype, Value::cell(storage), len, None))
    }

    #[inline]
    pub fn from_value(value: Value) -> Option<Buffer> {
        let is_buffer =
            |object: &Object| matches!(object.class(), Class::ArrayBuffer | Class::SharedArrayBuffer);
        value.as_object().filter(is_buffer).map(Buffer)
    }

    #[inline]
    pub fn object(self) -> Object {
        self.0
    }

    #[inline]
    pub fn is_detached(self) -> bool {
        self.0.internal(STORAGE).is_undefined()
    }

    /// `None` if the size is fixed.
    #[inline]
    pub fn max_len(self) -> Option<usize> {
        self.0.internal(MAX_LENGTH).as_index()
    }

    pub fn shared_block(self) -> Option<Arc<SharedBlock>> {
        self.0.internal(STORAGE).as_payload::<SharedBytes>().map(|shared| shared.0.clone())
    }

    /// All of its bytes, of which a detached buffer has none.
    #[inline]
    pub fn bytes(self) -> Bytes {
        let (storage, len) = (self.0.internal(STORAGE), self.0.internal(LENGTH).as_index().unwrap_or(0));
        // SAFETY: the storage has at least as many bytes as the length says.
        unsafe {
            if let Some(list) = storage.as_cell_with_id(kind::RAW) {
                Bytes::new(list.cast::<List<u8>>().data(), len)
            } else if let Some(host) = storage.as_payload::<HostBytes>() {
                Bytes::new(host.address, len)
            } else if let Some(foreign) = storage.as_payload::<foreign::ForeignBytes>() {
                Bytes::new(foreign.address, len)
            } else {
                storage.as_payload::<SharedBytes>().map_or(Bytes::EMPTY, |shared| shared.0.bytes())
            }
        }
    }

    /// Changes the length of a resizable buffer that is attached and not shared.
    pub fn resize(self, cx: &Cx, len: usize) -> JsResult<()> {
        let (old, max) = (self.bytes(), self.max_len().expect("the buffer is resizable"));
        let list = self.0.internal(STORAGE).as_cell_with_id(kind::RAW).expect("resizable storage is a list");
        // SAFETY: the header says so.
        let list = unsafe { list.cast::<List<u8>>() };
        if len > list.len() || len < list.len() / 4 {
            let roomy = List::zeroed(cx, (old.len() * 2).min(len * 2).min(max).max(len))?;
            // SAFETY: the new list has at least `len` bytes.
            unsafe { Bytes::new(roomy.data(), len) }.copy_in_strides(cx, old)?;
            self.0.set_internal(cx, STORAGE, Value::cell(roomy));
        } else if len < old.len() {
            old.slice(len..old.len()).fill(cx, 1, 0)?;
        }
        self.0.set_internal(cx, LENGTH, len.into());
        Ok(())
    }

    /// [DetachArrayBuffer](https://tc39.es/ecma262/#sec-detacharraybuffer), for one that is not shared.
    pub fn detach(self, cx: &Cx) {
        assert!(self.0.class() == Class::ArrayBuffer);
        if !self.is_lent() {
            cx.fuses.no_detached_buffers.pop(cx, Breach::Runtime(Change::DetachedBuffer));
        }
        self.0.set_internal(cx, STORAGE, Value::UNDEFINED);
        self.0.set_internal(cx, LENGTH, 0.into());
    }

    /// Detaches an attached buffer, and gives its bytes to a new one.
    pub fn transfer(self, cx: &Cx, prototype: Object, len: u64, max: Option<usize>) -> JsResult<Buffer> {
        if !self.is_transferable() {
            return Err(type_error!(cx, "This ArrayBuffer cannot be detached"));
        }
        let heir = if len == self.bytes().len() as u64 && max == self.max_len() {
            Buffer::with_storage(cx, prototype, self.0.internal(STORAGE), len as usize, max)
        } else {
            let heir = Buffer::new(cx, Class::ArrayBuffer, prototype, len, max.map(|max| max as u64))?;
            heir.bytes().copy_in_strides(cx, self.bytes())?;
            heir
        };
        self.detach(cx);
        Ok(heir)
    }

    /// Detaches it, and gives its bytes. They are not copied if they came from [`Buffer::from_vec`].
    pub fn into_vec(self, cx: &Cx) -> Vec<u8> {
        let host = self.0.internal(STORAGE).as_payload::<HostBytes>();
        let vector = host.map_or_else(
            || self.bytes().to_vec(),
            |host| {
                let mut vector = host.vector.take();
                vector.drain(..host.padding(&vector));
                vector
            },
        );
        self.detach(cx);
        vector
    }
}

impl From<Buffer> for Value {
    #[inline]
    fn from(buffer: Buffer) -> Value {
        buffer.0.into()
    }
}
