//! What is known of a currency, by its code in upper case.

use icu_experimental::dimension::provider::currency::displayname::CurrencyDisplaynameV1;
use icu_experimental::dimension::provider::currency::extended::CurrencyExtendedDataV1;
use icu_experimental::dimension::provider::currency::fractions::CurrencyFractionsV1;
use icu_experimental::dimension::provider::currency::patterns::CurrencyPatternsDataV1;
use icu_experimental::dimension::provider::currency::symbols::CurrencySymbolsV1;
use icu_experimental::provider::Baked;
use icu_plurals::PluralElements;
use icu_provider::DataLocale;
use tinystr::TinyAsciiStr;

use super::affixes::{form, forms_from};
use crate::baked::{ROOT_HAS_IT, load, unpack};
use crate::cldr::Facts;

/// The code in upper case, if it is three letters.
pub fn normalize(code: &str) -> Option<String> {
    (code.len() == 3 && code.bytes().all(|it| it.is_ascii_alphabetic())).then(|| code.to_ascii_uppercase())
}

/// [CurrencyDigits](https://tc39.es/ecma402/#sec-currencydigits)
pub fn decimals(code: &str) -> u16 {
    let all = load::<CurrencyFractionsV1>(&Baked, &DataLocale::default(), "").expect(ROOT_HAS_IT);
    let code = TinyAsciiStr::<3>::try_from_str(code).expect("it is three letters").to_unvalidated();
    all.get().fractions.get_copied(&code).unwrap_or(all.get().default).digits.into()
}

pub fn symbol(facts: &Facts, code: &str, is_narrow: bool) -> Option<String> {
    let of_width = |width| load::<CurrencySymbolsV1>(&Baked, &facts.locale, &format!("{width}/{code}"));
    let narrow = if is_narrow { of_width("n") } else { None };
    // ICU4X drops a symbol that is the code itself, and would fall back to another locale's.
    let is_coded = facts.get(&["coded"]).is_some_and(|codes| codes.split('\t').any(|it| it == code));
    Some(narrow.or_else(|| of_width("s").filter(|_| !is_coded))?.get().as_str().into())
}

/// Such as `US Dollar`.
pub fn name(locale: &DataLocale, code: &str) -> Option<String> {
    Some(load::<CurrencyDisplaynameV1>(&Baked, locale, code)?.get().to_string())
}

/// Such as `{0} US dollars`.
pub fn forms(locale: &DataLocale, code: &str) -> PluralElements<String> {
    let patterns = load::<CurrencyPatternsDataV1>(&Baked, locale, "").expect(ROOT_HAS_IT);
    let patterns = unpack(patterns.get());
    let counted = load::<CurrencyExtendedDataV1>(&Baked, locale, code);
    let counted = counted.as_ref().map(|names| unpack(names.get()));
    let uncounted = name(locale, code);
    forms_from(|category| {
        let name = counted.as_ref().map(|names| *form(names, category)).or(uncounted.as_deref());
        form(&patterns, category).interpolate_to_string(["{0}", name.unwrap_or(code)])
    })
}
