// @ts-check
// Fills a database until its memory has grown, calls back into JavaScript from a query, and reopens an export.

import initSqlJs from "sql.js";
import encoded from "./sql-wasm.json" with { type: "json" };

const { Database } = await initSqlJs({ wasmBinary: Uint8Array.fromBase64(encoded).buffer });
const shop = new Database();
shop.run("create table sales (id integer primary key, item text, price real, receipt blob)");
shop.run("begin");
const insert = shop.prepare("insert into sales (item, price, receipt) values (?, ?, ?)");
for (let n = 0; n < 2000; n++) insert.run([["tea", "café", "🍌"][n % 3], (n * 37) % 101 / 4, new Uint8Array([n, n >> 8])]);
insert.free();
shop.run("commit");
shop.create_function("shout", (/** @type {string} */ text) => text.toUpperCase());

/** @param {import("sql.js").Database} database @param {string} query */
const show = (database, query) => console.log(JSON.stringify(database.exec(query)));
show(shop, "select shout(item), count(*), sum(price), max(hex(receipt)) from sales group by item order by 1");
show(shop, "select length(hex(zeroblob(20000000)))");
show(shop, "select id, rank() over (order by price desc, id) from sales where id % 400 = 0");
show(new Database(shop.export()), "select count(*), avg(price) from sales");
try {
  shop.run("select * from refunds");
} catch (error) {
  console.log(String(error));
}
