//! Formatted text that knows what each stretch of it is, for `format` and `formatToParts` alike.

use std::ops::Range;

use colobus_vm::{Attributes, Cx, JsResult, Name, Object, ToKey, Value};

use crate::options::string;

pub const LITERAL: &str = "literal";

/// Where a part of a range comes from.
pub mod source {
    pub const SHARED: &str = "shared";
    pub const START: &str = "startRange";
    pub const END: &str = "endRange";
}

#[derive(Clone)]
pub struct Part {
    pub kind: &'static str,
    pub span: Range<usize>,
    /// Its `source` or its `unit`, if it has one.
    pub label: Option<&'static str>,
}

#[derive(Clone, Default)]
pub struct Parts {
    pub text: String,
    pub list: Vec<Part>,
    /// The label of the parts that are added from now on.
    pub label: Option<&'static str>,
    /// Whether only the text is wanted, so that the list stays empty.
    is_plain: bool,
}

/// Which of its forms a method gives.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Parts,
}

impl Parts {
    pub fn new(form: Form) -> Parts {
        Parts { text: String::with_capacity(64), is_plain: form == Form::Text, ..Parts::default() }
    }

    /// Adds as one part whatever `write` appends. A literal joins one before it.
    #[inline]
    pub fn write(&mut self, kind: &'static str, write: impl FnOnce(&mut String)) {
        let start = self.text.len();
        write(&mut self.text);
        if !self.is_plain && self.text.len() > start {
            self.mark(kind, start);
        }
    }

    fn mark(&mut self, kind: &'static str, start: usize) {
        match self.list.last_mut() {
            Some(last) if kind == LITERAL && last.kind == LITERAL && last.label == self.label => {
                last.span.end = self.text.len();
            }
            _ => self.list.push(Part { kind, span: start..self.text.len(), label: self.label }),
        }
    }

    #[inline]
    pub fn push(&mut self, kind: &'static str, text: &str) {
        self.write(kind, |out| out.push_str(text));
    }

    /// Adds a part, with the spaces and the marks of direction around it as literals.
    pub fn push_trimmed(&mut self, kind: &'static str, text: &str) {
        if self.is_plain {
            return self.text.push_str(text);
        }
        let (before, rest) = text.split_at(text.len() - text.trim_start_matches(is_filler).len());
        let (middle, after) = rest.split_at(rest.trim_end_matches(is_filler).len());
        self.push(LITERAL, before);
        self.push(kind, middle);
        self.push(LITERAL, after);
    }

    /// Adds all of another's parts. One with no label takes the present one.
    pub fn append(&mut self, other: &Parts) {
        if self.is_plain {
            return self.text.push_str(&other.text);
        }
        let label = self.label;
        for part in &other.list {
            self.label = part.label.or(label);
            self.push(part.kind, &other.text[part.span.clone()]);
        }
        self.label = label;
    }

    pub fn labelled(&mut self, label: &'static str, write: impl FnOnce(&mut Parts)) {
        let outer = self.label.replace(label);
        write(self);
        self.label = outer;
    }

    /// A string, or an array of parts in which a label is the property `label_name`.
    pub fn to_value(&self, cx: &Cx, label_name: &str) -> JsResult<Value> {
        if self.is_plain {
            return Ok(string(cx, &self.text));
        }
        let array = Object::array(cx, &[]);
        for part in &self.list {
            let object = part_object(cx, part.kind, string(cx, &self.text[part.span.clone()]));
            if let Some(label) = part.label {
                object.add(cx, label_name, cx.atom(label).into(), Attributes::DEFAULT);
            }
            array.append_values(cx, &[object.into()])?;
        }
        Ok(array.into())
    }
}

pub fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{61c}')
}

pub fn part_object(cx: &Cx, kind: &str, value: Value) -> Object {
    let object = Object::plain(cx);
    object.add(cx, "type".to_key(cx), cx.atom(kind).into(), Attributes::DEFAULT);
    object.add(cx, Name::Value, value, Attributes::DEFAULT);
    object
}
