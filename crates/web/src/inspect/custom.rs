//! Objects that [say how they are shown](https://nodejs.org/api/util.html#custom-inspection-functions-on-objects).

use colobus_vm::{Class, Cx, Intrinsic, JsResult, JsString, Key, Name, NativeDef, Object, Value};

use super::{Inspector, Options, inspect_with};
use crate::text::text_strides;

static INSPECT: NativeDef = NativeDef::new("inspect", 2, |cx, args| {
    let options = Options::default().read(cx, args.get(1))?;
    Ok(JsString::try_from_utf8(cx, &inspect_with(cx, args.get(0), options)?)?.into())
});

/// Nothing is in colour.
static STYLIZE: NativeDef = NativeDef::new("stylize", 2, |_, args| Ok(args.get(0)));

/// The key of the method, unless a script has replaced `Symbol.for`.
fn method_key(cx: &Cx) -> JsResult<Option<Key>> {
    let find = cx.peek(cx.intrinsic(Intrinsic::Symbol), "for").and_then(|find| find.as_class(Class::Native));
    let Some(find) = find.filter(|find| find.native_def().is_some_and(|def| def.name == "for")) else {
        return Ok(None);
    };
    let symbol = cx.call(find.into(), Value::UNDEFINED, &[cx.atom("nodejs.util.inspect.custom").into()])?;
    symbol.to_key(cx).map(Some)
}

impl Inspector<'_> {
    /// `value` is the object, or a proxy for it.
    pub(super) fn custom(&mut self, value: Value, object: Object) -> JsResult<Option<String>> {
        let cx = self.cx;
        let key = if self.options.calls_custom { method_key(cx)? } else { None };
        let Some(method) = key.and_then(|key| cx.peek(object, key)).filter(|method| method.is_callable())
        else {
            return Ok(None);
        };
        let class = cx.peek(object, Name::Constructor).and_then(Value::as_object);
        if class.and_then(|class| cx.peek(class, Name::Prototype)) == Some(object.into()) {
            // The method is meant for the instances of this prototype.
            return Ok(None);
        }
        let depth = match self.options.levels {
            usize::MAX => Value::NULL,
            levels => (levels as f64 - 1.0 - self.ancestors.len() as f64).into(),
        };
        let options = Object::plain(cx);
        options.create(cx, "depth", depth)?;
        options.create(cx, "stylize", Object::native(cx, &STYLIZE, &[]).into())?;
        let result =
            cx.call(method, value, &[depth, options.into(), Object::native(cx, &INSPECT, &[]).into()])?;
        if result == value {
            return Ok(None);
        }
        let Some(text) = result.as_string() else { return self.value(result).map(Some) };
        self.indented(&text.to_utf8(cx)?).map(Some)
    }

    /// Text whose later lines start where the present object's do.
    pub(super) fn indented(&self, text: &str) -> JsResult<String> {
        let line_break = format!("\n{}", " ".repeat(self.indent));
        let mut indented = String::new();
        for piece in text_strides(text) {
            self.held.add(self.cx, piece.len() + piece.matches('\n').count() * self.indent)?;
            indented += &piece.replace('\n', &line_break);
        }
        Ok(indented)
    }
}
