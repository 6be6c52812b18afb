//! Code made from strings: `eval`, and the `Function` constructors.

use std::sync::Arc;

use colobus_bytecode::{Maker, Source};

use crate::execution::compile_cache::Goal;
use crate::{Args, CallSite, Chars, Cx, Intrinsic, JsResult, Name, StringBuilder, Value};

pub(super) const DYNAMIC_FUNCTION_SOURCE: &str = "<anonymous>";

impl Cx {
    /// An indirect [`eval`](https://tc39.es/ecma262/#sec-eval-x).
    pub fn eval(&self, code: Value) -> JsResult<Value> {
        self.perform_eval(code, Goal::IndirectEval, Value::UNDEFINED)
    }

    /// [PerformEval](https://tc39.es/ecma262/#sec-performeval)
    pub(crate) fn perform_eval(&self, code: Value, goal: Goal, scope: Value) -> JsResult<Value> {
        let Some(text) = code.as_string() else { return Ok(code) };
        let function = self.compile(self.generated_source("<eval>", text.chars(self)?)?, goal)?;
        std::hint::black_box(text);
        self.run_function(function, scope, self.realm().global(self).into())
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
        let body_start = self.new_source(String::new(), text.chars(self)?)?.bytes().len() as u32;
        text.push_str("{\n");
        text.append_string(self, body.unwrap_or(Name::Empty.value(self)).to_js_string(self)?)?;
        text.push_str("\n}");

        let source = self.generated_source(DYNAMIC_FUNCTION_SOURCE, text.chars(self)?)?;
        drop(text);
        let script = self.compile(source, Goal::DynamicFunction { body_start })?;
        let function = self.run_function(script, Value::UNDEFINED, Value::UNDEFINED)?;
        if let Some((new_target, function)) = args.new_target().zip(function.as_object()) {
            function.ordinary_set_prototype(self, Some(new_target.instance_prototype(self, default)?))?;
        }
        Ok(function)
    }

    fn generated_source(&self, name: &str, text: Chars<'_>) -> JsResult<Arc<Source>> {
        let maker = self.stack_trace().find_map(|activation| {
            let function = activation.feedback.function.as_ref().filter(|it| !it.info.is_self_hosted)?;
            let site = CallSite::within(function, activation.position());
            Some(Maker::new(site.function_name, &function.source, site.location?.offset))
        });
        Ok(Arc::new(self.new_source(name.into(), text)?.made_by(maker)))
    }

    /// Copies a string as a source, under both limits. It may collect, so the caller keeps the string alive.
    pub fn new_source(&self, name: String, text: Chars<'_>) -> JsResult<Source> {
        self.reserve(text.len() * if matches!(text, Chars::Latin1(_)) { 1 } else { 2 })?;
        if text.is_ascii(self)? {
            let mut ascii = String::with_capacity(text.len());
            for piece in text.pieces(self) {
                if let Chars::Latin1(units) = piece? {
                    ascii.push_str(str::from_utf8(units).expect("it is ASCII"));
                }
            }
            return Ok(Source::new(name, ascii));
        }
        let source = Source::from_utf16(name, text.iter().take_while(|_| !self.is_interrupt_requested()));
        self.poll()?;
        Ok(source)
    }
}
