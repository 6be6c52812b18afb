//! Bailouts: turning an optimized frame into the baseline frames that it stands for.
//!
//! The outermost is rebuilt in place, and inlined ones below it. Each of those returns through a thunk,
//! which finishes its caller's instruction with the result, whatever kind of call that was.

use colobus_abi::{Reason, frame};
use colobus_bytecode::{Instr, Operand, Reg};
use colobus_lir::snapshot::{Exit, Snapshot};
use colobus_masm::{Continuation, RAX, RSP, Registers, Word};
use colobus_mir::{Blame, Mode};
use colobus_vm::ic::IcEntry;
use colobus_vm::journal::{Journal, Topic, describe_inputs};
use colobus_vm::{Cx, Frame, Value};
use smallvec::SmallVec;

use crate::Engine;
use crate::baseline::Compiled;
use crate::optimized::Optimized;
use crate::recover::Reader;

impl Engine {
    /// Rebuilds the baseline frames, and gives the innermost.
    fn rebuild(&self, cx: &Cx, frame: Frame, registers: &Registers, code: &Optimized, exit: &Exit) -> Frame {
        let snapshot = &code.linked().snapshots[exit.snapshot as usize];
        // SAFETY: the optimized frame ends at its stack pointer.
        unsafe { cx.cover(frame, registers.general[usize::from(RSP.0)] as usize) };
        let reader = Reader::new(cx, frame, registers, exit, snapshot);
        self.stats.add("recovered", reader.made.len() as u64);
        // The new frames overwrite the old, so all is read first. Nothing is allocated from here on.
        let states = snapshot.frames.iter().rev();
        let words: Vec<_> = states
            .clone()
            .flat_map(|state| &state.registers)
            .map(|&(_, source)| reader.value(source).bits())
            .collect();
        let (mut words, mut current) = (words.into_iter(), frame);
        for (depth, state) in states.enumerate() {
            let feedback = code.feedback(state.instance);
            if depth > 0 {
                current = current.push_callee(feedback, state.argument_count as usize);
                current.set_word(frame::RETURN_ADDRESS, self.thunk(self.thunks.returned) as u64);
            }
            current.set_pc(feedback, state.pc);
            state
                .registers
                .iter()
                .zip(&mut words)
                .for_each(|(&(reg, _), word)| current.set_word(reg.0.into(), word));
        }
        cx.set_frame(current);
        current
    }

    /// An optimized frame has taken an exit.
    pub(crate) fn bail_out(&self, cx: &Cx, frame: Frame, registers: &Registers, exit: u32) -> Continuation {
        let code = frame.optimized_code().and_then(Optimized::of).expect("the frame is optimized");
        let exit = &code.linked().exits[exit as usize];
        let snapshot = &code.linked().snapshots[exit.snapshot as usize];
        let innermost = self.rebuild(cx, frame, registers, &code, exit);
        let stress = cx.options.jit.bailout_stress.filter(|_| Word::GuardCountdown.of(cx).get() == 0);
        stress.inspect(|&period| Word::GuardCountdown.of(cx).set(period as usize));
        self.count_bailout(if stress.is_some() { Reason::Stress } else { exit.reason });
        if stress.is_none() && !code.is_retired.get() {
            cx.journal().inspect(|journal| note_bailout(cx, journal, innermost, &code, exit));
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
        let [result, head] = [RAX, RSP].map(|register| registers.general[usize::from(register.0)]);
        // SAFETY: the stack pointer is at the head of the frame that returned. Its `this` is used only if
        // that was a constructor's, and the result is a value unless it is zero.
        let (this, result) = unsafe {
            (
                Frame::at(head as usize - frame::CALLEE as usize * 8).try_get(Reg::THIS).unwrap_or_default(),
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
    let (instr, mut inputs) = (feedback.code().decode(pc).0, SmallVec::<[Value; 3]>::new());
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
    let (state, caution) = (&snapshot.frames[0], &Compiled::of(code.feedback(0)).caution);
    let (feedback, mut raised) = (code.feedback(state.instance), caution.get());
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
        (_, Mode::Before) => _ = entry.filter(is_at_fault).inspect(|entry| entry.note_bailout()),
        _ => {}
    }
    caution.set(raised);
}

/// Goes on in a baseline frame whose instruction has made a call with this outcome.
pub(crate) fn finish_call(frame: Frame, result: Option<Value>, this: Value) -> Continuation {
    let feedback = frame.feedback().expect("the frame is a function's");
    let (compiled, pc) = (Compiled::of(feedback), frame.pc(feedback));
    let Some(result) = result else {
        return Continuation {
            value: None,
            address: feedback.code().handler_at(pc).map_or(0, |handler| compiled.address_of(handler)),
        };
    };
    let (instr, next) = feedback.code().decode(pc);
    let result = if matches!(instr, Instr::New { .. }) && !result.is_object() { this } else { result };
    instr.output().inspect(|&dst| frame.set(dst, result));
    compiled.continue_at(
        frame,
        instr.branch().filter(|&(sense, _)| sense == result.is_truthy()).map_or(next, |(_, target)| target),
    )
}
