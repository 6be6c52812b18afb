//! How the standard library declares its objects: static tables, from which each object and each of
//! its members is made when a script first touches it.

use colobus_abi::Inlinable;

use crate::{Attributes, Cx, Intrinsic, JsResult, JsString, Name, NativeDef, NativeFn, Object, Value};

pub struct Library {
    pub blueprint: fn(Intrinsic) -> &'static Blueprint,
    /// Makes a RegExp from a literal's pattern and flags. Its only property must be an inline one:
    /// each evaluation of the literal gives a shallow copy.
    pub reg_exp_literal: fn(&Cx, JsString, JsString) -> JsResult<Object>,
    /// Appends to an array all that an iterator has yet to give, if that can be done without calling it.
    pub drain: fn(&Cx, crate::IteratorRecord, Object) -> JsResult<bool>,
    /// Reads the text of a JSON module.
    pub parse_json: fn(&Cx, JsString) -> JsResult<Value>,
    /// How the library's payloads go in a heap image.
    pub codecs: &'static [&'static [crate::Codec]],
    /// Tells `Symbol.for` of a symbol that came from an image.
    pub register_symbol: fn(&Cx, crate::Symbol),
}

/// Describes one intrinsic.
pub struct Blueprint {
    /// Its `[[Prototype]]`.
    pub parent: Option<Intrinsic>,
    pub body: Body,
    /// Tables of members, in order.
    pub members: &'static [&'static [Member]],
}

impl Blueprint {
    /// An ordinary object that inherits from `Object.prototype`.
    pub const fn object(members: &'static [&'static [Member]]) -> Blueprint {
        Blueprint { parent: Some(Intrinsic::ObjectPrototype), body: Body::Ordinary, members }
    }

    /// A function that inherits from `Function.prototype`.
    pub const fn function(def: NativeDef, members: &'static [&'static [Member]]) -> Blueprint {
        Blueprint { parent: Some(Intrinsic::FunctionPrototype), body: Body::Function(def), members }
    }

    pub const fn inheriting(self, parent: Intrinsic) -> Blueprint {
        Blueprint { parent: Some(parent), ..self }
    }
}

pub enum Body {
    Ordinary,
    /// A function, with `length` and `name` before its members.
    Function(NativeDef),
    /// Made by hand, given its parent. It runs in the intrinsic's realm, and must not ask for itself.
    Custom(fn(&Cx, Option<Object>) -> Object),
}

#[derive(Clone, Copy)]
pub enum MemberKey {
    Text(&'static str),
    Symbol(Name),
}

/// A script of the library, compiled once for each runtime that uses it.
pub struct SelfHostedScript {
    pub name: &'static str,
    pub text: &'static str,
}

pub enum MemberValue {
    Method(NativeDef),
    Accessor(Option<NativeDef>, Option<NativeDef>),
    /// The top-level function with this name in a script. The member's key becomes its `name`.
    SelfHosted(&'static SelfHostedScript, &'static str),
    Intrinsic(Intrinsic),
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

    /// A method whose calls inline caches recognize.
    pub const fn inlined(name: &'static str, length: u8, call: NativeFn, inlinable: Inlinable) -> Member {
        Member::new(name, MemberValue::Method(NativeDef::new(name, length, call).inlined(inlinable)))
    }

    pub const fn getter(name: &'static str, get: NativeFn) -> Member {
        Member::accessor(name, Some(NativeDef::new(name, 0, get)), None)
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
        Member::new(name, MemberValue::Intrinsic(intrinsic))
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
