//! A future of the host's, which the event loop polls on behalf of a realm.

mod set;

use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::task::{Context, Poll};

use colobus_vm::{self as vm, Handle};

pub(crate) use self::set::Tasks;
use crate::engine::{Engine, Tether};
use crate::{Error, Realm, Result};

/// It runs to its end whatever becomes of the realm, since the host may count on its effects.
pub(crate) struct Task {
    future: Pin<Box<dyn Future<Output = Result<()>>>>,
    engine: Weak<Engine>,
    owner: vm::Realm,
    /// Keeps `owner` alive, without keeping the host from dropping it.
    _handle: Handle,
    _counted: Rc<()>,
    _tether: Tether,
}

impl Task {
    pub fn new(owner: &Realm, future: impl Future<Output = Result<()>> + 'static) -> Result<Task> {
        let engine = owner.engine()?;
        Ok(Task {
            future: Box::pin(future),
            engine: Rc::downgrade(&engine),
            owner: owner.0.raw,
            _handle: Handle::new(&engine.cx, owner.0.raw.into()),
            _counted: owner.0.tasks.clone(),
            _tether: engine.tether.clone(),
        })
    }
}

impl Future for Task {
    type Output = ();

    /// Each poll is an entry, so the scripts that the future calls use its realm's time.
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let engine = self.engine.upgrade().expect("only its engine polls a task");
        let owner = Realm::new(&engine, self.owner);
        let mut progress = Poll::Pending;
        let result = engine.enter_for(Some(&owner), |cx| {
            if let Poll::Ready(result) = self.future.as_mut().poll(context) {
                progress = Poll::Ready(());
                result?;
            }
            // The host cannot swallow a limit.
            cx.termination().map_or(Ok(()), |why| Err(Error::terminated(why)))
        });
        if let Err(error) = result {
            engine.events.postpone(&owner, error);
        }
        progress
    }
}
