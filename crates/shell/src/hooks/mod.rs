//! The globals that `--test-hooks` adds.

mod agent;
pub mod jit;
#[cfg(unix)]
mod limits;
pub mod meddler;
mod test262;

use colobus::unstable::{self, vm};
use colobus::{Object, Realm, Result};

/// Gives `$262`.
pub fn install(realm: &Realm) -> Result<Object> {
    realm.set("$jit", object_with(realm, jit::MEMBERS)?)?;
    #[cfg(unix)]
    limits::install(realm)?;
    test262::install(realm)
}

fn object_with(realm: &Realm, members: &'static [vm::Member]) -> Result<Object> {
    let object = unstable::enter(realm, |cx| {
        let object = vm::Object::plain(cx);
        cx.realm().install(cx, object, members);
        Ok(unstable::root(realm, cx, object.into()))
    })?;
    object.to()
}

fn collect(cx: &vm::Cx, _: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    cx.collect();
    Ok(vm::Value::UNDEFINED)
}
