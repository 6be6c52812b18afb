//! Borrowing an instance as its own class, or as one that it extends.
//!
//! A base is a field of the struct that extends it. Every view of an instance borrows the one cell that has the whole.

use std::any::Any;
use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use super::Class;

/// The `T` in an instance.
pub struct View<T>(Rc<dyn Lend<T>>);

/// Each method gives `None` if its borrow would clash with another.
trait Lend<T> {
    fn read(&self) -> Option<Ref<'_, T>>;
    fn write(&self) -> Option<RefMut<'_, T>>;
}

impl<T> Lend<T> for RefCell<T> {
    fn read(&self) -> Option<Ref<'_, T>> {
        self.try_borrow().ok()
    }

    fn write(&self) -> Option<RefMut<'_, T>> {
        self.try_borrow_mut().ok()
    }
}

struct Field<Whole, Part> {
    whole: View<Whole>,
    of_shared: fn(&Whole) -> &Part,
    of_unique: fn(&mut Whole) -> &mut Part,
}

impl<Whole, Part> Lend<Part> for Field<Whole, Part> {
    fn read(&self) -> Option<Ref<'_, Part>> {
        Some(Ref::map(self.whole.read()?, self.of_shared))
    }

    fn write(&self) -> Option<RefMut<'_, Part>> {
        Some(RefMut::map(self.whole.write()?, self.of_unique))
    }
}

impl<T> View<T> {
    pub(super) fn whole(cell: Rc<RefCell<T>>) -> View<T>
    where
        T: 'static,
    {
        View(cell)
    }

    pub(super) fn read(&self) -> Option<Ref<'_, T>> {
        self.0.read()
    }

    pub(super) fn write(&self) -> Option<RefMut<'_, T>> {
        self.0.write()
    }
}

impl<T> Clone for View<T> {
    fn clone(&self) -> Self {
        View(self.0.clone())
    }
}

/// A [`View`] for each class that an instance's own extends.
#[derive(Default)]
pub struct Bases(Vec<Box<dyn Any>>);

impl Bases {
    /// Adds a base, and those that it has in turn.
    pub fn add<Heir: Class, Base: Class>(
        &mut self,
        heir: &View<Heir>,
        of_shared: fn(&Heir) -> &Base,
        of_unique: fn(&mut Heir) -> &mut Base,
    ) {
        let view: View<Base> = View(Rc::new(Field { whole: heir.clone(), of_shared, of_unique }));
        Base::view_bases(&view, self);
        self.0.push(Box::new(view));
    }

    pub(super) fn find<T: 'static>(&self) -> Option<View<T>> {
        self.0.iter().find_map(|view| view.downcast_ref::<View<T>>()).cloned()
    }
}
