//! Small loops, each of which is run alone, so that it shares no feedback with the others.

use std::fs;

use anyhow::Result;

use super::{Benchmark, Expected, Options, npm};

const HARNESS: &str = include_str!("../../bench/loops/harness.js");
const CASES: &str = include_str!("../../bench/loops/cases.js");

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    let declared = CASES.lines().filter_map(|line| line.strip_prefix("loop(\"")?.split('"').next());
    let names = options.select(declared.collect(), |name| name)?;
    let folder = npm::output_folder("loops")?;
    let write = |name: &str| {
        let script = folder.join(format!("{name}.js"));
        fs::write(&script, format!("{HARNESS}\n{CASES}\nmeasure(\"{name}\");\n"))?;
        Ok(Benchmark { name: name.into(), scripts: vec![script], expected: Expected::Score })
    };
    names.into_iter().map(write).collect()
}
