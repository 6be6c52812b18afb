//! State that a part of the engine or of a library keeps for a whole runtime, without a field in `Cx`.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use colobus_gc::{Trace, Tracer};

/// State that a part of the library keeps for the whole runtime. It is a root.
pub trait Extension: Any + Trace {
    /// Drops weak references to cells that are not live.
    fn sweep_weak(&self, _tracer: &Tracer<'_>) {}
}

/// At most one extension of each type. They are few, and none is dropped before the runtime is.
#[derive(Default)]
pub struct Extensions(RefCell<Vec<(TypeId, Rc<dyn Extension>)>>);

impl Extensions {
    /// This runtime's instance of an extension, made on first use.
    #[inline]
    pub fn get<T: Extension + Default>(&self) -> &T {
        let known =
            self.0.borrow().iter().find(|(id, _)| *id == TypeId::of::<T>()).map(|(_, it)| Rc::as_ptr(it));
        // SAFETY: it is filed under its type, and stays where it is for as long as `self` lives.
        unsafe { &*known.unwrap_or_else(|| self.add::<T>()).cast::<T>() }
    }

    #[cold]
    fn add<T: Extension + Default>(&self) -> *const dyn Extension {
        let extension: Rc<dyn Extension> = Rc::new(T::default());
        let address = Rc::as_ptr(&extension);
        self.0.borrow_mut().push((TypeId::of::<T>(), extension));
        address
    }

    pub(crate) fn sweep_weak(&self, tracer: &Tracer<'_>) {
        for (_, extension) in self.0.borrow().iter() {
            extension.sweep_weak(tracer);
        }
    }
}

impl Trace for Extensions {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for (_, extension) in self.0.borrow().iter() {
            extension.trace(tracer);
        }
    }
}
