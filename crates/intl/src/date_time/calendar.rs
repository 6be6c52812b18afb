//! The calendars, their data in ICU4X, and a day's place in each.

use colobus_builtins::calendar::{MS_PER_DAY, field, field_of};
use icu_calendar::types::{LeapStatus, RataDie, YearInfo};
use icu_calendar::{AnyCalendar, AnyCalendarKind, Date, Ref};
use icu_datetime::provider::Baked;
use icu_datetime::provider::names::*;
use icu_datetime::provider::packed_pattern::PackedPatterns;
use icu_datetime::provider::semantic_skeletons::*;
use icu_provider::marker::ErasedMarker;
use icu_provider::prelude::*;

use crate::baked;
use crate::options::{Choice, choices};

choices! {
    Calendar {
        Buddhist = "buddhist",
        Chinese = "chinese",
        Coptic = "coptic",
        Dangi = "dangi",
        AmeteAlem = "ethioaa",
        Ethiopic = "ethiopic",
        Gregorian = "gregory",
        Hebrew = "hebrew",
        Indian = "indian",
        HijriCivil = "islamic-civil",
        HijriTabular = "islamic-tbla",
        UmmAlQura = "islamic-umalqura",
        Iso = "iso8601",
        Japanese = "japanese",
        Persian = "persian",
        Roc = "roc",
    }
}

/// Declares a method for each kind of data, from a row of markers for each family of calendars.
macro_rules! data {
    ($($family:pat => $years:ty, $months:ty, $patterns:ty;)*) => {
        impl Calendar {
            pub fn years(self, locale: &DataLocale, width: &str) -> Option<DataPayload<YearNamesV1>> {
                Some(match self { $($family => baked::load::<$years>(&Baked, locale, width)?.cast()),* })
            }

            pub fn months(self, locale: &DataLocale, width: &str) -> Option<DataPayload<MonthNamesV1>> {
                Some(match self { $($family => baked::load::<$months>(&Baked, locale, width)?.cast()),* })
            }

            pub fn patterns(self, locale: &DataLocale, fields: &str) -> Option<DataPayload<PatternsV1>> {
                Some(match self { $($family => baked::load::<$patterns>(&Baked, locale, fields)?.cast()),* })
            }
        }
    };
}

type PatternsV1 = ErasedMarker<PackedPatterns<'static>>;

data! {
    Calendar::Buddhist => DatetimeNamesYearBuddhistV1, DatetimeNamesMonthBuddhistV1, DatetimePatternsDateBuddhistV1;
    Calendar::Chinese => DatetimeNamesYearChineseV1, DatetimeNamesMonthChineseV1, DatetimePatternsDateChineseV1;
    Calendar::Coptic => DatetimeNamesYearCopticV1, DatetimeNamesMonthCopticV1, DatetimePatternsDateCopticV1;
    Calendar::Dangi => DatetimeNamesYearDangiV1, DatetimeNamesMonthDangiV1, DatetimePatternsDateDangiV1;
    Calendar::Ethiopic | Calendar::AmeteAlem =>
        DatetimeNamesYearEthiopianV1, DatetimeNamesMonthEthiopianV1, DatetimePatternsDateEthiopianV1;
    Calendar::Gregorian | Calendar::Iso =>
        DatetimeNamesYearGregorianV1, DatetimeNamesMonthGregorianV1, DatetimePatternsDateGregorianV1;
    Calendar::Hebrew => DatetimeNamesYearHebrewV1, DatetimeNamesMonthHebrewV1, DatetimePatternsDateHebrewV1;
    Calendar::Indian => DatetimeNamesYearIndianV1, DatetimeNamesMonthIndianV1, DatetimePatternsDateIndianV1;
    Calendar::HijriCivil | Calendar::HijriTabular | Calendar::UmmAlQura =>
        DatetimeNamesYearHijriV1, DatetimeNamesMonthHijriV1, DatetimePatternsDateHijriV1;
    Calendar::Japanese => DatetimeNamesYearJapaneseV1, DatetimeNamesMonthJapaneseV1, DatetimePatternsDateJapaneseV1;
    Calendar::Persian => DatetimeNamesYearPersianV1, DatetimeNamesMonthPersianV1, DatetimePatternsDatePersianV1;
    Calendar::Roc => DatetimeNamesYearRocV1, DatetimeNamesMonthRocV1, DatetimePatternsDateRocV1;
}

/// A day in some calendar.
#[derive(Clone, Copy)]
pub struct Day {
    /// The place of its era, or of its year in the cycle of sixty, among the calendar's names for years.
    pub name_index: u8,
    /// In its era. A calendar with no eras has the Gregorian year in which its own began.
    pub year: i32,
    pub month: u8,
    pub leap: LeapStatus,
    pub day: u8,
}

/// The count of days at the start of 1970, where 1 is the first day of the year 1.
const EPOCH_DAY: i64 = 719_163;

impl Calendar {
    /// Also knows the names of two calendars that rest on sightings of the moon, for which another stands in.
    pub fn supported(name: &str) -> Option<Calendar> {
        if matches!(name, "islamic" | "islamic-rgsa") {
            Some(Calendar::UmmAlQura)
        } else {
            Calendar::named(name)
        }
    }

    pub fn is_gregorian(self) -> bool {
        matches!(self, Calendar::Gregorian | Calendar::Iso)
    }

    /// The day on which a clock reads `local_ms`.
    #[inline]
    pub fn day(self, local_ms: f64) -> Day {
        if !self.is_gregorian() {
            return self.converted_day(local_ms);
        }
        let year = field_of(local_ms, field::YEAR);
        Day {
            name_index: u8::from(year > 0),
            year: if year > 0 { year } else { 1 - year },
            month: field_of(local_ms, field::MONTH) as u8 + 1,
            leap: LeapStatus::Normal,
            day: field_of(local_ms, field::DAY) as u8,
        }
    }

    fn converted_day(self, local_ms: f64) -> Day {
        let calendar = AnyCalendar::new(match self {
            Calendar::Buddhist => AnyCalendarKind::Buddhist,
            Calendar::Chinese => AnyCalendarKind::Chinese,
            Calendar::Coptic => AnyCalendarKind::Coptic,
            Calendar::Dangi => AnyCalendarKind::Dangi,
            Calendar::AmeteAlem => AnyCalendarKind::EthiopianAmeteAlem,
            Calendar::Ethiopic => AnyCalendarKind::Ethiopian,
            Calendar::Gregorian | Calendar::Iso => AnyCalendarKind::Gregorian,
            Calendar::Hebrew => AnyCalendarKind::Hebrew,
            Calendar::Indian => AnyCalendarKind::Indian,
            Calendar::HijriCivil => AnyCalendarKind::HijriTabularTypeIIFriday,
            Calendar::HijriTabular => AnyCalendarKind::HijriTabularTypeIIThursday,
            Calendar::UmmAlQura => AnyCalendarKind::HijriUmmAlQura,
            Calendar::Japanese => AnyCalendarKind::Japanese,
            Calendar::Persian => AnyCalendarKind::Persian,
            Calendar::Roc => AnyCalendarKind::Roc,
        });
        let count = EPOCH_DAY + (local_ms / MS_PER_DAY).floor() as i64;
        let date = Date::from_rata_die(RataDie::new(count), Ref(&calendar));
        let name_index = match date.year() {
            YearInfo::Cyclic(cyclic) => cyclic.year - 1,
            year => year.era().and_then(|era| era.era_index).unwrap_or(0),
        };
        Day {
            name_index,
            year: date.year().era_year_or_related_iso(),
            month: date.month().number(),
            leap: date.month().leap_status(),
            day: date.day_of_month().0,
        }
    }
}
