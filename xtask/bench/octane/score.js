// @ts-check
// Runs Octane's own timing loop, and prints the throughput score.

BenchmarkSuite.RunSuites({
  NotifyResult: function (name, score) {
    if (name === BenchmarkSuite.suites[0].name) print("score " + score);
  },
  NotifyError: function (_name, error) {
    throw error;
  },
});
