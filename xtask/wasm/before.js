// @ts-check
// Runs before `testharness.js`, which looks for its global under this name.

Object.assign(globalThis, { self: globalThis });
