//! Keeps each form of a compilation for the journal.

use colobus_baseline::CodeMap;
use colobus_lir::{Allocation, Function};
use colobus_masm::Assembly;
use colobus_mir::{BlockText, Capture, Graph, Position, Value};
use colobus_vm::journal::{Block, Compilation, Instance, MachineCode, Origin, Row, Stage};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

fn origin((instance, pc): Position) -> Origin {
    Origin { instance, pc }
}

fn machine_code(assembly: &Assembly, origins: impl Iterator<Item = (u32, Option<Origin>)>) -> MachineCode {
    MachineCode { bytes: assembly.bytes[..assembly.data as usize].into(), origins: origins.collect() }
}

pub fn baseline(assembly: &Assembly, map: &CodeMap) -> MachineCode {
    let starts = map.starts().iter().map(|start| (start.offset, Some(origin((0, start.pc)))));
    machine_code(assembly, starts.chain([(map.end, None)]))
}

#[derive(Default)]
pub struct Recorder {
    compilation: Compilation,
    texts: IndexSet<Box<str>, FxBuildHasher>,
    rows: IndexSet<Row, FxBuildHasher>,
    /// Of each node, as of the last pass.
    positions: Vec<Option<Position>>,
}

impl Recorder {
    fn text(&mut self, text: String) -> u32 {
        self.texts.insert_full(text.into()).0 as u32
    }

    fn origin(&self, node: Option<Value>) -> Option<Origin> {
        self.positions[node?.index()].map(origin)
    }

    fn block(&mut self, block: BlockText) -> Block {
        let rows = block.lines.into_iter().map(|line| {
            let text = self.text(line.text);
            let state = line.state.map(|state| self.text(state));
            let row = Row { node: line.node.map(|node| node.0), text, state, origin: self.origin(line.node) };
            self.rows.insert_full(row).0 as u32
        });
        Block {
            rows: rows.collect(),
            id: block.number,
            heading: self.text(block.heading),
            is_cold: block.is_cold,
            successors: block.successors.into(),
        }
    }

    pub fn add_pass(&mut self, pass: &'static str, graph: &Graph<'_>) {
        graph.trace_positions(&mut self.positions);
        let blocks = graph.text(true).into_iter().map(|block| self.block(block)).collect();
        self.compilation.mir.push(Stage { pass, blocks });
    }

    pub fn add_lir(&mut self, function: &Function<'_>, allocation: &Allocation) {
        let blocks = function.text(Some(allocation), true);
        self.compilation.lir = blocks.into_iter().map(|block| self.block(block)).collect();
    }

    pub fn finish(self, capture: &Capture, compiled: &colobus_lir::Compiled) -> Compilation {
        let functions = capture.instances.iter().map(|instance| instance.function.clone());
        let mut instances: Vec<_> = functions.map(|function| Instance { function, call: None }).collect();
        for (index, caller) in (0..).zip(&capture.instances) {
            for (site, &pc) in caller.sites.iter().zip(&caller.code().ic_sites) {
                let callees = site.stubs.iter().filter_map(|stub| stub.inlined);
                for callee in callees {
                    instances[callee].call = Some(origin((index, pc)));
                }
            }
        }
        let origins = compiled.nodes.iter().map(|&(offset, node)| (offset, self.origin(node)));
        Compilation {
            code: machine_code(&compiled.assembly, origins),
            entry: capture.osr.as_ref().map(|osr| osr.pc),
            instances,
            texts: self.texts.into_iter().collect(),
            rows: self.rows.into_iter().collect(),
            ..self.compilation
        }
    }
}
