//! Finds the function and the pass behind a difference between the tiers.
//!
//! With `--eager` the optimizer runs in the same order every time, so a binary search on how many times it
//! may run finds the first compilation that goes wrong. Each pass is then switched off in turn.

use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, bail};

use crate::tools;

#[derive(clap::Args)]
pub struct Options {
    /// A script whose output or exit status depends on the tier.
    file: PathBuf,
    /// More flags for every run, after `--`, such as `-I prelude.js` or `--bailout-stress=13`.
    #[arg(last = true)]
    flags: Vec<String>,
    /// The time limit for one run.
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    timeout: u64,
    /// The engine to run, instead of building it.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

struct Run {
    result: (ExitStatus, Vec<u8>),
    /// The function that reached `--opt-limit`.
    last_optimized: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let binary = options.binary.clone().map_or_else(|| tools::build_shell("fast"), Ok)?;
    let help = String::from_utf8(Command::new(&binary).arg("--help").output()?.stdout)?;
    let passes = help
        .split("--disable-pass")
        .nth(1)
        .and_then(|rest| rest.split("[possible values:").nth(1)?.split(']').next());
    let passes: Vec<_> =
        passes.context("the engine's help lists no passes")?.split(',').map(str::trim).collect();
    let run = |flag: &[String]| {
        let mut command = Command::new(&binary);
        command.args(["--eager", "--test-hooks", &format!("--timeout={}", options.timeout)]);
        let output = command.args(flag).args(&options.flags).arg(&options.file).output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let last_optimized =
            errors.lines().find_map(|line| line.strip_prefix("last optimized: ")).map(String::from);
        Ok(Run { result: (output.status, output.stdout), last_optimized })
    };
    anyhow::ensure!(options.file.is_file(), "cannot read {}", options.file.display());
    println!("{}", diagnose(run, &passes)?);
    Ok(())
}

fn diagnose(run: impl Fn(&[String]) -> Result<Run>, passes: &[&str]) -> Result<String> {
    let expected = run(&["--tier=interp".into()])?.result;
    if run(&["--tier=interp".into()])?.result != expected {
        bail!("the script prints something different each time");
    } else if run(&["--tier=baseline".into()])?.result != expected {
        return Ok("baseline code already differs from the interpreter".into());
    } else if run(&[])?.result == expected {
        bail!("the tiers agree");
    }
    let limit = |count: u32| format!("--opt-limit={count}");
    let (mut good, mut bad) = (0, 1u32);
    while run(&[limit(bad)])?.result == expected {
        (good, bad) = (bad, bad.checked_mul(2).context("the difference comes and goes")?);
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        if run(&[limit(middle)])?.result == expected {
            good = middle;
        } else {
            bad = middle;
        }
    }
    let function = run(&[limit(bad)])?.last_optimized.context("the difference comes and goes")?;
    let mut guilty = Vec::new();
    for &pass in passes {
        if run(&[limit(bad), format!("--disable-pass={pass}")])?.result == expected {
            guilty.push(pass);
        }
    }
    let cause = match guilty.join(", ") {
        none if none.is_empty() => {
            "no one pass causes it: suspect the builder, the code generator or a bailout".into()
        }
        names => format!("it goes away without the pass: {names}"),
    };
    Ok(format!("compilation {bad}, of {function}, goes wrong (`--eager {}`)\n{cause}", limit(bad)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_the_function_and_the_pass() {
        let engine = |flags: &[String]| {
            let limit = flags.iter().find_map(|flag| flag.strip_prefix("--opt-limit=")?.parse::<u32>().ok());
            let is_spared =
                flags.iter().any(|flag| flag.starts_with("--tier") || flag == "--disable-pass=licm");
            let is_wrong = !is_spared && limit.is_none_or(|limit| limit >= 11);
            Ok(Run {
                result: (ExitStatus::default(), vec![is_wrong.into()]),
                last_optimized: limit.map(|n| format!("f{n}")),
            })
        };
        assert_eq!(
            diagnose(engine, &["gvn", "licm"]).unwrap(),
            "compilation 11, of f11, goes wrong (`--eager --opt-limit=11`)\nit goes away without the pass: licm"
        );
    }
}
