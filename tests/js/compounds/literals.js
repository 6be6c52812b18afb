// flags: --records-tuples
const [one, name] = [1, "b"];
assertEq(typeof #{}, "record");
assertEq(typeof #[], "tuple");
assertEq(#{ b: 2, a: one, }, #{ a: 1, [name]: 2 });
assertEq(#{ one }, #{ "one": 1 });
assertEq(#{ a: 1, b: 2, a: 3 }, #{ a: 3, b: 2 });
assertEq(#{ 2: 0, 10: 1, "": 2 }, #{ "10": 1, [1 + 1]: 0, [""]: 2 });
assertDeepEq(Object.keys(#{ b: 0, 2: 0, é: 0, 10: 0, B: 0, "\uff00": 0, "😀": 0 }), ["10", "2", "B", "b", "é", "😀", "\uff00"]);
assertEq(#{ "\uff00": 0, "😀": 1 }, Record({ "😀": 1, "\uff00": 0 }));
assertEq(#{ ["__proto__"]: 1 }.__proto__, 1);
assertEq(#{ ...null, ...undefined, ...5, ..."ab", ...{ c: 1 }, ...#{ c: 2 }, ...#[7] }, #{ 0: 7, 1: "b", c: 2 });
assertEq(#{ ...#{ a: 1, b: 2 }, b: 3, c: 4, b: 5 }, #{ a: 1, b: 5, c: 4 });
assertEq(#{ ...{ get a() { return 1; } }, 0: 2 }, #{ 0: 2, a: 1 });
assertEq(#[0, ...[1.5, 2], one, ..."ab", ...#[#[]], ...new Set([3n])], #[0, 1.5, 2, 1, "a", "b", #[], 3n]);
assertEq(#[...[, 1]], #[undefined, 1]);
assertEq(eval("#[one]"), Function("return #[1]")());
assertEq(`${#{ a: #[one] }.a[0]}`, "1");

// Literals too long for one instruction.
const numbers = Array.from({ length: 300 }, (_, index) => index);
assertEq(eval(`#[${numbers.map((n) => n + " * one")}]`), Tuple.from(numbers));
const wide = eval(`#{${numbers.map((n) => `k${n}: ${n}`)}}`);
numbers.forEach((n) => assertEq(wide["k" + n], n));
assertEq(wide.k300, undefined);

// An item keeps the value that it had when it was evaluated.
(function (x) {
  assertEq(#[x, x++, x], #[1, 1, 2]);
  x = #{ b: x, a: ++x, c: #[x] };
  assertEq(x, #{ a: 3, b: 2, c: #[3] });
  x = #{ ...x, d: x.a, e: x.d };
  assertEq(x.e, undefined);
})(1);
const suspended = (function* () { return #{ a: yield, b: #[yield, ...(yield)] }; })();
assertEq([0, 1, 2, [3]].map((sent) => suspended.next(sent))[3].value, #{ a: 1, b: #[2, 3] });

// An object is refused before the next item is evaluated.
const never = () => { throw new RangeError(); };
const holdsObject = "Records and tuples can hold only primitives, not #<Object>";
for (const make of [
  (it) => #[it, never()], (it) => #[...[it], never()], (it) => #[...[], it, never()],
  (it) => #{ a: it, a: never() }, (it) => #{ [name]: it, c: never() }, (it) => #{ ...{ a: it }, a: never() },
  (it) => #{ ...#{ a: 1 }, a: it, b: never() }, Tuple, Tuple.of, (it) => Record({ it }), (it) => Tuple.from([it]),
]) {
  assertThrows(TypeError, () => make({}), holdsObject);
  assertThrows(TypeError, () => make(never));
  assertThrows(TypeError, () => make(Object(#[])));
}
const key = Symbol("key");
for (const make of [() => #{ [key]: 1, a: never() }, () => #{ ...{ [key]: 1 } }, () => Record.fromEntries([[key, 1]])]) {
  assertThrows(TypeError, make, "The keys of a record must be strings, not Symbol(key)");
}
assertThrows(TypeError, () => #[...one], "one is not iterable");
assertThrows(TypeError, () => #[...#{}]);

for (const [code, message] of [
  ["#[1, , 2]", "A tuple cannot have holes"],
  ["#{ m() {} }", "A record cannot have methods"],
  ["#{ get a() {} }", "A record cannot have methods"],
  ["#{ __proto__: null }", "A record cannot have a prototype"],
  ["#{ '__proto__': null }", "A record cannot have a prototype"],
  ["#{ a = 1 }", "Invalid shorthand property initializer"],
  ["[#{ a: { b = 1 } }.a] = []", "Invalid shorthand property initializer"],
  ["#[a] = []"], ["(#{ a }) => 0"], ["let #[a] = []"], ["[#[a]] = []"], ["for (#[a] of []);"], ["# [1]"], ["one.#[0]"], ["#[1"],
]) {
  assertThrows(SyntaxError, () => eval(code), message);
}
assertThrows(RangeError, () => eval("#[".repeat(1e6)));
assertThrows(RangeError, () => eval("#{a:".repeat(1e6)));
