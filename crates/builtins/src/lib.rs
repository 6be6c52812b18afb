//! The standard library. Each intrinsic is a static [`Blueprint`], from which a realm makes the object,
//! and then each of its members, when a script first touches it.
//!
//! Functions that call back into JavaScript for each element are written in JavaScript, in `.js` files
//! beside the Rust, so that the optimizer can inline them with their callbacks.

#![forbid(unsafe_code)]

mod global;
mod self_hosted;

use colobus_vm::{Blueprint, Intrinsic, Library};

pub static LIBRARY: Library = Library {
    blueprint,
    reg_exp_literal: |cx, _, _| Err(colobus_vm::type_error!(cx, "RegExp is not available")),
    parse_json: |cx, text| {
        colobus_vm::Value::from(cx.intrinsic(Intrinsic::Json)).invoke(cx, "parse", &[text.into()])
    },
};

fn blueprint(intrinsic: Intrinsic) -> &'static Blueprint {
    match intrinsic {
        Intrinsic::Global => &global::GLOBAL,
        Intrinsic::SelfHostedGlobal => &self_hosted::GLOBAL,
        Intrinsic::ObjectPrototype => {
            &Blueprint { parent: None, body: colobus_vm::Body::Ordinary, members: &[] }
        }

        _ => const { &Blueprint::object(&[]) },
    }
}
