// @ts-check
// Parses and formats dates, with a locale that requires its way back to the core.

const moment = require("moment");
// @ts-expect-error: a locale has no types.
require("moment/locale/ru");

moment.locale("en");
const day = moment.utc("2024-02-29 17:05", "YYYY-MM-DD HH:mm", true);
console.log(day.clone().add(1, "year").format(), day.format("dddd Do [week] W"), day.clone().utcOffset("+05:30").format("LLL"));
console.log(day.clone().locale("ru").format("LLLL"), day.clone().locale("ru").from("2024-03-22T00:00Z"));
console.log(moment.duration("P1DT30H").asHours(), moment.utc("2023-02-29", "YYYY-MM-DD").isValid());
