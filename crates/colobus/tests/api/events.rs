use std::time::Duration;

use colobus::{Error, ErrorKind, Function, Promise, Result};

use crate::{check, under_tokio};

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn timers_fire_in_order_with_jobs_between() {
    check(|js| {
        js.eval::<()>(
            "var log = [], ticks = 0;
             setTimeout((word) => { log.push(word); queueMicrotask(() => log.push('job')) }, 1, 'first');
             setTimeout(() => log.push('second'), 1);
             setTimeout(() => log.push('late'), 8);
             clearTimeout(setTimeout(() => log.push('never')));
             const id = setInterval(() => ++ticks === 3 && clearInterval(id), 1);",
        )?;
        js.run_until_idle()?;
        assert_eq!(js.eval::<String>("`${log} ${ticks}`")?, "first,job,second,late 3");
        Ok(())
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_delay_counts_from_when_the_timer_is_set() {
    check(|js| {
        let code = "setTimeout(() => {});
            for (const end = performance.now() + 60; performance.now() < end; );
            const start = performance.now();
            new Promise(resolve => setTimeout(() => resolve(Math.round(performance.now() - start)), 50))";
        let waited = js.eval::<Promise<u32>>(code)?.wait()?;
        assert!(waited >= 50, "{waited}");
        Ok(())
    });
}

#[test]
fn a_promise_that_cannot_settle_is_an_error() {
    check(|js| {
        assert_eq!(
            js.eval::<Promise>("new Promise(() => {})")?.wait().unwrap_err().kind(),
            ErrorKind::Misuse
        );
        js.on_unhandled_rejection(Err);
        let rejected: Promise = js.eval("Promise.reject(new Error('no'))")?;
        assert_eq!(rejected.wait().unwrap_err().message(), "no");
        Ok(())
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn rust_and_scripts_await_each_other() {
    check(|js| {
        js.define("twice", |step: Function| async move {
            tokio::time::sleep(Duration::from_millis(1)).await;
            let once = step.call::<Promise<u32>>((1,))?.await?;
            step.call::<Promise<u32>>((once,))?.await
        })?;
        js.define("fail", || async { Err::<(), _>(Error::new("offline")) })?;
        let slow: Promise<u32> =
            js.eval("twice(n => new Promise(resolve => setTimeout(resolve, 2, n * 3)))")?;
        let failed: Promise<String> = js.eval("fail().catch(error => error.message)")?;
        let (slow, failed, idle) =
            under_tokio(async { tokio::join!(slow.into_future(), failed.into_future(), js.idle()) });
        assert_eq!((slow?, &*failed?), (9, "offline"));
        idle
    });
}

#[test]
fn one_task_can_settle_what_another_awaits() {
    check(|js| {
        let promise: Promise<u8> = js.eval("var pending = Promise.withResolvers(); pending.promise")?;
        let value = under_tokio(tokio::task::LocalSet::new().run_until(async {
            let waiter = tokio::task::spawn_local(promise.into_future());
            tokio::time::sleep(Duration::from_millis(2)).await;
            js.eval::<()>("pending.resolve(7)")?;
            waiter.await.unwrap() as Result<u8>
        }));
        assert_eq!(value?, 7);
        Ok(())
    });
}
