//! Copies what the optimizer needs out of the heap, keeps alive what that names, and gathers the fuses
//! that it relies on. Nothing here allocates a cell.

mod facts;
mod inlining;

use std::rc::Rc;

use colobus_abi::Types;
use colobus_bytecode::{IcKind, Instr, Liveness, Pc, Reg};
use colobus_mir::capture::{Capture, Caution, Facts, Instance, Literal, Osr, Site, Stub};
use colobus_mir::{Area, MAX_INLINE_ELEMENTS, Target};
use colobus_vm::ic::{self, IcEntry};
use colobus_vm::journal::Journal;
use colobus_vm::{Cx, Feedback, Frame, Fuse, Key, Object, Shape, Value};
use rustc_hash::FxHashMap;

use crate::tuning;
use inlining::Candidate;

/// The part of a capture that stays on the main thread.
#[derive(Default)]
pub struct Captured {
    /// The bits of each cell that the code may hold.
    pub roots: Vec<u64>,
    /// Of each instance.
    pub feedbacks: Vec<Feedback>,
    /// The loop at which the code is entered, with the registers that it takes from the baseline frame.
    pub osr: Option<(Pc, Box<[Reg]>)>,
    /// The runtime's count of stubs at the time.
    pub stub_count: u64,
}

struct Capturer<'a> {
    cx: &'a Cx,
    has_labels: bool,
    caution: Caution,
    instances: Vec<Instance>,
    facts: Facts,
    kept: Captured,
    fuses: Vec<Rc<Fuse>>,
    areas: FxHashMap<Key, Area>,
    /// The calls that might be inlined.
    candidates: Vec<Candidate>,
    /// For each instance, its caller, and the innermost scope record that it is known to be within.
    contexts: Vec<(Option<usize>, Value)>,
}

/// Captures the function of a baseline frame, to be entered at its start or at the loop at `osr`.
pub fn capture(
    cx: &Cx,
    frame: Frame,
    osr: Option<Pc>,
    caution: Caution,
    has_labels: bool,
) -> (Capture, Captured, Vec<Rc<Fuse>>) {
    let feedback = frame.feedback().expect("the frame is a function's");
    let is_listed = cx.journal().is_some_and(Journal::keeps_listings);
    let has_labels = has_labels || is_listed;
    let mut capturer = Capturer {
        cx,
        has_labels,
        caution,
        instances: Default::default(),
        facts: Default::default(),
        kept: Default::default(),
        fuses: Default::default(),
        areas: Default::default(),
        candidates: Default::default(),
        contexts: Default::default(),
    };
    capturer.realm(feedback.realm);
    let closure = feedback.one_closure_fuse().and_then(|fuse| {
        capturer.fuses.push(fuse);
        frame.get(Reg::CALLEE).as_object()
    });
    capturer.instance(feedback, closure, None, 1.0);
    capturer.instances[0].sole_closure = closure.map(|closure| Value::from(closure).bits());
    capturer.inline_calls();
    capturer.constant_properties();
    let osr = osr.map(|pc| {
        let code = feedback.code();
        let live = Liveness::new(feedback.code()).before(feedback.code(), pc);
        Osr { pc, registers: live.iter(code).map(|reg| (reg, frame.get(reg).types())).collect() }
    });
    let Capturer { instances, facts, mut kept, mut fuses, .. } = capturer;
    fuses.sort_unstable_by_key(Rc::as_ptr);
    fuses.dedup_by(|a, b| Rc::ptr_eq(a, b));
    kept.osr = osr.as_ref().map(|osr| (osr.pc, osr.registers.iter().map(|&(reg, _)| reg).collect()));
    kept.stub_count = cx.caches.stub_count();
    let joins_twins = cx.options.jit.disabled_passes.iter().all(|name| name != crate::TWINS);
    let vector_lanes = colobus_masm::target::vector_lanes();
    let is_debuggable = cx.debugger.is_enabled();
    (
        Capture { instances, facts, osr, caution, vector_lanes, joins_twins, is_listed, is_debuggable },
        kept,
        fuses,
    )
}

impl Capturer<'_> {
    /// Adds an instance of a function, which is called this often for each call of the outermost.
    fn instance(
        &mut self,
        feedback: Feedback,
        closure: Option<Object>,
        caller: Option<usize>,
        frequency: f32,
    ) -> usize {
        let index = self.instances.len();
        let code = feedback.code();
        let table = feedback.ics();
        if let Some(closure) = closure {
            self.value(closure.into());
        }
        let own_scope = closure
            .map(|closure| crate::engine::access(self.cx).field(closure, colobus_vm::callable_field::SCOPE));
        let scope = own_scope.or(caller.map(|caller| self.contexts[caller].1)).unwrap_or_default();
        self.contexts.push((caller, scope));
        self.kept.feedbacks.push(feedback);
        if let Some(journal) = self.cx.journal() {
            journal.note_captured(feedback);
        }
        if code.debug.is_some() {
            self.fuses.push(self.cx.debugger.fuse_of(feedback.get_function()));
        }
        let mut sites: Vec<Site> = Vec::with_capacity(code.ic_sites.len());
        sites.resize_with(code.ic_sites.len(), Site::default);
        for (_, instr, _) in code.instructions() {
            match instr {
                Instr::GetSlot { hops, slot, once: true, .. } => self.variable(scope, hops, slot),
                Instr::NewClosure { function, .. } => self.closure_header(table.constant(function)),
                _ => {}
            }
            if let Some(id) = instr.ic() {
                sites[id.0 as usize] = self.site(index, table.entry(id), &instr, frequency);
            }
        }
        let constants = table.constants().iter().rev().map(|&constant| self.value(constant)).collect();
        let function = feedback.get_function().clone();
        let keeps_arguments = feedback.needs_arguments_kept();
        let feedback = self.value(feedback.into());
        self.instances.push(Instance {
            function,
            feedback,
            constants,
            sites,
            sole_closure: None,
            keeps_arguments,
        });
        index
    }

    fn site(&mut self, instance: usize, entry: &IcEntry, instr: &Instr<'_>, frequency: f32) -> Site {
        let address = std::ptr::from_ref(entry) as u64;
        let kind = instr.op().info().ic;
        if kind.is_none() {
            return Site {
                address,
                has_run: entry.ran_inline() || !entry.memo().is_undefined() || entry.bailouts() > 0,
                literal: self.literal(entry, instr),
                ..Site::default()
            };
        }
        let inline = ic::int32_stub(self.cx, entry, instr);
        let mut stubs: Vec<_> = inline.iter().chain(entry.stubs()).filter(|_| entry.bailouts() < 2).collect();
        let is_call = matches!(kind, Some(IcKind::Call | IcKind::New));
        if is_call {
            stubs.sort_by_key(|stub| (stub.case.rank(), std::cmp::Reverse(stub.hits.get())));
        }
        let has_failed = entry.failures() >= if stubs.is_empty() { 1 } else { tuning::GENERIC_FAILURES };
        let is_by_shape = stubs.iter().any(|stub| matches!(stub.case, ic::Case::Named(1.., _)));
        let expects_shapes =
            is_by_shape && usize::from(self.caution.shapes) + stubs.len() > tuning::SETTLED_SHAPES;
        let is_generic = entry.bailouts() > 0
            || entry.is_megamorphic() && kind != Some(IcKind::Call)
            || has_failed
            || expects_shapes
            || kind == Some(IcKind::TypeOf);
        let stubs = stubs.into_iter().enumerate().map(|(index, stub)| {
            self.stub_facts(stub);
            let callee = stub.callee();
            let target = callee.map_or(Target::Unknown, |(feedback, _)| Target::Known {
                feedback: self.value(feedback.into()),
                parameter_count: feedback.parameter_count,
            });
            if let Some((feedback, closure)) = callee {
                let place = (instance, entry.id().0 as usize, index);
                self.candidates.push(Candidate {
                    place,
                    feedback,
                    closure,
                    frequency: frequency * stub.hits.get() as f32
                        / entry.feedback().calls.get().max(1) as f32,
                });
            }
            Stub { program: stub.shared().program.clone(), data: stub.data, target, inlined: None }
        });
        let stubs = stubs.collect();
        Site {
            address,
            stubs,
            is_generic,
            is_learning: is_by_shape && !has_failed && !entry.is_megamorphic(),
            has_run: true,
            literal: is_call.then(|| self.literal(entry, instr)).flatten(),
        }
    }

    fn literal(&mut self, entry: &IcEntry, instr: &Instr<'_>) -> Option<Literal> {
        // What a literal holds can widen twice before that says that something else is wrong.
        if entry.bailouts() >= 3 {
            return None;
        }
        let array = |constants| {
            (!entry.memo().is_undefined()).then(|| Literal::Array {
                kind: entry.array_kind(),
                length: entry.usual_array_length(),
                constants,
            })
        };
        match instr {
            Instr::NewObject { .. } => {
                let shape = Shape::from_value(entry.memo())?;
                let admits = shape.properties().map(|property| Types::from(property.ty)).collect();
                Some(Literal::Object { shape: self.shape(shape, false), admits })
            }
            Instr::NewConstArray { values, .. } => {
                let values = entry
                    .feedback()
                    .ics()
                    .constant(*values)
                    .as_list()
                    .filter(|list| list.len() <= MAX_INLINE_ELEMENTS)?;
                array(values.iter().map(|value| self.value(value)).collect())
            }
            Instr::NewArray { .. } | Instr::New { .. } | Instr::Call { .. } => array(Vec::new()),
            _ => None,
        }
    }
}
