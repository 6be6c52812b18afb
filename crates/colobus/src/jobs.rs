//! Running promise jobs for a call or a wait, and deciding which failures are its to report.
//!
//! The realms of a runtime share one queue, so whoever drives it runs the work of all. Each stretch of one
//! realm's work is an entry of its own, and a limit that it reaches stops only that realm.

use colobus_vm::{self as vm, Cx};

use crate::engine::Engine;
use crate::events::MAX_POSTPONED;
use crate::{Error, ErrorKind, Realm, Result};

/// Whose limits and rejections end a call or a wait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those of the driver's realm. Another's error is kept for a wait that it concerns.
    Realm,
    Runtime,
}

/// A call or a wait by the host, between its entries.
pub(crate) struct Driver<'a> {
    pub engine: &'a Engine,
    pub realm: &'a Realm,
    pub scope: Scope,
}

impl Driver<'_> {
    /// Runs something for `owner`, which may be another realm than the driver's.
    pub fn run_for(&self, owner: &Realm, body: impl FnOnce(&Cx) -> Result<()>) -> Result<()> {
        let result = owner.enter(|cx| {
            body(cx)?;
            cx.poll().map_err(|thrown| owner.caught(cx, thrown))
        });
        let is_ours = self.answers_for(owner);
        match result {
            Err(error) if !is_ours && matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::HeapLimit) => {
                self.engine.events.postpone(owner, error);
                Ok(())
            }
            result => result,
        }
    }

    fn answers_for(&self, owner: &Realm) -> bool {
        self.scope == Scope::Runtime || owner.0.raw == self.realm.0.raw
    }

    /// Enters the driver's realm for work that runs no script.
    pub fn untimed<T>(&self, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        self.engine.enter(|cx| cx.in_realm(self.realm.0.raw, || body(cx)))
    }

    /// Who answers for a realm's jobs: itself, unless the host has dropped it.
    fn owner_of(&self, realm: vm::Realm) -> Realm {
        self.engine.realms.find(realm).unwrap_or_else(|| self.realm.clone())
    }

    pub fn run_jobs(&self) -> Result<()> {
        while let Some(realm) = self.engine.cx.jobs.next_realm() {
            let owner = self.owner_of(realm);
            self.run_for(&owner, |cx| cx.run_jobs(realm).map_err(|thrown| owner.caught(cx, thrown)))?;
        }
        Ok(())
    }

    /// Runs jobs, reports the rejections that they leave unhandled, and lets weakly held values go.
    pub fn finish_turn(&self) -> Result<()> {
        loop {
            self.run_jobs()?;
            let hook = self.engine.on_rejection.borrow().clone();
            let rejection = self.untimed(|cx| {
                let rejection = match hook {
                    Some(_) => cx.take_unhandled_rejection().map(|rejection| self.describe(cx, &rejection)),
                    None => self.first_of_rejections(cx),
                };
                if rejection.is_none() {
                    colobus_builtins::end_turn(cx);
                }
                Ok(rejection)
            })?;
            match (rejection, hook) {
                (Some((owner, error)), Some(hook)) => self.run_for(&owner, |_| hook(error))?,
                (Some((_, error)), None) => return Err(error),
                (None, _) if !self.engine.cx.jobs.is_empty() => {}
                (None, _) => return Ok(()),
            }
        }
    }

    /// Takes every rejection that the host cannot see for itself, and gives the first that is in scope. The rest
    /// are kept for later waits, so that they do not fail a call that has nothing to do with them.
    fn first_of_rejections(&self, cx: &Cx) -> Option<(Realm, Error)> {
        let unseen = std::iter::from_fn(|| cx.take_unhandled_rejection())
            .filter(|rejection| !rejection.is_handed_over && !cx.is_replaying());
        let mut first = None;
        for (index, rejection) in unseen.enumerate() {
            if first.is_none() && self.answers_for(&self.owner_of(rejection.realm)) {
                first = Some(self.describe(cx, &rejection));
            } else if index <= MAX_POSTPONED {
                let (owner, error) = self.describe(cx, &rejection);
                self.engine.events.postpone(&owner, error);
            } else if first.is_some() {
                cx.discard_rejections(|_| true);
            }
        }
        first
    }

    fn describe(&self, cx: &Cx, rejection: &vm::Rejection) -> (Realm, Error) {
        let owner = self.owner_of(rejection.realm);
        let error = owner.error_from(cx, rejection.reason);
        (owner, error)
    }
}
