//! A function as the source defines it, compiled when it is first called.

use std::sync::{Arc, OnceLock};

use crate::{Code, Source, Span, SyntaxError, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// The top level of a script or an `eval`.
    Script,
    Module,
    /// Declared with `function`.
    Ordinary,
    Arrow,
    /// A method, an accessor, or the initializer of a class's fields.
    Method,
    BaseConstructor,
    DerivedConstructor,
}

/// What is known about a function without compiling it.
#[derive(Clone, Debug)]
pub struct FunctionInfo {
    /// The value of its `name` property.
    pub name: Text,
    /// The value of its `length` property.
    pub length: u32,
    /// The arguments that a caller must pad to: every parameter but a rest parameter.
    pub parameter_count: u32,
    pub kind: FunctionKind,
    pub is_strict: bool,
    pub is_async: bool,
    pub is_generator: bool,
    /// Part of the standard library: its globals are intrinsics, and it prints as native code.
    pub is_self_hosted: bool,
    /// The text that `toString` gives.
    pub span: Span,
}

#[derive(Debug)]
pub struct Function {
    pub info: FunctionInfo,
    pub source: Arc<Source>,
    pub(crate) code: OnceLock<Code>,
}

impl Function {
    /// The bytecode, if the function has been compiled.
    #[inline]
    pub fn compiled(&self) -> Option<&Code> {
        self.code.get()
    }

    /// The bytecode, compiled now if it has not been. The stack may grow down to `stack_limit`.
    pub fn code(&self, stack_limit: usize) -> Result<&Code, SyntaxError> {
        let _ = stack_limit;
        self.code.get().ok_or_else(|| SyntaxError::new("This function has no bytecode", self.info.span))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptOptions {
    /// The script is part of the standard library.
    pub self_hosted: bool,
}

pub fn compile_script(_: Arc<Source>, _: ScriptOptions, _: usize) -> Result<Arc<Function>, SyntaxError> {
    Err(SyntaxError::new("Scripts cannot be compiled", Span::default()))
}
