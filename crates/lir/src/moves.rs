//! Removes the moves that the allocator leaves and nothing needs: those to a register that is not read again, and those
//! between a spill slot and a register that agree already. It splits a value around a call or a branch without regard to
//! its uses, so there are many of both, and a block that is left with only its jump goes too.

use regalloc2::{
    Allocation as Place, Block, Edit, Function as _, Inst, InstPosition, OperandKind, PReg, ProgPoint,
};

use crate::allocate::SCRATCHES;
use crate::{Allocation, Function};

/// A bit for each register, by its index.
type Registers = u128;

fn bit(place: Place) -> Registers {
    place.as_reg().map_or(0, |register| 1 << register.index())
}

/// A part of a block.
#[derive(Clone, Copy)]
enum Event {
    /// By its index among the edits.
    Move(usize),
    Instruction(Inst),
}

struct Moves<'a> {
    function: &'a Function<'a>,
    allocation: &'a Allocation,
    /// From and to, unless it has been removed.
    moves: Vec<Option<(Place, Place)>>,
    /// Of each block, in order.
    events: Vec<Vec<Event>>,
}

/// For each register, a spill slot that holds the same bits.
#[derive(Clone, Default)]
struct Mirrors(smallvec::SmallVec<[(PReg, Place); 12]>);

impl Mirrors {
    fn slot_of(&self, place: Place) -> Option<Place> {
        match place.as_reg() {
            Some(register) => self.0.iter().find(|mirror| mirror.0 == register).map(|mirror| mirror.1),
            None => Some(place),
        }
    }

    fn overwrite(&mut self, place: Place) {
        self.0.retain(|&mut (register, slot)| slot != place && Place::reg(register) != place);
    }
}

pub fn prune(function: &Function<'_>, allocation: &mut Allocation) {
    let ends = |(_, edit): &(ProgPoint, Edit)| {
        let &Edit::Move { from, to } = edit;
        Some((from, to))
    };
    let events = events(function, allocation);
    let mut all = Moves { function, moves: allocation.edits.iter().map(ends).collect(), allocation, events };
    all.remove_dead();
    all.remove_repeated();
    all.remove_dead();
    let mut moves = all.moves.into_iter();
    allocation.edits.retain_mut(|(_, edit)| {
        let Some((from, to)) = moves.next().flatten() else { return false };
        *edit = Edit::Move { from, to };
        true
    });
}

fn events(function: &Function<'_>, allocation: &Allocation) -> Vec<Vec<Event>> {
    let mut edits = allocation.edits.iter().enumerate().peekable();
    let mut all = Vec::new();
    for block in 0..function.blocks.len() {
        let mut events = Vec::new();
        for inst in function.block_insns(Block::new(block)).iter() {
            for position in [InstPosition::Before, InstPosition::After] {
                while let Some((index, _)) =
                    edits.next_if(|(_, edit)| edit.0 == ProgPoint::new(inst, position))
                {
                    events.push(Event::Move(index));
                }
                if position == InstPosition::Before {
                    events.push(Event::Instruction(inst));
                }
            }
        }
        all.push(events);
    }
    all
}

impl Moves<'_> {
    fn operands(&self, inst: Inst, kind: OperandKind) -> impl Iterator<Item = Place> {
        let operands = self.function.inst_operands(inst).iter().zip(self.allocation.inst_allocs(inst));
        operands.filter(move |(operand, _)| operand.kind() == kind).map(|(_, &place)| place)
    }

    /// The registers that are read after a block's start, and the moves that would add to them for nothing.
    fn live_at_start(&self, block: usize, at_starts: &[Registers], dead: &mut Vec<usize>) -> Registers {
        let successors = self.function.blocks[block].successors.iter();
        let mut live = successors.fold(0, |live, successor| live | at_starts[successor.index()]);
        for &event in self.events[block].iter().rev() {
            match event {
                Event::Move(index) => match self.moves[index] {
                    Some((_, to)) if to.is_reg() && live & bit(to) == 0 => dead.push(index),
                    Some((from, to)) => live = live & !bit(to) | bit(from),
                    None => {}
                },
                Event::Instruction(inst) => {
                    live = self.operands(inst, OperandKind::Def).fold(live, |live, place| live & !bit(place));
                    live = self.operands(inst, OperandKind::Use).fold(live, |live, place| live | bit(place));
                }
            }
        }
        live
    }

    fn remove_dead(&mut self) {
        let mut at_starts = vec![0; self.events.len()];
        let mut dead = Vec::new();
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            dead.clear();
            for (index, block) in self.function.blocks.iter().enumerate().rev() {
                let live = self.live_at_start(index, &at_starts, &mut dead);
                if std::mem::replace(&mut at_starts[index], live) != live {
                    is_settled &= block.predecessors.iter().all(|from| from.index() < index);
                }
            }
        }
        for index in dead {
            self.moves[index] = None;
        }
    }

    /// Nothing is known at the head of a loop.
    fn remove_repeated(&mut self) {
        let mut at_ends: Vec<Mirrors> = Vec::new();
        for block in 0..self.events.len() {
            let predecessors = &self.function.blocks[block].predecessors;
            let first = predecessors.first().and_then(|from| at_ends.get(from.index()));
            let mut mirrors = first.cloned().unwrap_or_default();
            for from in predecessors {
                mirrors
                    .0
                    .retain(|mirror| at_ends.get(from.index()).is_some_and(|known| known.0.contains(mirror)));
            }
            for event in 0..self.events[block].len() {
                match self.events[block][event] {
                    Event::Move(index) => {
                        self.moves[index] =
                            self.moves[index].and_then(|(from, to)| follow(&mut mirrors, from, to));
                    }
                    Event::Instruction(inst) => {
                        let clobbered = self.function.inst_clobbers(inst) | SCRATCHES;
                        mirrors.0.retain(|mirror| !clobbered.contains(mirror.0));
                        for place in self.operands(inst, OperandKind::Def) {
                            mirrors.overwrite(place);
                        }
                    }
                }
            }
            at_ends.push(mirrors);
        }
    }
}

/// Notes what a move does, and gives one that does it more cheaply, or none.
fn follow(mirrors: &mut Mirrors, mut from: Place, to: Place) -> Option<(Place, Place)> {
    let slot = mirrors.slot_of(from);
    if slot.is_some() && slot == mirrors.slot_of(to) {
        return None;
    }
    mirrors.overwrite(to);
    match (from.as_reg(), to.as_reg()) {
        (_, Some(register)) => {
            let twin =
                mirrors.0.iter().find(|mirror| mirror.1 == from && mirror.0.class() == register.class());
            from = twin.map_or(from, |twin| Place::reg(twin.0));
            mirrors.0.extend(slot.map(|slot| (register, slot)));
        }
        (Some(register), None) => {
            mirrors.overwrite(from);
            mirrors.0.push((register, to));
        }
        (None, None) => {}
    }
    Some((from, to))
}
