//! Baseline code, which the feedback objects of one function share.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use colobus_baseline::{CodeMap, Settings, Start};
use colobus_bytecode::{Function, Pc};
use colobus_exec::{Code, SharedCode};
use colobus_mir::capture::Caution;
use colobus_vm::journal::Listing;
use colobus_vm::{Cx, Feedback, Field, Frame, Payload, Tier, Trace, Tracer, Value};
use rustc_hash::FxHashMap;

use crate::engine::access;
use crate::entries::Continuation;
use crate::shared_baseline::SharedBaseline;
use crate::warm_code::WarmFunction;
use crate::{Engine, listing, tuning};

pub struct BaselineCode {
    pub address: usize,
    /// With its map. It counts against the limit of each runtime that uses it.
    size: usize,
    machine: Machine,
    /// The code holds the addresses of the function's instructions, and is filed under its own.
    function: Arc<Function>,
    cache: Rc<Cache>,
}

enum Machine {
    Own(Code, CodeMap),
    Shared(Arc<SharedBaseline>),
    /// At this address in the code of the runtime's image.
    Warm(usize, Arc<WarmFunction>),
}

pub fn settings(is_sampled: bool) -> Settings {
    Settings { call_cost: colobus_vm::tuning::CALL_COST as u8, is_sampled }
}

impl BaselineCode {
    fn start_of(&self, pc: Pc) -> Start {
        match &self.machine {
            Machine::Own(_, map) => map.start_of(pc),
            Machine::Shared(shared) => shared.map.start_of(pc),
            Machine::Warm(_, warm) => warm.map.start_of(pc),
        }
    }
}

pub type Cache = RefCell<FxHashMap<*const Function, Weak<BaselineCode>>>;

impl Drop for BaselineCode {
    fn drop(&mut self) {
        self.cache.borrow_mut().remove(&Arc::as_ptr(&self.function));
    }
}

/// What the JIT keeps in the feedback of a function that has left the interpreter.
pub struct Compiled {
    pub baseline: Rc<BaselineCode>,
    /// The cells of its optimized code, or undefined.
    pub at_start: Field<Value>,
    pub at_loop: Field<Value>,
    pub is_compiling: Cell<bool>,
    pub is_refused: Cell<bool>,
    pub compiles: Cell<u8>,
    /// How often it has waited for forks of its callees to learn.
    pub waits: Cell<u8>,
    pub caution: Cell<Caution>,
}

impl Trace for Compiled {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.at_start.trace(tracer);
        self.at_loop.trace(tracer);
        tracer.count_external(self.baseline.size);
    }
}

impl Compiled {
    pub fn of(feedback: Feedback) -> Payload<Compiled> {
        feedback.jit_data().as_payload().expect("the function has baseline code")
    }

    /// Takes a frame on from `pc` in baseline code.
    pub fn continue_at(&self, frame: Frame, pc: Pc) -> Continuation {
        let start = self.baseline.start_of(pc);
        // A register that is no longer live may hold anything, and is then not used.
        let value = start.cached.and_then(|reg| frame.try_get(reg));
        Continuation { value, address: self.baseline.address + start.offset as usize }
    }

    pub fn address_of(&self, pc: Pc) -> usize {
        self.baseline.address + self.baseline.start_of(pc).offset as usize
    }
}

impl Engine {
    fn baseline_code(&self, cx: &Cx, feedback: Feedback) -> Option<Rc<BaselineCode>> {
        let function = feedback.get_function();
        if let Some(known) = self.baseline_cache.borrow().get(&Arc::as_ptr(function)) {
            return known.upgrade();
        }
        let room = cx.heap.limit() / tuning::HEAP_PER_COMPILER_BYTE;
        if feedback.code().units.len()
            > tuning::MAX_BASELINE_UNITS.min(room / tuning::BASELINE_BYTES_PER_UNIT)
        {
            return None;
        }
        let is_shared = !self.is_observed(cx) && feedback.code().was_warm.swap(true, Relaxed);
        let machine = if let Some((address, warm)) = self.warm_code.get().and_then(|it| it.function(function))
        {
            Machine::Warm(address, warm)
        } else if is_shared && let Some(shared) = SharedBaseline::find(function) {
            Machine::Shared(shared)
        } else {
            self.compile_baseline(cx, feedback, is_shared)?
        };
        let (address, size) = match &machine {
            Machine::Own(code, map) => (code.address(), code.bytes().len() + map.size()),
            Machine::Shared(shared) => (shared.code.accept(), shared.size + shared.map.size()),
            Machine::Warm(address, warm) => (*address, warm.size + warm.map.size()),
        };
        cx.heap.note_external(size);
        let cache = self.baseline_cache.clone();
        let code = Rc::new(BaselineCode { address, size, machine, function: function.clone(), cache });
        self.baseline_cache.borrow_mut().insert(Arc::as_ptr(function), Rc::downgrade(&code));
        Some(code)
    }

    fn compile_baseline(&self, cx: &Cx, feedback: Feedback, is_shared: bool) -> Option<Machine> {
        let start = Instant::now();
        let function = feedback.get_function();
        let (assembly, map) = colobus_baseline::compile(feedback.code(), settings(cx.journal().is_some()));
        if let Some(journal) = cx.journal() {
            journal.note_tier(function, Tier::Baseline, start.elapsed());
            if journal.keeps_listings() {
                journal.add_listing(function, Listing::Baseline(listing::baseline(&assembly, &map)));
            }
        }
        let machine = if is_shared && let Ok(code) = SharedCode::install(&assembly.bytes) {
            let size = assembly.bytes.len();
            Machine::Shared(SharedBaseline { code, size, map, function: function.clone() }.publish())
        } else {
            Machine::Own(self.install_function(cx, feedback, "baseline", &assembly)?, map)
        };
        self.stats.add("baselineCompiles", 1);
        self.stats.add_time("baselineMicros", start);
        Some(machine)
    }

    /// Gives a prepared function baseline code, unless it has some or cannot.
    pub(crate) fn ensure_baseline(&self, cx: &Cx, feedback: Feedback) -> Option<Payload<Compiled>> {
        if feedback.tier() < Tier::Baseline {
            let baseline = self.baseline_code(cx, feedback)?;
            let entry = baseline.address;
            let compiled = cx.new_payload(|| Compiled {
                baseline,
                at_start: Field::default(),
                at_loop: Field::default(),
                is_compiling: Cell::new(false),
                is_refused: Cell::new(false),
                compiles: Cell::new(0),
                waits: Cell::new(0),
                caution: Cell::default(),
            });
            feedback.set_jit_data(cx, Value::cell(compiled));
            feedback.ics().link(cx);
            access(cx).set_entry(feedback, Tier::Baseline, entry);
            feedback.budget.set(self.baseline_budget(cx));
        }
        Some(Compiled::of(feedback))
    }
}
