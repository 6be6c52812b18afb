//! What a library that forbids `unsafe` gets for misusing the VM: a panic, and no access to memory.

use std::panic::{AssertUnwindSafe, catch_unwind};

use colobus::Runtime;
use colobus::unstable::{self, vm};

/// The message of the panic that comes of doing something with the value of some code.
fn refusal(code: &str, misuse: impl FnOnce(&vm::Cx, vm::Object)) -> String {
    let js = Runtime::new().unwrap();
    let value: colobus::Value = js.eval(code).unwrap();
    let attempt = || {
        unstable::enter(&js, |cx| {
            misuse(cx, unstable::raw(cx, &value)?.as_object().unwrap());
            Ok(())
        })
    };
    let panic = catch_unwind(AssertUnwindSafe(attempt)).unwrap_err();
    panic
        .downcast_ref::<&str>()
        .map_or_else(|| panic.downcast_ref::<String>().unwrap().clone(), |&it| it.into())
}

#[test]
fn only_the_fields_of_an_open_class_can_be_reached() {
    for (code, index) in
        [("({ a: 1 })", 0), ("new Date", 1), ("[1]", 0), ("new Uint8Array(8)", 0), ("() => {}", 1)]
    {
        assert!(refusal(code, |_, object| _ = object.field(index)).contains("no such field"), "{code}");
        let write = |cx: &vm::Cx, object: vm::Object| object.set_field(cx, index, 7.into());
        assert!(refusal(code, write).contains("no such field"), "{code}");
    }
}

#[test]
fn the_vms_own_classes_cannot_be_forged() {
    let forge = |cx: &vm::Cx, _| _ = vm::Object::new(cx, vm::Class::Uint8Array, None, &[1.into(), 99.into()]);
    assert!(refusal("({})", forge).contains("only the VM makes"));
    let copy = |cx: &vm::Cx, array: vm::Object| _ = vm::Object::with_shape(cx, array.shape(cx), &[1.into()]);
    assert!(refusal("[1]", copy).contains("only the VM makes"));
}

#[test]
fn only_a_function_has_feedback_and_captures() {
    assert!(refusal("({})", |_, object| _ = object.feedback()).contains("callable"));
    assert!(refusal("Math.abs", |cx, function| _ = function.capture(cx, 0)).contains("no such capture"));
}
