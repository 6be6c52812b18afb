// Long arrays change their front in place, while the collector runs and their kind changes.

function exercise(make) {
  const queue = [];
  let low = 0;
  let high = 0;
  const check = () => {
    assertEq(queue.length, high - low);
    for (let i = 0; i < queue.length; i += 97) assertDeepEq(queue[i], make(low + i));
  };
  for (let round = 0; round < 3; round++) {
    for (let i = 0; i < 2500; i++) queue.push(make(high++));
    for (let i = 0; i < 1200; i++) {
      assertDeepEq(queue.shift(), make(low++));
      if (i % 3 === 0) queue.push(make(high++));
    }
    check();
    for (let i = 0; i < 1000; i++) queue.unshift(make((low -= 2)), make(low + 1));
    check();
    const removed = queue.splice(2, 5);
    assertDeepEq(queue.slice(0, 3), [low, low + 1, low + 7].map(make));
    queue.splice(2, 0, ...removed);
    check();
  }
  while (queue.length > 0) assertDeepEq(queue.shift(), make(low++));
}

exercise((n) => n);
exercise((n) => n + 0.5);
exercise((n) => ({ n }));
exercise((n) => (n < -100 ? "s" + n : n < 0 ? n / 4 : n));

const holey = new Array(3000);
holey[2] = "kept";
assertEq(holey.shift(), undefined);
holey.unshift(1, 2);
assertDeepEq(Object.keys(holey), ["0", "1", "3"]);
