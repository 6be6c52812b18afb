//! Facts about the library that let the engine skip steps that a script could otherwise observe.

use std::rc::{Rc, Weak};

use colobus_abi::indexed_enum;

use super::library::MemberKey::{self, Symbol, Text};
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
        /// A RegExp that has the realm's RegExp shape has the original methods, flags and species.
        RegExp,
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
                Fact::Original(Intrinsic::RegExpPrototype, Text("constructor")),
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
                Fact::Original(Intrinsic::RegExp, Symbol(Name::SymbolSpecies)),
            ],
            Assumption::ArraySpecies => &[
                Fact::Original(Intrinsic::ArrayPrototype, Text("constructor")),
                Fact::Original(Intrinsic::Array, Symbol(Name::SymbolSpecies)),
            ],
        }
    }
}

impl Realm {
    /// Whether the assumption holds now.
    #[inline]
    pub fn assumes(self, cx: &Cx, assumption: Assumption) -> bool {
        self.assumption_fuse(cx, assumption).is_intact()
    }

    /// The fuse that stands for an assumption. It is already popped if the assumption does not hold.
    #[inline]
    pub fn assumption_fuse(&self, cx: &Cx, assumption: Assumption) -> &Rc<Fuse> {
        let slot = &self.0.assumptions[assumption as usize];
        slot.get().unwrap_or_else(|| {
            let fuse = self.establish(cx, assumption);
            slot.get_or_init(|| fuse)
        })
    }

    #[cold]
    fn establish(self, cx: &Cx, assumption: Assumption) -> Rc<Fuse> {
        let fuse = Rc::new(Fuse::default());
        let dependent: Weak<Fuse> = Rc::downgrade(&fuse);
        for fact in assumption.facts() {
            let (Fact::Original(intrinsic, key) | Fact::Absent(intrinsic, key)) = *fact;
            let (key, is_wanted) = (key.to_key(cx), matches!(fact, Fact::Original(..)));
            let mut next = Some(self.intrinsic(cx, intrinsic));
            while let Some(object) = next {
                let found =
                    object.find_named(cx, key).map(|property| property.history.contains(History::ORIGINAL));
                let shape = object.make_unique(cx);
                if found != is_wanted.then_some(true) || object.is_proxy() {
                    fuse.invalidate(cx, assumption as u32, Breach::Key(Change::FoundPatched, shape, key));
                }
                shape.watch(cx, key).add_dependent(dependent.clone(), assumption as u32);
                next = shape.prototype().filter(|_| !is_wanted);
            }
        }
        fuse
    }
}
