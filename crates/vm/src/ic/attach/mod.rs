//! The generators, which look at a site's operands and write a stub for their case.
//!
//! A generator runs before the operation, and does nothing that a script could observe. It returns
//! `None` if it has no stub to offer.

mod arithmetic;
mod bigints;
mod calls;
mod compounds;
mod conversions;
mod elements;
mod extents;
mod generated;
mod iteration;
mod iterators;
mod keyed;
mod leaves;
mod megamorphic;
mod natives;
mod properties;
mod proxies;
mod views;

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use colobus_abi::Types;
use colobus_bytecode::{ConstId, IcKind, Instr};
use colobus_cacheir::{Id, Program, Writer};
use smallvec::SmallVec;

use super::{Case, IcEntry, IcTable, SharedProgram, Stub, Summary};
use crate::{Cx, Frame, Fuse, Key, Tier, Value, tuning};

/// A value that a stub will work on, and what it is now.
#[derive(Clone, Copy)]
struct Input {
    id: Id,
    value: Value,
}

struct Generator<'a> {
    cx: &'a Cx,
    entry: &'a IcEntry,
    ir: Writer,
    case: Case,
    hint: u32,
    summary: Summary,
    fuses: SmallVec<[Rc<Fuse>; 2]>,
    /// There is no stub now, but there will be once things settle.
    is_deferred: bool,
}

impl<'a> Generator<'a> {
    fn new(cx: &'a Cx, entry: &'a IcEntry, inputs: usize) -> Generator<'a> {
        let ir = Writer::new(inputs);
        let fuses = SmallVec::new();
        Generator {
            cx,
            entry,
            ir,
            case: Case::Other,
            hint: 0,
            summary: Summary::None,
            fuses,
            is_deferred: false,
        }
    }

    /// Says which case the stub is for, and adds to what has been seen of it.
    fn widen(&mut self, case: Case, seen: u32) -> u32 {
        self.case = case;
        self.hint = seen | self.earlier(case).map_or(0, |stub| stub.hint);
        self.hint
    }

    fn earlier(&self, case: Case) -> Option<&'a Stub> {
        self.entry.stubs().find(|stub| stub.case == case)
    }

    fn depend(&mut self, fuse: &Rc<Fuse>) -> Option<()> {
        fuse.is_intact().then(|| self.fuses.push(fuse.clone()))
    }

    /// Runs a generator that may give up part of the way, and then undoes all that was written.
    fn attempt(&mut self, generate: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let is_done = generate(self).is_some() && self.ir.fits();
        if !is_done {
            *self = Generator::new(self.cx, self.entry, self.ir.program.inputs.into());
        }
        is_done
    }

    fn defer<T>(&mut self) -> Option<T> {
        self.is_deferred = true;
        None
    }

    /// Whether the site has no room for a stub of a case that it does not have yet.
    fn is_full(&self, case: Case) -> bool {
        let replaces_one = case != Case::Other && self.earlier(case).is_some();
        !replaces_one && self.entry.stubs().count() >= tuning::MAX_STUBS.into()
    }

    fn guard_type(&mut self, input: Input, types: Types) -> Option<Id> {
        if !input.value.types().is_within(types) {
            return None;
        }
        self.ir.guard_type(input.id, types);
        Some(input.id)
    }

    fn constant(&mut self, value: impl Into<Value>) -> Id {
        self.ir.load_const(value.into().bits())
    }

    fn finish(&mut self, result: Id) -> Option<()> {
        self.ir.return_op(result);
        Some(())
    }

    fn finish_with(&mut self, value: impl Into<Value>) -> Option<()> {
        let result = self.constant(value);
        self.finish(result)
    }

    fn generate(&mut self, instr: &Instr<'_>, values: &[Value], frame: Option<Frame>) -> Option<()> {
        let inputs = [0, 1, 2].map(|index| Input {
            id: Id(index),
            value: values.get(usize::from(index)).copied().unwrap_or_default(),
        });
        self.dispatch(instr, inputs, frame).filter(|()| self.ir.fits())
    }

    fn name(&self, id: ConstId) -> Key {
        Key::from_name(self.entry.feedback().ics().constant(id))
    }

    fn into_stub(self) -> Stub {
        let Generator { cx, ir: Writer { program, data, .. }, case, hint, summary, fuses, .. } = self;
        let shared = Some(cx.caches.intern(program));
        Stub { hint, data, case, summary, shared, fuses, ..Stub::default() }
    }
}

impl super::Caches {
    pub(super) fn intern(&self, program: Program) -> Rc<SharedProgram> {
        let known = self.programs.borrow().get(&program).cloned();
        known.unwrap_or_else(|| self.adopt(Arc::new(program)))
    }

    pub(super) fn adopt(&self, program: Arc<Program>) -> Rc<SharedProgram> {
        let share =
            |program: &Arc<Program>| Rc::new(SharedProgram { program: program.clone(), code: Cell::new(0) });
        self.programs.borrow_mut().entry(program).or_insert_with_key(share).clone()
    }
}

/// Tries to give a site a stub for these inputs. `frame` holds the arguments of a call.
pub(super) fn attach(cx: &Cx, entry: &IcEntry, instr: &Instr<'_>, inputs: &[Value], frame: Option<Frame>) {
    // What it meets may have changed since it gave up, so now and then it tries again.
    if entry.has_given_up() {
        cx.caches.misses_given_up.update(|count| count.wrapping_add(1));
        if !cx.caches.misses_given_up.get().is_multiple_of(tuning::MISSES_PER_RETRY) {
            return;
        }
    }
    let fail = || {
        if cx.journal().is_none_or(|journal| !journal.has_on_probation(entry)) {
            entry.note_failure();
            if let Some(journal) = cx.journal() {
                journal.note_failure(cx, entry, instr, inputs);
            }
        }
    };
    let mut generator = Generator::new(cx, entry, inputs.len());
    if generator.generate(instr, inputs, frame).is_none() {
        if !generator.is_deferred {
            fail();
        }
        return;
    }
    let stub = generator.into_stub();
    let is_replaced = |old: &Stub| match (stub.case, old.case) {
        (Case::Megamorphic, Case::Named(..) | Case::Callee(_)) => true,
        (Case::Dense(new, _), Case::Dense(old, 0)) => new == old,
        (new, old) => new == old && new != Case::Other,
    };
    let is_known = entry.stubs().any(|old| Rc::ptr_eq(old.shared(), stub.shared()) && old.data == stub.data);
    let has_room = entry.stubs().filter(|old| !is_replaced(old)).count() < usize::from(tuning::MAX_STUBS) * 2;
    let is_megamorphic = stub.case.rank() > 0;
    if is_known && is_megamorphic {
        cx.caches.line_misses.update(|count| count.wrapping_add(1));
        if !cx.caches.line_misses.get().is_multiple_of(tuning::LINE_MISSES_PER_FAILURE) {
            return;
        }
    }
    if is_known || !(has_room || is_megamorphic) || !stub.fuses.iter().all(|fuse| fuse.is_intact()) {
        return fail();
    }
    // Stubs that keep taking each other's place would have optimized code bail out for ever.
    if entry.stubs().any(|old| is_replaced(old) && (old.case, old.hint) == (stub.case, stub.hint)) {
        entry.note_failure();
    }
    if let Some(journal) = cx.journal() {
        journal.note_stub(cx, entry, instr, inputs, stub.case);
    }
    if is_megamorphic {
        entry.make_megamorphic();
    }
    stub.hits.set(entry.remove(is_replaced).unwrap_or(0).saturating_add(1));
    // What a fork calls is as particular to its site as the fork is.
    let forks = entry.feedback().fork_depth > 0 || stub.calls_spoiled_builtin();
    install(cx, entry, stub);
    if forks {
        entry.fork_callees(cx, 0);
    }
}

pub(super) fn install(cx: &Cx, entry: &IcEntry, stub: Stub) {
    cx.caches.stub_count.update(|count| count + 1);
    let (stub, feedback) = (entry.push(Stub { serial: cx.caches.stub_count(), ..stub }), entry.feedback());
    feedback.barrier(cx);
    let table: Weak<IcTable> = Rc::downgrade(feedback.ics());
    for fuse in stub.fuses.iter() {
        fuse.add_dependent(table.clone(), entry.id().0);
    }
    if feedback.tier.get() >= Tier::Baseline {
        stub.link(cx);
    }
}

/// The interpreter's slow path for a site that has summaries. Most sites run once, so only the second
/// run attaches a stub.
#[inline]
pub(crate) fn learn(cx: &Cx, entry: &IcEntry, inputs: &[Value]) {
    #[inline(never)]
    fn first_stub(cx: &Cx, entry: &IcEntry, inputs: &[Value]) {
        let feedback = entry.feedback();
        let code = feedback.code();
        attach(cx, entry, &code.decode(code.ic_sites[entry.id().0 as usize]).0, inputs, None);
    }
    if entry.note_seen()
        && entry.failures() < tuning::MAX_INTERPRETER_FAILURES
        && entry.stubs().next().is_none()
    {
        first_stub(cx, entry, inputs);
    }
}

/// A stub that does what baseline code's inline path for int32s does, unless the site has one that
/// covers it.
pub fn int32_stub(cx: &Cx, entry: &IcEntry, instr: &Instr<'_>) -> Option<Stub> {
    let count = if instr.op().info().ic? == IcKind::Unary { 1 } else { 2 };
    let mut generator = Generator::new(cx, entry, count);
    if !entry.ran_inline() || generator.earlier(Case::Numbers).is_some() {
        return None;
    }
    generator.generate(instr, &[Value::int32(1); 2][..count], None)?;
    Some(generator.into_stub())
}
