//! [`structuredClone`](https://html.spec.whatwg.org/multipage/structured-data.html#structured-cloning).

use colobus_builtins::Table;
use colobus_builtins::operations::iterate;
use colobus_vm::{
    Args, Attributes, Buffer, Class, Compound, Cx, Descriptor, ErrorKind, Intrinsic, JsResult, Member, Name,
    Object, Throw, ToKey, Value, View,
};

use crate::exception::{self, throw_named};
use crate::interface::{option, require};
use crate::platform::object::State;

pub const GLOBALS: &[Member] = &[Member::method("structuredClone", 1, structured_clone)];

fn structured_clone(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require(cx, args, 1)?;
    let cloner = Cloner::new(cx)?;
    if let Some(list) = option(cx, args.get(1), "transfer")?.defined() {
        iterate(cx, list, |item| cloner.transfer(item))?;
    }
    cloner.finish(args.get(0))
}

fn table(cx: &Cx, class: Class) -> JsResult<Table> {
    Table::new(
        cx,
        class,
        cx.intrinsic(if class == Class::Map { Intrinsic::MapPrototype } else { Intrinsic::SetPrototype }),
    )
}

fn refuse(cx: &Cx, value: Value) -> Throw {
    throw_named(cx, "DataCloneError", &format!("{} could not be cloned", cx.describe(value)))
}

pub(crate) struct Cloner<'a> {
    cx: &'a Cx,
    /// From each object that has been met to its copy.
    copies: Table,
    /// What is being transferred.
    moved: Table,
}

impl Cloner<'_> {
    pub fn new(cx: &Cx) -> JsResult<Cloner<'_>> {
        Ok(Cloner { cx, copies: table(cx, Class::Map)?, moved: table(cx, Class::Set)? })
    }

    pub fn transfer(&self, item: Value) -> JsResult<()> {
        let cx = self.cx;
        cx.poll()?;
        if self.moved.has(cx, item)? {
            return Err(refuse(cx, item));
        }
        match (item.as_class(Class::ArrayBuffer).and(Buffer::from_value(item)), State::of(cx, item)) {
            (Some(buffer), _) if !buffer.is_detached() && buffer.is_transferable() => {}
            (_, Some(state)) => {
                let heir = state.make_heir(cx)?.ok_or_else(|| refuse(cx, item))?;
                self.copies.set(cx, item, heir.into())?;
            }
            _ => return Err(refuse(cx, item)),
        }
        self.moved.add(cx, item)
    }

    /// Copies the value, and only then empties what is transferred.
    pub fn finish(self, value: Value) -> JsResult<Value> {
        let cx = self.cx;
        let result = self.copy_of(value)?;
        // Filling one copy in adds more, which the cursor then reaches, so depth takes no stack.
        for (original, copy) in self.copies.cursor() {
            self.fill(original.to_object(cx)?, copy.to_object(cx)?)?;
        }
        for (item, _) in self.moved.cursor() {
            if let Some(buffer) = Buffer::from_value(item) {
                buffer.detach(cx);
            } else if let Some(state) = State::of(cx, item) {
                state.move_to(cx, self.copy_of(item)?)?;
            }
        }
        Ok(result)
    }

    /// The copy of a value, which may still be empty.
    fn copy_of(&self, value: Value) -> JsResult<Value> {
        let cx = self.cx;
        cx.poll()?;
        match (value.as_object(), self.copies.get(cx, value)?) {
            (_, Some(copy)) => Ok(copy),
            (Some(object), None) => {
                self.begin(object).and_then(|copy| self.copies.set(cx, value, copy).map(|()| copy))
            }
            (None, _) if value.as_symbol().is_some() => Err(refuse(cx, value)),
            (None, _) if value.as_compound().is_some_and(Compound::holds_symbol) => Err(refuse(cx, value)),
            (None, _) => Ok(value),
        }
    }

    fn begin(&self, object: Object) -> JsResult<Value> {
        let (cx, value) = (self.cx, Value::from(object));
        let construct =
            |class| cx.construct(cx.intrinsic(class).into(), cx.intrinsic(class).into(), &[value]);
        Ok(match (object.class(), Buffer::from_value(value), View::from_value(value)) {
            (Class::Ordinary | Class::Arguments | Class::MappedArguments, ..) => Object::plain(cx).into(),
            (Class::Array, ..) => Object::array_with_length(cx, object.length(cx)?, None)?.into(),
            (
                Class::Boolean | Class::Number | Class::String | Class::BigInt | Class::Record | Class::Tuple,
                ..,
            ) => self.copy_of(object.field(0))?.to_object(cx)?.into(),
            (Class::Date, ..) => construct(Intrinsic::Date)?.into(),
            (Class::RegExp, ..) => construct(Intrinsic::RegExp)?.into(),
            (class @ (Class::Map | Class::Set), ..) => table(cx, class)?.0.into(),
            (Class::Error, ..) => self.begin_error(object)?.into(),
            (Class::Host, ..) => self.copy_branded(object)?.ok_or_else(|| refuse(cx, value))?.into(),
            (_, Some(buffer), _) if !buffer.is_detached() => self.copy_buffer(buffer)?.into(),
            (class, _, Some(view)) if view.try_bytes().is_some() => {
                let buffer =
                    Buffer::from_value(self.copy_of(view.buffer().into())?).expect("a buffer's copy is one");
                let prototype = cx.intrinsic(
                    class.scalar().map_or(Intrinsic::DataView, Intrinsic::typed_array).prototype(),
                );
                View::new(
                    cx,
                    class,
                    prototype,
                    buffer,
                    view.byte_offset(),
                    (!view.tracks_length()).then(|| view.length()),
                )
                .into()
            }
            _ => return Err(refuse(cx, value)),
        })
    }

    fn copy_branded(&self, object: Object) -> JsResult<Option<Object>> {
        let cx = self.cx;
        match State::of(cx, object.into()) {
            Some(state) => state.copy(cx),
            None => object.brand(cx).and_then(|brand| brand.copy).map(|copy| copy(cx, object)).transpose(),
        }
    }

    fn copy_buffer(&self, buffer: Buffer) -> JsResult<Buffer> {
        let cx = self.cx;
        if let Some(block) = buffer.shared_block() {
            return Ok(Buffer::sharing(cx, cx.intrinsic(Intrinsic::SharedArrayBufferPrototype), block));
        }
        let (len, max) = (buffer.bytes().len() as u64, buffer.max_len().map(|max| max as u64));
        let copy =
            Buffer::new(cx, Class::ArrayBuffer, cx.intrinsic(Intrinsic::ArrayBufferPrototype), len, max)?;
        copy.bytes().copy_in_strides(cx, buffer.bytes())?;
        Ok(copy)
    }

    fn begin_error(&self, error: Object) -> JsResult<Object> {
        let cx = self.cx;
        let name = cx.describe(error.get(cx, Name::Name)?);
        let is_named = |&kind: &ErrorKind| cx.function_name(cx.intrinsic(Intrinsic::error(kind))) == name;
        let kind = ErrorKind::ALL.iter().copied().find(is_named).unwrap_or(ErrorKind::Error);
        let copy = match exception::parts(cx, error.into()) {
            Some(parts) => exception::create(cx, parts),
            None => cx.construct_error(cx.intrinsic(Intrinsic::error(kind).prototype()), None, error),
        };
        copy.set(
            cx,
            Name::Stack,
            error.get(cx, Name::Stack)?.as_string().map_or(Value::UNDEFINED, Value::from),
        )
        .map(|()| copy)
    }

    fn fill(&self, original: Object, copy: Object) -> JsResult<()> {
        let cx = self.cx;
        match copy.class() {
            // Its brand made the whole of the copy.
            _ if original.class() == Class::Host => {}
            Class::Ordinary | Class::Array => {
                for &key in original.own_keys(cx)?.iter().filter(|key| key.as_symbol().is_none()) {
                    cx.poll()?;
                    if original.is_enumerable(cx, key)? {
                        copy.create(cx, key, self.copy_of(original.get(cx, key)?)?)?;
                    }
                }
            }
            Class::Map => Table(original)
                .cursor()
                .try_for_each(|(key, value)| Table(copy).set(cx, self.copy_of(key)?, self.copy_of(value)?))?,
            Class::Set => {
                Table(original).cursor().try_for_each(|(key, _)| Table(copy).add(cx, self.copy_of(key)?))?
            }
            Class::Error => {
                for key in [Name::Message.to_key(cx), Name::Cause.to_key(cx)] {
                    if let Some(own) = original.get_own(cx, key)?.filter(|own| !own.is_accessor()) {
                        copy.define(cx, key, Descriptor::data(self.copy_of(own.value)?, Attributes::HIDDEN))?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
