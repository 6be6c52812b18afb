// The optional globals that the shell installs.

assertDeepEq([...new TextEncoder().encode("é\ud800")], [0xc3, 0xa9, 0xef, 0xbf, 0xbd]);
assertDeepEq(new TextEncoder().encodeInto("a😀", new Uint8Array(4)), { read: 1, written: 1 });
const decoder = new TextDecoder();
assertEq(decoder.decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0xc3), { stream: true }), "");
assertEq(decoder.decode(Uint8Array.of(0xa9, 0xff).buffer), "é\ufffd");
assertEq(new TextDecoder("latin1").decode(Uint8Array.of(0x80)), "€");
assertThrows(TypeError, () => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(0xff)));
assertThrows(RangeError, () => new TextDecoder("morse"));

assertEq(btoa("hé"), "aOk=");
assertDeepEq(["aOk=", " aO\nk ", "aOl"].map(atob), ["hé", "hé", "hé"]);
for (const wrong of ["a", "aO=", "a=Ok"]) assertEq(assertThrows(Error, () => atob(wrong)).name, "InvalidCharacterError");
assertEq(assertThrows(Error, () => btoa("€")).name, "InvalidCharacterError");

const url = new URL("../b c?x=1&y=%C3%A9#top", "https://user@EXAMPLE.com:443/a/z/");
assertEq(url.href, "https://user@example.com/a/b%20c?x=1&y=%C3%A9#top");
assertEq(url.searchParams.get("y"), "é");
url.searchParams.append("x", "a b");
url.searchParams.delete("y");
assertEq(url.search, "?x=1&x=a+b");
url.search = "z=9";
assertDeepEq([...url.searchParams], [["z", "9"]]);
assertEq(String(new URLSearchParams({ a: 1, b: "&" })), "a=1&b=%26");
assertThrows(TypeError, () => new URL("nowhere"), "Invalid URL: nowhere");

const bytes = new Uint8Array([1, 2]);
const original = { date: new Date(5), map: new Map([[bytes, /a/g]]), bytes, error: new RangeError("far", { cause: 1 }), holes: [, 1] };
original.self = original;
const copy = structuredClone(original, { transfer: [bytes.buffer] });
assert(copy !== original && copy.self === copy && copy.error instanceof RangeError);
assertDeepEq([+copy.date, String(copy.map.get(copy.bytes)), copy.error.cause, copy.holes], [5, "/a/g", 1, [, 1]]);
assertDeepEq([[...copy.bytes], bytes.length], [[1, 2], 0]);
assertEq(assertThrows(Error, () => structuredClone({ run() {} })).name, "DataCloneError");

const start = performance.now();
setTimeout(() => assert(performance.now() >= start), 1);
