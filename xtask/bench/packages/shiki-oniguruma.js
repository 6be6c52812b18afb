// @ts-check
// Highlights code with the default engine for patterns, which is Oniguruma in WebAssembly.

import { createHighlighterCore } from "shiki/core";
import { createOnigurumaEngine } from "shiki/engine/oniguruma";

const highlighter = await createHighlighterCore({
  themes: [import("shiki/themes/nord.mjs")],
  langs: [import("shiki/langs/python.mjs"), import("shiki/langs/rust.mjs")],
  engine: createOnigurumaEngine(import("shiki/wasm")),
});
const samples = {
  python: '@cache\ndef greet(name: str = "you") -> str:\n    return f"Héllo {name!r:>8} 🐒"  # done',
  rust: '#[derive(Debug)]\nstruct Point<T>(T, T);\nfn main() { println!("{:?}", Point(1u8, 0x2)); }',
};
for (const [lang, code] of Object.entries(samples)) {
  console.log(highlighter.codeToHtml(code, { lang, theme: "nord", tokenizeTimeLimit: 0 }));
}
