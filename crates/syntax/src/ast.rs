//! The syntax tree of one function, script, module or `eval`, in a bump arena.
//!
//! Inner functions are not in the tree: a [`FunctionId`] stands for each. Whatever a program can repeat
//! without nesting (operators, member accesses and calls, `else if`, `?:`) is a list, so that no pass recurses
//! over it. Strings, BigInts and regular expressions are only spans. So are runs of the items of long
//! lists in a huge tree, which a [`crate::Rereader`] parses again for each pass.

use std::cell::Cell;

use crate::parser::{Result, fail};
use crate::scope::ScopeIndex;
use crate::{CodeKind, Context, Name, Span};

/// Names an inner function by a source offset that no sibling shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub(crate) u32);

/// Where scope analysis notes the scope that a node opens.
#[derive(Debug, Default)]
pub struct ScopeId(pub(crate) Cell<Option<ScopeIndex>>);

impl ScopeId {
    /// `None` if the node turned out to declare nothing.
    pub fn get(&self) -> Option<ScopeIndex> {
        self.0.get()
    }
}

/// A unit of compilation.
#[derive(Debug)]
pub struct Code<'a> {
    pub kind: CodeKind,
    pub context: Context,
    pub span: Span,
    /// The name by which a function expression can refer to itself.
    pub own_name: Option<Name>,
    pub parameters: Parameters<'a>,
    pub body: &'a [Stmt<'a>],
    pub body_start: u32,
    /// Holds the parameters and pseudo-variables, and the body's variables unless there is a `body_scope`.
    pub scope: ScopeId,
    /// Set when parameters have expressions, which must not see the body's variables.
    pub body_scope: ScopeId,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Parameters<'a> {
    pub items: &'a [PatternElement<'a>],
    pub rest: Option<&'a Pattern<'a>>,
}

impl Parameters<'_> {
    pub fn is_simple(&self) -> bool {
        let is_plain =
            |item: &PatternElement| item.default.is_none() && matches!(item.target, Pattern::Identifier(_));
        self.rest.is_none() && self.items.iter().all(is_plain)
    }

    /// Whether there is a default value or a computed key anywhere in them.
    pub fn has_expressions(&self) -> bool {
        let is_computed = |key: &PropertyKey| matches!(key, PropertyKey::Computed(_));
        let has_expression = |pattern: &Pattern| match pattern {
            Pattern::Array { elements, .. } => elements.iter().flatten().any(|item| item.default.is_some()),
            Pattern::Object { properties, .. } => {
                properties.iter().any(|(key, item)| is_computed(key) || item.default.is_some())
            }
            _ => false,
        };
        let targets = self.items.iter().map(|item| item.target).chain(self.rest);
        self.items.iter().any(|item| item.default.is_some())
            || targets.flat_map(Pattern::parts).any(has_expression)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// Leaves out parentheses around the whole.
    pub span: Span,
    pub parenthesized: Cell<bool>,
}

impl Expr<'_> {
    /// Whether this, followed by `link`, is a direct `eval` if its callee is the real one.
    pub fn is_direct_eval(&self, link: &Link) -> bool {
        matches!((self.kind, link.kind), (ExprKind::Identifier(Name::EVAL), LinkKind::Call(_)))
            && !link.optional
    }
}

pub type Exprs<'a> = &'a [&'a Expr<'a>];

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Null,
    Boolean(bool),
    Number(f64),
    BigInt,
    String,
    RegExp {
        pattern: Span,
        flags: Span,
    },
    Template(&'a Template<'a>),
    Identifier(Name),
    This,
    NewTarget,
    ImportMeta,
    /// Only as the base of a chain.
    Super,
    /// Only in an array literal.
    Hole,
    /// A run of the items of an array literal or a sequence, that has neither its first few nor its last.
    Deferred(Context),
    /// The same for a run of [`Operation`]s. It is the operand of one whose operator means nothing.
    DeferredOperations(Context),
    /// Only in an array or tuple literal, or an argument list.
    Spread(&'a Expr<'a>),
    Array {
        elements: Exprs<'a>,
        trailing_comma: bool,
    },
    Object {
        properties: &'a [Property<'a>],
        trailing_comma: bool,
    },
    Tuple(Exprs<'a>),
    /// Has neither a method nor a prototype.
    Record(&'a [Property<'a>]),
    Function(FunctionId),
    Class(&'a Class<'a>),
    Unary(UnaryOp, &'a Expr<'a>),
    Update {
        increment: bool,
        prefix: bool,
        target: &'a Expr<'a>,
    },
    /// Operators applied from left to right.
    Binary {
        first: &'a Expr<'a>,
        rest: &'a [Operation<'a>],
    },
    Logical(LogicalOp, Exprs<'a>),
    PrivateIn(Name, &'a Expr<'a>),
    /// Pairs of a test and a value, tried in turn.
    Conditional {
        arms: &'a [(&'a Expr<'a>, &'a Expr<'a>)],
        otherwise: &'a Expr<'a>,
    },
    Assign(&'a Pattern<'a>, &'a Expr<'a>),
    CompoundAssign(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    LogicalAssign(LogicalOp, &'a Expr<'a>, &'a Expr<'a>),
    Sequence(Exprs<'a>),
    /// Member accesses and calls. There is at least one link.
    Chain {
        base: &'a Expr<'a>,
        links: &'a [Link<'a>],
    },
    New {
        callee: &'a Expr<'a>,
        arguments: Exprs<'a>,
    },
    Import {
        specifier: &'a Expr<'a>,
        options: Option<&'a Expr<'a>>,
    },
    Yield(Option<&'a Expr<'a>>),
    YieldAll(&'a Expr<'a>),
    Await(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Operation<'a> {
    pub op: BinaryOp,
    /// The offset of the operator.
    pub position: u32,
    pub operand: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    pub kind: LinkKind<'a>,
    /// Written with `?.`.
    pub optional: bool,
    /// For a name, the name alone.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum LinkKind<'a> {
    Member(Name),
    Private(Name),
    Index(&'a Expr<'a>),
    Call(Exprs<'a>),
    Template(&'a Template<'a>),
}

impl LinkKind<'_> {
    pub fn is_call(&self) -> bool {
        matches!(self, Self::Call(_) | Self::Template(_))
    }
}

/// Has one more part than it has substitutions.
#[derive(Debug)]
pub struct Template<'a> {
    pub parts: &'a [TemplateText],
    pub substitutions: Exprs<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateText {
    pub span: Span,
    pub has_bad_escape: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum UnaryOp { Minus, Plus, Not, BitNot, Typeof, Void, Delete }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum BinaryOp {
    Add, Subtract, Multiply, Divide, Remainder, Power,
    BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight, ShiftRightUnsigned,
    Equal, NotEqual, StrictEqual, StrictNotEqual, Less, LessEqual, Greater, GreaterEqual, In, Instanceof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum LogicalOp { And, Or, Coalesce }

#[derive(Clone, Copy, Debug)]
pub enum PropertyKey<'a> {
    /// A word or a string.
    Name(Name),
    Private(Name),
    /// Brackets, or a numeric literal.
    Computed(&'a Expr<'a>),
}

#[derive(Debug)]
pub enum Property<'a> {
    Value(PropertyKey<'a>, &'a Expr<'a>),
    /// `__proto__: value`.
    Prototype(&'a Expr<'a>),
    Method(PropertyKey<'a>, Method),
    Spread(&'a Expr<'a>),
}

/// A function that has a home object.
#[derive(Debug)]
pub struct Method {
    pub function: FunctionId,
    /// Encloses this function alone, and holds its home object if it uses `super`.
    pub scope: ScopeId,
}

#[derive(Debug)]
pub struct Class<'a> {
    pub span: Span,
    pub name: Option<Identifier>,
    /// Holds the name.
    pub scope: ScopeId,
    pub heritage: Option<&'a Expr<'a>>,
    /// Holds private names and the computed keys of fields.
    pub body_scope: ScopeId,
    /// Its scope also encloses `instance_initializer`, and holds that as [`Name::FIELDS`].
    pub constructor: Method,
    pub members: &'a [ClassMember<'a>],
    pub private_names: &'a [(Name, PrivateKind)],
    pub instance_initializer: Option<FunctionId>,
    pub static_initializer: Option<Method>,
}

/// What is evaluated when a class is defined. Fields' values and static blocks belong to the initializers.
#[derive(Debug)]
pub enum ClassMember<'a> {
    Method {
        key: PropertyKey<'a>,
        method: Method,
        is_static: bool,
    },
    /// The computed key of a field, which is kept in a pseudo-variable.
    FieldKey {
        variable: Name,
        key: &'a Expr<'a>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrivateKind {
    Field,
    Method { is_static: bool },
    Accessor { is_static: bool, getter: bool, setter: bool },
}

#[derive(Clone, Copy, Debug)]
pub enum FieldKey {
    Name(Name),
    Private(Name),
    /// The pseudo-variable that holds the key.
    Computed(Name),
}

#[derive(Debug)]
pub enum Pattern<'a> {
    Identifier(Identifier),
    /// A member access, a parenthesized identifier, or in sloppy code a call.
    Expr(&'a Expr<'a>),
    Array {
        elements: &'a [Option<PatternElement<'a>>],
        rest: Option<&'a Pattern<'a>>,
        span: Span,
    },
    Object {
        properties: &'a [(PropertyKey<'a>, PatternElement<'a>)],
        rest: Option<&'a Pattern<'a>>,
        span: Span,
    },
}

impl Pattern<'_> {
    /// This pattern and all inside it, in source order.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut first = Some(self);
        let mut pending = Vec::new();
        std::iter::from_fn(move || {
            let pattern = first.take().or_else(|| pending.pop())?;
            match *pattern {
                Self::Identifier(_) | Self::Expr(_) => {}
                Self::Array { elements, rest, .. } => {
                    pending.extend(elements.iter().flatten().map(|element| element.target).chain(rest).rev());
                }
                Self::Object { properties, rest, .. } => {
                    pending.extend(properties.iter().map(|(_, element)| element.target).chain(rest).rev());
                }
            }
            Some(pattern)
        })
    }

    /// Visits the names that a binding pattern declares. Arrow parameters may turn out not to be one.
    pub(crate) fn try_each_name(&self, mut visit: impl FnMut(Identifier) -> Result<()>) -> Result<()> {
        self.parts().try_for_each(|part| match *part {
            Self::Identifier(identifier) => visit(identifier),
            Self::Expr(target) => fail("Invalid destructuring assignment target", target.span),
            _ => Ok(()),
        })
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Identifier(Identifier { span, .. })
            | Self::Expr(Expr { span, .. })
            | Self::Array { span, .. }
            | Self::Object { span, .. } => *span,
        }
    }
}

/// A target with a default value; in a declaration, with its initializer.
#[derive(Clone, Copy, Debug)]
pub struct PatternElement<'a> {
    pub target: &'a Pattern<'a>,
    pub default: Option<&'a Expr<'a>>,
}

impl PatternElement<'_> {
    pub fn end(&self) -> u32 {
        self.default.map_or(self.target.span().end, |default| default.span.end)
    }
}

#[derive(Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Empty,
    Debugger,
    /// A run of statements that declare nothing.
    Deferred(Context),
    Expr(&'a Expr<'a>),
    Declaration(Declaration<'a>),
    Function(Identifier, FunctionId),
    Class(Identifier, &'a Class<'a>),
    Block(&'a Block<'a>),
    If {
        arms: &'a [(&'a Expr<'a>, Stmt<'a>)],
        otherwise: Option<&'a Stmt<'a>>,
    },
    /// `for (;;)` and `while`.
    For(&'a For<'a>),
    DoWhile(&'a Stmt<'a>, &'a Expr<'a>),
    ForEach(&'a ForEach<'a>),
    Switch(&'a Switch<'a>),
    Try(&'a Try<'a>),
    With(&'a With<'a>),
    /// The body is never a function declaration, whose labels are dropped, nor itself labelled.
    Labelled(&'a [Name], &'a Stmt<'a>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<&'a Expr<'a>>),
    Throw(&'a Expr<'a>),
    /// In a class's initializer: marks `this` as having the private method or accessor of this name, and all
    /// the others that are equally static.
    Brand(Name),
    /// In a class's initializer.
    Field(FieldKey, Option<&'a Expr<'a>>),
    /// In a class's initializer.
    StaticBlock(FunctionId),
    /// The body of a derived class's default constructor.
    ForwardToSuper,
}

impl StmtKind<'_> {
    /// Whether, in a block, this declares something that belongs to the block.
    pub fn is_lexical_declaration(&self) -> bool {
        match self {
            Self::Declaration(declaration) => declaration.kind != DeclarationKind::Var,
            _ => matches!(self, Self::Function(..) | Self::Class(..)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum DeclarationKind { Var, Let, Const, Using, AwaitUsing }

#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    pub kind: DeclarationKind,
    pub declarators: &'a [PatternElement<'a>],
}

#[derive(Debug)]
pub struct Block<'a> {
    pub scope: ScopeId,
    pub body: &'a [Stmt<'a>],
    pub span: Span,
}

#[derive(Debug)]
pub struct For<'a> {
    pub scope: ScopeId,
    pub init: Option<Stmt<'a>>,
    pub test: Option<&'a Expr<'a>>,
    pub update: Option<&'a Expr<'a>>,
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum ForEachKind { In, Of, AwaitOf }

#[derive(Debug)]
pub struct ForEach<'a> {
    pub kind: ForEachKind,
    pub scope: ScopeId,
    /// `None` if the target is assigned rather than declared.
    pub declaration: Option<DeclarationKind>,
    /// Has an initializer only in the sloppy `for (var x = 0 in o)`.
    pub target: PatternElement<'a>,
    pub subject: &'a Expr<'a>,
    pub body: Stmt<'a>,
}

#[derive(Debug)]
pub struct Switch<'a> {
    pub scope: ScopeId,
    pub discriminant: &'a Expr<'a>,
    pub cases: &'a [Case<'a>],
}

#[derive(Debug)]
pub struct Case<'a> {
    /// `None` for `default`.
    pub test: Option<&'a Expr<'a>>,
    pub body: &'a [Stmt<'a>],
}

#[derive(Debug)]
pub struct Try<'a> {
    pub block: &'a Block<'a>,
    pub catch: Option<Catch<'a>>,
    pub finally: Option<&'a Block<'a>>,
}

#[derive(Debug)]
pub struct Catch<'a> {
    pub scope: ScopeId,
    pub parameter: Option<&'a Pattern<'a>>,
    pub block: &'a Block<'a>,
}

#[derive(Debug)]
pub struct With<'a> {
    pub scope: ScopeId,
    pub object: &'a Expr<'a>,
    pub body: Stmt<'a>,
}

colobus_persist::persist!(struct FunctionId { 0 });
colobus_persist::persist!(
    enum FieldKey {
        Name(name),
        Private(name),
        Computed(name),
    }
);

colobus_persist::persist!(enum PrivateKind { Field, Method { is_static }, Accessor { is_static, getter, setter } });
