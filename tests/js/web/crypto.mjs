// Randomness, digests and HMAC.

const { subtle } = crypto;
const failureOf = (promise) => promise.then(() => assert(false, "it is rejected"), (reason) => reason.name);
const encode = (text) => new TextEncoder().encode(text);
const hex = (buffer) => new Uint8Array(buffer).toHex();

const middle = new Uint8Array(96);
assertEq(crypto.getRandomValues(middle.subarray(32, 64)).length, 32);
assertDeepEq([0, 32, 64].map((start) => middle.subarray(start, start + 32).some(Boolean)), [false, true, false]);
assertEq(assertThrows(DOMException, () => crypto.getRandomValues(new Float64Array(1))).name, "TypeMismatchError");
assertEq(assertThrows(DOMException, () => crypto.getRandomValues(new Uint8Array(65537))).name, "QuotaExceededError");
assert(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
assert(crypto.randomUUID() !== crypto.randomUUID());

// The vectors of FIPS 180.
for (const [name, start] of [["SHA-1", "a9993e36"], ["sha-256", "ba7816bf"], ["SHA-384", "cb00753f"], ["SHA-512", "ddaf35a1"]]) {
  assertEq(hex(await subtle.digest(name, encode("abc"))).slice(0, 8), start);
}
assertEq(hex(await subtle.digest("SHA-256", encode("a".repeat(1e6)))).slice(0, 16), "cdc76e5c9914fb92");

// The second of RFC 4231.
const algorithm = { name: "HMAC", hash: "SHA-256" };
const key = await subtle.importKey("raw", encode("Jefe"), algorithm, true, ["sign", "verify"]);
const message = encode("what do ya want for nothing?");
const signature = await subtle.sign("HMAC", key, message);
assertEq(hex(signature), "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
assertEq(await subtle.verify("HMAC", key, signature.slice(0, 16), message), false);

const jwk = await subtle.exportKey("jwk", key);
assertDeepEq([jwk.k, jwk.alg], ["SmVmZQ", "HS256"]);
const checker = structuredClone(await subtle.importKey("jwk", jwk, algorithm, false, ["verify"]));
assert(await subtle.verify("HMAC", checker, signature, message));
assertEq(await failureOf(subtle.sign("HMAC", checker, message)), "InvalidAccessError");
assertEq(await failureOf(subtle.exportKey("raw", checker)), "InvalidAccessError");
assertEq((await subtle.exportKey("raw", await subtle.generateKey(algorithm, true, ["sign"]))).byteLength, 64);

assertEq(await failureOf(subtle.digest("MD5", message)), "NotSupportedError");
assertEq(await failureOf(subtle.generateKey({ name: "AES-GCM", length: 128 }, true, ["encrypt"])), "NotSupportedError");
assertEq(await failureOf(subtle.encrypt("AES-GCM", key, message)), "NotSupportedError");
