//! A formatter's time zone, and its names.

use colobus_builtins::zone;
use colobus_vm::{Cx, JsResult, Value};
use icu_datetime::fieldsets::enums::ZoneFieldSet;
use icu_datetime::pattern::{DateTimePattern, FixedCalendarDateTimeNames};
use icu_time::zone::{UtcOffset, ZoneNameTimestamp};
use jiff::tz::{Offset, TimeZone};
use writeable::TryWriteable;

use super::pattern::Field;
use super::settings::Settings;
use crate::baked::ROOT_HAS_IT;
use crate::options::{invalid, short_text};

/// The minutes in an offset such as `+01:30`, `+0130` or `+01`.
fn offset_minutes(text: &str) -> Option<i32> {
    let (sign, hours, minutes) = match *text.as_bytes() {
        [sign, a, b] => (sign, [a, b], *b"00"),
        [sign, a, b, c, d] | [sign, a, b, b':', c, d] => (sign, [a, b], [c, d]),
        _ => return None,
    };
    let below = |digits: [u8; 2], limit: u32| {
        let [tens, ones] = digits.map(|digit| char::from(digit).to_digit(10));
        Some(tens? * 10 + ones?).filter(|&number| number < limit)
    };
    let total = (below(hours, 24)? * 60 + below(minutes, 60)?) as i32;
    match sign {
        b'+' => Some(total),
        b'-' => Some(-total),
        _ => None,
    }
}

/// The option `timeZone`, as `resolvedOptions` spells it.
pub fn identifier(cx: &Cx, value: Value) -> JsResult<String> {
    let name = short_text(cx, value, "timeZone")?;
    if let Some(minutes) = offset_minutes(&name) {
        let sign = if minutes < 0 { '-' } else { '+' };
        return Ok(format!("{sign}{:02}:{:02}", minutes.abs() / 60, minutes.abs() % 60));
    }
    zone::find(&name).map(|zone| zone.identifier).ok_or_else(|| invalid(cx, "time zone", &name))
}

/// The rules of the zone with an [`identifier`].
pub fn rules(identifier: &str) -> TimeZone {
    match offset_minutes(identifier) {
        Some(minutes) => TimeZone::fixed(Offset::from_seconds(minutes * 60).expect("it is under a day")),
        None => zone::find(identifier).map_or(TimeZone::UTC, |zone| zone.rules),
    }
}

/// Names one zone in one way.
pub struct ZoneNames {
    id: icu_time::TimeZone,
    names: FixedCalendarDateTimeNames<(), ZoneFieldSet>,
    pattern: DateTimePattern,
}

impl ZoneNames {
    pub fn new(settings: &Settings, field: Field) -> ZoneNames {
        let tag = format!("{}-u-nu-{}", settings.locale.facts.name, settings.numbering.0);
        let locale: icu_locale::Locale = tag.parse().expect("both parts are well formed");
        let mut names = FixedCalendarDateTimeNames::try_new(locale.into())
            .or_else(|_| FixedCalendarDateTimeNames::try_new(settings.locale.preferences()))
            .expect(ROOT_HAS_IT);
        let id = icu_time::TimeZone::from_iana_id(&settings.zone);
        let symbol = if id.is_unknown() { b'O' } else { field.symbol };
        let (pattern, loaded) = match (symbol, field.length) {
            (b'z', 4) => ("zzzz", names.include_time_zone_specific_long_names_with_fallback()),
            (b'z', _) => ("z", names.include_time_zone_specific_short_names_with_fallback()),
            (b'v', 4) => ("vvvv", names.include_time_zone_generic_long_names_with_fallback()),
            (b'v', _) => ("v", names.include_time_zone_generic_short_names_with_fallback()),
            (_, 4) => ("OOOO", names.include_time_zone_localized_offset_names_with_fallback()),
            _ => ("O", names.include_time_zone_localized_offset_names_with_fallback()),
        };
        loaded.expect(ROOT_HAS_IT);
        ZoneNames { id, names, pattern: pattern.parse().expect("it is one of the above") }
    }

    pub fn write(&self, out: &mut String, epoch_ms: f64, offset_seconds: i32) {
        let when = ZoneNameTimestamp::from_epoch_seconds((epoch_ms / 1000.0).floor() as i64);
        let zone = self.id.with_offset(Some(UtcOffset::from_seconds_unchecked(offset_seconds)));
        let name =
            self.names.with_pattern_unchecked(&self.pattern).format(&zone.with_zone_name_timestamp(when));
        out.push_str(&name.try_write_to_string().unwrap_or_else(|(_, stand_in)| stand_in));
    }
}
