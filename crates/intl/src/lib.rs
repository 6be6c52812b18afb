//! [ECMA-402](https://tc39.es/ecma402/): `Intl`, and the standard methods that take a locale.
//!
//! ICU4X gives the algorithms that need much data (collation, plural rules, segmentation, calendars, zone names) and
//! the names of things. Its formatters offer fewer options than the standard asks for, and give fewer parts, so numbers
//! and dates are laid out here, from its data and from the few facts of CLDR that it leaves out ([`cldr`]).
//!
//! Each class reads its arguments into plain *settings*, from which a formatter is built without failing. A runtime
//! keeps its recent formatters by their settings, and a snapshot holds only those ([`service`]).

#![forbid(unsafe_code)]

mod baked;
mod case;
mod cldr;
mod collator;
mod date_time;
mod display_names;
mod duration;
mod list;
mod locale;
mod namespace;
mod number;
mod options;
mod parts;
mod plural_rules;
mod relative_time;
mod segmenter;
mod service;

use colobus_vm::{Codec, Intrinsic, Library, Member};

pub use locale::negotiate::{is_well_formed, set_default_locale};
use service::Shared;

pub static LIBRARY: Library = Library {
    name: "intl",
    codecs: &[
        Codec::of::<Shared<collator::Collator>>(),
        Codec::of::<Shared<date_time::DateTimeFormat>>(),
        Codec::of::<Shared<display_names::DisplayNames>>(),
        Codec::of::<Shared<duration::DurationFormat>>(),
        Codec::of::<Shared<list::ListFormat>>(),
        Codec::of::<Shared<number::NumberFormat>>(),
        Codec::of::<Shared<plural_rules::PluralRules>>(),
        Codec::of::<Shared<relative_time::RelativeTimeFormat>>(),
        Codec::of::<Shared<segmenter::Segmenter>>(),
    ],
    additions: &[
        (Intrinsic::Global, &[Member::added("Intl", &namespace::INTL)]),
        (Intrinsic::NumberPrototype, number::NUMBER_METHODS),
        (Intrinsic::BigIntPrototype, number::BIGINT_METHODS),
        (Intrinsic::DatePrototype, date_time::DATE_METHODS),
        (Intrinsic::StringPrototype, collator::STRING_METHODS),
        (Intrinsic::StringPrototype, case::STRING_METHODS),
        #[cfg(feature = "temporal")]
        (
            Intrinsic::SelfHostedGlobal,
            &[colobus_temporal::locale_formatter(date_time::temporal::to_locale_string)],
        ),
    ],
};
