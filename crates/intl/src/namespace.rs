//! [The `Intl` object](https://tc39.es/ecma402/#intl-object).

use colobus_vm::{Args, Blueprint, Cx, JsResult, Member, Value};

use crate::cldr::Facts;
use crate::date_time::Calendar;
use crate::locale::tag::requested;
use crate::options::{Choice, choices, strings, to_choice};
use crate::{
    collator, date_time, display_names, duration, list, locale, number, plural_rules, relative_time,
    segmenter,
};

pub static INTL: Blueprint = Blueprint::object(&[&[
    Member::method("getCanonicalLocales", 1, |cx, args| {
        strings(cx, requested(cx, args.get(0))?.iter().map(|tag| &tag.text))
    }),
    Member::method("supportedValuesOf", 1, supported_values_of),
    Member::added("DateTimeFormat", &date_time::CONSTRUCTOR),
    Member::added("NumberFormat", &number::CONSTRUCTOR),
    Member::added("Collator", &collator::CONSTRUCTOR),
    Member::added("PluralRules", &plural_rules::CONSTRUCTOR),
    Member::added("RelativeTimeFormat", &relative_time::CONSTRUCTOR),
    Member::added("ListFormat", &list::CONSTRUCTOR),
    Member::added("Locale", &locale::CONSTRUCTOR),
    Member::added("DisplayNames", &display_names::CONSTRUCTOR),
    Member::added("Segmenter", &segmenter::CONSTRUCTOR),
    Member::added("DurationFormat", &duration::CONSTRUCTOR),
    Member::to_string_tag("Intl"),
]]);

choices! {
    Listed {
        Calendar = "calendar",
        Collation = "collation",
        Currency = "currency",
        NumberingSystem = "numberingSystem",
        TimeZone = "timeZone",
        Unit = "unit",
    }
}

/// <https://tc39.es/ecma402/#sec-intl.supportedvaluesof>
fn supported_values_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let world = Facts::world();
    let mut values: Vec<&str> = match to_choice(cx, args.get(0), "The key")? {
        Listed::Calendar => Calendar::ALL.iter().map(|calendar| calendar.name()).collect(),
        Listed::Collation => collator::COLLATIONS.into(),
        Listed::Currency => world.need(&["currencies"]).split('\t').collect(),
        Listed::NumberingSystem => world.under("digits.").map(|(name, _)| name).collect(),
        Listed::TimeZone => world.under("zones.").flat_map(|(_, zones)| zones.split('\t')).collect(),
        Listed::Unit => number::units::SIMPLE.into(),
    };
    values.sort_unstable();
    strings(cx, values)
}
