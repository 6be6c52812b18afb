//! Every built-in and operator on large inputs, stopped part of the way through. A count of polls stands in for
//! the clock.

use std::ops::ControlFlow;

use colobus::unstable::{self, vm::Termination};
use colobus::{ErrorKind, Function, Global, Object, Result, Runtime, Value};

const CASES: &str = include_str!("../../../../tests/limits/builtins.js");
/// A pass over a string of this length takes more than one step.
const SIZE: usize = 66 << 10;
const HEAP_BYTES: usize = 24 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    ByItself,
    TimeLimit,
    HeapLimit,
}

/// Calls a function, and stops it at a poll if it gets that far.
fn run(js: &Runtime, function: &Function, mut polls: usize) -> Result<End> {
    let watcher = move |_: &_| {
        polls = polls.saturating_sub(1);
        if polls == 0 { ControlFlow::Break(Termination::TimeLimit) } else { ControlFlow::Continue(()) }
    };
    unstable::watch_polls(js, Some(Box::new(watcher)))?;
    let result = function.call::<Value>(());
    unstable::watch_polls(js, None)?;
    match result.map_err(|error| (error.kind(), error)) {
        Ok(_) | Err((ErrorKind::Thrown, _)) => Ok(End::ByItself),
        Err((ErrorKind::TimeLimit, _)) => Ok(End::TimeLimit),
        Err((ErrorKind::HeapLimit, _)) => Ok(End::HeapLimit),
        Err((_, error)) => Err(error),
    }
}

/// Checks every `stride`th built-in, from `first` on.
fn check_share(first: usize, stride: usize) -> Result<()> {
    let js = Runtime::builder().records_tuples(true).heap_limit(HEAP_BYTES).build()?;
    js.install(Global::ALL)?;
    js.on_console(|_, _| Ok(()));
    js.on_unhandled_rejection(|_| Ok(()));
    let make: Function = js.eval(&format!("(() => {{ {CASES}; return makeCases }})()"))?;
    let groups: Vec<Object> = make.call((unstable::intrinsics(&js)?, SIZE))?;
    assert!(groups.len() > 600, "only {} built-ins were found", groups.len());
    let works: Function = js.eval("() => JSON.stringify([...new Map([['a'.repeat(40), 1]]).values()])")?;

    let mut loop_ends = Vec::new();
    let mut stops = 0;
    for group in groups.iter().skip(first).step_by(stride) {
        let cases: Vec<Object> = group.get::<Function>("cases")?.call(())?;
        let mut long_cases = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let function = case.get::<Function>("prepare")?.call(())?;
            let polls = [4, 5, 6, 7, 8, 10, 13, 20, 50, 200, 1500][index % 11];
            if run(&js, &function, polls)? != End::ByItself && polls >= 10 {
                long_cases.push(case);
            }
            case.get::<Function>("check")?.call::<()>(())?;
        }
        stops += long_cases.len();
        for case in [long_cases.first().copied(), cases.first()].into_iter().flatten() {
            let name: String = case.get("name")?;
            let end = run(&js, &case.get("repeat")?, 3000)?;
            assert_ne!(end, End::ByItself, "{name}");
            loop_ends.push(end);
            case.get::<Function>("check")?.call::<()>(())?;
            assert_eq!(works.call::<String>(())?, "[1]", "after {name}");
        }
    }
    assert!(stops > 500, "only {stops} cases were stopped part of the way through");
    assert!(loop_ends.contains(&End::TimeLimit) && loop_ends.contains(&End::HeapLimit));
    js.compact()
}

#[test]
fn the_first_half_of_the_built_ins_obey_both_limits() {
    check_share(0, 2).unwrap();
}

#[test]
fn the_second_half_of_the_built_ins_obey_both_limits() {
    check_share(1, 2).unwrap();
}

/// Each operation is stopped at every one of its polls in turn, and what it worked on must then be whole.
#[test]
fn abandoned_work_leaves_its_objects_whole() -> Result<()> {
    let js = Runtime::builder().records_tuples(true).build()?;
    js.eval::<()>("var n = 200_000, x, count = length => Array.from({ length }, (_, index) => index)")?;
    for (make, work, is_whole) in [
        ("'ab'.repeat(n) + 'α'", "x[5]", "x.replaceAll('ab', '') === 'α'"),
        ("'a'.repeat(n)", "({})[x]", "({ ['a'.repeat(n)]: 1 })[x] === 1"),
        ("count(n)", "x[0] = 0.5", "x.length === n && x[n - 1] === n - 1"),
        ("count(n)", "x.push(...count(10), {})", "x[n - 1] === n - 1"),
        ("count(n)", "Object.preventExtensions(x)", "x.length === n && x[n - 1] === n - 1"),
        ("count(n)", "x.reverse()", "x.reduce((sum, item) => sum + item) === n * (n - 1) / 2"),
        (
            "new Set(count(500))",
            "count(600).forEach(key => x.add(-key))",
            "[...x].filter(key => x.has(key)).length === x.size",
        ),
        ("count(2000)", "Tuple.from(x)", "Tuple.from(x) === #[...x] && Tuple.from(x)[1999] === 1999"),
    ] {
        let work_function = js.eval(&format!("() => {{ {work} }}"))?;
        let mut polls = 1;
        loop {
            js.eval::<()>(&format!("x = {make}"))?;
            let end = run(&js, &work_function, polls)?;
            assert!(js.eval::<bool>(is_whole)?, "{work}, stopped at poll {polls}");
            if end == End::ByItself {
                break;
            }
            polls += 1 + polls / 8;
        }
        assert!(polls > 3, "{work} polls only {polls} times");
    }
    Ok(())
}

#[test]
fn what_is_too_long_to_handle_at_once_is_refused() -> Result<()> {
    let js = Runtime::new()?;
    js.install(Global::ALL)?;
    let import = "import('a'.repeat(2 ** 22 + 1)).catch(error => error.name)";
    assert_eq!(js.eval::<colobus::Promise<String>>(import)?.wait()?, "RangeError");
    let large: Value = js.eval("Object.fromEntries(Array(1e4).keys().map(key => [key, 'a'.repeat(1e4)]))")?;
    assert!(large.inspect().unwrap_err().message().contains("too large to show"));
    Ok(())
}
