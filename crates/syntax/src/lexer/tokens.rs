//! The tokens of a source without its tree, for finding idioms in it.

use std::sync::Arc;

use super::{Lexer, TokenKind as T};
use crate::{Name, Names, StackLimit};

/// Gives the text of each token, up to the end or the first thing that is no token.
///
/// A regular expression is `/./`. A template is a backtick, or, if it has substitutions, `${`, those with a backtick
/// between each two, and `}`. So brackets balance.
///
/// What a slash starts is told from the token before it. That is wrong only for code that divides an object
/// literal, a function, a class or a variable called `await`, `yield` or `of`.
pub struct Tokens<'s> {
    lexer: Lexer<'s>,
    open: Vec<Bracket>,
    previous: T,
    /// Whether the last token ended an operand, so that a slash divides.
    follows_operand: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Plain,
    /// The parenthesis after `if` and its like, whose match a statement follows.
    Condition,
    Substitution,
}

impl<'s> Tokens<'s> {
    /// The text is WTF-8.
    pub fn new(text: &'s [u8], limit: StackLimit<'s>) -> Self {
        let mut lexer = Lexer::new(text, Arc::new(Names::new()), true, limit);
        lexer.seek(0);
        Tokens { lexer, open: Vec::new(), previous: T::Semicolon, follows_operand: false }
    }

    /// The blanks and comments before the next token.
    pub(crate) fn gap(&self) -> std::ops::Range<usize> {
        let end = (self.lexer.token.span.start as usize).min(self.lexer.bytes.len());
        end.min(self.lexer.previous_end as usize)..end
    }

    fn template_part(&mut self, is_first: bool) -> Option<&'s str> {
        let is_last = self.lexer.template_part().ok()?.is_last;
        self.follows_operand = is_last;
        if !is_last {
            self.open.push(Bracket::Substitution);
        }
        Some(match (is_first, is_last) {
            (true, false) => "${",
            (false, true) => "}",
            _ => "`",
        })
    }
}

impl<'s> Iterator for Tokens<'s> {
    type Item = &'s str;

    fn next(&mut self) -> Option<&'s str> {
        let token = self.lexer.token;
        let is_property = token.kind.is_word() && matches!(self.previous, T::Dot | T::QuestionDot);
        let previous =
            std::mem::replace(&mut self.previous, if is_property { T::Identifier } else { token.kind });
        self.follows_operand = match token.kind {
            _ if is_property => true,
            T::End | T::Invalid => return None,
            T::Slash | T::SlashAssign if !self.follows_operand => {
                self.lexer.regexp().ok()?;
                self.follows_operand = true;
                return Some("/./");
            }
            T::Backtick => return self.template_part(true),
            T::LeftParen if matches!(previous, T::If | T::While | T::For | T::With) => {
                self.open.push(Bracket::Condition);
                false
            }
            T::LeftParen | T::LeftBrace | T::HashBrace => {
                self.open.push(Bracket::Plain);
                false
            }
            T::RightParen => self.open.pop() != Some(Bracket::Condition),
            T::RightBrace => match self.open.pop() {
                Some(Bracket::Substitution) => return self.template_part(false),
                _ => false,
            },
            T::Identifier => ![Name::AWAIT, Name::YIELD, Name::OF].contains(&token.name),
            T::Number | T::BigInt | T::String | T::PrivateName | T::RightBracket => true,
            T::PlusPlus | T::MinusMinus | T::This | T::Null | T::True | T::False => true,
            _ => false,
        };
        let text = &self.lexer.bytes[token.span.start as usize..token.span.end as usize];
        self.lexer.advance();
        // Only a string can have a lone surrogate.
        Some(str::from_utf8(text).unwrap_or("''"))
    }
}
