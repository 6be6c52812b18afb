use serde_json::json;

use super::{debug, shown};

#[test]
fn scopes_show_every_kind_of_variable() {
    let code = "const top = 1;
    class Box {
      #secret = 'hidden';
      open(kept, { part } = { part: 2 }) {
        var plain = 3;
        return () => {
          try { throw 4 } catch (caught) {
            for (const item of [5]) {
              debugger;
              let later = this.#secret + kept;
            }
          }
        };
      }
    }
    new Box().open('k')();
    with ({ inside: 6 }) (function named() { var own = inside; debugger })();";
    debug(
        code,
        |_| (),
        |client| {
            client.paused();
            assert_eq!(
                client.scopes(0),
                "block() block(item=5) block(caught=4) local() closure(kept=\"k\") script(Box=class Box {, top=1)"
            );
            assert_eq!(shown(&client.pause["callFrames"][0]["this"]), "Box");
            assert_eq!(client.evaluate_in(0, "this.#secret + item + caught + kept"), "\"hidden54k\"");
            assert_eq!(
                client.evaluate_in(0, "later"),
                "ReferenceError: Cannot access 'later' before initialization"
            );
            assert_eq!(client.evaluate_in(0, "item = 1"), "TypeError: Assignment to constant variable.");
            client.go("resume");
            assert!(client.scopes(0).starts_with("local(own=6, named=function named() {"));
            assert!(client.scopes(0).contains("with(inside=6)"));
            assert_eq!(client.evaluate_in(0, "var passing = own + inside; passing"), "12");
            assert_eq!(client.evaluate_in(0, "typeof passing + (this === globalThis)"), "\"undefinedtrue\"");
        },
    );
}

#[test]
fn a_changed_variable_of_a_closure_is_seen_by_optimized_code() {
    let code =
        "const read = (() => { let fixed = 1; return stops => { if (stops) debugger; return fixed } })();
    function sum() { let total = 0; for (let i = 0; i < 500; i++) total += read(false); return total }
    sum(); sum(); read(true);
    result = sum();";
    let result = debug(
        code,
        |_| (),
        |client| {
            client.paused();
            client.evaluate_in(0, "fixed = 2");
        },
    );
    assert_eq!(result, "1000");
}

#[test]
fn looking_at_values_runs_none_of_the_script() {
    let code = "result = 0;
    const count = () => ++result;
    Error.prepareStackTrace = count;
    const traps = new Proxy({}, { get: () => count });
    class Point { #id = 9; x = 1; get far() { return count() } }
    const values = {
      get own() { return count() }, proxy: new Proxy({ a: 1 }, traps), error: new RangeError('far'), point: new Point(),
      map: new Map([[1, {}]]), list: [1, , -0], big: 10n ** 20n, date: new Date(0), pattern: /a/g, promise: Promise.resolve(3),
      bytes: new Uint8Array(2), [Symbol('tag')]: null, toString: count,
    };
    debugger;";
    let result = debug(
        code,
        |_| (),
        |client| {
            client.paused();
            let mut evaluate = |expression: &str| {
                let asked =
                    json!({ "expression": expression, "generatePreview": true, "throwOnSideEffect": true });
                client.call("Runtime.evaluate", asked)["result"].take()
            };
            let [values, point, map, promise] =
                ["values", "values.point", "values.map", "values.promise"].map(&mut evaluate);
            for unsafe_to_read in ["values.own", "values.proxy.a", "values.point.far", "count()"] {
                assert_eq!(
                    shown(&evaluate(unsafe_to_read)),
                    "EvalError: Possible side-effect in debug-evaluate"
                );
            }
            assert_eq!(evaluate("values.proxy")["preview"]["properties"][0]["value"], "1");
            assert_eq!(
                evaluate("values.list")["preview"]["properties"][1],
                json!({ "name": "2", "type": "number", "value": "-0" })
            );
            assert_eq!(values["preview"]["overflow"], true);
            assert_eq!(map["preview"]["entries"][0]["value"]["description"], "Object");
            assert_eq!(
                client.properties(&values, "result"),
                "own=…, proxy=Proxy(Object), error=RangeError: far, point=Point, map=Map(1), list=Array(3), \
             big=100000000000000000000n, date=1970-01-01T00:00:00.000Z, pattern=/a/g, promise=Promise, bytes=Uint8Array(2), \
             toString=() => ++result, Symbol(tag)=null"
            );
            assert_eq!(client.properties(&point, "privateProperties"), "#id=9");
            assert!(
                client
                    .properties(&promise, "internalProperties")
                    .ends_with("[[PromiseState]]=\"fulfilled\", [[PromiseResult]]=3")
            );
        },
    );
    assert_eq!(result, "0");
}

#[test]
fn the_console_evaluates_and_hears_messages() {
    let code = "console.warn('a', { b: 1 }); globalThis.timer = setInterval(() => {}, 5)";
    debug(
        code,
        |client| _ = client.call("Runtime.enable", json!({})),
        |client| {
            let logged = client.event("Runtime.consoleAPICalled");
            assert_eq!(
                (&logged["type"], &logged["args"][1]["preview"]["properties"][0]["name"]),
                (&json!("warning"), &json!("b"))
            );
            let awaited = json!({ "expression": "await new Promise(go => setTimeout(go, 1, [1.5]))", "replMode": true, "returnByValue": true });
            assert_eq!(client.call("Runtime.evaluate", awaited)["result"]["value"], json!([1.5]));
            let call = json!({
                "objectId": logged["args"][1]["objectId"],
                "functionDeclaration": "function (x, y) { return this.b + x.c + y }",
                "arguments": [{ "value": { "c": 2 } }, { "unserializableValue": "Infinity" }],
            });
            assert_eq!(
                client.call("Runtime.callFunctionOn", call.clone())["result"]["unserializableValue"],
                "Infinity"
            );
            client.call("Runtime.discardConsoleEntries", json!({}));
            assert_eq!(client.refusal("Runtime.callFunctionOn", call), "Could not find object with given id");
            let cycle = json!({ "expression": "(a => (a.a = a))({})", "returnByValue": true });
            assert_eq!(client.refusal("Runtime.evaluate", cycle), "Object reference chain is too long");
            client.call("Runtime.evaluate", json!({ "expression": "clearInterval(timer)" }));
        },
    );
}

#[test]
fn bad_messages_get_errors() {
    debug(
        "",
        |_| (),
        |client| {
            let deep =
                format!(r#"{{ "id": 1, "method": "Runtime.enable", "params": {} }}"#, "[".repeat(100_000));
            let long = " ".repeat(17 << 20);
            let cases =
                [("{", -32700), (&deep, -32700), ("[]", -32600), (r#"{ "id": 1 }"#, -32600), (&long, -32600)];
            for (text, code) in cases {
                client.session.send(text);
                assert_eq!(client.response()["error"]["code"], code);
            }
            assert_eq!(client.refusal("Page.enable", json!({})), "'Page.enable' wasn't found");
            assert_eq!(client.refusal("Runtime.evaluate", json!(7)), "`expression` must be a string");
            assert_eq!(
                client.refusal("Debugger.stepOver", json!({})),
                "Can only perform operation while paused."
            );
            let pattern =
                client.refusal("Debugger.setBreakpointByUrl", json!({ "urlRegex": "(", "lineNumber": 0 }));
            assert!(pattern.starts_with("Invalid regular expression"));
        },
    );
}

#[test]
fn a_map_from_the_loader_is_sent_with_its_sources() {
    struct Store;
    impl colobus::ModuleLoader for Store {
        type Text = String;

        fn resolve(&self, specifier: &str, _: &str) -> colobus::Result<String> {
            Ok(specifier.into())
        }

        fn load(&self, _: &colobus::Realm, name: &str) -> colobus::Result<String> {
            Err(colobus::Error::new(name.to_string()))
        }

        fn source_reader(&self) -> Option<colobus::SourceReader> {
            Some(std::sync::Arc::new(|name, _| match name {
                "app.js.map" => Some(r#"{"mappings":"AAAA","sources":["app.coffee"],"version":3}"#.into()),
                _ => Some("original".into()),
            }))
        }
    }
    let js = colobus::Runtime::builder().debuggable().build().unwrap();
    js.set_module_loader(Store);
    super::debug_in(
        &js,
        "debugger\n//# sourceMappingURL=app.js.map",
        |_| (),
        |client| {
            let url = client.event("Debugger.scriptParsed")["sourceMapURL"].take();
            client.paused();
            let decoded =
                client.evaluate_in(0, &format!("JSON.parse(atob({url}.split(',')[1])).sourcesContent[0]"));
            assert_eq!(decoded, "\"original\"");
        },
    );
}

#[test]
fn the_console_declares_awaits_and_cannot_harm_the_program() {
    let code = "const own = 1; globalThis.timer = setInterval(() => {}, 5); console.group()";
    let result = debug(
        code,
        |client| _ = client.call("Runtime.enable", json!({})),
        |client| {
            assert_eq!(client.event("Runtime.consoleAPICalled")["type"], "startGroup");
            let mut enter = |text: &str| {
                shown(
                    &client.call("Runtime.evaluate", json!({ "expression": text, "replMode": true }))["result"],
                )
            };
            assert_eq!(enter("const late = await 2; late + 1"), "3");
            assert_eq!(enter("let again = missing"), "ReferenceError: missing is not defined");
            enter("let again = 1; function read() { return again } for (let i = 0; i < 100; i++) read()");
            assert_eq!(enter("const again = late; read()"), "2");
            assert_eq!(enter("let own = 2"), "SyntaxError: Identifier 'own' has already been declared");
            enter("Promise.reject(1); (async () => { await 0; throw 2 })()");
            let endless = json!({ "expression": "for (;;);", "timeout": 10 });
            assert_eq!(client.refusal("Runtime.evaluate", endless), "Execution was terminated");
            client
                .call("Runtime.evaluate", json!({ "expression": "clearInterval(timer); result = 'alive'" }));
        },
    );
    assert_eq!(result, "alive");
}

#[test]
fn hovering_follows_indices_and_private_names() {
    let code = "new class { #list = [{ a: 7 }]; constructor() { new.target; debugger } }";
    debug(
        code,
        |_| (),
        |client| {
            client.paused();
            for (text, value) in
                [("this.#list[0]['a']", "7"), ("this.none?.a.b", "undefined"), ("this.#list?.[0].a", "7")]
            {
                let asked = json!({ "callFrameId": "0", "expression": text, "throwOnSideEffect": true });
                assert_eq!(shown(&client.call("Debugger.evaluateOnCallFrame", asked)["result"]), value);
            }
            assert_eq!(client.evaluate_in(0, "new.target === this.constructor"), "true");
        },
    );
}

#[test]
fn a_number_from_the_client_keeps_its_last_bit() {
    debug(
        "debugger",
        |_| (),
        |client| {
            client.paused();
            let exact = 9.164448690598148e251;
            let asked = json!({ "functionDeclaration": "x => x === 9.164448690598148e251", "arguments": [{ "value": exact }] });
            assert_eq!(client.call("Runtime.callFunctionOn", asked)["result"]["value"], true);
        },
    );
}
