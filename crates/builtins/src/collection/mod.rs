//! [Keyed collections](https://tc39.es/ecma262/#sec-keyed-collections) that hold their keys strongly.

pub mod iterator;
pub mod map;
mod numbering;
pub mod set;
mod set_algebra;
mod table;

use colobus_abi::Types;
use colobus_vm::{Args, Class, Cx, JsResult, Name, Object, Value, type_error};

pub use table::Table;

use crate::operations::{class_this, iterate, read_entry};

/// The parameters of the methods that are leaves.
pub const KEY: &[Types] = &[Types::ANY];
pub const ENTRY: &[Types] = &[Types::ANY, Types::ANY];

#[inline]
fn this_table(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Table> {
    class_this(cx, args, class).map(Table)
}

/// The end of the constructor of any of the four collections: passes each item of its argument to the
/// new collection's `add`, or each entry to its `set`.
pub fn populate(cx: &Cx, args: Args<'_>, collection: Object, adder: Name) -> JsResult<Value> {
    if !args.get(0).is_nullish() {
        let method = collection.get(cx, adder)?;
        if !method.is_callable() {
            let (shown, name) = (cx.describe(collection.into()), adder.text());
            return Err(type_error!(cx, "Property '{name}' of {shown} is not a function"));
        }
        let is_original = |original| {
            method.as_object().and_then(Object::native_def).is_some_and(|def| std::ptr::eq(def, original))
        };
        let direct = Some(Table(collection)).filter(|_| match collection.class() {
            Class::Map => is_original(&map::SET),
            class => class == Class::Set && is_original(&set::ADD),
        });
        if let (Some(table), Some(list)) = (direct, args.get(0).as_object().and_then(Object::dense)) {
            table.expect(cx, list.len())?;
        }
        let call = |arguments: &[Value]| cx.call(method, collection.into(), arguments).map(drop);
        iterate(cx, args.get(0), |item| {
            if adder == Name::Add {
                return direct.map_or_else(|| call(&[item]), |set| set.add(cx, item));
            }
            let (key, value) = read_entry(cx, item)?;
            direct.map_or_else(|| call(&[key, value]), |map| map.set(cx, key, value))
        })?;
    }
    Ok(collection.into())
}
