// @ts-check
// Formats ICU messages.

import { IntlMessageFormat } from "intl-messageformat";

const message = `{host} invited {guests, plural, offset:1 =0 {nobody} one {Bob and # other} other {Bob and # others}} \
on {day, date, long} for {price, number, ::currency/EUR}, {share, number, percent} off, {views, number, ::compact-short} views`;
const formats = { date: { long: /** @type {const} */ ({ dateStyle: "long", timeZone: "Asia/Tokyo" }) } };
for (const locale of ["en-US", "de", "ja"]) {
  const values = { host: "Ada", guests: 1235, day: Date.UTC(2024, 4, 31, 20), price: 1234.5, share: 0.15, views: 2_500_000 };
  console.log(new IntlMessageFormat(message, locale, formats).format(values));
}
const place = new IntlMessageFormat("{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", "en");
console.log([1, 2, 11, 23].map((n) => place.format({ n })));
