//! Property keys, and the ones that the engine itself uses often.

use std::cell::Cell;
use std::fmt;

use colobus_gc::{Trace, Tracer};

use crate::values::string::StringCell;
use crate::{Chars, Cx, JsResult, JsString, Symbol, SymbolKind, Value, number};

/// An array index, an atom that is not one, or a symbol. Equal keys have equal bits.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Key(Value);

impl Key {
    /// `index` is less than `u32::MAX`.
    #[inline]
    pub const fn index(index: u32) -> Key {
        debug_assert!(index != u32::MAX);
        Key(Value::int32(index as i32))
    }

    #[inline]
    pub fn from_string(cx: &Cx, string: JsString) -> JsResult<Key> {
        Ok(match string.chars(cx)?.as_index() {
            Some(index) => Key::index(index),
            None => Key(string.intern(cx)?.into()),
        })
    }

    #[inline]
    pub fn from_atom(atom: JsString) -> Key {
        assert!(atom.is_atom());
        atom.linear_chars().as_index().map_or(Key(atom.into()), Key::index)
    }

    /// A key from a bytecode `name`, which is an atom and no index.
    #[inline]
    pub(crate) fn from_name(name: Value) -> Key {
        Key(name)
    }

    #[inline]
    pub fn as_index(self) -> Option<u32> {
        self.0.as_int32().map(|index| index as u32)
    }

    /// The atom, if the key is neither an index nor a symbol.
    #[inline]
    pub fn as_atom(self) -> Option<JsString> {
        self.0.as_string()
    }

    #[inline]
    pub fn as_symbol(self) -> Option<Symbol> {
        self.0.as_symbol()
    }

    #[inline]
    pub fn is_private(self) -> bool {
        self.as_symbol().is_some_and(|symbol| symbol.kind() == SymbolKind::Private)
    }

    /// The atom or the symbol, if the key is no index.
    #[inline]
    pub fn as_name(self) -> Option<Value> {
        self.0.is_cell().then_some(self.0)
    }

    /// The key as a script sees it: a string or a symbol.
    pub fn to_value(self, cx: &Cx) -> Value {
        self.as_index().map_or(self.0, |index| JsString::from_number(cx, index.into()).into())
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0.bits()
    }

    #[inline]
    pub fn hash(self) -> u32 {
        match self.0.as_cell() {
            // SAFETY: atoms and symbols keep their hash at the same offset.
            Some(cell) => unsafe { cell.cast::<StringCell>() }.hash.get(),
            None => (self.bits() as u32).wrapping_mul(0x9e37_79b9),
        }
    }
}

impl From<Symbol> for Key {
    #[inline]
    fn from(symbol: Symbol) -> Key {
        Key(symbol.into())
    }
}

impl std::hash::Hash for Key {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(Key::hash(*self));
    }
}

impl Trace for Key {
    #[inline]
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}

/// For messages: a very long name is cut short.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_atom(), self.as_symbol()) {
            (Some(atom), _) => atom.linear_chars().abridged().fmt(f),
            (_, Some(symbol)) => symbol.fmt(f),
            _ => (self.bits() as u32).fmt(f),
        }
    }
}

/// Something that names a property.
pub trait ToKey: Copy {
    fn to_key(self, cx: &Cx) -> Key;
}

impl ToKey for Key {
    #[inline]
    fn to_key(self, _: &Cx) -> Key {
        self
    }
}

impl ToKey for u64 {
    #[inline]
    fn to_key(self, cx: &Cx) -> Key {
        if self < u32::MAX.into() {
            Key::index(self as u32)
        } else {
            Key(number::with_text(self as f64, |text| cx.intern(Chars::Latin1(text))).into())
        }
    }
}

/// Interns the text each time: hot paths use a [`Name`].
impl ToKey for &str {
    fn to_key(self, cx: &Cx) -> Key {
        Key::from_atom(cx.atom(self))
    }
}

impl ToKey for Name {
    #[inline]
    fn to_key(self, cx: &Cx) -> Key {
        cx.strings.names.0[self as usize].get().unwrap_or_else(|| self.make(cx))
    }
}

impl Name {
    #[cold]
    fn make(self, cx: &Cx) -> Key {
        let atom = cx.atom(self.text());
        let key = if self.is_symbol() {
            Value::from(Symbol::new(cx, SymbolKind::Unique, Some(atom)))
        } else if self.is_private() {
            Value::from(Symbol::new(cx, SymbolKind::Private, Some(atom)))
        } else {
            atom.into()
        };
        cx.heap.tenure(key.as_cell().expect("names are cells"));
        cx.strings.names.0[self as usize].set(Some(Key(key)));
        Key(key)
    }

    /// The atom or the symbol.
    #[inline]
    pub fn value(self, cx: &Cx) -> Value {
        self.to_key(cx).0
    }

    #[inline]
    pub fn string(self, cx: &Cx) -> JsString {
        self.to_key(cx).as_atom().expect("the name is not a symbol")
    }

    pub fn is_private(self) -> bool {
        self.text().starts_with('#')
    }

    pub fn is_symbol(self) -> bool {
        self.text().starts_with("Symbol.")
    }
}

pub(crate) struct Names(pub [Cell<Option<Key>>; Name::ALL.len()]);

impl Default for Names {
    fn default() -> Self {
        Names([const { Cell::new(None) }; _])
    }
}

impl Trace for Names {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}

macro_rules! names {
    ($($variant:ident $text:literal)*) => {
        colobus_abi::indexed_enum! {
            /// A common string, a well-known symbol or a private name of the library, made on first use.
            pub enum Name { $($variant,)* }
        }

        impl Name {
            /// The string, or the symbol's description.
            pub const fn text(self) -> &'static str {
                match self { $(Name::$variant => $text,)* }
            }
        }
    };
}

names! {
    Empty ""
    Undefined "undefined"  Null "null"  True "true"  False "false"
    Object "object"  Boolean "boolean"  Number "number"  String "string"
    Symbol "symbol"  BigInt "bigint"  Function "function"  Default "default"  Record "record"  Tuple "tuple"

    Length "length"  Name "name"  Prototype "prototype"  Constructor "constructor"  Callee "callee"
    ToString "toString"  ValueOf "valueOf"  ToJson "toJSON"  Message "message"  Stack "stack"  Cause "cause"
    StackTraceLimit "stackTraceLimit"  Size "size"  Arguments "arguments"  Caller "caller"
    PrepareStackTrace "prepareStackTrace"

    Value "value"  Writable "writable"  Get "get"  Set "set"  Enumerable "enumerable"  Configurable "configurable"

    Next "next"  Return "return"  Throw "throw"  Done "done"  Then "then"  Resolve "resolve"  Add "add"  Has "has"
    Keys "keys"  Join "join"  Bound "bound "  Promise "promise"  Reject "reject"  Proxy "proxy"  Revoke "revoke"

    TagOpening "[object "  TaggedUndefined "[object Undefined]"  TaggedNull "[object Null]"
    TaggedObject "[object Object]"  TaggedArray "[object Array]"  TaggedArguments "[object Arguments]"
    TaggedFunction "[object Function]"  TaggedError "[object Error]"  TaggedBoolean "[object Boolean]"
    TaggedNumber "[object Number]"  TaggedString "[object String]"  TaggedRecord "[object Record]"
    TaggedDate "[object Date]"  TaggedRegExp "[object RegExp]"

    LastIndex "lastIndex"  Index "index"  Input "input"  Groups "groups"  Exec "exec"  Flags "flags"  Source "source"

    Apply "apply"  Construct "construct"  OwnKeys "ownKeys"  GetOwnPropertyDescriptor "getOwnPropertyDescriptor"
    DefineProperty "defineProperty"  DeleteProperty "deleteProperty"  IsExtensible "isExtensible"
    GetPrototypeOf "getPrototypeOf"  SetPrototypeOf "setPrototypeOf"  PreventExtensions "preventExtensions"
    PrivateArray "#array"  PrivateString "#string"  PrivateMapEntries "#mapEntries"  PrivateSetEntries "#setEntries"
    PrivatePosition "#position"  PrivateKind "#kind"  PrivateName "#name"  PrivateMessage "#message"
    PrivateStack "#stack"
    PrivateFirstGap "#deleted"  PrivateSecondGap "#deleted"  PrivateThirdGap "#deleted"

    SymbolAsyncDispose "Symbol.asyncDispose"
    SymbolAsyncIterator "Symbol.asyncIterator"
    SymbolDispose "Symbol.dispose"
    SymbolHasInstance "Symbol.hasInstance"
    SymbolIsConcatSpreadable "Symbol.isConcatSpreadable"
    SymbolIterator "Symbol.iterator"
    SymbolMatch "Symbol.match"
    SymbolMatchAll "Symbol.matchAll"
    SymbolReplace "Symbol.replace"
    SymbolSearch "Symbol.search"
    SymbolSpecies "Symbol.species"
    SymbolSplit "Symbol.split"
    SymbolToPrimitive "Symbol.toPrimitive"
    SymbolToStringTag "Symbol.toStringTag"
    SymbolUnscopables "Symbol.unscopables"
}

colobus_persist::persist!(struct Names { 0 });
