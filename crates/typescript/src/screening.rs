//! One walk over the tree before the transform. It refuses what cannot run and what would exhaust the later phases, and
//! readies the rest for [`crate::layout`].

use std::collections::HashMap;

use colobus_syntax::{Span, SyntaxError};
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitMut, walk_mut};

use crate::layout;

/// The parser reads a chain such as `a + b + c` in a loop, but every later phase recurses over it.
const MAX_DEPTH: usize = 2_500;
/// The transform works out the strings of enums, and each member can double the one before.
const MAX_ENUM_BYTES: usize = 16 << 20;
/// No number is longer as a string.
const NUMBER_BYTES: usize = 32;

pub fn screen<'a>(allocator: &'a Allocator, program: &mut Program<'a>) -> Result<(), SyntaxError> {
    program.hashbang = None;
    let mut screen = Screen { allocator, depth: 0, members: HashMap::new(), enum_bytes: 0, refusal: None };
    screen.visit_program(program);
    screen.refusal.map_or(Ok(()), Err)
}

struct Screen<'a> {
    allocator: &'a Allocator,
    depth: usize,
    /// The longest string that a member of any enum may have, by its name.
    members: HashMap<&'a str, usize>,
    enum_bytes: usize,
    refusal: Option<SyntaxError>,
}

impl<'a> Screen<'a> {
    fn refuse(&mut self, message: &str, span: oxc_span::Span) {
        self.refusal.get_or_insert_with(|| SyntaxError::new(message, Span::new(span.start, span.end)));
    }

    fn descend(&mut self, walk: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            self.refusal.get_or_insert_with(|| SyntaxError::too_deep(Span::default()));
        }
        if self.refusal.is_none() {
            self.depth += 1;
            walk(self);
            self.depth -= 1;
        }
    }

    /// A bound on the length of a constant, or zero if it is no string. All the strings on the way to it are counted.
    fn count_string(&mut self, expression: &Expression<'a>) -> usize {
        let member = |name: &str| self.members.get(name).copied().unwrap_or(0);
        let length = match expression {
            Expression::StringLiteral(literal) => literal.value.len() + 1,
            Expression::Identifier(identifier) => member(&identifier.name),
            Expression::StaticMemberExpression(access) => member(&access.property.name),
            Expression::ComputedMemberExpression(access) => {
                access.static_property_name().map_or(0, |name| member(&name))
            }
            Expression::ParenthesizedExpression(inner) => self.count_string(&inner.expression),
            Expression::UnaryExpression(unary) => self.count_string(&unary.argument),
            Expression::BinaryExpression(binary) => {
                match (self.count_string(&binary.left), self.count_string(&binary.right)) {
                    (0, 0) => 0,
                    (left, right) => left.max(NUMBER_BYTES) + right.max(NUMBER_BYTES),
                }
            }
            Expression::TemplateLiteral(template) => {
                let mut length = template.quasis.iter().map(|quasi| quasi.value.raw.len() + 1).sum();
                for part in &template.expressions {
                    length += self.count_string(part).max(NUMBER_BYTES);
                }
                length
            }
            _ => 0,
        };
        self.enum_bytes = self.enum_bytes.saturating_add(length);
        length.min(MAX_ENUM_BYTES)
    }
}

/// Every cycle in the grammar goes through one of these.
macro_rules! count_depth {
    ($($visit:ident $walk:ident $node:ident;)*) => {$(
        fn $visit(&mut self, node: &mut $node<'a>) {
            self.descend(|screen| walk_mut::$walk(screen, node));
        }
    )*};
}

impl<'a> VisitMut<'a> for Screen<'a> {
    count_depth! {
        visit_expression walk_expression Expression;
        visit_statement walk_statement Statement;
        visit_binding_pattern walk_binding_pattern BindingPattern;
        visit_assignment_target walk_assignment_target AssignmentTarget;
        visit_ts_type walk_ts_type TSType;
        visit_ts_type_name walk_ts_type_name TSTypeName;
        visit_ts_import_type_qualifier walk_ts_import_type_qualifier TSImportTypeQualifier;
        visit_ts_module_declaration walk_ts_module_declaration TSModuleDeclaration;
        visit_ts_tuple_element walk_ts_tuple_element TSTupleElement;
    }

    fn visit_jsx_element(&mut self, element: &mut JSXElement<'a>) {
        self.refuse("JSX is not supported", element.span);
    }

    fn visit_jsx_fragment(&mut self, fragment: &mut JSXFragment<'a>) {
        self.refuse("JSX is not supported", fragment.span);
    }

    fn visit_decorator(&mut self, decorator: &mut Decorator<'a>) {
        self.refuse("Decorators are not supported", decorator.span);
    }

    fn visit_accessor_property(&mut self, property: &mut AccessorProperty<'a>) {
        self.refuse("'accessor' fields are not supported", property.span);
    }

    fn visit_ts_enum_member(&mut self, member: &mut TSEnumMember<'a>) {
        walk_mut::walk_ts_enum_member(self, member);
        let Some(value) = member.initializer.as_ref().filter(|_| self.refusal.is_none()) else { return };
        let length = self.count_string(value);
        let name = match &member.id {
            TSEnumMemberName::Identifier(identifier) => identifier.name.as_str(),
            TSEnumMemberName::String(name) | TSEnumMemberName::ComputedString(name) => name.value.as_str(),
            TSEnumMemberName::ComputedTemplateString(_) => "",
        };
        let longest = self.members.entry(name).or_default();
        *longest = length.max(*longest);
        if self.enum_bytes > MAX_ENUM_BYTES {
            self.refusal = Some(SyntaxError::too_large("The strings of enums are too long", Span::default()));
        }
    }

    fn visit_template_element(&mut self, element: &mut TemplateElement<'a>) {
        // With no span it gets no mark, so nothing is put before it.
        element.span = oxc_span::SPAN;
        if let Some(raw) = layout::shielded(&element.value.raw) {
            element.value.raw = self.allocator.alloc_str(&raw).into();
        }
    }

    fn visit_directive(&mut self, directive: &mut Directive<'a>) {
        if let Some(raw) = layout::shielded(&directive.directive) {
            directive.directive = self.allocator.alloc_str(&raw).into();
        }
    }
}
