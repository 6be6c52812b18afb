// The data that the page holds, and making elements from it. The page's files are joined into one script.

/**
 * @typedef {[line: number, column: number]} Position
 * @typedef {{name: string, source: number, start: Position, end: Position, tier: string, time: number, hosts: number[]}} Entry
 * @typedef {{heading: string, text: string, function: number, line: number, victims: number[]}} Finding
 * @typedef {{lane: string, start: number, duration: number, text: string, function?: number}} Moment
 * @typedef {{duration: number, isComplete: boolean, files: string[], functions: Entry[], findings: Finding[], events: Moment[]}} Index
 *
 * @typedef {[instance: number, line: number] | null} Place
 * @typedef {{pc: number, line: number, text: string, stubs: [hits: number, text: string][]}} Instruction
 * @typedef {{id: number, heading: number, cold: boolean, successors: number[], rows: number[]}} Block
 * @typedef {{bytecode: Instruction[], compilations: Compilation[]}} Forms
 *
 * @typedef {object} Compilation Baseline code has no MIR and no LIR.
 * @property {number | null} entry The line of the loop at which it is entered.
 * @property {{function: number | null, call: Place}[]} instances
 * @property {string[]} texts
 * @property {[node: number | null, text: number, state: number | null, place: Place][]} rows
 * @property {[pass: string, blocks: Block[]][]} mir
 * @property {Block[]} lir
 * @property {[offset: number, text: string, place: Place][]} code
 *
 * @typedef {object} Row A line of any listing.
 * @property {string} text
 * @property {string[]} lines The keys of its source line, and of the calls that it is inlined at.
 * @property {string | number} [margin]
 * @property {string} [state] Its resume point or snapshot.
 * @property {string} [style] Its classes.
 */

/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Index} */
const index = JSON.parse(byId("index").textContent ?? "");

/**
 * Unpacks one of the page's parts.
 * @param {string} id
 * @returns {Promise<any>}
 */
async function openPart(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent ?? ""), letter => letter.charCodeAt(0));
  const { readable, writable } = new DecompressionStream("deflate");
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  writer.write(bytes).then(() => writer.close());
  const decoder = new TextDecoder();
  let json = "";
  for (let piece; (piece = (await reader.read()).value);) json += decoder.decode(piece, { stream: true });
  return JSON.parse(json);
}

/** @type {Promise<string[]>[]} */
const openSources = [];

/** @param {number} source */
const linesOf = source => (openSources[source] ??= openPart(`source${source}`));

/**
 * What identifies a line of a function's script.
 * @param {number} id
 * @param {number} line
 */
const lineKey = (id, line) => `${index.functions[id].source}:${line}`;

/** @param {Entry} entry */
const placeOf = entry => `${index.files[entry.source]}:${entry.start[0]}`;

/** @param {number} milliseconds */
const showTime = milliseconds =>
  milliseconds >= 1000
    ? `${+(milliseconds / 1000).toFixed(2)} s`
    : `${+milliseconds.toFixed(milliseconds < 1 ? 2 : 1)} ms`;

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Strings become text, whatever they contain.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Replaces an element's children, of which there may be more than a call can take.
 * @param {Element} parent
 * @param {Node[]} children
 */
function fill(parent, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** @param {string} text */
const showStatus = text => void (byId("status").textContent = text);

/**
 * A link to a finding's line. What the sentence has in backquotes is code.
 * @param {Finding} finding
 */
function findingLink({ text, function: id, line }) {
  const parts = text
    .split(/`([^`]+)`/)
    .map((part, number) => (number % 2 ? element("code", {}, part) : part));
  return element("a", { className: "finding", href: `#${id}:${line}` }, ...parts);
}
