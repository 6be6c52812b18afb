// modes: interp default
// flags: --max-heap=256
// Past a size, the parser drops runs of the items of long lists, and reads them again for each pass. No script
// can tell. `FILL` and `ITEMS` take a tree past that size, under this heap limit.

const FILL = "n++;".repeat(100000);
const ITEMS = "1,".repeat(200000);
const SOME = "n++;".repeat(20);
const run = (body, argument) => Function("x", `let n = 0; ${FILL} ${body}; ${SOME}`)(argument);

// What is dropped still uses, assigns and captures variables, and leaves by every way.
assertEq(run(`let a = 1; const b = () => a; ${SOME} a = 2; a++; ${SOME} return b() + n`), 100043);
assertEq(run(`arguments[0] = 5; ${SOME} return x`, 1), 5);
assertEq(run(`eval("var made = n"); ${SOME} return made`), 100000);
assertEq(run(`return [x, ${ITEMS} x = 7, ${ITEMS} x].filter((it) => it !== 1).join()`, 3), "3,7,7");
assertEq(run(`for (;;) { ${SOME} if (n > 100030) break; ${SOME} } return n`), 100060);
assertEq(run(`out: for (;;) { ${SOME} for (;;) break out; ${SOME} } return n`), 100020);
assertEq(run(`try { ${SOME} if (x) return 1; ${SOME} } finally { x.n = n }`, (globalThis.seen = {})), 1);
assertEq(seen.n, 100020);
assertEq(run(`switch (x) { case 1: ${SOME} n = 0; case 2: ${SOME} } return n`, 1), 20);
assertEq(run(`with (x) { ${SOME} } return x.n`, { n: 1 }), 21);
assertEq(run(`{ let n = 1; ${SOME} x = n; ${SOME} } try { throw 2 } catch (n) { x += n } return x`), 23);
assertEq(run(`x = 1\n++x\nx = /a/g.source + x\nreturn x`), "a2");
assertThrows(ReferenceError, () => run(`late; ${SOME} let late`));
assertEq(Function(`let n = 0; ${FILL} return () => { ${FILL} return n }`)()(), 200000);
assertEq(Function(`return function* () { let n = 0; ${FILL} yield n; ${SOME} yield n; n }`)()().drop(1).next().value, 100020);
assertEq(eval(`(class { static #p = 0; static f() { let n = 0; ${FILL} this.#p = n; ${SOME} return this.#p } })`).f(), 100000);

globalThis.n = 0;
assertEq((0, eval)(`${FILL} 1; 2; ;;`), 2);
assertEq((0, eval)(`${FILL} 1; if (0) 2; var last`), undefined);

// Elements, holes and spreads keep their places, in a literal and in a pattern.
const list = run(`return [${ITEMS} , ...x, "s", { a: [2] }, () => 3, ${ITEMS} ,]`, [8, 9]);
assertEq(list.length, 400007);
assertEq(200000 in list, false);
assertDeepEq(list.slice(200001, 200005), [8, 9, "s", { a: [2] }]);
assertEq(list[200005](), 3);
const HOLES = ",".repeat(200000);
assertEq(run(`let a, b; [${HOLES} a = 4, { b = 5 } = {}, n, ...x] = []; return a + b + x.length`), 9);
assertEq(run(`return (([${HOLES} a = 4, b]) => a)([])`), 4);

const COMMAS = "n++,".repeat(100000);
assertEq(run(`return ${COMMAS} x = () => n, ${COMMAS} x()`), 300000);
assertEq(run(`if (${COMMAS} n < 0) return 1; ${COMMAS} x; return n`), 300000);
assertThrows(SyntaxError, () => run(`${COMMAS}, n`), "Unexpected token ','");

const TERMS = " + 2 * x - x ** 2 / 1".repeat(50000);
assertEq(run(`return x ${TERMS} + (x = 2) ${TERMS} + n++ ${TERMS} + (() => n)()`, 1), 250004);
assertEq(run(`if (0 ${TERMS} < 50001 === true && x) return 0 ${TERMS} in { 50000: 1 }`, 1), true);
assertThrows(SyntaxError, () => run(`0 ${TERMS} + { a = 1 } + 1`), "Invalid shorthand property initializer");

// Errors are those of a short source, and so are positions.
assertThrows(SyntaxError, () => run("1 = 2"), "Invalid left-hand side in assignment");
assertThrows(SyntaxError, () => run("break"), "Illegal break statement");
assertThrows(SyntaxError, () => run("x.#p"), /Private field '#p'/);
assertThrows(SyntaxError, () => run(`[${ITEMS} { a = 1 }, 1]`), "Invalid shorthand property initializer");
assertThrows(SyntaxError, () => run(`[${HOLES} ...x, n] = []`), "Rest element must be last element");
assertThrows(SyntaxError, () => run(`a: { ${SOME} a: n; n }`), "Label 'a' has already been declared");
assertThrows(SyntaxError, () => Function(`"use strict"; ${FILL} 010; n`), /Octal/);
const error = assertThrows(TypeError, () => run(`\n  x.y(); ${FILL}`, {}), "x.y is not a function");
assert(error.stack.includes(":4:5"), error.stack);

// One token may be longer than what the lexer scans at a time.
for (const length of [65533, 65534, 65535, 65536, 65537, 200000]) {
  const long = "a".repeat(length);
  assertEq(eval(`var ${long} = "${long}"; ${long} + \`${long}\` /*${long}*/ //${long}`).length, 2 * length);
  assertEq(eval(`(() => { return /*${long}\u2028*/ 1 })()`), undefined);
  assertThrows(SyntaxError, () => eval(`1 ${long}`), /^Unexpected identifier 'a{400,500}…a{400,500}'$/);
  assertEq(eval(`${" ".repeat(length)}0x${"0".repeat(length)}f`), 15);
}
