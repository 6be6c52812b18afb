// env: TZ=America/New_York TZDIR=../../tests/js/dates/fixtures
// The system's zone files are here a folder with one other zone in it.

assertEq(new Date("2024-01-15T12:00Z").getHours(), 7);
assertEq(new Date("2024-07-15T12:00Z").getHours(), 8);
assertEq(new Date(2024, 2, 10, 2, 30).toISOString(), "2024-03-10T07:30:00.000Z");
assertEq(new Date("2000-04-01T12:00Z").getTimezoneOffset(), 300);

// An offset that is remembered holds up to the next change, and no further.
const change = Date.parse("2024-03-10T07:00Z");
const offsets = [-1e9, -1, 0, -1, 1e9, -1e9, 8e15 - change, -8e15 - change, 1];
assertDeepEq(
  offsets.map((since) => Math.trunc(new Date(change + since).getTimezoneOffset())).toSpliced(6, 1),
  [300, 300, 240, 300, 240, 300, 296, 240],
);
