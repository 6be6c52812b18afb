//! Records and tuples, from Rust.

use std::collections::BTreeMap;

use colobus::{Builder, Result, Runtime, Value};

use crate::check_with;

/// `spare` leaves gaps between the cells that stay.
const STATE: (&str, &str) = (
    "state.js",
    "const symbol = Symbol(), kept = new Map(), spare = [];
    const make = (n, zero) => #{ n, items: #['item ' + n, BigInt(n) << 70n, symbol, zero] };
    for (let n = 0; n < 2000; n++) n % 20 ? spare.push(make(n, 0)) : kept.set(make(n, -0), n);
    spare.length = 0;
    const holds = () => [...kept].every(([key, n]) => Object.is(key, make(n, -0)) && kept.get(make(n, 0)) === n
        && key.items[0] === 'item ' + n && key.items[1] >> 70n == n && key.items[2] === symbol);",
);

fn builder() -> Builder {
    Runtime::builder().records_tuples(true)
}

#[test]
fn they_convert_as_objects_and_arrays_do() {
    check_with(builder(), |js| {
        let record: Value = js.eval("#{ b: #[1, 2], a: #[] }")?;
        assert_eq!(record.type_of()?, "record");
        assert_eq!(record, js.eval::<Value>("#{ a: #[], b: #[1, 2] }")?);
        assert_eq!(js.eval::<Vec<u8>>("#[1, 2]")?, [1, 2]);
        assert_eq!(
            record.to::<BTreeMap<String, Vec<u8>>>()?,
            [("a".into(), vec![]), ("b".into(), vec![1, 2])].into()
        );
        Ok(())
    });
}

#[cfg(feature = "web")]
#[test]
fn they_print_as_literals() {
    check_with(builder(), |js| {
        let shown = |code| js.eval::<Value>(code)?.inspect();
        assert_eq!(shown("#{ b: #[-0, 'x', 1n], 'a-b': #{} }")?, "#{ 'a-b': #{}, b: #[ -0, 'x', 1n ] }");
        assert_eq!(shown("[Object(#[1]), #[#[#[1]]]]")?, "[ [Tuple: #[ 1 ]], #[ #[ [Tuple] ] ] ]");
        assert!(shown("#[...Array(500).keys()]")?.ends_with("... 400 more items\n]"));
        Ok(())
    });
}

#[test]
fn they_outlast_compaction_and_snapshots() -> Result<()> {
    let js = builder().build()?;
    js.eval::<()>(STATE.1)?;
    js.compact()?;
    assert!(js.eval::<bool>("holds()")?);

    let snapshot = builder().snapshot(|_| Ok(()), &[STATE])?;
    let js = builder().restore(&snapshot, |_| Ok(()))?;
    js.collect_garbage()?;
    assert!(js.eval::<bool>("holds()")?);
    Ok(())
}

#[test]
fn the_builder_and_not_a_snapshot_says_if_they_are_enabled() -> Result<()> {
    let with = builder().snapshot(|_| Ok(()), &[STATE])?;
    let error = Runtime::builder().restore(&with, |_| Ok(())).err().expect("the script has literals");
    assert_eq!(error.message(), "Records and tuples are not enabled");

    let without = Runtime::builder().snapshot(|_| Ok(()), &[("setup.js", "var one = 1")])?;
    assert!(builder().restore(&without, |_| Ok(()))?.eval::<bool>("Tuple(one) === #[1]")?);
    Ok(())
}
