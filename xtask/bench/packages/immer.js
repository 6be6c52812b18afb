// @ts-check
// Edits frozen state through drafts. The package is an ES module that reads `process.env.NODE_ENV`.

import { applyPatches, enableMapSet, enablePatches, produceWithPatches } from "immer";

enableMapSet();
enablePatches();
const base = { todos: [{ text: "write", done: false }], seen: new Map([["ada", 1]]), settings: { dark: true } };
const [next, patches, inverse] = produceWithPatches(base, (draft) => {
  draft.todos[0].done = true;
  draft.todos.push({ text: "test", done: false });
  draft.seen.set("bob", 2);
});
console.log(next.todos, [...next.seen], next.settings === base.settings, Object.isFrozen(next.todos));
console.log(JSON.stringify(patches), applyPatches(next, inverse).todos);
