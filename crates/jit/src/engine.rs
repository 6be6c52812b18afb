//! The JIT of one runtime, as the VM sees it.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use colobus_abi::frame;
use colobus_bytecode::{Function, Pc, Reg};
use colobus_cacheir::Program;
use colobus_exec::{Arena, Code};
use colobus_masm::{Assembly, Thunks, Word};
use colobus_vm::compiled::CompilerAccess;
use colobus_vm::{
    Cx, Dump, Entries, Feedback, Frame, Handle, Inlined, Jit, JsResult, Slow, Throw, Tier, Trace, Tracer,
    Value,
};
use rustc_hash::FxHashMap;

use crate::compiler::Outcomes;
use crate::debugging::Edit;
use crate::dump::{self, PerfMap};
use crate::tiering::Pending;
use crate::warm_code::WarmCode;
use crate::{Stats, aging, baseline, entries, tuning};

pub struct Engine {
    /// For the thunks and the stubs, which would keep pages of `functions` from going back to the system.
    lasting: Rc<Arena>,
    functions: OnceCell<Option<Rc<Arena>>>,
    pub(crate) thunks: Thunks,
    pub(crate) thunk_code: Code,
    entries: Entries,
    /// The code of stubs, which lasts as long as the runtime.
    stubs: RefCell<Vec<Code>>,
    pub(crate) baseline_cache: Rc<baseline::Cache>,
    pub(crate) warm_code: OnceCell<Arc<WarmCode>>,
    perf_map: Option<PerfMap>,
    pub(crate) is_eager: bool,
    pub(crate) outcomes: Outcomes,
    /// How often the optimizer has been started.
    pub(crate) attempts: Cell<u32>,
    pub(crate) pending: RefCell<Vec<Pending>>,
    pub(crate) osr_buffer: RefCell<Vec<u64>>,
    /// For each optimized frame that is to bail out when its call returns, where that would have been.
    pub(crate) diverted: RefCell<FxHashMap<usize, usize>>,
    /// For those of them whose unmade cells a script may have seen, the list that [`crate::recover::Reader`] made.
    pub(crate) revealed: RefCell<FxHashMap<usize, Handle>>,
    /// For those of them in which a debugger has assigned to variables.
    pub(crate) edits: RefCell<FxHashMap<usize, Vec<Edit>>>,
    pub(crate) stats: Stats,
}

/// Gives a new runtime its compilers, unless it is to stay in the interpreter, the processor is too old, or
/// the system refuses executable memory.
pub fn install(cx: &Cx) -> io::Result<()> {
    let options = &cx.options.jit;
    let passes: Vec<_> = crate::pass_names().collect();
    if let Some(name) = options.disabled_passes.iter().find(|name| !passes.contains(&name.as_str())) {
        let problem = format!("there is no pass `{name}`; the passes are {}", passes.join(", "));
        return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
    } else if options.tier < Tier::Baseline || !colobus_masm::target::is_supported() {
        return Ok(());
    }
    let (assembly, thunks) = Thunks::assemble(&entries::callbacks());
    let Ok(arena) = Arena::new() else { return Ok(()) };
    let Ok(thunk_code) = arena.install(&assembly.bytes) else { return Ok(()) };
    let perf_map = options.perf_map.then(PerfMap::open).transpose()?;
    if let Some(map) = &perf_map {
        map.add(&thunk_code, "thunks");
    }
    let address = |offset: u32| thunk_code.address() + offset as usize;
    for &(which, offset) in &thunks.words {
        word(cx, which).set(address(offset));
    }
    word(cx, Word::TierUp).set(entries::tier_up as *const () as usize);
    restart_guard_countdown(cx);
    access(cx).install(Box::new(Engine {
        lasting: arena,
        functions: OnceCell::new(),
        entries: Entries {
            interpreter: address(thunks.entries.interpreter),
            native: address(thunks.entries.native),
            miss: address(thunks.entries.miss),
        },
        thunks,
        thunk_code,
        stubs: RefCell::default(),
        baseline_cache: Rc::default(),
        warm_code: OnceCell::new(),
        perf_map,
        is_eager: options.eager,
        outcomes: Outcomes::default(),
        attempts: Cell::new(0),
        pending: RefCell::default(),
        osr_buffer: RefCell::default(),
        diverted: RefCell::default(),
        revealed: RefCell::default(),
        edits: RefCell::default(),
        stats: Stats::default(),
    }));
    Ok(())
}

#[inline]
pub(crate) fn access(cx: &Cx) -> CompilerAccess<'_> {
    // SAFETY: this crate is the compiler. It keeps a frame no longer than the callback or the walk that gave it, rebuilds
    // frames from snapshots, and hands over only code that it installed and keeps.
    unsafe { CompilerAccess::new(cx) }
}

pub(crate) fn word(cx: &Cx, word: Word) -> &Cell<usize> {
    access(cx).word(word as usize)
}

/// Under stress, has the last guard of the next period fail.
pub(crate) fn restart_guard_countdown(cx: &Cx) {
    word(cx, Word::GuardCountdown).set(cx.options.jit.bailout_stress.unwrap_or(0).saturating_sub(1) as usize);
}

impl Engine {
    #[inline]
    pub fn of(cx: &Cx) -> &Engine {
        cx.jit().and_then(|jit| (jit as &dyn Any).downcast_ref()).expect("only the JIT makes compiled code")
    }

    #[inline]
    pub(crate) fn thunk(&self, offset: u32) -> usize {
        self.thunk_code.address() + offset as usize
    }

    /// Whether a tool is to see each function's code as it is made.
    pub(crate) fn is_observed(&self, cx: &Cx) -> bool {
        cx.journal().is_some() || self.perf_map.is_some() || !cx.options.jit.dump.is_empty()
    }

    fn install_code(
        &self,
        arena: &Rc<Arena>,
        assembly: &Assembly,
        name: impl FnOnce() -> String,
    ) -> Option<Code> {
        let code = arena.install(&assembly.bytes).ok()?;
        if let Some(map) = &self.perf_map {
            map.add(&code, &name());
        }
        self.stats.add("codeBytes", assembly.bytes.len() as u64);
        Some(code)
    }

    pub(crate) fn install_function(
        &self,
        cx: &Cx,
        feedback: Feedback,
        tier: &str,
        assembly: &Assembly,
    ) -> Option<Code> {
        let function = feedback.get_function();
        let name = &feedback.get_function().info.name;
        if cx.options.jit.dumps(Dump::ASM, name) {
            Dump::print(format_args!(
                "{tier} fn {name}:\n{}\n",
                dump::machine_code(&assembly.bytes[..assembly.data as usize])
            ));
        }
        let arena = self.functions.get_or_init(|| Arena::new().ok()).as_ref()?;
        self.install_code(arena, assembly, || {
            format!("{tier}:{}@{}", feedback.name(), function.source.line_column(function.info.span.start).0)
        })
    }

    #[inline]
    fn call(&self, cx: &Cx, stack: usize, target: usize, word: u64) -> JsResult<Value> {
        type Enter = extern "C" fn(&Cx, usize, usize, u64) -> Option<Value>;
        // SAFETY: that is the thunk's signature.
        let enter = unsafe { std::mem::transmute::<usize, Enter>(self.thunk(self.thunks.enter)) };
        enter(cx, stack, target, word).ok_or(Throw)
    }
}

impl Jit for Engine {
    fn entries(&self) -> Entries {
        self.entries
    }

    fn initial_budget(&self, _: Feedback) -> i32 {
        if self.is_eager { tuning::EAGER_INTERPRETER_BUDGET } else { tuning::INTERPRETER_BUDGET }
    }

    fn warm(&self, cx: &Cx, feedback: Feedback, pc: Pc) -> Option<usize> {
        Some(self.ensure_baseline(cx, feedback)?.address_of(pc))
    }

    fn compile_stub(&self, cx: &Cx, program: &Program) -> Option<usize> {
        if cx.options.jit.stats {
            for instr in &program.instrs {
                self.stats.add_part("cacheirOps", instr.name(), 1);
            }
        }
        if let Some(address) = self.warm_code.get().and_then(|warm| warm.stub(program)) {
            return Some(address);
        }
        let name = || {
            format!(
                "stub:{}",
                program.print(&|_| String::new()).split_whitespace().collect::<Vec<_>>().join(" ")
            )
        };
        let code = self.install_code(&self.lasting, &colobus_baseline::compile_stub(program), name)?;
        let address = code.address();
        self.stubs.borrow_mut().push(code);
        Some(address)
    }

    fn adopt_code(
        &self,
        cx: &Cx,
        code: &colobus_vm::WarmCode,
        functions: &[Arc<Function>],
        programs: &[Arc<Program>],
    ) {
        if self.is_observed(cx) {
            return;
        }
        let code = code.get_or_init(|| {
            self.stats.add("baselineCompiles", functions.len() as u64);
            Arc::new(WarmCode::compile(functions, programs))
        });
        if let Ok(code) = code.clone().downcast() {
            _ = self.warm_code.set(code);
        }
    }

    fn rewarm(&self, cx: &Cx, feedback: Feedback, was_hot: bool) {
        if self.ensure_baseline(cx, feedback).is_some() && was_hot && cx.options.jit.tier == Tier::Optimized {
            feedback.budget.update(|budget| budget.min(tuning::REWARMED_BUDGET));
        }
    }

    fn enter(&self, cx: &Cx, frame: Frame, entry: usize) -> JsResult<Value> {
        let callee = frame.get(Reg::CALLEE).as_object().expect("a callee is an object");
        self.call(cx, frame.slot(frame::CALLEE).addr(), entry, Value::from(callee.feedback()).bits())
    }

    fn resume(&self, cx: &Cx, frame: Frame, address: usize) -> JsResult<Value> {
        // The interpreter keeps its caller's next instruction there.
        let kept = frame.word(frame::RETURN_ADDRESS);
        cx.set_frame(frame);
        let result = self.call(cx, cx.stack_top(), self.thunk(self.thunks.resume), address as u64);
        frame.set_word(frame::RETURN_ADDRESS, kept);
        result
    }

    fn activations(&self, cx: &Cx, frame: Frame, child: Frame, visit: &mut dyn FnMut(Inlined)) -> Pc {
        self.visit_inlined(cx, frame, child, visit)
    }

    fn make_head(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, keeps: bool) -> [Value; 2] {
        self.make_inlined_head(cx, frame, child, depth, keeps)
    }

    fn reveal_arguments(
        &self,
        cx: &Cx,
        frame: Frame,
        child: Frame,
        depth: usize,
        values: &mut colobus_vm::GcVec,
    ) {
        self.read_arguments(cx, frame, child, depth, values);
    }

    fn bail_out_caller(&self, cx: &Cx) {
        if let Some((caller, Some(native))) = access(cx).frames().nth(1) {
            self.divert_return(caller, native);
        }
    }

    fn bail_out_all(&self, cx: &Cx) {
        for (frame, child) in access(cx).frames() {
            if let Some(child) = child.filter(|_| frame.feedback().is_some()) {
                self.divert_return(frame, child);
            }
        }
    }

    fn read_register(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, reg: Reg) -> Value {
        self.read_paused(cx, frame, child, depth, reg)
    }

    fn write_register(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, reg: Reg, value: Value) {
        self.edit_paused(frame, Edit { depth, reg, value: Handle::new(cx, value) });
        self.divert_return(frame, child);
    }

    fn has_vectors(&self) -> bool {
        colobus_masm::target::vector_lanes() > 0
    }

    fn totals(&self, cx: &Cx) -> Vec<(String, u64)> {
        let by_op = [("cacheMisses", Slow::Miss), ("runtimeCalls", Slow::RuntimeCall)].into_iter().flat_map(
            |(name, path)| {
                cx.slow_counts.of(path).map(move |(op, count)| (format!("{name}.{}", op.info().name), count))
            },
        );
        self.stats.totals().into_iter().chain(by_op).collect()
    }

    fn disassemble(&self, bytes: &[u8]) -> Vec<(u32, String)> {
        dump::disassemble(bytes)
    }

    fn clear_dead_slots(&self, cx: &Cx) {
        crate::optimized::clear_dead_slots(cx);
    }

    fn mark_stale(&self, feedback: Feedback, is_gone: &dyn Fn(Value) -> bool) -> bool {
        aging::mark_stale(feedback, is_gone)
    }

    fn drop_stale(&self, cx: &Cx, feedback: Feedback) {
        aging::drop_stale(cx, feedback);
    }

    fn note_tick(&self, cx: &Cx, prepared: &[Feedback]) {
        self.age_code(cx, prepared);
    }

    fn drop_code(&self, cx: &Cx, feedback: Feedback) {
        aging::drop_code(cx, feedback);
    }

    fn trace(&self, tracer: &mut Tracer<'_>) {
        for pending in self.pending.borrow().iter() {
            pending.cell.trace(tracer);
        }
    }
}
