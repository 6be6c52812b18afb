// @ts-check

/**
 * zlib looks this up, and never calls it.
 * @param {string} path
 * @returns {never}
 */
var read = function (path) {
  throw new Error("benchmarks read no files: " + path);
};
