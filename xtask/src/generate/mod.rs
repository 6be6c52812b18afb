//! `cargo xtask gen`: turns the op tables into formatted, committed Rust, and writes the Unicode data.

mod bytecode;
mod cacheir;
mod lir;
mod mir;
mod mir_traits;
mod table;
mod unicode;

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// A generated file.
struct Output {
    /// Relative to the workspace.
    path: &'static str,
    /// The table that it comes from.
    table: &'static str,
    body: String,
}

impl Output {
    fn formatted(&self) -> Result<String> {
        let mut rustfmt = Command::new("rustfmt")
            .args(["--edition", "2024"])
            .current_dir(crate::root())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run rustfmt")?;
        let mut input = rustfmt.stdin.take().context("rustfmt has no input")?;
        write!(
            input,
            "//! Generated from `{}` by `cargo xtask gen`. Do not edit.\n\n{}",
            self.table, self.body
        )?;
        drop(input);
        let output = rustfmt.wait_with_output()?;
        ensure!(output.status.success(), "the Rust generated for {} does not parse", self.path);
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// The generated files that differ from what the tables say, with their right contents.
fn stale_files() -> Result<Vec<(&'static str, String)>> {
    let mut files = Vec::from(unicode::files()?);
    let mir = <mir::Mir as table::Table>::load()?;
    for output in [bytecode::outputs()?, cacheir::outputs()?, vec![mir::output(&mir)], lir::outputs(&mir)?]
        .into_iter()
        .flatten()
    {
        files.push((output.path, output.formatted()?));
    }
    files.retain(|(path, text)| {
        let current = std::fs::read_to_string(crate::root().join(path)).unwrap_or_default();
        !current.lines().eq(text.lines())
    });
    Ok(files)
}

pub fn run() -> Result<()> {
    for (path, text) in stale_files()? {
        std::fs::write(crate::root().join(path), text).with_context(|| format!("cannot write {path}"))?;
        println!("wrote {path}");
    }
    Ok(())
}

#[test]
fn generated_files_are_fresh() {
    let stale: Vec<_> = stale_files().unwrap().into_iter().map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run `cargo xtask gen` to update {stale:?}");
}
