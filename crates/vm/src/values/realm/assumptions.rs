//! Facts about the library that let the engine skip steps that a script could otherwise observe.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use colobus_abi::indexed_enum;

use super::library::MemberKey::{self, Symbol, Text};
use crate::values::door;
use crate::{Breach, Change, Cx, Dependent, Fuse, History, Intrinsic, Name, Realm, ToKey};

indexed_enum! {
    pub enum Assumption {
        /// Iterating over an array that has the realm's array shape only reads its length and elements.
        ArrayIteration,
        /// Iterating over a tuple only reads its elements.
        TupleIteration,
        /// An array that has the realm's array shape has the realm's `Array` as species.
        ArraySpecies,
        /// A promise that has the realm's promise shape has the original `then`, and `Promise` as species.
        Promise,
        /// A RegExp that has the realm's RegExp shape has the original methods and flags.
        RegExp,
        /// It has the realm's `RegExp` as species.
        RegExpSpecies,
    }
}

/// What must be true of one key of one intrinsic.
enum Fact {
    Original(Intrinsic, MemberKey),
    /// Neither it nor anything that it inherits from has the key.
    Absent(Intrinsic, MemberKey),
}

impl Assumption {
    fn facts(self) -> &'static [Fact] {
        match self {
            Assumption::ArrayIteration => &[
                Fact::Original(Intrinsic::ArrayPrototype, Symbol(Name::SymbolIterator)),
                Fact::Original(Intrinsic::ArrayIteratorPrototype, Text("next")),
                Fact::Absent(Intrinsic::ArrayIteratorPrototype, Text("return")),
            ],
            Assumption::TupleIteration => &[
                Fact::Original(Intrinsic::TuplePrototype, Symbol(Name::SymbolIterator)),
                Fact::Original(Intrinsic::ArrayIteratorPrototype, Text("next")),
                Fact::Absent(Intrinsic::ArrayIteratorPrototype, Text("return")),
            ],
            Assumption::Promise => &[
                Fact::Original(Intrinsic::PromisePrototype, Text("constructor")),
                Fact::Original(Intrinsic::PromisePrototype, Text("then")),
                Fact::Original(Intrinsic::Promise, Symbol(Name::SymbolSpecies)),
            ],
            Assumption::RegExp => &[
                Fact::Original(Intrinsic::RegExpPrototype, Text("exec")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("flags")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("dotAll")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("global")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("hasIndices")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("ignoreCase")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("multiline")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("sticky")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("unicode")),
                Fact::Original(Intrinsic::RegExpPrototype, Text("unicodeSets")),
                Fact::Original(Intrinsic::RegExpPrototype, Symbol(Name::SymbolMatch)),
                Fact::Original(Intrinsic::RegExpPrototype, Symbol(Name::SymbolReplace)),
                Fact::Original(Intrinsic::RegExpPrototype, Symbol(Name::SymbolSplit)),
            ],
            Assumption::RegExpSpecies => &[
                Fact::Original(Intrinsic::RegExpPrototype, Text("constructor")),
                Fact::Original(Intrinsic::RegExp, Symbol(Name::SymbolSpecies)),
            ],
            Assumption::ArraySpecies => &[
                Fact::Original(Intrinsic::ArrayPrototype, Text("constructor")),
                Fact::Original(Intrinsic::Array, Symbol(Name::SymbolSpecies)),
            ],
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Standing {
    /// Its facts are to be looked at when it is next asked about.
    #[default]
    Unknown,
    Holds,
    Lost,
}

/// How each assumption stands in one realm. It depends on the watches of their facts, with an assumption's index as
/// the part.
#[derive(Default)]
pub(super) struct Assumptions {
    standings: [Cell<Standing>; Assumption::ALL.len()],
    /// Of those that hold.
    fuses: [RefCell<Option<Rc<Fuse>>>; Assumption::ALL.len()],
}

colobus_persist::persist!(struct Assumptions { fuses; standings });

impl Dependent for Assumptions {
    fn invalidate(&self, cx: &Cx, part: u32, breach: Breach) {
        let standing = &self.standings[part as usize];
        if standing.get() != Standing::Holds {
            return;
        }
        // Hardened hosts freeze the whole library, which leaves each fact true.
        if matches!(breach, Breach::Key(Change::Reconfigured, ..) | Breach::Shape(Change::Reparented, _)) {
            standing.set(Standing::Unknown);
        } else {
            standing.set(Standing::Lost);
            door::note_loss(cx, breach, Assumption::from_index(part as usize));
        }
        if let Some(fuse) = self.fuses[part as usize].take() {
            fuse.pop(cx, breach);
        }
    }
}

impl Realm {
    /// Whether the assumption holds now.
    #[inline]
    pub fn assumes(self, cx: &Cx, assumption: Assumption) -> bool {
        match self.0.assumptions.standings[assumption as usize].get() {
            Standing::Holds => true,
            Standing::Lost => false,
            Standing::Unknown => self.establish(cx, assumption),
        }
    }

    /// The fuse that stands for an assumption, if that holds.
    pub fn assumption_fuse(self, cx: &Cx, assumption: Assumption) -> Option<Rc<Fuse>> {
        let fuse = &self.0.assumptions.fuses[assumption as usize];
        self.assumes(cx, assumption).then(|| fuse.borrow_mut().get_or_insert_default().clone())
    }

    /// For a realm from an image, whose fuses nothing would pop until their facts are watched again.
    pub(crate) fn renew_assumptions(self, cx: &Cx) {
        for (&assumption, fuse) in Assumption::ALL.iter().zip(&self.0.assumptions.fuses) {
            let is_kept = fuse.borrow().is_some();
            if is_kept
                && !self.assumes(cx, assumption)
                && let Some(fuse) = fuse.take()
            {
                fuse.pop(cx, Breach::Shape(Change::FoundPatched, self.array_shape(cx)));
            }
        }
    }

    /// Has the facts of each lost assumption looked at again when it is next asked about.
    pub(crate) fn reconsider(self) {
        for standing in self.0.assumptions.standings.iter().filter(|it| it.get() == Standing::Lost) {
            standing.set(Standing::Unknown);
        }
    }

    #[cold]
    fn establish(self, cx: &Cx, assumption: Assumption) -> bool {
        let holds =
            !cx.options.pops_fuses && assumption.facts().iter().all(|fact| self.watch(cx, assumption, fact));
        self.0.assumptions.standings[assumption as usize].set(if holds {
            Standing::Holds
        } else {
            Standing::Lost
        });
        holds
    }

    /// Says whether the fact is true.
    fn watch(self, cx: &Cx, assumption: Assumption, fact: &Fact) -> bool {
        let dependent: Weak<Assumptions> = Rc::downgrade(&self.0.assumptions);
        let (Fact::Original(intrinsic, key) | Fact::Absent(intrinsic, key)) = *fact;
        let key = key.to_key(cx);
        let is_wanted = matches!(fact, Fact::Original(..));
        let mut next = Some(self.intrinsic(cx, intrinsic));
        while let Some(object) = next {
            let found =
                object.find_named(cx, key).map(|property| property.history.contains(History::ORIGINAL));
            let shape = object.make_unique(cx);
            if found != is_wanted.then_some(true) || object.is_proxy() {
                door::note_loss(cx, Breach::Key(Change::FoundPatched, shape, key), assumption);
                return false;
            }
            shape.watch(cx, key).add_dependent(dependent.clone(), assumption as u32);
            next = shape.prototype().filter(|_| !is_wanted);
        }
        true
    }
}
