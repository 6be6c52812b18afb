//! Promises as futures, and futures as promises.

use std::marker::PhantomData;
use std::pin::Pin;

use colobus_vm as vm;

use crate::{Error, FromJs, IntoJs, Realm, Result, Value};

/// A promise whose value converts to `T`. Awaiting it, or calling [`Promise::wait`], runs the runtime's
/// timers and async host functions meanwhile.
///
/// Any value converts to one, as with JavaScript's `await`. Its rejection then counts as handled.
///
/// ```
/// let js = colobus::Runtime::new()?;
/// let answer: colobus::Promise<i32> = js.eval("Promise.resolve(6).then(n => n * 7)")?;
/// assert_eq!(answer.wait()?, 42);
/// # Ok::<(), colobus::Error>(())
/// ```
#[derive(Debug)]
pub struct Promise<T = Value>(Value, PhantomData<fn() -> T>);

impl<T> Clone for Promise<T> {
    fn clone(&self) -> Self {
        Promise(self.0.clone(), PhantomData)
    }
}

impl<T> Promise<T> {
    /// A promise of what a future gives, which is rejected if that is an error. The future makes progress
    /// while the runtime is being waited for.
    pub fn spawn(realm: &Realm, future: impl Future<Output: IntoJs> + 'static) -> Result<Promise<T>> {
        let promise = realm.make(|cx| Ok(vm::Promise::new(cx).into()))?;
        let target = promise.clone();
        realm.engine()?.events.spawn(async move {
            let (result, realm) = (future.await.into_js(target.realm()), target.realm());
            target.with(|cx, promise| {
                let result = result.map_or_else(|error| Err(realm.throw(cx, &error)), |value| value.raw(cx));
                raw(promise).complete(cx, result)
            })
        });
        Ok(Promise(promise, PhantomData))
    }
}

fn raw(promise: vm::Value) -> vm::Promise {
    vm::Promise::from_value(promise).expect("the value was made as a promise")
}

impl<T: FromJs> Promise<T> {
    /// Its value or the reason for its rejection, or `None` while it is pending.
    pub fn result(&self) -> Option<Result<T>> {
        let value = self.0.with(|cx, promise| {
            let outcome = raw(promise).outcome().transpose().map_err(|reason| cx.throw(reason))?;
            Ok(outcome.map(|value| self.0.realm().root(cx, value)))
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
        self.0.realm().block_on(|is_idle| self.result().or_else(|| is_idle.then(never)))
    }
}

impl<T: FromJs + 'static> IntoFuture for Promise<T> {
    type Output = Result<T>;
    type IntoFuture = Pin<Box<dyn Future<Output = Result<T>>>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { self.0.realm().drive(|_| self.result()).await })
    }
}

impl<T: FromJs> FromJs for Promise<T> {
    const IS_PROMISE: bool = true;

    fn from_js(value: Value) -> Result<Self> {
        let promise = value
            .realm()
            .make(|cx| Ok(vm::Promise::coerce(cx, value.raw(cx)?).inspect(|it| it.mark_handled(cx))?.into()));
        Ok(Promise(promise?, PhantomData))
    }

    fn declared_type() -> String {
        format!("{0} | Promise<{0}>", T::declared_type())
    }
}

impl<T: IntoJs> IntoJs for Promise<T> {
    fn into_js(self, _: &Realm) -> Result<Value> {
        Ok(self.0)
    }

    fn declared_type() -> String {
        format!("Promise<{}>", T::declared_type())
    }
}
