//! Promises as futures, and futures as promises.

use std::marker::PhantomData;
use std::pin::Pin;

use colobus_vm as vm;

use crate::jobs::Scope;
use crate::task::Task;
use crate::{Error, FromJs, IntoJs, Realm, Result, Value};

/// A promise whose value converts to `T`. Awaiting it, or calling [`Promise::wait`], runs the runtime's
/// timers and async host functions meanwhile.
///
/// Any value converts to one, as with JavaScript's `await`. Its rejection then counts as handled. If a limit
/// stops its realm and leaves nothing there to settle it, waiting for it gives that limit's error.
///
/// ```
/// let js = colobus::Runtime::new()?;
/// let answer: colobus::Promise<i32> = js.eval("Promise.resolve(6).then(n => n * 7)")?;
/// assert_eq!(answer.wait()?, 42);
/// # Ok::<(), colobus::Error>(())
/// ```
#[derive(Debug)]
pub struct Promise<T = Value> {
    value: Value,
    output: PhantomData<fn() -> T>,
}

impl<T> Clone for Promise<T> {
    fn clone(&self) -> Self {
        Promise { value: self.value.clone(), ..*self }
    }
}

impl<T> Promise<T> {
    /// A promise of what a future gives, which is rejected if that is an error. The future makes progress
    /// while the runtime is being waited for.
    pub fn spawn(realm: &Realm, future: impl Future<Output: IntoJs> + 'static) -> Result<Promise<T>> {
        let promise = realm.make(|cx| {
            let promise = vm::Promise::new(cx);
            promise.set_handed_over(cx, true);
            Ok(promise.into())
        })?;
        // A `Value` would keep the realm from being dropped.
        let target = promise.with(|cx, promise| Ok(vm::Handle::new(cx, promise)))?;
        let owner = realm.downgrade();
        let settle = async move {
            let output = future.await;
            let Some(realm) = owner.upgrade() else { return Ok(()) };
            let result = output.into_js(&realm);
            realm.attempt(|cx| {
                let result = result.map_or_else(|error| Err(realm.throw(cx, &error)), |value| value.raw(cx));
                raw(target.get(cx).expect("the promise is of this runtime")).complete(cx, result)
            })
        };
        realm.engine()?.events.spawn(Task::new(realm, settle)?);
        Ok(Promise::new(promise))
    }

    fn new(value: Value) -> Promise<T> {
        Promise { value, output: PhantomData }
    }
}

fn raw(promise: vm::Value) -> vm::Promise {
    vm::Promise::from_value(promise).expect("the value was made as a promise")
}

impl<T: FromJs> Promise<T> {
    /// Its value or the reason for its rejection, or `None` while it is pending.
    pub fn result(&self) -> Option<Result<T>> {
        let value = self.value.with(|cx, promise| {
            let outcome = raw(promise).outcome().transpose().map_err(|reason| cx.throw(reason))?;
            Ok(outcome.map(|value| self.value.realm().root(cx, value)))
        });
        value.transpose().map(|value| T::from_js(value?))
    }

    /// Blocks the thread until it settles. That is an error if nothing is left that could settle it.
    pub fn wait(&self) -> Result<T> {
        self.wait_as("The promise")
    }

    pub(crate) fn wait_as(&self, subject: &str) -> Result<T> {
        let never =
            || Err(Error::misuse(&format!("{subject} is waiting for something that will never happen")));
        self.value.realm().block_on(Scope::Realm, |is_idle| self.ending().or_else(|| is_idle.then(never)))
    }

    /// Its result, or else the error of the limit that has kept it from getting one.
    fn ending(&self) -> Option<Result<T>> {
        self.result().or_else(|| {
            let realm = self.value.realm();
            let engine = realm.engine().ok()?;
            let why = self.value.with(|_, promise| Ok(realm.stranding(&engine, raw(promise)))).ok()??;
            Some(Err(Error::terminated(why)))
        })
    }
}

impl<T: FromJs + 'static> IntoFuture for Promise<T> {
    type Output = Result<T>;
    type IntoFuture = Pin<Box<dyn Future<Output = Result<T>>>>;

    fn into_future(self) -> Self::IntoFuture {
        // An idle runtime is no error here, since another task of the host's may yet call into it.
        Box::pin(async move { self.value.realm().drive(Scope::Realm, |_| self.ending()).await })
    }
}

impl<T: FromJs> FromJs for Promise<T> {
    fn from_js(value: Value) -> Result<Self> {
        let promise = value.realm().make(|cx| {
            let promise = vm::Promise::coerce(cx, value.raw(cx)?)?;
            promise.mark_handled(cx);
            Ok(promise.into())
        });
        promise.map(Promise::new)
    }

    fn declared_type() -> String {
        format!("{0} | Promise<{0}>", T::declared_type())
    }
}

impl<T: IntoJs> IntoJs for Promise<T> {
    fn into_js(self, _: &Realm) -> Result<Value> {
        // One that the host made is now for scripts to handle.
        self.value.with(|cx, promise| {
            raw(promise).set_handed_over(cx, false);
            Ok(())
        })?;
        Ok(self.value)
    }

    fn declared_type() -> String {
        format!("Promise<{}>", T::declared_type())
    }
}
