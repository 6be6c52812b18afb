// @ts-check
// Renders the pages of a shop's order list to HTML, with components, context and hooks.

import { Fragment, createContext, createElement as h, memo, useContext, useId, useMemo, useState } from "react";
import { renderToString } from "react-dom/server";
import { repeat } from "./digest.js";
import { order, times } from "./input.js";

/** @typedef {import("./input.js").Order} Order */

const Currency = createContext("$");

/** @param {{ amount: number }} props */
function Price({ amount }) {
  const style = { fontWeight: amount > 500 ? 700 : 400, marginLeft: 4 };
  return h("span", { className: "price", style }, useContext(Currency), amount.toFixed(2));
}

/** @param {{ item: Order["items"][number] }} props */
function Item({ item }) {
  const id = useId();
  const [quantity, setQuantity] = useState(item.quantity);
  return h(
    "tr",
    null,
    h("td", null, h("label", { htmlFor: id }, h("a", { href: `/products/${item.sku}` }, item.sku))),
    h("td", null, h("input", { id, type: "number", value: quantity, onChange: () => setQuantity(quantity + 1) })),
    h("td", null, h(Price, { amount: item.price * quantity })),
  );
}

/** @param {{ sale: Order }} props */
function Card({ sale }) {
  const total = useMemo(() => sale.items.reduce((sum, item) => sum + item.price * item.quantity, 0), [sale]);
  return h(
    "article",
    { className: `order order--${sale.status}`, "data-id": sale.id, "aria-label": `Order ${sale.id}` },
    h("h2", null, sale.customer.name, " in ", sale.customer.city),
    sale.note && h("p", { title: sale.note }, sale.note),
    sale.tags.map((tag, key) => h(Fragment, { key }, h("em", null, tag), " ")),
    h("table", null, h("tbody", null, sale.items.map((item, key) => h(Item, { key, item })))),
    h("footer", null, h(Price, { amount: total }), h("button", { disabled: sale.status !== "open" }, "Pay")),
  );
}

const MemoCard = memo(Card);

repeat(200, (page) => {
  const cards = times(40, order).map((sale) => h(MemoCard, { key: sale.id, sale }));
  return renderToString(h(Currency.Provider, { value: page % 2 ? "€" : "$" }, h("main", null, cards)));
});
