//! [The URL class](https://url.spec.whatwg.org/#url-class).
//!
//! A URL's query lags behind changes to its search parameters until something reads it, so that a run of
//! changes serializes them once.

mod host;
mod parse;
mod path;
pub(crate) mod percent;
pub(crate) mod record;
pub(crate) mod scan;
mod setters;

use colobus_builtins::operations::{added_prototype, branded_this};
use colobus_vm::{
    Args, Blueprint, Brand, Cx, JsResult, JsString, Member, NativeDef, Object, Throw, Value, type_error,
};

use crate::interface::{enumerable, require};
use crate::query::{self, Query};
use crate::text::text_of;
use record::{Url, append};

pub const GLOBALS: &[Member] =
    &[Member::added("URL", &CONSTRUCTOR), Member::added("URLSearchParams", &query::CONSTRUCTOR)];

static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("URL", 1, |cx, args| {
        let prototype = added_prototype(cx, args, &PROTOTYPE)?;
        let url = parse_arguments(cx, args)?.ok_or_else(|| invalid(cx, args))?;
        Ok(Instance::create(cx, prototype, url))
    }),
    &[
        &[Member::added_prototype(&PROTOTYPE)],
        &enumerable([
            Member::method("canParse", 1, |cx, args| Ok(parse_arguments(cx, args)?.is_some().into())),
            Member::method("parse", 1, |cx, args| match parse_arguments(cx, args)? {
                Some(url) => Ok(Instance::create(cx, cx.intrinsic(&PROTOTYPE), url)),
                None => Ok(Value::NULL),
            }),
        ]),
    ],
);

/// A part that has nothing to do with the query.
macro_rules! part {
    ($name:ident, $get:expr) => {
        Member::accessor(
            stringify!($name),
            Some(NativeDef::new(stringify!($name), 0, |cx, args| get(cx, args, $get))),
            Some(NativeDef::new(stringify!($name), 1, |cx, args| set(cx, args, setters::$name))),
        )
    };
}

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR)],
    &enumerable([
        Member::method("toString", 0, href),
        Member::accessor(
            "href",
            Some(NativeDef::new("href", 0, href)),
            Some(NativeDef::new("href", 1, set_href)),
        ),
        Member::getter("origin", |cx, args| get(cx, args, |cx, url| url.origin(cx))),
        part!(protocol, |cx, url| url.scheme.concat(cx, cx.atom(":"))),
        part!(username, |_, url| Ok(url.username)),
        part!(password, |_, url| Ok(url.password)),
        part!(host, |cx, url| url.host_and_port(cx)),
        part!(hostname, |cx, url| Ok(url.host.unwrap_or(JsString::empty(cx)))),
        part!(port, |cx, url| Ok(url.port_text(cx).unwrap_or(JsString::empty(cx)))),
        part!(pathname, |_, url| Ok(url.path)),
        Member::accessor(
            "search",
            Some(NativeDef::new("search", 0, search)),
            Some(NativeDef::new("search", 1, set_search)),
        ),
        Member::getter("searchParams", search_parameters),
        part!(hash, |cx, url| suffix(cx, "#", url.fragment)),
        Member::method("toJSON", 0, href),
    ]),
    &[Member::to_string_tag("URL")],
]);

/// Its `URLSearchParams`, once they have been asked for.
const PARAMETERS: u32 = 0;
/// The first of the record's fields.
const RECORD: u32 = 1;
const FIELDS: usize = RECORD as usize + Url::FIELDS;

static BRAND: Brand = Brand::new("URL", FIELDS as u8);

#[derive(Clone, Copy)]
struct Instance(Object);

impl Instance {
    fn create(cx: &Cx, prototype: Object, url: Url) -> Value {
        let mut fields = [Value::UNDEFINED; FIELDS];
        fields[RECORD as usize..].copy_from_slice(&url.to_fields());
        BRAND.create(cx, Some(prototype), &fields).into()
    }

    fn receiver(cx: &Cx, args: Args<'_>) -> JsResult<Instance> {
        branded_this(cx, args, &BRAND).map(Instance)
    }

    fn parameters(self, cx: &Cx) -> Option<Query> {
        Query::from_value(cx, self.0.field(PARAMETERS))
    }

    /// The record, whose query may lag.
    fn load(self, cx: &Cx) -> Url {
        Url::from_fields(cx, std::array::from_fn(|index| self.0.field(RECORD + index as u32)))
    }

    fn load_with_query(self, cx: &Cx) -> JsResult<Url> {
        let mut url = self.load(cx);
        if let Some(parameters) = self.parameters(cx).filter(|parameters| parameters.has_changed()) {
            url.query = Some(parameters.serialize(cx)?).filter(|query| !query.is_empty());
        }
        Ok(url)
    }

    fn store(self, cx: &Cx, url: Url) {
        for (index, value) in (RECORD..).zip(url.to_fields()) {
            self.0.set_field(cx, index, value);
        }
    }

    /// Stores a record that has a new query, which the parameters follow.
    fn store_with_query(self, cx: &Cx, url: Url) -> JsResult<Value> {
        if let Some(parameters) = self.parameters(cx) {
            read_query(cx, parameters, url)?;
        }
        self.store(cx, url);
        Ok(Value::UNDEFINED)
    }
}

fn read_query(cx: &Cx, parameters: Query, url: Url) -> JsResult<()> {
    parameters.read(cx, &url.query.unwrap_or(JsString::empty(cx)).to_utf8(cx)?)
}

fn invalid(cx: &Cx, args: Args<'_>) -> Throw {
    type_error!(cx, "Invalid URL: {}", cx.describe(args.get(0)))
}

pub(crate) fn parse_arguments(cx: &Cx, args: Args<'_>) -> JsResult<Option<Url>> {
    require(cx, args, 1)?;
    let input = args.get(0).to_js_string(cx)?;
    let mut base = None;
    if let Some(text) = args.get(1).defined() {
        base = parse::url(cx, &text_of(cx, text)?, None)?;
        if base.is_none() {
            return Ok(None);
        }
    }
    parse::url(cx, &input.to_utf8(cx)?, base)
}

fn get(cx: &Cx, args: Args<'_>, part: fn(&Cx, Url) -> JsResult<JsString>) -> JsResult<Value> {
    Ok(part(cx, Instance::receiver(cx, args)?.load(cx))?.into())
}

fn set(cx: &Cx, args: Args<'_>, setter: fn(&Cx, &mut Url, &str) -> JsResult<()>) -> JsResult<Value> {
    let this = Instance::receiver(cx, args)?;
    let text = text_of(cx, args.get(0))?;
    let mut url = this.load(cx);
    setter(cx, &mut url, &text)?;
    this.store(cx, url);
    Ok(Value::UNDEFINED)
}

/// The query or the fragment after its delimiter. An empty one shows as none.
fn suffix(cx: &Cx, delimiter: &str, part: Option<JsString>) -> JsResult<JsString> {
    append(cx, JsString::empty(cx), delimiter, part.filter(|part| !part.is_empty()))
}

fn href(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(Instance::receiver(cx, args)?.load_with_query(cx)?.serialize(cx)?.into())
}

fn set_href(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let this = Instance::receiver(cx, args)?;
    let url = parse::url(cx, &text_of(cx, args.get(0))?, None)?.ok_or_else(|| invalid(cx, args))?;
    this.store_with_query(cx, url)
}

fn search(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(suffix(cx, "?", Instance::receiver(cx, args)?.load_with_query(cx)?.query)?.into())
}

fn set_search(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let this = Instance::receiver(cx, args)?;
    let text = text_of(cx, args.get(0))?;
    let mut url = this.load(cx);
    setters::search(cx, &mut url, &text)?;
    this.store_with_query(cx, url)
}

fn search_parameters(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let this = Instance::receiver(cx, args)?;
    if this.parameters(cx).is_none() {
        let parameters = Query::new(cx, cx.intrinsic(&query::PROTOTYPE));
        read_query(cx, parameters, this.load(cx))?;
        this.0.set_field(cx, PARAMETERS, parameters.into());
    }
    Ok(this.0.field(PARAMETERS))
}
