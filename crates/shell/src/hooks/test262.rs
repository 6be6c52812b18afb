//! `$262`, as test262's INTERPRETING.md defines it.

use colobus::unstable::{self, vm};
use colobus::{Object, Realm, Result};

const MEMBERS: &[vm::Member] = &[
    vm::Member::intrinsic("global", vm::Intrinsic::Global),
    vm::Member::method("gc", 0, super::collect),
    vm::Member::method("detachArrayBuffer", 1, |cx, args| {
        let buffer = args.get(0).as_class(vm::Class::ArrayBuffer).and(vm::Buffer::from_value(args.get(0)));
        buffer.ok_or_else(|| vm::type_error!(cx, "Only an ArrayBuffer can be detached"))?.detach(cx);
        Ok(vm::Value::UNDEFINED)
    }),
];

pub fn install(realm: &Realm) -> Result<Object> {
    let hooks = super::object_with(realm, MEMBERS)?;
    hooks.define("createRealm", |realm: Realm| super::install(&unstable::new_realm(&realm)?))?;
    hooks.define("evalScript", |realm: Realm, code: String| realm.eval::<colobus::Value>(&code))?;
    hooks.set("agent", super::agent::controller(realm)?)?;
    realm.set("$262", &hooks)?;
    Ok(hooks)
}
