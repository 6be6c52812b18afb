// @ts-check
// Runs each benchmark just far enough to reach its result check, which throws if it fails.

BenchmarkSuite.ResetRNG();
BenchmarkSuite.suites[0].benchmarks.forEach(function (benchmark) {
  // NavierStokes checks its 15th frame and no other.
  var iterations = benchmark.name === "NavierStokes" ? 15 : 1;
  benchmark.Setup();
  for (var i = 0; i < iterations; i++) benchmark.run();
  benchmark.TearDown();
});
print("ok");
