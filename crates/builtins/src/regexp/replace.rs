//! `Symbol.replace`.

use std::ops::Range;

use colobus_regexp::Flags;
use colobus_vm::{Cx, GcVec, JsResult, JsString, Name, Object, Value};

use super::exec::{Search, exec_any, step_past};
use super::{RegExp, flags};
use crate::string::substitution::{Found, Replacement, Replacer};

impl Found for Search {
    #[inline]
    fn range(&self) -> Range<usize> {
        self.captures.whole()
    }

    #[inline]
    fn group_count(&self) -> usize {
        self.captures.count()
    }

    #[inline]
    fn group(&self, cx: &Cx, index: usize) -> JsResult<Value> {
        self.text(cx, index)
    }

    #[inline]
    fn named_groups(&self, cx: &Cx) -> JsResult<Value> {
        self.by_name(cx, |group| self.text(cx, group))
    }
}

/// A match as some `exec` described it.
struct Described {
    range: Range<usize>,
    groups: GcVec,
    named_groups: Value,
}

impl Described {
    fn read(cx: &Cx, result: Object, subject: JsString) -> JsResult<Described> {
        let count = result.length(cx)?;
        let matched = result.get(cx, 0u64)?.to_js_string(cx)?;
        let start = result.get(cx, Name::Index)?.to_length(cx)?.min(subject.len() as u64) as usize;
        let mut groups = GcVec::new(cx);
        groups.push(cx, matched.into())?;
        for index in 1..count {
            cx.poll()?;
            let text =
                result.get(cx, index)?.defined().map(|capture| capture.to_js_string(cx)).transpose()?;
            groups.push(cx, text.map_or(Value::UNDEFINED, Value::from))?;
        }
        Ok(Described {
            range: start..start + matched.len(),
            groups,
            named_groups: result.get(cx, Name::Groups)?,
        })
    }
}

impl Found for Described {
    fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    fn group_count(&self) -> usize {
        self.groups.len()
    }

    fn group(&self, _: &Cx, index: usize) -> JsResult<Value> {
        Ok(self.groups[index])
    }

    fn named_groups(&self, _: &Cx) -> JsResult<Value> {
        Ok(self.named_groups)
    }
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.replace%>
pub fn replace(cx: &Cx, object: Object, subject: Value, replacement: Value) -> JsResult<Value> {
    let (subject, replacement) = (subject.to_js_string(cx)?, Replacement::new(cx, replacement)?);
    let Some(regexp) = RegExp::pristine(cx, object) else {
        return step_by_step(cx, object, subject, replacement);
    };
    let mut replacer = Replacer::new(subject, replacement);
    if regexp.pattern().flags.contains(Flags::GLOBAL) {
        // The specification finds every match before it calls a function, but since the search holds
        // on to the pattern, nothing that the function does can change them.
        regexp.set_last_index(cx, 0)?;
        Search::new(regexp.pattern(), subject).for_each(cx, |search| replacer.replace(cx, search))?;
    } else {
        regexp.run(cx, subject, |search| replacer.replace(cx, search))?;
    }
    replacer.finish(cx)
}

fn step_by_step(cx: &Cx, object: Object, subject: JsString, replacement: Replacement) -> JsResult<Value> {
    let ((_, flags), mut results) = (flags::read(cx, object)?, GcVec::new(cx));
    if flags.contains(Flags::GLOBAL) {
        object.set(cx, Name::LastIndex, 0.into())?;
    }
    while let Some(result) = exec_any(cx, object, subject)? {
        results.push(cx, result)?;
        if !flags.contains(Flags::GLOBAL) {
            break;
        }
        step_past(cx, object, subject, result, flags)?;
    }
    // Named groups that are null are an error even for a template that uses none.
    let replacement =
        if let Replacement::Text(text) = replacement { Replacement::Template(text) } else { replacement };
    let mut replacer = Replacer::new(subject, replacement);
    results.iter().try_for_each(|&result| replacer.replace(cx, &Described::read(cx, result, subject)?))?;
    replacer.finish(cx)
}
