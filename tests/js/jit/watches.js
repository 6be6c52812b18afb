// A prototype forgets the watches that nothing needs, and only those.

const read = (object) => object.late;
for (let n = 0; n < 30000; n++) assertEq(read({}), undefined);

for (let round = 0; round < 300; round++) {
  const readOther = Function("object", `return object.missing${round}`);
  for (let n = 0; n < 20; n++) assertEq(readOther({}), undefined);
  if (round % 50 === 0) $jit.gc();
}

Object.prototype.late = 1;
assertEq(read({}), 1);
