//! Making the errors that the engine throws.

use std::sync::Arc;

use colobus_abi::{Class, ErrorKind};
use colobus_bytecode::{Source, SyntaxError, SyntaxErrorKind};

use crate::{
    Attributes, Cx, Intrinsic, JsResult, JsString, Layout, Name, Object, Shape, SourceLocation, Throw, ToKey,
    Unpacked, Value, range_error, type_error,
};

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
        self.new_error_at(kind, message, None)
    }

    /// An error whose trace starts at `location`, where nothing is running.
    pub fn new_error_at(&self, kind: ErrorKind, message: &str, location: Option<SourceLocation>) -> Object {
        let prototype = self.intrinsic(Intrinsic::error(kind).prototype());
        self.make_error(prototype, Some(JsString::from_utf8(self, message)), None, location)
    }

    /// An error whose trace leaves out `constructor` and everything that it called.
    pub fn construct_error(
        &self,
        prototype: Object,
        message: Option<JsString>,
        constructor: Object,
    ) -> Object {
        self.make_error(prototype, message, Some(constructor), None)
    }

    /// An error whose name and message are private, for getters of its prototype to give, as a DOMException's are.
    pub fn new_private_error(
        &self,
        prototype: Object,
        [name, message]: [JsString; 2],
        constructor: Option<Object>,
    ) -> Object {
        let error = self.make_error(prototype, None, constructor, None);
        error.add(self, Name::PrivateName, name.into(), Attributes::empty());
        error.add(self, Name::PrivateMessage, message.into(), Attributes::empty());
        error
    }

    fn make_error(
        &self,
        prototype: Object,
        message: Option<JsString>,
        above: Option<Object>,
        location: Option<SourceLocation>,
    ) -> Object {
        let record = Value::cell(self.capture_stack(above, location));
        let shape = Shape::root(self, Some(prototype), Layout::new(Class::Error, 1, 3));
        let error = Object::assemble(self, shape, &[record]);
        error.add_named(self, Name::Stack.to_key(self), self.stack_property());
        if let Some(message) = message {
            error.add(self, Name::Message, message.into(), Attributes::HIDDEN);
        }
        error
    }

    /// What [`Error.prototype.toString`](https://tc39.es/ecma262/#sec-error.prototype.tostring) gives.
    pub fn error_heading(&self, error: Object) -> JsResult<JsString> {
        let text =
            |key: Name| error.get(self, key)?.defined().map(|text| text.to_js_string(self)).transpose();
        let name = text(Name::Name)?.unwrap_or_else(|| self.atom("Error"));
        let message = text(Name::Message)?.unwrap_or(JsString::empty(self));
        let separator = self.atom(if name.is_empty() || message.is_empty() { "" } else { ": " });
        name.concat(self, separator)?.concat(self, message)
    }

    /// The value of an own or inherited data property, found without running JavaScript. It may miss an
    /// inherited one if the script is about to be stopped.
    pub fn peek(&self, object: Object, key: impl ToKey) -> Option<Value> {
        let parent =
            |object: &Object| object.shape(self).prototype().filter(|_| !self.is_interrupt_requested());
        let mut chain = std::iter::successors(Some(object), parent);
        let property = chain.find_map(|object| object.get_named(self, key))?;
        if !property.is_accessor() {
            return Some(property.value);
        }
        // What the getters of a private error would give.
        let privates = [(Name::Name, Name::PrivateName), (Name::Message, Name::PrivateMessage)];
        let (_, private) =
            privates.into_iter().find(|(public, _)| public.to_key(self) == key.to_key(self))?;
        object.get_named(self, private).map(|property| property.value)
    }

    #[cold]
    pub fn throw_stack_overflow(&self) -> Throw {
        range_error!(self, "Maximum call stack size exceeded")
    }

    #[cold]
    pub fn throw_syntax_error(&self, source: &Arc<Source>, error: &SyntaxError) -> Throw {
        match error.kind {
            SyntaxErrorKind::TooDeep => self.poll().err().unwrap_or_else(|| range_error!(self, "{error}")),
            SyntaxErrorKind::Stopped => {
                self.poll().err().unwrap_or_else(|| self.terminate(crate::Termination::HeapLimit))
            }
            SyntaxErrorKind::Syntax => {
                let location = SourceLocation { source: source.clone(), offset: error.span.start };
                self.note_external(source.held_bytes());
                self.throw(self.new_error_at(ErrorKind::SyntaxError, &error.message, Some(location)).into())
            }
        }
    }

    /// The same for an error of the JavaScript parser, which meets TypeScript only if nothing can translate that.
    #[cold]
    pub(crate) fn throw_parse_error(&self, source: &Arc<Source>, mut error: SyntaxError) -> Throw {
        if error.kind == SyntaxErrorKind::Syntax && source.typescript_extension().is_some() {
            error
                .message
                .push_str(" (TypeScript needs a Colobus that is built with the `typescript` feature)");
        }
        self.throw_syntax_error(source, &error)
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
            Unpacked::String(text) => text.excerpt(self, MAX_QUOTED),
            Unpacked::Symbol(symbol) => symbol.to_string(),
            Unpacked::Compound(compound) => compound.describe(self),
            Unpacked::Object(object) if object.is_callable() => {
                format!("function {}", self.function_name(object))
            }
            Unpacked::Object(object) if object.class() == Class::Record => "#<Record>".into(),
            Unpacked::Object(object) => {
                format!("#<{}>", self.constructor_name(object).unwrap_or("Object".into()))
            }
            Unpacked::BigInt(big) if big.digits().len() > MAX_QUOTED => "a very large BigInt".into(),
            _ => self.shielded(|| value.to_js_string(self)?.to_utf8(self)),
        }
    }

    /// The name of an object's `constructor`, found without running JavaScript.
    pub fn constructor_name(&self, object: Object) -> Option<String> {
        let constructor = self.peek(object, Name::Constructor)?.as_object()?;
        Some(self.function_name(constructor)).filter(|name| !name.is_empty())
    }

    /// A function's own `name`, if that is a string.
    pub fn function_name(&self, function: Object) -> String {
        let name = function.get_named(self, Name::Name).and_then(|name| name.value.as_string());
        name.map(|name| name.excerpt(self, crate::limits::MAX_SHOWN_NAME)).unwrap_or_default()
    }
}
