// env: TZ=XYZ+3:30
// A system's zone that has no IANA name goes by its offset.

assertEq(Temporal.Now.timeZoneId(), "-03:30");
assertEq(Temporal.Now.zonedDateTimeISO().offset, "-03:30");
assertEq(new Date().getTimezoneOffset(), 210);
