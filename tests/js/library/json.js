// Deep nesting, shared shapes, and messages that say where a text goes wrong.

const DEPTH = 20_000;
const text = "[".repeat(DEPTH) + "]".repeat(DEPTH);
let depth = 0;
for (let array = JSON.parse(text); array; array = array[0]) depth++;
assertEq(depth, DEPTH);

const bottomless = { toJSON: () => [bottomless] };
assertThrows(RangeError, () => JSON.stringify(bottomless));
const cycle = { list: [] };
cycle.list.push(cycle);
assertThrows(TypeError, () => JSON.stringify(cycle), "Converting circular structure to JSON");

const chain = Array.from({ length: 40 }, () => []);
chain.forEach((link, index) => chain[index - 1]?.push(link));
chain[39].push([], (chain[40] = []), chain[40]);
assertEq(JSON.stringify(chain[0]), "[".repeat(40) + "[],[],[]" + "]".repeat(40));
chain[40].push(chain[30]);
assertThrows(TypeError, () => JSON.stringify(chain[0]));

const rows = '[{"a":1,"b":2},{"a":1.5,"b":"x"},{"a":null,"c":0,"b":[]},{"0":1,"a":2},{"0":3,"a":4}]';
assertEq(JSON.stringify(JSON.parse(rows)), rows);
assertEq(JSON.stringify(JSON.parse('[{"a":1,"a":2},{"a":3,"a":4}]')), '[{"a":2},{"a":4}]');
assertEq(Object.keys(JSON.parse('{"__proto__":1}')).join(), "__proto__");
assertDeepEq(JSON.parse("[-0,0.1,4294967296,123456789012345678,1e400]"), [-0, 0.1, 2 ** 32, 123456789012345680, Infinity]);
assertEq(JSON.stringify('λ\ud800"😀\udc00\n'), '"λ\\ud800\\"😀\\udc00\\n"');

const changing = { a: { toJSON: () => (delete changing.b, (changing.c = "new"), 1) }, b: 2, c: 3 };
assertEq(JSON.stringify(changing), '{"a":1,"c":"new"}');

for (const [bad, message] of [
  ["", "Unexpected end of JSON input"],
  ["[1,]", `Unexpected token ']', "[1,]" is not valid JSON`],
  ['{\n"a" 1}', "Expected ':' after property name in JSON at position 6 (line 2 column 5)"],
  ["1 2", "Unexpected non-whitespace character after JSON at position 2 (line 1 column 3)"],
  ["\ufeff{}", "Unexpected byte order mark (U+FEFF) in JSON"],
]) {
  assertThrows(SyntaxError, () => JSON.parse(bad), message);
}
