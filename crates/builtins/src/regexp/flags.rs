//! The getters of a RegExp's flags.

use colobus_regexp::Flags;
use colobus_vm::{Args, Cx, JsResult, JsString, Member, Name, Object, Value};

use super::{RegExp, letters, this_object, this_pattern};

/// In the order of their letters.
const PROPERTIES: [(&str, Flags); 8] = [
    ("hasIndices", Flags::HAS_INDICES),
    ("global", Flags::GLOBAL),
    ("ignoreCase", Flags::IGNORE_CASE),
    ("multiline", Flags::MULTILINE),
    ("dotAll", Flags::DOT_ALL),
    ("unicode", Flags::UNICODE),
    ("unicodeSets", Flags::UNICODE_SETS),
    ("sticky", Flags::STICKY),
];

pub const GETTERS: &[Member] = &[
    Member::getter("flags", flags),
    getter::<0>(),
    getter::<1>(),
    getter::<2>(),
    getter::<3>(),
    getter::<4>(),
    getter::<5>(),
    getter::<6>(),
    getter::<7>(),
];

/// [RegExpHasFlag](https://tc39.es/ecma262/#sec-regexphasflag)
const fn getter<const INDEX: usize>() -> Member {
    Member::getter(PROPERTIES[INDEX].0, |cx, args| {
        Ok(this_pattern(cx, args)?
            .map_or(Value::UNDEFINED, |it| it.flags.contains(PROPERTIES[INDEX].1).into()))
    })
}

/// <https://tc39.es/ecma262/#sec-get-regexp.prototype.flags>
fn flags(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let object = this_object(cx, args)?;
    if let Some(regexp) = RegExp::pristine(cx, object) {
        return Ok(letters(cx, regexp.pattern().flags));
    }
    let mut flags = Flags::empty();
    for (name, flag) in PROPERTIES {
        flags.set(flag, object.get(cx, name)?.is_truthy());
    }
    Ok(letters(cx, flags))
}

/// The `flags` property of any object, and the flags that it mentions.
pub fn read(cx: &Cx, object: Object) -> JsResult<(JsString, Flags)> {
    let text = object.get(cx, Name::Flags)?.to_js_string(cx)?;
    let mut flags = Flags::empty();
    for piece in text.chars(cx)?.pieces(cx) {
        flags.extend(piece?.iter().filter_map(|letter| Flags::parse(&[letter])));
    }
    Ok((text, flags))
}
