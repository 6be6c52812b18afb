// @ts-check
// Validates the bodies of requests against a schema. One in eight is wrong.

import { z } from "zod";
import { repeat } from "./digest.js";
import { order, times } from "./input.js";

const schema = z.object({
  id: z.number().int().nonnegative(),
  status: z.enum(["open", "paid", "shipped", "returned"]),
  placed: z.iso.date(),
  customer: z.object({ name: z.string().trim().min(3), city: z.string(), member: z.boolean().default(false) }),
  tags: z.array(z.string().toUpperCase()).max(10),
  note: z.string().nullable(),
  items: z.array(z.object({ sku: z.string().regex(/^\w+-\d+$/), quantity: z.int().positive(), price: z.number() })),
});

repeat(100, () => {
  const bodies = times(200, order).map((sale, index) => (index % 8 ? sale : { ...sale, status: "lost", tags: [1] }));
  const results = bodies.map((body) => schema.safeParse(body));
  return results.map((result) => (result.success ? result.data.tags : result.error.issues[0].message)).join();
});
