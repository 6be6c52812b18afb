//! Testing another target: under emulation where there is an emulator, and otherwise by type-checking.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

const EMULATED_TARGET: &str = "aarch64-unknown-linux-gnu";
const EMULATOR: &str = "qemu-aarch64";
const LINKER: &str = "aarch64-linux-gnu-gcc";
/// Where Debian puts the target's C library.
const SYSTEM_ROOT: &str = "/usr/aarch64-linux-gnu";
/// Wasmtime and oxc take minutes to build, and the first needs a C compiler for the target.
const LIGHT_SHELL: [&str; 2] =
    ["--no-default-features", "--features=colobus-shell/jit,colobus-shell/native-regexp"];
/// The shell, and the crates whose tests differ from target to target.
const PACKAGES: [&str; 3] = ["--package=colobus-shell", "--package=colobus-os", "--package=colobus-masm"];

struct Machine {
    name: &'static str,
    processor: &'static str,
    page_bytes: usize,
    /// The modes of `tests/js` that `--quick` leaves to the other machine.
    leaves: &'static [&'static str],
}

/// The first has nothing newer than ARMv8.0. The second has Apple's page size, and every extension. Its pointer
/// authentication uses a cheap hash, since the real one takes most of the emulator's time.
const MACHINES: [Machine; 2] = [
    Machine { name: "4k", processor: "cortex-a72", page_bytes: 4 << 10, leaves: &["interp", "default"] },
    Machine {
        name: "16k",
        processor: "max,pauth-impdef=on",
        page_bytes: 16 << 10,
        leaves: &["baseline", "eager", "bailout-stress"],
    },
];

#[derive(clap::Args)]
pub struct Options {
    /// Such as aarch64-unknown-linux-gnu, aarch64-apple-darwin or x86_64-pc-windows-msvc.
    target: String,
    /// Run only the files of `tests/js` whose name or mode contains this.
    filter: Option<String>,
    /// The folder of a Rust toolchain that has the target's library, for when the active one lacks it.
    #[arg(long, env = "COLOBUS_CROSS_TOOLCHAIN", value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
    /// Only type-check, even if the target can be emulated.
    #[arg(long)]
    check: bool,
    /// Only build the shell, and print the scripts that start it, which other tasks take as `--binary`.
    #[arg(long, conflicts_with = "check")]
    build: bool,
    /// Run each mode of `tests/js` with one page size, and `gc-stress`, the slowest, with neither. Leave out WebAssembly and TypeScript.
    #[arg(long)]
    quick: bool,
    /// The cargo profile to build with.
    #[arg(long, default_value = "dev")]
    profile: String,
}

pub fn run(options: &Options) -> Result<()> {
    let toolchain = Toolchain::find(options)?;
    if options.target == EMULATED_TARGET && !options.check {
        return emulate(&toolchain, options);
    }
    ensure!(!options.build, "only a shell for {EMULATED_TARGET} can be run here");
    let mut clippy = toolchain.cargo("clippy", options);
    clippy.args(PACKAGES).args(LIGHT_SHELL);
    let status = clippy.args(["--all-targets", "--keep-going", "--", "-D", "warnings"]).status()?;
    ensure!(status.success(), "{} does not type-check", options.target);
    println!("{} type-checks; nothing was run", options.target);
    Ok(())
}

fn emulate(toolchain: &Toolchain, options: &Options) -> Result<()> {
    ensure!(
        which::which(EMULATOR).is_ok() && which::which(LINKER).is_ok(),
        "running {EMULATED_TARGET} needs {EMULATOR} and {LINKER} (Debian's qemu-user, gcc-aarch64-linux-gnu \
         and libc6-dev-arm64-cross); `--check` needs neither"
    );
    // One choice of packages throughout, so that their features are the same and nothing is built twice.
    let cargo_test = || {
        let mut cargo = toolchain.cargo("test", options);
        cargo.args(PACKAGES);
        if options.quick {
            cargo.args(LIGHT_SHELL);
        }
        cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", LINKER);
        cargo
    };
    tools::run(cargo_test().args(["--no-run", "--test", "js"]))?;

    let profile_folder = if options.profile == "dev" { "debug" } else { &options.profile };
    let folder = build_folder().join(EMULATED_TARGET).join(profile_folder);
    for machine in &MACHINES {
        let shell = machine.write_launcher(&folder)?;
        machine.check_page_size(&folder)?;
        println!("{}: {} KB pages, {}", shell.display(), machine.page_bytes >> 10, machine.processor);
        if options.build {
            continue;
        }
        let cargo_test = || {
            let mut cargo = cargo_test();
            cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", machine.command_line());
            cargo
        };
        if options.filter.is_none() {
            // The emulator keeps a record for each page that is reserved, and this test reserves terabytes.
            let skip = ["--", "--skip=less_is_reserved_where_less_can_be_had"];
            tools::run(cargo_test().arg("--lib").args(low_level_tests()?).args(skip))?;
        }
        let mut scripts = cargo_test();
        scripts.env("COLOBUS_EMULATED_SHELL", &shell);
        scripts.args(["--test", "js", "--", "--quiet"]).args(&options.filter);
        if options.quick {
            let skipped = machine.leaves.iter().chain(&["gc-stress"]);
            scripts.args(skipped.map(|mode| format!("--skip=[{mode}]")));
        }
        tools::run(&mut scripts)?;
    }
    Ok(())
}

/// Cargo's arguments for the integration tests of the crates that touch the system and the processor.
fn low_level_tests() -> Result<Vec<OsString>> {
    let mut arguments = Vec::new();
    for folder in ["crates/os/tests", "crates/masm/tests"].map(|path| crate::root().join(path)) {
        if !folder.exists() {
            continue;
        }
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|it| it == "rs") || path.join("main.rs").exists() {
                arguments.push("--test".into());
                arguments.extend(path.file_stem().map(OsString::from));
            }
        }
    }
    Ok(arguments)
}

/// Apart from the usual one, where another compiler would make everything stale.
fn build_folder() -> PathBuf {
    tools::target_dir().join("cross")
}

impl Machine {
    fn emulator_arguments(&self) -> String {
        format!("-L {SYSTEM_ROOT} -cpu {} -p {}", self.processor, self.page_bytes)
    }

    fn command_line(&self) -> String {
        format!("{EMULATOR} {}", self.emulator_arguments())
    }

    /// Writes a script beside the shell, which can stand in for it.
    fn write_launcher(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(format!("colobus-{}", self.name));
        fs::write(&path, format!("#!/bin/sh\nexec {} \"${{0%/*}}/colobus\" \"$@\"\n", self.command_line()))?;
        tools::run(Command::new("chmod").arg("+x").arg(&path))?;
        Ok(path)
    }

    /// Asks the target's loader, since some releases of the emulator accept `-p` and ignore it.
    fn check_page_size(&self, folder: &Path) -> Result<()> {
        let mut emulator = Command::new(EMULATOR);
        emulator.args(self.emulator_arguments().split(' ')).args(["-E", "LD_SHOW_AUXV=1"]);
        let output = emulator.arg(folder.join("colobus")).arg("--version").output()?;
        ensure!(output.status.success(), "{emulator:?} failed: {}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8_lossy(&output.stdout);
        let page_bytes =
            printed.lines().find_map(|line| line.strip_prefix("AT_PAGESZ:")?.trim().parse().ok());
        ensure!(
            page_bytes == Some(self.page_bytes),
            "this {EMULATOR} does not give pages of {} bytes, as release 7.2 does",
            self.page_bytes
        );
        Ok(())
    }
}

/// A compiler that has the target's library.
struct Toolchain {
    /// `None` for the active one.
    programs: Option<PathBuf>,
    search_path: OsString,
}

impl Toolchain {
    fn find(options: &Options) -> Result<Toolchain> {
        let target = &options.target;
        let search_path = env::var_os("PATH").unwrap_or_default();
        if has_library(Path::new("rustc"), target)? {
            return Ok(Toolchain { programs: None, search_path });
        }
        let folder = options.toolchain.as_ref().with_context(|| {
            format!(
                "the active toolchain has no library for {target}: run `rustup target add {target}`, or set \
                 COLOBUS_CROSS_TOOLCHAIN to the folder of a toolchain that has one"
            )
        })?;
        let programs = std::path::absolute(folder)?.join("bin");
        ensure!(
            has_library(&programs.join("rustc"), target)?,
            "{} has no library for {target}",
            folder.display()
        );
        let search_path =
            env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&search_path)))?;
        Ok(Toolchain { programs: Some(programs), search_path })
    }

    fn cargo(&self, subcommand: &str, options: &Options) -> Command {
        // Cargo would otherwise prefer rustup's `cargo-clippy` to the one that is first on this path.
        let mut cargo = match &self.programs {
            Some(programs) if subcommand == "clippy" => Command::new(programs.join("cargo-clippy")),
            Some(programs) => Command::new(programs.join("cargo")),
            None => Command::new("cargo"),
        };
        cargo.current_dir(crate::root()).env("PATH", &self.search_path).env_remove("CARGO");
        cargo.args([subcommand, "--target", &options.target, "--profile", &options.profile]);
        cargo.arg("--target-dir").arg(build_folder());
        cargo
    }
}

fn has_library(rustc: &Path, target: &str) -> Result<bool> {
    let mut command = Command::new(rustc);
    command.args(["--print", "target-libdir", "--target", target]);
    let output = command.output().with_context(|| format!("cannot run {}", rustc.display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(Path::new(String::from_utf8(output.stdout)?.trim()).is_dir())
}
