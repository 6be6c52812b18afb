//! [`Intl.Locale`](https://tc39.es/ecma402/#locale-objects). An object's one field is its canonical tag.

pub mod info;
pub mod negotiate;
pub mod tag;

use std::rc::Rc;

use colobus_builtins::operations::{added_prototype, branded_this};
use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Object, Value};
use icu_locale::subtags::{Variant, Variants};
use icu_locale::{LanguageIdentifier, Locale, LocaleExpander};

use crate::collator::CaseFirst;
use crate::date_time::HourCycle;
use crate::options::{Choice, Options, invalid, is_keyword_value, string};
use tag::Tag;

static BRAND: Brand = Brand::new("Locale", 1).shown_as(crate::service::OPAQUE);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Locale", 1, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[
        Member::added("constructor", &CONSTRUCTOR),
        Member::method("toString", 0, |cx, args| Ok(branded_this(cx, args, &BRAND)?.field(0))),
        Member::method("maximize", 0, |cx, args| with_subtags(cx, args, maximize)),
        Member::method("minimize", 0, |cx, args| with_subtags(cx, args, minimize)),
        Member::getter("language", |cx, args| subtag(cx, args, |id| Some(id.language.to_string()))),
        Member::getter("script", |cx, args| subtag(cx, args, |id| id.script.map(|it| it.to_string()))),
        Member::getter("region", |cx, args| subtag(cx, args, |id| id.region.map(|it| it.to_string()))),
        Member::getter("variants", |cx, args| {
            subtag(cx, args, |id| (!id.variants.is_empty()).then(|| id.variants.to_string()))
        }),
        Member::getter("baseName", |cx, args| subtag(cx, args, |id| Some(id.to_string()))),
        Member::getter("calendar", |cx, args| keyword(cx, args, "ca")),
        Member::getter("caseFirst", |cx, args| keyword(cx, args, "kf")),
        Member::getter("collation", |cx, args| keyword(cx, args, "co")),
        Member::getter("firstDayOfWeek", |cx, args| keyword(cx, args, "fw")),
        Member::getter("hourCycle", |cx, args| keyword(cx, args, "hc")),
        Member::getter("numberingSystem", |cx, args| keyword(cx, args, "nu")),
        Member::getter("numeric", |cx, args| {
            Ok((this(cx, args)?.keyword("kn").as_deref() == Some("")).into())
        }),
        Member::to_string_tag("Intl.Locale"),
    ],
    info::METHODS,
]);

pub const EXPANDER: LocaleExpander = LocaleExpander::new_extended();

fn this(cx: &Cx, args: Args<'_>) -> JsResult<Rc<Tag>> {
    tag::canonical(cx, tag::text_of(cx, branded_this(cx, args, &BRAND)?.into())?)
}

fn create(cx: &Cx, prototype: Object, locale: Locale) -> Value {
    BRAND.create(cx, Some(prototype), &[string(cx, &Tag::new(locale).text)]).into()
}

fn subtag(cx: &Cx, args: Args<'_>, get: fn(&LanguageIdentifier) -> Option<String>) -> JsResult<Value> {
    Ok(get(&this(cx, args)?.locale.id).map_or(Value::UNDEFINED, |text| string(cx, &text)))
}

fn keyword(cx: &Cx, args: Args<'_>, key: &str) -> JsResult<Value> {
    Ok(this(cx, args)?.keyword(key).map_or(Value::UNDEFINED, |text| string(cx, &text)))
}

fn with_subtags(cx: &Cx, args: Args<'_>, change: fn(&mut LanguageIdentifier)) -> JsResult<Value> {
    let mut locale = this(cx, args)?.locale.clone();
    change(&mut locale.id);
    Ok(create(cx, cx.intrinsic(&PROTOTYPE), locale))
}

/// <https://tc39.es/ecma402/#sec-Intl.Locale>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    let text = tag::text_of(cx, args.get(0))?;
    let options = Options::coerced(cx, args.get(1))?;
    let mut locale = tag::canonical(cx, text)?.locale.clone();
    update_subtags(&mut locale.id, options)?;
    let keywords = [
        ("ca", options.keyword("calendar")?),
        ("co", options.keyword("collation")?),
        ("fw", first_day(options)?),
        ("hc", options.choice::<HourCycle>("hourCycle")?.map(|it| it.name().into())),
        ("kf", options.choice::<CaseFirst>("caseFirst")?.map(|it| it.name().into())),
        ("kn", options.flag("numeric")?.map(|it| it.to_string())),
        ("nu", options.keyword("numberingSystem")?),
    ];
    for (key, text) in keywords {
        if let Some(text) = text {
            let value = text.parse().map_err(|_| invalid(cx, "keyword", &text))?;
            locale.extensions.unicode.keywords.set(key.parse().expect("it is two letters"), value);
        }
    }
    Ok(create(cx, prototype, locale))
}

/// [UpdateLanguageId](https://tc39.es/ecma402/#sec-updatelanguageid)
fn update_subtags(id: &mut LanguageIdentifier, options: Options<'_>) -> JsResult<()> {
    fn read<T>(options: Options<'_>, name: &str, parse: fn(&str) -> Option<T>) -> JsResult<Option<T>> {
        let text = options.text(name)?;
        text.map(|text| parse(&text).ok_or_else(|| invalid(options.cx, name, &text))).transpose()
    }
    id.language = read(options, "language", |text| text.parse().ok())?.unwrap_or(id.language);
    id.script = read(options, "script", |text| text.parse().ok())?.or(id.script);
    id.region = read(options, "region", |text| text.parse().ok())?.or(id.region);
    if let Some(variants) = read(options, "variants", parse_variants)? {
        id.variants = variants;
    }
    Ok(())
}

fn parse_variants(text: &str) -> Option<Variants> {
    let mut variants = text.split('-').map(|it| it.parse().ok()).collect::<Option<Vec<Variant>>>()?;
    variants.sort_unstable();
    variants.is_sorted_by(|a, b| a < b).then(|| Variants::from_vec_unchecked(variants))
}

fn first_day(options: Options<'_>) -> JsResult<Option<String>> {
    const DAYS: [&str; 8] = ["sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"];
    let Some(text) = options.text("firstDayOfWeek")? else { return Ok(None) };
    match text.as_bytes() {
        [digit @ b'0'..=b'7'] => Ok(Some(DAYS[usize::from(digit - b'0')].into())),
        _ if is_keyword_value(&text) => Ok(Some(text)),
        _ => Err(invalid(options.cx, "firstDayOfWeek", &text)),
    }
}

/// ICU4X leaves a tag that points to no language as it is, where CLDR takes it for English.
fn maximize(id: &mut LanguageIdentifier) {
    EXPANDER.maximize(id);
    if id.language.is_unknown() {
        id.language = icu_locale::subtags::language!("en");
        EXPANDER.maximize(id);
    }
}

fn minimize(id: &mut LanguageIdentifier) {
    maximize(id);
    EXPANDER.minimize(id);
}
