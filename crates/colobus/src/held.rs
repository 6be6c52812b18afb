//! References from Rust state to JavaScript that do not keep a cycle alive.

use std::cell::Cell;
use std::marker::PhantomData;
use std::rc::{Rc, Weak};

use colobus_vm::{self as vm, Extension, Trace, Tracer, WeakKey, WeakList};

use crate::engine::{Engine, Tether};
use crate::{Call, Error, FromJs, IntoJs, Object, Parameter, Realm, Result, Value};

/// A value that lives as long as some object does, its *owner*.
///
/// A [`Value`] in the Rust state of an object keeps its target alive whatever happens, so if the target
/// refers back to the object, neither is freed before the runtime is. With a `Held` they are collected
/// together. As the parameter of a method or a constructor, it is owned by `this`.
///
/// ```
/// use colobus::{Function, Held};
///
/// struct Button(Vec<Held<Function>>);
///
/// #[colobus::class]
/// impl Button {
///     pub fn on_click(&mut self, listener: Held<Function>) {
///         self.0.push(listener);
///     }
/// }
/// ```
pub struct Held<T = Value> {
    engine: Weak<Engine>,
    tie: Rc<Cell<Option<Tie>>>,
    _tether: Tether,
    target: PhantomData<fn() -> T>,
}

#[derive(Clone, Copy)]
struct Tie {
    owner: WeakKey,
    value: vm::Value,
    realm: vm::Realm,
}

#[derive(Default)]
struct Ties(WeakList<Weak<Cell<Option<Tie>>>>);

impl Trace for Ties {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer, |tie, tracer| {
            if let Some(Tie { owner, value, realm }) = tie.upgrade().and_then(|tie| tie.get()) {
                for kept in [value, realm.into()] {
                    owner.keep(kept, tracer);
                }
            }
        });
    }
}

impl Extension for Ties {
    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        self.0.sweep(tracer, |tie| {
            tie.upgrade().is_some_and(|tie| {
                tie.update(|tie| tie.filter(|tie| tie.owner.is_live(tracer)));
                tie.get().is_some()
            })
        });
    }
}

impl<T> Held<T> {
    /// Holds `value` for as long as `owner` lives.
    pub fn new(owner: &Object, value: T) -> Result<Held<T>>
    where
        T: IntoJs,
    {
        Held::tie(owner, &value.into_js(owner.realm())?)
    }

    fn tie(owner: &Value, value: &Value) -> Result<Held<T>> {
        let engine = owner.realm().engine()?;
        let tie = owner.with(|cx, owner| {
            let owner = WeakKey::new(owner).expect("an owner is an object");
            let tie = Rc::new(Cell::new(Some(Tie { owner, value: value.raw(cx)?, realm: cx.realm() })));
            cx.extensions.get::<Ties>().0.push(Rc::downgrade(&tie));
            Ok(tie)
        })?;
        Ok(Held { engine: Rc::downgrade(&engine), tie, _tether: engine.tether.clone(), target: PhantomData })
    }

    /// The value. It is an error if the owner has been collected.
    pub fn get(&self) -> Result<T>
    where
        T: FromJs,
    {
        let engine = Engine::upgrade(&self.engine)?;
        let tie =
            self.tie.get().ok_or_else(|| Error::misuse("The owner of the held value has been collected"))?;
        T::from_js(Realm::new(&engine, tie.realm).root(&engine.cx, tie.value))
    }
}

impl<T> Clone for Held<T> {
    fn clone(&self) -> Self {
        Held {
            engine: self.engine.clone(),
            tie: self.tie.clone(),
            _tether: self._tether.clone(),
            target: PhantomData,
        }
    }
}

/// In a call that has no object as `this`, the owner is the function.
impl<T: FromJs> Parameter for Held<T> {
    const LENGTH: usize = 1;

    fn take(call: &mut Call<'_>) -> Result<Self> {
        let value = call.peek_argument();
        call.next_argument::<T>()?;
        let owner = if call.this.is_object() { call.this } else { call.args.callee().into() };
        Held::tie(&call.realm.root(call.cx, owner), &call.realm.root(call.cx, value))
    }

    fn declared(name: &str) -> Option<String> {
        T::declared(name)
    }
}
