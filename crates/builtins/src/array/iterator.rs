//! [Array iterator objects](https://tc39.es/ecma262/#sec-array-iterator-objects), which typed arrays share.

use colobus_vm::{Args, Blueprint, Class, Cx, Intrinsic, JsResult, Member, NativeDef, Object, Value, View};

use crate::operations::{coercible_this, incompatible, iterator_result};

pub static PROTOTYPE: Blueprint =
    Blueprint::object(&[&[Member::method("next", 0, next), Member::to_string_tag("Array Iterator")]])
        .inheriting(Intrinsic::IteratorPrototype);

pub static VALUES: Blueprint = Blueprint::function(
    NativeDef::new("values", 0, |cx, args| over_this(cx, args, IterationKind::Values)),
    &[],
);

#[derive(Clone, Copy)]
pub enum IterationKind {
    Keys,
    Values,
    Entries,
}

/// What is iterated, or undefined once it is exhausted.
const SOURCE: u32 = 0;
const NEXT_INDEX: u32 = 1;
const KIND: u32 = 2;

/// [CreateArrayIterator](https://tc39.es/ecma262/#sec-createarrayiterator)
pub fn create(cx: &Cx, source: Object, kind: IterationKind) -> Value {
    let prototype = Some(cx.intrinsic(Intrinsic::ArrayIteratorPrototype));
    Object::new(cx, Class::ArrayIterator, prototype, &[source.into(), 0.into(), (kind as i32).into()]).into()
}

pub(super) fn over_this(cx: &Cx, args: Args<'_>, kind: IterationKind) -> JsResult<Value> {
    Ok(create(cx, coercible_this(cx, args, "Array")?.to_object(cx)?, kind))
}

fn length_of(cx: &Cx, source: Object) -> JsResult<u64> {
    match View::typed_array(source.into()) {
        Some(view) => Ok(view.checked_length(cx, "Array Iterator.prototype.next")? as u64),
        None => source.length(cx),
    }
}

/// <https://tc39.es/ecma262/#sec-%arrayiteratorprototype%.next>
fn next(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(iterator) = args.this().as_class(Class::ArrayIterator) else {
        return Err(incompatible(cx, "Array Iterator.prototype.next", args.this()));
    };
    let (position, kind) = (iterator.field(NEXT_INDEX), iterator.field(KIND));
    let index = position.to_length(cx)?;
    let source = match iterator.field(SOURCE).as_object() {
        Some(source) if index < length_of(cx, source)? => source,
        _ => {
            iterator.set_field(cx, SOURCE, Value::UNDEFINED);
            return Ok(iterator_result(cx, Value::UNDEFINED, true));
        }
    };
    iterator.set_field(cx, NEXT_INDEX, (index + 1).into());
    let value = if kind == Value::int32(IterationKind::Keys as i32) {
        position
    } else if kind == Value::int32(IterationKind::Values as i32) {
        source.get(cx, index)?
    } else {
        Object::array(cx, &[position, source.get(cx, index)?]).into()
    };
    Ok(iterator_result(cx, value, false))
}
