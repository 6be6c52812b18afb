//! What a run of the fuzzer covered.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::Result;

/// The op tables, each with the total under which the engine counts the ops that it compiled.
const TABLES: [(&str, &str, &str); 2] =
    [("MIR", "mir-ops.yaml", "mirOps"), ("CacheIR", "crates/cacheir/ops.yaml", "cacheirOps")];

#[derive(Default)]
pub struct Tally {
    agreed: u64,
    optimized: u64,
    /// Those in which a speculation really failed.
    bailed_out: u64,
    recovered: u64,
    invalidated: u64,
    /// Those in which compaction moved a cell.
    compacted: u64,
    debugged: u64,
    pub too_slow: u64,
    pub failed: u64,
    /// The totals that were ever above zero.
    reached: BTreeSet<String>,
}

impl Tally {
    pub fn add_agreed(&mut self, mut totals: BTreeMap<String, u64>) {
        totals.retain(|_, total| *total > 0);
        let is_real = |name: &String| {
            name.strip_prefix("bailouts.")
                .is_some_and(|reason| !matches!(reason, "Stress" | "NeverRan" | "Debugger"))
        };
        self.agreed += 1;
        self.optimized += u64::from(totals.contains_key("optCompiles"));
        self.bailed_out += u64::from(totals.keys().any(is_real));
        self.recovered += u64::from(totals.contains_key("recovered"));
        self.invalidated += u64::from(totals.contains_key("invalidations"));
        self.compacted += u64::from(totals.contains_key("movedCells"));
        self.debugged += u64::from(totals.contains_key("bailouts.Debugger"));
        self.reached.extend(totals.into_keys());
    }

    /// Programs that all die early, as they do if the prelude throws, agree without testing anything.
    pub fn is_telling(&self) -> bool {
        self.optimized * 2 > self.agreed
    }

    /// One program in `programs_per_try` was run with compaction.
    pub fn has_compacted(&self, programs_per_try: u64) -> bool {
        self.compacted * programs_per_try * 2 > self.agreed
    }

    pub fn print(&self) {
        println!(
            "{} programs agreed, {} differed, {} were too slow to try",
            self.agreed, self.failed, self.too_slow
        );
        println!(
            "{} were optimized, {} failed a speculation, {} recovered a value, {} had code invalidated, {} had cells moved",
            self.optimized, self.bailed_out, self.recovered, self.invalidated, self.compacted
        );
        println!("{} left optimized code for a debugger", self.debugged);
    }

    pub fn print_uncompiled(&self) -> Result<()> {
        for (form, path, total) in TABLES {
            let table = fs::read_to_string(crate::root().join(path))?;
            let names = table.lines().filter_map(|line| line.trim().strip_prefix("- name: "));
            let missed: Vec<_> =
                names.filter(|name| !self.reached.contains(&format!("{total}.{name}"))).collect();
            println!(
                "{form} ops never compiled: {}",
                if missed.is_empty() { "none".into() } else { missed.join(", ") }
            );
        }
        Ok(())
    }
}
