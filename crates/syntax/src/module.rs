//! What a module imports and exports.

use crate::ast::Identifier;
use crate::{Span, Text};

#[derive(Debug, Default)]
pub struct ModuleSyntax {
    /// Without duplicates, in source order.
    pub requests: Vec<ModuleRequest>,
    pub imports: Vec<Import>,
    pub exports: Vec<Export>,
    /// The requests of `export * from`.
    pub star_exports: Vec<u32>,
    pub has_top_level_await: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModuleRequest {
    pub specifier: Text,
    /// Sorted by key.
    pub attributes: Vec<(Text, Text)>,
}

/// Something that another module provides.
#[derive(Clone, Debug)]
pub struct Imported {
    /// An index into [`ModuleSyntax::requests`].
    pub request: u32,
    /// `None` for the namespace object.
    pub name: Option<Text>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Import {
    pub local: Identifier,
    pub imported: Imported,
}

#[derive(Debug)]
pub struct Export {
    pub name: Text,
    pub value: Exported,
}

#[derive(Debug)]
pub enum Exported {
    /// A top-level binding, which may itself be an import.
    Local(Identifier),
    Indirect(Imported),
}

colobus_persist::persist!(struct ModuleRequest { specifier, attributes });
colobus_persist::persist!(struct Imported { request, name, span });
