// env: TZ=Europe/Paris TZDIR=../../tests/js/dates/fixtures
// The system names the zone, and the bundled database gives its rules.
// The folder has a made-up Paris, which is always five hours ahead.

assertEq(new Date("2024-01-15T12:00Z").getHours(), 13);
