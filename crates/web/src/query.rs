//! [The URLSearchParams class](https://url.spec.whatwg.org/#interface-urlsearchparams). Its iterators give
//! the pairs as they were when iteration began.

use std::cell::{Cell, RefCell};

use colobus_builtins::operations::{callable, constructed_prototype, iterate};
use colobus_vm::{
    Args, Blueprint, Class, Cx, GcVec, Intrinsic, JsResult, Member, MemberValue, Name, NativeDef, Object,
    Payload, Trace, Tracer, Value, type_error,
};
use url::form_urlencoded;

use crate::{string_of, text_of, this_state};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("URLSearchParams", 0, construct),
    &[&[Member::prototype(Intrinsic::UrlSearchParamsPrototype)]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::UrlSearchParams),
    Member::getter("size", |cx, args| Ok(this_query(cx, args)?.pairs.borrow().len().into())),
    Member::method("append", 2, |cx, args| {
        this_query(cx, args)?.append(cx, args.get(0), args.get(1)).map(Value::from)
    }),
    Member::method("set", 2, set),
    Member::method("delete", 1, |cx, args| {
        let is_named = matcher(cx, args)?;
        Ok(this_query(cx, args)?.change(|pairs| pairs.retain(|pair| !is_named(pair))))
    }),
    Member::method("has", 1, |cx, args| {
        let is_named = matcher(cx, args)?;
        Ok(this_query(cx, args)?.pairs.borrow().iter().any(is_named).into())
    }),
    Member::method("get", 1, |cx, args| Ok(values_named(cx, args)?.dense_element(0).unwrap_or(Value::NULL))),
    Member::method("getAll", 1, |cx, args| values_named(cx, args).map(Value::from)),
    Member::method("sort", 0, |cx, args| {
        Ok(this_query(cx, args)?
            .change(|pairs| pairs.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()))))
    }),
    Member::method("forEach", 1, for_each),
    Member::method("keys", 0, |cx, args| iterator(cx, args, |_, [name, _]| name)),
    Member::method("values", 0, |cx, args| iterator(cx, args, |_, [_, value]| value)),
    Member::method("entries", 0, |cx, args| iterator(cx, args, |cx, pair| Object::array(cx, &pair).into())),
    Member::new("", MemberValue::Alias("entries")).keyed(Name::SymbolIterator),
    Member::method("toString", 0, |cx, args| string_of(cx, &this_query(cx, args)?.text())),
    Member::to_string_tag("URLSearchParams"),
]]);

type Pair = (String, String);

#[derive(Default)]
pub struct Query {
    pairs: RefCell<Vec<Pair>>,
    /// The URL that they belong to, if any, has yet to follow.
    has_changed: Cell<bool>,
}

fn pair_bytes((name, value): &Pair) -> usize {
    size_of::<Pair>() + name.len() + value.len()
}

impl Trace for Query {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.pairs.borrow().iter().map(pair_bytes).sum());
    }
}

impl Query {
    pub fn read(&self, text: &str) {
        self.pairs.replace(form_urlencoded::parse(text.as_bytes()).into_owned().collect());
    }

    /// The text, if it has changed since this was last asked.
    pub fn take_change(&self) -> Option<String> {
        self.has_changed.take().then(|| self.text())
    }

    fn text(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(self.pairs.borrow().iter()).finish()
    }

    fn change(&self, change: impl FnOnce(&mut Vec<Pair>)) -> Value {
        self.has_changed.set(true);
        change(&mut self.pairs.borrow_mut());
        Value::UNDEFINED
    }

    fn append(&self, cx: &Cx, name: Value, value: Value) -> JsResult<()> {
        pair_of(cx, name, value).map(|pair| _ = self.change(|pairs| pairs.push(pair)))
    }

    pub fn pair_at(&self, cx: &Cx, index: usize) -> JsResult<Option<[Value; 2]>> {
        let pair = self.pairs.borrow().get(index).cloned();
        pair.map(|(name, value)| Ok([string_of(cx, &name)?, string_of(cx, &value)?])).transpose()
    }
}

fn pair_of(cx: &Cx, name: Value, value: Value) -> JsResult<Pair> {
    let pair = (text_of(cx, name)?, text_of(cx, value)?);
    cx.note_external(pair_bytes(&pair));
    cx.poll().map(|()| pair)
}

fn this_query(cx: &Cx, args: Args<'_>) -> JsResult<Payload<Query>> {
    this_state(cx, args)
}

pub fn create(cx: &Cx, prototype: Object) -> (Value, Payload<Query>) {
    let query = cx.new_payload(Query::default);
    (Object::new(cx, Class::Host, Some(prototype), &[Value::cell(query)]).into(), query)
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let ((result, query), source) =
        (create(cx, constructed_prototype(cx, args, Intrinsic::UrlSearchParams)?), args.get(0));
    match source.as_object() {
        None if source.is_undefined() => {}
        None => {
            let text = text_of(cx, source)?;
            cx.note_external(text.len());
            query.read(text.strip_prefix('?').unwrap_or(&text));
        }
        Some(_) if source.get_method(cx, Name::SymbolIterator)?.is_some() => iterate(cx, source, |pair| {
            let mut parts = GcVec::new(cx);
            iterate(cx, pair, |part| parts.push(cx, part))?;
            let [name, value] = parts[..] else {
                return Err(type_error!(cx, "Each pair must be a name and a value"));
            };
            query.append(cx, name, value)
        })?,
        Some(record) => {
            for &key in record.own_keys(cx)?.iter() {
                if record.is_enumerable(cx, key)? {
                    query.append(cx, key.to_value(cx), record.get(cx, key)?)?;
                }
            }
        }
    }
    Ok(result)
}

/// Tests for the name in the first argument, and for the value in the second if there is one.
fn matcher(cx: &Cx, args: Args<'_>) -> JsResult<impl Fn(&Pair) -> bool> {
    let (name, value) =
        (text_of(cx, args.get(0))?, args.get(1).defined().map(|value| text_of(cx, value)).transpose()?);
    Ok(move |pair: &Pair| pair.0 == name && value.as_ref().is_none_or(|value| pair.1 == *value))
}

fn set(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (query, new) = (this_query(cx, args)?, pair_of(cx, args.get(0), args.get(1))?);
    Ok(query.change(|pairs| {
        let first = pairs.iter().position(|pair| pair.0 == new.0).unwrap_or(pairs.len());
        pairs.retain(|pair| pair.0 != new.0);
        pairs.insert(first, new);
    }))
}

fn values_named(cx: &Cx, args: Args<'_>) -> JsResult<Object> {
    let (query, name, values) = (this_query(cx, args)?, text_of(cx, args.get(0))?, Object::array(cx, &[]));
    let found: Vec<_> =
        query.pairs.borrow().iter().filter(|pair| pair.0 == name).map(|pair| pair.1.clone()).collect();
    found.iter().try_for_each(|value| values.push_dense(cx, string_of(cx, value)?)).map(|()| values)
}

fn visit(cx: &Cx, query: Payload<Query>, mut each: impl FnMut([Value; 2]) -> JsResult<()>) -> JsResult<()> {
    (0..).map_while(|index| query.pair_at(cx, index).transpose()).try_for_each(|pair| each(pair?))
}

fn for_each(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (query, callback) = (this_query(cx, args)?, callable(cx, args.get(0))?);
    visit(cx, query, |[name, value]| cx.call(callback, args.get(1), &[value, name, args.this()]).map(drop))
        .map(Value::from)
}

fn iterator(cx: &Cx, args: Args<'_>, item: fn(&Cx, [Value; 2]) -> Value) -> JsResult<Value> {
    let items = Object::array(cx, &[]);
    visit(cx, this_query(cx, args)?, |pair| items.push_dense(cx, item(cx, pair)))?;
    cx.call(cx.intrinsic(Intrinsic::ArrayValues).into(), items.into(), &[])
}

colobus_vm::persist::persist!(struct Query { pairs, has_changed });
colobus_vm::saved!(Query);
