// flags: --gc-stress=7
// modes: interp baseline default
// A shape that only a cache knows of lasts while an object makes room to take it.

const classes = Array.from({ length: 13 }, () => class { a = 1; b = 2; c = 3; });
for (let turn = 0; turn < 3000; turn++) {
  const object = new classes[turn % 13]();
  object.w = 1;
  object.x = 2;
  assertEq(Object.keys(object).length, 5);
  assertEq(Object.keys(Object.assign(new classes[turn % 11](), { y: 1, z: 2 })).length, 5);
}
