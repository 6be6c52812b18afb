//! What is kept of a function between its first parse and its first call.

use std::sync::Arc;

use bitflags::bitflags;

use crate::ast::{FieldKey, FunctionId};
use crate::{Name, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeKind {
    Script,
    Module,
    DirectEval,
    IndirectEval,
    /// A declaration or expression with the `function` keyword.
    Function,
    Arrow,
    Method,
    Getter,
    Setter,
    BaseConstructor,
    DerivedConstructor,
    /// Defines the instance fields of a class, or its static fields, on `this`.
    Initializer,
    StaticBlock,
}

impl CodeKind {
    pub fn is_function(self) -> bool {
        !matches!(self, Self::Script | Self::Module | Self::DirectEval | Self::IndirectEval)
    }

    pub fn has_own_this(self) -> bool {
        !matches!(self, Self::Arrow | Self::DirectEval)
    }
}

bitflags! {
    /// What the grammar allows at a place in the source.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Context: u16 {
        const STRICT = 1 << 0;
        /// Anywhere in a module.
        const MODULE = 1 << 1;
        const GENERATOR = 1 << 2;
        /// In an async function, or at the top level of a module.
        const ASYNC = 1 << 3;
        const RETURN = 1 << 4;
        const NEW_TARGET = 1 << 5;
        const SUPER_PROPERTY = 1 << 6;
        const SUPER_CALL = 1 << 7;
        /// In a field initializer or static block.
        const NO_ARGUMENTS = 1 << 8;
        const STATIC_BLOCK = 1 << 9;
    }
}

impl Context {
    /// What a function with its own `this` takes from its surroundings.
    pub(crate) const INHERITED: Self = Self::STRICT.union(Self::MODULE);
    /// What an arrow function takes from its surroundings.
    pub(crate) const INHERITED_BY_ARROW: Self = Self::INHERITED
        .union(Self::NEW_TARGET)
        .union(Self::SUPER_PROPERTY)
        .union(Self::SUPER_CALL)
        .union(Self::NO_ARGUMENTS);
    /// What a direct `eval` takes from its call.
    pub(crate) const INHERITED_BY_EVAL: Self = Self::INHERITED_BY_ARROW.difference(Self::MODULE);

    pub fn is_strict(self) -> bool {
        self.contains(Self::STRICT)
    }
}

/// Enough to make a closure of a function, to analyse the code around it, and to parse it again.
#[derive(Debug)]
pub struct FunctionSummary {
    pub id: FunctionId,
    pub kind: CodeKind,
    /// The context of the body.
    pub context: Context,
    pub span: Span,
    /// The name after the `function` keyword.
    pub name: Option<Name>,
    /// The value of the `length` property.
    pub length: u32,
    /// Leaves out a rest parameter.
    pub parameter_count: u32,
    pub(crate) binds_own_name: bool,
    /// There is a direct `eval` here or in a function inside.
    pub(crate) contains_eval: bool,
    /// Includes pseudo-variables such as `this`.
    pub(crate) free_variables: Box<[FreeVariable]>,
    pub(crate) body: Body,
    /// Ordered by id.
    pub(crate) children: Vec<Arc<FunctionSummary>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FreeVariable {
    pub name: Name,
    pub is_assigned: bool,
}

/// Where a function's code is to be found.
#[derive(Debug)]
pub(crate) enum Body {
    /// In the source, where the function's id is the offset of its parameters.
    Written,
    /// The whole source, whose parameters are not written.
    CommonJs,
    DefaultConstructor,
    /// Scattered over a class body.
    Initializer(Box<[InitializerStep]>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum InitializerStep {
    Brand(Name),
    /// The span is that of the value, and empty if there is none.
    Field(FieldKey, Span),
    StaticBlock(Span),
}

/// Nesting may be deeper than the stack of the thread that drops it.
impl Drop for FunctionSummary {
    fn drop(&mut self) {
        while let Some(child) = self.children.pop() {
            if let Some(mut child) = Arc::into_inner(child) {
                self.children.append(&mut child.children);
            }
        }
    }
}

pub(crate) fn find(functions: &[Arc<FunctionSummary>], id: FunctionId) -> &Arc<FunctionSummary> {
    &functions[functions.partition_point(|function| function.id < id)]
}

colobus_persist::persist!(
    enum CodeKind {
        Script,
        Module,
        DirectEval,
        IndirectEval,
        Function,
        Arrow,
        Method,
        Getter,
        Setter,
        BaseConstructor,
        DerivedConstructor,
        Initializer,
        StaticBlock,
    }
);
colobus_persist::persist!(flags Context: u16);
colobus_persist::persist!(struct FreeVariable { name, is_assigned });
colobus_persist::persist!(
    enum Body {
        Written,
        CommonJs,
        DefaultConstructor,
        Initializer(steps),
    }
);
colobus_persist::persist!(
    enum InitializerStep {
        Brand(name),
        Field(key, value),
        StaticBlock(span),
    }
);
colobus_persist::persist!(struct FunctionSummary { id, kind, context, span, name, length, parameter_count, binds_own_name, contains_eval, free_variables, body, children });
