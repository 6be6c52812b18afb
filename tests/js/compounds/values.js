// flags: --records-tuples
"use strict";
const record = #{ b: #[1, null, "x"], a: undefined, 3: 4 };
const tuple = #[1, #[2, undefined], #{}];

assertDeepEq([record.b[2], record[3], record["3"], record.c, record.toString, record[Symbol.iterator]], ["x", 4, 4, undefined, undefined, undefined]);
Tuple.prototype[3] = "inherited";
Tuple.prototype.extra = "inherited";
assertDeepEq([tuple.length, tuple["0"], tuple[-0], tuple[3], tuple[-1], tuple.extra, tuple.push], [3, 1, 1, undefined, undefined, "inherited", undefined]);
assertEq(Object(tuple)[3], undefined);
delete Tuple.prototype[3];
delete Tuple.prototype.extra;

assertEq(String(record), "[object Record]");
assertEq(tuple + "", "1,2,,[object Record]");
assertEq(`${Object(record)} ${Object(tuple)}`, `${record} ${tuple}`);
assertEq({ "1,2": 5 }[#[1, 2]], 5);
assertThrows(TypeError, () => String(#[Symbol()]));
assertThrows(TypeError, () => +tuple, "Cannot convert a Tuple value to a number");
assertThrows(TypeError, () => record < 1, "Cannot convert a Record value to a number");
assertThrows(TypeError, () => BigInt(#[1, "a", #{}, 4, 5, 6]), 'Cannot convert #[1, "a", #{…}, 4, …] to a BigInt');
assert(Boolean(#[]) && !!#{});

for (const [value, name, keys] of [[record, "Record", ["3", "a", "b"]], [tuple, "Tuple", ["0", "1", "2"]]]) {
  const wrapper = Object(value);
  assertEq(typeof wrapper, "object");
  assertEq(Object.prototype.toString.call(value), `[object ${name}]`);
  assertEq(Object.getPrototypeOf(value), globalThis[name].prototype);
  assert(wrapper instanceof globalThis[name] && !(value instanceof globalThis[name]));
  assert(Object.isFrozen(wrapper) && Object.freeze(wrapper) === wrapper);
  assertDeepEq(Object.keys(value), keys);
  assertDeepEq(Object.keys({ ...value }), keys);
  assertEq(Tuple.from(Object.values(value)), Tuple.from(keys, (key) => value[key]));
  const listed = [];
  for (const key in value) listed.push(key);
  for (const key in Object.create(wrapper, { [keys[0]]: { enumerable: true } })) listed.push(key);
  assertDeepEq(listed, [...keys, ...keys]);
  assert(keys[1] in wrapper && !("missing" in wrapper) && !(9 in wrapper));
  assertThrows(TypeError, () => keys[0] in value);
  assertDeepEq(Object.getOwnPropertyDescriptor(value, keys[0]), { value: value[keys[0]], writable: false, enumerable: true, configurable: false });
  for (const target of [value, wrapper]) {
    for (const key of [keys[0], "missing", 9, Symbol()]) assertThrows(TypeError, () => (target[key] = 0));
    assertThrows(TypeError, () => delete target[keys[0]]);
    assert(delete target.missing);
  }
  assert(Reflect.defineProperty(wrapper, keys[0], { value: value[keys[0]] }));
  assert(!Reflect.defineProperty(wrapper, keys[0], { value: 0 }) && !Reflect.defineProperty(wrapper, 9, {}));
  assert(!Reflect.setPrototypeOf(wrapper, {}));
  assertEq(Object.create(wrapper)[keys[0]], value[keys[0]]);
  assertEq(structuredClone(value), value);
  assert(structuredClone(wrapper) !== wrapper && structuredClone(wrapper) == value);
  assertThrows(TypeError, () => new globalThis[name](value), name + " is not a constructor");
}
assertDeepEq(Reflect.ownKeys(Object(#[1])), ["0", "length"]);
assertEq(assertThrows(Error, () => structuredClone(#{ a: #[Symbol()] })).name, "DataCloneError");

const { b: [first, ...rest], ...others } = record;
assertDeepEq([first, rest, others], [1, [null, "x"], { 3: 4, a: undefined }]);
assertEq(Math.max(...#[1, 3, 2]), 3);
assertDeepEq([0].concat(#[1, 2], #{}), [0, 1, 2, #{}]);
assertEq(new Map(#[#[1, 2]]).get(1), 2);
assertDeepEq(Object.fromEntries([#["a", 1]]), { a: 1 });

assertEq(JSON.stringify([record, tuple, Object(#[])]), '[{"3":4,"b":[1,null,"x"]},[1,[2,null],{}],[]]');
assertEq(JSON.stringify(#{ b: #[1], a: #{} }, null, 1), '{\n "a": {},\n "b": [\n  1\n ]\n}');
assertEq(JSON.stringify(#{ a: #[1], b: 2 }, (key, value) => (key === "0" ? typeof value : value)), '{"a":["number"],"b":2}');
assertEq(JSON.stringify(#{ a: 1, b: 2 }, ["b"]), '{"b":2}');
assertThrows(TypeError, () => JSON.stringify(#[1n]));
