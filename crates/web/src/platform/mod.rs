//! The part of the web platform that is written in JavaScript, and how it is loaded.
//!
//! Each script is a module in the manner of CommonJS. It is compiled once for the process, and runs in a realm when
//! something there first needs it. `require("natives")` gives what Rust provides. Running a module can fail, as
//! any script can, so each of its globals is an accessor until it is first used.
//!
//! The modules keep to three rules, by which nothing that a user's script does can reach or mislead them:
//!
//! - They call no method that a script could replace. So they do not iterate, spread or destructure arrays, index past
//!   an array's end, or `await`. `originals.js` and `promises.js` have what they use instead. A class that is no
//!   `State` declares every field, so that no setter on `Object.prototype` sees it.
//! - An object that scripts see is an empty shell, around a `State` that they never do. See `idl.js` and [`object`].
//! - All their state is in the heap, where limits count it and snapshots save it.

pub(crate) mod bytes;
mod globals;
mod natives;
pub(crate) mod object;
mod promises;
mod urls;

use colobus_vm::{
    Blueprint, Body, Class, Cx, JsResult, Member, NativeDef, NativeFn, Object, SelfHostedScript, Value,
};

pub use self::globals::*;

/// Each becomes a function of `require` and `module`. The prefix is [`SelfHostedScript::HIDDEN_PREFIX`].
macro_rules! modules {
    ($($name:literal)*) => {
        &[$(Member::self_hosted(
            $name,
            &SelfHostedScript {
                name: concat!("hidden:", $name),
                text: concat!("'use strict'; function run(require, module) {", include_str!(concat!("../", $name)), "}"),
            },
            "run",
        )),*]
    };
}

static MODULES: Blueprint = table(&[modules![
    "crypto/crypto.js"
    "crypto/subtle.js"
    "events/abort.js"
    "events/event.js"
    "events/message.js"
    "events/target.js"
    "fetch/body.js"
    "fetch/fetch.js"
    "fetch/headers.js"
    "fetch/host.js"
    "fetch/request.js"
    "fetch/response.js"
    "fetch/syntax.js"
    "files/blob.js"
    "files/form-data.js"
    "files/multipart.js"
    "platform/idl.js"
    "platform/navigator.js"
    "platform/originals.js"
    "platform/promises.js"
    "streams/byte-controller.js"
    "streams/compression.js"
    "streams/controller.js"
    "streams/iteration.js"
    "streams/pipe.js"
    "streams/queue.js"
    "streams/readable.js"
    "streams/reader.js"
    "streams/tee.js"
    "streams/text.js"
    "streams/transform.js"
    "streams/writable.js"
    "streams/writer.js"
]]);

/// The exports of each module that has run to its end. One that was stopped runs again.
static EXPORTS: Blueprint = table(&[&[Member::added("natives", &natives::NATIVES)]]);

static REQUIRE: NativeDef = NativeDef::new("require", 1, |cx, args| load(cx, args.get(0))).hidden();

/// An object that inherits nothing.
pub(crate) const fn table(members: &'static [&'static [Member]]) -> Blueprint {
    Blueprint { parent: None, body: Body::Ordinary, members }
}

/// A function for the modules, which stack traces leave out as they do the modules' own.
pub(crate) const fn native(name: &'static str, call: NativeFn) -> Member {
    Member::native(NativeDef::new(name, 0, call).hidden())
}

fn load(cx: &Cx, name: Value) -> JsResult<Value> {
    let key = name.to_key(cx)?;
    if let Some(exports) = cx.intrinsic(&EXPORTS).get(cx, key)?.defined() {
        return Ok(exports);
    }
    let module = Object::new(cx, Class::Ordinary, None, &[]);
    let run = cx.intrinsic(&MODULES).get(cx, key)?;
    cx.call(run, Value::UNDEFINED, &[Object::native(cx, &REQUIRE, &[]).into(), module.into()])?;
    let exports = module.get(cx, "exports")?;
    cx.intrinsic(&EXPORTS).create(cx, key, exports)?;
    Ok(exports)
}

/// What a module exports under a name, in the current realm.
pub fn export(cx: &Cx, module: &str, name: &str) -> JsResult<Value> {
    load(cx, cx.atom(module).into())?.get(cx, name)
}
