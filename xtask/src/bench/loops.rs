//! Small loops, each of which is run alone, so that it shares no feedback with the others.

use std::fs;

use anyhow::Result;

use super::{Benchmark, Expected, Options, npm};

const HARNESS: &str = include_str!("../../bench/loops/harness.js");
const CASES: &str = include_str!("../../bench/loops/cases.js");
const ASSEMBLER: &str = include_str!("../../../tests/js/wasm/fixtures/assemble.js");
const WASM_CASES: &str = include_str!("../../bench/wasm/cases.js");

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    one_script_each("loops", &format!("{HARNESS}\n{CASES}"), "loop(\"", options)
}

pub fn prepare_wasm(options: &Options) -> Result<Vec<Benchmark>> {
    let assembler = ASSEMBLER.replace("export ", "");
    one_script_each("wasm", &format!("{HARNESS}\n{assembler}\n{WASM_CASES}"), "loop(\"", options)
}

/// For each case, whose line starts with `opening` and then its name, the whole text and a call that measures it.
pub fn one_script_each(suite: &str, text: &str, opening: &str, options: &Options) -> Result<Vec<Benchmark>> {
    let declared = text.lines().filter_map(|line| line.strip_prefix(opening)?.split('"').next());
    let names = options.select(declared.collect(), |name| name)?;
    let folder = npm::output_folder(suite)?;
    let write = |name: &str| {
        let script = folder.join(format!("{name}.js"));
        fs::write(&script, format!("{text}\nmeasure(\"{name}\");\n"))?;
        Ok(Benchmark { name: name.into(), scripts: vec![script], expected: Expected::Score })
    };
    names.into_iter().map(write).collect()
}
