//! What a locale or its region prefers: calendars, clocks, weeks and the rest.

use colobus_vm::{Args, Cx, JsResult, Member, Object, Value};
use icu_calendar::week::{WeekInformation, WeekPreferences};
use icu_locale::subtags::Region;
use icu_locale::{Direction, LanguageIdentifier, Locale, LocaleDirectionality};

use super::negotiate::{Numbering, default_locale};
use super::tag::Tag;
use super::{EXPANDER, this};
use crate::cldr::Facts;
use crate::collator;
use crate::date_time::{Calendar, HourCycle};
use crate::options::{Choice, Record, strings};

const WORLD: &str = "001";

pub const METHODS: &[Member] = &[
    Member::method("getCalendars", 0, |cx, args| {
        preferences(cx, args, "ca", |tag| calendars(&regional_id(tag)).map(Choice::name).collect())
    }),
    Member::method("getCollations", 0, |cx, args| {
        preferences(cx, args, "co", |tag| {
            let locale = tag.available.map(|facts| facts.locale).unwrap_or_default();
            collator::COLLATIONS.into_iter().filter(|name| collator::has_collation(&locale, name)).collect()
        })
    }),
    Member::method("getHourCycles", 0, |cx, args| {
        preferences(cx, args, "hc", |tag| hour_cycles(&regional_id(tag)).take(1).map(Choice::name).collect())
    }),
    Member::method("getNumberingSystems", 0, |cx, args| {
        preferences(cx, args, "nu", |tag| {
            tag.available.or(default_locale(cx).available).map(|it| Numbering::of(it).0).into_iter().collect()
        })
    }),
    Member::method("getTextInfo", 0, text_info),
    Member::method("getTimeZones", 0, |cx, args| {
        let Some(region) = this(cx, args)?.locale.id.region else { return Ok(Value::UNDEFINED) };
        let zones = Facts::world().get(&["zones", region.as_str()]).filter(|_| region.as_str() != WORLD);
        strings(cx, zones.into_iter().flat_map(|zones| zones.split('\t')))
    }),
    Member::method("getWeekInfo", 0, week_info),
];

/// The value of the receiver's keyword alone, or else all that are `usual` for it.
fn preferences(
    cx: &Cx,
    args: Args<'_>,
    key: &str,
    usual: impl FnOnce(&Tag) -> Vec<&'static str>,
) -> JsResult<Value> {
    let tag = this(cx, args)?;
    match tag.keyword(key) {
        Some(value) => strings(cx, [value]),
        None => strings(cx, usual(&tag)),
    }
}

/// A tag's language, with the region whose customs it follows.
fn regional_id(tag: &Tag) -> LanguageIdentifier {
    let region_of = |key| {
        let subdivision = tag.keyword(key)?;
        let length = if subdivision.starts_with(|it: char| it.is_ascii_digit()) { 3 } else { 2 };
        subdivision.get(..length)?.parse::<Region>().ok()
    };
    let mut id = tag.locale.id.clone();
    id.region = region_of("rg").or(id.region).or_else(|| region_of("sd"));
    id
}

fn likely_region(id: &LanguageIdentifier) -> String {
    let mut id = id.clone();
    EXPANDER.maximize(&mut id);
    id.region.as_ref().map_or(WORLD, Region::as_str).into()
}

/// The calendars in use, the commonest first.
pub fn calendars(id: &LanguageIdentifier) -> impl Iterator<Item = Calendar> + use<> {
    let world = Facts::world();
    let names =
        world.get(&["calendars", &likely_region(id)]).unwrap_or_else(|| world.need(&["calendars", WORLD]));
    names.split('\t').filter_map(Calendar::named)
}

/// The clocks in use, the commonest first.
pub fn hour_cycles(id: &LanguageIdentifier) -> impl Iterator<Item = HourCycle> + use<> {
    let region = likely_region(id);
    let places = [&format!("{}-{region}", id.language), &region, WORLD];
    let symbols = places.into_iter().find_map(|place| Facts::world().get(&["hours", place]));
    symbols.unwrap_or_default().bytes().filter_map(HourCycle::of_symbol)
}

fn text_info(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let direction = LocaleDirectionality::new_extended().get(&this(cx, args)?.locale.id);
    let name = direction.map(|it| if it == Direction::RightToLeft { "rtl" } else { "ltr" });
    let value = name.map_or(Value::UNDEFINED, |name| cx.atom(name).into());
    Ok(Record::new(cx).value("direction", value).finish())
}

fn week_info(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let tag = this(cx, args)?;
    let mut place = Locale::UNKNOWN;
    place.id.region = likely_region(&regional_id(&tag)).parse().ok();
    let mut preferences = WeekPreferences::from(place);
    preferences.first_weekday = WeekPreferences::from(&tag.locale).first_weekday;
    let week = WeekInformation::try_new(preferences).expect(crate::baked::ROOT_HAS_IT);
    let mut weekend: Vec<i32> = week.weekend().map(|day| day as i32).collect();
    weekend.sort_unstable();
    let days = Object::array(cx, &[]);
    for day in weekend {
        days.append_values(cx, &[day.into()])?;
    }
    let record = Record::new(cx).count("firstDay", week.first_weekday as u16);
    Ok(record.value("weekend", Value::from(days)).finish())
}
