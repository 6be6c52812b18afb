// As in Node, a frame of an ES module names its file by URL.

function inner() { return [0].map(() => new Error())[0]; }
const frames = inner().stack.split("\n").filter((line) => line.includes("module-frames"));
assertDeepEq(frames, [
  `    at ${import.meta.url}:3:41`,
  `    at inner (${import.meta.url}:3:31)`,
  `    at ${import.meta.url}:4:16`,
]);

Error.prepareStackTrace = (_, [site]) => [site.getFileName(), site.getScriptNameOrSourceURL()];
assertDeepEq(inner().stack, [import.meta.url, import.meta.url]);
