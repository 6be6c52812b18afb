// Compiled code resumes a generator by a plain call, whatever state it then turns out to be in.

let tier;
const step = (generator, sent) => ((tier = $jit.tier()), generator.next(sent));
function* echo(first, second, third) {
  for (let sent = first; ; ) {
    if (sent === "return") return third;
    if (sent === "throw") throw new RangeError("asked");
    if (typeof sent === "function") sent = sent();
    try { sent = yield sent; } catch (error) { sent = error; }
  }
}

for (let turn = 0; turn < 3000; turn++) {
  const generator = echo(turn), isRare = turn % 1000 === 999;
  assertDeepEq(step(generator), { value: turn, done: false });
  assertEq(generator.throw("caught").value, "caught");
  assertEq(step(generator, turn + 0.5).value, turn + 0.5);
  if (!isRare) {
    assertDeepEq(step(generator, "return"), { value: undefined, done: true });
    continue;
  }
  heat(() => (step(generator, 0), tier));
  if (turn % 2000 === 999) assertThrows(RangeError, () => step(generator, "throw"));
  else assertThrows(TypeError, () => step(generator, () => step(generator)), "Generator is already running");
  assertDeepEq(step(generator, 1), { value: undefined, done: true });
  assertThrows(TypeError, () => step({ next: generator.next }));
}
