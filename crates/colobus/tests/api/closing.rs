//! Closing a realm, and moving a runtime that has hooks.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc::channel;

use colobus::{ErrorKind, Function, Global, Promise, Runtime, Value};

use crate::{check, failure, install_globals, under_tokio};

#[test]
fn a_closed_realm_does_no_more_whatever_handles_are_left() {
    check(|js| {
        let plugin = js.new_realm()?;
        install_globals(&plugin)?;
        let calls = Rc::new(Cell::new(0));
        let counter = calls.clone();
        plugin.define("count", move || counter.update(|calls| calls + 1))?;
        plugin.define("later", || async {})?;
        let count: Function = plugin.get("count")?;
        let pending: Promise = plugin.eval("setInterval(count); later().then(count)")?;
        js.eval::<()>("setTimeout(() => { globalThis.fired = true })")?;

        plugin.close()?;
        plugin.close()?;
        js.run_until_idle()?;
        assert!(js.get::<bool>("fired")?);
        for error in [
            plugin.eval::<()>("count()").unwrap_err(),
            count.call::<()>(()).unwrap_err(),
            pending.wait().unwrap_err(),
            under_tokio(pending.into_future()).unwrap_err(),
        ] {
            assert_eq!((error.kind(), &*error.message()), (ErrorKind::Misuse, "The realm has been closed"));
        }
        assert_eq!(calls.get(), 0);
        Ok(())
    });
}

#[test]
fn a_closed_realm_stays_closed_for_others_that_keep_its_functions() {
    check(|js| {
        let plugin = js.new_realm()?;
        plugin.define("secret", || 1)?;
        js.set("borrowed", plugin.eval::<Value>("() => secret()")?)?;
        assert_eq!(js.eval::<u32>("borrowed()")?, 1);
        plugin.close()?;
        assert_eq!(failure::<()>(&js, "borrowed()"), "Error: The realm has been closed");
        drop(plugin);
        js.collect_garbage()?;
        assert_eq!(failure::<()>(&js, "borrowed()"), "Error: The realm has been closed");
        Ok(())
    });
}

#[test]
fn a_realm_that_filled_the_heap_can_be_closed() -> colobus::Result<()> {
    let js = Runtime::builder().heap_limit(8 << 20).build()?;
    let plugin = js.new_realm()?;
    for _ in 0..4 {
        let error = plugin.eval::<()>("for (var all; ; ) all = { all };").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::HeapLimit);
    }
    plugin.close()?;
    drop(plugin);
    assert_eq!(js.eval::<u32>("Array.from({ length: 1e5 }, () => ({})).length")?, 100_000);
    Ok(())
}

#[test]
fn a_first_or_a_running_realm_cannot_be_closed() {
    check(|js| {
        assert_eq!(js.close().unwrap_err().kind(), ErrorKind::Misuse);
        let plugin = js.new_realm()?;
        plugin.define("quit", |realm: colobus::Realm| realm.close())?;
        let error = plugin.eval::<()>("quit()").unwrap_err();
        assert_eq!(error.message(), "A realm cannot be closed while the runtime is running");
        assert_eq!(plugin.eval::<u32>("1")?, 1);
        Ok(())
    });
}

#[test]
fn sendable_hooks_move_with_their_runtime() -> colobus::Result<()> {
    let js = Runtime::new()?;
    js.install(&[Global::Console])?;
    js.on_console(|_, _| Ok(()));
    let js = js.into_portable().err().expect("the hook may not be Send");

    let (log, heard) = channel();
    let rejections = log.clone();
    js.on_console_sendable(move |_, text| log.send(text.to_owned()).map_err(colobus::Error::new));
    js.on_unhandled_rejection_sendable(move |error| {
        rejections.send(error.message()).map_err(colobus::Error::new)
    });
    let portable = js.into_portable().ok().expect("nothing ties it");
    let run = || portable.into_runtime().eval::<()>("console.log('hi'); void Promise.reject(Error('lost'))");
    std::thread::spawn(run).join().unwrap()?;
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), ["hi", "lost"]);
    Ok(())
}
