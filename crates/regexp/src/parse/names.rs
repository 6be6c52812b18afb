//! Group names: their spelling, when one may be repeated, and references to them.

use colobus_unicode::{ID_CONTINUE, ID_START};
use rustc_hash::FxHashMap;

use super::{Parser, Result};
use crate::ast::{Node, NodeId, Reference};
use crate::{Error, GroupName};

/// A generous guess at what a group's name, or a reference to one, adds to the tables.
const NAME_BYTES: usize = 160;

#[derive(Default)]
pub struct Names {
    declared: Vec<GroupName>,
    by_name: FxHashMap<String, Declaration>,
    /// The disjunctions around the parser's offset, outermost first.
    open: Vec<Disjunction>,
    /// References wait for the end of the pattern, because one may come before its group.
    references: Vec<PendingReference>,
}

struct Declaration {
    /// An index into `declared`.
    index: usize,
    /// Where the latest group with this name stands.
    offset: usize,
}

struct Disjunction {
    start: usize,
    alternative_start: usize,
}

struct PendingReference {
    name: String,
    node: NodeId,
    offset: usize,
}

impl Names {
    pub fn open_disjunction(&mut self, start: usize) {
        self.open.push(Disjunction { start, alternative_start: start });
    }

    pub fn next_alternative(&mut self, start: usize) {
        if let Some(innermost) = self.open.last_mut() {
            innermost.alternative_start = start;
        }
    }

    pub fn close_disjunction(&mut self) {
        self.open.pop();
    }

    /// Records a named group, unless an earlier one of that name might take part in the same match.
    ///
    /// It is enough to look at the latest: a `|` that parts it from this group, or from those before
    /// it, also parts them from each other.
    fn declare(&mut self, name: String, group: u32, offset: usize) -> bool {
        let Some(earlier) = self.by_name.get_mut(&name) else {
            self.by_name.insert(name.clone(), Declaration { index: self.declared.len(), offset });
            self.declared.push(GroupName { name, groups: vec![group] });
            return true;
        };
        let around_both = self.open.partition_point(|open| open.start <= earlier.offset) - 1;
        let parted = earlier.offset < self.open[around_both].alternative_start;
        earlier.offset = offset;
        self.declared[earlier.index].groups.push(group);
        parted
    }

    /// Points each reference among `nodes` at its name.
    pub fn finish(self, nodes: &mut [Node]) -> Result<Vec<GroupName>> {
        for PendingReference { name, node, offset } in self.references {
            let Some(declaration) = self.by_name.get(&name) else {
                return Err(Error::Syntax { message: "Invalid named capture referenced", offset });
            };
            if let Some(Node::BackReference { to, .. }) = nodes.get_mut(node.0 as usize) {
                *to = Reference::Name(declaration.index);
            }
        }
        Ok(self.declared)
    }
}

impl Parser<'_, '_> {
    /// Reads the `name>` of `(?<name>`.
    #[inline(never)]
    pub(super) fn declare_name(&mut self, group: u32) -> Result<()> {
        let offset = self.offset;
        let name = self.group_name()?;
        self.allowance.take(NAME_BYTES)?;
        if self.names.declare(name, group, offset) {
            Ok(())
        } else {
            self.fail("Duplicate capture group name")
        }
    }

    /// Reads the `<name>` of `\k<name>`.
    pub(super) fn named_reference(&mut self) -> Result<NodeId> {
        if !self.eat("<") {
            return self.fail("Invalid named reference");
        }
        let name = self.group_name()?;
        self.allowance.take(NAME_BYTES)?;
        let node = self.add(Node::BackReference { to: Reference::Name(0), case: self.case() })?;
        self.names.references.push(PendingReference { name, node, offset: self.offset });
        Ok(node)
    }

    fn group_name(&mut self) -> Result<String> {
        let mut name = String::new();
        while name.is_empty() || !self.eat(">") {
            self.allowance.take(2)?;
            let code_point = if self.eat("\\u") {
                Some(self.unicode_escape().map_or_else(|| self.fail("Invalid Unicode escape"), Ok)?)
            } else {
                self.read_char(true)
            };
            match code_point.and_then(char::from_u32) {
                Some(c) if is_name_char(c, name.is_empty()) => name.push(c),
                _ => return self.fail("Invalid capture group name"),
            }
        }
        Ok(name)
    }
}

fn is_name_char(c: char, first: bool) -> bool {
    match c {
        '$' | '_' => true,
        '\u{200C}' | '\u{200D}' => !first,
        _ if c.is_ascii() => c.is_ascii_alphabetic() || c.is_ascii_digit() && !first,
        _ if first => ID_START.contains(c.into()),
        _ => ID_CONTINUE.contains(c.into()),
    }
}
