//! Host functions, through which a module calls JavaScript or another group. Each holds only a slot.

use colobus_builtins::operations::iterate;
use colobus_vm::{Cx, GcVec, JsResult, Payload, Value, type_error};
use wasmtime::{Caller, Func, FuncType, RootScope, ThrownException};

use super::failure::{self, catchable, uncatchable};
use super::{Export, Known, Numbers, QUICK_PARAMETERS, Signature, Vals, Words, read_words, write_words};
use crate::group::{FunctionId, Group, Host};
use crate::values::{throw_invisible, to_js, to_wasm};

/// What a host function takes, outside the heap.
const FUNCTION_COST: usize = 512;

impl Group {
    /// A function that calls a script's. If `traps`, no module can catch what that throws.
    pub fn import_callable(
        self,
        cx: &Cx,
        callable: Value,
        ty: FuncType,
        index: u32,
        traps: bool,
    ) -> JsResult<Func> {
        self.charge(cx, FUNCTION_COST)?;
        let slot = self.keep(cx, callable)?;
        let signature = Signature::new(ty.clone());
        let call = move |caller: Caller<'_, Host>, words: &mut Words| {
            Group::leave(caller, |cx, group| {
                // SAFETY: Wasmtime has passed the arguments.
                let result = unsafe {
                    match &signature.numbers {
                        Some(numbers) => call_with_numbers(cx, group.kept(slot), numbers, words),
                        None => call_with_any(cx, group, group.kept(slot), &signature, words),
                    }
                };
                result
                    .map_err(|thrown| if traps { uncatchable(thrown) } else { catchable(cx, group, thrown) })
            })
        };
        // SAFETY: it reads and writes the words as the type says.
        let func = unsafe { Func::new_unchecked(self, ty, call) };
        self.functions.known.borrow_mut().insert(FunctionId::of(self, func), Known::Imported(index));
        Ok(func)
    }

    /// This group's form of an exported function.
    pub fn import_export(self, cx: &Cx, wrapper: Value) -> JsResult<Func> {
        let export = Export::of(cx, wrapper).expect("it is an exported function");
        if export.group == self {
            return Ok(export.func);
        }
        if let Some(&bridge) = self.functions.bridges.borrow().get(&export.address()) {
            return Ok(bridge);
        }
        self.charge(cx, FUNCTION_COST)?;
        let slot = self.keep(cx, wrapper)?;
        let call = move |caller: Caller<'_, Host>, words: &mut Words| {
            Group::leave(caller, |cx, group| {
                let export = Export::of(cx, group.kept(slot)).expect("the slot was given one");
                // SAFETY: Wasmtime has passed the arguments.
                match unsafe { call_across(cx, group, export, words) } {
                    Ok(Ok(())) => Ok(()),
                    Ok(Err(error)) if error.is::<ThrownException>() => {
                        Err(catchable(cx, group, failure::throw(cx, export.group, error)))
                    }
                    Ok(Err(error)) => Err(uncatchable(failure::throw(cx, export.group, error))),
                    Err(thrown) => Err(uncatchable(thrown)),
                }
            })
        };
        // SAFETY: it reads and writes the words as the type says.
        let bridge = unsafe { Func::new_unchecked(self, export.signature.ty.clone(), call) };
        self.functions.bridges.borrow_mut().insert(export.address(), bridge);
        self.functions.known.borrow_mut().insert(FunctionId::of(self, bridge), Known::Wrapped(slot));
        Ok(bridge)
    }
}

/// # Safety
/// The words start with the arguments.
#[inline(always)]
unsafe fn call_with_numbers(cx: &Cx, callee: Value, numbers: &Numbers, words: &mut Words) -> JsResult<()> {
    let mut arguments = [Value::UNDEFINED; QUICK_PARAMETERS];
    for ((argument, ty), word) in arguments.iter_mut().zip(&numbers.parameters).zip(&*words) {
        // SAFETY: the caller's promise.
        *argument = ty.decode(cx, unsafe { word.assume_init_ref() });
    }
    let result = cx.call(callee, Value::UNDEFINED, &arguments[..numbers.parameters.len()])?;
    if let Some(ty) = numbers.result {
        words[0].write(ty.encode(cx, result)?);
    }
    Ok(())
}

/// # Safety
/// The words start with the arguments.
#[inline(never)]
unsafe fn call_with_any(
    cx: &Cx,
    group: Group,
    callee: Value,
    signature: &Signature,
    words: &mut Words,
) -> JsResult<()> {
    if let Some(ty) = &signature.invisible {
        return Err(throw_invisible(cx, ty));
    }
    let mut arguments = GcVec::with_capacity(cx, signature.parameters.len())?;
    // SAFETY: the caller's promise.
    let given = unsafe { read_words(group, words, &signature.parameters) };
    for (value, ty) in given.into_iter().zip(&signature.parameters) {
        let argument = to_js(cx, group, value, ty)?;
        arguments.push(cx, argument)?;
    }
    let result = cx.call(callee, Value::UNDEFINED, &arguments)?;
    let results: Vals = match &*signature.results {
        [] => return Ok(()),
        [ty] => [to_wasm(cx, group, result, ty)?].into_iter().collect(),
        types => {
            let mut values = GcVec::new(cx);
            iterate(cx, result, |value| values.push(cx, value))?;
            if values.len() != types.len() {
                return Err(type_error!(cx, "An import gave {} results, not {}", values.len(), types.len()));
            }
            values
                .iter()
                .zip(types)
                .map(|(&value, ty)| to_wasm(cx, group, value, ty))
                .collect::<JsResult<_>>()?
        }
    };
    group.catch_up(cx)?;
    write_words(group, words, &results);
    Ok(())
}

/// # Safety
/// The words start with the arguments, from the store of `group`.
unsafe fn call_across(
    cx: &Cx,
    group: Group,
    export: Payload<Export>,
    words: &mut Words,
) -> JsResult<wasmtime::Result<()>> {
    let (other, signature) = (export.group, &export.signature);
    cx.check_stack()?;
    if signature.numbers.is_some() {
        // SAFETY: the caller's promise, and a number is the same in every store.
        return unsafe { export.run(cx, words) };
    }
    let _scope = RootScope::new(other);
    // SAFETY: the caller's promise.
    let arguments =
        unsafe { read_words(group, words, &signature.parameters) }.into_iter().zip(&signature.parameters);
    let arguments: Vals =
        arguments.map(|(value, ty)| other.carry(cx, group, value, ty)).collect::<JsResult<_>>()?;
    let results = match export.run_with(cx, &arguments)? {
        Ok(results) => results.into_iter().zip(&signature.results),
        Err(error) => return Ok(Err(error)),
    };
    let results: Vals =
        results.map(|(value, ty)| group.carry(cx, other, value, ty)).collect::<JsResult<_>>()?;
    group.catch_up(cx)?;
    write_words(group, words, &results);
    Ok(Ok(()))
}
