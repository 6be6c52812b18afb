//! Finding a Node that can be the oracle.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Older ones lack built-ins that the programs use. `.ci/run` has the same number.
const OLDEST: u32 = 24;

pub fn find() -> Result<PathBuf> {
    let advice = format!(
        "the fuzzer compares with Node {OLDEST} or later: put one first on PATH, or pass --no-node to compare only the tiers"
    );
    let path =
        which::which("node").ok().with_context(|| format!("there is no `node` on PATH, and {advice}"))?;
    let output = Command::new(&path).arg("--version").output();
    let output = output.with_context(|| format!("cannot run {}", path.display()))?;
    let version = String::from_utf8_lossy(&output.stdout);
    let version = version.trim();
    ensure!(is_current(version), "{} is version {version:?}, and {advice}", path.display());
    Ok(path)
}

/// `version` is as in `v24.1.0`.
fn is_current(version: &str) -> bool {
    let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse::<u32>().ok());
    major.is_some_and(|major| major >= OLDEST)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_current_version_passes() {
        let verdicts = ["v9.11.2", "v20.20.2", "", "v24.0.0", "v100.1.0"].map(super::is_current);
        assert_eq!(verdicts, [false, false, false, true, true]);
    }
}
