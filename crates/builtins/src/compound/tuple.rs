//! [Tuple objects](https://tc39.es/proposal-record-tuple/#sec-tuple-objects).
//!
//! Where a method is that of arrays but for its receiver and its result, it is made from that one.

use colobus_abi::Inlinable;
use colobus_vm::{
    Args, Blueprint, Body, Class, Compound, Cx, GcVec, Intrinsic, JsResult, Member, MemberValue, Name,
    NativeDef, NativeFn, SelfHostedScript, Value, ops, type_error,
};

use crate::array::{copy, iterator, join, search};
use crate::operations::{IterationKind, primitive_this, relative_end};

static CALLBACKS: SelfHostedScript =
    SelfHostedScript { name: "compound/tuple.js", text: include_str!("tuple.js") };

const fn calling_back(name: &'static str) -> Member {
    Member::self_hosted(name, &CALLBACKS, name)
}

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Tuple", 0, |cx, args| super::refuse_new(cx, args).and_then(|()| of(cx, args))),
    &[&[
        Member::prototype(Intrinsic::TuplePrototype),
        Member::inlined(
            "isTuple",
            1,
            |_, args| Ok(args.get(0).unwrap_tuple().is_some().into()),
            Inlinable::TupleIsTuple,
        ),
        calling_back("from"),
        Member::method("of", 0, of),
    ]],
);

pub static PROTOTYPE: Blueprint = Blueprint {
    parent: None,
    body: Body::Ordinary,
    members: &[&[
        Member::intrinsic("constructor", Intrinsic::Tuple),
        Member::method("valueOf", 0, |cx, args| Ok(this_tuple(cx, args)?.into())),
        Member::method("at", 1, |cx, args| read(cx, args, search::at)),
        Member::method("includes", 1, |cx, args| read(cx, args, search::includes)),
        Member::method("indexOf", 1, |cx, args| read(cx, args, search::index_of)),
        Member::method("lastIndexOf", 1, |cx, args| read(cx, args, search::last_index_of)),
        Member::method("join", 1, |cx, args| read(cx, args, join::join)),
        Member::method("toLocaleString", 0, |cx, args| read(cx, args, join::to_locale_string)),
        Member::method("toString", 0, |cx, args| Ok(this_tuple(cx, args)?.to_js_string(cx)?.into())),
        Member::method("toReversed", 0, |cx, args| copied(cx, args, copy::to_reversed)),
        Member::method("toSpliced", 2, |cx, args| copied(cx, args, copy::to_spliced)),
        Member::method("with", 2, |cx, args| copied(cx, args, copy::with)),
        Member::method("concat", 1, concat),
        Member::method("flat", 0, flat),
        Member::method("slice", 2, slice),
        calling_back("every"),
        calling_back("filter"),
        calling_back("find"),
        calling_back("findIndex"),
        calling_back("findLast"),
        calling_back("findLastIndex"),
        calling_back("flatMap"),
        calling_back("forEach"),
        calling_back("map"),
        calling_back("reduce"),
        calling_back("reduceRight"),
        calling_back("some"),
        calling_back("toSorted"),
        Member::method("keys", 0, |cx, args| iterate(cx, args, IterationKind::Keys)),
        Member::method("entries", 0, |cx, args| iterate(cx, args, IterationKind::Entries)),
        Member::method("values", 0, |cx, args| iterate(cx, args, IterationKind::Values)),
        Member::new("", MemberValue::Alias("values")).keyed(Name::SymbolIterator),
        Member::to_string_tag("Tuple"),
    ]],
};

/// What the methods that are written in JavaScript use.
pub const SELF_HOSTED: &[Member] = &[
    Member::method("unwrapTuple", 2, |cx, args| match args.get(0).unwrap_tuple() {
        Some(tuple) => Ok(tuple.into()),
        None => Err(type_error!(
            cx,
            "Tuple.prototype.{} requires that 'this' be a Tuple",
            cx.describe(args.get(1))
        )),
    }),
    Member::method("toTuple", 1, |cx, args| Ok(ops::to_tuple(cx, args.get(0).to_object(cx)?)?.into())),
    Member::method("refuseItem", 1, |cx, args| args.get(0).to_item(cx)),
    calling_back("thisTuple"),
    calling_back("tupleItem"),
    calling_back("searchTuple"),
    calling_back("foldTuple"),
];

fn this_tuple(cx: &Cx, args: Args<'_>) -> JsResult<Compound> {
    Ok(primitive_this(cx, args, Class::Tuple)?.as_compound().expect("the class was checked"))
}

fn read(cx: &Cx, args: Args<'_>, array_method: NativeFn) -> JsResult<Value> {
    this_tuple(cx, args).and_then(|_| array_method(cx, args))
}

fn copied(cx: &Cx, args: Args<'_>, array_method: NativeFn) -> JsResult<Value> {
    Ok(ops::to_tuple(cx, read(cx, args, array_method)?.to_object(cx)?)?.into())
}

fn iterate(cx: &Cx, args: Args<'_>, kind: IterationKind) -> JsResult<Value> {
    Ok(iterator::create(cx, this_tuple(cx, args)?, kind))
}

/// <https://tc39.es/proposal-record-tuple/#sec-tuple.of>
fn of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(Compound::tuple(cx, args.from(0))?.into())
}

/// <https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.slice>
fn slice(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let tuple = this_tuple(cx, args)?;
    let items = tuple.items();
    let start = args.get(0).to_relative_index(cx, items.len() as u64)?;
    let end = relative_end(cx, args.get(1), items.len() as u64)?.max(start);
    Ok(Compound::tuple(cx, &items[start as usize..end as usize])?.into())
}

/// <https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.concat>
fn concat(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut items = GcVec::new(cx);
    for &part in [this_tuple(cx, args)?.into()].iter().chain(args.from(0)) {
        let mut add = |item: Value| cx.poll().and_then(|()| items.push(cx, item.to_item(cx)?));
        match copy::as_spreadable(cx, part)? {
            Some(source) => (0..source.length(cx)?)
                .try_for_each(|index| crate::array::element(cx, source, index)?.map_or(Ok(()), &mut add))?,
            None => add(part)?,
        }
    }
    Ok(Compound::tuple(cx, &items)?.into())
}

/// <https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.flat>
fn flat(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    fn flatten(cx: &Cx, flat: &mut GcVec, tuple: Compound, depth: f64) -> JsResult<()> {
        cx.check_stack()?;
        tuple.items().iter().try_for_each(|&item| match item.unwrap_tuple().filter(|_| depth > 0.0) {
            Some(inner) => cx.poll().and_then(|()| flatten(cx, flat, inner, depth - 1.0)),
            None => flat.push(cx, item),
        })
    }
    let (tuple, mut items) = (this_tuple(cx, args)?, GcVec::new(cx));
    flatten(cx, &mut items, tuple, args.get(0).defined().map_or(Ok(1.0), |depth| depth.to_integer(cx))?)?;
    Ok(Compound::tuple(cx, &items)?.into())
}
