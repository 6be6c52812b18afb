//! `Intl` for the Colobus JavaScript engine, on ICU4X.

#![forbid(unsafe_code)]

use colobus_vm::Library;

pub static LIBRARY: Library = Library { name: "intl", codecs: &[], additions: &[] };
