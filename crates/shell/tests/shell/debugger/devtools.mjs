// Opens Chromium's DevTools on `cart.ts` at the address that is given, presses its keys, and reads its panes.
// `COLOBUS_SCREENSHOT` names a picture to take at the breakpoint.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const profile = mkdtempSync(join(tmpdir(), "devtools-"));
const browser = spawn("chromium", [
  "--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe", `--user-data-dir=${profile}`,
  "--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });

const waiting = [];
let unread = "";
let sessionId;
browser.stdio[4].setEncoding("utf8").on("data", text => {
  const messages = (unread + text).split("\0");
  unread = messages.pop();
  for (const message of messages.map(it => JSON.parse(it))) waiting[message.id]?.(message);
});

async function command(method, params) {
  const { result, error } = await new Promise(resolve => {
    const id = waiting.push(resolve) - 1;
    browser.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
  });
  if (error) throw new Error(`${method}: ${error.message}`);
  return result;
}

async function inPage(action, ...values) {
  const expression = `(${action})(...${JSON.stringify(values)})`;
  const { result, exceptionDetails } = await command("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
  if (exceptionDetails) throw new Error(JSON.stringify(exceptionDetails));
  return result.value;
}

function visibleText() {
  const textOf = node => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeName === "STYLE") return "";
    return [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].map(textOf).join("");
  };
  return document.body ? textOf(document.body).replace(/\s+/g, " ") : "";
}

async function expect(pattern) {
  let text;
  for (let tries = 0; tries < 600; tries++) {
    text = await inPage(visibleText);
    if (pattern.test(text)) return;
    await sleep(100);
  }
  throw new Error(`DevTools never showed ${pattern}, but:\n${text}`);
}

async function press(key, windowsVirtualKeyCode, modifiers = 0) {
  for (const type of ["rawKeyDown", "keyUp"]) {
    await command("Input.dispatchKeyEvent", { type, key, code: key, windowsVirtualKeyCode, modifiers });
  }
}

const SHIFT = 8;
const resume = () => press("F8", 119);
const stepOver = () => press("F10", 121);
const stepOut = () => press("F11", 122, SHIFT);

// As a click in the margin of the TypeScript does.
async function setBreakpoint(line, condition) {
  const { Workspace } = await import("./models/workspace/workspace.js");
  const { BreakpointManager } = await import("./models/breakpoints/breakpoints.js");
  const sources = Workspace.WorkspaceImpl.instance().uiSourceCodes();
  const typescript = sources.find(it => it.url().endsWith("cart.ts") && it.contentType().isFromSourceMap());
  const breakpoint = await BreakpointManager.BreakpointManager.instance().setBreakpoint(typescript, line - 1, undefined, condition, true, false, "USER_ACTION");
  while (!breakpoint.bound()) await new Promise(resolve => setTimeout(resolve, 10));
}

// As an edit in the Scope pane does.
async function setLocal(name, value) {
  const { DebuggerModel, TargetManager } = await import("./core/sdk/sdk.js");
  const [model] = TargetManager.TargetManager.instance().models(DebuggerModel.DebuggerModel);
  const [frame] = model.debuggerPausedDetails().callFrames;
  const error = await frame.localScope().object().setPropertyValue({ value: name }, value);
  if (error) throw new Error(error);
}

try {
  const { targetId } = await command("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await command("Target.attachToTarget", { targetId, flatten: true }));
  await command("Emulation.setDeviceMetricsOverride", { width: 1200, height: 720, deviceScaleFactor: 1, mobile: false });
  await command("Emulation.setFocusEmulationEnabled", { enabled: true });
  const socket = process.argv[2].replace("ws://", "");
  await command("Page.navigate", { url: `devtools://devtools/bundled/js_app.html?v8only=true&panel=sources&ws=${socket}` });

  await expect(/interface Line/);
  await inPage(setBreakpoint, 14, "day === 900");
  await resume();
  await expect(/Paused on breakpoint/);
  await expect(/day: 900.*price: 2.*tier: "opt"/);
  await expect(/price ?cart\.ts:14.*total ?cart\.ts:19.*checkOut ?cart\.ts:26/);
  if (process.env.COLOBUS_SCREENSHOT) {
    await sleep(1000);
    writeFileSync(process.env.COLOBUS_SCREENSHOT, (await command("Page.captureScreenshot", {})).data, "base64");
  }
  await inPage(setLocal, "price", "4");
  await stepOut();
  await expect(/sum: 4/);
  await inPage(setBreakpoint, 27, "");
  await resume();
  await expect(/checkOut ?cart\.ts:27/);
  await stepOver();
  await expect(/label: "total".*total: 1804/);
} finally {
  browser.kill();
  await once(browser, "exit");
  rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
}
