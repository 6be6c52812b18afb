//! Classes.
//!
//! The values of a class's instance fields make up one function, its instance initializer; its static fields
//! and blocks make up another. Their summaries list where the pieces lie.

use std::collections::HashMap;
use std::sync::Arc;

use super::expression::In;
use super::function::FunctionHead;
use super::literal::starts_key;
use super::{List, Parser, Result, fail};
use crate::ast::{
    Class, ClassMember, Code, FieldKey, FunctionId, Method, PrivateKind, PropertyKey, ScopeId, Stmt, StmtKind,
};
use crate::lexer::TokenKind as T;
use crate::summary::{Body, InitializerStep};
use crate::{CodeKind, Context, FunctionSummary, Name, Span};

/// An initializer function, as its pieces are met.
struct Initializer<'p, 'a> {
    id: FunctionId,
    steps: Vec<InitializerStep>,
    body: List<'a, Stmt<'a>>,
    children: Vec<Arc<FunctionSummary>>,
    brand: Option<Name>,
    /// On a second parse, the pieces still ahead.
    known: Option<std::slice::Iter<'p, InitializerStep>>,
}

impl Initializer<'_, '_> {
    /// On a second parse, the place of the next field's value or static block.
    fn next_known(&mut self) -> Option<Span> {
        self.known.as_mut()?.find_map(|step| match *step {
            InitializerStep::Brand(_) => None,
            InitializerStep::Field(_, span) | InitializerStep::StaticBlock(span) => Some(span),
        })
    }
}

struct ClassBody<'p, 'a> {
    constructor_kind: CodeKind,
    constructor: Option<FunctionId>,
    members: List<'a, ClassMember<'a>>,
    private_names: List<'a, (Name, PrivateKind)>,
    private_indices: HashMap<Name, usize>,
    /// The instance's, then the static one.
    initializers: [Initializer<'p, 'a>; 2],
}

impl<'p, 'a> Parser<'p, '_, 'a> {
    pub(super) fn class(&mut self, needs_name: bool) -> Result<&'a Class<'a>> {
        self.check_stack()?;
        self.fail_trial()?;
        let start = self.start();
        let outer = self.context;
        self.context |= Context::STRICT;
        let instance = self.initializer();
        self.advance();
        let name = if needs_name || self.at(T::Identifier) { Some(self.binding_identifier()?) } else { None };
        let heritage = if self.eat(T::Extends) { Some(self.left_hand_side()?) } else { None };
        self.settle_as_expression(start)?;
        let mut body = ClassBody {
            constructor_kind: if heritage.is_some() {
                CodeKind::DerivedConstructor
            } else {
                CodeKind::BaseConstructor
            },
            constructor: None,
            members: self.list(),
            private_names: self.list(),
            private_indices: HashMap::new(),
            initializers: [instance, self.initializer()],
        };
        self.expect(T::LeftBrace)?;
        let outer_uses = std::mem::take(&mut self.session.private_uses);
        while !self.at(T::RightBrace) {
            if !self.eat(T::Semicolon) {
                self.class_element(&mut body)?;
            }
        }
        let uses = std::mem::replace(&mut self.session.private_uses, outer_uses);
        self.session
            .private_uses
            .extend(uses.iter().filter(|used| !body.private_indices.contains_key(&used.name)));
        let span = Span::new(start, self.token().span.end);
        let constructor = match body.constructor {
            Some(constructor) => constructor,
            None => self.default_constructor(body.constructor_kind, span)?,
        };
        let [instance, statics] = body.initializers;
        let method = |function| Method { function, scope: ScopeId::default() };
        let class = Class {
            span,
            name,
            scope: ScopeId::default(),
            heritage,
            body_scope: ScopeId::default(),
            constructor: method(constructor),
            members: body.members.into_bump_slice(),
            private_names: body.private_names.into_bump_slice(),
            instance_initializer: self.finish_initializer(instance, span)?,
            static_initializer: self.finish_initializer(statics, span)?.map(method),
        };
        self.context = outer;
        self.advance();
        Ok(self.arena.alloc(class))
    }

    fn class_element(&mut self, class: &mut ClassBody<'p, 'a>) -> Result<()> {
        let is_static = self.token().is_word(Name::STATIC) && {
            let next = self.peek().kind;
            starts_key(next) || matches!(next, T::Star | T::LeftBrace)
        };
        if is_static {
            self.advance();
            if self.at(T::LeftBrace) {
                return self.initializer_step(&mut class.initializers[1], None);
            }
        }
        let (mut head, has_modifier) = self.method_modifiers();
        let name = self.token().name;
        let span = self.token().span;
        let key = if self.eat(T::PrivateName) { PropertyKey::Private(name) } else { self.property_key()? };
        let is_field = !has_modifier && !self.at(T::LeftParen);
        match key {
            PropertyKey::Name(Name::PROTOTYPE) if is_static => {
                return fail("Classes may not have a static property named 'prototype'", span);
            }
            PropertyKey::Private(Name::PRIVATE_CONSTRUCTOR) => {
                return fail("Classes may not have a member named '#constructor'", span);
            }
            PropertyKey::Name(Name::CONSTRUCTOR) if is_field => {
                return fail("Classes may not have a field named 'constructor'", span);
            }
            PropertyKey::Name(Name::CONSTRUCTOR) if !is_static => {
                if has_modifier {
                    return fail(
                        "Class constructor may not be an accessor, a generator or an async method",
                        span,
                    );
                }
                if class.constructor.is_some() {
                    return fail("A class may only have one constructor", span);
                }
                head.kind = class.constructor_kind;
                class.constructor = Some(self.function(head)?);
                return Ok(());
            }
            PropertyKey::Private(name) => {
                let kind = match head.kind {
                    _ if is_field => PrivateKind::Field,
                    CodeKind::Getter => PrivateKind::Accessor { is_static, getter: true, setter: false },
                    CodeKind::Setter => PrivateKind::Accessor { is_static, getter: false, setter: true },
                    _ => PrivateKind::Method { is_static },
                };
                if !class.declare_private(name, kind) {
                    return fail(format!("Identifier '{}' has already been declared", self.show(name)), span);
                }
                if !is_field {
                    class.initializers[usize::from(is_static)].brand.get_or_insert(name);
                }
            }
            _ => {}
        }
        if !is_field {
            class.members.push(ClassMember::Method { key, method: self.method(head)?, is_static });
            return Ok(());
        }
        let key = match key {
            PropertyKey::Name(name) => FieldKey::Name(name),
            PropertyKey::Private(name) => FieldKey::Private(name),
            PropertyKey::Computed(key) => {
                let variable = self.session.lexer.intern(format!("%key{}", class.members.len()).as_bytes());
                class.members.push(ClassMember::FieldKey { variable, key });
                FieldKey::Computed(variable)
            }
        };
        self.initializer_step(&mut class.initializers[usize::from(is_static)], Some(key))?;
        self.semicolon()
    }

    /// An empty initializer, named by the current token.
    fn initializer(&mut self) -> Initializer<'p, 'a> {
        let id = FunctionId(self.start());
        let known = self.take_known(id).and_then(|summary| match &summary.body {
            Body::Initializer(steps) => Some(steps.iter()),
            _ => None,
        });
        Initializer { id, steps: Vec::new(), body: self.list(), children: Vec::new(), brand: None, known }
    }

    /// What follows a field's key; or without a key, a static block.
    fn initializer_step(
        &mut self,
        initializer: &mut Initializer<'p, 'a>,
        key: Option<FieldKey>,
    ) -> Result<()> {
        let has_text = key.is_none() || self.eat(T::Assign);
        if let Some(known) = initializer.next_known() {
            if has_text {
                self.session.lexer.seek(known.end);
            }
            return Ok(());
        }
        let start = self.start();
        let outer = (self.context, self.last_await_identifier);
        self.context = FunctionHead::new(CodeKind::Initializer, start).context(self.context);
        let kind = self.initializer_statement(key, has_text)?;
        (self.context, self.last_await_identifier) = outer;
        let span = if has_text { self.span_from(start) } else { Span::new(start, start) };
        initializer.children.append(&mut self.take_children_from(start));
        initializer
            .steps
            .push(key.map_or(InitializerStep::StaticBlock(span), |key| InitializerStep::Field(key, span)));
        initializer.body.push(Stmt { kind, span });
        Ok(())
    }

    fn initializer_statement(&mut self, key: Option<FieldKey>, has_text: bool) -> Result<StmtKind<'a>> {
        Ok(match key {
            Some(key) if has_text => StmtKind::Field(key, Some(self.assignment(In::Allowed)?)),
            Some(key) => StmtKind::Field(key, None),
            None => {
                StmtKind::StaticBlock(self.function(FunctionHead::new(CodeKind::StaticBlock, self.start()))?)
            }
        })
    }

    fn finish_initializer(
        &mut self,
        initializer: Initializer<'p, 'a>,
        span: Span,
    ) -> Result<Option<FunctionId>> {
        let Initializer { id, mut steps, mut body, children, brand, known } = initializer;
        if known.is_some() {
            return Ok(Some(id));
        }
        if let Some(name) = brand {
            steps.insert(0, InitializerStep::Brand(name));
            body.insert(0, Stmt { kind: StmtKind::Brand(name), span });
        }
        if steps.is_empty() {
            return Ok(None);
        }
        let context = FunctionHead::new(CodeKind::Initializer, span.start).context(self.context);
        let code = Code { context, ..self.code(CodeKind::Initializer, span, body.into_bump_slice()) };
        let summary = self.summarize(id, &code, None, Body::Initializer(steps.into()), children)?;
        self.children.insert(self.children.partition_point(|child| child.id < id), summary);
        Ok(Some(id))
    }

    pub(super) fn reparse_initializer(&mut self, steps: &[InitializerStep], class: Span) -> Result<Code<'a>> {
        let mut body = self.list();
        for &step in steps {
            let (key, span) = match step {
                InitializerStep::Brand(name) => {
                    body.push(Stmt { kind: StmtKind::Brand(name), span: class });
                    continue;
                }
                InitializerStep::Field(key, span) => (Some(key), span),
                InitializerStep::StaticBlock(span) => (None, span),
            };
            self.session.lexer.seek(span.start);
            body.push(Stmt { kind: self.initializer_statement(key, span.start < span.end)?, span });
        }
        Ok(self.code(CodeKind::Initializer, class, body.into_bump_slice()))
    }

    /// It is named by the class's closing brace, which is the current token.
    fn default_constructor(&mut self, kind: CodeKind, span: Span) -> Result<FunctionId> {
        let id = FunctionId(self.start());
        if self.take_known(id).is_none() {
            let code = self.default_constructor_code(kind, span);
            let summary = self.summarize(id, &code, None, Body::DefaultConstructor, Vec::new())?;
            self.children.push(summary);
        }
        Ok(id)
    }

    pub(super) fn default_constructor_code(&self, kind: CodeKind, span: Span) -> Code<'a> {
        let body: &[Stmt] = match kind {
            CodeKind::DerivedConstructor => self.arena.alloc([Stmt { kind: StmtKind::ForwardToSuper, span }]),
            _ => &[],
        };
        Code {
            context: FunctionHead::new(kind, span.start).context(self.context),
            ..self.code(kind, span, body)
        }
    }
}

impl ClassBody<'_, '_> {
    /// Fails on a duplicate, except that a getter and a setter may pair up.
    fn declare_private(&mut self, name: Name, kind: PrivateKind) -> bool {
        let index = *self.private_indices.entry(name).or_insert(self.private_names.len());
        let Some((_, existing)) = self.private_names.get_mut(index) else {
            self.private_names.push((name, kind));
            return true;
        };
        match kind {
            PrivateKind::Accessor { is_static, getter, setter }
                if *existing == (PrivateKind::Accessor { is_static, getter: setter, setter: getter }) =>
            {
                *existing = PrivateKind::Accessor { is_static, getter: true, setter: true };
                true
            }
            _ => false,
        }
    }
}
