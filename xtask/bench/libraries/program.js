// @ts-check
// Generated source code, for the parser and the compiler to work on.

import { below, capitalize, pick, times, word, words } from "./input.js";

/**
 * A numeric expression over `item` and `total`.
 * @param {number} depth
 * @returns {string}
 */
function expression(depth) {
  if (depth === 0) return pick(["item.size", "item.id", "total", "item.tags.length", "(item.parent?.size ?? 1)", "0x10"]);
  const [a, b] = times(2, () => expression(below(depth)));
  return pick([`${a} + ${b}`, `(${a} - ${below(99)}) * ${b}`, `Math.max(${a}, ${b})`, `(${a} > 2.5 ? ${b} : 0)`]);
}

/**
 * @param {number} depth
 * @returns {string}
 */
function statement(depth) {
  const inner = () => statement(depth - 1);
  if (depth === 0) return `total += ${expression(3)};`;
  return pick([
    () => `if (item.name.startsWith("${word()}")) { ${inner()} } else { ${inner()} }`,
    () => `for (const tag of item.tags) { if (/^${word()}\\d*$/i.test(tag)) continue; ${inner()} }`,
    () => `try { ${inner()} } catch (error) { this.log.push(\`${word()} \${item.id}: \${error}\`); }`,
    () => `switch (item.size % 3) { case 0: ${inner()} break; default: ${inner()} }`,
    () => `{ const { id, tags: [first = "${word()}"] } = item; total += id + first.length; ${inner()} }`,
    () => `total += item.tags.map((tag) => tag.length).filter((n) => n > ${below(9)}).reduce((a, b) => a + b, 0);`,
  ])();
}

/**
 * The text of module `./mINDEX`, which imports an earlier one.
 * @param {number} index
 * @param {"js" | "ts"} language
 */
export function sourceModule(index, language) {
  /** @param {string} text */
  const typed = (text) => (language === "ts" ? text : "");
  const item = capitalize(word()) + "Item";
  const methods = times(4 + below(5), (number) => `${word()}Total${number}`);
  /** @param {string} name */
  const method = (name) => `
  /** ${capitalize(words(9))}. */
  ${name}(total${typed(": number")} = 0)${typed(": number")} {
    for (const item of this.items.values()) {
      ${times(1 + below(3), () => statement(2)).join("\n      ")}
    }
    return total;
  }`;
  const types = `
export interface ${item} { readonly id: number; name: string; size: number; tags: string[]; parent?: ${item} }
export enum Level { Low, Middle = 5, High }
export type Change<T> = { kind: "put"; value: T } | { kind: "drop"; id: number };
type Getters<T> = { [K in keyof T & string as \`get\${Capitalize<K>}\`]: () => T[K] };
export const defaults: Partial<Getters<${item}>> = { getSize: () => Level.Middle, getName: () => "${word()}" };`;
  return `// ${words(10)}
${index > 0 ? `import { summarize as earlier } from "./m${below(index)}";` : "const earlier = () => ({ count: 0 });"}
${typed(types)}

export class Store${typed(`<T extends ${item}>`)} {
  ${typed("private ")}items = new Map${typed("<number, T>")}();
  log${typed(": string[]")} = [];

  apply(change${typed(": Change<T>")}) {
    if (change.kind === "put") this.items.set(change.value.id, { ...change.value });
    else this.items.delete(change.id);
    return this;
  }

  async load(fetch${typed(": (id: number) => Promise<T>")}, ...ids${typed(": number[]")}) {
    for (const value of await Promise.all(ids.map((id) => fetch(id)))) this.apply({ kind: "put", value });
  }
${methods.map(method).join("\n")}
}

export function summarize() {
  const store = new Store().apply({ kind: "put", value: { id: ${index}, name: "${word()}", size: 3, tags: [] } });
  return { count: earlier().count + 1, ${methods.map((name) => `${name}: store.${name}()`).join(", ")} };
}
`;
}
