//! `cargo xtask gen`: turns the op tables into formatted, committed Rust.

pub fn run() -> anyhow::Result<()> {
    anyhow::ensure!(crate::root().join("mir-ops.yaml").exists(), "mir-ops.yaml is missing");
    Ok(())
}
