//! Throwing, and making the errors that the engine throws.

use std::fmt::Write;

use colobus_abi::{Class, ErrorKind};
use colobus_bytecode::{Source, SyntaxError, SyntaxErrorKind};

use crate::{Attributes, Cx, Intrinsic, JsString, Name, Object, Unpacked, Value};

/// Says that an exception is pending in the runtime, or that the script is being terminated.
#[derive(Debug)]
pub struct Throw;

/// For a value, this is one word, and zero if it is an error.
pub type JsResult<T> = Result<T, Throw>;

/// Throws a TypeError with a formatted message, and evaluates to the [`Throw`].
#[macro_export]
macro_rules! type_error {
    ($cx:expr, $($message:tt)*) => { $cx.throw_formatted($crate::ErrorKind::TypeError, format_args!($($message)*)) };
}

/// Throws a RangeError with a formatted message, and evaluates to the [`Throw`].
#[macro_export]
macro_rules! range_error {
    ($cx:expr, $($message:tt)*) => { $cx.throw_formatted($crate::ErrorKind::RangeError, format_args!($($message)*)) };
}

/// The frames in a stack trace, unless `Error.stackTraceLimit` says otherwise.
const DEFAULT_TRACE_LIMIT: usize = 10;
/// The characters of a string or an expression that a message quotes.
const MAX_QUOTED: usize = 80;

impl Cx {
    #[cold]
    pub fn throw_formatted(&self, kind: ErrorKind, message: std::fmt::Arguments<'_>) -> Throw {
        self.throw_error(kind, &message.to_string())
    }

    #[cold]
    pub fn throw_error(&self, kind: ErrorKind, message: &str) -> Throw {
        self.throw(self.new_error(kind, message).into())
    }

    pub fn new_error(&self, kind: ErrorKind, message: &str) -> Object {
        let prototype = self.intrinsic(Intrinsic::error(kind).prototype());
        let error = Object::new(self, Class::Error, Some(prototype), &[]);
        let name = prototype.get_named(self, Name::Name).and_then(|name| name.value.as_string());
        let mut stack = format!("{}: {message}", name.map_or("Error".into(), |name| name.to_utf8(self)));
        for frame in self.stack_trace().take(DEFAULT_TRACE_LIMIT) {
            _ = write!(stack, "\n    at {}", frame.describe(self));
        }
        error.add(self, Name::Stack, JsString::from_utf8(self, &stack).into(), Attributes::HIDDEN);
        error.add(self, Name::Message, JsString::from_utf8(self, message).into(), Attributes::HIDDEN);
        error
    }

    #[cold]
    pub fn throw_stack_overflow(&self) -> Throw {
        range_error!(self, "Maximum call stack size exceeded")
    }

    #[cold]
    pub fn throw_syntax_error(&self, _source: &Source, error: &SyntaxError) -> Throw {
        match error.kind {
            SyntaxErrorKind::TooDeep => self.throw_stack_overflow(),
            _ => self.throw_error(ErrorKind::SyntaxError, &error.message),
        }
    }

    #[cold]
    pub fn throw_not_callable(&self, value: Value) -> Throw {
        type_error!(self, "{} is not a function", self.describe(value))
    }

    /// The source text of what the running instruction is calling or iterating, or else the value.
    pub fn describe_subject(&self, value: Value) -> String {
        let subject = self.stack_trace().next().and_then(|frame| frame.subject());
        subject
            .filter(|text| text.len() <= MAX_QUOTED && !text.contains('\n'))
            .unwrap_or_else(|| self.describe(value))
    }

    /// A short description of a value for an error message. It runs no JavaScript.
    pub fn describe(&self, value: Value) -> String {
        match value.unpack() {
            Unpacked::String(text) if text.len() > MAX_QUOTED => {
                format!("{}…", text.chars(self).slice(0..MAX_QUOTED))
            }
            Unpacked::Symbol(symbol) => symbol.to_string(),
            Unpacked::Object(object) if object.is_callable() => {
                format!("function {}", self.function_name(object))
            }
            Unpacked::Object(object) => {
                let mut chain = std::iter::successors(Some(object), |object| object.shape(self).prototype());
                let constructor =
                    chain.find_map(|object| object.get_named(self, Name::Constructor)?.value.as_object());
                format!(
                    "#<{}>",
                    constructor.map_or("Object".into(), |constructor| self.function_name(constructor))
                )
            }
            _ => value.to_js_string(self).map(|text| text.to_utf8(self)).unwrap_or_default(),
        }
    }

    /// A function's own `name`, if that is a string.
    pub fn function_name(&self, function: Object) -> String {
        let name = function.get_named(self, Name::Name).and_then(|name| name.value.as_string());
        name.map(|name| name.to_utf8(self)).unwrap_or_default()
    }
}
