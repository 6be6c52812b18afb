// The URL parser and the setters.

for (const [input, base, href] of [
  ["http://x/a/c:/../b", undefined, "http://x/a/b"],
  ["///a/b", "http://x/", "http://a/b"],
  [" \tHT\ntP:\\\\me:p@ss@Ex%41mple.org:0080\\a\\%2E%2e\\b^ c?'#` ", undefined, "http://me:p%40ss@example.org/b%5E%20c?%27#%60"],
  ["http:page", "http://h/a/b?q#f", "http://h/a/page"],
  ["https:page", "http://h/a/b", "https://page/"],
  ["", "http://h/a?q#f", "http://h/a?q"],
  ["?", "http://h/a?q", "http://h/a?"],
  ["a/.", "foo://h", "foo://h/a/"],
  ["..//p", "foo:/a", "foo:/.//p"],
  ["foo://É/a\\b?'", undefined, "foo://%C3%89/a\\b?'"],
  ["#f", "foo:a b?q", "foo:a b?q#f"],
  ["foo:a  ?q", undefined, "foo:a %20?q"],
  ["file://localhost/C|/../..", undefined, "file:///C:/"],
  ["file://c:/a", undefined, "file:///c:/a"],
  ["file://h//a", undefined, "file://h//a"],
  ["/b", "file://h/d:/a", "file://h/d:/b"],
  ["e|", "file://h/d:/a", "file://h/e:"],
  ["http://0x7f.01.258./", undefined, "http://127.1.1.2/"],
  ["http://4294967295", undefined, "http://255.255.255.255/"],
  ["http://[0:0::FFFF:1.2.3.4]:81", undefined, "http://[::ffff:102:304]:81/"],
  ["http://[1:0:0:2:0:0:3:0]", undefined, "http://[1::2:0:0:3:0]/"],
  ["http://Größe。example", undefined, "http://xn--gre-6ka8i.example/"],
  ["http://XN--b.example/\ud800", undefined, "http://xn--b.example/%EF%BF%BD"],
]) {
  assertEq(new URL(input, base).href, href);
  assertEq(new URL(href).href, href);
}

for (const host of ["", "u@", "a b", "a%25", "h:65536", "h:8x", "1.2.3.4.5", "256.1", "a.09", "4294967296", "[1]", "\xad"]) {
  assertEq(URL.canParse(`http://${host}`), false, host);
}
assertDeepEq([URL.parse("a", "foo:b"), URL.parse("http://h/", "wrong"), URL.parse("foo://:1")], [null, null, null]);
assertDeepEq([3000, 4000].map((count) => URL.canParse("http://" + "é.".repeat(count))), [true, false]);
assertThrows(TypeError, () => URL.canParse());
assertThrows(TypeError, () => URL.prototype.toString.call(new URLSearchParams()));

for (const [start, part, value, href] of [
  ["foo:/a", "pathname", "//p", "foo:/.//p"],
  ["foo:/.//p", "hostname", "h", "foo://h//p"],
  ["foo:/a", "pathname", "", "foo:/"],
  ["foo://h/a", "pathname", "", "foo://h"],
  ["foo:a", "pathname", "b", "foo:a"],
  ["http://h/a", "pathname", "b?#\\..\\c d", "http://h/c%20d"],
  ["foo://:pw@h/", "host", "/", "foo://:pw@h/"],
  ["foo://h/", "host", "", "foo:///"],
  ["http://h:1/", "host", "i:80x/y", "http://i/"],
  ["http://h:1/", "host", "i:99999", "http://i:1/"],
  ["http://h/", "hostname", "i:2", "http://h/"],
  ["file://h/a", "host", "LOCALHOST", "file:///a"],
  ["http://h:1/", "port", "", "http://h/"],
  ["http://h:1/", "port", "\t", "http://h:1/"],
  ["http://h:443/", "protocol", "HTTPS:rest", "https://h/"],
  ["http://h/", "protocol", "foo", "http://h/"],
  ["http://u@h/", "protocol", "file", "http://u@h/"],
  ["http://h/", "password", "a:\t", "http://:a%3A%09@h/"],
  ["file://h/", "username", "u", "file://h/"],
  ["http://h/?q#f", "search", "??#", "http://h/??%23#f"],
  ["http://h/?q#f", "hash", "", "http://h/?q"],
]) {
  const url = new URL(start);
  url[part] = value;
  assertEq(url.href, href, `${start} with ${part}`);
}

assertDeepEq(
  ["wss://u@h:1/a", "blob:https://h:443/a", "blob:ws://h", "file:///a"].map((text) => new URL(text).origin),
  ["wss://h:1", "https://h", "null", "null"],
);

// Text that takes several strides.
const long = "😀a".repeat(40_000);
assertEq(new URL(`foo:/${long}#${long}`).href, `foo:/${encodeURI(long)}#${encodeURI(long)}`);
