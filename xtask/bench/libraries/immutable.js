// @ts-check
// Applies edits to an application's state in persistent collections, and derives views of each version.

import { List, Map, Set, fromJS } from "immutable";
import { repeat } from "./digest.js";
import { below, order, times, word } from "./input.js";

repeat(40, () => {
  /** @type {Map<number, any>} */
  let orders = Map(times(300, (id) => [id, fromJS(order(id))]));
  let history = List([orders]);
  for (let edit = 0; edit < 1000; edit++) {
    const id = below(300);
    orders = orders.updateIn([id, "items", 0, "quantity"], (quantity) => Number(quantity) + 1);
    if (edit % 4 === 0) orders = orders.update(id, (sale) => sale.update("tags", List(), (/** @type {any} */ tags) => tags.push(word())));
    history = history.push(orders).takeLast(50);
  }
  const byCity = orders.groupBy((sale) => sale.getIn(["customer", "city"])).map((sales) => sales.size);
  const tags = Set(orders.valueSeq().flatMap((sale) => sale.get("tags"))).sort();
  const changed = orders.count((sale, id) => !sale.equals(history.first()?.get(id)));
  return JSON.stringify([byCity.sortBy((_, city) => city), tags, changed, orders.take(20)]);
});
