use std::error::Error as _;
use std::panic::{AssertUnwindSafe, catch_unwind};

use colobus::{Error, ErrorKind, Function, Value};

use crate::check;

#[test]
fn an_error_has_its_place_stack_and_cause() {
    check(|js| {
        let code =
            "function save() {\n  throw new RangeError('full', { cause: new Error('disk') });\n}\nsave();";
        let error = js.compile("app.js", code)?.run::<()>().unwrap_err();
        assert_eq!(
            (error.kind(), error.name(), &*error.message()),
            (ErrorKind::Thrown, "RangeError", "full")
        );
        assert_eq!(error.location().unwrap().to_string(), "app.js:2:9");
        assert_eq!(error.stack().iter().map(|frame| frame.function()).collect::<Vec<_>>(), ["save", ""]);
        assert_eq!(error.source().unwrap().to_string(), "Error: disk");
        Ok(())
    });
}

#[test]
fn errors_cross_host_functions() {
    check(|js| {
        js.define("through", |callback: Function| callback.call::<Value>(()))?;
        assert!(js.eval::<bool>(
            "var e = {}; try { through(() => { throw e }) } catch (caught) { caught === e }"
        )?);
        js.define("parse", |text: String| text.parse::<u8>())?;
        assert_eq!(
            js.eval::<String>("try { parse('x') } catch (e) { e.message }")?,
            "invalid digit found in string"
        );
        js.define("refuse", || Err::<(), _>(Error::named("RangeError", "no")))?;
        assert!(js.eval::<bool>("try { refuse() } catch (e) { e instanceof RangeError }")?);
        Ok(())
    });
}

#[test]
fn a_panic_reaches_the_caller_and_runs_no_finally() {
    check(|js| {
        js.define("any", |n: u32| assert!(n < 5000, "too many"))?;
        js.define("numeric", |n: f64| if n < 5000.0 { n } else { panic!("too many") })?;
        for name in ["any", "numeric"] {
            let code = format!(
                "var cleaned = false; try {{ for (let n = 0; ; n++) {name}(n) }} finally {{ cleaned = true }}"
            );
            let panic = catch_unwind(AssertUnwindSafe(|| js.eval::<()>(&code))).unwrap_err();
            assert_eq!(panic.downcast_ref::<&str>(), Some(&"too many"));
            assert!(!js.eval::<bool>("for (let n = 0; n < 9; n++); cleaned")?);
        }
        Ok(())
    });
}

#[test]
fn unhandled_rejections_reach_the_hook() {
    check(|js| {
        js.on_unhandled_rejection(Err);
        js.eval::<()>("Promise.reject(1).catch(() => {})")?;
        assert_eq!(js.eval::<()>("Promise.reject(new Error('lost')); 0").unwrap_err().message(), "lost");
        Ok(())
    });
}

#[test]
fn a_limits_error_has_the_stack_where_the_script_was_stopped() -> colobus::Result<()> {
    let code = "function spin() {\n  for (const all = []; ; ) if (grows) all.push([all]);\n}
        class Job { constructor() { spin(); } }
        function start(it) { grows = it; [1].forEach(() => new Job()); }";
    let builder = colobus::Runtime::builder;
    let cases = [
        (builder().time_limit(std::time::Duration::from_millis(200)), false, ErrorKind::TimeLimit),
        (builder().heap_limit(8 << 20), true, ErrorKind::HeapLimit),
    ];
    for (builder, grows, kind) in cases {
        let js = builder.build()?;
        js.compile("job.js", code)?.run::<()>()?;
        let error = js.call::<()>("start", (grows,)).unwrap_err();
        assert_eq!(error.kind(), kind);
        let frames =
            error.stack().iter().filter_map(|frame| Some((frame.function(), frame.location()?.line())));
        assert_eq!(frames.collect::<Vec<_>>(), [("spin", 2), ("Job", 4), ("", 5), ("start", 5)]);
        assert!(format!("{error:#}").contains("\n    at new Job (job.js:4:37)\n"), "{error:#}");
    }
    Ok(())
}
