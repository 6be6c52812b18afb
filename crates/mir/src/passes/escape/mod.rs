//! Escape analysis and scalar replacement.
//!
//! A cell that is only loaded from, stored to, tested, and stored in other such cells is never made: its
//! words become SSA values, and resume points hold them for a bailout to make it. Any other cell is made
//! as late in its block as it can be, with what has been stored in it by then, so that a constructor's
//! stores need neither barriers nor changes of shape.

mod replace;

use colobus_abi::layout;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dce::{Need, needs};
use crate::{Graph, Op, Test, Value};
use replace::Replacement;

/// Removing one cell can free those that were loaded from it.
const MAX_ROUNDS: usize = 3;

pub fn run(graph: &mut Graph<'_>) -> bool {
    let is_allocation = |graph: &Graph<'_>, value: Value| matches!(graph[value].op, Op::Allocate { .. });
    if !graph.placed().any(|value| is_allocation(graph, value)) {
        return false;
    }
    let mut pinned = FxHashSet::default();
    for _ in 0..MAX_ROUNDS {
        index_by_offset(graph);
        let removable = removable(graph, &pinned);
        let mut attempt = graph.clone();
        match Replacement::run(&mut attempt, &removable) {
            Ok(()) => *graph = attempt,
            Err(conflicts) => pinned.extend(conflicts),
        }
        if removable.is_empty() {
            break;
        }
    }
    true
}

/// Makes a new list's elements at constant indices words like any other.
fn index_by_offset(graph: &mut Graph<'_>) {
    for value in graph.placed().collect::<Vec<_>>() {
        let offset = || {
            let (Op::Allocate { .. }, words) = graph.definition(graph[value].inputs[0]) else { return None };
            let offset =
                graph.as_int32(graph[value].inputs[1])?.checked_mul(8)?.checked_add(layout::LIST_ITEMS)?;
            (16..words.len() as i32 * 8).contains(&offset).then_some(offset)
        };
        let op = match graph[value].op {
            Op::LoadElement { area, ty } => offset().map(|offset| Op::Load { offset, area, ty }),
            Op::StoreElement { area, needs_barrier } => {
                offset().map(|offset| Op::Store { offset, area, needs_barrier })
            }
            _ => None,
        };
        if let Some(op) = op {
            graph[value].op = op;
            graph[value].inputs.remove(1);
        }
    }
}

/// Whether an op's first operand can be a cell that was not made.
fn reads_through(op: Op) -> bool {
    match op {
        Op::Load { .. } | Op::Store { .. } | Op::SetShape { .. } | Op::Refine { .. } => true,
        Op::Guard { test, .. } | Op::Branch { test } => {
            matches!(test, Test::Shape { .. } | Test::Shapes { .. } | Test::Elements(_))
        }
        _ => false,
    }
}

/// The allocations that do not escape.
fn removable(graph: &Graph<'_>, pinned: &FxHashSet<Value>) -> FxHashSet<Value> {
    let allocation =
        |value| Some(graph.origin(value)).filter(|&cell| matches!(graph[cell].op, Op::Allocate { .. }));
    let mut escaped: Vec<_> = pinned.iter().copied().collect();
    let mut contents = FxHashMap::<Value, Vec<(i32, Value)>>::default();
    let mut loaded = FxHashSet::default();
    let needs = needs(graph);
    for user in graph.placed() {
        let op = graph[user].op;
        let inputs = &graph[user].inputs;
        for (index, cell) in
            inputs.iter().enumerate().filter_map(|(index, &input)| Some((index, allocation(input)?)))
        {
            match (op, allocation(inputs[0])) {
                (Op::Load { offset, .. }, _) if needs[user.index()] != Need::Nothing => {
                    _ = loaded.insert((cell, offset))
                }
                (Op::Anchor, _) => {}
                _ if index == 0 && reads_through(op) => {}
                (Op::Store { offset, .. }, Some(holder)) => {
                    contents.entry(holder).or_default().push((offset, cell))
                }
                (Op::Allocate { .. }, _) => contents.entry(user).or_default().push((index as i32 * 8, cell)),
                _ => escaped.push(cell),
            }
        }
    }
    for (&holder, held) in &contents {
        escaped.extend(
            held.iter().filter(|&&(offset, _)| loaded.contains(&(holder, offset))).map(|&(_, cell)| cell),
        );
    }
    let mut removable: FxHashSet<_> =
        graph.placed().filter(|&value| allocation(value) == Some(value)).collect();
    while let Some(cell) = escaped.pop() {
        if removable.remove(&cell) {
            escaped.extend(contents.get(&cell).into_iter().flatten().map(|&(_, held)| held));
        }
    }
    removable
}
