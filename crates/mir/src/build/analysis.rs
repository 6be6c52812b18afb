//! What the builder needs to know of a function's bytecode before it gets there.

use colobus_bytecode::{Code, Instr, Liveness, Operand, Pc, RegSet};
use rustc_hash::FxHashMap;

pub struct Analysis {
    live: Vec<(Pc, RegSet)>,
    /// For each loop's head, the instruction after its last back edge.
    loop_ends: FxHashMap<Pc, Pc>,
    /// The last instruction that takes the actual arguments.
    pub last_actuals: Option<Pc>,
    keeps_arguments: bool,
}

impl Analysis {
    pub fn new(code: &Code, keeps_arguments: bool) -> Analysis {
        let mut loop_ends = FxHashMap::default();
        let mut last_actuals = None;
        for (pc, instr, next) in code.instructions() {
            instr.for_each_target(|target| {
                if target <= pc {
                    loop_ends.insert(target, next);
                }
            });
            instr.for_each_operand(|operand| {
                if operand == Operand::Actuals {
                    last_actuals = Some(pc);
                }
            });
        }
        let mut live = Liveness::new(code).before_each(code);
        if keeps_arguments {
            last_actuals = Some(Pc::MAX);
            for (_, set) in &mut live {
                for index in 0..code.parameter_count {
                    set.insert(code, colobus_bytecode::Reg::parameter(index));
                }
            }
        }
        Analysis { live, loop_ends, last_actuals, keeps_arguments }
    }

    pub fn live_before(&self, pc: Pc) -> &RegSet {
        &self.live[self.live.partition_point(|&(at, _)| at < pc)].1
    }

    /// The registers that are needed once an instruction has read its operands, however it ends.
    pub fn live_during(&self, code: &Code, pc: Pc) -> RegSet {
        let (instr, next) = code.decode(pc);
        let mut live = RegSet::new(code);
        let info = instr.op().info();
        if info.falls_through && (next as usize) < code.units.len() {
            live.union_with(self.live_before(next));
        }
        if let Some(dst) = instr.output() {
            live.remove(code, dst);
        }
        instr.for_each_target(|target| live.union_with(self.live_before(target)));
        if let Some(handler) = code.handler_at(pc).filter(|_| info.throws) {
            live.union_with(self.live_before(handler));
        }
        if self.keeps_arguments {
            // Even one that the instruction is about to overwrite.
            for index in 0..code.parameter_count {
                live.insert(code, colobus_bytecode::Reg::parameter(index));
            }
        }
        if let Some(pinned) =
            code.debug.as_ref().filter(|_| info.throws).and_then(|debug| debug.pinned_at(pc))
        {
            live.union_with(pinned);
        }
        live
    }

    /// `None` for a loop that never turns.
    pub fn loop_end(&self, head: Pc) -> Option<Pc> {
        self.loop_ends.get(&head).copied()
    }
}

pub fn instructions(code: &Code, start: Pc, end: Pc) -> impl Iterator<Item = Instr<'_>> {
    let first = (start < end).then(|| code.decode(start));
    std::iter::successors(first, move |&(_, next)| (next < end).then(|| code.decode(next)))
        .map(|(instr, _)| instr)
}
