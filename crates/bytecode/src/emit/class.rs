//! Classes, methods and private members.
//!
//! A private field is a property keyed by a symbol that scripts never see. Private methods live in the
//! class's scope record, and an object has them all if it has the class's *brand*: one such property.

use colobus_abi::{ErrorKind, MethodKind, Special};
use colobus_syntax::Name;
use colobus_syntax::ast::{Class, ClassMember, Expr, FieldKey, FunctionId, Method, PrivateKind, PropertyKey};
use colobus_syntax::scope::{Record, VariableKind};

use super::Emitter;
use super::function::Naming;
use super::literal::LiteralKey;
use super::variable::{Slot, Storage};
use crate::Reg;

fn brand_slot(member: Slot, is_static: bool) -> Slot {
    Slot { index: Record::brand_slot(is_static), ..member }
}

fn setter_slot(getter: Slot) -> Slot {
    Slot { index: getter.index + 1, ..getter }
}

impl<'e> Emitter<'_> {
    /// [ClassDefinitionEvaluation](https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation)
    pub(super) fn class(&mut self, dst: Reg, class: &'e Class<'e>, naming: Naming) {
        let was_strict = std::mem::replace(&mut self.is_strict, true);
        self.in_scope(&class.scope, |e| {
            let constructor = e.scratch(dst);
            let prototype = e.temp();
            match class.heritage {
                Some(heritage) => e.expr(prototype, heritage),
                None => e.code.load_special(prototype, Special::Hole),
            }
            e.in_scope(&class.body_scope, |e| {
                e.make_private_names(class);
                let naming = class.name.map_or(naming, |it| Naming::Name(it.name));
                e.make_constructor(constructor, prototype, class, naming);
                for member in class.members {
                    if !e.can_descend(class.span) {
                        break;
                    }
                    e.scoped(|e| e.class_member(member, constructor, prototype));
                }
                if let Some(it) = class.name {
                    e.initialize(e.declared(it.name), constructor);
                }
                if let Some(method) = &class.static_initializer {
                    let initializer = e.method(method, Naming::Anonymous, Some(constructor));
                    e.at(class.span.start);
                    e.code.call_method(initializer, initializer, constructor, &[]);
                }
            });
            e.copy(dst, constructor);
        });
        self.is_strict = was_strict;
    }

    /// `prototype` comes with the heritage in it.
    fn make_constructor(&mut self, constructor: Reg, prototype: Reg, class: &'e Class<'e>, naming: Naming) {
        let span = class.span;
        let fields = class.instance_initializer;
        self.in_scope(&class.constructor.scope, |e| {
            e.make_closure(
                constructor,
                class.constructor.function,
                naming,
                span,
                span.start,
                fields.is_some(),
            );
            e.at(class.heritage.map_or(span, |heritage| heritage.span).start);
            e.code.link_class(prototype, constructor, prototype);
            e.set_home(&class.constructor, prototype);
            if let Some(id) = fields {
                e.initialize_with(e.declared(Name::FIELDS), |e, dst| e.closure(dst, id, Naming::Anonymous));
            }
        });
    }

    fn set_home(&mut self, method: &Method, home: Reg) {
        if let Some(id) = method.scope.get().and_then(|scope| self.scopes.find(scope, Name::HOME_OBJECT)) {
            self.initialize(id, home);
        }
    }

    /// Makes a method, which needs a `home` object if it has a scope.
    pub(super) fn method(&mut self, method: &Method, naming: Naming, home: Option<Reg>) -> Reg {
        let dst = self.temp();
        self.in_scope(&method.scope, |e| {
            if let Some(home) = home {
                e.set_home(method, home);
            }
            e.closure(dst, method.function, naming);
        });
        dst
    }

    pub(super) fn define_method(
        &mut self,
        home: Reg,
        key: &PropertyKey<'e>,
        method: &Method,
        is_enumerable: bool,
    ) {
        let key = self.property_key(key);
        let kind = self.method_kind(method.function);
        let function = self.method(method, key.naming(), Some(home));
        if is_enumerable && kind == MethodKind::Plain {
            return self.define_keyed(home, key, function);
        }
        let key = self.key_register(key);
        self.code.define_method(home, key, function, kind as u32, is_enumerable);
    }

    fn class_member(&mut self, member: &'e ClassMember<'e>, constructor: Reg, prototype: Reg) {
        match member {
            ClassMember::FieldKey { variable, key } => {
                let key = self.property_key(&PropertyKey::Computed(key));
                let key = self.key_register(key);
                self.initialize(self.declared(*variable), key);
            }
            ClassMember::Method { key, method, is_static } => {
                let home = if *is_static { constructor } else { prototype };
                let PropertyKey::Private(name) = *key else {
                    return self.define_method(home, key, method, false);
                };
                let function = self.method(method, Naming::Name(name), Some(home));
                let (slot, _) = self.private(name);
                let is_setter = self.method_kind(method.function) == MethodKind::Setter;
                self.set_slot(if is_setter { setter_slot(slot) } else { slot }, function);
            }
        }
    }

    fn make_private_names(&mut self, class: &Class) {
        let mut has_brand = [false; 2];
        for &(name, kind) in class.private_names {
            let slot = match kind {
                PrivateKind::Field => self.private(name).0,
                PrivateKind::Method { is_static } | PrivateKind::Accessor { is_static, .. } => {
                    if std::mem::replace(&mut has_brand[usize::from(is_static)], true) {
                        continue;
                    }
                    brand_slot(self.private(name).0, is_static)
                }
            };
            self.scoped(|e| {
                let description = e.name(name);
                let symbol = e.produce(|code, dst| code.new_private_name(dst, description));
                e.set_slot(slot, symbol);
            });
        }
    }

    fn private(&self, name: Name) -> (Slot, PrivateKind) {
        let place = self.fixed_place(name);
        match (place.storage, place.kind) {
            (Storage::Slot(slot, _), VariableKind::Private(kind)) => (slot, kind),
            _ => unreachable!("private names are declared and captured"),
        }
    }

    /// The key of the property that objects with a private member have.
    fn private_key(&mut self, name: Name) -> Reg {
        let slot = match self.private(name) {
            (slot, PrivateKind::Field) => slot,
            (slot, PrivateKind::Method { is_static } | PrivateKind::Accessor { is_static, .. }) => {
                brand_slot(slot, is_static)
            }
        };
        self.fixed_slot(slot)
    }

    pub(super) fn private_in(&mut self, dst: Reg, name: Name, object: &'e Expr<'e>) {
        let object = self.value(object);
        let key = self.private_key(name);
        self.code.in_op(dst, key, object);
    }

    fn check_brand(&mut self, object: Reg, name: Name) {
        let brand = self.private_key(name);
        self.code.in_op(brand, brand, object);
        let name = self.unit.names.text(name);
        let message =
            format!("Cannot access private member {name} of an object whose class did not declare it");
        self.require(&message, |code, ok| code.jump_if_truthy(brand, true, ok));
    }

    fn refuse_private(&mut self, name: Name, complaint: &str) {
        self.throw(ErrorKind::TypeError, &format!("'{}' {complaint}", self.unit.names.text(name)));
    }

    pub(super) fn get_private(&mut self, dst: Reg, object: Reg, name: Name) {
        let (slot, kind) = self.private(name);
        if kind == PrivateKind::Field {
            let key = self.fixed_slot(slot);
            return self.code.get_elem(dst, object, key);
        }
        self.check_brand(object, name);
        match kind {
            PrivateKind::Accessor { getter: false, .. } => {
                self.refuse_private(name, "was defined without a getter")
            }
            PrivateKind::Accessor { .. } => {
                let getter = self.fixed_slot(slot);
                self.code.call_method(dst, getter, object, &[]);
            }
            _ => self.get_slot(dst, slot, true),
        }
    }

    pub(super) fn set_private(&mut self, object: Reg, name: Name, value: Reg) {
        let (slot, kind) = self.private(name);
        if kind == PrivateKind::Field {
            let key = self.fixed_slot(slot);
            return self.code.set_elem(object, key, value, true);
        }
        self.check_brand(object, name);
        match kind {
            PrivateKind::Accessor { setter: false, .. } => {
                self.refuse_private(name, "was defined without a setter")
            }
            PrivateKind::Accessor { .. } => {
                let setter = self.fixed_slot(setter_slot(slot));
                self.code.call_method(setter, setter, object, &[value]);
            }
            _ => self.refuse_private(name, "is a private method, and is not writable"),
        }
    }

    /// [InitializeInstanceElements](https://tc39.es/ecma262/#sec-initializeinstanceelements)
    pub(super) fn initialize_fields(&mut self, instance: Reg) {
        if self.has_fields {
            self.scoped(|e| {
                let initializer = e.pseudo(Name::FIELDS);
                e.code.call_method(initializer, initializer, instance, &[]);
            });
        }
    }

    pub(super) fn add_brand(&mut self, member: Name) {
        let brand = self.private_key(member);
        let present = self.special(Special::True);
        self.code.define_elem(Reg::THIS, brand, present);
    }

    pub(super) fn define_field(&mut self, key: FieldKey, value: Option<&'e Expr<'e>>) {
        let (key, naming) = match key {
            FieldKey::Name(name) => (self.property_key(&PropertyKey::Name(name)), Naming::Name(name)),
            FieldKey::Private(name) => (LiteralKey::Computed(self.private_key(name)), Naming::Name(name)),
            FieldKey::Computed(variable) => {
                let key = self.pseudo(variable);
                (LiteralKey::Computed(key), Naming::Key(key))
            }
        };
        let value = match value {
            Some(value) => self.named_value(value, naming),
            None => self.special(Special::Undefined),
        };
        self.define_keyed(Reg::THIS, key, value);
    }

    pub(super) fn static_block(&mut self, id: FunctionId) {
        let block = self.temp();
        self.closure(block, id, Naming::Anonymous);
        self.code.call_method(block, block, Reg::THIS, &[]);
    }
}
