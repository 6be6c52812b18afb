//! Bailouts: turning an optimized frame into the baseline frames that it stands for.
//!
//! # The problem
//!
//! Optimized code is fast because it assumes that what has happened so far will go on happening, and has no code
//! for anything else. When it is wrong, the function must carry on from that very point in a tier that handles
//! everything. But by then its frame is nothing like a baseline frame: values are unboxed and in machine
//! registers, callees are inlined, and some values and objects were never made at all.
//!
//! # The design
//!
//! Each node that can fail has a *resume point*: the state of baseline code before an instruction, or within its
//! call, chained through the inlined callers. Passes treat it as a use of its values. In LIR it becomes a
//! [`Snapshot`], and each failing branch an [`Exit`], which says where the allocator put the snapshot's operands.
//! A value that only a bailout needs is not computed. The snapshot has a *recover instruction* that redoes the
//! arithmetic, or the words of the cell that escape analysis removed (`recover.rs`). So a guard costs one branch.
//!
//! An exit saves the registers and comes here. The outermost frame is rebuilt in place, and inlined ones below
//! it. Each of those returns through a thunk, which finishes its caller's instruction with the result, whatever
//! kind of call that was.
//!
//! Then something must learn, or the same code would be compiled again. Usually the instruction misses in baseline
//! code, and its cache gains a stub. In case it gains none, the site is marked, and is next compiled to fall back on
//! its runtime function. A guard that a pass moved is not its site's fault, so it raises the function's caution
//! for that pass instead. The code is retired either way.
//!
//! An assumption can also fail elsewhere, when a fuse pops while frames of the code are waiting for calls. Every
//! call has a snapshot, so each such frame has the return address of its call replaced, and bails out when that
//! returns. No code is patched, and none checks after a call. The same befalls a frame when a script gets hold of one of its
//! unmade cells from the stack, as through a function's `caller` (`inlined.rs`).
//!
//! # An example
//!
//! `function add(p, n) { return p.x + n }` has only seen int32s. `--dump=mir` shows, after the load of `v2`:
//!
//! ```text
//! v3: Int32 = Guard Is(Int32) a1          resume @7 [r1=v2]
//! v4: i32 = UnboxInt32 v3
//! v5: i32 = Int32Arith Add v2, v4         resume @7 [r1=v2]
//! ```
//!
//! `add(p, 0.5)` fails the guard. The bailout boxes `v2` into `r1`, and goes on in baseline code at offset 7, the
//! `Add`. `p.x` is not read again. The `Add` attaches a stub for numbers, so the next compilation adds doubles.
//!
//! # What must stay true
//!
//! - No effect lies between a resume point and a guard that uses it, or it would happen twice.
//! - A recover instruction has no checks. Whatever follows from a result's being an int32 must keep alive the node
//!   that checked it.
//! - Recovering may allocate, and the new frames overwrite the old. So every value is made and read before any is
//!   written, and nothing is allocated after.
//! - Each recompilation differs from the last, so that a function cannot bail out and compile for ever. Only an exit
//!   that a debugger or `--bailout-stress` forces teaches nothing, and it keeps the code.

use colobus_abi::{Reason, frame};
use colobus_bytecode::{Instr, Operand, Reg};
use colobus_lir::snapshot::{Exit, Snapshot};
use colobus_masm::{Registers, Word};
use colobus_mir::{Blame, Mode};
use colobus_vm::ic::IcEntry;
use colobus_vm::journal::{Journal, Topic, describe_inputs};
use colobus_vm::{Cx, Frame, Value};
use smallvec::SmallVec;

use crate::Engine;
use crate::baseline::Compiled;
use crate::engine::{restart_guard_countdown, word};
use crate::entries::Continuation;
use crate::optimized::Optimized;
use crate::recover::{Reader, Stored};

impl Engine {
    /// Rebuilds the baseline frames, and gives the innermost.
    fn rebuild(&self, cx: &Cx, frame: Frame, registers: &Registers, code: &Optimized, exit: &Exit) -> Frame {
        let snapshot = &code.linked().snapshots[exit.snapshot as usize];
        // SAFETY: the optimized frame ends at its stack pointer.
        unsafe { cx.cover(frame, registers.stack_pointer) };
        let stored = Stored { frame, registers: Some(registers), exit };
        let reader = Reader::new(cx, stored, snapshot, self.revealed_in(cx, frame));
        self.revealed.borrow_mut().remove(&frame.address());
        self.stats.add("recovered", reader.made.len() as u64);
        // The new frames overwrite the old, so all is read first. Nothing is allocated from here on.
        let states = snapshot.frames.iter().rev();
        let words: Vec<_> = states
            .clone()
            .flat_map(|state| &*state.registers)
            .map(|&(_, source)| reader.value(source).bits())
            .collect();
        let mut words = words.into_iter();
        let edits = self.take_edits(cx, frame);
        let mut current = frame;
        for (depth, state) in states.enumerate() {
            let feedback = code.feedback(state.instance);
            if depth > 0 {
                current = current.push_callee(feedback, state.argument_count as usize);
                current.set_word(frame::RETURN_ADDRESS, self.thunk(self.thunks.returned) as u64);
            }
            current.set_pc(feedback, state.pc);
            for (&(reg, _), word) in state.registers.iter().zip(&mut words) {
                current.set_word(reg.0.into(), word);
            }
            for &(_, reg, value) in edits.iter().filter(|edit| edit.0 + depth + 1 == snapshot.frames.len()) {
                current.set(reg, value);
            }
        }
        cx.set_frame(current);
        cx.note_rebuilt(current);
        current
    }

    /// An optimized frame has taken an exit.
    pub(crate) fn bail_out(&self, cx: &Cx, frame: Frame, registers: &Registers, exit: u32) -> Continuation {
        let code = frame.optimized_code().and_then(Optimized::of).expect("the frame is optimized");
        let exit = &code.linked().exits[exit as usize];
        let snapshot = &code.linked().snapshots[exit.snapshot as usize];
        let innermost = self.rebuild(cx, frame, registers, &code, exit);
        let is_forced = (word(cx, Word::GuardCountdown).get() as i32) < 0;
        self.count_bailout(if is_forced { Reason::Stress } else { exit.reason });
        if is_forced {
            restart_guard_countdown(cx);
        } else if !code.is_retired.get() && exit.reason != Reason::Debugger {
            if let Some(journal) = cx.journal() {
                note_bailout(cx, journal, innermost, &code, exit);
            }
            learn_from(&code, snapshot, exit);
            code.retire(cx);
        }
        let state = &snapshot.frames[0];
        match snapshot.mode {
            Mode::Before => Compiled::of(code.feedback(state.instance)).continue_at(innermost, state.pc),
            Mode::During(_) => finish_call(innermost, None, Value::UNDEFINED),
        }
    }

    /// A call has returned to an optimized frame that must not go on.
    pub(crate) fn leave_invalidated(&self, cx: &Cx, frame: Frame, registers: &Registers) -> Continuation {
        let code = frame.optimized_code().and_then(Optimized::of).expect("the frame is optimized");
        let address = self.diverted.borrow_mut().remove(&frame.address());
        let exit =
            address.and_then(|address| code.linked().call_at(address)).expect("the return was diverted");
        let result = registers.result();
        // SAFETY: the stack pointer is at the head of the frame that returned. Its `this` is used only if
        // that was a constructor's, and the result is a value unless it is zero.
        let (this, result) = unsafe {
            (
                Frame::at(registers.stack_pointer - frame::CALLEE as usize * 8)
                    .try_get(Reg::THIS)
                    .unwrap_or_default(),
                (result != 0).then(|| Value::from_bits(result)),
            )
        };
        self.count_bailout(Reason::Invalidated);
        finish_call(self.rebuild(cx, frame, registers, &code, exit), result, this)
    }

    fn count_bailout(&self, reason: Reason) {
        self.stats.add("bailouts", 1);
        self.stats.add_part("bailouts", format!("{reason:?}"), 1);
    }
}

/// Tells the journal where a script's own code bailed out, and on what. `frame` is the innermost.
fn note_bailout(cx: &Cx, journal: &Journal, frame: Frame, code: &Optimized, exit: &Exit) {
    let snapshot = &code.linked().snapshots[exit.snapshot as usize];
    let places = snapshot.frames.iter().map(|state| (code.feedback(state.instance), state.pc));
    let mut places =
        places.enumerate().filter(|(_, (feedback, _))| !feedback.get_function().info.is_self_hosted);
    let Some((depth, (feedback, pc))) = places.next() else { return };
    let instr = feedback.code().decode(pc).0;
    let mut inputs = SmallVec::<[Value; 3]>::new();
    // Only before an instruction are its operands live, and only its own guards are about them.
    if (depth, snapshot.mode, snapshot.blame) == (0, Mode::Before, Blame::Site)
        && exit.reason != Reason::NeverRan
    {
        instr.for_each_operand(|operand| match operand {
            Operand::In(reg) => inputs.extend(frame.try_get(reg)),
            Operand::Int(int) => inputs.push(Value::int32(int)),
            _ => {}
        });
    }
    let topic = Topic::Bailout(exit.reason);
    journal.note((feedback, pc), topic, describe_inputs(cx, &instr, &inputs), Some(code.feedback(0)));
}

/// Sees to it that the next compilation differs, even if baseline code learns nothing from the instruction.
fn learn_from(code: &Optimized, snapshot: &Snapshot, exit: &Exit) {
    let state = &snapshot.frames[0];
    let caution = &Compiled::of(code.feedback(0)).caution;
    let feedback = code.feedback(state.instance);
    let mut raised = caution.get();
    let (instr, _) = feedback.code().decode(state.pc);
    let entry = instr.ic().map(|id| feedback.ics().entry(id));
    // A cache that has learned since the capture, or is yet to run, has done nothing wrong.
    let is_at_fault = |entry: &&IcEntry| {
        let is_new = exit.reason == Reason::NeverRan && instr.op().info().ic.is_some() && !entry.was_seen();
        !is_new && entry.stubs().all(|stub| stub.serial <= code.captured().stub_count)
    };
    match (snapshot.blame, snapshot.mode) {
        (Blame::Hoisting, _) => raised.hoisting += 1,
        (Blame::LoopTypes, _) => raised.loop_types += 1,
        (_, Mode::Before) => {
            raised.shapes = raised.shapes.saturating_add((exit.reason == Reason::Shape).into());
            if let Some(entry) = entry.filter(is_at_fault) {
                entry.note_bailout();
            }
        }
        _ => {}
    }
    caution.set(raised);
}

/// Goes on in a baseline frame whose instruction has made a call with this outcome.
pub(crate) fn finish_call(frame: Frame, result: Option<Value>, this: Value) -> Continuation {
    let feedback = frame.feedback().expect("the frame is a function's");
    let compiled = Compiled::of(feedback);
    let pc = frame.pc(feedback);
    let Some(result) = result else {
        return Continuation {
            value: None,
            address: feedback.code().handler_at(pc).map_or(0, |handler| compiled.address_of(handler)),
        };
    };
    let (instr, next) = feedback.code().decode(pc);
    let result = if matches!(instr, Instr::New { .. }) && !result.is_object() { this } else { result };
    if let Some(dst) = instr.output() {
        frame.set(dst, result);
    }
    compiled.continue_at(
        frame,
        instr.branch().filter(|&(sense, _)| sense == result.is_truthy()).map_or(next, |(_, target)| target),
    )
}
