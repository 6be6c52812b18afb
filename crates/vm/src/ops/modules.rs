//! `import.meta` and `import()`.

use crate::{Cx, JsResult, JsString, Value, type_error};

pub fn import_meta(cx: &Cx, _: Value) -> JsResult<Value> {
    Err(type_error!(cx, "Modules are not available"))
}

pub fn import_call(cx: &Cx, _: JsString, _: Value, _: Value) -> JsResult<Value> {
    Err(type_error!(cx, "Modules are not available"))
}
