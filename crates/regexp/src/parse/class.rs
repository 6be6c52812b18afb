//! Character classes, with the set operations and strings of the `v` flag.
//!
//! Every operand gets its case variants before it is combined or negated.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Parser, Result};
use crate::ast::NodeId;
use crate::char_set::CharSet;
use crate::flags::Flags;

const STRING_BYTES: usize = 64;

const UNTERMINATED: &str = "Unterminated character class";
const INVALID_OPERATION: &str = "Invalid set operation in character class";

#[derive(Default)]
pub struct ClassSet {
    pub chars: CharSet,
    /// Members of any length but one, canonicalized.
    pub strings: BTreeSet<Vec<u32>>,
    /// Decided by syntax alone: <https://tc39.es/ecma262/#sec-static-semantics-maycontainstrings>
    pub may_contain_strings: bool,
}

impl From<CharSet> for ClassSet {
    fn from(chars: CharSet) -> ClassSet {
        ClassSet { chars, ..ClassSet::default() }
    }
}

enum Operand {
    Char(u32),
    Set(ClassSet),
}

impl Operand {
    /// The memory that it adds to a union, with a generous guess for each string.
    fn bytes(&self) -> usize {
        match self {
            Operand::Char(_) => size_of::<(u32, u32)>(),
            Operand::Set(set) => size_of_val(set.chars.ranges()) + set.strings.len() * STRING_BYTES,
        }
    }
}

/// Gathers the members of a union, so that they are sorted only once.
#[derive(Default)]
struct Union {
    /// Ranges that lack their case variants.
    written: Vec<(u32, u32)>,
    /// Ranges that have them.
    closed: Vec<(u32, u32)>,
    strings: BTreeSet<Vec<u32>>,
    may_contain_strings: bool,
}

impl Union {
    fn add(&mut self, operand: Operand) {
        match operand {
            Operand::Char(c) => self.written.push((c, c)),
            Operand::Set(set) => {
                self.closed.extend(set.chars.ranges());
                self.strings.extend(set.strings);
                self.may_contain_strings |= set.may_contain_strings;
            }
        }
    }

    fn finish(mut self, parser: &Parser) -> ClassSet {
        self.closed.extend(parser.with_case_variants(CharSet::new(self.written)).ranges());
        let chars = CharSet::new(self.closed);
        ClassSet { chars, strings: self.strings, may_contain_strings: self.may_contain_strings }
    }
}

impl Parser<'_, '_> {
    pub(super) fn class(&mut self) -> Result<NodeId> {
        let set = self.bracketed()?;
        self.add_class(set)
    }

    /// Longer members are tried first.
    pub(super) fn add_class(&mut self, set: ClassSet) -> Result<NodeId> {
        let mut strings: Vec<_> = set.strings.into_iter().collect();
        strings.sort_by_key(|string| Reverse(string.len()));
        let mut alternatives = Vec::new();
        for string in &strings {
            let chars = string.iter().map(|&c| self.add_char(c)).collect::<Result<_>>()?;
            alternatives.push(self.add_sequence(chars)?);
        }
        let longer = strings.partition_point(|string| !string.is_empty());
        alternatives.insert(longer, self.add_set(set.chars)?);
        self.add_alternation(alternatives)
    }

    /// Parses from `[` through `]`.
    fn bracketed(&mut self) -> Result<ClassSet> {
        self.allowance.check_stack()?;
        self.offset += 1;
        let negated = self.eat("^");
        let sets_mode = self.flags.contains(Flags::UNICODE_SETS);
        let set = if sets_mode { self.set_expression()? } else { self.class_ranges()? };
        match negated {
            true if set.may_contain_strings => self.fail("Negated character class may contain strings"),
            true => Ok(set.chars.complement().into()),
            false => Ok(set),
        }
    }

    fn class_ranges(&mut self) -> Result<ClassSet> {
        let mut union = Union::default();
        while !self.eat("]") {
            let first = self.class_atom()?;
            self.allowance.take(first.bytes())?;
            if !self.at("-]") && self.eat("-") {
                let last = self.class_atom()?;
                self.allowance.take(last.bytes())?;
                self.add_range(&mut union, first, last)?;
            } else {
                union.add(first);
            }
        }
        Ok(union.finish(self))
    }

    fn class_atom(&mut self) -> Result<Operand> {
        if !self.eat("\\") {
            return self.next_char(UNTERMINATED).map(Operand::Char);
        }
        match self.set_escape()? {
            Some(set) => Ok(Operand::Set(set)),
            None => self.character_escape(true).map(Operand::Char),
        }
    }

    fn add_range(&self, union: &mut Union, first: Operand, last: Operand) -> Result<()> {
        match (first, last) {
            (Operand::Char(first), Operand::Char(last)) if first <= last => union.written.push((first, last)),
            (Operand::Char(_), Operand::Char(_)) => {
                return self.fail("Range out of order in character class");
            }
            _ if self.flags.is_unicode() => return self.fail("Invalid character class"),
            (first, last) => {
                for x in [first, Operand::Char('-'.into()), last] {
                    union.add(x);
                }
            }
        }
        Ok(())
    }

    fn set_expression(&mut self) -> Result<ClassSet> {
        if self.eat("]") {
            return Ok(ClassSet::default());
        }
        let first = self.set_operand()?;
        if self.at("&&") || self.at("--") { self.set_operation(first) } else { self.set_union(first) }
    }

    fn set_union(&mut self, mut operand: Operand) -> Result<ClassSet> {
        let mut union = Union::default();
        loop {
            self.allowance.take(operand.bytes())?;
            if !self.at("--") && self.eat("-") {
                let last = self.set_operand()?;
                self.add_range(&mut union, operand, last)?;
            } else {
                union.add(operand);
            }
            if self.eat("]") {
                return Ok(union.finish(self));
            }
            if self.at("--") {
                return self.fail(INVALID_OPERATION);
            }
            operand = self.set_operand()?;
        }
    }

    /// Parses a chain of intersections, or of subtractions.
    fn set_operation(&mut self, first: Operand) -> Result<ClassSet> {
        let intersecting = self.at("&&");
        let mut left = self.operand_members(first);
        while !self.eat("]") {
            if !self.eat(if intersecting { "&&" } else { "--" }) {
                return self.fail(if self.peek().is_none() { UNTERMINATED } else { INVALID_OPERATION });
            }
            if intersecting && self.at("&") {
                return self.fail("Invalid character in character class");
            }
            let operand = self.set_operand()?;
            self.allowance.take(operand.bytes())?;
            let right = self.operand_members(operand);
            self.grow(left.chars.ranges().len() + left.strings.len())?;
            left.strings.retain(|string| right.strings.contains(string) == intersecting);
            if intersecting {
                left.chars = left.chars.intersection(&right.chars);
                left.may_contain_strings &= right.may_contain_strings;
            } else {
                left.chars = left.chars.difference(&right.chars);
            }
        }
        Ok(left)
    }

    fn operand_members(&self, operand: Operand) -> ClassSet {
        match operand {
            Operand::Char(c) => self.with_case_variants(CharSet::single(c)).into(),
            Operand::Set(set) => set,
        }
    }

    fn set_operand(&mut self) -> Result<Operand> {
        if self.at("[") {
            return self.bracketed().map(Operand::Set);
        }
        if self.eat("\\q{") {
            return self.string_disjunction().map(Operand::Set);
        }
        if self.eat("\\") {
            match self.set_escape()? {
                Some(set) => return Ok(Operand::Set(set)),
                None => self.offset -= 1,
            }
        }
        self.set_character().map(Operand::Char)
    }

    /// Parses what follows `\q{`.
    fn string_disjunction(&mut self) -> Result<ClassSet> {
        let mut union = Union::default();
        loop {
            let mut string = Vec::new();
            while !matches!(self.peek(), Some('|' | '}')) {
                let c = self.set_character()?;
                self.allowance.take(size_of_val(&c))?;
                string.push(self.case().canonicalize(c));
            }
            self.allowance.take(STRING_BYTES)?;
            if let [c] = string[..] {
                union.add(Operand::Char(c));
            } else {
                union.strings.insert(string);
                union.may_contain_strings = true;
            }
            if self.eat("}") {
                return Ok(union.finish(self));
            }
            self.offset += 1;
        }
    }

    fn set_character(&mut self) -> Result<u32> {
        if self.eat("\\") {
            return match self.peek() {
                Some(c) if "&-!#%,:;<=>@`~".contains(c) => self.next_char(UNTERMINATED),
                _ => self.character_escape(true),
            };
        }
        match self.peek() {
            Some(c) if "()[]{}/-|".contains(c) => self.fail("Invalid character in character class"),
            Some(c) if "&!#$%*+,.:;<=>?@^`~".contains(c) && self.peek_at(1) == Some(c) => {
                self.fail(INVALID_OPERATION)
            }
            _ => self.next_char(UNTERMINATED),
        }
    }
}
