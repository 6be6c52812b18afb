//! Tokens.

use crate::{Name, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[rustfmt::skip]
pub(crate) enum TokenKind {
    End,
    /// Text that is no token. No rule accepts it, so the parser ends up reporting the lexer's error.
    Invalid,
    Number, BigInt, String, Backtick, PrivateName,

    LeftBrace, RightBrace, LeftParen, RightParen, LeftBracket, RightBracket, HashBrace, HashBracket,
    Dot, Ellipsis, Semicolon, Comma, Colon, Question, QuestionDot, Arrow,
    Not, Tilde, PlusPlus, MinusMinus,
    Coalesce, OrOr, AndAnd, Or, Xor, And, Equal, NotEqual, StrictEqual, StrictNotEqual,
    Less, Greater, LessEqual, GreaterEqual, ShiftLeft, ShiftRight, ShiftRightUnsigned,
    Plus, Minus, Star, Slash, Percent, StarStar,

    Assign, CoalesceAssign, OrOrAssign, AndAndAssign, OrAssign, XorAssign, AndAssign,
    ShiftLeftAssign, ShiftRightAssign, ShiftRightUnsignedAssign,
    PlusAssign, MinusAssign, StarAssign, SlashAssign, PercentAssign, StarStarAssign,

    /// Any word that is not always reserved. This and all that follow can name a property.
    Identifier,
    EscapedKeyword,
    Break, Case, Catch, Class, Const, Continue, Debugger, Default, Delete, Do, Else, Enum, Export, Extends,
    False, Finally, For, Function, If, Import, In, Instanceof, New, Null, Return, Super, Switch, This, Throw,
    True, Try, Typeof, Var, Void, While, With,
}

impl TokenKind {
    pub fn is_word(self) -> bool {
        self >= Self::Identifier
    }

    pub fn is_assignment(self) -> bool {
        (Self::Assign..=Self::StarStarAssign).contains(&self)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub newline_before: bool,
    /// A word with a Unicode escape; or a number or string with an octal form that strict code forbids.
    pub irregular: bool,
    /// Meaningful for words and private names.
    pub name: Name,
    pub span: Span,
    /// Meaningful for numbers.
    pub number: f64,
}

impl Token {
    /// Whether this is the contextual keyword `word`.
    #[inline]
    pub fn is_word(&self, word: Name) -> bool {
        self.kind == TokenKind::Identifier && self.name == word && !self.irregular
    }
}
