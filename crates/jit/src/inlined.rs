//! Looking into an optimized frame that is in a call, for stack traces. The call's snapshot says what is inlined there.

use std::rc::Rc;

use colobus_abi::frame;
use colobus_bytecode::{Op, Pc, Reg};
use colobus_lir::snapshot::{Exit, FrameState, Source};
use colobus_vm::{Cx, Frame, GcVec, Handle, Inlined, Value};

use crate::Engine;
use crate::optimized::Optimized;
use crate::recover::{Reader, Stored};

fn code_of(frame: Frame) -> Rc<Optimized> {
    frame.optimized_code().and_then(Optimized::of).expect("an optimized frame holds its code")
}

/// Where an inlined function's callee and receiver are.
#[inline]
fn head_of(state: &FrameState) -> [Source; 2] {
    let mut callee = None;
    let mut receiver = None;
    for &(reg, source) in &*state.registers {
        match reg {
            Reg::CALLEE => callee = Some(source),
            Reg::THIS => receiver = Some(source),
            _ => {}
        }
    }
    callee.zip(receiver).expect("every resume point has both").into()
}

impl Engine {
    pub(crate) fn exit_of<'a>(&self, code: &'a Optimized, frame: Frame, child: Frame) -> Option<&'a Exit> {
        let diverted = self.diverted.borrow().get(&frame.address()).copied();
        code.linked().call_at(diverted.unwrap_or(child.word(frame::RETURN_ADDRESS) as usize))
    }

    pub(crate) fn visit_inlined(
        &self,
        cx: &Cx,
        frame: Frame,
        child: Frame,
        visit: &mut dyn FnMut(Inlined),
    ) -> Pc {
        let code = code_of(frame);
        let Some(exit) = self.exit_of(&code, frame, child) else { return 0 };
        let frames = &code.linked().snapshots[exit.snapshot as usize].frames;
        let stored = Stored { frame, registers: None, exit };
        let value = |source| match source {
            Source::Cell(index) => self.revealed_in(cx, frame).map(|made| made[index as usize]),
            _ => stored.value(source),
        };
        for [inner, caller] in frames.array_windows() {
            let [callee, receiver] = head_of(inner);
            let op = code.feedback(caller.instance).code().op_at(caller.pc);
            visit(Inlined {
                feedback: code.feedback(inner.instance),
                pc: inner.pc,
                is_constructing: op == Op::New,
                callee: value(callee),
                receiver: value(receiver),
            });
        }
        frames[frames.len() - 1].pc
    }

    pub(crate) fn make_inlined_head(
        &self,
        cx: &Cx,
        frame: Frame,
        child: Frame,
        depth: usize,
        keeps: bool,
    ) -> [Value; 2] {
        let code = code_of(frame);
        let exit = self.exit_of(&code, frame, child).expect("something is inlined there");
        let snapshot = &code.linked().snapshots[exit.snapshot as usize];
        let earlier = self.revealed_in(cx, frame);
        let reader = Reader::new(cx, Stored { frame, registers: None, exit }, snapshot, earlier);
        let head = head_of(&snapshot.frames[depth]).map(|source| reader.value(source));
        if keeps {
            self.keep_revealed(cx, frame, child, reader.made);
        }
        head
    }

    pub(crate) fn read_arguments(
        &self,
        cx: &Cx,
        frame: Frame,
        child: Frame,
        depth: usize,
        values: &mut GcVec,
    ) {
        let code = code_of(frame);
        let Some(exit) = self.exit_of(&code, frame, child) else { return };
        let snapshot = &code.linked().snapshots[exit.snapshot as usize];
        let state = &snapshot.frames[depth];
        for _ in 0..state.argument_count {
            values.push_modest(cx, Value::UNDEFINED);
        }
        let earlier = self.revealed_in(cx, frame);
        let reader = Reader::new(cx, Stored { frame, registers: None, exit }, snapshot, earlier);
        let mut has_made = false;
        for &(reg, source) in &*state.registers {
            if let Ok(index) = usize::try_from(i32::from(reg.0) - frame::FIRST_ARGUMENT)
                && index < values.len()
            {
                has_made |= matches!(source, Source::Cell(_));
                values.set(cx, index, reader.value(source));
            }
        }
        if has_made {
            self.keep_revealed(cx, frame, child, reader.made);
        }
    }

    /// Has the frame go on in baseline code, with these very cells.
    pub(crate) fn keep_revealed(&self, cx: &Cx, frame: Frame, child: Frame, made: GcVec) {
        let made = Handle::new(cx, Value::cell(made.into_list()));
        self.revealed.borrow_mut().insert(frame.address(), made);
        self.divert_return(frame, child);
    }

    /// The cells of a frame that were made for a script to see.
    pub(crate) fn revealed_in(&self, cx: &Cx, frame: Frame) -> Option<GcVec> {
        Some(self.revealed.borrow().get(&frame.address())?.get(cx)?.as_list()?.into())
    }
}
