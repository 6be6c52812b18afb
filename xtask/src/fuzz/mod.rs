//! Differential fuzzing: writes programs that heat a function and then break what it assumed, and checks
//! that every tier, every stress mode and Node print what the interpreter prints.

mod compare;
mod grammar;
mod node;
mod shrink;
mod tally;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use crate::tools;
use compare::{Comparer, MODE_COUNT, Verdict};
use grammar::{Grammar, Tree};
use tally::Tally;

#[derive(clap::Args)]
pub struct Options {
    /// The first program's seed. The others follow it.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The number of programs.
    #[arg(long, short = 'n', default_value_t = 1000)]
    count: u64,
    /// Stop after this long.
    #[arg(long)]
    seconds: Option<u64>,
    /// Stop after this many failures.
    #[arg(long, default_value_t = 1, value_name = "N")]
    max_failures: u64,
    /// Print the programs instead of running them.
    #[arg(long)]
    print: bool,
    /// Compare only the tiers. Otherwise a current Node must be on PATH.
    #[arg(long)]
    no_node: bool,
    /// Give each program to one of the modes, by turns, and not to all. It is then about three times as quick.
    #[arg(long)]
    by_turns: bool,
    /// Compare only this one of our modes with the interpreter.
    #[arg(long, conflicts_with = "by_turns", value_parser = compare::MODES.map(|(name, _)| name))]
    mode: Option<String>,
    /// The engine to run, instead of building it.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// The number of programs run at once. By default, one per core.
    #[arg(long, short)]
    jobs: Option<NonZeroUsize>,
}

pub fn run(options: &Options) -> Result<()> {
    let path = crate::root().join("xtask/fuzz/grammar.txt");
    let grammar = Grammar::parse(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
    let seeds = options.seed..options.seed.saturating_add(options.count);
    if options.print {
        for seed in seeds {
            println!("// seed {seed}\n{}", grammar.spell(&grammar.generate(seed)));
        }
        return Ok(());
    }
    let node = if options.no_node { None } else { Some(node::find()?) };
    let binary = options.binary.clone().map_or_else(|| tools::build_shell("fast"), Ok)?;
    println!(
        "comparing with {}",
        node.as_ref().map_or("no other engine".into(), |node| node.display().to_string())
    );

    let next = AtomicU64::new(seeds.start);
    let tally = Mutex::new(Tally::default());
    let progress = ProgressBar::new(options.count);
    let tally = || tally.lock().expect("no thread panics");
    let deadline = options.seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let goes_on = || tally().failed < options.max_failures && deadline.is_none_or(|end| Instant::now() < end);
    let only_mode = compare::MODES.iter().position(|(name, _)| options.mode.as_deref() == Some(name));
    let work = || -> Result<()> {
        let mut comparer = Comparer::new(&binary, node.as_deref())?;
        while let Some(seed) =
            Some(next.fetch_add(1, Ordering::Relaxed)).filter(|seed| seeds.contains(seed) && goes_on())
        {
            let tree = grammar.generate(seed);
            let program = grammar.spell(&tree).to_string();
            let chosen = if options.by_turns { Some(seed as usize % MODE_COUNT) } else { only_mode };
            let is_due = |mode| mode >= MODE_COUNT || chosen.is_none_or(|chosen| chosen == mode);
            match comparer.compare(&program, is_due)? {
                Verdict::Agreed(totals) => tally().add_agreed(totals),
                Verdict::TooSlow => tally().too_slow += 1,
                Verdict::Differed { mode, how } => {
                    tally().failed += 1;
                    let report = save_failure(&grammar, &mut comparer, tree, seed, mode, how)?;
                    progress.suspend(|| println!("{report}"));
                }
            }
            progress.inc(1);
        }
        Ok(())
    };
    let jobs = options.jobs.map_or_else(thread::available_parallelism, Ok)?.get();
    thread::scope(|scope| {
        let threads: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("no thread panics"))
    })?;
    progress.finish_and_clear();
    tally().print();
    if only_mode.is_none() {
        tally().print_uncompiled()?;
    }
    ensure!(
        tally().failed == 0,
        "the modes disagree; run a saved program with `--records-tuples -I {}`",
        compare::prelude().display()
    );
    // The totals come from the modes that were left out.
    if only_mode.is_some() {
        return Ok(());
    }
    ensure!(tally().is_telling(), "most programs never reached the optimizer");
    let programs_per_try = if options.by_turns { MODE_COUNT as u64 } else { 1 };
    ensure!(tally().has_compacted(programs_per_try), "in most programs, compaction moved nothing");
    Ok(())
}

/// Shrinks a program on which a mode differs, writes it to the build folder, and gives what it wrote.
fn save_failure(
    grammar: &Grammar,
    comparer: &mut Comparer,
    tree: Tree,
    seed: u64,
    mode: Option<usize>,
    mut how: String,
) -> Result<String> {
    let small = shrink::shrink(grammar, tree, |program| {
        Ok(match comparer.compare(program, |index| Some(index) == mode)? {
            Verdict::Differed { mode: again, how: now } if again == mode => {
                how = now;
                true
            }
            _ => false,
        })
    })?;
    let (name, flags) = mode
        .map_or(("interp", "--tier=interp"), |mode| (comparer.modes[mode].name, comparer.modes[mode].flags));
    let folder = tools::target_dir().join("fuzz");
    let path = folder.join(format!("{seed}.js"));
    let text = format!(
        "// Seed {seed}, {name} {flags}: {}\n{}\n",
        how.replace('\n', "\n// "),
        grammar.spell(&small)
    );
    let text: String = text.split_inclusive('\n').filter(|line| !line.trim().is_empty()).collect();
    fs::create_dir_all(folder).and_then(|()| fs::write(&path, &text))?;
    Ok(format!("{}\n{text}", path.display()))
}
