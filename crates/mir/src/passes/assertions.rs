//! For `--check-inferences`: before each use of a value, asserts the type and the range that the
//! optimizer takes it to have there.

use colobus_abi::{Compare, Types};
use rustc_hash::FxHashSet;

use super::dce::{Need, needs};
use super::ranges::{Interval, Ranges};
use crate::graph::At;
use crate::{Graph, Op, Repr, Test, Value};

pub fn run(graph: &mut Graph<'_>) -> bool {
    let ranges = Ranges::new(graph);
    let needs = needs(graph);
    let is_computed = |value: Value| needs[value.index()] == Need::Value;
    let mut claims = vec![Vec::new(); graph.node_count()];
    for &block in &graph.order {
        let mut seen = FxHashSet::default();
        for &user in graph[block].nodes.iter().filter(|&&user| is_computed(user)) {
            // What is tested for success may be no value at all.
            if let Op::Guard { test: Test::Succeeded, .. } | Op::Branch { test: Test::Succeeded } =
                graph[user].op
            {
                continue;
            }
            let inputs = graph[user].inputs.iter().copied();
            for input in inputs
                .filter(|&input| is_computed(input) && graph.bits(input).is_none() && seen.insert(input))
            {
                let range = (graph.repr(input) == Repr::Int32).then(|| ranges.at(graph, input, block));
                claims[user.index()].push((input, range));
            }
        }
    }
    for block in graph.order.clone() {
        for user in std::mem::take(&mut graph[block].nodes) {
            for &(input, range) in &claims[user.index()] {
                assert(graph, At { block, resume: None }, input, range);
            }
            graph.place(user, block);
        }
    }
    true
}

fn assert(graph: &mut Graph<'_>, at: At, value: Value, range: Option<Interval>) {
    let types = graph.types(value);
    if graph.repr(value) == Repr::Value && types != Types::ANY {
        graph.append(at, Op::Assert { test: Test::Is(types) }, &[value]);
    }
    let Some(Interval { min, max }) = range.filter(|&range| range != Interval::INT32) else { return };
    for (compare, bound) in [(Compare::GreaterEqual, min), (Compare::LessEqual, max)] {
        let bound = graph.int32(bound as i32);
        graph.append(at, Op::Assert { test: Test::Int32(compare) }, &[value, bound]);
    }
}
