// The part of the platform that is written in JavaScript does not depend on what scripts do to the standard library.

assertEq(typeof fetch, "undefined");
const { get } = Object.getOwnPropertyDescriptor(globalThis, "Headers");
assertEq(get(), Headers);
assertEq(Object.getOwnPropertyDescriptor(globalThis, "Headers").value, Headers);
globalThis.File = 5;
assertEq(File, 5);

const { defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const owners = [Array, Map, Set, String, Function, Object.getPrototypeOf(Uint8Array), ArrayBuffer].map((it) => it.prototype);
owners.push(Object, Reflect, JSON, Math, Promise);
const saved = owners.flatMap((owner) => ownKeys(owner).map((key) => ({ owner, key, own: getOwnPropertyDescriptor(owner, key) })));
saved.push({ owner: Promise.prototype, key: "then", own: getOwnPropertyDescriptor(Promise.prototype, "then") });
const touched = [];
for (let index = 0; index < saved.length; index++) {
  const { owner, key } = saved[index];
  defineProperty(owner, key, { get: () => void (touched[touched.length] = key) });
}

let results;
try {
  const form = new FormData();
  form.append("a", await new Response("b").blob());
  const response = new Response(form);
  const packed = response.clone().body.pipeThrough(new CompressionStream("gzip"));
  const headers = { "content-type": response.headers.get("content-type") };
  const unpacked = new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers });
  const controller = new AbortController();
  const request = new Request("https://a/", { method: "POST", body: "[1]", signal: controller.signal });
  controller.abort();
  results = [await (await unpacked.formData()).get("a").text(), await request.json(), request.signal.aborted];
} finally {
  for (let index = 0; index < saved.length; index++) defineProperty(saved[index].owner, saved[index].key, saved[index].own);
}
assertDeepEq(results, ["b", [1], true]);
assertDeepEq(touched, []);

// No setter on `Object.prototype` is shown its private objects.
const names = ["buffer", "length", "reader", "source", "state", "stream"];
for (const name of names) defineProperty(Object.prototype, name, { set: () => touched.push(name), configurable: true });
const [left, right] = new Blob(["ab"]).stream().tee();
await Promise.all([left.pipeTo(new WritableStream()), right.getReader({ mode: "byob" }).read(new Uint8Array(2))]);
for (const name of names) delete Object.prototype[name];
assertDeepEq(touched, []);

// Its frames are not in stack traces.
assert(!assertThrows(TypeError, () => new Headers(1)).stack.includes("headers.js"));
