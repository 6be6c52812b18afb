// URLSearchParams, alone and as part of a URL.

const query = new URLSearchParams("a=1&b=2&c=3");
const seen = [];
for (const [name] of query) {
  seen.push(name);
  query.delete("b");
  if (name === "c") query.append("d", 4);
}
assertDeepEq(seen, ["a", "c", "d"]);
assertEq(Object.prototype.toString.call(query.keys()), "[object URLSearchParams Iterator]");
assertDeepEq(query.values().drop(1).toArray(), ["3", "4"]);
assertThrows(TypeError, () => query.keys().next.call(query));

assertDeepEq([...new URLSearchParams("??a=+%2B%zz%ff=&&b&%EF%BB%BF")], [["?a", " +%zz\ufffd="], ["b", ""], ["\ufeff", ""]]);
assertEq(String(new URLSearchParams([["*-._~ +", "é\ud800"]])), "*-._%7E+%2B=%C3%A9%EF%BF%BD");
assertEq(String(new URLSearchParams({ "\ud800": 1, a: 2, "\ud801": 3 })), "%EF%BF%BD=3&a=2");
for (const wrong of [["ab"], [["a"]], [[1, 2, 3]], { [Symbol()]: 1 }]) assertThrows(TypeError, () => new URLSearchParams(wrong));
assertThrows(TypeError, () => query.append("a"), "append needs 2 arguments, and got 1");

const repeated = new URLSearchParams("a=1&b=2&a=3&c=4&a=5&b=6");
assertDeepEq([repeated.getAll("a"), repeated.get("b"), repeated.get("z")], [["1", "3", "5"], "2", null]);
assertDeepEq([repeated.has("a", 3), repeated.has("a", 2), repeated.has("a", undefined)], [true, false, true]);
assertEq(String(repeated), "a=1&b=2&a=3&c=4&a=5&b=6");
repeated.set("a", 0);
repeated.delete("b", 6);
assertEq(String(repeated), "a=0&b=2&c=4");

// Sorting is stable, and by code units.
const random = seeded(1);
const pairs = Array.from({ length: 37 }, (_, index) => [["b", "a", "\uffff", "😀"][random(4)], String(index)]);
const sorted = new URLSearchParams(pairs);
sorted.sort();
assertDeepEq([...sorted], pairs.toSorted(([a], [b]) => (a > b) - (a < b)));

const url = new URL("http://h/?a=b%20c~");
const names = url.searchParams.keys();
url.hash = "f";
assertEq(url.href, "http://h/?a=b%20c~#f");
url.searchParams.append("d", 1);
url.pathname = "p";
assertEq(url.href, "http://h/p?a=b+c%7E&d=1#f");
url.searchParams.append("e", 2);
assertEq(url.search, "?a=b+c%7E&d=1&e=2");
url.href = "http://i/?x=%41";
assertDeepEq([url.search, ...names], ["?x=%41", "x"]);
url.searchParams.delete("x");
assertEq(url.href, "http://i/");

// Each turn would take longer than the last if it serialized every pair again.
let length = 0;
for (let id = 0; id < 50_000; id++) {
  url.searchParams.append("id", id);
  length = url.href.length;
}
assertDeepEq([url.searchParams.size, length, url.href.slice(-9)], [50_000, 438_899, "&id=49999"]);

const long = "😀 a".repeat(30_000);
assertEq(new URLSearchParams(String(new URLSearchParams({ long }))).get("long"), long);
