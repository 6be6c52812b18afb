//! The few words of Wasmtime's records that its API does not give. The offsets are those that its compiled code uses.

use std::sync::{Arc, OnceLock};

use colobus_vm::{Cx, JsResult};
use wasmtime::Func;
use wasmtime_environ::{HostPtr, PtrSize};

use super::Group;
use crate::compile::Compilation;

/// `(module (func (export "")))`
const ANCHOR: &[u8] =
    b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x07\x04\x01\0\0\0\x0a\x04\x01\x02\0\x0b";

/// # Safety
/// The record at the address has a word at the offset.
#[inline]
unsafe fn word(address: usize, offset: u8) -> *mut usize {
    (address + usize::from(offset)) as *mut usize
}

/// A word of a function's `VMFuncRef`. Wasmtime misaligns those of an instance with an odd number of tags.
fn function_word(group: Group, func: Func, offset: u8) -> usize {
    // SAFETY: the record lives as long as the store.
    unsafe { word(func.to_raw(group) as usize, offset).read_unaligned() }
}

/// Where a function's machine code starts.
pub fn code_address(group: Group, func: Func) -> usize {
    function_word(group, func, HostPtr.vm_func_ref_wasm_call())
}

/// Which function of its store a [`Func`] is. Its record's address would not do, since each instance that imports it has
/// a copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionId(usize, usize);

impl FunctionId {
    pub fn of(group: Group, func: Func) -> FunctionId {
        let entry = function_word(group, func, HostPtr.vm_func_ref_array_call());
        FunctionId(entry, function_word(group, func, HostPtr.vm_func_ref_vmctx()))
    }
}

/// The address of a store's `VMStoreContext`.
pub struct StoreWords(usize);

impl StoreWords {
    /// Only an instance leads to it, and a start function must find the limit set. So each store has a tiny one first.
    pub fn find(cx: &Cx, group: Group) -> JsResult<StoreWords> {
        static COMPILED: OnceLock<Arc<Compilation>> = OnceLock::new();
        let anchor = match COMPILED.get() {
            Some(anchor) => anchor,
            None => {
                let anchor = Compilation::now(cx, ANCHOR.into())?;
                COMPILED.get_or_init(|| anchor)
            }
        };
        let instance = group.instantiate_inert(cx, &anchor.code().module)?;
        let func = instance.get_func(group, "").expect("the anchor exports it");
        let context = function_word(group, func, HostPtr.vm_func_ref_vmctx());
        // SAFETY: a module's function has its instance's `VMContext`.
        Ok(StoreWords(unsafe { *word(context, HostPtr.vmctx_store_context()) }))
    }

    /// Wasmtime would allow a fixed number of bytes, whatever the stack has. It leaves alone a limit that is set, taking the
    /// call for one that is nested in another.
    #[inline]
    pub fn set_stack_limit(&self, limit: usize) {
        // SAFETY: the record lives as long as the store, and the word is in an `UnsafeCell`.
        unsafe { *word(self.0, HostPtr.vmstore_context_stack_limit()) = limit }
    }

    /// The frames that the store's code last left to call a host function.
    #[inline]
    pub fn last_stretch(&self) -> Stretch {
        // SAFETY: the record lives as long as the store.
        unsafe {
            Stretch {
                exit: *word(self.0, HostPtr.vmstore_context_last_wasm_exit_trampoline_fp()),
                entry: *word(self.0, HostPtr.vmstore_context_last_wasm_entry_fp()),
            }
        }
    }
}

/// The frame pointers of the trampolines on either side of some of a module's frames. Both are zero if there are none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    exit: usize,
    entry: usize,
}

impl Stretch {
    /// # Safety
    /// The frames are still on the stack.
    pub unsafe fn frame_count(self, most: usize) -> usize {
        let is_inside = |frame: &usize| *frame != 0 && *frame < self.entry;
        // SAFETY: on both processors, a frame pointer points at its caller's.
        let caller = |frame: &usize| Some(unsafe { *word(*frame, 0) }).filter(is_inside);
        std::iter::successors(Some(self.exit).filter(is_inside), caller).skip(1).take(most).count()
    }
}
