// @ts-check
// Evaluates and transforms expressions, from a package of over a thousand modules.

import { bignumber, derivative, evaluate, format, fraction, simplify, sqrt } from "mathjs";

for (const text of ["det([1, 2; 3, 4]) ^ 3", "inv([2, 1; 1, 3])", "12.7 cm to inch", "sqrt(-4) * (1 + i)", "std([2, 4, 9])"]) {
  console.log(text, "=", format(evaluate(text), { precision: 12 }));
}
console.log(String(derivative("x^3 * sin(x)", "x")), String(simplify("2x + 3x - x * 1")));
console.log(format(sqrt(bignumber(2))), format(fraction(0.125).add(fraction(1, 3))));
