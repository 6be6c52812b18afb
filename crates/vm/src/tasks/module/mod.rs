//! [Modules](https://tc39.es/ecma262/#sec-modules), which are loaded, then linked, then evaluated.
//!
//! A module's function runs as far as its first suspension as soon as it is parsed, which makes its
//! scope record and the cell of each export. Linking copies cells from one record to another, and
//! evaluating resumes the function.

mod evaluate;
mod link;
mod load;
mod namespace;
mod require;
mod synthetic;

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use colobus_bytecode::{ModuleInfo, ScriptOptions, Source};
pub use load::ModuleHost;
pub(crate) use namespace::Namespace;
pub use require::Obstacle;
pub use synthetic::Synthetic;

use crate::{
    Class, Continuation, Cx, Field, JsResult, JsString, List, Object, Payload, Promise, Realm, Scope, Trace,
    Tracer, Value,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Unlinked,
    Linked,
    Evaluating,
    EvaluatingAsync,
    Evaluated,
}

/// What a module's text is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    JavaScript,
    Json,
}

colobus_abi::indexed_enum! {
    /// The heap values of a module. Each starts as the hole.
    enum Part {
        /// Until it is parsed: its text, or a promise of that.
        Text,
        Coroutine,
        /// In its place, the function that gives the exports of a [`Synthetic`] module.
        Evaluator,
        Record,
        /// A list with the module for each of its requests.
        Requested,
        /// The cell that holds its namespace object.
        Namespace,
        Meta,
        /// What evaluating it threw.
        Error,
        CycleRoot,
        /// The promise of an evaluation that started here.
        Evaluation,
        /// An array of the modules that wait for it.
        AsyncParents,
        /// What its function returned.
        Result,
    }
}

pub struct ModuleData {
    name: String,
    language: Language,
    parsed: OnceCell<Parsed>,
    status: Cell<Status>,
    progress: evaluate::Progress,
    parts: [Field<Value>; Part::ALL.len()],
}

struct Parsed {
    source: Arc<Source>,
    info: Arc<ModuleInfo>,
}

impl Trace for ModuleData {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.parts.trace(tracer);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Module(Payload<ModuleData>);

impl Module {
    /// Parses a module, which is what the current realm's imports of its source's name then get. If it
    /// `keeps_value`, it has a [`Module::completion_value`].
    pub fn compile(cx: &Cx, source: Arc<Source>, keeps_value: bool) -> JsResult<Module> {
        let module = Module::new(cx, source.name(), Language::JavaScript);
        module.parse(cx, source, ScriptOptions { module_value: keeps_value, ..cx.script_options() })?;
        module.register(cx)?;
        Ok(module)
    }

    fn new(cx: &Cx, name: &str, language: Language) -> Module {
        Module(cx.new_payload(|| ModuleData {
            name: name.into(),
            language,
            parsed: OnceCell::new(),
            status: Cell::new(Status::Unlinked),
            progress: evaluate::Progress::default(),
            parts: [const { Field::new(Value::HOLE) }; _],
        }))
    }

    pub fn from_value(value: Value) -> Option<Module> {
        value.as_payload().map(Module)
    }

    fn cast(value: Value) -> Module {
        Module::from_value(value).expect("only a module is kept here")
    }

    fn part(self, part: Part) -> Option<Value> {
        Some(self.0.parts[part as usize].get()).filter(|value| !value.is_hole())
    }

    fn set(self, cx: &Cx, part: Part, value: Value) {
        self.0.parts[part as usize].set(&cx.heap, self.0, value);
    }

    fn status(self) -> Status {
        self.0.status.get()
    }

    fn parsed(&self) -> &Parsed {
        self.0.parsed.get().expect("the module has been loaded")
    }

    fn record(self) -> Scope {
        self.part(Part::Record).and_then(Value::as_scope).expect("the module has been loaded")
    }

    fn requested(self) -> impl DoubleEndedIterator<Item = Module> + use<> {
        let list = self.part(Part::Requested).and_then(Value::as_list);
        list.into_iter().flat_map(|list| list.iter()).map(Module::cast)
    }

    fn request(self, index: u32) -> Module {
        let list = self.part(Part::Requested).and_then(Value::as_list).expect("the module has been loaded");
        Module::cast(list.at(index as usize))
    }

    /// Once it has run, the value that its statements would have given as a script.
    pub fn completion_value(self) -> Option<Value> {
        self.part(Part::Result)?.as_object()?.dense_element(0)
    }

    /// The value of `import.meta`.
    pub(crate) fn meta(self, cx: &Cx) -> JsResult<Value> {
        if let Some(meta) = self.part(Part::Meta) {
            return Ok(meta);
        }
        let meta = Object::of_class(cx, Class::Ordinary, None, &[]);
        cx.module_host().map_or(Ok(()), |host| host.fill_meta(cx, &self.0.name, meta))?;
        self.set(cx, Part::Meta, meta.into());
        Ok(meta.into())
    }

    /// Loads, links and evaluates the module, in jobs, and then resolves `result` with its namespace, as
    /// [ContinueDynamicImport](https://tc39.es/ecma262/#sec-ContinueDynamicImport) does.
    pub fn run(self, cx: &Cx, result: Promise) -> JsResult<()> {
        fn unpack(data: Value) -> (Module, Promise) {
            let data = data.as_list().expect("registered with a list");
            (
                Module::cast(data.at(0)),
                Promise::from_value(data.at(1)).expect("the list ends with the promise"),
            )
        }
        static LINKED: Continuation = Continuation(|cx, data, outcome| {
            let (module, result) = unpack(data);
            match outcome {
                Ok(_) => module.evaluate(cx)?.continue_with(cx, &EVALUATED, data),
                Err(reason) => result.reject(cx, reason),
            }
            Ok(())
        });
        static EVALUATED: Continuation = Continuation(|cx, data, outcome| {
            let (module, result) = unpack(data);
            result.complete(cx, outcome.map_err(|reason| cx.throw(reason)).and_then(|_| module.namespace(cx)))
        });
        let data = Value::cell(List::from_slice(cx, &[Value::from(self), result.into()]));
        self.load_and_link(cx).map(|linked| linked.continue_with(cx, &LINKED, data))
    }
}

impl From<Module> for Value {
    fn from(module: Module) -> Value {
        Value::cell(module.0)
    }
}

impl Cx {
    /// [`import()`](https://tc39.es/ecma262/#sec-evaluate-import-call), in the code named `referrer`.
    pub fn import(&self, referrer: JsString, specifier: Value, options: Value) -> JsResult<Promise> {
        let promise = Promise::new(self);
        let module = load::request_from(self, specifier, options)
            .and_then(|request| Module::find(self, &referrer.to_utf8(self)?, &request));
        match self.attempt(module)? {
            Ok(module) => module.run(self, promise)?,
            Err(exception) => promise.reject(self, exception),
        }
        Ok(promise)
    }
}

impl Realm {
    /// The source of each module that the realm has parsed.
    pub fn module_sources(self, cx: &Cx) -> Vec<Arc<Source>> {
        let registry = self.modules(cx);
        let modules = registry.shape(cx).properties().map(|it| Module::cast(registry.read_named(it).value));
        modules.filter_map(|module| Some(module.0.parsed.get()?.source.clone())).collect()
    }
}

colobus_persist::persist!(
    enum Status {
        Unlinked,
        Linked,
        Evaluating,
        EvaluatingAsync,
        Evaluated,
    }
);
colobus_persist::persist!(
    enum Language {
        JavaScript,
        Json,
    }
);
colobus_persist::persist!(struct Parsed { source, info });
colobus_persist::persist!(struct ModuleData { name, language, parsed, status, progress, parts });
crate::saved!(ModuleData, |module, cx| module.progress.settle(cx));
