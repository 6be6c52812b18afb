//! Values as Node prints them. A property's getter is shown and not run, and a proxy shows its target.

mod compound;
mod custom;
mod heading;
mod layout;
mod literal;
mod objects;
mod options;
mod platform;
mod table;

use colobus_vm::{Class, Cx, GcVec, JsResult, Key, Object, OwnProperty, Value};

use crate::platform::object::State;
use crate::text::Tally;
use layout::Block;
pub use options::Options;
pub use table::table;

pub fn inspect(cx: &Cx, value: Value) -> JsResult<String> {
    inspect_with(cx, value, Options::default())
}

/// Without what is inside it, and without running any of the script's code.
pub fn inspect_plainly(cx: &Cx, value: Value) -> JsResult<String> {
    let levels = if value.is_object() { 0 } else { Options::default().levels };
    inspect_with(cx, value, Options { levels, calls_custom: false, ..Options::default() })
}

pub fn inspect_with(cx: &Cx, value: Value, options: Options) -> JsResult<String> {
    if !value.is_object() && value.as_compound().is_none() {
        return literal::primitive(cx, value, 0, &options);
    }
    let (ancestors, circular) = (GcVec::new(cx), GcVec::new(cx));
    Inspector { cx, options, ancestors, circular, indent: 0, latest_depth: 0, held: Tally::new(cx) }
        .value(value)
}

struct Inspector<'a> {
    cx: &'a Cx,
    options: Options,
    /// The objects that are being shown, from the outermost in.
    ancestors: GcVec<Object>,
    /// Those that were found inside themselves.
    circular: GcVec<Object>,
    indent: usize,
    /// The depth of the object that was opened last.
    latest_depth: usize,
    /// The entries of the objects that are being shown.
    held: Tally,
}

impl Inspector<'_> {
    fn value(&mut self, value: Value) -> JsResult<String> {
        let cx = self.cx;
        cx.check_stack()?;
        let held = self.held.get();
        let target = std::iter::successors(value.as_object(), |proxy| proxy.proxy_target()).last();
        let text = match (target, value.as_compound()) {
            (None, Some(compound)) => self.compound(compound)?,
            (None, None) => literal::primitive(cx, value, self.indent, &self.options)?,
            (Some(proxy), _) if proxy.is_proxy() => "<Revoked Proxy>".into(),
            (Some(object), _) => match self.custom(value, object)? {
                Some(text) => text,
                None if self.ancestors.contains(&object) => {
                    if !self.circular.contains(&object) {
                        self.circular.push(cx, object)?;
                    }
                    format!("[Circular *{}]", self.reference(object).unwrap_or_default())
                }
                None if value != object.into() => format!("Proxy({})", self.object(object)?),
                None => self.object(object)?,
            },
        };
        // The text takes the place of its own entries, and will get a margin.
        self.held.set(cx, held + text.len() + self.indent + size_of::<String>())?;
        Ok(text)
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
        if let Some(state) = State::of(self.cx, object.into()) {
            return self.platform_object(object, state);
        }
        let (cx, depth) = (self.cx, self.ancestors.len());
        let mut block = self.heading(object)?;
        let keys = self.shown_keys(object, &block.base)?;
        if keys.is_empty() && !objects::has_items(object) {
            return Ok(if block.base.is_empty() {
                format!("{}{}", block.open, block.close)
            } else {
                block.base
            });
        } else if depth >= self.options.levels {
            return if object.class() == Class::RegExp {
                Ok(block.base)
            } else {
                heading::elided(cx, object)
            };
        }
        self.ancestors.push(cx, object)?;
        self.latest_depth = depth;
        self.items(object, &mut block)?;
        let first_property = block.entries.len();
        for &key in keys.iter() {
            let Some(own) = object.get_own(cx, key)? else { continue };
            let name = literal::key(cx, key)?;
            self.held.add(cx, name.len())?;
            let name = if own.is_enumerable() { name } else { format!("[{name}]") };
            block.entries.push(format!("{name}: {}", self.property(own)?));
        }
        if self.options.is_sorted {
            let start = if block.is_list { first_property } else { 0 };
            block.sort_from(cx, start)?;
        }
        self.ancestors.pop();
        if let Some(number) = self.reference(object) {
            block.base = format!("<ref *{number}> {}", block.base).trim_end().into();
        }
        block.render(cx, self.indent, self.latest_depth - depth, &self.options)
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
            .filter(|&index| array.dense_element(index).is_some() || cx.is_interrupt_requested());
        let present = dense.chain(sparse.iter().filter_map(|key| Some(key.as_index()? as usize)));
        let max_items = self.options.max_items;
        let mut next = 0;
        for index in present.chain([len]) {
            cx.poll()?;
            if index > next && block.entries.len() < max_items {
                block.entries.push(format!("<{}>", layout::counted(index - next, "empty item")));
                next = index;
            }
            if index == len || block.entries.len() == max_items {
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
