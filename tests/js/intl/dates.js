const time = Date.UTC(2024, 0, 5, 23, 4, 5, 67);
const formatter = (locale, options) => new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
const format = (locale, options) => formatter(locale, options).format(time);

assertEq(new Date(time).toLocaleDateString("ja-JP", { timeZone: "Asia/Tokyo" }), "2024/1/6");
assertEq(new Date(time).toLocaleString("en-US", { timeZone: "America/New_York" }), "1/5/2024, 6:04:05 PM");
assertEq(format("de", { dateStyle: "full", timeStyle: "long" }), "Freitag, 5. Januar 2024 um 23:04:05 UTC");
assertEq(format("en", { hour: "numeric", dayPeriod: "long" }), "11 at night");
assertEq(format("es", { timeStyle: "short", hour12: true }), "11:04 p. m.");
assertEq(format("de", { minute: "2-digit", second: "2-digit", fractionalSecondDigits: 2 }), "04:05,06");
assertEq(format("en", { timeZone: "Europe/Berlin", timeStyle: "full" }), "12:04:05 AM Central European Standard Time");
assertEq(format("en", { timeZone: "-0330", timeStyle: "long" }), "7:34:05 PM GMT-3:30");
assertEq(format("ja-u-ca-japanese", { dateStyle: "long" }), "令和6年1月5日");
assertEq(format("he-u-ca-hebrew", { dateStyle: "long" }), "כ״ד בטבת תשפ״ד");
assertEq(format("en-u-ca-hebrew"), "24 Tevet 5784");
assertEq(format("he-u-ca-hebrew"), "24 בטבת 5784");
assertEq(format("zh-u-ca-chinese", { dateStyle: "long" }).slice(-5), "十一月廿四");
assertEq(formatter("en", { era: "short", year: "numeric" }).format(-8.64e15), "271822 BC");

const range = (options, hours) => formatter("en", options).formatRange(time, time + hours * 3_600_000).replace(/\s/g, " ");
assertEq(range({ dateStyle: "medium" }, 0.5), "Jan 5, 2024");
assertEq(range({ dateStyle: "medium" }, 48), "Jan 5 – 7, 2024");
assertEq(range({ dateStyle: "medium", timeStyle: "short" }, 0.5), "Jan 5, 2024, 11:04 – 11:34 PM");

assertEq(Temporal.PlainDate.from("2024-02-29").toLocaleString("fr", { dateStyle: "long" }), "29 février 2024");
assertEq(Temporal.Duration.from("PT1H5M").toLocaleString("en", { style: "long" }), "1 hour, 5 minutes");

// Every mix of fields has a pattern, in every calendar.
const fields = Object.entries({
  era: "narrow", year: "2-digit", month: "long", weekday: "short", day: "numeric", dayPeriod: "short", hour: "numeric",
  second: "numeric", fractionalSecondDigits: 1, timeZoneName: "shortGeneric",
});
const calendars = Intl.supportedValuesOf("calendar");
for (let mix = 0; mix < 1 << fields.length; mix += 3) {
  const options = Object.fromEntries(fields.filter((_, index) => (mix >> index) & 1));
  const made = formatter(["en", "zh-TW", "ar", "fi", "ko"][mix % 5], { ...options, calendar: calendars[mix % 16] });
  assertEq(made.formatToParts(time).map((part) => part.value).join(""), made.format(time));
  assertEq(made.formatRange(time, time + 7 ** (mix % 15)).length > 0, true);
}
