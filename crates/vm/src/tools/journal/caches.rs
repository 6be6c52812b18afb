//! What inline caches meet.
//!
//! A megamorphic access has one stub for every shape, so its shapes are noted when they miss the
//! runtime's cache instead.

use colobus_abi::cell::kind;
use colobus_bytecode::{IcKind, Instr, Pc};

use super::describe::{callee_name, describe_inputs, describe_key, describe_shape, identity_of};
use super::lookalikes::Traits;
use super::{Journal, Topic};
use crate::ic::{Case, IcEntry};
use crate::{Cx, Feedback, Key, Object, Shape, Tier, Value, tuning};

fn place_of(entry: &IcEntry) -> (Feedback, Pc) {
    (entry.feedback(), entry.feedback().code().ic_sites[entry.id().0 as usize])
}

impl Journal {
    /// A site is about to get a stub for this case.
    #[cold]
    pub(crate) fn note_stub(
        &self,
        cx: &Cx,
        entry: &IcEntry,
        instr: &Instr<'_>,
        inputs: &[Value],
        case: Case,
    ) {
        match (instr.op().info().ic, case) {
            (Some(IcKind::Call | IcKind::New), Case::Megamorphic) => _ = self.note_callees(entry, inputs[0]),
            (_, Case::Megamorphic) => {
                self.note_cached_shapes(cx, entry, instr);
                self.begin_probation(cx);
            }
            (Some(IcKind::Binary | IcKind::Unary), _) if !inputs.iter().all(|input| input.is_number()) => {
                self.note(place_of(entry), Topic::Operands, describe_inputs(cx, instr, inputs), None);
            }
            _ => {}
        }
    }

    /// Whether the journal itself has kept this site from its cache, which is then no failure of the site's.
    pub(crate) fn has_on_probation(&self, entry: &IcEntry) -> bool {
        self.probation.get() > 0 && entry.is_megamorphic()
    }

    /// A site has failed to get a stub for these inputs.
    #[cold]
    pub(crate) fn note_failure(&self, cx: &Cx, entry: &IcEntry, instr: &Instr<'_>, inputs: &[Value]) {
        // The optimizer does not wait for a site without stubs to give up.
        let has_nothing = entry.failures() > 1 && entry.stubs().next().is_none();
        let is_hot = entry.feedback().tier.get() >= Tier::Baseline;
        if entry.has_given_up() && !entry.is_megamorphic() || has_nothing && is_hot {
            self.note(place_of(entry), Topic::Uncached, describe_inputs(cx, instr, inputs), None);
        }
    }

    fn note_callees(&self, entry: &IcEntry, latest: Value) -> Option<()> {
        let (log, (feedback, pc)) = (&mut *self.log.borrow_mut(), place_of(entry));
        let note = log.site(feedback, pc).and_then(|site| log.note(site, Topic::Callees))?;
        let earlier = entry.stubs().filter_map(|stub| match stub.case {
            // SAFETY: the bits are those of a function or a feedback, which the stub keeps alive.
            Case::Callee(bits) => Some(unsafe { Value::from_bits(bits) }),
            _ => None,
        });
        for callee in earlier.chain([latest]) {
            let closure = callee.as_class(crate::Class::Function);
            let callee = closure.map_or(callee, |closure| closure.feedback().into());
            log.add_case(note, callee.bits(), || callee_name(callee));
        }
        Some(())
    }

    fn note_cached_shapes(&self, cx: &Cx, entry: &IcEntry, instr: &Instr<'_>) {
        for stub in entry.stubs() {
            if let (Case::Named(id @ kind::FIRST_SHAPE.., _), Some(key)) = (stub.case, stub.key()) {
                // SAFETY: a stub keeps the shape that it guards alive.
                self.note_access(cx, entry, instr, unsafe { Shape::from_id(cx, id) }, key);
            }
        }
    }

    fn note_access(&self, cx: &Cx, entry: &IcEntry, instr: &Instr<'_>, shape: Shape, key: Key) -> Option<()> {
        let (topic, identity) = match instr.op().info().ic? {
            IcKind::GetProp | IcKind::SetProp => (Topic::Shapes, shape.id().into()),
            IcKind::GetElem | IcKind::SetElem => (Topic::Keys, identity_of((shape.id(), key.hash()))),
            _ => return None,
        };
        let (log, (feedback, pc)) = (&mut *self.log.borrow_mut(), place_of(entry));
        let note = log.site(feedback, pc).and_then(|site| log.note(site, topic))?;
        let had_room = log.notes[note].cases.len() == usize::from(tuning::MAX_STUBS);
        if topic == Topic::Keys {
            log.add_case(note, identity, || {
                format!("`{}` of {}", describe_key(key), describe_shape(cx, shape))
            });
        } else if log.lacks_case(note, identity) {
            let label = log.tell_apart(note, describe_shape(cx, shape), Traits::of(cx, shape));
            log.add_case(note, identity, || label);
        }
        if had_room && log.notes[note].cases.len() > tuning::MAX_STUBS.into() {
            self.begin_probation(cx);
        }
        Some(())
    }

    /// Otherwise only the first site to meet a shape and a key would miss the runtime's cache.
    fn begin_probation(&self, cx: &Cx) {
        cx.lines.clear();
        self.probation.set(tuning::PROBATION_LOOKUPS);
    }

    /// The running instruction has missed the runtime's cache. Says whether that may learn the answer.
    #[cold]
    pub(crate) fn note_lookup(&self, cx: &Cx, object: Object, key: Key) -> bool {
        if let Some(running) = cx.stack_trace().next().filter(|running| running.feedback.function.is_some()) {
            let (feedback, (instr, _)) = (running.feedback, running.feedback.code().decode(running.pc));
            // The interpreter attaches one stub, and leaves all else to the runtime's cache.
            let has_overflowed = |entry: &&IcEntry| {
                entry.is_megamorphic()
                    || feedback.tier.get() == Tier::Interpreter && entry.stubs().next().is_some()
            };
            if let Some(entry) = instr.ic().map(|id| feedback.ics().entry(id)).filter(has_overflowed) {
                if !entry.is_megamorphic() {
                    self.note_cached_shapes(cx, entry, &instr);
                }
                self.note_access(cx, entry, &instr, object.shape(cx), key);
            }
        }
        self.probation.replace(self.probation.get().saturating_sub(1)) == 0
    }

    /// A function is being optimized with what its caches have learned.
    pub fn note_captured(&self, feedback: Feedback) {
        let log = &mut *self.log.borrow_mut();
        for entry in feedback.ics().entries() {
            let has_met_numbers = entry.ran_inline() || entry.stubs().any(|stub| stub.case == Case::Numbers);
            if has_met_numbers
                && entry.stubs().any(|stub| stub.case != Case::Numbers)
                && let Some(site) = log.site(feedback, place_of(entry).1)
                && let Some(note) = log.find_note(site, Topic::Operands)
            {
                note.is_mixed = true;
            }
        }
    }
}
