// @ts-check
// Parses input against a schema, and exports that as JSON Schema.

import { z } from "zod";

const order = z.object({
  email: z.email(),
  site: z.url().optional(),
  count: z.coerce.number().int().positive(),
  payment: z.discriminatedUnion("kind", [z.object({ kind: z.literal("cash") }), z.object({ kind: z.literal("card"), last: z.string().length(4) })]),
});
console.log(await order.parseAsync({ email: "ada@example.com", site: "https://example.com", count: "3", payment: { kind: "cash" } }));
const { error } = order.safeParse({ email: "ada", site: "nowhere", count: -1.5, payment: { kind: "card", last: "1" } });
console.log(error && z.prettifyError(error));
console.log(JSON.stringify(z.toJSONSchema(order)));
