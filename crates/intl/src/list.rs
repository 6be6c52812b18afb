//! [`Intl.ListFormat`](https://tc39.es/ecma402/#listformat-objects).

use std::fmt;

use colobus_vm::persist::persist;
use colobus_vm::{Args, Cx, GcVec, JsResult, Member, Object, StringBuilder, Value, iterate, type_error};
use icu_list::ListFormatter;
use icu_list::options::{ListFormatterOptions, ListLength};
use writeable::{Part, PartsWrite, Writeable};

use crate::baked::ROOT_HAS_IT;
use crate::cldr::Facts;
use crate::locale::negotiate::{Negotiation, Resolved};
use crate::options::{Choice, Options, Record, Width, choices, string};
use crate::parts::{Form, LITERAL, part_object};
use crate::service::{self, Service, class};

/// How much of the last item can choose the word before it, as in the Spanish "e iglesia".
const TELLING_UNITS: usize = 32;

choices! {
    Kind { Conjunction = "conjunction", Disjunction = "disjunction", Unit = "unit" }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    locale: Resolved,
    kind: Kind,
    style: Width,
}

persist!(struct Settings { locale, kind, style });

pub struct ListFormat {
    settings: Settings,
    joiner: Joiner,
}

class!(
    ListFormat,
    0,
    service::construct::<ListFormat>,
    [
        service::resolved_options::<ListFormat>(),
        Member::method("format", 1, |cx, args| format(cx, args, Form::Text)),
        Member::method("formatToParts", 1, |cx, args| format(cx, args, Form::Parts)),
    ]
);

impl Service for ListFormat {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        let (negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::strict)?;
        Ok(Settings {
            locale: negotiation.resolved,
            kind: options.choice("type")?.unwrap_or(Kind::Conjunction),
            style: options.choice("style")?.unwrap_or(Width::Long),
        })
    }

    fn build(settings: Settings) -> ListFormat {
        ListFormat { joiner: Joiner::new(settings.locale.facts, settings.kind, settings.style), settings }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        let record = Record::new(cx)
            .text("locale", self.settings.locale.tag().as_str())
            .text("type", self.settings.kind.name())
            .text("style", self.settings.style.name());
        Ok(record.finish())
    }
}

pub struct Joiner(ListFormatter);

/// What stands before each item of a list, and after the last.
pub struct Joints {
    /// For the same list with no more than four items, in which those in the middle are alike.
    texts: Vec<String>,
    count: usize,
}

impl Joiner {
    pub fn new(facts: &Facts, kind: Kind, width: Width) -> Joiner {
        let length = match width {
            Width::Long => ListLength::Wide,
            Width::Short => ListLength::Short,
            Width::Narrow => ListLength::Narrow,
        };
        let make = match kind {
            Kind::Conjunction => ListFormatter::try_new_and,
            Kind::Disjunction => ListFormatter::try_new_or,
            Kind::Unit => ListFormatter::try_new_unit,
        };
        let options = ListFormatterOptions::default().with_length(length);
        Joiner(make(facts.locale.into_locale().into(), options).expect(ROOT_HAS_IT))
    }

    /// The joints of `count` items, of which the last starts with `last`.
    pub fn joints(&self, count: usize, last: &str) -> Joints {
        let mut joints = Joints { texts: vec![String::new()], count };
        let items = std::iter::repeat_n(last, count.min(4));
        self.0.format(items).write_to_parts(&mut joints).expect("writing to a string cannot fail");
        joints
    }
}

impl Joints {
    /// What stands before an item. One past the last gives what ends the list.
    pub fn before(&self, index: usize) -> &str {
        let from_end = self.count - index;
        &self.texts[if index >= 2 && from_end < 2 { self.texts.len() - 1 - from_end } else { index.min(2) }]
    }
}

impl fmt::Write for Joints {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.texts.last_mut().expect("there is always one").push_str(text);
        Ok(())
    }
}

impl PartsWrite for Joints {
    type SubPartsWrite = Joints;

    fn with_part(&mut self, part: Part, mut write: impl FnMut(&mut Joints) -> fmt::Result) -> fmt::Result {
        if part != icu_list::parts::ELEMENT {
            return write(self);
        }
        self.texts.push(String::new());
        Ok(())
    }
}

/// [StringListFromIterable](https://tc39.es/ecma402/#sec-createstringlistfromiterable)
fn items(cx: &Cx, list: Value) -> JsResult<GcVec> {
    let mut items = GcVec::new(cx);
    if !list.is_undefined() {
        iterate(cx, list, |item| match item.is_string() {
            true => items.push(cx, item),
            false => Err(type_error!(cx, "Iterable yielded {} which is not a string", cx.describe(item))),
        })?;
    }
    Ok(items)
}

fn format(cx: &Cx, args: Args<'_>, form: Form) -> JsResult<Value> {
    let this = service::this::<ListFormat>(cx, args)?;
    let items = items(cx, args.get(0))?;
    let last = items.last().map_or(Ok(cx.atom("")), |last| last.to_js_string(cx))?.chars(cx)?;
    let joints = this.joiner.joints(items.len(), &last.slice(0..last.len().min(TELLING_UNITS)).to_utf8(cx)?);
    let mut text = StringBuilder::new();
    let parts = (form == Form::Parts).then(|| Object::array(cx, &[]));
    for index in 0..=items.len() {
        cx.poll()?;
        let (joint, item) = (joints.before(index), items.get(index).copied());
        let Some(parts) = parts else {
            text.append_str(cx, joint)?;
            if let Some(item) = item.and_then(Value::as_string) {
                text.append_string(cx, item)?;
            }
            continue;
        };
        if !joint.is_empty() {
            parts.append_values(cx, &[part_object(cx, LITERAL, string(cx, joint)).into()])?;
        }
        if let Some(item) = item {
            parts.append_values(cx, &[part_object(cx, "element", item).into()])?;
        }
    }
    parts.map_or_else(|| Ok(text.finish(cx)?.into()), |parts| Ok(parts.into()))
}
