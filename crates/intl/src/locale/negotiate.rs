//! Choosing a locale, and the keywords of its tag, from those that were asked for.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use colobus_vm::persist::persist;
use colobus_vm::{Args, Cx, Extension, JsResult, Trace, Tracer, Value};
use icu_locale::{Locale, locale};

use super::tag::{Requested, Tag, preferred, requested};
use crate::cldr::Facts;
use crate::options::{Matcher, Options, strings};

/// The host's choice of locale, which is looked at when a script first needs it.
#[derive(Default)]
struct DefaultLocale {
    text: RefCell<String>,
    tag: OnceCell<Rc<Tag>>,
}

impl Trace for DefaultLocale {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for DefaultLocale {}

pub fn is_well_formed(tag: &str) -> bool {
    tag.parse::<Locale>().is_ok()
}

/// Comes before any script runs. American English stands in for a locale that there is no data for.
pub fn set_default_locale(cx: &Cx, tag: &str) {
    cx.extensions.get::<DefaultLocale>().text.replace(tag.into());
}

pub fn default_locale(cx: &Cx) -> Rc<Tag> {
    let default = cx.extensions.get::<DefaultLocale>();
    let tag = default.tag.get_or_init(|| {
        let chosen = default.text.borrow().parse().ok().map(Tag::new).filter(|tag| tag.available.is_some());
        Rc::new(chosen.unwrap_or_else(|| Tag::new(locale!("en-US"))))
    });
    tag.clone()
}

/// A locale that there is data for, and the keywords that were asked for and are in force.
#[derive(Clone)]
pub struct Resolved {
    pub facts: &'static Facts,
    /// Such as `-nu-arab`, in the order of their keys.
    keywords: String,
}

impl Resolved {
    pub fn tag(&self) -> String {
        let extension = if self.keywords.is_empty() { "" } else { "-u" };
        [self.facts.name, extension, &self.keywords].concat()
    }

    /// As ICU4X's constructors take it.
    pub fn preferences<P: From<Locale>>(&self) -> P {
        self.facts.locale.into_locale().into()
    }
}

impl PartialEq for Resolved {
    fn eq(&self, other: &Resolved) -> bool {
        std::ptr::eq(self.facts, other.facts) && self.keywords == other.keywords
    }
}

impl Eq for Resolved {}

impl std::hash::Hash for Resolved {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.facts.name, &self.keywords).hash(state);
    }
}

persist!(Resolved as (String, String):
    |resolved| (resolved.facts.name.into(), resolved.keywords.clone()),
    |(name, keywords)| Resolved { facts: Facts::of(&name).expect("this build saved it"), keywords }
);

/// [ResolveLocale](https://tc39.es/ecma402/#sec-resolvelocale), a key at a time.
pub struct Negotiation {
    tag: Rc<Tag>,
    pub resolved: Resolved,
}

impl Negotiation {
    /// Reads the option `localeMatcher`. Both matchers are the same here.
    pub fn begin(requested: Requested, options: Options<'_>) -> JsResult<Negotiation> {
        options.choice::<Matcher>("localeMatcher")?;
        let found = requested.into_iter().find(|tag| tag.available.is_some());
        let tag = found.unwrap_or_else(|| default_locale(options.cx));
        let facts = tag.available.expect("the default is available");
        Ok(Negotiation { tag, resolved: Resolved { facts, keywords: String::new() } })
    }

    /// Reads a constructor's arguments up to the options of its own.
    pub fn of_arguments<'a>(
        cx: &'a Cx,
        locales: Value,
        options: Value,
        to_options: fn(&'a Cx, Value) -> JsResult<Options<'a>>,
    ) -> JsResult<(Negotiation, Options<'a>)> {
        let requested = requested(cx, locales)?;
        let options = to_options(cx, options)?;
        Ok((Negotiation::begin(requested, options)?, options))
    }

    /// What the option or else the tag's keyword says, if it is `supported`. Keys are asked for in their order.
    pub fn key<T: PartialEq>(
        &mut self,
        key: &str,
        option: Option<&str>,
        supported: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let chosen = option.and_then(|option| supported(preferred(key, option)));
        let Some(text) = self.tag.keyword(key) else { return chosen };
        let Some(in_tag) = supported(&text) else { return chosen };
        if chosen.as_ref().is_some_and(|chosen| *chosen != in_tag) {
            return chosen;
        }
        let dash = if text.is_empty() { "" } else { "-" };
        self.resolved.keywords.extend(["-", key, dash, &text]);
        Some(in_tag)
    }

    /// The numbering system.
    pub fn numbering(&mut self, option: Option<&str>) -> Numbering {
        self.key("nu", option, Numbering::named).unwrap_or_else(|| Numbering::of(self.resolved.facts))
    }
}

/// A numbering system that has ten digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Numbering(pub &'static str);

impl Numbering {
    const LATIN: Numbering = Numbering("latn");

    fn named(name: &str) -> Option<Numbering> {
        if name == Numbering::LATIN.0 {
            return Some(Numbering::LATIN);
        }
        Facts::world().under("digits.").find(|(it, _)| *it == name).map(|(name, _)| Numbering(name))
    }

    pub fn of(facts: &Facts) -> Numbering {
        Numbering(facts.need(&["numbering"]))
    }

    pub fn digits(self) -> [char; 10] {
        let all =
            if self == Numbering::LATIN { "0123456789" } else { Facts::world().need(&["digits", self.0]) };
        let mut digits = all.chars();
        std::array::from_fn(|_| digits.next().expect("there are ten"))
    }

    /// One of the symbols or patterns that a locale has for this system.
    pub fn fact(self, facts: &Facts, name: &str) -> Option<&'static str> {
        let is_known = facts.get(&[self.0, "decimal"]).is_some();
        let stand_in = match self.0 {
            "arab" if !is_known && !name.ends_with("Pattern") => Facts::of("ar-EG"),
            "arabext" if !is_known && !name.ends_with("Pattern") => Facts::of("fa"),
            _ => None,
        };
        match stand_in {
            Some(native) => native.get(&[self.0, name]),
            None => facts.get(&[if is_known { self.0 } else { Numbering::LATIN.0 }, name]),
        }
    }
}

persist!(Numbering as String:
    |numbering| numbering.0.into(),
    |name| Numbering::named(&name).expect("this build saved it")
);

/// [FilterLocales](https://tc39.es/ecma402/#sec-filterlocales)
pub fn supported_locales_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let requested = requested(cx, args.get(0))?;
    Options::coerced(cx, args.get(1))?.choice::<Matcher>("localeMatcher")?;
    strings(cx, requested.iter().filter(|tag| tag.available.is_some()).map(|tag| &tag.text))
}
