//! Limits and interrupts mean the same under each way of waiting.

use std::time::Duration;

use colobus::{ErrorKind, Function, Global, Promise, Result, Runtime};

use crate::{check, under_tokio};

type Wait = fn(&Runtime, Promise<()>) -> Result<()>;

const WAITS: [(&str, Wait); 4] = [
    ("wait", |_, promise| promise.wait()),
    ("await", |_, promise| under_tokio(promise.into_future())),
    ("run_until_idle", |js, _| js.run_until_idle()),
    ("idle", |js, _| under_tokio(js.idle())),
];

const LIMIT_MILLISECONDS: u64 = 400;

fn limited() -> Runtime {
    let js = Runtime::builder().time_limit(Duration::from_millis(LIMIT_MILLISECONDS)).build().unwrap();
    js.install(Global::ALL).unwrap();
    js.set("limit", LIMIT_MILLISECONDS).unwrap();
    js.define("later", |callback: Function| async move { callback.call::<()>(()) }).unwrap();
    let helpers = "var sleep = delay => new Promise(resolve => setTimeout(resolve, delay)), spins = 0;
        function spin() { spins++; for (const end = performance.now() + limit / 4; performance.now() < end; ); }";
    js.eval::<()>(helpers).unwrap();
    js
}

#[test]
fn running_time_adds_up_over_a_wait() {
    for step in ["await sleep(0); spin()", "await later(spin)", "await later(() => {}); spin()"] {
        for (name, wait) in WAITS {
            let js = limited();
            let promise =
                js.eval(&format!("(async () => {{ for (let n = 0; n < 20; n++) {{ {step} }} }})()"));
            assert_eq!(
                wait(&js, promise.unwrap()).unwrap_err().kind(),
                ErrorKind::TimeLimit,
                "{name}: {step}"
            );
            assert!(js.eval::<u8>("spins").unwrap() <= 5, "{name}: {step}");
        }
    }
}

#[test]
fn idle_time_is_free() {
    for (name, wait) in WAITS {
        let js = limited();
        let promise = js.eval("var done = false; sleep(limit * 1.5).then(() => done = true)").unwrap();
        wait(&js, promise).expect(name);
        assert!(js.eval::<bool>("done").unwrap(), "{name}");
    }
}

#[test]
fn each_wait_has_the_whole_limit() {
    let js = limited();
    let endless = js.eval::<Promise<()>>("(async () => { for (;;) { await sleep(0); spin() } })()").unwrap();
    assert_eq!(endless.wait().unwrap_err().kind(), ErrorKind::TimeLimit);
    assert_eq!(js.eval::<Promise<u8>>("sleep(0).then(() => 7)").unwrap().wait().unwrap(), 7);
}

#[test]
fn an_interrupt_ends_an_idle_wait() {
    for (name, wait) in WAITS {
        let js = limited();
        let promise = js.eval("sleep(1e9)").unwrap();
        let handle = js.interrupt_handle();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(20));
            handle.interrupt();
        });
        assert_eq!(wait(&js, promise).unwrap_err().kind(), ErrorKind::Interrupted, "{name}");
        js.run_until_idle().expect("the timer was dropped");
    }
}

#[test]
fn a_promise_that_a_limit_strands_gives_its_error() {
    for (name, wait) in &WAITS[..2] {
        let js = limited();
        let busy = js.new_realm().unwrap();
        busy.install(&[Global::Timers]).and_then(|()| busy.eval::<()>("setInterval(() => {}, 5)")).unwrap();
        let promise = js.eval("sleep(1e9)").unwrap();
        assert_eq!(js.eval::<()>("for (;;);").unwrap_err().kind(), ErrorKind::TimeLimit);
        assert_eq!(wait(&js, promise).unwrap_err().kind(), ErrorKind::TimeLimit, "{name}");
    }
}

#[test]
fn so_does_one_that_waits_for_such_a_promise() {
    for (name, wait) in &WAITS[..2] {
        let js = limited();
        let other = js.new_realm().unwrap();
        other.set("ready", js.eval::<colobus::Value>("var ready = sleep(1e9); ready").unwrap()).unwrap();
        let foreign = other.eval("(async () => { await ready })()").unwrap();
        assert_eq!(js.eval::<()>("for (;;);").unwrap_err().kind(), ErrorKind::TimeLimit);
        assert_eq!(wait(&js, foreign).unwrap_err().kind(), ErrorKind::TimeLimit, "{name}");
        for code in ["ready", "ready.then(x => x)", "Promise.all([sleep(1), ready])"] {
            assert_eq!(wait(&js, js.eval(code).unwrap()).unwrap_err().kind(), ErrorKind::TimeLimit, "{name}");
        }
    }
}

#[test]
fn a_promise_that_is_made_after_a_limit_can_be_settled_by_a_later_call() {
    let js = limited();
    assert!(js.eval::<()>("sleep(1e9); for (;;);").unwrap_err().is_limit());
    let promise: Promise<i32> =
        js.eval("new Promise(resolve => globalThis.finish = resolve).then(n => n + 1)").unwrap();
    let finish = async {
        tokio::time::sleep(Duration::from_millis(2)).await;
        js.eval::<()>("finish(1)").unwrap();
    };
    assert_eq!(under_tokio(async { tokio::join!(promise.into_future(), finish).0 }).unwrap(), 2);
}

#[test]
fn a_limit_wakes_those_who_await() {
    let js = limited();
    js.define("follow", |promise: Promise<()>| promise.into_future()).unwrap();
    let direct: Promise<()> = js.eval("sleep(1e9)").unwrap();
    let through_host: Promise<()> = js.eval("follow(sleep(1e9))").unwrap();
    let results = under_tokio(tokio::task::LocalSet::new().run_until(async {
        let waiters = [direct, through_host].map(|promise| tokio::task::spawn_local(promise.into_future()));
        tokio::time::sleep(Duration::from_millis(2)).await;
        assert!(js.eval::<()>("for (;;);").unwrap_err().is_limit());
        let [first, second] = waiters;
        [first.await.unwrap(), second.await.unwrap()]
    }));
    assert_eq!(results.map(|result| result.unwrap_err().kind()), [ErrorKind::TimeLimit; 2]);
}

#[test]
fn dropping_the_runtime_wakes_those_who_await() {
    check(|js| {
        let promise: Promise<()> = js.eval("new Promise(() => {})")?;
        let result = under_tokio(tokio::task::LocalSet::new().run_until(async {
            let waiter = tokio::task::spawn_local(promise.into_future());
            tokio::time::sleep(Duration::from_millis(2)).await;
            drop(js);
            waiter.await.unwrap()
        }));
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Misuse);
        Ok(())
    });
}
