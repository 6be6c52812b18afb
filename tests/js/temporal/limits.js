const date = Temporal.PlainDate.from("2023-01-25");
const hour = Temporal.Duration.from("PT1H");

const padded = (length) => `P${"1".padStart(length - 2, "0")}D`;
assertEq(Temporal.Duration.from(padded(4096)).days, 1);
assertThrows(RangeError, () => Temporal.Duration.from(padded(4097)));
assertThrows(RangeError, () => date.toString({ calendarName: "a".repeat(2 ** 28) }));
assertThrows(RangeError, () => new Temporal.Instant(1n << 200n));

assertThrows(RangeError, () => new Temporal.PlainTime().round("auto"));
assertThrows(RangeError, () => hour.total("auto"));

// Only months are slow to count in these calendars.
for (const calendar of ["chinese", "dangi"]) {
  const start = date.withCalendar(calendar);
  const end = start.add({ years: 6000 });
  const span = start.until(end);
  assertEq(start.until(start.add({ months: 1200 }), { largestUnit: "months" }).months, 1200);
  assertEq(span.round({ largestUnit: "years", relativeTo: start }).years, 6000);
  assertEq(start.toPlainYearMonth().until(end.toPlainYearMonth(), { smallestUnit: "months" }).years, 6000);
  assertThrows(RangeError, () => start.until(end, { largestUnit: "months" }));
  assertThrows(RangeError, () => start.since(end, { smallestUnit: "months" }));
  assertThrows(RangeError, () => span.total({ unit: "months", relativeTo: start }));
  assertThrows(RangeError, () => span.round({ smallestUnit: "months", relativeTo: start }));
}
