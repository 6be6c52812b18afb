//! What `require("natives")` gives.

use std::time::Duration;

use colobus_builtins::LIBRARY;
use colobus_vm::{Blueprint, Class, Cx, Intrinsic, Member, MemberValue, Name, Object, Value};

use super::{bytes, globals, native, object, promises, table, urls};
use crate::encoding::decoder;
use crate::text::well_formed;
use crate::{clone, crypto, exception, streams, timers};

pub(super) static NATIVES: Blueprint = table(&[
    object::NATIVES,
    promises::NATIVES,
    &[
        Member::added("bytes", &bytes::NATIVES),
        Member::added("compression", &streams::compression::NATIVES),
        Member::added("crypto", &crypto::NATIVES),
        Member::added("originals", &ORIGINALS),
        Member::added("urls", &urls::NATIVES),
        Member::added("DOMException", &exception::CONSTRUCTOR),
        Member::added("TextDecoder", &decoder::CONSTRUCTOR),
        Member::intrinsic("ArrayBuffer", Intrinsic::ArrayBuffer),
        Member::intrinsic("AsyncIteratorPrototype", Intrinsic::AsyncIteratorPrototype),
        Member::intrinsic("IteratorPrototype", Intrinsic::IteratorPrototype),
        Member::intrinsic("Map", Intrinsic::Map),
        Member::intrinsic("RangeError", Intrinsic::RangeError),
        Member::intrinsic("Set", Intrinsic::Set),
        Member::intrinsic("TypeError", Intrinsic::TypeError),
        Member::intrinsic("Uint8Array", Intrinsic::Uint8Array),
        Member::intrinsic("WeakRef", Intrinsic::WeakRef),
        Member::new("symbolToStringTag", MemberValue::Computed(|cx| Name::SymbolToStringTag.value(cx))),
        Member::new("userAgent", MemberValue::Text(concat!("Colobus/", env!("CARGO_PKG_VERSION")))),
        native("cloneWithTransfer", |cx, args| {
            let list = args.get(1).to_object(cx)?;
            let cloner = clone::Cloner::new(cx)?;
            for item in (0..list.array_length() as usize).filter_map(|index| list.dense_element(index)) {
                cloner.transfer(item)?;
            }
            cloner.finish(args.get(0))
        }),
        native("now", |cx, _| Ok(timers::now(cx).into())),
        native("queueTask", |cx, args| {
            timers::queue_task(cx, args.get(0));
            Ok(Value::UNDEFINED)
        }),
        native("reportError", globals::report_error),
        native("setBackgroundTimer", |cx, args| {
            let delay = Duration::from_millis(args.get(1).to_length(cx)?);
            timers::set_in_background(cx, args.get(0), delay);
            Ok(Value::UNDEFINED)
        }),
        native("wellFormed", |cx, args| Ok(well_formed(cx, args.get(0))?.into())),
    ],
]);

macro_rules! original {
    ($name:literal, $intrinsic:ident) => {
        Member::new($name, MemberValue::Computed(|cx| remake(cx, (LIBRARY.blueprint)(Intrinsic::$intrinsic))))
    };
}

/// Standard objects as they were before any script ran.
static ORIGINALS: Blueprint = table(&[&[
    original!("ArrayPrototype", ArrayPrototype),
    original!("Date", Date),
    original!("JSON", Json),
    original!("MapPrototype", MapPrototype),
    original!("Math", Math),
    original!("Object", Object),
    original!("Reflect", Reflect),
    original!("SetPrototype", SetPrototype),
    original!("StringPrototype", StringPrototype),
    original!("WeakRefPrototype", WeakRefPrototype),
    Member::new("TextDecoderPrototype", MemberValue::Computed(|cx| remake(cx, &decoder::PROTOTYPE))),
]]);

/// A new object with a blueprint's members, each of which is made afresh on first use.
fn remake(cx: &Cx, blueprint: &'static Blueprint) -> Value {
    let object = Object::new(cx, Class::Ordinary, None, &[]);
    for members in blueprint.members {
        cx.realm().install(cx, object, members);
    }
    object.into()
}
