//! Running cargo and the other programs that tasks depend on.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The build folder.
pub fn target_dir() -> PathBuf {
    crate::root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Runs a command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}

/// Builds the `colobus` binary with a cargo profile, and gives its path.
pub fn build_shell(profile: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    run(cargo.current_dir(crate::root()).args([
        "build",
        "--package",
        "colobus-shell",
        "--profile",
        profile,
    ]))?;
    Ok(target_dir().join(profile).join("colobus").with_extension(env::consts::EXE_EXTENSION))
}
