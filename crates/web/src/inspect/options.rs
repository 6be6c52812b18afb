//! How much of a value is shown, and how.

use colobus_vm::{Cx, JsResult, Value};

#[derive(Clone, Copy)]
pub struct Options {
    /// Objects that are inside this many others show only their class.
    pub levels: usize,
    /// The elements that are shown of an array or a collection.
    pub max_items: usize,
    pub max_string_length: usize,
    pub line_width: usize,
    /// An object with this many levels of others in it never goes on one line.
    pub tall: usize,
    /// Whether properties that are not enumerable are shown.
    pub shows_hidden: bool,
    pub is_sorted: bool,
    /// Whether an object's `nodejs.util.inspect.custom` method says how it is shown.
    pub calls_custom: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            levels: 3,
            max_items: 100,
            max_string_length: 10_000,
            line_width: 80,
            tall: 3,
            shows_hidden: false,
            is_sorted: false,
            calls_custom: true,
        }
    }
}

impl Options {
    /// These, changed by an object with the options of Node's `util.inspect`.
    pub fn read(mut self, cx: &Cx, source: Value) -> JsResult<Options> {
        let Some(source) = source.as_object() else { return Ok(self) };
        // The casts saturate.
        let bounds = [
            ("depth", &mut self.levels, 1.0),
            ("maxArrayLength", &mut self.max_items, 0.0),
            ("maxStringLength", &mut self.max_string_length, 0.0),
            ("breakLength", &mut self.line_width, 0.0),
        ];
        for (name, bound, offset) in bounds {
            if let Some(value) = source.get(cx, name)?.defined() {
                *bound =
                    if value.is_nullish() { usize::MAX } else { (value.to_number(cx)? + offset) as usize };
            }
        }
        if let Some(compact) = source.get(cx, "compact")?.defined().filter(|&value| value != true.into()) {
            self.tall = compact.to_number(cx)? as usize;
        }
        let flags = [
            ("showHidden", &mut self.shows_hidden),
            ("sorted", &mut self.is_sorted),
            ("customInspect", &mut self.calls_custom),
        ];
        for (name, flag) in flags {
            if let Some(value) = source.get(cx, name)?.defined() {
                *flag = value.is_truthy();
            }
        }
        Ok(self)
    }
}
