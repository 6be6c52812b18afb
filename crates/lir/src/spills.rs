//! Which spill slots are live at each call.
//!
//! A dead slot holds whatever an earlier frame left there, and one that only a cold path uses may never be written.
//! The collector would take that for a root for as long as the function keeps being called, and one removed node of a
//! queue or a tree leads to all that were removed after it. So it clears the dead slots first.

use colobus_abi::frame;
use regalloc2::{Block, Edit, Inst, InstOrEdit, OperandKind};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::form::Clobbers;
use crate::{Allocation, Function};

/// A set of spill slots.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Spills(SmallVec<[u64; 2]>);

impl Spills {
    fn all(count: usize) -> Spills {
        let mut words: SmallVec<_> = smallvec![u64::MAX; count / 64];
        words.push((1 << (count % 64)) - 1);
        Spills(words)
    }

    /// Their indices in the frame.
    pub fn slots(&self) -> impl Iterator<Item = i32> {
        let members = (0..self.0.len() * 64).filter(|spill| self.0[spill / 64] >> (spill % 64) & 1 != 0);
        members.map(|spill| frame::FIRST_LOCAL - spill as i32)
    }
}

enum Event {
    Read(usize),
    Write(usize),
    Call(Inst),
}

/// What a block does with slots, in order. An instruction's own operands are read after its call.
fn events(function: &Function<'_>, allocation: &Allocation, block: usize) -> Vec<Event> {
    let spill = |place: regalloc2::Allocation| place.as_stack().map(|slot| slot.index());
    let mut events = Vec::new();
    for item in allocation.block_insts_and_edits(function, Block::new(block)) {
        match item {
            InstOrEdit::Edit(&Edit::Move { from, to }) => {
                events.extend(spill(from).map(Event::Read));
                events.extend(spill(to).map(Event::Write));
            }
            InstOrEdit::Inst(inst) => {
                let instr = &function.instrs[inst.index()];
                if instr.exit.is_some() && instr.op.form().clobbers == Clobbers::All {
                    events.push(Event::Call(inst));
                }
                let operands =
                    function.operands[instr.operands.clone()].iter().zip(allocation.inst_allocs(inst));
                let of_kind = |kind| operands.clone().filter(move |(operand, _)| operand.kind() == kind);
                events.extend(
                    of_kind(OperandKind::Use).filter_map(|(_, &place)| spill(place)).map(Event::Read),
                );
                events.extend(
                    of_kind(OperandKind::Def).filter_map(|(_, &place)| spill(place)).map(Event::Write),
                );
            }
        }
    }
    events
}

/// The slots that nothing reads again, at each call that has a snapshot.
pub(crate) fn dead_at_calls(function: &Function<'_>, allocation: &Allocation) -> FxHashMap<Inst, Spills> {
    let mut at_calls = FxHashMap::default();
    if allocation.num_spillslots == 0 {
        return at_calls;
    }
    let all = Spills::all(allocation.num_spillslots);
    let events: Vec<_> =
        (0..function.blocks.len()).map(|block| events(function, allocation, block)).collect();
    let mut at_starts = vec![all.clone(); function.blocks.len()];
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for (index, block) in function.blocks.iter().enumerate().rev() {
            let mut dead = all.clone();
            for successor in &block.successors {
                for (word, after) in dead.0.iter_mut().zip(&at_starts[successor.index()].0) {
                    *word &= after;
                }
            }
            for event in events[index].iter().rev() {
                match *event {
                    Event::Read(spill) => dead.0[spill / 64] &= !(1 << (spill % 64)),
                    Event::Write(spill) => dead.0[spill / 64] |= 1 << (spill % 64),
                    Event::Call(inst) => _ = at_calls.insert(inst, dead.clone()),
                }
            }
            if dead != at_starts[index] {
                at_starts[index] = dead;
                is_settled &= block.predecessors.iter().all(|from| from.index() < index);
            }
        }
    }
    at_calls
}
