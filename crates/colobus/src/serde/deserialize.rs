//! Reading a JavaScript value.

use ::serde::de::value::{MapAccessDeserializer, StringDeserializer};
use ::serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use colobus_vm::{self as vm, Class, Unpacked};

use crate::convert::{elements, read_integer};
use crate::{Bytes, Error, Object, Result, Value};

/// As in `serde_json`. Dropping what is made recurses too, where no stack can be checked.
const MAX_DEPTH: usize = 128;

/// A value, and how deep it lies.
pub struct Reader(pub Value, pub usize);

enum Form {
    Nothing,
    Boolean(bool),
    Number(f64),
    BigInt,
    Text(String),
    List,
    Record,
    Other,
}

fn form_of(cx: &vm::Cx, value: vm::Value) -> vm::JsResult<Form> {
    cx.check_stack()?;
    cx.poll()?;
    Ok(match value.unpack() {
        Unpacked::Undefined | Unpacked::Null => Form::Nothing,
        Unpacked::Boolean(flag) => Form::Boolean(flag),
        Unpacked::Number(number) => Form::Number(number),
        Unpacked::BigInt(_) => Form::BigInt,
        _ if value.unwrap_tuple().is_some() => Form::List,
        Unpacked::Compound(_) => Form::Record,
        Unpacked::String(text) => Form::Text(text.to_utf8(cx)),
        Unpacked::Object(object)
            if object.class().scalar().is_some() || colobus_builtins::operations::is_array(cx, value)? =>
        {
            Form::List
        }
        // These keep their contents out of their properties, and would read as empty.
        Unpacked::Object(object)
            if matches!(object.class(), Class::Map | Class::Set | Class::Date | Class::Promise) =>
        {
            Form::Other
        }
        Unpacked::Object(object) if !object.is_callable() => Form::Record,
        Unpacked::Object(_) | Unpacked::Symbol(_) => Form::Other,
    })
}

impl Reader {
    fn inner_depth(&self) -> Result<usize> {
        let too_deep =
            || Error::conversion(format_args!("the value is circular, or more than {MAX_DEPTH} levels deep"));
        Some(self.1 + 1).filter(|&depth| depth <= MAX_DEPTH).ok_or_else(too_deep)
    }

    fn properties(self) -> Result<Properties> {
        let (depth, object) = (self.inner_depth()?, Object(self.0));
        Ok(Properties { names: object.keys()?.into_iter(), object, depth, name: String::new() })
    }
}

impl<'de> Deserializer<'de> for Reader {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mismatch = |visitor: &V| Error::mismatch(&(visitor as &dyn de::Expected).to_string(), &self.0);
        match self.0.with(form_of)? {
            Form::Nothing => visitor.visit_unit(),
            Form::Boolean(flag) => visitor.visit_bool(flag),
            Form::Number(number)
                if number.to_bits() == (number as i64 as f64).to_bits() && number.abs() < 1e18 =>
            {
                visitor.visit_i64(number as i64)
            }
            Form::Number(number) => visitor.visit_f64(number),
            Form::BigInt => {
                match read_integer(&self.0)?.map(|integer| (i64::try_from(integer), u64::try_from(integer))) {
                    Some((Ok(signed), _)) => visitor.visit_i64(signed),
                    Some((_, Ok(unsigned))) => visitor.visit_u64(unsigned),
                    _ => Err(mismatch(&visitor)),
                }
            }
            Form::Text(text) => visitor.visit_string(text),
            Form::List => {
                let mut list = Elements { items: elements(&self.0)?.enumerate(), depth: self.inner_depth()? };
                let result = visitor.visit_seq(&mut list)?;
                match list.items.len() {
                    0 => Ok(result),
                    extra => Err(Error::conversion(format_args!(
                        "expected fewer elements, found {extra} too many"
                    ))),
                }
            }
            Form::Record => visitor.visit_map(self.properties()?),
            Form::Other => Err(mismatch(&visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_undefined() || self.0.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, name: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self.0.with(form_of)? {
            Form::Text(variant) => visitor.visit_enum(StringDeserializer::new(variant)),
            Form::Record => visitor.visit_enum(MapAccessDeserializer::new(self.properties()?)),
            _ => Err(Error::mismatch(&format!("a variant of {name}"), &self.0)),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_byte_buf(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0.to::<Bytes>() {
            Ok(bytes) => visitor.visit_byte_buf(bytes.to_vec()?),
            Err(_) => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    ::serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string unit unit_struct seq tuple
        tuple_struct map struct identifier
    }
}

struct Elements<I> {
    items: I,
    depth: usize,
}

impl<'de, I: Iterator<Item = (usize, Result<Value>)>> de::SeqAccess<'de> for Elements<I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let read = |(index, item): (_, Result<_>)| {
            seed.deserialize(Reader(item?, self.depth)).map_err(|error| error.in_element(index))
        };
        self.items.next().map(read).transpose()
    }
}

struct Properties {
    object: Object,
    names: std::vec::IntoIter<String>,
    depth: usize,
    /// The one whose value is next.
    name: String,
}

impl<'de> de::MapAccess<'de> for Properties {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(name) = self.names.next() else { return Ok(None) };
        self.name = name;
        seed.deserialize(Name(&self.name)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(Reader(self.object.get(&self.name)?, self.depth))
            .map_err(|error| error.in_property(&self.name))
    }
}

/// A property's name, which is a number to a map that has numbers as keys.
struct Name<'a>(&'a str);

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match (self.0.parse(), self.0.parse()) {
                (Ok(signed), _) => visitor.visit_i64(signed),
                (_, Ok(unsigned)) => visitor.visit_u64(unsigned),
                _ => visitor.visit_str(self.0),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Name<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(StringDeserializer::new(self.0.into()))
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    ::serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}
