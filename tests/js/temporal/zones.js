// Zones come from the engine's own database, over the whole range of years.

const at = (text) => Temporal.ZonedDateTime.from(text);
const change = (text, direction) => at(text).getTimeZoneTransition(direction)?.toString() ?? null;

// A name keeps its spelling, and is equal to the zone that it links to.
assertEq(at("2024-01-01[asia/CALCUTTA]").timeZoneId, "Asia/Calcutta");
assert(at("2024-01-01[Asia/Calcutta]").equals("2024-01-01[Asia/Kolkata]"));
assert(at("2024-01-01[Etc/GMT]").equals("2024-01-01[UTC]"));
assert(!at("2024-01-01[Europe/Oslo]").equals("2024-01-01[Europe/Berlin]"));
assertEq(at("2024-01-01[-23:59]").timeZoneId, "-23:59");
for (const name of ["Mars/Olympus", "Factory", "Etc/Unknown"]) assertThrows(RangeError, () => at(`2024-01-01[${name}]`));

// Times that are skipped or repeated.
assertEq(at("2024-03-10T02:30[America/New_York]").toString(), "2024-03-10T03:30:00-04:00[America/New_York]");
assertEq(at("2024-11-03T01:30[America/New_York]").offset, "-04:00");
assertEq(Temporal.ZonedDateTime.from("2024-11-03T01:30[America/New_York]", { disambiguation: "later" }).offset, "-05:00");
assertEq(at("2024-10-06[Australia/Lord_Howe]").hoursInDay, 23.5);
assertEq(at("2018-11-04T12:00[America/Sao_Paulo]").startOfDay().hour, 1);
assertEq(at("2011-12-29T12:00[Pacific/Apia]").add("P1D").day, 31);

// A transition is strictly before or after, and changes the offset: in 1968 London changed only its time's name.
assertEq(change("2024-03-10T03:00[America/New_York]", "next"), "2024-11-03T01:00:00-05:00[America/New_York]");
assertEq(change("2024-03-10T03:00[America/New_York]", "previous"), "2023-11-05T01:00:00-05:00[America/New_York]");
assertEq(change("2024-03-10T03:00:00.000000001[America/New_York]", "previous"), "2024-03-10T03:00:00-04:00[America/New_York]");
assertEq(change("1968-06-01[Europe/London]", "next"), "1971-10-31T02:00:00+00:00[Europe/London]");

// Far from the present, rules that recur go on, and the others stay in history.
assertEq(change("+202024-01-01[America/New_York]", "next"), "+202024-03-10T03:00:00-04:00[America/New_York]");
assertEq(at("+202018-03-11T02:30[America/New_York]").hour, 3);
assertEq(change("+275760-09-01[America/New_York]", "next"), null);
assertEq(change("+200000-01-01[Asia/Tokyo]", "previous"), "1951-09-09T00:00:00+09:00[Asia/Tokyo]");
assertEq(change("-200000-01-01[Asia/Tokyo]", "next"), "1888-01-01T00:00:00+09:00[Asia/Tokyo]");
assertEq(change("-200000-01-01[Asia/Tokyo]", "previous"), null);
