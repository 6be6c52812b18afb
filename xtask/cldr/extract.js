// Writes crates/intl/data/cldr.txt: the facts of CLDR that ECMA-402 needs and ICU4X does not carry.
// `crates/intl/src/cldr.rs` describes the format. Run `npm --prefix xtask/cldr run extract`.

import { copyFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

/** @typedef {Map<string, string>} Section */

const packages = new URL("node_modules/", import.meta.url);
const output = new URL("../../crates/intl/data/", import.meta.url);

/** @param {string} path @returns {any} */
const read = (path) => JSON.parse(readFileSync(new URL(path, packages), "utf8"));
/** @param {string} name @returns {any} */
const supplemental = (name) => read(`cldr-core/supplemental/${name}.json`).supplemental[name];
/** @param {any} object @returns {[string, any][]} */
const entries = (object) => Object.entries(object ?? {});

/** @param {string} kind @param {string} locale @param {string} file @returns {any} */
function localized(kind, locale, file) {
  const path = `cldr-${kind}-full/main/${locale}/${file}.json`;
  return existsSync(new URL(path, packages)) ? read(path).main[locale] : undefined;
}

const WIDTHS = ["long", "short", "narrow"];
const PLURALS = ["one", "zero", "two", "few", "many"];
const DATE_FIELDS = "era year quarter month week weekday day dayperiod hour minute second zone".split(" ");
const CALENDAR_NAMES = new Map([["gregorian", "gregory"], ["ethiopic-amete-alem", "ethioaa"]]);
/** The units of ECMA-402 that ICU4X has names for, and those that it has none for. */
const NAMED_UNITS = `acre centimeter day fluid-ounce foot gallon gram hectare hour inch kilogram kilometer liter
  meter microsecond mile mile-scandinavian milliliter millimeter millisecond minute month nanosecond ounce pound
  second stone week yard year`.split(/\s+/);
const UNNAMED_UNITS = `bit byte celsius degree fahrenheit gigabit gigabyte kilobit kilobyte megabit megabyte percent
  petabyte terabit terabyte kilometer-per-hour liter-per-kilometer meter-per-second mile-per-gallon
  mile-per-hour`.split(/\s+/);

/** @param {Section} section @param {string} locale */
function addDates(section, locale) {
  const calendar = localized("dates", locale, "ca-gregorian").dates.calendars.gregorian;
  const { availableFormats, intervalFormats, appendItems } = calendar.dateTimeFormats;
  /** @param {any} pattern @returns {string} */
  const text = (pattern) => pattern._value ?? pattern;
  /** @param {string} skeleton */
  const isNeeded = (skeleton) => /^[GyMEdBhHmsv]+$/.test(skeleton);
  for (const style of ["full", "long", "medium", "short"]) {
    section.set(`date.${style}`, text(calendar.dateFormats[style]));
    section.set(`time.${style}`, text(calendar.timeFormats[style]));
    section.set(`at.${style}`, calendar["dateTimeFormats-atTime"].standard[style]);
  }
  section.set("at.range", calendar.dateTimeFormats.medium);
  section.set("range.dates", intervalFormats.intervalFormatFallback);
  for (const field of ["Era", "Year", "Month", "Day-Of-Week", "Day", "Hour", "Minute", "Second", "Timezone"]) {
    section.set(`append.${field}`, appendItems[field]);
  }
  for (const [skeleton, pattern] of entries(availableFormats).filter(([key]) => isNeeded(key))) {
    section.set(`p.${skeleton}`, text(pattern));
  }
  for (const [skeleton, patterns] of entries(intervalFormats).filter(([key]) => isNeeded(key))) {
    const byField = entries(patterns).filter(([field]) => field.length === 1);
    section.set(`i.${skeleton}`, byField.map(([field, pattern]) => field + pattern).join("\t"));
  }
}

/** The periods such as "at night", after noon, and the place among them of each hour's. @param {Section} section @param {string} locale */
function addDayPeriods(section, locale) {
  const rules = lineage(locale).concat(locale.split("-")[0]).map((name) => dayPeriodRules[name]).find(Boolean);
  const periods = entries(rules).filter(([name, rule]) => rule._from && /\d$/.test(name));
  const hours = Array.from({ length: 24 }, (_, hour) =>
    periods.findIndex(([, rule]) => {
      const [from, before] = [parseInt(rule._from), parseInt(rule._before)];
      return from < before ? from <= hour && hour < before : from <= hour || hour < before;
    }),
  );
  section.set("periods", periods.length > 0 ? hours.map((place) => place + 1).join("") : "");
  const { format } = localized("dates", locale, "ca-gregorian").dates.calendars.gregorian.dayPeriods;
  for (const [width, key] of [["long", "wide"], ["short", "abbreviated"], ["narrow", "narrow"]]) {
    const names = [rules?.noon && format[key].noon, ...periods.map(([name]) => format[key][name])];
    section.set(`periods.${width}`, periods.length > 0 ? names.join("\t") : "");
  }
}

/** The currencies that a locale writes by their codes, though one that it inherits from has symbols. @param {Section} section @param {string} locale */
function addCodedCurrencies(section, locale) {
  const [own, ...inherited] = lineage(locale).concat("und").map((name) => localized("numbers", name, "currencies")?.numbers.currencies);
  /** @param {any} currencies @param {string} code @returns {boolean} */
  const hasSymbol = (currencies, code) => (currencies?.[code]?.symbol ?? code) !== code;
  const coded = Object.keys(own).filter((code) => !hasSymbol(own, code) && inherited.some((it) => hasSymbol(it, code)));
  section.set("coded", coded.join("\t"));
}

/** Where the currency stands around a compact number such as `5M`. @param {any} formats @returns {string} */
function compactCurrencyPattern(formats) {
  const sample = formats.short?.standard["1000000000000-count-other"] ?? "";
  const [before, after] = [sample.match(/^¤\s*/)?.[0] ?? "", sample.match(/\s*¤$/)?.[0] ?? ""];
  return (before || after) && !sample.includes(";") ? `${before}#,##0${after}` : formats.standard;
}

/** @param {Section} section @param {string} locale */
function addNumbers(section, locale) {
  const { numbers } = localized("numbers", locale, "numbers");
  section.set("numbering", numbers.defaultNumberingSystem);
  section.set("grouping", numbers.minimumGroupingDigits);
  for (const [key, symbols] of entries(numbers)) {
    const system = key.match(/^symbols-numberSystem-(\w+)$/)?.[1];
    if (!system) continue;
    /** @param {string} kind @returns {any} */
    const formats = (kind) => numbers[`${kind}-numberSystem-${system}`];
    const facts = {
      decimal: symbols.decimal,
      group: symbols.group,
      currencyDecimal: symbols.currencyDecimal ?? "",
      currencyGroup: symbols.currencyGroup ?? "",
      plus: symbols.plusSign,
      minus: symbols.minusSign,
      percent: symbols.percentSign,
      approximately: symbols.approximatelySign,
      exponent: symbols.exponential,
      infinity: symbols.infinity,
      nan: symbols.nan,
      plainPattern: formats("decimalFormats").standard,
      percentPattern: formats("percentFormats").standard,
      currencyPattern: formats("currencyFormats").standard,
      accountingPattern: formats("currencyFormats").accounting,
      compactCurrencyPattern: compactCurrencyPattern(formats("currencyFormats")),
      range: formats("miscPatterns").range,
    };
    for (const [name, fact] of entries(facts)) section.set(`${system}.${name}`, fact);
  }
}

/** @param {Section} section @param {string} locale */
function addUnits(section, locale) {
  const { units } = localized("units", locale, "units");
  for (const width of WIDTHS) {
    for (const [key, unit] of entries(units[width])) {
      const name = key.slice(key.indexOf("-") + 1);
      const isUnnamed = UNNAMED_UNITS.includes(name);
      if (unit.perUnitPattern && (isUnnamed || NAMED_UNITS.includes(name))) {
        section.set(`per.${width}.${name}`, unit.perUnitPattern);
      }
      const other = unit["unitPattern-count-other"];
      if (isUnnamed && other) {
        const forms = PLURALS.map((plural) => unit[`unitPattern-count-${plural}`] ?? other);
        const line = [other, ...forms.map((form) => (form === other ? "" : form))].join("\t");
        section.set(`u.${width}.${name}`, line.replace(/\t+$/, ""));
      }
    }
    section.set(`per.${width}`, units[width].per.compoundUnitPattern);
  }
}

/** @param {Section} section @param {string} locale */
function addNames(section, locale) {
  const { fields } = localized("dates", locale, "dateFields").dates;
  for (const field of DATE_FIELDS) {
    const names = ["", "-short", "-narrow"].map((width) => fields[field + width].displayName);
    while (names.length > 1 && names.at(-1) === names.at(-2)) names.pop();
    section.set(`field.${field}`, names.join("\t"));
  }
  const names = localized("localenames", locale, "localeDisplayNames")?.localeDisplayNames;
  for (const [key, name] of entries(names?.types?.calendar)) {
    if (!/^(core|islamic(-rgsa)?)$|-alt-/.test(key)) section.set(`calendar.${CALENDAR_NAMES.get(key) ?? key}`, name);
  }
}

/** What belongs to no locale. @returns {Section} */
function worldSection() {
  /** @type {Section} */
  const section = new Map();
  for (const [region, { _allowed, _preferred }] of entries(supplemental("timeData"))) {
    const symbols = [_preferred, ..._allowed.split(" ")].map((symbol) => symbol[0]);
    section.set(`hours.${region}`, [...new Set(symbols)].join(""));
  }
  for (const [region, calendars] of entries(supplemental("calendarPreferenceData"))) {
    const names = calendars.map((/** @type {string} */ name) => CALENDAR_NAMES.get(name) ?? name);
    section.set(`calendars.${region}`, names.join("\t"));
  }
  for (const [name, { _digits }] of entries(supplemental("numberingSystems"))) {
    if (_digits) section.set(`digits.${name}`, _digits);
  }
  section.set("currencies", Object.keys(localized("numbers", "en", "currencies").numbers.currencies).join("\t"));
  for (const file of readdirSync(new URL("cldr-bcp47/bcp47/", packages))) {
    for (const [key, types] of Object.values(read(`cldr-bcp47/bcp47/${file}`).keyword).flatMap(entries)) {
      for (const [name, type] of entries(types).filter(([name]) => !name.startsWith("_"))) {
        addKeyword(section, key, name, type, types);
      }
    }
  }
  return section;
}

/** @param {Section} section @param {string} key @param {string} name @param {any} type @param {any} types */
function addKeyword(section, key, name, type, types) {
  if (type._preferred) section.set(`alias.${key}.${name}`, type._preferred);
  /** @type {string[]} */
  const aliases = type._alias?.split(" ") ?? [];
  for (const alias of aliases.map((it) => it.toLowerCase())) {
    if (/^\w{3,8}(-\w{3,8})*$/.test(alias) && !(alias in types)) section.set(`alias.${key}.${alias}`, name);
  }
  if (key !== "tz" || type._deprecated || name === "unk" || name === "gmt") return;
  const zone = name === "utc" ? "UTC" : (type._iana ?? aliases[0]);
  const region = zone === "UTC" || zone.startsWith("Etc/") ? "001" : (type._region ?? name.slice(0, 2).toUpperCase());
  const known = section.get(`zones.${region}`)?.split("\t") ?? [];
  section.set(`zones.${region}`, [...known, zone].sort().join("\t"));
}

const parents = supplemental("parentLocales").parentLocale;
const dayPeriodRules = read("cldr-core/supplemental/dayPeriods.json").supplemental.dayPeriodRuleSet;
const likely = supplemental("likelySubtags");
const coverage = read("cldr-core/coverageLevels.json").effectiveCoverageLevels;

/** @param {string} locale @returns {string} */
const parentOf = (locale) => parents[locale] ?? (locale.replace(/-?[^-]+$/, "") || "und");

/** A locale and its ancestors, without the root. @param {string} locale @returns {string[]} */
const lineage = (locale) => (locale === "und" ? [] : [locale, ...lineage(parentOf(locale))]);

/** The locales with all their facts. ICU4X has those of the same coverage. @type {Map<string, Section>} */
const whole = new Map();
for (const locale of readdirSync(new URL("cldr-dates-full/main/", packages))) {
  if (locale !== "und" && !coverage[locale]) continue;
  /** @type {Section} */
  const section = new Map();
  for (const add of [addDates, addDayPeriods, addNumbers, addCodedCurrencies, addUnits, addNames]) add(section, locale);
  whole.set(locale, section);
}

/** Each section's text, by its name. @type {Map<string, string>} */
const texts = new Map();

/** @param {string} name @param {string} parent @param {Section} section */
function write(name, parent, section) {
  const own = [...section].filter(([key, value]) => (whole.get(parent)?.get(key) ?? "") !== value);
  texts.set(name, `[${name} ${parent}\n${own.map(([key, value]) => `${key}\t${value}\n`).join("")}`);
}

for (const [locale, section] of whole) {
  let parent = parentOf(locale);
  while (!whole.has(parent)) parent = parentOf(parent);
  write(locale, locale === "und" ? "" : parent, section);
}
for (const locale of read("cldr-core/defaultContent.json").defaultContent) {
  if (texts.has(parentOf(locale))) write(locale, parentOf(locale), new Map());
}
// People write zh-TW for zh-Hant-TW.
for (const locale of [...texts.keys()]) {
  const [, language, script, region] = locale.match(/^(\w+)-(\w{4})-(\w{2,3})$/) ?? [];
  const short = `${language}-${region}`;
  if (region && !texts.has(short) && (likely[short] ?? likely[language]).split("-")[1] === script) {
    write(short, locale, new Map());
  }
}
write("*", "", worldSection());

const heading = "From Unicode CLDR 48.2, © Unicode, Inc., under the licence beside this file. Written by xtask/cldr.\n";
writeFileSync(new URL("cldr.txt", output), heading + [...texts.keys()].sort().map((name) => texts.get(name)).join(""));
copyFileSync(new URL("cldr-core/LICENSE", packages), new URL("LICENSE-UNICODE", output));
