// env: TZ=Australia/Lord_Howe

const zone = Temporal.Now.timeZoneId();
assertEq(zone, "Australia/Lord_Howe");
assertEq(Temporal.Now.zonedDateTimeISO().timeZoneId, zone);
assertThrows(RangeError, () => new Date(NaN).toTemporalInstant());

for (const step of [86_399_999_999_999, 40_000_000_007, 400_000_009]) {
  for (let turn = -100; turn <= 100; turn++) {
    const date = new Date(turn * step);
    const zoned = date.toTemporalInstant().toZonedDateTimeISO(zone);
    const { year, month, day, hour, minute, second, millisecond } = zoned;
    assertEq(zoned.epochMilliseconds, date.getTime());
    assertDeepEq(
      [year, month - 1, day, hour, minute, second, millisecond],
      ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"].map((field) => date[`get${field}`]()),
    );
  }
}

// Both resolve a skipped time and a repeated one alike.
for (const clock of ["2024-10-06T02:15", "2024-04-07T01:45"]) {
  assertEq(Temporal.PlainDateTime.from(clock).toZonedDateTime(zone).epochMilliseconds, Date.parse(clock));
}
