//! Reading the data that is compiled into ICU4X.

use icu_locale::locale;
use icu_plurals::provider::PluralElementsPackedCow;
use icu_plurals::{PluralCategory, PluralElements, PluralRules};
use icu_provider::prelude::*;
use zerovec::ule::VarULE;

/// A locale's data under some attributes, or that of the nearest locale that has any.
pub fn load<M: DataMarker>(
    provider: &impl DataProvider<M>,
    locale: &DataLocale,
    attributes: &str,
) -> Option<DataPayload<M>> {
    Some(respond(provider, locale, attributes)?.payload)
}

/// The same, with the locale that it came from if that is another.
pub fn respond<M: DataMarker>(
    provider: &impl DataProvider<M>,
    locale: &DataLocale,
    attributes: &str,
) -> Option<DataResponse<M>> {
    let attributes = DataMarkerAttributes::try_from_str(attributes).ok()?;
    let id = DataIdentifierBorrowed::for_marker_attributes_and_locale(attributes, locale);
    // A debug build would otherwise print each miss.
    let mut metadata = DataRequestMetadata::default();
    metadata.silent = true;
    provider.load(DataRequest { id, metadata }).ok()
}

/// Why data that the root locale has can always be loaded.
pub const ROOT_HAS_IT: &str = "every locale falls back to the root's data";

/// One of a phrase's plural forms. ICU4X picks a form only by a number, so this gives it one of the category, in a
/// language that has it. Zero and one are avoided, since a phrase may have forms for exactly those.
pub fn form<'a, T: VarULE + ?Sized>(
    forms: &'a PluralElementsPackedCow<'_, T>,
    category: PluralCategory,
) -> &'a T {
    let (latvian, arabic) = (locale!("lv"), locale!("ar"));
    let (number, language): (u8, _) = match category {
        PluralCategory::Zero => (10, latvian),
        PluralCategory::One => (21, latvian),
        PluralCategory::Two => (2, arabic),
        PluralCategory::Few => (3, arabic),
        PluralCategory::Many => (11, arabic),
        PluralCategory::Other => (100, arabic),
    };
    forms.get(number.into(), &PluralRules::try_new_cardinal(language.into()).expect(ROOT_HAS_IT))
}

pub fn unpack<'a, T: VarULE + PartialEq + ?Sized>(
    forms: &'a PluralElementsPackedCow<'_, T>,
) -> PluralElements<&'a T> {
    crate::number::affixes::forms_from(|category| form(forms, category))
}
