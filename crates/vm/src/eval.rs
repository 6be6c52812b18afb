//! Code made from strings: `eval`, and the `Function` constructors.

use std::sync::Arc;

use colobus_bytecode::{EvalSite, Source, compile_dynamic_function, compile_eval};

use crate::{Args, Cx, Intrinsic, JsResult, Name, StringBuilder, Value};

impl Cx {
    /// [PerformEval](https://tc39.es/ecma262/#sec-performeval). A direct one has a site and its scope record.
    pub fn eval(&self, code: Value, direct: Option<(&EvalSite, Value)>) -> JsResult<Value> {
        let Some(text) = code.as_string() else { return Ok(code) };
        let source = self.source_from_string("<eval>", text.chars(self).iter().collect());
        let (site, scope) = direct.unzip();
        let function = compile_eval(source.clone(), site, self.machine_stack_limit());
        let function = function.map_err(|error| self.throw_syntax_error(&source, &error))?;
        self.run_function(function, scope.unwrap_or_default(), self.realm().global(self).into())
    }

    /// [CreateDynamicFunction](https://tc39.es/ecma262/#sec-createdynamicfunction). `keywords` start the
    /// function's text, and `default` is the prototype of its kind.
    pub fn create_dynamic_function(
        &self,
        args: Args<'_>,
        keywords: &str,
        default: Intrinsic,
    ) -> JsResult<Value> {
        let (body, parameters) =
            args.from(0).split_last().map_or((None, &[][..]), |(last, rest)| (Some(*last), rest));
        let mut text = StringBuilder::new();
        text.push_str(keywords);
        text.push_str(" anonymous(");
        for (index, parameter) in parameters.iter().enumerate() {
            text.push_str(if index > 0 { "," } else { "" });
            text.append_string(self, parameter.to_js_string(self)?)?;
        }
        text.push_str("\n) ");
        let body_start = self.source_from_string("", text.chars().iter().collect()).bytes().len();
        text.push_str("{\n");
        text.append_string(self, body.unwrap_or(Name::Empty.value(self)).to_js_string(self)?)?;
        text.push_str("\n}");

        let source = self.source_from_string("<anonymous>", text.chars().iter().collect());
        let script = compile_dynamic_function(source.clone(), body_start as u32, self.machine_stack_limit());
        let script = script.map_err(|error| self.throw_syntax_error(&source, &error))?;
        let function = self.run_function(script, Value::UNDEFINED, Value::UNDEFINED)?;
        if let Some((new_target, function)) = args.new_target().zip(function.as_object()) {
            function.ordinary_set_prototype(self, Some(new_target.instance_prototype(self, default)?));
        }
        Ok(function)
    }

    fn source_from_string(&self, name: &str, units: Vec<u16>) -> Arc<Source> {
        self.heap.note_external(units.len());
        Arc::new(Source::from_utf16(name.into(), &units))
    }
}
