//! Finding, fetching and parsing a module and all that it imports.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use colobus_bytecode::{ModuleRequest, ScriptOptions, Source, Text, compile_module};
use rustc_hash::FxHashSet;

use super::synthetic::exports_named;
use super::{Language, Module, Parsed, Part, Status, Synthetic};
use crate::{
    Continuation, Cx, ErrorKind, Extension, GcVec, JsResult, JsString, Key, Object, Payload, Promise, Trace,
    Tracer, Value, type_error,
};

/// Where modules come from. A realm fetches each name once.
pub trait ModuleHost {
    /// The name of the module that `specifier` means in the script or module named `referrer`.
    fn resolve(&self, cx: &Cx, specifier: &str, referrer: &str) -> JsResult<String>;
    /// A module's text as a string, or a promise of one.
    fn fetch(&self, cx: &Cx, name: &str) -> JsResult<Value>;
    /// The JavaScript for a text that was fetched, which may be in another language.
    fn translate(&self, cx: &Cx, source: Arc<Source>) -> JsResult<Arc<Source>>;
    /// What stands for a text that was fetched as JavaScript, unless that is to be parsed as a module.
    fn interpret(&self, cx: &Cx, source: &Arc<Source>) -> JsResult<Option<Synthetic>>;
    /// Gives a module's `import.meta` its properties.
    fn fill_meta(&self, cx: &Cx, name: &str, meta: Object) -> JsResult<()>;
}

#[derive(Default)]
struct Host(RefCell<Option<Rc<dyn ModuleHost>>>);

impl Trace for Host {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Host {}

impl Cx {
    pub fn set_module_host(&self, host: Option<Rc<dyn ModuleHost>>) {
        self.extensions.get::<Host>().0.replace(host);
    }

    pub fn module_host(&self) -> Option<Rc<dyn ModuleHost>> {
        self.extensions.get::<Host>().0.borrow().clone()
    }
}

fn text_of(cx: &Cx, string: JsString) -> JsResult<Text> {
    if string.len() > crate::limits::MAX_SPECIFIER_LENGTH {
        return Err(crate::range_error!(cx, "The specifier or an attribute of import() is too long"));
    }
    Ok(Text::from_utf16(&string.chars(cx)?.to_utf16(cx)?))
}

/// What the arguments of `import()` ask for.
pub(super) fn request_from(cx: &Cx, specifier: Value, options: Value) -> JsResult<ModuleRequest> {
    let mut request =
        ModuleRequest { specifier: text_of(cx, specifier.to_js_string(cx)?)?, attributes: Vec::new() };
    let object = |value: Value, what| match value.defined() {
        Some(value) if !value.is_object() => Err(type_error!(cx, "The {what} of import() must be an object")),
        _ => Ok(value.as_object()),
    };
    let Some(options) = object(options, "second argument")? else { return Ok(request) };
    let Some(attributes) = object(options.get(cx, "with")?, "'with' option")? else { return Ok(request) };
    let mut entries = GcVec::new(cx);
    for &key in attributes.own_keys(cx)?.iter().filter(|key| key.as_symbol().is_none()) {
        if attributes.is_enumerable(cx, key)? {
            entries.extend_from_slice(cx, &[key.to_value(cx), attributes.get(cx, key)?])?;
        }
    }
    for &[key, value] in entries.as_chunks().0 {
        let Some((key, value)) = key.as_string().zip(value.as_string()) else {
            return Err(type_error!(cx, "The import attribute '{}' must be a string", cx.describe(key)));
        };
        request.attributes.push((text_of(cx, key)?, text_of(cx, value)?));
    }
    check_attributes(cx, &request, ErrorKind::TypeError).map(|()| request)
}

/// [AllImportAttributesSupported](https://tc39.es/ecma262/#sec-AllImportAttributesSupported)
fn check_attributes(cx: &Cx, request: &ModuleRequest, kind: ErrorKind) -> JsResult<()> {
    match request.attributes.iter().find(|(key, _)| *key != "type".into()) {
        Some((key, _)) => {
            Err(cx.throw_formatted(kind, format_args!("The import attribute '{key}' is not supported")))
        }
        None => Ok(()),
    }
}

fn language_of(cx: &Cx, request: &ModuleRequest) -> JsResult<Language> {
    match request.attributes.first() {
        None => Ok(Language::JavaScript),
        Some((_, kind)) if *kind == "json".into() => Ok(Language::Json),
        Some((_, kind)) => Err(type_error!(cx, "The module type '{kind}' is not supported")),
    }
}

fn registry_key(cx: &Cx, name: &str, language: Language) -> Key {
    Key::from_atom(cx.atom(&format!("{}:{name}", language as u8)))
}

/// A walk over a module's graph that can wait for the host. The modules that it meets are in their
/// realm's registry or reachable from the root, and so keep their addresses.
struct Loading {
    /// An array of the modules met, starting with the root.
    queue: Object,
    next: Cell<usize>,
    met: RefCell<FxHashSet<usize>>,
    result: Promise,
}

impl Trace for Loading {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.queue.trace(tracer);
        self.result.object().trace(tracer);
    }
}

impl Loading {
    fn meet(&self, cx: &Cx, module: Module) -> JsResult<()> {
        if module.status() == Status::Unlinked && self.met.borrow_mut().insert(module.0.address()) {
            self.queue.push_dense(cx, module.into())?;
        }
        Ok(())
    }

    /// Gives a promise of the host's that must settle before the walk can go on. If there is none, the
    /// modules have been linked.
    fn walk(&self, cx: &Cx) -> JsResult<Option<Promise>> {
        while let Some(module) = self.queue.dense_element(self.next.get()).map(Module::cast) {
            cx.poll()?;
            if let Some(mut text) = module.part(Part::Text) {
                if let Some(promise) = Promise::from_value(text) {
                    let Some(outcome) = promise.outcome() else { return Ok(Some(promise)) };
                    text = outcome.map_err(|reason| cx.throw(reason))?;
                }
                module.read(cx, text.to_js_string(cx)?)?;
            }
            module.find_requested(cx)?;
            module.requested().try_for_each(|requested| self.meet(cx, requested))?;
            self.next.set(self.next.get() + 1);
        }
        let modules =
            (0..self.next.get()).rev().filter_map(|index| self.queue.dense_element(index)).map(Module::cast);
        modules.clone().try_for_each(|module| module.link(cx))?;
        for module in modules {
            module.0.status.set(module.status().max(Status::Linked));
        }
        Ok(None)
    }
}

fn go_on(cx: &Cx, loading: Payload<Loading>) -> JsResult<()> {
    static FETCHED: Continuation =
        Continuation(|cx, loading, _| go_on(cx, loading.as_payload().expect("registered below")));
    match cx.attempt(loading.walk(cx))? {
        Ok(Some(pending)) => pending.continue_with(cx, &FETCHED, Value::cell(loading)),
        outcome => loading.result.settle(cx, outcome.map(|_| Value::UNDEFINED)),
    }
    Ok(())
}

impl Module {
    /// [LoadRequestedModules](https://tc39.es/ecma262/#sec-LoadRequestedModules), and then Link.
    pub fn load_and_link(self, cx: &Cx) -> JsResult<Promise> {
        let queue = Object::array(cx, &[]);
        let result = Promise::new(cx);
        let loading =
            cx.new_payload(|| Loading { queue, next: Cell::new(0), met: RefCell::default(), result });
        loading.meet(cx, self)?;
        go_on(cx, loading).map(|()| result)
    }

    pub(super) fn register(self, cx: &Cx) -> JsResult<()> {
        cx.realm().modules(cx).create(cx, registry_key(cx, &self.0.name, self.0.language), self.into())
    }

    /// The module that a request means, whose text has at least been asked for.
    pub(super) fn find(cx: &Cx, referrer: &str, request: &ModuleRequest) -> JsResult<Module> {
        let (language, specifier) = (language_of(cx, request)?, request.specifier.to_string());
        let Some(host) = cx.module_host() else {
            return Err(type_error!(cx, "Cannot import '{specifier}': the runtime has no module loader"));
        };
        let name = host.resolve(cx, &specifier, referrer)?;
        match Module::registered(cx, &name, language) {
            Some(known) => Ok(known),
            None => Module::unread(cx, &name, language, host.fetch(cx, &name)?),
        }
    }

    pub(super) fn registered(cx: &Cx, name: &str, language: Language) -> Option<Module> {
        let known = cx.realm().modules(cx).get_named(cx, registry_key(cx, name, language))?;
        Some(Module::cast(known.value))
    }

    /// Registers a module whose text, or a promise of that, is yet to be parsed.
    pub(super) fn unread(cx: &Cx, name: &str, language: Language, text: Value) -> JsResult<Module> {
        let module = Module::new(cx, name, language);
        if let Some(promise) = Promise::from_value(text) {
            promise.mark_handled(cx);
        }
        module.set(cx, Part::Text, text);
        module.register(cx).map(|()| module)
    }

    fn find_requested(self, cx: &Cx) -> JsResult<()> {
        if self.part(Part::Requested).is_none() {
            let mut requested = GcVec::<Value>::new(cx);
            for request in &self.parsed().info.requests {
                check_attributes(cx, request, ErrorKind::SyntaxError)?;
                requested.push(cx, Module::find(cx, &self.0.name, request)?.into())?;
            }
            self.set(cx, Part::Requested, Value::cell(requested.into_list()));
        }
        Ok(())
    }

    fn read(self, cx: &Cx, text: JsString) -> JsResult<()> {
        let source = Arc::new(cx.new_source(self.0.name.clone(), text.chars(cx)?)?);
        match self.0.language {
            Language::JavaScript => {
                let host = cx.module_host();
                let source = host.as_ref().map_or(Ok(source.clone()), |host| host.translate(cx, source))?;
                match host.map_or(Ok(None), |host| host.interpret(cx, &source))? {
                    Some(Synthetic { names, evaluator }) => {
                        self.declare_exports(cx, source, exports_named(names))?;
                        self.set(cx, Part::Evaluator, evaluator.into());
                    }
                    None => self.parse(cx, source, cx.script_options())?,
                }
            }
            Language::Json => {
                let value = (cx.libraries.standard.parse_json)(cx, text)?;
                self.declare_exports(cx, source, exports_named(vec!["default".into()]))?;
                self.initialize_export(cx, 0, value);
            }
        }
        self.set(cx, Part::Text, Value::HOLE);
        Ok(())
    }

    pub(super) fn parse(self, cx: &Cx, source: Arc<Source>, options: ScriptOptions) -> JsResult<()> {
        let compiled = crate::execution::shared_code::find_or_compile(&source, true, options, || {
            let (function, info) = compile_module(source.clone(), options, cx.compile_limit())?;
            Ok((function, Some(Arc::new(info))))
        });
        let (function, info) = compiled.map_err(|error| cx.throw_parse_error(&source, error))?;
        let info = info.expect("it is a module");
        let source = function.source.clone();
        let started = cx.run_function(function, Value::UNDEFINED, Value::UNDEFINED)?;
        self.set(cx, Part::Coroutine, started.get(cx, Key::index(0))?);
        self.set(cx, Part::Record, started.get(cx, Key::index(1))?);
        self.record().set(cx, info.module_slot, self.into());
        self.0.parsed.get_or_init(|| Parsed { source, info });
        Ok(())
    }
}
