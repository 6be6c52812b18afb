//! Optimized code, and its invalidation.
//!
//! A cell stands for each compilation from the moment of its capture. It keeps alive all that the code
//! holds, and each frame of the code keeps it alive.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use colobus_abi::frame;
use colobus_exec::Code;
use colobus_lir::snapshot::{Exit, Snapshot};
use colobus_vm::{Breach, Cx, Dependent, Feedback, Frame, Trace, Tracer, Value};

use crate::Engine;
use crate::baseline::Compiled;
use crate::capture::Captured;
use crate::engine::access;

pub struct Linked {
    pub code: Code,
    pub snapshots: Box<[Snapshot]>,
    pub exits: Box<[Exit]>,
    /// In the order of their offsets.
    pub calls: Box<[colobus_lir::Call]>,
}

#[derive(Default)]
pub struct Optimized {
    /// Set as soon as the cell is made, which must come first, since a collection would not see the roots.
    pub captured: OnceCell<Captured>,
    pub linked: OnceCell<Linked>,
    /// No frame will enter it again.
    pub is_retired: Cell<bool>,
    /// Only caches hold something that it needs.
    pub is_stale: Cell<bool>,
}

/// The payload of the cell.
pub struct CodeCell(pub Rc<Optimized>);

impl Trace for CodeCell {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for root in self.0.roots() {
            root.trace_cached(tracer);
        }
        if let Some(linked) = self.0.linked.get() {
            tracer.count_external(linked.size());
        }
    }
}

impl Linked {
    /// Roughly, with its snapshots.
    pub fn size(&self) -> usize {
        self.code.bytes().len() + self.exits.len() * 48 + self.snapshots.len() * 176
    }

    fn call_returning_to(&self, address: usize) -> Option<&colobus_lir::Call> {
        let offset = u32::try_from(address.checked_sub(self.code.address())?).ok()?;
        Some(&self.calls[self.calls.binary_search_by_key(&offset, |call| call.offset).ok()?])
    }

    /// The exit of the call that returns to an address.
    pub fn call_at(&self, address: usize) -> Option<&Exit> {
        Some(&self.exits[self.call_returning_to(address)?.exit as usize])
    }
}

/// Zeroes the spill slots that optimized frames will not read again once their calls return.
pub(crate) fn clear_dead_slots(cx: &Cx) {
    for (frame, child) in access(cx).frames() {
        let code = frame.optimized_code().and_then(Optimized::of);
        if let (Some(code), Some(child)) = (code, child)
            && let Some(call) = code.linked().call_returning_to(child.word(frame::RETURN_ADDRESS) as usize)
        {
            for slot in call.dead.slots() {
                frame.set_word(slot, 0);
            }
        }
    }
}

impl Optimized {
    pub fn of(cell: Value) -> Option<Rc<Optimized>> {
        cell.as_payload::<CodeCell>().map(|cell| cell.0.clone())
    }

    /// Each cell that the code may hold. Its own cell is alive.
    pub fn roots(&self) -> impl Iterator<Item = Value> {
        let roots = self.captured.get().into_iter().flat_map(|captured| &captured.roots);
        // SAFETY: each root is a value, which the cell has kept alive since it was captured.
        roots.map(|&bits| unsafe { Value::from_bits(bits) })
    }

    pub fn feedback(&self, instance: u32) -> Feedback {
        self.captured().feedbacks[instance as usize]
    }

    pub fn captured(&self) -> &Captured {
        self.captured.get().expect("the function was captured")
    }

    pub fn linked(&self) -> &Linked {
        self.linked.get().expect("the code has run")
    }

    pub fn is(&self, cell: Value) -> bool {
        Optimized::of(cell).is_some_and(|other| std::ptr::eq(self, &*other))
    }

    /// Sends later calls to baseline code. The frames that are running this go on.
    pub fn retire(&self, cx: &Cx) {
        if !self.is_retired.replace(true) {
            Compiled::forget(cx, self.feedback(0), self);
        }
    }
}

impl Dependent for Optimized {
    fn invalidate(&self, cx: &Cx, _: u32, breach: Breach) {
        if self.feedback(0).is_condemned(cx) {
            return;
        }
        let engine = Engine::of(cx);
        engine.stats.add("invalidations", (!self.is_retired.get()).into());
        if let Some(journal) = cx.journal().filter(|_| !self.is_retired.get()) {
            journal.note_breach(cx, breach, Some(self.feedback(0)));
        }
        self.retire(cx);
        for (frame, child) in
            access(cx).frames().filter(|(frame, _)| frame.optimized_code().is_some_and(|cell| self.is(cell)))
        {
            if let Some(child) = child {
                engine.divert_return(frame, child);
            }
        }
    }
}

impl Engine {
    /// Has an optimized frame bail out as soon as the call that it is in returns.
    pub(crate) fn divert_return(&self, frame: Frame, child: Frame) {
        let address = child.word(frame::RETURN_ADDRESS) as usize;
        if frame
            .optimized_code()
            .and_then(Optimized::of)
            .is_some_and(|code| code.linked().call_at(address).is_some())
        {
            self.diverted.borrow_mut().insert(frame.address(), address);
            child.set_word(frame::RETURN_ADDRESS, self.thunk(self.thunks.invalidated) as u64);
        }
    }
}
