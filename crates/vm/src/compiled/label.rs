//! How dumps name the values that compiled code holds.

use crate::{Cx, Feedback, Shape, Value};

impl Feedback {
    pub fn name(self) -> String {
        let name = self.function.as_ref().map(|function| function.info.name.to_string());
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| "<anonymous>".into())
    }
}

impl Cx {
    /// A short name for any value or cell, free of addresses.
    pub fn label(&self, value: Value) -> String {
        if let Some(shape) = Shape::from_value(value) {
            format!("{shape:?}")
        } else if let Some(feedback) = Feedback::from_value(value) {
            format!("<code {}>", feedback.name())
        } else if let Some(object) = value.as_object() {
            match object.native_def() {
                Some(def) => format!("<native {}>", def.name),
                None if object.is_callable() => format!("<fn {}>", object.feedback().name()),
                None => format!("<{:?}>", object.class()),
            }
        } else if value.types().is_within(colobus_abi::Types::INTERNAL) {
            if value.as_scope().is_some() { "<scope>" } else { "<cell>" }.into()
        } else if value.is_hole() {
            "hole".into()
        } else if let Some(bigint) = value.as_bigint() {
            bigint.as_small().map_or("<bigint>".into(), |small| small.to_string())
        } else {
            self.describe(value)
        }
    }
}
