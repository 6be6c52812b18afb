//! Looking into an optimized frame that is in a call, for stack traces. The call's snapshot says what is inlined there.

use std::rc::Rc;

use colobus_abi::frame;
use colobus_bytecode::{Instr, Pc, Reg};
use colobus_lir::snapshot::{Exit, FrameState, Source};
use colobus_vm::{Cx, Frame, GcVec, Handle, Inlined, Value};

use crate::Engine;
use crate::optimized::Optimized;
use crate::recover::{Reader, Stored};

fn code_of(frame: Frame) -> Rc<Optimized> {
    frame.optimized_code().and_then(Optimized::of).expect("an optimized frame holds its code")
}

/// Where an inlined function's callee and receiver are.
fn head_of(state: &FrameState) -> [Source; 2] {
    [Reg::CALLEE, Reg::THIS].map(|wanted| {
        state.registers.iter().find(|&&(reg, _)| reg == wanted).expect("every resume point has both").1
    })
}

impl Engine {
    fn exit_of<'a>(&self, code: &'a Optimized, frame: Frame, child: Frame) -> Option<&'a Exit> {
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
        let made = self.revealed_in(cx, frame);
        for (inner, caller) in frames.iter().zip(&frames[1..]) {
            let calling = code.feedback(caller.instance);
            let [callee, receiver] = head_of(inner).map(|source| match source {
                Source::Cell(index) => made.as_ref().map(|made| made[index as usize]),
                _ => stored.value(source),
            });
            let is_constructing = matches!(calling.code().decode(caller.pc).0, Instr::New { .. });
            visit(Inlined {
                feedback: code.feedback(inner.instance),
                pc: inner.pc,
                is_constructing,
                callee,
                receiver,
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
            let made = Handle::new(cx, Value::cell(reader.made.into_list()));
            self.revealed.borrow_mut().insert(frame.address(), made);
            self.divert_return(frame, child);
        }
        head
    }

    /// The cells of a frame that were made for a script to see.
    pub(crate) fn revealed_in(&self, cx: &Cx, frame: Frame) -> Option<GcVec> {
        Some(self.revealed.borrow().get(&frame.address())?.get(cx)?.as_list()?.into())
    }
}
