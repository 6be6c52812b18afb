//! Globals, and running scripts among them.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, Handle, JsResult};

use crate::declarations::{Description, export_function};
use crate::engine::{Engine, Tether};
use crate::{FromJs, Function, HostFn, IntoArgs, IntoJs, Object, Result};

/// A global object and its built-ins. Clones refer to the same realm.
#[derive(Clone)]
pub struct Realm(Rc<Root>);

struct Root {
    engine: Weak<Engine>,
    realm: Handle,
    declared: RefCell<BTreeMap<String, String>>,
    _tether: Tether,
}

impl Realm {
    /// Runs a script and then the promise jobs that it queued, and converts the script's last value.
    pub fn eval<T: FromJs>(&self, code: &str) -> Result<T> {
        self.compile("<eval>", code)?.run()
    }

    /// Checks a script's syntax, and readies it to run. `name` appears in stack traces.
    pub fn compile(&self, name: &str, code: &str) -> Result<Script> {
        self.compile_source(Arc::new(Source::new(name.into(), code.into())))
    }

    pub(crate) fn compile_source(&self, source: Arc<Source>) -> Result<Script> {
        let function = self.attempt(|cx| cx.compile_script(source))?;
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
    pub fn set<T: IntoJs>(&self, name: &str, value: T) -> Result<()> {
        self.global()?.set(name, value)?;
        self.declare(name, format!("declare var {name}: {};", T::declared_type()));
        Ok(())
    }

    /// Makes a Rust closure a global function.
    pub fn define<Parameters>(&self, name: &str, function: impl HostFn<Parameters>) -> Result<()> {
        export_function(self, Description { name, doc: "", parameters: &[] }, function)
    }

    /// Calls a global function with a tuple of arguments.
    pub fn call<T: FromJs>(&self, name: &str, arguments: impl IntoArgs) -> Result<T> {
        self.get::<Function>(name)?.call(arguments)
    }

    pub(crate) fn new(engine: &Rc<Engine>, realm: vm::Realm) -> Realm {
        Realm(Rc::new(Root {
            engine: Rc::downgrade(engine),
            realm: Handle::new(&engine.cx, realm.into()),
            declared: RefCell::default(),
            _tether: engine.tether.clone(),
        }))
    }

    pub(crate) fn is_sole_handle(&self) -> bool {
        Rc::strong_count(&self.0) == 1
    }

    /// The declaration of each global that the host has exposed, by name.
    pub(crate) fn declared(&self) -> RefMut<'_, BTreeMap<String, String>> {
        self.0.declared.borrow_mut()
    }

    pub(crate) fn engine(&self) -> Result<Rc<Engine>> {
        Engine::upgrade(&self.0.engine)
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
            let raw = body(cx).map_err(|thrown| self.caught(cx, thrown))?;
            vm::Promise::from_value(raw)
                .filter(|_| T::IS_PROMISE)
                .inspect(|promise| promise.mark_handled(cx));
            let value = self.root(cx, raw);
            if is_outermost {
                engine.events.notify();
                self.run_jobs(&engine)?;
            }
            T::from_js(value)
        })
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
