//! The list of a `URLSearchParams`, and its
//! [urlencoded form](https://url.spec.whatwg.org/#application/x-www-form-urlencoded).
//!
//! A change that can be interrupted makes a new list, so that the old one stays whole.

use colobus_vm::{Appearance, Brand, Cx, GcVec, JsResult, JsString, Listing, Object, StringBuilder, Value};

use crate::text::text_strides;
use crate::url::{percent, scan};

/// A list of each name and then its value.
const ITEMS: u32 = 0;
/// Whether the pairs have changed since they were read from text.
const HAS_CHANGED: u32 = 1;
/// The first pairs as text, which appending leaves true.
const SERIALIZED: u32 = 2;
/// How many pairs that text has.
const SERIALIZED_COUNT: u32 = 3;

static BRAND: Brand = Brand::new("URLSearchParams", 4).shown_as(Appearance::Pairs(list));

fn list(cx: &Cx, object: Object, most: usize) -> JsResult<Listing> {
    let query = Query(object);
    let mut values = GcVec::new(cx);
    for part in query.iter_from(0).take(most).flatten() {
        cx.poll()?;
        values.push(cx, part.into())?;
    }
    Ok(Listing { values, omitted: query.len().saturating_sub(most) })
}

/// A name and a value, with no lone surrogates.
pub type Pair = [JsString; 2];

#[derive(Clone, Copy)]
pub struct Query(Object);

impl From<Query> for Value {
    fn from(query: Query) -> Value {
        query.0.into()
    }
}

impl Query {
    pub fn new(cx: &Cx, prototype: Object) -> Query {
        let items = Value::cell(cx.empty_list());
        let fields = [items, false.into(), JsString::empty(cx).into(), Value::int32(0)];
        Query(BRAND.create(cx, Some(prototype), &fields))
    }

    pub fn from_value(cx: &Cx, value: Value) -> Option<Query> {
        BRAND.find(cx, value).map(Query)
    }

    fn items(self) -> GcVec {
        self.0.field(ITEMS).as_list().expect("the field holds a list").into()
    }

    pub fn len(self) -> usize {
        self.items().len() / 2
    }

    pub fn get(self, index: usize) -> Option<Pair> {
        let pair = *self.items().as_chunks().0.get(index)?;
        Some(pair.map(|part| part.as_string().expect("the list holds strings")))
    }

    /// The pairs from an index on, as they are when each is reached.
    pub fn iter_from(self, start: usize) -> impl Iterator<Item = Pair> {
        (start..).map_while(move |index| self.get(index))
    }

    pub fn has_changed(self) -> bool {
        self.0.field(HAS_CHANGED).is_truthy()
    }

    fn replace(self, cx: &Cx, items: GcVec) {
        self.0.set_field(cx, ITEMS, Value::cell(items.into_list()));
        self.0.set_field(cx, HAS_CHANGED, true.into());
        self.0.set_field(cx, SERIALIZED, JsString::empty(cx).into());
        self.0.set_field(cx, SERIALIZED_COUNT, Value::int32(0));
    }

    pub fn append(self, cx: &Cx, pair: Pair) -> JsResult<()> {
        let mut items = self.items();
        items.extend_from_slice(cx, &pair.map(Value::from))?;
        self.0.set_field(cx, ITEMS, Value::cell(items.into_list()));
        self.0.set_field(cx, HAS_CHANGED, true.into());
        cx.poll()
    }

    /// The index of the first pair from `start` on that has this name, and this value if one is given.
    pub fn find(
        self,
        cx: &Cx,
        start: usize,
        name: JsString,
        value: Option<JsString>,
    ) -> JsResult<Option<usize>> {
        for (index, pair) in (start..).zip(self.iter_from(start)) {
            cx.poll()?;
            if pair[0].equals(cx, name)? && value.map_or(Ok(true), |value| pair[1].equals(cx, value))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The items without the pairs that [`Query::find`] finds. It is a copy only if there are any.
    fn without(self, cx: &Cx, start: usize, name: JsString, value: Option<JsString>) -> JsResult<GcVec> {
        let items = self.items();
        let Some(first) = self.find(cx, start, name, value)? else { return Ok(items) };
        let mut kept = GcVec::with_capacity(cx, items.len())?;
        kept.extend_from_slice(cx, &items[..2 * first])?;
        let mut next = first + 1;
        while let Some(found) = self.find(cx, next, name, value)? {
            kept.extend_from_slice(cx, &items[2 * next..2 * found])?;
            next = found + 1;
        }
        kept.extend_from_slice(cx, &items[2 * next..])?;
        Ok(kept)
    }

    pub fn delete(self, cx: &Cx, name: JsString, value: Option<JsString>) -> JsResult<()> {
        self.replace(cx, self.without(cx, 0, name, value)?);
        Ok(())
    }

    pub fn set(self, cx: &Cx, [name, value]: Pair) -> JsResult<()> {
        let Some(first) = self.find(cx, 0, name, None)? else { return self.append(cx, [name, value]) };
        let mut items = self.without(cx, first + 1, name, None)?;
        items.set(cx, 2 * first + 1, value.into());
        self.replace(cx, items);
        Ok(())
    }

    /// A merge sort, which is stable and which, unlike Rust's, can stop halfway.
    pub fn sort(self, cx: &Cx) -> JsResult<()> {
        let name = |pair: &[Value]| pair[0].as_string().expect("the list holds strings").chars(cx);
        let mut items = self.items();
        let mut run = 2;
        while run < items.len() {
            let mut merged = GcVec::with_capacity(cx, items.len())?;
            for both in items.chunks(2 * run) {
                let (mut left, mut right) = both.split_at(run.min(both.len()));
                while !left.is_empty() || !right.is_empty() {
                    cx.poll()?;
                    let is_right_first = left.is_empty()
                        || !right.is_empty() && name(right)?.compare(cx, name(left)?)?.is_lt();
                    let source = if is_right_first { &mut right } else { &mut left };
                    merged.extend_from_slice(cx, &source[..2])?;
                    *source = &source[2..];
                }
            }
            items = merged;
            run *= 2;
        }
        self.replace(cx, items);
        Ok(())
    }

    /// Replaces the pairs with those of some text.
    pub fn read(self, cx: &Cx, text: &str) -> JsResult<()> {
        let mut items = GcVec::new(cx);
        let mut rest = Some(text);
        while let Some(text) = rest {
            let pair;
            (pair, rest) = scan::split(cx, text, |byte| byte == b'&')?;
            if !pair.is_empty() {
                let (name, value) = scan::split(cx, pair, |byte| byte == b'=')?;
                let pair = [decode(cx, name)?, decode(cx, value.unwrap_or_default())?];
                items.extend_from_slice(cx, &pair.map(Value::from))?;
            }
        }
        self.replace(cx, items);
        self.0.set_field(cx, HAS_CHANGED, false.into());
        Ok(())
    }

    pub fn serialize(self, cx: &Cx) -> JsResult<JsString> {
        let done = self.0.field(SERIALIZED_COUNT).as_index().expect("the field holds a count");
        let mut added = StringBuilder::new();
        for (index, [name, value]) in (done..).zip(self.iter_from(done)) {
            if index > 0 {
                added.push_str("&");
            }
            encode(cx, &mut added, name)?;
            added.push_str("=");
            encode(cx, &mut added, value)?;
            added.check(cx)?;
        }
        let text = self.0.field(SERIALIZED).to_js_string(cx)?.concat(cx, added.finish(cx)?)?;
        self.0.set_field(cx, SERIALIZED, text.into());
        self.0.set_field(cx, SERIALIZED_COUNT, self.len().into());
        Ok(text)
    }
}

fn decode(cx: &Cx, text: &str) -> JsResult<JsString> {
    if scan::all(cx, text, |byte| byte != b'%' && byte != b'+')? {
        return JsString::try_from_utf8(cx, text);
    }
    let mut spaced = String::new();
    for piece in text_strides(text) {
        spaced += &piece.replace('+', " ");
        cx.poll()?;
    }
    JsString::try_from_utf8(cx, &percent::decode(cx, &spaced)?)
}

fn encode(cx: &Cx, out: &mut StringBuilder, part: JsString) -> JsResult<()> {
    for piece in text_strides(&part.to_utf8(cx)?) {
        let mut encoded = String::new();
        percent::push_encoded(cx, &mut encoded, piece, percent::FORM)?;
        out.append_str(cx, &encoded.replace(' ', "+"))?;
    }
    Ok(())
}
