//! Unboxes the block parameters that are BigInts of one word.
//!
//! A loop's variable may start as anything, which is then guarded before the loop, as a speculation.

use std::collections::BTreeMap;

use colobus_abi::{BigIntSize, Types};

use super::phis::{Phi, boxed_phis};
use crate::graph::At;
use crate::{Blame, Block, Graph, Op, Resume, Test, Type, Value};

/// The parameters to unbox, each with whether it is signed.
type Words = BTreeMap<Value, (Phi, bool)>;

pub fn run(graph: &mut Graph<'_>) -> bool {
    if !graph.placed().any(|value| matches!(graph[value].op, Op::NewBigInt { .. })) {
        return false;
    }
    let mut words = fed_by_words(graph);
    loop {
        let misfits = words.values().filter(|&&(phi, is_signed)| !fits(graph, &words, phi, is_signed));
        let misfits: Vec<_> = misfits.map(|(phi, _)| phi.value).collect();
        if misfits.is_empty() {
            break;
        }
        for misfit in &misfits {
            words.remove(misfit);
        }
    }
    for &(phi, is_signed) in words.values() {
        let word = graph.add_param(phi.block, Type::RAW);
        graph[phi.block].params.swap_remove(phi.index);
        let bigint = graph.prepend(phi.block, Op::NewBigInt { is_signed }, &[word]);
        graph.replace(phi.value, bigint);
    }
    graph.resolve_all();
    for &(phi, is_signed) in words.values() {
        pass_words(graph, phi, BigIntSize::word(is_signed));
    }
    !words.is_empty()
}

fn signedness(graph: &Graph<'_>, words: &Words, value: Value) -> Option<bool> {
    match graph.definition(value).0 {
        Op::NewBigInt { is_signed } => Some(is_signed),
        _ => words.get(&graph.origin(value)).map(|&(_, is_signed)| is_signed),
    }
}

/// The parameters whose last argument, which for a loop is that of the next turn, or else any, is a word.
fn fed_by_words(graph: &Graph<'_>) -> Words {
    let phis = boxed_phis(graph);
    let mut words = Words::default();
    loop {
        let count = words.len();
        for &phi in &phis {
            let fed =
                graph.incoming(phi.block, phi.index).filter_map(|it| signedness(graph, &words, it)).last();
            if let Some(is_signed) = fed {
                words.insert(phi.value, (phi, is_signed));
            }
        }
        if words.len() == count {
            return words;
        }
    }
}

/// Where to resume if a guess about what enters a loop from this block is wrong.
fn speculation(graph: &Graph<'_>, from: Block) -> Option<Resume> {
    graph[from].loop_entry.filter(|_| graph.capture.caution.loop_types == 0)
}

fn fits(graph: &Graph<'_>, words: &Words, phi: Phi, is_signed: bool) -> bool {
    graph[phi.block].predecessors.iter().zip(graph.incoming(phi.block, phi.index)).all(|(&from, value)| {
        let may_be = speculation(graph, from).is_some() && graph.types(value).intersects(Types::BIGINT);
        signedness(graph, words, value) == Some(is_signed)
            || graph.has_size(value, BigIntSize::word(is_signed)).unwrap_or(may_be)
    })
}

fn pass_words(graph: &mut Graph<'_>, phi: Phi, size: BigIntSize) {
    for from in graph[phi.block].predecessors.clone() {
        let jump = graph.end(from);
        let mut bigint = graph[jump].inputs[phi.index];
        if graph.has_size(bigint, size).is_none() {
            let resume = speculation(graph, from).map(|resume| graph.blamed(resume, Blame::LoopTypes));
            for test in [Test::Is(Types::BIGINT), Test::BigIntSize(size)] {
                bigint = graph.emit(At { block: from, resume }, Op::Guard { test, sense: true }, &[bigint]);
            }
        }
        graph[jump].inputs[phi.index] =
            graph.emit(At { block: from, resume: None }, Op::BigIntToWord, &[bigint]);
    }
}
