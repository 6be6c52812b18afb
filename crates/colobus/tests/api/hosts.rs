use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use colobus::{Interceptor, Object, Realm, Result, Runtime, Sendable, Value};

use crate::{check, failure};

#[derive(Default)]
struct Settings(RefCell<BTreeMap<String, f64>>);

impl Interceptor for Settings {
    type Item = f64;

    fn get(&self, _: &Realm, name: &str) -> Result<Option<f64>> {
        Ok(self.0.borrow().get(name).copied())
    }

    fn set(&self, name: &str, value: Value) -> Result<bool> {
        self.0.borrow_mut().insert(name.into(), value.to()?);
        Ok(true)
    }

    fn keys(&self) -> Result<Vec<String>> {
        Ok(self.0.borrow().keys().cloned().collect())
    }
}

#[test]
fn the_host_intercepts_properties() {
    check(|js| {
        js.set("settings", Object::intercepted(&js, Settings::default())?)?;
        let code = "settings.b = 1; settings.a = settings.b + 1; [JSON.stringify(settings), 'a' in settings, settings.c, `${settings}`].join(' ')";
        assert_eq!(js.eval::<String>(code)?, r#"{"a":2,"b":1} true  [object Object]"#);
        assert!(failure::<()>(&js, "settings.a = 'x'").contains("expected a number"));
        assert!(failure::<()>(&js, "'use strict'; delete settings.a").starts_with("TypeError"));
        Ok(())
    });
}

#[cfg(feature = "web")]
#[test]
fn hooks_hear_the_console_and_the_debugger() {
    check(|js| {
        let heard = Rc::new(RefCell::new(Vec::new()));
        let messages = heard.clone();
        let stops = heard.clone();
        js.on_console(move |level, text| {
            messages.borrow_mut().push(format!("{} {text}", level == colobus::Level::Warn));
            Ok(())
        });
        js.on_debugger(move |stack| {
            stops.borrow_mut().extend(stack.iter().map(ToString::to_string));
            Ok(())
        });
        js.compile("a.js", "console.warn('%d%%', 5, [{}]);\nfunction f() { debugger }\nf()")?.run::<()>()?;
        assert_eq!(*heard.borrow(), ["true 5% [ {} ]", "f (a.js:2:16)", "a.js:3:1"]);
        Ok(())
    });
}

#[test]
fn realms_share_nothing() {
    check(|js| {
        js.eval::<()>("Array.prototype.extra = 1; var a = 1")?;
        let types = js
            .new_realm()?
            .eval::<String>("[typeof [].extra, typeof a, typeof console, typeof print].join()")?;
        assert_eq!(types, "undefined,undefined,undefined,undefined");
        Ok(())
    });
}

#[test]
fn only_a_runtime_with_no_ties_changes_thread() {
    check(|js| {
        js.define("double", Sendable(|n: u32| n * 2))?;
        js.eval::<()>("var hot = n => double(n) + 1; for (let n = 0; n < 3000; n++) hot(n)")?;
        let value: Value = js.eval("hot")?;
        let js = js.into_portable().err().expect("a value ties it");
        drop(value);
        let realm = (*js).clone();
        let js = js.into_portable().err().expect("a realm ties it");
        drop(realm);
        let portable = js.into_portable().ok().expect("nothing ties it");
        let run = || {
            portable
                .into_runtime()
                .eval::<u32>("let last; for (let n = 0; n < 3000; n++) last = hot(n); last")
        };
        assert_eq!(std::thread::spawn(run).join().unwrap()?, 5999);

        let js = Runtime::new()?;
        let shared = Rc::new(1);
        js.define("peek", move || *shared)?;
        assert!(js.into_portable().is_err());
        Ok(())
    });
}
