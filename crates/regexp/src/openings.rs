//! The ways in which a match can open, looked for all at once.
//!
//! Where the first character of a match is a common one, most of a search goes on attempts that fail at the second.
//! This is the Shift-And method instead: a word has a bit for each character of each opening, which says that the text so
//! far ends with that much of it. Passing over a character is then a shift and a mask, and takes no branch.

use crate::Input;
use crate::ast::{Node, NodeId, Tree};
use crate::matcher::SCANNED_UNITS;

/// Each opening has a byte of the word, which it shares if there are more than this.
const LANES: usize = 8;
const MAX_LENGTH: usize = 8;
const MAX_OPENINGS: usize = 24;
const MAX_DEPTH: usize = 8;
const LANE_STARTS: u64 = u64::MAX / 0xff;

/// A character is telling if it has no more forms than this, and an opening needs so many of those.
const MAX_TELLING_MEMBERS: u32 = 6;
const MIN_TELLING: usize = 3;
/// With less input than this left, attempts are as quick.
const MIN_INPUT: usize = 48;

/// A long text is scanned in blocks of a few parts, each of so many units.
const PARTS: usize = 4;
const PART: usize = 64;
const BLOCK: usize = PARTS * PART;

#[derive(Debug)]
pub struct Openings {
    /// The bits that each Latin-1 unit keeps, and last those that any other does.
    masks: [u64; 257],
    length: usize,
}

/// The characters that one way through the pattern starts with, each as a node.
#[derive(Clone, Default)]
struct Opening {
    characters: Vec<NodeId>,
    /// What comes next is not known.
    is_cut: bool,
}

impl Opening {
    fn is_done(&self) -> bool {
        self.is_cut || self.characters.len() == MAX_LENGTH
    }
}

/// The ranges of a node that is one character.
fn ranges(tree: &Tree, id: NodeId) -> impl Iterator<Item = (u32, u32)> {
    let (single, ranges) = match &tree[id] {
        &Node::Char(c) => (Some((c, c)), &[][..]),
        Node::Set(set) => (None, set.ranges()),
        _ => unreachable!("an opening is made of characters"),
    };
    single.into_iter().chain(ranges.iter().copied())
}

fn cut(openings: &mut [Opening]) {
    for opening in openings {
        opening.is_cut = true;
    }
}

/// Takes each opening through a node.
fn extend(tree: &Tree, id: NodeId, is_unicode: bool, depth: usize, openings: &mut Vec<Opening>) {
    match &tree[id] {
        _ if depth == MAX_DEPTH => cut(openings),
        // Such a character may take two units.
        Node::Char(_) | Node::Set(_) if is_unicode && ranges(tree, id).any(|(_, last)| last >= 0xd800) => {
            cut(openings)
        }
        Node::Char(_) | Node::Set(_) => {
            for opening in openings.iter_mut().filter(|opening| !opening.is_done()) {
                opening.characters.push(id);
            }
        }
        Node::Assert(_) | Node::Look(_) => {}
        Node::Capture { body, .. } => extend(tree, *body, is_unicode, depth + 1, openings),
        Node::Sequence(terms) => {
            for &term in terms {
                if openings.iter().all(Opening::is_done) {
                    break;
                }
                extend(tree, term, is_unicode, depth + 1, openings);
            }
        }
        Node::Alternation(choices) if openings.len() * choices.len() <= MAX_OPENINGS => {
            let mut all = Vec::new();
            for &choice in choices {
                let mut taken = openings.clone();
                extend(tree, choice, is_unicode, depth + 1, &mut taken);
                all.append(&mut taken);
                if all.len() > MAX_OPENINGS {
                    return cut(openings);
                }
            }
            *openings = all;
        }
        Node::Repeat(repeat) if repeat.min > 0 => {
            extend(tree, repeat.body, is_unicode, depth + 1, openings);
            cut(openings);
        }
        Node::Alternation(_) | Node::Repeat(_) | Node::BackReference { .. } => cut(openings),
    }
}

impl Openings {
    /// `None` unless they start with common characters, and go on to rule out most of those.
    pub fn of(tree: &Tree, is_unicode: bool) -> Option<Openings> {
        let mut openings = vec![Opening::default()];
        extend(tree, tree.root, is_unicode, 0, &mut openings);
        let length = openings.iter().map(|opening| opening.characters.len()).min()?;
        let is_telling = |&&id: &&NodeId| {
            ranges(tree, id).map(|(first, last)| last - first + 1).sum::<u32>() <= MAX_TELLING_MEMBERS
        };
        let tells =
            |opening: &Opening| opening.characters[..length].iter().filter(is_telling).count() >= MIN_TELLING;
        if !openings.iter().all(tells) {
            return None;
        }
        let mut masks = [0; 257];
        for (number, opening) in openings.iter().enumerate() {
            for (place, &id) in opening.characters[..length].iter().enumerate() {
                for (first, last) in ranges(tree, id) {
                    for mask in &mut masks[first.min(256) as usize..=last.min(256) as usize] {
                        *mask |= 1 << (number % LANES * MAX_LENGTH + place);
                    }
                }
            }
        }
        let common_starts = (b'a'..=b'z').filter(|&letter| masks[usize::from(letter)] & LANE_STARTS != 0);
        (common_starts.count() >= 2).then_some(Openings { masks, length })
    }

    /// The first position from `start` on at which a match may start, or an earlier one if `is_stopped`.
    #[inline(never)]
    pub fn first_start(
        &self,
        input: Input<'_>,
        start: usize,
        mut is_stopped: impl FnMut() -> bool,
    ) -> Option<usize> {
        if input.len().saturating_sub(start) < MIN_INPUT {
            return Some(start);
        }
        let mut state = 0;
        for from in (start..input.len()).step_by(SCANNED_UNITS) {
            let step = from..input.len().min(from + SCANNED_UNITS);
            let found = match input {
                Input::Latin1(text) => self.scan(&text[step], &mut state),
                Input::Utf16(text) => self.scan(&text[step], &mut state),
            };
            match found {
                Some(last) => return Some(from + last + 1 - self.length),
                None if is_stopped() => return Some(start),
                None => {}
            }
        }
        None
    }

    #[inline]
    fn step<U: Into<usize>>(&self, bits: u64, unit: U) -> u64 {
        (bits << 1 | LANE_STARTS) & self.masks[unit.into().min(256)]
    }

    fn lane_ends(&self) -> u64 {
        LANE_STARTS << (self.length - 1)
    }

    /// The first unit at which an opening ends. Where those are rare, most of the text is passed over in blocks.
    #[inline]
    fn scan<U: Copy + Into<usize>>(&self, text: &[U], state: &mut u64) -> Option<usize> {
        let (near, far) = text.split_at(text.len().min(BLOCK));
        if let Some(found) = self.scan_in_order(near, state) {
            return Some(found);
        }
        let (blocks, _) = far.as_chunks::<BLOCK>();
        let mut passed = near.len();
        for block in blocks {
            let Some(after) = self.pass_over(block, *state) else { break };
            *state = after;
            passed += BLOCK;
        }
        self.scan_in_order(&text[passed..], state).map(|found| passed + found)
    }

    #[inline]
    fn scan_in_order<U: Copy + Into<usize>>(&self, text: &[U], state: &mut u64) -> Option<usize> {
        let mut bits = *state;
        let found = text.iter().position(|&unit| {
            bits = self.step(bits, unit);
            bits & self.lane_ends() != 0
        });
        *state = bits;
        found
    }

    /// The state after a block, if no opening ends in it. Each step waits for the one before, so the block's parts
    /// are stepped through together. A state depends only on the last few units, from which each part starts.
    #[inline]
    fn pass_over<U: Copy + Into<usize>>(&self, block: &[U; BLOCK], state: u64) -> Option<u64> {
        let mut states = [state; PARTS];
        for (part, bits) in states.iter_mut().enumerate().skip(1) {
            let before = &block[part * PART - MAX_LENGTH..part * PART];
            *bits = before.iter().fold(0, |bits, &unit| self.step(bits, unit));
        }
        let mut seen = 0;
        for index in 0..PART {
            for (part, bits) in states.iter_mut().enumerate() {
                *bits = self.step(*bits, block[part * PART + index]);
                seen |= *bits;
            }
        }
        (seen & self.lane_ends() == 0).then_some(states[PARTS - 1])
    }
}
