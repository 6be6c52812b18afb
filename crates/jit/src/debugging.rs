//! The registers of an optimized frame that is in a call, as a debugger reads and writes them.
//!
//! Its snapshot has every variable. The cells that it did without are made once, and the frame bails out with them when its
//! call returns. Assignments wait for that too, since the optimized code may have one word for several registers.

use colobus_bytecode::Reg;
use colobus_vm::{Cx, Frame, Handle, Value};

use crate::Engine;
use crate::optimized::Optimized;
use crate::recover::{Reader, Stored};

pub(crate) struct Edit {
    /// How many inlined functions lie between the register's own and the call.
    pub depth: usize,
    pub reg: Reg,
    pub value: Handle,
}

impl Engine {
    pub(crate) fn read_paused(&self, cx: &Cx, frame: Frame, child: Frame, depth: usize, reg: Reg) -> Value {
        let edited = self.edits.borrow().get(&frame.address()).and_then(|edits| {
            edits.iter().rfind(|edit| (edit.depth, edit.reg) == (depth, reg))?.value.get(cx)
        });
        if let Some(value) = edited {
            return value;
        }
        let code = frame.optimized_code().and_then(Optimized::of).expect("the frame is optimized");
        let listed = self.exit_of(&code, frame, child).and_then(|exit| {
            let snapshot = &code.linked().snapshots[exit.snapshot as usize];
            let &(_, source) = snapshot.frames[depth].registers.iter().find(|&&(listed, _)| listed == reg)?;
            Some((exit, snapshot, source))
        });
        // A snapshot leaves out what is still as the caller pushed it.
        let Some((exit, snapshot, source)) = listed else {
            assert!(!reg.is_local(), "a variable's register is live");
            return frame.get(reg);
        };
        let stored = Stored { frame, registers: None, exit };
        let reader = Reader::new(cx, stored, snapshot, self.revealed_in(cx, frame));
        let value = reader.value(source);
        self.keep_revealed(cx, frame, child, reader.made);
        value
    }

    pub(crate) fn edit_paused(&self, frame: Frame, edit: Edit) {
        self.edits.borrow_mut().entry(frame.address()).or_default().push(edit);
    }

    /// Each depth, register and value, in the order of their assignments. Nothing keeps the values alive any longer.
    pub(crate) fn take_edits(&self, cx: &Cx, frame: Frame) -> Vec<(usize, Reg, Value)> {
        let edits = self.edits.borrow_mut().remove(&frame.address()).unwrap_or_default();
        edits.iter().filter_map(|edit| Some((edit.depth, edit.reg, edit.value.get(cx)?))).collect()
    }
}
