// @ts-check
// Plans a meeting across zones, in several languages.

import { DateTime, Duration, Info, Interval } from "luxon";

const start = DateTime.fromISO("2024-03-09T22:30", { zone: "America/New_York", locale: "en-US" });
for (const [zone, locale] of [["Asia/Tokyo", "ja"], ["Europe/Berlin", "de"], ["Australia/Adelaide", "en-AU"]]) {
  const there = start.plus({ days: 1 }).setZone(zone).setLocale(locale);
  console.log(there.toISO(), there.toLocaleString(DateTime.DATE_FULL), there.toFormat("cccc LLLL HH:mm ZZ"));
}
console.log(start.plus({ days: 1 }).diff(start, "hours").hours, start.endOf("month").toISO(), start.toISOWeekDate());
console.log(Interval.after(start, { weeks: 2 }).splitBy({ days: 5 }).map((part) => part.toISODate()));
console.log(Duration.fromObject({ minutes: 1505 }, { locale: "en-US" }).shiftTo("days", "hours", "minutes").toHuman());
console.log(start.minus({ days: 3 }).toRelative({ base: start, locale: "fr" }), Info.months("long", { locale: "es" }));
console.log(DateTime.fromFormat("25 mai 1982", "d LLLL yyyy", { locale: "fr", zone: "utc" }).toHTTP());
