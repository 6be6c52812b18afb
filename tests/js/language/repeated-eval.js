// Code that is compiled once still runs afresh, in the scope that it is given.

var x = "global";
const first = (x) => eval("x"), second = (y, x) => eval("x");
const site = (strings) => strings;
for (let turn = 0; turn < 3; turn++) {
  assertDeepEq([first(turn), second(0, -turn), (0, eval)("x")], [turn, -turn, "global"]);
  assertEq(eval("site`a`") === eval("site`a`"), false);
  assertEq(Function("return x") === Function("return x"), false);
}
assertEq(Function("a", "/*\n) {\n*/ return 1")(), 1);
assertThrows(SyntaxError, () => Function("a\n) {\n/*", "*/ return 1"));
