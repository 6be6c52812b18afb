//! [The Record constructor](https://tc39.es/proposal-record-tuple/#sec-record-constructor). Records have no methods.

use colobus_vm::{
    Args, Attributes, Blueprint, Class, Compound, Cx, JsResult, Member, MemberValue, Name, NativeDef, Object,
    Value, iterate, ops,
};

use crate::operations::read_entry;

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Record", 1, |cx, args| {
        super::refuse_new(cx, args)?;
        Ok(Compound::record_of(cx, args.get(0))?.into())
    }),
    &[&[
        Member::new("prototype", MemberValue::Computed(|_| Value::NULL)).with(Attributes::empty()),
        Member::method("fromEntries", 1, from_entries),
        Member::method("isRecord", 1, |_, args| {
            Ok(args.get(0).unwrap_compound().is_some_and(|compound| !compound.is_tuple()).into())
        }),
        Member::method("[Symbol.hasInstance]", 1, |_, args| {
            Ok(args.get(0).as_class(Class::Record).is_some().into())
        })
        .keyed(Name::SymbolHasInstance)
        .with(Attributes::empty()),
    ]],
);

/// <https://tc39.es/proposal-record-tuple/#sec-record.fromentries>
fn from_entries(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let fields = Object::plain(cx);
    iterate(cx, args.get(0), |entry| {
        let (key, value) = read_entry(cx, entry)?;
        ops::define_field(cx, fields, key, value)
    })?;
    Ok(Compound::record_of(cx, fields.into())?.into())
}
