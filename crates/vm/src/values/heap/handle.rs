//! Roots for values that Rust keeps outside the stack.

use std::cell::RefCell;
use std::rc::Rc;

use colobus_gc::{Trace, Tracer};

use crate::{Cx, Value};

#[derive(Default)]
pub(crate) struct Handles {
    values: RefCell<Vec<Value>>, // Traced.
    free: RefCell<Vec<usize>>,
}

impl Trace for Handles {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.values.trace(tracer);
    }
}

/// Keeps a value alive until it is dropped.
pub struct Handle {
    table: Rc<Handles>,
    index: usize,
}

impl Handle {
    pub fn new(cx: &Cx, value: Value) -> Handle {
        Handle::in_table(&cx.handles, value)
    }

    fn in_table(table: &Rc<Handles>, value: Value) -> Handle {
        let mut values = table.values.borrow_mut();
        let index = table.free.borrow_mut().pop().unwrap_or_else(|| {
            values.push(Value::UNDEFINED);
            values.len() - 1
        });
        values[index] = value;
        Handle { table: table.clone(), index }
    }

    /// The value, unless the handle belongs to another runtime.
    pub fn get(&self, cx: &Cx) -> Option<Value> {
        Rc::ptr_eq(&self.table, &cx.handles).then(|| self.table.values.borrow()[self.index])
    }
}

impl Clone for Handle {
    fn clone(&self) -> Handle {
        let value = self.table.values.borrow()[self.index];
        Handle::in_table(&self.table, value)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.table.values.borrow_mut()[self.index] = Value::UNDEFINED;
        self.table.free.borrow_mut().push(self.index);
    }
}
