//! What happens to one realm's work does not happen to another's.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use colobus::{ErrorKind, Function, Promise, Realm, Result, Runtime, Value};

use crate::{check, install_globals, under_tokio};

fn realm_of(js: &Runtime) -> Result<Realm> {
    let realm = js.new_realm()?;
    install_globals(&realm)?;
    Ok(realm)
}

/// Runs `test` under each limit, with a statement that reaches it.
fn under_each_limit(test: impl Fn(&Runtime, &str, ErrorKind) -> Result<()>) {
    let timed = Runtime::builder().time_limit(Duration::from_millis(400)).build().unwrap();
    test(&timed, "for (;;);", ErrorKind::TimeLimit).unwrap();
    let small = Runtime::builder().heap_limit(8 << 20).build().unwrap();
    test(&small, "for (const all = []; ; ) all.push({});", ErrorKind::HeapLimit).unwrap();
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_limit_drops_only_its_own_realms_work() {
    under_each_limit(|js, greed, kind| {
        let (good, bad) = (realm_of(js)?, realm_of(js)?);
        let work = "var log = [], cell = new Int32Array(new SharedArrayBuffer(4));
            setTimeout(() => log.push('timer'));
            queueMicrotask(() => log.push('job'));
            Atomics.waitAsync(cell, 0, 0, 1).value.then(() => log.push('wait'));";
        // A script that throws leaves its jobs in the queue.
        assert_eq!(good.eval::<()>(&format!("{work} throw 0")).unwrap_err().kind(), ErrorKind::Thrown);
        assert_eq!(bad.eval::<()>(&format!("{work} Promise.reject(); {greed}")).unwrap_err().kind(), kind);
        js.run_until_idle()?;
        assert_eq!(good.eval::<String>("log.sort().join()")?, "job,timer,wait");
        assert_eq!(bad.eval::<String>("log.join()")?, "");
        Ok(())
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_wait_outlasts_another_realms_limit() {
    let waits: [fn(Promise<u8>) -> Result<u8>; 2] = [|it| it.wait(), |it| under_tokio(it.into_future())];
    for wait in waits {
        under_each_limit(|js, greed, kind| {
            let (good, bad) = (realm_of(js)?, realm_of(js)?);
            bad.eval::<()>(&format!("setTimeout(() => {{ {greed} }})"))?;
            assert_eq!(wait(good.eval("new Promise(resolve => setTimeout(resolve, 2, 7))")?)?, 7);
            assert_eq!(
                js.run_until_idle().unwrap_err().kind(),
                kind,
                "the error is kept for a wait on everything"
            );
            js.run_until_idle()
        });
    }
}

#[test]
fn a_job_belongs_to_the_realm_of_its_handler() {
    under_each_limit(|js, greed, kind| {
        let (good, bad) = (realm_of(js)?, realm_of(js)?);
        good.set(
            "shared",
            bad.eval::<Value>("var { promise, resolve } = Promise.withResolvers(); promise")?,
        )?;
        good.eval::<()>(
            "var heard = 0; shared.then(value => heard += value); (async () => { await shared; heard++ })()",
        )?;
        assert_eq!(bad.eval::<()>(&format!("resolve(6); {greed}")).unwrap_err().kind(), kind);
        js.run_until_idle()?;
        assert_eq!(good.eval::<u8>("heard")?, 7);
        Ok(())
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_realm_cannot_clear_anothers_timer() {
    check(|js| {
        let id: u32 = js.eval("var fired = false; setTimeout(() => fired = true)")?;
        realm_of(&js)?.call::<()>("clearTimeout", (id,))?;
        js.run_until_idle()?;
        assert!(js.eval::<bool>("fired")?);
        Ok(())
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_dropped_realm_stops() {
    for code in [
        "setInterval(tick)",
        "setInterval(() => { tick(); pause() })",
        "(async () => { for (;;) { await pause(); tick() } })()",
        "Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0).value.then(tick)",
    ] {
        check(|js| {
            let realm = realm_of(&js)?;
            let ticks = Rc::new(Cell::new(0));
            let counted = ticks.clone();
            realm.define("tick", move || counted.set(counted.get() + 1))?;
            realm.define("pause", || async {})?;
            realm.eval::<()>(code)?;
            js.eval::<Promise>("new Promise(resolve => setTimeout(resolve, 3))")?.wait()?;
            drop(realm);
            let before = ticks.get();
            js.run_until_idle()?;
            assert_eq!(ticks.get(), before, "{code}");
            Ok(())
        });
    }
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_handle_keeps_its_realm_going() {
    check(|js| {
        let start: Function =
            realm_of(&js)?.eval("() => new Promise(resolve => setTimeout(resolve, 1, 7))")?;
        let promise: Promise<u8> = start.call(())?;
        drop(start);
        assert_eq!(promise.wait()?, 7);
        Ok(())
    });
}
