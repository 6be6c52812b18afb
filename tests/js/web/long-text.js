// The encoders work a stride at a time, and no character may suffer where two strides meet.

for (const start of ["", "a", "ab", "abc"]) {
  const text = start + "😀".repeat(30_000);
  const bytes = new TextEncoder().encode(text);
  assertEq(bytes.length, start.length + 120_000);
  assertEq(new TextDecoder("utf-8", { fatal: true }).decode(bytes), text);
  assertDeepEq(new TextEncoder().encodeInto(text, new Uint8Array(start.length + 100_003)), {
    read: start.length + 50_000,
    written: start.length + 100_000,
  });

  const binary = start + "é\0x".repeat(20_000);
  assertEq(atob(btoa(binary)), binary);
  assertEq(atob(btoa(binary).replace(/.{75}/g, "$&\n")), binary);
}
assertDeepEq(new TextEncoder().encodeInto("a😀", new Uint8Array(2)), { read: 1, written: 1 });
assertThrows(Error, () => atob("YQ==" + " ".repeat(60_000) + "YQ=="));
assertThrows(TypeError, () => btoa());

let list = null;
for (let length = 0; length < 100_000; length++) list = { list };
assertThrows(RangeError, () => console.dir(list, { depth: null }));
