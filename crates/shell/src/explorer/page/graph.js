// The MIR graph after one pass, with what that pass changed. Only the part in sight has elements.

const LINE_HEIGHT = 17;
/** A longer node is cut. The status line has all of it. */
const MAX_NODE_LENGTH = 64;
/** The sign of each kind of change. */
const CHANGES = { added: "+", removed: "−", changed: "~", moved: "↑" };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function figure(tag, attributes, ...children) {
  const made = document.createElementNS(byId("graph").children[0].namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * The blocks after a pass, each with its rows and how they changed. What the pass removed is still shown where it
 * was, unless the block went too.
 * @param {Compilation} compilation
 * @param {number} stage
 */
function compare({ mir, rows }, stage) {
  const byNode = (/** @type {Block[]} */ blocks) =>
    new Map(
      blocks.flatMap(block =>
        block.rows.map(row => /** @type {const} */ ([rows[row][0], { block: block.id, row }])),
      ),
    );
  const [earlier, blocks] = [mir[Math.max(stage - 1, 0)][1], mir[stage][1]];
  const [before, after] = [byNode(earlier), byNode(blocks)];
  const counts = {
    added: 0,
    removed: [...before.keys()].filter(node => !after.has(node)).length,
    changed: 0,
    moved: 0,
  };
  const oldRows = new Map(earlier.map(block => [block.id, block.rows]));

  const compared = blocks.map(block => {
    // Each removed row goes before the next one that is still here.
    /** @type {Map<number | null, number[]>} */
    const removedBefore = new Map();
    /** @type {number[]} */
    let removed = [];
    for (const row of oldRows.get(block.id) ?? []) {
      const now = after.get(rows[row][0]);
      if (!now) removed.push(row);
      else if (now.block === block.id) (removedBefore.set(rows[row][0], removed), (removed = []));
    }
    const struck = (/** @type {number[]} */ list) => list.map(row => ({ row, change: "removed" }));
    const changes = block.rows.flatMap(row => {
      const [node, text] = rows[row];
      const old = before.get(node);
      const change = !old
        ? "added"
        : old.block !== block.id
          ? "moved"
          : rows[old.row][1] !== text
            ? "changed"
            : "";
      if (change) counts[change]++;
      return [...struck(removedBefore.get(node) ?? []), { row, change }];
    });
    return { block, changes: changes.toSpliced(-1, 0, ...struck(removed)) };
  });
  return { compared, counts };
}

class Graph {
  /** @type {Row[]} */
  items = [];
  /** @type {Shape[]} */
  shapes = [];
  layout = layOut([]);
  zoom = 1;

  /**
   * @param {HTMLElement} frame
   * @param {(row: Row) => boolean} isMarked
   * @param {(row: Row) => void} select
   */
  constructor(frame, isMarked, select) {
    this.frame = frame;
    this.isMarked = isMarked;
    this.select = select;
    this.svg = frame.children[0];
    frame.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(frame);
  }

  /**
   * @param {{block: Block, heading: string, rows: Row[]}[]} blocks
   * @param {string} whenEmpty
   */
  show(blocks, whenEmpty) {
    const pen = /** @type {CanvasRenderingContext2D} */ (element("canvas", {}).getContext("2d"));
    pen.font = getComputedStyle(this.svg).font;
    const letter = pen.measureText("0").width;
    this.shapes = blocks.map(({ block: { id, cold, successors }, heading, rows }) => {
      const longest = rows.reduce((most, row) => Math.max(most, row.text.length + 2), heading.length);
      const width = Math.ceil(Math.max(8, Math.min(longest, MAX_NODE_LENGTH + 2)) * letter) + 16;
      return {
        id,
        cold,
        successors,
        heading,
        rows,
        x: 0,
        y: 0,
        width,
        height: (rows.length + 1) * LINE_HEIGHT + 8,
      };
    });
    this.items = this.shapes.flatMap(shape => shape.rows);
    this.layout = layOut(this.shapes);
    this.frame.dataset.empty = whenEmpty;
    this.frame.classList.toggle("empty", !blocks.length);
    this.scale(1);
  }

  /** @param {number} factor */
  scale(factor) {
    const { width, height } = this.layout;
    const { scrollLeft, scrollTop } = this.frame;
    const old = this.zoom;
    this.zoom = Math.min(Math.max(old * factor, 0.1), 2);
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.setAttribute("width", String(width * this.zoom));
    this.svg.setAttribute("height", String(height * this.zoom));
    this.frame.scrollTo((scrollLeft * this.zoom) / old, (scrollTop * this.zoom) / old);
    this.draw();
  }

  draw() {
    const spare = 200;
    const top = (this.frame.scrollTop - spare) / this.zoom;
    const bottom = top + (this.frame.clientHeight + 2 * spare) / this.zoom;
    const segments = this.layout.segments.filter(({ from, to }) => to[1] >= top && from[1] <= bottom);
    const edges = [false, true].map(isBack => {
      const d = segments
        .filter(segment => segment.isBack === isBack)
        .map(pathOf)
        .join("");
      return figure("path", { class: isBack ? "edge back" : "edge", d });
    });
    const shapes = this.shapes.filter(shape => shape.y + shape.height >= top && shape.y <= bottom);
    fill(this.svg, [...edges, ...shapes.map(shape => this.render(shape, top - shape.y, bottom - shape.y))]);
  }

  /**
   * A block, with its rows between two heights.
   * @param {Shape} shape
   * @param {number} top
   * @param {number} bottom
   */
  render(shape, top, bottom) {
    const { x, y, width, height, cold, heading, rows } = shape;
    const cut = (/** @type {string} */ text) =>
      text.length > MAX_NODE_LENGTH ? `${text.slice(0, MAX_NODE_LENGTH - 1)}…` : text;
    const group = figure(
      "g",
      { transform: `translate(${x} ${y})`, class: cold ? "cold" : "" },
      figure("rect", { class: "block", width, height, rx: 5 }),
      figure("text", { class: "title", x: 8, y: LINE_HEIGHT }, cut(heading), figure("title", {}, heading)),
    );
    if (shape !== this.shapes[0])
      group.append(figure("path", { class: "arrow", d: `M${PORT_GAP} 0l-4 -7h8z` }));
    rows.forEach((row, number) => {
      const rowTop = (number + 1) * LINE_HEIGHT + 4;
      if (rowTop < top || rowTop > bottom) return;
      const node = figure(
        "g",
        { class: `node ${row.style} ${this.isMarked(row) ? "marked" : ""}` },
        figure("rect", { x: 1, y: rowTop, width: width - 2, height: LINE_HEIGHT }),
        figure("text", { x: 8, y: rowTop + LINE_HEIGHT - 4 }, `${row.margin} ${cut(row.text)}`),
      );
      node.addEventListener("click", () => this.select(row));
      group.append(node);
    });
    return group;
  }

  /** @param {Row} row */
  reveal(row) {
    const shape = /** @type {Shape} */ (this.shapes.find(shape => shape.rows.includes(row)));
    const [x, y] = [shape.x * this.zoom, (shape.y + (shape.rows.indexOf(row) + 1) * LINE_HEIGHT) * this.zoom];
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    if (y < scrollTop || y > scrollTop + clientHeight - 3 * LINE_HEIGHT)
      this.frame.scrollTop = y - clientHeight / 4;
    if (x < scrollLeft || x > scrollLeft + clientWidth / 2) this.frame.scrollLeft = x - 2 * PORT_GAP;
    this.draw();
  }
}
