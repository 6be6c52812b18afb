//! Bytes that Rust and scripts both see, without copying.

use colobus_vm::{self as vm, Buffer, View, type_error};

use crate::value::subtype;
use crate::{Object, Realm, Result};

/// An `ArrayBuffer`, a typed array or a `DataView`.
///
/// ```
/// let js = colobus::Runtime::new()?;
/// let pixels = colobus::Bytes::new(&js, vec![1, 2, 3])?;
/// js.set("pixels", &pixels)?;
/// js.eval::<()>("pixels.reverse()")?;
/// assert_eq!(pixels.into_vec()?, [3, 2, 1]);
/// # Ok::<(), colobus::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Bytes(Object);

subtype!(Bytes(Object), "an ArrayBuffer or a view of one", "Uint8Array", |value| parts(value).is_some());

fn parts(value: vm::Value) -> Option<(Buffer, vm::Bytes)> {
    let view = View::from_value(value).map(|view| (view.buffer(), view.bytes()));
    view.or_else(|| Buffer::from_value(value).map(|buffer| (buffer, buffer.bytes())))
}

impl Bytes {
    /// A `Uint8Array` that takes over the vector's memory.
    pub fn new(realm: &Realm, bytes: Vec<u8>) -> Result<Bytes> {
        realm.make(|cx| Ok(View::from_vec(cx, bytes)?.into())).map(|array| Bytes(Object(array)))
    }

    /// Lends the bytes to `body`, which cannot use the runtime. There are none if the buffer is detached. It
    /// is an error if the buffer is shared.
    pub fn with_slice<T>(&self, body: impl FnOnce(&mut [u8]) -> T) -> Result<T> {
        let lock = self.realm().engine()?.lock();
        self.with_parts(|cx, buffer, bytes| match buffer.shared_block() {
            Some(_) => Err(type_error!(cx, "The bytes of a SharedArrayBuffer can only be copied")),
            // SAFETY: the buffer is not shared, and the lock keeps everything else out of its runtime.
            #[expect(unsafe_code)]
            None => Ok(lock.around(|| unsafe { bytes.lend(body) })),
        })
    }

    /// A copy of the bytes.
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        self.with_parts(|cx, _, bytes| bytes.try_to_vec(cx))
    }

    /// The bytes. If they are the whole of a buffer that is not shared, it is detached, and memory that
    /// came from [`Bytes::new`] is given back without a copy.
    pub fn into_vec(self) -> Result<Vec<u8>> {
        self.with_parts(|cx, buffer, bytes| {
            let is_sole_view = buffer.shared_block().is_none() && bytes.len() == buffer.bytes().len();
            Ok(if is_sole_view && buffer.is_transferable() { buffer.into_vec(cx) } else { bytes.to_vec() })
        })
    }

    fn with_parts<T>(&self, body: impl FnOnce(&vm::Cx, Buffer, vm::Bytes) -> vm::JsResult<T>) -> Result<T> {
        self.with(|cx, value| {
            let (buffer, bytes) = parts(value).expect("the value was checked");
            body(cx, buffer, bytes)
        })
    }
}
