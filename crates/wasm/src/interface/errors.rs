//! [The three classes of errors](https://webassembly.github.io/spec/js-api/#error-objects).

use colobus_builtins::operations::new_prototype;
use colobus_vm::{
    Args, Attributes, Blueprint, Cx, ErrorKind, Intrinsic, JsResult, Member, MemberValue, Name, NativeDef,
    Throw, ToKey, Value,
};

pub struct ErrorClass {
    pub constructor: Blueprint,
    prototype: Blueprint,
}

macro_rules! error_class {
    ($class:ident, $name:literal) => {
        pub static $class: ErrorClass = ErrorClass {
            constructor: Blueprint::function(
                NativeDef::constructor($name, 1, |cx, args| $class.construct(cx, args)),
                &[&[Member::added_prototype(&$class.prototype)]],
            )
            .inheriting(Intrinsic::Error),
            prototype: Blueprint::object(&[&[
                Member::added("constructor", &$class.constructor),
                Member::new("name", MemberValue::Text($name)),
                Member::new("message", MemberValue::Text("")),
            ]])
            .inheriting(Intrinsic::ErrorPrototype),
        };
    };
}

error_class!(COMPILE_ERROR, "CompileError");
error_class!(LINK_ERROR, "LinkError");
error_class!(RUNTIME_ERROR, "RuntimeError");

impl ErrorClass {
    #[cold]
    pub fn throw(&'static self, cx: &Cx, message: &str) -> Throw {
        let error = cx.new_error(ErrorKind::Error, message);
        error.replace_prototype(cx, Some(cx.intrinsic(&self.prototype)));
        cx.throw(error.into())
    }

    fn construct(&'static self, cx: &Cx, args: Args<'_>) -> JsResult<Value> {
        let prototype = new_prototype(cx, args, &self.prototype)?;
        let message = args.get(0).defined().map(|message| message.to_js_string(cx)).transpose()?;
        let error = cx.construct_error(prototype, message, args.new_target().unwrap_or(args.callee()));
        if let Some(options) = args.get(1).as_object()
            && options.has(cx, Name::Cause.to_key(cx))?
        {
            error.add(cx, Name::Cause, options.get(cx, Name::Cause)?, Attributes::HIDDEN);
        }
        Ok(error.into())
    }
}
