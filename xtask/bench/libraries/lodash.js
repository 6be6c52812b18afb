// @ts-check
// Builds sales reports from batches of orders: grouping, sorting, copying, comparing and templating.

import _ from "lodash";
import { Digest } from "./digest.js";
import { order, times } from "./input.js";

/** @param {import("./input.js").Order} sale */
const total = (sale) => _.sumBy(sale.items, (item) => item.quantity * item.price);
const line = _.template("<%- city %>: <%= count %> orders, <%= revenue %>; best <%- best.join(', ') %>");

const digest = new Digest();
for (let batch = 0; batch < 20; batch++) {
  const orders = times(800, order);
  const cities = _(orders)
    .reject({ status: "returned" })
    .groupBy("customer.city")
    .map((sales, city) => ({
      city,
      count: sales.length,
      revenue: _.round(_.sumBy(sales, total), 2),
      best: _(sales).orderBy([total, "id"], ["desc", "asc"]).take(3).map("customer.name").map(_.startCase).value(),
    }))
    .sortBy("revenue")
    .value();

  const edited = _.cloneDeep(orders);
  for (const sale of _.filter(edited, "customer.member")) {
    _.merge(sale, { customer: { discount: 5 }, items: [{ quantity: 1 }] });
    _.set(sale, "audit.history[0].by", _.kebabCase(sale.customer.name));
  }
  const changed = _.filter(edited, (sale, index) => !_.isEqual(sale, orders[index]));
  const skus = _(orders).flatMap("items").countBy("sku").mapKeys((_count, sku) => _.camelCase(sku)).value();
  const pages = _.chunk(_.map(_.uniqBy(changed, "placed"), (sale) => _.omit(sale, ["items", "customer.city"])), 25);
  const months = _.mapValues(_.groupBy(orders, (sale) => sale.placed.slice(0, 7)), (sales) => _.union(..._.map(sales, "tags")));
  digest.add(cities.map(line).join("\n") + JSON.stringify([skus, pages, months]));
}
digest.print();
