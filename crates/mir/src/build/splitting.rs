//! Where the edges that meet at an instruction decide what comes next, that is built once for each, so
//! that a predicate's result is not tested again and a polymorphic method is not dispatched on twice.

use colobus_bytecode::{Instr, Pc, Reg};

use super::{Builder, Edge};
use crate::Value;

/// How many instructions may come between finding a method and calling it.
const MAX_COPIED: usize = 10;

impl Builder<'_> {
    /// Groups the edges to the current instruction, and says where the code to build for each group ends.
    /// Gives them back if they had better be merged.
    pub(super) fn split(&self, edges: Vec<Edge>) -> Result<(Vec<Vec<Edge>>, Pc), Vec<Edge>> {
        use Instr::{JumpIfNullish, JumpIfSpecial, JumpIfTruthy, Not, Return};
        let frame = self.frame();
        let value = |edge: &Edge, reg: Reg| edge.registers[frame.code.index_of(reg)];
        let is_telling =
            |value: Value| self.graph.bits(value).is_some() || self.graph.unboxed(value).is_some();
        let is_decided = match frame.instr {
            _ if edges.len() < 2 => return Err(edges),
            Return { .. } => true,
            JumpIfTruthy { value: reg, .. }
            | JumpIfSpecial { value: reg, .. }
            | JumpIfNullish { value: reg, .. }
            | Not { value: reg, .. } => edges.iter().any(|edge| is_telling(value(edge, reg))),
            _ => false,
        };
        if is_decided {
            return Ok((edges.into_iter().map(|edge| vec![edge]).collect(), frame.next));
        }
        let Some((callee, end)) = self.next_call() else { return Err(edges) };
        let known = |edge: &Edge| self.graph.bits(value(edge, callee));
        let is_expected = |edge: &Edge| known(edge).is_some() || self.graph[edge.block].is_cold;
        if !edges.iter().all(is_expected) || edges.iter().all(|edge| known(edge) == known(&edges[0])) {
            return Err(edges);
        }
        let mut groups: Vec<Vec<Edge>> = Vec::new();
        for edge in edges {
            match groups.iter_mut().find(|group| known(&group[0]) == known(&edge)) {
                Some(group) => group.push(edge),
                None => groups.push(vec![edge]),
            }
        }
        Ok((groups, end))
    }

    /// The callee of a call that comes soon, with no way in or out before it, and the instruction after that.
    fn next_call(&self) -> Option<(Reg, Pc)> {
        let frame = self.frame();
        let mut written = Vec::new();
        let mut pc = frame.pc;
        for _ in 0..MAX_COPIED {
            let (instr, next) = frame.code.decode(pc);
            let mut jumps = false;
            instr.for_each_target(|_| jumps = true);
            match instr {
                _ if jumps || !instr.op().info().falls_through || frame.pending.contains_key(&pc) => {
                    return None;
                }
                Instr::Call { callee, .. } | Instr::CallMethod { callee, .. } => {
                    return (!written.contains(&callee)).then_some((callee, next));
                }
                Instr::New { .. } | Instr::LoopHead { .. } | Instr::Suspend { .. } | Instr::Resume { .. } => {
                    return None;
                }
                _ => written.extend(instr.output()),
            }
            pc = next;
        }
        None
    }
}
