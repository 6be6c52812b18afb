//! Globals, and running scripts among them.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use colobus_bytecode::{ScriptOptions, Source};
use colobus_vm::{self as vm, Cx, Handle, JsResult};

use crate::engine::Engine;
use crate::{Error, FromJs, Function, HostFn, IntoArgs, IntoJs, Object, Result};

/// A global object and its built-ins. Clones refer to the same realm.
#[derive(Clone)]
pub struct Realm(Rc<Root>);

struct Root {
    engine: Weak<Engine>,
    realm: Handle,
}

impl Realm {
    /// Runs a script and then the promise jobs that it queued, and converts the script's last value.
    pub fn eval<T: FromJs>(&self, code: &str) -> Result<T> {
        self.compile("<eval>", code)?.run()
    }

    /// Checks a script's syntax, and readies it to run. `name` appears in stack traces.
    pub fn compile(&self, name: &str, code: &str) -> Result<Script> {
        let source = Arc::new(Source::new(name.into(), code.into()));
        let function = self.attempt(|cx| {
            colobus_bytecode::compile_script(
                source.clone(),
                ScriptOptions::default(),
                cx.machine_stack_limit(),
            )
            .map_err(|error| cx.throw_syntax_error(&source, &error))
        })?;
        Ok(Script { realm: self.clone(), function })
    }

    /// The global object.
    pub fn global(&self) -> Result<Object> {
        self.make(|cx| Ok(cx.realm().global(cx).into())).map(Object)
    }

    /// Reads a property of the global object. A top-level `let` or `const` is not one: use [`Realm::eval`].
    pub fn get<T: FromJs>(&self, name: &str) -> Result<T> {
        self.global()?.get(name)
    }

    /// Sets a global variable.
    pub fn set(&self, name: &str, value: impl IntoJs) -> Result<()> {
        self.global()?.set(name, value)
    }

    /// Makes a Rust closure a global function.
    pub fn define<Parameters>(&self, name: &str, function: impl HostFn<Parameters>) -> Result<()> {
        self.global()?.define(name, function)
    }

    /// Calls a global function with a tuple of arguments.
    pub fn call<T: FromJs>(&self, name: &str, arguments: impl IntoArgs) -> Result<T> {
        self.get::<Function>(name)?.call(arguments)
    }

    pub(crate) fn new(engine: Weak<Engine>, cx: &Cx, realm: vm::Realm) -> Realm {
        Realm(Rc::new(Root { engine, realm: Handle::new(cx, realm.into()) }))
    }

    pub(crate) fn engine(&self) -> Result<Rc<Engine>> {
        self.0.engine.upgrade().ok_or_else(|| Error::misuse("The runtime has been dropped"))
    }

    pub(crate) fn enter<T>(&self, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        self.engine()?.enter(|cx| {
            let realm = self.0.realm.get(cx).and_then(vm::Realm::from_value);
            cx.in_realm(realm.expect("a realm is rooted in its own engine"), || body(cx))
        })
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
        let is_outermost = !engine.is_running();
        self.enter(|cx| {
            let value = self.root(cx, body(cx).map_err(|thrown| self.caught(cx, thrown))?);
            if is_outermost {
                self.run_jobs(&engine)?;
            }
            T::from_js(value)
        })
    }

    fn run_jobs(&self, engine: &Engine) -> Result<()> {
        let cx = &*engine.cx;
        loop {
            cx.run_jobs().map_err(|thrown| self.caught(cx, thrown))?;
            let Some(reason) = cx.take_unhandled_rejection() else {
                colobus_builtins::end_turn(cx);
                if cx.has_jobs() { continue } else { return Ok(()) }
            };
            let hook = engine.on_rejection.borrow().clone();
            hook.map_or(Ok(()), |hook| hook(self.error_from(cx, reason)))?;
        }
    }
}

/// A compiled script, which can be run many times.
#[derive(Clone)]
pub struct Script {
    realm: Realm,
    function: Arc<colobus_bytecode::Function>,
}

impl Script {
    /// Runs it as [`Realm::eval`] does, in the realm that compiled it.
    pub fn run<T: FromJs>(&self) -> Result<T> {
        self.realm.run(|cx| {
            cx.run_function(self.function.clone(), vm::Value::UNDEFINED, cx.realm().global(cx).into())
        })
    }
}
