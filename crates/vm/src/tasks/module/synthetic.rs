//! [Modules whose exports are set from outside](https://tc39.es/ecma262/#sec-synthetic-module-records), as those of
//! JSON and CommonJS are.

use std::sync::Arc;

use colobus_bytecode::{Export, Imported, ModuleInfo, Source, Span, Text};

use super::{Language, Module, Parsed, Part, Status};
use crate::{Cx, JsResult, List, Object, Scope, Value, limits, range_error};

/// What a host makes of a text that is not an ES module.
pub struct Synthetic {
    /// What it exports. No two are the same.
    pub names: Vec<Text>,
    /// Is called when the module's turn comes to be evaluated, and gives an array with a value for each name.
    pub evaluator: Object,
}

pub(super) fn exports_named(names: Vec<Text>) -> ModuleInfo {
    let exports = names.into_iter().zip(0..).map(|(name, slot)| (name, Export::Local { slot, once: true }));
    ModuleInfo { exports: exports.collect(), ..ModuleInfo::default() }
}

impl Module {
    /// Takes the place of parsing. The exports start uninitialized.
    pub(super) fn declare_exports(self, cx: &Cx, source: Arc<Source>, info: ModuleInfo) -> JsResult<()> {
        if info.exports.len() > limits::MAX_SYNTHETIC_EXPORTS {
            return Err(range_error!(cx, "The module '{}' has too many exports", self.0.name));
        }
        let count = info.exports.len() as u32;
        let record = Scope::new(cx, Value::UNDEFINED, count, |_| Value::UNDEFINED);
        for slot in 0..count {
            cx.poll()?;
            record.set(cx, slot, Scope::new(cx, Value::UNDEFINED, 1, |_| Value::HOLE).into());
        }
        self.set(cx, Part::Record, record.into());
        self.0.parsed.get_or_init(|| Parsed { source, info: Arc::new(info) });
        Ok(())
    }

    pub(super) fn initialize_export(self, cx: &Cx, slot: u32, value: Value) {
        self.record().get(slot).as_scope().expect("each slot holds a cell").set(cx, 0, value);
    }

    pub(super) fn execute_synthetic(self, cx: &Cx, evaluator: Value) -> JsResult<()> {
        let values = cx.call(evaluator, Value::UNDEFINED, &[])?.to_object(cx)?;
        for slot in 0..self.parsed().info.exports.len() {
            self.initialize_export(cx, slot as u32, values.dense_element(slot).unwrap_or_default());
        }
        self.set(cx, Part::Evaluator, Value::HOLE);
        Ok(())
    }

    /// A namespace with all the exports of this module, which has been loaded, and one more.
    pub fn namespace_with(self, cx: &Cx, name: &str, value: Value) -> JsResult<Value> {
        let mut info = ModuleInfo { star_exports: vec![0], ..exports_named(vec![name.into()]) };
        let default = Imported { request: 0, name: Some("default".into()), span: Span::default() };
        info.exports.insert("default".into(), Export::Indirect(default));
        let facade = Module::new(cx, &self.0.name, Language::JavaScript);
        facade.declare_exports(cx, self.parsed().source.clone(), info)?;
        facade.initialize_export(cx, 0, value);
        facade.set(cx, Part::Requested, Value::cell(List::from_slice(cx, &[Value::from(self)])));
        facade.0.status.set(Status::Evaluated);
        facade.namespace(cx)
    }
}
