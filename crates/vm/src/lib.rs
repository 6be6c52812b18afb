//! The running engine: values, strings, shapes, objects, frames, the interpreter, the meaning of every
//! op, and the generators of inline-cache stubs. It knows the compilers only through [`Jit`], and the
//! standard library only through [`Library`].
//!
//! The collector scans stacks conservatively and moves nothing under running code, so values are plain
//! `Copy` data. One held only on the Rust heap is invisible to it: use [`GcVec`], a [`Handle`], or a
//! [`Payload`] that traces it.

mod bigint;
mod buffer;
mod call;
mod compile_cache;
pub mod compiled;
mod compound;
mod context;
mod convert;
mod coroutine;
mod error;
mod eval;
mod feedback;
mod frame;
mod fuse;
pub mod half;
mod heap;
mod host;
pub mod ic;
mod image;
pub mod interpreter;
mod interrupt;
mod iterator;
mod jit;
pub mod journal;
mod key;
pub mod limits;
mod module;
pub mod number;
mod object;
pub mod ops;
mod options;
mod promise;
mod realm;
mod scope;
mod shape;
mod stack_trace;
mod string;
mod symbol;
pub mod tuning;
mod value;

pub use bigint::BigInt;
pub use buffer::{Buffer, Bytes, Element, SharedBlock, View, Waiter};
pub use call::Args;
pub use colobus_abi::{Class, ErrorKind, ResumeMode};
pub use colobus_gc::{Collection, Field, Gc, Guarded, Trace, Tracer};
pub use colobus_persist as persist;
pub use compound::Compound;
pub use context::{Cx, Extension, Job};
pub use convert::{Hint, MAX_SAFE_INTEGER};
pub use coroutine::{AsyncFromSync, Coroutine};
pub use error::{JsResult, Throw};
pub use feedback::{Feedback, Tier};
pub use frame::{Activation, Frame};
pub use fuse::{Dependent, Fuse};
pub use heap::{GcVec, Handle, Item, List, Payload, PayloadCell, WeakKey, WeakList, WeakTable};
pub use host::{DebuggerHook, NumericFn};
pub use ic::Copying;
pub use image::{Codec, Saved, build_id};
pub use interrupt::{InterruptHandle, Termination};
pub use iterator::{IteratorRecord, iterate, iterator_result};
pub use jit::{Entries, JIT_TOTALS, Jit};
pub use key::{Key, Name, ToKey};
pub use module::{Module, ModuleHost};
pub use object::{Attributes, Dense, Descriptor, Exotic, NativeDef, NativeFn, Object, OwnProperty};
pub use object::{callable_field, from_descriptor, to_descriptor, typed_array_field};
pub use options::{Dump, JitOptions, Options};
pub use promise::{Capability, Continuation, Outcome, Promise};
pub use realm::{Assumption, Blueprint, Body, CommonShape, Intrinsic, Library, Realm};
pub use realm::{Member, MemberKey, MemberValue, SelfHostedScript};
pub use scope::Scope;
pub use shape::{History, Layout, Property, Shape};
pub use stack_trace::{CallSite, SourceLocation};
pub use string::{Chars, JsString, StringBuilder};
pub use symbol::{Symbol, SymbolKind};
pub use value::{Tagged, Unpacked, Value};
