//! `Temporal` for the Colobus JavaScript engine, on temporal_rs.

#![forbid(unsafe_code)]

use colobus_vm::Library;

pub static LIBRARY: Library = Library { name: "temporal", codecs: &[], additions: &[] };
