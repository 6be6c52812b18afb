// @ts-check
// Compresses JSON logs at several levels, and reads them back.

import { gzip, ungzip } from "pako";
import { Digest } from "./digest.js";
import { order, times } from "./input.js";

const digest = new Digest();
for (const level of /** @type {const} */ ([1, 6, 6, 9])) {
  const text = times(5000, (id) => JSON.stringify(order(id))).join("\n");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);

  const packed = gzip(bytes, { level });
  digest.add(packed);
  digest.add(ungzip(packed));
}
digest.print();
