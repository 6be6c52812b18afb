//! Checks what every pass may assume, and must keep true:
//!
//! 1. A block's last node, and no other, ends it. Its successors list it as a predecessor.
//! 2. Only a `Jump` leads to a block with parameters or several predecessors, and it passes a value of
//!    each parameter's representation.
//! 3. Each block comes after its predecessors, but for a loop's one latch, which its header dominates.
//! 4. Operands have the number and the representations that their op's row gives.
//! 5. Every use, in a node or in a resume point, is dominated by its definition.
//! 6. A node that can bail out resumes before its instruction, and a call within it.
//! 7. Only resume points use a node that is in no block, and then it floats, is recoverable, or is a
//!    cell whose words they hold.

use crate::cfg::Cfg;
use crate::{Block, Graph, Mode, Op, Resume, Value};

struct Verifier<'a> {
    graph: &'a Graph<'a>,
    cfg: Cfg,
    /// Whether each value's definition has been passed.
    is_defined: Vec<bool>,
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.into()) }
}

impl Graph<'_> {
    pub fn verify(&self) -> Result<(), String> {
        let mut verifier =
            Verifier { graph: self, cfg: Cfg::new(self), is_defined: vec![false; self.node_count()] };
        self.order.iter().enumerate().try_for_each(|(position, &block)| {
            verifier.block(block).map_err(|problem| format!("bb{position}: {problem}"))
        })
    }
}

impl Verifier<'_> {
    fn block(&mut self, block: Block) -> Result<(), String> {
        let graph = self.graph;
        let data = &self.graph[block];
        self.edges(block)?;
        for param in &data.params {
            self.is_defined[param.index()] = true;
        }
        for (index, &value) in data.nodes.iter().enumerate() {
            let op = graph[value].op;
            require(
                op.info().is_end == (index + 1 == data.nodes.len()),
                "the block does not end at its last node",
            )?;
            self.node(block, value)
                .map_err(|problem| format!("node {index}, {}: {problem}", graph.show_op(op)))?;
            self.is_defined[value.index()] = true;
        }
        Ok(())
    }

    fn edges(&self, block: Block) -> Result<(), String> {
        let graph = self.graph;
        let end = &self.graph[self.graph.end(block)];
        graph[block].successors.iter().try_for_each(|&successor| {
            let target = &graph[successor];
            require(target.predecessors.contains(&block), "a successor does not list the block")?;
            if !self.cfg.precedes(block, successor) {
                let is_latch = target.predecessors[1..] == [block] && self.cfg.dominates(successor, block);
                require(is_latch, "an edge goes backwards, but not from a latch")?;
            }
            let reprs = |values: &[Value]| values.iter().map(|&value| graph.repr(value)).collect::<Vec<_>>();
            match end.op {
                Op::Jump => {
                    require(reprs(&end.inputs) == reprs(&target.params), "arguments do not match parameters")
                }
                _ => {
                    require(target.params.is_empty() && target.predecessors.len() == 1, "an edge is critical")
                }
            }
        })
    }

    fn node(&self, block: Block, value: Value) -> Result<(), String> {
        let graph = self.graph;
        let node = &self.graph[value];
        let info = node.op.info();
        require(node.block == Some(block) && !info.is_floating, "it does not belong in the block")?;
        let fixed = info.operands.len() - usize::from(info.has_list);
        require(
            node.inputs.len() == fixed || info.has_list && node.inputs.len() > fixed,
            "wrong number of operands",
        )?;
        for (index, &input) in node.inputs.iter().enumerate() {
            let expected = info.operands[index.min(info.operands.len() - 1)];
            require(
                expected.is_none_or(|repr| repr == graph.repr(input)),
                "an operand has the wrong representation",
            )?;
            self.available(block, input, None)?;
        }
        let mode = node.resume.map(|resume| graph.point(resume).mode);
        require(
            info.is_exit == (mode == Some(Mode::Before)),
            "a bailout needs a resume point before its instruction",
        )?;
        require(
            info.is_call == matches!(mode, Some(Mode::During(_))),
            "a call needs a resume point within its instruction",
        )?;
        node.resume.iter().try_for_each(|&resume| {
            graph.resumed_values(resume).try_for_each(|value| self.available(block, value, Some(resume)))
        })
    }

    fn available(&self, block: Block, value: Value, resume: Option<Resume>) -> Result<(), String> {
        let node = &self.graph[value];
        let is_virtual = |resume| self.graph.point(resume).virtuals.iter().any(|(cell, _)| *cell == value);
        if resume.is_some_and(is_virtual) {
            return Ok(());
        } else if let Some(home) = node.block {
            return require(
                self.is_defined[value.index()] && self.cfg.dominates(home, block),
                "a use is not dominated",
            );
        }
        let info = node.op.info();
        require(
            info.is_floating || resume.is_some() && info.is_recoverable,
            &format!("a removed {} is used", info.name),
        )?;
        node.inputs.iter().try_for_each(|&input| self.available(block, input, resume))
    }
}
