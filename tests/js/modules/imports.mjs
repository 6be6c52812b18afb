import { count, increment } from "./fixtures/counter.mjs";
import * as counter from "./fixtures/../fixtures/counter.mjs";
import settings from "./fixtures/settings.json" with { type: "json" };

increment();
assertEq(count, 1);
assertEq(counter.count, 1);
assertEq(await import("./fixtures/counter.mjs"), counter);
assertDeepEq(settings, { depth: 2 });
assert(import.meta.filename.endsWith("imports.mjs"));

async function assertRejects(type, promise, message) {
  const reason = await promise.then(() => fail("a rejection", "none"), (error) => error);
  assertThrows(type, () => { throw reason; }, message);
}
await assertRejects(Error, import("./fixtures/absent.mjs"), /^Cannot find module '.\/fixtures\/absent.mjs'/);
await assertRejects(
  SyntaxError,
  import("./fixtures/misspelled.mjs"),
  "The requested module './counter.mjs' does not provide an export named 'cuont'",
);
await assertRejects(
  TypeError,
  import("./fixtures/settings.json", { with: { type: "css" } }),
  "The module type 'css' is not supported",
);
await assertRejects(Error, import("node:fs"), /imports\.mjs: Colobus has no Node modules$/);

// Code made from a string imports as the module that made it does.
assertEq(await Function("name", "return import(name)")("./fixtures/counter.mjs"), counter);
assertEq(await (0, eval)("eval('import(`./fixtures/counter.mjs`)')"), counter);

// A namespace stays live, however often it is read.
for (let turn = 2; turn < 500; turn++) {
  counter.increment();
  assertEq(counter.count, turn);
}
