//! Chooses the calls to inline: the most frequent first, for as long as the budget lasts.

use colobus_bytecode::{Instr as Bytecode, Operand};
use colobus_vm::journal::{Obstacle, Topic, function_name};
use colobus_vm::{Feedback, Object, Tier};

use super::Capturer;
use crate::tuning;

pub struct Candidate {
    /// The instance, the site and the stub that make the call.
    pub place: (usize, usize, usize),
    pub feedback: Feedback,
    pub closure: Option<Object>,
    /// How often it is made for each call of the outermost function.
    pub frequency: f32,
}

/// Whether a function can run without a frame of its own.
fn can_be_inlined(feedback: Feedback) -> bool {
    feedback.code().instructions().all(|(_, instr, _)| {
        let mut takes_actuals = false;
        instr.for_each_operand(|operand| takes_actuals |= operand == Operand::Actuals);
        match instr {
            Bytecode::NewArguments { .. } | Bytecode::NewRest { .. } => true,
            Bytecode::Resume { .. } | Bytecode::DirectEval { .. } => false,
            _ => !takes_actuals,
        }
    })
}

/// Whether a function costs less to inline than to call. One that makes an object may then not have to.
fn is_tiny(feedback: Feedback) -> bool {
    let size = feedback.code().units.len();
    let makes_object = |instr| matches!(instr, Bytecode::New { .. } | Bytecode::NewObject { .. });
    size <= tuning::TINY_CALLEE_UNITS
        || size <= tuning::TINY_MAKER_UNITS
            && feedback.code().instructions().any(|(_, instr, _)| makes_object(instr))
}

impl Capturer<'_> {
    pub(super) fn inline_calls(&mut self) {
        let commonest = self.candidates.iter().map(|candidate| candidate.frequency).fold(0.0, f32::max);
        let mut spent = 0;
        let is_enabled = !self.cx.options.jit.disabled_passes.iter().any(|name| name == crate::INLINING);
        while let Some(best) = (0..self.candidates.len())
            .max_by_key(|&index| self.candidates[index].frequency.to_bits())
            .filter(|_| is_enabled)
        {
            let Candidate { place: (caller, site, stub), feedback, closure, frequency } =
                self.candidates.swap_remove(best);
            if feedback.tier() < Tier::Baseline {
                continue;
            }
            let size = feedback.code().units.len();
            let is_rare = frequency < commonest / tuning::INLINING_RARITY && !is_tiny(feedback);
            if is_rare || frequency * tuning::UNITS_PER_CALL < size as f32 {
                continue;
            }
            let obstacle = self.obstacle(caller, feedback, spent, frequency);
            if let Some(journal) = self.cx.journal() {
                let host = self.kept.feedbacks[0];
                let caller = self.kept.feedbacks[caller];
                let place = (caller, caller.code().ic_sites[site]);
                match obstacle {
                    Some(obstacle) => journal.note(
                        place,
                        Topic::NotInlined(obstacle),
                        Some(function_name(feedback.get_function())),
                        None,
                    ),
                    None => journal.note_inlined(place, feedback, host),
                };
            }
            if obstacle.is_none() {
                spent += size;
                self.instances[caller].sites[site].stubs[stub].inlined =
                    Some(self.instance(feedback, closure, Some(caller), frequency));
            }
        }
    }

    /// What keeps a function from being inlined in an instance, when this much of the budget is spent.
    fn obstacle(&self, caller: usize, callee: Feedback, spent: usize, frequency: f32) -> Option<Obstacle> {
        let size = callee.code().units.len();
        let budget = if is_tiny(callee) {
            tuning::MAX_INLINED_UNITS
        } else if frequency >= tuning::LOOP_FREQUENCY {
            tuning::LOOP_INLINING_BUDGET_UNITS
        } else {
            tuning::INLINING_BUDGET_UNITS
        };
        let callers = || std::iter::successors(Some(caller), |&caller| self.contexts[caller].0);
        Some(if callee.realm != self.kept.feedbacks[0].realm {
            Obstacle::OtherRealm
        } else if size > tuning::MAX_CALLEE_UNITS {
            Obstacle::CalleeTooLarge
        } else if callers().filter(|&caller| self.kept.feedbacks[caller] == callee).count() >= 2 {
            Obstacle::Recursive
        } else if callers().count() > tuning::MAX_INLINING_DEPTH {
            Obstacle::TooDeep
        } else if spent + size > budget {
            Obstacle::CallerFull
        } else if !can_be_inlined(callee) {
            Obstacle::NeedsFrame
        } else {
            return None;
        })
    }
}
