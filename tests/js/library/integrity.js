// Frozen and sealed objects share shapes, which no cache may mistake for those of open objects.

class Point {
  #moves = 0;
  constructor(x) {
    this.x = x;
  }
  move() {
    return ++this.#moves;
  }
}

function assign(object, value) {
  object.x = value;
  object.added = value;
  object[0] = value;
  return object;
}

const makers = [(x) => ({ x }), (x) => new Point(x), (x) => Object.assign({}, { a: 1, b: 2, c: 3, d: 4, e: 5, x })];
for (let round = 0; round < 60; round++) {
  const old = round < 40 ? round : round < 50 ? "text" : 0.5;
  for (const make of makers) {
    assertEq(assign(make(old), 1).added, 1);
    for (const close of [Object.freeze, Object.seal, Object.preventExtensions]) {
      const object = assign(close(make(old)), round % 2 ? null : 1);
      assertEq(object.x, close === Object.freeze ? old : round % 2 ? null : 1);
      assert(!("added" in object) && !(0 in object));
      assertEq(Object.isSealed(object), close !== Object.preventExtensions);
      assert(Object.isExtensible({ ...object }) && !Object.isFrozen({ ...object }));
      assertEq(assign({ ...object }, 2).added, 2);
      assertEq(delete object.x, close === Object.preventExtensions);
      assert(Object.isFrozen(Object.freeze(object)));
    }
  }
  assertEq(Object.freeze(new Point(old)).move(), 1);
  assertEq(assign(Object.assign({}, Object.freeze({})), 3).added, 3);
  assertEq(assign({ ...Object.preventExtensions({}) }, 3).added, 3);
  assertEq(assign(Object.preventExtensions({}), 3).added, undefined);
}
