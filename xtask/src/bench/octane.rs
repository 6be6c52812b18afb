//! Octane 2.0: each benchmark is joined with Octane's harness and a driver of ours into one script.

use std::fs::File;
use std::io::{self, Write};

use anyhow::{Context, Result};

use super::{Benchmark, Expected, Options, npm};

const NAMES: [&str; 15] = [
    "richards",
    "deltablue",
    "crypto",
    "raytrace",
    "earley-boyer",
    "regexp",
    "splay",
    "navier-stokes",
    "pdfjs",
    "mandreel",
    "gbemu",
    "code-load",
    "box2d",
    "zlib",
    "typescript",
];

fn source_files(name: &str) -> Vec<&str> {
    match name {
        "gbemu" => vec!["base", "gbemu-part1", "gbemu-part2"],
        "zlib" => vec!["base", "zlib", "zlib-data"],
        "typescript" => vec!["base", "typescript", "typescript-input", "typescript-compiler"],
        _ => vec!["base", name],
    }
}

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    let names = options.select(NAMES.into(), |name| name)?;
    let sources = npm::install("octane", options)?;
    let octane = sources.join("node_modules/benchmark-octane/lib/octane");
    let (folder, driver) = if options.check { ("octane-check", "check.js") } else { ("octane", "score.js") };
    let folder = npm::output_folder(folder)?;
    let write = |name: &str| {
        let mut parts = vec![sources.join("prelude.js")];
        parts.extend(source_files(name).iter().map(|file| octane.join(format!("{file}.js"))));
        parts.push(sources.join(driver));
        let script = folder.join(format!("{name}.js"));
        let mut file = File::create(&script)?;
        for part in parts {
            let mut source = File::open(&part).with_context(|| format!("cannot read {}", part.display()))?;
            io::copy(&mut source, &mut file)?;
            file.write_all(b"\n;\n")?;
        }
        let expected = if options.check { Expected::Output("ok\n".into()) } else { Expected::Score };
        Ok(Benchmark { name: name.into(), scripts: vec![script], expected })
    };
    names.into_iter().map(write).collect()
}
