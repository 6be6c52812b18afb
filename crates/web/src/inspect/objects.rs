//! What each class of object shows besides its properties.

use colobus_builtins::Table;
use colobus_builtins::operations::IterationKind;
use colobus_vm::limits::MAX_SHOWN_NAME;
use colobus_vm::{
    Appearance, Buffer, Class, Cx, GcVec, JsResult, Key, Name, Object, Promise, ToKey, Value, View,
};

use super::layout::{Block, counted};
use super::{Inspector, literal};
use crate::text::STRIDE;

pub fn is_list(class: Class) -> bool {
    class == Class::Array || class.scalar().is_some()
}

pub fn item_count(object: Object) -> Option<usize> {
    match object.class() {
        Class::Array => Some(object.array_length() as usize),
        Class::Map | Class::Set => Some(Table(object).size()),
        _ => View::typed_array(object.into()).map(View::length),
    }
}

pub fn has_items(object: Object) -> bool {
    use Class::{
        ArrayBuffer, DataView, Host, MapIterator, Promise, SetIterator, SharedArrayBuffer, WeakMap, WeakSet,
    };
    item_count(object).is_some_and(|count| count > 0)
        || [
            Promise,
            WeakMap,
            WeakSet,
            ArrayBuffer,
            SharedArrayBuffer,
            DataView,
            MapIterator,
            SetIterator,
            Host,
        ]
        .contains(&object.class())
}

/// Whether the iterator of a Map or a Set gives pairs.
pub fn gives_entries(cx: &Cx, iterator: Object) -> bool {
    cx.peek(iterator, Name::PrivateKind) == Some(Value::int32(IterationKind::Entries as i32))
}

impl Inspector<'_> {
    /// The keys that are not shown as items or in the heading: the enumerable ones, and an error's causes.
    pub(super) fn shown_keys(&self, object: Object, heading: &str) -> JsResult<GcVec<Key>> {
        let (cx, class) = (self.cx, object.class());
        let (mut all, mut shown) = (GcVec::new(cx), GcVec::new(cx));
        if is_list(class) || class == Class::String {
            object.collect_names(cx, &mut all)?;
        } else {
            all = object.own_keys(cx)?;
        }
        let is_in_heading = |key: Key| {
            let text = || {
                cx.peek(object, key).and_then(Value::as_string).map(|text| text.excerpt(cx, MAX_SHOWN_NAME))
            };
            class == Class::Error
                && [Name::Name, Name::Message, Name::Stack].iter().any(|name| name.to_key(cx) == key)
                && (key == Name::Stack.to_key(cx)
                    || text().is_some_and(|text| {
                        heading[..heading.floor_char_boundary(STRIDE)]
                            .contains(text.trim_end_matches('…').lines().next().unwrap_or_default())
                    }))
        };
        let length = Name::Length.to_key(cx);
        if self.options.shows_hidden && class == Class::Array && !all.contains(&length) {
            shown.push(cx, length)?;
        }
        for &key in all.iter() {
            cx.poll()?;
            let is_export = class == Class::ModuleNamespace && key.as_symbol().is_none();
            if self.options.shows_hidden || is_export || object.is_enumerable(cx, key)? && !is_in_heading(key)
            {
                shown.push(cx, key)?;
            }
        }
        if class == Class::Error && !self.options.shows_hidden {
            for key in ["cause", "errors"].map(|name| name.to_key(cx)) {
                if object.get_own(cx, key)?.is_some_and(|own| !own.is_enumerable()) {
                    shown.push(cx, key)?;
                }
            }
        }
        Ok(shown)
    }

    fn branded_items(&mut self, object: Object, block: &mut Block) -> JsResult<()> {
        let cx = self.cx;
        let max_items = self.options.max_items;
        match object.brand(cx).map_or(Appearance::Getters, |brand| brand.appearance) {
            Appearance::Getters => self.getters(object, block)?,
            Appearance::Pairs(list) => {
                let listing = list(cx, object, max_items)?;
                for &[key, value] in listing.values.as_chunks().0 {
                    block.entries.push(format!("{} => {}", self.nested(key)?, self.nested(value)?));
                }
                block.omit(listing.omitted, "more item");
            }
            Appearance::Remaining(list) => {
                let listing = list(cx, object, max_items)?;
                for &item in listing.values.iter() {
                    block.entries.push(self.nested(item)?);
                }
                block.omit(listing.omitted, "more item");
            }
        }
        Ok(())
    }

    fn getters(&mut self, object: Object, block: &mut Block) -> JsResult<()> {
        let cx = self.cx;
        let Some(prototype) = object.shape(cx).prototype() else { return Ok(()) };
        for &key in prototype.ordinary_own_keys(cx)?.iter() {
            let getter = prototype
                .ordinary_get_own(cx, key)
                .and_then(|own| own.accessors()?.0.as_class(Class::Native));
            if let Some(Ok(value)) =
                getter.map(|getter| cx.attempt(cx.call(getter.into(), object.into(), &[]))).transpose()?
            {
                block.entries.push(format!("{}: {}", literal::key(cx, key)?, self.nested(value)?));
            }
        }
        Ok(())
    }

    pub(super) fn items(&mut self, object: Object, block: &mut Block) -> JsResult<()> {
        let (cx, value) = (self.cx, Value::from(object));
        let max_items = self.options.max_items;
        match (object.class(), Promise::from_value(value), Buffer::from_value(value), View::from_value(value))
        {
            (Class::Array, ..) => {
                return self.elements(object, block);
            }
            (class @ (Class::Map | Class::Set), ..) => {
                for (key, value) in Table(object).cursor().take(max_items) {
                    let key = self.nested(key)?;
                    block.entries.push(if class == Class::Map {
                        format!("{key} => {}", self.nested(value)?)
                    } else {
                        key
                    });
                }
            }
            (Class::MapIterator | Class::SetIterator, ..) => {
                for item in colobus_builtins::remaining_items(cx, object).take(max_items) {
                    block.entries.push(self.nested(item)?);
                }
            }
            (Class::Host, ..) => return self.branded_items(object, block),
            (Class::WeakMap | Class::WeakSet, ..) => block.entries.push("<items unknown>".into()),
            (_, Some(promise), ..) => block.entries.push(match promise.outcome() {
                None => "<pending>".into(),
                Some(Ok(value)) => self.nested(value)?,
                Some(Err(reason)) => format!("<rejected> {}", self.nested(reason)?),
            }),
            (_, _, Some(buffer), _) => block.entries.extend(self.buffer_entries(buffer)?),
            (Class::DataView, .., Some(view)) => block.entries.extend([
                format!("[byteLength]: {}", view.length()),
                format!("[byteOffset]: {}", view.byte_offset()),
                format!("[buffer]: {}", self.nested(view.buffer().into())?),
            ]),
            (.., Some(array)) => {
                for element in (0..max_items).map_while(|index| array.get(cx, index)) {
                    block.entries.push(self.nested(element)?);
                }
                block.numbers = block.entries.len();
            }
            _ => {}
        }
        block.omit(item_count(object).unwrap_or(0).saturating_sub(max_items), "more item");
        Ok(())
    }

    fn buffer_entries(&self, buffer: Buffer) -> JsResult<[String; 2]> {
        let bytes = buffer.bytes();
        let count = bytes.len().min(self.options.max_items);
        let mut shown = String::new();
        for index in 0..count {
            self.held.add(self.cx, "00 ".len())?;
            shown += &format!("{:02x} ", bytes.load(index, 1));
        }
        if bytes.len() > count {
            shown += &format!("... {}", counted(bytes.len() - count, "more byte"));
        }
        let contents = if buffer.is_detached() {
            "(detached)".into()
        } else {
            format!("[Uint8Contents]: <{}>", shown.trim_end())
        };
        Ok([contents, format!("[byteLength]: {}", bytes.len())])
    }
}
