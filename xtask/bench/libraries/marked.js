// @ts-check
// Renders the pages of a documentation site from Markdown.

import { marked } from "marked";
import { repeat } from "./digest.js";
import { below, capitalize, pick, times, word, words } from "./input.js";

const PHRASES = [
  () => words(4 + below(8)),
  () => words(4 + below(8)) + ",",
  () => `**${words(2)}**`,
  () => `_${word()} *${word()}*_`,
  () => `\`${word()}<T>()\``,
  () => `[${words(2)}](/${word()}/${word()}.html "${word()}")`,
  () => `[${word()}][guide] & ~~${word()}~~`,
  () => `https://example.com/${word()}`,
];

function sentence() {
  return `${capitalize(words(3))} ${times(1 + below(4), () => pick(PHRASES)()).join(" ")}.`;
}

function paragraph() {
  return times(2 + below(4), sentence).join("\n");
}

const BLOCKS = [
  paragraph,
  paragraph,
  () => `${pick(["##", "###"])} ${capitalize(words(3))}`,
  () => times(2 + below(5), () => `- ${pick(["", "[x] "])}${sentence()}\n  1. ${words(4)}`).join("\n"),
  () => `> ${sentence()}\n> ${sentence()}`,
  () => ["```js", ...times(3 + below(6), () => `const ${word()} = ${word()} < ${below(99)};`), "```"].join("\n"),
  () => ["| Name | Meaning |", "|:--|--:|", ...times(2 + below(5), () => `| ${word()} | ${sentence()} |`)].join("\n"),
  () => `<div class="${word()}">${words(6)}</div>`,
];

repeat(300, () => {
  const blocks = [`# ${capitalize(words(3))}`, ...times(30, () => pick(BLOCKS)()), "[guide]: /guide.html"];
  return marked.parse(blocks.join("\n\n"), { async: false });
});
