//! `import` of CommonJS, and `require` of an ES module.

use std::sync::Arc;

use colobus_bytecode::Source;
use colobus_vm::{self as vm, Args, Cx, JsResult, NativeDef, Object, Obstacle, Value};

use super::{Contents, cached, contents_of, exports, key_of, new_module, process, run, string};
use crate::{Error, loader};

/// The exports that stand for `module.exports` itself. Properties of that follow them.
const WHOLE_EXPORTS: [&str; 2] = ["default", "module.exports"];

const CYCLE: &str = "ERR_REQUIRE_CYCLE_MODULE";

/// It captures the module's name, its body, and an array of the properties that it exports.
static EVALUATOR: NativeDef = NativeDef::new("import", 0, evaluate);

/// What stands for an imported text, unless that is an ES module.
pub(crate) fn interpret(cx: &Cx, source: &Arc<Source>) -> JsResult<Option<vm::Synthetic>> {
    let body = match contents_of(cx, source)? {
        Contents::CommonJs(body) => body,
        Contents::Module => return process::provide_for_module(cx, source).map(|()| None),
        Contents::Json => {
            let message =
                format!("{} is JSON, so it must be imported with {{ type: 'json' }}", source.name());
            return Err(loader::throw(
                cx,
                Error::named("TypeError", message).with_code("ERR_IMPORT_ATTRIBUTE_MISSING"),
            ));
        }
    };
    let mut names: Vec<_> = WHOLE_EXPORTS.map(Into::into).into();
    let properties = Object::array(cx, &[]);
    for name in exports::find(cx, source)?.iter().filter(|name| !WHOLE_EXPORTS.contains(&name.as_str())) {
        cx.poll()?;
        names.push(name.as_str().into());
        properties.push_dense(cx, string(cx, name)?)?;
    }
    let evaluator = Object::native(cx, &EVALUATOR, &[string(cx, source.name())?, body, properties.into()]);
    Ok(Some(vm::Synthetic { names, evaluator }))
}

/// Runs an imported module unless it has been required already, and reads its exports.
fn evaluate(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let name = args.capture(0).to_js_string(cx)?.to_utf8(cx)?;
    let module = match cached(cx, &name)? {
        Some(module) if module.get(cx, "loaded")? == false.into() => {
            let message = format!("Cannot import {name} while it is being required: that is a cycle");
            return Err(loader::throw(cx, Error::new(message).with_code(CYCLE)));
        }
        Some(module) => module,
        None => {
            let module = new_module(cx, &name, Value::UNDEFINED)?;
            run(cx, &name, module, args.capture(1))?;
            module.into()
        }
    };
    let exports = module.get(cx, "exports")?;
    let values = Object::array(cx, &[exports; WHOLE_EXPORTS.len()]);
    let properties = args.capture(2).to_object(cx)?;
    for index in 0..properties.length(cx)? {
        cx.poll()?;
        // A getter that throws must not fail an importer that never asked for it.
        let value = cx.attempt(own_value(cx, exports, properties.get(cx, index)?))?;
        values.push_dense(cx, value.unwrap_or_default())?;
    }
    Ok(values.into())
}

fn own_value(cx: &Cx, holder: Value, name: Value) -> JsResult<Value> {
    let key = name.to_key(cx)?;
    match holder.as_object() {
        Some(object) if object.get_own(cx, key)?.is_some() => object.get(cx, key),
        _ => Ok(Value::UNDEFINED),
    }
}

/// [What `require` gives for an ES module](https://nodejs.org/api/modules.html#loading-ecmascript-modules-using-require).
pub(super) fn require_module(cx: &Cx, source: &Source) -> JsResult<Value> {
    let module = vm::Module::named(cx, source.name(), loader::text_of(cx, source)?)?;
    if let Err(obstacle) = module.run_at_once(cx)? {
        let (reason, code) = match obstacle {
            Obstacle::Waits => {
                ("it waits for a top-level await, so it needs import()", "ERR_REQUIRE_ASYNC_MODULE")
            }
            Obstacle::Cycle => ("it is in a cycle of ES modules that are still running", CYCLE),
        };
        return Err(loader::throw(
            cx,
            Error::new(format!("Cannot require {}: {reason}", source.name())).with_code(code),
        ));
    }
    let namespace = module.namespace(cx)?.to_object(cx)?;
    let has = |name| namespace.has(cx, key_of(cx, name)?);
    if has("module.exports")? {
        namespace.get(cx, "module.exports")
    } else if has("default")? && !has("__esModule")? {
        // Code that was compiled from ES modules looks for this before it takes `default`.
        module.namespace_with(cx, "__esModule", true.into())
    } else {
        Ok(namespace.into())
    }
}
