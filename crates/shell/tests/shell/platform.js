// Each line prints the same on Node 26.

const show = (value) => console.log(value);
const controllers = [];
const start = (controller) => void controllers.push(controller);
const readable = new ReadableStream({ start });
const bytes = new ReadableStream({ type: "bytes", start });
const writable = new WritableStream({ start });
const form = new FormData();
form.append("a", "1");
form.append("a", "2");
form.append("file", new File(["ab"], "f.txt", { lastModified: 5 }));
const headers = new Headers([["B", "1"], ["set-cookie", "x"], ["set-cookie", "y"]]);
const exception = new DOMException("Stopped", "AbortError");
exception.stack = "AbortError: Stopped\n    at here";

[new EventTarget(), new (class Emitter extends EventTarget {})(), new AbortController(), AbortSignal.abort()].forEach(show);
[readable, bytes, writable, new TransformStream(), ...controllers].forEach(show);
[readable.getReader(), bytes.getReader({ mode: "byob" }), writable.getWriter()].forEach(show);
[new CountQueuingStrategy({ highWaterMark: 1 }), new ByteLengthQueuingStrategy({ highWaterMark: 1 })].forEach(show);
[new TextEncoderStream(), new TextDecoderStream(), new CompressionStream("gzip"), new DecompressionStream("gzip")].forEach(show);
[new Blob(["ab"], { type: "a/b" }), new FormData(), form, form.keys(), new Headers(), headers, headers.entries()].forEach(show);
[new Request("http://a/b", { method: "POST", body: "x" }), new Response("x", { status: 201 }), Response.error()].forEach(show);
[crypto, crypto.subtle, navigator, exception, Headers, Event].forEach(show);
show({ a: { controller: new AbortController(), b: { headers, blob: new Blob() } } });
crypto.subtle.importKey("raw", new Uint8Array(4), { name: "HMAC", hash: "SHA-256" }, true, ["sign"]).then(show);
