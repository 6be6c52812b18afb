//! What WebAssembly keeps for a whole runtime. None of it keeps a group alive.

use std::cell::{Cell, OnceCell};
use std::ptr::NonNull;
use std::rc::Weak;

use colobus_vm::{
    Cx, Extension, ForeignSite, JsResult, Trace, Tracer, Value, WeakList, WeakTable, range_error,
};

use crate::group::{Exit, Group, Identity};
use crate::linear::StopFlag;

#[derive(Default)]
pub struct Runtime {
    /// How often something has changed that several groups may have.
    pub changes: Cell<u64>,
    pub groups_made: Cell<u64>,
    /// Where modules with structs or arrays go, so that they can exchange them.
    pub common_group: Cell<Option<Group>>,
    pub identities: WeakList<Weak<Identity>>,
    pub innermost_exit: Cell<Option<NonNull<Exit>>>,
    /// While the error for a trap is being made.
    pub trapped_sites: Cell<Vec<ForeignSite>>,
    stop_flag: OnceCell<StopFlag>,
    /// From each SharedArrayBuffer to its memory, which counts its bytes.
    shared_buffers: Cell<Option<Value>>,
}

impl Runtime {
    #[inline]
    pub fn of(cx: &Cx) -> &Runtime {
        cx.extensions.get()
    }

    pub fn note_change(&self) {
        self.changes.update(|changes| changes + 1);
    }

    /// It is raised just while the runtime has a request to stop.
    pub fn stop_flag(&self, cx: &Cx) -> JsResult<&StopFlag> {
        if let Some(flag) = self.stop_flag.get() {
            return Ok(flag);
        }
        let flag = StopFlag::new().map_err(|error| range_error!(cx, "Cannot allocate a memory: {error}"))?;
        let mirrored = flag.clone();
        cx.interrupts.handle().set_mirror(Box::new(move |is_raised| mirrored.set(is_raised)));
        Ok(self.stop_flag.get_or_init(|| flag))
    }

    pub fn shared_buffers(&self, cx: &Cx) -> WeakTable {
        let table = self.shared_buffers.get().and_then(WeakTable::from_value);
        let table = table.unwrap_or_else(|| WeakTable::new(cx));
        self.shared_buffers.set(Some(table.into()));
        table
    }
}

impl Trace for Runtime {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.shared_buffers.trace(tracer);
    }
}

impl Extension for Runtime {
    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        self.common_group.set(self.common_group.get().filter(|group| group.is_live(tracer)));
        self.identities.sweep(tracer, |identity| identity.upgrade().is_some_and(|it| it.sweep(tracer)));
    }
}
