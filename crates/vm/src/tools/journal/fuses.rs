//! Noting what pops a fuse.

use colobus_bytecode::Pc;

use super::describe::{callee_name, describe_key, describe_shape};
use super::{Journal, Topic};
use crate::{Assumption, Breach, Change, Cx, Feedback};

impl Breach {
    fn describe(self, cx: &Cx) -> (Topic, Option<String>) {
        let (change, shape, case) = match self {
            Breach::Key(change, shape, key) => (change, Some(shape), Some(describe_key(key))),
            Breach::Shape(change, shape) => (change, Some(shape), Some(describe_shape(cx, shape))),
            Breach::SecondClosure(feedback) => {
                (Change::SecondClosure, None, Some(callee_name(feedback.into())))
            }
            Breach::Runtime(change) => (change, None, None),
        };
        (Topic::Fuse { change, is_prototype: shape.is_some_and(|shape| shape.is_prototype.get()) }, case)
    }
}

/// The innermost instruction of a script's own that is running.
fn culprit(cx: &Cx) -> Option<(Feedback, Pc)> {
    let is_own = |feedback: Feedback| feedback.function.as_ref().is_some_and(|it| !it.info.is_self_hosted);
    cx.stack_trace().find(|running| is_own(running.feedback)).map(|running| (running.feedback, running.pc))
}

impl Journal {
    /// The running instruction has popped a fuse. `victim` has lost its optimized code by it.
    #[cold]
    pub fn note_breach(&self, cx: &Cx, breach: Breach, victim: Option<Feedback>) -> Option<()> {
        let (topic, case) = breach.describe(cx);
        self.note(culprit(cx)?, topic, case, victim)
    }

    /// The running instruction has ended one of the library's fast paths.
    #[cold]
    pub(crate) fn note_loss(&self, cx: &Cx, breach: Breach, assumption: Assumption) -> Option<()> {
        let (topic, case) = breach.describe(cx);
        let (feedback, pc) = culprit(cx)?;
        self.note((feedback, pc), topic, case, None)?;
        let log = &mut *self.log.borrow_mut();
        let lost = &mut log.site(feedback, pc).and_then(|site| log.find_note(site, topic))?.lost;
        if !lost.contains(&assumption) {
            lost.push(assumption);
        }
        Some(())
    }
}
