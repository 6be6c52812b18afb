//! What the passing of time does to compiled code. `vm/src/execution/aging.rs` has the design.
//!
//! Optimized code counts nothing as it runs. So at each tick its function is sent to baseline code with no budget, and
//! the first call from there puts it back.

use std::rc::Rc;

use colobus_vm::{Cx, Feedback, Tier, Value};

use crate::Engine;
use crate::baseline::Compiled;
use crate::engine::access;
use crate::optimized::Optimized;

/// The optimized code that a function would enter.
fn codes_of(feedback: Feedback) -> impl Iterator<Item = Rc<Optimized>> {
    let compiled = feedback.jit_data().as_payload::<Compiled>();
    let cells = compiled.into_iter().flat_map(|compiled| [compiled.at_start.get(), compiled.at_loop.get()]);
    cells.filter_map(Optimized::of)
}

pub fn mark_stale(feedback: Feedback, is_gone: &dyn Fn(Value) -> bool) -> bool {
    let mut has_stale = false;
    for code in codes_of(feedback).filter(|code| code.roots().any(is_gone)) {
        code.is_stale.set(true);
        has_stale = true;
    }
    has_stale
}

pub fn drop_stale(cx: &Cx, feedback: Feedback) {
    for code in codes_of(feedback).filter(|code| code.is_stale.get()) {
        code.retire(cx);
        // It was not wrong, so it brings the function no nearer to being given up on.
        Compiled::of(feedback).compiles.update(|count| count.saturating_sub(1));
    }
}

pub fn drop_code(cx: &Cx, feedback: Feedback) {
    for code in codes_of(feedback) {
        code.retire(cx);
    }
}

impl Engine {
    pub(crate) fn age_code(&self, cx: &Cx, prepared: &[Feedback]) {
        // Only hot code links what has been compiled, so one that nothing asks for again would wait for ever.
        crate::abandon_compilations(cx);
        // One that is inlined keeps its own code too, and so what that has inlined.
        let mut unspread = prepared.to_vec();
        while let Some(feedback) = unspread.pop() {
            for code in codes_of(feedback) {
                for &inlined in
                    code.captured().feedbacks.iter().filter(|it| it.age.get() > feedback.age.get())
                {
                    inlined.age.set(feedback.age.get());
                    unspread.push(inlined);
                }
            }
        }
        for &feedback in prepared.iter().filter(|feedback| feedback.tier() == Tier::Optimized) {
            access(cx).set_entry(feedback, Tier::Baseline, Compiled::of(feedback).baseline.address);
            feedback.budget.set(0);
        }
    }

    /// Says whether the function had optimized code that a tick had put aside.
    pub(crate) fn wake(&self, cx: &Cx, feedback: Feedback) -> bool {
        let code = Optimized::of(Compiled::of(feedback).at_start.get());
        let Some(code) = code.filter(|_| feedback.tier() == Tier::Baseline) else { return false };
        access(cx).set_entry(feedback, Tier::Optimized, code.linked().code.address());
        feedback.budget.set(self.baseline_budget(cx));
        true
    }
}
