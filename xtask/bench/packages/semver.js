// @ts-check
// Compares versions, through the named exports of CommonJS whose classes require each other.

import { Range, coerce, inc, intersects, maxSatisfying, minVersion, sort } from "semver";
import subset from "semver/ranges/subset.js";

const versions = ["1.10.0", "1.2.3", "2.0.0-rc.1", "2.0.0-beta.11", "2.0.0-beta.2", "0.9.9", "2.0.0"];
console.log(sort(versions), maxSatisfying(versions, "^1.2 || 0.x"));
console.log(new Range("~1.2 || 3.1 - 4").range, minVersion(">1.2.3 <2")?.version, coerce("v3.4 final")?.version);
console.log(inc("1.2.3", "preminor", "beta"), intersects("^1.5", "<1.4"), subset("~1.2.3", "^1"));
