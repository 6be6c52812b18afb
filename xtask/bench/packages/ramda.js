// @ts-check
// Builds a report from composed functions.

import * as R from "ramda";

const scores = R.map((id) => ({ id, team: id % 3 ? "red" : "blue", points: (id * 7) % 11 }), R.range(0, 10));
console.log(R.map((team) => R.sum(R.pluck("points", team ?? [])), R.collectBy(R.prop("team"), scores)));
console.log(R.sortWith([R.descend(R.prop("points")), R.ascend(R.prop("id"))], scores).map((score) => score.id));
console.log(R.over(R.lensPath([0, "points"]), R.inc, R.take(2, scores)), R.equals(R.clone(scores), scores));
console.log(R.mergeDeepRight({ a: { b: 1 } }, { a: { c: 2 } }), R.aperture(2, R.uniq([1, 1, 2, 3])));
