// Types into `node inspect`, which knows no source maps, as it debugs `cart.ts` at the address that is given.

import { spawn } from "node:child_process";
import { once } from "node:events";

const client = spawn(process.execPath, ["inspect", new URL(process.argv[2]).host], { stdio: ["pipe", "pipe", "inherit"] });
let printed = "";
client.stdout.on("data", text => (printed += text));
const watchdog = setTimeout(() => {
  console.error(`node inspect is stuck after:\n${printed}`);
  client.kill();
  process.exit(1);
}, 60_000);

async function expect(pattern) {
  while (!pattern.test(printed)) await once(client.stdout, "data");
  printed = "";
}

async function type(command, pattern) {
  client.stdin.write(`${command}\n`);
  await expect(pattern);
}

await expect(/Break on start in .*cart\.ts:1[^]*debug> /);
await type("setBreakpoint('cart.ts', 14, 'day === 900')", /return price/);
await type("cont", /break in .*cart\.ts:14[^]*debug> /);
await type("backtrace", /price [^]*total [^]*checkOut /);
await type("exec [tier, line.name, price]", /'opt', 'tea', 2/);
await type("exec price *= 2", /4/);
await type("out", /in .*cart\.ts:20[^]*debug> /);
await type("exec sum", /4/);
await type("setBreakpoint(27)", /const label/);
await type("cont", /in .*cart\.ts:27[^]*debug> /);
await type("next", /in .*cart\.ts:28[^]*debug> /);
await type("exec [label, total]", /'total', 1804/);
client.stdin.end(".exit\n");
await once(client, "exit");
clearTimeout(watchdog);
