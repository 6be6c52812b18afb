// @ts-check
// Makes ids of each kind. Of the random ones it prints only what must hold.

import { parse, stringify, v3, v4, v5, v7, validate, version } from "uuid";

console.log(v5("example.com", v5.DNS), v3("https://example.com/é", v3.URL));
console.log(v4({ random: Uint8Array.from({ length: 16 }, (_, index) => index * 17) }));
for (const make of [() => v4(), () => v7()]) {
  const ids = Array.from({ length: 500 }, make);
  console.log(version(ids[0]), new Set(ids).size, ids.every((id) => validate(id) && stringify(parse(id)) === id));
}
const ordered = Array.from({ length: 100 }, () => v7());
console.log(ordered.join() === ordered.toSorted().join());
