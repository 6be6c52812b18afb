//! Fixed text that every match contains. Looking for it takes a fraction of the time that attempts do,
//! and rules out all of the input, or all that lies too far before it.

use memchr::memmem::Finder;

use crate::Input;
use crate::ast::{Node, Tree};
use crate::ir::{Assertion, UNBOUNDED};
use crate::matcher::{MAX_NEEDLE, SCANNED_UNITS, find_units};

/// With less input than this left, attempts are as quick.
const MIN_INPUT: usize = 24;

#[derive(Debug)]
pub struct Landmark {
    units: Vec<u16>,
    /// `None` if Latin-1 cannot spell it.
    latin1: Option<Finder<'static>>,
    /// The most code units that a match has before it.
    max_offset: u32,
}

/// The most code units that each node consumes, by index.
fn max_lengths(tree: &Tree, is_unicode: bool) -> Vec<u32> {
    let mut all: Vec<u32> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        all.push(match node {
            Node::Char(_) | Node::Set(_) => 1 + u32::from(is_unicode),
            Node::Assert(_) | Node::Look(_) => 0,
            Node::Sequence(terms) => terms.iter().map(|id| all[id.0 as usize]).fold(0, u32::saturating_add),
            Node::Alternation(choices) => choices.iter().map(|id| all[id.0 as usize]).max().unwrap_or(0),
            Node::Capture { body, .. } => all[body.0 as usize],
            Node::Repeat(repeat) => all[repeat.body.0 as usize].saturating_mul(repeat.max),
            Node::BackReference { .. } => UNBOUNDED,
        });
    }
    all
}

/// The most code units in a match, if there is such a number and every match ends where the input does.
pub fn tail_length(tree: &Tree, is_unicode: bool) -> Option<u32> {
    let mut pending = vec![tree.root];
    while let Some(id) = pending.pop() {
        match &tree[id] {
            Node::Assert(Assertion::InputEnd) => {}
            Node::Sequence(terms) => pending.push(*terms.last()?),
            Node::Alternation(choices) => pending.extend(choices),
            Node::Capture { body, .. } => pending.push(*body),
            _ => return None,
        }
    }
    Some(max_lengths(tree, is_unicode)[tree.root.0 as usize]).filter(|&length| length != UNBOUNDED)
}

impl Landmark {
    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// The longest run of characters in the pattern that is neither optional nor repeated.
    pub fn of(tree: &Tree, is_unicode: bool) -> Option<Landmark> {
        let max_lengths = max_lengths(tree, is_unicode);
        let mut best = (Vec::new(), 0);
        let mut run = (Vec::new(), 0);
        let mut pending = vec![tree.root];
        let mut offset = 0u32;
        while let Some(id) = pending.pop() {
            match tree[id] {
                Node::Sequence(ref terms) => pending.extend(terms.iter().rev()),
                Node::Capture { body, .. } => pending.push(body),
                Node::Char(c @ ..=0xffff) if run.0.len() < MAX_NEEDLE => {
                    run.0.push(c as u16);
                    offset = offset.saturating_add(1);
                    if run.0.len() > best.0.len() {
                        best = run.clone();
                    }
                }
                _ => {
                    offset = offset.saturating_add(max_lengths[id.0 as usize]);
                    run = (Vec::new(), offset);
                }
            }
        }
        let (units, max_offset) = Some(best).filter(|(units, _)| !units.is_empty())?;
        let bytes: Option<Vec<u8>> = units.iter().map(|&unit| unit.try_into().ok()).collect();
        Some(Landmark { units, latin1: bytes.map(|bytes| Finder::new(&bytes).into_owned()), max_offset })
    }

    /// The first position from `start` on at which a match may start, or an earlier one if `is_stopped`.
    #[inline]
    pub fn first_start(
        &self,
        input: Input<'_>,
        start: usize,
        mut is_stopped: impl FnMut() -> bool,
    ) -> Option<usize> {
        if input.len().saturating_sub(start) < MIN_INPUT {
            return Some(start);
        }
        let mut from = start;
        let offset = loop {
            let end = input.len().min(from + SCANNED_UNITS + self.units.len());
            let found = match input {
                Input::Latin1(text) => self.latin1.as_ref()?.find(&text[from..end]),
                Input::Utf16(text) => find_units(&text[from..end], &self.units),
            };
            match found {
                Some(offset) => break from - start + offset,
                None if end == input.len() => return None,
                None if is_stopped() => return Some(start),
                None => from += SCANNED_UNITS,
            }
        };
        Some(start + offset.saturating_sub(self.max_offset as usize))
    }
}
