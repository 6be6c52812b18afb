//! Memories, tables, globals and tags that several groups have, though Wasmtime ties each to one store.
//!
//! Each group has a stand-in of its own. Control passes between groups only through this crate, so one that is about to
//! run first *catches up* with what the others did, and one that stops *publishes* what it did. Both are a single test
//! unless something has changed.
//!
//! - A memory's stand-ins have the same pages. Only the size must be caught up with.
//! - A tag has no state, and an exception is thrown anew in each store that it passes through.
//! - A table or a global is a [`Resident`] of one group, its *home*, whose stand-in is the true one. Catching up copies its
//!   contents and makes that group the home.

use std::cell::{Cell, RefCell};

use colobus_vm::{Cx, Field, JsResult, Payload, Throw, Trace, Tracer, Value};
use rustc_hash::FxHashMap;
use wasmtime::{Extern, Global, Memory, Mutability, RootScope, Table, TableType, Tag, Val, ValType};

use super::{Group, Slot};
use crate::calls::failure::OrThrow;
use crate::compile::{Compilation, write_number};
use crate::interface::memory::{self, MemoryState};
use crate::interface::tag::{self, TagState};
use crate::limits::{INSTANCE_COST, MEMORY_COST, PAGE_BYTES};
use crate::linear::Linear;
use crate::values::{lift, lower};

#[derive(Default)]
pub struct Shared {
    /// By the address of each one's payload, which a slot keeps alive.
    stand_ins: RefCell<FxHashMap<usize, Extern>>,
    /// The slots have the payloads.
    memories: RefCell<Vec<(Slot, Memory)>>,
    /// Only those that other groups have too.
    residents: RefCell<Vec<(Slot, Item)>>,
    /// The slots have the wrappers.
    tags: RefCell<Vec<(Slot, Tag)>>,
    /// The runtime's count of changes, when the group last caught up.
    changes_seen: Cell<u64>,
    /// The limiter has been asked for more, since the group last published.
    pub has_grown: Cell<bool>,
    /// The memory that the limiter is being asked about is counted elsewhere.
    pub is_counted: Cell<bool>,
}

#[derive(Clone, Copy)]
pub enum Item {
    Table(Table),
    Global(Global),
}

impl From<Item> for Extern {
    fn from(item: Item) -> Extern {
        match item {
            Item::Table(table) => table.into(),
            Item::Global(global) => global.into(),
        }
    }
}

/// The state of a `WebAssembly.Table` or a `WebAssembly.Global`.
pub struct Resident {
    home: Field<Group>,
    item: Cell<Item>,
}

impl Trace for Resident {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.home.trace(tracer);
    }
}

impl Resident {
    pub fn new(home: Group, item: Item) -> Resident {
        Resident { home: Field::new(home), item: Cell::new(item) }
    }

    /// Good until a script runs.
    pub fn place(&self) -> (Group, Item) {
        (self.home.get(), self.item.get())
    }

    pub fn content_type(&self) -> ValType {
        match self.place() {
            (home, Item::Table(table)) => table.ty(home).element().clone().into(),
            (home, Item::Global(global)) => global.ty(home).content().clone(),
        }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.place(), (home, Item::Global(global)) if global.ty(home).mutability() == Mutability::Const)
    }
}

impl Group {
    #[inline(always)]
    pub fn catch_up(self, cx: &Cx) -> JsResult<()> {
        let is_current = self.shared.changes_seen.get() == self.runtime().changes.get();
        if is_current { Ok(()) } else { self.catch_up_slowly(cx) }
    }

    #[cold]
    fn catch_up_slowly(self, cx: &Cx) -> JsResult<()> {
        for &(slot, memory) in self.shared.memories.borrow().iter() {
            let missing = self.payload::<MemoryState>(slot).size().saturating_sub(memory.data_size(self));
            self.as_counted(|| memory.grow(self, (missing / PAGE_BYTES) as u64)).or_throw(cx, self)?;
        }
        for &(slot, item) in self.shared.residents.borrow().iter() {
            self.take_in(cx, self.payload(slot), item)?;
        }
        self.shared.changes_seen.set(self.runtime().changes.get());
        Ok(())
    }

    #[inline(always)]
    pub(super) fn publish(self, cx: &Cx) -> JsResult<()> {
        if self.shared.has_grown.get() { self.publish_slowly(cx) } else { Ok(()) }
    }

    #[cold]
    fn publish_slowly(self, cx: &Cx) -> JsResult<()> {
        self.shared.has_grown.set(false);
        for &(slot, memory) in self.shared.memories.borrow().iter() {
            let state = self.payload::<MemoryState>(slot);
            let size = memory.data_size(self);
            if size > state.size() {
                self.bytes.update(|bytes| bytes.saturating_sub(size - state.size()));
                memory::note_growth(cx, state, size);
            }
        }
        if cx.termination().is_some() { Err(Throw) } else { Ok(()) }
    }

    /// What it keeps alive outside the heap.
    pub(super) fn all_bytes(self) -> usize {
        let memories = self.shared.memories.borrow();
        self.bytes.get() + memories.iter().map(|(_, memory)| memory.data_size(self)).sum::<usize>()
    }

    fn payload<T: 'static>(self, slot: Slot) -> Payload<T> {
        self.kept(slot).as_payload().expect("the slot was given one")
    }

    fn as_counted<T>(self, grow: impl FnOnce() -> T) -> T {
        self.shared.is_counted.set(true);
        let result = grow();
        self.shared.is_counted.set(false);
        result
    }

    fn stand_in(self, key: usize) -> Option<Extern> {
        self.shared.stand_ins.borrow().get(&key).cloned()
    }

    /// The state for the wrapper of a memory that one of its instances has defined.
    pub fn export_memory(self, cx: &Cx, memory: Memory, is_shared: bool) -> JsResult<Payload<MemoryState>> {
        let (ty, size) = (memory.ty(self), memory.data_size(self));
        let linear = Linear::at(memory.data_ptr(self));
        let state = cx.new_payload(|| MemoryState::new(linear, size, ty.maximum(), ty.is_64(), is_shared));
        self.bytes.update(|bytes| bytes.saturating_sub(size + MEMORY_COST));
        self.add_memory(cx, state, memory)?;
        Ok(state)
    }

    pub fn import_memory(self, cx: &Cx, state: Payload<MemoryState>) -> JsResult<Extern> {
        if let Some(known) = self.stand_in(state.address()) {
            return Ok(known);
        }
        // Wasmtime asks its creator only for the memories that modules define.
        let definer = Compilation::now(cx, module_with_memory(state.is_64, state.maximum))?;
        self.charge(cx, INSTANCE_COST)?;
        let instantiate = || self.as_counted(|| self.instantiate_inert(cx, &definer.code().module));
        let memory =
            state.linear.offer(state.size(), instantiate)?.get_memory(self, "").expect("it exports one");
        self.add_memory(cx, state, memory)?;
        Ok(memory.into())
    }

    fn add_memory(self, cx: &Cx, state: Payload<MemoryState>, memory: Memory) -> JsResult<()> {
        let slot = self.keep(cx, Value::cell(state))?;
        self.shared.memories.borrow_mut().push((slot, memory));
        self.shared.stand_ins.borrow_mut().insert(state.address(), memory.into());
        Ok(())
    }

    pub fn import_tag(self, cx: &Cx, wrapper: Value) -> JsResult<Tag> {
        let state = tag::state(cx, wrapper)?;
        if let Some(known) = self.stand_in(tag_key(state)).and_then(Extern::into_tag) {
            return Ok(known);
        }
        self.charge(cx, INSTANCE_COST)?;
        let tag = Tag::new(self, &state.ty).or_throw(cx, self)?;
        self.add_tag(cx, wrapper, tag)?;
        Ok(tag)
    }

    pub fn export_tag(self, cx: &Cx, tag: Tag) -> JsResult<Value> {
        let known = self.shared.tags.borrow().iter().find(|(_, other)| Tag::eq(&tag, other, self)).copied();
        if let Some((slot, _)) = known {
            return Ok(self.kept(slot));
        }
        let wrapper = tag::wrap(cx, tag.ty(self));
        self.add_tag(cx, wrapper, tag)?;
        Ok(wrapper)
    }

    fn add_tag(self, cx: &Cx, wrapper: Value, tag: Tag) -> JsResult<()> {
        let (key, slot) = (tag_key(tag::state(cx, wrapper)?), self.keep(cx, wrapper)?);
        self.shared.tags.borrow_mut().push((slot, tag));
        self.shared.stand_ins.borrow_mut().insert(key, tag.into());
        Ok(())
    }

    /// Needs a root scope.
    pub fn import_resident(self, cx: &Cx, resident: Payload<Resident>) -> JsResult<Extern> {
        let (home, original) = resident.place();
        if home == self {
            return Ok(original.into());
        }
        if let Some(known) = self.stand_in(resident.address()) {
            return Ok(known);
        }
        self.charge(cx, INSTANCE_COST)?;
        let _scope = RootScope::new(home);
        let ty = resident.content_type();
        let item = match original {
            Item::Global(global) => {
                let value = self.carry(cx, home, global.get(home), &ty)?;
                Global::new(self, global.ty(home), value).map(Item::Global)
            }
            Item::Table(table) => {
                let first =
                    table.get(home, 0).map(|first| self.carry(cx, home, first.into(), &ty)).transpose()?;
                let first =
                    first.and_then(Val::ref_).unwrap_or(wasmtime::Ref::null(ty.unwrap_ref().heap_type()));
                Table::new(self, with_length(&table.ty(home), table.size(home)), first).map(Item::Table)
            }
        };
        let item = item.or_throw(cx, self)?;
        if !resident.is_constant() {
            home.add_resident(cx, resident, original)?;
            self.add_resident(cx, resident, item)?;
            self.take_in(cx, resident, item)?;
        }
        Ok(item.into())
    }

    fn add_resident(self, cx: &Cx, resident: Payload<Resident>, item: Item) -> JsResult<()> {
        if self.stand_in(resident.address()).is_none() {
            let slot = self.keep(cx, Value::cell(resident))?;
            self.shared.residents.borrow_mut().push((slot, item));
            self.shared.stand_ins.borrow_mut().insert(resident.address(), item.into());
        }
        Ok(())
    }

    /// Becomes a resident's home.
    fn take_in(self, cx: &Cx, resident: Payload<Resident>, item: Item) -> JsResult<()> {
        let (home, original) = resident.place();
        if home == self {
            return Ok(());
        }
        let ty = resident.content_type();
        match (original, item) {
            (Item::Global(from), Item::Global(to)) => {
                let _scopes = (RootScope::new(home), RootScope::new(self));
                to.set(self, self.carry(cx, home, from.get(home), &ty)?).or_throw(cx, self)?;
            }
            (Item::Table(from), Item::Table(to)) => {
                for index in 0..from.size(home) {
                    cx.poll()?;
                    let _scopes = (RootScope::new(home), RootScope::new(self));
                    let element = from.get(home, index).expect("the index is in bounds");
                    let element =
                        self.carry(cx, home, element.into(), &ty)?.ref_().expect("it is a reference");
                    let stored = match index < to.size(self) {
                        true => to.set(self, index, element),
                        false => to.grow(self, from.size(home) - index, element).map(drop),
                    };
                    stored.or_throw(cx, self)?;
                }
            }
            _ => unreachable!("a stand-in is of its original's kind"),
        }
        resident.home.set(&cx.heap, resident, self);
        resident.item.set(item);
        self.runtime().note_change();
        Ok(())
    }

    /// This group's form of another's value.
    pub fn carry(self, cx: &Cx, from: Group, value: Val, ty: &ValType) -> JsResult<Val> {
        lower(cx, self, lift(cx, from, value)?, ty)
    }
}

/// Each realm has a wrapper of the one tag for JavaScript's exceptions.
fn tag_key(state: Payload<TagState>) -> usize {
    if state.is_javascript { 0 } else { state.address() }
}

fn with_length(ty: &TableType, length: u64) -> TableType {
    let element = ty.element().clone();
    match ty.is_64() {
        true => TableType::new64(element, length, ty.maximum()),
        false => TableType::new(element, length as u32, ty.maximum().map(|maximum| maximum as u32)),
    }
}

/// `(module (memory (export "") 0 maximum))`
fn module_with_memory(is_64: bool, maximum: Option<u64>) -> Vec<u8> {
    let mut section = vec![1, u8::from(is_64) << 2 | u8::from(maximum.is_some()), 0];
    if let Some(maximum) = maximum {
        write_number(&mut section, maximum);
    }
    [b"\0asm\x01\0\0\0\x05", &[section.len() as u8][..], &section, b"\x07\x04\x01\0\x02\0"].concat()
}
