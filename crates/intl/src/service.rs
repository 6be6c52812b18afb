//! What the formatting classes have in common: their objects, their cache, and their static members.
//!
//! An object's first field holds its formatter, which it shares with all that have the same settings. Its second
//! holds its bound `format` or `compare`, once that is asked for.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use colobus_builtins::operations::{branded_this, callee_name, incompatible, new_prototype};
use colobus_vm::persist::{Persist, Reader, Writer};
use colobus_vm::{
    Appearance, Args, Attributes, Blueprint, Brand, Cx, Descriptor, Extension, GcVec, JsResult, Key, Listing,
    Member, MemberValue, NativeDef, Object, Saved, Symbol, Trace, Tracer, Value,
};
use rustc_hash::FxHashMap;

/// How many formatters of each class a runtime keeps.
const CACHED: usize = 256;
/// About what one takes outside the heap.
const FORMATTER_BYTES: usize = 2 << 10;

/// `console.log` shows nothing of what these objects hold.
pub const OPAQUE: Appearance =
    Appearance::Pairs(|cx, _, _| Ok(Listing { values: GcVec::new(cx), omitted: 0 }));

pub trait Service: Sized + 'static {
    /// All that its constructor's arguments resolve to.
    type Settings: Persist + Clone + Hash + Eq;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Self::Settings>;
    fn build(settings: Self::Settings) -> Self;
    fn settings(&self) -> &Self::Settings;
    fn resolved_options(&self, cx: &Cx) -> JsResult<Value>;
}

/// Implemented by [`class!`].
pub trait Class: Service {
    fn brand() -> &'static Brand;
    fn prototype() -> &'static Blueprint;
}

/// Declares the brand, the constructor and the prototype of a [`Service`].
macro_rules! class {
    ($name:ident, $length:literal, $construct:expr, [$($member:expr),* $(,)?]) => {
        static BRAND: colobus_vm::Brand =
            colobus_vm::Brand::new(stringify!($name), 2).shown_as($crate::service::OPAQUE);

        pub static CONSTRUCTOR: colobus_vm::Blueprint = colobus_vm::Blueprint::function(
            colobus_vm::NativeDef::constructor(stringify!($name), $length, $construct),
            &[&[
                colobus_vm::Member::added_prototype(&PROTOTYPE),
                colobus_vm::Member::method("supportedLocalesOf", 1, $crate::locale::negotiate::supported_locales_of),
            ]],
        );

        static PROTOTYPE: colobus_vm::Blueprint = colobus_vm::Blueprint::object(&[&[
            colobus_vm::Member::added("constructor", &CONSTRUCTOR),
            $($member,)*
            colobus_vm::Member::to_string_tag(concat!("Intl.", stringify!($name))),
        ]]);

        impl $crate::service::Class for $name {
            fn brand() -> &'static colobus_vm::Brand {
                &BRAND
            }

            fn prototype() -> &'static colobus_vm::Blueprint {
                &PROTOTYPE
            }
        }
    };
}
pub(crate) use class;

/// The payload of an object.
pub struct Shared<S>(Rc<S>);

impl<S> Trace for Shared<S> {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl<S: Service> Saved for Shared<S> {
    fn save(&self, out: &mut Writer) {
        out.write(self.0.settings());
    }

    fn load(_: &Cx, input: &mut Reader<'_>) -> Self {
        Shared(Rc::new(S::build(input.read())))
    }
}

struct Cache<S: Service> {
    by_settings: RefCell<FxHashMap<S::Settings, Rc<S>>>,
    /// The last that was made with no options, for each way to read the arguments.
    plain: [RefCell<Option<Plain<S>>>; 4],
}

struct Plain<S> {
    /// The locale that was asked for, if one was.
    tag: Option<String>,
    formatter: Rc<S>,
}

impl<S: Service> Default for Cache<S> {
    fn default() -> Self {
        Cache { by_settings: RefCell::default(), plain: Default::default() }
    }
}

impl<S: Service> Trace for Cache<S> {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl<S: Service> Extension for Cache<S> {}

/// The formatter with these settings.
pub fn formatter<S: Service>(cx: &Cx, settings: S::Settings) -> Rc<S> {
    let cache = &cx.extensions.get::<Cache<S>>().by_settings;
    if let Some(known) = cache.borrow().get(&settings) {
        return known.clone();
    }
    cx.note_external(FORMATTER_BYTES);
    let built = Rc::new(S::build(settings.clone()));
    let mut cache = cache.borrow_mut();
    if cache.len() == CACHED {
        cache.clear();
    }
    cache.insert(settings, built.clone());
    built
}

/// The formatter that the constructor would make from these arguments.
#[inline]
pub fn from_arguments<S: Service>(cx: &Cx, locales: Value, options: Value) -> JsResult<Rc<S>> {
    remembered(cx, locales, options, 0, || S::read(cx, locales, options))
}

/// The formatter with the settings that `read` gives for these arguments. With no options and at most one locale,
/// reading has no effects, and is skipped if the last call with the same `slot` had the same.
#[inline]
pub fn remembered<S: Service>(
    cx: &Cx,
    locales: Value,
    options: Value,
    slot: usize,
    read: impl Fn() -> JsResult<S::Settings>,
) -> JsResult<Rc<S>> {
    let tag = locales.as_string();
    if !options.is_undefined() || (tag.is_none() && !locales.is_undefined()) {
        return Ok(formatter(cx, read()?));
    }
    let plain = &cx.extensions.get::<Cache<S>>().plain[slot];
    if let Some(Plain { tag: known, formatter }) = &*plain.borrow() {
        let is_same = match (known, tag) {
            (Some(known), Some(tag)) => tag.is(cx, known),
            (known, tag) => known.is_none() && tag.is_none(),
        };
        if is_same {
            return Ok(formatter.clone());
        }
    }
    let made = formatter::<S>(cx, read()?);
    plain.replace(Some(Plain { tag: tag.map(|it| it.to_utf8(cx)).transpose()?, formatter: made.clone() }));
    Ok(made)
}

/// A constructor that can also be called.
pub fn create<S: Class>(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let prototype = new_prototype(cx, args, S::prototype())?;
    let formatter = from_arguments::<S>(cx, args.get(0), args.get(1))?;
    let payload = Value::cell(cx.new_payload(|| Shared(formatter)));
    Ok(S::brand().create(cx, Some(prototype), &[payload, Value::UNDEFINED]).into())
}

pub fn construct<S: Class>(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    colobus_builtins::operations::require_new(cx, args)?;
    create::<S>(cx, args)
}

/// The formatter of an object that has its brand.
#[inline]
pub fn held<S: Service>(object: Object) -> Rc<S> {
    object.field(0).as_payload::<Shared<S>>().expect("the brand proves it").0.clone()
}

#[inline]
pub fn this<S: Class>(cx: &Cx, args: Args<'_>) -> JsResult<Rc<S>> {
    Ok(held(branded_this(cx, args, S::brand())?))
}

pub const fn resolved_options<S: Class>() -> Member {
    Member::method("resolvedOptions", 0, |cx, args| this::<S>(cx, args)?.resolved_options(cx))
}

/// An object's bound method, which finds the object as its first capture.
pub fn bound(cx: &Cx, object: Object, method: &'static NativeDef) -> Value {
    if object.field(1).is_undefined() {
        object.set_field(cx, 1, Object::native(cx, method, &[object.into()]).into());
    }
    object.field(1)
}

/// The formatter of a running bound method.
#[inline]
pub fn captured<S: Service>(args: Args<'_>) -> Rc<S> {
    held(args.capture(0).as_object().expect("`bound` captured it"))
}

/// The first edition let `NumberFormat` and `DateTimeFormat` initialize an object that inherits from them. Such an
/// object keeps the real one under a symbol.
pub mod legacy {
    use super::*;

    static HOLDER: Blueprint = Blueprint::object(&[&[Member::new(
        "symbol",
        MemberValue::Computed(|cx| {
            Symbol::new(cx, colobus_vm::SymbolKind::Unique, Some(cx.atom("IntlLegacyConstructedSymbol")))
                .into()
        }),
    )]]);

    fn key(cx: &Cx) -> JsResult<Key> {
        cx.intrinsic(&HOLDER).get(cx, "symbol")?.to_key(cx)
    }

    fn heir<S: Class>(cx: &Cx, value: Value) -> JsResult<Option<Object>> {
        let Some(object) = value.as_object() else { return Ok(None) };
        Ok(object.inherits_from(cx, cx.intrinsic(S::prototype()))?.then_some(object))
    }

    /// [ChainNumberFormat](https://tc39.es/ecma402/#sec-chainnumberformat)
    pub fn construct<S: Class>(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
        let made = create::<S>(cx, args)?;
        if args.new_target().is_none()
            && let Some(heir) = heir::<S>(cx, args.this())?
        {
            heir.define(cx, key(cx)?, Descriptor::data(made, Attributes::empty()))?;
            return Ok(heir.into());
        }
        Ok(made)
    }

    /// [UnwrapNumberFormat](https://tc39.es/ecma402/#sec-unwrapnumberformat)
    pub fn unwrap<S: Class>(cx: &Cx, args: Args<'_>) -> JsResult<Object> {
        let mut found = S::brand().find(cx, args.this());
        if found.is_none()
            && let Some(heir) = heir::<S>(cx, args.this())?
        {
            found = S::brand().find(cx, heir.get(cx, key(cx)?)?);
        }
        found.ok_or_else(|| incompatible(cx, callee_name(args), args.this()))
    }

    pub const fn resolved_options<S: Class>() -> Member {
        Member::method("resolvedOptions", 0, |cx, args| {
            held::<S>(unwrap::<S>(cx, args)?).resolved_options(cx)
        })
    }
}
