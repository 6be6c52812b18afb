// `super` follows changes to prototypes, however often it has run.

class Base {
  constructor(...given) { this.given = given; }
  get twice() { return this.n * 2; }
  greet() { return "base"; }
}
class Derived extends Base {
  n = 4;
  read() { return [super.twice, super.greet(), super.absent]; }
}
function check(expected, given = [1, 2]) {
  for (let turn = 0; turn < 200; turn++) {
    const object = new Derived(1, 2);
    assertDeepEq(object.read(), expected);
    assertDeepEq(object.given, given);
  }
}

check([8, "base", undefined]);
for (const given of [[], [1], [1, undefined], [1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 4, 5, 6]]) {
  assertDeepEq(new Derived(...given).given, given);
}
Base.prototype.greet = () => "changed";
Object.prototype.absent = "present";
check([8, "changed", "present"]);
delete Object.prototype.absent;
Object.setPrototypeOf(Derived.prototype, { twice: 0, greet() { return this.n; } });
check([0, 4, undefined]);
Object.setPrototypeOf(Derived, function () { this.given = "other"; });
check([0, 4, undefined], "other");
