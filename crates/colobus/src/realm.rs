//! Globals, and running scripts among them.

use std::cell::RefMut;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, JsResult};

use crate::declarations::{Declaration, Description, export_function};
use crate::engine::Engine;
use crate::jobs::{Driver, Scope};
use crate::realms::Root;
use crate::time_limit::Spent;
use crate::{FromJs, Function, HostFn, IntoArgs, IntoJs, Object, Result};

/// A global object and its built-ins. Clones refer to the same realm.
///
/// Once it and every handle that was reached through it are dropped, its timers stop. [`Realm::close`] stops
/// them whatever handles are left.
#[derive(Clone)]
pub struct Realm(pub(crate) Rc<Root>);

impl Realm {
    /// Runs a script and then the promise jobs that it queued, and converts the script's last value.
    pub fn eval<T: FromJs>(&self, code: &str) -> Result<T> {
        self.compile("<eval>", code)?.run()
    }

    /// Checks a script's syntax, and readies it to run. `name` appears in stack traces. With the
    /// `typescript` feature, one that ends in `.ts` says that the code is TypeScript, here as for any module.
    pub fn compile(&self, name: &str, code: &str) -> Result<Script> {
        self.compile_source(Arc::new(Source::new(name.into(), code.into())))
    }

    pub(crate) fn compile_source(&self, source: Arc<Source>) -> Result<Script> {
        let function = self.attempt(|cx| cx.compile_script(crate::typescript::translate(cx, source)?))?;
        Ok(Script { realm: self.clone(), function })
    }

    /// The global object.
    pub fn global(&self) -> Result<Object> {
        self.make(|cx| Ok(cx.realm().global(cx).into())).map(Object)
    }

    /// Reads a property of the global object. A top-level `let` or `const` is not one: use [`Realm::eval`].
    pub fn get<T: FromJs>(&self, name: &str) -> Result<T> {
        let value = self.make(|cx| cx.realm().global(cx).get(cx, name))?;
        T::from_js(value).map_err(|error| error.in_property(name))
    }

    /// Sets a global variable.
    pub fn set<T: IntoJs>(&self, name: &str, value: T) -> Result<()> {
        self.global()?.set(name, value)?;
        let head = format!("declare var {name}");
        let declared_type: fn() -> String = T::declared_type;
        self.declare(name, Rc::new(move || format!("{head}: {};", declared_type())));
        Ok(())
    }

    /// Makes a Rust closure a global function.
    pub fn define<Parameters>(&self, name: &str, function: impl HostFn<Parameters>) -> Result<()> {
        export_function(self, Description::of_name(name), function)
    }

    /// Calls a global function with a tuple of arguments.
    pub fn call<T: FromJs>(&self, name: &str, arguments: impl IntoArgs) -> Result<T> {
        self.get::<Function>(name)?.call(arguments)
    }

    pub(crate) fn is_sole_handle(&self) -> bool {
        Rc::strong_count(&self.0) == 1
    }

    /// The declaration of each global that the host has exposed, by name.
    pub(crate) fn declared(&self) -> RefMut<'_, BTreeMap<String, Declaration>> {
        self.0.declared.borrow_mut()
    }

    #[inline]
    pub(crate) fn engine(&self) -> Result<Rc<Engine>> {
        Engine::upgrade(&self.0.engine)
    }

    pub(crate) fn enter<T>(&self, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        self.enter_in(&*self.engine()?, body)
    }

    #[inline]
    fn enter_in<T>(&self, engine: &Engine, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        self.ensure_open()?;
        engine.enter_for(Some(self), |cx| cx.in_realm(self.0.raw, || body(cx)))
    }

    /// Enters, and makes an error of whatever `body` throws.
    pub(crate) fn attempt<T>(&self, body: impl FnOnce(&Cx) -> JsResult<T>) -> Result<T> {
        self.enter(|cx| body(cx).map_err(|thrown| self.caught(cx, thrown)))
    }

    pub(crate) fn make(&self, body: impl FnOnce(&Cx) -> JsResult<vm::Value>) -> Result<crate::Value> {
        self.attempt(|cx| body(cx).map(|value| self.root(cx, value)))
    }

    /// Runs JavaScript and then, unless a script is waiting for the result, the jobs that it queued.
    pub(crate) fn run<T: FromJs>(&self, body: impl FnOnce(&Cx) -> JsResult<vm::Value>) -> Result<T> {
        let engine = self.engine()?;
        if engine.is_running() {
            return self.enter(|_| T::from_js(self.make(body)?));
        }
        engine.events.notify();
        engine.summing(&mut Spent::default(), || {
            let turn = self.enter_in(&engine, |cx| {
                let value = body(cx).and_then(|value| cx.poll().map(|()| value));
                let value = self.root(cx, value.map_err(|thrown| self.caught(cx, thrown))?);
                if !cx.jobs.is_empty() {
                    return Ok(Turn::HasJobs(value));
                }
                let result = T::from_js(value);
                if cx.jobs.is_empty() && cx.has_no_rejections() {
                    colobus_builtins::end_turn(cx);
                    if cx.jobs.is_empty() {
                        return Ok(Turn::Over(result));
                    }
                }
                Ok(Turn::Converted(result))
            })?;
            let driver = Driver { engine: &engine, realm: self, scope: Scope::Realm };
            let result = match turn {
                Turn::Over(result) => return result,
                Turn::Converted(result) => result,
                Turn::HasJobs(value) => {
                    driver.run_jobs()?;
                    // Converting hands promises over, so it comes before the search for unhandled ones.
                    self.enter(|_| T::from_js(value))
                }
            };
            driver.finish_turn()?;
            result
        })
    }
}

/// How far a call by the host got in its first entry, which for most is the only one.
enum Turn<T> {
    HasJobs(crate::Value),
    Converted(Result<T>),
    Over(Result<T>),
}

/// A compiled script, which can be run many times.
#[derive(Clone)]
pub struct Script {
    realm: Realm,
    pub(crate) function: Arc<colobus_bytecode::Function>,
}

impl Script {
    /// Runs it as [`Realm::eval`] does, in the realm that compiled it.
    pub fn run<T: FromJs>(&self) -> Result<T> {
        self.realm.run(|cx| {
            cx.run_function(self.function.clone(), vm::Value::UNDEFINED, cx.realm().global(cx).into())
        })
    }
}
