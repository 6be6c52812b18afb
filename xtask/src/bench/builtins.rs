//! A small loop for every function of the library and every operator. Our engine lists them, by walking a realm.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::{Benchmark, Expected, Options, npm, process};

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    let [inputs, list, measure] = ["inputs", "list", "measure"]
        .map(|name| crate::root().join(format!("xtask/bench/builtins/{name}.js")));
    let mut lister = Command::new(options.binary()?);
    lister.arg("-I").arg(&inputs).arg(list);
    let folder = npm::output_folder("builtins")?;

    let mut benchmarks = Vec::new();
    for (index, expression) in process::run(lister, options.time_limit())?.output.lines().enumerate() {
        let script = folder.join(format!("{index}.js"));
        fs::write(&script, format!("measure({});\n", serde_json::to_string(expression)?))?;
        let scripts = vec![inputs.clone(), measure.clone(), script];
        benchmarks.push(Benchmark { name: expression.into(), scripts, expected: Expected::Score });
    }
    options.select(benchmarks, |benchmark| &benchmark.name)
}
