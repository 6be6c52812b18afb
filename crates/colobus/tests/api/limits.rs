use std::time::Duration;

use colobus::{ErrorKind, Function, Global, Runtime};

use crate::{check, check_with};

fn limited(builder: colobus::Builder) -> Runtime {
    let js = builder.build().unwrap();
    js.install(Global::ALL).unwrap();
    js
}

fn assert_stops(js: &Runtime, code: &str, kind: ErrorKind) {
    let result = js.eval::<()>(&format!("try {{ {code} }} catch {{}}")).and_then(|()| js.run_until_idle());
    assert_eq!(result.map_err(|error| error.kind()), Err(kind), "{code}");
}

#[test]
fn the_time_limit_stops_anything() {
    let js = limited(Runtime::builder().time_limit(Duration::from_millis(50)));
    js.define("swallow", |callback: Function| callback.call::<()>(()).is_ok()).unwrap();
    for code in [
        "for (;;);",
        "for (;;) swallow(() => { for (;;); })",
        "(function again() { Promise.resolve().then(again) })()",
        "setInterval(() => {})",
        "setTimeout(() => {}, 1e9)",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
        "Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e9)",
        "new Set({ [Symbol.iterator]: () => ({ next: () => ({}) }) })",
        "new Uint8Array({ length: 2 ** 30 })",
        "var p = new Proxy({}, { getPrototypeOf: () => p }); p instanceof Object",
        "var s = new Set([0]); s.forEach(n => s.delete(n) && s.add(n + 1))",
    ] {
        assert_stops(&js, code, ErrorKind::TimeLimit);
    }
}

#[test]
fn the_heap_limit_counts_what_scripts_keep() {
    let js = limited(Runtime::builder().heap_limit(16 << 20));
    for step in [
        "all.push({})",
        "all.push(new ArrayBuffer(1e5))",
        "all.push(new SharedArrayBuffer(1e5))",
        "all.push(new TextEncoder().encode(text))",
        "all.push(new URL('a:' + text))",
        "map.set(map.size, 0)",
        "weak.set(all[all.length] = {}, 0)",
        "registry.register(all, 0)",
        "new WeakRef({})",
        "setTimeout(Object)",
        "queueMicrotask(Object)",
        "query.append(text, '')",
    ] {
        let state = "all = [], map = new Map(), weak = new WeakMap(), text = 'x'.repeat(1e4),
            registry = new FinalizationRegistry(Object), query = new URLSearchParams()";
        assert_stops(&js, &format!("(() => {{ for (const {state}; ; ) {step} }})()"), ErrorKind::HeapLimit);
        assert_eq!(
            js.eval::<usize>("Array.from({ length: 1e4 }, () => ({})).length").unwrap(),
            10_000,
            "{step}"
        );
    }
}

#[test]
fn another_thread_can_interrupt() {
    check(|js| {
        let handle = js.interrupt_handle();
        js.define("started", move || {
            _ = std::thread::spawn({
                let handle = handle.clone();
                move || handle.interrupt()
            })
        })?;
        assert_stops(&js, "started(); for (;;);", ErrorKind::Interrupted);
        assert_eq!(js.eval::<u8>("1 + 1")?, 2);
        Ok(())
    });
}

#[test]
fn the_stack_limit_is_catchable() {
    check_with(Runtime::builder().stack_limit(64 << 10), |js| {
        let depth: u32 = js.eval("var depth = 0; try { (function f() { depth++; f() })() } catch (e) { e instanceof RangeError && depth }")?;
        assert!((100..8192).contains(&depth), "{depth}");
        Ok(())
    });
}

#[test]
fn depth_is_safe_on_a_small_thread() {
    let run = || {
        let js = limited(Runtime::builder());
        js.define("through", |callback: Function| callback.call::<()>(())).unwrap();
        let chain = "let p = () => {}; for (let n = 0; n < 1e5; n++) p = new Proxy(p, {});";
        for code in
            ["p.a", "p.a = 1", "p()", "'a' in p", "Reflect.ownKeys(p)", "(function f() { through(f) })()"]
        {
            let error = js.eval::<()>(&format!("{{ {chain} {code} }}")).err();
            assert!(error.is_none_or(|error| error.name() == "RangeError"), "{code}");
        }
        js.eval::<()>("let list; for (let n = 0; n < 1e5; n++) list = { list }; structuredClone(list)")
            .unwrap();
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}
