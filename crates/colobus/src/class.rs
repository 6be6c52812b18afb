//! Rust types as JavaScript classes.

use std::any::{Any, TypeId};
use std::cell::{Ref, RefCell, RefMut};
use std::collections::HashMap;
use std::marker::PhantomData;
use std::rc::Rc;

use colobus_vm::{
    self as vm, Args, Attributes, Cx, Descriptor, Handle, Intrinsic, JsResult, NativeDef, ToKey, WeakKey,
    WeakTable,
};

use crate::declarations::Description;
use crate::engine::Adopted;
use crate::error::Cause;
use crate::function::{HOST_FUNCTION, call_closure};
use crate::snapshot::Binding;
use crate::{Error, Export, FromJs, Function, HostFn, IntoJs, Object, Realm, Result, Value};

/// A Rust type that scripts see as a class. [`macro@crate::class`] implements it.
pub trait Class: Sized + 'static {
    /// The name of the constructor.
    const NAME: &'static str;
    #[doc(hidden)]
    const DOC: &'static str;
    #[doc(hidden)]
    fn describe(members: &mut Members) -> Result<()>;
    #[doc(hidden)]
    fn send_proof() -> Option<SendProof<Self>>;
}

/// An object that has a `T` in it. The object owns the `T`, which is dropped after it is collected.
pub struct Instance<T> {
    object: Object,
    state: Rc<RefCell<T>>,
}

/// The payload of such an object, and the bytes that it counts for.
struct State(Adopted<Rc<dyn Any>>, usize);

impl vm::Trace for State {
    fn trace(&self, tracer: &mut vm::Tracer<'_>) {
        tracer.count_external(self.1);
    }
}

impl<T: Class> Instance<T> {
    /// Makes an instance, whether or not the class has been exposed.
    pub fn new(realm: &Realm, value: T) -> Result<Instance<T>> {
        let prototype = match realm.engine()?.prototypes.find::<T>(realm)? {
            Some(prototype) => prototype,
            None => Members::of::<T>(realm)?.prototype.0,
        };
        let object = realm.make(|cx| Ok(blank(cx, prototype.raw(cx)?.to_object(cx)?)))?;
        Instance::fill(Object(object), value)
    }

    fn fill(object: Object, value: T) -> Result<Instance<T>> {
        let state = Rc::new(RefCell::new(value));
        let adopted = object.realm().engine()?.adopt(state.clone() as Rc<dyn Any>, T::send_proof().is_some());
        object.with_object(|cx, object| {
            if object.brand(cx) != Some(&INSTANCE) || !object.field(0).is_undefined() {
                return Err(vm::type_error!(cx, "The object is not a new {}", T::NAME));
            }
            cx.heap.note_external(size_of::<T>());
            object.set_field(cx, 0, vm::Value::cell(cx.new_payload(|| State(adopted, size_of::<T>()))));
            Ok(())
        })?;
        Ok(Instance { object, state })
    }

    /// Borrows the `T`. It is an error if a method that takes `&mut self` is running.
    pub fn borrow(&self) -> Result<Ref<'_, T>> {
        self.state.try_borrow().map_err(|_| Self::in_use())
    }

    /// Borrows the `T` to change it. It is an error if any of its methods is running.
    pub fn borrow_mut(&self) -> Result<RefMut<'_, T>> {
        self.state.try_borrow_mut().map_err(|_| Self::in_use())
    }

    fn in_use() -> Error {
        Error::named("TypeError", format_args!("The {} is in use by a method that has not returned", T::NAME))
    }

    /// The object that scripts see.
    pub fn object(&self) -> &Object {
        &self.object
    }
}

/// Every Rust class has this brand. The field is undefined until it holds a [`State`], whose type tells them apart.
static INSTANCE: vm::Brand = vm::Brand::new("Object", 1);

fn blank(cx: &Cx, prototype: vm::Object) -> vm::Value {
    INSTANCE.create(cx, Some(prototype), &[vm::Value::UNDEFINED]).into()
}

impl<T> Clone for Instance<T> {
    fn clone(&self) -> Self {
        Instance { object: self.object.clone(), state: self.state.clone() }
    }
}

impl<T: Class> FromJs for Instance<T> {
    fn from_js(value: Value) -> Result<Self> {
        let state = value.with(|cx, value| {
            let state = INSTANCE.payload::<State>(cx, value);
            Ok(state.and_then(|state| Rc::clone(&state.0).downcast().ok()))
        })?;
        let state = state.ok_or_else(|| Error::mismatch(&format!("an instance of {}", T::NAME), &value))?;
        Ok(Instance { object: Object(value), state })
    }

    fn declared_type() -> String {
        T::NAME.into()
    }
}

impl<T: Class> IntoJs for Instance<T> {
    fn into_js(self, _: &Realm) -> Result<Value> {
        Ok(self.object.0)
    }

    fn declared_type() -> String {
        T::NAME.into()
    }
}

impl<T: Class> Export for T {
    fn export(realm: &Realm) -> Result<()> {
        let members = Members::of::<T>(realm)?;
        realm.global()?.set(T::NAME, &members.constructor)?;
        realm.declare(T::NAME, members.declaration::<T>());
        Ok(())
    }
}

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

    fn find<T: 'static>(&self, realm: &Realm) -> Result<Option<Value>> {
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
    declarations: Vec<String>,
}

struct Built {
    prototype: Object,
    constructor: Function,
    declarations: Vec<String>,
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

fn define(object: &Object, key: &str, value: &Value, descriptor: fn(vm::Value) -> Descriptor) -> Result<()> {
    object.with_object(|cx, object| object.define(cx, key.to_key(cx), descriptor(value.raw(cx)?)))
}

fn hidden(value: vm::Value) -> Descriptor {
    Descriptor::data(value, Attributes::HIDDEN)
}

#[doc(hidden)]
impl Members {
    /// Makes a class, and gives a realm's instances of it the prototype if they have none yet.
    fn of<T: Class>(realm: &Realm) -> Result<Built> {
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
        };
        T::describe(&mut members)?;
        let Members { prototype, constructor, statics, mut declarations, .. } = members;
        let constructor = constructor.map(Ok).unwrap_or_else(|| {
            declarations.insert(0, "private constructor();".into());
            let refuse =
                || Err::<(), _>(Error::named("TypeError", format_args!("{} has no constructor", T::NAME)));
            Function::host(realm, &CONSTRUCTOR, T::NAME, crate::Sendable(refuse))
        })?;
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
        Ok(Built { prototype, constructor, declarations })
    }

    fn make<P, F: HostFn<P>>(
        &mut self,
        prefix: &str,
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
    fn declaration<T: Class>(&self) -> String {
        let lines =
            self.declarations.iter().flat_map(|member| member.lines()).map(|line| format!("  {line}\n"));
        format!(
            "{}declare class {} {{\n{}}}",
            crate::declarations::comment(T::DOC),
            T::NAME,
            lines.collect::<String>()
        )
    }
}

/// What a constructor may return: the value, or a `Result` of it.
pub trait Constructed<T> {
    #[doc(hidden)]
    fn initialize(self, this: Object) -> Result<()>;
}

impl<T: Class> Constructed<T> for T {
    fn initialize(self, this: Object) -> Result<()> {
        Instance::fill(this, self).map(drop)
    }
}

impl<T: Class, E: Into<Cause>> Constructed<T> for Result<T, E> {
    fn initialize(self, this: Object) -> Result<()> {
        self.map_err(Into::into)?.initialize(this)
    }
}

/// Can be made only if `T` is `Send`.
pub struct SendProof<T>(PhantomData<fn(T) -> T>);

/// Method lookup on `&&PhantomData<T>` prefers this trait to [`IfNotSend`] where it applies.
#[doc(hidden)]
pub trait IfSend<T> {
    fn send_proof(&self) -> Option<SendProof<T>>;
}

impl<T: Send> IfSend<T> for &PhantomData<T> {
    fn send_proof(&self) -> Option<SendProof<T>> {
        Some(SendProof(PhantomData))
    }
}

#[doc(hidden)]
pub trait IfNotSend<T> {
    fn send_proof(&self) -> Option<SendProof<T>> {
        None
    }
}

impl<T> IfNotSend<T> for PhantomData<T> {}
