//! What is known of each node when it is matched forwards. Facts err on the side of allowing a match.

use super::Result;
use crate::allowance::Allowance;
use crate::ast::{Node, NodeId, Tree};
use crate::char_set::CharSet;
use crate::ir::{Assertion, Guard};

#[derive(Clone, Copy)]
pub struct Facts {
    /// Passes wherever the node can match some text.
    pub consuming: Guard,
    /// Passes wherever it can match the empty string.
    empty: Guard,
    /// In code units.
    pub min_length: u32,
    /// It never consumes anything.
    pub zero_width: bool,
    /// It can only match at position 0.
    pub anchored: bool,
}

impl Facts {
    const EMPTY: Facts = Facts {
        consuming: Guard::NEVER,
        empty: Guard::ALWAYS,
        min_length: 0,
        zero_width: true,
        anchored: false,
    };

    /// The guard for this node followed by something whose guard is `follow`.
    pub fn before(&self, follow: Guard) -> Guard {
        self.consuming | (self.empty & follow)
    }

    fn one_of(ranges: &[(u32, u32)]) -> Facts {
        let consuming = Guard::of(ranges);
        Facts { consuming, empty: Guard::NEVER, min_length: 1, zero_width: false, anchored: false }
    }

    fn then(self, next: Facts) -> Facts {
        Facts {
            consuming: self.before(next.consuming),
            empty: self.empty & next.empty,
            min_length: self.min_length.saturating_add(next.min_length),
            zero_width: self.zero_width && next.zero_width,
            anchored: self.anchored || (self.zero_width && next.anchored),
        }
    }

    fn or(self, other: Facts) -> Facts {
        Facts {
            consuming: self.consuming | other.consuming,
            empty: self.empty | other.empty,
            min_length: self.min_length.min(other.min_length),
            zero_width: self.zero_width && other.zero_width,
            anchored: self.anchored && other.anchored,
        }
    }
}

/// Gives the facts of every node, by index.
pub fn analyse(tree: &Tree, allowance: &mut Allowance<'_>) -> Result<Vec<Facts>> {
    let mut all: Vec<Facts> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        allowance.take(size_of::<Facts>())?;
        let of = |id: &NodeId| all[id.0 as usize];
        all.push(match node {
            &Node::Char(c) => Facts::one_of(&[(c, c)]),
            Node::Set(set) => Facts::one_of(set.ranges()),
            Node::Assert(Assertion::InputStart) => Facts { anchored: true, ..Facts::EMPTY },
            Node::Assert(Assertion::InputEnd) => Facts { empty: Guard::END, ..Facts::EMPTY },
            Node::Assert(Assertion::LineEnd) => {
                Facts { empty: Guard::END | Guard::of(CharSet::line_terminators().ranges()), ..Facts::EMPTY }
            }
            Node::Look(look) if !look.behind && !look.negated => {
                Facts { empty: of(&look.body).before(Guard::ALWAYS), ..Facts::EMPTY }
            }
            Node::Assert(_) | Node::Look(_) => Facts::EMPTY,
            Node::Sequence(terms) => terms.iter().map(of).fold(Facts::EMPTY, Facts::then),
            Node::Alternation(choices) => choices.iter().map(of).reduce(Facts::or).unwrap_or(Facts::EMPTY),
            Node::Capture { body, .. } => of(body),
            Node::Repeat(repeat) if repeat.min == 0 => of(&repeat.body).or(Facts::EMPTY),
            Node::Repeat(repeat) => {
                let body = of(&repeat.body);
                Facts { min_length: body.min_length.saturating_mul(repeat.min), ..body }
            }
            Node::BackReference { .. } => {
                Facts { consuming: Guard::ALWAYS, zero_width: false, ..Facts::EMPTY }
            }
        });
    }
    Ok(all)
}
