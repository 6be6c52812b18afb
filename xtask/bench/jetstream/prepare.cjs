// @ts-check
// Asks JetStream's own driver which scripts each benchmark runs, and writes them out.
//
// Usage: node prepare.cjs CHECKOUT OUTPUT [ITERATIONS]. For each benchmark it prints a line with the name and the
// scripts, separated by tabs.

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const zlib = require("node:zlib");

/**
 * The part of the driver's `Benchmark` that is used here.
 * @typedef {object} Benchmark
 * @property {string} name
 * @property {string[]} files
 * @property {[string, string][]} preloadEntries
 * @property {number} [worstCaseCount]
 * @property {Benchmark[]} [benchmarks] The parts of a group.
 * @property {() => void} prefetchResourcesForShell
 * @property {() => Promise<void>} run
 */

/** @typedef {{ scripts: string[], prefetchedResources: Record<string, Int8Array> }} Scripts */

const [checkout, output, iterations] = process.argv.slice(2);
/** These were compiled with the exception handling that came before the standard's, which Wasmtime lacks. */
const NEEDS_LEGACY_EXCEPTIONS = /^Dart-/;
/** These import modules by their paths in the checkout, which the scripts that are written out cannot. */
const NEEDS_CHECKOUT = /^(Kotlin|dotnet|transformersjs)-/;

/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(checkout, file));

function loadDriver() {
  const driver = vm.createContext({ console, performance, TextDecoder, read, load() {} });
  driver.readFile = (/** @type {string} */ file) => read(file).toString();
  driver.zlib = { decompress: zlib.inflateSync };
  if (iterations) driver.JetStreamParamsSource = new Map([["iterations", iterations], ["worst", "1"]]);
  for (const file of ["utils/shell-config.js", "utils/params.js", "JetStreamDriver.js"]) {
    vm.runInContext(driver.readFile(file), driver, { filename: file });
  }
  return driver;
}

/** Runs a benchmark as far as the point where the driver would start its scripts. @param {Benchmark} benchmark */
function scriptsOf(benchmark) {
  /** @type {Scripts} */
  let taken = { scripts: [], prefetchedResources: {} };
  vm.runInContext("ShellScripts", driver).prototype.run = function () {
    taken = this;
  };
  benchmark.prefetchResourcesForShell();
  benchmark.run();
  return taken;
}

/** @param {string} name @param {Benchmark} benchmark */
function write(name, benchmark) {
  const { scripts, prefetchedResources } = scriptsOf(benchmark);
  const resources = Object.entries(prefetchedResources).map(([file, bytes]) => {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    return [file, buffer.toString("latin1"), buffer.toString()];
  });
  const host = fs.readFileSync(path.join(__dirname, "host.js"), "utf8");
  const setUp = `${host}\nactAsDriver(${JSON.stringify(resources)}, ${benchmark.worstCaseCount});\n`;
  const folder = path.join(output, name);
  fs.mkdirSync(folder, { recursive: true });
  const files = [setUp, ...scripts].map((text, index) => {
    const file = path.join(folder, `${index}.js`);
    fs.writeFileSync(file, text);
    return file;
  });
  console.log([name, ...files].join("\t"));
}

const driver = loadDriver();
/** @type {Benchmark[]} */
const all = vm.runInContext("BENCHMARKS", driver);
/** @type {Benchmark[]} */
const benchmarks = [...all.filter(({ name }) => name === "intl"), ...driver.JetStream.benchmarks];
for (const benchmark of benchmarks.toReversed()) {
  if (NEEDS_LEGACY_EXCEPTIONS.test(benchmark.name) || NEEDS_CHECKOUT.test(benchmark.name)) continue;
  const files = [...benchmark.files, ...benchmark.preloadEntries.map(([, file]) => file)];
  const missing = files.find((file) => !fs.existsSync(path.join(checkout, file)));
  if (missing) {
    console.error(`${benchmark.name} is left out, for lack of ${missing}`);
  } else if (benchmark.benchmarks) {
    for (const part of benchmark.benchmarks.toReversed()) write(`${benchmark.name}/${part.name}`, part);
  } else {
    write(benchmark.name, benchmark);
  }
}
