//! The `caller` and the `arguments` of a sloppy function, which old class libraries read to call `super`.
//!
//! Optimized code drops an argument once it has no use for it. In a realm that has run code which mentions `.arguments`,
//! it keeps those of sloppy functions. A function that first ran before that has `null` for its `arguments`, even in the
//! interpreter, so that the answer never depends on the tier.

use colobus_bytecode::FunctionKind;

use crate::{
    Activation, Args, Attributes, Blueprint, Class, Cx, Feedback, JsResult, Member, Name, OwnProperty, Realm,
    Value,
};

static HOLDER: Blueprint =
    Blueprint::object(&[&[Member::getter("arguments", arguments), Member::getter("caller", caller)]]);

impl Cx {
    pub(crate) fn sloppy_function_property(&self, realm: Realm, name: Name) -> OwnProperty {
        let getter = realm.intrinsic(self, &HOLDER).get_named(self, name).expect("the blueprint has it");
        OwnProperty { attributes: Attributes::ACCESSOR, ..getter }
    }
}

impl Feedback {
    /// Whether code that is optimized from now on must keep all the arguments of this function.
    pub fn needs_arguments_kept(self) -> bool {
        self.realm.reads_arguments().get() && self.is_constructor() && self.is_sloppy()
    }

    /// Whether the running script may get hold of this function and its receiver from the stack.
    pub(crate) fn is_open_to(self, cx: &Cx) -> bool {
        self.realm == cx.realm() && self.is_sloppy()
    }

    /// Whether it is an ordinary function of a script's that is not strict.
    pub(crate) fn is_sloppy(self) -> bool {
        self.function.as_ref().map(|function| &function.info).is_some_and(|info| {
            let is_plain = info.kind != FunctionKind::Script && !info.is_async && !info.is_generator;
            is_plain && !info.is_strict && !info.is_self_hosted
        })
    }
}

fn arguments(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let function = args.this().as_class(Class::Function).filter(|function| {
        let feedback = function.feedback();
        feedback.shows_arguments.get() == Some(true) && feedback.is_open_to(cx)
    });
    let Some(function) = function else { return Ok(Value::NULL) };
    let Some(running) = cx.stack_trace().find(|activation| activation.is_of(function)) else {
        return Ok(Value::NULL);
    };
    Ok(crate::ops::new_arguments(cx, function.into(), false, &running.arguments(cx)?).into())
}

fn caller(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(function) = args.this().as_object().filter(|object| object.is_callable()) else {
        return Ok(Value::NULL);
    };
    let is_top_level = |activation: &Activation| {
        activation
            .feedback
            .function
            .as_ref()
            .is_some_and(|function| function.info.kind == FunctionKind::Script)
    };
    let mut activations = cx.stack_trace();
    let own =
        activations.find(|activation| activation.is_of(function)).filter(|own| own.feedback.is_open_to(cx));
    let caller =
        own.and_then(|_| activations.find(|it| !is_top_level(it))).filter(|it| it.feedback.is_open_to(cx));
    Ok(caller.map_or(Value::NULL, |caller| caller.callee_and_receiver(cx).0.into()))
}
