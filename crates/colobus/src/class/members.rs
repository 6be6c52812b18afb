//! Making the constructor and the prototype of a class.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use colobus_vm::{
    self as vm, Args, Attributes, Cx, Descriptor, Handle, Intrinsic, JsResult, Key, Name, NativeDef, ToKey,
    WeakKey, WeakTable,
};

use super::{Class, blank};
use crate::declarations::{Declaration, Description, comment};
use crate::function::{HOST_FUNCTION, call_closure};
use crate::snapshot::Binding;
use crate::{Error, Export, Function, HostFn, Object, Realm, Result, Value};

/// For each class, its prototype in each realm, filed under the realm's global object.
#[derive(Default)]
pub(crate) struct Prototypes(RefCell<HashMap<TypeId, Handle>>);

impl Prototypes {
    fn table(&self, cx: &Cx, class: TypeId) -> (WeakTable, WeakKey) {
        let mut tables = self.0.borrow_mut();
        let table = tables.entry(class).or_insert_with(|| Handle::new(cx, WeakTable::new(cx).into()));
        let found =
            table.get(cx).and_then(WeakTable::from_value).zip(WeakKey::new(cx.realm().global(cx).into()));
        found.expect("the handle is of a table, and the global is an object")
    }

    pub fn insert(&self, cx: &Cx, class: TypeId, prototype: vm::Value) -> JsResult<()> {
        let (table, key) = self.table(cx, class);
        table.insert(cx, key, prototype)
    }

    pub(super) fn find<T: 'static>(&self, realm: &Realm) -> Result<Option<Value>> {
        realm.attempt(|cx| {
            let (table, key) = self.table(cx, TypeId::of::<T>());
            Ok(table.get(key).map(|prototype| realm.root(cx, prototype)))
        })
    }
}

/// A class that is being put together.
pub struct Members {
    name: &'static str,
    prototype: Object,
    constructor: Option<Function>,
    statics: Vec<(&'static str, Function)>,
    declarations: Vec<Declaration>,
    base: Option<Base>,
}

pub(super) struct Built {
    pub prototype: Object,
    pub constructor: Function,
    pub base: Option<Base>,
    declarations: Vec<Declaration>,
}

/// The class that another extends.
pub(super) struct Base {
    pub name: &'static str,
    pub export: fn(&Realm) -> Result<()>,
    constructor: Function,
}

static CONSTRUCTOR: NativeDef = NativeDef::constructor("", 0, construct);

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<vm::Value> {
    let Some(new_target) = args.new_target() else {
        return Err(vm::type_error!(
            cx,
            "Class constructor {} cannot be invoked without 'new'",
            cx.function_name(args.callee())
        ));
    };
    let this = blank(cx, new_target.instance_prototype(cx, Intrinsic::ObjectPrototype)?);
    call_closure(cx, args, this).map(|_| this)
}

/// A name such as `[Symbol.iterator]` stands for that symbol.
fn key_of(cx: &Cx, name: &str) -> Key {
    let description = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let symbol = description.and_then(|text| Name::ALL.iter().find(|it| it.is_symbol() && it.text() == text));
    symbol.map_or_else(|| name.to_key(cx), |symbol| symbol.to_key(cx))
}

/// The constructor that was made with a prototype, unless a script has removed it.
fn constructor_of(prototype: &Object) -> Result<Option<Function>> {
    prototype.with_object(|cx, object| {
        let found = cx.peek(object, Name::Constructor).and_then(vm::Value::as_object).filter(|&function| {
            function.native_def().is_some_and(|def| std::ptr::eq(def, &CONSTRUCTOR))
                && cx.peek(function, Name::Prototype) == Some(object.into())
        });
        Ok(found.map(|function| Function(Object(prototype.realm().root(cx, function.into())))))
    })
}

fn inherit(heir: &Object, parent: &Object) -> Result<()> {
    heir.with_object(|cx, heir| {
        if !heir.set_prototype(cx, parent.raw(cx)?.as_object())? {
            return Err(vm::type_error!(
                cx,
                "A script has changed the class, so that it cannot extend another"
            ));
        }
        Ok(())
    })
}

fn define(object: &Object, key: &str, value: &Value, descriptor: fn(vm::Value) -> Descriptor) -> Result<()> {
    object.with_object(|cx, object| object.define(cx, key_of(cx, key), descriptor(value.raw(cx)?)))
}

fn hidden(value: vm::Value) -> Descriptor {
    Descriptor::data(value, Attributes::HIDDEN)
}

#[doc(hidden)]
impl Members {
    /// Makes a class, and gives a realm's instances of it the prototype if they have none yet.
    pub(super) fn of<T: Class>(realm: &Realm) -> Result<Built> {
        let engine = realm.engine()?;
        let prototype = engine
            .prototypes
            .find::<T>(realm)?
            .map_or_else(|| Object::new(realm), |known| Ok(Object(known)))?;
        let mut members = Members {
            name: T::NAME,
            prototype,
            constructor: None,
            statics: Vec::new(),
            declarations: Vec::new(),
            base: None,
        };
        T::describe(&mut members)?;
        let Members { prototype, constructor, statics, mut declarations, base, .. } = members;
        let constructor = constructor.map(Ok).unwrap_or_else(|| {
            declarations.insert(0, Rc::new(|| "protected constructor();".into()));
            let refuse =
                || Err::<(), _>(Error::named("TypeError", format_args!("{} has no constructor", T::NAME)));
            Function::host(realm, &CONSTRUCTOR, T::NAME, crate::Sendable(refuse))
        })?;
        // Other classes may already extend an earlier one.
        let constructor = constructor_of(&prototype)?.unwrap_or(constructor);
        if let Some(base) = &base {
            inherit(&constructor, &base.constructor)?;
        }
        define(&constructor, "prototype", &prototype, |prototype| {
            Descriptor::data(prototype, Attributes::empty())
        })?;
        define(&prototype, "constructor", &constructor, hidden)?;
        for (name, function) in &statics {
            define(&constructor, name, function, hidden)?;
        }
        let class = TypeId::of::<T>();
        prototype.with(|cx, prototype| engine.prototypes.insert(cx, class, prototype))?;
        engine.note_binding(|| Binding {
            name: format!("class {}", T::NAME),
            object: prototype.0.clone(),
            class: Some(class),
        });
        Ok(Built { prototype, constructor, base, declarations })
    }

    pub fn extend<B: Class>(&mut self) -> Result<()> {
        let realm = self.prototype.realm();
        let known = match realm.engine()?.prototypes.find::<B>(realm)?.map(Object) {
            Some(prototype) => constructor_of(&prototype)?.map(|constructor| (prototype, constructor)),
            None => None,
        };
        let (prototype, constructor) = match known {
            Some(known) => known,
            None => Members::of::<B>(realm).map(|built| (built.prototype, built.constructor))?,
        };
        self.base = Some(Base { name: B::NAME, export: B::export, constructor });
        inherit(&self.prototype, &prototype)
    }

    pub(super) fn extend_builtin(&mut self, prototype: Intrinsic) -> Result<()> {
        let parent = self.prototype.realm().make(|cx| Ok(cx.intrinsic(prototype).into()))?;
        inherit(&self.prototype, &Object(parent))
    }

    fn make<P, F: HostFn<P>>(
        &mut self,
        prefix: &'static str,
        description: &Description<'_>,
        function: F,
    ) -> Result<Function> {
        self.declarations.push(description.declare::<P, F>(prefix));
        Function::host(self.prototype.realm(), &HOST_FUNCTION, description.name, function)
    }

    pub fn constructor<P, F: HostFn<P>>(
        &mut self,
        description: Description<'static>,
        function: F,
    ) -> Result<()> {
        self.declarations
            .push(Description { name: "constructor", ..description }.declare_without_result::<P, F>(""));
        self.constructor = Some(Function::host(self.prototype.realm(), &CONSTRUCTOR, self.name, function)?);
        Ok(())
    }

    pub fn method<P>(&mut self, description: Description<'static>, function: impl HostFn<P>) -> Result<()> {
        let method = self.make("", &description, function)?;
        define(&self.prototype, description.name, &method, hidden)
    }

    pub fn function<P>(&mut self, description: Description<'static>, function: impl HostFn<P>) -> Result<()> {
        self.make("static ", &description, function)
            .map(|function| self.statics.push((description.name, function)))
    }

    pub fn getter<P>(&mut self, description: Description<'static>, function: impl HostFn<P>) -> Result<()> {
        let getter = self.make("get ", &description, function)?;
        let descriptor =
            |get| Descriptor { get: Some(get), configurable: Some(true), ..Descriptor::default() };
        define(&self.prototype, description.name, &getter, descriptor)
    }

    pub fn setter<P, F: HostFn<P>>(&mut self, description: Description<'static>, function: F) -> Result<()> {
        self.declarations.push(description.declare_without_result::<P, F>("set "));
        let setter = Function::host(self.prototype.realm(), &HOST_FUNCTION, description.name, function)?;
        let descriptor =
            |set| Descriptor { set: Some(set), configurable: Some(true), ..Descriptor::default() };
        define(&self.prototype, description.name, &setter, descriptor)
    }
}

impl Built {
    pub fn declaration<T: Class>(self) -> Declaration {
        let heritage = self.base.map(|base| format!(" extends {}", base.name)).unwrap_or_default();
        let members = self.declarations;
        Rc::new(move || {
            let mut text = format!("{}declare class {}{heritage} {{\n", comment(T::DOC), T::NAME);
            for member in &members {
                text.extend(member().lines().map(|line| format!("  {line}\n")));
            }
            text + "}"
        })
    }
}
