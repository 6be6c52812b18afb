//! Popular packages from npm: each job in `xtask/bench/packages` must print what it prints on Node, both among its
//! packages as they are installed and as one bundle.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::engines::{self, Engine};
use super::{Benchmark, Expected, Options, npm, process};
use crate::tools;

#[rustfmt::skip]
const JOBS: [&str; 32] = [
    "ajv.cjs", "date-fns.js", "dayjs.cjs", "graphql.js", "handlebars.cjs", "hono.js", "i18next.js", "immer.js",
    "intl-messageformat.js", "jose.js", "linkedom.js", "lodash.cjs", "luxon.js", "markdown-it.js", "mathjs.js",
    "moment.cjs", "nanoid.js", "papaparse.cjs", "preact.js", "ramda.js", "react.js", "redux-toolkit.js", "rxjs.js",
    "semver.js", "shiki.js", "shiki-oniguruma.js", "sql.js", "uuid.js", "validator.js", "vue.js", "yaml.js",
    "zod.js",
];

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    let jobs = options.select(JOBS.into(), |job| name_of(job))?;
    let sources = npm::install("packages", options)?;
    let folder = npm::output_folder("packages")?;
    let mut bundler = Command::new(engines::find_program("node", options)?);
    tools::run(bundler.current_dir(&sources).arg("bundle.js").arg(&folder).args(&jobs))?;

    let node = Engine::peer("node", options)?;
    let mut benchmarks = Vec::new();
    for job in jobs {
        let name = name_of(job);
        let installed = sources.join(job);
        let bundled = folder.join(Path::new(job).with_extension("mjs"));
        let answer = process::run(node.command(std::slice::from_ref(&installed)), options.time_limit());
        let output = answer.with_context(|| format!("{name} fails on Node"))?.output;
        // For comparing with when a job is run by hand.
        fs::write(bundled.with_extension("expected"), &output)?;
        for (name, script) in [(name.into(), installed), (format!("{name}, bundled"), bundled)] {
            benchmarks.push(Benchmark {
                name,
                scripts: vec![script],
                expected: Expected::Output(output.clone()),
            });
        }
    }
    Ok(benchmarks)
}

fn name_of(job: &str) -> &str {
    job.split_once('.').map_or(job, |(name, _)| name)
}
