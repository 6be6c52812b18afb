// env: TZ=Europe/Paris TZDIR=../../tests/js/dates/fixtures
// The system's rules win over the bundled ones. The folder has a made-up Paris, which is always five hours ahead.

assertEq(new Date("2024-01-15T12:00Z").getHours(), 17);
