// A bailout never repeats the growth of an array.

function append(list, value) {
  list.push(value);
  list[list.length] = value;
}

const list = [];
for (let n = 0; n < 5000; n++) append(list, n);
assertEq(list.length, 10000);
assert(list.every((value, index) => value === index >> 1));
