// @ts-check
// Writes records as YAML, in block and flow styles and with anchors, and loads them again.

import { dump, load } from "js-yaml";
import { Digest } from "./digest.js";
import { order, times, words } from "./input.js";

const digest = new Digest();
for (let file = 0; file < 60; file++) {
  const defaults = { retries: 3, description: words(40) };
  const data = times(50, (id) => ({ ...order(id), defaults }));
  const text = dump(data, { flowLevel: file % 3 === 0 ? 3 : -1 });
  const loaded = JSON.stringify(load(text));
  if (loaded !== JSON.stringify(data)) throw new Error(`file ${file} changed on its way through YAML`);
  digest.add(text + loaded);
}
digest.print();
