//! What a stack trace keeps of one frame until it is read.

use colobus_bytecode::{CodeKind, FunctionKind, Pc};

use super::site::{CallSite, SourceLocation};
use super::{ForeignSite, names};
use crate::{Activation, Cx, Feedback, Intrinsic, JsString, Object, Value};

const CONSTRUCTING: u32 = 1;
const AWAITING: u32 = 2;
const FLAG_BITS: u32 = 2;

#[derive(Clone, Copy)]
pub struct Trail {
    /// The function. Where only the place matters, its feedback, or a [`SourceLocation`] if nothing was running. For
    /// `Promise.all` and its kin, the handler that waits. For a [`ForeignSite`], its place, with its name as the receiver.
    owner: Value,
    pub receiver: Value,
    /// The flags, under the offset in the bytecode or the index of the promise.
    position: u32,
}

impl Trail {
    pub const WORDS: usize = 3;

    #[inline(always)]
    pub fn words(self) -> [Value; Trail::WORDS] {
        [self.owner, self.receiver, Value::int32(self.position as i32)]
    }

    pub fn from_words([owner, receiver, position]: [Value; Trail::WORDS]) -> Trail {
        Trail { owner, receiver, position: position.as_int32().unwrap_or_default() as u32 }
    }

    pub fn of_location(cx: &Cx, location: SourceLocation) -> Trail {
        Trail { owner: Value::cell(cx.new_payload(|| location)), receiver: Value::UNDEFINED, position: 0 }
    }

    pub fn of_foreign(cx: &Cx, site: &ForeignSite) -> Trail {
        let [owner, receiver] =
            [&site.place, &site.function_name].map(|text| JsString::from_utf8(cx, text).into());
        Trail { owner, receiver, position: 0 }
    }

    /// One that holds neither the receiver nor a closure.
    pub fn of_place(activation: Activation) -> Trail {
        let native = activation.callee.filter(|_| activation.feedback.function.is_none());
        Trail {
            owner: native.map_or(activation.feedback.into(), Value::from),
            receiver: Value::UNDEFINED,
            position: Trail::position_of(&activation),
        }
    }

    #[inline(always)]
    pub fn of_activation(cx: &Cx, activation: Activation) -> Trail {
        let (callee, receiver) = activation.callee_and_receiver(cx);
        Trail { owner: callee.into(), receiver, position: Trail::position_of(&activation) }
    }

    #[inline(always)]
    fn position_of(activation: &Activation) -> u32 {
        activation.pc << FLAG_BITS | u32::from(activation.is_constructing)
    }

    pub fn awaiting(function: Object, receiver: Value, position: Pc) -> Trail {
        Trail { owner: function.into(), receiver, position: position << FLAG_BITS | AWAITING }
    }

    pub fn callee(self) -> Option<Object> {
        self.owner.as_object()
    }

    pub fn feedback(self) -> Option<Feedback> {
        self.callee().map(Object::feedback).or_else(|| Feedback::from_value(self.owner))
    }

    pub fn is_in_static_block(self) -> bool {
        let function = self.feedback().and_then(|feedback| feedback.function.clone());
        function.is_some_and(|function| function.code_kind() == Some(CodeKind::StaticBlock))
    }

    /// Whether it was called on nothing, or on the global object.
    pub fn is_top_level(self, cx: &Cx) -> bool {
        let global = self.feedback().map(|feedback| feedback.realm.intrinsic(cx, Intrinsic::Global));
        self.receiver.is_nullish() || self.receiver.as_object().is_some_and(|object| Some(object) == global)
    }

    pub fn site(self, cx: &Cx) -> CallSite {
        if let Some((place, name)) = self.owner.as_string().zip(self.receiver.as_string()) {
            let [place, function_name] = [place, name].map(|text| cx.shielded(|| text.to_utf8(cx)));
            return CallSite { function_name, foreign_place: Some(place), ..CallSite::default() };
        }
        let position = self.position >> FLAG_BITS;
        let function = self.feedback().and_then(|feedback| feedback.function.clone());
        let mut site = match &function {
            Some(function) => {
                // It may have been so long since it ran that its bytecode is gone.
                let code = function.code(cx.compile_limit()).ok();
                CallSite::within(function, code.and_then(|code| code.position_at(position)))
            }
            None => {
                let location = self.owner.as_payload::<SourceLocation>().map(|location| (**location).clone());
                CallSite { location, ..CallSite::default() }
            }
        };
        site.is_constructing = self.position & CONSTRUCTING != 0;
        site.is_async = self.position & AWAITING != 0;
        if let Some(name) =
            function.as_ref().and_then(|function| names::of_initializer(function, self.receiver))
        {
            site.function_name = name.into();
        }
        let is_function = function.is_none_or(|function| {
            !matches!(function.info.kind, FunctionKind::Script | FunctionKind::Module)
        });
        let Some(callee) = self.callee().filter(|_| is_function) else { return site };
        if let Some(combinator) =
            callee.native_def().and_then(|def| def.gathers_for).filter(|_| site.is_async)
        {
            return CallSite { function_name: combinator.into(), promise_index: Some(position), ..site };
        }
        let given = cx.function_name(callee);
        if !given.is_empty() {
            site.function_name = given;
        }
        if !site.is_constructing
            && !self.is_top_level(cx)
            && let Ok(receiver) = self.receiver.to_object(cx)
        {
            site.type_name = Some(names::of_type(cx, receiver));
            site.method_name = names::of_method(cx, receiver, callee, &site.function_name);
        }
        site
    }
}
