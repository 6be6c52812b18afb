// Array iterators that get a `return` in the middle of an iteration are closed with it, where they stood.

/** Warms `source` in a realm of its own, and gives what each iterator that it closes has left. */
function leftAtClose(source) {
  const body = `
    const left = [];
    let isArmed = false;
    function patch() {
      if (!isArmed) return;
      Object.getPrototypeOf([].values()).return = function () {
        left.push(Array.from(this).join());
        return {};
      };
    }
    const target = { set patch(_) { patch(); }, set fail(_) { patch(); throw 0; } };
    function run() { let a, b; try { ${source} } catch {} }
    for (let n = 0; n < 5000; n++) run();
    isArmed = true;
    run();
    JSON.stringify(left)`;
  return JSON.parse($262.createRealm().evalScript(body));
}

assertDeepEq(leftAtClose("for (a of [1, 2, 3]) { patch(); break; }"), ["2,3"]);
assertDeepEq(leftAtClose("for (a of [1, 2, 3]) if (a === 2) return patch();"), ["3"]);
assertDeepEq(leftAtClose("for (target.fail of [1, 2, 3]);"), ["2,3"]);
assertDeepEq(leftAtClose("for (a of [1, 2, 3]) patch();"), []);
assertDeepEq(leftAtClose("const [c = patch()] = [undefined, 2, 3];"), ["2,3"]);
assertDeepEq(leftAtClose("const [c = patch(), d, e] = [undefined, 2];"), []);
assertDeepEq(leftAtClose("[target.patch, b] = [1, 2];"), [""]);
assertDeepEq(leftAtClose("[a, target.fail, b] = [1, 2, 3];"), ["3"]);
assertDeepEq(leftAtClose("Array.from([1, 2, 3], (item) => (target.fail = item));"), ["2,3"]);
assertDeepEq(leftAtClose("new Map([{ get 0() { target.fail = 0; } }, 2, 3]);"), ["2,3"]);
