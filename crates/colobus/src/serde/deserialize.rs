//! Reading a JavaScript value.
//!
//! Serde's traits may be boxed, where the collector would not look. So each only borrows what a frame here holds.

use colobus_vm::{self as vm, Class, Cx, JsResult, Unpacked};
use serde_core::de::value::{MapAccessDeserializer, StringDeserializer};
use serde_core::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::name::Name;
use crate::contents::{element, is_record, length_of, locate, members, pairs, with_text};
use crate::{Bytes, Error, Realm, Result};

/// As in `serde_json`. Dropping what is made recurses too, where no stack can be checked.
const MAX_DEPTH: usize = 128;

/// Where a value is found.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub realm: &'a Realm,
    pub cx: &'a Cx,
    pub depth: usize,
}

pub struct Reader<'a> {
    level: Level<'a>,
    value: &'a vm::Value,
}

enum Form {
    Nothing,
    Boolean(bool),
    Number(f64),
    Negative(i128),
    Unsigned(u128),
    Text(vm::JsString),
    List,
    Set,
    Record,
    Map,
    Other,
}

fn form_of(cx: &vm::Cx, value: vm::Value) -> vm::JsResult<Form> {
    Ok(match value.unpack() {
        Unpacked::Undefined | Unpacked::Null => Form::Nothing,
        Unpacked::Boolean(flag) => Form::Boolean(flag),
        Unpacked::Number(number) => Form::Number(number),
        Unpacked::BigInt(integer) if integer.is_negative() => {
            integer.as_i128().map_or(Form::Other, Form::Negative)
        }
        Unpacked::BigInt(integer) => integer.as_u128().map_or(Form::Other, Form::Unsigned),
        Unpacked::String(text) => Form::Text(text),
        Unpacked::Object(object) if object.class() == Class::Ordinary => Form::Record,
        _ if value.unwrap_tuple().is_some() => Form::List,
        Unpacked::Object(object)
            if object.class().scalar().is_some() || colobus_builtins::operations::is_array(cx, value)? =>
        {
            Form::List
        }
        Unpacked::Object(object) if object.class() == Class::Set => Form::Set,
        Unpacked::Object(object) if object.class() == Class::Map => Form::Map,
        _ if is_record(value) => Form::Record,
        _ => Form::Other,
    })
}

/// What stands for a value in JSON: the result of its `toJSON`, and the primitive inside a wrapper.
fn stand_in(cx: &vm::Cx, mut value: vm::Value, key: vm::Value) -> vm::JsResult<vm::Value> {
    // Bytes stay bytes, whatever a subclass would make of them for a format that has none.
    if value.as_object().is_some_and(|object| !object.class().is_view()) {
        let method = value.get(cx, vm::Name::ToJson)?;
        if method.is_callable() {
            let key = if key.is_undefined() { vm::JsString::empty(cx) } else { key.to_js_string(cx)? };
            value = cx.call(method, value, &[key.into()])?;
        }
    }
    let is_wrapper = |object: &vm::Object| {
        matches!(object.class(), Class::Boolean | Class::Number | Class::String | Class::BigInt)
    };
    Ok(value.as_object().filter(is_wrapper).map_or(value, |wrapper| wrapper.field(0)))
}

impl<'a> Level<'a> {
    #[inline]
    fn check<T>(self, result: JsResult<T>) -> Result<T> {
        result.map_err(|thrown| self.realm.caught(self.cx, thrown))
    }

    /// `key` is the name or the index that the value was found under, which its `toJSON` is told, or else undefined.
    #[inline]
    fn stand_in(self, value: vm::Value, key: vm::Value) -> Result<vm::Value> {
        if value.is_object() { self.check(stand_in(self.cx, value, key)) } else { Ok(value) }
    }

    #[inline]
    pub fn read<T>(
        self,
        value: vm::Value,
        key: vm::Value,
        read: impl FnOnce(Reader<'_>) -> Result<T>,
    ) -> Result<T> {
        self.check(self.cx.poll())?;
        read(Reader { level: self, value: &self.stand_in(value, key)? })
    }

    fn inner(self) -> Result<Level<'a>> {
        self.check(self.cx.check_stack())?;
        if self.depth == MAX_DEPTH {
            return Err(Error::conversion(format_args!(
                "the value is circular, or more than {MAX_DEPTH} levels deep"
            )));
        }
        Ok(Level { depth: self.depth + 1, ..self })
    }
}

impl Reader<'_> {
    #[inline]
    fn form(&self) -> Result<Form> {
        self.level.check(form_of(self.level.cx, *self.value))
    }

    fn text(&self, text: vm::JsString) -> Result<String> {
        self.level.check(self.level.realm.copy_text(self.level.cx, text))
    }

    fn rooted(&self) -> crate::Value {
        self.level.realm.root(self.level.cx, *self.value)
    }

    fn with_entries<T>(
        &self,
        skips_undefined: bool,
        visit: impl FnOnce(Entries<'_>) -> Result<T>,
    ) -> Result<T> {
        let level = self.level.inner()?;
        let pairs = level.check(pairs(level.realm, level.cx, *self.value))?;
        let pairs = pairs.ok_or_else(|| Error::mismatch("a plain object or a Map", &self.rooted()))?;
        let mut current = vm::Value::UNDEFINED;
        visit(Entries { level, pairs: &pairs, next: 0, skips_undefined, current: &mut current })
    }

    fn visit_list<'de, V: Visitor<'de>>(&self, array: vm::Value, visitor: V) -> Result<V::Value> {
        let length = self.level.check(length_of(self.level.realm, self.level.cx, array))?;
        let indices = 0..length.ok_or_else(|| Error::mismatch("an array", &self.rooted()))?;
        let mut list = Elements { level: self.level.inner()?, array: &array, indices };
        let result = visitor.visit_seq(&mut list)?;
        match list.indices.len() {
            0 => Ok(result),
            extra => Err(Error::conversion(format_args!("expected fewer elements, found {extra} too many"))),
        }
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.form()? {
            Form::Nothing => visitor.visit_unit(),
            Form::Boolean(flag) => visitor.visit_bool(flag),
            Form::Number(number)
                if number.to_bits() == (number as i64 as f64).to_bits() && number.abs() < 1e18 =>
            {
                visitor.visit_i64(number as i64)
            }
            Form::Number(number) => visitor.visit_f64(number),
            // Most visitors take only 64 bits.
            Form::Negative(integer) => match i64::try_from(integer) {
                Ok(narrow) => visitor.visit_i64(narrow),
                Err(_) => visitor.visit_i128(integer),
            },
            Form::Unsigned(integer) => match u64::try_from(integer) {
                Ok(narrow) => visitor.visit_u64(narrow),
                Err(_) => visitor.visit_u128(integer),
            },
            Form::Text(text) => visitor.visit_string(self.text(text)?),
            Form::List => self.visit_list(*self.value, visitor),
            Form::Set => self.visit_list(self.level.check(members(self.level.cx, *self.value))?, visitor),
            Form::Record => self.with_entries(true, |entries| visitor.visit_map(entries)),
            Form::Map => self.with_entries(false, |entries| visitor.visit_map(entries)),
            Form::Other => Err(Error::mismatch(&(&visitor as &dyn de::Expected).to_string(), &self.rooted())),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_undefined() || self.value.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, name: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self.form()? {
            Form::Text(variant) => visitor.visit_enum(StringDeserializer::new(self.text(variant)?)),
            Form::Record => {
                self.with_entries(false, |entries| visitor.visit_enum(MapAccessDeserializer::new(entries)))
            }
            _ => Err(Error::mismatch(&format!("a variant of {name}"), &self.rooted())),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_byte_buf(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.rooted().to::<Bytes>() {
            Ok(bytes) => visitor.visit_byte_buf(bytes.to_vec()?),
            Err(_) => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde_core::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string unit unit_struct seq tuple
        tuple_struct map struct identifier
    }
}

struct Elements<'a> {
    level: Level<'a>,
    array: &'a vm::Value,
    indices: std::ops::Range<usize>,
}

impl<'de> de::SeqAccess<'de> for Elements<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(index) = self.indices.next() else { return Ok(None) };
        let item = self.level.check(element(self.level.cx, *self.array, index))?;
        self.level
            .read(item, (index as f64).into(), |reader| {
                seed.deserialize(reader).map_err(|error| error.in_element(index))
            })
            .map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.indices.len())
    }
}

struct Entries<'a> {
    level: Level<'a>,
    pairs: &'a vm::GcVec,
    /// The index of the next key among those.
    next: usize,
    /// Whether an entry whose value is `undefined` counts as missing.
    skips_undefined: bool,
    /// The value of the entry whose key has been read.
    current: &'a mut vm::Value,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let level = self.level;
        while let Some(&[key, value]) = self.pairs[self.next..].first_chunk() {
            self.next += 2;
            level.check(level.cx.poll())?;
            *self.current =
                level.stand_in(value, if key.is_string() { key } else { vm::Value::UNDEFINED })?;
            if self.skips_undefined && self.current.is_undefined() {
                continue;
            }
            let read = match key.as_string() {
                Some(name) => level.check(with_text(level.cx, name, |name| seed.deserialize(Name(name))))?,
                None => level.read(key, vm::Value::UNDEFINED, |reader| seed.deserialize(reader)),
            };
            return read.map(Some);
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let Level { realm, cx, .. } = self.level;
        let key = self.next.checked_sub(2).expect("serde reads a key before its value");
        let read = seed.deserialize(Reader { level: self.level, value: self.current });
        read.map_err(|error| locate(realm, cx, self.pairs[key], error))
    }
}
