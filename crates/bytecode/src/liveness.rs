//! Which registers may still be read at each instruction.
//!
//! An instruction that can throw keeps alive whatever its handler reads. A `Suspend` is followed by
//! the instruction after it, however long that takes.

use smallvec::{SmallVec, smallvec};

use crate::{Code, Instr, Operand, Pc, Reg, StackLimit, SyntaxError};

/// A set of one function's registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegSet(SmallVec<[u64; 2]>);

impl RegSet {
    pub fn new(code: &Code) -> RegSet {
        RegSet(smallvec![0; code.slot_count().div_ceil(64)])
    }

    #[inline]
    pub fn contains(&self, code: &Code, reg: Reg) -> bool {
        let index = code.index_of(reg);
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, code: &Code, reg: Reg) {
        let index = code.index_of(reg);
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn remove(&mut self, code: &Code, reg: Reg) {
        let index = code.index_of(reg);
        self.0[index / 64] &= !(1 << (index % 64));
    }

    #[inline]
    pub fn union_with(&mut self, other: &RegSet) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }

    /// The registers from the first local to the last, after the parameters from last to first.
    pub fn iter<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = Reg> + 'a {
        self.0.iter().enumerate().rev().flat_map(move |(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = rest.checked_ilog2()?;
                rest ^= 1 << bit;
                Some(code.reg_at(index * 64 + bit as usize))
            })
        })
    }
}

/// Live registers at the start of each basic block, from which any instruction's follow.
pub struct Liveness {
    /// The offset of every instruction.
    offsets: Vec<Pc>,
    /// The offsets at which blocks start, in order.
    leaders: Vec<Pc>,
    live_in: Vec<RegSet>,
}

impl Liveness {
    pub fn new(code: &Code) -> Liveness {
        Liveness::within(code, StackLimit::NONE).expect("nothing stops the work")
    }

    pub(crate) fn within(code: &Code, limit: StackLimit<'_>) -> Result<Liveness, Box<SyntaxError>> {
        let mut offsets = Vec::with_capacity(code.units.len() / 4);
        let mut leaders: Vec<Pc> = code.handlers.iter().map(|handler| handler.target).chain([0]).collect();
        let mut has_loops = false;
        for (pc, instr, next) in code.instructions() {
            if limit.is_interrupted() {
                return Err(Box::new(SyntaxError::stopped()));
            }
            offsets.push(pc);
            instr.for_each_target(|target| leaders.push(target));
            match instr {
                Instr::LoopHead { .. } => has_loops = true,
                Instr::Suspend { .. } => leaders.push(next),
                _ => {}
            }
        }
        leaders.sort_unstable();
        leaders.dedup();
        let mut liveness = Liveness { offsets, leaders, live_in: Vec::new() };
        limit.check_memory(liveness.bytes(code))?;
        let sets = liveness.leaders.iter().take_while(|_| !limit.is_interrupted());
        liveness.live_in.reserve_exact(liveness.leaders.len());
        liveness.live_in.extend(sets.map(|_| RegSet::new(code)));
        while liveness.sweep(code, limit)? && has_loops {}
        Ok(liveness)
    }

    /// The memory that it takes once each block has its set.
    pub(crate) fn bytes(&self, code: &Code) -> usize {
        let set_bytes = size_of::<RegSet>() + code.slot_count() / 8;
        size_of_val(&*self.offsets) + self.leaders.len() * (size_of::<Pc>() + set_bytes)
    }

    /// The registers live just before the instruction at `pc`.
    pub fn before(&self, code: &Code, pc: Pc) -> RegSet {
        let block = self.leaders.partition_point(|&leader| leader < pc);
        let end = self.leaders.get(block).copied().unwrap_or(Pc::MAX);
        let mut live = self.live_in.get(block).cloned().unwrap_or_else(|| RegSet::new(code));
        let [first, last] = [pc, end].map(|bound| self.offsets.partition_point(|&offset| offset < bound));
        for &offset in self.offsets[first..last].iter().rev() {
            self.step_back(code, offset, &mut live);
        }
        live
    }

    /// The registers live before each instruction, in order.
    pub fn before_each(&self, code: &Code) -> Vec<(Pc, RegSet)> {
        let mut live = RegSet::new(code);
        let backwards = self.offsets.iter().rev().map(|&pc| {
            self.step_back(code, pc, &mut live);
            (pc, live.clone())
        });
        let mut all: Vec<_> = backwards.collect();
        all.reverse();
        all
    }

    /// Goes over the code once, backwards. Says whether a loop must be gone over again.
    fn sweep(&mut self, code: &Code, limit: StackLimit<'_>) -> Result<bool, Box<SyntaxError>> {
        let mut live = RegSet::new(code);
        let mut block = self.leaders.len();
        let mut changed = false;
        for &pc in self.offsets.iter().rev() {
            if limit.is_interrupted() {
                return Err(Box::new(SyntaxError::stopped()));
            }
            let instr = self.step_back(code, pc, &mut live);
            // A label at the very end starts no block.
            while self.leaders[block - 1] > pc {
                block -= 1;
            }
            if self.leaders[block - 1] == pc && self.live_in[block - 1] != live {
                changed |= matches!(instr, Instr::LoopHead { .. });
                self.live_in[block - 1].clone_from(&live);
            }
        }
        Ok(changed)
    }

    /// Turns the set live before the next instruction into the set live before the one at `pc`.
    fn step_back<'a>(&self, code: &'a Code, pc: Pc, live: &mut RegSet) -> Instr<'a> {
        let at = |target: Pc| &self.live_in[self.leaders.partition_point(|&leader| leader < target)];
        let (instr, _) = code.decode(pc);
        let info = instr.op().info();
        if !info.falls_through {
            live.0.fill(0);
        }
        // The output is always listed first, so it is removed before any input is added.
        instr.for_each_operand(|operand| match operand {
            Operand::Out(reg) => live.remove(code, reg),
            Operand::In(reg) => live.insert(code, reg),
            Operand::Args(list) => {
                for reg in list.iter() {
                    live.insert(code, reg);
                }
            }
            Operand::Jump(target) => live.union_with(at(target)),
            Operand::Jumps(targets) => {
                for target in targets.iter() {
                    live.union_with(at(target));
                }
            }
            _ => {}
        });
        if info.throws
            && let Some(handler) = code.handler_at(pc)
        {
            live.union_with(at(handler));
        }
        if let Some(pinned) =
            code.debug.as_ref().filter(|_| info.throws).and_then(|debug| debug.pinned_at(pc))
        {
            live.union_with(pinned);
        }
        instr
    }
}
