// Random edits to a graph of every kind of container, against a model of it that holds no pointers.

const random = seeded(1);
const [ROOTS, EDGES, STEPS] = [32, 4, 40000];
const sideTable = new WeakMap();

const indexed = (list, stride) => [(edge) => list[edge * stride], (edge, to) => (list[edge * stride] = to)];
const containers = [
  () => indexed([], 1),
  () => indexed(new Array(random(50) ? 8 : 40000).fill(), 2),
  () => indexed([], 1e6),
  (object = {}) => [(edge) => object["k" + edge], (edge, to) => (object["k" + edge] = to)],
  (map = new Map()) => [(edge) => map.get(edge), (edge, to) => map.set(edge, to)],
  (keys = [{}, {}, {}, {}]) => [(edge) => sideTable.get(keys[edge]), (edge, to) => sideTable.set(keys[edge], to)],
  (a, b, c, d) => [(edge) => [a, b, c, d][edge], (edge, to) => ([a, b, c, d] = [a, b, c, d].with(edge, to))],
];

const [modelRoots, modelEdges] = [new Int32Array(ROOTS), new Int32Array((STEPS + 1) * EDGES)];
const roots = new Array(ROOTS);
let count = 0;

function make() {
  const [get, set] = containers[random(containers.length)]();
  const id = ++count;
  return { id, get, set, text: "a string that is long enough to be a rope " + id, big: BigInt(id) << 70n };
}

function check(node, id) {
  assertEq(node?.id ?? 0, id);
  if (node) assert(node.text.endsWith(" " + id) && node.big >> 70n === BigInt(id));
}

function checkAll() {
  const [pending, seen] = [roots.map((node, index) => [node, modelRoots[index]]), new Set([0])];
  for (const [node, id] of pending) {
    check(node, id);
    if (seen.has(id)) continue;
    seen.add(id);
    for (let edge = 0; edge < EDGES; edge++) pending.push([node.get(edge), modelEdges[id * EDGES + edge]]);
  }
}

for (let index = 0; index < ROOTS; index++) modelRoots[index] = (roots[index] = make()).id;
for (let step = ROOTS; step < STEPS; step++) {
  const [from, to, edge] = [random(ROOTS), random(ROOTS), random(EDGES)];
  const place = modelRoots[from] * EDGES + edge;
  if (random(3) > 0) {
    const target = random(2) ? make() : roots[to];
    roots[from].set(edge, target);
    modelEdges[place] = target.id;
  } else if (modelEdges[place]) {
    check((roots[to] = roots[from].get(edge)), (modelRoots[to] = modelEdges[place]));
  }
  if (step % 5000 === 0) $jit.gc(), checkAll();
}
checkAll();
