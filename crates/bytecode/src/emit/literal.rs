//! Primitive, template, array and object literals.

use colobus_abi::{MethodKind, Special};
use colobus_syntax::ast::{Expr, ExprKind, Exprs, Method, Property, PropertyKey, Template, UnaryOp};
use colobus_syntax::{Arena, Context, Name};
use smallvec::SmallVec;

use super::Emitter;
use super::function::Naming;
use crate::{CodeBuilder, Constant, Reg, Span, Text};

/// The values that one instruction puts in an array or an object.
pub(super) const MOST_AT_ONCE: usize = 64;
/// An array of this many primitives is copied from a constant.
const FEWEST_CONSTANT_ELEMENTS: usize = 5;

fn as_number(expr: &Expr) -> Option<f64> {
    match expr.kind {
        ExprKind::Number(number) => Some(number),
        ExprKind::Unary(UnaryOp::Minus, &Expr { kind: ExprKind::Number(number), .. }) => Some(-number),
        _ => None,
    }
}

pub(super) fn as_int(expr: &Expr) -> Option<i32> {
    let number = as_number(expr)?;
    Some(number as i32).filter(|&int| f64::from(int).to_bits() == number.to_bits())
}

/// Whether a property name is an array index.
pub(super) fn is_index(units: impl Iterator<Item = u16>) -> bool {
    let mut index = None;
    for unit in units {
        let digit = u32::from(unit).wrapping_sub('0'.into());
        index = match index {
            None if digit < 10 => Some(digit),
            Some(so_far @ 1..) if digit < 10 => {
                u32::checked_mul(so_far, 10).and_then(|it| it.checked_add(digit))
            }
            _ => None,
        };
        if index.is_none() {
            return false;
        }
    }
    index.is_some_and(|index| index != u32::MAX)
}

/// The evaluated key of a property, a method or a pattern's element.
#[derive(Clone, Copy)]
pub(super) enum LiteralKey {
    /// No array index.
    Name(Name),
    Computed(Reg),
}

impl LiteralKey {
    pub fn naming(self) -> Naming {
        match self {
            LiteralKey::Name(name) => Naming::Name(name),
            LiteralKey::Computed(key) => Naming::Key(key),
        }
    }
}

impl<'e> Emitter<'_> {
    pub(super) fn string_value(&self, literal: &Expr) -> Text {
        self.source.literal_value(Span::new(literal.span.start + 1, literal.span.end - 1), false)
    }

    pub(super) fn is_literal(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::String | ExprKind::BigInt)
            || as_number(expr).is_some()
            || self.as_special(expr).is_some()
    }

    pub(super) fn literal_constant(&self, expr: &Expr) -> Constant {
        match (expr.kind, as_number(expr)) {
            (_, Some(number)) => Constant::Number(number),
            (ExprKind::String, _) => Constant::String(self.string_value(expr)),
            (ExprKind::BigInt, _) => {
                let text =
                    self.source.slice(expr.span).to_string().replace(['_', 'n'], "").to_ascii_lowercase();
                let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
                    .into_iter()
                    .find_map(|(prefix, radix)| Some((radix, text.strip_prefix(prefix)?)));
                let (radix, digits) = prefixed.unwrap_or((10, &text));
                Constant::BigInt { radix, digits: digits.into() }
            }
            _ => Constant::Special(self.as_special(expr).expect("the expression is a literal")),
        }
    }

    pub(super) fn primitive(&mut self, dst: Reg, expr: &Expr) {
        if let Some(int) = as_int(expr) {
            return self.code.move_op(dst, int);
        }
        match self.literal_constant(expr) {
            Constant::Special(special) => self.code.load_special(dst, special),
            constant => {
                let constant = self.code.constant(constant);
                self.code.load_const(dst, constant);
            }
        }
    }

    pub(super) fn regexp(&mut self, dst: Reg, pattern: Span, flags: Span) {
        self.at(pattern.start - 1);
        let [pattern, flags] = [pattern, flags].map(|span| self.string(self.source.slice(span)));
        self.code.new_reg_exp(dst, pattern, flags);
    }

    pub(super) fn template(&mut self, dst: Reg, template: &'e Template<'e>) {
        let total = self.scratch(dst);
        let piece = self.temp();
        let mut is_started = false;
        let mut append = |e: &mut Self, fill: &dyn Fn(&mut Self, Reg)| {
            e.scoped(|e| fill(e, if is_started { piece } else { total }));
            if std::mem::replace(&mut is_started, true) {
                e.code.add(total, total, piece);
            }
        };
        for (index, part) in template.parts.iter().enumerate() {
            if !self.can_descend(part.span) {
                break;
            }
            if part.span.start < part.span.end || template.substitutions.is_empty() {
                let text = self.string(self.source.literal_value(part.span, false));
                append(self, &|e, dst| e.code.load_const(dst, text));
            }
            if let Some(substitution) = template.substitutions.get(index) {
                append(self, &|e, dst| {
                    let value = e.value(substitution);
                    e.at(substitution.span.start);
                    e.code.to_string(dst, value);
                });
            }
        }
        self.copy(dst, total);
    }

    pub(super) fn template_object(&mut self, template: &Template) -> Reg {
        let strings = |is_raw: bool| {
            let parts = template.parts.iter().map(|part| match part.has_bad_escape && !is_raw {
                true => Constant::Special(Special::Undefined),
                false => Constant::String(self.source.literal_value(part.span, is_raw)),
            });
            Constant::List(parts.collect())
        };
        let constant =
            Constant::List([strings(false), strings(true), Constant::Special(Special::Undefined)].into());
        let constant =
            *self.templates.entry(template.parts[0].span).or_insert_with(|| self.code.constant(constant));
        self.produce(|code, dst| code.get_template(dst, constant))
    }

    /// Evaluates the elements that one instruction can take, and gives the rest.
    fn leading_elements(&mut self, elements: Exprs<'e>, span: Span) -> (SmallVec<[Reg; 8]>, Exprs<'e>) {
        let plain = elements
            .iter()
            .take(MOST_AT_ONCE)
            .take_while(|item| !matches!(item.kind, ExprKind::Spread(_) | ExprKind::Deferred(_)));
        let values: SmallVec<_> = plain.map(|item| self.operand(item, span)).collect();
        let rest = &elements[values.len()..];
        (values, rest)
    }

    pub(super) fn array(&mut self, dst: Reg, elements: Exprs<'e>, span: Span) {
        if elements.len() >= FEWEST_CONSTANT_ELEMENTS && elements.iter().all(|item| self.is_literal(item)) {
            let values = Constant::List(elements.iter().map(|item| self.literal_constant(item)).collect());
            let values = self.code.constant(values);
            return self.code.new_const_array(dst, values);
        }
        let (values, rest) = self.leading_elements(elements, span);
        let array = if rest.is_empty() { dst } else { self.scratch(dst) };
        self.at(span.start);
        self.code.new_array(array, &values);
        self.append(array, rest, span);
        self.copy(dst, array);
    }

    pub(super) fn append(&mut self, array: Reg, mut elements: Exprs<'e>, span: Span) {
        while let [first, others @ ..] = elements
            && self.can_descend(first.span)
        {
            elements = self.scoped(|e| {
                if let ExprKind::Deferred(context) = first.kind {
                    e.append_deferred(array, first.span, context, span);
                    return others;
                }
                if let ExprKind::Spread(subject) = first.kind {
                    let iterable = e.value(subject);
                    e.code.position(subject.span.start, subject.span);
                    e.code.append_spread(array, iterable);
                    return others;
                }
                let (values, rest) = e.leading_elements(elements, span);
                e.code.append_elements(array, &values);
                rest
            });
        }
    }

    #[inline(never)]
    fn append_deferred(&mut self, array: Reg, run: Span, context: Context, span: Span) {
        let arena = Arena::new();
        let elements = self.unit.rereader(self.source).elements(&arena, run, context, self.stack);
        if let Some(elements) = self.unless_failed(elements) {
            self.append(array, elements, span);
        }
    }

    fn is_index_name(&self, name: Name) -> bool {
        is_index(self.unit.names.bytes(name).iter().map(|&byte| byte.into()))
    }

    pub(super) fn property_key(&mut self, key: &PropertyKey<'e>) -> LiteralKey {
        match *key {
            PropertyKey::Name(name) if self.is_index_name(name) => {
                LiteralKey::Computed(self.key_register(LiteralKey::Name(name)))
            }
            PropertyKey::Name(name) | PropertyKey::Private(name) => LiteralKey::Name(name),
            PropertyKey::Computed(expr) => {
                let key = self.temporary(expr);
                if !self.is_literal(expr) {
                    self.code.to_property_key(key, key);
                }
                LiteralKey::Computed(key)
            }
        }
    }

    pub(super) fn key_register(&mut self, key: LiteralKey) -> Reg {
        match key {
            LiteralKey::Computed(key) => key,
            LiteralKey::Name(name) => {
                let name = self.name(name);
                self.load(name)
            }
        }
    }

    pub(super) fn get_keyed(&mut self, dst: Reg, object: Reg, key: LiteralKey) {
        match key {
            LiteralKey::Computed(key) => self.code.get_elem(dst, object, key),
            LiteralKey::Name(name) => {
                let name = self.name(name);
                self.code.get_prop(dst, object, name);
            }
        }
    }

    pub(super) fn define_keyed(&mut self, object: Reg, key: LiteralKey, value: Reg) {
        match key {
            LiteralKey::Computed(key) => self.code.define_elem(object, key, value),
            LiteralKey::Name(name) => {
                let name = self.name(name);
                self.code.define_prop(object, name, value);
            }
        }
    }

    /// The name of a property that an object can be made with.
    fn initial_name(&self, property: &Property) -> Option<Name> {
        let name = match *property {
            Property::Value(PropertyKey::Name(name), _) => name,
            Property::Method(PropertyKey::Name(name), Method { function, ref scope })
                if scope.get().is_none() && self.method_kind(function) == MethodKind::Plain =>
            {
                name
            }
            _ => return None,
        };
        (!self.is_index_name(name)).then_some(name)
    }

    pub(super) fn object(&mut self, dst: Reg, properties: &'e [Property<'e>], span: Span) {
        if let [Property::Spread(source), rest @ ..] = properties {
            let source = self.value(source);
            return self.build_object(dst, rest, |code, object| code.clone_object(object, source));
        }
        let mut names = SmallVec::<[Name; 8]>::new();
        let mut values = SmallVec::<[Reg; 8]>::new();
        for property in properties.iter().take(MOST_AT_ONCE) {
            let Some(name) = self.initial_name(property).filter(|name| !names.contains(name)) else { break };
            names.push(name);
            values.push(match property {
                Property::Value(_, value) if !self.is_anonymous(value) => self.operand(value, span),
                Property::Value(_, value) => self.named_value(value, Naming::Name(name)),
                Property::Method(_, method) => self.method(method, Naming::Name(name), None),
                _ => unreachable!("the property has a name"),
            });
        }
        let rest = &properties[names.len()..];
        let names = self.name_list(names);
        self.at(span.start);
        self.build_object(dst, rest, |code, object| {
            code.new_object(object, names, rest.len() as u32, &values)
        });
    }

    /// Adds the `rest` of a literal's properties to the object that `make` writes.
    fn build_object(&mut self, dst: Reg, rest: &'e [Property<'e>], make: impl FnOnce(&mut CodeBuilder, Reg)) {
        let object = if rest.is_empty() { dst } else { self.scratch(dst) };
        make(&mut self.code, object);
        for property in rest {
            if !self.can_descend(self.unit.code.span) {
                break;
            }
            self.scoped(|e| e.property(object, property));
        }
        self.copy(dst, object);
    }

    fn property(&mut self, object: Reg, property: &'e Property<'e>) {
        match property {
            Property::Value(key, value) => {
                let key = self.property_key(key);
                let value = self.named_value(value, key.naming());
                self.define_keyed(object, key, value);
            }
            Property::Method(key, method) => self.define_method(object, key, method, true),
            Property::Prototype(value) => {
                let prototype = self.value(value);
                self.code.set_literal_prototype(object, prototype);
            }
            Property::Spread(value) => {
                let source = self.value(value);
                let nothing = self.special(Special::Undefined);
                self.code.copy_properties(object, source, nothing);
            }
        }
    }
}
