//! ES modules, and where they come from.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, JsResult};

use crate::engine::Engine;
use crate::function::call_host;
use crate::{Error, IntoJs, Object, Realm, Result, Runtime, Value};

/// Gives a runtime the modules that its scripts import. Without one, they can import nothing.
pub trait ModuleLoader: 'static {
    /// A string, or a promise of one.
    type Text: IntoJs;

    /// The name of the module that `specifier` means in the script or module named `referrer`. A realm
    /// loads each name once.
    fn resolve(&self, specifier: &str, referrer: &str) -> Result<String>;

    /// The text of the module with this name.
    fn load(&self, realm: &Realm, name: &str) -> Result<Self::Text>;

    /// Gives a module's `import.meta` its properties. By default it has none.
    fn describe(&self, _name: &str, _meta: &Object) -> Result<()> {
        Ok(())
    }
}

struct Host<L> {
    engine: Weak<Engine>,
    loader: L,
}

impl<L: ModuleLoader> vm::ModuleHost for Host<L> {
    fn resolve(&self, cx: &Cx, specifier: &str, referrer: &str) -> JsResult<String> {
        call_host(&self.engine, cx, |_| self.loader.resolve(specifier, referrer))
    }

    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<vm::Value> {
        call_host(&self.engine, cx, |realm| self.loader.load(realm, name)?.into_js(realm))?.raw(cx)
    }

    fn fill_meta(&self, cx: &Cx, name: &str, meta: vm::Object) -> JsResult<()> {
        call_host(&self.engine, cx, |realm| self.loader.describe(name, &Object(realm.root(cx, meta.into()))))
    }
}

impl Runtime {
    /// Has `loader` serve every `import` in this runtime's realms.
    pub fn set_module_loader(&self, loader: impl ModuleLoader) {
        self.engine.cx.set_module_host(Rc::new(Host { engine: Rc::downgrade(&self.engine), loader }));
    }
}

impl Realm {
    /// Checks a module's syntax. Its imports are resolved against `name`, by which others can import it.
    pub fn compile_module(&self, name: &str, code: &str) -> Result<Module> {
        let source = Arc::new(Source::new(name.into(), code.into()));
        self.make(|cx| vm::Module::compile(cx, source).map(Into::into)).map(Module)
    }

    /// Loads and runs a module, and gives an object of its exports.
    pub fn import(&self, specifier: &str) -> Result<Object> {
        settled(self, |cx| {
            cx.import(
                vm::JsString::empty(cx),
                vm::JsString::from_utf8(cx, specifier).into(),
                vm::Value::UNDEFINED,
            )
        })?
        .to()
    }
}

/// A module that has been parsed. It runs at most once.
#[derive(Clone)]
pub struct Module(Value);

impl Module {
    /// Loads all that it imports and checks each import, without running any of it.
    pub fn link(&self) -> Result<()> {
        settled(self.0.realm(), |cx| self.raw(cx)?.load_and_link(cx)).map(drop)
    }

    /// Runs it to its end, after what it imports, and gives an object of its exports.
    pub fn run(&self) -> Result<Object> {
        settled(self.0.realm(), |cx| self.begin(cx))?.to()
    }

    /// Runs it as far as it can go now, and gives a promise of its exports. This suits a module that
    /// awaits something of the host's.
    pub fn start(&self) -> Result<Value> {
        self.0.realm().run(|cx| self.begin(cx).map(Into::into))
    }

    fn raw(&self, cx: &Cx) -> JsResult<vm::Module> {
        Ok(vm::Module::from_value(self.0.raw(cx)?).expect("the value was made as a module"))
    }

    fn begin(&self, cx: &Cx) -> JsResult<vm::Promise> {
        let promise = vm::Promise::new(cx);
        self.raw(cx)?.run(cx, promise).map(|()| promise)
    }
}

/// The outcome of the promise that `start` gives, once the pending jobs have run.
fn settled(realm: &Realm, start: impl FnOnce(&Cx) -> JsResult<vm::Promise>) -> Result<Value> {
    let promise: Value =
        realm.run(|cx| start(cx).inspect(|promise| promise.mark_handled(cx)).map(Into::into))?;
    let value = realm.attempt(|cx| {
        let outcome = vm::Promise::from_value(promise.raw(cx)?).and_then(vm::Promise::outcome);
        outcome
            .transpose()
            .map(|value| value.map(|value| realm.root(cx, value)))
            .map_err(|reason| cx.throw(reason))
    })?;
    value.ok_or_else(|| Error::misuse("The module is waiting for a promise that has not settled"))
}
