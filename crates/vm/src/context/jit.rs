//! All that the VM knows of the compilers.

use std::sync::{Arc, OnceLock};

use colobus_bytecode::{Function, Pc, Reg};
use colobus_cacheir::Program;
use colobus_gc::Tracer;

use crate::{Cx, Feedback, Frame, Inlined, JsResult, Tier, Value};

/// The addresses of machine code that the VM hands out.
#[derive(Clone, Copy, Default)]
pub struct Entries {
    /// The entry of a function that has no compiled code.
    pub interpreter: usize,
    pub native: usize,
    /// The code of the stub that ends every chain.
    pub miss: usize,
}

/// The totals that are reported even when they are zero.
pub const JIT_TOTALS: [&str; 5] =
    ["baselineCompiles", "optCompiles", "bailouts", "recovered", "invalidations"];

pub trait Jit: std::any::Any {
    fn entries(&self) -> Entries;

    /// The warm-up budget that a function starts with.
    fn initial_budget(&self, feedback: Feedback) -> i32;

    /// An interpreted function has used up its budget. Gives the address at which its baseline code
    /// runs the instruction at `pc`, unless it cannot be compiled.
    fn warm(&self, cx: &Cx, feedback: Feedback, pc: Pc) -> Option<usize>;

    /// The address of machine code for a stub's program, unless there is no memory for it.
    fn compile_stub(&self, cx: &Cx, program: &Program) -> Option<usize>;

    /// Takes the code for these functions and programs from `code`, where it is put if no runtime has made it yet.
    fn adopt_code(&self, cx: &Cx, code: &WarmCode, functions: &[Arc<Function>], programs: &[Arc<Program>]);

    /// Sends a prepared function from an image straight to baseline code. One that `was_hot` is soon optimized.
    fn rewarm(&self, cx: &Cx, feedback: Feedback, was_hot: bool);

    /// Calls `entry` for a frame whose caller has pushed its part.
    fn enter(&self, cx: &Cx, frame: Frame, entry: usize) -> JsResult<Value>;

    /// Runs a complete frame from `address` in baseline code until it returns.
    fn resume(&self, cx: &Cx, frame: Frame, address: usize) -> JsResult<Value>;

    /// Visits the functions that are inlined in an optimized frame, from the innermost out, and gives the position
    /// of its own. `child` is the frame that it called.
    fn activations(&self, cx: &Cx, frame: Frame, child: Frame, visit: &mut dyn FnMut(Inlined)) -> Pc;

    /// Makes the callee and the receiver of one of those, which the code did without. With `keeps`, the frame goes on
    /// in baseline code with these very objects.
    fn make_head(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, keeps: bool) -> [Value; 2];

    /// Writes over `values`, and adds to them, the arguments that the code keeps for the function at `depth` in an
    /// optimized frame. The frame goes on in baseline code if any had to be made.
    fn reveal_arguments(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, values: &mut crate::GcVec);

    /// Makes the caller of the running native, if it is optimized, go on in baseline code.
    fn bail_out_caller(&self, cx: &Cx);

    /// Makes each optimized frame that is in a call go on in baseline code.
    fn bail_out_all(&self, cx: &Cx);

    /// The value of a live register of an optimized frame's function, or of one that is inlined there. `depth` is its
    /// place among the [activations](Jit::activations).
    fn read_register(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, reg: Reg) -> Value;

    /// Has the frame go on in baseline code, with another value in such a register.
    fn write_register(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, reg: Reg, value: Value);

    /// Whether loops can be vectorized on this processor.
    fn has_vectors(&self) -> bool;

    /// Running totals, by name.
    fn totals(&self, cx: &Cx) -> Vec<(String, u64)>;

    /// Each instruction of some machine code, with its offset.
    fn disassemble(&self, bytes: &[u8]) -> Vec<(u32, String)>;

    /// Overwrites what compiled frames hold but no longer need.
    fn clear_dead_slots(&self, cx: &Cx);

    /// Marks each of a function's compilations that holds something which `is_gone`, and says whether there was one.
    fn mark_stale(&self, feedback: Feedback, is_gone: &dyn Fn(Value) -> bool) -> bool;

    /// Stops using those.
    fn drop_stale(&self, cx: &Cx, feedback: Feedback);

    /// The prepared functions have just grown older. No function may be older than code that has it inlined, and one
    /// whose optimized code is called before the next tick must spend some of its budget.
    fn note_tick(&self, cx: &Cx, prepared: &[Feedback]);

    /// A function is about to lose all of its code.
    fn drop_code(&self, cx: &Cx, feedback: Feedback);

    fn trace(&self, tracer: &mut Tracer<'_>);
}

impl Cx {
    #[inline]
    pub fn jit(&self) -> Option<&dyn Jit> {
        self.jit.get().map(Box::as_ref)
    }

    /// The tier of the frame that called the running native.
    pub fn calling_tier(&self) -> Tier {
        match self.frames().nth(1) {
            Some((caller, _)) if caller.optimized_code().is_some() => Tier::Optimized,
            Some((_, Some(native))) if native.word(colobus_abi::frame::RETURN_ADDRESS) != 0 => Tier::Baseline,
            _ => Tier::Interpreter,
        }
    }

    /// Gives the runtime its compilers, before any realm is made.
    pub(crate) fn set_jit(&self, jit: Box<dyn Jit>) {
        self.caches.set_entries(jit.entries());
        assert!(self.jit.set(jit).is_ok(), "a runtime has one JIT");
    }
}

/// Machine code that the runtimes from one image share, in a form that only the JIT knows.
pub type WarmCode = OnceLock<Arc<dyn std::any::Any + Send + Sync>>;
