//! When baseline code is optimized, and how the result is put to use.
//!
//! A function that has spent its budget is compiled to be entered at its start. A frame that goes on
//! turning a loop after that gets a compilation of its own, to be entered at the loop.

use std::rc::{Rc, Weak};
use std::time::Instant;

use colobus_bytecode::{FunctionKind, Instr, Pc};
use colobus_lir::Settings;
use colobus_masm::Word;
use colobus_threads::Pool;
use colobus_vm::journal::{Limit, Listing, Topic};
use colobus_vm::{Cx, Dependent, Dump, Feedback, Frame, Fuse, Payload, Tier, Value};

use crate::baseline::Compiled;
use crate::compiler::{Failure, Job, Outcome};
use crate::engine::access;
use crate::optimized::{CodeCell, Linked, Optimized};
use crate::{Engine, capture, dump, tuning};

/// A compilation that is under way.
pub struct Pending {
    pub cell: Payload<CodeCell>,
    fuses: Vec<Rc<Fuse>>,
}

impl Engine {
    /// What a function spends in baseline code before it is first optimized.
    pub(crate) fn baseline_budget(&self, cx: &Cx) -> i32 {
        match cx.options.jit.tier {
            Tier::Optimized if self.is_eager => tuning::EAGER_BASELINE_BUDGET,
            Tier::Optimized => tuning::BASELINE_BUDGET,
            _ => i32::MAX,
        }
    }

    /// A baseline frame has spent its function's budget. Gives the address at which it is to go on, if not here.
    pub(crate) fn tier_up(&self, cx: &Cx, frame: Frame) -> Option<usize> {
        let feedback = frame.feedback()?;
        if self.wake(cx, feedback) {
            return None;
        }
        let compiled = Compiled::of(feedback);
        let pc = frame.pc(feedback);
        // A frame that was already running when its function was optimized can only be helped at a loop.
        let is_stranded = feedback.tier() == Tier::Optimized
            || matches!(feedback.get_function().info.kind, FunctionKind::Script | FunctionKind::Module);
        let osr =
            (is_stranded && matches!(feedback.code().decode(pc).0, Instr::LoopHead { .. })).then_some(pc);
        feedback.budget.set(if self.is_eager { tuning::EAGER_BASELINE_BUDGET } else { tuning::POLL_BUDGET });
        self.link_finished(cx);
        if cx.is_stepping(frame) {
            return None;
        }
        // Code at a loop does not stand in for code at the start, or every call would take its first turns here.
        if osr.is_some()
            && let Some(address) = self.enter_loop(cx, frame, compiled, pc)
        {
            return Some(address);
        }
        let is_due = osr.is_some() || feedback.tier() == Tier::Baseline;
        if self.may_optimize(cx, feedback) && is_due && self.is_ready(cx, feedback) {
            self.compile(cx, frame, osr);
        }
        self.enter_loop(cx, frame, compiled, pc)
    }

    /// If a function may not be optimized, it is given a budget that lasts.
    fn may_optimize(&self, cx: &Cx, feedback: Feedback) -> bool {
        let compiled = Compiled::of(feedback);
        let code = feedback.code();
        let area = code.units.len() * code.slot_count();
        let bytes =
            code.units.len() * tuning::OPTIMIZER_BYTES_PER_UNIT + area * tuning::OPTIMIZER_BYTES_PER_AREA;
        let is_too_large = code.units.len() > tuning::MAX_OPTIMIZED_UNITS
            || area > tuning::MAX_OPTIMIZED_AREA
            || bytes > cx.heap.limit() / tuning::HEAP_PER_COMPILER_BYTE;
        if cx.options.jit.tier == Tier::Optimized
            && !self.is_withheld(cx, feedback)
            && !compiled.is_refused.get()
        {
            if !is_too_large && compiled.compiles.get() < tuning::MAX_COMPILES {
                return true;
            }
            self.refuse(cx, feedback, if is_too_large { Limit::TooLarge } else { Limit::TooOften });
        }
        feedback.budget.set(i32::MAX);
        false
    }

    /// Whether now is the time to compile. While the compile thread is busy a function goes on learning, and
    /// the hottest, which asks most often, is the likeliest to be next.
    fn is_ready(&self, cx: &Cx, feedback: Feedback) -> bool {
        let compiled = Compiled::of(feedback);
        let is_busy = compiled.is_compiling.get() || self.pending.borrow().len() >= tuning::MAX_PENDING;
        if is_busy || !cx.machine.has_room(tuning::INLINE_COMPILE_STACK_BYTES) {
            return false;
        }
        let has_new_forks = compiled.waits.get() < tuning::MAX_WAITS && feedback.fork_callees(cx);
        if has_new_forks {
            compiled.waits.update(|waits| waits + 1);
            feedback.budget.set(self.baseline_budget(cx) / 4);
        }
        !has_new_forks
    }

    /// Whether the options keep a function from the optimizer.
    fn is_withheld(&self, cx: &Cx, feedback: Feedback) -> bool {
        let options = &cx.options.jit;
        let name = &feedback.get_function().info.name;
        options.opt_limit == Some(self.attempts.get())
            || options.never_optimized.iter().any(|it| *it == name.to_string())
    }

    /// Sets the frame's registers aside for the code that is entered at this loop, if there is any.
    fn enter_loop(&self, cx: &Cx, frame: Frame, compiled: Payload<Compiled>, pc: Pc) -> Option<usize> {
        let code = Optimized::of(compiled.at_loop.get())?;
        let (_, registers) = code.captured().osr.as_ref().filter(|(head, _)| *head == pc)?;
        let mut buffer = self.osr_buffer.borrow_mut();
        buffer.clear();
        buffer.extend(registers.iter().map(|&reg| frame.word(reg.0.into())));
        crate::engine::word(cx, Word::OsrBuffer).set(buffer.as_ptr() as usize);
        self.stats.add("loopEntries", 1);
        Some(code.linked().code.address())
    }

    fn compile(&self, cx: &Cx, frame: Frame, osr: Option<Pc>) {
        let start = Instant::now();
        let options = &cx.options.jit;
        let cell = cx.new_payload(|| CodeCell(Rc::default()));
        let feedback = frame.feedback().expect("the frame is a function's");
        let compiled = Compiled::of(feedback);
        let name = &feedback.get_function().info.name;
        self.attempts.update(|count| count.wrapping_add(1));
        if options.opt_limit == Some(self.attempts.get()) {
            Dump::print(format_args!("last optimized: {}\n", feedback.name()));
        }
        let dump = options.dump.iter().filter(|&form| options.dumps(form, name)).collect::<Dump>();
        if crate::HAS_DIAGNOSTICS && dump.contains(Dump::CACHEIR) {
            Dump::print(format_args!("stubs of fn {name}:\n{}\n", dump::stubs(cx, feedback)));
        }
        let (capture, captured, fuses) =
            capture::capture(cx, frame, osr, compiled.caution.get(), !dump.is_empty());
        _ = cell.0.captured.set(captured);
        compiled.is_compiling.set(true);
        compiled.compiles.update(|count| count + 1);
        self.pending.borrow_mut().push(Pending { cell, fuses });
        let settings = Settings {
            cell: Value::cell(cell).bits(),
            stresses_bailouts: options.bailout_stress.is_some(),
            is_sampled: cx.journal().is_some(),
        };
        let job = Job {
            capture,
            settings,
            disabled_passes: options.disabled_passes.clone(),
            asserts: options.check_inferences,
            lists_ops: options.stats,
            dump,
            verifies: options.verify,
        };
        self.stats.add_time("captureMicros", start);
        match if self.is_eager { None } else { Pool::get() } {
            Some(pool) => self.outcomes.submit(pool, job),
            None => self.link(cx, job.run()),
        }
    }

    fn link_finished(&self, cx: &Cx) {
        for outcome in self.outcomes.take() {
            self.link(cx, outcome);
        }
    }

    fn link(&self, cx: &Cx, outcome: Outcome) {
        let position =
            self.pending.borrow().iter().position(|pending| Value::cell(pending.cell).bits() == outcome.cell);
        let Pending { cell, fuses } =
            self.pending.borrow_mut().remove(position.expect("each outcome is awaited"));
        let code = &cell.0;
        let feedback = cell.0.feedback(0);
        let compiled = Compiled::of(feedback);
        compiled.is_compiling.set(false);
        Dump::print(format_args!("{}", outcome.dump));
        for (phase, time) in &outcome.times {
            self.stats.add_part("optMicros", *phase, time.as_micros() as u64);
        }
        for op in &outcome.ops {
            self.stats.add_part("mirOps", *op, 1);
        }
        let (result, listing) = match outcome.result {
            Ok(result) if fuses.iter().all(|fuse| fuse.is_intact()) => result,
            Ok(_) => return self.stats.add("optOutdated", 1),
            Err(failure) => return self.give_up(cx, feedback, failure),
        };
        let Some(machine_code) = self.install_function(cx, feedback, "opt", &result.assembly) else { return };
        if result.vector_loops > 0 {
            self.stats.add("vectorLoops", result.vector_loops as u64);
        }
        let linked = Linked {
            code: machine_code,
            snapshots: result.snapshots,
            exits: result.exits,
            calls: result.calls,
        };
        cx.heap.note_external(linked.size());
        let entry = code.linked.get_or_init(|| linked).code.address();
        let dependent: Weak<dyn Dependent> = Rc::<Optimized>::downgrade(code);
        for fuse in &fuses {
            fuse.add_dependent(dependent.clone(), 0);
        }
        self.stats.add("optCompiles", 1);
        if let Some(journal) = cx.journal() {
            let function = feedback.get_function();
            journal.note_tier(function, Tier::Optimized, outcome.times.iter().map(|(_, time)| *time).sum());
            if let Some(listing) = listing {
                journal.add_listing(function, Listing::Optimized(listing.into()));
            }
        }
        if code.captured().osr.is_some() {
            if let Some(replaced) = Optimized::of(compiled.at_loop.get()) {
                replaced.is_retired.set(true);
            }
            compiled.at_loop.set(&cx.heap, compiled, Value::cell(cell));
        } else {
            compiled.at_start.set(&cx.heap, compiled, Value::cell(cell));
            access(cx).set_entry(feedback, Tier::Optimized, entry);
            feedback.budget.set(self.baseline_budget(cx));
        }
    }

    fn give_up(&self, cx: &Cx, feedback: Feedback, failure: Failure) {
        let limit = match failure {
            Failure::Refused(limit) => limit,
            Failure::Broken(fault) if cx.options.jit.verify => {
                panic!("cannot compile {}: {fault}", feedback.name())
            }
            Failure::Broken(_) => Limit::Fault,
        };
        self.refuse(cx, feedback, limit);
    }

    /// Keeps a function from the optimizer from now on.
    fn refuse(&self, cx: &Cx, feedback: Feedback, limit: Limit) {
        Compiled::of(feedback).is_refused.set(true);
        self.stats.add_part("optRefusals", format!("{limit:?}"), 1);
        cx.journal().and_then(|journal| journal.note((feedback, 0), Topic::NotOptimized(limit), None, None));
    }
}

impl Compiled {
    /// Stops using some optimized code, and lets the function learn for a while.
    pub fn forget(cx: &Cx, feedback: Feedback, code: &Optimized) {
        let compiled = Compiled::of(feedback);
        let engine = Engine::of(cx);
        if code.is(compiled.at_start.get()) {
            compiled.at_start.set(&cx.heap, compiled, Value::UNDEFINED);
            access(cx).set_entry(feedback, Tier::Baseline, compiled.baseline.address);
        } else if code.is(compiled.at_loop.get()) {
            compiled.at_loop.set(&cx.heap, compiled, Value::UNDEFINED);
        }
        let wasted = code.linked().code.bytes().len() / tuning::CODE_BYTES_PER_RELEARN;
        let each = if engine.is_eager {
            tuning::EAGER_BASELINE_BUDGET
        } else {
            tuning::RELEARN_BUDGET + wasted as i32
        };
        feedback.budget.set(each.saturating_mul(compiled.compiles.get().into()));
    }
}

/// Gives up the compilations that are not yet linked. Each keeps its realm alive, which may be what has filled the heap.
pub fn abandon_compilations(cx: &Cx) {
    if cx.jit().is_none() {
        return;
    }
    let engine = Engine::of(cx);
    engine.outcomes.abandon();
    for pending in engine.pending.take() {
        let compiled = Compiled::of(pending.cell.0.feedback(0));
        compiled.is_compiling.set(false);
        compiled.compiles.update(|count| count.saturating_sub(1));
    }
}
