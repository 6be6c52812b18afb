//! The `WebAssembly` namespace and its classes.

pub mod errors;
pub mod exception;
pub mod global;
mod idl;
mod instance;
pub mod memory;
mod module;
mod promises;
pub mod strings;
pub mod table;
pub mod tag;

use colobus_vm::{Blueprint, Member};
use idl::{attribute, operation};

pub static NAMESPACE: Blueprint = Blueprint::object(&[&[
    operation("compile", 1, promises::compile),
    operation("validate", 1, module::validate),
    operation("instantiate", 1, promises::instantiate),
    operation("compileStreaming", 1, promises::compile_streaming),
    operation("instantiateStreaming", 1, promises::instantiate_streaming),
    Member::added("Module", &module::CONSTRUCTOR),
    Member::added("Instance", &instance::CONSTRUCTOR),
    Member::added("Table", &table::CONSTRUCTOR),
    Member::added("Memory", &memory::CONSTRUCTOR),
    Member::added("Global", &global::CONSTRUCTOR),
    Member::added("Tag", &tag::CONSTRUCTOR),
    attribute("JSTag", |cx, _| tag::javascript(cx), None),
    Member::added("Exception", &exception::CONSTRUCTOR),
    Member::added("CompileError", &errors::COMPILE_ERROR.constructor),
    Member::added("LinkError", &errors::LINK_ERROR.constructor),
    Member::added("RuntimeError", &errors::RUNTIME_ERROR.constructor),
    Member::to_string_tag("WebAssembly"),
]]);
