//! Rust types as JavaScript classes.

mod iter;
mod members;
mod view;

use std::any::Any;
use std::cell::{Ref, RefCell, RefMut};
use std::marker::PhantomData;
use std::rc::Rc;

use colobus_vm::{self as vm, Cx};

pub use self::iter::Iter;
pub use self::members::Members;
pub(crate) use self::members::Prototypes;
pub use self::view::{Bases, View};
use crate::engine::Adopted;
use crate::error::Cause;
use crate::{Error, Export, FromJs, IntoJs, Object, Realm, Result, Value};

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
    /// Adds a view of an instance as each class that this one extends.
    #[doc(hidden)]
    fn view_bases(_state: &View<Self>, _bases: &mut Bases) {}
}

/// An object that has a `T` in it. The object owns the `T`, which is dropped after it is collected.
///
/// An instance of a class that extends `T` is an `Instance<T>` too.
pub struct Instance<T> {
    object: Object,
    state: View<T>,
}

/// The payload of such an object, and the bytes that it counts for.
struct State(Adopted<Views>, usize);

struct Views {
    /// A `RefCell` of the class that the object was made as.
    own: Rc<dyn Any>,
    bases: Bases,
}

impl Views {
    fn find<T: 'static>(&self) -> Option<View<T>> {
        self.own.clone().downcast().ok().map(View::whole).or_else(|| self.bases.find())
    }
}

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
        let own = Rc::new(RefCell::new(value));
        let state = View::whole(own.clone());
        let mut bases = Bases::default();
        T::view_bases(&state, &mut bases);
        let adopted = object.realm().engine()?.adopt(Views { own, bases }, T::send_proof().is_some());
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
        self.state.read().ok_or_else(Self::in_use)
    }

    /// Borrows the `T` to change it. It is an error if a method that takes `&self` or `&mut self` is running.
    pub fn borrow_mut(&self) -> Result<RefMut<'_, T>> {
        self.state.write().ok_or_else(Self::in_use)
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
            Ok(state.and_then(|state| state.0.find()))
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
        let class = Members::of::<T>(realm)?;
        if let Some(base) = &class.base
            && !realm.declared().contains_key(base.name)
        {
            (base.export)(realm)?;
        }
        realm.global()?.set(T::NAME, &class.constructor)?;
        realm.declare(T::NAME, class.declaration::<T>());
        Ok(())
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
