//! ES modules, and where they come from.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, JsResult};

use crate::class::{IfSend, SendProof};
use crate::engine::{Adopted, Engine};
use crate::function::call_host;
use crate::{IntoJs, Object, Promise, Realm, Result, Runtime, Sendable, Value};

/// Gives a runtime the modules that its scripts import. Without one, they can import nothing.
pub trait ModuleLoader: Sized + 'static {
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

    #[doc(hidden)]
    fn send_proof() -> Option<SendProof<Self>> {
        None
    }
}

impl<L: ModuleLoader + Send> ModuleLoader for Sendable<L> {
    type Text = L::Text;

    fn resolve(&self, specifier: &str, referrer: &str) -> Result<String> {
        self.0.resolve(specifier, referrer)
    }

    fn load(&self, realm: &Realm, name: &str) -> Result<L::Text> {
        self.0.load(realm, name)
    }

    fn describe(&self, name: &str, meta: &Object) -> Result<()> {
        self.0.describe(name, meta)
    }

    fn send_proof() -> Option<SendProof<Self>> {
        (&std::marker::PhantomData).send_proof()
    }
}

struct Host<L: 'static> {
    engine: Weak<Engine>,
    loader: Adopted<L>,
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
    pub fn set_module_loader<L: ModuleLoader>(&self, loader: L) {
        let loader = self.engine.adopt(loader, L::send_proof().is_some());
        self.engine.cx.set_module_host(Some(Rc::new(Host { engine: Rc::downgrade(&self.engine), loader })));
    }
}

impl Realm {
    /// Checks a module's syntax. Its imports are resolved against `name`, by which others can import it.
    pub fn compile_module(&self, name: &str, code: &str) -> Result<Module> {
        self.parse_module(name, code, false)
    }

    pub(crate) fn parse_module(&self, name: &str, code: &str, keeps_value: bool) -> Result<Module> {
        self.parse_module_source(Arc::new(Source::new(name.into(), code.into())), keeps_value)
    }

    pub(crate) fn parse_module_source(&self, source: Arc<Source>, keeps_value: bool) -> Result<Module> {
        self.make(|cx| vm::Module::compile(cx, source, keeps_value).map(Into::into)).map(Module)
    }

    /// Starts to load and run a module, and gives a promise of its exports.
    pub fn import(&self, specifier: &str) -> Result<Promise<Object>> {
        self.run(|cx| {
            let specifier = vm::JsString::from_utf8(cx, specifier).into();
            cx.import(vm::JsString::empty(cx), specifier, vm::Value::UNDEFINED).map(Into::into)
        })
    }
}

/// A module that has been parsed. It runs at most once.
#[derive(Clone)]
pub struct Module(Value);

impl Module {
    /// Loads all that it imports and checks each import, without running any of it.
    pub fn link(&self) -> Result<()> {
        self.0.realm().run::<Promise<()>>(|cx| self.raw(cx)?.load_and_link(cx).map(Into::into))?.wait()
    }

    /// Runs it to its end, after what it imports, and gives an object of its exports. This blocks
    /// the thread while the module awaits.
    pub fn run(&self) -> Result<Object> {
        self.start()?.wait_as("A top-level await")
    }

    /// Runs it as far as it can go now, and gives a promise of its exports.
    pub fn start(&self) -> Result<Promise<Object>> {
        self.0.realm().run(|cx| self.begin(cx).map(Into::into))
    }

    pub(crate) fn raw(&self, cx: &Cx) -> JsResult<vm::Module> {
        Ok(vm::Module::from_value(self.0.raw(cx)?).expect("the value was made as a module"))
    }

    fn begin(&self, cx: &Cx) -> JsResult<vm::Promise> {
        let promise = vm::Promise::new(cx);
        self.raw(cx)?.run(cx, promise).map(|()| promise)
    }
}
