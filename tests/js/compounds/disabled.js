// Without the flag, there is no trace of records and tuples.
for (const code of ["#[1]", "#{ a: 1 }", "function later() { return #[]; }"]) {
  assertThrows(SyntaxError, () => eval(code), "Records and tuples are not enabled");
  assertThrows(SyntaxError, () => Function(code));
}
assertEq("Record" in globalThis, false);
assertEq("Tuple" in globalThis, false);
