//! What debuggable code says of itself: where it can pause, and where each variable is.
//!
//! Such code differs from ordinary code in three ways. It has a `Waypoint` wherever it can pause. The registers of
//! the variables in scope are live at each instruction that can throw, so every tier has their values. And no variable
//! that could be assigned is taken to keep its first value.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use colobus_syntax::scope::{Enclosure, Record, ScopeKind, VariableKind};
use colobus_syntax::{Context, Name, Names, Unit};

use crate::compile::{Origin, Surroundings};
use crate::{Code, EvalSite, Pc, Reg, RegSet, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaypointKind {
    Statement,
    /// A `debugger` statement, whose own instruction stands for the `Waypoint`.
    Debugger,
    /// The arguments are ready.
    Call,
    /// The register has the result.
    Return(Reg),
    /// Before an `await` or a `yield`. Nothing pauses here, nor at the next.
    Suspend,
    Resumed,
}

#[derive(Debug)]
pub struct Waypoint {
    pub kind: WaypointKind,
    /// In the source. A loop's test has two waypoints at one offset.
    pub offset: u32,
    pub pc: Pc,
    /// Not zero while the debugger is to hear of each pass. Baseline code reads it.
    armed: AtomicU32,
}

impl Waypoint {
    pub(crate) fn new(kind: WaypointKind, offset: u32, pc: Pc) -> Waypoint {
        Waypoint { kind, offset, pc, armed: AtomicU32::new(0) }
    }

    pub fn can_pause(&self) -> bool {
        !matches!(self.kind, WaypointKind::Suspend | WaypointKind::Resumed)
    }

    #[inline]
    pub fn is_armed(&self) -> bool {
        self.armed.load(Ordering::Relaxed) != 0
    }

    /// Adds a reason to hear of it, or takes one away. Optimized code has to be told.
    pub fn arm(&self, is_added: bool) {
        self.armed.fetch_add(if is_added { 1 } else { u32::MAX }, Ordering::Relaxed);
    }

    /// The address of 32 bits that are zero unless it is armed.
    pub fn flag_address(&self) -> usize {
        self.armed.as_ptr().addr()
    }
}

/// One of the times that the emitter entered a scope.
pub(crate) struct Entered {
    pub parent: Option<u32>,
    pub kind: ScopeKind,
    /// The register with the innermost record, and what is known of that record and those around it.
    pub record: Reg,
    pub enclosure: Enclosure,
    pub has_own_record: bool,
    pub registers: Vec<(Name, VariableKind, Reg)>,
}

pub struct DebugInfo {
    pub(crate) waypoints: Vec<Waypoint>,
    pub(crate) entered: Vec<Entered>,
    /// From each offset on, the innermost scope.
    pub(crate) regions: Vec<(Pc, Option<u32>)>,
    /// By scope.
    pinned: Vec<RegSet>,
    /// The `try` blocks that have a `catch`.
    pub(crate) caught: Vec<(Pc, Pc)>,
    /// The `throw` statements, in order. Any other `Throw` passes on what was thrown before.
    pub(crate) throws: Vec<Pc>,
    pub coroutine: Option<Reg>,
    context: Context,
    has_own_this: bool,
    origin: Origin,
    names: Arc<Names>,
}

impl std::fmt::Debug for DebugInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.waypoints.fmt(f)
    }
}

/// Where a frame has a variable.
#[derive(Clone, Copy, Debug)]
pub enum Home {
    Register(Reg),
    /// In the record so many hops from the one in a register. A shared slot holds a record of one slot.
    Slot {
        record: Reg,
        hops: u32,
        slot: u32,
        is_shared: bool,
    },
}

pub struct NamedVariable {
    pub name: Text,
    pub home: Home,
    pub is_writable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeRole {
    Block,
    /// The function's parameters and its outermost declarations.
    Local,
    Closure,
    Module,
    /// Its one variable has no name, and is the object.
    With,
}

pub struct NamedScope {
    pub role: ScopeRole,
    pub variables: Vec<NamedVariable>,
}

/// Where code that is evaluated in a frame is compiled. It runs in a record of its own, inside the frame's innermost.
pub struct FrameSite {
    pub site: EvalSite,
    pub parent: Reg,
    /// What each slot of that record is a copy of, or `None` for the frame's receiver. One more slot follows.
    pub copies: Vec<Option<Reg>>,
}

fn is_writable(kind: VariableKind) -> bool {
    use VariableKind::*;
    matches!(kind, Var | Parameter | CatchParameter | BlockFunction | Let)
}

fn is_shown(name: Name, kind: VariableKind) -> bool {
    name != Name::DEFAULT_EXPORT && !matches!(kind, VariableKind::Pseudo | VariableKind::Private(_))
}

impl DebugInfo {
    pub(crate) fn new(unit: &Unit, origin: Origin) -> DebugInfo {
        DebugInfo {
            waypoints: Vec::new(),
            entered: Vec::new(),
            regions: Vec::new(),
            pinned: Vec::new(),
            caught: Vec::new(),
            throws: Vec::new(),
            coroutine: None,
            context: unit.code.context,
            has_own_this: unit.code.kind.has_own_this(),
            origin,
            names: unit.names.clone(),
        }
    }

    /// Works out which registers each scope keeps alive, now that the frame's size is known.
    pub(crate) fn pin(&mut self, code: &Code) {
        for scope in &self.entered {
            let outer = scope.parent.map(|parent| self.pinned[parent as usize].clone());
            let mut pinned = outer.unwrap_or_else(|| RegSet::new(code));
            let variables = scope.registers.iter().map(|&(.., reg)| reg);
            for reg in variables.chain([scope.record]).chain(self.coroutine) {
                pinned.insert(code, reg);
            }
            self.pinned.push(pinned);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let variables: usize = self.entered.iter().map(|scope| size_of_val(&*scope.registers)).sum();
        size_of_val(&*self.waypoints)
            + 2 * size_of_val(&*self.entered)
            + size_of_val(&*self.regions)
            + variables
    }

    /// In the order of their instructions.
    #[inline]
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    pub fn waypoint_at(&self, pc: Pc) -> Option<&Waypoint> {
        Some(&self.waypoints[self.waypoints.binary_search_by_key(&pc, |waypoint| waypoint.pc).ok()?])
    }

    /// Whether the function's own `catch` would get an exception from `pc`.
    pub fn catches_at(&self, pc: Pc) -> bool {
        self.caught.iter().any(|&(start, end)| (start..end).contains(&pc))
    }

    pub fn is_throw_statement(&self, pc: Pc) -> bool {
        self.throws.binary_search(&pc).is_ok()
    }

    fn innermost(&self, pc: Pc) -> Option<u32> {
        self.regions[self.regions.partition_point(|&(start, _)| start <= pc).checked_sub(1)?].1
    }

    fn chain(&self, pc: Pc) -> impl Iterator<Item = &Entered> {
        let scope = |index: Option<u32>| Some(&self.entered[index? as usize]);
        std::iter::successors(scope(self.innermost(pc)), move |inner| scope(inner.parent))
    }

    /// The registers that hold what a debugger can see at `pc`.
    pub fn pinned_at(&self, pc: Pc) -> Option<&RegSet> {
        Some(&self.pinned[self.innermost(pc)? as usize])
    }

    /// The scopes around `pc` that have something to show, from the innermost out.
    pub fn scopes_at(&self, pc: Pc) -> Vec<NamedScope> {
        let mut scopes = Vec::<NamedScope>::new();
        for scope in self.chain(pc) {
            let mut records = scope.enclosure.records().map(|(hops, record, _)| (hops, record));
            let own = if scope.has_own_record { records.next() } else { None };
            let shown = scope.registers.iter().filter(|&&(name, kind, _)| is_shown(name, kind));
            let mut variables: Vec<_> =
                shown.map(|&(name, kind, reg)| self.variable(name, kind, Home::Register(reg))).collect();
            variables.extend(own.into_iter().flat_map(|(_, record)| self.slots(record, scope.record, 0)));
            let role = role_of(scope.kind, own.map(|(_, record)| record), ScopeRole::Local);
            match scopes.last_mut() {
                Some(body) if body.role == ScopeRole::Local => {
                    variables.retain(|outer| body.variables.iter().all(|inner| inner.name != outer.name));
                    body.variables.splice(0..0, variables);
                }
                _ => scopes.push(NamedScope { role, variables }),
            }
            if scope.parent.is_none() {
                scopes.extend(records.map(|(hops, record)| NamedScope {
                    role: role_of(record.kind, Some(record), ScopeRole::Closure),
                    variables: self.slots(record, scope.record, hops),
                }));
            }
        }
        scopes.retain(|scope| scope.role == ScopeRole::Local || !scope.variables.is_empty());
        scopes
    }

    fn variable(&self, name: Name, kind: VariableKind, home: Home) -> NamedVariable {
        NamedVariable { name: self.names.text(name), home, is_writable: is_writable(kind) }
    }

    fn slots(&self, layout: &Record, record: Reg, hops: u32) -> Vec<NamedVariable> {
        let home = |slot, is_shared| Home::Slot { record, hops, slot, is_shared };
        if let (ScopeKind::With, Some(slot)) = (layout.kind, layout.dynamic_slot) {
            return vec![self.variable(Name::EMPTY, VariableKind::Const, home(slot, false))];
        }
        let mut bindings: Vec<_> = layout.bindings().filter(|&(name, it)| is_shown(name, it.kind)).collect();
        bindings.sort_unstable_by_key(|(_, binding)| binding.slot);
        bindings.iter().map(|&(name, it)| self.variable(name, it.kind, home(it.slot, it.is_shared))).collect()
    }

    /// Where the variable `this` is, if the code or its surroundings have one.
    pub fn this_at(&self, pc: Pc) -> Option<Home> {
        let top = self.chain(pc).last()?;
        if let Some(&(.., reg)) = top.registers.iter().find(|&&(name, ..)| name == Name::THIS) {
            return Some(Home::Register(reg));
        }
        let reach = if self.has_own_this { top.has_own_record.into() } else { usize::MAX };
        top.enclosure.records().take(reach).find_map(|(hops, record, _)| {
            let slot = record.find(Name::THIS)?.slot;
            Some(Home::Slot { record: top.record, hops, slot, is_shared: false })
        })
    }

    /// Whether the frame's receiver is what `this` would be.
    pub fn has_own_this(&self) -> bool {
        self.has_own_this
    }

    /// `None` where no scope has been entered yet.
    pub fn site_at(&self, pc: Pc) -> Option<FrameSite> {
        let innermost = self.chain(pc).next()?;
        let mut variables = vec![(Name::THIS, VariableKind::Pseudo)];
        let mut copies = vec![None];
        let mut hidden: rustc_hash::FxHashSet<Name> = [Name::THIS].into_iter().collect();
        for scope in self.chain(pc) {
            for &(name, kind, reg) in &scope.registers {
                if (is_shown(name, kind) || name == Name::NEW_TARGET) && hidden.insert(name) {
                    variables.push((name, if is_writable(kind) { kind } else { VariableKind::Const }));
                    copies.push(Some(reg));
                }
            }
            let own = scope.enclosure.records().take(scope.has_own_record.into());
            hidden.extend(own.flat_map(|(_, record, _)| record.bindings()).map(|(name, _)| name));
        }
        let enclosure = innermost.enclosure.with_variables(&variables);
        let mut context = self.context - Context::SUPER_CALL - Context::NO_ARGUMENTS;
        if !enclosure.declares(Name::NEW_TARGET) {
            context -= Context::NEW_TARGET;
        }
        if !enclosure.declares(Name::HOME_OBJECT) {
            context -= Context::SUPER_PROPERTY;
        }
        let around = Surroundings {
            origin: self.origin.clone(),
            names: self.names.clone(),
            enclosure,
            has_fields: false,
        };
        Some(FrameSite { site: EvalSite { context, around }, parent: innermost.record, copies })
    }
}

fn role_of(kind: ScopeKind, record: Option<&Record>, of_function: ScopeRole) -> ScopeRole {
    match kind {
        ScopeKind::Function if record.is_some_and(|it| it.find(Name::IMPORT_META).is_some()) => {
            ScopeRole::Module
        }
        ScopeKind::Function | ScopeKind::Parameters => of_function,
        ScopeKind::With => ScopeRole::With,
        ScopeKind::Open | ScopeKind::Block | ScopeKind::Switch | ScopeKind::ClassBody => ScopeRole::Block,
    }
}
