// Stubs stand in for these functions. Each is heated on one input and then given all, and must answer as
// the function itself does when it is reached by spreading.

const view = new DataView(Uint8Array.from({ length: 24 }, (_, index) => index * 37 + 200).buffer, 3, 16);
const bytes = () => new Uint8Array(view.buffer).join();
const outcome = (body) => { try { return body(); } catch (error) { return error.name; } };

function check(method, self, warm, ...others) {
  const names = warm.map((_, index) => "a" + index);
  const call = Function("holder", names, `return holder.method(${names})`);
  Object.defineProperty(Object.getPrototypeOf(self), "method", { value: method, configurable: true });
  for (const args of [warm, ...others]) {
    for (let turn = 0; turn < 12; turn++) call(self, ...warm);
    const before = new Uint8Array(view.buffer).slice(), found = [outcome(() => call(self, ...args)), bytes()];
    new Uint8Array(view.buffer).set(before);
    assertDeepEq(found, [outcome(() => self.method(...args)), bytes()], `${method.name}(${args.map(String)})`);
  }
}

const values = [0, -0, 1, 0.5, -3, 2 ** 53, NaN, Infinity, "", "7", null, undefined, 1n].map((value) => [value]);
for (const method of [Boolean, String, isNaN, isFinite, Number.isNaN, Number.isFinite, Number.isInteger]) {
  for (const warm of [1, 1.5, "1"]) check(method, new (class {})(), [warm], ...values);
}
for (const warm of [0, -1]) check([].at, [1, , 2.5, 4], [warm], [1], [-3], [3], [4], [-4], [-5], [0], ...values);
check("".codePointAt, "a\u{1f600}\uffff", [0], [1], [2], [3], [4], ...values);
check(Object.hasOwn, [], [{ a: 1 }, "a"], [{}, "a"], [{ 0: 1 }, 0], ["ab", 1], [null, "a"]);
check(Reflect.apply, [], [Math.max, null, [1, 2]], [Math.min, null, [1, 2]], [Math.max, null, [0.5]], [1, null, []], [Math.max, null, 1]);

for (const type of ["Int8", "Uint8", "Int16", "Uint16", "Int32", "Uint32", "Float32", "Float64", "BigInt64", "BigUint64"]) {
  const numbers = type.startsWith("Big") ? [5n, -2n, 2n ** 63n + 258n, 1] : [258, -2, 2 ** 31 + 258.5, 1n];
  const offsets = [1, 2, 7, 8, 9, 12, 13, 14, 15, 16, -1, 2 ** 31 - 1];
  for (const order of [[], [true]]) {
    check(view["get" + type], view, [0, ...order], ...offsets.map((offset) => [offset, ...order]), [1, ...order.map(() => 0)]);
    check(view["set" + type], view, [0, numbers[0], ...order], ...offsets.map((offset, index) => [offset, numbers[index % 4], ...order]));
  }
}
