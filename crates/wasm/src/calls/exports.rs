//! [Exported functions](https://webassembly.github.io/spec/js-api/#exported-function-exotic-objects), which are natives.

use std::mem::MaybeUninit;

use colobus_builtins::operations::array_of;
use colobus_vm::{
    Args, Attributes, Cx, Descriptor, GcVec, JsResult, JsString, Name, NativeDef, Object, Payload, ToKey,
    Trace, Tracer, Value,
};
use smallvec::{SmallVec, smallvec};
use wasmtime::{Func, RootScope, Val, ValRaw};

use super::{Known, QUICK_PARAMETERS, Signature, Vals, Words, failure, read_words, write_words};
use crate::group::{FunctionId, Group};
use crate::values::{throw_invisible, to_js, to_wasm};

static EXPORT: NativeDef = NativeDef::new("", 0, call).hidden();

pub struct Export {
    pub group: Group,
    pub(super) func: Func,
    pub signature: Signature,
}

impl Trace for Export {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.group.trace(tracer);
    }
}

impl Export {
    pub fn of(cx: &Cx, value: Value) -> Option<Payload<Export>> {
        let function = value.as_object()?;
        function.native_def().filter(|def| std::ptr::eq(*def, &EXPORT))?;
        function.capture(cx, 0).as_payload()
    }

    /// # Safety
    /// The words start with the arguments, and have room for the results.
    #[inline(always)]
    pub(super) unsafe fn run(&self, cx: &Cx, words: &mut Words) -> JsResult<wasmtime::Result<()>> {
        let words = std::ptr::from_mut(words) as *mut [ValRaw];
        // SAFETY: the caller's promise.
        self.group.try_enter(cx, || unsafe { self.func.call_unchecked(self.group, words) })
    }

    /// The arguments have the parameters' types. The results are rooted in the caller's scope.
    pub(super) fn run_with(&self, cx: &Cx, arguments: &[Val]) -> JsResult<wasmtime::Result<Vals>> {
        let mut words: SmallVec<[_; 8]> =
            smallvec![MaybeUninit::<ValRaw>::uninit(); self.signature.word_count()];
        self.group.try_enter(cx, || {
            write_words(self.group, &mut words, arguments);
            // SAFETY: the words have the arguments, and then the results.
            unsafe {
                self.func.call_unchecked(self.group, std::ptr::from_mut(&mut words[..]) as *mut [ValRaw])?;
                Ok(read_words(self.group, &words, &self.signature.results))
            }
        })
    }
}

impl Group {
    /// The one wrapper of a function of its store, whose index in its module the caller may know.
    pub fn export_function(self, cx: &Cx, func: Func, index: Option<u32>) -> JsResult<Value> {
        let id = FunctionId::of(self, func);
        let known = self.functions.known.borrow().get(&id).copied();
        let index = match known {
            Some(Known::Wrapped(slot)) => return Ok(self.kept(slot)),
            Some(Known::Imported(index)) => index,
            None => index.or_else(|| self.function_index(func)).unwrap_or_default(),
        };
        self.prepare(cx)?;
        let signature = Signature::new(func.ty(self));
        let length = signature.parameters.len();
        let export = cx.new_payload(|| Export { group: self, func, signature });
        let wrapper = Object::native(cx, &EXPORT, &[Value::cell(export)]);
        let name = JsString::from_utf8(cx, &index.to_string());
        for (key, value) in [(Name::Length, length.into()), (Name::Name, name.into())] {
            wrapper.define(cx, key.to_key(cx), Descriptor::data(value, Attributes::CONFIGURABLE))?;
        }
        let slot = self.keep(cx, wrapper.into())?;
        self.functions.known.borrow_mut().insert(id, Known::Wrapped(slot));
        Ok(wrapper.into())
    }
}

fn call(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let export: Payload<Export> = args.capture(0).as_payload().expect("it was made with one");
    let Some(numbers) = &export.signature.numbers else { return call_slowly(cx, &export, args) };
    let mut words = [MaybeUninit::uninit(); QUICK_PARAMETERS];
    for (index, (word, ty)) in words.iter_mut().zip(&numbers.parameters).enumerate() {
        word.write(ty.encode(cx, args.get(index))?);
    }
    // SAFETY: the words have the arguments.
    unsafe { export.run(cx, &mut words) }?.map_err(|error| failure::throw(cx, export.group, error))?;
    // SAFETY: the call has written its result.
    Ok(numbers.result.map_or(Value::UNDEFINED, |ty| ty.decode(cx, unsafe { words[0].assume_init_ref() })))
}

#[inline(never)]
fn call_slowly(cx: &Cx, export: &Export, args: Args<'_>) -> JsResult<Value> {
    let (group, signature) = (export.group, &export.signature);
    if let Some(ty) = &signature.invisible {
        return Err(throw_invisible(cx, ty));
    }
    let _scope = RootScope::new(group);
    let parameters = signature.parameters.iter().enumerate();
    let arguments: Vals =
        parameters.map(|(index, ty)| to_wasm(cx, group, args.get(index), ty)).collect::<JsResult<_>>()?;
    let results = export.run_with(cx, &arguments)?.map_err(|error| failure::throw(cx, group, error))?;
    match &*signature.results {
        [] => Ok(Value::UNDEFINED),
        [ty] => to_js(cx, group, results[0], ty),
        types => {
            let mut values = GcVec::new(cx);
            for (result, ty) in results.into_iter().zip(types) {
                let value = to_js(cx, group, result, ty)?;
                values.push(cx, value)?;
            }
            Ok(array_of(cx, values))
        }
    }
}
