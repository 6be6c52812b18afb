//! Installing a suite's packages into the build folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::{Options, engines};
use crate::tools;

/// Copies `xtask/bench/SUITE` into the build folder, installs what its `package.json` pins unless that
/// is already done, and gives the copy's path.
pub fn install(suite: &str, options: &Options) -> Result<PathBuf> {
    let folder = output_folder(&format!("sources/{suite}"))?;
    for entry in fs::read_dir(crate::root().join("xtask/bench").join(suite))? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), folder.join(entry.file_name()))?;
        }
    }
    let manifest = fs::read(folder.join("package.json"))?;
    let stamp = folder.join("node_modules/.installed");
    if fs::read(&stamp).ok().as_ref() != Some(&manifest) {
        tools::run(
            Command::new(engines::find_program("npm", options)?)
                .args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"])
                .env("PATH", engines::search_path(options)?)
                .stdout(std::io::stderr())
                .current_dir(&folder),
        )?;
        fs::write(stamp, manifest)?;
    }
    Ok(folder)
}

/// Makes `target/bench/NAME`.
pub fn output_folder(name: &str) -> Result<PathBuf> {
    let folder = tools::target_dir().join("bench").join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
