//! Which instruction each node came from, for listings. Nodes themselves do not say.

use colobus_bytecode::Pc;

use crate::{Graph, Value};

/// An instance, and an instruction of its function.
pub type Position = (u32, Pc);

impl Graph<'_> {
    /// Says where the nodes that are added from now on come from.
    pub(crate) fn mark(&mut self, position: Option<Position>) {
        if self.capture.is_listed {
            self.marks.push((Value(self.node_count() as u32), position));
        }
    }

    /// Brings a table of each node's position up to date. A node that a pass made takes that of its resume
    /// point, or else of the node after it, which is the one that it was made for.
    pub fn trace_positions(&self, positions: &mut Vec<Option<Position>>) {
        let marked =
            |index: usize| self.marks[..self.marks.partition_point(|mark| mark.0.index() <= index)].last()?.1;
        positions.extend((positions.len()..self.node_count()).map(marked));
        let mut next = None;
        for value in self.placed().rev() {
            let resumed =
                self[value].resume.map(|resume| (self.point(resume).instance, self.point(resume).pc));
            next = positions[value.index()].or(resumed).or(next);
            positions[value.index()] = next;
        }
    }
}
