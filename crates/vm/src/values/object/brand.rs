//! Classes that are defined above the VM.
//!
//! All their objects are of [`Class::Host`]. The shape names the [`Brand`], so a script cannot forge or change
//! it, and a guard on the shape proves it.

use crate::{Class, Cx, GcVec, JsResult, Layout, Object, Payload, Shape, Trace, Value};

/// One class. Its address is its identity, so it must be a `static`.
///
/// `Object.prototype.toString` names the class by its prototype's [`crate::Member::to_string_tag`].
pub struct Brand {
    pub name: &'static str,
    /// How many internal fields each of its objects has.
    fields: u8,
    pub appearance: Appearance,
    /// Makes the copy that `structuredClone` gives. Without it, the object is refused.
    pub copy: Option<fn(&Cx, Object) -> JsResult<Object>>,
}

/// What `console.log` shows of an object, besides its properties.
#[derive(Clone, Copy)]
pub enum Appearance {
    /// What each native getter of its prototype gives.
    Getters,
    /// Each key with its value, as for a `Map`. The listing has them alternately.
    Pairs(Lister),
    /// What an iterator has yet to give, under the brand's name.
    Remaining(Lister),
}

/// Lists no more than this many of an object's entries, and leaves the object as it was.
pub type Lister = fn(&Cx, Object, usize) -> JsResult<Listing>;

pub struct Listing {
    pub values: GcVec,
    /// How many entries were left out.
    pub omitted: usize,
}

impl Brand {
    /// A class whose objects have this many internal fields. One that holds a payload has it in the first.
    pub const fn new(name: &'static str, fields: u8) -> Brand {
        Brand { name, fields, appearance: Appearance::Getters, copy: None }
    }

    pub const fn shown_as(self, appearance: Appearance) -> Brand {
        Brand { appearance, ..self }
    }

    pub const fn copied_by(self, copy: fn(&Cx, Object) -> JsResult<Object>) -> Brand {
        Brand { copy: Some(copy), ..self }
    }

    pub fn create(&'static self, cx: &Cx, prototype: Option<Object>, fields: &[Value]) -> Object {
        let layout = Layout { brand: Some(self), ..Layout::new(Class::Host, self.fields.into(), 0) };
        Object::with_shape(cx, Shape::root(cx, prototype, layout), fields)
    }

    /// An object whose one field is the payload that `make` gives, as for [`Cx::new_payload`].
    pub fn wrap<T: Trace + 'static>(
        &'static self,
        cx: &Cx,
        prototype: Object,
        make: impl FnOnce() -> T,
    ) -> Object {
        let payload = cx.new_payload(make);
        self.create(cx, Some(prototype), &[Value::cell(payload)])
    }

    /// The value, if it is an object of this class.
    #[inline]
    pub fn find(&'static self, cx: &Cx, value: Value) -> Option<Object> {
        value.as_object().filter(|object| object.brand(cx) == Some(self))
    }

    /// The payload of a value that is an object of this class and holds a `T`.
    #[inline]
    pub fn payload<T: 'static>(&'static self, cx: &Cx, value: Value) -> Option<Payload<T>> {
        assert!(self.fields > 0, "a class with a payload has a field for it");
        self.find(cx, value)?.field(0).as_payload()
    }
}

impl PartialEq for Brand {
    #[inline]
    fn eq(&self, other: &Brand) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Brand {}

impl Object {
    /// Its class, if that is defined above the VM.
    #[inline]
    pub fn brand(self, cx: &Cx) -> Option<&'static Brand> {
        self.shape(cx).layout.brand
    }
}

colobus_persist::persist!(
    &'static Brand as Value:
    |&brand| Value::from_static(brand),
    // SAFETY: the value was saved from a brand, by this build.
    |value| unsafe { value.as_static() }
);
