//! Compounds as strings.

use super::Compound;
use crate::{Chars, Cx, JsResult, JsString, StringBuilder, Value};

/// The items that a message shows.
const MOST_DESCRIBED: usize = 4;

impl Compound {
    /// ToString. A tuple's is that of an array.
    pub fn to_js_string(self, cx: &Cx) -> JsResult<JsString> {
        let mut text = StringBuilder::new();
        self.write(cx, &mut text)?;
        text.finish(cx)
    }

    fn write(self, cx: &Cx, text: &mut StringBuilder) -> JsResult<()> {
        if !self.is_tuple() {
            return text.append(cx, Chars::Latin1(b"[object Record]"));
        }
        cx.check_stack()?;
        for (index, item) in self.items().iter().enumerate() {
            cx.poll()?;
            if index > 0 {
                text.append(cx, Chars::Latin1(b","))?;
            }
            match item.as_compound() {
                Some(inner) => inner.write(cx, text)?,
                None if item.is_nullish() => {}
                None => text.append_string(cx, item.to_js_string(cx)?)?,
            }
        }
        Ok(())
    }

    /// How its literal starts and ends.
    pub fn brackets(self) -> (&'static str, char) {
        if self.is_tuple() { ("#[", ']') } else { ("#{", '}') }
    }

    /// The first few items, for a message.
    pub(crate) fn describe(self, cx: &Cx) -> String {
        let shallow = |item: Value| match item.as_compound().map(Compound::brackets) {
            Some((open, close)) => format!("{open}…{close}"),
            None if item.is_string() => format!("{:?}", cx.describe(item)),
            None => cx.describe(item),
        };
        let entry = |(index, &item): (usize, &Value)| match self.keys() {
            _ if index == MOST_DESCRIBED => "…".into(),
            Some(keys) => format!("{}: {}", cx.describe(keys.items()[index]), shallow(item)),
            None => shallow(item),
        };
        let entries: Vec<_> = self.items().iter().enumerate().take(MOST_DESCRIBED + 1).map(entry).collect();
        let (open, close) = self.brackets();
        format!("{open}{}{close}", entries.join(", "))
    }
}
