//! Moving an idle runtime to another thread.

use std::rc::Rc;

use crate::Runtime;

/// A runtime on its way to another thread.
pub struct Portable(Runtime);

// SAFETY: no thread-local refers to the engine any longer, and it takes its stack's bounds at each entry. Whatever
// else could share unsynchronized state with it holds a tether, and `into_portable` found none.
#[expect(unsafe_code)]
unsafe impl Send for Portable {}

impl Portable {
    /// Makes it usable on the thread that it is on now.
    pub fn into_runtime(self) -> Runtime {
        colobus_vm::accept_code_from_another_thread();
        self.0
    }
}

impl Runtime {
    /// Readies the runtime to be sent to another thread, or gives it back if something ties it to this one:
    ///
    /// - a realm, a value or a script of it that still exists;
    /// - a host function or a module loader that is not [`crate::Sendable`], or an instance that is not `Send`;
    /// - a hook that was not given to a method whose name ends in `_sendable`;
    /// - an [`crate::Interceptor`] or an async host function that has not finished.
    ///
    /// ```
    /// let js = colobus::Runtime::new()?;
    /// js.define("double", colobus::Sendable(|n: f64| n * 2.0))?;
    /// let portable = js.into_portable().ok().expect("nothing ties it to this thread");
    /// let worker = std::thread::spawn(|| portable.into_runtime().eval::<f64>("double(21)"));
    /// assert_eq!(worker.join().unwrap()?, 42.0);
    /// # Ok::<(), colobus::Error>(())
    /// ```
    pub fn into_portable(self) -> Result<Portable, Runtime> {
        // The engine has one tether, and its first realm another.
        let is_free = || {
            Rc::strong_count(&self.engine.tether) == 2
                && Rc::strong_count(&self.engine) == 1
                && self.is_sole_handle()
        };
        let is_free = is_free() || self.collect_garbage().is_ok() && is_free();
        if !is_free {
            return Err(self);
        }
        crate::dozing::unlist(&self.engine);
        Ok(Portable(self))
    }
}
