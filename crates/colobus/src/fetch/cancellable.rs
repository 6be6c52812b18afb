//! A future or a body of the host's that a script can give up on.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::{Function, Realm, Result};

pub(super) struct Cancellable<T> {
    /// It is out of here while it is polled, since that may run the script that cancels it.
    work: Cell<Option<Pin<Box<T>>>>,
    is_cancelled: Cell<bool>,
    waker: Cell<Option<Waker>>,
}

impl<T: 'static> Cancellable<T> {
    pub fn new(work: T) -> Rc<Cancellable<T>> {
        Rc::new(Cancellable {
            work: Cell::new(Some(Box::pin(work))),
            is_cancelled: Cell::new(false),
            waker: Cell::new(None),
        })
    }

    /// Drops the work at once, and ends any [`Cancellable::drive`].
    pub fn cancel(&self) {
        self.is_cancelled.set(true);
        self.work.take();
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
    }

    /// [`Cancellable::cancel`], for a script. It does not keep the work alive.
    pub fn canceller(self: &Rc<Self>, realm: &Realm) -> Result<Function> {
        let this = Rc::downgrade(self);
        Function::new(realm, "cancel", move || {
            if let Some(this) = this.upgrade() {
                this.cancel();
            }
        })
    }

    /// Polls until there is a result, or gives `None` once the work is cancelled. One call runs at a time.
    pub async fn drive<R>(&self, poll: impl Fn(Pin<&mut T>, &mut Context<'_>) -> Poll<R>) -> Option<R> {
        poll_fn(|context| {
            let Some(mut work) = self.work.take() else { return Poll::Ready(None) };
            let progress = poll(work.as_mut(), context);
            if self.is_cancelled.get() {
                return Poll::Ready(None);
            }
            self.work.set(Some(work));
            self.waker.set(Some(context.waker().clone()));
            progress.map(Some)
        })
        .await
    }
}
