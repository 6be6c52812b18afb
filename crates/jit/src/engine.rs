//! The JIT of one runtime, as the VM sees it.

use std::any::Any;
use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use colobus_abi::frame;
use colobus_bytecode::{Pc, Reg};
use colobus_cacheir::Program;
use colobus_exec::{Arena, Code};
use colobus_masm::{Assembly, Thunks, Word};
use colobus_vm::{Activation, Cx, Dump, Entries, Feedback, Frame, Jit, JsResult, Throw, Tier, Tracer, Value};

use crate::dump::{self, PerfMap};
use crate::{Stats, baseline, entries, tuning};

pub struct Engine {
    arena: Rc<Arena>,
    pub(crate) thunks: Thunks,
    pub(crate) thunk_code: Code,
    entries: Entries,
    /// The code of stubs, which lasts as long as the runtime.
    stubs: RefCell<Vec<Code>>,
    pub(crate) baseline_cache: Rc<baseline::Cache>,
    perf_map: Option<PerfMap>,
    is_eager: bool,
    pub(crate) stats: Stats,
}

/// Gives a new runtime its compilers, unless it is to stay in the interpreter or the processor is too old.
pub fn install(cx: &Cx) -> io::Result<()> {
    let options = &cx.options.jit;
    if options.tier < Tier::Baseline || !colobus_masm::is_supported() {
        return Ok(());
    }
    let (arena, (assembly, thunks)) = (Arena::new()?, Thunks::assemble(&entries::CALLBACKS));
    let thunk_code = arena.install(&assembly.bytes)?;
    let perf_map = options.perf_map.then(PerfMap::open).transpose()?;
    perf_map.as_ref().inspect(|map| map.add(&thunk_code, "thunks"));
    Word::TierUp.of(cx).set(entries::tier_up as *const () as usize);
    cx.set_jit(Box::new(Engine {
        arena,
        entries: thunks.link(cx, thunk_code.address()),
        thunks,
        thunk_code,
        stubs: RefCell::default(),
        baseline_cache: Rc::default(),
        perf_map,
        is_eager: options.eager,
        stats: Stats::default(),
    }));
    Ok(())
}

impl Engine {
    #[inline]
    pub fn of(cx: &Cx) -> Option<&Engine> {
        (cx.jit()? as &dyn Any).downcast_ref()
    }

    fn install_code(&self, assembly: &Assembly, name: impl FnOnce() -> String) -> Option<Code> {
        let code = self.arena.install(&assembly.bytes).ok()?;
        self.perf_map.as_ref().inspect(|map| map.add(&code, &name()));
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
        let name = &feedback.get_function().info.name;
        if cx.options.jit.dumps(Dump::ASM, name) {
            eprintln!("{tier} fn {name}:\n{}", dump::disassemble(&assembly.bytes[..assembly.data as usize]));
        }
        self.install_code(assembly, || format!("{tier}:{}", feedback.name()))
    }

    #[inline]
    fn call(&self, cx: &Cx, frame: Frame, target: usize, word: u64) -> JsResult<Value> {
        type Enter = extern "C" fn(&Cx, Frame, usize, u64) -> Option<Value>;
        // SAFETY: that is the thunk's signature.
        let enter = unsafe {
            std::mem::transmute::<usize, Enter>(self.thunk_code.address() + self.thunks.enter as usize)
        };
        enter(cx, frame, target, word).ok_or(Throw)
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

    fn compile_stub(&self, _: &Cx, program: &Program) -> Option<usize> {
        let name = || {
            format!(
                "stub:{}",
                program.print(&|_| String::new()).split_whitespace().collect::<Vec<_>>().join(" ")
            )
        };
        let code = self.install_code(&colobus_baseline::compile_stub(program), name)?;
        let address = code.address();
        self.stubs.borrow_mut().push(code);
        Some(address)
    }

    fn enter(&self, cx: &Cx, frame: Frame, entry: usize) -> JsResult<Value> {
        let callee = frame.get(Reg::CALLEE).as_object().expect("a callee is an object");
        self.call(cx, frame, entry, Value::from(callee.feedback()).bits())
    }

    fn resume(&self, cx: &Cx, frame: Frame, address: usize) -> JsResult<Value> {
        // The interpreter keeps its caller's next instruction there.
        let kept = frame.word(frame::RETURN_ADDRESS);
        let result =
            self.call(cx, frame, self.thunk_code.address() + self.thunks.resume as usize, address as u64);
        frame.set_word(frame::RETURN_ADDRESS, kept);
        result
    }

    fn activations(&self, _: Value, _: Activation, _: Frame, _: &mut dyn FnMut(Activation)) {}

    fn bail_out_caller(&self, _: &Cx) {}

    fn totals(&self) -> Vec<(String, u64)> {
        self.stats.totals()
    }

    fn trace(&self, _: &mut Tracer<'_>) {}
}
