//! The futures that a runtime is running, of which only those that were woken are polled.

use std::collections::{BTreeMap, VecDeque};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Wake, Waker};

pub(crate) struct Tasks<F> {
    running: BTreeMap<u64, (F, Arc<Alarm>)>,
    next_id: u64,
    woken: Arc<Woken>,
}

/// The tasks to poll, in the order that they were woken. Some may have ended since.
struct Woken {
    ids: Mutex<VecDeque<u64>>,
    /// Tells whoever polls the tasks.
    driver: Waker,
}

impl Woken {
    fn ids(&self) -> MutexGuard<'_, VecDeque<u64>> {
        self.ids.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One task's waker.
struct Alarm {
    id: u64,
    is_queued: AtomicBool,
    woken: Arc<Woken>,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        if !self.is_queued.swap(true, Ordering::AcqRel) {
            self.woken.ids().push_back(self.id);
            self.woken.driver.wake_by_ref();
        }
    }
}

impl<F: Future<Output = ()> + Unpin> Tasks<F> {
    /// `driver` is woken whenever a task is.
    pub fn new(driver: Waker) -> Tasks<F> {
        Tasks {
            running: BTreeMap::new(),
            next_id: 0,
            woken: Arc::new(Woken { ids: Mutex::default(), driver }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    pub fn add(&mut self, task: F) {
        let id = self.next_id;
        self.next_id += 1;
        let alarm = Alarm { id, is_queued: AtomicBool::new(true), woken: self.woken.clone() };
        self.running.insert(id, (task, Arc::new(alarm)));
        self.woken.ids().push_back(id);
    }

    /// Polls the woken tasks until one ends, and returns whether one did. A task that is woken meanwhile waits
    /// for the next call, so that it cannot starve the driver.
    pub fn poll(&mut self) -> bool {
        let count = self.woken.ids().len();
        for _ in 0..count {
            let id = self.woken.ids().pop_front().expect("only this loop takes ids");
            // It is out of the map while it runs, so that a panic drops it.
            let Some((mut task, alarm)) = self.running.remove(&id) else { continue };
            // A swap, so that the task sees what was written before a wake that found it queued.
            alarm.is_queued.swap(false, Ordering::AcqRel);
            let waker = Waker::from(alarm.clone());
            if Pin::new(&mut task).poll(&mut Context::from_waker(&waker)).is_ready() {
                return true;
            }
            self.running.insert(id, (task, alarm));
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::future::poll_fn;
    use std::sync::atomic::AtomicUsize;
    use std::task::Poll;

    use super::*;

    #[derive(Default)]
    struct Counter(AtomicUsize);

    impl Wake for Counter {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }

    #[test]
    fn only_woken_tasks_are_polled_and_each_once_a_call() {
        let driver = Arc::new(Counter::default());
        let polls = RefCell::new(Vec::new());
        let mut tasks = Tasks::new(driver.clone().into());
        for name in ['a', 'b', 'c'] {
            let polls = &polls;
            let mut count = 0;
            tasks.add(poll_fn(move |context| {
                polls.borrow_mut().push((name, context.waker().clone()));
                count += 1;
                match (name, count) {
                    ('a', _) => context.waker().wake_by_ref(),
                    ('c', 2) => return Poll::Ready(()),
                    _ => {}
                }
                Poll::Pending
            }));
        }
        let order = || String::from_iter(polls.borrow().iter().map(|(name, _)| name));
        assert!(!tasks.poll());
        assert_eq!(order(), "abc");
        assert_eq!(driver.0.load(Ordering::Relaxed), 1);

        let last = polls.borrow()[2].1.clone();
        last.wake_by_ref();
        last.wake_by_ref();
        assert_eq!(driver.0.load(Ordering::Relaxed), 2);
        assert!(tasks.poll());
        assert_eq!(order(), "abcac");

        last.wake();
        assert!(!tasks.poll());
        assert_eq!(order(), "abcaca");
    }
}
