//! Rejections that nothing handles.

use colobus::{Error, ErrorKind, Object, Promise, Serde, Value};

use crate::{check, failure, under_tokio};

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn an_unhandled_rejection_is_an_error() {
    check(|js| {
        assert_eq!(failure::<()>(&js, "Promise.reject(new RangeError('lost'))"), "RangeError: lost");
        assert_eq!(failure::<u8>(&js, "(async () => { await 0; throw 'late' })(); 1"), "late");
        js.eval::<()>("const early = Promise.reject(); Promise.resolve().then(() => early.catch(() => {}))")?;

        js.eval::<()>("setTimeout(async () => { throw 'in a timer' })")?;
        let error = js.run_until_idle().unwrap_err();
        assert_eq!((error.kind(), &*error.message()), (ErrorKind::Thrown, "in a timer"));

        js.define("fail", || async { Err::<(), _>(Error::new("offline")) })?;
        js.eval::<()>("fail()")?;
        assert_eq!(under_tokio(js.idle()).unwrap_err().message(), "offline");
        js.run_until_idle()
    });
}

#[test]
fn further_rejections_go_to_waits_and_not_to_the_next_call() {
    check(|js| {
        assert_eq!(failure::<()>(&js, "Promise.reject('a'); Promise.reject('b'); Promise.reject('c')"), "a");
        assert_eq!(js.eval::<u8>("1 + 1")?, 2);
        assert_eq!(js.run_until_idle().unwrap_err().message(), "b");
        assert_eq!(js.run_until_idle().unwrap_err().message(), "c");
        js.run_until_idle()
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn a_promise_that_the_host_was_given_is_handled() {
    check(|js| {
        let value: Value = js.eval("Promise.reject('a')")?;
        let object: Object = js.eval("new Promise((_, reject) => setTimeout(reject, 1, 'b'))")?;
        let nested: Vec<Option<Promise>> = js.eval("[Promise.reject('c')]")?;
        let spawned = Promise::<Value>::spawn(&js, async { Err::<(), _>(Error::new("d")) })?;
        js.define("take", |_: Value| ())?;
        js.eval::<()>("take(Promise.reject())")?;
        js.run_until_idle()?;
        let promises = [value.to()?, object.to()?, nested[0].clone().unwrap(), spawned];
        assert_eq!(promises.map(|it: Promise| it.wait().unwrap_err().message()), ["a", "b", "c", "d"]);
        // Nothing of this one reaches the host.
        assert_eq!(failure::<Serde<serde_json::Value>>(&js, "[Promise.reject('e')]"), "e");
        Ok(())
    });
}

#[test]
fn a_hook_replaces_the_default() {
    check(|js| {
        js.on_unhandled_rejection(|_| Ok(()));
        js.eval::<()>("Promise.reject()")?;
        js.on_unhandled_rejection(|error| Err(Error::new(format!("heard {error}"))));
        assert_eq!(failure::<Value>(&js, "Promise.reject('it')"), "Error: heard it");
        Ok(())
    });
}

#[test]
fn a_rejection_does_not_fail_a_call_in_another_realm() {
    check(|js| {
        let other = js.new_realm()?;
        assert_eq!(failure::<()>(&js, "Promise.reject('secret'); throw 'thrown'"), "thrown");
        assert_eq!(other.eval::<u8>("2")?, 2);
        assert_eq!(js.run_until_idle().unwrap_err().message(), "secret");
        js.run_until_idle()
    });
}
