//! `Symbol.match` and `Symbol.search`.

use colobus_regexp::Flags;
use colobus_vm::{Args, Cx, GcVec, JsResult, Name, Object, Value};

use super::exec::{Search, exec_any, step_past};
use super::{RegExp, flags, this_object};
use crate::operations::array_of;

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.match%>
pub fn match_(cx: &Cx, object: Object, subject: Value) -> JsResult<Value> {
    let (subject, mut matches) = (subject.to_js_string(cx)?, GcVec::new(cx));
    if let Some(regexp) = RegExp::pristine(cx, object) {
        if !regexp.pattern().flags.contains(Flags::GLOBAL) {
            return regexp.exec(cx, subject);
        }
        regexp.set_last_index(cx, 0)?;
        Search::new(regexp.pattern(), subject)
            .for_each(cx, |search| matches.push(cx, search.text(cx, 0)?))?;
    } else {
        let (_, flags) = flags::read(cx, object)?;
        if !flags.contains(Flags::GLOBAL) {
            return Ok(exec_any(cx, object, subject)?.map_or(Value::NULL, Value::from));
        }
        object.set(cx, Name::LastIndex, 0.into())?;
        while let Some(result) = exec_any(cx, object, subject)? {
            matches.push(cx, step_past(cx, object, subject, result, flags)?.into())?;
        }
    }
    Ok(if matches.is_empty() { Value::NULL } else { array_of(cx, matches) })
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.search%>
pub fn search(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    const NOT_FOUND: Value = Value::int32(-1);
    let (object, subject) = (this_object(cx, args)?, args.get(0).to_js_string(cx)?);
    if let Some(regexp) = RegExp::pristine(cx, object) {
        let mut search = Search::new(regexp.pattern(), subject);
        return Ok(if search.find(cx, 0)? { search.captures.whole().start.into() } else { NOT_FOUND });
    }
    let exchange_last_index = |new: Value| {
        let old = object.get(cx, Name::LastIndex)?;
        if old.same_value(cx, new)? { Ok(old) } else { object.set(cx, Name::LastIndex, new).map(|()| old) }
    };
    let previous = exchange_last_index(0.into())?;
    let result = exec_any(cx, object, subject)?;
    exchange_last_index(previous)?;
    result.map_or(Ok(NOT_FOUND), |result| result.get(cx, Name::Index))
}
