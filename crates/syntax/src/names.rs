//! Interned identifiers and property names.
//!
//! One table serves a whole source text. Its first parse meets every name, so the table is then shared,
//! unchanged, by all the lazy functions in it.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Text;
use crate::lexer::TokenKind;

/// An index into [`Names`]. The named constants are the same in every table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

macro_rules! well_known_names {
    (keywords { $($keyword:ident $token:ident $keyword_text:literal,)* } others { $($other:ident $text:literal,)* }) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($keyword,)* $($other,)* }

        impl Name {
            $(pub const $keyword: Name = Name(Index::$keyword as u32);)*
            $(pub const $other: Name = Name(Index::$other as u32);)*
        }

        const KEYWORDS: &[TokenKind] = &[$(TokenKind::$token,)*];
        const WELL_KNOWN: &[&str] = &[$($keyword_text,)* $($text,)*];
    };
}

well_known_names! {
    keywords {
        BREAK Break "break", CASE Case "case", CATCH Catch "catch", CLASS Class "class", CONST Const "const",
        CONTINUE Continue "continue", DEBUGGER Debugger "debugger", DEFAULT Default "default",
        DELETE Delete "delete", DO Do "do", ELSE Else "else", ENUM Enum "enum", EXPORT Export "export",
        EXTENDS Extends "extends", FALSE False "false", FINALLY Finally "finally", FOR For "for",
        FUNCTION Function "function", IF If "if", IMPORT Import "import", IN In "in",
        INSTANCEOF Instanceof "instanceof", NEW New "new", NULL Null "null", RETURN Return "return",
        SUPER Super "super", SWITCH Switch "switch", THROW Throw "throw", TRUE True "true", TRY Try "try",
        TYPEOF Typeof "typeof", VAR Var "var", VOID Void "void", WHILE While "while", WITH With "with",
        THIS This "this",
    }
    others {
        // Pseudo-variables, which start at `this`.
        NEW_TARGET "new.target", HOME_OBJECT "%home", ACTIVE_FUNCTION "%function", FIELDS "%fields",
        DEFAULT_EXPORT "*default*",
        // Restricted in some contexts; those from `implements` on are reserved in strict code.
        AWAIT "await", ARGUMENTS "arguments", EVAL "eval", IMPLEMENTS "implements", INTERFACE "interface",
        LET "let", PACKAGE "package", PRIVATE "private", PROTECTED "protected", PUBLIC "public",
        STATIC "static", YIELD "yield",
        AS "as", ASYNC "async", CONSTRUCTOR "constructor", PRIVATE_CONSTRUCTOR "#constructor", FROM "from",
        GET "get", LENGTH "length", META "meta", OF "of", PROTO "__proto__", PROTOTYPE "prototype", SET "set",
        TARGET "target", UNDEFINED "undefined", USING "using", EMPTY "",
    }
}

impl Name {
    /// The token that this name is when written without escapes.
    #[inline]
    pub(crate) fn token_kind(self) -> TokenKind {
        KEYWORDS.get(self.0 as usize).copied().unwrap_or(TokenKind::Identifier)
    }

    /// Whether some context forbids this name as an identifier.
    #[inline]
    pub(crate) fn is_restricted(self) -> bool {
        self <= Self::YIELD
    }

    pub(crate) fn is_reserved_in_strict_code(self) -> bool {
        (Self::IMPLEMENTS..=Self::YIELD).contains(&self)
    }
}

/// The names of one source text, as WTF-8. A private name includes its `#`.
#[derive(Clone)]
pub struct Names {
    bytes: Vec<u8>,
    /// Name `n` lies between offsets `n` and `n + 1`.
    offsets: Vec<usize>,
    table: HashTable<Name>,
}

impl Names {
    pub(crate) fn new() -> Self {
        let mut names = Self { bytes: Vec::with_capacity(1024), offsets: vec![0], table: HashTable::with_capacity(112) };
        for text in WELL_KNOWN {
            names.add(text.as_bytes());
        }
        names
    }

    #[inline]
    pub(crate) fn find(&self, text: &[u8]) -> Option<Name> {
        self.table.find(FxBuildHasher.hash_one(text), |&name| self.bytes(name) == text).copied()
    }

    /// Adds a name that [`Self::find`] did not find.
    pub(crate) fn add(&mut self, text: &[u8]) -> Name {
        let Self { bytes, offsets, table } = self;
        let name = Name(offsets.len() as u32 - 1);
        bytes.extend_from_slice(text);
        offsets.push(bytes.len());
        table.insert_unique(FxBuildHasher.hash_one(text), name, |&Name(index)| {
            FxBuildHasher.hash_one(&bytes[offsets[index as usize]..offsets[index as usize + 1]])
        });
        name
    }

    #[inline]
    pub fn bytes(&self, Name(index): Name) -> &[u8] {
        &self.bytes[self.offsets[index as usize]..self.offsets[index as usize + 1]]
    }

    pub fn text(&self, name: Name) -> Text {
        Text::from_wtf8(self.bytes(name))
    }

    /// Whether a variable is one that the engine made up, which `with` and `eval` cannot shadow.
    pub fn is_pseudo_variable(&self, name: Name) -> bool {
        (Name::THIS..=Name::DEFAULT_EXPORT).contains(&name) || matches!(self.bytes(name), [b'#' | b'%', ..])
    }
}
