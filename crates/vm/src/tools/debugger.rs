//! The host's hook for the `debugger` statement.

use std::cell::RefCell;
use std::rc::Rc;

use crate::{Cx, Extension, JsResult, Trace, Tracer};

pub type DebuggerHook = Rc<dyn Fn(&Cx) -> JsResult<()>>;

#[derive(Default)]
struct Debugger(RefCell<Option<DebuggerHook>>);

impl Trace for Debugger {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Debugger {}

impl Cx {
    pub fn set_debugger_hook(&self, hook: DebuggerHook) {
        self.extensions.get::<Debugger>().0.replace(Some(hook));
    }

    pub(crate) fn call_debugger_hook(&self) -> JsResult<()> {
        let hook = self.extensions.get::<Debugger>().0.borrow().clone();
        hook.map_or(Ok(()), |hook| hook(self))
    }
}
