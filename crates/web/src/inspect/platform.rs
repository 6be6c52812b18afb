//! The web platform's objects, each of which is its class's name before an object of its own choosing.

use colobus_vm::{JsResult, Name, Object};

use super::{Inspector, Options, heading, inspect_with};
use crate::platform::object::State;

impl Inspector<'_> {
    pub(super) fn platform_object(&self, object: Object, state: State) -> JsResult<String> {
        let cx = self.cx;
        // An iterator has no class.
        let has_class =
            object.shape(cx).prototype().is_some_and(|it| it.get_named(cx, Name::Constructor).is_some());
        let name = match heading::class_name(cx, object).filter(|_| has_class) {
            Some(name) => name,
            None => heading::prefix(cx, object, None)?,
        };
        // As in Node, its fields get one level fewer than the whole value, however deep it lies.
        let levels = if self.options.levels == usize::MAX || state.is_shown_whole(cx)? {
            self.options.levels
        } else if self.ancestors.len() < self.options.levels {
            self.options.levels - 1
        } else {
            return Ok(format!("[{name}]"));
        };
        let fields = inspect_with(cx, state.show(cx)?, Options { levels, ..self.options })?;
        self.indented(&format!("{name} {fields}"))
    }
}
