use std::collections::BTreeMap;

use colobus::{Bytes, ErrorKind, Object, Runtime, Serde, Value};
use serde::{Deserialize, Serialize};

use crate::{check, failure};

#[test]
fn usual_types_go_both_ways() {
    check(|js| {
        let value =
            (BTreeMap::from([("__proto__".to_owned(), vec![Some(u64::MAX), None])]), "é😀".to_owned(), -0.5);
        js.set("value", value.clone())?;
        assert_eq!(js.get::<(BTreeMap<_, _>, _, _)>("value")?, value);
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
        assert!(
            failure::<Serde<BTreeMap<String, u8>>>(&js, "new Map([['a', 1]])").contains("an instance of Map")
        );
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
