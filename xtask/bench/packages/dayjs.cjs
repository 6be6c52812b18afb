// @ts-check
// Date arithmetic, with plugins and a locale that require the core themselves.

const dayjs = require("dayjs");
require("dayjs/locale/de");

dayjs.extend(require("dayjs/plugin/utc"));
dayjs.extend(require("dayjs/plugin/timezone"));
dayjs.extend(require("dayjs/plugin/relativeTime"));
dayjs.extend(require("dayjs/plugin/customParseFormat"));

const day = dayjs.utc("31/01/2024 18:45", "DD/MM/YYYY HH:mm");
console.log(day.add(1, "month").format(), day.startOf("week").toISOString(), day.diff("2023-06-01T00:00Z", "day"));
console.log(day.locale("de").format("dddd, D. MMMM YYYY"), day.locale("de").from(day.add(3, "day")));
console.log(day.tz("Asia/Tokyo").format(), dayjs.tz("2024-07-01 09:00", "Europe/Lisbon").toISOString());
