//! [String iterator objects](https://tc39.es/ecma262/#sec-string-iterator-objects).

use colobus_abi::Inlinable;
use colobus_vm::{
    Args, Blueprint, Class, CommonShape, Cx, Intrinsic, JsResult, Member, Name, SelfHostedScript, Value,
};

use super::{extract, this_string};
use crate::operations::{IterationKind, IteratorType};

static NEXT: SelfHostedScript =
    SelfHostedScript { name: "string/iterator.js", text: include_str!("iterator.js") };

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::self_hosted("next", &NEXT, "next"),
    Member::to_string_tag("String Iterator"),
]])
.inheriting(Intrinsic::IteratorPrototype);

pub const SELF_HOSTED: &[Member] =
    &[Member::inlined("charCodeAt", 1, extract::char_code_at, Inlinable::StringCharCodeAt)];

const TYPE: IteratorType = IteratorType {
    class: Class::StringIterator,
    prototype: Intrinsic::StringIteratorPrototype,
    shape: CommonShape::StringIterator,
    source: Name::PrivateString,
};

/// <https://tc39.es/ecma262/#sec-string.prototype-%symbol.iterator%>
pub(super) fn create(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(TYPE.create(cx, this_string(cx, args)?.into(), 0, IterationKind::Values))
}
