// @ts-check

/**
 * Gives a benchmark the globals that JetStream's driver would, and prints its score as the driver reckons it.
 * @param {[file: string, bytes: string, text: string][]} resources
 * @param {number | undefined} worstCount Undefined for a benchmark whose times are of phases, and not of iterations.
 */
function actAsDriver(resources, worstCount) {
  // @ts-ignore Every shell has it, and some benchmarks replace it.
  const say = print;
  /** @type {Map<Int8Array, string>} */
  const texts = new Map();
  const prefetched = Object.create(null);
  for (const [file, bytes, text] of resources) {
    const array = new Int8Array(bytes.length);
    for (let index = 0; index < bytes.length; index++) array[index] = bytes.charCodeAt(index);
    prefetched[file] = array;
    texts.set(array, text);
  }

  /** @param {number[]} times */
  const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;
  /** @param {number[]} times */
  function summarize(times) {
    if (worstCount === undefined) return times;
    const later = times.slice(1).sort((a, b) => b - a);
    const groups = [times.slice(0, 1), later.slice(0, worstCount), later];
    return groups.filter((group) => group.length > 0).map(mean);
  }

  // Emscripten's code would take it for leave to use Node's modules.
  Reflect.deleteProperty(globalThis, "process");
  Object.assign(globalThis, {
    self: globalThis,
    ShellPrefetchedResources: prefetched,
    ShellTextDecoder: class {
      /** @param {Int8Array} bytes */
      decode(bytes) {
        return texts.get(bytes);
      }
    },
    top: {
      /** @param {number[]} results */
      currentResolve(results) {
        const times = summarize(results);
        say(`milliseconds ${times.map((time) => time.toFixed(1)).join(" ")}`);
        const score = Math.exp(mean(times.map((time) => Math.log(5000 / Math.max(time, 1)))));
        say(`score ${score.toPrecision(4)}`);
      },
      /** @param {unknown} error */
      currentReject(error) {
        throw error;
      },
    },
  });
}
