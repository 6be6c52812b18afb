const DAY = Temporal.PlainDate.from("2023-03-25");
const FIELDS = {
  "iso8601": [2023, "M03", 25],
  "gregory": [2023, "M03", 25],
  "japanese": [2023, "M03", 25],
  "buddhist": [2566, "M03", 25],
  "roc": [112, "M03", 25],
  "chinese": [2023, "M02L", 4],
  "dangi": [2023, "M02L", 4],
  "coptic": [1739, "M07", 16],
  "ethiopic": [2015, "M07", 16],
  "ethioaa": [7515, "M07", 16],
  "hebrew": [5783, "M07", 3],
  "indian": [1945, "M01", 4],
  "islamic-civil": [1444, "M09", 3],
  "islamic-tbla": [1444, "M09", 4],
  "islamic-umalqura": [1444, "M09", 3],
  "persian": [1402, "M01", 5],
};

for (const [calendar, fields] of Object.entries(FIELDS)) {
  const date = DAY.withCalendar(calendar);
  assertDeepEq([date.calendarId, date.year, date.monthCode, date.day], [calendar, ...fields]);

  const [first, last] = ["-271821-04-19", "+275760-09-13"].map((text) => Temporal.PlainDate.from(text).withCalendar(calendar));
  for (const end of [first, last]) {
    const { year, monthCode, day } = end;
    assert(Temporal.PlainDate.from({ calendar, year, monthCode, day }).equals(end), calendar);
  }
  assert(first.add(first.until(last, { largestUnit: "years" })).equals(last), calendar);
  for (const amount of [2 ** 31, 2 ** 32 - 1]) {
    assertThrows(RangeError, () => date.with({ year: -amount }));
    for (const unit of ["years", "months", "weeks", "days"]) assertThrows(RangeError, () => date.add({ [unit]: amount }));
  }
}

// A name is a calendar's own or an alias, wherever it is given.
assertEq(DAY.withCalendar("ISLAMICC").calendarId, "islamic-civil");
for (const name of ["islamic", "gregory-true"]) {
  assertThrows(RangeError, () => DAY.withCalendar(name));
  assertThrows(RangeError, () => DAY.withCalendar(`2023-03-25[u-ca=${name}]`));
  assertThrows(RangeError, () => Temporal.PlainDate.from(`2023-03-25[!u-ca=${name}]`));
}
