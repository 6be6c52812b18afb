//! Realms. The current one is that of the innermost running function.

mod added;
mod assumptions;
mod intrinsics;
mod library;
mod members;

use std::cell::Cell;
use std::rc::Rc;

use colobus_abi::Class;
use colobus_gc::{Field, Guarded, Trace, Tracer};

pub use assumptions::Assumption;
pub use intrinsics::{AnyIntrinsic, Intrinsic, ToIntrinsic};
pub(crate) use library::Libraries;
pub use library::{
    Blueprint, Body, Library, Member, MemberKey, MemberValue, SelfHostedScript, StandardLibrary,
};

use crate::values::door::Feedback;
use crate::{Cx, Layout, Object, Payload, Shape, Value};

colobus_abi::indexed_enum! {
    /// The shapes that a realm keeps at hand.
    pub enum CommonShape {
        Array,
        SloppyArguments,
        StrictArguments,
        IteratorResult,
        RegExp,
        RegExpResult,
        ArrayIterator,
        StringIterator,
        MapIterator,
        SetIterator,
        Promise,
        DataDescriptor,
        Resolvers,
        Revocable,
    }
}

/// What tells whether a limit may have left one of a realm's promises with nothing to settle it.
#[derive(Default)]
pub struct Stops {
    /// How often the realm's work has been dropped. Each promise notes this as it is made.
    pub count: Cell<u32>,
    /// Something has waited for a pending promise from before a stop.
    pub has_stale_wait: Cell<bool>,
    /// Something has waited for a pending promise of another realm.
    pub has_foreign_wait: Cell<bool>,
    /// The host has stopped it for good.
    pub is_closed: Cell<bool>,
}

pub struct RealmData {
    intrinsics: [Field<Option<Object>>; Intrinsic::ALL.len()],
    added: Guarded<added::AddedIntrinsics>,
    shapes: [Field<Option<Shape>>; CommonShape::ALL.len()],
    assumptions: Rc<assumptions::Assumptions>,
    /// Holds the global `let`, `const` and `class` bindings as properties.
    lexicals: Object,
    modules: Field<Option<Object>>,
    native_feedback: Field<Option<Feedback>>,
    stack_accessors: Field<Option<Value>>,
    reads_arguments: Cell<bool>,
    stops: Stops,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Realm(Payload<RealmData>);

impl Realm {
    #[inline]
    pub fn stops(&self) -> &Stops {
        &self.0.stops
    }

    /// Whether it has run code that may read the `arguments` property of a function.
    pub(crate) fn reads_arguments(&self) -> &Cell<bool> {
        &self.0.reads_arguments
    }

    pub fn new(cx: &Cx) -> Realm {
        let lexicals = Object::assemble(cx, Shape::root(cx, None, Layout::plain(0)), &[]);
        lexicals.make_unique(cx);
        let realm = Realm(cx.new_tenured(|| RealmData {
            intrinsics: [const { Field::new(None) }; _],
            added: Guarded::default(),
            shapes: [const { Field::new(None) }; _],
            assumptions: Rc::default(),
            lexicals,
            modules: Field::new(None),
            native_feedback: Field::new(None),
            stack_accessors: Field::new(None),
            reads_arguments: Cell::new(false),
            stops: Stops::default(),
        }));
        realm.0.native_feedback.set(&cx.heap, realm.0, Some(Feedback::for_natives(cx, realm)));
        realm
    }

    #[inline]
    pub fn intrinsic(self, cx: &Cx, intrinsic: impl ToIntrinsic) -> Object {
        intrinsic.in_realm(cx, self)
    }

    #[inline]
    pub fn global(self, cx: &Cx) -> Object {
        self.intrinsic(cx, Intrinsic::Global)
    }

    #[inline]
    pub fn lexicals(self) -> Object {
        self.0.lexicals
    }

    /// Holds as properties the modules that the realm has asked for.
    pub(crate) fn modules(self, cx: &Cx) -> Object {
        let modules =
            self.0.modules.get().unwrap_or_else(|| Object::of_class(cx, Class::Ordinary, None, &[]));
        self.0.modules.set(&cx.heap, self.0, Some(modules));
        modules
    }

    /// The feedback that all of the realm's natives share.
    #[inline]
    pub(crate) fn native_feedback(self) -> Feedback {
        self.0.native_feedback.get().expect("made with the realm")
    }

    /// The getter and setter of every error's `stack`, made by `make` the first time.
    pub(crate) fn stack_accessors(self, cx: &Cx, make: impl FnOnce() -> Value) -> Value {
        let pair = self.0.stack_accessors.get().unwrap_or_else(make);
        self.0.stack_accessors.set(&cx.heap, self.0, Some(pair));
        pair
    }

    /// A common shape, made by `make` the first time.
    #[inline]
    pub fn shape(self, cx: &Cx, which: CommonShape, make: impl FnOnce() -> Shape) -> Shape {
        let field = &self.0.shapes[which as usize];
        field.get().unwrap_or_else(|| {
            let shape = make();
            field.set(&cx.heap, self.0, Some(shape));
            shape
        })
    }

    /// A common shape, if it has been made.
    pub(crate) fn existing_shape(self, which: CommonShape) -> Option<Shape> {
        self.0.shapes[which as usize].get()
    }

    /// The shape of an array with no named properties.
    #[inline]
    pub fn array_shape(self, cx: &Cx) -> Shape {
        self.shape(cx, CommonShape::Array, || {
            Shape::root(
                cx,
                Some(self.intrinsic(cx, Intrinsic::ArrayPrototype)),
                Layout::new(Class::Array, 1, 0),
            )
        })
    }

    pub fn from_value(value: Value) -> Option<Realm> {
        value.as_payload().map(Realm)
    }
}

/// A realm does not move while anything outside the heap refers to it.
impl std::hash::Hash for Realm {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Value::from(*self).bits().hash(state);
    }
}

impl From<Realm> for Value {
    fn from(realm: Realm) -> Value {
        Value::cell(realm.0)
    }
}

impl Trace for RealmData {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.intrinsics.trace(tracer);
        self.added.trace(tracer);
        self.shapes.trace(tracer);
        self.lexicals.trace(tracer);
        self.modules.trace(tracer);
        self.native_feedback.trace(tracer);
        self.stack_accessors.trace(tracer);
    }
}

impl Trace for Realm {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}

impl Cx {
    /// An intrinsic of the current realm.
    #[inline]
    pub fn intrinsic(&self, intrinsic: impl ToIntrinsic) -> Object {
        self.realm().intrinsic(self, intrinsic)
    }
}

colobus_persist::persist!(struct RealmData { intrinsics, added, shapes, lexicals, modules, native_feedback, stack_accessors, reads_arguments, assumptions; stops });
crate::saved!(RealmData);
