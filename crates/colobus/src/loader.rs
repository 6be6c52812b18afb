//! The module loader as the engine uses it: the host's own, or a snapshot's record in front of that.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, JsResult, Throw};

use crate::engine::{Adopted, Engine};
use crate::function::call_host;
use crate::{Error, IntoJs, ModuleFormat, ModuleLoader, Object, commonjs};

/// How a module is asked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Verb {
    Import,
    Require,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Verb::Import => "import",
            Verb::Require => "require",
        }
    }

    /// An error with the `code` that Node has for a module that is not there.
    pub fn not_found(self, message: impl std::fmt::Display) -> Error {
        Error::new(message).with_code(match self {
            Verb::Import => "ERR_MODULE_NOT_FOUND",
            Verb::Require => "MODULE_NOT_FOUND",
        })
    }
}

/// [`ModuleLoader`], from inside the runtime.
pub(crate) trait Loader {
    fn resolve(&self, cx: &Cx, verb: Verb, specifier: &str, referrer: &str) -> JsResult<String>;
    /// A string, or a promise of one.
    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<vm::Value>;
    fn format(&self, cx: &Cx, name: &str) -> JsResult<ModuleFormat>;
    fn fill_meta(&self, cx: &Cx, name: &str, meta: vm::Object) -> JsResult<()>;
    fn environment(&self, cx: &Cx) -> JsResult<Option<Vec<(String, String)>>>;

    /// A text that is needed now.
    fn read(&self, cx: &Cx, name: &str) -> JsResult<Arc<Source>> {
        source_of(cx, name, self.fetch(cx, name)?)
    }
}

pub(crate) fn source_of(cx: &Cx, name: &str, text: vm::Value) -> JsResult<Arc<Source>> {
    if let Some(promise) = vm::Promise::from_value(text) {
        promise.mark_handled(cx);
        return Err(vm::type_error!(cx, "Cannot require '{name}': the module loader is asynchronous"));
    }
    let text = text.to_js_string(cx)?;
    let source = cx.new_source(name.into(), text.chars(cx)?)?;
    std::hint::black_box(text);
    Ok(Arc::new(source))
}

pub(crate) fn text_of(cx: &Cx, source: &Source) -> JsResult<vm::JsString> {
    vm::JsString::try_from_utf8(cx, &String::from_utf8_lossy(source.bytes()))
}

pub(crate) fn throw(cx: &Cx, error: Error) -> Throw {
    cx.throw(crate::thrown::make_error(cx, &error).into())
}

#[derive(Default)]
struct Current(RefCell<Option<Rc<dyn Loader>>>);

impl vm::Trace for Current {
    fn trace(&self, _: &mut vm::Tracer<'_>) {}
}

impl vm::Extension for Current {}

pub(crate) fn current(cx: &Cx) -> Rc<dyn Loader> {
    cx.extensions.get::<Current>().0.borrow().clone().unwrap_or_else(|| Rc::new(Absent))
}

pub(crate) fn set(cx: &Cx, loader: Rc<dyn Loader>) {
    cx.extensions.get::<Current>().0.replace(Some(loader));
    cx.set_module_host(Some(Rc::new(Importer)));
}

/// Serves the engine's imports from the current loader.
struct Importer;

impl vm::ModuleHost for Importer {
    fn resolve(&self, cx: &Cx, specifier: &str, referrer: &str) -> JsResult<String> {
        current(cx).resolve(cx, Verb::Import, specifier, referrer)
    }

    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<vm::Value> {
        current(cx).fetch(cx, name)
    }

    fn translate(&self, cx: &Cx, source: Arc<Source>) -> JsResult<Arc<Source>> {
        crate::typescript::translate(cx, source)
    }

    fn interpret(&self, cx: &Cx, source: &Arc<Source>) -> JsResult<Option<vm::Synthetic>> {
        commonjs::interpret(cx, source)
    }

    fn fill_meta(&self, cx: &Cx, name: &str, meta: vm::Object) -> JsResult<()> {
        current(cx).fill_meta(cx, name, meta)
    }
}

/// What a runtime has until it is given a loader.
struct Absent;

impl Loader for Absent {
    fn resolve(&self, cx: &Cx, verb: Verb, specifier: &str, _: &str) -> JsResult<String> {
        let message = format!("Cannot {} '{specifier}': the runtime has no module loader", verb.word());
        Err(throw(
            cx,
            if verb == Verb::Import { Error::named("TypeError", message) } else { verb.not_found(message) },
        ))
    }

    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<vm::Value> {
        Err(vm::type_error!(cx, "Cannot import '{name}': the runtime has no module loader"))
    }

    fn format(&self, _: &Cx, _: &str) -> JsResult<ModuleFormat> {
        Ok(ModuleFormat::Module)
    }

    fn fill_meta(&self, _: &Cx, _: &str, _: vm::Object) -> JsResult<()> {
        Ok(())
    }

    /// A snapshot that is run again with no loader may have had one that gave it `process`.
    fn environment(&self, cx: &Cx) -> JsResult<Option<Vec<(String, String)>>> {
        Ok(cx.is_replaying().then(Vec::new))
    }
}

struct Host<L: 'static> {
    engine: Weak<Engine>,
    loader: Adopted<L>,
}

pub(crate) fn of_host<L: ModuleLoader>(engine: &Rc<Engine>, loader: L) -> Rc<dyn Loader> {
    Rc::new(Host { engine: Rc::downgrade(engine), loader: engine.adopt(loader, L::send_proof().is_some()) })
}

impl<L: ModuleLoader> Loader for Host<L> {
    fn resolve(&self, cx: &Cx, verb: Verb, specifier: &str, referrer: &str) -> JsResult<String> {
        call_host(&self.engine, cx, |_| match verb {
            Verb::Import => self.loader.resolve(specifier, referrer),
            Verb::Require => self.loader.resolve_required(specifier, referrer),
        })
    }

    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<vm::Value> {
        call_host(&self.engine, cx, |realm| self.loader.load(realm, name)?.into_js(realm))?.raw(cx)
    }

    fn format(&self, cx: &Cx, name: &str) -> JsResult<ModuleFormat> {
        call_host(&self.engine, cx, |_| self.loader.format(name))
    }

    fn fill_meta(&self, cx: &Cx, name: &str, meta: vm::Object) -> JsResult<()> {
        call_host(&self.engine, cx, |realm| self.loader.describe(name, &Object(realm.root(cx, meta.into()))))
    }

    fn environment(&self, cx: &Cx) -> JsResult<Option<Vec<(String, String)>>> {
        call_host(&self.engine, cx, |_| Ok(self.loader.environment()))
    }
}
