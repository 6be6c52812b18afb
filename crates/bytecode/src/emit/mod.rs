//! From one unit's syntax tree to its bytecode, in a single walk.
//!
//! Registers are a stack: a scope's variables go on it when the scope is entered, and temporaries above
//! them. Instructions read and write variables in place, which takes two rules:
//!
//! - An expression writes a destination that is a variable only as its last step, since until then it
//!   may read the variable or throw. [`Emitter::scratch`] gives a place for work in progress.
//! - A variable stands in for its own value only if nothing assigns to it before the value is used. The
//!   methods that hold on to a value take the span `during` which they do.
//!
//! Each scope record has a register of its own, so leaving a scope takes no instruction. The builder
//! drops unreachable code. A failure is noted rather than returned, and the walk then winds down.

mod assignment;
mod call;
mod class;
mod compound;
mod condition;
mod control;
mod coroutine;
mod debug;
mod expression;
mod function;
mod iteration;
mod literal;
mod loops;
mod operator;
mod pattern;
mod reference;
mod scope;
mod statement;
mod variable;

use std::sync::Arc;

use colobus_abi::{ErrorKind, Special};
use colobus_syntax::ast::FunctionId;
use colobus_syntax::scope::{ScopeIndex, Scopes};
use colobus_syntax::{Name, StackLimit, Unit};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::compile::Origin;
use crate::{Code, CodeBuilder, ConstId, Constant, DebugInfo, Label, Reg, Source, Span, SyntaxError, Text};

/// The steps between two counts of the memory held.
const AUDIT_INTERVAL: usize = 1 << 11;

struct Emitter<'e> {
    code: CodeBuilder,
    unit: &'e Unit<'e>,
    scopes: &'e Scopes,
    source: &'e Arc<Source>,
    origin: Origin,
    has_fields: bool,
    stack: StackLimit<'e>,
    failure: Option<SyntaxError>,
    /// Counts the calls of [`Emitter::can_descend`].
    steps: usize,

    /// For each register in use, whether it is a variable.
    registers: Vec<bool>,
    most_registers: usize,
    scope: ScopeIndex,
    /// By variable.
    locals: Vec<variable::Local>,
    /// By scope: the register with the innermost record.
    records: Vec<Reg>,
    /// Holds the record that the code closed over.
    enclosure: Reg,
    is_strict: bool,
    controls: Vec<control::Control>,
    /// The value of a script or an `eval` so far.
    completion: Option<Reg>,
    coroutine: Option<Reg>,
    /// What the innermost `using` declarations add to.
    resources: Option<Reg>,
    /// Counts the closures and `eval`s emitted.
    captures: u32,

    names: FxHashMap<Name, ConstId>,
    /// A loop's test is emitted twice, but each function and template in it must stay one.
    functions: FxHashMap<FunctionId, ConstId>,
    templates: FxHashMap<Span, ConstId>,
    name_lists: FxHashMap<SmallVec<[Name; 4]>, ConstId>,
}

/// Instructions that no longer need their syntax tree.
pub(crate) struct Emitted {
    code: CodeBuilder,
    parameter_count: u32,
    local_count: u32,
}

impl Emitted {
    pub fn finish(self, limit: StackLimit<'_>) -> Result<Code, SyntaxError> {
        self.code.finish(self.parameter_count, self.local_count, limit)
    }
}

pub(crate) fn emit(
    unit: &Unit,
    source: &Arc<Source>,
    name: &Text,
    origin: Origin,
    has_fields: bool,
    debug: Option<Box<DebugInfo>>,
    stack: StackLimit<'_>,
) -> Result<Emitted, SyntaxError> {
    let parameter_count = unit.code.parameters.items.len() as u32;
    if parameter_count > Reg::LIMIT {
        return Err(SyntaxError::too_large("Too many parameters in one function", unit.code.span));
    }
    let mut emitter = Emitter {
        code: CodeBuilder::for_source((unit.code.span.end - unit.code.span.start) as usize),
        unit,
        scopes: &unit.scopes,
        source,
        origin,
        has_fields,
        stack,
        failure: None,
        steps: 0,
        registers: Vec::with_capacity(32),
        most_registers: 0,
        scope: ScopeIndex::TOP,
        locals: vec![variable::Local::default(); unit.scopes.variables.len()],
        records: vec![Reg::CALLEE; unit.scopes.scopes.len()],
        enclosure: Reg::CALLEE,
        is_strict: unit.code.context.is_strict(),
        controls: Vec::new(),
        completion: None,
        coroutine: None,
        resources: None,
        captures: 0,
        names: FxHashMap::with_capacity_and_hasher(14, Default::default()),
        functions: FxHashMap::default(),
        templates: FxHashMap::default(),
        name_lists: FxHashMap::default(),
    };
    emitter.code.debug = debug;
    emitter.unit(name);
    match emitter.failure {
        Some(failure) => Err(failure),
        None => {
            Ok(Emitted { code: emitter.code, parameter_count, local_count: emitter.most_registers as u32 })
        }
    }
}

impl Emitter<'_> {
    /// Every recursion asks this first, and so does every turn of a loop whose length a source chooses.
    #[inline]
    fn can_descend(&mut self, span: Span) -> bool {
        if self.failure.is_some() {
            return false;
        }
        self.steps += 1;
        let mut outcome = self.stack.check(span);
        if self.steps.is_multiple_of(AUDIT_INTERVAL) {
            outcome = outcome.and_then(|()| self.stack.check_memory(self.bytes()));
        }
        self.unless_failed(outcome).is_some()
    }

    #[inline]
    fn unless_failed<T>(&mut self, outcome: Result<T, Box<SyntaxError>>) -> Option<T> {
        outcome.map_err(|error| _ = self.failure.get_or_insert(*error)).ok()
    }

    /// The memory held, with a generous guess at what an entry in a table takes.
    #[cold]
    fn bytes(&self) -> usize {
        let entries =
            self.names.len() + self.functions.len() + self.templates.len() + 2 * self.name_lists.len();
        self.code.bytes() + size_of_val(&*self.locals) + entries * 32
    }

    fn allocate(&mut self, is_variable: bool) -> Reg {
        let index = self.registers.len() as u32;
        if index == Reg::LIMIT {
            let span = self.unit.code.span;
            self.failure.get_or_insert_with(|| SyntaxError::too_large("Function is too large", span));
            return Reg::local(0);
        }
        self.registers.push(is_variable);
        self.most_registers = self.most_registers.max(self.registers.len());
        Reg::local(index)
    }

    fn temp(&mut self) -> Reg {
        self.allocate(false)
    }

    /// Frees the registers that `body` takes.
    #[inline]
    fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let used = self.registers.len();
        let result = body(self);
        self.registers.truncate(used);
        result
    }

    fn is_temp(&self, reg: Reg) -> bool {
        reg.is_local() && self.registers.get((Reg::local(0).0 - reg.0) as usize) == Some(&false)
    }

    /// A register in which to build up a value that is meant for `dst`.
    fn scratch(&mut self, dst: Reg) -> Reg {
        if self.is_temp(dst) { dst } else { self.temp() }
    }

    fn copy(&mut self, dst: Reg, value: Reg) {
        if dst != value {
            self.code.move_op(dst, value);
        }
    }

    /// A new temporary, which `fill` writes.
    fn produce(&mut self, fill: impl FnOnce(&mut CodeBuilder, Reg)) -> Reg {
        let dst = self.temp();
        fill(&mut self.code, dst);
        dst
    }

    fn special(&mut self, value: Special) -> Reg {
        self.produce(|code, dst| code.load_special(dst, value))
    }

    fn load(&mut self, constant: ConstId) -> Reg {
        self.produce(|code, dst| code.load_const(dst, constant))
    }

    fn name(&mut self, name: Name) -> ConstId {
        let names = &self.unit.names;
        *self
            .names
            .entry(name)
            .or_insert_with(|| self.code.fresh_constant(Constant::String(names.text(name))))
    }

    fn string(&mut self, text: impl Into<Text>) -> ConstId {
        self.code.constant(Constant::String(text.into()))
    }

    fn name_list(&mut self, names: impl IntoIterator<Item = Name>) -> ConstId {
        *self.name_lists.entry(names.into_iter().collect()).or_insert_with_key(|names| {
            let texts = names.iter().map(|&name| Constant::String(self.unit.names.text(name)));
            self.code.constant(Constant::List(texts.collect()))
        })
    }

    /// Says where in the source the next instructions come from.
    fn at(&mut self, offset: u32) {
        self.code.position(offset, Span::default());
    }

    fn throw(&mut self, kind: ErrorKind, message: &str) {
        let message = self.string(message);
        self.code.throw_error(kind as u32, message);
    }

    /// Emits `body`, with a label just past it.
    #[inline]
    fn skippable(&mut self, body: impl FnOnce(&mut Self, Label)) {
        let end = self.code.label();
        body(self, end);
        self.code.bind(end);
    }

    /// Throws a TypeError unless `test` jumps to its label.
    fn require(&mut self, message: &str, test: impl FnOnce(&mut CodeBuilder, Label)) {
        self.skippable(|e, passed| {
            test(&mut e.code, passed);
            e.throw(ErrorKind::TypeError, message);
        });
    }
}
