// @ts-check
// Serves requests through routes and middleware.

import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { cors } from "hono/cors";
import { etag } from "hono/etag";
import { streamText } from "hono/streaming";

const app = new Hono();
app.use("/api/*", cors(), etag());
app.get("/api/users/:id", (c) => c.json({ id: c.req.param("id"), sort: c.req.query("sort") }));
app.post("/api/users", async (c) => c.json(await c.req.json(), 201));
app.post("/login", async (c) => {
  setCookie(c, "user", String((await c.req.parseBody()).name), { httpOnly: true });
  return c.redirect("/me");
});
app.get("/me", (c) => c.html(`<p>${getCookie(c, "user")}</p>`));
app.get("/count", (c) =>
  streamText(c, async (stream) => {
    for (const word of ["one", "two", "three"]) await stream.writeln(word);
  }),
);

const form = new FormData();
form.set("name", "Zoë");
/** @type {[string, RequestInit?][]} */
const requests = [
  ["/api/users/7?sort=a%20z"],
  ["/api/users", { method: "POST", body: '{"name":"Ada"}' }],
  ["/login", { method: "POST", body: form }],
  ["/me", { headers: { cookie: "user=Zo%C3%AB" } }],
  ["/count"],
  ["/nowhere"],
];
for (const [path, init] of requests) {
  const response = await app.fetch(new Request(`http://localhost${path}`, init));
  console.log(response.status, [...response.headers], await response.text());
}
