//! Modules, and where they come from.

use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, JsResult};

use crate::class::{IfSend, SendProof};
use crate::{FromJs, IntoJs, Object, Promise, Realm, Result, Runtime, Sendable, Value, commonjs, loader};

/// How a module's text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModuleFormat {
    /// As an ES module.
    Module,
    /// As the body of a function of `exports`, `require`, `module`, `__filename` and `__dirname`.
    CommonJs,
    /// As CommonJS, unless it only parses as an ES module.
    BySyntax,
    /// As JSON, which `require` gives parsed. An `import` must ask for it `with { type: "json" }`.
    Json,
}

/// Gives the text of the file with a name, if it has one and that is no longer than the number of bytes.
pub type SourceReader = Arc<dyn Fn(&str, usize) -> Option<String> + Send + Sync>;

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

    /// How the module with this name is read. By default, as an ES module.
    fn format(&self, _name: &str) -> Result<ModuleFormat> {
        Ok(ModuleFormat::Module)
    }

    /// What [`ModuleLoader::resolve`] is to `import`, this is to `require`, which cannot wait for a promise of the text.
    fn resolve_required(&self, specifier: &str, referrer: &str) -> Result<String> {
        self.resolve(specifier, referrer)
    }

    /// The variables of `process.env`. With `None`, the default, it is empty and only CommonJS brings it into a realm.
    fn environment(&self) -> Option<Vec<(String, String)>> {
        None
    }

    /// What reads source maps, and the original files that they do not hold. It is called only once a position is shown,
    /// on the thread that shows it. With `None`, the default, only inline maps apply.
    fn source_reader(&self) -> Option<SourceReader> {
        None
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

    fn format(&self, name: &str) -> Result<ModuleFormat> {
        self.0.format(name)
    }

    fn resolve_required(&self, specifier: &str, referrer: &str) -> Result<String> {
        self.0.resolve_required(specifier, referrer)
    }

    fn environment(&self) -> Option<Vec<(String, String)>> {
        self.0.environment()
    }

    fn source_reader(&self) -> Option<SourceReader> {
        self.0.source_reader()
    }

    fn send_proof() -> Option<SendProof<Self>> {
        (&std::marker::PhantomData).send_proof()
    }
}

impl Runtime {
    /// Has `loader` serve every `import` and `require` in this runtime's realms.
    pub fn set_module_loader<L: ModuleLoader>(&self, loader: L) {
        self.engine.cx.set_source_reader(loader.source_reader());
        loader::set(&self.engine.cx, loader::of_host(&self.engine, loader));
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
        let module = self.make(|cx| {
            let source = crate::typescript::translate(cx, source)?;
            let module = vm::Module::compile(cx, source.clone(), keeps_value)?;
            commonjs::process::provide_for_module(cx, &source)?;
            Ok(module.into())
        });
        module.map(Module)
    }

    /// Starts to load and run a module, and gives a promise of its exports.
    pub fn import(&self, specifier: &str) -> Result<Promise<Object>> {
        self.run(|cx| {
            let specifier = vm::JsString::from_utf8(cx, specifier).into();
            cx.import(vm::JsString::empty(cx), specifier, vm::Value::UNDEFINED).map(Into::into)
        })
    }

    /// Loads and runs a module as CommonJS's `require` does, and converts its exports.
    pub fn require<T: FromJs>(&self, specifier: &str) -> Result<T> {
        self.run(|cx| commonjs::require_for_host(cx, specifier))
    }

    /// Runs CommonJS as the realm's `require.main`.
    pub(crate) fn run_commonjs(&self, source: Arc<Source>) -> Result<()> {
        self.run(|cx| commonjs::run_main(cx, source).map(|()| vm::Value::UNDEFINED))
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
