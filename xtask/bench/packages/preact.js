// @ts-check
// Renders components with hooks and context.

import { Fragment, createContext, h } from "preact";
import { useContext, useId, useReducer } from "preact/hooks";
import { render } from "preact-render-to-string";

const Currency = createContext("$");

/** @param {{ label: string, price: number }} props */
function Row({ label, price }) {
  const [count] = useReducer((/** @type {number} */ total) => total + 1, 2);
  const id = useId();
  return h(Fragment, null, h("label", { for: id, style: { marginTop: 4 } }, label), h("output", { id }, useContext(Currency), price * count));
}

console.log(render(h(Currency.Provider, { value: "€" }, h(Row, { label: "Tea & <cake>", price: 4 }), h(Row, { label: "Jam", price: 1.5 }))));
