// @ts-check
// Seeded input. It uses only arithmetic that every engine must do alike.

const WORDS = `account balance branch cache channel client column cursor device draft entry event field filter
  folder graph group header index invoice label layer ledger member message metric order owner packet parcel
  policy query queue record region report route sample schema session signal socket status stream ticket token
  vendor window`.split(/\s+/);
const CITIES = ["Accra", "Bogotá", "Hanoi", "Kraków", "Lagos", "Lima", "Malmö", "Oslo", "Perth", "東京"];

let state = 0x2545f491;

/** @param {number} limit */
export function below(limit) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) % limit;
}

/**
 * @template T
 * @param {readonly T[]} choices
 */
export function pick(choices) {
  return choices[below(choices.length)];
}

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
export function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}

export function word() {
  return pick(WORDS);
}

/** @param {number} count */
export function words(count) {
  return times(count, word).join(" ");
}

/** @param {string} text */
export function capitalize(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @typedef {ReturnType<typeof order>} Order */

/** @param {number} id */
export function order(id) {
  return {
    id,
    status: pick(["open", "paid", "shipped", "returned"]),
    placed: `2024-${String(1 + below(12)).padStart(2, "0")}-${10 + below(19)}`,
    customer: { name: capitalize(words(2)), city: pick(CITIES), member: below(3) === 0 },
    tags: times(below(4), word),
    note: below(3) === 0 ? `${words(8)}: "${words(3)}" & <${word()}>\n${words(14)}` : null,
    items: times(1 + below(5), () => ({
      sku: `${word()}-${below(100)}`,
      quantity: 1 + below(9),
      price: below(20000) / 100,
    })),
  };
}
