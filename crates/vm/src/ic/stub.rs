//! Stubs, the chains that they form, and what a site remembers about its failures.

use std::cell::Cell;
use std::rc::Rc;

use colobus_abi::{Class, Elements, Location, Query};
use colobus_cacheir::{Field, FieldKind, Program, Slot};
use colobus_gc::Tracer;
use smallvec::SmallVec;

use super::IcEntry;
use crate::{Cx, Fuse, Shape, Value, tuning};

/// A program, and the machine code that all of its stubs share once one needs it.
pub struct SharedProgram {
    pub program: std::sync::Arc<Program>,
    pub(super) code: Cell<usize>,
}

/// What a stub is for. A new stub replaces an older one for the same case.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Case {
    #[default]
    Other,
    Numbers,
    BigInts,
    /// Operands of other types, told apart by the generator's own number.
    Types(u8),
    /// A shape, and the bits of a key.
    Named(u32, u64),
    /// Kinds that are kept alike, and the shape if that is guarded too, or else zero.
    Dense(Elements, u32),
    Scalars(Class),
    /// The bits of a function, or of the feedback that its closures share.
    Callee(u64),
    /// Whatever the runtime's cache has, or any callee at all.
    Megamorphic,
    /// Whatever it has for a rarer query.
    Cached(Query),
}

impl Case {
    /// Stubs are tried in this order.
    pub fn rank(self) -> u8 {
        match self {
            Case::Cached(_) => 2,
            Case::Megamorphic => 1,
            _ => 0,
        }
    }
}

/// The part of a stub that is copied into its entry.
#[derive(Clone, Copy, Default)]
pub(crate) enum Summary {
    #[default]
    None,
    /// Cells with this id have the property here. For a store, the field type is packed in.
    Own {
        id: u32,
        location: u32,
    },
    /// Cells with this id give this value.
    Inherited {
        id: u32,
        value: Value,
    },
    /// Objects of this shape get the property here, and the next shape.
    Add {
        id: u32,
        location: u32,
        next: u32,
    },
    Global {
        holder: Value,
        location: u32,
    },
    ArrayLength,
    /// Arrays of these kinds, whose elements are boxed.
    Elements(Elements),
}

#[repr(C)]
#[derive(Default)]
pub struct Stub {
    pub(crate) code: Cell<usize>,
    pub(crate) next: Cell<*const Stub>,
    pub hits: Cell<u32>,
    /// What the generator has seen of this case so far.
    pub(super) hint: u32,
    pub data: [u64; Field::LIMIT],
    /// What [`Cx::stub_count`] came to when it was attached.
    pub serial: u64,
    pub case: Case,
    /// Only caches hold something that it needs.
    pub(super) is_stale: Cell<bool>,
    pub(super) summary: Summary,
    /// `None` in the miss stub.
    pub(super) shared: Option<Rc<SharedProgram>>,
    pub fuses: SmallVec<[Rc<Fuse>; 2]>,
}

impl Stub {
    pub fn shared(&self) -> &Rc<SharedProgram> {
        self.shared.as_ref().expect("the miss stub is never listed")
    }

    pub fn program(&self) -> &Program {
        &self.shared().program
    }

    /// The key that a stub for a named property is for.
    pub fn key(&self) -> Option<crate::Key> {
        let Case::Named(_, bits) = self.case else { return None };
        // SAFETY: the bits are those of a key, which the stub's function or its data keeps alive.
        Some(crate::Key::from_name(unsafe { Value::from_bits(bits) }))
    }

    /// The cell or the value that each field keeps alive.
    pub fn referents<'a>(&'a self, cx: &'a Cx) -> impl Iterator<Item = Value> + 'a {
        // SAFETY: a stub keeps what its fields name alive.
        self.program().fields.iter().zip(self.data).map(|(kind, word)| unsafe {
            match kind {
                FieldKind::Value => Value::from_bits(word),
                FieldKind::Shape => Shape::from_id(cx, word as u32).as_value(),
                FieldKind::Slot => Shape::from_id(cx, Slot::from(word).shape).as_value(),
            }
        })
    }

    pub fn print(&self, cx: &Cx) -> String {
        self.program().print(&|Field(index)| {
            let referent = self.referents(cx).nth(index.into()).unwrap_or_default();
            match self.program().fields[usize::from(index)] {
                FieldKind::Slot => format!("+{}", Slot::from(self.data[usize::from(index)]).offset),
                _ => cx.label(referent),
            }
        })
    }

    /// Gives the stub its machine code.
    pub(super) fn link(&self, cx: &Cx) {
        let shared = self.shared();
        if shared.code.get() == 0 {
            let code = cx.jit().and_then(|jit| jit.compile_stub(cx, &shared.program));
            shared.code.set(code.unwrap_or(cx.caches.entries().miss));
        }
        self.code.set(shared.code.get());
    }
}

const FAILURES: u8 = 15;
const SEEN: u8 = 16;
const MEGAMORPHIC: u8 = 32;
const ONE_BAILOUT: u8 = 64;
const _: () = assert!(tuning::MAX_ATTACH_FAILURES <= FAILURES);

impl IcEntry {
    /// The `location` of a site that reads the length of arrays.
    pub(crate) const ARRAY_LENGTH: u16 = u16::MAX;

    /// The stubs in the order that they are tried. None may be unlinked meanwhile.
    pub fn stubs(&self) -> impl Iterator<Item = &Stub> {
        // SAFETY: a chain owns its stubs, and ends in the miss stub, which outlives it.
        let follow =
            |link: &Cell<*const Stub>| Some(unsafe { &*link.get() }).filter(|stub| stub.shared.is_some());
        std::iter::successors(follow(&self.stub), move |stub| follow(&stub.next))
    }

    /// Adds a stub after the others, but before any of a later rank.
    pub(super) fn push(&self, stub: Stub) -> &Stub {
        let before = self.stubs().take_while(|old| old.case.rank() <= stub.case.rank()).last();
        let link = before.map_or(&self.stub, |stub| &stub.next);
        stub.next.set(link.get());
        let stub = Box::leak(Box::new(stub));
        link.set(stub);
        self.state.update(|state| state % ONE_BAILOUT);
        self.summarize();
        stub
    }

    /// Frees the stubs that `is_doomed` picks, and gives the sum of their hits if there were any.
    pub(super) fn remove(&self, is_doomed: impl Fn(&Stub) -> bool) -> Option<u32> {
        let mut link = &self.stub;
        let mut hits = None;
        // SAFETY: as in `stubs`, and each stub but the last came from a box.
        unsafe {
            while (*link.get()).shared.is_some() {
                if is_doomed(&*link.get()) {
                    let stub = Box::from_raw(link.get().cast_mut());
                    link.set(stub.next.get());
                    hits = Some(stub.hits.get().saturating_add(hits.unwrap_or(0)));
                } else {
                    link = &(*link.get()).next;
                }
            }
        }
        if hits.is_some() {
            self.summarize();
        }
        hits
    }

    /// Copies the summary of the first stub of each sort into the entry. A memo there is forgotten.
    fn summarize(&self) {
        self.shape.set(0);
        self.other_shape.set(0);
        self.location.set(0);
        self.value.set(Value::UNDEFINED);
        for stub in self.stubs() {
            let claim = |location: u32| {
                let is_free = self.location.get() == 0 && location < u32::from(Self::ARRAY_LENGTH);
                is_free.then(|| self.location.set(location as u16)).is_some()
            };
            match stub.summary {
                Summary::Own { id, location } if claim(location) => self.shape.set(id),
                Summary::Inherited { id, value } if self.other_shape.get() == 0 => {
                    self.other_shape.set(id);
                    self.value.set(value);
                }
                Summary::Add { id, location, next } if claim(location) => {
                    self.other_shape.set(id);
                    self.value.set(Value::int32(next as i32));
                }
                Summary::Global { holder, location } if claim(location) => self.value.set(holder),
                Summary::Elements(kinds) => self.location.update(|known| known | u16::from(kinds.0)),
                Summary::ArrayLength if self.location.get() == 0 => self.location.set(Self::ARRAY_LENGTH),
                _ => {}
            }
        }
    }

    #[inline]
    pub(crate) fn summarized_location(&self) -> Location {
        Location(self.location.get().into())
    }

    /// Whether the site has run other than by an inline path.
    pub fn was_seen(&self) -> bool {
        self.state.get() & SEEN != 0
    }

    /// Says whether it had been seen before.
    #[inline]
    pub(super) fn note_seen(&self) -> bool {
        self.state.replace(self.state.get() | SEEN) & SEEN != 0
    }

    pub fn ran_inline(&self) -> bool {
        self.inline_ran.get()
    }

    /// The misses for which no stub could be written.
    #[inline]
    pub fn failures(&self) -> u8 {
        self.state.get() & FAILURES
    }

    pub(super) fn note_failure(&self) {
        self.state.update(|state| state + u8::from(state & FAILURES < FAILURES));
    }

    #[inline]
    pub fn has_given_up(&self) -> bool {
        self.failures() >= tuning::MAX_ATTACH_FAILURES
    }

    pub fn is_megamorphic(&self) -> bool {
        self.state.get() & MEGAMORPHIC != 0
    }

    pub(super) fn make_megamorphic(&self) {
        self.state.update(|state| state | MEGAMORPHIC);
    }

    /// How often optimized code has failed here since the site last learned anything, up to three.
    pub fn bailouts(&self) -> u8 {
        self.state.get() / ONE_BAILOUT
    }

    pub fn note_bailout(&self) {
        self.state.update(|state| state.checked_add(ONE_BAILOUT).unwrap_or(state));
    }

    pub(super) fn trace(&self, cx: &Cx, tracer: &mut Tracer<'_>) {
        if tracer.is_major() {
            self.release_array();
        }
        self.value.get().trace_cached(tracer);
        for stub in self.stubs() {
            tracer.count_external(size_of::<Stub>());
            for referent in stub.referents(cx) {
                referent.trace_cached(tracer);
            }
        }
    }
}
