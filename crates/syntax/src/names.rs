//! Interned identifiers and property names.
//!
//! One table serves a whole source text. Its first parse meets every name, so the table is then shared,
//! unchanged, by all the lazy functions in it. A direct `eval` lays a table of its own over its caller's.

use std::hash::BuildHasher;
use std::sync::Arc;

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
        // Pseudo-variables, like `this`.
        NEW_TARGET "new.target", HOME_OBJECT "%home", ACTIVE_FUNCTION "%function", FIELDS "%fields",
        IMPORT_META "import.meta", DEFAULT_EXPORT "*default*",
        // Restricted in some contexts; those from `implements` on are reserved in strict code.
        AWAIT "await", ARGUMENTS "arguments", EVAL "eval", IMPLEMENTS "implements", INTERFACE "interface",
        LET "let", PACKAGE "package", PRIVATE "private", PROTECTED "protected", PUBLIC "public",
        STATIC "static", YIELD "yield",
        AS "as", ASYNC "async", CONSTRUCTOR "constructor", PRIVATE_CONSTRUCTOR "#constructor", FROM "from",
        GET "get", LENGTH "length", META "meta", OF "of", PROTO "__proto__", PROTOTYPE "prototype", SET "set",
        TARGET "target", UNDEFINED "undefined", USING "using", EMPTY "",
        CALL_FUNCTION "callFunction", DEFINE_ELEMENT "defineElement", TO_OBJECT "toObject",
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
    /// Has the names below `first`.
    under: Option<Arc<Names>>,
    first: u32,
    bytes: Vec<u8>,
    /// Name `first + n` lies between offsets `n` and `n + 1`.
    offsets: Vec<usize>,
    table: HashTable<Entry>,
}

/// Holds all of a short name, so that finding one touches no other memory.
#[derive(Clone, Copy)]
#[repr(C, packed(8))]
struct Entry {
    head: u128,
    length: u32,
    name: Name,
}

const HEAD_BYTES: usize = size_of::<u128>();

/// The first bytes of the name that fills `length` bytes at the start of `text`, padded with zeros.
#[inline]
fn head_of(text: &[u8], length: usize) -> u128 {
    let padded =
        text.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|at| *text.get(at).unwrap_or(&0)));
    u128::from_le_bytes(padded) & !u128::MAX.unbounded_shl(length.min(HEAD_BYTES) as u32 * 8)
}

#[inline]
fn hash(head: u128, name: &[u8]) -> u64 {
    if name.len() > HEAD_BYTES { FxBuildHasher.hash_one(name) } else { FxBuildHasher.hash_one(head) }
}

impl Names {
    pub(crate) fn new() -> Self {
        let bytes = Vec::with_capacity(1024);
        let table = HashTable::with_capacity(112);
        let mut names = Self { under: None, first: 0, bytes, offsets: vec![0], table };
        for text in WELL_KNOWN {
            names.add(text.as_bytes());
        }
        names
    }

    pub(crate) fn over(under: &Arc<Names>) -> Self {
        let first = under.first + under.table.len() as u32;
        Self {
            under: Some(Arc::clone(under)),
            first,
            bytes: Vec::new(),
            offsets: vec![0],
            table: HashTable::new(),
        }
    }

    /// The memory that this layer takes.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&*self.offsets) + self.table.allocation_size()
    }

    #[inline]
    fn layers(&self) -> impl Iterator<Item = &Names> {
        std::iter::successors(Some(self), |layer| layer.under.as_deref())
    }

    /// The name that fills `length` bytes at the start of `text`.
    #[inline]
    pub(crate) fn find(&self, text: &[u8], length: usize) -> Option<Name> {
        let head = head_of(text, length);
        let text = &text[..length];
        let hash = hash(head, text);
        self.layers().find_map(|layer| {
            let is_match = |entry: &Entry| {
                (entry.head, entry.length as usize) == (head, length)
                    && (length <= HEAD_BYTES || layer.own_bytes(entry.name) == text)
            };
            layer.table.find(hash, is_match).map(|entry| entry.name)
        })
    }

    /// Adds a name that [`Self::find`] did not find.
    pub(crate) fn add(&mut self, text: &[u8]) -> Name {
        let Self { first, bytes, offsets, table, .. } = self;
        let name = Name(*first + table.len() as u32);
        let head = head_of(text, text.len());
        bytes.extend_from_slice(text);
        offsets.push(bytes.len());
        table.insert_unique(hash(head, text), Entry { head, length: text.len() as u32, name }, |other| {
            let index = (other.name.0 - *first) as usize;
            hash(other.head, &bytes[offsets[index]..offsets[index + 1]])
        });
        name
    }

    #[inline]
    fn own_bytes(&self, name: Name) -> &[u8] {
        let index = (name.0 - self.first) as usize;
        &self.bytes[self.offsets[index]..self.offsets[index + 1]]
    }

    pub fn bytes(&self, name: Name) -> &[u8] {
        self.layers().find(|layer| layer.first <= name.0).unwrap_or(self).own_bytes(name)
    }

    pub fn text(&self, name: Name) -> Text {
        Text::from_wtf8(self.bytes(name))
    }
}

/// `eval` can pile up more layers than a stack has room to drop.
impl Drop for Names {
    fn drop(&mut self) {
        while let Some(mut under) = self.under.take().and_then(Arc::into_inner) {
            self.under = under.under.take();
        }
    }
}

colobus_persist::persist!(struct Name { 0 });

impl colobus_persist::Persist for Names {
    fn save(&self, out: &mut colobus_persist::Writer) {
        out.write(&self.under);
        out.write(&self.first);
        out.write(&self.bytes);
        out.write(&self.offsets);
    }

    fn load(input: &mut colobus_persist::Reader<'_>) -> Self {
        let under = input.read();
        let first = input.read();
        let bytes: Vec<u8> = input.read();
        let offsets: Vec<usize> = input.read();
        let table = HashTable::with_capacity(offsets.len());
        let mut names =
            Self { under, first, bytes: Vec::with_capacity(bytes.len()), offsets: vec![0], table };
        for name in offsets.windows(2) {
            _ = names.add(&bytes[name[0]..name[1]]);
        }
        names
    }
}
