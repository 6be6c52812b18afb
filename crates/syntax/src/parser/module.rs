//! Modules: `import` and `export` declarations.

use std::collections::{HashMap, HashSet};

use super::expression::In;
use super::{Parser, Result, check_assignable, check_identifier, fail};
use crate::ast::{Code, Declaration, DeclarationKind, Identifier, Pattern, PatternElement, Stmt, StmtKind};
use crate::lexer::{Token, TokenKind as T};
use crate::module::{Export, Exported, Import, Imported, ModuleRequest, ModuleSyntax};
use crate::{CodeKind, Name, Span, Text};

#[derive(Default)]
struct Entries {
    syntax: ModuleSyntax,
    request_indices: HashMap<ModuleRequest, u32>,
    exported: HashSet<Text>,
}

impl Entries {
    fn export(&mut self, name: Text, span: Span, value: Exported) -> Result<()> {
        if !self.exported.insert(name.clone()) {
            return fail(format!("Duplicate export of '{name}'"), span);
        }
        self.syntax.exports.push(Export { name, value });
        Ok(())
    }
}

impl<'a> Parser<'_, '_, 'a> {
    pub fn module(&mut self) -> Result<(Code<'a>, ModuleSyntax)> {
        self.session.lexer.seek(0);
        let mut body = self.list();
        let mut entries = Entries::default();
        while !self.at(T::End) {
            let start = self.start();
            if self.eat(T::Export) {
                let kind = self.export_declaration(&mut entries)?;
                body.push(Stmt { kind, span: self.span_from(start) });
            } else if self.at(T::Import) && !matches!(self.peek().kind, T::LeftParen | T::Dot) {
                self.import_declaration(&mut entries)?;
            } else {
                self.defer_statements(&mut body);
                body.push(self.statement_list_item(true)?);
            }
        }
        entries.syntax.has_top_level_await = self.has_await;
        Ok((self.top_level_code(CodeKind::Module, body.into_bump_slice()), entries.syntax))
    }

    fn import_declaration(&mut self, entries: &mut Entries) -> Result<()> {
        self.advance();
        let mut bindings = Vec::new();
        if !self.at(T::String) {
            self.import_clause(&mut bindings)?;
            self.expect_word(Name::FROM)?;
        }
        let request = self.module_request(entries)?;
        let import = |(name, span, local)| Import { local, imported: Imported { request, name, span } };
        entries.syntax.imports.extend(bindings.into_iter().map(import));
        self.semicolon()
    }

    /// Collects each imported name, its place, and the binding for it.
    fn import_clause(&mut self, bindings: &mut Vec<(Option<Text>, Span, Identifier)>) -> Result<()> {
        if self.at(T::Identifier) {
            bindings.push((Some("default".into()), self.token().span, self.binding_identifier()?));
            if !self.eat(T::Comma) {
                return Ok(());
            }
        }
        if self.eat(T::Star) {
            self.expect_word(Name::AS)?;
            bindings.push((None, self.token().span, self.binding_identifier()?));
            return Ok(());
        }
        self.expect(T::LeftBrace)?;
        while !self.eat(T::RightBrace) {
            let token = *self.token();
            let name = self.export_name()?;
            let local =
                if self.eat_word(Name::AS) { self.binding_identifier()? } else { self.local_name(token)? };
            check_assignable(local, self.context)?;
            bindings.push((Some(name), token.span, local));
            self.separator(T::RightBrace)?;
        }
        Ok(())
    }

    /// Checks that an export name that was read also names a variable.
    fn local_name(&self, Token { kind, name, span, .. }: Token) -> Result<Identifier> {
        match kind {
            T::Identifier => {
                check_identifier(Identifier { name, span }, self.context).map(|()| Identifier { name, span })
            }
            T::String => fail("Unexpected string", span),
            _ => fail("Unexpected reserved word", span),
        }
    }

    fn word_or_string(&mut self) -> Result<Text> {
        if self.at(T::String) { self.string_text() } else { self.word().map(|word| self.show(word.name)) }
    }

    fn string_text(&mut self) -> Result<Text> {
        Ok(Text::from_wtf8(&self.string_value()?))
    }

    fn export_name(&mut self) -> Result<Text> {
        let span = self.token().span;
        let name = self.word_or_string()?;
        if char::decode_utf16(name.units()).any(|c| c.is_err()) {
            return fail("Invalid module export name: contains unpaired surrogate", span);
        }
        Ok(name)
    }

    fn module_request(&mut self, entries: &mut Entries) -> Result<u32> {
        let specifier = self.string_text()?;
        let mut attributes = Vec::new();
        if self.eat(T::With) {
            let start = self.start();
            self.expect(T::LeftBrace)?;
            while !self.eat(T::RightBrace) {
                let key = self.word_or_string()?;
                self.expect(T::Colon)?;
                attributes.push((key, self.string_text()?));
                self.separator(T::RightBrace)?;
            }
            attributes.sort_by(|a, b| a.0.units().cmp(b.0.units()));
            if let Some(pair) = attributes.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                return fail(
                    format!("Import attributes have a duplicate key '{}'", pair[0].0),
                    self.span_from(start),
                );
            }
        }
        let requests = &mut entries.syntax.requests;
        Ok(*entries.request_indices.entry(ModuleRequest { specifier, attributes }).or_insert_with_key(
            |request| {
                requests.push(request.clone());
                requests.len() as u32 - 1
            },
        ))
    }

    fn export_declaration(&mut self, entries: &mut Entries) -> Result<StmtKind<'a>> {
        let span = self.token().span;
        let declaration = match self.kind() {
            T::Star => return self.export_star(entries).map(|()| StmtKind::Empty),
            T::LeftBrace => return self.export_list(entries).map(|()| StmtKind::Empty),
            T::Default => {
                let (declaration, local) = self.export_default()?;
                entries.export("default".into(), span, Exported::Local(local))?;
                return Ok(declaration);
            }
            T::Class => self.class_declaration(true)?,
            _ if self.at(T::Function) || self.at_async_function() => self.function_declaration(false)?,
            _ => match self.declaration_keyword(false) {
                Some(DeclarationKind::Using | DeclarationKind::AwaitUsing) => {
                    return fail("A using declaration cannot be exported", span);
                }
                Some(kind) => self.declaration_statement(kind)?,
                None => return Err(self.unexpected()),
            },
        };
        for local in declared_names(declaration) {
            entries.export(self.show(local.name), local.span, Exported::Local(local))?;
        }
        Ok(declaration)
    }

    fn export_default(&mut self) -> Result<(StmtKind<'a>, Identifier)> {
        let unnamed = Identifier { name: Name::DEFAULT_EXPORT, span: self.token().span };
        self.advance();
        let declaration = if self.at(T::Function) || self.at_async_function() {
            self.function_declaration(true)?
        } else if self.at(T::Class) {
            self.class_declaration(false)?
        } else {
            let default = Some(self.assignment(In::Allowed)?);
            self.semicolon()?;
            let declarator =
                PatternElement { target: self.arena.alloc(Pattern::Identifier(unnamed)), default };
            StmtKind::Declaration(Declaration {
                kind: DeclarationKind::Const,
                declarators: self.arena.alloc([declarator]),
            })
        };
        Ok((declaration, declared_names(declaration).pop().unwrap_or(unnamed)))
    }

    fn export_star(&mut self, entries: &mut Entries) -> Result<()> {
        let span = self.token().span;
        self.advance();
        let alias = if self.eat_word(Name::AS) { Some(self.export_name()?) } else { None };
        self.expect_word(Name::FROM)?;
        let request = self.module_request(entries)?;
        match alias {
            Some(alias) => {
                entries.export(alias, span, Exported::Indirect(Imported { request, name: None, span }))?
            }
            None => entries.syntax.star_exports.push(request),
        }
        self.semicolon()
    }

    fn export_list(&mut self, entries: &mut Entries) -> Result<()> {
        self.advance();
        let mut items = Vec::new();
        while !self.eat(T::RightBrace) {
            let token = *self.token();
            let name = self.export_name()?;
            let alias = if self.eat_word(Name::AS) { self.export_name()? } else { name.clone() };
            items.push((token, name, alias));
            self.separator(T::RightBrace)?;
        }
        let request = if self.eat_word(Name::FROM) { Some(self.module_request(entries)?) } else { None };
        for (token, name, alias) in items {
            let value = match request {
                Some(request) => Exported::Indirect(Imported { request, name: Some(name), span: token.span }),
                None => Exported::Local(self.local_name(token)?),
            };
            entries.export(alias, token.span, value)?;
        }
        self.semicolon()
    }
}

fn declared_names(declaration: StmtKind) -> Vec<Identifier> {
    match declaration {
        StmtKind::Function(name, _) | StmtKind::Class(name, _) => vec![name],
        StmtKind::Declaration(declaration) => {
            let parts = declaration.declarators.iter().flat_map(|item| item.target.parts());
            parts
                .filter_map(|part| if let Pattern::Identifier(name) = part { Some(*name) } else { None })
                .collect()
        }
        _ => Vec::new(),
    }
}
