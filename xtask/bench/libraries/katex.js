// @ts-check
// Typesets the formulas of some pages as HTML.

import katex from "katex";
import { repeat } from "./digest.js";
import { below, pick, times, word } from "./input.js";

/** @param {number} depth @returns {string} */
function formula(depth) {
  if (depth === 0) return pick(["x", "n", "\\alpha", "\\pi", String(below(100)), `\\text{${word()}}`]);
  const [a, b] = times(2, () => formula(depth - 1));
  return pick([
    `${a} ${pick(["+", "-", "\\cdot", "\\le"])} ${b}`,
    `\\frac{${a}}{${b}}`,
    `\\left(${a}\\right)^{${b}}`,
    `\\sum_{i=0}^{${a}} \\sqrt{${b}}`,
    `\\begin{pmatrix} ${a} & 0 \\\\ 1 & ${b} \\end{pmatrix}`,
  ]);
}

repeat(100, () => times(10, () => katex.renderToString(formula(1 + below(3)), { displayMode: true })).join("\n"));
