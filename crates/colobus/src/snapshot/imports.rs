//! What the module loader answered during a set-up, so that those imports never need their files again.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, JsResult, ModuleHost};

use super::{Role, Snapshot};
use crate::{Result, Runtime};

/// The name for each specifier and referrer.
pub type Resolutions = BTreeMap<[String; 2], String>;

/// Answers from what it knows, and otherwise asks the host's loader.
struct Recorder {
    loader: Option<Rc<dyn ModuleHost>>,
    resolutions: RefCell<Resolutions>,
    sources: BTreeMap<String, Arc<Source>>,
}

impl Recorder {
    fn loader(&self, cx: &Cx, name: &str) -> JsResult<&dyn ModuleHost> {
        let missing = || vm::type_error!(cx, "Cannot import '{name}': the runtime has no module loader");
        self.loader.as_deref().ok_or_else(missing)
    }

    /// Serves the imports of a set-up, and gives all the names that it then knows.
    fn serve(self, cx: &Cx, set_up: impl FnOnce() -> Result<()>) -> Result<Resolutions> {
        let recorder = Rc::new(self);
        cx.set_module_host(Some(recorder.clone()));
        let result = set_up();
        cx.set_module_host(recorder.loader.clone());
        result.map(|()| recorder.resolutions.take())
    }
}

impl ModuleHost for Recorder {
    fn resolve(&self, cx: &Cx, specifier: &str, referrer: &str) -> JsResult<String> {
        let request = [specifier, referrer].map(String::from);
        if let Some(name) = self.resolutions.borrow().get(&request) {
            return Ok(name.clone());
        }
        let name = self.loader(cx, specifier)?.resolve(cx, specifier, referrer)?;
        self.resolutions.borrow_mut().insert(request, name.clone());
        Ok(name)
    }

    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<vm::Value> {
        match self.sources.get(name) {
            Some(source) => {
                Ok(vm::JsString::try_from_utf8(cx, &String::from_utf8_lossy(source.bytes()))?.into())
            }
            None => self.loader(cx, name)?.fetch(cx, name),
        }
    }

    fn fill_meta(&self, cx: &Cx, name: &str, meta: vm::Object) -> JsResult<()> {
        self.loader.as_ref().map_or(Ok(()), |loader| loader.fill_meta(cx, name, meta))
    }
}

pub fn record(runtime: &Runtime, set_up: impl FnOnce() -> Result<()>) -> Result<Resolutions> {
    let cx = &runtime.engine.cx;
    Recorder { loader: cx.module_host(), resolutions: RefCell::default(), sources: BTreeMap::new() }
        .serve(cx, set_up)
}

pub fn replay(runtime: &Runtime, snapshot: &Snapshot, set_up: impl FnOnce() -> Result<()>) -> Result<()> {
    let cx = &runtime.engine.cx;
    let modules = snapshot.sources.iter().filter(|it| it.0 != Role::Script);
    let sources = modules.map(|(_, source)| (source.name().into(), source.clone())).collect();
    let resolutions = snapshot.resolutions.clone().into();
    Recorder { loader: cx.module_host(), resolutions, sources }.serve(cx, set_up).map(drop)
}

/// Has the imports that a restored realm's modules made before give the modules that they gave then.
pub fn resume(runtime: &Runtime, snapshot: &Snapshot) {
    if !snapshot.resolutions.is_empty() {
        let cx = &runtime.engine.cx;
        let resolutions = snapshot.resolutions.clone().into();
        let recorder = Recorder { loader: cx.module_host(), resolutions, sources: BTreeMap::new() };
        cx.set_module_host(Some(Rc::new(recorder)));
    }
}
