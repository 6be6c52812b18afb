//! State that a part of the engine or of a library keeps for a whole runtime, without a field in `Cx`.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use colobus_gc::{Trace, Tracer};
use rustc_hash::FxHashMap;

/// State that a part of the library keeps for the whole runtime. It is a root.
pub trait Extension: Any + Trace {
    /// Drops weak references to cells that are not live.
    fn sweep_weak(&self, _tracer: &Tracer<'_>) {}
}

/// At most one extension of each type.
#[derive(Default)]
pub struct Extensions(RefCell<FxHashMap<TypeId, Rc<dyn Extension>>>);

impl Extensions {
    /// This runtime's instance of an extension, made on first use.
    pub fn get<T: Extension + Default>(&self) -> Rc<T> {
        let mut extensions = self.0.borrow_mut();
        let extension: Rc<dyn Any> =
            extensions.entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())).clone();
        extension.downcast().expect("extensions are filed under their type")
    }

    pub(crate) fn sweep_weak(&self, tracer: &Tracer<'_>) {
        for extension in self.0.borrow().values() {
            extension.sweep_weak(tracer);
        }
    }
}

impl Trace for Extensions {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for extension in self.0.borrow().values() {
            extension.trace(tracer);
        }
    }
}
