//! `$jit`, through which tests see the compilers, and the totals that `--stats` prints.

use colobus::unstable::{self, vm};
use colobus::{Realm, Result};

pub const MEMBERS: &[vm::Member] =
    &[vm::Member::method("gc", 0, super::collect), vm::Member::method("stats", 0, stats)];

fn totals(cx: &vm::Cx) -> Vec<(&'static str, u64)> {
    let heap = cx.heap.stats();
    vec![
        ("allocatedBytes", heap.allocated_bytes),
        ("minorCollections", heap.minor_collections),
        ("majorCollections", heap.major_collections),
        ("totalPauseMicros", heap.total_pause.as_micros() as u64),
        ("longestPauseMicros", heap.longest_pause.as_micros() as u64),
    ]
}

fn stats(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    let stats = vm::Object::plain(cx);
    totals(cx).into_iter().try_for_each(|(name, total)| stats.create(cx, name, total.into()))?;
    Ok(stats.into())
}

pub fn print_stats(realm: &Realm) -> Result<()> {
    for (name, total) in unstable::enter(realm, |cx| Ok(totals(cx)))? {
        eprintln!("{name:<24}{total:>14}");
    }
    Ok(())
}

pub fn has_optimized(realm: &Realm) -> Result<bool> {
    unstable::enter(realm, |cx| {
        Ok(totals(cx).iter().any(|&(name, total)| name == "optCompiles" && total > 0))
    })
}
