//! Reading an object of options, and writing the one that `resolvedOptions` gives.

use std::ops::RangeInclusive;

use colobus_vm::{Attributes, Cx, JsResult, JsString, Object, Throw, Value, range_error, type_error};

/// The longest text that a tag, a code or an option may be.
const MAX_TEXT: usize = 1 << 12;

/// An option that is one of a few words.
pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name() == name)
    }
}

/// Declares enums that are [`Choice`]s.
macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident { $($variant:ident = $text:literal),* $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $crate::options::Choice for $name {
            const ALL: &[Self] = &[$($name::$variant),*];

            fn name(self) -> &'static str {
                match self { $($name::$variant => $text),* }
            }
        }

        colobus_vm::persist::persist!(enum $name { $($variant),* });
    )*};
}
pub(crate) use choices;

choices! {
    Width { Long = "long", Short = "short", Narrow = "narrow" }
    Matcher { Lookup = "lookup", BestFit = "best fit" }
}

/// A value as text that is short enough to be a name. `what` is for the message.
pub fn short_text(cx: &Cx, value: Value, what: &str) -> JsResult<String> {
    let string = value.to_js_string(cx)?;
    if string.len() > MAX_TEXT {
        return Err(range_error!(cx, "The {what} is longer than {MAX_TEXT} characters"));
    }
    string.to_utf8(cx)
}

pub fn invalid(cx: &Cx, what: &str, text: &str) -> Throw {
    range_error!(cx, "Invalid {what}: {text}")
}

/// Whether a text could be the value of a keyword in a locale's tag.
pub fn is_keyword_value(text: &str) -> bool {
    text.split('-')
        .all(|word| (3..=8).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_alphanumeric()))
}

/// Which of some words the value of an option is.
pub fn position_among<'a>(
    cx: &Cx,
    value: Value,
    name: &str,
    words: impl Iterator<Item = &'a str> + Clone,
) -> JsResult<usize> {
    let text = value.to_js_string(cx)?;
    words.clone().position(|word| text.is(cx, word)).ok_or_else(|| {
        let words = words.collect::<Vec<_>>().join(", ");
        range_error!(cx, "{name} must be one of {words}, and is {}", cx.describe(text.into()))
    })
}

pub fn to_choice<T: Choice>(cx: &Cx, value: Value, name: &str) -> JsResult<T> {
    Ok(T::ALL[position_among(cx, value, name, T::ALL.iter().map(|choice| choice.name()))?])
}

/// [DefaultNumberOption](https://tc39.es/ecma402/#sec-defaultnumberoption)
pub fn to_count(
    cx: &Cx,
    value: Option<Value>,
    name: &str,
    range: RangeInclusive<u16>,
) -> JsResult<Option<u16>> {
    let Some(value) = value else { return Ok(None) };
    let number = value.to_number(cx)?;
    if !(f64::from(*range.start())..=f64::from(*range.end())).contains(&number) {
        return Err(range_error!(cx, "{name} must be from {} to {}", range.start(), range.end()));
    }
    Ok(Some(number as u16))
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub cx: &'a Cx,
    object: Option<Object>,
}

impl<'a> Options<'a> {
    /// [GetOptionsObject](https://tc39.es/ecma402/#sec-getoptionsobject)
    pub fn strict(cx: &'a Cx, value: Value) -> JsResult<Options<'a>> {
        if !value.is_undefined() && !value.is_object() {
            return Err(type_error!(cx, "Options must be an object, and are {}", cx.describe(value)));
        }
        Ok(Options { cx, object: value.as_object() })
    }

    /// [CoerceOptionsToObject](https://tc39.es/ecma402/#sec-coerceoptionstoobject), which the older classes use.
    pub fn coerced(cx: &'a Cx, value: Value) -> JsResult<Options<'a>> {
        Ok(Options { cx, object: value.defined().map(|it| it.to_object(cx)).transpose()? })
    }

    pub fn get(self, name: &str) -> JsResult<Option<Value>> {
        self.object.map_or(Ok(None), |object| Ok(object.get(self.cx, name)?.defined()))
    }

    pub fn flag(self, name: &str) -> JsResult<Option<bool>> {
        Ok(self.get(name)?.map(Value::is_truthy))
    }

    pub fn choice<T: Choice>(self, name: &str) -> JsResult<Option<T>> {
        self.get(name)?.map(|value| to_choice(self.cx, value, name)).transpose()
    }

    pub fn count(self, name: &str, range: RangeInclusive<u16>) -> JsResult<Option<u16>> {
        to_count(self.cx, self.get(name)?, name, range)
    }

    pub fn text(self, name: &str) -> JsResult<Option<String>> {
        self.get(name)?.map(|value| short_text(self.cx, value, name)).transpose()
    }

    /// An option that can also be given as a keyword in the locale's tag.
    pub fn keyword(self, name: &str) -> JsResult<Option<String>> {
        match self.text(name)? {
            Some(text) if !is_keyword_value(&text) => Err(invalid(self.cx, name, &text)),
            text => Ok(text.map(|it| it.to_ascii_lowercase())),
        }
    }
}

/// A plain object that is being filled. What is `None` is left out.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    cx: &'a Cx,
    object: Object,
}

impl<'a> Record<'a> {
    pub fn new(cx: &'a Cx) -> Record<'a> {
        Record { cx, object: Object::plain(cx) }
    }

    pub fn value(self, name: &str, value: impl Into<Option<Value>>) -> Self {
        if let Some(value) = value.into() {
            self.object.add(self.cx, name, value, Attributes::DEFAULT);
        }
        self
    }

    pub fn text<'t>(self, name: &str, text: impl Into<Option<&'t str>>) -> Self {
        self.value(name, text.into().map(|it| string(self.cx, it)))
    }

    pub fn choice<T: Choice>(self, name: &str, choice: Option<T>) -> Self {
        self.text(name, choice.map(T::name))
    }

    pub fn count(self, name: &str, count: impl Into<Option<u16>>) -> Self {
        self.value(name, count.into().map(|it| i32::from(it).into()))
    }

    pub fn flag(self, name: &str, flag: impl Into<Option<bool>>) -> Self {
        self.value(name, flag.into().map(Value::from))
    }

    pub fn finish(self) -> Value {
        self.object.into()
    }
}

/// A string from text of a bounded length.
pub fn string(cx: &Cx, text: &str) -> Value {
    JsString::from_utf8(cx, text).into()
}

/// An array of strings.
pub fn strings(cx: &Cx, texts: impl IntoIterator<Item = impl AsRef<str>>) -> JsResult<Value> {
    let array = Object::array(cx, &[]);
    for text in texts {
        array.append_values(cx, &[string(cx, text.as_ref())])?;
    }
    Ok(array.into())
}
