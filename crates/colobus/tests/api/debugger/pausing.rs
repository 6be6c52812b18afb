use std::time::Duration;

use colobus::Runtime;
use serde_json::json;

use super::{builders, debug, debug_in, total};

const CALLS: &str = "function inner(a) {
  const twice = a * 2;
  return twice;
}
function outer(b) {
  let first = inner(b);
  first += inner(inner(1));
  return first;
}
for (let i = 0; i < 100; i++) outer(i);
debugger;
result = outer(5);
result += '!';";

#[test]
fn steps_go_in_over_and_out() {
    let result = debug(
        CALLS,
        |_| (),
        |client| {
            assert_eq!(client.paused(), ":11");
            assert_eq!(client.go("stepOver"), ":12");
            assert_eq!(client.go("stepInto"), "outer:6 :12");
            assert_eq!(client.go("stepOver"), "outer:7 :12");
            assert_eq!(client.go("stepInto"), "inner:2 outer:7 :12");
            assert_eq!(client.go("stepOut"), "outer:7 :12");
            assert_eq!(client.go("stepInto"), "inner:2 outer:7 :12");
            assert_eq!(client.go("stepOver"), "inner:3 outer:7 :12");
            assert_eq!(client.go("stepOver"), "inner:3 outer:7 :12");
            assert_eq!(client.pause["callFrames"][0]["returnValue"]["value"], 4);
            assert_eq!(client.go("stepOver"), "outer:8 :12");
            assert_eq!(client.go("stepOut"), ":13");
        },
    );
    assert_eq!(result, "14!");
}

#[test]
fn a_breakpoint_moves_to_the_next_statement_and_obeys_its_condition() {
    let result = debug(
        CALLS,
        |client| assert_eq!(client.break_at(1, "a === 77")["locations"], json!([])),
        |client| {
            assert_eq!(client.event("Debugger.breakpointResolved")["location"]["lineNumber"], 1);
            assert_eq!(client.paused(), "inner:2 outer:6 :10");
            assert_eq!(client.pause["hitBreakpoints"].as_array().unwrap().len(), 1);
            assert_eq!(client.scopes(2), "block(i=77)");
            let script = client.pause["callFrames"][0]["location"]["scriptId"].clone();
            let line = json!({ "start": { "scriptId": script, "lineNumber": 6 }, "end": { "scriptId": script, "lineNumber": 7 } });
            let places = client.call("Debugger.getPossibleBreakpoints", line)["locations"].take();
            let columns: Vec<_> =
                places.as_array().unwrap().iter().map(|place| &place["columnNumber"]).collect();
            assert_eq!(columns, [2, 11, 17]);
            client.call(
                "Debugger.continueToLocation",
                json!({ "location": { "scriptId": script, "lineNumber": 7 } }),
            );
            assert_eq!(client.paused(), "outer:8 :10");
            assert_eq!(client.go("resume"), ":11");
        },
    );
    assert_eq!(result, "14!");
}

#[test]
fn inlined_frames_are_read_and_changed_and_other_code_stays_compiled() {
    let code = "function leaf(n) {
      if (n === 900) debugger;
      return n;
    }
    function middle(n) {
      const box = { n }; let scale = 1, unused = n + 0.5;
      return leaf(n) * scale + box.n;
    }
    function other(n) { return n + 1 }
    function hot() {
      let sum = 0;
      for (let i = 0; i < 1000; i++) sum += middle(i);
      return sum;
    }
    for (let i = 0; i < 1000; i++) other(i);
    result = hot();";
    for builder in builders() {
        let js = builder.build().unwrap();
        let drive = |client: &mut super::Client| {
            assert_eq!(client.paused(), "leaf:2 middle:7 hot:12 :16");
            client.break_at(3, "n === 990");
            assert_eq!(client.go("resume"), "leaf:3 middle:7 hot:12 :16");
            assert_eq!(client.scopes(1), "local(n=990, box=Object, scale=1, unused=990.5)");
            assert_eq!(client.scopes(2), "block(i=990) local(sum=979110)");
            assert_eq!(client.evaluate_in(1, "box.n = 0, scale = 0"), "0");
            assert_eq!(client.evaluate_in(1, "[box.n, scale] + ''"), "\"0,0\"");
            let frame = client.pause["callFrames"][2]["callFrameId"].clone();
            let change = json!({ "callFrameId": frame, "scopeNumber": 0, "variableName": "i", "newValue": { "value": 998 } });
            client.call("Debugger.setVariableValue", change);
        };
        assert_eq!(debug_in(&js, code, |_| (), drive), (979_110 + 2 * 999).to_string());
        if js.has_jit() {
            assert!(total(&js, "bailouts.Debugger") > 0);
            let compiles = total(&js, "optCompiles");
            js.eval::<()>("other(1), other(2), other(3)").unwrap();
            assert_eq!(total(&js, "optCompiles"), compiles);
        }
    }
}

#[test]
fn a_caller_that_is_still_optimized_shows_what_it_never_made() {
    let code = "function opaque(n) { eval(''); if (n === 900) debugger; return 0 }
    function middle(n) {
      const box = { n }; let scale = 1;
      const read = () => box.n;
      return opaque(n) + read() * scale;
    }
    function hot(n) { let bonus = 0; return middle(n) + bonus }
    for (let i = 0; i <= 900; i++) result = hot(i);";
    for builder in builders() {
        let js = builder.build().unwrap();
        let drive = |client: &mut super::Client| {
            assert_eq!(client.paused(), "opaque:1 middle:5 hot:7 :8");
            assert_eq!(client.evaluate_in(1, "box.n++, scale = 2, read()"), "901");
            assert_eq!(client.evaluate_in(2, "bonus = 0.5"), "0.5");
            assert_eq!(client.go("stepOut"), "middle:5 hot:7 :8");
            assert_eq!(client.go("stepOut"), "hot:7 :8");
        };
        assert_eq!(debug_in(&js, code, |_| (), drive), "1802.5");
        assert_eq!(total(&js, "bailouts.Invalidated") > 0, js.has_jit());
    }
}

#[test]
fn a_running_loop_is_paused() {
    let code = "function spin() { let done = false, turns = 0; while (!done) turns++; return turns > 0 }
        console.log('started');
        result = spin();";
    let result = debug(
        code,
        |client| _ = client.call("Runtime.enable", json!({})),
        |client| {
            client.event("Runtime.consoleAPICalled");
            std::thread::sleep(Duration::from_millis(50));
            assert_eq!(
                client.call("Runtime.evaluate", json!({ "expression": "6 * 7" }))["result"]["value"],
                42
            );
            while client.go("pause") != "spin:1 :3" || client.evaluate_in(0, "turns > 0") != "true" {
                client.call("Debugger.resume", json!({}));
            }
            client.evaluate_in(0, "done = true");
        },
    );
    assert_eq!(result, "true");
}

#[test]
fn steps_follow_a_function_across_await() {
    let code = "async function load(id) {
      const early = id + 1;
      const value = await new Promise(resolve => setTimeout(resolve, 1, id));
      return value;
    }
    async function main() {
      const loaded = await load(7);
      result = loaded;
    }
    load(1);
    main();
    load(2);";
    let set_up = |client: &mut super::Client| {
        client.break_at(3, "id === 7");
        client.call("Debugger.setAsyncCallStackDepth", json!({ "maxDepth": 8 }));
    };
    let result = debug(code, set_up, |client| {
        assert_eq!(client.paused(), "load:3 main:7 :11");
        assert_eq!(client.go("stepOver"), "load:4");
        assert_eq!(client.scopes(0), "local(early=8, value=7, id=7)");
        assert_eq!(client.pause["asyncStackTrace"]["callFrames"][0]["functionName"], "main");
        client.evaluate_in(0, "id = 'unread'");
        assert_eq!(client.go("stepOut"), "main:8");
    });
    assert_eq!(result, "7");
}

#[test]
fn exceptions_pause_once_where_they_are_thrown() {
    let code = "function fail(n) { const why = n; if (n > 50) null.x; }
    for (let i = 0; i < 52; i++) try { try { fail(i) } finally {} } catch {}
    try { JSON.parse('{') } catch {}
    try { (void 0)() } catch {}
    async function late() { await 0; throw 'late' }
    late().catch(() => {});
    setTimeout(() => { throw 'last' });";
    let handled = "(async () => { throw 1 })().catch(() => {});
    new Promise(() => { throw 2 }).catch(() => {});
    Promise.allSettled([(async () => { await 0; throw 3 })()]).then(() => {
      debugger });";
    let pausing_on = |state| {
        move |client: &mut super::Client| {
            client.call("Debugger.setPauseOnExceptions", json!({ "state": state }));
        }
    };
    let result = debug(code, pausing_on("all"), |client| {
        assert_eq!(client.paused(), "fail:1 :2");
        assert_eq!(client.scopes(0), "local(n=51, why=51)");
        assert_eq!(
            (&client.pause["reason"], &client.pause["data"]["className"]),
            (&json!("exception"), &json!("TypeError"))
        );
        assert_eq!(client.evaluate_in(0, "missing"), "ReferenceError: missing is not defined");
        for place in [":3", ":4", "late:5", ":7"] {
            assert_eq!(client.go("resume"), place);
            assert_eq!(client.pause["data"]["uncaught"], place == ":7");
        }
    });
    assert!(result.contains("last"), "{result}");
    debug(handled, pausing_on("uncaught"), |client| assert_eq!(client.paused(), ":4"));
    debug(code, pausing_on("uncaught"), |client| assert_eq!(client.paused(), ":7"));
}

#[test]
fn steps_pass_through_ignored_scripts() {
    let code = "const call = (0, eval)('(function (f) {\\nreturn f() })\\n//# sourceURL=vendor.js');
    debugger;
    call(() => {
      result = 1 });";
    let set_up = |client: &mut super::Client| {
        client.call("Debugger.setBlackboxPatterns", json!({ "patterns": ["^vendor"] }));
    };
    debug(code, set_up, |client| {
        client.paused();
        assert_eq!(client.go("stepInto"), ":3");
        assert_eq!(client.go("stepInto"), ":4 :2 :3");
    });
}

#[test]
fn a_pause_does_not_count_against_the_time_limit() {
    let limit = Duration::from_secs(1);
    let js = Runtime::builder().debuggable().time_limit(limit).build().unwrap();
    let drive = |client: &mut super::Client| {
        client.paused();
        std::thread::sleep(2 * limit);
        assert_eq!(client.go("resume"), ":2");
    };
    assert_eq!(
        debug_in(&js, "debugger;\ndebugger; for (;;);", |_| (), drive),
        "The script reached its time limit"
    );
    assert!(js.inspector().unwrap().time_paused() >= 2 * limit);
}

#[test]
fn an_endless_expression_is_stopped_and_the_pause_goes_on() {
    let result = debug(
        "debugger; result = 'ended'",
        |_| (),
        |client| {
            client.paused();
            client.call("Runtime.enable", json!({}));
            client.post("Runtime.evaluate", json!({ "expression": "console.log(); for (;;);" }));
            client.event("Runtime.consoleAPICalled");
            assert_eq!(client.refusal("Runtime.terminateExecution", json!({})), "Execution was terminated");
            client.response();
            assert_eq!(client.evaluate_in(0, "1 + 1"), "2");
        },
    );
    assert_eq!(result, "ended");
}

#[test]
fn a_restored_snapshot_can_be_paused() {
    let builder = Runtime::builder().debuggable();
    let snapshot = builder.snapshot(|_| Ok(()), &[("lib.js", "function saved(x) {\ndebugger }")]).unwrap();
    let js = builder.restore(&snapshot, |_| Ok(())).unwrap();
    debug_in(&js, "saved(1)", |_| (), |client| assert_eq!(client.paused(), "saved:2 :1"));
}

#[test]
fn a_profile_finds_the_busy_function() {
    let code = "function busy() { const end = Date.now() + 300; while (Date.now() < end); }
        busy(); debugger;";
    debug(
        code,
        |client| _ = client.call("Profiler.start", json!({})),
        |client| {
            client.paused();
            let profile = client.call("Profiler.stop", json!({}))["profile"].take();
            let nodes = profile["nodes"].as_array().unwrap();
            assert!(
                nodes.iter().any(|node| node["callFrame"]["functionName"] == "busy"
                    && node["callFrame"]["url"] == "app.js")
            );
            let hits: u64 = nodes.iter().map(|node| node["hitCount"].as_u64().unwrap()).sum();
            assert_eq!(
                [hits as usize; 2],
                ["samples", "timeDeltas"].map(|list| profile[list].as_array().unwrap().len())
            );
        },
    );
}

#[test]
fn only_a_debuggable_runtime_has_waypoints() {
    let has_waypoints = |js: Runtime| {
        let script = js.compile("a.js", "let a = 1; a++").unwrap();
        colobus::unstable::function_of(&script).compiled().unwrap().to_string().contains("Waypoint")
    };
    assert!(has_waypoints(Runtime::builder().debuggable().build().unwrap()));
    assert!(!has_waypoints(Runtime::new().unwrap()));
    assert!(Runtime::new().unwrap().inspector().is_err());
}

#[test]
fn a_script_with_a_map_waits_for_its_breakpoints() {
    let set_up = |client: &mut super::Client| {
        let asked = json!({ "instrumentation": "beforeScriptWithSourceMapExecution" });
        client.call("Debugger.setInstrumentationBreakpoint", asked);
    };
    debug("result = eval('1');\ndebugger\n//# sourceMappingURL=app.js.map", set_up, |client| {
        assert_eq!(client.paused(), ":1");
        assert_eq!(client.pause["data"]["sourceMapURL"], "app.js.map");
        client.break_at(1, "");
        assert_eq!(client.go("resume"), ":1");
        assert_eq!(client.pause["reason"], "other");
        assert_eq!(client.go("resume"), ":2");
    });
}
