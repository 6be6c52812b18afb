//! Rust iterators as JavaScript ones.

use colobus_vm::{self as vm, Intrinsic};

use super::{Class, Instance, Members, SendProof};
use crate::declarations::Description;
use crate::{IntoJs, Realm, Result, Sendable, This, Value};

/// An iterator that scripts can loop over. Each item is made when they ask for it, and one that is an `Err` is thrown.
///
/// The Rust iterator is dropped when it ends or a loop leaves it, and otherwise after it is collected.
///
/// ```
/// let js = colobus::Runtime::new()?;
/// js.define("squares", || colobus::Iter::new((1u32..).map(|n| n * n)))?;
/// assert_eq!(js.eval::<Vec<u32>>("squares().take(3).toArray()")?, [1, 4, 9]);
/// # Ok::<(), colobus::Error>(())
/// ```
pub struct Iter<T>(Box<dyn Iterator<Item = T>>);

impl<T> Iter<T> {
    /// Wraps an iterator that borrows nothing. To follow an instance as it changes, let it own the [`Instance`].
    pub fn new(items: impl IntoIterator<Item = T, IntoIter: 'static>) -> Iter<T> {
        Iter(Box::new(items.into_iter()))
    }
}

impl<T: IntoJs + 'static> IntoJs for Iter<T> {
    fn into_js(mut self, realm: &Realm) -> Result<Value> {
        let step = move |realm: &Realm| self.0.next().map(|item| item.into_js(realm)).transpose();
        Instance::new(realm, Cursor(Some(Box::new(step))))?.into_js(realm)
    }

    fn declared_type() -> String {
        format!("IterableIterator<{}>", T::declared_type())
    }
}

type Step = dyn FnMut(&Realm) -> Result<Option<Value>>;

/// It is empty once it has ended.
struct Cursor(Option<Box<Step>>);

fn next(realm: Realm, This(this): This<Instance<Cursor>>) -> Result<Value> {
    let mut cursor = this.borrow_mut()?;
    let item = match &mut cursor.0 {
        Some(step) => step(&realm)?,
        None => None,
    };
    match item {
        Some(item) => result(&realm, &item, false),
        None => {
            cursor.0 = None;
            result(&realm, &realm.immediate(()), true)
        }
    }
}

fn leave(This(this): This<Instance<Cursor>>, value: Value) -> Result<Value> {
    this.borrow_mut()?.0 = None;
    result(value.realm(), &value, true)
}

fn result(realm: &Realm, value: &Value, is_done: bool) -> Result<Value> {
    realm.make(|cx| Ok(vm::iterator_result(cx, value.raw(cx)?, is_done)))
}

impl Class for Cursor {
    const NAME: &'static str = "HostIterator";
    const DOC: &'static str = "";

    fn describe(members: &mut Members) -> Result<()> {
        members.extend_builtin(Intrinsic::IteratorPrototype)?;
        members.method(Description::of_name("next"), Sendable(next))?;
        members.method(Description::of_name("return"), Sendable(leave))
    }

    fn send_proof() -> Option<SendProof<Self>> {
        None
    }
}
