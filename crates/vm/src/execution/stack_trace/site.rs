//! One line of a stack trace, as plain data.

use std::fmt;
use std::sync::Arc;

use colobus_bytecode::{Function, FunctionKind, Position, Source};

use super::names;
use crate::{Trace, Tracer};

/// A place in a script.
#[derive(Clone)]
pub struct SourceLocation {
    pub source: Arc<Source>,
    pub offset: u32,
}

impl SourceLocation {
    /// Its share of the source, which may be all that keeps that.
    fn held_bytes(&self) -> usize {
        self.source.bytes().len() / Arc::strong_count(&self.source)
    }
}

impl Trace for SourceLocation {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.held_bytes());
    }
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.source.line_column(self.offset);
        write!(f, "{}:{line}:{column}", self.source.name())
    }
}

colobus_persist::persist!(struct SourceLocation { source, offset });
crate::saved!(SourceLocation);

/// It is the same in every tier.
#[derive(Default)]
pub struct CallSite {
    pub function_name: String,
    /// The class of the receiver, if the function was called as a method.
    pub type_name: Option<String>,
    /// The receiver's name for the function.
    pub method_name: Option<String>,
    pub is_constructing: bool,
    /// It is not running, but waits for the frames before it.
    pub is_async: bool,
    /// For `Promise.all` and its kin, which of its promises it waits for.
    pub promise_index: Option<u32>,
    /// `None` in a function of the library.
    pub location: Option<SourceLocation>,
}

impl CallSite {
    /// A plain call of a function, at a position or else at its start.
    pub(super) fn within(function: &Function, position: Option<Position>) -> CallSite {
        let info = &function.info;
        let offset = position.map_or(info.span.start, |position| position.offset);
        let is_top_level = matches!(info.kind, FunctionKind::Script | FunctionKind::Module);
        CallSite {
            function_name: if is_top_level { String::new() } else { names::in_source(function) },
            location: (!info.is_self_hosted)
                .then(|| SourceLocation { source: function.source.clone(), offset }),
            ..CallSite::default()
        }
    }

    fn write_method(&self, f: &mut fmt::Formatter<'_>, type_name: &str) -> fmt::Result {
        let name = self.function_name.as_str();
        if !type_name.is_empty() && (name.is_empty() || (names::is_identifier(name) && name != type_name)) {
            write!(f, "{type_name}.")?;
        }
        let ends_with =
            |method| name.strip_suffix(method).is_some_and(|it| it.is_empty() || it.ends_with(['.', ' ']));
        match self.method_name.as_deref() {
            method if name.is_empty() => f.write_str(method.unwrap_or("<anonymous>")),
            Some(method) if !ends_with(method) => write!(f, "{name} [as {method}]"),
            _ => f.write_str(name),
        }
    }
}

/// As in `Cart.save (app.js:3:14)`.
impl fmt::Display for CallSite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_async {
            f.write_str("async ")?;
        }
        if let Some(index) = self.promise_index {
            return write!(f, "Promise.{} (index {index})", self.function_name);
        }
        let place = self.location.as_ref().map_or("<anonymous>".into(), SourceLocation::to_string);
        match (&self.type_name, self.is_constructing, self.function_name.as_str()) {
            (Some(type_name), ..) => self.write_method(f, type_name)?,
            (None, false, "") => return f.write_str(&place),
            (None, false, name) => f.write_str(name)?,
            (None, true, "") => f.write_str("new <anonymous>")?,
            (None, true, name) => write!(f, "new {name}")?,
        }
        write!(f, " ({place})")
    }
}
