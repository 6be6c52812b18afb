//! Values as Node prints them. A script's accessor is shown and not run, and a proxy shows its target.

mod compound;
mod layout;
mod literal;
mod objects;
mod table;

use colobus_vm::{Cx, GcVec, JsResult, JsString, Key, Object, OwnProperty, Value};

use layout::Block;
pub use table::table;

/// Objects that are nested deeper show only their class.
const MAX_DEPTH: usize = 2;
/// The elements that are shown of an array or a collection.
const MAX_ITEMS: usize = 100;

pub fn inspect(cx: &Cx, value: Value) -> JsResult<String> {
    let (ancestors, circular) = (GcVec::new(cx), GcVec::new(cx));
    Inspector { cx, ancestors, circular, indent: 0, latest_depth: 0, written: 0 }.value(value)
}

struct Inspector<'a> {
    cx: &'a Cx,
    /// The objects that are being shown, from the outermost in.
    ancestors: GcVec<Object>,
    /// Those that were found inside themselves.
    circular: GcVec<Object>,
    indent: usize,
    /// The depth of the object that was opened last.
    latest_depth: usize,
    written: usize,
}

impl Inspector<'_> {
    fn value(&mut self, value: Value) -> JsResult<String> {
        let cx = self.cx;
        cx.poll()?;
        let target = std::iter::successors(value.as_object(), |proxy| proxy.proxy_target()).last();
        let text = match target {
            None => match value.as_compound() {
                Some(compound) => self.compound(compound)?,
                None => literal::primitive(cx, value, self.indent),
            },
            Some(proxy) if proxy.is_proxy() => "<Revoked Proxy>".into(),
            Some(object) if self.ancestors.contains(&object) => {
                if !self.circular.contains(&object) {
                    self.circular.push(cx, object)?;
                }
                format!("[Circular *{}]", self.reference(object).unwrap_or_default())
            }
            Some(object) if value != object.into() => format!("Proxy({})", self.object(object)?),
            Some(object) => self.object(object)?,
        };
        self.written += text.len();
        JsString::check_length(cx, self.written).map(|()| text)
    }

    /// A value inside another.
    fn nested(&mut self, value: Value) -> JsResult<String> {
        self.indent += 2;
        let text = self.value(value);
        self.indent -= 2;
        text
    }

    fn reference(&self, object: Object) -> Option<usize> {
        self.circular.iter().position(|&known| known == object).map(|index| index + 1)
    }

    fn object(&mut self, object: Object) -> JsResult<String> {
        if let Some(compound) = Value::from(object).unwrap_compound() {
            return Ok(format!("[{:?}: {}]", compound.class(), self.compound(compound)?));
        }
        let (cx, depth) = (self.cx, self.ancestors.len());
        let (keys, mut block) = (objects::shown_keys(cx, object)?, self.heading(object)?);
        if keys.is_empty() && !objects::has_items(object) {
            return Ok(if block.base.is_empty() {
                format!("{}{}", block.open, block.close)
            } else {
                block.base
            });
        } else if depth > MAX_DEPTH {
            return Ok(objects::elided(cx, object));
        }
        self.ancestors.push(cx, object)?;
        self.latest_depth = depth;
        self.items(object, &mut block)?;
        for &key in keys.iter() {
            let Some(own) = object.get_own(cx, key)? else { continue };
            let name = literal::key(cx, key);
            let name = if own.is_enumerable() { name } else { format!("[{name}]") };
            block.entries.push(format!("{name}: {}", self.property(own)?));
        }
        self.ancestors.pop();
        if let Some(number) = self.reference(object) {
            block.base = format!("<ref *{number}> {}", block.base).trim_end().into();
        }
        Ok(block.render(self.indent, self.latest_depth - depth))
    }

    fn property(&mut self, own: OwnProperty) -> JsResult<String> {
        match own.accessors().map(|(get, set)| (get.is_undefined(), set.is_undefined())) {
            None => self.nested(own.value),
            Some((false, false)) => Ok("[Getter/Setter]".into()),
            Some((false, true)) => Ok("[Getter]".into()),
            Some((true, false)) => Ok("[Setter]".into()),
            Some((true, true)) => Ok("undefined".into()),
        }
    }

    /// The elements of an array, with each run of holes as one.
    fn elements(&mut self, array: Object, block: &mut Block) -> JsResult<()> {
        let (cx, len) = (self.cx, array.length(self.cx)? as usize);
        let sparse = if array.dense().is_some() { GcVec::new(cx) } else { array.own_keys(cx)? };
        let dense = (0..array.dense().map_or(0, |dense| dense.len()))
            .filter(|&index| array.dense_element(index).is_some());
        let present = dense.chain(sparse.iter().filter_map(|key| Some(key.as_index()? as usize)));
        let mut next = 0;
        for index in present.chain([len]) {
            if index > next && block.entries.len() < MAX_ITEMS {
                block.entries.push(format!("<{}>", layout::counted(index - next, "empty item")));
                next = index;
            }
            if index == len || block.entries.len() == MAX_ITEMS {
                break;
            } else if let Some(own) = array.get_own(cx, Key::index(index as u32))? {
                block.entries.push(self.property(own)?);
                block.numbers += usize::from(own.value.is_number() || own.value.as_bigint().is_some());
            }
            next = index + 1;
        }
        block.omit(len - next, "more item");
        Ok(())
    }
}
