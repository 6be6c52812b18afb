//! What inner functions know of the scope records around them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ScopeKind, VariableKind};
use crate::Name;

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub kind: VariableKind,
    pub slot: u32,
    /// Code past this offset runs only once the variable has a value. Zero if it always has one.
    pub initialized_at: u32,
    /// It never changes after it first holds something other than undefined or the hole.
    pub once: bool,
    /// The slot holds a record of one slot, which modules share, and the value is in there.
    pub is_shared: bool,
}

impl Binding {
    /// No place in the source is known to come after the initialization.
    pub const NEVER_SURE: u32 = u32::MAX;

    pub fn starts_uninitialized(&self) -> bool {
        self.initialized_at != 0
    }
}

/// The layout of a scope record.
#[derive(Debug)]
pub struct Record {
    pub kind: ScopeKind,
    pub slots: u32,
    /// So many slots, at the front, start uninitialized.
    pub holes: u32,
    pub dynamic_slot: Option<u32>,
    pub(super) bindings: FxHashMap<Name, Binding>,
    pub(super) parent: Enclosure,
}

impl Record {
    /// In a class body's record, the slot of the symbol that marks objects as having its private methods.
    pub fn brand_slot(is_static: bool) -> u32 {
        is_static.into()
    }

    pub fn find(&self, name: Name) -> Option<Binding> {
        self.bindings.get(&name).copied()
    }

    /// In no order.
    pub fn bindings(&self) -> impl Iterator<Item = (Name, Binding)> {
        self.bindings.iter().map(|(&name, &binding)| (name, binding))
    }
}

/// Nesting may be deeper than the stack of the thread that drops it.
impl Drop for Record {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.record.take().and_then(Arc::into_inner) {
            self.parent.record = parent.parent.record.take();
        }
    }
}

/// The records around a piece of code. The default is the global scope.
#[derive(Clone, Debug, Default)]
pub struct Enclosure {
    pub(super) record: Option<Arc<Record>>,
    /// How far control had come in the innermost record's scope, at least, before the code could run.
    pub(super) position: u32,
}

impl Enclosure {
    pub fn is_global(&self) -> bool {
        self.record.is_none()
    }

    /// Each record from the innermost out, with its distance and the position reached in it.
    pub fn records(&self) -> impl Iterator<Item = (u32, &Record, u32)> {
        let links =
            std::iter::successors(Some(self), |link| link.record.as_ref().map(|record| &record.parent));
        (0..).zip(links).map_while(|(hops, link)| Some((hops, link.record.as_deref()?, link.position)))
    }

    /// These records, and inside them a function's with a slot for each variable, any of which may be uninitialized.
    /// A last slot is for the `var`s of an `eval`.
    pub fn with_variables(&self, variables: &[(Name, VariableKind)]) -> Enclosure {
        let bindings = (0..).zip(variables).map(|(slot, &(name, kind))| {
            (name, Binding { kind, slot, initialized_at: Binding::NEVER_SURE, once: false, is_shared: false })
        });
        let count = variables.len() as u32;
        let record = Record {
            kind: ScopeKind::Function,
            slots: count + 1,
            holes: count,
            dynamic_slot: Some(count),
            bindings: bindings.collect(),
            parent: self.clone(),
        };
        Enclosure { record: Some(Arc::new(record)), position: 0 }
    }

    pub fn declares(&self, name: Name) -> bool {
        self.records().any(|(_, record, _)| record.find(name).is_some())
    }

    /// The record that receives the `var`s of a sloppy `eval` here, and its distance. `None` for the global scope.
    pub fn var_record(&self) -> Option<(u32, &Record)> {
        self.records().map(|(hops, record, _)| (hops, record)).find(|(_, record)| record.receives_vars())
    }

    /// Whether a sloppy `eval` here would hoist a `var` past a declaration that forbids it.
    pub(super) fn forbids_var(&self, name: Name) -> bool {
        for (_, record, _) in self.records() {
            let forbids = |binding: Binding| match record.kind {
                ScopeKind::Parameters => binding.kind != VariableKind::OwnName,
                _ => binding.kind.is_lexical(),
            };
            if record.find(name).is_some_and(forbids) {
                return true;
            }
            if record.receives_vars() {
                break;
            }
        }
        false
    }
}

impl Record {
    fn receives_vars(&self) -> bool {
        matches!(self.kind, ScopeKind::Function | ScopeKind::Parameters)
    }
}

colobus_persist::persist!(struct Binding { kind, slot, initialized_at, once, is_shared });
colobus_persist::persist!(struct Record { kind, slots, holes, dynamic_slot, bindings, parent });
colobus_persist::persist!(struct Enclosure { record, position });
