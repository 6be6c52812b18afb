//! [`Intl.DisplayNames`](https://tc39.es/ecma402/#intl-displaynames-objects).

use colobus_vm::persist::persist;
use colobus_vm::{Args, Cx, JsResult, Member, Value, type_error};
use icu_locale::LanguageIdentifier;
use icu_locale::names::{
    LanguageDisplay, LanguageIdentifierDisplayName, LanguageIdentifierDisplayNameOptions, RegionDisplayName,
    ScriptDisplayName,
};
use icu_locale::subtags::{Region, Script};
use writeable::{TryWriteable, Writeable};

use crate::locale::negotiate::{Negotiation, Resolved};
use crate::locale::tag::{Tag, preferred};
use crate::number::currency;
use crate::options::{
    Choice, Options, Record, Width, choices, invalid, is_keyword_value, short_text, string,
};
use crate::service::{self, Service, class};

choices! {
    Kind {
        Language = "language",
        Region = "region",
        Script = "script",
        Currency = "currency",
        Calendar = "calendar",
        DateTimeField = "dateTimeField",
    }
    Fallback { Code = "code", None = "none" }
    Dialects { Dialect = "dialect", Standard = "standard" }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DisplayNames {
    locale: Resolved,
    style: Width,
    kind: Kind,
    fallback: Fallback,
    dialects: Dialects,
}

persist!(struct DisplayNames { locale, style, kind, fallback, dialects });

class!(
    DisplayNames,
    2,
    service::construct::<DisplayNames>,
    [service::resolved_options::<DisplayNames>(), Member::method("of", 1, of),]
);

impl Service for DisplayNames {
    type Settings = DisplayNames;

    fn read(cx: &Cx, locales: Value, options: Value) -> JsResult<DisplayNames> {
        let (negotiation, options) = Negotiation::of_arguments(cx, locales, options, Options::strict)?;
        Ok(DisplayNames {
            locale: negotiation.resolved,
            style: options.choice("style")?.unwrap_or(Width::Long),
            kind: options
                .choice("type")?
                .ok_or_else(|| type_error!(cx, "DisplayNames needs the option type"))?,
            fallback: options.choice("fallback")?.unwrap_or(Fallback::Code),
            dialects: options.choice("languageDisplay")?.unwrap_or(Dialects::Dialect),
        })
    }

    fn build(settings: DisplayNames) -> DisplayNames {
        settings
    }

    fn settings(&self) -> &DisplayNames {
        self
    }

    fn resolved_options(&self, cx: &Cx) -> JsResult<Value> {
        let record = Record::new(cx)
            .text("locale", self.locale.tag().as_str())
            .text("style", self.style.name())
            .text("type", self.kind.name())
            .text("fallback", self.fallback.name())
            .choice("languageDisplay", (self.kind == Kind::Language).then_some(self.dialects));
        Ok(record.finish())
    }
}

/// <https://tc39.es/ecma402/#sec-Intl.DisplayNames.prototype.of>
fn of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let this = service::this::<DisplayNames>(cx, args)?;
    let text = short_text(cx, args.get(0), "code")?;
    let (code, name) = this.look_up(&text).ok_or_else(|| invalid(cx, this.kind.name(), &text))?;
    let name = name.or((this.fallback == Fallback::Code).then_some(code));
    Ok(name.map_or(Value::UNDEFINED, |name| string(cx, &name)))
}

impl DisplayNames {
    /// A well-formed code in its canonical form, and its name if it has one.
    fn look_up(&self, code: &str) -> Option<(String, Option<String>)> {
        let facts = self.locale.facts;
        let is_long = self.style == Width::Long;
        Some(match self.kind {
            Kind::Language => {
                let id = Tag::new(code.parse::<LanguageIdentifier>().ok()?.into()).locale.id;
                (id.to_string(), self.language(id))
            }
            Kind::Region => {
                let region: Region = code.parse().ok()?;
                let load = if is_long {
                    RegionDisplayName::try_new_light
                } else {
                    RegionDisplayName::try_new_short_light
                };
                (region.to_string(), load(self.locale.preferences(), region).ok().map(text_of))
            }
            Kind::Script => {
                let script: Script = code.parse().ok()?;
                let load = if is_long {
                    ScriptDisplayName::try_new_heavy
                } else {
                    ScriptDisplayName::try_new_short_heavy
                };
                (script.to_string(), load(self.locale.preferences(), script).ok().map(text_of))
            }
            Kind::Currency => {
                let code = currency::normalize(code)?;
                let name = match self.style {
                    Width::Long => currency::name(&facts.locale, &code),
                    style => currency::symbol(facts, &code, style == Width::Narrow),
                };
                (code, name)
            }
            Kind::Calendar if is_keyword_value(code) => {
                let code = code.to_ascii_lowercase();
                let name = facts.get(&["calendar", preferred("ca", &code)]).map(String::from);
                (code, name)
            }
            Kind::Calendar => return None,
            Kind::DateTimeField => {
                let key = match code {
                    "weekOfYear" => "week",
                    "dayPeriod" => "dayperiod",
                    "timeZoneName" => "zone",
                    "week" | "dayperiod" | "zone" => return None,
                    _ => code,
                };
                // The widths that are left out are like the last.
                let names = facts.get(&["field", key])?.split('\t').take(self.style as usize + 1);
                (code.into(), names.last().map(String::from))
            }
        })
    }

    fn language(&self, id: LanguageIdentifier) -> Option<String> {
        let mut options = LanguageIdentifierDisplayNameOptions::default();
        options.language_display = Some(match self.dialects {
            Dialects::Dialect => LanguageDisplay::Dialect,
            Dialects::Standard => LanguageDisplay::Standard,
        });
        let load = match self.style {
            Width::Long => LanguageIdentifierDisplayName::try_new_heavy,
            Width::Short | Width::Narrow => LanguageIdentifierDisplayName::try_new_short_heavy,
        };
        let name = load(self.locale.preferences(), id, options).ok()?;
        match name.as_borrowed().try_write_to_string() {
            Ok(whole) => Some(whole.into_owned()),
            Err((_, with_codes)) => (self.fallback == Fallback::Code).then(|| with_codes.into_owned()),
        }
    }
}

fn text_of(name: impl Writeable) -> String {
    name.write_to_string().into_owned()
}
