// @ts-check
// Calendar arithmetic, from a package of some hundreds of modules. All dates are local.

import { addBusinessDays, eachWeekOfInterval, format, formatDistance, formatDuration, intervalToDuration, parse } from "date-fns";
import { fr } from "date-fns/locale/fr";

const start = parse("14 February 2024 12:30", "d MMMM yyyy HH:mm", new Date(0));
const end = addBusinessDays(start, 12);
console.log(format(end, "PPPP", { locale: fr }), format(end, "RRRR-'W'II-i QQQ do"), formatDistance(start, end, { locale: fr }));
console.log(eachWeekOfInterval({ start, end }, { weekStartsOn: 1 }).map((week) => format(week, "MMM d")));
console.log(formatDuration(intervalToDuration({ start: new Date(2020, 0, 15, 12), end })));
