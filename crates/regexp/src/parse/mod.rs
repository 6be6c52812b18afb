//! Pattern text to a tree, by recursive descent: disjunctions, quantifiers and groups.
//!
//! <https://tc39.es/ecma262/#sec-patterns>, and without `u` or `v`
//! <https://tc39.es/ecma262/#sec-regular-expressions-patterns>.

mod class;
mod escape;
mod names;

use crate::allowance::Allowance;
use crate::ast::{Look, MAX_SIZE, Node, NodeId, Repeat, Tree};
use crate::char_set::CharSet;
use crate::error::Error;
use crate::flags::Flags;
use crate::ir::{Assertion, Case, UNBOUNDED};
use crate::unicode::{self, case};
use names::Names;

type Result<T> = std::result::Result<T, Error>;

pub fn check(pattern: &[u16], flags: Flags, allowance: &mut Allowance<'_>) -> Result<()> {
    Parser::new(pattern, flags, allowance, false).pattern().map(drop)
}

pub fn parse(pattern: &[u16], flags: Flags, allowance: &mut Allowance<'_>) -> Result<Tree> {
    Parser::new(pattern, flags, allowance, true).pattern()
}

struct Parser<'a, 'b> {
    source: &'a [u16],
    offset: usize,
    /// The flags in force here, modifiers applied.
    flags: Flags,
    allowance: &'a mut Allowance<'b>,
    /// When only checking syntax, no node is kept and no costly set is computed.
    building: bool,
    nodes: Vec<Node>,
    /// Nodes and ranges made so far.
    size: usize,
    /// The number of the next capture group.
    next_group: u32,
    census: Option<Census>,
    names: Names,
}

/// What the whole pattern holds, which decides how `\1` and `\k` read wherever they stand.
#[derive(Clone, Copy, Default)]
struct Census {
    groups: u64,
    has_names: bool,
}

impl<'a, 'b> Parser<'a, 'b> {
    fn new(source: &'a [u16], flags: Flags, allowance: &'a mut Allowance<'b>, building: bool) -> Self {
        Parser {
            source,
            offset: 0,
            flags,
            allowance,
            building,
            nodes: Vec::new(),
            size: 0,
            next_group: 1,
            census: None,
            names: Names::default(),
        }
    }

    fn pattern(mut self) -> Result<Tree> {
        let root = self.disjunction()?;
        if self.peek().is_some() {
            return self.fail("Unmatched ')'");
        }
        let names = self.names.finish(&mut self.nodes)?;
        Ok(Tree { nodes: self.nodes, root, capture_count: self.next_group, names })
    }

    fn disjunction(&mut self) -> Result<NodeId> {
        self.allowance.check_stack()?;
        self.names.open_disjunction(self.offset);
        let mut alternatives = vec![self.alternative()?];
        while self.eat("|") {
            self.names.next_alternative(self.offset);
            alternatives.push(self.alternative()?);
        }
        self.names.close_disjunction();
        self.add_alternation(alternatives)
    }

    fn alternative(&mut self) -> Result<NodeId> {
        let mut terms = Vec::new();
        while !matches!(self.peek(), None | Some('|' | ')')) {
            terms.push(self.term()?);
        }
        self.add_sequence(terms)
    }

    fn term(&mut self) -> Result<NodeId> {
        if let Some(assertion) = self.assertion() {
            return self.add(Node::Assert(assertion));
        }
        let first_group = self.next_group;
        let body = if self.eat("(") {
            let (group, quantifiable) = self.group()?;
            if !quantifiable {
                return Ok(group);
            }
            group
        } else {
            self.atom()?
        };
        let Some((min, max)) = self.quantifier()? else { return Ok(body) };
        let greedy = !self.eat("?");
        self.add(Node::Repeat(Repeat { body, min, max, greedy, groups: first_group..self.next_group }))
    }

    fn assertion(&mut self) -> Option<Assertion> {
        let multiline = self.flags.contains(Flags::MULTILINE);
        let folded = self.case() == Case::Fold;
        if self.eat("^") {
            Some(if multiline { Assertion::LineStart } else { Assertion::InputStart })
        } else if self.eat("$") {
            Some(if multiline { Assertion::LineEnd } else { Assertion::InputEnd })
        } else if self.eat("\\b") {
            Some(Assertion::WordBoundary { negated: false, folded })
        } else {
            self.eat("\\B").then_some(Assertion::WordBoundary { negated: true, folded })
        }
    }

    /// Any atom but a group. Kept out of line so that nested groups need little stack.
    #[inline(never)]
    fn atom(&mut self) -> Result<NodeId> {
        match self.peek() {
            Some('.') => {
                self.offset += 1;
                let dot_all = self.flags.contains(Flags::DOT_ALL);
                self.add_set(if dot_all { CharSet::all() } else { CharSet::line_terminators().complement() })
            }
            Some('[') => self.class(),
            Some('\\') => self.atom_escape(),
            Some('*' | '+' | '?') => self.fail("Nothing to repeat"),
            Some('{') if self.braced_counts().is_some() => self.fail("Nothing to repeat"),
            Some('{' | '}' | ']') if self.flags.is_unicode() => self.fail("Lone quantifier brackets"),
            _ => {
                let c = self.next_char("Unexpected end of pattern")?;
                self.add_char(c)
            }
        }
    }

    fn quantifier(&mut self) -> Result<Option<(u32, u32)>> {
        let counts = match self.peek() {
            Some('*') => (0, UNBOUNDED),
            Some('+') => (1, UNBOUNDED),
            Some('?') => (0, 1),
            Some('{') => {
                let clamp = |count| u32::try_from(count).unwrap_or(UNBOUNDED);
                return match self.braced_counts() {
                    Some((min, max)) if min > max => self.fail("numbers out of order in {} quantifier"),
                    Some((min, max)) => Ok(Some((clamp(min), clamp(max)))),
                    None if self.flags.is_unicode() => self.fail("Incomplete quantifier"),
                    None => Ok(None),
                };
            }
            _ => return Ok(None),
        };
        self.offset += 1;
        Ok(Some(counts))
    }

    /// Reads `{n}`, `{n,}` or `{n,m}`, or else nothing.
    fn braced_counts(&mut self) -> Option<(u64, u64)> {
        self.attempt(|parser| {
            parser.offset += 1;
            let min = parser.number(10)?;
            let max = if parser.eat(",") { parser.number(10).unwrap_or(u64::MAX) } else { min };
            parser.eat("}").then_some((min, max))
        })
    }

    /// Parses what follows `(`, and says whether it may take a quantifier.
    fn group(&mut self) -> Result<(NodeId, bool)> {
        let first_group = self.next_group;
        for (opening, behind, negated) in
            [("?=", false, false), ("?!", false, true), ("?<=", true, false), ("?<!", true, true)]
        {
            if self.eat(opening) {
                let body = self.group_body()?;
                let look = Look { body, behind, negated, groups: first_group..self.next_group };
                return Ok((self.add(Node::Look(look))?, !behind && !self.flags.is_unicode()));
            }
        }
        if self.eat("?<") {
            self.declare_name(first_group)?;
        } else if self.eat("?") {
            let outer_flags = self.flags;
            self.flags = self.modifiers()?;
            let body = self.group_body()?;
            self.flags = outer_flags;
            return Ok((body, true));
        }
        self.next_group += 1;
        let body = self.group_body()?;
        Ok((self.add(Node::Capture { group: first_group, body })?, true))
    }

    fn group_body(&mut self) -> Result<NodeId> {
        let body = self.disjunction()?;
        if self.eat(")") { Ok(body) } else { self.fail("Unterminated group") }
    }

    /// Reads `ims-ims:`, and gives the flags in force inside the group.
    fn modifiers(&mut self) -> Result<Flags> {
        let mut flags = self.flags;
        let mut seen = Flags::empty();
        let mut removing = false;
        loop {
            match self.peek() {
                Some(letter @ ('i' | 'm' | 's')) => {
                    let flag = Flags::from_letter(letter as u16).unwrap_or_default();
                    if seen.contains(flag) {
                        return self.fail("Repeated flag in flag group");
                    }
                    seen |= flag;
                    flags.set(flag, !removing);
                }
                Some('-') if removing => return self.fail("Multiple dashes in flag group"),
                Some('-') => removing = true,
                Some(':') if removing && seen.is_empty() => return self.fail("Invalid flag group"),
                Some(':') => {
                    self.offset += 1;
                    return Ok(flags);
                }
                _ => return self.fail("Invalid group"),
            }
            self.offset += 1;
        }
    }

    fn census(&mut self) -> Census {
        if let Some(census) = self.census {
            return census;
        }
        let resume = std::mem::take(&mut self.offset);
        let mut census = Census::default();
        let mut in_class = false;
        while let Some(c) = self.peek() {
            self.offset += 1;
            match c {
                '\\' => self.offset += 1,
                '[' | ']' => in_class = c == '[',
                '(' if !in_class => {
                    let named = self.at("?<") && !self.at("?<=") && !self.at("?<!");
                    census.has_names |= named;
                    census.groups += u64::from(named || !self.at("?"));
                }
                _ => {}
            }
        }
        self.offset = resume;
        *self.census.insert(census)
    }

    fn case(&self) -> Case {
        match (self.flags.contains(Flags::IGNORE_CASE), self.flags.is_unicode()) {
            (false, _) => Case::Exact,
            (true, false) => Case::Uppercase,
            (true, true) => Case::Fold,
        }
    }
}

/// Building nodes.
impl Parser<'_, '_> {
    fn grow(&mut self, amount: usize) -> Result<()> {
        self.size += amount;
        if self.size > MAX_SIZE { Err(Error::TooLarge) } else { Ok(()) }
    }

    fn add(&mut self, node: Node) -> Result<NodeId> {
        self.grow(1)?;
        self.allowance.take(size_of::<NodeId>() + if self.building { size_of::<Node>() } else { 0 })?;
        let id = NodeId(self.nodes.len() as u32);
        if self.building {
            self.nodes.push(node);
        }
        Ok(id)
    }

    fn add_char(&mut self, c: u32) -> Result<NodeId> {
        if self.case() == Case::Exact || !self.building {
            return self.add(Node::Char(c));
        }
        self.add_set(self.with_case_variants(CharSet::single(c)))
    }

    /// `set` must already hold its case variants.
    fn add_set(&mut self, set: CharSet) -> Result<NodeId> {
        self.grow(set.ranges().len())?;
        self.allowance.take(if self.building { size_of_val(set.ranges()) } else { 0 })?;
        self.add(set.as_single().map_or(Node::Set(set), Node::Char))
    }

    fn add_sequence(&mut self, terms: Vec<NodeId>) -> Result<NodeId> {
        if let [only] = terms[..] { Ok(only) } else { self.add(Node::Sequence(terms)) }
    }

    /// A choice between single characters becomes a set, which needs no backtracking.
    fn add_alternation(&mut self, alternatives: Vec<NodeId>) -> Result<NodeId> {
        if let [only] = alternatives[..] {
            return Ok(only);
        }
        let mut ranges = Vec::new();
        for id in &alternatives {
            match self.nodes.get(id.0 as usize) {
                Some(&Node::Char(c)) => ranges.push((c, c)),
                Some(Node::Set(set)) => ranges.extend(set.ranges()),
                _ => return self.add(Node::Alternation(alternatives)),
            }
        }
        self.add_set(CharSet::new(ranges))
    }

    fn with_case_variants(&self, set: CharSet) -> CharSet {
        if self.building { case::close(set, self.case()) } else { set }
    }
}

/// Reading the source.
impl Parser<'_, '_> {
    fn fail<T>(&self, message: &'static str) -> Result<T> {
        Err(Error::Syntax { message, offset: self.offset })
    }

    /// The code unit `distance` ahead, for comparing with syntax; a surrogate reads as U+FFFD.
    fn peek_at(&self, distance: usize) -> Option<char> {
        let &unit = self.source.get(self.offset + distance)?;
        Some(char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn peek(&self) -> Option<char> {
        self.peek_at(0)
    }

    #[inline]
    fn at(&self, ascii: &str) -> bool {
        let mut rest = self.source.iter().skip(self.offset);
        ascii.bytes().all(|byte| rest.next() == Some(&byte.into()))
    }

    #[inline]
    fn eat(&mut self, ascii: &str) -> bool {
        let found = self.at(ascii);
        if found {
            self.offset += ascii.len();
        }
        found
    }

    /// Runs `read`, and goes back to where it began if it gives nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.offset;
        let result = read(self);
        if result.is_none() {
            self.offset = start;
        }
        result
    }

    /// Reads one character of the pattern, or fails with `at_end`.
    fn next_char(&mut self, at_end: &'static str) -> Result<u32> {
        self.read_char(self.flags.is_unicode()).map_or_else(|| self.fail(at_end), Ok)
    }

    fn read_char(&mut self, join_pairs: bool) -> Option<u32> {
        let first = u32::from(*self.source.get(self.offset)?);
        self.offset += 1;
        match self.source.get(self.offset) {
            Some(&second) if join_pairs && unicode::is_lead(first) && unicode::is_trail(second.into()) => {
                self.offset += 1;
                Some(unicode::combine(first, second.into()))
            }
            _ => Some(first),
        }
    }

    fn digit(&mut self, radix: u32) -> Option<u32> {
        let digit = self.peek()?.to_digit(radix)?;
        self.offset += 1;
        Some(digit)
    }

    /// Reads one or more digits. The value saturates.
    fn number(&mut self, radix: u32) -> Option<u64> {
        let mut value = u64::from(self.digit(radix)?);
        while let Some(digit) = self.digit(radix) {
            value = value.saturating_mul(radix.into()).saturating_add(digit.into());
        }
        Some(value)
    }
}
