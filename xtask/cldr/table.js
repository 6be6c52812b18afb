// Prints common formats in 20 locales and 10 zones, one a line, to be compared with what another engine prints:
//     diff <(node xtask/cldr/table.js) <(colobus xtask/cldr/table.js)

const LOCALES = `en-US en-GB en-IN de-DE de-CH fr-FR es-ES es-MX it-IT pt-BR nl-NL pl-PL ru-RU tr-TR ar-EG hi-IN th-TH
  ja-JP ko-KR zh-CN`.split(/\s+/);
const ZONES = `UTC America/New_York America/Los_Angeles America/Sao_Paulo Europe/London Europe/Berlin Africa/Cairo
  Asia/Kolkata Asia/Tokyo Australia/Sydney`.split(/\s+/);
const TIMES = [Date.UTC(2024, 0, 5, 3, 4, 5, 67), Date.UTC(2025, 6, 24, 15, 30, 45, 800)];
const HOUR = 3_600_000;

/** @type {Intl.DateTimeFormatOptions[]} */
const ZONED = [
  { dateStyle: "full", timeStyle: "full" },
  { dateStyle: "long", timeStyle: "long" },
  { dateStyle: "short", timeStyle: "short" },
  ...["short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"].map((timeZoneName) => ({
    hour: "numeric",
    minute: "2-digit",
    timeZoneName,
  })),
];
/** @type {Intl.DateTimeFormatOptions[]} */
const DATES = [
  {},
  ...["full", "long", "medium", "short"].map((dateStyle) => ({ dateStyle })),
  { dateStyle: "medium", timeStyle: "medium" },
  { timeStyle: "short", hour12: false },
  { timeStyle: "medium", hour12: true },
  { year: "numeric" },
  { month: "long" },
  { month: "short" },
  { weekday: "long" },
  { weekday: "short" },
  { day: "numeric" },
  { year: "numeric", month: "long" },
  { year: "numeric", month: "short" },
  { year: "2-digit", month: "2-digit" },
  { month: "short", day: "numeric" },
  { month: "long", day: "numeric" },
  { month: "numeric", day: "numeric" },
  { year: "numeric", month: "2-digit", day: "2-digit" },
  { year: "numeric", month: "short", day: "numeric" },
  { year: "numeric", month: "long", day: "numeric" },
  { weekday: "short", month: "short", day: "numeric" },
  { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  { era: "short", year: "numeric" },
  { hour: "numeric" },
  { hour: "numeric", minute: "numeric" },
  { hour: "2-digit", minute: "2-digit" },
  { hour: "2-digit", minute: "2-digit", second: "2-digit", hour12: false },
  { hour: "numeric", minute: "2-digit", hour12: true },
  { hour: "numeric", dayPeriod: "long", hour12: true },
  { minute: "2-digit", second: "2-digit", fractionalSecondDigits: 3 },
  { weekday: "short", hour: "numeric", minute: "numeric" },
  { year: "numeric", month: "long", day: "numeric", hour: "numeric", minute: "numeric" },
  { year: "numeric", month: "2-digit", day: "2-digit", hour: "2-digit", minute: "2-digit", second: "2-digit" },
];
/** @type {Intl.DateTimeFormatOptions[]} */
const RANGES = [{}, { dateStyle: "long" }, { timeStyle: "short" }, { dateStyle: "medium", timeStyle: "short" }];
/** @type {Intl.NumberFormatOptions[]} */
const NUMBERS = [
  {},
  { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  { maximumSignificantDigits: 3, signDisplay: "always" },
  { style: "percent" },
  ...["USD", "EUR", "JPY", "CHF"].map((currency) => ({ style: "currency", currency })),
  ...["code", "name", "narrowSymbol"].map((currencyDisplay) => ({ style: "currency", currency: "USD", currencyDisplay })),
  { style: "currency", currency: "EUR", currencySign: "accounting" },
  { style: "currency", currency: "USD", notation: "compact" },
  { notation: "compact" },
  { notation: "compact", compactDisplay: "long" },
  { notation: "scientific" },
  ...["kilometer-per-hour", "celsius", "megabyte", "liter"].map((unit) => ({ style: "unit", unit })),
  { style: "unit", unit: "day", unitDisplay: "long" },
  { style: "unit", unit: "meter", unitDisplay: "narrow" },
];
const AMOUNTS = [0, 1, 0.256, -12.5, 1234.5, 9876543.21];
const WORDS = ["Zoo", "a10", "a2", "Äpfel", "apple", "ñu", "nube", "İs", "ırmak", "чай", "Łódź", "côte", "cote", "中", "安"];

/** @param {string} kind @param {string} locale @param {unknown} options @param {unknown} result */
const row = (kind, locale, options, result) => console.log([kind, locale, JSON.stringify(options), result].join("\t"));
/** @param {{ type: string, value: string, source?: string }[]} parts */
const shown = (parts) => parts.map(({ type, value, source }) => `${type}${source ? `/${source}` : ""}(${value})`).join("");

/** @param {string} locale */
function dates(locale) {
  for (const timeZone of ZONES) {
    for (const time of TIMES) {
      row("default", locale, { timeZone }, new Date(time).toLocaleString(locale, { timeZone }));
      for (const options of ZONED.map((it) => ({ ...it, timeZone }))) {
        row("zoned", locale, options, new Intl.DateTimeFormat(locale, options).format(time));
      }
    }
  }
  for (const options of DATES) {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
    for (const time of TIMES) row("date", locale, options, format.format(time));
    row("resolved", locale, options, JSON.stringify(format.resolvedOptions()));
  }
  for (const options of RANGES) {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
    for (const hours of [1, 12, 48, 1000, 10000]) {
      row("range", locale, options, shown(format.formatRangeToParts(TIMES[0], TIMES[0] + hours * HOUR)));
    }
  }
}

/** @param {string} locale */
function numbers(locale) {
  for (const options of NUMBERS) {
    const format = new Intl.NumberFormat(locale, options);
    for (const amount of AMOUNTS) row("number", locale, options, format.format(amount));
    row("parts", locale, options, shown(format.formatToParts(-1234.5)));
    row("numbers", locale, options, format.formatRange(3, 5000));
  }
}

/** @param {string} locale */
function words(locale) {
  for (const options of [{}, { numeric: true }, { sensitivity: "base" }]) {
    row("sorted", locale, options, WORDS.toSorted(new Intl.Collator(locale, options).compare));
  }
  for (const type of ["cardinal", "ordinal"]) {
    const rules = new Intl.PluralRules(locale, { type });
    row("plural", locale, type, [0, 1, 1.5, 2, 3, 5, 11, 21, 22, 100, 1e6].map((count) => rules.select(count)));
  }
  for (const style of ["long", "short", "narrow"]) {
    const relative = new Intl.RelativeTimeFormat(locale, { style, numeric: "auto" });
    for (const unit of ["second", "hour", "day", "month", "year"]) {
      row("relative", locale, [style, unit], [-5, -1, 0, 2, 21].map((count) => relative.format(count, unit)));
    }
    for (const type of ["conjunction", "disjunction", "unit"]) {
      row("list", locale, [style, type], new Intl.ListFormat(locale, { style, type }).format(["a", "b", "c"]));
    }
  }
  for (const style of ["long", "short", "narrow", "digital"]) {
    row("duration", locale, style, new Intl.DurationFormat(locale, { style }).format({ days: 2, hours: 1, seconds: 5 }));
  }
  const named = { language: ["de", "en-GB", "zh-Hant", "pt-BR"], region: ["US", "JP"], currency: ["EUR"], script: ["Cyrl"] };
  for (const [type, codes] of Object.entries(named)) {
    const names = new Intl.DisplayNames(locale, { type });
    row("name", locale, type, codes.map((code) => names.of(code)));
  }
  for (const granularity of ["grapheme", "word", "sentence"]) {
    const segments = new Intl.Segmenter(locale, { granularity }).segment("It's 3.5 km. 👩‍👧 é! 今日は晴れです。สวัสดีครับ");
    row("segments", locale, granularity, [...segments].map(({ segment }) => segment).join("|"));
  }
}

for (const locale of LOCALES) {
  for (const part of [dates, numbers, words]) part(locale);
}
