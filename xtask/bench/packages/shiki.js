// @ts-check
// Highlights code with the engine that turns TextMate's patterns into JavaScript's.

import { createHighlighterCore } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";

const highlighter = await createHighlighterCore({
  themes: [import("shiki/themes/nord.mjs")],
  langs: [import("shiki/langs/javascript.mjs"), import("shiki/langs/rust.mjs")],
  engine: createJavaScriptRegexEngine(),
});
const samples = {
  javascript: "export const greet = async ({ name = 'you' }) => `Hi ${name.replace(/<.*?>/g, '')}`; // done",
  rust: '#[derive(Debug)]\nstruct Point<T>(T, T);\nfn main() { println!("{:?}", Point(1u8, 0x2)); }',
};
for (const [lang, code] of Object.entries(samples)) {
  console.log(highlighter.codeToHtml(code, { lang, theme: "nord", tokenizeTimeLimit: 0 }));
}
