//! [DOMException](https://webidl.spec.whatwg.org/#idl-DOMException).

use colobus_builtins::operations::{added_prototype, callee_name, incompatible};
use colobus_vm::{
    Args, Attributes, Blueprint, Class, Cx, Intrinsic, JsResult, JsString, Member, Name, NativeDef, Object,
    Throw, ToKey, Value,
};

use crate::interface::{enumerable, option};

pub const GLOBALS: &[Member] = &[Member::added("DOMException", &CONSTRUCTOR)];

pub(crate) static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("DOMException", 0, construct),
    &[&[Member::added_prototype(&PROTOTYPE)], CONSTANTS],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR)],
    &enumerable([
        Member::getter("name", |cx, args| receiver(cx, args).map(|[name, _]| name.into())),
        Member::getter("message", |cx, args| receiver(cx, args).map(|[_, message]| message.into())),
        Member::getter("code", |cx, args| {
            let [name, _] = receiver(cx, args)?;
            let found = CODES.iter().find(|(known, _)| name.is(cx, known));
            Ok(found.map_or(0, |&(_, code)| code).into())
        }),
    ]),
    CONSTANTS,
    &[Member::to_string_tag("DOMException")],
])
.inheriting(Intrinsic::ErrorPrototype);

macro_rules! codes {
    ($($code:literal $constant:ident $($name:literal)?,)*) => {
        const CONSTANTS: &[Member] = &enumerable([$(Member::constant(stringify!($constant), $code as f64)),*]);
        const CODES: &[(&str, i32)] = &[$($(($name, $code),)?)*];
    };
}

codes! {
    1 INDEX_SIZE_ERR "IndexSizeError",
    2 DOMSTRING_SIZE_ERR,
    3 HIERARCHY_REQUEST_ERR "HierarchyRequestError",
    4 WRONG_DOCUMENT_ERR "WrongDocumentError",
    5 INVALID_CHARACTER_ERR "InvalidCharacterError",
    6 NO_DATA_ALLOWED_ERR,
    7 NO_MODIFICATION_ALLOWED_ERR "NoModificationAllowedError",
    8 NOT_FOUND_ERR "NotFoundError",
    9 NOT_SUPPORTED_ERR "NotSupportedError",
    10 INUSE_ATTRIBUTE_ERR "InUseAttributeError",
    11 INVALID_STATE_ERR "InvalidStateError",
    12 SYNTAX_ERR "SyntaxError",
    13 INVALID_MODIFICATION_ERR "InvalidModificationError",
    14 NAMESPACE_ERR "NamespaceError",
    15 INVALID_ACCESS_ERR "InvalidAccessError",
    16 VALIDATION_ERR,
    17 TYPE_MISMATCH_ERR "TypeMismatchError",
    18 SECURITY_ERR "SecurityError",
    19 NETWORK_ERR "NetworkError",
    20 ABORT_ERR "AbortError",
    21 URL_MISMATCH_ERR "URLMismatchError",
    22 QUOTA_EXCEEDED_ERR "QuotaExceededError",
    23 TIMEOUT_ERR "TimeoutError",
    24 INVALID_NODE_TYPE_ERR "InvalidNodeTypeError",
    25 DATA_CLONE_ERR "DataCloneError",
}

/// The name and the message, if the value is a DOMException.
pub(crate) fn parts(cx: &Cx, value: Value) -> Option<[JsString; 2]> {
    let error = value.as_class(Class::Error)?;
    let part = |key: Name| error.get_named(cx, key)?.value.as_string();
    Some([part(Name::PrivateName)?, part(Name::PrivateMessage)?])
}

fn receiver(cx: &Cx, args: Args<'_>) -> JsResult<[JsString; 2]> {
    parts(cx, args.this()).ok_or_else(|| incompatible(cx, callee_name(args), args.this()))
}

/// As in Node, the second argument may be an object with a `name` and a `cause`.
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let text = |value: Value, default| value.defined().map_or(Ok(cx.atom(default)), |it| it.to_js_string(cx));
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    let message = text(args.get(0), "")?;
    let options = args.get(1).as_object();
    let name = text(if options.is_some() { option(cx, args.get(1), "name")? } else { args.get(1) }, "Error")?;
    let error = cx.new_private_error(prototype, [name, message], args.new_target());
    if let Some(options) = options
        && options.has(cx, Name::Cause.to_key(cx))?
    {
        error.add(cx, Name::Cause, options.get(cx, Name::Cause)?, Attributes::HIDDEN);
    }
    Ok(error.into())
}

pub(crate) fn create(cx: &Cx, parts: [JsString; 2]) -> Object {
    cx.new_private_error(cx.intrinsic(&PROTOTYPE), parts, None)
}

pub(crate) fn throw_named(cx: &Cx, name: &str, message: &str) -> Throw {
    cx.throw(create(cx, [cx.atom(name), JsString::from_utf8(cx, message)]).into())
}
