//! Libraries from npm: each driver in `xtask/bench/libraries` is bundled with its library into one
//! script, which must print what it prints on Node.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use super::engines::{self, Engine};
use super::{Benchmark, Expected, Options, npm, process};
use crate::tools;

const NAMES: [&str; 13] = [
    "typescript-transpile",
    "typescript-check",
    "acorn",
    "marked",
    "lodash",
    "react-dom",
    "pako",
    "js-yaml",
    "katex",
    "highlight",
    "decimal",
    "immutable",
    "zod",
];

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    let names = options.select(NAMES.into(), |name| name)?;
    let sources = npm::install("libraries", options)?;
    let folder = npm::output_folder("libraries")?;
    let mut bundler = Command::new(engines::find_program("node", options)?);
    tools::run(bundler.current_dir(sources).arg("bundle.js").arg(&folder).args(&names))?;

    let node = Engine::peer("node", options)?;
    let with_answer = |name: &str| {
        let script = folder.join(format!("{name}.js"));
        let answer = process::run(node.command(std::slice::from_ref(&script)), options.time_limit());
        let output = answer.with_context(|| format!("{name} fails on Node"))?.output;
        // For comparing with when a script is run by hand.
        fs::write(script.with_extension("expected"), &output)?;
        Ok(Benchmark { name: name.into(), scripts: vec![script], expected: Expected::Output(output) })
    };
    names.into_iter().map(with_answer).collect()
}
