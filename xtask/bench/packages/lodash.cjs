// @ts-check
// Reshapes records, through the whole library, single modules and the functional build.

const _ = require("lodash");
const merge = require("lodash/merge");
const fp = require("lodash/fp");

const sales = _.times(24, (id) => ({ id, city: ["Oslo", "Lima", "Pune"][id % 3], total: (id * 37) % 50 }));
console.log(_(sales).groupBy("city").mapValues((group) => _.sumBy(group, "total")).value());
console.log(fp.flow(fp.orderBy("total", "desc"), fp.take(3), fp.map("id"))(sales));
console.log(merge({ a: [{ b: 1 }] }, { a: [{ c: 2 }] }), _.isEqual(_.cloneDeep(new Map([[1, sales]])), new Map([[1, sales]])));
console.log(_.template("<% _.each(names, (name) => { %><b><%- name %></b><% }) %>")({ names: ["A&B", _.kebabCase("Déjà Vu")] }));
