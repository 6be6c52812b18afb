//! `$jit`, through which tests see the compilers, and the totals that `--stats` prints.

use std::io::{self, Write};

use colobus::unstable::{self, vm};
use colobus::{Realm, Result};

pub const MEMBERS: &[vm::Member] = &[
    vm::Member::method("gc", 0, super::collect),
    vm::Member::method("compact", 0, |cx, _| {
        cx.compact();
        Ok(vm::Value::UNDEFINED)
    }),
    vm::Member::method("address", 1, address),
    vm::Member::method("watches", 1, watches),
    vm::Member::method("settings", 0, settings),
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
        ("blindCollections", heap.blind_collections),
        ("majorSteps", heap.major_steps),
        ("promotedBytes", heap.promoted_bytes),
        ("helpedCells", heap.helped_cells),
        ("heldBytes", cx.heap.held_bytes() as u64),
        ("movedCells", heap.moved_cells),
        ("totalPauseMicros", heap.total_pause.as_micros() as u64),
        ("longestPauseMicros", heap.longest_pause.as_micros() as u64),
    ];
    let idle = || vm::JIT_TOTALS.map(|name| (name.into(), 0)).into();
    let compilers: Vec<_> = cx.jit().map_or_else(idle, |jit| jit.totals(cx));
    collector.into_iter().map(|(name, total)| (name.into(), total)).chain(compilers).collect()
}

fn name_of(cx: &vm::Cx, tier: vm::Tier) -> vm::Value {
    let name = match tier {
        vm::Tier::Optimized => "opt",
        vm::Tier::Baseline => "baseline",
        _ => "interp",
    };
    vm::JsString::from_utf8(cx, name).into()
}

fn tier(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    Ok(name_of(cx, cx.calling_tier()))
}

/// Where an object is, so that a test can tell that it has moved.
fn address(cx: &vm::Cx, args: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    Ok(vm::Value::from(args.get(0).to_object(cx)?).bits().into())
}

/// How many keys of an object are watched.
fn watches(cx: &vm::Cx, args: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    Ok((args.get(0).to_object(cx)?.shape(cx).watch_count() as u64).into())
}

/// What a test can expect of the compilers in this run.
fn settings(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    let options = &cx.options.jit;
    let top = if cx.jit().is_some() { options.tier } else { vm::Tier::Interpreter };
    let settings = vm::Object::plain(cx);
    settings.create(cx, "topTier", name_of(cx, top))?;
    settings.create(cx, "hasBailoutStress", options.bailout_stress.is_some().into())?;
    settings.create(cx, "hasVectors", cx.jit().is_some_and(|jit| jit.has_vectors()).into())?;
    settings.create(cx, "popsFuses", cx.options.pops_fuses.into())?;
    settings.create(cx, "hasGcStress", cx.options.gc_stress.is_some().into())?;
    Ok(settings.into())
}

fn bailout(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    if let Some(jit) = cx.jit() {
        jit.bail_out_caller(cx);
    }
    Ok(vm::Value::UNDEFINED)
}

fn stats(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    let stats = vm::Object::plain(cx);
    for (name, total) in totals(cx) {
        stats.create(cx, name.as_str(), total.into())?;
    }
    Ok(stats.into())
}

pub fn print_stats(realm: &Realm) -> Result<()> {
    for (name, total) in totals_of(realm)? {
        writeln!(io::stderr(), "{name:<32}{total:>14}")?;
    }
    Ok(())
}

pub fn totals_of(realm: &Realm) -> Result<Vec<(String, u64)>> {
    unstable::enter(realm, |cx| Ok(totals(cx)))
}
