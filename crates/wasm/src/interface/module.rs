//! [`WebAssembly.Module`](https://webassembly.github.io/spec/js-api/#modules), and `validate`.

use std::sync::Arc;

use colobus_builtins::operations::{added_prototype, array_of, iterate, require_new};
use colobus_vm::{
    Args, Blueprint, Brand, Buffer, Class, Cx, GcVec, Intrinsic, JsResult, JsString, Member, NativeDef,
    Object, Payload, Trace, Tracer, Value, type_error,
};

use super::errors::COMPILE_ERROR;
use super::idl::{Dictionary, buffer_source, operation};
use super::strings::{self, Builtin};
use crate::compile::{Compilation, Import, Outline};
use crate::limits::MAX_MODULE_BYTES;

pub static BRAND: Brand = Brand::new("WebAssembly.Module", 1).copied_by(copy);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Module", 1, construct),
    &[&[
        Member::added_prototype(&PROTOTYPE),
        operation("imports", 1, imports),
        operation("exports", 1, exports),
        operation("customSections", 2, custom_sections),
    ]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    Member::to_string_tag("WebAssembly.Module"),
]]);

#[derive(Clone)]
pub struct ModuleState {
    pub compilation: Arc<Compilation>,
    pub options: Options,
}

impl Trace for ModuleState {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.compilation.count(tracer);
    }
}

#[derive(Clone)]
pub struct Options {
    has_string_builtins: bool,
    /// The module whose every name is a string.
    string_constants: Option<Box<str>>,
}

/// An import that the engine gives.
pub enum Provided {
    Builtin(&'static Builtin),
    String,
}

impl Options {
    pub fn read(cx: &Cx, options: Value) -> JsResult<Options> {
        let options = Dictionary::new(cx, options, "options")?;
        let mut has_string_builtins = false;
        if let Some(names) = options.get(cx, "builtins")? {
            iterate(cx, names, |name| {
                has_string_builtins |= name.to_js_string(cx)?.is(cx, "js-string");
                Ok(())
            })?;
        }
        let constants = options.get(cx, "importedStringConstants")?.filter(|name| !name.is_null());
        let constants = constants.map(|name| name.to_js_string(cx)?.to_utf8(cx)).transpose()?;
        Ok(Options { has_string_builtins, string_constants: constants.map(Box::from) })
    }

    pub fn provide(&self, import: &Import) -> Option<Provided> {
        if self.string_constants.as_ref() == Some(&import.module) {
            return Some(Provided::String);
        }
        strings::find(&import.module, &import.name)
            .filter(|_| self.has_string_builtins)
            .map(Provided::Builtin)
    }

    /// An import that has another type than what is provided for it.
    fn misfit<'a>(&self, outline: &'a Outline) -> Option<&'a Import> {
        outline.imports.iter().find(|import| match self.provide(import) {
            Some(Provided::Builtin(_)) => !import.takes_builtin,
            Some(Provided::String) => !import.takes_string,
            None => false,
        })
    }
}

impl ModuleState {
    /// Throws unless the compilation, which has ended, has given a module that suits the options.
    pub fn check(&self, cx: &Cx) -> JsResult<()> {
        self.compilation.check(cx)?;
        if let Some(Import { module, name, .. }) = self.options.misfit(&self.compilation.code().outline) {
            return Err(COMPILE_ERROR
                .throw(cx, &format!("The built-in import {module:?} {name:?} has the wrong type")));
        }
        cx.note_external(self.compilation.size() / Arc::strong_count(&self.compilation));
        Ok(())
    }
}

/// Reads the first two arguments of whatever takes a module's bytes. It gives no bytes if they are too many.
fn read_source(cx: &Cx, source: Value, options: Value) -> JsResult<(Option<Vec<u8>>, Options)> {
    buffer_source(cx, source)?;
    let options = Options::read(cx, options)?;
    let bytes = buffer_source(cx, source)?;
    let copy = (bytes.len() <= MAX_MODULE_BYTES).then(|| bytes.try_to_vec(cx)).transpose()?;
    // The bytes are the buffer's.
    std::hint::black_box(source);
    Ok((copy, options))
}

pub fn read_module(cx: &Cx, source: Value, options: Value) -> JsResult<(Vec<u8>, Options)> {
    let (bytes, options) = read_source(cx, source, options)?;
    Ok((bytes.ok_or_else(|| COMPILE_ERROR.throw(cx, "A module may have at most 1 GiB"))?, options))
}

pub fn validate(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (Some(bytes), options) = read_source(cx, args.get(0), args.get(1))? else { return Ok(false.into()) };
    let read = Outline::read(&bytes, || !cx.is_interrupt_requested());
    cx.poll()?;
    Ok(matches!(read, Ok(Some((outline, _))) if options.misfit(&outline).is_none()).into())
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let (bytes, options) = read_module(cx, args.get(0), args.get(1))?;
    let state = ModuleState { compilation: Compilation::now(cx, bytes)?, options };
    state.check(cx)?;
    Ok(BRAND.wrap(cx, added_prototype(cx, args, &PROTOTYPE)?, || state).into())
}

fn copy(cx: &Cx, original: Object) -> JsResult<Object> {
    let state = state(cx, original.into())?;
    Ok(BRAND.wrap(cx, cx.intrinsic(&PROTOTYPE), || ModuleState::clone(&state)))
}

pub fn state(cx: &Cx, module: Value) -> JsResult<Payload<ModuleState>> {
    BRAND
        .payload(cx, module)
        .ok_or_else(|| type_error!(cx, "{} is not a WebAssembly.Module", cx.describe(module)))
}

fn describe<const N: usize>(
    cx: &Cx,
    items: impl Iterator<Item = [(&'static str, impl AsRef<str>); N]>,
) -> JsResult<Value> {
    let mut list = GcVec::new(cx);
    for item in items {
        let object = Object::plain(cx);
        for (key, text) in item {
            object.create(cx, key, JsString::try_from_utf8(cx, text.as_ref())?.into())?;
        }
        list.push(cx, object.into())?;
    }
    Ok(array_of(cx, list))
}

fn imports(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let state = state(cx, args.get(0))?;
    let imports = state.compilation.code().outline.imports.iter();
    let wanted = imports.filter(|import| state.options.provide(import).is_none());
    describe(cx, wanted.map(|it| [("module", &*it.module), ("name", &it.name), ("kind", it.kind.name())]))
}

fn exports(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let state = state(cx, args.get(0))?;
    let exports = state.compilation.code().outline.exports.iter();
    describe(cx, exports.map(|it| [("name", &*it.name), ("kind", it.kind.name())]))
}

fn custom_sections(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let compilation = &state(cx, args.get(0))?.compilation.clone();
    if args.len() < 2 {
        return Err(type_error!(cx, "The name of a section is required"));
    }
    // A lone surrogate is in no name.
    let wanted = String::from_utf16(&args.get(1).to_js_string(cx)?.chars(cx)?.to_utf16(cx)?).ok();
    let mut list = GcVec::new(cx);
    for (name, contents) in &compilation.code().outline.custom_sections {
        cx.poll()?;
        if wanted.as_ref().is_some_and(|wanted| *wanted.as_bytes() == compilation.bytes[name.clone()]) {
            let prototype = cx.intrinsic(Intrinsic::ArrayBufferPrototype);
            let buffer = Buffer::new(cx, Class::ArrayBuffer, prototype, contents.len() as u64, None)?;
            buffer.bytes().write(cx, &compilation.bytes[contents.clone()])?;
            list.push(cx, buffer.into())?;
        }
    }
    Ok(array_of(cx, list))
}
