//! Record and tuple literals. Each item is checked before the next is evaluated.

use colobus_abi::Special;
use colobus_syntax::Name;
use colobus_syntax::ast::{Expr, ExprKind, Exprs, Property, PropertyKey};

use super::Emitter;
use super::literal::{MOST_AT_ONCE, is_index};
use crate::{Constant, Reg};

/// Each of these fields after a spread makes a record, so more are gathered first.
const MOST_UPDATES: usize = 4;

fn is_spread(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Spread(_))
}

/// The fields, if they are few and each has a name.
fn named<'e>(fields: &[Property<'e>], most: usize) -> Option<Vec<(Name, &'e Expr<'e>)>> {
    let name_and_value = |field: &Property<'e>| match *field {
        Property::Value(PropertyKey::Name(name), value) => Some((name, value)),
        _ => None,
    };
    if fields.len() > most {
        return None;
    }
    fields.iter().map(name_and_value).collect()
}

impl<'e> Emitter<'_> {
    /// Evaluates into a new temporary what must be a primitive.
    fn item(&mut self, expr: &'e Expr<'e>) -> Reg {
        if self.is_literal(expr) || matches!(expr.kind, ExprKind::Record(_) | ExprKind::Tuple(_)) {
            return self.temporary(expr);
        }
        let dst = self.temp();
        self.scoped(|e| {
            let value = e.value(expr);
            e.at(expr.span.start);
            e.code.check_item(dst, value);
        });
        dst
    }

    fn items(&mut self, exprs: Exprs<'e>) -> Vec<Reg> {
        exprs.iter().map(|expr| self.item(expr)).collect()
    }

    pub(super) fn tuple_literal(&mut self, dst: Reg, elements: Exprs<'e>) {
        if elements.iter().all(|element| self.is_literal(element)) {
            let tuple =
                Constant::Tuple(elements.iter().map(|element| self.literal_constant(element)).collect());
            let tuple = self.code.constant(tuple);
            return self.code.load_const(dst, tuple);
        } else if elements.len() <= MOST_AT_ONCE && !elements.iter().any(|element| is_spread(element)) {
            let items = self.items(elements);
            return self.code.new_tuple(dst, &items);
        }
        let array = self.produce(|code, array| code.new_array(array, &[]));
        let runs = elements.chunk_by(|first, second| !is_spread(first) && !is_spread(second));
        for run in runs.flat_map(|run| run.chunks(MOST_AT_ONCE)) {
            self.scoped(|e| {
                if let ExprKind::Spread(subject) = run[0].kind {
                    let iterable = e.value(subject);
                    e.code.position(subject.span.start, subject.span);
                    e.code.append_items(array, iterable);
                } else {
                    let items = e.items(run);
                    e.code.append_elements(array, &items);
                }
            });
        }
        self.code.to_tuple(dst, array);
    }

    pub(super) fn record_literal(&mut self, dst: Reg, fields: &'e [Property<'e>]) {
        if let [Property::Spread(source), updates @ ..] = fields
            && let Some(updates) = named(updates, MOST_UPDATES)
            && updates.iter().all(|&(name, _)| !is_index(self.unit.names.text(name).units()))
        {
            return self.updated_record(dst, source, &updates);
        }
        match named(fields, MOST_AT_ONCE) {
            Some(fields) => self.named_record(dst, &fields),
            None => self.gathered_record(dst, fields),
        }
    }

    fn named_record(&mut self, dst: Reg, fields: &[(Name, &'e Expr<'e>)]) {
        let mut fields: Vec<_> =
            fields.iter().map(|&(name, value)| (self.unit.names.text(name), self.item(value))).collect();
        // Of the fields that share a key, the last one counts.
        fields.reverse();
        fields.sort_by(|(first, _), (second, _)| first.units().cmp(second.units()));
        fields.dedup_by(|(first, _), (second, _)| first == second);
        let (keys, values): (Vec<_>, Vec<_>) =
            fields.into_iter().map(|(key, value)| (Constant::String(key), value)).unzip();
        let keys = self.code.constant(Constant::Tuple(keys.into()));
        self.code.new_record(dst, keys, &values);
    }

    fn updated_record(&mut self, dst: Reg, source: &'e Expr<'e>, updates: &[(Name, &'e Expr<'e>)]) {
        let record = self.spread_record(source);
        for &(name, value) in updates {
            let name = self.name(name);
            let item = self.value(value);
            self.at(value.span.start);
            self.code.with_field(record, record, name, item);
        }
        self.copy(dst, record);
    }

    fn gathered_record(&mut self, dst: Reg, fields: &'e [Property<'e>]) {
        let no_names = self.name_list([]);
        let object = self.produce(|code, object| code.new_object(object, no_names, 0, &[]));
        for field in fields {
            self.scoped(|e| e.gather_field(object, field));
        }
        self.code.to_record(dst, object);
    }

    fn gather_field(&mut self, object: Reg, field: &'e Property<'e>) {
        match field {
            Property::Value(key, value) => {
                let key = self.property_key(key);
                let key = self.key_register(key);
                let item = self.value(value);
                self.at(value.span.start);
                self.code.define_field(object, key, item);
            }
            Property::Spread(source) => {
                let record = self.spread_record(source);
                let nothing = self.special(Special::Undefined);
                self.code.copy_properties(object, record, nothing);
            }
            Property::Method(..) | Property::Prototype(_) => unreachable!("the parser refuses these"),
        }
    }

    fn spread_record(&mut self, source: &'e Expr<'e>) -> Reg {
        let value = self.value(source);
        self.at(source.span.start);
        self.produce(|code, record| code.to_record(record, value))
    }
}
