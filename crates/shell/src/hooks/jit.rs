//! `$jit`, through which tests see the compilers, and the totals that `--stats` prints.

use colobus::unstable::{self, vm};
use colobus::{Realm, Result};

pub const MEMBERS: &[vm::Member] = &[
    vm::Member::method("gc", 0, super::collect),
    vm::Member::method("compact", 0, |cx, _| {
        cx.compact();
        Ok(vm::Value::UNDEFINED)
    }),
    vm::Member::method("stats", 0, stats),
    vm::Member::method("tier", 0, tier),
    vm::Member::method("bailout", 0, bailout),
];

fn totals(cx: &vm::Cx) -> Vec<(String, u64)> {
    let heap = cx.heap.stats();
    let collector = [
        ("allocatedBytes", heap.allocated_bytes),
        ("minorCollections", heap.minor_collections),
        ("majorCollections", heap.major_collections),
        ("totalPauseMicros", heap.total_pause.as_micros() as u64),
        ("longestPauseMicros", heap.longest_pause.as_micros() as u64),
    ];
    let idle = || vm::JIT_TOTALS.map(|name| (name.into(), 0)).into();
    let compilers: Vec<_> = cx.jit().map_or_else(idle, |jit| jit.totals(cx));
    collector.into_iter().map(|(name, total)| (name.into(), total)).chain(compilers).collect()
}

fn tier(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    let name = match cx.calling_tier() {
        vm::Tier::Optimized => "opt",
        vm::Tier::Baseline => "baseline",
        _ => "interp",
    };
    Ok(vm::JsString::from_utf8(cx, name).into())
}

fn bailout(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    cx.jit().inspect(|jit| jit.bail_out_caller(cx));
    Ok(vm::Value::UNDEFINED)
}

fn stats(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    let stats = vm::Object::plain(cx);
    totals(cx).into_iter().try_for_each(|(name, total)| stats.create(cx, name.as_str(), total.into()))?;
    Ok(stats.into())
}

pub fn print_stats(realm: &Realm) -> Result<()> {
    for (name, total) in totals_of(realm)? {
        eprintln!("{name:<32}{total:>14}");
    }
    Ok(())
}

pub fn totals_of(realm: &Realm) -> Result<Vec<(String, u64)>> {
    unstable::enter(realm, |cx| Ok(totals(cx)))
}
