//! `$262`, as test262's INTERPRETING.md defines it.

use colobus::unstable::{self, vm};
use colobus::{Object, Realm, Result};

const MEMBERS: &[vm::Member] =
    &[vm::Member::intrinsic("global", vm::Intrinsic::Global), vm::Member::method("gc", 0, super::collect)];

pub fn install(realm: &Realm) -> Result<Object> {
    let hooks = super::object_with(realm, MEMBERS)?;
    hooks.define("createRealm", |realm: Realm| super::install(&unstable::new_realm(&realm)?))?;
    hooks.define("evalScript", |realm: Realm, code: String| realm.eval::<colobus::Value>(&code))?;
    realm.set("$262", &hooks)?;
    Ok(hooks)
}
