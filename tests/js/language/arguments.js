// `arguments` shares its elements with the parameters whenever a script could tell.

function set() { this[0] = "set"; }
assertEq((function (a) { a = 2; return arguments[0]; })(1), 2);
assertEq((function (a) { (() => a++)(); return arguments[0]; })(1), 2);
assertEq((function (a) { function a() {} return typeof arguments[0]; })(1), "function");
assertEq((function (a) { eval("a = 2"); return arguments[0]; })(1), 2);
assertEq((function (a) { arguments[0]++; return a; })(1), 2);
assertEq((function (a) { [arguments[0]] = [2]; return a; })(1), 2);
assertEq((function (a) { for (arguments[0] of [2]); return a; })(1), 2);
assertEq((function (a) { arguments[1](); return a; })(1, set), "set");
assertEq((function (a) { (arguments[1])(); return a; })(1, set), "set");
assertEq((function (a) { arguments[1]``; return a; })(1, set), "set");
assertEq((function (a) { delete arguments[0]; a = 2; return arguments[0]; })(1), undefined);
assertEq((function (a, b) { return a + b + arguments[2]; })(1, 2, 3), 6);
