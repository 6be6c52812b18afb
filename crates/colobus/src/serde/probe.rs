//! Asking a `Deserialize` type what it expects in one of its parts.
//!
//! A probe leads the type along a path and fails with what it is asked for at the end. So hardly any value is made,
//! and a part that validates its input does not hide the others.

use std::any::type_name;
use std::fmt;

use serde_core::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde_core::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

/// A sample that would be deeper is given up, as that of a recursive type may never end.
const SAMPLE_DEPTH: usize = 16;

pub type Names = &'static [&'static str];

/// How a probe ends. A `visitor` is the name of a Rust type, which tells when a type contains itself.
#[derive(Debug)]
pub enum Finding {
    /// A TypeScript type.
    Plain(&'static str),
    Unit,
    Option,
    List,
    Map,
    Tuple(usize),
    Newtype {
        visitor: &'static str,
    },
    Struct {
        visitor: &'static str,
        fields: Names,
    },
    Enum {
        visitor: &'static str,
        variants: Names,
    },
    UnitVariant,
    /// The struct needs a field that it was not given.
    Missing(&'static str),
    /// It needs no more.
    Complete,
    Unknown,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Finding {}

impl de::Error for Finding {
    fn custom<T: fmt::Display>(_: T) -> Finding {
        Finding::Unknown
    }

    fn missing_field(field: &'static str) -> Finding {
        Finding::Missing(field)
    }
}

#[derive(Clone, Copy)]
pub enum Probe<'a> {
    Follow {
        /// The index of a field, a variant or an element at each level.
        path: &'a [usize],
        /// If some, the struct at the end is given samples of these fields.
        given: Option<&'a [&'static str]>,
    },
    /// Gives a simple value of whatever is asked for.
    Sample { depth: usize },
}

const SAMPLE: Probe<'static> = Probe::Sample { depth: 0 };

impl<'a> Probe<'a> {
    /// The part to go into and the probe for it, or else `finding` if the path ends here.
    fn step(self, finding: Finding) -> Result<(usize, Probe<'a>), Finding> {
        match self {
            Probe::Follow { path: [index, path @ ..], given } => Ok((*index, Probe::Follow { path, given })),
            Probe::Follow { .. } => Err(finding),
            Probe::Sample { depth: SAMPLE_DEPTH } => Err(Finding::Unknown),
            Probe::Sample { depth } => Ok((0, Probe::Sample { depth: depth + 1 })),
        }
    }

    fn is_sample(self) -> bool {
        matches!(self, Probe::Sample { .. })
    }

    /// A sample of a collection is empty.
    fn as_item(self) -> Option<Probe<'a>> {
        Some(self).filter(|probe| !probe.is_sample())
    }
}

impl<'de> IntoDeserializer<'de, Finding> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! plain {
    ($($declared:literal $visit:ident($sample:expr): $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Finding> {
            self.step(Finding::Plain($declared))?;
            visitor.$visit($sample)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Finding;

    plain! {
        "any" visit_u64(1): deserialize_any deserialize_ignored_any;
        "boolean" visit_bool(false): deserialize_bool;
        "number" visit_u64(1): deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        "number" visit_i64(1): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        "number" visit_f64(1.0): deserialize_f32 deserialize_f64;
        "number | bigint" visit_u64(1): deserialize_i128 deserialize_u128;
        "string" visit_str("1"): deserialize_char deserialize_str deserialize_string deserialize_identifier;
        "Uint8Array" visit_bytes(&[]): deserialize_bytes deserialize_byte_buf;
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Finding> {
        self.step(Finding::Unit)?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Finding> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Finding> {
        match self.step(Finding::Option)?.1.as_item() {
            Some(inner) => visitor.visit_some(inner),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Finding> {
        visitor.visit_newtype_struct(self.step(Finding::Newtype { visitor: type_name::<V>() })?.1)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Finding> {
        visitor.visit_seq(SeqDeserializer::new(self.step(Finding::List)?.1.as_item().into_iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Finding> {
        let entry = self.step(Finding::Map)?.1.as_item().map(|value| (SAMPLE, value));
        visitor.visit_map(MapDeserializer::new(entry.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Finding> {
        let (index, inner) = self.step(Finding::Tuple(length))?;
        visitor.visit_seq(SeqDeserializer::new((0..length).map(|at| if at < index { SAMPLE } else { inner })))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Finding> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Finding> {
        if let Probe::Follow { path: [], given: Some(given) } = self {
            visitor.visit_map(MapDeserializer::new(given.iter().map(|&field| (field, SAMPLE))))?;
            return Err(Finding::Complete);
        }
        let (index, inner) = self.step(Finding::Struct { visitor: type_name::<V>(), fields })?;
        if self.is_sample() {
            // By position, since the names include aliases, which would be duplicates.
            return visitor.visit_seq(SeqDeserializer::new(fields.iter().map(|_| inner)));
        }
        visitor.visit_map(MapDeserializer::new(fields.get(index).map(|&field| (field, inner)).into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Finding> {
        let (index, contents) = self.step(Finding::Enum { visitor: type_name::<V>(), variants })?;
        visitor.visit_enum(Variant { name: variants.get(index).ok_or(Finding::Unknown)?, contents })
    }
}

struct Variant<'a> {
    name: &'static str,
    contents: Probe<'a>,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Finding;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>), Finding> {
        Ok((seed.deserialize(StrDeserializer::<Finding>::new(self.name))?, self.contents))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = Finding;

    fn unit_variant(self) -> Result<(), Finding> {
        self.step(Finding::UnitVariant).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Finding> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Finding> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Finding> {
        self.deserialize_struct("", fields, visitor)
    }
}
