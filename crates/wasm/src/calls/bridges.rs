//! A *bridge* is a host function that calls another group's export, and keeps that group alive.
//!
//! A store never says that it has done with a function. But Emscripten makes an instance for each callback, puts its export
//! in a table, and later takes it out. So a bridge that only scripts have put in tables, from which no code can have copied
//! it, is counted, and used again.

use std::cell::{Cell, RefCell};

use colobus_vm::{Cx, JsResult, Payload, Value};
use rustc_hash::FxHashMap;
use wasmtime::{Caller, Func, FuncType, RootScope, ThrownException};

use super::failure::{self, catchable, uncatchable};
use super::{Export, Known, Vals, Words, read_words, write_words};
use crate::group::{FunctionId, Group, Host, Slot};
use crate::limits::FUNCTION_COST;

#[derive(Default)]
pub struct Bridges {
    /// By the address of the export's payload.
    in_use: RefCell<FxHashMap<usize, Bridge>>,
    spare: RefCell<Vec<(FuncType, Bridge)>>,
    /// Some instance can take a function out of a table.
    pub are_copied: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Bridge {
    func: Func,
    /// It has the export.
    slot: Slot,
    /// How many elements of tables may be it, unless it may be anywhere.
    places: Option<usize>,
}

impl Group {
    /// This group's form of an exported function.
    pub fn import_export(self, cx: &Cx, wrapper: Value) -> JsResult<Func> {
        self.form_of(cx, wrapper, |_| None)
    }

    /// The same, for one element of a table.
    pub fn place_export(self, cx: &Cx, wrapper: Value) -> JsResult<Func> {
        self.form_of(cx, wrapper, |places| Some(places + 1))
    }

    /// A script has overwritten an element of a table, which was this.
    pub fn displace(self, cx: &Cx, func: Func) {
        let Bridges { in_use, spare, are_copied } = &self.functions.bridges;
        let known = self.functions.known.borrow().get(&FunctionId::of(self, func)).copied();
        let Some(Known::Wrapped(slot)) = known.filter(|_| !are_copied.get()) else { return };
        let Some(export) = Export::of(cx, self.kept(slot)) else { return };
        let mut in_use = in_use.borrow_mut();
        let Some(Bridge { places: Some(places), .. }) = in_use.get_mut(&export.address()) else { return };
        *places -= 1;
        if *places == 0 {
            let bridge = in_use.remove(&export.address()).expect("it was just found");
            spare.borrow_mut().push((export.signature.ty.clone(), bridge));
            self.fill(cx, slot, Value::UNDEFINED);
        }
    }

    fn form_of(self, cx: &Cx, wrapper: Value, count: fn(usize) -> Option<usize>) -> JsResult<Func> {
        let export = Export::of(cx, wrapper).expect("it is an exported function");
        if export.group == self {
            return Ok(export.func);
        }
        let in_use = &self.functions.bridges.in_use;
        let known = in_use.borrow().get(&export.address()).copied();
        let bridge = known.map_or_else(|| self.vacant_bridge(cx, export.signature.ty.clone()), Ok)?;
        self.fill(cx, bridge.slot, wrapper);
        in_use
            .borrow_mut()
            .insert(export.address(), Bridge { places: bridge.places.and_then(count), ..bridge });
        Ok(bridge.func)
    }

    fn vacant_bridge(self, cx: &Cx, ty: FuncType) -> JsResult<Bridge> {
        let spare = &self.functions.bridges.spare;
        let found = spare.borrow().iter().rposition(|(other, _)| FuncType::eq(other, &ty));
        if let Some(index) = found {
            return Ok(spare.borrow_mut().swap_remove(index).1);
        }
        self.charge(cx, FUNCTION_COST)?;
        let slot = self.keep(cx, Value::UNDEFINED)?;
        let call = move |caller: Caller<'_, Host>, words: &mut Words| {
            Group::leave(caller, |cx, group| {
                let export = Export::of(cx, group.kept(slot)).expect("nothing has a spare bridge");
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
        // SAFETY: it reads and writes the words as the type says, which is that of each export that it is given.
        let func = unsafe { Func::new_unchecked(self, ty, call) };
        self.functions.known.borrow_mut().insert(FunctionId::of(self, func), Known::Wrapped(slot));
        Ok(Bridge { func, slot, places: Some(0) })
    }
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
