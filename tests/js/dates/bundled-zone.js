// env: TZ=America/New_York TZDIR=../../tests/js/dates/fixtures
// The system's zone files are here a folder with one other zone in it.

assertEq(new Date("2024-01-15T12:00Z").getHours(), 7);
assertEq(new Date("2024-07-15T12:00Z").getHours(), 8);
assertEq(new Date(2024, 2, 10, 2, 30).toISOString(), "2024-03-10T07:30:00.000Z");
assertEq(new Date("2000-04-01T12:00Z").getTimezoneOffset(), 300);
