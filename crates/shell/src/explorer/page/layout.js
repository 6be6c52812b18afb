// Places the blocks of a graph in ranks, from the top down.
//
// Blocks come with each after its predecessors, but for the ends of loops. An edge that passes a rank runs in a
// lane, which takes its turn among that rank's blocks and so crosses none. Edges to one block share a lane.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {id: number, heading: string, cold: boolean, successors: number[], rows: Row[]}} Shape
 * @typedef {{from: Point, to: Point, isBack: boolean, isLevel?: boolean}} Segment
 */

const MARGIN = 14;
const RANK_GAP = 30;
const LANE_GAP = 12;
const PORT_GAP = 24;

/**
 * @param {Shape[]} shapes
 * @returns {{ranks: Shape[][], rankOf: Map<number, number>, latchOf: Map<number, Shape>}}
 */
function rank(shapes) {
  /** @type {ReturnType<typeof rank>} */
  const { ranks, rankOf, latchOf } = { ranks: [], rankOf: new Map(), latchOf: new Map() };
  const done = new Set();
  for (const shape of shapes) {
    const own = rankOf.get(shape.id) ?? 0;
    rankOf.set(shape.id, own);
    done.add(shape.id);
    (ranks[own] ??= []).push(shape);
    for (const next of shape.successors) {
      if (done.has(next)) latchOf.set(next, shape);
      else rankOf.set(next, Math.max(rankOf.get(next) ?? 0, own + 1));
    }
  }
  return { ranks, rankOf, latchOf };
}

/**
 * Sets each shape's position, and gives the pieces of the edges, and the size of it all.
 * @param {Shape[]} shapes
 */
function layOut(shapes) {
  const { ranks, latchOf } = rank(shapes);
  /** @type {Segment[]} */
  const segments = [];
  /** The ends of the edges so far, by the block that they lead to. @type {Map<number, Point[]>} */
  let open = new Map();
  /** The ends of the lanes that lead back to each loop's header. @type {Map<number, Point>} */
  const loops = new Map();
  let [y, width] = [MARGIN + RANK_GAP / 2, 0];

  for (const row of ranks) {
    const bottom = y + row.reduce((most, shape) => Math.max(most, shape.height), 0);
    const wanted = (/** @type {number} */ id) =>
      open.get(id)?.reduce((least, [x]) => Math.min(least, x), Infinity) ?? 0;
    /** @type {{id: number, x: number, shape?: Shape, isBack?: boolean}[]} */
    const slots = row.map(shape => ({
      id: shape.id,
      x: wanted(shape.id) + Number(shape.cold) * PORT_GAP * 1.5,
      shape,
    }));
    for (const { id, x } of slots.filter(slot => latchOf.has(slot.id)))
      slots.push({ id, x: x - 1, isBack: true });
    for (const [id, [x]] of loops) slots.push({ id, x, isBack: true });
    for (const id of open.keys()) if (!row.some(shape => shape.id === id)) slots.push({ id, x: wanted(id) });
    slots.sort((a, b) => a.x - b.x);

    /** @type {typeof open} */
    const next = new Map();
    const lead = (/** @type {number} */ id, /** @type {Point} */ end) =>
      next.get(id)?.push(end) ?? next.set(id, [end]);
    let left = MARGIN;
    for (const { id, shape, isBack = false } of slots) {
      const x = shape ? left + PORT_GAP : left;
      left += (shape?.width ?? 0) + LANE_GAP;
      const ends = isBack ? [loops.get(id) ?? []].filter(end => end.length) : (open.get(id) ?? []);
      for (const from of /** @type {Point[]} */ (ends)) segments.push({ from, to: [x, y], isBack });
      if (!shape) {
        segments.push({ from: [x, y], to: [x, bottom], isBack });
        if (isBack) loops.set(id, [x, bottom]);
        else lead(id, [x, bottom]);
        continue;
      }
      [shape.x, shape.y] = [x - PORT_GAP, y];
      const lane = latchOf.has(id) && loops.get(id);
      if (lane) segments.push({ from: [lane[0], y], to: [x, y], isBack: true, isLevel: true });
    }
    for (const shape of row) {
      shape.successors.forEach((id, number) => {
        const x = shape.x + Math.min(PORT_GAP * (number + 1), shape.width - LANE_GAP);
        const lane = latchOf.get(id) === shape && loops.get(id);
        segments.push({ from: [x, y + shape.height], to: [x, bottom], isBack: Boolean(lane) });
        if (!lane) return lead(id, [x, bottom]);
        segments.push({ from: [x, bottom], to: lane, isBack: true, isLevel: true });
        loops.delete(id);
      });
    }
    [open, y, width] = [next, bottom + RANK_GAP, Math.max(width, left)];
  }
  return { segments, width: width + MARGIN, height: y + MARGIN };
}

/** @param {Segment} segment */
function pathOf({ from: [x0, y0], to: [x1, y1], isLevel }) {
  // A level piece turns a loop's edge around: over its header, which is to the right, or under its last block.
  const bulge = (x1 > x0 ? -0.7 : 0.7) * RANK_GAP;
  const [near, far] = isLevel ? [y0 + bulge, y1 + bulge] : [y1, y0];
  return `M${x0} ${y0}C${x0} ${near} ${x1} ${far} ${x1} ${y1}`;
}
