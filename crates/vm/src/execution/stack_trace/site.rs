//! One line of a stack trace, as plain data.

use std::fmt;
use std::sync::Arc;

use colobus_bytecode::{Function, FunctionKind, Place, Position, Source, file_url};

use super::{SourceMaps, names};
use crate::execution::eval::DYNAMIC_FUNCTION_SOURCE;
use crate::{Trace, Tracer};

/// A place in a script.
#[derive(Clone)]
pub struct SourceLocation {
    pub source: Arc<Source>,
    pub offset: u32,
}

impl SourceLocation {
    /// No source map is applied.
    pub fn place(&self) -> Place {
        self.source.place(self.offset)
    }

    fn place_by(&self, maps: Option<&SourceMaps>) -> Place {
        maps.map_or_else(|| self.place(), |maps| maps.place(self, false))
    }

    /// For code that was made from a string, as in `eval at load (app.js:3:14)`.
    pub(super) fn eval_origin(&self, maps: Option<&SourceMaps>) -> Option<String> {
        let maker = self.source.maker()?;
        let call = SourceLocation { source: maker.script.clone(), offset: maker.offset };
        let mut origin = call.place_by(maps).to_string();
        for name in maker.functions.iter().rev() {
            origin = format!("eval at {} ({origin})", if name.is_empty() { "<anonymous>" } else { name });
        }
        Some(origin)
    }

    /// Its share of the source, which may be all that keeps that.
    fn held_bytes(&self) -> usize {
        self.source.held_bytes() / Arc::strong_count(&self.source)
    }
}

impl Trace for SourceLocation {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.held_bytes());
    }
}

colobus_persist::persist!(struct SourceLocation { source, offset });
crate::saved!(SourceLocation);

/// It is the same in every tier.
#[derive(Clone, Default)]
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
    pub is_in_module: bool,
    /// `None` in a function of the library.
    pub location: Option<SourceLocation>,
    /// Where it is, if it is of another language.
    pub foreign_place: Option<String>,
}

impl CallSite {
    /// A plain call of a function, at a position or else at its start.
    pub(crate) fn within(function: &Function, position: Option<Position>) -> CallSite {
        let info = &function.info;
        let offset = position.map_or(info.span.start, |position| position.offset);
        let is_top_level = matches!(info.kind, FunctionKind::Script | FunctionKind::Module);
        CallSite {
            function_name: if is_top_level { String::new() } else { names::in_source(function) },
            location: (!info.is_self_hosted)
                .then(|| SourceLocation { source: function.source.clone(), offset }),
            is_in_module: function.is_in_module(),
            ..CallSite::default()
        }
    }

    /// As in Node, an ES module in a file goes by its URL.
    pub(super) fn script_name(&self, source: &Source) -> String {
        self.is_in_module.then(|| file_url(source.name())).flatten().unwrap_or_else(|| source.name().into())
    }

    /// What it has in parentheses.
    fn place_text(&self, maps: Option<&SourceMaps>) -> String {
        let Some(location) = &self.location else {
            return self.foreign_place.clone().unwrap_or("<anonymous>".into());
        };
        let mut place = location.place_by(maps);
        if place.file == location.source.name() {
            place.file = match location.eval_origin(maps) {
                Some(origin) => format!("{origin}, <anonymous>"),
                None => self.script_name(&location.source),
            };
        }
        place.to_string()
    }

    /// Whether the `Function` constructor gave it this name.
    fn is_dynamic_function(&self, name: &str) -> bool {
        name == "anonymous"
            && self.location.as_ref().is_some_and(|it| it.source.name() == DYNAMIC_FUNCTION_SOURCE)
    }

    /// V8 calls all code from a string `eval`, unless it has a name of its own.
    pub(super) fn shown_name(&self) -> &str {
        let name = self.function_name.as_str();
        let is_made = self.location.as_ref().is_some_and(|location| location.source.maker().is_some());
        if is_made && (name.is_empty() || self.is_dynamic_function(name)) { "eval" } else { name }
    }

    /// As in `Cart.save (app.js:3:14)`.
    pub fn text<'a>(&'a self, maps: Option<&'a SourceMaps>) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| self.write(f, maps))
    }

    fn write_method(&self, f: &mut fmt::Formatter<'_>, type_name: &str) -> fmt::Result {
        let name = self.shown_name();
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

    fn write(&self, f: &mut fmt::Formatter<'_>, maps: Option<&SourceMaps>) -> fmt::Result {
        if self.is_async {
            f.write_str("async ")?;
        }
        if let Some(index) = self.promise_index {
            return write!(f, "Promise.{} (index {index})", self.function_name);
        }
        let place = self.place_text(maps);
        match (&self.type_name, self.is_constructing, self.shown_name()) {
            (Some(type_name), ..) => self.write_method(f, type_name)?,
            (None, false, "") => return f.write_str(&place),
            (None, false, name) => f.write_str(name)?,
            (None, true, "") => f.write_str("new <anonymous>")?,
            (None, true, name) => write!(f, "new {name}")?,
        }
        write!(f, " ({place})")
    }
}
