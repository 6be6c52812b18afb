//! Running a module to its end within one call, as CommonJS's `require` does.

use rustc_hash::FxHashSet;

use super::{Language, Module, Status};
use crate::{Cx, JsResult, JsString, Promise};

/// Why a module cannot be run at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// It or something that it imports has a top-level `await`, or a text that has not come yet.
    Waits,
    /// It or something that it imports is being evaluated.
    Cycle,
}

impl Module {
    /// The current realm's module of this name. If there is none, it is made from `text`.
    pub fn named(cx: &Cx, name: &str, text: JsString) -> JsResult<Module> {
        match Module::registered(cx, name, Language::JavaScript) {
            Some(known) => Ok(known),
            None => Module::unread(cx, name, Language::JavaScript, text.into()),
        }
    }

    /// Loads, links and evaluates the module, and runs no job. Nothing is evaluated if there is an obstacle.
    pub fn run_at_once(self, cx: &Cx) -> JsResult<Result<(), Obstacle>> {
        if let Err(obstacle) = settled(cx, self.load_and_link(cx)?)? {
            return Ok(Err(obstacle));
        }
        match self.find_obstacle() {
            Some(obstacle) => Ok(Err(obstacle)),
            None => settled(cx, self.evaluate(cx)?),
        }
    }

    /// An evaluation must not meet the modules of one that it interrupts, whose indices are not its own.
    fn find_obstacle(self) -> Option<Obstacle> {
        // The modules stay reachable from this one.
        let mut pending = vec![self];
        let mut met = FxHashSet::default();
        while let Some(module) = pending.pop() {
            match module.status() {
                Status::Evaluated => {}
                Status::Evaluating => return Some(Obstacle::Cycle),
                Status::EvaluatingAsync => return Some(Obstacle::Waits),
                _ if module.parsed().info.has_top_level_await => return Some(Obstacle::Waits),
                _ if met.insert(module.0.address()) => pending.extend(module.requested()),
                _ => {}
            }
        }
        None
    }
}

/// Throws the promise's reason if it is rejected.
fn settled(cx: &Cx, promise: Promise) -> JsResult<Result<(), Obstacle>> {
    promise.mark_handled(cx);
    match promise.outcome() {
        Some(Ok(_)) => Ok(Ok(())),
        Some(Err(reason)) => Err(cx.throw(reason)),
        None => Ok(Err(Obstacle::Waits)),
    }
}
