//! [RegExp objects](https://tc39.es/ecma262/#sec-regexp-regular-expression-objects).
//!
//! The methods are specified through `exec`, `flags` and `lastIndex`, which a script may replace. Each
//! has a direct path for a *pristine* RegExp, with which no script could tell those steps from their
//! absence, beside one that takes the steps.

mod escape;
mod exec;
mod flags;
pub mod iterator;
mod legacy;
mod matcher;
mod matching;
mod pattern;
mod replace;
mod split;

use colobus_regexp::Flags;
use colobus_vm::{
    AnyIntrinsic, Args, Assumption, Attributes, Blueprint, Body, Class, CommonShape, Cx, Intrinsic, JsResult,
    JsString, Layout, Member, Name, NativeDef, Object, Payload, Property, Shape, Throw, Value, type_error,
};
pub(crate) use pattern::Pattern;
pub use split::split_limit;

use crate::operations::{callee_name, incompatible, new_prototype};

pub static CONSTRUCTOR: Blueprint = Blueprint {
    parent: Some(AnyIntrinsic::Standard(Intrinsic::FunctionPrototype)),
    body: Body::Custom(|cx, _| {
        static DEF: NativeDef = NativeDef::constructor("RegExp", 2, construct);
        Object::native(cx, &DEF, &legacy::NO_MATCH)
    }),
    members: &[
        &[
            Member::prototype(Intrinsic::RegExpPrototype),
            Member::method("escape", 1, escape::escape),
            Member::species(),
        ],
        legacy::ACCESSORS,
    ],
};

pub static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[
        Member::intrinsic("constructor", Intrinsic::RegExp),
        Member::method("exec", 1, exec::exec),
        Member::getter("source", escape::source),
        Member::method("compile", 2, compile),
        Member::method("toString", 0, to_string),
        Member::method("test", 1, exec::test),
        Member::method("[Symbol.match]", 1, |cx, args| {
            matching::match_(cx, this_object(cx, args)?, args.get(0))
        })
        .keyed(Name::SymbolMatch),
        Member::method("[Symbol.matchAll]", 1, iterator::match_all).keyed(Name::SymbolMatchAll),
        Member::method("[Symbol.replace]", 2, |cx, args| {
            replace::replace(cx, this_object(cx, args)?, args.get(0), args.get(1))
        })
        .keyed(Name::SymbolReplace),
        Member::method("[Symbol.search]", 1, matching::search).keyed(Name::SymbolSearch),
        Member::method("[Symbol.split]", 2, |cx, args| {
            split::split(cx, this_object(cx, args)?, args.get(0), args.get(1))
        })
        .keyed(Name::SymbolSplit),
    ],
    flags::GETTERS,
]);

/// An object of class `RegExp`. Its one internal field is its pattern, and its first property is `lastIndex`.
#[derive(Clone, Copy)]
struct RegExp(Object);

impl RegExp {
    #[inline]
    fn of(value: Value) -> Option<RegExp> {
        value.as_class(Class::RegExp).map(RegExp)
    }

    /// The RegExp, if it has only the original methods and flags, and its `lastIndex` is an int32 and writable.
    #[inline]
    fn pristine(cx: &Cx, object: Object) -> Option<RegExp> {
        let is_untouched = object.shape(cx) == plain_shape(cx) && cx.realm().assumes(cx, Assumption::RegExp);
        Some(RegExp(object)).filter(|regexp| is_untouched && regexp.last_index(cx).is_int32())
    }

    #[inline]
    fn pattern(self) -> Payload<Pattern> {
        self.0.field(0).as_payload().expect("a RegExp holds a pattern")
    }

    #[inline]
    fn last_index(self, cx: &Cx) -> Value {
        self.0.first_inline_property(cx).expect("a RegExp is made with `lastIndex`, which cannot be deleted")
    }

    #[inline]
    fn set_last_index(self, cx: &Cx, index: usize) -> JsResult<()> {
        let is_writable = |property: &Property| property.attributes.contains(Attributes::WRITABLE);
        match self.0.shape(cx).first_property().filter(is_writable) {
            Some(property) => self.0.write_named(cx, property, index.into()),
            None => self.0.set(cx, Name::LastIndex, index.into())?,
        }
        Ok(())
    }
}

fn shape_for(cx: &Cx, prototype: Object) -> Shape {
    let root = Shape::root(cx, Some(prototype), Layout::new(Class::RegExp, 1, 1));
    let sample = Object::with_shape(cx, root, &[Value::UNDEFINED]);
    sample.add(cx, Name::LastIndex, 0.into(), Attributes::WRITABLE);
    sample.shape(cx)
}

#[inline]
fn plain_shape(cx: &Cx) -> Shape {
    cx.realm().shape(cx, CommonShape::RegExp, || shape_for(cx, cx.intrinsic(Intrinsic::RegExpPrototype)))
}

fn allocate(cx: &Cx, shape: Shape, pattern: Payload<Pattern>) -> Object {
    Object::with_shape(cx, shape, &[Value::cell(pattern), 0.into()])
}

/// The RegExp of a literal, whose syntax the parser has checked.
pub fn literal(cx: &Cx, source: JsString, flags: JsString) -> JsResult<Object> {
    Ok(allocate(cx, plain_shape(cx), Pattern::new(cx, source, flags)?))
}

/// The steps of [RegExpInitialize](https://tc39.es/ecma262/#sec-regexpinitialize) that can fail.
fn parse(cx: &Cx, source: Value, flags: Value) -> JsResult<Payload<Pattern>> {
    let text = |value: Value| value.defined().map_or(Ok(JsString::empty(cx)), |value| value.to_js_string(cx));
    let pattern = Pattern::new(cx, text(source)?, text(flags)?)?;
    pattern.program(cx)?;
    Ok(pattern)
}

/// [RegExpCreate](https://tc39.es/ecma262/#sec-regexpcreate)
pub fn create(cx: &Cx, source: Value, flags: Value) -> JsResult<Object> {
    Ok(allocate(cx, plain_shape(cx), parse(cx, source, flags)?))
}

/// [IsRegExp](https://tc39.es/ecma262/#sec-isregexp)
#[inline]
pub fn is_reg_exp(cx: &Cx, value: Value) -> JsResult<bool> {
    if !value.is_object() {
        return Ok(false);
    }
    Ok(value.get(cx, Name::SymbolMatch)?.defined().map_or(RegExp::of(value).is_some(), Value::is_truthy))
}

/// Runs a method of a pristine RegExp for a method of strings, without looking it up.
#[inline]
pub fn call_original(cx: &Cx, regexp: Value, method: Name, arguments: &[Value]) -> Option<JsResult<Value>> {
    let RegExp(object) = RegExp::pristine(cx, regexp.as_object()?)?;
    match (method, arguments) {
        (Name::SymbolMatch, &[subject]) => Some(matching::match_(cx, object, subject)),
        (Name::SymbolReplace, &[subject, replacement]) => {
            Some(replace::replace(cx, object, subject, replacement))
        }
        (Name::SymbolSplit, &[subject, limit]) => Some(split::split(cx, object, subject, limit)),
        _ => None,
    }
}

fn letters(cx: &Cx, flags: Flags) -> Value {
    cx.atom(&flags.to_string()).into()
}

/// <https://tc39.es/ecma262/#sec-regexp-pattern-flags>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (mut source, mut flags) = (args.get(0), args.get(1));
    let is_like_reg_exp = is_reg_exp(cx, source)?;
    if args.new_target().is_none()
        && is_like_reg_exp
        && flags.is_undefined()
        && source.get(cx, Name::Constructor)? == args.callee().into()
    {
        return Ok(source);
    }
    if let Some(pattern) = RegExp::of(source).map(RegExp::pattern) {
        (source, flags) =
            (pattern.source.into(), flags.defined().unwrap_or_else(|| letters(cx, pattern.flags)));
    } else if is_like_reg_exp {
        source = args.get(0).get(cx, Name::Source)?;
        flags = flags.defined().map_or_else(|| args.get(0).get(cx, Name::Flags), Ok)?;
    }
    let prototype = new_prototype(cx, args, Intrinsic::RegExpPrototype)?;
    let pattern = parse(cx, source, flags)?;
    let shape = Some(plain_shape(cx)).filter(|shape| shape.prototype() == Some(prototype));
    Ok(allocate(cx, shape.unwrap_or_else(|| shape_for(cx, prototype)), pattern).into())
}

#[cold]
fn wrong_receiver(cx: &Cx, args: Args<'_>) -> Throw {
    let name = callee_name(args);
    let dot = if name.starts_with('[') { "" } else { "." };
    incompatible(cx, &format!("RegExp.prototype{dot}{name}"), args.this())
}

#[inline]
fn this_object(cx: &Cx, args: Args<'_>) -> JsResult<Object> {
    args.this().as_object().ok_or_else(|| wrong_receiver(cx, args))
}

#[inline]
fn this_reg_exp(cx: &Cx, args: Args<'_>) -> JsResult<RegExp> {
    RegExp::of(args.this()).ok_or_else(|| wrong_receiver(cx, args))
}

/// The pattern of a getter's receiver, or `None` if that is `RegExp.prototype`.
fn this_pattern(cx: &Cx, args: Args<'_>) -> JsResult<Option<Payload<Pattern>>> {
    if args.this() == cx.intrinsic(Intrinsic::RegExpPrototype).into() {
        return Ok(None);
    }
    Ok(Some(this_reg_exp(cx, args)?.pattern()))
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype.compile>
fn compile(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let regexp = this_reg_exp(cx, args)?;
    let pattern = match RegExp::of(args.get(0)) {
        Some(other) if args.get(1).is_undefined() => other.pattern(),
        Some(_) => {
            return Err(type_error!(cx, "Cannot supply flags when constructing one RegExp from another"));
        }
        None => parse(cx, args.get(0), args.get(1))?,
    };
    regexp.0.set_field(cx, 0, Value::cell(pattern));
    regexp.set_last_index(cx, 0)?;
    Ok(args.this())
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype.tostring>
fn to_string(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, slash) = (this_object(cx, args)?, JsString::from_unit(cx, b'/'.into()));
    let part = |name: Name| slash.concat(cx, object.get(cx, name)?.to_js_string(cx)?);
    Ok(part(Name::Source)?.concat(cx, part(Name::Flags)?)?.into())
}
