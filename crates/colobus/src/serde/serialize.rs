//! Making a JavaScript value.

use colobus_vm as vm;
use serde_core::Serialize;
use serde_core::ser::{self, Serializer};

use crate::convert::{add_property, make_array, make_integer};
use crate::{Bytes, Error, IntoJs, Object, Realm, Result, Value};

#[derive(Clone, Copy)]
pub struct Writer<'a>(pub &'a Realm);

impl<'a> Writer<'a> {
    fn write(self, value: &(impl Serialize + ?Sized)) -> Result<Value> {
        self.0.attempt(vm::Cx::check_stack).and_then(|()| value.serialize(self))
    }

    fn begin<T>(self, variant: Option<&'static str>, contents: T) -> Result<Compound<'a, T>> {
        Ok(Compound { writer: self, variant, contents })
    }

    fn record(self, variant: Option<&'static str>) -> Result<Record<'a>> {
        self.begin(variant, (Object::new(self.0)?, String::new()))
    }

    /// A variant's contents go in an object, under its name.
    fn tagged(self, variant: Option<&str>, contents: Value) -> Result<Value> {
        let Some(variant) = variant else { return Ok(contents) };
        let object = Object::new(self.0)?;
        add_property(&object, variant, &contents).map(|()| object.0)
    }
}

pub struct Compound<'a, T> {
    writer: Writer<'a>,
    variant: Option<&'static str>,
    contents: T,
}

type List<'a> = Compound<'a, Vec<Value>>;
/// The object, and the name whose value is next.
type Record<'a> = Compound<'a, (Object, String)>;

macro_rules! primitives {
    ($($method:ident $ty:ty,)*) => {$(
        fn $method(self, value: $ty) -> Result<Value> {
            value.into_js(self.0)
        }
    )*};
}

impl<'a> Serializer for Writer<'a> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = List<'a>;
    type SerializeTuple = List<'a>;
    type SerializeTupleStruct = List<'a>;
    type SerializeTupleVariant = List<'a>;
    type SerializeMap = Record<'a>;
    type SerializeStruct = Record<'a>;
    type SerializeStructVariant = Record<'a>;

    primitives! {
        serialize_bool bool, serialize_str &str, serialize_f32 f32, serialize_f64 f64,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
    }

    fn serialize_i128(self, integer: i128) -> Result<Value> {
        make_integer(integer, self.0)
    }

    fn serialize_u128(self, integer: u128) -> Result<Value> {
        match i128::try_from(integer) {
            Ok(signed) => make_integer(signed, self.0),
            Err(_) => self.0.make(|cx| Ok(vm::BigInt::from_magnitude(cx, false, integer).into())),
        }
    }

    fn serialize_char(self, letter: char) -> Result<Value> {
        letter.to_string().into_js(self.0)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value> {
        Bytes::new(self.0, bytes.into())?.into_js(self.0)
    }

    fn serialize_none(self) -> Result<Value> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value> {
        self.write(value)
    }

    fn serialize_unit(self) -> Result<Value> {
        Ok(self.0.immediate(vm::Value::NULL))
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Value> {
        variant.into_js(self.0)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<Value> {
        self.write(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<Value> {
        self.tagged(Some(variant), self.write(value)?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List<'a>> {
        self.begin(None, Vec::new())
    }

    fn serialize_tuple(self, _: usize) -> Result<List<'a>> {
        self.begin(None, Vec::new())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<List<'a>> {
        self.begin(None, Vec::new())
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<List<'a>> {
        self.begin(Some(variant), Vec::new())
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Record<'a>> {
        self.record(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Record<'a>> {
        self.record(None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Record<'a>> {
        self.record(Some(variant))
    }
}

macro_rules! lists {
    ($($kind:ident $method:ident,)*) => {$(
        impl ser::$kind for List<'_> {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                let element = self.writer.write(value).map_err(|error| error.in_element(self.contents.len()))?;
                self.contents.push(element);
                Ok(())
            }

            fn end(self) -> Result<Value> {
                self.writer.tagged(self.variant, make_array(self.writer.0, &self.contents)?)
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

impl Record<'_> {
    fn add(&self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        add_property(
            &self.contents.0,
            name,
            &self.writer.write(value).map_err(|error| error.in_property(name))?,
        )
    }
}

macro_rules! records {
    ($($kind:ident)*) => {$(
        impl ser::$kind for Record<'_> {
            type Ok = Value;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<()> {
                self.add(name, value)
            }

            fn end(self) -> Result<Value> {
                self.writer.tagged(self.variant, self.contents.0.0)
            }
        }
    )*};
}

records!(SerializeStruct SerializeStructVariant);

impl ser::SerializeMap for Record<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        let key = self
            .writer
            .write(key)?
            .checked("a string, a number or a boolean as a key", |key| !key.is_object() && !key.is_null())?;
        key.coerce_to_string().map(|name| self.contents.1 = name)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add(&self.contents.1, value)
    }

    fn end(self) -> Result<Value> {
        Ok(self.contents.0.0)
    }
}
