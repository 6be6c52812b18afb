//! How a library declares its objects: static tables, from which each object and each of
//! its members is made when a script first touches it.

use colobus_abi::Inlinable;

use crate::values::door::IteratorRecord;
use crate::{
    AnyIntrinsic, Attributes, Codec, Cx, Intrinsic, JsResult, JsString, Name, NativeDef, NativeFn, Object,
    Value,
};

/// What a crate above the VM tells a runtime of itself. Its classes and its intrinsics are not listed: a
/// [`crate::Brand`] or a [`Blueprint`] is known by its address, and costs nothing until it is used.
pub struct Library {
    /// A heap image is refused by a runtime whose libraries have other names.
    pub name: &'static str,
    /// How the library's payloads go in a heap image. One with no codec makes the image fail.
    pub codecs: &'static [Codec],
    /// Members that standard intrinsics gain in every realm, as [`Intrinsic::Global`] gains globals. One takes the
    /// place of the standard member with its key. Globals that the host must ask for go to [`crate::Realm::install`].
    pub additions: &'static [(Intrinsic, &'static [Member])],
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// The libraries that a runtime was made with.
pub(crate) struct Libraries {
    pub standard: &'static StandardLibrary,
    pub added: Box<[&'static Library]>,
}

impl Libraries {
    pub fn names(&self) -> Vec<String> {
        self.added.iter().map(|library| library.name.into()).collect()
    }

    pub fn codecs(&self) -> impl Iterator<Item = &'static Codec> {
        self.standard.codecs.iter().chain(self.added.iter().flat_map(|library| library.codecs))
    }

    pub fn additions_to(&self, intrinsic: Intrinsic) -> impl Iterator<Item = &'static Member> {
        let additions = self.added.iter().flat_map(|library| library.additions);
        additions.filter(move |(owner, _)| *owner == intrinsic).flat_map(|(_, members)| *members)
    }
}

/// The language's own library, which the VM cannot run without.
pub struct StandardLibrary {
    pub blueprint: fn(Intrinsic) -> &'static Blueprint,
    /// Makes a RegExp from a literal's pattern and flags. Its only property must be an inline one:
    /// each evaluation of the literal gives a shallow copy.
    pub reg_exp_literal: fn(&Cx, JsString, JsString) -> JsResult<Object>,
    /// Appends to an array all that an iterator has yet to give, if that can be done without calling it.
    pub drain: fn(&Cx, IteratorRecord, Object) -> JsResult<bool>,
    /// Reads the text of a JSON module.
    pub parse_json: fn(&Cx, JsString) -> JsResult<Value>,
    /// How the library's payloads go in a heap image.
    pub codecs: &'static [Codec],
    /// Tells `Symbol.for` of a symbol that came from an image.
    pub register_symbol: fn(&Cx, crate::Symbol),
}

/// Describes one intrinsic.
pub struct Blueprint {
    /// Its `[[Prototype]]`.
    pub parent: Option<AnyIntrinsic>,
    pub body: Body,
    /// Tables of members, in order.
    pub members: &'static [&'static [Member]],
}

impl Blueprint {
    /// An ordinary object that inherits from `Object.prototype`.
    pub const fn object(members: &'static [&'static [Member]]) -> Blueprint {
        Blueprint {
            parent: Some(AnyIntrinsic::Standard(Intrinsic::ObjectPrototype)),
            body: Body::Ordinary,
            members,
        }
    }

    /// A function that inherits from `Function.prototype`.
    pub const fn function(def: NativeDef, members: &'static [&'static [Member]]) -> Blueprint {
        Blueprint {
            parent: Some(AnyIntrinsic::Standard(Intrinsic::FunctionPrototype)),
            body: Body::Function(def),
            members,
        }
    }

    pub const fn inheriting(self, parent: Intrinsic) -> Blueprint {
        Blueprint { parent: Some(AnyIntrinsic::Standard(parent)), ..self }
    }

    pub const fn inheriting_added(self, parent: &'static Blueprint) -> Blueprint {
        Blueprint { parent: Some(AnyIntrinsic::Added(parent)), ..self }
    }
}

pub enum Body {
    Ordinary,
    /// A function, with `length` and `name` before its members.
    Function(NativeDef),
    /// Made by hand, given its parent. It runs in the intrinsic's realm, and must not ask for itself.
    Custom(fn(&Cx, Option<Object>) -> Object),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemberKey {
    Text(&'static str),
    Symbol(Name),
}

/// A script of the library, compiled when a runtime first uses it.
pub struct SelfHostedScript {
    /// No other script of any library has the same.
    pub name: &'static str,
    pub text: &'static str,
}

impl SelfHostedScript {
    /// Stack traces leave out the functions of a script whose name starts with this.
    pub const HIDDEN_PREFIX: &str = "hidden:";
}

pub enum MemberValue {
    Method(NativeDef),
    Accessor(Option<NativeDef>, Option<NativeDef>),
    /// The top-level function with this name in a script. The member's key becomes its `name`.
    SelfHosted(&'static SelfHostedScript, &'static str),
    Intrinsic(AnyIntrinsic),
    /// The first value of an earlier member of the same object.
    Alias(&'static str),
    Number(f64),
    Text(&'static str),
    /// Computed in the object's realm.
    Computed(fn(&Cx) -> Value),
}

/// A property of an intrinsic.
pub struct Member {
    pub key: MemberKey,
    pub attributes: Attributes,
    pub value: MemberValue,
}

impl Member {
    /// A writable, configurable member that is not enumerable.
    pub const fn new(name: &'static str, value: MemberValue) -> Member {
        Member { key: MemberKey::Text(name), attributes: Attributes::HIDDEN, value }
    }

    pub const fn method(name: &'static str, length: u8, call: NativeFn) -> Member {
        Member::new(name, MemberValue::Method(NativeDef::new(name, length, call)))
    }

    /// A method that is defined in full, as a [`crate::leaf!`] is.
    pub const fn native(def: NativeDef) -> Member {
        Member::new(def.name, MemberValue::Method(def))
    }

    pub const fn native_getter(def: NativeDef) -> Member {
        Member::accessor(def.name, Some(def), None)
    }

    /// A method whose calls inline caches recognize.
    pub const fn inlined(name: &'static str, length: u8, call: NativeFn, inlinable: Inlinable) -> Member {
        Member::new(name, MemberValue::Method(NativeDef::new(name, length, call).inlined(inlinable)))
    }

    pub const fn getter(name: &'static str, get: NativeFn) -> Member {
        Member::native_getter(NativeDef::new(name, 0, get))
    }

    pub const fn inlined_getter(name: &'static str, get: NativeFn, inlinable: Inlinable) -> Member {
        Member::accessor(name, Some(NativeDef::new(name, 0, get).inlined(inlinable)), None)
    }

    pub const fn accessor(name: &'static str, get: Option<NativeDef>, set: Option<NativeDef>) -> Member {
        Member::new(name, MemberValue::Accessor(get, set))
            .with(Attributes::CONFIGURABLE.union(Attributes::ACCESSOR))
    }

    pub const fn self_hosted(
        name: &'static str,
        script: &'static SelfHostedScript,
        function: &'static str,
    ) -> Member {
        Member::new(name, MemberValue::SelfHosted(script, function))
    }

    pub const fn intrinsic(name: &'static str, intrinsic: Intrinsic) -> Member {
        Member::new(name, MemberValue::Intrinsic(AnyIntrinsic::Standard(intrinsic)))
    }

    /// An intrinsic that is not the language's.
    pub const fn added(name: &'static str, blueprint: &'static Blueprint) -> Member {
        Member::new(name, MemberValue::Intrinsic(AnyIntrinsic::Added(blueprint)))
    }

    /// The `prototype` of a constructor that is not the language's.
    pub const fn added_prototype(blueprint: &'static Blueprint) -> Member {
        Member::added("prototype", blueprint).with(Attributes::empty())
    }

    /// A constructor's `prototype`.
    pub const fn prototype(intrinsic: Intrinsic) -> Member {
        Member::intrinsic("prototype", intrinsic).with(Attributes::empty())
    }

    pub const fn constant(name: &'static str, number: f64) -> Member {
        Member::new(name, MemberValue::Number(number)).with(Attributes::empty())
    }

    pub const fn to_string_tag(tag: &'static str) -> Member {
        Member::new("", MemberValue::Text(tag)).keyed(Name::SymbolToStringTag).with(Attributes::CONFIGURABLE)
    }

    /// The `Symbol.species` getter of a constructor.
    pub const fn species() -> Member {
        Member::getter("[Symbol.species]", |_, args| Ok(args.this())).keyed(Name::SymbolSpecies)
    }

    pub const fn with(self, attributes: Attributes) -> Member {
        Member { attributes, ..self }
    }

    /// The same member under a well-known symbol. Its name should be like `[Symbol.iterator]`.
    pub const fn keyed(self, symbol: Name) -> Member {
        Member { key: MemberKey::Symbol(symbol), ..self }
    }
}
