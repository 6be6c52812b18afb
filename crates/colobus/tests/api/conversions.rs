use std::collections::{BTreeMap, BTreeSet, HashMap};

use colobus::{Bytes, ErrorKind, Object, Runtime, Serde, Value};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{check, failure};

#[test]
fn usual_types_go_both_ways() {
    check(|js| {
        let value =
            (BTreeMap::from([("__proto__".to_owned(), vec![Some(u64::MAX), None])]), "é😀".to_owned(), -0.5);
        js.set("value", value.clone())?;
        assert_eq!(js.get::<(BTreeMap<_, _>, _, _)>("value")?, value);
        #[cfg(feature = "web")]
        assert_eq!(
            js.get::<Value>("value")?.inspect()?,
            "[\n  { ['__proto__']: [ 18446744073709551615n, undefined ] },\n  'é😀',\n  -0.5\n]"
        );
        Ok(())
    });
}

#[test]
fn a_failed_conversion_says_what_and_where() {
    check(|js| {
        assert_eq!(
            failure::<Vec<u8>>(&js, "[1, 256]"),
            "TypeError: expected an integer from 0 to 255, found 256 at [1]"
        );
        js.define("sum", |rows: Vec<BTreeMap<String, f64>>| rows.len())?;
        assert_eq!(
            failure::<()>(&js, "sum([{}, { a: 'ten' }])"),
            "TypeError: expected a number, found the string \"ten\" at argument 1[1].a of sum"
        );
        Ok(())
    });
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
enum Shape {
    Dot,
    Circle(f64),
    Line(i8, i8),
    Group { members: Vec<Shape>, names: BTreeMap<u32, Option<char>> },
}

#[test]
fn serde_goes_both_ways() {
    check(|js| {
        let members = vec![Shape::Dot, Shape::Circle(2.5), Shape::Line(-1, 1)];
        let shape = Shape::Group { members, names: BTreeMap::from([(7, Some('x')), (8, None)]) };
        js.set("shape", Serde(&shape))?;
        assert_eq!(js.eval::<String>("JSON.stringify(shape)")?, serde_json::to_string(&shape).unwrap());
        assert_eq!(js.get::<Serde<Shape>>("shape")?.0, shape);
        assert_eq!(
            failure::<Serde<Shape>>(&js, "({ Group: { members: [{ Circle: 'big' }] } })"),
            "TypeError: expected f64, found string \"big\" at Group.members[0].Circle"
        );
        assert!(failure::<Serde<serde_json::Value>>(&js, "var a = []; a[0] = a").contains("circular"));
        Ok(())
    });
}

#[test]
fn a_map_gives_its_contents() {
    check(|js| {
        let expected = HashMap::from([("a".to_owned(), 1u8)]);
        for code in ["new Map([['a', 1]])", "new Proxy({ a: 1 }, {})", "new (class { a = 1 })()"] {
            assert_eq!(js.eval::<HashMap<_, _>>(code)?, expected, "{code}");
            assert_eq!(js.eval::<Serde<HashMap<_, _>>>(code)?.0, expected, "{code}");
        }
        assert_eq!(js.eval::<BTreeMap<String, u8>>(r"({ '\ud800': 1 })")?["\u{fffd}"], 1);
        assert_eq!(
            failure::<HashMap<String, u8>>(&js, "new Map([[1, 1]])"),
            "TypeError: expected a string as a key, found 1"
        );
        let Serde::<BTreeMap<(u8, bool), BTreeSet<u8>>>(nested) =
            js.eval("new Map([[[1, true], new Set([2, 3])]])")?;
        assert_eq!(nested, BTreeMap::from([((1, true), BTreeSet::from([2, 3]))]));
        assert_eq!(
            failure::<Serde<BTreeMap<u8, Vec<u8>>>>(&js, "new Map([[4, new Set(['x'])]])"),
            "TypeError: expected u8, found string \"x\" at [4][0]"
        );
        Ok(())
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn hidden_contents_never_read_as_empty() {
    check(|js| {
        for code in [
            "Promise.resolve()",
            "/a/",
            "new ArrayBuffer(1)",
            "new SharedArrayBuffer(1)",
            "new DataView(new ArrayBuffer(1))",
            "new WeakMap()",
            "new WeakSet()",
            "new WeakRef({})",
            "new URLSearchParams('a=1')",
            "new Proxy(new Map([['a', 1]]), {})",
            "[1].values()",
            "[1].values().map(String)",
            "'a'.matchAll(/a/g)",
            "(function* () {})()",
            "Object(Symbol())",
            "() => {}",
        ] {
            assert_eq!(
                js.eval::<HashMap<String, Value>>(code).unwrap_err().kind(),
                ErrorKind::Conversion,
                "{code}"
            );
            assert_eq!(
                js.eval::<Serde<serde_json::Value>>(code).unwrap_err().kind(),
                ErrorKind::Conversion,
                "{code}"
            );
        }
        for code in ["new Date()", "new Set([1])", "new URL('a:b')", "Object(1)"] {
            assert_eq!(
                js.eval::<HashMap<String, Value>>(code).unwrap_err().kind(),
                ErrorKind::Conversion,
                "{code}"
            );
        }
        assert_eq!(
            failure::<HashMap<String, u8>>(&js, "Promise.resolve()"),
            "TypeError: expected a plain object or a Map, found an instance of Promise"
        );
        Ok(())
    });
}

#[test]
#[cfg_attr(not(feature = "web"), ignore = "its scripts use the web globals")]
fn serde_reads_what_json_would_write() {
    check(|js| {
        let code = "({
            date: new Date(0), never: new Date(NaN), url: new URL('a:b?c'), missing: undefined,
            gone: { toJSON() {} }, key: { toJSON: key => key }, list: [{ toJSON: key => key }, undefined],
            once: { toJSON: () => ({ toJSON: undefined, a: 1 }) }, boxes: [Object(1), Object('a'), Object(true)],
        })";
        let text: String = js.eval(&format!("JSON.stringify{code}"))?;
        let Serde::<serde_json::Value>(read) = js.eval(code)?;
        assert_eq!(read, serde_json::from_str::<serde_json::Value>(&text).unwrap());
        assert_eq!(js.eval::<Serde<String>>("new Date(0)")?.0, "1970-01-01T00:00:00.000Z");
        assert_eq!(js.eval::<Serde<Option<String>>>("new Date(NaN)")?.0, None);
        assert_eq!(failure::<Serde<u8>>(&js, "({ toJSON() { throw 'no' } })"), "no");
        let Serde::<serde_json::Value>(error) =
            js.eval("Object.assign(new RangeError('far'), { code: 7 })")?;
        assert_eq!(error, json!({ "name": "RangeError", "message": "far", "code": 7 }));
        Ok(())
    });
}

#[test]
fn serde_takes_undefined_for_a_missing_field() {
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Settings {
        size: u8,
        #[serde(default)]
        retries: u8,
        name: Option<String>,
    }

    check(|js| {
        let Serde::<Settings>(settings) =
            js.eval("({ size: 1, retries: undefined, name: undefined, other: undefined })")?;
        assert_eq!(settings, Settings { size: 1, retries: 0, name: None });
        assert_eq!(
            failure::<Serde<Settings>>(&js, "({ size: undefined })"),
            "TypeError: missing field `size`"
        );
        Ok(())
    });
}

#[test]
fn serde_round_trips_wide_integers_and_odd_keys() {
    check(|js| {
        let value = (
            vec![i128::MIN, -1, i128::from(u64::MAX) + 1, i128::MAX],
            vec![0, u128::MAX],
            BTreeMap::from([(true, 1u8), (false, 0)]),
            BTreeMap::from([(i128::MIN, BTreeMap::from([(u128::MAX, BTreeMap::from([(Some(1u8), ())]))]))]),
        );
        js.set("value", Serde(&value))?;
        assert!(js.eval::<bool>(
            "value[0][0] === -(2n ** 127n) && value[0][1] === -1 && value[1][1] === 2n ** 128n - 1n"
        )?);
        assert_eq!(js.get::<Serde<_>>("value").map(|Serde::<(_, _, _, _)>(read)| read)?, value);
        for code in ["2n ** 128n", "-1n"] {
            assert_eq!(js.eval::<Serde<u128>>(code).unwrap_err().kind(), ErrorKind::Conversion, "{code}");
        }
        assert_eq!(js.eval::<Serde<i128>>("-(2n ** 127n) - 1n").unwrap_err().kind(), ErrorKind::Conversion);
        Ok(())
    });
}

#[test]
fn bytes_are_not_copied() {
    check(|js| {
        let vector = vec![1; 4096];
        let address = vector.as_ptr();
        let bytes = Bytes::new(&js, vector)?;
        js.set("bytes", &bytes)?;
        js.eval::<()>("bytes[1] = 2")?;
        assert_eq!(bytes.with_slice(|slice| (slice.as_ptr(), slice[1]))?, (address, 2));
        assert_eq!(
            bytes.with_slice(|_| js.eval::<()>("bytes.buffer.transfer()"))?.unwrap_err().kind(),
            ErrorKind::Misuse
        );
        assert_eq!(js.eval::<Bytes>("bytes.subarray(1, 3)")?.into_vec()?, [2, 1]);
        let returned = bytes.into_vec()?;
        assert_eq!(returned.as_ptr(), address);
        assert_eq!(js.eval::<(u8, Option<u8>)>("[bytes.length, bytes[1]]")?, (0, None));
        Ok(())
    });
}

#[test]
fn a_value_belongs_to_its_runtime() {
    check(|js| {
        let other = Runtime::new()?;
        let object: Object = other.eval("({ a: 1 })")?;
        assert_eq!(js.set("a", &object).unwrap_err().message(), "The value belongs to another runtime");
        other.collect_garbage()?;
        assert_eq!(object.get::<u8>("a")?, 1);
        drop(other);
        assert_eq!(object.get::<u8>("a").unwrap_err().kind(), ErrorKind::Misuse);
        Ok(())
    });
}

#[test]
fn what_is_shared_is_not_copied_without_bound() -> colobus::Result<()> {
    let js = Runtime::builder().heap_limit(16 << 20).build()?;
    js.eval::<()>("var text = 'x'.repeat(1e6), texts = Array(5000).fill(text)")?;
    let as_json = |code| js.eval::<Serde<serde_json::Value>>(code).err();
    let errors = [
        js.eval::<Vec<String>>("texts").err(),
        js.eval::<HashMap<String, String>>("({ ...texts })").err(),
        as_json("texts"),
        as_json("Array(5000).fill({ [text]: 1 })"),
    ];
    assert_eq!(errors.map(|error| error.map(|it| it.kind())), [Some(ErrorKind::HeapLimit); 4]);
    for _ in 0..3 {
        assert_eq!(js.eval::<Vec<String>>("texts.slice(0, 20)")?.len(), 20);
    }
    Ok(())
}

#[test]
fn raw_json_is_not_taken_for_a_record() {
    check(|js| {
        assert!(js.eval::<Serde<serde_json::Value>>("JSON.rawJSON('12')").is_err());
        Ok(())
    });
}

#[test]
fn a_long_key_arrives_whole() {
    check(|js| {
        let (key, object) = ("k".repeat(5000), js.eval::<Value>("({ ['k'.repeat(5000)]: 1 })")?);
        assert_eq!(object.to::<HashMap<String, u8>>()?[&key], 1);
        assert_eq!(object.to::<Serde<serde_json::Value>>()?.0[&key], 1);
        assert_eq!(object.to::<Object>()?.keys()?, [key]);
        Ok(())
    });
}
