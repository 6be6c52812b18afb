// Elements go between a list and a map, and a Map's entries from list to list, unseen by scripts.

const random = seeded(12);

const array = Array.from({ length: 3000 }, (_, i) => i + 0.5);
for (let round = 0; round < 2; round++) {
  for (let i = 0; i < 3000; i++) if (i % 1000 !== 7) delete array[i];
  assertDeepEq(Object.entries(array), [7, 1007, 2007].map((i) => [String(i), i + 0.5]));
  assertEq(array.length, 3000);
  for (let i = 0; i < 3000; i++) array[i] = i + 0.5;
  assertEq(array.reduce((sum, it) => sum + it), 4500000);
}

// The model is the spec's: a list that only grows, with a gap for each key that went.
for (const table of [new Map(), new Set()]) {
  const model = [];
  const cursors = [];
  for (let step = 0; step < 8000; step++) {
    const key = random(step % 2000 < 1000 ? 12 : 150);
    const choice = random(1000);
    if (choice < 480) {
      if (!table.has(key)) model.push(key);
      table instanceof Map ? table.set(key, key) : table.add(key);
    } else if (choice < 900) {
      if (table.delete(key)) model[model.lastIndexOf(key)] = undefined;
    } else if (choice < 902) {
      table.clear();
      model.fill(undefined);
    } else if (choice < 920 || cursors.length === 0) {
      cursors.push({ iterator: table.values(), position: 0 });
    } else {
      const cursor = cursors[random(cursors.length)];
      while (cursor.position < model.length && model[cursor.position] === undefined) cursor.position++;
      const { value, done } = cursor.iterator.next();
      assertEq(value, model[cursor.position++]);
      if (done) cursors.splice(cursors.indexOf(cursor), 1);
    }
  }
  for (const { iterator, position } of cursors) {
    assertDeepEq([...iterator], model.slice(position).filter((key) => key !== undefined));
  }
}
