//! The parsed pattern.
//!
//! Flags are already applied: a set holds exactly the characters that it matches, case variants
//! included. A node comes after its children in the arena, so that neither analysing nor dropping a
//! tree recurses.

use std::ops::{Index, Range};

use crate::GroupName;
use crate::char_set::CharSet;
use crate::ir::{Assertion, Case};

/// The limit on a tree's nodes and character ranges together, and on a program's instructions.
pub const MAX_SIZE: usize = 1 << 21;

#[derive(Clone, Copy)]
pub struct NodeId(pub u32);

pub enum Node {
    /// A code point under `u` or `v`, and otherwise a code unit.
    Char(u32),
    Set(CharSet),
    Assert(Assertion),
    Sequence(Vec<NodeId>),
    Alternation(Vec<NodeId>),
    Capture {
        group: u32,
        body: NodeId,
    },
    Look(Look),
    Repeat(Repeat),
    BackReference {
        to: Reference,
        case: Case,
    },
}

pub struct Look {
    pub body: NodeId,
    pub behind: bool,
    pub negated: bool,
    /// The capture groups inside the body.
    pub groups: Range<u32>,
}

pub struct Repeat {
    pub body: NodeId,
    pub min: u32,
    /// [`crate::ir::UNBOUNDED`] if there is none.
    pub max: u32,
    pub greedy: bool,
    /// The capture groups inside the body.
    pub groups: Range<u32>,
}

pub enum Reference {
    Group(u32),
    /// An index into [`Tree::names`].
    Name(usize),
}

pub struct Tree {
    pub nodes: Vec<Node>,
    pub root: NodeId,
    /// Counts the whole match as group 0.
    pub capture_count: u32,
    pub names: Vec<GroupName>,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}
