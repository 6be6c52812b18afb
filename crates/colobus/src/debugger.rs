//! The hook for `debugger` statements.

use std::rc::Rc;

use crate::function::call_host;
use crate::{Result, Runtime, StackFrame};

impl Runtime {
    /// Calls `hook` at each `debugger` statement, with the running functions from the innermost out. An error
    /// that it returns is thrown.
    pub fn on_debugger(&self, hook: impl Fn(&[StackFrame]) -> Result<()> + 'static) {
        let engine = Rc::downgrade(&self.engine);
        let hook = self.engine.adopt(hook, false);
        self.engine.cx.set_debugger_hook(Rc::new(move |cx| {
            let stack: Vec<_> = cx.current_call_sites().map(|site| StackFrame::new(cx, site)).collect();
            call_host(&engine, cx, |_| hook(&stack))
        }));
    }
}
