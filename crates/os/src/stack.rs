//! The machine stack: where it ends, and borrowing another where that is unknown or too near.
//!
//! The system knows a thread's own stack, and not a coroutine's. What it says of the first may also be far
//! too little: musl gives the main thread only the part that has been touched.

use std::cell::RefCell;
use std::io;
use std::ops::Range;

use corosensei::stack::{DefaultStack, Stack};

use crate::system;

const SPARE_BYTES: usize = 8 << 20;

/// The stacks that this thread has borrowed.
struct Spares {
    idle: Option<DefaultStack>,
    /// Several are in use if coroutines were suspended while on one.
    busy: Vec<Range<usize>>,
}

thread_local! {
    static SPARES: RefCell<Spares> = const { RefCell::new(Spares { idle: None, busy: Vec::new() }) };
}

/// An address inside the caller's frame.
#[inline(always)]
pub fn pointer() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr() as usize
}

/// The lowest address that the running stack may grow to, if that is known.
#[inline]
pub fn floor() -> Option<usize> {
    let here = pointer();
    if let Some(stack) = system::thread_stack().filter(|stack| stack.contains(&here)) {
        return Some(stack.start);
    }
    let find = |spares: &RefCell<Spares>| {
        spares.borrow().busy.iter().find(|stack| stack.contains(&here)).map(|stack| stack.start)
    };
    SPARES.try_with(find).ok().flatten()
}

/// Runs `body` on a stack of 8 MB, and passes it that stack's floor.
pub fn on_spare<T>(body: impl FnOnce(usize) -> T) -> io::Result<T> {
    let mut loan = Loan::new()?;
    let floor = loan.addresses.start;
    let stack = loan.stack.as_mut().expect("only dropping takes the stack");
    Ok(corosensei::on_stack(stack, || body(floor)))
}

/// A spare stack that is in use. A thread that is ending has no list of them, and keeps none.
struct Loan {
    stack: Option<DefaultStack>,
    addresses: Range<usize>,
}

impl Loan {
    fn new() -> io::Result<Loan> {
        let stack = match SPARES.try_with(|spares| spares.borrow_mut().idle.take()) {
            Ok(Some(stack)) => stack,
            _ => DefaultStack::new(SPARE_BYTES)?,
        };
        let addresses = stack.base().get() - SPARE_BYTES..stack.base().get();
        _ = SPARES.try_with(|spares| spares.borrow_mut().busy.push(addresses.clone()));
        Ok(Loan { stack: Some(stack), addresses })
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        _ = SPARES.try_with(|spares| {
            let mut spares = spares.borrow_mut();
            spares.busy.retain(|stack| *stack != self.addresses);
            spares.idle = self.stack.take();
        });
    }
}
