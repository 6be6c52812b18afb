//! Language tags: checking them, making them canonical, and reading lists of them.

use std::cell::RefCell;
use std::rc::Rc;

use colobus_vm::{Cx, Extension, JsResult, ToKey, Trace, Tracer, Value, range_error, type_error};
use icu_locale::extensions::unicode::{self, Keywords};
use icu_locale::{Locale, LocaleCanonicalizer};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::cldr::Facts;
use crate::options::{invalid, short_text};

/// How many parsed tags a runtime keeps.
const CACHED: usize = 256;
/// How many different locales one list may name.
const MAX_LOCALES: usize = 1 << 12;

/// A tag in its canonical form.
pub struct Tag {
    pub locale: Locale,
    pub text: String,
    /// The nearest locale that there is data for.
    pub available: Option<&'static Facts>,
}

impl Tag {
    pub fn new(mut locale: Locale) -> Tag {
        LocaleCanonicalizer::new_extended().canonicalize(&mut locale);
        replace_aliases(&mut locale);
        Tag { text: locale.to_string(), available: nearest(&locale), locale }
    }

    /// The value of a keyword such as `nu`, which is empty for `true`.
    pub fn keyword(&self, key: &str) -> Option<String> {
        let keywords = &self.locale.extensions.unicode.keywords;
        if keywords.is_empty() {
            return None;
        }
        keywords.get(&key.parse::<unicode::Key>().ok()?).map(ToString::to_string)
    }
}

/// The preferred spelling of a keyword's value.
pub fn preferred<'a>(key: &str, value: &'a str) -> &'a str {
    Facts::world().get(&["alias", key, value]).unwrap_or(value)
}

fn replace_aliases(locale: &mut Locale) {
    let keywords = locale.extensions.unicode.keywords.iter().map(|(key, value)| {
        (*key, preferred(key.as_str(), &value.to_string()).parse().unwrap_or_else(|_| value.clone()))
    });
    locale.extensions.unicode.keywords = keywords.collect::<Keywords>();
}

/// [LookupMatchingLocaleByPrefix](https://tc39.es/ecma402/#sec-lookupmatchinglocalebyprefix)
fn nearest(locale: &Locale) -> Option<&'static Facts> {
    if locale.id.language.is_unknown() {
        return None;
    }
    let name = locale.id.to_string();
    let mut prefixes = std::iter::successors(Some(name.as_str()), |name| Some(name.rsplit_once('-')?.0));
    prefixes.find_map(Facts::of)
}

#[derive(Default)]
struct Tags(RefCell<FxHashMap<String, Rc<Tag>>>);

impl Trace for Tags {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Tags {}

pub fn parse(cx: &Cx, text: &str) -> JsResult<Locale> {
    text.parse().map_err(|_| invalid(cx, "language tag", text))
}

pub fn canonical(cx: &Cx, text: String) -> JsResult<Rc<Tag>> {
    let tags = &cx.extensions.get::<Tags>().0;
    if let Some(tag) = tags.borrow().get(&text) {
        return Ok(tag.clone());
    }
    let tag = Rc::new(Tag::new(parse(cx, &text)?));
    let mut tags = tags.borrow_mut();
    if tags.len() == CACHED {
        tags.clear();
    }
    tags.insert(text, tag.clone());
    Ok(tag)
}

/// The text of a string, an `Intl.Locale`, or an object that converts to a string.
pub fn text_of(cx: &Cx, value: Value) -> JsResult<String> {
    if !value.is_string() && !value.is_object() {
        return Err(type_error!(cx, "A locale must be a string or an object, and is {}", cx.describe(value)));
    }
    short_text(cx, super::BRAND.find(cx, value).map_or(value, |locale| locale.field(0)), "language tag")
}

pub type Requested = SmallVec<[Rc<Tag>; 2]>;

/// [CanonicalizeLocaleList](https://tc39.es/ecma402/#sec-canonicalizelocalelist)
pub fn requested(cx: &Cx, locales: Value) -> JsResult<Requested> {
    if locales.is_undefined() {
        return Ok(Requested::new());
    } else if locales.is_string() || super::BRAND.find(cx, locales).is_some() {
        return Ok(smallvec![canonical(cx, text_of(cx, locales)?)?]);
    }
    let list = locales.to_object(cx)?;
    let mut tags = Requested::new();
    let mut seen = FxHashSet::default();
    for index in 0..list.length(cx)? {
        cx.poll()?;
        if list.has(cx, index.to_key(cx))? {
            let tag = canonical(cx, text_of(cx, list.get(cx, index)?)?)?;
            if seen.insert(tag.text.clone()) {
                tags.push(tag);
            }
            if tags.len() > MAX_LOCALES {
                return Err(range_error!(cx, "A list may name at most {MAX_LOCALES} locales"));
            }
        }
    }
    Ok(tags)
}
