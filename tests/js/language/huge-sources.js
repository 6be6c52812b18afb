// modes: interp default
// What generated code has must work, and what no stack could hold is a RangeError.

const numbered = (count, make, separator) => Array.from({ length: count }, (_, i) => make(i)).join(separator);
const run = (body, argument) => Function("x", body)(argument);

assertEq(run("return " + numbered(100000, () => "x", "+"), 1), 100000);
assertEq(run("return " + numbered(100000, () => "x", "&&"), 7), 7);
assertEq(run("return x" + ".m()".repeat(50000) + ".n", { n: 3, m() { return this; } }), 3);
assertEq(run(numbered(20000, (i) => `if (x === ${i}) return ${i * 2};`, " else "), 19999), 39998);
assertEq(run("return " + numbered(20000, (i) => `x === ${i} ? ${i * 2} : `, "") + "0", 19999), 39998);
assertEq(run(`switch (x) { ${numbered(70000, (i) => `case ${i}: return ${i * 2};`, "")} }`, 69999), 139998);
assertEq(run("return " + "x(".repeat(1000) + "0" + ")".repeat(1000), (n) => n + 1), 1000);
assertEq(run(`return [${numbered(1000000, (i) => i, ",")}]`)[999999], 999999);
assertEq(run(`return [${numbered(100000, (i) => `x + ${i}`, ",")}]`, 1)[99999], 100000);
assertEq(run(`return { ${numbered(100000, (i) => `k${i}: x`, ",")} }`, 1).k99999, 1);
assertEq(run(`return x(${numbered(100000, (i) => i, ",")})`, (...all) => all.length), 100000);
assertEq(run(numbered(100000, (i) => `var v${i} = ${i};`, "") + "return v0 + v99999"), 99999);
assertEq(run(numbered(20000, () => "try { x++; } finally { x++; }", "") + "return x", 0), 40000);
assertEq(run("return " + "(() => ".repeat(500) + "x" + ")()".repeat(500), 4), 4);

const DEPTH = 1000000;
for (const [open, close] of [["(", ")"], ["[", "]"], ["{", "}"], ["!", ""], ["x=", ""], ["()=>", ""], ["`${", "}`"]]) {
  assertThrows(RangeError, () => run(open.repeat(DEPTH) + "x" + close.repeat(DEPTH)));
}
assertEq(run("for (const y of [x]) ".repeat(200) + "return y", 5), 5);
assertThrows(RangeError, () => run("for (const y of [x]) ".repeat(201) + ";"), "Loops are nested too deeply");
