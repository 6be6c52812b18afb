//! The names of units of measure.

use icu_experimental::dimension::provider::units::categorized_display_names::*;
use icu_experimental::provider::Baked;
use icu_plurals::{PluralCategory, PluralElements};
use icu_provider::DataResponse;

use super::affixes::forms_from;
use crate::baked;
use crate::cldr::{Facts, fill};
use crate::options::{Choice, Width};
use crate::parts::is_filler;

/// <https://tc39.es/ecma402/#table-sanctioned-single-unit-identifiers>
#[rustfmt::skip]
pub const SIMPLE: [&str; 45] = [
    "acre", "bit", "byte", "celsius", "centimeter", "day", "degree", "fahrenheit", "fluid-ounce", "foot", "gallon",
    "gigabit", "gigabyte", "gram", "hectare", "hour", "inch", "kilobit", "kilobyte", "kilogram", "kilometer", "liter",
    "megabit", "megabyte", "meter", "microsecond", "mile", "mile-scandinavian", "milliliter", "millimeter",
    "millisecond", "minute", "month", "nanosecond", "ounce", "percent", "petabyte", "pound", "second", "stone",
    "terabit", "terabyte", "week", "yard", "year",
];

/// [IsWellFormedUnitIdentifier](https://tc39.es/ecma402/#sec-iswellformedunitidentifier)
pub fn is_well_formed(unit: &str) -> bool {
    unit.splitn(2, "-per-").all(|simple| SIMPLE.contains(&simple))
}

/// The patterns for a well-formed unit.
pub fn forms(facts: &Facts, unit: &str, width: Width) -> PluralElements<String> {
    if let Some(named) = from_supplement(facts, unit, width).or_else(|| from_icu4x(facts, unit, width)) {
        return named;
    }
    let Some((above, below)) = unit.split_once("-per-") else {
        return PluralElements::new(format!("{{0}} {unit}"));
    };
    let per = facts.get(&["per", width.name(), below]).map_or_else(
        || {
            let name = forms(facts, below, width).one().replace("{0}", "");
            fill(facts.need(&["per", width.name()]), &["{0}", name.trim_matches(is_filler)])
        },
        String::from,
    );
    forms(facts, above, width).map(|form| fill(&per, &[&form]))
}

fn from_supplement(facts: &Facts, unit: &str, width: Width) -> Option<PluralElements<String>> {
    use PluralCategory::*;
    let columns: Vec<&str> = facts.get(&["u", width.name(), unit])?.split('\t').collect();
    Some(forms_from(|category| {
        let mut named = [Other, One, Zero, Two, Few, Many].into_iter().zip(&columns);
        let found = named.find(|(it, form)| *it == category && !form.is_empty());
        found.map_or(columns[0], |(_, form)| form).to_owned()
    }))
}

/// ICU4X files a unit by its kind, and by how much the locale uses it. The root may file it elsewhere, so the
/// answer is the one from the nearest locale.
fn from_icu4x(facts: &Facts, unit: &str, width: Width) -> Option<PluralElements<String>> {
    let attributes = format!("{}-{unit}", width.name());
    macro_rules! all_of {
        ($($marker:ident)*) => {
            [$(baked::respond::<$marker>(&Baked, &facts.locale, &attributes).map(|it| it.cast())),*]
        };
    }
    let found: [Option<DataResponse<UnitsNamesDurationCoreV1>>; _] = all_of! {
        UnitsNamesDurationCoreV1 UnitsNamesDurationExtendedV1 UnitsNamesDurationOutlierV1
        UnitsNamesLengthCoreV1 UnitsNamesLengthExtendedV1 UnitsNamesLengthOutlierV1
        UnitsNamesMassCoreV1 UnitsNamesMassExtendedV1 UnitsNamesMassOutlierV1
        UnitsNamesVolumeCoreV1 UnitsNamesVolumeExtendedV1 UnitsNamesVolumeOutlierV1
        UnitsNamesAreaCoreV1 UnitsNamesAreaExtendedV1 UnitsNamesAreaOutlierV1
    };
    let nearness = |found: &DataResponse<_>| {
        let source = found.metadata.locale.unwrap_or(facts.locale);
        (source == facts.locale, source.region.is_some(), source.script.is_some(), !source.is_unknown())
    };
    let names = found.into_iter().flatten().max_by_key(nearness)?.payload;
    Some(baked::unpack(names.get()).map(|pattern| pattern.interpolate_to_string(["{0}"])))
}
