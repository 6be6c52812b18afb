// @ts-check
// Highlights the source listings of a documentation site.

import hljs from "highlight.js/lib/common";
import { repeat } from "./digest.js";
import { order, times } from "./input.js";
import { sourceModule } from "./program.js";

repeat(30, (index) => {
  const code = hljs.highlight(sourceModule(index, "ts"), { language: "typescript" });
  const data = hljs.highlight(JSON.stringify(times(10, order), null, 2), { language: "json" });
  return code.value + data.value;
});
