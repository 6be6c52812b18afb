//! A function as the source defines it, compiled when it is first called.

use std::fmt;
use std::sync::{Arc, OnceLock};

use colobus_syntax::{FunctionSummary, Goal};

use crate::compile::{Surroundings, compile};
use crate::{Code, Source, Span, StackLimit, SyntaxError, Text};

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
    /// For one with no name, the property that it is assigned to, if any, from which stack traces make a name.
    pub assigned_to: Span,
}

pub struct Function {
    pub info: FunctionInfo,
    pub source: Arc<Source>,
    pub(crate) code: OnceLock<Box<Code>>,
    /// What it takes to compile an inner function. Top-level code is compiled from the start.
    pub(crate) lazy: Option<(Arc<FunctionSummary>, Surroundings)>,
}

impl Function {
    /// The bytecode, if the function has been compiled.
    #[inline]
    pub fn compiled(&self) -> Option<&Code> {
        self.code.get().map(|code| &**code)
    }

    /// The memory that it holds beside its code and its source: its name, and its share of its source's names.
    pub fn name_bytes(&self) -> usize {
        let names = self.lazy.as_ref().map(|(_, around)| &around.names);
        let own = match &self.info.name {
            Text::Latin1(units) => units.len(),
            Text::Utf16(units) => size_of_val(&**units),
        };
        own + names.map_or(0, |names| names.size() / Arc::strong_count(names))
    }

    /// What the parser took it for. `None` for top-level code.
    pub fn code_kind(&self) -> Option<crate::CodeKind> {
        self.lazy.as_ref().map(|(summary, _)| summary.kind)
    }

    /// Whether it is an ES module's top level, or is written in one.
    pub fn is_in_module(&self) -> bool {
        let is_inside = |(summary, _): &(Arc<FunctionSummary>, _)| {
            summary.context.contains(colobus_syntax::Context::MODULE)
        };
        self.info.kind == FunctionKind::Module || self.lazy.as_ref().is_some_and(is_inside)
    }

    /// Whether it has bytecode that could be compiled again.
    pub fn can_drop_code(&self) -> bool {
        self.lazy.is_some() && self.compiled().is_some()
    }

    pub fn drop_code(&mut self) {
        if self.can_drop_code() {
            self.code.take();
        }
    }

    /// The bytecode, compiled now if it has not been.
    pub fn code(&self, stack: StackLimit<'_>) -> Result<&Code, SyntaxError> {
        if let Some(code) = self.code.get() {
            return Ok(code);
        }
        let (summary, around) = self.lazy.as_ref().expect("only inner functions start without code");
        let goal = Goal::Function { summary, names: &around.names };
        let code =
            compile(&self.source, goal, &self.info.name, Some(around), around.origin.clone(), stack)?.code;
        Ok(self.code.get_or_init(|| Box::new(code)))
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.info.fmt(f)
    }
}

/// Functions may nest more deeply than the stack of the thread that drops them.
impl Drop for Function {
    fn drop(&mut self) {
        let mut pending: Vec<Box<Code>> = self.code.take().into_iter().collect();
        while let Some(code) = pending.pop() {
            pending.extend(code.constants.into_iter().filter_map(|constant| match constant {
                crate::Constant::Function(inner) => Arc::into_inner(inner)?.code.take(),
                _ => None,
            }));
        }
    }
}

colobus_persist::persist!(
    enum FunctionKind {
        Script,
        Module,
        Ordinary,
        Arrow,
        Method,
        BaseConstructor,
        DerivedConstructor,
    }
);
colobus_persist::persist!(struct FunctionInfo { name, length, parameter_count, kind, is_strict, is_async, is_generator, is_self_hosted, span, assigned_to });
colobus_persist::persist!(struct Function { info, source, lazy, code });
