//! Makes a BigInt again after the loop that computes it, so that the loop need not make it at all.

use rustc_hash::FxHashMap;

use crate::cfg::Cfg;
use crate::{Block, Graph, Op, Value};

pub fn run(graph: &mut Graph<'_>) -> bool {
    let is_bigint = |value: Value| matches!(graph.definition(value).0, Op::NewBigInt { .. });
    let mut uses = Vec::new();
    for user in graph.placed() {
        uses.extend(
            (0..).zip(&graph[user].inputs).filter(|&(_, &it)| is_bigint(it)).map(|(index, _)| (user, index)),
        );
    }
    if uses.is_empty() {
        return false;
    }
    let cfg = Cfg::new(graph);
    let mut copies = FxHashMap::default();
    for (user, index) in uses {
        let bigint = graph.origin(graph[user].inputs[index]);
        if let Some(block) = first_outside(graph, &cfg, bigint, user) {
            let op = graph[bigint].op;
            let word = graph[bigint].inputs[0];
            graph[user].inputs[index] =
                *copies.entry((bigint, block)).or_insert_with(|| graph.prepend(block, op, &[word]));
        }
    }
    !copies.is_empty()
}

/// The first block on the way to a use that is past all the definition's loops that the use is past.
fn first_outside(graph: &Graph<'_>, cfg: &Cfg, value: Value, user: Value) -> Option<Block> {
    let defined = cfg.position(graph[value].block?);
    let used = graph[user].block?;
    let left = cfg
        .loops
        .iter()
        .rfind(|it| it.blocks.contains(&defined) && !it.blocks.contains(&cfg.position(used)))?;
    cfg.dominators(used).take_while(|&block| cfg.position(block) >= left.blocks.end).last()
}
