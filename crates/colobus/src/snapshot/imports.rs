//! What the module loader answered during a set-up, so that what it imported or required never needs its files again.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Cx, JsResult};

use super::{Role, Snapshot};
use crate::loader::{self, Loader, Verb};
use crate::{ModuleFormat, Result, Runtime};

#[derive(Clone, Default)]
pub struct Answers {
    /// By specifier and referrer.
    pub names: BTreeMap<(Verb, String, String), String>,
    /// By name, for all but ES modules.
    pub formats: BTreeMap<String, ModuleFormat>,
}

type Sources = BTreeMap<String, Arc<Source>>;

/// Answers from what it knows, and otherwise asks the host's loader.
struct Recorder {
    loader: Rc<dyn Loader>,
    answers: RefCell<Answers>,
    /// The texts that it knows.
    sources: Sources,
    /// While a snapshot is made, the texts that have been read other than by `import`.
    read: Option<RefCell<Sources>>,
}

impl Recorder {
    fn new(cx: &Cx, answers: Answers) -> Recorder {
        Recorder { loader: loader::current(cx), answers: answers.into(), sources: Sources::new(), read: None }
    }

    /// Serves a set-up.
    fn serve(self, runtime: &Runtime, snapshot: &Snapshot) -> Result<Rc<Recorder>> {
        let recorder = Rc::new(self);
        loader::set(&runtime.engine.cx, recorder.clone());
        let result = runtime.set_up(&snapshot.sources);
        loader::set(&runtime.engine.cx, recorder.loader.clone());
        result.map(|()| recorder)
    }
}

impl Loader for Recorder {
    fn resolve(&self, cx: &Cx, verb: Verb, specifier: &str, referrer: &str) -> JsResult<String> {
        let request = (verb, specifier.into(), referrer.into());
        if let Some(name) = self.answers.borrow().names.get(&request) {
            return Ok(name.clone());
        }
        let name = self.loader.resolve(cx, verb, specifier, referrer)?;
        if self.read.is_some() {
            self.answers.borrow_mut().names.insert(request, name.clone());
        }
        Ok(name)
    }

    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<vm::Value> {
        match self.sources.get(name) {
            Some(source) => Ok(loader::text_of(cx, source)?.into()),
            None => self.loader.fetch(cx, name),
        }
    }

    fn read(&self, cx: &Cx, name: &str) -> JsResult<Arc<Source>> {
        let source = loader::source_of(cx, name, self.fetch(cx, name)?)?;
        if let Some(read) = &self.read {
            read.borrow_mut().insert(name.into(), source.clone());
        }
        Ok(source)
    }

    fn format(&self, cx: &Cx, name: &str) -> JsResult<ModuleFormat> {
        if let Some(&format) = self.answers.borrow().formats.get(name) {
            return Ok(format);
        }
        if self.sources.contains_key(name) {
            return Ok(ModuleFormat::Module);
        }
        let format = self.loader.format(cx, name)?;
        if self.read.is_some() && format != ModuleFormat::Module {
            self.answers.borrow_mut().formats.insert(name.into(), format);
        }
        Ok(format)
    }

    fn fill_meta(&self, cx: &Cx, name: &str, meta: vm::Object) -> JsResult<()> {
        self.loader.fill_meta(cx, name, meta)
    }

    fn environment(&self, cx: &Cx) -> JsResult<Option<Vec<(String, String)>>> {
        self.loader.environment(cx)
    }
}

/// Runs a snapshot's set-up, and adds to it what that loaded.
pub fn record(runtime: &Runtime, snapshot: &mut Snapshot) -> Result<()> {
    let recorder =
        Recorder { read: Some(RefCell::default()), ..Recorder::new(&runtime.engine.cx, Answers::default()) };
    let recorder = recorder.serve(runtime, snapshot)?;
    snapshot.answers = recorder.answers.take();
    let mut loaded = recorder.read.as_ref().map(RefCell::take).unwrap_or_default();
    for source in runtime.attempt(|cx| Ok(cx.realm().module_sources(cx)))? {
        loaded.insert(source.name().into(), crate::typescript::as_written(&source).clone());
    }
    for (_, source) in snapshot.sources.iter().filter(|it| it.0 != Role::Script) {
        loaded.remove(source.name());
    }
    let texts = loaded.into_values().filter(|source| str::from_utf8(source.bytes()).is_ok());
    snapshot.sources.extend(texts.map(|source| (Role::Import, source)));
    Ok(())
}

/// Runs a snapshot's set-up again.
pub fn replay(runtime: &Runtime, snapshot: &Snapshot) -> Result<()> {
    let modules = snapshot.sources.iter().filter(|it| it.0 != Role::Script);
    let sources = modules.map(|(_, source)| (source.name().into(), source.clone())).collect();
    let recorder = Recorder { sources, ..Recorder::new(&runtime.engine.cx, snapshot.answers.clone()) };
    recorder.serve(runtime, snapshot).map(drop)
}

/// Has the requests that a restored realm's modules made before give the modules that they gave then.
pub fn resume(runtime: &Runtime, snapshot: &Snapshot) {
    if !snapshot.answers.names.is_empty() {
        let cx = &runtime.engine.cx;
        loader::set(cx, Rc::new(Recorder::new(cx, snapshot.answers.clone())));
    }
}
