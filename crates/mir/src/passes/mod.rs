//! The passes. Any of them can be left out.

mod assertions;
mod barriers;
mod dce;
mod escape;
mod gvn;
mod licm;
mod phis;
mod ranges;
mod sink;
mod truncate;
mod vectorize;
mod words;

use crate::Graph;

pub struct Pass {
    pub name: &'static str,
    /// Says whether it may have changed anything.
    run: fn(&mut Graph<'_>) -> bool,
}

const GVN: Pass = Pass { name: "gvn", run: gvn::run };
const PHIS: Pass = Pass { name: "phis", run: phis::run };
const DCE: Pass = Pass { name: "dce", run: dce::run };
const ESCAPE: Pass = Pass { name: "escape", run: escape::run };
const LICM: Pass = Pass { name: "licm", run: licm::run };
const TRUNCATE: Pass = Pass { name: "truncate", run: truncate::run };
const WORDS: Pass = Pass { name: "words", run: words::run };
const SINK: Pass = Pass { name: "sink", run: sink::run };
const RANGES: Pass = Pass { name: "ranges", run: ranges::run };
const VECTORIZE: Pass = Pass { name: "vectorize", run: vectorize::run };
/// Runs only with `--check-inferences`.
pub const ASSERTIONS: Pass = Pass { name: "assertions", run: assertions::run };
const BARRIERS: Pass = Pass { name: "barriers", run: barriers::run };

/// In the order in which they run.
pub const PASSES: &[Pass] = &[
    PHIS, GVN, ESCAPE, PHIS, WORDS, GVN, LICM, GVN, TRUNCATE, GVN, ASSERTIONS, RANGES, SINK, DCE, VECTORIZE,
    BARRIERS,
];

/// Runs the passes that `is_enabled` picks, and shows the graph to `observe` after each.
pub fn optimize(
    graph: &mut Graph<'_>,
    is_enabled: impl Fn(&str) -> bool,
    mut observe: impl FnMut(&'static str, &Graph<'_>),
) {
    let mut is_numbered = false;
    for pass in PASSES.iter().filter(|pass| is_enabled(pass.name)) {
        let is_gvn = pass.name == GVN.name;
        if !(is_gvn && is_numbered) {
            let has_changed = (pass.run)(graph);
            is_numbered = is_gvn || is_numbered && !has_changed;
            observe(pass.name, graph);
        }
    }
}
