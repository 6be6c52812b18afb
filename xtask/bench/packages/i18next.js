// @ts-check
// Translates with plurals, formats and a fallback language.

import i18next from "i18next";

const en = {
  files_one: "{{count}} file",
  files_other: "{{count, number}} files",
  place_ordinal_two: "{{count}}nd",
  place_ordinal_other: "{{count}}th",
  bill: "{{names, list}} paid {{sum, currency(EUR)}} {{days, relativetime}}",
};
const pl = { files_one: "{{count}} plik", files_few: "{{count}} pliki", files_many: "{{count, number}} plików" };
await i18next.init({ lng: "en", fallbackLng: "en", resources: { en: { translation: en }, pl: { translation: pl } } });
for (const language of ["en", "pl"]) {
  const t = await i18next.changeLanguage(language);
  console.log([1, 3, 12345].map((count) => t("files", { count })), t("place", { count: 22, ordinal: true }));
  console.log(t("bill", { names: ["Ada", "Bob", "Cy"], sum: 12.5, days: -3 }));
}
