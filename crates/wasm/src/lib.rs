//! [WebAssembly's JavaScript interface](https://webassembly.github.io/spec/js-api/), on Wasmtime.
//!
//! Wasmtime compiles and runs modules. This crate joins it to the engine:
//!
//! - `compile` turns bytes into code on other threads, once for the process. It adds the polls that let it be stopped.
//! - `group` gives a Wasmtime store to the collector, keeps the limits inside it, and lets stores share things.
//! - `linear` is a memory's pages, which belong to no store.
//! - `values` and `calls` carry values, calls and exceptions between the two languages.
//! - `interface` is the classes that scripts see.
//!
//! Nothing of Wasmtime's is made, and so no signal handler is installed, until a script needs it.

mod calls;
mod compile;
mod engine;
mod group;
mod interface;
mod limits;
mod linear;
mod runtime;
mod values;

use colobus_vm::{Intrinsic, Library, Member};

/// It has no codecs, since a snapshot cannot hold a store.
pub static LIBRARY: Library = Library {
    name: "wasm",
    codecs: &[],
    additions: &[(Intrinsic::Global, &[Member::added("WebAssembly", &interface::NAMESPACE)])],
};
