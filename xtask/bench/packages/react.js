// @ts-check
// Renders a page to a string, and then to a stream while a part of it waits for data.

import { Suspense, createContext, createElement as h, use, useContext, useId, useMemo, useState } from "react";
import { renderToReadableStream, renderToString } from "react-dom/server";

const Theme = createContext("light");

/** @param {{ items: string[] }} props */
function List({ items }) {
  const [chosen] = useState(1);
  const sorted = useMemo(() => items.toSorted(), [items]);
  const entries = sorted.map((item, index) => h("li", { key: item, style: { fontWeight: index === chosen ? 700 : 400 } }, item));
  return h("ul", { id: useId(), className: useContext(Theme) }, entries);
}

/** @param {{ items: Promise<string[]> }} props */
function Later({ items }) {
  return h(List, { items: use(items) });
}

console.log(renderToString(h(Theme, { value: "dark" }, h(List, { items: ["pear", "<fig>", "açaí"] }))));

/** @type {PromiseWithResolvers<string[]>} */
const data = Promise.withResolvers();
const stream = await renderToReadableStream(h("main", null, h(Suspense, { fallback: "Loading…" }, h(Later, { items: data.promise }))));
let page = "";
for await (const text of stream.pipeThrough(new TextDecoderStream())) {
  page += text;
  data.resolve(["late", "later"]);
}
console.log(page);
