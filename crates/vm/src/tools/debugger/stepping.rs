//! Stepping. A step ends at a waypoint, by how many debuggable functions are running there.
//!
//! The step limit only spares that count, and may let too many waypoints through. One that is too deep raises it past
//! its own frame. Frames that a bailout rebuilds can lie lower than the one they replace, so that lowers it again.

use std::sync::Arc;

use colobus_bytecode::{Function, Waypoint, WaypointKind};

use super::frames::{self, PausedFrame};
use crate::{Awaiter, Coroutine, Cx, Frame, Handle, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Into,
    Over,
    Out,
    /// To the next waypoint of any kind, wherever that is.
    Anywhere,
}

pub(super) enum Stepping {
    /// From a waypoint with so many frames. No frame below the address `limit` can end it.
    Within { step: Step, depth: usize, limit: usize },
    /// Until a coroutine of this function is resumed.
    Following(Handle, Arc<Function>),
}

fn is_resumption(waypoint: &Waypoint) -> bool {
    waypoint.kind == WaypointKind::Resumed
}

impl Cx {
    /// Has the listener told when the script has gone so far. `None` calls that off. Any step but the last kind starts
    /// in a pause that has taken its stack.
    pub fn set_step(&self, step: Option<Step>) {
        let stepping = step.and_then(|step| self.plan(step));
        self.set_stepping(stepping);
    }

    fn plan(&self, step: Step) -> Option<Stepping> {
        let anywhere = Stepping::Within { step: Step::Anywhere, depth: 0, limit: 0 };
        let Some(innermost) = frames::running(self).next().filter(|_| step != Step::Anywhere) else {
            return Some(anywhere);
        };
        let depth = frames::running(self).count();
        let is_returning = innermost.waypoint().is_some_and(|it| matches!(it.kind, WaypointKind::Return(_)));
        if depth == 1
            && (is_returning || step == Step::Out)
            && let Some(awaiter) = self.awaiter_of(&innermost)
        {
            return Some(self.following(awaiter));
        }
        let step = if is_returning && step == Step::Over { Step::Into } else { step };
        match step {
            Step::Out if depth == 1 => None,
            Step::Into if is_returning => Some(anywhere),
            _ => Some(Stepping::Within { step, depth, limit: 0 }),
        }
    }

    /// The first debuggable function that waits for an async function's result.
    fn awaiter_of(&self, frame: &PausedFrame) -> Option<Coroutine> {
        frame.coroutine(self)?.next_promise()?.awaiters(self).find_map(|(_, awaiter)| match awaiter {
            Awaiter::Coroutine(it) if !it.callee().feedback().get_function().info.is_self_hosted => Some(it),
            _ => None,
        })
    }

    fn following(&self, coroutine: Coroutine) -> Stepping {
        let function = coroutine.callee().feedback().get_function().clone();
        Stepping::Following(Handle::new(self, coroutine.0.into()), function)
    }

    fn set_stepping(&self, stepping: Option<Stepping>) {
        if let Some(Stepping::Following(_, function)) = &stepping {
            self.arm_waypoints(function, true, is_resumption);
        }
        if let Some(Stepping::Following(_, function)) = self.debugger.stepping.replace(stepping) {
            self.arm_waypoints(&function, false, is_resumption);
        }
        self.reset_step_limit();
    }

    pub(super) fn reset_step_limit(&self) {
        self.step_limit.set(match *self.debugger.stepping.borrow() {
            _ if self.debugger.is_muted.get() => usize::MAX,
            _ if self.debugger.is_summoned.get() => 0,
            Some(Stepping::Within { limit, .. }) => limit,
            _ => usize::MAX,
        });
    }

    /// Whether a frame's waypoints all go to the debugger, so that optimized code is of no use to it.
    pub fn is_stepping(&self, frame: Frame) -> bool {
        frame.address() >= self.step_limit.get()
    }

    /// A bailout has rebuilt frames down to this one.
    pub fn note_rebuilt(&self, innermost: Frame) {
        if let Some(Stepping::Within { limit, .. }) = &mut *self.debugger.stepping.borrow_mut() {
            *limit = innermost.address().min(*limit);
        }
        self.reset_step_limit();
    }

    /// Says whether the step ends at the waypoint that the script is passing.
    pub(super) fn advance_step(&self, waypoint: &Waypoint) -> bool {
        let (step, start) = match &*self.debugger.stepping.borrow() {
            None => return false,
            Some(Stepping::Within { step, depth, .. }) => (Ok(*step), *depth),
            Some(Stepping::Following(followed, _)) => (Err(followed.get(self)), 0),
        };
        let innermost = frames::running(self).next().expect("it has a waypoint");
        let depth = || frames::running(self).count();
        let step = match step {
            Ok(step) => step,
            Err(followed) => {
                let running = innermost.coroutine(self).map(|it| Value::from(it.0));
                if is_resumption(waypoint) && running == followed {
                    self.set_stepping(Some(Stepping::Within { step: Step::Over, depth: depth(), limit: 0 }));
                }
                return false;
            }
        };
        let listener = self.debugger.listener.get().expect("something is stepping");
        if listener.is_ignored(&innermost.function().source) {
            return false;
        } else if step == Step::Anywhere {
            return waypoint.can_pause();
        }
        let depth = depth();
        if step == Step::Over && depth > start || step == Step::Out && depth >= start {
            let limit = innermost.address() + 1;
            // A function that is inlined has its caller's address.
            if waypoint.kind != WaypointKind::Debugger {
                self.set_stepping(Some(Stepping::Within { step, depth: start, limit }));
            }
            return false;
        }
        match waypoint.kind {
            WaypointKind::Suspend if depth <= start => {
                self.set_stepping(innermost.coroutine(self).map(|coroutine| self.following(coroutine)));
                false
            }
            WaypointKind::Call => depth != start,
            _ => waypoint.can_pause(),
        }
    }
}
