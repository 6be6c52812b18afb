// @ts-check
// Makes short ids. Of the random ones it prints only what must hold.

import { customAlphabet, customRandom, nanoid, urlAlphabet } from "nanoid";

const ids = Array.from({ length: 2000 }, () => nanoid());
console.log(new Set(ids).size, ids.every((id) => id.length === 21), new Set(ids.join("")).size === urlAlphabet.length);
console.log(/^[0-9a-f]{40}$/.test(customAlphabet("0123456789abcdef", 40)()));
let seed = 1;
const seeded = customRandom("abcdefghij", 12, (size) => Uint8Array.from({ length: size }, () => (seed = (seed * 75) % 65537)));
console.log(seeded(), seeded());
