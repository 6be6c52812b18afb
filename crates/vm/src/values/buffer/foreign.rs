//! Buffers whose bytes belong to someone else, such as a mapped file or a WebAssembly memory.

use std::ptr::NonNull;

use super::{Buffer, Bytes, STORAGE, checked_size};
use crate::{Cx, JsResult, Object, Payload, Trace, Tracer, Value, type_error};

/// What keeps a buffer's bytes alive. It is dropped once, after the last buffer that has it dies or is detached,
/// or with the runtime. Until then its bytes count against the heap limit. A heap image cannot hold it.
///
/// # Safety
/// The bytes that [`ForeignStorage::bytes`] gives are initialized and writable, and stay where they are when the
/// storage is moved. They are valid until it is dropped, or until its owner detaches a buffer that is not
/// transferable. No other thread uses them, and nothing has a reference to them while the runtime may run.
pub unsafe trait ForeignStorage: Trace + 'static {
    /// Asked once.
    fn bytes(&self) -> NonNull<[u8]>;

    /// Whether a script may move the bytes to another buffer. If not, they are *lent*: only [`Buffer::detach`]
    /// takes them away, and that slows no other buffer.
    fn is_transferable(&self) -> bool;

    /// Whether a cell that it traces reports the bytes to the heap, so that the buffer must not.
    fn is_counted(&self) -> bool {
        false
    }
}

pub(super) struct ForeignBytes {
    pub address: *mut u8,
    len_to_count: usize,
    owner: Box<dyn ForeignStorage>,
}

impl Trace for ForeignBytes {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.len_to_count);
        self.owner.trace(tracer);
    }
}

impl Buffer {
    /// An ArrayBuffer of fixed size over the storage's bytes, which must be aligned for the widest element.
    pub fn foreign(cx: &Cx, prototype: Object, storage: impl ForeignStorage) -> JsResult<Buffer> {
        let bytes = storage.bytes();
        let len = checked_size(cx, bytes.len() as u64)?;
        let address = if len == 0 { Bytes::EMPTY.address() as *mut u8 } else { bytes.as_ptr().cast() };
        if !address.cast::<u64>().is_aligned() {
            return Err(type_error!(cx, "The bytes of an ArrayBuffer must start at a multiple of 8"));
        }
        let len_to_count = if storage.is_counted() { 0 } else { len };
        cx.reserve(len_to_count)?;
        cx.note_external(len_to_count);
        // Boxed only now, since until the payload is made it is the stack that keeps the storage's cells alive.
        let payload = cx.new_payload(|| ForeignBytes { address, len_to_count, owner: Box::new(storage) });
        Ok(Buffer::with_storage(cx, prototype, Value::cell(payload), len, None))
    }

    /// Whether its owner may take the bytes back. The fuse about detached buffers does not cover its views.
    #[inline]
    pub(crate) fn is_lent(self) -> bool {
        !self.is_transferable()
    }

    /// Whether a script may detach it, if it is not shared.
    #[inline]
    pub fn is_transferable(self) -> bool {
        let foreign: Option<Payload<ForeignBytes>> = self.0.internal(STORAGE).as_payload();
        foreign.is_none_or(|foreign| foreign.owner.is_transferable())
    }
}
