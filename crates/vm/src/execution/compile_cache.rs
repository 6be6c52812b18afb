//! The top-level code that a runtime has compiled lately, which its realms share.
//!
//! There are two generations. A hit moves an entry to the young one, and when that is full, or at a tick
//! (`aging.rs`), the old one is dropped.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use colobus_bytecode::{Function, Room, ScriptOptions, Source, StackLimit, SyntaxError};
use rustc_hash::FxHashMap;

use super::shared_code;
use crate::{Cx, Extension, JsResult, Trace, Tracer, Value, tuning};

/// What a source is compiled as.
#[derive(Clone)]
pub(crate) enum Goal {
    Script,
    CommonJs,
    IndirectEval,
    /// At the `eval` site with this index in a function that has run.
    DirectEval(Arc<Function>, u32),
    DynamicFunction {
        body_start: u32,
    },
}

struct Request(Arc<Source>, Goal);

impl Request {
    fn identity(&self) -> impl Eq + Hash {
        let goal = match &self.1 {
            Goal::Script => (0, std::ptr::null(), 0),
            Goal::IndirectEval => (1, std::ptr::null(), 0),
            Goal::DirectEval(caller, site) => (2, Arc::as_ptr(caller), *site),
            Goal::DynamicFunction { body_start } => (3, std::ptr::null(), *body_start),
            Goal::CommonJs => (4, std::ptr::null(), 0),
        };
        (self.0.identity(), goal)
    }

    fn compile(&self, options: ScriptOptions, stack: StackLimit<'_>) -> Result<Arc<Function>, SyntaxError> {
        let source = self.0.clone();
        match &self.1 {
            Goal::Script | Goal::CommonJs => {
                let options = ScriptOptions { commonjs: matches!(self.1, Goal::CommonJs), ..options };
                let compile = || Ok((colobus_bytecode::compile_script(source, options, stack)?, None));
                Ok(shared_code::find_or_compile(&self.0, false, options, compile)?.0)
            }
            Goal::IndirectEval => colobus_bytecode::compile_eval(source, None, options, stack),
            Goal::DirectEval(caller, site) => {
                let site = &caller.code(stack)?.eval_sites[*site as usize];
                colobus_bytecode::compile_eval(source, Some(site), options, stack)
            }
            Goal::DynamicFunction { body_start } => {
                colobus_bytecode::compile_dynamic_function(source, *body_start, options, stack)
            }
        }
    }
}

impl PartialEq for Request {
    fn eq(&self, other: &Request) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Request {}

impl Hash for Request {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

#[derive(Default)]
struct Generations {
    young: FxHashMap<Request, Arc<Function>>,
    young_bytes: usize,
    old: FxHashMap<Request, Arc<Function>>,
}

impl Generations {
    fn age(&mut self) {
        self.old = std::mem::take(&mut self.young);
        self.young_bytes = 0;
    }
}

#[derive(Default)]
struct CompileCache(RefCell<Generations>);

impl Trace for CompileCache {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for CompileCache {}

impl Room for Cx {
    fn has_room(&self, bytes: usize) -> bool {
        self.reserve(bytes).is_ok()
    }

    fn spare_bytes(&self) -> usize {
        self.heap.limit().min(crate::limits::DEFAULT_HEAP_BYTES) / 32
    }
}

impl Cx {
    pub(crate) fn script_options(&self) -> ScriptOptions {
        ScriptOptions {
            records_tuples: self.options.records_tuples,
            debuggable: self.debugger.is_enabled(),
            ..ScriptOptions::default()
        }
    }

    pub fn compile_limit(&self) -> StackLimit<'_> {
        StackLimit::new(self.machine.limit(), self.interrupt_word(), self)
    }

    pub(super) fn age_compile_cache(&self) {
        self.extensions.get::<CompileCache>().0.borrow_mut().age();
    }

    /// Compiles a script, unless this runtime has lately compiled the same text under the same name.
    pub fn compile_script(&self, source: Arc<Source>) -> JsResult<Arc<Function>> {
        self.compile(source, Goal::Script)
    }

    /// The same for a CommonJS module. It gives a function of `exports`, `require`, `module`, `__filename` and `__dirname`.
    pub fn compile_commonjs(&self, source: Arc<Source>) -> JsResult<Value> {
        self.run_function(self.compile(source, Goal::CommonJs)?, Value::UNDEFINED, Value::UNDEFINED)
    }

    pub(crate) fn compile(&self, source: Arc<Source>, goal: Goal) -> JsResult<Arc<Function>> {
        let bytes = source.held_bytes() + tuning::COMPILED_SOURCE_OVERHEAD;
        let room = self.heap.limit() / tuning::HEAP_PER_CACHED_BYTE;
        let request = Request(source, goal);
        let compile = || {
            let function = request.compile(self.script_options(), self.compile_limit());
            function.map_err(|error| self.throw_parse_error(&request.0, error))
        };
        if bytes > room {
            let function = compile()?;
            self.heap.note_external(bytes);
            return Ok(function);
        }

        let cache = self.extensions.get::<CompileCache>();
        if let Some(function) = cache.0.borrow().young.get(&request) {
            return Ok(function.clone());
        }
        let known = cache.0.borrow_mut().old.remove(&request);
        let function = known.map_or_else(compile, Ok)?;
        self.heap.note_external(bytes);

        // The function may be another runtime's, with its own copy of the text.
        let request = Request(function.source.clone(), request.1);
        let cache = &mut *cache.0.borrow_mut();
        if cache.young_bytes + bytes > room || cache.young.len() == tuning::MAX_CACHED_SOURCES {
            cache.age();
        }
        cache.young_bytes += bytes;
        cache.young.insert(request, function.clone());
        Ok(function)
    }
}
