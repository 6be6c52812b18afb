//! The engines that can be compared, and how each is started.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Options, Suite};

pub const NAMES: [&str; 11] =
    ["interp", "baseline", "opt", "eager", "pop-fuses", "previous", "qjs", "js102", "jsc", "rust", "node"];

pub struct Engine {
    pub name: String,
    program: PathBuf,
    arguments: Vec<OsString>,
}

impl Engine {
    pub fn is_peer(&self) -> bool {
        ["qjs", "js102", "jsc", "node"].contains(&self.name.as_str())
    }

    pub fn peer(name: &str, options: &Options) -> Result<Engine> {
        let arguments = match name {
            "node" if matches!(options.suite(), Suite::Packages) => {
                vec![crate::root().join("xtask/bench/packages/node.js").into()]
            }
            "node" => vec![crate::root().join("xtask/bench/node.cjs").into()],
            "js102" => vec!["--spectre-mitigations=off".into()],
            "qjs" => vec!["--script".into()],
            _ => Vec::new(),
        };
        Ok(Engine { name: name.into(), program: find_program(name, options)?, arguments })
    }

    pub fn command(&self, scripts: &[PathBuf]) -> Command {
        let include = match &*self.name {
            "node" | "jsc" | "rust" => None,
            "js102" => Some("-f"),
            _ => Some("-I"),
        };
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        for (index, script) in scripts.iter().enumerate() {
            command.args(include.filter(|_| index + 1 < scripts.len())).arg(script);
        }
        command
    }

    /// The program's path, after its version if it will tell.
    pub fn version(&self) -> String {
        let flag = match &*self.name {
            "qjs" => Some("--help"),
            "jsc" | "rust" => None,
            _ => Some("--version"),
        };
        let output = flag.and_then(|flag| Command::new(&self.program).arg(flag).output().ok());
        let text =
            output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
        format!("{} ({})", text.lines().next().unwrap_or("version not reported"), self.program.display())
    }
}

/// The engines to run: at least one. Builds ours if it is among them.
pub fn choose(options: &Options) -> Result<Vec<Engine>> {
    let by_default = |&name: &&str| match name {
        "interp" | "baseline" | "opt" => true,
        "eager" => options.check,
        "pop-fuses" => false,
        "rust" => matches!(options.suite(), Suite::Kernels),
        "previous" => options.previous.is_some(),
        // They load no packages, and lack the web's globals.
        "qjs" | "js102" | "jsc" if matches!(options.suite(), Suite::Packages) => false,
        peer => find_program(peer, options).is_ok(),
    };
    let mut names: Vec<&str> = options.engines.iter().map(String::as_str).collect();
    if names.is_empty() {
        names.extend(NAMES.into_iter().filter(by_default));
    } else if options.previous.is_some() && !names.contains(&"previous") {
        names.push("previous");
    }
    let engine = |name: &str| {
        let flag = match name {
            "interp" | "baseline" | "opt" => format!("--tier={name}"),
            "eager" | "pop-fuses" => format!("--{name}"),
            "previous" => {
                let program = options.previous.clone().context("`previous` needs `--previous PATH`")?;
                return Ok(Engine { name: name.into(), program, arguments: Vec::new() });
            }
            "rust" => {
                let program = super::kernels::build_rust()?;
                return Ok(Engine { name: name.into(), program, arguments: Vec::new() });
            }
            peer => return Engine::peer(peer, options),
        };
        Ok(Engine { name: name.into(), program: options.binary()?, arguments: vec![flag.into()] })
    };
    names.into_iter().map(engine).collect()
}

/// The folders of `--peers`, then those of PATH.
pub fn search_path(options: &Options) -> Result<OsString> {
    let lists = [options.peers.clone(), env::var_os("PATH")];
    Ok(env::join_paths(lists.iter().flatten().flat_map(env::split_paths))?)
}

pub fn find_program(name: &str, options: &Options) -> Result<PathBuf> {
    which::which_in(name, Some(search_path(options)?), env::current_dir()?)
        .with_context(|| format!("{name} is neither on PATH nor in COLOBUS_PEERS"))
}
