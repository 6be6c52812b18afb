//! What follows a backslash.

use super::class::ClassSet;
use super::{Parser, Result};
use crate::ast::{Node, NodeId, Reference};
use crate::char_set::{CharSet, MAX_CODE_POINT};
use crate::flags::Flags;
use crate::unicode::properties::Property;
use crate::unicode::{combine, is_lead, is_trail};

const AT_END: &str = "\\ at end of pattern";

impl Parser<'_, '_> {
    /// Parses an escape outside a class, from its backslash.
    pub(super) fn atom_escape(&mut self) -> Result<NodeId> {
        self.offset += 1;
        if let Some(group) = self.attempt(Self::group_number) {
            return self.add(Node::BackReference { to: Reference::Group(group), case: self.case() });
        }
        if self.at("k") && (self.flags.is_unicode() || self.census().has_names) {
            self.offset += 1;
            return self.named_reference();
        }
        if let Some(set) = self.set_escape()? {
            return self.add_class(set);
        }
        let c = self.character_escape(false)?;
        self.add_char(c)
    }

    fn group_number(&mut self) -> Option<u32> {
        if self.at("0") {
            return None;
        }
        let number = self.number(10)?;
        u32::try_from(number).ok().filter(|_| number <= self.census().groups)
    }

    /// Parses `d`, `s`, `w`, `p{…}` or a negation of these, if one is next. Case variants are included.
    pub(super) fn set_escape(&mut self) -> Result<Option<ClassSet>> {
        let Some(letter) = self.peek() else { return Ok(None) };
        let negated = letter.is_ascii_uppercase();
        let set = match letter {
            'd' | 'D' => CharSet::digits(),
            's' | 'S' => CharSet::spaces(),
            'w' | 'W' => self.with_case_variants(CharSet::ascii_word()),
            'p' | 'P' if self.flags.is_unicode() => return self.property_escape(negated).map(Some),
            _ => return Ok(None),
        };
        self.offset += 1;
        Ok(Some(ClassSet::from(if negated { set.complement() } else { set })))
    }

    fn property_escape(&mut self, negated: bool) -> Result<ClassSet> {
        self.offset += 1;
        let sets_mode = self.flags.contains(Flags::UNICODE_SETS);
        let allowed = |property: &Property| !property.is_of_strings() || (sets_mode && !negated);
        let Some(property) = self.property_name().filter(allowed) else {
            return self.fail("Invalid property name");
        };
        let mut set = ClassSet { may_contain_strings: property.is_of_strings(), ..ClassSet::default() };
        if !self.building {
            return Ok(set);
        }
        let chars = property.chars();
        set.chars = match (negated, sets_mode) {
            (false, _) => self.with_case_variants(chars),
            (true, false) => self.with_case_variants(chars.complement()),
            (true, true) => self.with_case_variants(chars).complement(),
        };
        let canonical = |text: &str| text.chars().map(|c| self.case().canonicalize(c.into())).collect();
        set.strings = property.strings().into_iter().map(canonical).collect();
        self.grow(set.chars.ranges().len() + set.strings.len())?;
        Ok(set)
    }

    fn property_name(&mut self) -> Option<Property> {
        if !self.eat("{") {
            return None;
        }
        let mut text = String::new();
        while !self.eat("}") {
            text.push(self.peek().filter(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '='))?);
            self.offset += 1;
        }
        Property::find(&text)
    }

    /// Parses an escape that stands for one character, from after its backslash.
    pub(super) fn character_escape(&mut self, in_class: bool) -> Result<u32> {
        let unicode = self.flags.is_unicode();
        let Some(letter) = self.peek() else { return self.fail(AT_END) };
        let c = self.next_char(AT_END)?;
        Ok(match letter {
            'b' if in_class => 0x08,
            't' => 0x09,
            'n' => 0x0A,
            'v' => 0x0B,
            'f' => 0x0C,
            'r' => 0x0D,
            'c' => self.control_escape(in_class)?,
            '0' if !self.peek().is_some_and(|next| next.is_ascii_digit()) => 0,
            '0' if unicode => return self.fail("Invalid decimal escape"),
            '0'..='7' if !unicode => self.legacy_octal(c - u32::from('0')),
            'x' => match self.hex_digits(2) {
                None if unicode => return self.fail("Invalid escape"),
                value => value.unwrap_or(c),
            },
            'u' if unicode => {
                self.unicode_escape().map_or_else(|| self.fail("Invalid Unicode escape"), Ok)?
            }
            'u' => self.hex_digits(4).unwrap_or(c),
            'k' if self.census().has_names => return self.fail("Invalid escape"),
            _ if !unicode || "^$\\.*+?()[]{}|/".contains(letter) || (in_class && letter == '-') => c,
            _ => return self.fail("Invalid escape"),
        })
    }

    fn control_escape(&mut self, in_class: bool) -> Result<u32> {
        let unicode = self.flags.is_unicode();
        match self.peek() {
            Some(c) if c.is_ascii_alphabetic() || (in_class && !unicode && matches!(c, '0'..='9' | '_')) => {
                self.offset += 1;
                Ok(u32::from(c) % 32)
            }
            _ if unicode => self.fail("Invalid Unicode escape"),
            _ => {
                // The backslash stands for itself, and the `c` is read again.
                self.offset -= 1;
                Ok('\\'.into())
            }
        }
    }

    /// Reads up to two more digits, as long as the value stays below 256.
    fn legacy_octal(&mut self, first_digit: u32) -> u32 {
        let more = if first_digit < 4 { 2 } else { 1 };
        (0..more).map_while(|_| self.digit(8)).fold(first_digit, |value, digit| value * 8 + digit)
    }

    fn hex_digits(&mut self, count: usize) -> Option<u32> {
        self.attempt(|parser| (0..count).try_fold(0, |value, _| Some(value * 16 + parser.digit(16)?)))
    }

    /// Parses what follows `\u` where code points are meant: `{…}`, four digits, or an escaped pair.
    pub(super) fn unicode_escape(&mut self) -> Option<u32> {
        if self.eat("{") {
            let value = u32::try_from(self.number(16)?).ok()?;
            return (value <= MAX_CODE_POINT && self.eat("}")).then_some(value);
        }
        let first = self.hex_digits(4)?;
        let pair = self.attempt(|parser| {
            if !is_lead(first) || !parser.eat("\\u") {
                return None;
            }
            let second = parser.hex_digits(4)?;
            is_trail(second).then(|| combine(first, second))
        });
        Some(pair.unwrap_or(first))
    }
}
