//! Host functions, through which a module calls JavaScript. Each holds only a slot.

use colobus_builtins::operations::iterate;
use colobus_vm::{Cx, GcVec, JsResult, Value, type_error};
use wasmtime::{Caller, Func, FuncType};

use super::failure::{catchable, uncatchable};
use super::{Known, Numbers, QUICK_PARAMETERS, Signature, Vals, Words, read_words, write_words};
use crate::group::{FunctionId, Group, Host};
use crate::limits::FUNCTION_COST;
use crate::values::{throw_invisible, to_js, to_wasm};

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
