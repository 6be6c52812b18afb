//! The command line.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use colobus::unstable::{self, vm};
use colobus::{Builder, Inspector, Runtime};

use crate::inspect::Inspection;

/// Runs JavaScript. With no script, at a terminal, it starts a prompt.
#[derive(Clone, Parser)]
#[command(name = "colobus", version)]
pub struct Arguments {
    /// The script, or `-` for standard input, and then its arguments
    #[arg(value_name = "FILE [ARGS]", trailing_var_arg = true)]
    pub operands: Vec<PathBuf>,
    /// Run this code instead of a file
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    pub eval: Option<String>,
    /// Run this code, and print its value
    #[arg(short, long, value_name = "EXPR", allow_hyphen_values = true, conflicts_with = "eval")]
    pub print: Option<String>,
    /// Run it as a module, as `.mjs` files and code with module syntax are
    #[arg(long)]
    pub module: bool,
    /// Add a condition for the `exports` and `imports` of packages
    #[arg(short = 'C', long, value_name = "CONDITION")]
    pub conditions: Vec<String>,
    /// Enable records and tuples: `#{ a: 1 }` and `#[1, 2]`
    #[arg(long)]
    records_tuples: bool,

    /// Run this script first
    #[arg(short = 'I', long, value_name = "FILE")]
    pub include: Vec<PathBuf>,

    /// Run the scripts, and save the state that they leave
    #[arg(long, value_name = "FILE", value_parser = snapshot_path, help_heading = "Snapshots")]
    #[arg(conflicts_with_all = ["snapshot", "print"])]
    pub snapshot_out: Option<PathBuf>,
    /// Start from a saved state
    #[arg(long, value_name = "FILE", help_heading = "Snapshots")]
    pub snapshot: Option<PathBuf>,

    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub timeout: Option<Duration>,
    /// Stop if scripts keep more than this much memory alive [default: 2048]
    #[arg(long, value_name = "MB", help_heading = "Limits")]
    pub max_heap: Option<NonZeroU32>,

    #[command(flatten, next_help_heading = "Debugging")]
    pub inspection: Inspection,

    #[command(flatten, next_help_heading = "Looking inside")]
    pub engine: Engine,
}

#[derive(Clone, clap::Args)]
pub struct Engine {
    /// End with a report of the hottest functions, and of what slowed them
    #[arg(long, conflicts_with = "snapshot_out")]
    pub explain: bool,
    /// Write a page that shows each function in every form, from source to machine code
    #[arg(long, value_name = "OUT.html", value_parser = page_path, conflicts_with = "snapshot_out")]
    pub explore: Option<PathBuf>,
    /// The highest tier used
    #[arg(long, default_value = "opt")]
    tier: Tier,
    /// Compile as early as possible, on the main thread
    #[arg(long)]
    eager: bool,
    /// Collect at every Nth allocation
    #[arg(long, value_name = "N")]
    gc_stress: Option<NonZeroU32>,
    /// Start with every fuse popped, as if a script had patched the library
    #[arg(long)]
    pop_fuses: bool,
    /// Fail every Nth guard
    #[arg(long, value_name = "N")]
    bailout_stress: Option<NonZeroU32>,
    /// Have a debugger pause, step and read variables at random, from this seed
    #[arg(long, value_name = "SEED", conflicts_with = "inspection")]
    pub debugger_stress: Option<u64>,
    /// Switch off a pass of the optimizer
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = unstable::pass_names())]
    disable_pass: Vec<String>,
    /// Print these forms of each function to standard error as it is compiled
    #[arg(long, value_name = "FORMS", value_delimiter = ',')]
    dump: Vec<Form>,
    /// Dump only the functions of this name
    #[arg(long, value_name = "FUNCTION")]
    filter: Option<String>,
    /// Print the collector's and the compilers' totals at the end
    #[arg(long)]
    pub stats: bool,
    /// Name generated code for `perf`, in /tmp/perf-PID.map
    #[arg(long)]
    perf_map: bool,
    /// Check the optimizer's work after each pass, and the collector's
    #[arg(long)]
    verify: bool,
    /// Have optimized code assert the types and ranges that were inferred, and trap if one is wrong
    #[arg(long)]
    check_inferences: bool,
    /// Never optimize the functions of these names
    #[arg(long, value_name = "FUNCTIONS", value_delimiter = ',')]
    no_opt: Vec<String>,
    /// Optimize only the first N times, and name the last function on standard error
    #[arg(long, value_name = "N")]
    opt_limit: Option<u32>,
    /// Add the globals `$262` and `$jit`
    #[arg(long)]
    pub test_hooks: bool,
    /// Serve `cargo xtask test262`
    #[arg(long, hide = true)]
    pub test_worker: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tier {
    Interp,
    Baseline,
    Opt,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    Bytecode,
    Cacheir,
    Mir,
    Lir,
    Asm,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above zero")
}

/// Otherwise `--explore app.js` would overwrite the script.
fn page_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    is_page
        .then(|| text.into())
        .ok_or("expected the page to write, whose name ends in .html, and then the script")
}

/// Otherwise `--snapshot-out setup.js` would overwrite the script.
fn snapshot_path(text: &str) -> Result<PathBuf, &'static str> {
    if [".js", ".mjs", ".cjs"].iter().any(|ending| text.to_lowercase().ends_with(ending)) {
        return Err("expected the snapshot to write, and then the script");
    }
    Ok(text.into())
}

impl Arguments {
    /// Starts the clock of `--timeout`, which covers any number of calls into the runtime, but no pause. Dropping the
    /// result stops it.
    pub fn deadline(&self, runtime: &Runtime) -> Option<Sender<()>> {
        let limit = self.timeout?;
        let interrupt = runtime.interrupt_handle();
        let (cancel, cancelled) = channel();
        let inspector = runtime.inspector().ok();
        let paused = move || inspector.as_ref().map_or(Duration::ZERO, Inspector::time_paused);
        let start = Instant::now();
        let paused_before = paused();
        std::thread::spawn(move || {
            let mut left = limit;
            while cancelled.recv_timeout(left) == Err(RecvTimeoutError::Timeout) {
                let used = start.elapsed().saturating_sub(paused() - paused_before);
                if used >= limit {
                    return interrupt.interrupt();
                }
                left = (limit - used).max(Duration::from_millis(1));
            }
        });
        Some(cancel)
    }

    pub fn has_program(&self) -> bool {
        self.eval.is_some() || self.print.is_some() || !self.operands.is_empty()
    }

    pub fn builder(&self) -> Builder {
        let mut builder = Runtime::builder().compact_when_idle().records_tuples(self.records_tuples);
        if let Some(megabytes) = self.max_heap {
            builder = builder.heap_limit((megabytes.get() as usize).saturating_mul(1 << 20));
        }
        // "C" and "POSIX" name no language.
        if let Some(tag) = system_locale().filter(|tag| unstable::is_language_tag(tag)) {
            builder = builder.locale(&tag);
        }
        if self.engine.explain {
            builder = builder.explain();
        }
        if self.inspection.is_wanted() || self.engine.debugger_stress.is_some() {
            builder = builder.debuggable();
        }
        let options = unstable::options(&mut builder);
        if self.engine.explore.is_some() {
            options.journal = Some(vm::journal::Detail::Listings);
        }
        options.gc_stress = self.engine.gc_stress.map(NonZeroU32::get);
        options.pops_fuses = self.engine.pop_fuses;
        options.jit = self.engine.jit_options();
        builder
    }
}

/// `sys_locale` would ask `LANGUAGE` first, which is only for translations.
fn system_locale() -> Option<String> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    match ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable) {
        Some(name) => name.split(['.', '@']).next().map(|tag| tag.replace('_', "-")),
        None => sys_locale::get_locale(),
    }
}

impl Engine {
    fn jit_options(&self) -> vm::JitOptions {
        let dump = |form: &Form| match form {
            Form::Bytecode => vm::Dump::BYTECODE,
            Form::Cacheir => vm::Dump::CACHEIR,
            Form::Mir => vm::Dump::MIR,
            Form::Lir => vm::Dump::LIR,
            Form::Asm => vm::Dump::ASM,
        };
        vm::JitOptions {
            tier: match self.tier {
                Tier::Interp => vm::Tier::Interpreter,
                Tier::Baseline => vm::Tier::Baseline,
                Tier::Opt => vm::Tier::Optimized,
            },
            eager: self.eager,
            bailout_stress: self.bailout_stress.map(NonZeroU32::get),
            disabled_passes: self.disable_pass.clone(),
            dump: self.dump.iter().map(dump).collect(),
            filter: self.filter.clone(),
            stats: self.stats,
            perf_map: self.perf_map,
            verify: self.verify,
            check_inferences: self.check_inferences,
            never_optimized: self.no_opt.clone(),
            opt_limit: self.opt_limit,
        }
    }
}
