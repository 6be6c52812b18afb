//! Callable objects. All have a feedback object, whose entry pointer is how they are called.
//!
//! A closure or a native starts with no properties at all. Its `length`, `name` and `prototype` are
//! made together, when one of them is first needed, and come before any that it has gained meanwhile. So are
//! those of a function that is bound to one which has none yet.

use colobus_abi::cell::object_flags as flags;
use colobus_abi::{Class, Inlinable};
use colobus_bytecode::FunctionKind;
use colobus_gc::Gc;

use super::LeafDef;
use crate::values::door::{Args, Feedback};
use crate::{
    Attributes, Cx, Intrinsic, JsResult, JsString, Key, Layout, Name, Object, Property, Realm, Shape, ToKey,
    Value,
};

/// The internal fields of callable objects.
pub mod callable_field {
    /// A closure's scope record, or undefined.
    pub const SCOPE: u32 = 0;
    /// For the others, in its place: the `NativeDef`.
    pub const NATIVE: u32 = 0;
    pub const FEEDBACK: u32 = 1;
    /// The first of the values that a native has captured.
    pub const FIRST_CAPTURE: u32 = 2;
}

pub type NativeFn = fn(&Cx, Args<'_>) -> JsResult<Value>;

/// A function written in Rust.
pub struct NativeDef {
    pub name: &'static str,
    pub length: u8,
    pub call: NativeFn,
    /// `new` is allowed. The function makes its own `this`, from `Args::new_target`.
    pub is_constructor: bool,
    pub inlinable: Option<Inlinable>,
    /// See [`crate::leaf!`].
    pub leaf: Option<&'static LeafDef>,
    /// Stack traces leave it out.
    pub is_hidden: bool,
    /// The method of `Promise` for which it receives one promise's outcome. Its second capture is then that promise's
    /// index, and its third the function that settles the whole.
    pub gathers_for: Option<&'static str>,
}

impl NativeDef {
    pub const fn new(name: &'static str, length: u8, call: NativeFn) -> NativeDef {
        NativeDef {
            name,
            length,
            call,
            is_constructor: false,
            inlinable: None,
            leaf: None,
            is_hidden: false,
            gathers_for: None,
        }
    }

    pub const fn constructor(name: &'static str, length: u8, call: NativeFn) -> NativeDef {
        NativeDef { is_constructor: true, ..NativeDef::new(name, length, call) }
    }

    pub const fn hidden(self) -> NativeDef {
        NativeDef { is_hidden: true, ..self }
    }

    pub const fn gathering_for(self, method: &'static str) -> NativeDef {
        NativeDef { gathers_for: Some(method), ..self }
    }

    pub const fn inlined(self, inlinable: Inlinable) -> NativeDef {
        NativeDef { inlinable: Some(inlinable), ..self }
    }
}

/// Whether a function may have this key without its shape saying so.
pub(super) fn is_made_lazily(cx: &Cx, key: Key) -> bool {
    [Name::Length, Name::Name, Name::Prototype, Name::Arguments, Name::Caller]
        .iter()
        .any(|name| name.to_key(cx) == key)
}

impl Object {
    #[inline]
    pub fn closure(cx: &Cx, feedback: Feedback, scope: Value) -> Object {
        feedback.note_closure(cx);
        let closure = Object::assemble(cx, feedback.closure_shape(cx), &[scope, feedback.into()]);
        closure.set_flag(flags::CONSTRUCTOR, feedback.is_constructor());
        closure
    }

    /// A native function of the current realm, which finds `captures` through `Args::capture`.
    pub fn native(cx: &Cx, def: &'static NativeDef, captures: &[Value]) -> Object {
        cx.realm().native(cx, def, captures)
    }

    /// A callable object of class `Native`, `Bound` or `CallableProxy`, with no properties.
    pub fn callable(
        cx: &Cx,
        class: Class,
        prototype: Option<Object>,
        def: &'static NativeDef,
        captures: &[Value],
    ) -> Object {
        let shape = Shape::root(
            cx,
            prototype,
            Layout::new(class, callable_field::FIRST_CAPTURE as usize + captures.len(), 0),
        );
        cx.realm().callable_with_shape(cx, shape, def, captures)
    }

    /// The feedback of a callable object.
    #[inline]
    pub fn feedback(self) -> Feedback {
        assert!(self.is_callable(), "only a callable object has feedback");
        // SAFETY: every callable object is made with one.
        Feedback(unsafe { Gc::from_raw(self.internal(callable_field::FEEDBACK).bits() as *const _) })
    }

    /// Whether this constructor is given its `this`, and does not make its own.
    #[inline]
    pub fn takes_this(self) -> bool {
        self.feedback()
            .function
            .as_ref()
            .is_some_and(|function| function.info.kind != FunctionKind::DerivedConstructor)
    }

    /// The definition of a callable object that is no closure.
    #[inline]
    pub fn native_def(self) -> Option<&'static NativeDef> {
        // SAFETY: `callable_with_shape` put it there.
        (self.is_callable() && self.class() != Class::Function)
            .then(|| unsafe { self.internal(callable_field::NATIVE).as_static() })
    }

    /// One of the values that a native has captured.
    #[inline]
    pub fn capture(self, cx: &Cx, index: u32) -> Value {
        self.internal(self.capture_field(cx, index))
    }

    #[inline]
    fn capture_field(self, cx: &Cx, index: u32) -> u32 {
        let count = u32::from(self.shape(cx).layout.fields).saturating_sub(callable_field::FIRST_CAPTURE);
        assert!(self.is_callable() && index < count, "the function has no such capture");
        callable_field::FIRST_CAPTURE + index
    }

    #[inline]
    pub fn set_capture(self, cx: &Cx, index: u32, value: Value) {
        self.set_internal(cx, self.capture_field(cx, index), value);
    }

    /// Sets the first `N` captures.
    #[inline]
    pub fn set_captures<const N: usize>(self, cx: &Cx, values: [Value; N]) {
        let last = self.capture_field(cx, N as u32 - 1);
        for (field, value) in (callable_field::FIRST_CAPTURE..last + 1).zip(values) {
            self.set_internal(cx, field, value);
        }
    }

    #[cold]
    pub(super) fn find_in_lazy_function(self, cx: &Cx, key: Key) -> Option<Property> {
        if !is_made_lazily(cx, key) {
            return None;
        }
        self.materialize_function(cx);
        self.shape(cx).find(key)
    }

    /// If this is a function whose own properties have yet to be made, makes them.
    #[inline]
    pub fn materialize_function(self, cx: &Cx) {
        if self.shape(cx).layout.is_lazy_function {
            self.make_function_properties(cx);
        }
    }

    /// Whether `length` and `name` are sure to be what they first were, and do not depend on another function's.
    #[inline]
    pub fn is_untouched_function(self, cx: &Cx) -> bool {
        self.shape(cx).layout.is_lazy_function && self.class() != Class::Bound
    }

    /// A bound function of an untouched one. It captures its target, its `this` and a list of arguments.
    pub fn lazily_bound(
        cx: &Cx,
        prototype: Option<Object>,
        def: &'static NativeDef,
        captures: &[Value],
    ) -> Object {
        cx.realm().lazy_callable(cx, Class::Bound, prototype, def, captures)
    }

    fn first_length_and_name(self, cx: &Cx) -> (u32, JsString) {
        if self.class() == Class::Bound
            && let (Some(target), Some(arguments)) =
                (self.capture(cx, 0).as_object(), self.capture(cx, 2).as_list())
        {
            let (length, name) = target.first_length_and_name(cx);
            let units: Vec<u16> = "bound ".encode_utf16().chain(name.linear_chars().iter()).collect();
            return (length.saturating_sub(arguments.len() as u32), cx.intern(crate::Chars::Utf16(&units)));
        }
        match (&self.feedback().function, self.native_def()) {
            (Some(function), _) => (function.info.length, cx.intern((&function.info.name).into())),
            (None, def) => def.map_or((0, JsString::empty(cx)), |def| (def.length.into(), cx.atom(def.name))),
        }
    }

    #[cold]
    fn make_function_properties(self, cx: &Cx) {
        let lazy = self.shape(cx);
        let gained = lazy.count() as usize;
        let whole = match gained {
            0 => Shape::root(cx, lazy.prototype(), Layout { is_lazy_function: false, ..lazy.layout }),
            _ => lazy.to_unique(cx),
        };
        lazy.leave(cx);
        // SAFETY: the shapes have the same fields and the same properties.
        unsafe { self.set_shape_id(cx, whole.id()) };
        self.add_function_properties(cx);
        if gained > 0 {
            whole.list_last(gained);
        }
    }

    fn add_function_properties(self, cx: &Cx) {
        let feedback = self.feedback();
        let info = feedback.function.as_ref().map(|function| &function.info);
        let (length, name) = self.first_length_and_name(cx);
        self.add(cx, Name::Length, length.into(), Attributes::CONFIGURABLE);
        self.add(cx, Name::Name, name.into(), Attributes::CONFIGURABLE);
        let parent = match info {
            Some(info) if info.is_generator && info.is_async => Intrinsic::AsyncGeneratorPrototype,
            Some(info) if info.is_generator => Intrinsic::GeneratorPrototype,
            Some(info) if info.kind == FunctionKind::Ordinary && self.is_constructor() => {
                Intrinsic::ObjectPrototype
            }
            _ => return,
        };
        let prototype =
            Object::of_class(cx, Class::Ordinary, Some(feedback.realm.intrinsic(cx, parent)), &[]);
        if self.is_constructor() && info.is_some_and(|info| !info.is_strict) {
            // Old code reads these, and must not meet the accessors that throw.
            for name in [Name::Arguments, Name::Caller] {
                self.add_named(cx, name.to_key(cx), cx.sloppy_function_property(feedback.realm, name));
            }
        }
        if self.is_constructor() {
            prototype.add(cx, Name::Constructor, self.into(), Attributes::HIDDEN);
        }
        self.add(cx, Name::Prototype, prototype.into(), Attributes::WRITABLE);
    }

    /// [GetFunctionRealm](https://tc39.es/ecma262/#sec-getfunctionrealm). The first capture of a
    /// bound function or a proxy is its target, which is null once the proxy is revoked.
    pub fn function_realm(mut self, cx: &Cx) -> JsResult<Realm> {
        while matches!(self.class(), Class::Bound | Class::CallableProxy) {
            self = self
                .capture(cx, 0)
                .as_object()
                .ok_or_else(|| crate::type_error!(cx, "Cannot use a proxy that has been revoked"))?;
        }
        Ok(if self.is_callable() { self.feedback().realm } else { cx.realm() })
    }

    /// [GetPrototypeFromConstructor](https://tc39.es/ecma262/#sec-getprototypefromconstructor)
    pub fn instance_prototype(self, cx: &Cx, default: impl crate::ToIntrinsic) -> JsResult<Object> {
        match self.get(cx, Name::Prototype)?.as_object() {
            Some(prototype) => Ok(prototype),
            None => Ok(self.function_realm(cx)?.intrinsic(cx, default)),
        }
    }
}

impl Value {
    /// Which of the natives that inline caches recognize this is, if any.
    #[inline]
    pub fn inlinable(self) -> Option<Inlinable> {
        self.as_object()?.native_def()?.inlinable
    }
}

impl Realm {
    pub fn native(self, cx: &Cx, def: &'static NativeDef, captures: &[Value]) -> Object {
        let prototype = self.intrinsic(cx, Intrinsic::FunctionPrototype);
        self.lazy_callable(cx, Class::Native, Some(prototype), def, captures)
    }

    fn lazy_callable(
        self,
        cx: &Cx,
        class: Class,
        prototype: Option<Object>,
        def: &'static NativeDef,
        captures: &[Value],
    ) -> Object {
        let fields = callable_field::FIRST_CAPTURE as usize + captures.len();
        let layout = Layout { is_lazy_function: true, ..Layout::new(class, fields, 0) };
        self.callable_with_shape(cx, Shape::root(cx, prototype, layout), def, captures)
    }

    pub(crate) fn callable_with_shape(
        self,
        cx: &Cx,
        shape: Shape,
        def: &'static NativeDef,
        captures: &[Value],
    ) -> Object {
        let mut fields = [Value::from_static(def); 8];
        fields[callable_field::FEEDBACK as usize] = self.native_feedback().into();
        let end = callable_field::FIRST_CAPTURE as usize + captures.len();
        fields[callable_field::FIRST_CAPTURE as usize..end].copy_from_slice(captures);
        let object = Object::assemble(cx, shape, &fields[..end]);
        object.set_flag(flags::CONSTRUCTOR, def.is_constructor);
        object
    }
}
