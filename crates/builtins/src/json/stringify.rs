//! [`JSON.stringify`](https://tc39.es/ecma262/#sec-json.stringify).

use colobus_vm::{
    Args, Attributes, Chars, Class, Cx, GcVec, JsResult, JsString, Key, KeySet, Name, Object, StringBuilder,
    ToKey, Unpacked, Value, number, type_error,
};
use rustc_hash::FxHashSet;

use super::quote::quote;
use crate::object::{enumerable_keys, is_described_by_shape};
use crate::operations::is_array;

const MAX_GAP: usize = 10;

pub fn stringify(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let replacer = Some(args.get(1)).filter(|replacer| replacer.is_callable());
    let has_list = replacer.is_none() && is_array(cx, args.get(1))?;
    let keys = has_list.then(|| property_list(cx, args.get(1).to_object(cx)?)).transpose()?;
    let (gap, output, open) = (gap(cx, args.get(2))?, StringBuilder::new(), Path::default());
    let mut writer = Writer { cx, replacer, keys: keys.as_deref(), gap, output, open };
    let wrapper = Object::plain(cx);
    if replacer.is_some() {
        wrapper.add(cx, Name::Empty, args.get(0), Attributes::DEFAULT);
    }
    let Some(value) = writer.prepare(wrapper, Name::Empty.to_key(cx), args.get(0))? else {
        return Ok(Value::UNDEFINED);
    };
    writer.value(value)?;
    Ok(writer.output.finish(cx)?.into())
}

/// The primitive that a Number or String object converts to, or any other value as it is.
#[inline]
fn unwrapped(cx: &Cx, value: Value) -> JsResult<Value> {
    Ok(match value.as_object().map(Object::class) {
        Some(Class::Number) => value.to_number(cx)?.into(),
        Some(Class::String) => value.to_js_string(cx)?.into(),
        _ => value,
    })
}

fn property_list(cx: &Cx, list: Object) -> JsResult<GcVec<Key>> {
    let (mut keys, mut seen) = (GcVec::new(cx), KeySet::default());
    for index in 0..list.length(cx)? {
        cx.poll()?;
        let item = list.get(cx, index)?;
        let is_wrapper = item.as_class(Class::String).or(item.as_class(Class::Number)).is_some();
        if item.is_string() || item.is_number() || is_wrapper {
            let key = Key::from_string(cx, item.to_js_string(cx)?)?;
            if seen.insert(key) {
                keys.push(cx, key)?;
            }
        }
    }
    Ok(keys)
}

fn gap<'a>(cx: &'a Cx, space: Value) -> JsResult<Chars<'a>> {
    Ok(match unwrapped(cx, space)?.unpack() {
        Unpacked::Number(count) => Chars::Latin1(&[b' '; MAX_GAP]).slice(0..(count as usize).min(MAX_GAP)),
        Unpacked::String(text) => text.chars(cx)?.slice(0..text.len().min(MAX_GAP)),
        _ => Chars::Latin1(&[]),
    })
}

struct Writer<'a> {
    cx: &'a Cx,
    replacer: Option<Value>,
    /// The keys to write of every object, if the replacer is a list.
    keys: Option<&'a [Key]>,
    gap: Chars<'a>,
    output: StringBuilder,
    open: Path,
}

/// The bits of the objects that are being written, each of which is on the stack.
#[derive(Default)]
struct Path {
    depth: usize,
    /// Few enough to search one by one.
    outermost: [u64; 16],
    deeper: FxHashSet<u64>,
}

impl Path {
    /// Adds an object, unless it is there already.
    #[inline]
    fn enter(&mut self, identity: u64) -> bool {
        let is_new = !self.outermost.iter().take(self.depth).any(|&outer| outer == identity);
        self.depth += 1;
        match self.outermost.get_mut(self.depth - 1) {
            Some(place) => *place = identity,
            None => return is_new && self.deeper.insert(identity),
        }
        is_new
    }

    #[inline]
    fn leave(&mut self, identity: u64) {
        self.depth -= 1;
        if self.depth >= self.outermost.len() {
            self.deeper.remove(&identity);
        }
    }
}

impl Writer<'_> {
    /// The steps of [SerializeJSONProperty](https://tc39.es/ecma262/#sec-serializejsonproperty) that
    /// decide what to write, if anything.
    #[inline]
    fn prepare(&self, holder: Object, key: Key, value: Value) -> JsResult<Option<Value>> {
        if self.replacer.is_none() && (!value.is_cell() || value.is_string()) {
            return Ok(value.defined());
        }
        self.transform(holder, key, value)
    }

    fn transform(&self, holder: Object, key: Key, mut value: Value) -> JsResult<Option<Value>> {
        let cx = self.cx;
        if value.is_object() || value.as_bigint().is_some() {
            let method = value.get(cx, Name::ToJson)?;
            if method.is_callable() {
                value = cx.call(method, value, &[key.to_value(cx)])?;
            }
        }
        if let Some(replacer) = self.replacer {
            value = cx.call(replacer, holder.into(), &[key.to_value(cx), value])?;
        }
        Ok(value.defined().filter(|value| !value.is_callable() && value.as_symbol().is_none()))
    }

    #[inline]
    fn ascii(&mut self, text: &[u8]) -> JsResult<()> {
        self.output.append(self.cx, Chars::Latin1(text))
    }

    fn value(&mut self, value: Value) -> JsResult<()> {
        match value.unpack() {
            Unpacked::Number(number) if number.is_finite() => {
                number::with_text(number, |text| self.ascii(text))
            }
            Unpacked::String(text) => quote(self.cx, &mut self.output, text.chars(self.cx)?),
            Unpacked::Boolean(flag) => self.ascii(if flag { b"true" } else { b"false" }),
            Unpacked::BigInt(_) => Err(type_error!(self.cx, "Do not know how to serialize a BigInt")),
            Unpacked::Object(object) => match object.class() {
                Class::Number | Class::String => self.value(unwrapped(self.cx, value)?),
                Class::Boolean | Class::BigInt => self.value(object.field(0)),
                Class::RawJson => self.output.append_string(self.cx, object.field(0).to_js_string(self.cx)?),
                _ => self.container(object),
            },
            Unpacked::Compound(compound) => self.container(compound.wrap(self.cx)),
            _ => self.ascii(b"null"),
        }
    }

    fn container(&mut self, object: Object) -> JsResult<()> {
        self.cx.check_stack()?;
        let (is_array, identity) =
            (object.class() == Class::Tuple || is_array(self.cx, object.into())?, Value::from(object).bits());
        if !self.open.enter(identity) {
            return Err(type_error!(self.cx, "Converting circular structure to JSON"));
        }
        self.ascii(if is_array { b"[" } else { b"{" })?;
        let start = self.output.len();
        if is_array { self.elements(object, start) } else { self.properties(object, start) }?;
        self.open.leave(identity);
        if self.output.len() > start {
            self.new_line()?;
        }
        self.ascii(if is_array { b"]" } else { b"}" })
    }

    #[inline]
    fn new_line(&mut self) -> JsResult<()> {
        if !self.gap.is_empty() {
            self.ascii(b"\n")?;
            (0..self.open.depth).try_for_each(|_| self.output.append(self.cx, self.gap))?;
        }
        Ok(())
    }

    /// Comes before each member of the container whose contents began at `start`.
    #[inline]
    fn separate(&mut self, start: usize) -> JsResult<()> {
        if self.output.len() > start {
            self.output.push(b','.into());
        }
        self.new_line()
    }

    /// [SerializeJSONArray](https://tc39.es/ecma262/#sec-serializejsonarray)
    fn elements(&mut self, array: Object, start: usize) -> JsResult<()> {
        let length = array.length(self.cx)?;
        JsString::check_length(self.cx, usize::try_from(length).unwrap_or(usize::MAX))?;
        for index in 0..length {
            self.cx.poll()?;
            let key = index.to_key(self.cx);
            let element = self.prepare(array, key, array.get(self.cx, key)?)?;
            self.separate(start)?;
            self.value(element.unwrap_or(Value::NULL))?;
        }
        Ok(())
    }

    /// [SerializeJSONObject](https://tc39.es/ecma262/#sec-serializejsonobject)
    fn properties(&mut self, object: Object, start: usize) -> JsResult<()> {
        let (cx, shape) = (self.cx, object.shape(self.cx));
        if self.keys.is_none() && is_described_by_shape(cx, object) {
            let listed =
                shape.properties().filter(|property| property.attributes.contains(Attributes::ENUMERABLE));
            for property in listed.filter(|property| property.key.as_atom().is_some()) {
                let value = if object.shape(cx) == shape {
                    object.read_named(property).read(cx, object.into())?
                } else {
                    object.get(cx, property.key)?
                };
                self.property(object, property.key, value, start)?;
            }
            return Ok(());
        }
        let own = self.keys.is_none().then(|| enumerable_keys(cx, object)).transpose()?;
        let keys = self.keys.or(own.as_deref()).unwrap_or_default();
        keys.iter().try_for_each(|&key| self.property(object, key, object.get(cx, key)?, start))
    }

    #[inline]
    fn property(&mut self, object: Object, key: Key, value: Value, start: usize) -> JsResult<()> {
        self.cx.poll()?;
        let Some(value) = self.prepare(object, key, value)? else { return Ok(()) };
        self.separate(start)?;
        quote(self.cx, &mut self.output, key.to_value(self.cx).to_js_string(self.cx)?.chars(self.cx)?)?;
        self.output.push(b':'.into());
        if !self.gap.is_empty() {
            self.output.push(b' '.into());
        }
        self.value(value)
    }
}
