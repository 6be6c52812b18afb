// @ts-check
// Parses a page, edits it and serializes it.

import { parseHTML } from "linkedom";

const { document, Event } = parseHTML(`<!doctype html><html><head><title>Shop &amp; more</title></head><body>
<ul id="cart"><li data-price="3">Tea</li><li data-price="12" class="sale big">Caf&eacute;</li></ul></body></html>`);
const cart = /** @type {HTMLElement} */ (document.querySelector("#cart"));
const item = document.createElement("li");
item.textContent = "<Milk>";
item.dataset.price = "2";
item.style.color = "red";
cart.prepend(item);
cart.querySelector("li.sale:last-child")?.classList.toggle("big");
cart.addEventListener("pick", (event) => console.log("picked", /** @type {Element} */ (event.target).textContent));
item.dispatchEvent(new Event("pick", { bubbles: true }));
console.log(document.title, Array.from(cart.querySelectorAll("li"), (entry) => Number(entry.dataset.price)));
console.log(document.toString());
