//! Metering, collecting on demand, and what a long-lived runtime gives back.

use std::time::Duration;

use colobus::unstable::{self, vm};
use colobus::{ErrorKind, Function, Result, Runtime};

use crate::check;

const MEGABYTE: usize = 1 << 20;
const FILL: &str = "globalThis.kept = Array.from({ length: 500000 }, (_, n) => ({ n, more: [n] })); 0";

#[test]
fn usage_follows_what_is_alive() -> Result<()> {
    let js = Runtime::builder().meter_time().build()?;
    js.eval::<i32>(FILL)?;
    js.collect_garbage()?;
    let full = js.usage();
    assert!((30 * MEGABYTE..60 * MEGABYTE).contains(&full.live_bytes), "{full:?}");
    assert!(full.reserved_bytes >= full.live_bytes && full.allocated_bytes > 30 * MEGABYTE as u64);
    assert!(full.minor_collections > 0 && full.major_collections > 0);
    assert!(full.longest_pause > Duration::ZERO && full.total_pause >= full.longest_pause);

    js.eval::<i32>("kept.length = 0")?;
    js.collect_garbage()?;
    let empty = js.usage();
    assert!(empty.live_bytes < 8 * MEGABYTE, "{empty:?}");
    assert!(empty.script_time > full.script_time && full.script_time > Some(Duration::ZERO));
    assert_eq!(Runtime::new()?.usage().script_time, None);
    Ok(())
}

#[test]
fn a_host_collects_in_short_steps_and_the_pages_go_back() -> Result<()> {
    let js = Runtime::new()?;
    js.eval::<i32>(FILL)?;
    js.eval::<i32>("kept.length = 1000")?;
    let before = js.usage();
    let mut steps = 0;
    while !js.collect_for(Duration::ZERO)? {
        steps += 1;
        assert_eq!(js.eval::<i32>("kept[999].more[0]")?, 999);
    }
    let after = js.usage();
    assert!(steps > 10 && after.major_collections > before.major_collections);
    assert!(before.reserved_bytes > 30 * MEGABYTE && after.reserved_bytes < 12 * MEGABYTE, "{after:?}");
    assert!(js.collect_for(Duration::MAX)?);
    assert_eq!(js.usage().major_collections, after.major_collections);
    Ok(())
}

#[cfg(feature = "web")]
#[test]
fn a_runtime_that_waits_gives_its_garbage_back() -> Result<()> {
    let js = Runtime::new()?;
    crate::install_globals(&js)?;
    js.eval::<i32>(FILL)?;
    js.eval::<i32>("kept.length = 0")?;
    while js.usage().reserved_bytes > 12 * MEGABYTE {
        js.eval::<i32>("setTimeout(() => {}, 200)")?;
        js.run_until_idle()?;
    }
    assert!(js.usage().live_bytes < 12 * MEGABYTE);
    Ok(())
}

#[test]
fn one_call_can_have_lower_limits() -> Result<()> {
    let js = Runtime::new()?;
    let slow = js.with_time_limit(Duration::from_millis(20), || js.eval::<()>("for (;;);"));
    assert_eq!(slow.unwrap_err().kind(), ErrorKind::TimeLimit);
    let limit = js.usage().live_bytes + 8 * MEGABYTE;
    let greedy = js.with_heap_limit(limit, || js.eval::<i32>(FILL));
    assert_eq!(greedy.unwrap_err().kind(), ErrorKind::HeapLimit);
    js.eval::<()>("for (const end = Date.now() + 60; Date.now() < end; );")?;
    js.eval::<i32>(FILL)?;

    let small = Runtime::builder().heap_limit(8 * MEGABYTE).time_limit(Duration::from_millis(500)).build()?;
    let raised = small.with_time_limit(Duration::MAX, || small.eval::<()>("for (;;);"));
    assert_eq!(raised.unwrap_err().kind(), ErrorKind::TimeLimit);
    assert!(small.with_heap_limit(usize::MAX, || small.eval::<i32>(FILL)).unwrap_err().is_limit());
    Ok(())
}

#[test]
fn hot_code_does_not_keep_a_dead_class() -> Result<()> {
    let js = Runtime::new()?;
    js.eval::<()>(
        "function total(items) { let sum = 0; for (const item of items) sum += item.size(); return sum; }
        function plugin() {
            const ballast = new Array(1e6).fill(0);
            class Item { size() { return ballast.length; } }
            for (let turn = 0; turn < 100000; turn++) total([new Item()]);
            globalThis.watched = new WeakRef(Item);
        }
        void [0].forEach(plugin)",
    )?;
    js.eval::<()>("plugin = undefined")?;
    js.collect_garbage()?;
    assert!(js.eval::<bool>("watched.deref() === undefined")?);
    assert_eq!(js.eval::<i32>("total([{ size: () => 3 }])")?, 3);
    Ok(())
}

fn tick(js: &Runtime) -> Result<()> {
    unstable::enter(js, |cx| {
        cx.aging.request_tick();
        Ok(())
    })
}

/// Its tier, and whether it has bytecode.
fn state_of(js: &Runtime, name: &str) -> Result<(vm::Tier, bool)> {
    let function: Function = js.get(name)?;
    unstable::enter(js, |cx| {
        let feedback = unstable::raw(cx, &function)?.to_object(cx)?.feedback();
        Ok((feedback.tier(), feedback.get_function().compiled().is_some()))
    })
}

#[test]
fn a_function_that_has_not_run_for_long_is_as_if_it_never_had() {
    check(|js| {
        js.eval::<()>(
            "const tag = (strings) => strings;
            function busy(n) { return helper(n) + 1; }
            function helper(n) { return n * 2; }
            function idle(n) { return n < 0 ? new Error() : n === 0 ? tag`a` : n; }
            function* counter() { for (let n = 0; ; n++) yield n; }
            var template = idle(0), counting = counter();
            for (let n = 1; n < 200000; n++) busy(idle(n));
            void counting.next()",
        )?;
        js.eval::<()>("var error = idle(-1)")?;
        for _ in 0..8 {
            js.call::<i32>("busy", (1,))?;
            tick(&js)?;
            if state_of(&js, "idle")?.0 == vm::Tier::Lazy {
                js.collect_garbage()?;
            }
        }
        tick(&js)?;
        assert_eq!(state_of(&js, "idle")?.0, vm::Tier::Lazy);
        // On a busy machine, a job in the pool may still hold the bytecode.
        for _ in 0..3000 {
            if !state_of(&js, "idle")?.1 {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            js.call::<i32>("busy", (1,))?;
            js.collect_garbage()?;
            tick(&js)?;
        }
        assert_eq!(state_of(&js, "idle")?, (vm::Tier::Lazy, false));
        assert!(js.eval::<String>("error.stack")?.contains("at idle (<eval>:4:47)"));
        assert!(js.eval::<bool>("idle(0) === template && counting.next().value === 1 && busy(2) === 5")?);
        Ok(())
    });
}

#[test]
fn a_function_that_runs_between_ticks_keeps_its_code() -> Result<()> {
    let js = Runtime::new()?;
    js.eval::<()>("function helper(n) { return n * 2; } function busy(n) { return helper(n) + 1; }")?;
    let busy: Function = js.get("busy")?;
    let top = if js.has_jit() { vm::Tier::Optimized } else { vm::Tier::Interpreter };
    while state_of(&js, "busy")?.0 != top {
        busy.call::<i32>((1,))?;
    }
    for _ in 0..10 {
        tick(&js)?;
        assert_eq!(busy.call::<i32>((2,))?, 5);
        assert_eq!(state_of(&js, "busy")?, (top, true));
        assert_ne!(state_of(&js, "helper")?.0, vm::Tier::Lazy);
    }
    Ok(())
}

#[test]
fn runtimes_share_the_bytecode_of_a_script() -> Result<()> {
    let code = format!("function shared() {{ return globalThis.own; }} // {}", "padding ".repeat(200));
    let [first, second, other] = [Runtime::new()?, Runtime::new()?, Runtime::new()?];
    first.compile("shared.js", &code)?.run::<()>()?;
    second.compile("shared.js", &code)?.run::<()>()?;
    other.compile("other.js", &code)?.run::<()>()?;
    assert_eq!(first.eval::<i32>("own = 1; shared()")?, 1);
    assert_eq!(state_of(&second, "shared")?, (vm::Tier::Lazy, true));
    assert_eq!(state_of(&other, "shared")?, (vm::Tier::Lazy, false));
    drop(first);
    assert_eq!(second.eval::<i32>("own = 2; shared()")?, 2);
    Ok(())
}

#[test]
fn runtimes_share_the_baseline_code_of_a_script() -> Result<()> {
    let code = format!("function warm() {{ return globalThis.own + 1; }} // {}", "padding ".repeat(200));
    let run = |own: i32| -> Result<(Runtime, bool)> {
        let js = Runtime::new()?;
        js.compile("warm.js", &code)?.run::<()>()?;
        js.set("own", own)?;
        for _ in 0..100 {
            assert_eq!(js.call::<i32>("warm", ())?, own + 1);
        }
        assert_eq!(state_of(&js, "warm")?.0 == vm::Tier::Baseline, js.has_jit());
        let totals = unstable::enter(&js, |cx| Ok(cx.jit().map(|jit| jit.totals(cx)).unwrap_or_default()))?;
        let has_compiled = totals.iter().any(|(name, count)| name == "baselineCompiles" && *count > 0);
        Ok((js, has_compiled))
    };
    let (first, _) = run(1)?;
    let (second, has_compiled) = run(2)?;
    assert_eq!(has_compiled, second.has_jit());
    std::thread::scope(|scope| assert!(!scope.spawn(|| run(3).unwrap().1).join().unwrap()));
    drop(second);
    assert_eq!(run(4)?.1, first.has_jit());
    Ok(())
}

#[test]
fn garbage_lets_a_large_heap_pass_its_limit_by_a_third_at_most() -> Result<()> {
    let js = Runtime::builder().heap_limit(512 * MEGABYTE).build()?;
    js.eval::<()>(
        "const megabyte = () => new ArrayBuffer(1 << 20), kept = Array.from({ length: 450 }, megabyte);
         for (let i = 0; i < 4000; i++) kept[i % 450] = megabyte();",
    )?;
    let error = js.eval::<()>("for (;;) kept.push(megabyte())").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::HeapLimit);
    js.eval::<()>("kept.fill(0)")?;
    let count = js.eval::<usize>("kept.length")?;
    assert!((500..=512 * 4 / 3).contains(&count), "{count}");
    Ok(())
}
