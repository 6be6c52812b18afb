//! Why a call into a runtime failed.

use std::fmt;
use std::sync::{Arc, OnceLock};

use colobus_bytecode::Place;
use colobus_vm::{CallSite, Cx, EntryError, SourceLocation, SourceMaps, Termination};

use crate::Value;

/// The result of anything that touches a runtime.
pub type Result<T, E = Error> = std::result::Result<T, E>;

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A script threw, or has a syntax error.
    Thrown,
    /// A value was not of the type that Rust asked for.
    Conversion,
    /// Rust code reported it: a host function, a module loader or the system.
    Host,
    /// The runtime was used after it was dropped, or asked for something that can never happen.
    Misuse,
    /// A call took longer than [`crate::Builder::time_limit`].
    TimeLimit,
    /// Scripts kept more alive than [`crate::Builder::heap_limit`].
    HeapLimit,
    /// [`crate::InterruptHandle::interrupt`] was called.
    Interrupted,
}

/// An exception, a failed conversion, or a limit that was reached. It can be sent to other threads.
///
/// Returned from a host function, it is thrown in the script. `{:#}` formats it with its stack and causes.
pub struct Error(pub(crate) Box<Details>);

pub(crate) struct Details {
    pub kind: ErrorKind,
    pub name: String,
    pub message: String,
    /// The `code` that it is thrown with.
    pub code: Option<&'static str>,
    /// Where in a value a conversion failed, as in `.users[2]`.
    pub path: String,
    pub stack: Vec<StackFrame>,
    pub cause: Option<Cause>,
    /// Claims the thrown value from the runtime that keeps it.
    pub ticket: Option<Arc<()>>,
}

impl Error {
    /// An error that a script sees as an `Error` with this message.
    pub fn new(message: impl fmt::Display) -> Error {
        Error::named("Error", message)
    }

    /// An error that a script sees under a name such as `"RangeError"`.
    pub fn named(name: &str, message: impl fmt::Display) -> Error {
        Error::of_kind(ErrorKind::Host, name, message)
    }

    /// Gives the error that a script sees a `code`, such as `"MODULE_NOT_FOUND"`.
    pub fn with_code(mut self, code: &'static str) -> Error {
        self.0.code = Some(code);
        self
    }

    /// For implementers of [`crate::FromJs`]: `expected`, such as `"a colour"`, is not what was found.
    pub fn mismatch(expected: &str, found: &Value) -> Error {
        match found.with(|cx, value| Ok(crate::thrown::describe_found(cx, value))) {
            Ok(found) => Error::conversion(format_args!("expected {expected}, found {found}")),
            Err(error) => error,
        }
    }

    /// What sort of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the script was stopped from outside, which it cannot catch.
    pub fn is_limit(&self) -> bool {
        matches!(self.kind(), ErrorKind::TimeLimit | ErrorKind::HeapLimit | ErrorKind::Interrupted)
    }

    /// The name, such as `"TypeError"`. It is empty for a limit, and for a thrown value that is no error.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The message, without the name.
    pub fn message(&self) -> String {
        match self.0.path.trim_start_matches('.') {
            "" => self.0.message.clone(),
            path => format!("{} at {path}", self.0.message),
        }
    }

    /// The innermost place in a script that the stack names.
    pub fn location(&self) -> Option<&Location> {
        self.stack().iter().find_map(StackFrame::location)
    }

    /// The functions that were running, from the innermost out.
    pub fn stack(&self) -> &[StackFrame] {
        &self.0.stack
    }

    pub(crate) fn of_kind(kind: ErrorKind, name: &str, message: impl fmt::Display) -> Error {
        Error(Box::new(Details {
            kind,
            name: name.into(),
            message: message.to_string(),
            code: None,
            path: Default::default(),
            stack: Default::default(),
            cause: None,
            ticket: None,
        }))
    }

    pub(crate) fn conversion(message: impl fmt::Display) -> Error {
        Error::of_kind(ErrorKind::Conversion, "TypeError", message)
    }

    pub(crate) fn misuse(message: &str) -> Error {
        Error::of_kind(ErrorKind::Misuse, "Error", message)
    }

    /// Adds an outer step to the path of a failed conversion.
    pub(crate) fn within(mut self, step: fmt::Arguments<'_>) -> Error {
        if self.kind() == ErrorKind::Conversion {
            self.0.path.insert_str(0, &step.to_string());
        }
        self
    }

    pub(crate) fn in_property(self, name: &str) -> Error {
        self.within(format_args!(".{name}"))
    }

    pub(crate) fn in_element(self, index: usize) -> Error {
        self.within(format_args!("[{index}]"))
    }

    pub(crate) fn refused(refusal: EntryError) -> Error {
        match refusal {
            EntryError::OtherStack => {
                Error::misuse("The runtime is running on one stack, and cannot be entered from another")
            }
            EntryError::NoStack(_) => Error::terminated(Termination::HeapLimit),
        }
    }

    pub(crate) fn terminated(why: Termination) -> Error {
        let (kind, message) = match why {
            Termination::Interrupted => (ErrorKind::Interrupted, "The script was interrupted"),
            Termination::TimeLimit => (ErrorKind::TimeLimit, "The script reached its time limit"),
            Termination::HeapLimit => (ErrorKind::HeapLimit, "The script reached its heap limit"),
        };
        Error::of_kind(kind, "", message)
    }
}

impl From<Cause> for Error {
    fn from(error: Cause) -> Error {
        error.downcast::<Error>().map_or_else(
            |error| {
                let mut wrapper = Error::new(&error);
                wrapper.0.cause = Some(error);
                wrapper
            },
            |ours| *ours,
        )
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Cause::from(error).into()
    }
}

impl std::error::Error for Error {
    /// The `cause` of a thrown error, or the Rust error that a host function returned.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        let message = self.message();
        write!(f, "{name}{}{message}", if name.is_empty() || message.is_empty() { "" } else { ": " })?;
        if f.alternate() {
            for frame in self.stack() {
                write!(f, "\n    at {frame}")?;
            }
            if let Some(cause) = self.0.cause.as_ref().and_then(|cause| cause.downcast_ref::<Error>()) {
                write!(f, "\nCaused by: {cause:#}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

/// One running function. It displays as in `save (app.js:3:14)`.
#[derive(Clone)]
pub struct StackFrame {
    site: CallSite,
    location: Option<Location>,
}

impl StackFrame {
    pub(crate) fn new(cx: &Cx, site: CallSite) -> StackFrame {
        let location = site.location.clone().map(|raw| Location::new(raw, Some(cx.source_maps())));
        StackFrame { site, location }
    }

    /// The function's name, which is empty at the top level of a script.
    pub fn function(&self) -> &str {
        &self.site.function_name
    }

    /// `None` in a built-in or a host function.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }
}

impl fmt::Display for StackFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let maps = self.location.as_ref().and_then(|location| location.maps.as_deref());
        write!(f, "{}", self.site.text(maps))
    }
}

impl fmt::Debug for StackFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A place in a script, or in the file that the script's source map leads to. It displays as in `app.js:3:14`.
#[derive(Clone)]
pub struct Location {
    pub(crate) raw: SourceLocation,
    maps: Option<Arc<SourceMaps>>,
    place: OnceLock<Place>,
}

impl Location {
    pub(crate) fn new(raw: SourceLocation, maps: Option<Arc<SourceMaps>>) -> Location {
        Location { raw, maps, place: OnceLock::new() }
    }

    fn find(&self, with_text: bool) -> Place {
        self.maps.as_ref().map_or_else(|| self.raw.place(), |maps| maps.place(&self.raw, with_text))
    }

    fn place(&self) -> &Place {
        self.place.get_or_init(|| self.find(false))
    }

    /// The name that the script or module was given, unless its source map or its `sourceURL` has another.
    pub fn file(&self) -> &str {
        &self.place().file
    }

    /// Counted from 1.
    pub fn line(&self) -> u32 {
        self.place().line
    }

    /// Counted from 1, in UTF-16 code units.
    pub fn column(&self) -> u32 {
        self.place().column
    }

    /// The text of the whole line. It is empty if a source map leads to a file that cannot be read.
    pub fn source_line(&self) -> String {
        self.find(true).text.map(|text| text.line_text(self.line())).unwrap_or_default()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.place(), f)
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
