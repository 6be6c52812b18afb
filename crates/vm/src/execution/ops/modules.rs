//! `import.meta` and `import()`.

use crate::{Cx, JsResult, JsString, Module, Promise, Value};

pub fn import_meta(cx: &Cx, module: Value) -> JsResult<Value> {
    Module::from_value(module).expect("a module's record holds the module").meta(cx)
}

pub fn import_call(cx: &Cx, referrer: JsString, specifier: Value, options: Value) -> JsResult<Promise> {
    cx.import(referrer, specifier, options)
}
