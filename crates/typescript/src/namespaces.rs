//! The blocks of one namespace see each other's exports by their bare names. oxc would look such a name up outside the
//! namespace, so it is refused.

use std::collections::{HashMap, HashSet};

use colobus_syntax::{Span, SyntaxError};
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{ScopeId, Scoping};

pub fn check(program: &Program<'_>, scoping: &Scoping) -> Result<(), SyntaxError> {
    let mut search =
        Search { scoping, exports: HashMap::new(), open: Vec::new(), is_judging: false, refusal: None };
    search.visit_program(program);
    if !search.exports.is_empty() {
        search.is_judging = true;
        search.visit_program(program);
    }
    search.refusal.map_or(Ok(()), Err)
}

struct Search<'s> {
    scoping: &'s Scoping,
    /// The values that each namespace exports, by its dotted name.
    exports: HashMap<String, HashSet<String>>,
    /// The blocks around the current node.
    open: Vec<(String, ScopeId)>,
    /// The first walk only gathers exports.
    is_judging: bool,
    refusal: Option<SyntaxError>,
}

impl Search<'_> {
    fn export(&mut self, name: &str) {
        if let Some((namespace, _)) = self.open.last() {
            self.exports.entry(namespace.clone()).or_default().insert(name.into());
        }
    }
}

impl<'a> Visit<'a> for Search<'_> {
    fn visit_ts_module_declaration(&mut self, block: &TSModuleDeclaration<'a>) {
        let own = block.id.name();
        let name = self.open.last().map_or(own.to_string(), |(outer, _)| format!("{outer}.{own}"));
        self.open.push((name, block.scope_id()));
        if let Some(TSModuleDeclarationBody::TSModuleDeclaration(inner)) = &block.body {
            self.export(&inner.id.name());
        }
        walk::walk_ts_module_declaration(self, block);
        self.open.pop();
    }

    fn visit_export_named_declaration(&mut self, export: &ExportNamedDeclaration<'a>) {
        match &export.declaration {
            Some(Declaration::VariableDeclaration(variables)) => {
                for binding in variables.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()) {
                    self.export(&binding.name);
                }
            }
            Some(Declaration::TSInterfaceDeclaration(_) | Declaration::TSTypeAliasDeclaration(_)) | None => {}
            Some(other) => {
                if let Some(binding) = other.id() {
                    self.export(&binding.name);
                }
            }
        }
        walk::walk_export_named_declaration(self, export);
    }

    fn visit_identifier_reference(&mut self, used: &IdentifierReference<'a>) {
        let reference = self.scoping.get_reference(used.reference_id());
        if !self.is_judging || !reference.is_value() {
            return;
        }
        let home = reference.symbol_id().map(|symbol| self.scoping.symbol_scope_id(symbol));
        for (namespace, block) in self.open.iter().rev() {
            if home.is_some_and(|home| self.scoping.scope_ancestors(home).any(|scope| scope == *block)) {
                return;
            }
            if self.exports.get(namespace).is_some_and(|names| names.contains(used.name.as_str())) {
                let message =
                    format!("Another block of the namespace exports this. Write {namespace}.{}", used.name);
                self.refusal
                    .get_or_insert(SyntaxError::new(message, Span::new(used.span.start, used.span.end)));
                return;
            }
        }
    }
}
