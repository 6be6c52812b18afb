//! Scopes, their variables, and what each name refers to.
//!
//! A variable that an inner function or a direct `eval` can see is *captured*, and has a slot in its scope's
//! *record*. A scope with no captured variable has no record. What inner functions need to know of the records
//! around them outlives the syntax tree, as an [`Enclosure`].
//!
//! `with` and sloppy `eval` do not change that. Each adds a *dynamic* slot to one record, for an object that is
//! asked about a name before the search goes on.
//!
//! `this`, `new.target`, a method's home object and private names are variables too, under names that no
//! identifier can spell, so arrow functions and `eval` capture them like any other.

mod analyzer;
mod declare;
mod layout;
mod record;
mod visit;

use std::sync::Arc;

pub(crate) use analyzer::Analyzer;
pub use record::{Binding, Enclosure, Record};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::{FunctionId, PrivateKind};
use crate::{Name, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeIndex(pub u32);

impl ScopeIndex {
    /// The outermost scope of a unit.
    pub const TOP: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariableId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    /// Receives `var` declarations.
    Function,
    /// Parameters that have expressions. An `eval` in those declares its `var`s just outside them.
    Parameters,
    /// The top of a script or a sloppy `eval`, whose `var`s belong to something further out.
    Open,
    Block,
    /// Control can enter past a declaration.
    Switch,
    With,
    /// Holds private names. Its first slots are the brands.
    ClassBody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// A `var`, or a function at the top of a function or script.
    Var,
    Parameter,
    /// The implicit `arguments`.
    Arguments,
    /// The name of a function expression. Assigning to it does nothing, or throws in strict code.
    OwnName,
    /// `this` and its like.
    Pseudo,
    /// One that is no pattern, which a `var` may share its name with.
    CatchParameter,
    /// A function in a block or at the top of a module.
    BlockFunction,
    Let,
    Const,
    Import,
    /// The slot holds a field's symbol, or a method, or a getter with the setter in the next.
    Private(PrivateKind),
}

impl VariableKind {
    /// Whether a `var` of the same name, here or further in, is an error.
    pub fn is_lexical(self) -> bool {
        matches!(self, Self::BlockFunction | Self::Let | Self::Const | Self::Import)
    }
}

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub scope: ScopeIndex,
    /// Its slot is meaningful only if the variable is captured.
    pub binding: Binding,
    pub is_captured: bool,
    pub is_used: bool,
    /// It is declared here, but lives in the global scope or in the function that called `eval`.
    pub is_external: bool,
    /// For a parameter that is no pattern.
    pub argument: Option<u32>,
    /// How often one instance of it may be written, up to [`Self::MANY`].
    writes: u8,
    /// A plain function in a sloppy block, which another may declare again.
    may_repeat: bool,
}

impl Variable {
    const MANY: u8 = 2;
}

#[derive(Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeIndex>,
    /// The offset at which control enters.
    pub start: u32,
    pub variables: Vec<VariableId>,
    /// The functions that are made on entry, in source order.
    pub functions: Vec<(Name, FunctionId)>,
    pub record: Option<Arc<Record>>,
    is_dynamic: bool,
    is_visible_to_eval: bool,
    loop_depth: u32,
}

/// One of the records that code can reach.
#[derive(Clone, Copy, Debug)]
pub enum Holder {
    Local(ScopeIndex),
    /// So many hops from the record that the code closed over.
    Outer(u32),
}

/// The dynamic slot of a record. For an `eval`, it holds undefined until a variable is added.
#[derive(Clone, Copy, Debug)]
pub struct DynamicSlot {
    pub holder: Holder,
    pub slot: u32,
    pub is_with: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Global,
    Local(VariableId),
    Outer { hops: u32, binding: Binding, is_initialized: bool },
}

/// A name means the property of the first of the `dynamic` objects that has it, or else the `target`.
#[derive(Debug)]
pub struct Resolution {
    pub dynamic: Vec<DynamicSlot>,
    pub target: Target,
}

/// The scopes of one unit.
#[derive(Debug, Default)]
pub struct Scopes {
    /// Parents come before their children.
    pub scopes: Vec<Scope>,
    pub variables: Vec<Variable>,
    pub enclosure: Enclosure,
    /// Whether the code needs the record that it closed over.
    pub uses_enclosure: bool,
    /// Whether a script could tell that `arguments` shares its elements with the parameters.
    pub maps_arguments: bool,
    /// The `var`s that exist only because a block declares a function of that name.
    pub hoisted_names: Vec<Name>,
    is_debuggable: bool,
    hoisted_functions: FxHashSet<FunctionId>,
    by_name: FxHashMap<(ScopeIndex, Name), VariableId>,
    /// Where the unit's own code assigns to each variable. Sorted once analysis is over.
    assignments: Vec<(VariableId, u32)>,
}

impl Scopes {
    pub fn scope(&self, index: ScopeIndex) -> &Scope {
        &self.scopes[index.0 as usize]
    }

    /// The memory that the tables take, with a generous guess at what each scope's lists and record do.
    pub fn bytes(&self) -> usize {
        const SCOPE_BYTES: usize = size_of::<Scope>() + 32;
        const VARIABLE_BYTES: usize = size_of::<Variable>() + 48;
        self.scopes.len() * SCOPE_BYTES
            + self.variables.len() * VARIABLE_BYTES
            + size_of_val(&*self.assignments)
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }

    /// The variable that this very scope declares.
    #[inline]
    pub fn find(&self, scope: ScopeIndex, name: Name) -> Option<VariableId> {
        self.by_name.get(&(scope, name)).copied()
    }

    /// A scope and those around it in the unit, innermost first.
    pub fn chain(&self, from: ScopeIndex) -> impl Iterator<Item = ScopeIndex> {
        std::iter::successors(Some(from), |&index| self.scope(index).parent)
    }

    /// Whether a function in a block is also assigned to a `var` when its declaration is reached.
    pub fn is_hoisted(&self, function: FunctionId) -> bool {
        self.hoisted_functions.contains(&function)
    }

    pub fn is_assigned_in(&self, variable: VariableId, span: Span) -> bool {
        let first = self.assignments.partition_point(|&assignment| assignment < (variable, span.start));
        self.assignments.get(first).is_some_and(|&assignment| assignment < (variable, span.end))
    }

    /// What a closure sees that is made in `scope`, no earlier than `position`.
    pub fn enclosure_at(&self, scope: ScopeIndex, position: u32) -> Enclosure {
        match self.chain(scope).find_map(|index| self.scope(index).record.clone()) {
            Some(record) => Enclosure { record: Some(record), position },
            None => self.enclosure.clone(),
        }
    }

    pub fn resolve(&self, from: ScopeIndex, name: Name) -> Resolution {
        let mut dynamic = Vec::new();
        // A function's own name lies outside the variables that `eval` adds to it.
        let mut pass = |record: &Record, holder, found: Option<VariableKind>| {
            if let (Some(slot), None | Some(VariableKind::OwnName)) = (record.dynamic_slot, found) {
                dynamic.push(DynamicSlot { holder, slot, is_with: record.kind == ScopeKind::With });
            }
        };
        for index in self.chain(from) {
            let found = self.find(index, name).filter(|&id| !self.variable(id).is_external);
            if let Some(record) = &self.scope(index).record {
                pass(record, Holder::Local(index), found.map(|id| self.variable(id).binding.kind));
            }
            if let Some(id) = found {
                return Resolution { dynamic, target: Target::Local(id) };
            }
        }
        for (hops, record, position) in self.enclosure.records() {
            let found = record.find(name);
            pass(record, Holder::Outer(hops), found.map(|binding| binding.kind));
            if let Some(binding) = found {
                let is_initialized = binding.initialized_at <= position;
                return Resolution { dynamic, target: Target::Outer { hops, binding, is_initialized } };
            }
        }
        Resolution { dynamic, target: Target::Global }
    }
}

colobus_persist::persist!(
    enum ScopeKind {
        Function,
        Parameters,
        Open,
        Block,
        Switch,
        With,
        ClassBody,
    }
);
colobus_persist::persist!(
    enum VariableKind {
        Var,
        Parameter,
        Arguments,
        OwnName,
        Pseudo,
        CatchParameter,
        BlockFunction,
        Let,
        Const,
        Import,
        Private(kind),
    }
);
