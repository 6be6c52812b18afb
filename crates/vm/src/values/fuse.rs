//! Fuses: one-way flags that stubs and compiled code depend on in place of checks.
//!
//! Whoever is about to make an assumption false pops its fuse first. Popping unlinks the stubs and
//! invalidates the code that depend on it. It never allocates or runs JavaScript.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use colobus_abi::FieldType;

use crate::values::door::{self, Feedback};
use crate::{Cx, Key, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Change {
    Added,
    Deleted,
    Overwritten,
    /// A property of the library keeps its value, with other attributes.
    Reconfigured,
    /// A property no longer holds only values of this type.
    Widened(FieldType),
    /// A fast path was first wanted after a key that it relies on had been changed.
    FoundPatched,
    Reparented,
    Reshaped,
    SecondClosure,
    IndexedPrototype,
    DetachedBuffer,
    Breakpoint,
}

/// What is about to make a fuse's assumption false.
#[derive(Clone, Copy)]
pub enum Breach {
    Key(Change, Shape, Key),
    Shape(Change, Shape),
    SecondClosure(Feedback),
    Runtime(Change),
}

impl Breach {
    /// Whether a script's author would want to know, even if no optimized code relied on it.
    pub(crate) fn is_notable(self) -> bool {
        match self {
            Breach::Key(Change::Overwritten | Change::Deleted, shape, _) | Breach::Shape(_, shape) => {
                shape.is_prototype.get()
            }
            Breach::Runtime(_) => true,
            Breach::Key(..) | Breach::SecondClosure(_) => false,
        }
    }
}

/// Something that must be told when a fuse pops. Fuses hold dependents weakly.
pub trait Dependent {
    /// `part` is what was passed to [`Fuse::add_dependent`].
    fn invalidate(&self, cx: &Cx, part: u32, breach: Breach);
}

#[derive(Default)]
pub struct Fuse {
    popped: Cell<bool>,
    dependents: RefCell<Vec<(Weak<dyn Dependent>, u32)>>,
}

impl Fuse {
    /// One that was never intact.
    pub(crate) fn popped() -> Fuse {
        Fuse { popped: Cell::new(true), ..Fuse::default() }
    }

    #[inline]
    pub fn is_intact(&self) -> bool {
        !self.popped.get()
    }

    /// Whether anything depends on it, or holds it in order to.
    pub(crate) fn is_needed(self: &Rc<Self>) -> bool {
        Rc::strong_count(self) > 1 || self.dependents.borrow().iter().any(|(it, _)| it.strong_count() > 0)
    }

    pub fn add_dependent(&self, dependent: Weak<dyn Dependent>, part: u32) {
        let mut dependents = self.dependents.borrow_mut();
        if dependents.last().is_some_and(|last| Weak::ptr_eq(&last.0, &dependent) && last.1 == part) {
            return;
        }
        let len = dependents.len();
        if len == dependents.capacity() {
            dependents.retain(|(dependent, _)| dependent.strong_count() > 0);
            let live = dependents.len();
            dependents.reserve(live);
        }
        dependents.push((dependent, part));
    }

    #[inline]
    pub fn pop(&self, cx: &Cx, breach: Breach) {
        if !self.popped.replace(true) {
            self.notify(cx, breach);
        }
    }

    #[cold]
    fn notify(&self, cx: &Cx, breach: Breach) {
        if let Breach::Runtime(_) = breach {
            door::note_breach(cx, breach);
        }
        for (dependent, part) in self.dependents.take() {
            if let Some(dependent) = dependent.upgrade() {
                dependent.invalidate(cx, part, breach);
            }
        }
    }
}

colobus_persist::persist!(struct Fuse { popped; dependents });

/// The fuses about a whole runtime.
pub struct RuntimeFuses {
    /// Nothing with dense elements inherits an indexed property, so a hole reads as undefined and a store to
    /// one meets no setter. Without it, each chain of prototypes answers for itself.
    pub no_indexed_prototypes: Rc<Fuse>,
    /// No buffer but a lent one was detached, so a typed array's cached length and data are good. Without it, stubs ask
    /// the buffer.
    pub no_detached_buffers: Rc<Fuse>,
}

impl RuntimeFuses {
    pub(crate) fn new(are_popped: bool) -> RuntimeFuses {
        let fuse = || Rc::new(if are_popped { Fuse::popped() } else { Fuse::default() });
        RuntimeFuses { no_indexed_prototypes: fuse(), no_detached_buffers: fuse() }
    }

    /// Each with what pops it.
    pub(crate) fn all(&self) -> [(&Rc<Fuse>, Change); 2] {
        let RuntimeFuses { no_indexed_prototypes, no_detached_buffers } = self;
        [(no_indexed_prototypes, Change::IndexedPrototype), (no_detached_buffers, Change::DetachedBuffer)]
    }
}
