//! [The global environment](https://tc39.es/ecma262/#sec-global-environment-records). Its lexical
//! bindings are properties of a hidden object, and hold the hole until they are initialized.

use crate::ic::IcEntry;
use crate::{
    Attributes, Cx, Descriptor, ErrorKind, Feedback, Gc, Intrinsic, JsResult, Key, List, Object, Property,
    Throw, Value, type_error,
};

impl Feedback {
    /// The objects in which the function's free names are sought: its lexicals, and its global object.
    pub(crate) fn globals(self, cx: &Cx) -> (Option<Object>, Object) {
        if self.get_function().info.is_self_hosted {
            (None, self.realm.intrinsic(cx, Intrinsic::SelfHostedGlobal))
        } else {
            (Some(self.realm.lexicals()), self.realm.global(cx))
        }
    }
}

fn initialized_lexical(cx: &Cx, lexicals: Option<Object>, name: Key) -> JsResult<Option<(Object, Property)>> {
    match lexicals.and_then(|lexicals| Some((lexicals, lexicals.find_named(cx, name)?))) {
        Some((lexicals, binding)) if lexicals.read_named(binding).value.is_hole() => {
            Err(super::throw_uninitialized(cx, name))
        }
        found => Ok(found),
    }
}

pub fn throw_not_defined(cx: &Cx, name: Key) -> Throw {
    cx.throw_formatted(ErrorKind::ReferenceError, format_args!("{name} is not defined"))
}

pub fn get_global(cx: &Cx, name: Key, lenient: bool, site: &IcEntry) -> JsResult<Value> {
    let (lexicals, global) = site.feedback().globals(cx);
    match initialized_lexical(cx, lexicals, name)? {
        Some((lexicals, binding)) => Ok(lexicals.read_named(binding).value),
        None if global.has(cx, name)? => global.get(cx, name),
        None if lenient => Ok(Value::UNDEFINED),
        None => Err(throw_not_defined(cx, name)),
    }
}

pub fn set_global(cx: &Cx, name: Key, value: Value, strict: bool, site: &IcEntry) -> JsResult<()> {
    let (lexicals, global) = site.feedback().globals(cx);
    match initialized_lexical(cx, lexicals, name)? {
        Some((lexicals, binding)) if binding.attributes.contains(Attributes::WRITABLE) => {
            lexicals.write_named(cx, binding, value)
        }
        Some(_) => return Err(type_error!(cx, "Assignment to constant variable.")),
        None if strict && !global.has(cx, name)? => return Err(throw_not_defined(cx, name)),
        None => super::set_prop(cx, global.into(), name, value, strict)?,
    }
    Ok(())
}

pub fn has_global(cx: &Cx, name: Key) -> JsResult<bool> {
    Ok(cx.realm().lexicals().find_named(cx, name).is_some() || cx.realm().global(cx).has(cx, name)?)
}

pub fn init_global(cx: &Cx, name: Key, value: Value) -> JsResult<()> {
    let lexicals = cx.realm().lexicals();
    let binding = lexicals.find_named(cx, name).ok_or_else(|| throw_not_defined(cx, name))?;
    lexicals.write_named(cx, binding, value);
    Ok(())
}

pub fn delete_global(cx: &Cx, name: Key) -> JsResult<bool> {
    Ok(cx.realm().lexicals().find_named(cx, name).is_none() && cx.realm().global(cx).delete(cx, name)?)
}

type Names = Gc<List<Value>>;

fn keys(names: Names) -> impl Iterator<Item = Key> {
    names.iter().map(Key::from_name)
}

fn binding_attributes(deletable: bool) -> Attributes {
    if deletable { Attributes::DEFAULT } else { Attributes::WRITABLE | Attributes::ENUMERABLE }
}

/// [GlobalDeclarationInstantiation](https://tc39.es/ecma262/#sec-globaldeclarationinstantiation), but for
/// making the functions.
pub fn declare_globals(
    cx: &Cx,
    vars: Names,
    functions: Names,
    lets: Names,
    consts: Names,
    deletable: bool,
) -> JsResult<()> {
    let (lexicals, global) = (cx.realm().lexicals(), cx.realm().global(cx));
    let clash = |name| {
        cx.throw_formatted(
            ErrorKind::SyntaxError,
            format_args!("Identifier '{name}' has already been declared"),
        )
    };
    if let Some(name) = [lets, consts, vars, functions]
        .into_iter()
        .flat_map(keys)
        .find(|&name| lexicals.find_named(cx, name).is_some())
    {
        return Err(clash(name));
    }
    for name in keys(lets).chain(keys(consts)) {
        if global.get_own(cx, name)?.is_some_and(|own| !own.is_configurable()) {
            return Err(clash(name));
        }
    }
    for (name, is_function) in
        keys(functions).map(|name| (name, true)).chain(keys(vars).map(|name| (name, false)))
    {
        let is_allowed = match global.get_own(cx, name)? {
            Some(own) => !is_function || own.is_configurable() || own.is_writable() && own.is_enumerable(),
            None => global.is_extensible(cx)?,
        };
        if !is_allowed {
            return Err(type_error!(cx, "Cannot declare global '{name}'"));
        }
    }
    for name in keys(functions).chain(keys(vars)) {
        if global.get_own(cx, name)?.is_none() {
            global.define(cx, name, Descriptor::data(Value::UNDEFINED, binding_attributes(deletable)))?;
        }
    }
    for name in keys(lets) {
        lexicals.add(cx, name, Value::HOLE, Attributes::WRITABLE);
    }
    for name in keys(consts) {
        lexicals.add(cx, name, Value::HOLE, Attributes::empty());
    }
    Ok(())
}

pub fn define_global_function(cx: &Cx, name: Key, function: Value, deletable: bool) -> JsResult<()> {
    let global = cx.realm().global(cx);
    let descriptor = match global.get_own(cx, name)? {
        Some(own) if !own.is_configurable() => Descriptor { value: Some(function), ..Descriptor::default() },
        _ => Descriptor::data(function, binding_attributes(deletable)),
    };
    global.define(cx, name, descriptor)
}

/// [Annex B](https://tc39.es/ecma262/#sec-web-compat-globaldeclarationinstantiation)
pub fn declare_hoisted_global(cx: &Cx, name: Key, deletable: bool) -> JsResult<()> {
    let (lexicals, global) = (cx.realm().lexicals(), cx.realm().global(cx));
    if lexicals.find_named(cx, name).is_none() && global.get_own(cx, name)?.is_none() {
        global.define_own(cx, name, Descriptor::data(Value::UNDEFINED, binding_attributes(deletable)))?;
    }
    Ok(())
}

pub fn set_hoisted_global(cx: &Cx, name: Key, function: Value) -> JsResult<()> {
    match cx.realm().lexicals().find_named(cx, name) {
        Some(_) => Ok(()),
        None => super::set_prop(cx, cx.realm().global(cx).into(), name, function, false),
    }
}

/// Removes the lexical bindings that a script threw before initializing. The language keeps them, unusable for
/// good, which does not suit a prompt. No cache refers to a binding that holds the hole.
pub fn forget_uninitialized_globals(cx: &Cx) {
    let lexicals = cx.realm().lexicals();
    let is_unset = |binding: &Property| lexicals.read_named(*binding).value.is_hole();
    while let Some(binding) = lexicals.shape(cx).properties().find(is_unset) {
        lexicals.remove_named(cx, binding);
    }
}

/// Lets a console declare a global `let`, `const` or `class` again.
pub fn forget_global_lexical(cx: &Cx, name: Key) {
    let lexicals = cx.realm().lexicals();
    if let Some(binding) = lexicals.find_named(cx, name) {
        lexicals.remove_named(cx, binding);
    }
}
