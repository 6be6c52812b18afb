//! A process with many runtimes, which changes how each of them collects, and so is apart from the other tests.

use std::time::Duration;

use colobus::unstable::{self, vm};
use colobus::{Function, Result, Runtime};

const TENANT: &str = "
    var kept = [], batch = Array.from({ length: 50000 }, (_, n) => ({ n }));
    function total() { return kept.reduce((sum, item) => sum + item.n, 0); }
    for (let n = 0; n < 50000; n += 100) kept.push(batch[n]);
    for (let n = 0; n < 1000; n++) total();
    void (batch = null)";

fn is_prepared(js: &Runtime) -> Result<bool> {
    let function: Function = js.get("total")?;
    unstable::enter(js, |cx| {
        Ok(unstable::raw(cx, &function)?.to_object(cx)?.feedback().tier() != vm::Tier::Lazy)
    })
}

#[test]
fn an_idle_runtime_gives_up_its_code_and_its_garbage() -> Result<()> {
    let cores = std::thread::available_parallelism().unwrap().get();
    let crowd: Vec<_> =
        (0..600.max(cores * 9)).map(|_| Runtime::builder().heap_limit(8 << 20).build()).collect();
    let [idle, moved, busy] = [Runtime::new()?, Runtime::new()?, Runtime::new()?];
    for js in [&idle, &moved, &busy] {
        js.eval::<()>(TENANT)?;
    }
    let before = idle.usage().reserved_bytes;
    let moved = moved.into_portable().ok().unwrap();

    std::thread::sleep(Duration::from_millis(1100));
    for _ in 0..100 {
        assert_eq!(busy.call::<i32>("total", ())?, 12_475_000);
    }
    assert!(idle.usage().reserved_bytes < before * 2 / 3, "{before} and then {:?}", idle.usage());
    assert!(is_prepared(&busy)?);
    assert!(is_prepared(&moved.into_runtime())?);
    assert!(!is_prepared(&idle)?);
    assert_eq!(idle.call::<i32>("total", ())?, 12_475_000);
    drop(crowd);
    Ok(())
}
