//! [Symbol objects](https://tc39.es/ecma262/#sec-symbol-objects).

use std::cell::RefCell;
use std::hash::BuildHasher;

use colobus_vm::{
    Args, Attributes, Blueprint, Class, Cx, Extension, Intrinsic, JsResult, JsString, Member, MemberValue,
    Name, NativeDef, SplitTable, Symbol, SymbolKind, Trace, Tracer, Value, type_error,
};
use rustc_hash::FxBuildHasher;

use crate::operations::primitive_this;

macro_rules! well_known {
    ($text:literal, $name:ident) => {
        Member::new($text, MemberValue::Computed(|cx| Name::$name.value(cx))).with(Attributes::empty())
    };
}

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Symbol", 0, construct),
    &[&[
        Member::prototype(Intrinsic::SymbolPrototype),
        Member::method("for", 1, symbol_for),
        Member::method("keyFor", 1, key_for),
        well_known!("asyncIterator", SymbolAsyncIterator),
        well_known!("hasInstance", SymbolHasInstance),
        well_known!("isConcatSpreadable", SymbolIsConcatSpreadable),
        well_known!("iterator", SymbolIterator),
        well_known!("match", SymbolMatch),
        well_known!("matchAll", SymbolMatchAll),
        well_known!("replace", SymbolReplace),
        well_known!("search", SymbolSearch),
        well_known!("species", SymbolSpecies),
        well_known!("split", SymbolSplit),
        well_known!("toPrimitive", SymbolToPrimitive),
        well_known!("toStringTag", SymbolToStringTag),
        well_known!("unscopables", SymbolUnscopables),
        well_known!("dispose", SymbolDispose),
        well_known!("asyncDispose", SymbolAsyncDispose),
    ]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::Symbol),
    Member::method("toString", 0, |cx, args| Ok(descriptive_string(cx, this_symbol(cx, args)?)?.into())),
    Member::method("valueOf", 0, value_of),
    Member::getter("description", |cx, args| Ok(description(this_symbol(cx, args)?))),
    Member::to_string_tag("Symbol"),
    Member::method("[Symbol.toPrimitive]", 1, value_of)
        .keyed(Name::SymbolToPrimitive)
        .with(Attributes::CONFIGURABLE),
]]);

/// <https://tc39.es/ecma262/#sec-symbol-description>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if args.new_target().is_some() {
        return Err(type_error!(cx, "Symbol is not a constructor"));
    }
    let description = args.get(0).defined().map(|text| text.to_js_string(cx)).transpose()?;
    Ok(Symbol::described(cx, description)?.into())
}

/// The symbols of `Symbol.for`, by the identity of their interned descriptions. It holds them weakly,
/// since no script can tell a symbol that was dropped from one made again.
#[derive(Default)]
struct Registry(RefCell<SplitTable<Symbol>>);

impl Trace for Registry {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if tracer.is_major() {
            tracer.count_external(self.0.borrow().allocation_size());
        }
    }
}

impl Extension for Registry {
    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        if tracer.is_major() {
            let is_live = |symbol| Value::from(symbol).as_cell().is_some_and(|cell| tracer.is_live(cell));
            self.0.borrow_mut().retain(|symbol| is_live(*symbol));
        }
    }
}

/// <https://tc39.es/ecma262/#sec-symbol.for>
fn symbol_for(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (description, registry) =
        (args.get(0).to_js_string(cx)?.intern(cx)?, cx.extensions.get::<Registry>());
    let is_wanted = |known: &Symbol| known.description() == Some(description);
    if let Some(&known) = registry.0.borrow().find(hash_of(description.into()), is_wanted) {
        return Ok(known.into());
    }
    let symbol = Symbol::new(cx, SymbolKind::Registered, Some(description));
    // Only a major collection can then free it, so only that sweeps the registry.
    if let Some(cell) = Value::from(symbol).as_cell() {
        cx.heap.tenure(cell);
    }
    register(cx, symbol);
    Ok(symbol.into())
}

pub fn register(cx: &Cx, symbol: Symbol) {
    let hash = |&symbol: &Symbol| hash_of(description(symbol));
    cx.extensions.get::<Registry>().0.borrow_mut().insert_unique(hash(&symbol), symbol, hash);
}

/// An atom does not move.
fn hash_of(atom: Value) -> u64 {
    FxBuildHasher.hash_one(atom.bits())
}

/// <https://tc39.es/ecma262/#sec-symbol.keyfor>
fn key_for(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    match args.get(0).as_symbol() {
        Some(symbol) if symbol.kind() == SymbolKind::Registered => Ok(description(symbol)),
        Some(_) => Ok(Value::UNDEFINED),
        None => Err(type_error!(cx, "{} is not a symbol", cx.describe(args.get(0)))),
    }
}

fn description(symbol: Symbol) -> Value {
    symbol.description().map_or(Value::UNDEFINED, Value::from)
}

fn value_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    primitive_this(cx, args, Class::Symbol)
}

fn this_symbol(cx: &Cx, args: Args<'_>) -> JsResult<Symbol> {
    Ok(value_of(cx, args)?.as_symbol().expect("the class was checked"))
}

/// [SymbolDescriptiveString](https://tc39.es/ecma262/#sec-symboldescriptivestring)
pub fn descriptive_string(cx: &Cx, symbol: Symbol) -> JsResult<JsString> {
    let description = symbol.description().unwrap_or(JsString::empty(cx));
    cx.atom("Symbol(").concat(cx, description)?.concat(cx, cx.atom(")"))
}
