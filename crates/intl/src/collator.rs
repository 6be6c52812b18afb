//! [`Intl.Collator`](https://tc39.es/ecma402/#collator-objects) and `localeCompare`.

use std::cmp::Ordering;

use colobus_builtins::operations::{branded_this, coercible_this};
use colobus_vm::persist::persist;
use colobus_vm::{Args, Chars, Cx, JsResult, JsString, Member, NativeDef, Value};
use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::{CollationCaseFirst, CollationNumericOrdering};
use icu_collator::provider::{Baked, CollationMetadataV1};
use icu_collator::{CollatorBorrowed, CollatorPreferences};
use icu_provider::DataLocale;

use crate::baked::{self, ROOT_HAS_IT};
use crate::locale::negotiate::{Negotiation, Resolved};
use crate::locale::tag::requested;
use crate::options::{Choice, Options, Record, choices};
use crate::service::{self, Service, class};

/// How many code units are collated at a time.
const COLLATED_UNITS: usize = 1 << 19;
/// The longest prefix that the collator may find two strings to share.
const SHARED_UNITS: usize = 1 << 10;

/// The orders that some locale has besides its usual one.
pub const COLLATIONS: [&str; 10] =
    ["compat", "dict", "emoji", "eor", "phonebk", "pinyin", "stroke", "trad", "unihan", "zhuyin"];
/// Languages that order ASCII's letters, digits and space as the root does, with no contraction among them.
const PLAIN_LANGUAGES: [&str; 9] = ["de", "en", "es", "fr", "id", "it", "nl", "pt", "ru"];

choices! {
    Usage { Sort = "sort", Search = "search" }
    Sensitivity { Base = "base", Accent = "accent", Case = "case", Variant = "variant" }
    CaseFirst { Upper = "upper", Lower = "lower", False = "false" }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Settings {
    locale: Resolved,
    usage: Usage,
    collation: Option<String>,
    numeric: bool,
    sensitivity: Sensitivity,
    /// These two default to what the locale's order has.
    case_first: Option<CaseFirst>,
    ignores_punctuation: Option<bool>,
}

persist!(struct Settings { locale, usage, collation, numeric, sensitivity, case_first, ignores_punctuation });

pub struct Collator {
    settings: Settings,
    order: CollatorBorrowed<'static>,
    /// Whether [`compare_words`] agrees with it.
    is_plain: bool,
}

class!(
    Collator,
    0,
    service::create::<Collator>,
    [
        service::resolved_options::<Collator>(),
        Member::getter("compare", |cx, args| Ok(service::bound(
            cx,
            branded_this(cx, args, &BRAND)?,
            &COMPARE
        ))),
    ]
);

static COMPARE: NativeDef = NativeDef::new("", 2, |cx, args| {
    let (left, right) = (args.get(0).to_js_string(cx)?, args.get(1).to_js_string(cx)?);
    service::captured::<Collator>(args).compare(cx, left, right)
});

pub const STRING_METHODS: &[Member] = &[Member::method("localeCompare", 1, locale_compare)];

/// <https://tc39.es/ecma402/#sup-String.prototype.localeCompare>
fn locale_compare(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let left = coercible_this(cx, args, "String")?.to_js_string(cx)?;
    let right = args.get(0).to_js_string(cx)?;
    service::from_arguments::<Collator>(cx, args.get(1), args.get(2))?.compare(cx, left, right)
}

pub fn has_collation(locale: &DataLocale, name: &str) -> bool {
    COLLATIONS.contains(&name) && baked::load::<CollationMetadataV1>(&Baked, locale, name).is_some()
}

impl Service for Collator {
    type Settings = Settings;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<Settings> {
        let requested = requested(cx, locales)?;
        let options = Options::coerced(cx, options)?;
        let usage = options.choice("usage")?.unwrap_or(Usage::Sort);
        let mut negotiation = Negotiation::begin(requested, options)?;
        let collation = options.keyword("collation")?;
        let numeric = options.flag("numeric")?.map(|flag| if flag { "" } else { "false" });
        let case_first = options.choice::<CaseFirst>("caseFirst")?.map(Choice::name);
        let locale = negotiation.resolved.facts.locale;
        let collation = negotiation.key("co", collation.as_deref(), |name| {
            (usage == Usage::Sort && has_collation(&locale, name)).then(|| name.to_owned())
        });
        let case_first = negotiation.key("kf", case_first, CaseFirst::named);
        let numeric =
            negotiation.key("kn", numeric, |text| matches!(text, "" | "false").then_some(text.is_empty()));
        Ok(Settings {
            locale: negotiation.resolved,
            usage,
            collation,
            numeric: numeric.unwrap_or(false),
            case_first,
            sensitivity: options.choice("sensitivity")?.unwrap_or(Sensitivity::Variant),
            ignores_punctuation: options.flag("ignorePunctuation")?,
        })
    }

    fn build(settings: Settings) -> Collator {
        let mut preferences: CollatorPreferences = settings.locale.preferences();
        // To search, German takes ä for ae, as its phone books do. ICU4X has no orders for searching.
        let collation = match settings.usage {
            Usage::Search if settings.locale.facts.locale.language.as_str() == "de" => Some("phonebk"),
            _ => settings.collation.as_deref(),
        };
        preferences.collation_type = collation
            .and_then(|name| (&name.parse::<icu_locale::extensions::unicode::Value>().ok()?).try_into().ok());
        preferences.numeric_ordering = settings.numeric.then_some(CollationNumericOrdering::True);
        preferences.case_first = settings.case_first.map(|first| match first {
            CaseFirst::Upper => CollationCaseFirst::Upper,
            CaseFirst::Lower => CollationCaseFirst::Lower,
            CaseFirst::False => CollationCaseFirst::False,
        });
        let mut options = CollatorOptions::default();
        options.strength = Some(match settings.sensitivity {
            Sensitivity::Base | Sensitivity::Case => Strength::Primary,
            Sensitivity::Accent => Strength::Secondary,
            Sensitivity::Variant => Strength::Tertiary,
        });
        options.case_level = (settings.sensitivity == Sensitivity::Case).then_some(CaseLevel::On);
        options.alternate_handling = (settings.ignores_punctuation).map(|ignores| {
            if ignores { AlternateHandling::Shifted } else { AlternateHandling::NonIgnorable }
        });
        let is_plain = PLAIN_LANGUAGES.contains(&settings.locale.facts.locale.language.as_str())
            && collation.is_none()
            && !settings.numeric
            && settings.sensitivity == Sensitivity::Variant
            && settings.case_first != Some(CaseFirst::Upper)
            && settings.ignores_punctuation != Some(true);
        Collator {
            settings,
            order: CollatorBorrowed::try_new(preferences, options).expect(ROOT_HAS_IT),
            is_plain,
        }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        let (settings, order) = (&self.settings, self.order.resolved_options());
        let case_first = match order.case_first {
            CollationCaseFirst::Upper => CaseFirst::Upper,
            CollationCaseFirst::Lower => CaseFirst::Lower,
            _ => CaseFirst::False,
        };
        let record = Record::new(cx)
            .text("locale", settings.locale.tag().as_str())
            .text("usage", settings.usage.name())
            .text("sensitivity", settings.sensitivity.name())
            .flag("ignorePunctuation", order.alternate_handling == AlternateHandling::Shifted)
            .text("collation", settings.collation.as_deref().unwrap_or("default"))
            .flag("numeric", settings.numeric)
            .text("caseFirst", case_first.name());
        Ok(record.finish())
    }
}

impl Collator {
    fn compare(&self, cx: &Cx, left: JsString, right: JsString) -> JsResult<Value> {
        let (left, right) = (left.chars(cx)?, right.chars(cx)?);
        if left.equals(cx, right)? {
            return Ok(0.into());
        }
        for start in (0..left.len().max(right.len())).step_by(COLLATED_UNITS) {
            cx.poll()?;
            let [left, right] =
                [left, right].map(|it| it.slice(start.min(it.len())..it.len().min(start + COLLATED_UNITS)));
            let order = self.compare_pieces(left, right);
            if order.is_ne() {
                return Ok((order as i32).into());
            }
        }
        Ok(0.into())
    }

    fn compare_pieces(&self, left: Chars<'_>, right: Chars<'_>) -> Ordering {
        match (left, right) {
            (Chars::Latin1(left), Chars::Latin1(right)) => {
                let quick = if self.is_plain { compare_words(left, right) } else { None };
                quick.unwrap_or_else(|| self.order.compare_latin1(left, right))
            }
            (Chars::Latin1(left), Chars::Utf16(right)) => self.order.compare_latin1_utf16(left, right),
            (Chars::Utf16(left), Chars::Latin1(right)) => {
                self.order.compare_latin1_utf16(right, left).reverse()
            }
            (Chars::Utf16(left), Chars::Utf16(right)) if left == right => Ordering::Equal,
            (Chars::Utf16(left), Chars::Utf16(right)) if left.len().min(right.len()) > SHARED_UNITS => {
                // The collator skips a shared prefix, and then backs up over its accented letters in quadratic
                // time. These control characters leave it none, and have no weight.
                self.order.compare_utf16(&[&[1], left].concat(), &[&[2], right].concat())
            }
            (Chars::Utf16(left), Chars::Utf16(right)) => self.order.compare_utf16(left, right),
        }
    }
}

/// The root order of strings that start with ASCII letters, digits and spaces, if those settle it. It is that of their
/// codes without case, and then lower case first. No later character of Latin-1 combines with one of them.
fn compare_words(left: &[u8], right: &[u8]) -> Option<Ordering> {
    let is_plain = |unit: &u8| unit.is_ascii_alphanumeric() || *unit == b' ';
    for (first, second) in left.iter().zip(right) {
        if !is_plain(first) || !is_plain(second) {
            return None;
        } else if !first.eq_ignore_ascii_case(second) {
            return Some(first.to_ascii_lowercase().cmp(&second.to_ascii_lowercase()));
        }
    }
    match left.get(right.len()).or(right.get(left.len())) {
        Some(next) => is_plain(next).then(|| left.len().cmp(&right.len())),
        None => Some(right.cmp(left)),
    }
}
