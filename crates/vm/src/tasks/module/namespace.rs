//! [Module namespace objects](https://tc39.es/ecma262/#sec-module-namespace-exotic-objects).

use super::link::Resolution;
use super::{Module, Part};
use crate::{
    Attributes, Class, Cx, Descriptor, Exotic, GcVec, JsResult, Key, Name, Object, OwnProperty, Scope, Value,
    ops,
};

/// The internal fields: an object whose properties are the cells of the exports, and a list of their names.
/// A cell that is written only once is a read-only property.
const CELLS: u32 = 0;
const NAMES: u32 = 1;

impl Module {
    /// [GetModuleNamespace](https://tc39.es/ecma262/#sec-getmodulenamespace), of a module that has been loaded.
    pub fn namespace(self, cx: &Cx) -> JsResult<Value> {
        Ok(self.namespace_cell(cx)?.get(0))
    }

    pub(super) fn namespace_cell(self, cx: &Cx) -> JsResult<Scope> {
        if let Some(cell) = self.part(Part::Namespace).and_then(Value::as_scope) {
            return Ok(cell);
        }
        let cells = Object::of_class(cx, Class::Ordinary, None, &[]);
        let namespace =
            Object::of_class(cx, Class::ModuleNamespace, None, &[cells.into(), Value::cell(cx.empty_list())]);
        namespace.add(cx, Name::SymbolToStringTag, cx.atom("Module").into(), Attributes::empty());
        namespace.forbid_additions(cx);
        // An export may lead back to this very namespace.
        let cell = Scope::new(cx, Value::UNDEFINED, 1, |_| namespace.into());
        self.set(cx, Part::Namespace, cell.into());
        let names =
            self.gather_exports(cx, cells).inspect_err(|_| self.set(cx, Part::Namespace, Value::HOLE))?;
        namespace.set_internal(cx, NAMES, Value::cell(names.into_list()));
        Ok(cell)
    }

    fn gather_exports(self, cx: &Cx, cells: Object) -> JsResult<GcVec> {
        let mut names = GcVec::new(cx);
        for name in self.exported_names() {
            cx.poll()?;
            if let Resolution::Cell { cell, once } =
                self.resolve_export(cx, &name, &mut Default::default())?
            {
                let name = cx.intern((&name).into());
                let attributes = if once { Attributes::empty() } else { Attributes::WRITABLE };
                cells.define(cx, Key::from_atom(name), Descriptor::data(cell, attributes))?;
                names.push(cx, name.into())?;
            }
        }
        Ok(names)
    }
}

fn cell_of(cx: &Cx, namespace: Object, key: Key) -> Option<Scope> {
    namespace.internal(CELLS).as_object()?.ordinary_get_own(cx, key)?.value.as_scope()
}

pub(crate) struct Namespace;

impl Namespace {
    /// The value of an export, if it has one that will never change.
    pub fn settled_export(cx: &Cx, namespace: Object, key: Key) -> Option<Value> {
        let own = namespace
            .internal(CELLS)
            .as_object()?
            .ordinary_get_own(cx, key)
            .filter(|own| !own.is_writable())?;
        own.value.as_scope()?.get(0).defined().filter(|value| !value.is_hole())
    }
}

impl Exotic for Namespace {
    fn intercepts(&self, _: &Cx, key: Key) -> bool {
        key.as_symbol().is_none()
    }

    fn get_own(&self, cx: &Cx, namespace: Object, key: Key) -> JsResult<Option<OwnProperty>> {
        match cell_of(cx, namespace, key).map(|cell| cell.get(0)) {
            Some(value) if value.is_hole() => Err(ops::throw_uninitialized(cx, key)),
            value => {
                Ok(value.map(|value| OwnProperty::data(value, Attributes::WRITABLE | Attributes::ENUMERABLE)))
            }
        }
    }

    fn define_own(&self, cx: &Cx, namespace: Object, key: Key, descriptor: Descriptor) -> JsResult<bool> {
        let Some(current) = self.get_own(cx, namespace, key)? else { return Ok(false) };
        Ok(descriptor.is_compatible(cx, false, Some(current))?
            && descriptor.writable != Some(false)
            && descriptor.value.map_or(Ok(true), |value| value.same_value(cx, current.value))?)
    }

    fn has(&self, cx: &Cx, namespace: Object, key: Key) -> JsResult<bool> {
        Ok(cell_of(cx, namespace, key).is_some())
    }

    fn set(&self, _: &Cx, _: Object, _: Key, _: Value, _: Value) -> JsResult<bool> {
        Ok(false)
    }

    fn delete(&self, cx: &Cx, namespace: Object, key: Key) -> JsResult<bool> {
        Ok(cell_of(cx, namespace, key).is_none())
    }

    fn own_keys(&self, cx: &Cx, namespace: Object) -> JsResult<GcVec<Key>> {
        let mut keys = GcVec::new(cx);
        for name in namespace.internal(NAMES).as_list().iter().flat_map(|names| names.iter()) {
            keys.push(cx, name.to_key(cx)?)?;
        }
        namespace.collect_names(cx, &mut keys)?;
        Ok(keys)
    }
}
