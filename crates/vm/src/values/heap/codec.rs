//! How a type of payload is saved in a heap image.

use std::any::TypeId;

use colobus_gc::CellPtr;
use colobus_persist::{Reader, Writer};

use crate::{Cx, Payload, PayloadCell, Trace};

/// A payload that can be in an image.
pub trait Saved: Trace + Sized + 'static {
    fn save(&self, out: &mut Writer);
    /// Plain cells can be read by now, but not objects' shapes or other payloads. It must not allocate.
    fn load(cx: &Cx, input: &mut Reader<'_>) -> Self;
    /// Runs once every cell is whole, and must not allocate either.
    fn settle(_payload: Payload<Self>, _cx: &Cx) {}
}

/// Implements [`Saved`] for a type that has `Persist`.
#[macro_export]
macro_rules! saved {
    ($ty:ty $(, $settle:expr)?) => {
        impl $crate::Saved for $ty {
            fn save(&self, out: &mut $crate::persist::Writer) {
                out.write(self);
            }

            fn load(_: &$crate::Cx, input: &mut $crate::persist::Reader<'_>) -> Self {
                input.read()
            }

            $(fn settle(payload: $crate::Payload<Self>, cx: &$crate::Cx) {
                let settle: fn($crate::Payload<Self>, &$crate::Cx) = $settle;
                settle(payload, cx);
            })?
        }
    };
}

/// A [`Saved`] type's methods, for cells that are known to hold it.
pub struct Codec {
    pub(crate) type_id: TypeId,
    pub(crate) save: unsafe fn(CellPtr, &mut Writer),
    pub(crate) load: unsafe fn(CellPtr, &Cx, &mut Reader<'_>),
    pub(crate) settle: unsafe fn(CellPtr, &Cx),
}

impl Codec {
    pub const fn of<T: Saved>() -> Codec {
        Codec {
            type_id: TypeId::of::<T>(),
            // SAFETY: the cell holds a `T`.
            save: |cell, out| T::save(unsafe { cell.cast::<PayloadCell<T>>().unbounded() }, out),
            // SAFETY: the cell is fresh, and as large as the one that held a `T`.
            load: |cell, cx, input| _ = unsafe { cx.fill_payload(cell.as_ptr().cast(), T::load(cx, input)) },
            // SAFETY: the cell holds a `T`.
            settle: |cell, cx| T::settle(unsafe { cell.cast() }, cx),
        }
    }
}
