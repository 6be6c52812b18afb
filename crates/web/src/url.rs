//! [The URL class](https://url.spec.whatwg.org/#url-class). Its fields are its state and its search
//! parameters, once they have been asked for.

use std::cell::RefCell;

use colobus_builtins::operations::constructed_prototype;
use colobus_vm::{
    Args, Blueprint, Class, Cx, Intrinsic, JsResult, Member, NativeDef, Object, Payload, Trace, Tracer,
    Value, type_error,
};
use url::{Url, quirks};

use crate::query::{self, Query};
use crate::{string_of, text_of, this_state};

pub const GLOBALS: &[Member] = &[
    Member::intrinsic("URL", Intrinsic::Url),
    Member::intrinsic("URLSearchParams", Intrinsic::UrlSearchParams),
];

pub(crate) static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("URL", 1, |cx, args| {
        let prototype = constructed_prototype(cx, args, Intrinsic::Url)?;
        Ok(create(cx, prototype, parse(cx, args)?.ok_or_else(|| invalid(cx, args))?))
    }),
    &[&[
        Member::prototype(Intrinsic::UrlPrototype),
        Member::method("canParse", 1, |cx, args| Ok(parse(cx, args)?.is_some().into())),
        Member::method("parse", 1, |cx, args| {
            Ok(parse(cx, args)?
                .map_or(Value::NULL, |url| create(cx, cx.intrinsic(Intrinsic::UrlPrototype), url)))
        }),
    ]],
);

/// A part that ignores a value which does not fit it.
macro_rules! part {
    ($get:ident, $set:ident) => {
        Member::accessor(
            stringify!($get),
            Some(NativeDef::new(stringify!($get), 0, |cx, args| {
                read(cx, args, |url| quirks::$get(url).into())
            })),
            Some(NativeDef::new(stringify!($get), 1, |cx, args| {
                change(cx, args, |url, text| _ = quirks::$set(url, text)).map(Value::from)
            })),
        )
    };
}

pub(crate) static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::Url),
    Member::accessor(
        "href",
        Some(NativeDef::new("href", 0, href)),
        Some(NativeDef::new("href", 1, |cx, args| {
            change(cx, args, quirks::set_href)?.map(Value::from).map_err(|_| invalid(cx, args))
        })),
    ),
    Member::getter("origin", |cx, args| read(cx, args, quirks::origin)),
    part!(protocol, set_protocol),
    part!(username, set_username),
    part!(password, set_password),
    part!(host, set_host),
    part!(hostname, set_hostname),
    part!(port, set_port),
    part!(pathname, set_pathname),
    part!(search, set_search),
    part!(hash, set_hash),
    Member::getter("searchParams", search_parameters),
    Member::method("toString", 0, href),
    Member::method("toJSON", 0, href),
    Member::to_string_tag("URL"),
]]);

const PARAMETERS: u32 = 1;

pub(crate) struct State(RefCell<Url>);

impl Trace for State {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.0.borrow().as_str().len());
    }
}

fn invalid(cx: &Cx, args: Args<'_>) -> colobus_vm::Throw {
    type_error!(cx, "Invalid URL: {}", cx.describe(args.get(0)))
}

fn parse(cx: &Cx, args: Args<'_>) -> JsResult<Option<Url>> {
    let text = text_of(cx, args.get(0))?;
    Ok(match args.get(1).defined() {
        Some(base) => Url::parse(&text_of(cx, base)?).and_then(|base| base.join(&text)).ok(),
        None => Url::parse(&text).ok(),
    })
}

fn create(cx: &Cx, prototype: Object, url: Url) -> Value {
    cx.note_external(url.as_str().len());
    let state = Value::cell(cx.new_payload(|| State(RefCell::new(url))));
    Object::new(cx, Class::Host, Some(prototype), &[state, Value::UNDEFINED]).into()
}

/// The receiver's state, after any changes to its parameters, and those.
fn this_url(cx: &Cx, args: Args<'_>) -> JsResult<(Payload<State>, Option<Payload<Query>>)> {
    let state = this_state::<State>(cx, args)?;
    let query = args
        .this()
        .to_object(cx)?
        .field(PARAMETERS)
        .as_object()
        .and_then(|it| it.field(0).as_payload::<Query>());
    if let Some(text) = query.and_then(|query| query.take_change()) {
        state.0.borrow_mut().set_query(Some(&*text).filter(|text| !text.is_empty()));
    }
    Ok((state, query))
}

fn read(cx: &Cx, args: Args<'_>, part: fn(&Url) -> String) -> JsResult<Value> {
    let text = part(&this_url(cx, args)?.0.0.borrow());
    string_of(cx, &text)
}

fn href(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    read(cx, args, Url::to_string)
}

fn change<T>(cx: &Cx, args: Args<'_>, set: fn(&mut Url, &str) -> T) -> JsResult<T> {
    let text = text_of(cx, args.get(0))?;
    cx.note_external(text.len());
    let (state, query) = this_url(cx, args)?;
    let result = set(&mut state.0.borrow_mut(), &text);
    query.inspect(|query| query.read(state.0.borrow().query().unwrap_or_default()));
    Ok(result)
}

fn search_parameters(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let ((state, existing), url) = (this_url(cx, args)?, args.this().to_object(cx)?);
    if existing.is_none() {
        let (parameters, query) = query::create(cx, cx.intrinsic(Intrinsic::UrlSearchParamsPrototype));
        query.read(state.0.borrow().query().unwrap_or_default());
        url.set_field(cx, PARAMETERS, parameters);
    }
    Ok(url.field(PARAMETERS))
}

colobus_vm::persist::persist!(State as String: |state| state.0.borrow().to_string(), |text| State(RefCell::new(Url::parse(&text).expect("it was a URL"))));
colobus_vm::saved!(State);
