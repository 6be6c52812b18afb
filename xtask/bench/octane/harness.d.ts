// What the drivers use of Octane's base.js.

interface Benchmark {
  name: string;
  Setup(): void;
  run(): void;
  TearDown(): void;
}

interface Runner {
  NotifyResult(name: string, score: string): void;
  NotifyError(name: string, error: unknown): void;
}

declare const BenchmarkSuite: {
  suites: { name: string; benchmarks: Benchmark[] }[];
  ResetRNG(): void;
  RunSuites(runner: Runner): void;
};

declare function print(line: string): void;
