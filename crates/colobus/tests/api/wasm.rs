//! WebAssembly under a host's limits.

use std::time::Duration;

use colobus::{Builder, ErrorKind, Runtime};

const ASSEMBLER: &str = include_str!("../../../../tests/js/wasm/fixtures/assemble.js");

/// A runtime with the assembler of `tests/js`.
fn runtime(builder: Builder) -> Runtime {
    let js = builder.build().unwrap();
    js.eval::<()>(&ASSEMBLER.replace("export ", "")).unwrap();
    js
}

const SPIN: &str = "instantiate({ functions: { spin: ['->', 'loop void br 0 end'] } }).spin";

/// A function that calls `work` for ever, and catches whatever that throws.
fn insisting(work: &str) -> String {
    let body = "loop void try_table void 1 catch_all 0 call 0 end br 0 end";
    let module =
        format!("{{ imports: {{ work: ['function', '->'] }}, functions: {{ run: ['->', '{body}'] }} }}");
    format!("instantiate({module}, {{ work: {work} }}).run")
}

fn assert_stops(js: &Runtime, function: &str, kind: ErrorKind) {
    let result = js.eval::<()>(&format!("try {{ ({function})() }} catch {{}}"));
    assert_eq!(result.map_err(|error| error.kind()), Err(kind), "{function}");
    let works = "instantiate({ functions: { one: ['-> i32', 'i32.const 1'] } }).one()";
    assert_eq!(js.eval::<u32>(works).unwrap(), 1, "the runtime can go on after {function}");
}

#[test]
fn the_time_limit_stops_a_module() {
    let js = runtime(Runtime::builder().time_limit(Duration::from_secs(1)));
    for function in [
        SPIN,
        "instantiate({ functions: { again: ['->', 'return_call 0'] } }).again",
        "() => instantiate({ functions: { start: ['->', 'loop void br 0 end'] }, start: 0 })",
        "instantiate({ functions: { nested: ['->', 'loop void loop void br 0 end br 0 end'] } }).nested",
        "() => instantiate({ functions: { tree: ['i32 ->', `local.get 0 if void ${'local.get 0 i32.const 1 i32.sub call 0 '.repeat(2)} end`] } }).tree(99)",
        "instantiate({ memories: { memory: { initial: 999 } }, functions: { fill: ['->', 'i32.const 0 i32.const 0 i32.const 60000000 memory.fill '.repeat(2000)] } }).fill",
        &insisting(SPIN),
        &insisting("() => { for (;;); }"),
        &insisting("() => { throw 1 }"),
    ] {
        assert_stops(&js, function, ErrorKind::TimeLimit);
    }
}

#[test]
fn an_interrupt_stops_only_its_own_runtime() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let start = || {
        let sender = sender.clone();
        let thread = std::thread::spawn(move || {
            let js = runtime(Runtime::builder());
            let handle = js.interrupt_handle();
            js.define("started", move || sender.send(handle.clone()).unwrap()).unwrap();
            let module = "{ imports: { started: ['function', '->'] }, functions: { run: ['->', 'call 0 loop void br 0 end'] } }";
            assert_stops(&js, &format!("instantiate({module}, {{ started }}).run"), ErrorKind::Interrupted);
        });
        (thread, receiver.recv().unwrap())
    };
    for (thread, handle) in [start(), start()] {
        assert!(!thread.is_finished());
        handle.interrupt();
        thread.join().unwrap();
    }
}

#[test]
fn the_heap_limit_counts_what_modules_keep() {
    let js = runtime(Runtime::builder().heap_limit(32 << 20));
    let forever = |parts: &str, step: &str| {
        format!(
            "instantiate({{ {parts}, functions: {{ run: ['->', 'loop void {step} br 0 end', 'anyref'] }} }}).run"
        )
    };
    let grow = "i32.const 1 memory.grow drop";
    for function in [
        &forever("memories: { memory: {} }", grow),
        &forever("memories: { memory: { maximum: 65536, shared: true } }", grow),
        &forever("tables: { table: {} }", "ref.null funcref i32.const 10000 table.grow 0 drop"),
        &forever("types: ['struct 1 anyref const']", "local.get 0 struct.new 0 local.set 0"),
        &insisting("(memory => () => memory.grow(1))(new WebAssembly.Memory({ initial: 1 }))"),
        "() => instantiate({ memories: { memory: { initial: 1000 } } })",
        "() => { for (const all = []; ; ) all.push(new WebAssembly.Memory({ initial: 0 })) }",
        "() => { for (const all = []; ; ) all.push(instantiate({ memories: { memory: { initial: 9 } } }).memory.buffer) }",
        "() => { for (const all = []; ; ) all.push(new WebAssembly.Memory({ initial: 9, maximum: 9, shared: true }).buffer) }",
    ] {
        assert_stops(&js, function, ErrorKind::HeapLimit);
    }
    let counted_once = "const { memory, grow } = instantiate({ memories: { memory: {} }, functions: { grow: ['->', 'i32.const 350 memory.grow drop'] } });
        grow();
        const guest = instantiate({ imports: { memory: ['memory', {}] }, functions: { run: ['->', ''] } }, { memory });
        const buffer = memory.buffer;
        for (let turn = 0; turn < 100; turn++) new ArrayBuffer(1e6);
        buffer.byteLength >> 16";
    assert_eq!(js.eval::<u32>(counted_once).unwrap(), 351);
}

#[test]
fn recursion_stops_short_of_the_end_of_any_stack() {
    for stack_bytes in [128 << 10, 600 << 10, 16 << 20] {
        let recurse = || {
            let js = runtime(Runtime::builder());
            let code = "const { alone, through } = instantiate(
                    { imports: { back: ['function', '->'] }, functions: { alone: ['->', 'call 1'], through: ['->', 'call 0'] } },
                    { back: () => through() });
                let tries = 50;
                const atTheEnd = () => { try { [1, 2].sort(atTheEnd) } catch (error) { if (tries-- > 0) alone(); throw error } };
                [alone, through, atTheEnd].map(run => { try { run() } catch (error) { return error.name } }).join()";
            assert_eq!(js.eval::<String>(code).unwrap(), "RangeError,RangeError,RangeError");
        };
        std::thread::Builder::new().stack_size(stack_bytes).spawn(recurse).unwrap().join().unwrap();
    }
}

#[test]
fn a_snapshot_refuses_its_objects_by_name() {
    let snapshot = |code: &str| {
        let scripts =
            [("assemble.js", &*ASSEMBLER.replace("export ", "")), ("keep.js", &format!("var kept = {code}"))];
        Runtime::builder().snapshot(|_| Ok(()), &scripts)
    };
    for (code, name) in [
        ("compile({})", "WebAssembly.Module"),
        ("new WebAssembly.Memory({ initial: 0 })", "WebAssembly.Memory"),
        ("new WebAssembly.Global({ value: 'i32' })", "WebAssembly.Global"),
        ("new WebAssembly.Tag({ parameters: [] })", "WebAssembly.Tag"),
        (SPIN, "WebAssembly.Instance"),
    ] {
        let message = snapshot(code).err().expect("it is refused").message();
        assert!(message.starts_with("A snapshot cannot hold") && message.contains(name), "{message}");
    }
    let result = snapshot("instantiate({ functions: { two: ['-> i32', 'i32.const 2'] } }).two()").unwrap();
    let js = Runtime::builder().restore(&result, |_| Ok(())).unwrap();
    assert_eq!(js.eval::<u32>("kept + WebAssembly.validate(assemble({}))").unwrap(), 3);
}
