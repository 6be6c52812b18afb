//! Reading, assigning and initializing variables whose place is known.
//!
//! Code runs in the order in which it is emitted, so the emitter knows which of the unit's own variables
//! are initialized. The exceptions are checked at run time: a `switch` can skip a declaration, and
//! `super()` or another module can initialize a binding at any time.

use colobus_abi::{ErrorKind, Special};
use colobus_syntax::Name;
use colobus_syntax::scope::{Binding, Holder, Target, VariableId, VariableKind};

use super::Emitter;
use crate::Reg;

#[derive(Clone, Copy, Default)]
pub(super) struct Local {
    /// Set on entry to its scope, unless it is captured or external.
    pub home: Option<Reg>,
    pub is_initialized: bool,
}

/// A slot of a scope record.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub scope: Reg,
    pub hops: u32,
    pub index: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Register(Reg),
    /// A register that is used before its declaration can have run.
    Unborn,
    Slot(Slot, Binding),
    Global,
}

/// A variable, as seen from one point in the code.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub name: Name,
    pub storage: Storage,
    pub kind: VariableKind,
    pub id: Option<VariableId>,
    pub is_initialized: bool,
}

impl Place {
    /// The register that can be read with no check.
    pub fn readable(self) -> Option<Reg> {
        if let (Storage::Register(reg), true) = (self.storage, self.is_initialized) {
            Some(reg)
        } else {
            None
        }
    }

    /// The register that can be assigned with no check.
    pub fn writable(self) -> Option<Reg> {
        self.readable().filter(|_| !matches!(self.kind, VariableKind::Const | VariableKind::OwnName))
    }
}

impl Emitter<'_> {
    pub(super) fn slot(&self, holder: Holder, index: u32) -> Slot {
        match holder {
            Holder::Local(scope) => Slot { scope: self.records[scope.0 as usize], hops: 0, index },
            Holder::Outer(hops) => Slot { scope: self.enclosure, hops, index },
        }
    }

    pub(super) fn get_slot(&mut self, dst: Reg, slot: Slot, once: bool) {
        self.code.get_slot(dst, slot.scope, slot.hops, slot.index, once);
    }

    pub(super) fn set_slot(&mut self, slot: Slot, value: Reg) {
        self.code.set_slot(slot.scope, slot.hops, slot.index, value);
    }

    /// The value of a slot that is written once, before anything reads it.
    pub(super) fn fixed_slot(&mut self, slot: Slot) -> Reg {
        let dst = self.temp();
        self.get_slot(dst, slot, true);
        dst
    }

    pub(super) fn place(&self, name: Name, target: Target) -> Place {
        match target {
            Target::Local(id) => self.local_place(id),
            Target::Global => Place {
                name,
                storage: Storage::Global,
                kind: VariableKind::Var,
                id: None,
                is_initialized: true,
            },
            Target::Outer { hops, binding, is_initialized } => {
                let storage = Storage::Slot(self.slot(Holder::Outer(hops), binding.slot), binding);
                Place { name, storage, kind: binding.kind, id: None, is_initialized }
            }
        }
    }

    pub(super) fn local_place(&self, id: VariableId) -> Place {
        let variable = self.scopes.variable(id);
        let Local { home, is_initialized } = self.locals[id.0 as usize];
        let binding = variable.binding;
        let is_known = is_initialized || binding.initialized_at == Binding::NEVER_SURE;
        let storage = match home {
            Some(reg) if is_known => Storage::Register(reg),
            Some(_) => Storage::Unborn,
            None => Storage::Slot(self.slot(Holder::Local(variable.scope), binding.slot), binding),
        };
        Place { name: variable.name, storage, kind: binding.kind, id: Some(id), is_initialized }
    }

    /// The place of a name that no `with` or `eval` can shadow, such as `this`.
    pub(super) fn fixed_place(&self, name: Name) -> Place {
        self.place(name, self.scopes.resolve(self.scope, name).target)
    }

    pub(super) fn pseudo(&mut self, name: Name) -> Reg {
        self.place_value(self.fixed_place(name))
    }

    pub(super) fn place_value(&mut self, place: Place) -> Reg {
        place.readable().unwrap_or_else(|| {
            let dst = self.temp();
            self.read(dst, place);
            dst
        })
    }

    pub(super) fn read(&mut self, dst: Reg, place: Place) {
        if place.is_initialized {
            return self.read_unchecked(dst, place);
        }
        self.scoped(|e| {
            let value = e.scratch(dst);
            let name = e.name(place.name);
            e.read_unchecked(value, place);
            e.code.check_initialized(value, name);
            e.copy(dst, value);
        });
    }

    pub(super) fn read_unchecked(&mut self, dst: Reg, place: Place) {
        match place.storage {
            Storage::Register(reg) => self.copy(dst, reg),
            Storage::Unborn => self.code.load_special(dst, Special::Hole),
            Storage::Slot(slot, binding) if binding.is_shared => {
                self.get_slot(dst, slot, true);
                self.code.get_slot(dst, dst, 0, 0, binding.once);
            }
            Storage::Slot(slot, binding) => self.get_slot(dst, slot, binding.once),
            Storage::Global if place.name == Name::UNDEFINED => {
                self.code.load_special(dst, Special::Undefined)
            }
            Storage::Global => {
                let name = self.name(place.name);
                self.code.get_global(dst, name, false);
            }
        }
    }

    pub(super) fn write(&mut self, place: Place, value: Reg) {
        if !place.is_initialized && place.kind != VariableKind::Import {
            self.scoped(|e| _ = e.place_value(place));
        }
        match place.kind {
            VariableKind::OwnName if !self.is_strict => {}
            VariableKind::Const | VariableKind::Import | VariableKind::OwnName => {
                self.throw(ErrorKind::TypeError, "Assignment to constant variable.");
            }
            _ => self.write_unchecked(place, value),
        }
    }

    pub(super) fn write_unchecked(&mut self, place: Place, value: Reg) {
        match place.storage {
            Storage::Register(reg) => self.copy(reg, value),
            Storage::Unborn => {}
            Storage::Slot(slot, binding) if binding.is_shared => self.scoped(|e| {
                let cell = e.fixed_slot(slot);
                e.code.set_slot(cell, 0, 0, value);
            }),
            Storage::Slot(slot, _) => self.set_slot(slot, value),
            Storage::Global => {
                let name = self.name(place.name);
                self.code.set_global(name, value, self.is_strict);
            }
        }
    }

    /// The variable that a declaration at this point declares.
    pub(super) fn declared(&self, name: Name) -> VariableId {
        let mut chain = self.scopes.chain(self.scope);
        chain.find_map(|scope| self.scopes.find(scope, name)).expect("analysis declared it")
    }

    pub(super) fn initialize(&mut self, id: VariableId, value: Reg) {
        self.locals[id.0 as usize].is_initialized = true;
        let variable = self.scopes.variable(id);
        if variable.is_external {
            let name = self.name(variable.name);
            self.code.init_global(name, value);
        } else {
            self.write_unchecked(self.local_place(id), value);
        }
    }

    /// Initializes a variable with what `fill` writes.
    pub(super) fn initialize_with(&mut self, id: VariableId, fill: impl FnOnce(&mut Self, Reg)) {
        self.scoped(|e| {
            let dst = e.locals[id.0 as usize].home.unwrap_or_else(|| e.temp());
            fill(e, dst);
            e.initialize(id, dst);
        });
    }
}
