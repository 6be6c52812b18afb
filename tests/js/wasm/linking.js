// Tables and globals that instances share, also when those were made apart.

import { instantiate } from "./fixtures/assemble.js";

const library = (answer) =>
  instantiate({
    types: ["-> i32"],
    tables: { table: { initial: 2 } },
    globals: { count: "i32 mut i32.const 0" },
    elements: [0],
    functions: {
      answer: ["-> i32", `i32.const ${answer}`],
      run: ["i32 -> i32", "local.get 0 call_indirect 0 0"],
      bump: ["-> i32", "global.get 0 i32.const 1 i32.add global.set 0 global.get 0"],
      size: ["-> i32", "table.size 0"],
    },
  });
const [a, b] = [library(1), library(2)];

const both = instantiate(
  {
    types: ["-> i32"],
    imports: {
      bump: ["function", "-> i32"],
      first: ["table", {}],
      second: ["table", {}],
      count: ["global", "i32 mut"],
    },
    functions: {
      sum: ["i32 -> i32", "local.get 0 call_indirect 0 0 local.get 0 call_indirect 0 1 i32.add"],
      copy: ["->", "i32.const 1 i32.const 0 table.get 0 table.set 1"],
      extend: ["-> i32", "i32.const 0 table.get 0 i32.const 3 table.grow 1"],
      bumpAround: ["-> i32", "i32.const 10 global.set 0 call 0 global.get 0 i32.add"],
    },
  },
  { bump: b.bump, first: a.table, second: b.table, count: b.count },
);
assertEq(both.sum(0), 3);
assertThrows(WebAssembly.RuntimeError, () => both.sum(1));
both.copy();
assertDeepEq([b.run(0), b.run(1), b.table.get(0) === b.answer, b.table.get(1) === a.answer], [2, 1, true, true]);
assertDeepEq([both.extend(), b.size(), b.table.length, b.run(4)], [2, 5, 5, 1]);
a.table.set(1, b.answer);
b.table.set(1, b.answer);
assertEq(both.sum(1), 4);
assertDeepEq([both.bumpAround(), b.count.value, b.bump()], [22, 11, 12]);
b.count.value = 20;
assertEq(b.bump(), 21);

// Each of many instances sees the one table and the one global, past the point where they stop sharing a store.
const table = new WebAssembly.Table({ element: "anyfunc", initial: 1 }, a.answer);
const total = new WebAssembly.Global({ value: "i32", mutable: true });
const user = {
  types: ["-> i32"],
  imports: { table: ["table", {}], total: ["global", "i32 mut"] },
  functions: { add: ["->", "global.get 0 i32.const 0 call_indirect 0 0 i32.add global.set 0"] },
};
const users = Array.from({ length: 120 }, () => instantiate(user, { table, total }));
for (const { add } of users) add();
table.set(0, b.answer);
for (const { add } of users.toReversed()) add();
assertEq(total.value, 360);

// A function that a module has copied stays, though a script takes it out of the table.
const copier = instantiate({
  tables: { table: { initial: 2 } },
  functions: { copy: ["->", "i32.const 1 i32.const 0 table.get 0 table.set 0"] },
});
copier.table.set(0, a.answer);
copier.copy();
copier.table.set(0, null);
copier.table.set(0, b.answer);
assertDeepEq([copier.table.get(0)(), copier.table.get(1)()], [2, 1]);

// A function that only a table gives has its index as its name, and one wrapper.
const hidden = instantiate({ imports: { f: ["function", "->"] }, tables: { table: {} }, elements: [0] }, { f() {} });
assertDeepEq([hidden.table.get(0).name, hidden.table.get(0) === hidden.table.get(0)], ["0", true]);

// Structs cannot leave a store, so there is no way to link these.
const holder = () => instantiate({ tables: { table: { element: "anyref" } } }).table;
const wanted = ["table", { element: "anyref" }];
assertThrows(WebAssembly.LinkError, () => instantiate({ imports: { x: wanted, y: wanted } }, { x: holder(), y: holder() }), /unlinked/);
