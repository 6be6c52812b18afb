console.table([{ a: 1, secret: 2 }, 5], ["a", "absent"]);
console.table([1, { b: { x: 1, y: 2, z: 3 }, 2: [1, 2, 3, 4, 5], c: { x: { y: 1 } }, Values: "中" }]);
console.table(new Map([["a", { x: 1 }]]));
console.table(new Set(["a"]).values());
console.table("no rows", ["a"]);

console.dir({ a: { b: { c: { d: 1 } } } }, { depth: null });
console.dir([[1], "abc", 3], { depth: 0, maxArrayLength: 2, maxStringLength: 1 });
console.dir({ b: 1, a: [2] }, { sorted: true, compact: false });
console.dir({ a: 1, b: 2 }, { breakLength: 5 });

const cycle = {};
cycle.self = cycle;
console.log("%j %j", cycle, undefined);
console.log("%s %s %s %s", new URL("http://x/"), new URLSearchParams("a=1"), { a: { b: 1 } }, [1, [2]]);
console.log("%s %s %s", (a) => a, { [Symbol.toPrimitive]: () => "primitive" }, new Date(0));
console.log("%o %o", [1], () => {});
console.log("%d %i %f %c%% %s", "0x10", -0.5, "1.5x", "color: red");
console.dirxml(new URLSearchParams("a=1").entries(), new Map([[1, 2]]).entries(), new Map().keys());

const custom = Symbol.for("nodejs.util.inspect.custom");
console.log({ a: { [custom]: (depth, options, inspect) => `<${depth}\n${inspect([1], options)}>` } });
class Tagged {
  get [Symbol.toStringTag]() {
    return "tag";
  }
}
console.log(new Tagged(), new (class Day extends Date {})(0), { [Symbol("a\nb")]: 1 });
console.log(Object.assign(new (class Fault extends Error {})(), { stack: "Error\n    at f", message: "late" }));
