//! [References](https://tc39.es/ecma262/#sec-reference-record-specification-type): what can be read,
//! assigned and deleted, with its parts already evaluated.

use colobus_abi::{ErrorKind, Special};
use colobus_syntax::Name;
use colobus_syntax::ast::{Expr, ExprKind, Link, LinkKind};
use colobus_syntax::scope::DynamicSlot;

use super::Emitter;
use super::literal::is_index;
use super::variable::{Place, Storage};
use crate::{ConstId, Reg, RegOrInt, Span};

#[derive(Clone, Copy)]
pub(super) enum Reference {
    /// If `with` or `eval` may shadow the variable, `object` holds the object that does, or undefined.
    Variable { place: Place, object: Option<Reg>, position: u32 },
    Member {
        object: Reg,
        key: Key,
        position: u32,
        /// The whole expression, if it has an object of its own.
        text: Span,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Key {
    Name(ConstId),
    Computed(RegOrInt),
    Private(Name),
    /// Sought in `base`, with the reference's object as the receiver.
    Super {
        base: Reg,
        key: Reg,
    },
}

impl Reference {
    /// The register that assigning to the reference only writes.
    pub fn register(self) -> Option<Reg> {
        if let Reference::Variable { place, object: None, .. } = self { place.writable() } else { None }
    }
}

impl<'e> Emitter<'_> {
    /// The reference stays valid `during` the evaluation of a span.
    pub(super) fn reference(&mut self, expr: &'e Expr<'e>, during: Span) -> Reference {
        match expr.kind {
            ExprKind::Identifier(name) => self.name_reference(name, expr.span.start),
            ExprKind::Chain { base, links } if !links[links.len() - 1].kind.is_call() => {
                self.chain_reference(base, links, during, None)
            }
            _ => {
                self.effect(expr);
                self.throw(ErrorKind::ReferenceError, "Invalid left-hand side in assignment");
                Reference::Member {
                    object: Reg::CALLEE,
                    key: Key::Computed(0.into()),
                    position: expr.span.start,
                    text: expr.span,
                }
            }
        }
    }

    pub(super) fn name_reference(&mut self, name: Name, position: u32) -> Reference {
        self.binding_reference(name, position, None)
    }

    /// With `this`, also writes there the receiver that a call through the name gets.
    pub(super) fn binding_reference(&mut self, name: Name, position: u32, this: Option<Reg>) -> Reference {
        let resolution = self.scopes.resolve(self.scope, name);
        let object = (!resolution.dynamic.is_empty()).then(|| self.temp());
        if let Some(object) = object {
            self.at(position);
            self.find_binding(object, name, &resolution.dynamic, this);
        }
        Reference::Variable { place: self.place(name, resolution.target), object, position }
    }

    fn find_binding(&mut self, object: Reg, name: Name, candidates: &[DynamicSlot], this: Option<Reg>) {
        let name = self.name(name);
        self.skippable(|e, found| {
            for (index, &DynamicSlot { holder, slot, is_with }) in candidates.iter().enumerate() {
                e.skippable(|e, next| {
                    e.get_slot(object, e.slot(holder, slot), false);
                    if let Some(this) = this {
                        e.code.load_special(this, Special::Undefined);
                    }
                    if !is_with {
                        e.code.jump_if_special(object, Special::Undefined, true, next);
                    }
                    e.code.find_binding(object, object, name, is_with);
                    if let Some(this) = this.filter(|_| is_with) {
                        e.copy(this, object);
                    }
                    if index + 1 < candidates.len() {
                        e.code.jump_if_object(object, true, found);
                    }
                });
            }
        });
    }

    /// Emits `dynamic` for when an object has the binding, and `fixed` for when none does.
    pub(super) fn either_binding(
        &mut self,
        object: Option<Reg>,
        dynamic: impl FnOnce(&mut Self, Reg),
        fixed: impl FnOnce(&mut Self),
    ) {
        let Some(object) = object else { return fixed(self) };
        self.skippable(|e, end| {
            e.skippable(|e, absent| {
                e.code.jump_if_special(object, Special::Undefined, true, absent);
                dynamic(e, object);
                e.code.jump(end);
            });
            fixed(e);
        });
    }

    /// `base` starts the chain that the link is in.
    pub(super) fn member_reference(
        &mut self,
        object: Reg,
        base: &Expr,
        link: &'e Link<'e>,
        during: Span,
    ) -> Reference {
        let key = match link.kind {
            LinkKind::Member(name) => Key::Name(self.name(name)),
            LinkKind::Private(name) => Key::Private(name),
            LinkKind::Index(key) => {
                let text = matches!(key.kind, ExprKind::String).then(|| self.string_value(key));
                match text.filter(|text| !is_index(text.units())) {
                    Some(text) => Key::Name(self.string(text)),
                    None => Key::Computed(self.int_or_operand(key, during)),
                }
            }
            LinkKind::Call(_) | LinkKind::Template(_) => unreachable!("a call is no member"),
        };
        let text = Span::new(self.outer_start(base), link.span.end);
        Reference::Member { object, key, position: link.span.start, text }
    }

    pub(super) fn super_reference(&mut self, link: &'e Link<'e>, during: Span) -> Reference {
        let object = self.pseudo(Name::THIS);
        let key = match link.kind {
            LinkKind::Index(key) => self.operand(key, during),
            LinkKind::Member(name) => {
                let name = self.name(name);
                self.load(name)
            }
            _ => unreachable!("only a name or an index can follow `super` in a reference"),
        };
        let home = self.pseudo(Name::HOME_OBJECT);
        let base = self.produce(|code, dst| code.get_prototype(dst, home));
        Reference::Member {
            object,
            key: Key::Super { base, key },
            position: link.span.start,
            text: Span::default(),
        }
    }

    /// Readies a reference to be both read and written, so that an object as its key is converted once.
    pub(super) fn settle_key(&mut self, mut reference: Reference) -> Reference {
        if let Reference::Member { object, key, .. } = &mut reference
            && let (Key::Computed(RegOrInt::Reg(key)), &mut base) | (Key::Super { key, base: _ }, &mut base) =
                (key, object)
        {
            let converted = self.scratch(*key);
            self.copy(converted, std::mem::replace(key, converted));
            self.skippable(|e, end| {
                e.code.jump_if_object(converted, false, end);
                e.code.jump_if_nullish(base, true, end);
                e.code.to_property_key(converted, converted);
            });
        }
        reference
    }

    /// Reads into a register that keeps the value `during` the evaluation of a span.
    pub(super) fn reference_value(&mut self, reference: Reference, during: Span) -> Reg {
        if let Reference::Variable { place, object: None, .. } = reference
            && let Some(reg) = self.stable(place, during)
        {
            return reg;
        }
        let dst = self.temp();
        self.get(dst, reference);
        dst
    }

    pub(super) fn at_reference(&mut self, reference: Reference) {
        match reference {
            Reference::Variable { position, .. } => self.at(position),
            Reference::Member { position, text, .. } => self.code.position(position, text),
        }
    }

    /// [GetValue](https://tc39.es/ecma262/#sec-getvalue)
    pub(super) fn get(&mut self, dst: Reg, reference: Reference) {
        self.at_reference(reference);
        match reference {
            Reference::Variable { place, object, .. } => {
                let dynamic = |e: &mut Self, object| {
                    let name = e.name(place.name);
                    e.code.get_binding(dst, object, name, e.is_strict);
                };
                self.either_binding(object, dynamic, |e| e.read(dst, place));
            }
            Reference::Member { object, key, .. } => match key {
                Key::Name(name) => self.code.get_prop(dst, object, name),
                Key::Computed(key) => self.code.get_elem(dst, object, key),
                Key::Private(name) => self.scoped(|e| e.get_private(dst, object, name)),
                Key::Super { base, key } => self.code.get_super(dst, base, key, object),
            },
        }
    }

    /// [PutValue](https://tc39.es/ecma262/#sec-putvalue)
    pub(super) fn put(&mut self, reference: Reference, value: Reg) {
        if let Some(reg) = reference.register() {
            return self.copy(reg, value);
        }
        let is_strict = self.is_strict;
        self.at_reference(reference);
        match reference {
            Reference::Variable { place, object, .. } => {
                let dynamic = |e: &mut Self, object| {
                    let name = e.name(place.name);
                    e.code.set_binding(object, name, value, is_strict);
                };
                self.either_binding(object, dynamic, |e| e.write(place, value));
            }
            Reference::Member { object, key, .. } => match key {
                Key::Name(name) => self.code.set_prop(object, name, value, is_strict),
                Key::Computed(key) => self.code.set_elem(object, key, value, is_strict),
                Key::Private(name) => self.scoped(|e| e.set_private(object, name, value)),
                Key::Super { base, key } => self.code.set_super(base, key, object, value, is_strict),
            },
        }
    }

    pub(super) fn delete(&mut self, dst: Reg, operand: &'e Expr<'e>) {
        match operand.kind {
            ExprKind::Identifier(name) => {
                let reference = self.name_reference(name, operand.span.start);
                self.delete_reference(dst, reference);
            }
            ExprKind::Chain { base, links } if !links[links.len() - 1].kind.is_call() => {
                self.optional(links, dst, Special::True, |e, absent| {
                    let reference = e.chain_reference(base, links, operand.span, absent);
                    e.delete_reference(dst, reference);
                });
            }
            _ => {
                self.effect(operand);
                self.code.load_special(dst, Special::True);
            }
        }
    }

    fn delete_reference(&mut self, dst: Reg, reference: Reference) {
        self.at_reference(reference);
        let delete_named = |e: &mut Self, object, name| {
            let key = e.load(name);
            e.code.delete(dst, object, key, e.is_strict);
        };
        match reference {
            Reference::Variable { place, object, .. } => {
                let name = self.name(place.name);
                let fixed = |e: &mut Self| match place.storage {
                    Storage::Global => e.code.delete_global(dst, name),
                    _ => e.code.load_special(dst, Special::False),
                };
                self.either_binding(object, |e, object| delete_named(e, object, name), fixed);
            }
            Reference::Member { object, key: Key::Name(name), .. } => delete_named(self, object, name),
            Reference::Member { object, key: Key::Computed(key), .. } => {
                let key = self.in_register(key);
                self.code.delete(dst, object, key, self.is_strict);
            }
            Reference::Member { .. } => {
                self.throw(ErrorKind::ReferenceError, "Unsupported reference to 'super'")
            }
        }
    }
}
