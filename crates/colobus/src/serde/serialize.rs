//! Making a JavaScript value.
//!
//! Each part is left on a stack that the collector sees, until the array or the object that holds it is made.

use std::cell::RefCell;

use colobus_vm::{self as vm, Cx, GcVec, JsResult};
use serde_core::Serialize;
use serde_core::ser::{self, Serializer};

use crate::contents::locate;
use crate::convert::make_integer;
use crate::{Bytes, Error, IntoJs, Realm, Result, Value};

#[derive(Clone, Copy)]
struct Writer<'a> {
    realm: &'a Realm,
    cx: &'a Cx,
    stack: &'a RefCell<GcVec>,
}

pub fn write(realm: &Realm, cx: &Cx, value: &impl Serialize) -> Result<Value> {
    let stack = RefCell::new(GcVec::new(cx));
    value.serialize(Writer { realm, cx, stack: &stack })?;
    Ok(realm.root(cx, stack.borrow_mut().pop().unwrap_or_default()))
}

impl<'a> Writer<'a> {
    #[inline]
    fn check<T>(self, result: JsResult<T>) -> Result<T> {
        result.map_err(|thrown| self.realm.caught(self.cx, thrown))
    }

    #[inline]
    fn push(self, value: impl Into<vm::Value>) -> Result<()> {
        let pushed = self.stack.borrow_mut().push(self.cx, value.into());
        self.check(pushed)
    }

    fn push_rooted(self, value: Result<Value>) -> Result<()> {
        self.push(self.check(value?.raw(self.cx))?)
    }

    fn height(self) -> usize {
        self.stack.borrow().len()
    }

    /// Leaves a value on the stack at this height, whatever a failure that was ignored has left there.
    fn write_at(self, height: usize, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.check(self.cx.check_stack())?;
        self.stack.borrow_mut().truncate(height);
        value.serialize(self)
    }

    /// Replaces what is on the stack from `base` on by something that is made of it.
    fn gather(self, base: usize, make: impl FnOnce(&Cx, &[vm::Value]) -> JsResult<vm::Object>) -> Result<()> {
        let made = self.cx.poll().and_then(|()| make(self.cx, &self.stack.borrow()[base..]));
        self.stack.borrow_mut().truncate(base);
        self.push(self.check(made)?)
    }

    fn begin(self, variant: Option<&'static str>) -> Result<Compound<'a>> {
        if let Some(variant) = variant {
            self.push(self.cx.atom(variant))?;
        }
        Ok(Compound { writer: self, is_variant: variant.is_some(), base: self.height(), count: 0 })
    }
}

/// Makes own properties, even of a name such as `__proto__`.
fn make_object(cx: &Cx, pairs: &[vm::Value]) -> JsResult<vm::Object> {
    let object = vm::Object::plain(cx);
    for &[key, value] in pairs.as_chunks().0 {
        cx.poll()?;
        object.create(cx, key.to_key(cx)?, value)?;
    }
    Ok(object)
}

struct Compound<'a> {
    writer: Writer<'a>,
    /// Its contents go in an object, under the name that is below them on the stack.
    is_variant: bool,
    base: usize,
    /// Of its elements, or of its keys and values.
    count: usize,
}

impl Compound<'_> {
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.writer.write_at(self.base + self.count, value)?;
        self.count += 1;
        Ok(())
    }

    /// Adds the value of the key that is last. If that fails, the key goes too.
    fn add_value(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.add(value).map_err(|error| {
            self.count = self.count.saturating_sub(1);
            let key = self.writer.stack.borrow().get(self.base + self.count).copied();
            locate(self.writer.realm, self.writer.cx, key.unwrap_or_default(), error)
        })
    }

    fn finish(self, make: impl FnOnce(&Cx, &[vm::Value]) -> JsResult<vm::Object>) -> Result<()> {
        self.writer.stack.borrow_mut().truncate(self.base + self.count);
        self.writer.gather(self.base, make)?;
        if self.is_variant { self.writer.gather(self.base - 1, make_object) } else { Ok(()) }
    }
}

macro_rules! numbers {
    ($($method:ident $ty:ty,)*) => {$(
        fn $method(self, number: $ty) -> Result<()> {
            self.push(f64::from(number))
        }
    )*};
}

impl<'a> Serializer for Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    numbers! {
        serialize_f32 f32, serialize_f64 f64,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32,
    }

    fn serialize_bool(self, flag: bool) -> Result<()> {
        self.push(flag)
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        self.push(self.check(vm::JsString::try_from_utf8(self.cx, text))?)
    }

    fn serialize_i64(self, integer: i64) -> Result<()> {
        self.serialize_i128(integer.into())
    }

    fn serialize_u64(self, integer: u64) -> Result<()> {
        self.serialize_i128(integer.into())
    }

    fn serialize_i128(self, integer: i128) -> Result<()> {
        self.push_rooted(make_integer(integer, self.realm))
    }

    fn serialize_u128(self, integer: u128) -> Result<()> {
        match i128::try_from(integer) {
            Ok(signed) => self.serialize_i128(signed),
            Err(_) => self.push(vm::BigInt::from_magnitude(self.cx, false, integer)),
        }
    }

    fn serialize_char(self, letter: char) -> Result<()> {
        self.serialize_str(letter.encode_utf8(&mut [0; 4]))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<()> {
        self.push_rooted(Bytes::new(self.realm, bytes.into())?.into_js(self.realm))
    }

    fn serialize_none(self) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        self.write_at(self.height(), value)
    }

    fn serialize_unit(self) -> Result<()> {
        self.push(vm::Value::NULL)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<()> {
        self.push(self.cx.atom(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        self.serialize_some(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<()> {
        let base = self.height();
        self.push(self.cx.atom(variant))?;
        self.write_at(base + 1, value)?;
        self.gather(base, make_object)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>> {
        self.begin(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>> {
        self.begin(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Compound<'a>> {
        self.begin(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a>> {
        self.begin(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>> {
        self.begin(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Compound<'a>> {
        self.begin(None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a>> {
        self.begin(Some(variant))
    }
}

macro_rules! lists {
    ($($kind:ident $method:ident,)*) => {$(
        impl ser::$kind for Compound<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.add(value).map_err(|error| error.in_element(self.count))
            }

            fn end(self) -> Result<()> {
                self.finish(vm::Object::try_array)
            }
        }
    )*};
}

lists! {
    SerializeSeq serialize_element,
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
    SerializeTupleVariant serialize_field,
}

macro_rules! records {
    ($($kind:ident)*) => {$(
        impl ser::$kind for Compound<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<()> {
                self.writer.stack.borrow_mut().truncate(self.base + self.count);
                self.writer.push(self.writer.cx.atom(name))?;
                self.count += 1;
                self.add_value(value)
            }

            fn end(self) -> Result<()> {
                self.finish(make_object)
            }
        }
    )*};
}

records!(SerializeStruct SerializeStructVariant);

impl ser::SerializeMap for Compound<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        let Writer { realm, cx, stack } = self.writer;
        self.writer.write_at(self.base + self.count, key)?;
        let key = stack.borrow_mut().pop().unwrap_or_default();
        if key.is_object() || key.is_null() {
            return Err(Error::mismatch("a string, a number or a boolean as a key", &realm.root(cx, key)));
        }
        self.writer.push(self.writer.check(key.to_js_string(cx))?)?;
        self.count += 1;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add_value(value)
    }

    fn end(self) -> Result<()> {
        self.finish(make_object)
    }
}
